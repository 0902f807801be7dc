//! What patterns need from Unicode 17.

mod property;

use icu_properties::CodePointSetData;
use icu_properties::props::{IdContinue, IdStart};

pub use self::property::Property;

pub const MAX_CODE_POINT: u32 = 0x10FFFF;

/// <https://tc39.es/ecma262/#sec-utf16decodesurrogatepair>
#[doc(alias = "UTF16SurrogatePairToCodePoint")]
#[inline]
pub fn surrogate_pair_to_code_point(lead: u32, trail: u32) -> u32 {
    0x10000 + ((lead - 0xD800) << 10) + (trail - 0xDC00)
}

/// Whether `name` is an IdentifierStartChar and then any number of IdentifierPartChars.
pub fn is_identifier(name: &str) -> bool {
    let mut characters = name.chars();
    characters
        .next()
        .is_some_and(|first| matches!(first, '$' | '_') || CodePointSetData::new::<IdStart>().contains(first))
        && characters.all(|part| part == '$' || CodePointSetData::new::<IdContinue>().contains(part))
}
