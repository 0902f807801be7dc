//! Making buffers. Each has an ArrayBuffer of its own, so none shows what another held.

use std::rc::Rc;

use super::encodings::Encoding;
use super::{PROTOTYPE, bytes_argument, contents, copy_of, length_of, out_of_bounds, view_of};
use crate::hosts::node::library::arguments::{MAX_SAFE_INTEGER, field, integer_argument, list_of, number_argument};
use crate::hosts::node::library::errors::{invalid_type, out_of_range};
use crate::model::builtins::array_buffer::{ArrayBuffer, create_buffer, require_attached};
use crate::model::execution::Agent;
use crate::model::objects::typed_array::TypedArray;
use crate::model::objects::view::View;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{get_method, invoke, is_array, to_integer_or_infinity};
use crate::model::types::data_block::DataBlock;
use crate::model::types::element_type::ElementType;
use crate::model::types::{Completion, Value, WellKnown, key};

fn over_view(agent: &Agent, view: View) -> Value {
    TypedArray::new(view, ElementType::Uint8).into_object(agent, agent.intrinsic(&PROTOTYPE)).into()
}

fn over_block(agent: &Agent, block: DataBlock) -> Value {
    let (byte_length, block) = (Some(block.byte_length()), Rc::new(block));
    over_view(agent, View { buffer: create_buffer(agent, block.clone()), block, byte_offset: 0, byte_length })
}

fn holding(agent: &Agent, bytes: Vec<u8>) -> Value {
    over_block(agent, DataBlock::from_bytes(bytes, None))
}

pub(super) fn zeroed(agent: &Agent, size: &Value) -> Completion<Value> {
    let number = number_argument(agent, size, "size")?;
    if !(0.0..=MAX_SAFE_INTEGER).contains(&number) {
        return Err(out_of_range(agent, "size", &format!(">= 0 && <= {MAX_SAFE_INTEGER}"), size));
    }
    Ok(over_block(agent, DataBlock::create(agent, number as u64, None)?))
}

/// Deprecated for programs, but `map` and `filter` make their results with it.
pub(super) fn construct_buffer(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    if arguments[0].as_number().is_some() { zeroed(agent, &arguments[0]) } else { from(agent, arguments) }
}

pub(super) fn alloc(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let buffer = zeroed(agent, &arguments[0])?;
    if let Some(view) = view_of(&buffer).filter(|_| !arguments[1].is_undefined()) {
        contents::fill_range(agent, view, 0..usize::MAX, &arguments[1], &arguments[2])?;
    }
    Ok(buffer)
}

pub(super) fn from(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let given = &arguments[0];
    if let Some(buffer) = from_value(agent, given, arguments)? {
        return Ok(buffer);
    }
    let expected = "of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object";
    Err(invalid_type(agent, "first argument", expected, given))
}

fn from_value(agent: &mut Agent, value: &Value, arguments: &Arguments<'_>) -> Completion<Option<Value>> {
    if let Value::String(text) = value {
        return Ok(Some(holding(agent, Encoding::if_string(agent, &arguments[1])?.encode(agent, text)?)));
    }
    let Some(object) = value.as_object().filter(|object| !object.is_callable()) else { return Ok(None) };
    if let Some(ArrayBuffer(block)) = object.slots() {
        return sharing(agent, object, block, arguments).map(Some);
    }
    if let Some(value_of) = get_method(agent, value, key!("valueOf"))? {
        let inner = value_of.call(agent, value, &[])?;
        if !inner.is_same(value) && matches!(inner, Value::String(_) | Value::Object(_)) {
            return agent.recurse(|agent| from_value(agent, &inner, arguments));
        }
    }
    if !field(agent, value, "length")?.is_undefined() || view_of(value).is_some() {
        return from_elements(agent, value).map(Some);
    }
    let data = field(agent, value, "data")?;
    if field(agent, value, "type")?.is_same(&"Buffer".into()) && is_array(agent, &data)? {
        return from_elements(agent, &data).map(Some);
    }
    let Some(convert) = get_method(agent, value, &WellKnown::ToPrimitive.key())? else { return Ok(None) };
    match convert.call(agent, value, &["string".into()])? {
        text @ Value::String(_) => from_value(agent, &text, arguments),
        _ => Ok(None),
    }
}

fn from_elements(agent: &mut Agent, list: &Value) -> Completion<Value> {
    let length = field(agent, list, "length")?.as_number().unwrap_or_default();
    let buffer = zeroed(agent, &length.max(0.0).into())?;
    invoke(agent, &buffer, key!("set"), std::slice::from_ref(list))?;
    Ok(buffer)
}

fn sharing(agent: &mut Agent, buffer: &Object, block: &Rc<DataBlock>, arguments: &Arguments<'_>) -> Completion<Value> {
    let offset = to_integer_or_infinity(agent, &arguments[1])?;
    let length = if arguments[2].is_undefined() { None } else { Some(to_integer_or_infinity(agent, &arguments[2])?) };
    require_attached(agent, block)?;
    let room = block.byte_length() as f64 - offset;
    if offset < 0.0 || room < 0.0 {
        return Err(out_of_bounds(agent, "offset"));
    }
    if length > Some(room) {
        return Err(out_of_bounds(agent, "length"));
    }
    let byte_length = length.or(block.is_fixed_length().then_some(room)).map(|length| length as usize);
    Ok(over_view(
        agent,
        View { buffer: buffer.clone(), block: block.clone(), byte_offset: offset as usize, byte_length },
    ))
}

pub(super) fn copy_bytes_from(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let array = arguments[0].as_object().and_then(Object::slots::<TypedArray>);
    let array = array.ok_or_else(|| invalid_type(agent, "view", "an instance of TypedArray", &arguments[0]))?;
    let in_bytes = |value: &Value, name, default| match value {
        Value::Undefined => Completion::Ok(default),
        _ => {
            Ok(integer_argument(agent, value, name, 0.0..=MAX_SAFE_INTEGER)?.saturating_mul(array.element_type.size()))
        }
    };
    let (start, length) = (in_bytes(&arguments[1], "offset", 0)?, in_bytes(&arguments[2], "length", usize::MAX)?);
    Ok(holding(agent, copy_of(agent, array.view(), start..start.saturating_add(length))?))
}

pub(super) fn concat(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    if !is_array(agent, &arguments[0])? {
        return Err(invalid_type(agent, "list", "an instance of Array", &arguments[0]));
    }
    let list = list_of(agent, &arguments[0])?;
    let parts = list.iter().enumerate().map(|(index, part)| bytes_argument(agent, part, &format!("list[{index}]")));
    let parts: Vec<&View> = parts.collect::<Completion<_>>()?;
    let length = match &arguments[1] {
        _ if parts.is_empty() => 0,
        Value::Undefined => parts.iter().map(|part| length_of(part)).fold(0, usize::saturating_add),
        length => integer_argument(agent, length, "length", 0.0..=MAX_SAFE_INTEGER)?,
    };
    let (block, mut filled) = (DataBlock::create(agent, length as u64, None)?, 0);
    for part in parts {
        let bytes = copy_of(agent, part, 0..length - filled)?;
        block.with_bytes(|all| all[filled..][..bytes.len()].copy_from_slice(&bytes));
        filled += bytes.len();
    }
    Ok(over_block(agent, block))
}

pub(super) fn byte_length(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let value = &arguments[0];
    if let Value::String(text) = value {
        let digits =
            || text.len() - text.code_units().rev().take(2).take_while(|&unit| unit == u16::from(b'=')).count();
        return Ok(match arguments[1].as_string().and_then(Encoding::named).unwrap_or(Encoding::Utf8) {
            // These are taken to be well formed.
            Encoding::Hex => text.len() / 2,
            Encoding::Base64 | Encoding::Base64Url => digits() * 3 / 4,
            encoding => encoding.encode(agent, text)?.len(),
        }
        .into());
    }
    let whole = || value.as_object()?.slots::<ArrayBuffer>().map(|buffer| buffer.0.byte_length());
    let expected = "of type string or an instance of Buffer or ArrayBuffer";
    let length = view_of(value).map(length_of).or_else(whole);
    length.map(Value::from).ok_or_else(|| invalid_type(agent, "string", expected, value))
}

pub(super) fn subarray(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let view = bytes_argument(agent, arguments.this, "this")?;
    let length = length_of(view) as f64;
    let mut position = |value: &Value, default| {
        let index = if value.is_undefined() { default } else { to_integer_or_infinity(agent, value)? };
        Completion::Ok(if index < 0.0 { length + index } else { index.min(length) } as usize)
    };
    let (start, end) = (position(&arguments[0], 0.0)?, position(&arguments[1], length)?);
    let (byte_offset, byte_length) = (view.byte_offset + start, Some(end.saturating_sub(start)));
    Ok(over_view(agent, View { buffer: view.buffer.clone(), block: view.block.clone(), byte_offset, byte_length }))
}
