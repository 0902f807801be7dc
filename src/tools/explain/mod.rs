//! Runs and programs, laid out for people and for other tools.

mod kinds;
mod picture;

mod state;
mod trace;
mod viewer;
mod why;
pub(crate) mod words;

pub use picture::View;

pub use state::{GraphFormat, Rendering};
pub use trace::{Filter, Level, Trace, TraceFormat, TraceOptions};
pub use viewer::{Camera, Operations, Page, Patience, Recording, Survey};
pub(crate) use why::Analyses;
pub use why::{
    Answer, Asked, Cause, Diagnosis, Edit, Explanation, Holding, Milestone, Question, Reply, Shadowed, Subject, Visit,
};
