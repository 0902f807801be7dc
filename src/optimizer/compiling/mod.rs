//! The second pass of the compiler. The model's compiler walks the tree again, and asks here before it emits.

mod assignments;
mod jumps;
mod names;
mod operators;
mod plan;
mod records;

pub(crate) use assignments::*;
pub(crate) use jumps::*;
pub(crate) use names::*;
pub(crate) use operators::*;
pub(crate) use plan::{CompilerNotes, plan};
pub(crate) use records::*;

use super::caches::{PrivateSite, PropertySite};
use crate::model::bytecode::Code;

/// Gives finished code a cache for each place that uses a property.
pub(crate) fn add_caches(code: &mut Code) -> Option<()> {
    code.notes.properties = code.properties.iter().map(PropertySite::new).collect();
    code.notes.privates = code.privates.iter().map(|_| PrivateSite::default()).collect();
    code.charge.add(size_of_val(&*code.notes.properties) + size_of_val(&*code.notes.privates));
    Some(())
}
