//! Percent-encoding: the URI functions (19.2.6), `escape` and `unescape` (B.2.1).

use super::digit_value;
use crate::model::builtins::error::URI_ERROR_PROTOTYPE;
use crate::model::builtins::growth::Text;
use crate::model::builtins::string::padding::pad_with_zeros;
use crate::model::door::shortcut;
use crate::model::events::{builtin, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::operations::to_string;
use crate::model::types::{Abrupt, Completion, JsString, Units, Value};

/// What has a meaning in a whole URI, but not in one of its components.
const RESERVED: &str = ";/?:@&=+$,#";
const PERCENT: u16 = b'%' as u16;

#[spec(builtin, "decodeURI", "sec-decodeuri-encodeduri")]
pub(super) fn decode_uri(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let string = to_string(agent, &arguments[0])?;
    decode(agent, &string, RESERVED).map(Value::String)
}

#[spec(builtin, "decodeURIComponent", "sec-decodeuricomponent-encodeduricomponent")]
pub(super) fn decode_uri_component(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let string = to_string(agent, &arguments[0])?;
    decode(agent, &string, "").map(Value::String)
}

#[spec(builtin, "encodeURI", "sec-encodeuri-uri")]
pub(super) fn encode_uri(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let string = to_string(agent, &arguments[0])?;
    encode(agent, &string, RESERVED).map(Value::String)
}

#[spec(builtin, "encodeURIComponent", "sec-encodeuricomponent-uricomponent")]
pub(super) fn encode_uri_component(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let string = to_string(agent, &arguments[0])?;
    encode(agent, &string, "").map(Value::String)
}

fn malformed(agent: &Agent, problem: &str, index: usize) -> Abrupt {
    agent.throw_error(&URI_ERROR_PROTOTYPE, &format_args!("URI malformed: {problem} at index {index}"))
}

/// Appends the value in upper-case hexadecimal, padded by StringPad.
#[inline]
fn push_hex(agent: &Agent, result: &mut Text, value: u16, length: u64) -> Completion<()> {
    shortcut!(strings::push_hex(agent, result, value, length));
    result.push_units(agent, pad_with_zeros(agent, format!("{value:X}"), length)?.units())
}

#[spec(operation, "Encode", "sec-encode")]
fn encode(agent: &Agent, string: &JsString, extra_unescaped: &str) -> Completion<JsString> {
    let is_unescaped = |byte: u8| {
        byte.is_ascii_alphanumeric() || b"_-.!~*'()".contains(&byte) || extra_unescaped.as_bytes().contains(&byte)
    };
    let mut result = Text::default();
    let mut k = 0;
    while let Some((code_point, unit_count)) = string.units().code_point_at(k) {
        agent.burn(1)?;
        if let Ok(byte) = u8::try_from(code_point)
            && is_unescaped(byte)
        {
            result.push(agent, byte)?;
        } else {
            let character = char::from_u32(code_point).ok_or_else(|| malformed(agent, "a lone surrogate", k))?;
            for octet in character.encode_utf8(&mut [0; 4]).bytes() {
                result.push(agent, b'%')?;
                push_hex(agent, &mut result, octet.into(), 2)?;
            }
        }
        k += unit_count;
    }
    Ok(result.finish())
}

#[spec(operation, "Decode", "sec-decode")]
fn decode(agent: &Agent, string: &JsString, preserve_escape_set: &str) -> Completion<JsString> {
    let units = string.units();
    let escaped_octet = |k: usize| {
        let is_escape = k + 3 <= units.len() && units.get(k) == Some(PERCENT);
        let octet = if is_escape { parse_hex_octet(agent, string.units(), k + 1) } else { None };
        octet.ok_or_else(|| malformed(agent, "expected % and two hexadecimal digits", k))
    };
    let mut result = Text::default();
    let mut k = 0;
    while let Some(unit) = units.get(k) {
        agent.burn(1)?;
        if unit != PERCENT {
            result.push_code_point(agent, unit.into())?;
            k += 1;
            continue;
        }
        let first_octet = escaped_octet(k)?;
        let invalid = || malformed(agent, "invalid UTF-8", k);
        let n = first_octet.leading_ones() as usize;
        match n {
            0 if preserve_escape_set.as_bytes().contains(&first_octet) => {
                result.push_units(agent, units.slice(k..k + 3))?
            }
            0 => result.push(agent, first_octet)?,
            1 | 5.. => return Err(invalid()),
            _ => {
                let mut octets = [first_octet; 4];
                for (j, octet) in octets[..n].iter_mut().enumerate().skip(1) {
                    *octet = escaped_octet(k + 3 * j)?;
                }
                let character = str::from_utf8(&octets[..n]).ok().and_then(|text| text.chars().next());
                result.push_code_point(agent, character.ok_or_else(invalid)?.into())?;
            }
        }
        k += 3 * n.max(1);
    }
    Ok(result.finish())
}

#[spec(operation, "ParseHexOctet", "sec-parsehexoctet", gives = |octet| octet.map_or_else(|| text("a List of errors"), show))]
#[inline]
fn parse_hex_octet(agent: &Agent, string: Units<'_>, position: usize) -> Option<u8> {
    hex_octet_at(string, position)
}

/// The value of the two hexadecimal digits that start at `index`.
#[inline]
pub(crate) fn hex_octet_at(units: Units<'_>, index: usize) -> Option<u8> {
    Some(digit_value(units.get(index)?, 16)? << 4 | digit_value(units.get(index + 1)?, 16)?)
}

#[spec(builtin, "escape", "sec-escape-string")]
pub(super) fn escape(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let mut result = Text::default();
    for unit in to_string(agent, &arguments[0])?.units().iter() {
        agent.burn(1)?;
        match unit.to_be_bytes() {
            [0, byte] if byte.is_ascii_alphanumeric() || b"_@*+-./".contains(&byte) => result.push(agent, byte)?,
            [0, _] => {
                result.push(agent, b'%')?;
                push_hex(agent, &mut result, unit, 2)?;
            }
            _ => {
                result.push_ascii(agent, "%u")?;
                push_hex(agent, &mut result, unit, 4)?;
            }
        }
    }
    Ok(result.finish().into())
}

#[spec(builtin, "unescape", "sec-unescape-string")]
pub(super) fn unescape(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let string = to_string(agent, &arguments[0])?;
    let units = string.units();
    let escape_at = |index: usize| {
        if units.get(index + 1)? == u16::from(b'u') {
            Some((u16::from_be_bytes([hex_octet_at(units, index + 2)?, hex_octet_at(units, index + 4)?]), 6))
        } else {
            Some((hex_octet_at(units, index + 1)?.into(), 3))
        }
    };
    let mut result = Text::default();
    let mut index = 0;
    while let Some(unit) = units.get(index) {
        agent.burn(1)?;
        let (unit, length) = (unit == PERCENT).then(|| escape_at(index)).flatten().unwrap_or((unit, 1));
        result.push_code_point(agent, unit.into())?;
        index += length;
    }
    Ok(result.finish().into())
}
