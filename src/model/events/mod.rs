//! What the model tells whoever is watching a run.

mod event;
pub(crate) mod journal;
pub(crate) mod roots;

pub use event::{Control, Detail, Event, Observer, Op};
