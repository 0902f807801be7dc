//! A Uint8Array to and from base64 and hexadecimal (23.3).

use ::base64::Engine;
use ::base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD, URL_SAFE, URL_SAFE_NO_PAD};

use super::base64;
use super::base64::{Alphabet, Decoded, LastChunkHandling};
use super::creation::{finish, over_block};
use crate::model::builtins::global::uri::hex_octet_at;
use crate::model::execution::Agent;
use crate::model::objects::typed_array::TypedArray;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{get, get_options_object};
use crate::model::types::data_block::DataBlock;
use crate::model::types::element_type::ElementType;
use crate::model::types::{Attributes, Completion, JsString, PropertyKey, StringBuilder, Units, Value, key};

const UNITS_PER_FUEL: u64 = 16;

/// <https://tc39.es/ecma262/#sec-validateuint8array>
#[doc(alias = "ValidateUint8Array")]
fn validate_uint8_array<'a>(agent: &Agent, value: &'a Value) -> Completion<&'a TypedArray> {
    let array = value
        .as_object()
        .and_then(Object::slots::<TypedArray>)
        .filter(|array| array.element_type == ElementType::Uint8);
    array.ok_or_else(|| agent.type_error(format_args!("{value} is not a Uint8Array")))
}

fn require_string<'a>(agent: &Agent, value: &'a Value) -> Completion<Units<'a>> {
    let string = value.as_string().ok_or_else(|| agent.type_error(format_args!("{value} is not a string")))?;
    agent.reserve(string.len())?;
    agent.burn(string.len() as u64 / UNITS_PER_FUEL).map(|()| string.units())
}

/// An option that must be one of a few strings. The first is its default.
fn get_choice<T: Copy>(agent: &mut Agent, options: &Object, key: &PropertyKey, choices: &[(&str, T)]) -> Completion<T> {
    let value = get(agent, options, key)?;
    let chosen =
        choices.iter().find(|(name, _)| value.is_undefined() || value.as_string().is_some_and(|text| text == name));
    chosen.map(|(_, choice)| *choice).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|(name, _)| format!("\"{name}\"")).collect();
        agent.type_error(format_args!("{key} must be {}, not {value}", names.join(" or ")))
    })
}

fn get_alphabet(agent: &mut Agent, options: &Object) -> Completion<Alphabet> {
    get_choice(agent, options, key!("alphabet"), &[("base64", Alphabet::Standard), ("base64url", Alphabet::Url)])
}

fn get_decoding_options(agent: &mut Agent, options: &Value) -> Completion<(Alphabet, LastChunkHandling)> {
    const HANDLINGS: &[(&str, LastChunkHandling)] = &[
        ("loose", LastChunkHandling::Loose),
        ("strict", LastChunkHandling::Strict),
        ("stop-before-partial", LastChunkHandling::StopBeforePartial),
    ];
    let options = get_options_object(agent, options)?;
    Ok((get_alphabet(agent, &options)?, get_choice(agent, &options, key!("lastChunkHandling"), HANDLINGS)?))
}

impl Decoded {
    fn require_success(&self, agent: &Agent) -> Completion<()> {
        self.error.as_ref().map_or(Ok(()), |error| Err(agent.syntax_error(error)))
    }

    fn into_array(mut self, agent: &Agent) -> Completion<Value> {
        self.require_success(agent)?;
        self.bytes.shrink_to_fit();
        Ok(finish(agent, over_block(agent, ElementType::Uint8, DataBlock::from_bytes(self.bytes, None))))
    }

    /// <https://tc39.es/ecma262/#sec-setuint8arraybytes>
    #[doc(alias = "SetUint8ArrayBytes")]
    fn write_into(self, agent: &Agent, array: &TypedArray) -> Completion<Value> {
        array.view.with_bytes(|bytes| bytes[..self.bytes.len()].copy_from_slice(&self.bytes));
        self.require_success(agent)?;
        let result = Object::plain(agent);
        result.store_value(key!("read"), self.read, Attributes::all());
        result.store_value(key!("written"), self.bytes.len(), Attributes::all());
        Ok(result.into())
    }
}

/// <https://tc39.es/ecma262/#sec-fromhex>
#[doc(alias = "FromHex")]
fn decode_hex(string: Units<'_>, max_length: usize) -> Decoded {
    if !string.len().is_multiple_of(2) {
        return Decoded { error: Some("Invalid hexadecimal: the length is odd".into()), ..Decoded::default() };
    }
    let wanted = max_length.min(string.len() / 2);
    let bytes: Vec<u8> = (0..wanted).map_while(|index| hex_octet_at(string, 2 * index)).collect();
    let read = 2 * bytes.len();
    let error = (bytes.len() < wanted).then(|| format!("Invalid hexadecimal: expected two digits at index {read}"));
    Decoded { read, bytes, error }
}

/// <https://tc39.es/ecma262/#sec-uint8array.frombase64>
pub(super) fn from_base64(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let string = require_string(agent, &arguments[0])?;
    let (alphabet, handling) = get_decoding_options(agent, &arguments[1])?;
    base64::decode(string, alphabet, handling, usize::MAX).into_array(agent)
}

/// <https://tc39.es/ecma262/#sec-uint8array.fromhex>
pub(super) fn from_hex(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    decode_hex(require_string(agent, &arguments[0])?, usize::MAX).into_array(agent)
}

/// <https://tc39.es/ecma262/#sec-uint8array.prototype.setfrombase64>
pub(super) fn set_from_base64(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let array = validate_uint8_array(agent, arguments.this)?;
    let string = require_string(agent, &arguments[0])?;
    let (alphabet, handling) = get_decoding_options(agent, &arguments[1])?;
    base64::decode(string, alphabet, handling, array.require_length(agent)?).write_into(agent, array)
}

/// <https://tc39.es/ecma262/#sec-uint8array.prototype.setfromhex>
pub(super) fn set_from_hex(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let array = validate_uint8_array(agent, arguments.this)?;
    decode_hex(require_string(agent, &arguments[0])?, array.require_length(agent)?).write_into(agent, array)
}

/// Lets `encode` turn the array's bytes into ASCII, if the length that `measure` foresees is allowed.
///
/// <https://tc39.es/ecma262/#sec-getuint8arraybytes>
#[doc(alias = "GetUint8ArrayBytes")]
fn encode_bytes(
    agent: &Agent,
    array: &TypedArray,
    measure: impl Fn(u64) -> u64,
    encode: impl Fn(&[u8]) -> Vec<u8>,
) -> Completion<Value> {
    let length = array.require_length(agent)?;
    let text_length = measure(length as u64);
    if text_length > JsString::MAX_LENGTH as u64 {
        return Err(agent.string_too_long());
    }
    agent.reserve(text_length as usize)?;
    agent.burn(text_length / UNITS_PER_FUEL)?;
    Ok(StringBuilder::Latin1(array.view.with_bytes(|bytes| encode(&bytes[..length]))).finish().into())
}

/// <https://tc39.es/ecma262/#sec-uint8array.prototype.tobase64>
pub(super) fn to_base64(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let array = validate_uint8_array(agent, arguments.this)?;
    let options = get_options_object(agent, &arguments[0])?;
    let engine = match (get_alphabet(agent, &options)?, get(agent, &options, key!("omitPadding"))?.is_truthy()) {
        (Alphabet::Standard, false) => STANDARD,
        (Alphabet::Standard, true) => STANDARD_NO_PAD,
        (Alphabet::Url, false) => URL_SAFE,
        (Alphabet::Url, true) => URL_SAFE_NO_PAD,
    };
    encode_bytes(agent, array, |length| length.div_ceil(3) * 4, |bytes| engine.encode(bytes).into_bytes())
}

/// <https://tc39.es/ecma262/#sec-uint8array.prototype.tohex>
pub(super) fn to_hex(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let array = validate_uint8_array(agent, arguments.this)?;
    let digits = |byte: &u8| [byte >> 4, byte & 15].map(|nibble| b"0123456789abcdef"[usize::from(nibble)]);
    encode_bytes(agent, array, |length| length * 2, |bytes| bytes.iter().flat_map(digits).collect())
}
