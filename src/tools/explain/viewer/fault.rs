//! Why a run did not end well, as the viewer says it.

use serde::Serialize;

use super::console::abridged;
use crate::hosts::Error;
use crate::model::execution::Location;
use crate::tools::observe::Position;

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Fault {
    pub(super) kind: FaultKind,
    pub(super) title: &'static str,
    pub(super) message: String,
    pub(super) hint: Option<String>,
    pub(super) place: Option<Place>,
    /// The calls that were under way, innermost first.
    pub(super) stack: Vec<String>,
    pub(super) step: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum FaultKind {
    /// Nothing ran.
    Refused,
    /// `why` can explain it.
    Thrown,
    /// The program was still going when the survey's patience ran out.
    Unfinished,
    Other,
}

/// A position, and the text there in UTF-16 code units. That is empty if only its start is known.
#[derive(Clone, Serialize)]
pub(super) struct Place {
    #[serde(flatten)]
    position: Position,
    start: u32,
    end: u32,
}

impl Place {
    pub(super) fn of(location: &Location, length: u32) -> Place {
        let [start, end] = [0, length].map(|past| location.source.utf16_offset(location.offset + past));
        Place { position: location.into(), start, end }
    }
}

impl Fault {
    pub(super) fn new(kind: FaultKind, title: &'static str, message: String, place: Option<Place>) -> Fault {
        Fault { kind, title, message, hint: None, place, stack: Vec::new(), step: None }
    }

    pub(super) fn of(error: &Error, step: Option<u64>) -> Fault {
        let (kind, title) = match error {
            Error::Syntax { .. } => (FaultKind::Refused, "Syntax error"),
            Error::Import(_) => (FaultKind::Refused, "An import failed"),
            Error::Uncaught(_) => (FaultKind::Thrown, "Uncaught error"),
            Error::UnhandledRejection(_) => (FaultKind::Thrown, "Unhandled rejection"),
            Error::UnsettledAwait(_) => (FaultKind::Other, "An await never ends"),
            _ => (FaultKind::Other, "The run was stopped"),
        };
        let length = if let Error::Syntax { error, .. } = error { error.span.end - error.span.start } else { 0 };
        let place = error.location().map(|place| Place::of(&place.to_location(), length));
        let message = abridged(&error.exception().map_or_else(|| error.to_string(), ToString::to_string));
        let stack = error.stack().iter().map(ToString::to_string).collect();
        Fault { hint: error.hint(), stack, step, ..Fault::new(kind, title, message, place) }
    }
}
