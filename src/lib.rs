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

mod builtins;
pub mod bytecode;
mod compiler;
pub mod environment;
pub mod execution;
pub mod explain;
mod heap;
pub mod host;
mod machine;
pub mod modules;
mod native_stack;
pub mod objects;
pub mod observe;
mod operations;
pub mod profile;
mod regexp;
pub mod scopes;
pub mod syntax;
pub mod types;

pub use execution::{Agent, Limits, Mode};
pub use host::{AgentBuilder, Error, Parsed};
pub use observe::{Moment, State};
pub use syntax::Source;
pub use types::{Halt, Value};

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
