//! Checking arguments as Node does, which converts nothing.

use std::ops::RangeInclusive;

use super::errors::{invalid_type, out_of_range};
use crate::model::builtins;
use crate::model::builtins::growth;
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::objects::error::ErrorData;
use crate::model::operations::{get, get_v, length_of_array_like, ordinary_has_instance, require_object, to_string};
use crate::model::types::{Completion, JsString, Value};

pub(super) const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;

/// A property of an object or of a bag of options, which may be missing.
pub(super) fn field(agent: &mut Agent, value: &Value, name: &str) -> Completion<Value> {
    if value.is_nullish() { Ok(Value::Undefined) } else { get_v(agent, value, &name.into()) }
}

pub(super) fn function_argument<'a>(agent: &Agent, value: &'a Value, name: &str) -> Completion<&'a Object> {
    value.as_callable().ok_or_else(|| invalid_type(agent, name, "of type function", value))
}

pub(super) fn object_argument<'a>(agent: &Agent, value: &'a Value, name: &str) -> Completion<&'a Object> {
    let object = value.as_object().filter(|object| !object.is_callable() && object.as_array().is_none());
    object.ok_or_else(|| invalid_type(agent, name, "of type object", value))
}

pub(super) fn string_argument(agent: &Agent, value: &Value, name: &str) -> Completion<String> {
    copy_text(agent, value.as_string().ok_or_else(|| invalid_type(agent, name, "of type string", value))?)
}

pub(super) fn number_argument(agent: &Agent, value: &Value, name: &str) -> Completion<f64> {
    value.as_number().ok_or_else(|| invalid_type(agent, name, "of type number", value))
}

pub(super) fn integer_argument(
    agent: &Agent,
    value: &Value,
    name: &str,
    range: RangeInclusive<f64>,
) -> Completion<usize> {
    match number_argument(agent, value, name)? {
        number if number.fract() != 0.0 => Err(out_of_range(agent, name, "an integer", value)),
        number if range.contains(&number) => Ok(number as usize),
        _ => Err(out_of_range(agent, name, &format!(">= {} && <= {}", range.start(), range.end()), value)),
    }
}

/// Pays for the copy, and for working on it.
pub(super) fn copy_text(agent: &Agent, text: &JsString) -> Completion<String> {
    const WORKING_BYTES_PER_UNIT: usize = 16;
    agent.reserve(text.len().saturating_mul(WORKING_BYTES_PER_UNIT))?;
    agent.burn(text.len() as u64 / 4)?;
    Ok(text.to_string())
}

pub(super) fn to_text(agent: &mut Agent, value: &Value) -> Completion<String> {
    let text = to_string(agent, value)?;
    copy_text(agent, &text)
}

/// Halts or throws unless a string of this length can be made.
pub(super) fn reserve_text(agent: &Agent, length: usize) -> Completion<()> {
    if length > JsString::MAX_LENGTH {
        return Err(agent.string_too_long());
    }
    agent.reserve(length.saturating_mul(4))
}

pub(super) fn list_of(agent: &mut Agent, array: &Value) -> Completion<Vec<Value>> {
    let array = require_object(agent, array)?;
    let mut list = Vec::new();
    for index in 0..length_of_array_like(agent, array)? {
        agent.burn(1)?;
        let element = get(agent, array, &index.into())?;
        growth::append(agent, &mut list, element)?;
    }
    Ok(list)
}

pub(super) fn is_error(value: &Value) -> bool {
    value.as_object().is_some_and(|object| object.slots::<ErrorData>().is_some())
}

pub(super) fn is_error_instance(agent: &mut Agent, value: &Value) -> Completion<bool> {
    Ok(is_error(value) || ordinary_has_instance(agent, &agent.intrinsic(&builtins::error::CONSTRUCTOR).into(), value)?)
}
