//! Regular expression patterns (clauses 22.2.1, 22.2.2 and B.1.2).
//!
//! A pattern is parsed into a tree and compiled to a program for a backtracking machine. Where the specification
//! passes a continuation, the program falls through to its next instruction; where it tries one thing and then
//! another, the machine pushes a frame on a stack of its own.

mod character_set;
mod compiler;
mod error;
mod filter;
mod flags;
mod machine;
mod matcher;
mod program;
mod syntax;
#[cfg(test)]
mod tests;
mod unicode;

pub(crate) use error::{MatchError, RegExpError};
pub(crate) use flags::Flags;
pub(crate) use matcher::{Anchoring, Captures, Matcher};

use crate::ground::text::Units;

/// Checks flags and a pattern for every early error, without compiling anything.
///
/// <https://tc39.es/ecma262/#sec-isvalidregularexpressionliteral>
#[doc(alias = "IsValidRegularExpressionLiteral")]
pub(crate) fn validate(pattern: Units<'_>, flags: Units<'_>) -> Result<(), RegExpError> {
    let flags = Flags::parse(flags)?;
    syntax::with_room_for(pattern, || syntax::parse_pattern(pattern, flags).map(drop))
}
