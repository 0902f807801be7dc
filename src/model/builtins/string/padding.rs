//! Repeating, padding and trimming.

use super::{burn_units, cut, this_string};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::operations::{is_str_white_space, to_integer_or_infinity, to_length, to_string};
use crate::model::types::{Completion, JsString, StringBuilder, Units, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Start,
    End,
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

/// <https://tc39.es/ecma262/#sec-string.prototype.repeat>
pub(super) fn repeat(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let string = this_string(agent, arguments.this)?;
    let count = to_integer_or_infinity(agent, &arguments[0])?;
    if count < 0.0 || count.is_infinite() {
        return Err(agent.range_error(format_args!("Cannot repeat a string {} times", Value::from(count))));
    }
    fill(agent, string.units(), (count as u64).saturating_mul(string.len() as u64)).map(Value::String)
}

/// <https://tc39.es/ecma262/#sec-string.prototype.padend>
pub(super) fn pad_end(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    string_padding_builtins_impl(agent, arguments, Side::End)
}

/// <https://tc39.es/ecma262/#sec-string.prototype.padstart>
pub(super) fn pad_start(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    string_padding_builtins_impl(agent, arguments, Side::Start)
}

/// <https://tc39.es/ecma262/#sec-stringpaddingbuiltinsimpl>
#[doc(alias = "StringPaddingBuiltinsImpl")]
fn string_padding_builtins_impl(agent: &mut Agent, arguments: &Arguments<'_>, placement: Side) -> Completion<Value> {
    let string = this_string(agent, arguments.this)?;
    let max_length = to_length(agent, &arguments[0])?;
    if max_length <= string.len() as u64 {
        return Ok(string.into());
    }
    let filler = if arguments[1].is_undefined() { " ".into() } else { to_string(agent, &arguments[1])? };
    string_pad(agent, string, max_length, &filler, placement).map(Value::String)
}

/// <https://tc39.es/ecma262/#sec-stringpad>
#[doc(alias = "StringPad")]
fn string_pad(
    agent: &Agent,
    string: JsString,
    max_length: u64,
    filler: &JsString,
    placement: Side,
) -> Completion<JsString> {
    if filler.is_empty() {
        return Ok(string);
    }
    let padding = fill(agent, filler.units(), max_length.saturating_sub(string.len() as u64))?;
    agent.concatenate(&if placement == Side::Start { [&padding, &string] } else { [&string, &padding] })
}

/// <https://tc39.es/ecma262/#sec-string.prototype.trim>
pub(super) fn trim(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    trim_string(agent, arguments.this, &[Side::Start, Side::End])
}

/// <https://tc39.es/ecma262/#sec-string.prototype.trimend>
pub(super) fn trim_end(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    trim_string(agent, arguments.this, &[Side::End])
}

/// <https://tc39.es/ecma262/#sec-string.prototype.trimstart>
pub(super) fn trim_start(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    trim_string(agent, arguments.this, &[Side::Start])
}

/// <https://tc39.es/ecma262/#sec-trimstring>
#[doc(alias = "TrimString")]
fn trim_string(agent: &mut Agent, this: &Value, sides: &[Side]) -> Completion<Value> {
    let string = this_string(agent, this)?;
    let mut kept = 0..string.len();
    for side in sides {
        let units = string.units().slice(kept.clone()).iter();
        match side {
            Side::Start => kept.start += units.take_while(|&unit| is_str_white_space(unit)).count(),
            Side::End => kept.end -= units.rev().take_while(|&unit| is_str_white_space(unit)).count(),
        }
    }
    burn_units(agent, string.len() - kept.len())?;
    cut(agent, &string, kept)
}
