//! The model's one way to the optimizer. It is shut in a literal run.
//!
//! A question names a room of the optimizer and a function there, whose first argument is a [`Gate`]. The optimizer
//! may always decline, and the model then does the clause's own steps. So to read the model, skip each `shortcut!` and
//! `tell_optimizer!`, and take `ask_optimizer!` as `None` and `optimizer_agrees!` as false. The feature `model-only` does
//! just that.

use super::bytecode::Code;
use super::compiler::Compiler;
use super::execution::{Agent, Mode};
use super::machine::Step;

/// Something that knows whether it belongs to an optimized run.
pub(crate) trait Gate {
    fn is_open(&self) -> bool;
}

impl Gate for Mode {
    #[inline(always)]
    fn is_open(&self) -> bool {
        *self == Mode::Optimized
    }
}

macro_rules! gates {
    ($($type:ty => |$it:ident| $mode:expr;)*) => {$(
        impl Gate for $type {
            #[inline(always)]
            fn is_open(&self) -> bool {
                let $it = self;
                $mode.is_open()
            }
        }
    )*};
}

gates! {
    Agent => |agent| agent.mode();
    Code => |code| code.mode;
    Compiler<'_> => |compiler| compiler.mode;
    Step<'_> => |step| step.code.mode;
}

/// Returns what the optimizer answers, unless it declines.
macro_rules! shortcut {
    ($($question:tt)*) => {
        if let Some(answer) = $crate::model::door::ask_optimizer!($($question)*) {
            return answer;
        }
    };
}

/// Whether the optimizer answers `Some(())`: it has seen to the matter, or vouches for it.
macro_rules! optimizer_agrees {
    ($($question:tt)*) => {
        Option::<()>::is_some(&$crate::model::door::ask_optimizer!($($question)*))
    };
}

/// Lets the optimizer know of something.
macro_rules! tell_optimizer {
    ($($news:tt)*) => {{
        let _ = $crate::model::door::optimizer_agrees!($($news)*);
    }};
}

pub(crate) use beyond::*;
pub(crate) use {optimizer_agrees, shortcut, tell_optimizer};

#[cfg(not(feature = "model-only"))]
mod beyond {
    pub(crate) use crate::optimizer::{
        AgentNotes, BuiltinNotes, CodeNotes, CompilerNotes, Heat, ModuleNotes, PlacedName, execute_optimized,
        with_optimized_instructions,
    };

    /// What the optimizer answers, or `None` if it declines.
    macro_rules! ask_optimizer {
        ($room:ident::$function:ident($gate:expr $(, $argument:expr)* $(,)?)) => {{
            use $crate::model::door::Gate as _;
            if $gate.is_open() { $crate::optimizer::rooms::$room::$function($gate $(, $argument)*) } else { None }
        }};
    }
    pub(crate) use ask_optimizer;
}

#[cfg(feature = "model-only")]
mod beyond {
    #[derive(Clone, Copy, Debug, Default)]
    pub(crate) struct Nothing {}
    pub(crate) use {
        Nothing as AgentNotes, Nothing as BuiltinNotes, Nothing as CodeNotes, Nothing as CompilerNotes,
        Nothing as Heat, Nothing as ModuleNotes,
    };

    pub(crate) enum PlacedName {}

    macro_rules! ask_optimizer {
        ($($question:tt)*) => {
            None
        };
    }

    macro_rules! with_optimized_instructions {
        ($($literal:tt)*) => { $($literal)* };
    }
    pub(crate) use {ask_optimizer, with_optimized_instructions};
}
