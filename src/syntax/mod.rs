//! From source text to a checked syntax tree (clauses 8 and 11 to 16). Knows nothing of the runtime.

mod error;
pub mod semantics;
mod source;
pub mod tree;

pub use error::SyntaxError;
pub use source::{Position, Source};
