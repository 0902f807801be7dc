//! Places in source text.

use std::fmt;
use std::rc::Rc;

use crate::ground::syntax::{Position, Source};

/// A place in source text.
#[derive(Clone)]
pub struct Location {
    /// The text.
    pub source: Rc<Source>,
    /// A byte offset into it.
    pub offset: u32,
}

impl Location {
    /// The line and column.
    pub fn position(&self) -> Position {
        self.source.position(self.offset)
    }
}

impl PartialEq for Location {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.source, &other.source) && self.offset == other.offset
    }
}

/// As `file:line:column`.
impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Position { line, column } = self.position();
        write!(out, "{}:{line}:{column}", self.source.name())
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
