//! Taking a character or a substring by position.

use super::{cut, this_string, to_end_position, to_position};
use crate::model::door::shortcut;
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::operations::{to_clamped_position, to_clamped_range, to_integer_or_infinity, to_relative_index};
use crate::model::types::{Completion, JsString, Units, Value};

/// Converts `this` and a position, and lets `read` look there unless the position is negative.
#[inline]
fn read_at<T>(
    agent: &mut Agent,
    arguments: &Arguments<'_>,
    read: impl Fn(Units<'_>, usize) -> Option<T>,
) -> Completion<Option<T>> {
    shortcut!(conversions::read_string_at(agent, arguments, &read));
    let string = this_string(agent, arguments.this)?;
    let position = to_integer_or_infinity(agent, &arguments[0])?;
    Ok(if position < 0.0 { None } else { read(string.units(), position as usize) })
}

/// <https://tc39.es/ecma262/#sec-string.prototype.at>
pub(super) fn at(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let string = this_string(agent, arguments.this)?;
    let index = to_relative_index(agent, &arguments[0], string.len() as u64)?;
    let unit = index.and_then(|index| string.units().get(index as usize));
    Ok(unit.map_or(Value::Undefined, |unit| JsString::from_unit(unit).into()))
}

/// <https://tc39.es/ecma262/#sec-string.prototype.charat>
pub(super) fn char_at(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let unit = read_at(agent, arguments, |units, position| units.get(position))?;
    Ok(unit.map(JsString::from_unit).unwrap_or_default().into())
}

/// <https://tc39.es/ecma262/#sec-string.prototype.charcodeat>
pub(super) fn char_code_at(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let unit = read_at(agent, arguments, |units, position| units.get(position))?;
    Ok(unit.map_or(Value::float(f64::NAN), |unit| u32::from(unit).into()))
}

/// <https://tc39.es/ecma262/#sec-string.prototype.codepointat>
pub(super) fn code_point_at(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let found = read_at(agent, arguments, |units, position| units.code_point_at(position))?;
    Ok(found.map_or(Value::Undefined, |(code_point, _)| code_point.into()))
}

/// <https://tc39.es/ecma262/#sec-string.prototype.slice>
pub(super) fn slice(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let string = this_string(agent, arguments.this)?;
    let range = to_clamped_range(agent, &arguments[0], &arguments[1], string.len() as u64)?;
    cut(agent, &string, range.start as usize..range.end as usize)
}

/// <https://tc39.es/ecma262/#sec-string.prototype.substring>
pub(super) fn substring(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let string = this_string(agent, arguments.this)?;
    let start = to_position(agent, &arguments[0], string.len())?;
    let end = to_end_position(agent, &arguments[1], string.len())?;
    cut(agent, &string, start.min(end)..start.max(end))
}

/// <https://tc39.es/ecma262/#sec-string.prototype.substr>
pub(super) fn substr(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let string = this_string(agent, arguments.this)?;
    let start = to_clamped_position(agent, &arguments[0], string.len() as u64)? as usize;
    let length = to_end_position(agent, &arguments[1], string.len() - start)?;
    cut(agent, &string, start..start + length)
}
