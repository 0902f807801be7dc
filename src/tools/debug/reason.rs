//! Why a run pauses, how it goes on, and why a request at a pause can fail.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::hosts::Error;
use crate::model::types::Halt;
use crate::tools::observe::Position;

/// Why the run has paused.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reason {
    /// What kind of reason it is.
    pub occasion: Occasion,
    /// The ids of the breakpoints that were hit.
    pub breakpoints: Vec<u32>,
    /// What was thrown, written or entered, or what went wrong with a condition or a move.
    pub text: Option<String>,
}

/// The kinds of [`Reason`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Occasion {
    /// The first statement is next.
    Entry,
    /// A move has ended.
    Step,
    /// An [`Interrupter`](super::Interrupter) has asked.
    Asked,
    /// A `debugger` statement.
    Debugger,
    /// A breakpoint at a place.
    Place,
    /// A function has been called.
    Call,
    /// An operation of the specification has been entered.
    Operation,
    /// A binding or a property has been written.
    Write,
    /// A value has been thrown.
    Throw,
    /// A value has been thrown that nothing catches.
    Uncaught,
}

impl From<Occasion> for Reason {
    fn from(occasion: Occasion) -> Reason {
        Reason { occasion, breakpoints: Vec::new(), text: None }
    }
}

/// How a run goes on from a pause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Resume {
    /// To the next breakpoint.
    Continue,
    /// To the next statement, in whichever context that is.
    Into,
    /// To the running context's next statement, even if an `await` or a `yield` comes first, or else to its caller.
    Over,
    /// To the caller.
    Out,
    /// To the next statement of the context that has this id, which may be suspended.
    In(u32),
    /// To the running context's statement before this one, or else to the one that called it.
    Back,
    /// To the last breakpoint before this point, or else to the first statement.
    Reverse,
    /// On with the move that was under way, as if there had been no pause.
    AsBefore,
    /// The run is halted.
    Stop,
}

/// What a [`Handler`](super::Handler) is told while the run goes on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// A breakpoint's message, with the place that the run had reached.
    Logged(String, Option<Position>),
    /// The breakpoint with this id is in a source that has been loaded. It is at that statement, or else none follows it.
    Placed(u32, Option<Position>),
}

/// Why a request at a pause has failed. The run is still paused, and can go on.
#[derive(Debug)]
#[non_exhaustive]
pub enum Refusal {
    /// The code threw, or passed a limit.
    Failed(Error),
    /// It would have to run code in the past.
    Past,
    /// Any other cause, in words.
    Other(String),
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Refusal::Failed(Error::Halted(Halt::StepLimit)) => {
                write!(out, "the evaluation was stopped after {} calls and turns of loops", super::Debugger::FUEL)
            }
            Refusal::Failed(error) => error.fmt(out),
            Refusal::Past => {
                out.write_str("the past is read-only: no code can run here. Continue to the present first")
            }
            Refusal::Other(words) => out.write_str(words),
        }
    }
}

impl std::error::Error for Refusal {}

impl From<&str> for Refusal {
    fn from(words: &str) -> Refusal {
        Refusal::Other(words.to_owned())
    }
}
