//! A borrowed run of UTF-16 code units.

use std::cmp::Ordering;
use std::hash::Hasher;
use std::ops::Range;

use rustc_hash::FxHasher;

use crate::ground::heap::work;

/// Code units, stored a byte each when all of them fit.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Units<'a> {
    /// Each byte is one code unit.
    Latin1(&'a [u8]),
    /// Any code units, lone surrogates included.
    Utf16(&'a [u16]),
}

impl<'a> Units<'a> {
    /// The number of code units.
    #[inline]
    pub(crate) fn len(self) -> usize {
        match self {
            Units::Latin1(bytes) => bytes.len(),
            Units::Utf16(units) => units.len(),
        }
    }

    /// Whether there are no code units.
    pub(crate) fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The code unit at `index`.
    #[inline]
    pub(crate) fn get(self, index: usize) -> Option<u16> {
        match self {
            Units::Latin1(bytes) => bytes.get(index).map(|&byte| byte.into()),
            Units::Utf16(units) => units.get(index).copied(),
        }
    }

    /// The code units in `range`, which must lie inside these.
    #[inline]
    pub(crate) fn slice(self, range: Range<usize>) -> Units<'a> {
        match self {
            Units::Latin1(bytes) => Units::Latin1(&bytes[range]),
            Units::Utf16(units) => Units::Utf16(&units[range]),
        }
    }

    /// The same text for Rust, if it is ASCII that is stored a byte to a unit.
    #[inline]
    pub(crate) fn as_ascii(self) -> Option<&'a str> {
        match self {
            Units::Latin1(bytes) if bytes.is_ascii() => str::from_utf8(bytes).ok(),
            _ => None,
        }
    }

    /// Each code unit in turn.
    pub(crate) fn iter(self) -> impl DoubleEndedIterator<Item = u16> + ExactSizeIterator + Clone + 'a {
        (0..self.len()).map(move |index| self.get(index).unwrap_or_default())
    }

    /// The code point that starts at `index`, and how many code units it takes.
    ///
    /// <https://tc39.es/ecma262/#sec-codepointat>
    #[doc(alias = "CodePointAt")]
    #[inline]
    pub(crate) fn code_point_at(self, index: usize) -> Option<(u32, usize)> {
        let first = u32::from(self.get(index)?);
        if (0xD800..0xDC00).contains(&first)
            && let Some(second @ 0xDC00..0xE000) = self.get(index + 1)
        {
            return Some((0x10000 + ((first - 0xD800) << 10) + (u32::from(second) - 0xDC00), 2));
        }
        Some((first, 1))
    }

    /// A hash that does not depend on how the units are stored.
    pub(super) fn content_hash(self) -> u32 {
        work::note_pass(self.len());
        let mut hasher = FxHasher::default();
        match self {
            Units::Latin1(bytes) => hasher.write(bytes),
            Units::Utf16(units) if units.iter().all(|&unit| unit < 256) => {
                hasher.write(&units.iter().map(|&unit| unit as u8).collect::<Vec<u8>>());
            }
            Units::Utf16(units) => units.iter().for_each(|&unit| hasher.write_u16(unit)),
        }
        hasher.finish() as u32
    }
}

impl PartialEq for Units<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        work::note_pass(self.len().min(other.len()));
        match (self, other) {
            (Units::Latin1(left), Units::Latin1(right)) => left == right,
            (Units::Utf16(left), Units::Utf16(right)) => left == right,
            _ => self.len() == other.len() && self.iter().eq(other.iter()),
        }
    }
}

impl Eq for Units<'_> {}

impl Ord for Units<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        work::note_pass(self.len().min(other.len()));
        match (self, other) {
            (Units::Latin1(left), Units::Latin1(right)) => left.cmp(right),
            _ => self.iter().cmp(other.iter()),
        }
    }
}

impl PartialOrd for Units<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The escape of two characters that JSON and string literals have for this one, apart from quotes.
pub(crate) fn short_escape(character: char) -> Option<&'static str> {
    Some(match character {
        '\u{8}' => "\\b",
        '\t' => "\\t",
        '\n' => "\\n",
        '\u{C}' => "\\f",
        '\r' => "\\r",
        '\\' => "\\\\",
        _ => return None,
    })
}

impl Units<'_> {
    /// The string as `JSON.stringify` writes it.
    pub(crate) fn to_json(self) -> String {
        let control = |character: char| (character < ' ').then(|| format!("\\u{:04x}", u32::from(character)));
        format!("\"{}\"", self.escaped('"', control))
    }

    /// The inside of a literal between two of `mark`. `other` gives the escape of any other character that needs one.
    pub(crate) fn escaped(self, mark: char, other: impl Fn(char) -> Option<String>) -> String {
        let mut text = String::with_capacity(self.len());
        for decoded in char::decode_utf16(self.iter()) {
            match decoded {
                Ok(character) if character == mark => text.extend(['\\', mark]),
                Ok(character) if let Some(escape) = short_escape(character) => text += escape,
                Ok(character) if let Some(escape) = other(character) => text += &escape,
                Ok(character) => text.push(character),
                Err(lone) => text += &format!("\\u{:04x}", lone.unpaired_surrogate()),
            }
        }
        text
    }
}
