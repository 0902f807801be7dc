//! What makes an optimized run fast. It stands beside the model, which reaches it only through
//! [`door`](crate::model::door), and computes the same without it.
//!
//! | folder | holds |
//! | --- | --- |
//! | `compiling` | where each binding lives, and the cheaper instructions that follow from that |
//! | `machine` | the inner loop, and the rewriting of hot operators |
//! | `caches` | where lookups of properties and globals have ended |
//! | `shortcuts` | quicker ways to what an operation or a built-in gives |

pub(crate) mod caches;
pub(crate) mod compiling;
mod instructions;
pub(crate) mod machine;
mod notes;
pub(crate) mod profiling;
pub(crate) mod shortcuts;

pub(crate) use compiling::{CompilerNotes, PlacedName};
pub(crate) use instructions::{GlobalIndex, LayoutIndex, LiteralIndex, with_optimized_instructions};
pub(crate) use machine::{Heat, execute_optimized};
pub(crate) use notes::{AgentNotes, BuiltinNotes, CodeNotes, EntryRecord, ModuleNotes};

/// The rooms that the model may name at the door.
pub(crate) mod rooms {
    pub(crate) use crate::optimizer::shortcuts::{
        arrays, buffers, calls, conversions, dates, elements, iteration, json, modules, objects, promises, regexps,
        strings, typed_arrays,
    };
    pub(crate) use crate::optimizer::{caches, compiling, machine, profiling};
}
