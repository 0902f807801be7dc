//! What patterns need from Unicode 17.

mod case;
mod emoji;
mod property;

use std::sync::LazyLock;

use icu_properties::CodePointSetData;
use icu_properties::props::{IdContinue, IdStart};

pub(super) use self::case::{canonicalize, with_case_variants};
pub(super) use self::property::Property;
use super::character_set::CharacterSet;

pub(super) const MAX_CODE_POINT: u32 = 0x10FFFF;

/// <https://tc39.es/ecma262/#sec-line-terminators>
pub(super) const LINE_TERMINATORS: [u32; 4] = [0x0A, 0x0D, 0x2028, 0x2029];

/// The members of `\s`.
///
/// <https://tc39.es/ecma262/#sec-white-space>
pub(super) static SPACES: LazyLock<CharacterSet> = LazyLock::new(|| {
    let space_separators = [0x20, 0xA0, 0x1680, 0x202F, 0x205F, 0x3000].into_iter().chain(0x2000..=0x200A);
    CharacterSet::of(space_separators.chain([0x09, 0x0B, 0x0C, 0xFEFF]).chain(LINE_TERMINATORS))
});

/// <https://tc39.es/ecma262/#sec-utf16decodesurrogatepair>
#[doc(alias = "UTF16SurrogatePairToCodePoint")]
#[inline]
pub(super) fn surrogate_pair_to_code_point(lead: u32, trail: u32) -> u32 {
    0x10000 + ((lead - 0xD800) << 10) + (trail - 0xDC00)
}

/// Whether `name` is an IdentifierStartChar and then any number of IdentifierPartChars.
pub(super) fn is_identifier(name: &str) -> bool {
    let is_start = |first| matches!(first, '$' | '_') || CodePointSetData::new::<IdStart>().contains(first);
    let is_part = |part| part == '$' || CodePointSetData::new::<IdContinue>().contains(part);
    let mut characters = name.chars();
    characters.next().is_some_and(is_start) && characters.all(is_part)
}
