//! The functions of the global object that test and parse numbers (19.2), and that escape text.

pub(crate) mod uri;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::string::burn_units;
use crate::model::execution::intrinsic::{Member, link, method};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::Arguments;
use crate::model::operations::{is_str_white_space, string_numeric_value, to_int32, to_number, to_string};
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

/// <https://tc39.es/ecma262/#sec-isfinite-number>
fn is_finite(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(to_number(agent, &arguments[0])?.is_finite().into())
}

/// <https://tc39.es/ecma262/#sec-isnan-number>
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
    fn after_white_space(string: &'a JsString) -> Self {
        let units = string.units();
        Cursor { units, index: units.iter().take_while(|&unit| is_str_white_space(unit)).count() }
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

/// <https://tc39.es/ecma262/#sec-parsefloat-string>
fn parse_float(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let string = to_string(agent, &arguments[0])?;
    let mut cursor = Cursor::after_white_space(&string);
    let start = cursor.index;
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
    let prefix = string.units().slice(start..cursor.index);
    Ok(if prefix.is_empty() { f64::NAN } else { string_numeric_value(prefix) }.into())
}

/// <https://tc39.es/ecma262/#sec-parseint-string-radix>
fn parse_int(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let string = to_string(agent, &arguments[0])?;
    let mut radix = to_int32(agent, &arguments[1])?.cast_unsigned();
    if radix == 1 || radix > 36 {
        return Ok(f64::NAN.into());
    }
    let mut cursor = Cursor::after_white_space(&string);
    let sign = if !cursor.take(b"+") && cursor.take(b"-") { -1.0 } else { 1.0 };
    let mut ahead = cursor;
    if matches!(radix, 0 | 16) && ahead.take(b"0") && ahead.take(b"xX") {
        (cursor, radix) = (ahead, 16);
    } else if radix == 0 {
        radix = 10;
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
