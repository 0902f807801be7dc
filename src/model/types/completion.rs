//! Completion Records. A throw is `Err`, so Rust's `?` is the specification's `?`.

use std::fmt;

use super::Value;
use crate::model::execution::Location;

/// A normal completion, or why there is none. `break`, `continue` and `return` are jumps in bytecode.
///
/// <https://tc39.es/ecma262/#sec-completion-record-specification-type>
/// <https://tc39.es/ecma262/#sec-normalcompletion>
pub type Completion<T> = Result<T, Abrupt>;

/// The specification's `!`, in a function that cannot itself fail.
pub(crate) trait Certain<T> {
    /// Only for steps that run no JavaScript, meet no exotic object and burn no fuel, since those can always fail.
    fn certainly(self) -> T;
}

impl<T> Certain<T> for Completion<T> {
    #[inline(always)]
    fn certainly(self) -> T {
        self.expect("the step cannot throw")
    }
}

/// A thrown value, or a halt that JavaScript cannot catch.
#[derive(Clone, Debug)]
pub struct Abrupt(Box<Result<Thrown, Halt>>);

/// A value on its way to a `catch`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Thrown {
    /// What was thrown.
    pub value: Value,
    /// Where the topmost source code was at the time.
    pub location: Option<Location>,
}

/// Why a run was ended from outside the language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Halt {
    /// The fuel ran out.
    StepLimit,
    /// The time ran out.
    TimeLimit,
    /// The heap grew too large.
    MemoryLimit,
    /// The observer or the embedder asked to stop.
    Stopped,
    /// The program called `process.exit`. `Agent::exit_code` has the status.
    Exited,
}

impl Abrupt {
    /// The thrown value, or the halt again: `abrupt.catch()?` is all that can be handled.
    pub fn catch(self) -> Completion<Value> {
        match *self.0 {
            Ok(thrown) => Ok(thrown.value),
            Err(_) => Err(self),
        }
    }

    /// The throw, unless this is a halt.
    pub fn thrown(&self) -> Option<&Thrown> {
        (*self.0).as_ref().ok()
    }

    /// The halt, unless this is a throw.
    pub fn halt(&self) -> Option<Halt> {
        (*self.0).as_ref().err().copied()
    }
}

impl From<Thrown> for Abrupt {
    #[cold]
    fn from(thrown: Thrown) -> Self {
        Abrupt(Box::new(Ok(thrown)))
    }
}

impl From<Halt> for Abrupt {
    #[cold]
    fn from(halt: Halt) -> Self {
        Abrupt(Box::new(Err(halt)))
    }
}

impl fmt::Display for Halt {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Halt::StepLimit => "the step limit was reached",
            Halt::TimeLimit => "the time limit was reached",
            Halt::MemoryLimit => "the memory limit was reached",
            Halt::Stopped => "the run was stopped",
            Halt::Exited => "the program has exited",
        })
    }
}

impl fmt::Display for Abrupt {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            Ok(thrown) => write!(out, "Uncaught {}", thrown.value),
            Err(halt) => halt.fmt(out),
        }
    }
}

impl std::error::Error for Abrupt {}
