//! Watching a run: its events, the state at one moment, and a timeline of every moment.

mod copy;
mod moment;
mod place;
mod record;
mod state;
mod timeline;

pub use crate::model::events::{Control, Detail, Event, Observer, Op, Turn};
pub use moment::{Moment, MomentError};
pub use place::Place;
pub use record::{EventDetails, EventRecord, Reason};
pub(crate) use state::line_excerpt;
pub use state::{
    BindingState, BuiltInGlobals, ContextState, Extent, HeapObject, Import, JobState, Lookup, Position,
    PrivateRecordState, PropertyState, Queues, RecordKind, RecordState, SlotContents, SlotState, State, TooLarge,
    UnlistedBindings, ValueState, ValueType,
};
pub(crate) use timeline::{Closure, Export};
pub use timeline::{Cursor, Direction, Recorder, Timeline};
