//! The kinds of operand, and how each is written in a listing.

use super::Code;
use crate::ground::syntax::tree::{BinaryOperator, MethodKind};
use crate::model::door::Heat;
use crate::model::environment::Strictness;
use crate::model::events::Op;
use crate::model::operations::{DisposeKind, IteratorKind};

/// An index into the running context's window of registers.
pub(crate) type Register = u16;

/// Where a call's `this` arrives. The function is before it, and the arguments follow.
pub(crate) const THIS: Register = 1;
pub(crate) const FIRST_ARGUMENT: Register = 2;

pub(crate) trait Operand: Copy {
    fn show(self, code: &Code) -> String;

    fn is_label(self) -> bool {
        false
    }

    /// Replaces a label's number with its position.
    fn resolve(&mut self, _positions: &[u32]) {}
}

macro_rules! table_indices {
    ($($(#[$doc:meta])* $type:ident |$index:ident, $code:ident| $show:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct $type(pub(crate) u32);

        impl Operand for $type {
            fn show(self, $code: &Code) -> String {
                let $index = self.0 as usize;
                $show
            }
        }
    )*};
}

pub(crate) use table_indices;

table_indices! {
    Constant |index, code| code.constants[index].to_string();
    NameIndex |index, code| code.names[index].to_string();
    PropertyIndex |index, code| code.properties[index].to_string();
    PrivateIndex |index, code| code.privates[index].to_string();
    FunctionIndex |index, code| format!("function {index} {}", code.functions[index].name).trim_end().to_owned();
    ClassIndex |index, code| format!("class {}", code.classes[index].name).trim_end().to_owned();
    TemplateIndex |index, code| format!("{:?}", code.templates[index].raw);
    StatementIndex |index, code| code.statements[index].production.to_owned();
    SiteIndex |index, _code| format!("site {index}");
/// A plain number.
    Number |number, _code| number.to_string();
}

/// The target of a jump: a label's number while compiling, and then an instruction's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Label(pub(crate) u32);

impl Operand for Label {
    fn show(self, _: &Code) -> String {
        format!("@{}", self.0)
    }

    fn is_label(self) -> bool {
        true
    }

    fn resolve(&mut self, positions: &[u32]) {
        self.0 = positions[self.0 as usize];
    }
}

/// A small plain number: of arguments, of registers, or of records to go outwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Count(pub(crate) u16);

/// Which of the context's waiting Reference Records is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ReferenceSlot(pub(crate) u16);

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct CallFlags: u8 {
        /// The register after the callee holds `this`. Otherwise `this` is undefined.
        const THIS = 1;
        /// The one argument is an array of the real ones.
        const SPREAD = 2;
        const TAIL = 4;
        /// The callee was written as `eval`.
        const EVAL = 8;
        const STRICT = 16;
/// It is only the operation Call, and no part of EvaluateCall.
const PLAIN = 32;
    }
}

/// Whether a class element belongs to the constructor or to each instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placement {
    Instance,
    Static,
}

/// What values are gathered in. Registers hold a List as an array too, but no operation is performed on that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gathering {
    Array,
    List,
}

/// An error that the compiler knows will be thrown if its place is reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CertainError {
    AssignmentToCall,
    DeleteOfSuper,
    IteratorHasNoThrow,
}

macro_rules! shown_as {
    ($($($type:ty),+ => |$it:ident| $show:expr;)*) => {$($(
        impl Operand for $type {
            fn show(self, _: &Code) -> String {
                let $it = self;
                $show
            }
        }
    )+)*};
}

shown_as! {
    Register => |register| format!("r{register}");
    Option<Register> => |register| register.map_or("none".to_owned(), |register| format!("r{register}"));
    Heat => |_heat| String::new();
    Count => |count| count.0.to_string();
    ReferenceSlot => |slot| format!("ref{}", slot.0);
    i16, i32, i8, bool => |value| value.to_string();
    BinaryOperator, Op => |operator| operator.as_str().to_owned();
    CallFlags => |flags| flags.iter_names().map(|(name, _)| name.to_lowercase()).collect::<Vec<_>>().join("+");
    Strictness, Gathering, MethodKind, Placement, IteratorKind, DisposeKind, CertainError => |word| format!("{word:?}");
}

/// The kinds of completion that wait for a finalizer. Any greater one is a `break`, `continue` or `return`.
pub(crate) const PENDING_NORMAL: i16 = 0;
pub(crate) const PENDING_THROW: i16 = 1;
