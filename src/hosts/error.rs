//! Why a run failed.

use std::fmt;
use std::rc::Rc;

use crate::ground::syntax::{Source, SyntaxError};
use crate::model::builtins::error::SYNTAX_ERROR_PROTOTYPE;
use crate::model::execution::{Agent, Location, StackFrame};
use crate::model::objects::error::ErrorData;
use crate::model::types::{Abrupt, Halt, Thrown, Value};

/// Why a run failed. It displays as one line; [`Error::report`] adds the source and the stack.
#[derive(Clone)]
pub enum Error {
    /// The text is not a program. None of it ran.
    Syntax {
        /// What is wrong, and where.
        error: SyntaxError,
        /// The text.
        source: Rc<Source>,
    },
    /// What a module imports could not be loaded or linked. None of it ran.
    Import(Thrown),
    /// Nothing caught this exception.
    Uncaught(Thrown),
    /// A promise was rejected with this, and still had no handler when the microtask queue was empty.
    UnhandledRejection(Thrown),
    /// The event loop ran dry while a top-level `await`, at this place, was still waiting.
    UnsettledAwait(Option<Location>),
    /// A limit was reached, or the run was stopped.
    Halted(Halt),
}

impl Error {
    /// The exception, or the reason for the rejection.
    pub fn thrown(&self) -> Option<&Thrown> {
        match self {
            Error::Import(thrown) | Error::Uncaught(thrown) | Error::UnhandledRejection(thrown) => Some(thrown),
            _ => None,
        }
    }

    /// The calls that were under way when the thrown error object was created, innermost first.
    pub fn stack(&self) -> &[StackFrame] {
        let data = self.thrown().and_then(|thrown| thrown.value.as_object()?.slots::<ErrorData>());
        data.map_or(&[], |data| &data.stack)
    }

    /// The place at fault: where the value was thrown or, if a promise carried it, where the error was created.
    pub fn location(&self) -> Option<Location> {
        match self {
            Error::Syntax { error, source } => Some(Location { source: source.clone(), offset: error.span.start }),
            Error::UnsettledAwait(location) => location.clone(),
            _ => {
                let created = || self.stack().iter().find_map(|frame| frame.location.clone());
                self.thrown()?.location.clone().or_else(created)
            }
        }
    }

    /// This error as a completion, for a native function to pass on to its caller.
    pub fn throw(self, agent: &Agent) -> Abrupt {
        match self {
            Error::Syntax { ref error, .. } => agent.throw_error_at(&SYNTAX_ERROR_PROTOTYPE, error, self.location()),
            Error::Import(thrown) | Error::Uncaught(thrown) | Error::UnhandledRejection(thrown) => thrown.into(),
            Error::UnsettledAwait(_) => agent.type_error(self),
            Error::Halted(halt) => halt.into(),
        }
    }
}

impl From<Abrupt> for Error {
    fn from(abrupt: Abrupt) -> Self {
        match abrupt.thrown() {
            Some(thrown) => Error::Uncaught(thrown.clone()),
            None => Error::Halted(abrupt.halt().unwrap_or(Halt::Stopped)),
        }
    }
}

/// A thrown value in a line. test262's errors, for one, are plain objects that have a message.
fn summary(value: &Value) -> String {
    let Some(object) = value.as_object().filter(|object| object.slots::<ErrorData>().is_none()) else {
        return value.to_string();
    };
    match (object.constructor_name(), object.peek(&"message".into())) {
        (Some(class), Some(Value::String(message))) => format!("{}: {}", class.abridged(), message.abridged()),
        _ => value.to_string(),
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Syntax { error, .. } => write!(out, "SyntaxError: {error}"),
            Error::Import(thrown) => out.write_str(&summary(&thrown.value)),
            Error::Uncaught(thrown) => write!(out, "Uncaught {}", summary(&thrown.value)),
            Error::UnhandledRejection(thrown) => write!(out, "Uncaught (in promise) {}", summary(&thrown.value)),
            Error::UnsettledAwait(_) => {
                out.write_str("Unsettled top-level await: nothing is left that could settle it")
            }
            Error::Halted(halt) => halt.fmt(out),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.report())
    }
}

impl std::error::Error for Error {}
