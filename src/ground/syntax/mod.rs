//! From source text to a checked syntax tree (clauses 8 and 11 to 16). Knows nothing of the runtime.
//!
//! pest matches the grammar in `grammar/`, `builder` turns the matches into a [`tree`], and `early_errors` checks it.

mod builder;
mod diagnosis;
mod early_errors;
mod error;
mod estimate;
mod estree;
mod grammar;
mod limits;
mod nodes;
mod parse;
#[cfg(test)]
mod parse_tests;
pub mod semantics;
mod source;
mod tokens;
pub mod tree;

pub use error::{SyntaxError, SyntaxErrorKind};
pub(crate) use estimate::parsing_bytes;
pub use estree::{Estree, estree};
pub use limits::{MAX_EXPRESSION_DEPTH, MAX_NESTING};
pub(crate) use parse::{EvalContext, parse_commonjs, parse_dynamic_function, parse_eval};
pub use parse::{parse_module, parse_script};
pub use source::{Position, Source};
pub use tokens::{Token, TokenKind, tokens};
