//! Regular expression patterns (clauses 22.2.1, 22.2.2 and B.1.2).
//!
//! A pattern is parsed into a tree and compiled to a program for a backtracking machine. Where the specification
//! passes a continuation, the program falls through to its next instruction; where it tries one thing and then
//! another, the machine pushes a frame on a stack of its own.
//!
//! A pattern is refused if it nests more than [`MAX_NESTING`] deep, is longer than 4,000,000 code units, has more than
//! 10,000 property escapes, or compiles to more than 256 MiB. A match may use 256 MiB to backtrack.
//!
//! ```
//! use ref262::regexp::{Anchoring, Flags, Matcher};
//! use ref262::types::Units;
//!
//! let flags = Flags::parse(Units::Latin1(b"i"))?;
//! let matcher = Matcher::compile(Units::Latin1(br"(?<key>[a-z]+)=(\d+)?"), flags)?;
//! let captures = matcher.find(Units::Latin1(b"; Size="), 0, Anchoring::Search, &mut |_steps| true)?.unwrap();
//! assert_eq!(captures.iter().collect::<Vec<_>>(), [Some(2..7), Some(2..6), None]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod character_set;
mod compiler;
mod error;
mod filter;
mod flags;
mod machine;
mod matcher;
mod program;
mod syntax;
mod unicode;

pub use error::{MatchError, RegExpError};
pub use flags::Flags;
pub use matcher::{Anchoring, Captures, Matcher};
pub use syntax::MAX_NESTING;

use crate::types::Units;

/// Checks flags and a pattern for every early error, without compiling anything.
///
/// <https://tc39.es/ecma262/#sec-isvalidregularexpressionliteral>
#[doc(alias = "IsValidRegularExpressionLiteral")]
pub fn validate(pattern: Units<'_>, flags: Units<'_>) -> Result<(), RegExpError> {
    let flags = Flags::parse(flags)?;
    syntax::with_room_for(pattern, || syntax::parse_pattern(pattern, flags).map(drop))
}
