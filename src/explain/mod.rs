//! Runs and programs, laid out for people and for other tools.

mod picture;
mod state;
mod trace;
mod words;

pub use picture::View;
pub use state::{GraphFormat, Rendering};
pub use trace::{Filter, Level, Trace, TraceFormat, TraceOptions};
