//! The flags of a regular expression.

use std::fmt::{self, Write};

use super::error::{Mistake, RegExpError};
use crate::ground::text::Units;

const LETTERS: &str = "dgimsuvy";

/// A set of the flags `dgimsuvy`. While a pattern is compiled, it serves as the RegExp Record.
///
/// <https://tc39.es/ecma262/#sec-regexp-records>
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Flags(u8);

impl Flags {
    /// Reads flags in any order. Each may appear once, and `u` excludes `v`.
    ///
    /// <https://tc39.es/ecma262/#sec-regexpinitialize>
    pub(crate) fn parse(text: Units<'_>) -> Result<Flags, RegExpError> {
        let mut flags = Flags::default();
        for letter in char::decode_utf16(text.iter()) {
            let letter = letter.unwrap_or(char::REPLACEMENT_CHARACTER);
            if !LETTERS.contains(letter) {
                return Err(Mistake::UnknownFlag(letter).into());
            }
            if !flags.insert(letter) {
                return Err(Mistake::RepeatedFlag(letter).into());
            }
        }
        if flags.unicode() && flags.unicode_sets() {
            return Err(Mistake::BothUnicodeFlags.into());
        }
        Ok(flags)
    }

    /// The flags whose letters occur in `text`, whatever else it holds.
    pub(crate) fn among(text: Units<'_>) -> Flags {
        Flags(
            text.iter()
                .filter_map(|unit| char::from_u32(unit.into()))
                .fold(0, |bits, letter| bits | Flags::bit(letter)),
        )
    }

    #[inline]
    fn bit(letter: char) -> u8 {
        LETTERS.bytes().position(|known| char::from(known) == letter).map_or(0, |index| 1 << index)
    }

    /// Adds a flag, and says whether it is new.
    pub(super) fn insert(&mut self, letter: char) -> bool {
        let is_new = !self.contains(letter);
        self.0 |= Flags::bit(letter);
        is_new
    }

    /// Whether the flag written as `letter` is set.
    #[inline]
    pub(crate) fn contains(self, letter: char) -> bool {
        self.0 & Flags::bit(letter) != 0
    }

    /// `d`: a match reports where its captures lie.
    pub(crate) fn has_indices(self) -> bool {
        self.contains('d')
    }

    /// `g`: a search starts at `lastIndex`.
    pub(crate) fn global(self) -> bool {
        self.contains('g')
    }

    /// `i`: case makes no difference.
    pub(crate) fn ignore_case(self) -> bool {
        self.contains('i')
    }

    /// `m`: `^` and `$` match at each line.
    pub(crate) fn multiline(self) -> bool {
        self.contains('m')
    }

    /// `s`: `.` matches line terminators too.
    pub(crate) fn dot_all(self) -> bool {
        self.contains('s')
    }

    /// `u`: a character is a code point.
    pub(crate) fn unicode(self) -> bool {
        self.contains('u')
    }

    /// `v`: as `u`, with set operations and strings in classes.
    pub(crate) fn unicode_sets(self) -> bool {
        self.contains('v')
    }

    /// `y`: a match must start at `lastIndex`.
    pub(crate) fn sticky(self) -> bool {
        self.contains('y')
    }

    /// Whether a character is a code point, and not a code unit.
    ///
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-haseitherunicodeflag-abstract-operation>
    #[doc(alias = "HasEitherUnicodeFlag")]
    pub(crate) fn has_either_unicode_flag(self) -> bool {
        self.unicode() || self.unicode_sets()
    }

    /// The flags inside `(?add-remove: )`.
    ///
    /// <https://tc39.es/ecma262/#sec-updatemodifiers>
    #[doc(alias = "UpdateModifiers")]
    pub(super) fn update_modifiers(self, add: Flags, remove: Flags) -> Flags {
        Flags((self.0 | add.0) & !remove.0)
    }
}

/// Writes the flags in alphabetical order.
impl fmt::Display for Flags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        LETTERS.chars().filter(|&letter| self.contains(letter)).try_for_each(|letter| f.write_char(letter))
    }
}
