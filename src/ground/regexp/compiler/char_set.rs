//! Evaluates character classes.
//!
//! When case is ignored under the flag `v`, the specification works on sets of folded characters. Here such a set holds
//! all variants of each folded character, which gives the same unions, intersections and complements.

use std::collections::BTreeSet;

use crate::ground::regexp::Flags;
use crate::ground::regexp::character_set::CharacterSet;
use crate::ground::regexp::syntax::tree::Class;
use crate::ground::regexp::unicode::{MAX_CODE_POINT, Property, SPACES, canonicalize, with_case_variants};

/// <https://tc39.es/ecma262/#sec-pattern-notation>
#[derive(Default)]
pub(super) struct CharSet {
    pub singles: CharacterSet,
    /// The elements that are not one character long.
    pub strings: BTreeSet<Vec<u32>>,
}

impl From<CharacterSet> for CharSet {
    fn from(singles: CharacterSet) -> CharSet {
        CharSet { singles, strings: BTreeSet::new() }
    }
}

impl FromIterator<Vec<u32>> for CharSet {
    fn from_iter<I: IntoIterator<Item = Vec<u32>>>(elements: I) -> CharSet {
        let (singles, strings): (Vec<_>, Vec<_>) = elements.into_iter().partition(|element| element.len() == 1);
        CharSet { singles: CharacterSet::of(singles.into_iter().flatten()), strings: strings.into_iter().collect() }
    }
}

/// Everything that a class matches, with case already taken into account.
///
/// <https://tc39.es/ecma262/#sec-compilecharacterclass>
#[doc(alias = "CompileCharacterClass")]
pub(super) fn compile_character_class(class: &Class, flags: Flags) -> CharSet {
    let CharSet { singles, strings } = compile_to_char_set(class, flags);
    CharSet { singles: with_case_variants(flags, singles), strings }
}

/// <https://tc39.es/ecma262/#sec-compiletocharset>
/// <https://tc39.es/ecma262/#sec-compiletocharset-annexb>
#[doc(alias = "CompileToCharSet")]
fn compile_to_char_set(class: &Class, flags: Flags) -> CharSet {
    let compile = |class| compile_to_char_set(class, flags);
    let fold = |set| maybe_simple_case_folding(flags, set);
    match class {
        &Class::Range(first, last) => fold(CharacterSet::new([(first, last)]).into()),
        Class::Digit => CharacterSet::new([('0'.into(), '9'.into())]).into(),
        Class::Space => SPACES.clone().into(),
        Class::Word => word_characters(flags).into(),
        Class::Property(Property::OfStrings(kind)) => fold(kind.strings().collect()),
        // The text omits this folding for a lone General_Category value, which would make `\P{Lu}` match "A" where
        // `\P{gc=Lu}` does not. Engines fold both.
        Class::Property(property) => fold(property.characters().into()),
        Class::Strings(strings) => fold(strings.iter().cloned().collect()),
        Class::Complement(class) => character_complement(flags, &compile(class).singles).into(),
        Class::Inverted(class) => character_complement(flags, &compile_character_class(class, flags).singles).into(),
        Class::Union(operands) => union(operands.iter().map(compile)),
        Class::Intersection(first, others) => {
            // Removing all that the others lack walks the first operand once, however many others there are.
            let CharSet { singles, mut strings } = compile(first);
            let lacking = union(others.iter().map(compile).map(|other| {
                strings.retain(|string| other.strings.contains(string));
                character_complement(flags, &other.singles).into()
            }));
            CharSet { singles: singles.difference(&lacking.singles), strings }
        }
        Class::Subtraction(first, others) => {
            let (left, right) = (compile(first), union(others.iter().map(compile)));
            CharSet { singles: left.singles.difference(&right.singles), strings: &left.strings - &right.strings }
        }
    }
}

pub(super) fn union(operands: impl Iterator<Item = CharSet>) -> CharSet {
    let (mut ranges, mut strings) = (Vec::new(), BTreeSet::new());
    let mut merge_at = 4096;
    for operand in operands {
        ranges.extend(operand.singles.ranges());
        strings.extend(operand.strings);
        // Merging now and then keeps many large operands from piling up.
        if ranges.len() > merge_at {
            ranges = CharacterSet::new(ranges).ranges().collect();
            merge_at = merge_at.max(2 * ranges.len());
        }
    }
    CharSet { singles: CharacterSet::new(ranges), strings }
}

/// <https://tc39.es/ecma262/#sec-wordcharacters>
#[doc(alias = "WordCharacters")]
pub(super) fn word_characters(flags: Flags) -> CharacterSet {
    let basic = [('0', '9'), ('A', 'Z'), ('_', '_'), ('a', 'z')].map(|(first, last)| (first.into(), last.into()));
    with_case_variants(flags, CharacterSet::new(basic))
}

/// <https://tc39.es/ecma262/#sec-allcharacters>
#[doc(alias = "AllCharacters")]
pub(super) fn all_characters(flags: Flags) -> CharacterSet {
    CharacterSet::new([(0, if flags.has_either_unicode_flag() { MAX_CODE_POINT } else { 0xFFFF })])
}

/// <https://tc39.es/ecma262/#sec-maybesimplecasefolding>
#[doc(alias = "MaybeSimpleCaseFolding")]
fn maybe_simple_case_folding(flags: Flags, set: CharSet) -> CharSet {
    if !flags.unicode_sets() || !flags.ignore_case() {
        return set;
    }
    let fold = |string: Vec<u32>| string.into_iter().map(|character| canonicalize(flags, character)).collect();
    CharSet { singles: with_case_variants(flags, set.singles), strings: set.strings.into_iter().map(fold).collect() }
}

/// <https://tc39.es/ecma262/#sec-charactercomplement>
#[doc(alias = "CharacterComplement")]
pub(super) fn character_complement(flags: Flags, set: &CharacterSet) -> CharacterSet {
    all_characters(flags).difference(set)
}
