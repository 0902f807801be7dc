//! All that the viewer draws, as data. `docs/viewer.md` describes it.
//!
//! A [`Survey`] says what a whole run comes to, a [`Recording`] has every step of a window in it, and [`Operations`] has
//! what the specification does within some of those steps. The playground asks for each when it needs it. A [`Page`] has them ready.

mod calls;
mod camera;
mod cards;
mod cells;
mod console;
mod contexts;
mod drawing;
mod endless;
mod event_loop;
mod export;
mod fault;
mod framing;
mod layout;
mod operations;
mod page;
mod recording;
mod scout;
mod sentences;
mod shown;
mod sources;
mod spots;
mod survey;

pub use camera::Camera;
pub use operations::Operations;
pub use page::Page;
pub use recording::Recording;
pub use survey::{Patience, Survey};

use crate::hosts::{AgentBuilder, Error};
use crate::model::execution::Agent;

/// Runs a program with the builder that it is given. That must be the same run each time.
type Run<'a> = &'a mut dyn FnMut(AgentBuilder) -> (Agent, Result<(), Error>);
