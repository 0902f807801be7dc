//! Why a pattern is refused, or a match abandoned.

use std::fmt;

use super::machine::MAX_BACKTRACK_BYTES;
use super::syntax::MAX_NESTING;

/// A mistake in a pattern or its flags. JavaScript sees a SyntaxError.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RegExpError {
    mistake: Mistake,
    /// The code unit of the pattern at which the mistake lies, if it lies at one.
    index: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Mistake {
    UnknownFlag(char),
    RepeatedFlag(char),
    BothUnicodeFlags,
    UnmatchedParenthesis,
    UnterminatedGroup,
    UnterminatedClass,
    LoneBracket(char),
    NothingToRepeat,
    QuantifierOutOfOrder,
    InvalidGroup,
    InvalidGroupName,
    DuplicateGroupName(String),
    NoSuchGroup(String),
    RepeatedModifier(char),
    NoModifiers,
    TrailingBackslash,
    InvalidEscape(char),
    CodePointTooLarge,
    UnknownProperty(String),
    PropertyOfStrings(String),
    NegatedStrings,
    RangeOutOfOrder,
    ClassInRange,
    InvalidClassSet(char),
    TooDeep,
    TooLarge(&'static str),
}

impl Mistake {
    pub(super) fn at(self, index: usize) -> RegExpError {
        RegExpError { mistake: self, index: Some(index) }
    }
}

impl From<Mistake> for RegExpError {
    fn from(mistake: Mistake) -> RegExpError {
        RegExpError { mistake, index: None }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Mistake::UnknownFlag(flag) => write!(f, "{flag:?} is not one of the flags dgimsuvy"),
            Mistake::RepeatedFlag(flag) => write!(f, "the flag {flag:?} is repeated"),
            Mistake::BothUnicodeFlags => f.write_str("the flags 'u' and 'v' cannot be combined"),
            Mistake::UnmatchedParenthesis => f.write_str("')' closes no group"),
            Mistake::UnterminatedGroup => f.write_str("a group lacks its ')'"),
            Mistake::UnterminatedClass => f.write_str("a character class lacks its ']'"),
            Mistake::LoneBracket(bracket) => write!(f, "a lone {bracket:?} must be escaped under the flag 'u' or 'v'"),
            Mistake::NothingToRepeat => f.write_str("a quantifier has nothing to repeat"),
            Mistake::QuantifierOutOfOrder => f.write_str("a quantifier's minimum is above its maximum"),
            Mistake::InvalidGroup => f.write_str("'(?' starts no known kind of group"),
            Mistake::InvalidGroupName => f.write_str("a group name must be an identifier between '<' and '>'"),
            Mistake::DuplicateGroupName(name) => write!(f, "two groups named {name} could both take part in a match"),
            Mistake::NoSuchGroup(group) => write!(f, "there is no group {group} to refer to"),
            Mistake::RepeatedModifier(modifier) => write!(f, "the modifier {modifier:?} is repeated"),
            Mistake::NoModifiers => f.write_str("'(?-:' must add or remove a modifier"),
            Mistake::TrailingBackslash => f.write_str("a backslash has nothing to escape"),
            Mistake::InvalidEscape(letter) => write!(f, "the escape \\{} is not valid here", letter.escape_debug()),
            Mistake::CodePointTooLarge => f.write_str("a code point cannot be above 10FFFF"),
            Mistake::UnknownProperty(name) => write!(f, "{name:?} is not a known Unicode property or value"),
            Mistake::PropertyOfStrings(name) => write!(f, "{name} is a property of strings, which needs the flag 'v'"),
            Mistake::NegatedStrings => f.write_str("a class that may contain strings cannot be negated"),
            Mistake::RangeOutOfOrder => f.write_str("a range starts above its end"),
            Mistake::ClassInRange => f.write_str("each end of a range must be a single character"),
            Mistake::InvalidClassSet(character) => {
                write!(f, "under the flag 'v', {character:?} needs an escape, an operand or a nested class")
            }
            Mistake::TooDeep => write!(f, "groups and classes are nested more than {MAX_NESTING} deep"),
            Mistake::TooLarge(excess) => write!(f, "the pattern {excess}"),
        }
    }
}

impl fmt::Display for RegExpError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Invalid regular expression: {}", self.mistake)?;
        self.index.map_or(Ok(()), |index| write!(f, " (at index {index} of the pattern)"))
    }
}

impl std::error::Error for RegExpError {}

/// Why a match ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MatchError {
    /// The fuel callback said to stop.
    OutOfFuel,
    /// The choices left to try need more than 256 MiB.
    BacktrackLimit,
    /// The input has 2³² - 1 code units or more, which no JavaScript string has.
    InputTooLong,
}

impl fmt::Display for MatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            MatchError::OutOfFuel => f.write_str("A regular expression ran out of fuel"),
            MatchError::BacktrackLimit => {
                write!(f, "A regular expression needs more than {} MiB to backtrack", MAX_BACKTRACK_BYTES >> 20)
            }
            MatchError::InputTooLong => f.write_str("The input is too long for a regular expression"),
        }
    }
}

impl std::error::Error for MatchError {}
