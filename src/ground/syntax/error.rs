//! The error for text that is not a program.

use std::fmt;

use super::tree::Span;

/// A departure from the grammar, or an early error.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SyntaxError {
    /// What is wrong, in a programmer's words.
    pub message: String,
    /// The token or node at fault.
    pub span: Span,
    /// Whether more text could mend it.
    pub kind: SyntaxErrorKind,
}

/// What sort of mistake a [`SyntaxError`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SyntaxErrorKind {
    /// Something in the text is wrong.
    Invalid,
    /// The text ends where the grammar wants more, or inside a comment or a template.
    Unfinished,
}

pub(super) type Result<T> = std::result::Result<T, SyntaxError>;

impl SyntaxError {
    /// An error of the kind [`SyntaxErrorKind::Invalid`].
    #[cold]
    pub fn new(span: Span, message: impl Into<String>) -> SyntaxError {
        SyntaxError { message: message.into(), span, kind: SyntaxErrorKind::Invalid }
    }

    pub(super) fn unfinished(span: Span, message: impl Into<String>) -> SyntaxError {
        SyntaxError { kind: SyntaxErrorKind::Unfinished, ..SyntaxError::new(span, message) }
    }
}

pub(super) fn fail<T>(span: Span, message: impl Into<String>) -> Result<T> {
    Err(SyntaxError::new(span, message))
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for SyntaxError {}
