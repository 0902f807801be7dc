//! Which characters are the same when case is ignored.

use std::sync::LazyLock;

use icu_casemap::CaseMapper;
use icu_locale_core::LanguageIdentifier;
use icu_properties::CodePointSetData;
use icu_properties::props::ChangesWhenCasemapped;

use crate::ground::regexp::Flags;
use crate::ground::regexp::character_set::CharacterSet;

/// <https://tc39.es/ecma262/#sec-runtime-semantics-canonicalize-ch>
#[doc(alias = "Canonicalize")]
pub(crate) fn canonicalize(flags: Flags, character: u32) -> u32 {
    match char::from_u32(character) {
        Some(character) if flags.ignore_case() && flags.has_either_unicode_flag() => simple_fold(character).into(),
        Some(character) if flags.ignore_case() => uppercase(character).into(),
        _ => character,
    }
}

fn simple_fold(character: char) -> char {
    CaseMapper::new().simple_fold(character)
}

fn uppercase(character: char) -> char {
    if character.is_ascii() {
        return character.to_ascii_uppercase();
    }
    let mut buffer = [0; 4];
    let upper = CaseMapper::new().uppercase_to_string(character.encode_utf8(&mut buffer), &LanguageIdentifier::UNKNOWN);
    upper.parse().ok().filter(|upper: &char| upper.len_utf16() == 1 && !upper.is_ascii()).unwrap_or(character)
}

/// Sorted pairs of distinct characters that `canonical` maps to the same one.
fn variants(canonical: fn(char) -> char) -> Vec<(u32, u32)> {
    let cased = CodePointSetData::new::<ChangesWhenCasemapped>().iter_ranges().flatten().filter_map(char::from_u32);
    let mut by_canonical: Vec<(char, char)> = cased.map(|character| (canonical(character), character)).collect();
    by_canonical.sort_unstable();
    let mut pairs = Vec::new();
    for class in by_canonical.chunk_by(|left, right| left.0 == right.0) {
        for &(_, one) in class {
            pairs.extend(class.iter().filter(|other| other.1 != one).map(|other| (one.into(), other.1.into())));
        }
    }
    pairs.sort_unstable();
    pairs
}

/// Every character that canonicalizes as some member of `set` does, so that matching need not canonicalize.
pub(crate) fn with_case_variants(flags: Flags, set: CharacterSet) -> CharacterSet {
    static FOLDED: LazyLock<Vec<(u32, u32)>> = LazyLock::new(|| variants(simple_fold));
    static UPPERCASED: LazyLock<Vec<(u32, u32)>> = LazyLock::new(|| variants(uppercase));
    if !flags.ignore_case() {
        return set;
    }
    let pairs = if flags.has_either_unicode_flag() { &FOLDED } else { &UPPERCASED };
    let added = set.ranges().flat_map(|(first, last)| {
        let within = &pairs[pairs.partition_point(|pair| pair.0 < first)..pairs.partition_point(|pair| pair.0 <= last)];
        within.iter().map(|pair| (pair.1, pair.1)).filter(move |variant| !(first..=last).contains(&variant.0))
    });
    CharacterSet::new(set.ranges().chain(added))
}

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashMap;

    use super::*;
    use crate::ground::text::Units;

    #[test]
    fn the_variants_of_a_character_are_those_that_canonicalize_alike() {
        for (flags, last) in [("i", 0xFFFF), ("iu", 0x1FFFF)] {
            let flags = Flags::parse(Units::Latin1(flags.as_bytes())).unwrap();
            let mut classes = FxHashMap::<u32, Vec<u32>>::default();
            (0..=last).for_each(|character| classes.entry(canonicalize(flags, character)).or_default().push(character));
            for class in classes.values() {
                let variants = with_case_variants(flags, CharacterSet::of([class[0]]));
                assert_eq!(&variants.ranges().flat_map(|(first, last)| first..=last).collect::<Vec<_>>(), class);
            }
        }
    }
}
