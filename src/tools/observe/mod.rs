//! Watching a run: its events, the state at one moment, and a timeline of every moment.

mod copy;
mod moment;
mod operation_record;
mod place;
mod place_search;
mod preview;
mod record;
mod state;
mod timeline;
mod with_operations;

pub use crate::model::events::{Control, Detail, Event, Observer, Op, Turn};
pub(crate) use copy::Update;
pub(crate) use moment::run_quietly;
pub use moment::{Moment, MomentError};
pub use operation_record::{ExpressionDetails, OperationDetails};
pub use place::Place;
pub(crate) use place::is_file;
pub(crate) use preview::preview;
pub use record::{EventDetails, EventRecord, Reason};
pub(crate) use state::value::{LONGEST_IN_EVENT, cut};
pub use state::{
    BindingState, BuiltInGlobals, ContextState, Extent, HeapObject, Import, JobCauseState, JobState, Lookup,
    OperationState, Position, PrivateRecordState, PropertyState, Queues, ReactionState, RecordKind, RecordState,
    SlotContents, SlotState, State, TooLarge, UnlistedBindings, ValueState, ValueType,
};
pub(crate) use state::{key_text, line_excerpt, write_spec_value};
pub(crate) use timeline::{ASYNC_FUNCTION_START, Course, Cut, stop_of};
pub use timeline::{Cursor, Direction, Move, Recorder, Timeline};
pub use with_operations::WithOperations;
