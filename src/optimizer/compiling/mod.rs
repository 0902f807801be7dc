//! The second pass of the compiler. The model's compiler walks the tree again, and asks here before it emits.

mod assignments;
mod jumps;
mod literals;
mod names;
mod operators;
mod plan;
mod records;

pub(crate) use assignments::*;
pub(crate) use jumps::*;
pub(crate) use literals::*;
pub(crate) use names::*;
pub(crate) use operators::*;
pub(crate) use plan::{CompilerNotes, plan};
pub(crate) use records::*;

use super::caches::PrivateSite;
use crate::model::bytecode::{Code, Role};
use crate::model::types::Name;

/// Completes the notes of finished code.
pub(crate) fn finish(code: &mut Code) -> Option<()> {
    code.notes.privates = code.privates.iter().map(|_| PrivateSite::default()).collect();
    code.charge.add(size_of_val(&*code.notes.privates));
    code.notes.is_callable_in_loop = !matches!(code.role, Role::BaseConstructor | Role::DerivedConstructor);
    // A name compares by its address, and is hashed only once.
    for constant in &mut code.constants {
        if let Some(string) = constant.as_string().filter(|string| !string.is_long()) {
            *constant = Name::from(string).into();
        }
    }
    Some(())
}
