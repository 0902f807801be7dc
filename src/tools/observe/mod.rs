//! Watching a run: its events, the [`State`] at one moment, and a [`Timeline`] of every moment.
//!
//! ```
//! use ref262::{Moment, State};
//!
//! let state = State::of_script("let early = 1;\nlet late = 2;", Moment::line(2))?;
//! assert_eq!(state.lookup("early").unwrap().value.as_ref().unwrap().text, "1");
//! assert_eq!(state.lookup("late").unwrap().value, None);
//! # Ok::<(), ref262::observe::MomentError>(())
//! ```

mod copy;
mod moment;
mod place;
mod record;
mod state;
mod timeline;

pub use crate::model::events::{Control, Detail, Event, Observer, Op};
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
