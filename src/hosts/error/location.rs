//! The places that an error names.

use std::fmt;
use std::sync::Arc;

use crate::ground::syntax::{Position, Source};
use crate::model::execution::{Location, StackFrame};

/// A place in source text, which any thread can read. It displays as `file:line:column`.
#[derive(Clone)]
pub struct ErrorLocation {
    file: Arc<str>,
    pub(super) text: Arc<String>,
    pub(super) offset: u32,
    position: Position,
}

impl ErrorLocation {
    pub(in crate::hosts) fn of(location: &Location) -> Self {
        let Location { source, offset } = location;
        let position = location.position();
        ErrorLocation { file: source.shared_name(), text: source.shared_text(), offset: *offset, position }
    }

    /// The name of the source.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line and column.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The same place in a copy of the source, which belongs to this thread.
    pub fn to_location(&self) -> Location {
        Location { source: Source::new(self.file(), self.text.as_str()).into(), offset: self.offset }
    }
}

impl fmt::Display for ErrorLocation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}:{}", self.file, self.position.line, self.position.column)
    }
}

impl fmt::Debug for ErrorLocation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// One line of an error's stack trace. It displays as `name (file:line:column)`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CallSite {
    /// The function's name, or the empty string.
    pub name: String,
    /// `None` in a built-in function.
    pub location: Option<ErrorLocation>,
}

impl CallSite {
    pub(in crate::hosts) fn all_of(frames: &[StackFrame]) -> Vec<CallSite> {
        let site = |frame: &StackFrame| CallSite {
            name: frame.name.abridged().to_string(),
            location: frame.location.as_ref().map(ErrorLocation::of),
        };
        frames.iter().map(site).collect()
    }
}

impl fmt::Display for CallSite {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place: &dyn fmt::Display = match &self.location {
            Some(location) => location,
            None => &"<anonymous>",
        };
        if self.name.is_empty() { place.fmt(out) } else { write!(out, "{} ({place})", self.name) }
    }
}
