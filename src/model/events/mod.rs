//! What the model tells whoever is watching a run.

pub(crate) mod announcing;
mod event;
mod ids;
pub(crate) mod journal;
mod observation;
mod open_operations;
mod operation;
mod pausing;
mod piece;
mod remarks;
pub(crate) mod roots;
pub(crate) mod shown;
mod spec_value;
mod stamp;
mod witness;

pub use event::{Control, Detail, Event, Observer, Op, Turn};

pub(crate) use ids::Ids;
pub(crate) use observation::Observation;

pub(crate) use announcing::{builtin, closure, method, opening, opening_method, operation, spec};
pub(crate) use open_operations::{Extent, OpenOperation};
pub use operation::{Activation, Ending, Operands, Operation, OperationKind, Outcome};
pub(crate) use shown::{Shown, shown_as};
pub use spec_value::SpecValue;

pub(crate) use pausing::{Pauser, Vigilance};
pub(crate) use piece::{Form, Piece};
pub(crate) use remarks::{HaltedContext, note_halted};
pub(crate) use stamp::{JobCause, Reaction, Stamp};
pub(crate) use witness::{Change, Failure, Interest, Note, Witness};
