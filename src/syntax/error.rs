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

impl fmt::Display for SyntaxError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for SyntaxError {}
