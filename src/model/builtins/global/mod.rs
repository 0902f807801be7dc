//! The functions of the global object that test and parse numbers (19.2), and that escape text.

pub(crate) mod uri;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::string::burn_units;
use super::string::padding::{Side, trim_string};
use crate::model::events::{builtin, spec};
use crate::model::execution::intrinsic::{Member, link, method};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::Arguments;
use crate::model::operations::{string_numeric_value, to_int32, to_number, to_string};
use crate::model::types::{Completion, JsString, Units, Value};

/// <https://tc39.es/ecma262/#sec-function-properties-of-the-global-object>
pub(super) const FUNCTIONS: &[Member] = &[
    method("decodeURI", 1, uri::decode_uri),
    method("decodeURIComponent", 1, uri::decode_uri_component),
    method("encodeURI", 1, uri::encode_uri),
    method("encodeURIComponent", 1, uri::encode_uri_component),
    method("escape", 1, uri::escape),
    method("isFinite", 1, is_finite),
    method("isNaN", 1, is_nan),
    link("parseFloat", &PARSE_FLOAT),
    link("parseInt", &PARSE_INT),
    method("unescape", 1, uri::unescape),
];

pub(crate) static PARSE_FLOAT: Intrinsic = Intrinsic::function("parseFloat", 1, parse_float, &[]);
pub(crate) static PARSE_INT: Intrinsic = Intrinsic::function("parseInt", 2, parse_int, &[]);

#[spec(builtin, "isFinite", "sec-isfinite-number")]
fn is_finite(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(to_number(agent, &arguments[0])?.is_finite().into())
}

#[spec(builtin, "isNaN", "sec-isnan-number")]
fn is_nan(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(to_number(agent, &arguments[0])?.is_nan().into())
}

/// A position in the text of a numeral.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    units: Units<'a>,
    index: usize,
}

impl<'a> Cursor<'a> {
    fn new(string: &'a JsString) -> Self {
        Cursor { units: string.units(), index: 0 }
    }

    /// Passes one character, if it is among `choices`.
    fn take(&mut self, choices: &[u8]) -> bool {
        let found =
            self.units.get(self.index).is_some_and(|unit| choices.iter().any(|&choice| unit == u16::from(choice)));
        self.index += usize::from(found);
        found
    }

    fn take_digits(&mut self, radix: u32) -> Units<'a> {
        let start = self.index;
        while self.units.get(self.index).is_some_and(|unit| digit_value(unit, radix).is_some()) {
            self.index += 1;
        }
        self.units.slice(start..self.index)
    }
}

pub(crate) fn digit_value(unit: u16, radix: u32) -> Option<u8> {
    Some(char::from_u32(unit.into())?.to_digit(radix)? as u8)
}

#[spec(builtin, "parseFloat", "sec-parsefloat-string")]
fn parse_float(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let input = to_string(agent, &arguments[0])?;
    let trimmed = trim_string(agent, &input.into(), Side::Start)?;
    // The longest prefix that is a StrDecimalLiteral.
    let mut cursor = Cursor::new(&trimmed);
    cursor.take(b"+-");
    let mut ahead = cursor;
    if b"Infinity".iter().all(|&letter| ahead.take(&[letter])) {
        cursor = ahead;
    } else {
        cursor.take_digits(10);
        cursor.take(b".");
        cursor.take_digits(10);
        ahead = cursor;
        if ahead.take(b"eE") {
            ahead.take(b"+-");
            if !ahead.take_digits(10).is_empty() {
                cursor = ahead;
            }
        }
    }
    burn_units(agent, cursor.index)?;
    let prefix = trimmed.units().slice(0..cursor.index);
    Ok(if prefix.is_empty() { f64::NAN } else { string_numeric_value(prefix) }.into())
}

#[spec(builtin, "parseInt", "sec-parseint-string-radix")]
fn parse_int(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let input = to_string(agent, &arguments[0])?;
    let trimmed = trim_string(agent, &input.into(), Side::Start)?;
    let mut cursor = Cursor::new(&trimmed);
    let sign = if !cursor.take(b"+") && cursor.take(b"-") { -1.0 } else { 1.0 };
    let (mut radix, strip_prefix) = match to_int32(agent, &arguments[1])? {
        0 => (10, true),
        radix @ 2..=36 => (radix.cast_unsigned(), radix == 16),
        _ => return Ok(f64::NAN.into()),
    };
    let mut ahead = cursor;
    if strip_prefix && ahead.take(b"0") && ahead.take(b"xX") {
        (cursor, radix) = (ahead, 16);
    }
    let digits = cursor.take_digits(radix);
    burn_units(agent, cursor.index)?;
    Ok(if digits.is_empty() { f64::NAN } else { sign * integer_value(digits, radix) }.into())
}

/// The Number nearest to what the digits stand for.
fn integer_value(digits: Units<'_>, radix: u32) -> f64 {
    /// This many significant digits overflow even in binary.
    const ENOUGH_DIGITS: usize = 1025;
    let values = digits.iter().filter_map(|unit| digit_value(unit, radix));
    let small =
        values.clone().try_fold(0u64, |value, digit| value.checked_mul(radix.into())?.checked_add(digit.into()));
    small.map(|value| value as f64).unwrap_or_else(|| {
        let significant: Vec<u8> = values.skip_while(|&digit| digit == 0).take(ENOUGH_DIGITS).collect();
        BigUint::from_radix_be(&significant, radix).and_then(|value| value.to_f64()).unwrap_or(f64::INFINITY)
    })
}
