//! About how much memory it takes to parse a text. pest cannot be stopped halfway, so this is asked beforehand.

use crate::ground::text::Units;

const BYTES_PER_TOKEN: u64 = 128;

/// Where a character may stand. Only a parser knows whether `/` divides and whether `}` goes back into a template, so
/// this follows every reading at once, and a character is cheap only if none of them takes it for code.
#[derive(Clone, Copy)]
enum Place {
    Code,
    AfterSlash,
    SingleQuotes,
    DoubleQuotes,
    Template,
    RegExp,
    RegExpClass,
    LineComment,
    BlockComment,
    /// After a `*` in a block comment.
    AfterStar,
}
use Place::*;

const PLACES: [Place; 10] =
    [Code, AfterSlash, SingleQuotes, DoubleQuotes, Template, RegExp, RegExpClass, LineComment, BlockComment, AfterStar];

/// A set of places has a bit for each, and one this much higher for being there just after a backslash.
const ESCAPED: u32 = 16;

const fn only(place: Place) -> u32 {
    1 << place as u32
}

const TRANSIENT: u32 = only(AfterSlash) | only(AfterStar) | u32::MAX << ESCAPED;

impl Place {
    /// The places that can follow `unit`.
    const fn after(self, previous: u8, unit: u8) -> u32 {
        match (self, unit) {
            (Code, b'/') => only(AfterSlash),
            (Code, b'\'') => only(SingleQuotes),
            (Code, b'"') => only(DoubleQuotes),
            (Code, b'`') => only(Template),
            (Code, b'}') => only(Code) | only(Template),
            // `#!`, `<!--` and `-->` may start a comment.
            (Code, b'!' | b'>') if matches!(previous, b'#' | b'<' | b'-') => only(Code) | only(LineComment),
            (AfterSlash, b'/') => only(LineComment),
            (AfterSlash, b'*') => only(BlockComment),
            (AfterSlash, _) => Code.after(previous, unit) | RegExp.after(previous, unit),
            (SingleQuotes | DoubleQuotes | Template | RegExp | RegExpClass, b'\\') => only(self) << ESCAPED,
            (SingleQuotes | DoubleQuotes | RegExp | RegExpClass, b'\n') => 0,
            (SingleQuotes, b'\'') | (DoubleQuotes, b'"') | (Template, b'`') | (RegExp | AfterStar, b'/') => only(Code),
            (Template, b'{') if previous == b'$' => only(Code) | only(Template),
            (RegExp, b'[') => only(RegExpClass),
            (RegExpClass, b']') => only(RegExp),
            (LineComment, b'\n' | b'\r') => only(Code),
            (BlockComment | AfterStar, b'*') => only(AfterStar),
            (AfterStar, _) => only(BlockComment),
            _ => only(self),
        }
    }
}

fn places_after(places: u32, previous: u8, unit: u8) -> u32 {
    // One backslash escapes both halves of a CRLF.
    let mut next = places >> ESCAPED | if unit == b'\r' { places & u32::MAX << ESCAPED } else { 0 };
    let mut unvisited = places as u16;
    while unvisited != 0 {
        next |= PLACES[unvisited.trailing_zeros() as usize].after(previous, unit);
        unvisited &= unvisited - 1;
    }
    next
}

pub(crate) fn parsing_bytes(text: Units<'_>) -> usize {
    let bytes = match text {
        Units::Latin1(units) => weigh(units.iter().map(|&unit| unit.into())),
        Units::Utf16(units) => weigh(units.iter().copied()),
    };
    bytes.try_into().unwrap_or(usize::MAX)
}

/// For each ASCII character, the places that it leads out of.
const LEFT_BY: [u32; 128] = {
    let (mut table, mut pair) = ([TRANSIENT; 128], 0);
    while pair < table.len() * PLACES.len() {
        let (unit, place) = (pair / PLACES.len(), PLACES[pair % PLACES.len()]);
        if place.after(b'#', unit as u8) | place.after(b'$', unit as u8) != only(place) {
            table[unit] |= only(place);
        }
        pair += 1;
    }
    table
};

fn weigh(units: impl Iterator<Item = u16>) -> u64 {
    let is_letter = |byte: u8| byte.is_ascii_alphanumeric() | (byte == b'_') | !byte.is_ascii();
    let (mut bytes, mut places, mut previous) = (0, only(Code), 0);
    for unit in units {
        let byte = unit.min(0xFF) as u8;
        let may_be_code = places & (only(Code) | only(AfterSlash)) != 0;
        let starts_token = may_be_code & (byte > b' ') & !(is_letter(previous) & is_letter(byte));
        bytes += 3 + BYTES_PER_TOKEN * u64::from(starts_token);
        if !byte.is_ascii() {
            // This stands for time too, since such letters are slow to match.
            bytes += 9 + 24 * u64::from(unit >= 0x100);
            // It may be a line separator, or in UTF-8 a part of one.
            places =
                places_after(places, previous, byte) | if places & only(LineComment) != 0 { only(Code) } else { 0 };
        } else if places & LEFT_BY[usize::from(byte)] != 0 {
            places = places_after(places, previous, byte);
        }
        previous = byte;
    }
    bytes
}
