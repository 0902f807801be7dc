//! Repeating, padding and trimming.

use super::{USE_OF_THIS, burn_units, cut};
use crate::model::door::shortcut;
use crate::model::events::{builtin, operation, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::operations::{
    is_str_white_space, require_object_coercible, to_integer_or_infinity, to_length, to_string,
};
use crate::model::types::{Completion, JsString, StringBuilder, Units, Value, name};

/// Where a string is padded or trimmed. Only trimming takes both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Start,
    End,
    Both,
}

shown_as! {
    Side => |side| word(match side { Side::Start => "start", Side::End => "end", Side::Both => "start+end" });
}

/// Copies of `pattern`, which is not empty, cut off at `length` code units.
fn fill(agent: &Agent, pattern: Units<'_>, length: u64) -> Completion<JsString> {
    fn by_doubling<T: Copy>(agent: &Agent, pattern: &[T], length: usize) -> Completion<Vec<T>> {
        agent.reserve(length * size_of::<T>())?;
        let mut units = Vec::with_capacity(length);
        units.extend_from_slice(&pattern[..pattern.len().min(length)]);
        while units.len() < length {
            units.extend_from_within(..units.len().min(length - units.len()));
        }
        Ok(units)
    }
    if length > JsString::MAX_LENGTH as u64 {
        return Err(agent.string_too_long());
    }
    let length = length as usize;
    burn_units(agent, length)?;
    Ok(match pattern {
        Units::Latin1(bytes) => StringBuilder::Latin1(by_doubling(agent, bytes, length)?),
        Units::Utf16(units) => StringBuilder::Utf16(by_doubling(agent, units, length)?),
    }
    .finish())
}

#[spec(builtin, "String.prototype.repeat", "sec-string.prototype.repeat")]
pub(super) fn repeat(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let string = to_string(agent, arguments.this)?;
    let count = to_integer_or_infinity(agent, &arguments[0])?;
    if count < 0.0 || count.is_infinite() {
        return Err(agent.range_error(format_args!("Cannot repeat a string {} times", Value::from(count))));
    }
    fill(agent, string.units(), (count as u64).saturating_mul(string.len() as u64)).map(Value::String)
}

#[spec(builtin, "String.prototype.padEnd", "sec-string.prototype.padend")]
pub(super) fn pad_end(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    string_padding_builtins_impl(agent, arguments.this, &arguments[0], &arguments[1], Side::End)
}

#[spec(builtin, "String.prototype.padStart", "sec-string.prototype.padstart")]
pub(super) fn pad_start(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    string_padding_builtins_impl(agent, arguments.this, &arguments[0], &arguments[1], Side::Start)
}

#[spec(operation, "StringPaddingBuiltinsImpl", "sec-stringpaddingbuiltinsimpl")]
fn string_padding_builtins_impl(
    agent: &mut Agent,
    this: &Value,
    max_length: &Value,
    fill_string: &Value,
    placement: Side,
) -> Completion<Value> {
    let string = to_string(agent, this)?;
    let max_length = to_length(agent, max_length)?;
    if max_length <= string.len() as u64 {
        return Ok(string.into());
    }
    let fill_string = if fill_string.is_undefined() { name!(" ").into() } else { to_string(agent, fill_string)? };
    string_pad(agent, string, max_length, &fill_string, placement).map(Value::String)
}

#[spec(operation, "StringPad", "sec-stringpad")]
pub(crate) fn string_pad(
    agent: &Agent,
    string: JsString,
    max_length: u64,
    fill_string: &JsString,
    placement: Side,
) -> Completion<JsString> {
    if max_length <= string.len() as u64 || fill_string.is_empty() {
        return Ok(string);
    }
    let filler = fill(agent, fill_string.units(), max_length - string.len() as u64)?;
    agent.concatenate(&if placement == Side::Start { [&filler, &string] } else { [&string, &filler] })
}

/// StringPad, with zeros at the start.
pub(crate) fn pad_with_zeros(agent: &Agent, digits: impl Into<JsString>, length: u64) -> Completion<JsString> {
    string_pad(agent, digits.into(), length, &name!("0").into(), Side::Start)
}

#[spec(operation, "ToZeroPaddedDecimalString", "sec-tozeropaddeddecimalstring")]
pub(crate) fn to_zero_padded_decimal_string(agent: &Agent, n: i64, min_length: usize) -> Completion<String> {
    shortcut!(strings::zero_padded(agent, n, min_length));
    Ok(pad_with_zeros(agent, n.to_string(), min_length as u64)?.to_string())
}

#[spec(builtin, "String.prototype.trim", "sec-string.prototype.trim")]
pub(super) fn trim(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    trim_string(agent, arguments.this, Side::Both).map(Value::String)
}

#[spec(builtin, "String.prototype.trimEnd", "sec-string.prototype.trimend")]
pub(super) fn trim_end(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    trim_string(agent, arguments.this, Side::End).map(Value::String)
}

#[spec(builtin, "String.prototype.trimStart", "sec-string.prototype.trimstart")]
pub(super) fn trim_start(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    trim_string(agent, arguments.this, Side::Start).map(Value::String)
}

#[spec(operation, "TrimString", "sec-trimstring")]
#[inline]
pub(crate) fn trim_string(agent: &mut Agent, value: &Value, side: Side) -> Completion<JsString> {
    require_object_coercible(agent, value, USE_OF_THIS)?;
    let string = to_string(agent, value)?;
    let (units, mut kept) = (string.units(), 0..string.len());
    if side != Side::End {
        kept.start += units.iter().take_while(|&unit| is_str_white_space(unit)).count();
    }
    if side != Side::Start {
        kept.end -= units.slice(kept.clone()).iter().rev().take_while(|&unit| is_str_white_space(unit)).count();
    }
    if kept.len() == string.len() {
        return Ok(string);
    }
    burn_units(agent, string.len() - kept.len())?;
    cut(agent, &string, kept)
}
