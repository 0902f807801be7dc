//! The error for text that is not a program.

use std::fmt;

use super::tree::Span;

/// A departure from the grammar, or an early error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    /// What is wrong, in a programmer's words.
    pub message: String,
    /// The token or node at fault.
    pub span: Span,
}

pub(super) type Result<T> = std::result::Result<T, SyntaxError>;

impl SyntaxError {
    #[cold]
    pub(super) fn new(span: Span, message: impl Into<String>) -> SyntaxError {
        SyntaxError { message: message.into(), span }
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
