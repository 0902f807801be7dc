//! Reading, writing, comparing and searching runs of a buffer's bytes.

use std::ops::Range;

use memchr::memmem;

use super::encodings::Encoding;
use super::{bytes_argument, copy_of, length_of, view_of};
use crate::hosts::node::library::arguments::{MAX_SAFE_INTEGER, integer_argument};
use crate::hosts::node::library::errors::{Code, invalid_type, invalid_value, out_of_range};
use crate::model::execution::Agent;
use crate::model::objects::array::array_of;
use crate::model::objects::view::View;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{to_integer_or_infinity, to_number, to_string, to_uint32};
use crate::model::types::data_block::burn_bytes;
use crate::model::types::{Completion, Value, key};

const ALL: Range<usize> = 0..usize::MAX;

fn receiver<'a>(agent: &Agent, arguments: &Arguments<'a>) -> Completion<&'a View> {
    bytes_argument(agent, arguments.this, "this")
}

/// An integer from zero to `most`, or `default` if it is not given.
fn position(agent: &Agent, value: &Value, name: &str, most: usize, default: usize) -> Completion<usize> {
    let most = (most as f64).min(MAX_SAFE_INTEGER);
    if value.is_undefined() { Ok(default) } else { integer_argument(agent, value, name, 0.0..=most) }
}

/// Writes as much as fits, and answers how much that was.
fn put(view: &View, offset: usize, bytes: &[u8]) -> usize {
    view.with_bytes(|all| {
        let room = all.get_mut(offset..).unwrap_or_default();
        let count = room.len().min(bytes.len());
        room[..count].copy_from_slice(&bytes[..count]);
        count
    })
}

pub(super) fn decode(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let view = receiver(agent, arguments)?;
    let start = to_integer_or_infinity(agent, &arguments[1])? as usize;
    let end =
        if arguments[2].is_undefined() { ALL.end } else { to_integer_or_infinity(agent, &arguments[2])? as usize };
    let name = if arguments[0].is_undefined() { "utf8".into() } else { to_string(agent, &arguments[0])? };
    Ok(Encoding::require(agent, &name)?.decode(agent, &copy_of(agent, view, start..end)?)?.into())
}

/// Splits off the encoding, which can stand in the place of the offset or of the length.
fn split_encoding<'a>(arguments: &'a Arguments<'_>) -> [&'a Value; 3] {
    match (&arguments[1], &arguments[2]) {
        (encoding @ Value::String(_), Value::Undefined) => [Value::UNDEFINED, Value::UNDEFINED, encoding],
        (offset, encoding @ Value::String(_)) => [offset, Value::UNDEFINED, encoding],
        (offset, length) => [offset, length, &arguments[3]],
    }
}

pub(super) fn write(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (view, [offset, length, encoding]) = (receiver(agent, arguments)?, split_encoding(arguments));
    let size = length_of(view);
    let offset = position(agent, offset, "offset", size, 0)?;
    let room = position(agent, length, "length", size, size)?.min(size - offset);
    let encoding = Encoding::if_string(agent, encoding)?;
    let text =
        arguments[0].as_string().ok_or_else(|| Code::InvalidArgType.throw(agent, "argument must be a string"))?;
    let bytes = encoding.encode(agent, text)?;
    Ok(put(view, offset, &bytes[..encoding.fitting(&bytes, room)]).into())
}

pub(super) fn fill(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let view = receiver(agent, arguments)?;
    let [start, end, encoding] = match &arguments[0] {
        Value::String(_) => split_encoding(arguments),
        _ => [&arguments[1], &arguments[2], Value::UNDEFINED],
    };
    let end = if start.is_undefined() { start } else { end };
    let range = position(agent, start, "offset", ALL.end, 0)?..position(agent, end, "end", length_of(view), ALL.end)?;
    fill_range(agent, view, range, &arguments[0], encoding)?;
    Ok(arguments.this.clone())
}

pub(super) fn fill_range(
    agent: &mut Agent,
    view: &View,
    range: Range<usize>,
    value: &Value,
    encoding: &Value,
) -> Completion<()> {
    let pattern = match (value, view_of(value)) {
        (Value::String(text), _) if text.is_empty() => vec![0],
        (Value::String(text), _) => Encoding::if_string(agent, encoding)?.encode(agent, text)?,
        (_, Some(source)) => copy_of(agent, source, ALL)?,
        _ => vec![to_uint32(agent, value)? as u8],
    };
    let range = range.start..range.end.min(length_of(view));
    if pattern.is_empty() && !range.is_empty() {
        return Err(invalid_value(agent, "value", "is invalid", value));
    }
    burn_bytes(agent, range.len())?;
    view.with_bytes(|all| match (all.get_mut(range).unwrap_or_default(), &pattern[..]) {
        (part, [byte]) => part.fill(*byte),
        (part, _) => part.iter_mut().zip(pattern.iter().cycle()).for_each(|(byte, new)| *byte = *new),
    });
    Ok(())
}

pub(super) fn copy(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (source, target) = (receiver(agent, arguments)?, bytes_argument(agent, &arguments[0], "target")?);
    let mut index = |value: &Value, name, default| match to_integer_or_infinity(agent, value)? {
        _ if value.is_undefined() => Ok(default),
        ..0.0 => Err(out_of_range(agent, name, ">= 0", value)),
        index => Ok(index as usize),
    };
    let (to, start) = (index(&arguments[1], "targetStart", 0)?, index(&arguments[2], "sourceStart", 0)?);
    let end = index(&arguments[3], "sourceEnd", ALL.end)?;
    if start > length_of(source) {
        return Err(out_of_range(agent, "sourceStart", &format!(">= 0 && <= {}", length_of(source)), &arguments[2]));
    }
    let end = end.min(start.saturating_add(length_of(target).saturating_sub(to)));
    Ok(put(target, to, &copy_of(agent, source, start..end)?).into())
}

pub(super) fn equals(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (this, other) = (receiver(agent, arguments)?, bytes_argument(agent, &arguments[0], "otherBuffer")?);
    Ok((length_of(this) == length_of(other) && copy_of(agent, this, ALL)? == copy_of(agent, other, ALL)?).into())
}

pub(super) fn compare_two(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (one, other) = (bytes_argument(agent, &arguments[0], "buf1")?, bytes_argument(agent, &arguments[1], "buf2")?);
    Ok((copy_of(agent, one, ALL)?.cmp(&copy_of(agent, other, ALL)?) as i32).into())
}

pub(super) fn compare(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (source, target) = (receiver(agent, arguments)?, bytes_argument(agent, &arguments[0], "target")?);
    let part = |view: &View, first: usize, name: &str| {
        let start = position(agent, &arguments[first], &format!("{name}Start"), ALL.end, 0)?;
        let end = position(agent, &arguments[first + 1], &format!("{name}End"), length_of(view), ALL.end)?;
        copy_of(agent, view, start..end)
    };
    let target = part(target, 1, "target")?;
    Ok((part(source, 3, "source")?.cmp(&target) as i32).into())
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Forwards,
    Backwards,
}

pub(super) fn index_of(agent: &mut Agent, arguments: &Arguments<'_>, direction: Direction) -> Completion<Value> {
    let (view, [offset, end, encoding]) = (receiver(agent, arguments)?, split_encoding(arguments));
    let encoding = Encoding::if_string(agent, encoding)?;
    let needle = match &arguments[0] {
        Value::String(text) => encoding.encode(agent, text)?,
        number if number.as_number().is_some() => vec![to_uint32(agent, number)? as u8],
        other => {
            let expected = "one of type number or string or an instance of Buffer or Uint8Array";
            copy_of(agent, view_of(other).ok_or_else(|| invalid_type(agent, "value", expected, other))?, ALL)?
        }
    };
    let (offset, length) = (to_number(agent, offset)?.trunc(), length_of(view));
    let offset = match offset {
        _ if offset.is_nan() && direction == Direction::Backwards => f64::INFINITY,
        ..0.0 => offset + length as f64,
        _ => offset,
    };
    if direction == Direction::Backwards && offset < 0.0 && !needle.is_empty() {
        return Ok((-1).into());
    }
    let (offset, end) = ((offset as usize).min(length), end.as_number().map_or(length, |end| length.min(end as usize)));
    let step = if encoding == Encoding::Utf16 && arguments[0].as_number().is_none() { 2 } else { 1 };
    let mut range = match direction {
        Direction::Forwards => offset..end,
        Direction::Backwards => 0..end.min(offset + needle.len()),
    };
    loop {
        let found = view.with_bytes(|all| match direction {
            Direction::Forwards => memmem::find(all.get(range.clone())?, &needle).map(|index| range.start + index),
            Direction::Backwards => memmem::rfind(all.get(range.clone())?, &needle),
        });
        let searched = found.map_or(range.len(), |index| index.abs_diff(offset).min(range.len()));
        burn_bytes(agent, searched + needle.len())?;
        match (found, direction) {
            (None, _) => return Ok((-1).into()),
            (Some(index), _) if index % step == 0 || needle.is_empty() => return Ok(index.into()),
            (Some(index), Direction::Forwards) => range.start = index + 1,
            (Some(index), Direction::Backwards) => range.end = index + needle.len() - 1,
        }
    }
}

pub(super) fn includes(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok((index_of(agent, arguments, Direction::Forwards)?.as_number() >= Some(0.0)).into())
}

pub(super) fn to_json(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let bytes = copy_of(agent, receiver(agent, arguments)?, ALL)?;
    agent.reserve(bytes.len().saturating_mul(size_of::<Value>()))?;
    agent.burn(bytes.len() as u64)?;
    let data = array_of(agent, bytes.into_iter().map(|byte| u32::from(byte).into()));
    Ok(Object::plain_with(agent, [(key!("type"), "Buffer".into()), (key!("data"), data.into())]).into())
}

pub(super) fn swap(agent: &Agent, buffer: &Value, width: usize) -> Completion<Value> {
    let view = bytes_argument(agent, buffer, "this")?;
    if !length_of(view).is_multiple_of(width) {
        return Err(
            Code::InvalidBufferSize.throw(agent, format!("Buffer size must be a multiple of {}-bits", 8 * width))
        );
    }
    burn_bytes(agent, length_of(view))?;
    view.with_bytes(|all| all.chunks_exact_mut(width).for_each(<[u8]>::reverse));
    Ok(buffer.clone())
}
