//! What the model tells whoever is watching a run.

mod event;
mod ids;
pub(crate) mod journal;
mod observation;
pub(crate) mod roots;

pub use event::{Control, Detail, Event, Observer, Op, Turn};

pub(crate) use ids::Ids;
pub(crate) use observation::Observation;
