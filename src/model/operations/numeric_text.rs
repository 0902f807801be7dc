//! Reading numbers out of strings (7.1.4.1 and 7.1.15).

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::model::events::{operation, spec};
use crate::model::execution::Agent;
use crate::model::types::{JsString, Units, parse_digits};

/// Whether a code unit is WhiteSpace or a LineTerminator.
pub(crate) fn is_str_white_space(unit: u16) -> bool {
    matches!(unit, 0x09..=0x0D | 0x20 | 0xA0 | 0x1680 | 0x2000..=0x200A | 0x2028 | 0x2029 | 0x202F | 0x205F | 0x3000 | 0xFEFF)
}

/// The text without the white space at its ends, if the rest is ASCII, as every numeral is.
fn trimmed_ascii(units: Units<'_>) -> Option<String> {
    crate::ground::heap::work::note_pass(units.len());
    let start = units.iter().position(|unit| !is_str_white_space(unit)).unwrap_or(0);
    let end = units.iter().rposition(|unit| !is_str_white_space(unit)).map_or(0, |last| last + 1);
    units.slice(start..end).iter().map(|unit| (unit < 0x80).then_some(char::from(unit as u8))).collect()
}

fn split_radix_prefix(text: &str) -> Option<(&str, u32)> {
    let radix = match text.get(..2)? {
        "0x" | "0X" => 16,
        "0o" | "0O" => 8,
        "0b" | "0B" => 2,
        _ => return None,
    };
    Some((&text[2..], radix))
}

#[spec(operation, "StringToNumber", "sec-stringtonumber")]
pub(crate) fn string_to_number(agent: &Agent, string: &JsString) -> f64 {
    string_numeric_value(string.units())
}

/// NaN if the text is no StringNumericLiteral.
///
/// <https://tc39.es/ecma262/#sec-runtime-semantics-stringnumericvalue>
/// <https://tc39.es/ecma262/#sec-roundmvresult>
pub(crate) fn string_numeric_value(units: Units<'_>) -> f64 {
    let Some(text) = trimmed_ascii(units) else { return f64::NAN };
    if let Some((digits, radix)) = split_radix_prefix(&text) {
        return parse_digits(digits.as_bytes(), radix).and_then(|integer| integer.to_f64()).unwrap_or(f64::NAN);
    }
    match text.as_str() {
        "" => 0.0,
        "Infinity" | "+Infinity" => f64::INFINITY,
        "-Infinity" => f64::NEG_INFINITY,
        // Rust would also accept "inf" and "nan".
        _ if text.contains(['n', 'N']) => f64::NAN,
        _ => text.parse().unwrap_or(f64::NAN),
    }
}

#[spec(operation, "StringToBigInt", "sec-stringtobigint")]
pub(crate) fn string_to_big_int(agent: &Agent, string: &JsString) -> Option<BigInt> {
    let text = trimmed_ascii(string.units())?;
    if text.is_empty() {
        return Some(BigInt::ZERO);
    }
    if let Some((digits, radix)) = split_radix_prefix(&text) {
        return parse_digits(digits.as_bytes(), radix).map(BigInt::from);
    }
    let magnitude = BigInt::from(parse_digits(text.strip_prefix(['+', '-']).unwrap_or(&text).as_bytes(), 10)?);
    Some(if text.starts_with('-') { -magnitude } else { magnitude })
}
