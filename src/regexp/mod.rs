//! Regular expression patterns (clauses 22.2.1, 22.2.2 and B.1.2).

mod error;
mod flags;
mod syntax;
mod unicode;

pub use error::RegExpError;
pub use flags::Flags;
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
