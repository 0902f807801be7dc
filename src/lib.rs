//! A reference model of ECMAScript.
//!
//! An [`Agent`] runs programs. [`Agent::builder`] sets its limits, its output, its module loader and its observer.
//!
//! ```
//! use ref262::{Agent, Value};
//!
//! let mut agent = Agent::new();
//! agent.define_function("double", 1, |agent, arguments| Ok(Value::from(2.0 * agent.to_number(&arguments[0])?)))?;
//! agent.evaluate_script("example.js", "var answer; setTimeout(() => { answer = double(21); });")?;
//! agent.run_event_loop()?;
//! assert_eq!(agent.global("answer")?.as_number(), Some(42.0));
//! # Ok::<(), ref262::Error>(())
//! ```

#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![warn(unreachable_pub)]
// What the model offers the optimizer has no other user.
#![cfg_attr(feature = "model-only", allow(unused))]

mod ground;
pub mod hosts;
mod model;
#[cfg(not(feature = "model-only"))]
mod optimizer;
mod tools;

pub use ground::syntax;
pub use ground::syntax::Source;
pub use hosts as host;
pub use hosts::{AgentBuilder, Error, Parsed};
pub use model::execution::{Agent, Limits, Mode};
pub use model::types::{Halt, Value};
pub use model::{environment, execution, modules, objects, types};
pub use tools::observe::{Moment, State};
pub use tools::{explain, listing as bytecode, observe, profile, scopes};

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
