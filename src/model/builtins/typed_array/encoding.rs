//! A Uint8Array to and from base64 and hexadecimal (23.3).

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD, URL_SAFE, URL_SAFE_NO_PAD};

use super::constructor_for;
use super::decoding::{ALPHABETS, Alphabet, Decoded, HANDLINGS, from_base64, from_hex};
use super::initialization::allocate_typed_array;
use crate::model::builtins::array_buffer::values::{Access, Order, get_value_from_buffer, set_value_in_buffer};
use crate::model::builtins::string::padding::{Side, string_pad};
use crate::model::door::shortcut;
use crate::model::events::{builtin, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::ordinary::{ordinary_object, require_internal_slot};
use crate::model::objects::typed_array::{TypedArray, TypedArrayRef};
use crate::model::objects::typed_array::{
    make_typed_array_with_buffer_witness_record, require_in_bounds, typed_array_length,
};
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{create_data_property_or_throw, get, get_options_object, number, to_boolean};
use crate::model::types::element_type::ElementType;
use crate::model::types::{Completion, JsString, PropertyKey, StringBuilder, Units, Value, key, name};

const UNITS_PER_FUEL: u64 = 16;
const ACCESS: Access = Access::TypedArray(Order::Unordered);

#[spec(builtin, "Uint8Array.fromBase64", "sec-uint8array.frombase64")]
pub(super) fn uint8_array_from_base64(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let string = require_string(agent, &arguments[0])?;
    let options = get_options_object(agent, &arguments[1])?;
    let alphabet = get_choice(agent, &options, key!("alphabet"), ALPHABETS)?;
    let handling = get_choice(agent, &options, key!("lastChunkHandling"), HANDLINGS)?;
    let result = from_base64(agent, string, alphabet, handling, None);
    array_of_result(agent, result)
}

#[spec(builtin, "Uint8Array.fromHex", "sec-uint8array.fromhex")]
pub(super) fn uint8_array_from_hex(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let string = require_string(agent, &arguments[0])?;
    let result = from_hex(agent, string, None);
    array_of_result(agent, result)
}

/// The steps that `fromBase64` and `fromHex` end with.
fn array_of_result(agent: &mut Agent, result: Decoded) -> Completion<Value> {
    if let Some(error) = result.error {
        return Err(error);
    }
    let constructor = agent.intrinsic(constructor_for(ElementType::Uint8));
    let array = allocate_typed_array(agent, ElementType::Uint8, &constructor, Some(result.bytes.len() as u64))?;
    TypedArrayRef::of(&array).with_bytes(|bytes| bytes.copy_from_slice(&result.bytes));
    Ok(array.into())
}

#[spec(builtin, "Uint8Array.prototype.setFromBase64", "sec-uint8array.prototype.setfrombase64")]
pub(super) fn set_from_base64(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let into = validate_uint8_array(agent, arguments.this)?;
    let string = require_string(agent, &arguments[0])?;
    let options = get_options_object(agent, &arguments[1])?;
    let alphabet = get_choice(agent, &options, key!("alphabet"), ALPHABETS)?;
    let handling = get_choice(agent, &options, key!("lastChunkHandling"), HANDLINGS)?;
    let witness = make_typed_array_with_buffer_witness_record(agent, into, Order::SeqCst);
    require_in_bounds(agent, witness)?;
    let byte_length = typed_array_length(agent, witness) as usize;
    let result = from_base64(agent, string, alphabet, handling, Some(byte_length));
    write_result(agent, into, result)
}

#[spec(builtin, "Uint8Array.prototype.setFromHex", "sec-uint8array.prototype.setfromhex")]
pub(super) fn set_from_hex(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let into = validate_uint8_array(agent, arguments.this)?;
    let string = require_string(agent, &arguments[0])?;
    let witness = make_typed_array_with_buffer_witness_record(agent, into, Order::SeqCst);
    require_in_bounds(agent, witness)?;
    let byte_length = typed_array_length(agent, witness) as usize;
    let result = from_hex(agent, string, Some(byte_length));
    write_result(agent, into, result)
}

/// The steps that `setFromBase64` and `setFromHex` end with.
fn write_result(agent: &mut Agent, into: TypedArrayRef<'_>, result: Decoded) -> Completion<Value> {
    set_uint8_array_bytes(agent, into, &result.bytes);
    if let Some(error) = result.error {
        return Err(error);
    }
    let object = ordinary_object(agent);
    create_data_property_or_throw(agent, &object, key!("read"), result.read.into())?;
    create_data_property_or_throw(agent, &object, key!("written"), result.bytes.len().into())?;
    Ok(object.into())
}

#[spec(builtin, "Uint8Array.prototype.toBase64", "sec-uint8array.prototype.tobase64")]
pub(super) fn to_base64(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let array = validate_uint8_array(agent, arguments.this)?;
    let options = get_options_object(agent, &arguments[0])?;
    let alphabet = get_choice(agent, &options, key!("alphabet"), ALPHABETS)?;
    let omit_padding = get(agent, &options, key!("omitPadding"))?;
    let engine = match (alphabet, to_boolean(agent, &omit_padding)) {
        (Alphabet::Standard, false) => STANDARD,
        (Alphabet::Standard, true) => STANDARD_NO_PAD,
        (Alphabet::Url, false) => URL_SAFE,
        (Alphabet::Url, true) => URL_SAFE_NO_PAD,
    };
    let to_encode = get_uint8_array_bytes(agent, array)?;
    pay_for_text(agent, (to_encode.len() as u64).div_ceil(3) * 4)?;
    Ok(StringBuilder::Latin1(engine.encode(to_encode).into_bytes()).finish().into())
}

#[spec(builtin, "Uint8Array.prototype.toHex", "sec-uint8array.prototype.tohex")]
pub(super) fn to_hex(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let array = validate_uint8_array(agent, arguments.this)?;
    let to_encode = get_uint8_array_bytes(agent, array)?;
    pay_for_text(agent, to_encode.len() as u64 * 2)?;
    shortcut!(typed_arrays::to_hex(agent, &to_encode));
    let mut out = StringBuilder::default();
    for byte in to_encode {
        let hex = number::to_string(agent, byte.into(), 16);
        out.push_units(string_pad(agent, hex, 2, &name!("0").into(), Side::Start)?.units());
        agent.burn(1)?;
    }
    Ok(out.finish().into())
}

#[spec(operation, "ValidateUint8Array", "sec-validateuint8array", gives = unused)]
fn validate_uint8_array<'a>(agent: &Agent, value: &'a Value) -> Completion<TypedArrayRef<'a>> {
    let (object, slots) = require_internal_slot::<TypedArray>(agent, value, "a Uint8Array")?;
    if slots.element_type != ElementType::Uint8 {
        return Err(agent.type_error(format_args!("{value} is not a Uint8Array")));
    }
    Ok(TypedArrayRef { object, slots })
}

#[spec(operation, "GetUint8ArrayBytes", "sec-getuint8arraybytes")]
fn get_uint8_array_bytes(agent: &Agent, array: TypedArrayRef<'_>) -> Completion<Vec<u8>> {
    let witness = make_typed_array_with_buffer_witness_record(agent, array, Order::SeqCst);
    require_in_bounds(agent, witness)?;
    let length = typed_array_length(agent, witness) as usize;
    let byte_indices = array.byte_offset()..array.byte_offset() + length;
    shortcut!(buffers::read_bytes(agent, array.buffer().block, &byte_indices));
    agent.reserve(length)?;
    let mut bytes = Vec::with_capacity(length);
    for byte_index in byte_indices {
        let byte = get_value_from_buffer(agent, array.buffer(), byte_index, ElementType::Uint8, ACCESS);
        bytes.extend(byte.as_number().map(|byte| byte as u8));
        agent.burn(1)?;
    }
    Ok(bytes)
}

#[spec(operation, "SetUint8ArrayBytes", "sec-setuint8arraybytes")]
fn set_uint8_array_bytes(agent: &mut Agent, into: TypedArrayRef<'_>, bytes: &[u8]) {
    shortcut!(typed_arrays::write_bytes(agent, &into, bytes));
    for (byte_index, &byte) in (into.byte_offset()..).zip(bytes) {
        set_value_in_buffer(agent, into.buffer(), byte_index, ElementType::Uint8, &i32::from(byte).into(), ACCESS);
    }
}

fn pay_for_text(agent: &Agent, length: u64) -> Completion<()> {
    if length > JsString::MAX_LENGTH as u64 {
        return Err(agent.string_too_long());
    }
    agent.reserve(length as usize)?;
    agent.burn(length / UNITS_PER_FUEL)
}

fn require_string<'a>(agent: &Agent, value: &'a Value) -> Completion<Units<'a>> {
    let string = value.as_string().ok_or_else(|| agent.type_error(format_args!("{value} is not a string")))?;
    agent.reserve(string.len())?;
    agent.burn(string.len() as u64 / UNITS_PER_FUEL).map(|()| string.units())
}

/// Get, of an option that must be one of a few strings. The first is its default.
fn get_choice<T: Copy>(agent: &mut Agent, options: &Object, key: &PropertyKey, choices: &[(&str, T)]) -> Completion<T> {
    let value = get(agent, options, key)?;
    let chosen =
        choices.iter().find(|(name, _)| value.is_undefined() || value.as_string().is_some_and(|text| text == name));
    chosen.map(|(_, choice)| *choice).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|(name, _)| format!("\"{name}\"")).collect();
        agent.type_error(format_args!("{key} must be {}, not {value}", names.join(" or ")))
    })
}
