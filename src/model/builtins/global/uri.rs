//! Percent-encoding: the URI functions (19.2.6), `escape` and `unescape` (B.2.1).

use super::digit_value;
use crate::model::builtins::error::URI_ERROR_PROTOTYPE;
use crate::model::builtins::growth::Text;
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::operations::to_string;
use crate::model::types::{Abrupt, Completion, Units, Value};

/// What has a meaning in a whole URI, but not in one of its components.
const RESERVED: &[u8] = b";/?:@&=+$,#";
const PERCENT: u16 = b'%' as u16;

/// <https://tc39.es/ecma262/#sec-decodeuri-encodeduri>
pub(super) fn decode_uri(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    decode(agent, &arguments[0], RESERVED)
}

/// <https://tc39.es/ecma262/#sec-decodeuricomponent-encodeduricomponent>
pub(super) fn decode_uri_component(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    decode(agent, &arguments[0], b"")
}

/// <https://tc39.es/ecma262/#sec-encodeuri-uri>
pub(super) fn encode_uri(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    encode(agent, &arguments[0], RESERVED)
}

/// <https://tc39.es/ecma262/#sec-encodeuricomponent-uricomponent>
pub(super) fn encode_uri_component(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    encode(agent, &arguments[0], b"")
}

fn malformed(agent: &Agent, problem: &str, index: usize) -> Abrupt {
    agent.throw_error(&URI_ERROR_PROTOTYPE, &format_args!("URI malformed: {problem} at index {index}"))
}

fn push_escape(agent: &Agent, result: &mut Text, prefix: &str, bytes: &[u8]) -> Completion<()> {
    result.push_ascii(agent, prefix)?;
    let mut nibbles = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    nibbles.try_for_each(|nibble| result.push(agent, b"0123456789ABCDEF"[usize::from(nibble)]))
}

/// <https://tc39.es/ecma262/#sec-encode>
#[doc(alias = "Encode")]
fn encode(agent: &mut Agent, value: &Value, extra_unescaped: &[u8]) -> Completion<Value> {
    let string = to_string(agent, value)?;
    let mut result = Text::default();
    let mut index = 0;
    for decoded in char::decode_utf16(string.units().iter()) {
        agent.burn(1)?;
        let character = decoded.map_err(|_| malformed(agent, "a lone surrogate", index))?;
        index += character.len_utf16();
        for byte in character.encode_utf8(&mut [0; 4]).bytes() {
            if byte.is_ascii_alphanumeric() || b"_-.!~*'()".contains(&byte) || extra_unescaped.contains(&byte) {
                result.push(agent, byte)?;
            } else {
                push_escape(agent, &mut result, "%", &[byte])?;
            }
        }
    }
    Ok(result.finish().into())
}

/// <https://tc39.es/ecma262/#sec-decode>
#[doc(alias = "Decode")]
fn decode(agent: &mut Agent, value: &Value, preserved: &[u8]) -> Completion<Value> {
    let string = to_string(agent, value)?;
    let units = string.units();
    let escaped_octet = |index: usize| {
        let octet = parse_hex_octet(units, index + 1).filter(|_| units.get(index) == Some(PERCENT));
        octet.ok_or_else(|| malformed(agent, "expected % and two hexadecimal digits", index))
    };
    let mut result = Text::default();
    let mut index = 0;
    while let Some(unit) = units.get(index) {
        agent.burn(1)?;
        if unit != PERCENT || preserved.contains(&escaped_octet(index)?) {
            result.push_code_point(agent, unit.into())?;
            index += 1;
            continue;
        }
        let mut octets = [escaped_octet(index)?; 4];
        let count = octets[0].leading_ones().clamp(1, 4) as usize;
        for (offset, octet) in octets[..count].iter_mut().enumerate().skip(1) {
            *octet = escaped_octet(index + 3 * offset)?;
        }
        let character = str::from_utf8(&octets[..count]).ok().and_then(|text| text.chars().next());
        result.push_code_point(agent, character.ok_or_else(|| malformed(agent, "invalid UTF-8", index))?.into())?;
        index += 3 * count;
    }
    Ok(result.finish().into())
}

/// <https://tc39.es/ecma262/#sec-parsehexoctet>
#[doc(alias = "ParseHexOctet")]
pub(crate) fn parse_hex_octet(units: Units<'_>, index: usize) -> Option<u8> {
    Some(digit_value(units.get(index)?, 16)? << 4 | digit_value(units.get(index + 1)?, 16)?)
}

/// <https://tc39.es/ecma262/#sec-escape-string>
pub(super) fn escape(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let mut result = Text::default();
    for unit in to_string(agent, &arguments[0])?.units().iter() {
        agent.burn(1)?;
        match unit.to_be_bytes() {
            [0, byte] if byte.is_ascii_alphanumeric() || b"_@*+-./".contains(&byte) => result.push(agent, byte)?,
            [0, byte] => push_escape(agent, &mut result, "%", &[byte])?,
            both => push_escape(agent, &mut result, "%u", &both)?,
        }
    }
    Ok(result.finish().into())
}

/// <https://tc39.es/ecma262/#sec-unescape-string>
pub(super) fn unescape(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let string = to_string(agent, &arguments[0])?;
    let units = string.units();
    let escape_at = |index: usize| {
        if units.get(index + 1)? == u16::from(b'u') {
            Some((u16::from_be_bytes([parse_hex_octet(units, index + 2)?, parse_hex_octet(units, index + 4)?]), 6))
        } else {
            Some((parse_hex_octet(units, index + 1)?.into(), 3))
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
