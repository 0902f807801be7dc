//! Events, and snapshots of the machine's state.

mod event;

pub use event::{Control, Detail, Event, Observer, Op};
