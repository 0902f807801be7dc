//! Taking a character or a substring by position.

use super::{USE_OF_THIS, clamp, cut};
use crate::model::events::{builtin, spec};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::operations::{
    require_object_coercible, to_clamped_position, to_clamped_range, to_integer_or_infinity, to_relative_index,
    to_string,
};
use crate::model::types::{Completion, JsString, Value};

#[spec(builtin, "String.prototype.at", "sec-string.prototype.at")]
pub(super) fn at(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let string = to_string(agent, arguments.this)?;
    let index = to_relative_index(agent, &arguments[0], string.len() as u64)?;
    let unit = index.and_then(|index| string.units().get(index as usize));
    Ok(unit.map_or(Value::Undefined, |unit| JsString::from_unit(unit).into()))
}

#[spec(builtin, "String.prototype.charAt", "sec-string.prototype.charat")]
pub(super) fn char_at(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let string = to_string(agent, arguments.this)?;
    let position = to_integer_or_infinity(agent, &arguments[0])?;
    let unit = if position < 0.0 { None } else { string.units().get(position as usize) };
    Ok(unit.map(JsString::from_unit).unwrap_or_default().into())
}

#[spec(builtin, "String.prototype.charCodeAt", "sec-string.prototype.charcodeat")]
pub(super) fn char_code_at(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let string = to_string(agent, arguments.this)?;
    let position = to_integer_or_infinity(agent, &arguments[0])?;
    let unit = if position < 0.0 { None } else { string.units().get(position as usize) };
    Ok(unit.map_or(Value::float(f64::NAN), |unit| u32::from(unit).into()))
}

#[spec(builtin, "String.prototype.codePointAt", "sec-string.prototype.codepointat")]
pub(super) fn code_point_at(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let string = to_string(agent, arguments.this)?;
    let position = to_integer_or_infinity(agent, &arguments[0])?;
    let found = if position < 0.0 { None } else { string.units().code_point_at(position as usize) };
    Ok(found.map_or(Value::Undefined, |(code_point, _)| code_point.into()))
}

#[spec(builtin, "String.prototype.slice", "sec-string.prototype.slice")]
pub(super) fn slice(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let string = to_string(agent, arguments.this)?;
    let range = to_clamped_range(agent, &arguments[0], &arguments[1], string.len() as u64)?;
    cut(agent, &string, range.start as usize..range.end as usize).map(Value::String)
}

#[spec(builtin, "String.prototype.substring", "sec-string.prototype.substring")]
pub(super) fn substring(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let string = to_string(agent, arguments.this)?;
    let start = to_integer_or_infinity(agent, &arguments[0])?;
    let end = if arguments[1].is_undefined() { f64::INFINITY } else { to_integer_or_infinity(agent, &arguments[1])? };
    let (start, end) = (clamp(start, string.len()), clamp(end, string.len()));
    cut(agent, &string, start.min(end)..start.max(end)).map(Value::String)
}

#[spec(builtin, "String.prototype.substr", "sec-string.prototype.substr")]
pub(super) fn substr(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let string = to_string(agent, arguments.this)?;
    let start = to_clamped_position(agent, &arguments[0], string.len() as u64)? as usize;
    let length =
        if arguments[1].is_undefined() { f64::INFINITY } else { to_integer_or_infinity(agent, &arguments[1])? };
    cut(agent, &string, start..start + clamp(length, string.len() - start)).map(Value::String)
}
