//! Why a run failed, as plain data that can leave its thread.

mod exception;
mod live_values;
mod location;
mod report;
mod throwing;

use std::fmt;
use std::rc::Rc;

pub use self::exception::Exception;
pub(super) use self::live_values::free_released;
pub use self::location::{CallSite, ErrorLocation};
pub use self::report::printable;
pub(super) use self::throwing::throw_if_carried;
use super::ConversionError;
use crate::ground::syntax::{Source, SyntaxError};
use crate::model::execution::Location;
use crate::model::types::{Halt, Thrown};

/// Why a run failed. It displays as one line; [`Error::report`] adds the source and the stack.
///
/// It is `Send` and `Sync`, and can be read after its agent is gone. `?` turns a
/// [`Completion`](crate::model::types::Completion)'s failure into one, and back again in a native function.
#[derive(Clone)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a program. None of it ran.
    #[non_exhaustive]
    Syntax {
        /// What is wrong.
        error: SyntaxError,
        /// Where that starts.
        location: ErrorLocation,
    },
    /// What a module imports could not be loaded or linked. None of it ran.
    Import(Exception),
    /// Nothing caught this exception.
    Uncaught(Exception),
    /// A promise was rejected with this, and still had no handler when the microtask queue was empty.
    UnhandledRejection(Exception),
    /// The event loop ran dry while a top-level `await` at this place, or else `await_value`, was still waiting.
    UnsettledAwait(Option<ErrorLocation>),
    /// A limit was reached, or the run was stopped.
    Halted(Halt),
    /// A value does not fit a Rust type, or the other way round.
    Conversion(ConversionError),
}

impl Error {
    /// The error for a mistake in `source`.
    pub fn syntax(error: SyntaxError, source: &Rc<Source>) -> Error {
        let location = ErrorLocation::of(&Location { source: source.clone(), offset: error.span.start });
        Error::Syntax { error, location }
    }

    /// What is known, on any thread, of the exception or of the reason for the rejection.
    pub fn exception(&self) -> Option<&Exception> {
        match self {
            Error::Import(it) | Error::Uncaught(it) | Error::UnhandledRejection(it) => Some(it),
            _ => None,
        }
    }

    /// The very value that was thrown, or that was the reason for the rejection. Only the thread that ran it has it.
    pub fn thrown(&self) -> Option<Thrown> {
        self.exception()?.thrown()
    }

    /// The calls that were under way when the thrown error object was created, innermost first.
    pub fn stack(&self) -> &[CallSite] {
        self.exception().map_or(&[], Exception::stack)
    }

    /// The place at fault: where the value was thrown or, if a promise carried it, where the error was created.
    pub fn location(&self) -> Option<&ErrorLocation> {
        match self {
            Error::Syntax { location, .. } => Some(location),
            Error::UnsettledAwait(location) => location.as_ref(),
            _ => self.exception()?.location(),
        }
    }

    /// The words before a thrown value.
    fn heading(&self) -> &'static str {
        match self {
            Error::Uncaught(_) => "Uncaught ",
            Error::UnhandledRejection(_) => "Uncaught (in promise) ",
            _ => "",
        }
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        Error::Halted(halt)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Syntax { error, .. } => write!(out, "SyntaxError: {error}"),
            Error::Import(it) | Error::Uncaught(it) | Error::UnhandledRejection(it) => {
                write!(out, "{}{it}", self.heading())
            }
            Error::UnsettledAwait(None) => {
                out.write_str("The promise is still pending, and the event loop has nothing left to run")
            }
            Error::UnsettledAwait(Some(_)) => {
                out.write_str("Unsettled top-level await: nothing is left that could settle it")
            }
            Error::Halted(halt) => halt.fmt(out),
            Error::Conversion(error) => error.fmt(out),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.report())
    }
}

impl std::error::Error for Error {}
