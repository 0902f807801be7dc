//! The values of string and template characters (12.9.4 and 12.9.6).

use std::iter::Peekable;

use crate::ground::text::{JsString, StringBuilder, Units};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quoting {
    String,
    Template,
}

const BACKSLASH: u16 = b'\\' as u16;
const CR: u16 = b'\r' as u16;
const LF: u16 = b'\n' as u16;

/// Decodes escapes and line continuations. The error is a message.
///
/// <https://tc39.es/ecma262/#sec-static-semantics-sv>
#[doc(alias = "SV", alias = "TV")]
pub(super) fn cook(raw: Units, quoting: Quoting) -> Result<JsString, &'static str> {
    let mut value = StringBuilder::default();
    let mut units = raw.iter().peekable();
    while let Some(unit) = units.next() {
        if unit != BACKSLASH {
            value.push(unit);
            continue;
        }
        let escaped = units.next().unwrap_or(BACKSLASH);
        match char::from_u32(escaped.into()).unwrap_or_default() {
            'b' => value.push(0x08),
            't' => value.push(0x09),
            'n' => value.push(LF),
            'v' => value.push(0x0B),
            'f' => value.push(0x0C),
            'r' => value.push(CR),
            '\r' => drop(units.next_if_eq(&LF)),
            '\n' | '\u{2028}' | '\u{2029}' => {}
            'x' => value.push_code_point(hex(&mut units, 2).ok_or("`\\x` must be followed by two hexadecimal digits")?),
            'u' => value.push_code_point(unicode_escape(&mut units)?),
            '0' if units.peek().is_none_or(|&next| digit_value(next, 10).is_none()) => value.push(0),
            '0'..='9' if quoting == Quoting::Template => {
                return Err("octal escapes, `\\8` and `\\9` are not allowed in a template");
            }
            first @ '0'..='7' => {
                let more = std::iter::from_fn(|| digit(&mut units, 8)).take(if first < '4' { 2 } else { 1 });
                value.push_code_point(more.fold(first as u32 - '0' as u32, |total, digit| total * 8 + digit));
            }
            _ => value.push(escaped),
        }
    }
    Ok(value.finish())
}

/// Turns CRLF and CR into LF.
///
/// <https://tc39.es/ecma262/#sec-static-semantics-trv>
#[doc(alias = "TRV")]
pub(super) fn normalize_line_ends(written: JsString) -> JsString {
    if !written.units().iter().any(|unit| unit == CR) {
        return written;
    }
    let mut value = StringBuilder::default();
    let mut units = written.units().iter().peekable();
    while let Some(unit) = units.next() {
        value.push(if unit == CR { units.next_if_eq(&LF).unwrap_or(LF) } else { unit });
    }
    value.finish()
}

fn unicode_escape(units: &mut Peekable<impl Iterator<Item = u16>>) -> Result<u32, &'static str> {
    const MALFORMED: &str = "`\\u` must be followed by four hexadecimal digits, or by a code point in braces";
    if units.next_if_eq(&u16::from(b'{')).is_none() {
        return hex(units, 4).ok_or(MALFORMED);
    }
    let digits = std::iter::from_fn(|| digit(units, 16));
    let code_point = digits.reduce(|total, digit| total.saturating_mul(16).saturating_add(digit)).ok_or(MALFORMED)?;
    units.next_if_eq(&u16::from(b'}')).ok_or(MALFORMED)?;
    if code_point > char::MAX.into() {
        Err("this escape is beyond the last code point, 10FFFF")
    } else {
        Ok(code_point)
    }
}

fn hex(units: &mut Peekable<impl Iterator<Item = u16>>, count: usize) -> Option<u32> {
    (0..count).try_fold(0, |total, _| Some(total * 16 + digit(units, 16)?))
}

fn digit(units: &mut Peekable<impl Iterator<Item = u16>>, radix: u32) -> Option<u32> {
    digit_value(units.next_if(|&unit| digit_value(unit, radix).is_some())?, radix)
}

fn digit_value(unit: u16, radix: u32) -> Option<u32> {
    char::from_u32(unit.into())?.to_digit(radix)
}
