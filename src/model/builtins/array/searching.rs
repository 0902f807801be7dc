//! The methods that look for one element.

use super::array_like::{Direction, Indices};
use crate::model::door::shortcut;
use crate::model::events::{builtin, operation, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{
    call, get, has_property, index_to_string, is_strictly_equal, length_of_array_like, require_callable,
    same_value_zero, to_boolean, to_clamped_position, to_integer_or_infinity, to_object, to_relative_index,
};
use crate::model::types::{Completion, Value};

#[spec(builtin, "Array.prototype.at", "sec-array.prototype.at")]
pub(super) fn at(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    let Some(k) = to_relative_index(agent, &arguments[0], length)? else { return Ok(Value::Undefined) };
    get(agent, &object, &index_to_string(agent, k))
}

#[spec(builtin, "Array.prototype.includes", "sec-array.prototype.includes")]
pub(super) fn includes(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    includes_in(agent, &object, length, arguments)
}

/// The rest of `includes`, which is the same for a typed array.
#[inline]
pub(crate) fn includes_in(
    agent: &mut Agent,
    object: &Object,
    length: u64,
    arguments: &Arguments<'_>,
) -> Completion<Value> {
    if length == 0 {
        return Ok(false.into());
    }
    let mut indices = Indices::ascending(to_clamped_position(agent, &arguments[1], length)?..length);
    shortcut!(arrays::includes(agent, object, &mut indices, &arguments[0]));
    while let Some(k) = indices.next(agent)? {
        let element = get(agent, object, &index_to_string(agent, k))?;
        if same_value_zero(agent, &arguments[0], &element) {
            return Ok(true.into());
        }
    }
    Ok(false.into())
}

#[spec(builtin, "Array.prototype.indexOf", "sec-array.prototype.indexof")]
pub(super) fn index_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    index_in(agent, &object, length, arguments)
}

/// The rest of `indexOf`, which is the same for a typed array.
#[inline]
pub(crate) fn index_in(
    agent: &mut Agent,
    object: &Object,
    length: u64,
    arguments: &Arguments<'_>,
) -> Completion<Value> {
    if length == 0 {
        return Ok(NOT_FOUND);
    }
    let start = to_clamped_position(agent, &arguments[1], length)?;
    first_strictly_equal(agent, object, Indices::ascending(start..length), &arguments[0])
}

#[spec(builtin, "Array.prototype.lastIndexOf", "sec-array.prototype.lastindexof")]
pub(super) fn last_index_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    last_index_in(agent, &object, length, arguments)
}

/// The rest of `lastIndexOf`, which is the same for a typed array.
#[inline]
pub(crate) fn last_index_in(
    agent: &mut Agent,
    object: &Object,
    length: u64,
    arguments: &Arguments<'_>,
) -> Completion<Value> {
    if length == 0 {
        return Ok(NOT_FOUND);
    }
    let last = (length - 1) as f64;
    let start = arguments.values.get(1).map_or(Ok(last), |from_index| to_integer_or_infinity(agent, from_index))?;
    let k = if start >= 0.0 { start.min(last) } else { length as f64 + start };
    // The cast makes 0 of anything negative.
    first_strictly_equal(agent, object, Indices::descending(0..(k + 1.0) as u64), &arguments[0])
}

pub(crate) const NOT_FOUND: Value = Value::Integer(-1);

/// The loop that `indexOf` and `lastIndexOf` end with.
#[inline]
fn first_strictly_equal(agent: &mut Agent, object: &Object, mut indices: Indices, wanted: &Value) -> Completion<Value> {
    shortcut!(arrays::index_of(agent, object, &mut indices, wanted));
    while let Some(k) = indices.next(agent)? {
        let key = index_to_string(agent, k);
        if has_property(agent, object, &key)? {
            let element = get(agent, object, &key)?;
            if is_strictly_equal(agent, wanted, &element) {
                return Ok(k.into());
            }
        }
    }
    Ok(NOT_FOUND)
}

#[spec(builtin, "Array.prototype.find", "sec-array.prototype.find")]
pub(super) fn find(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    let found = find_via_predicate(agent, &object, length, Direction::Ascending, &arguments[0], &arguments[1])?;
    Ok(found.value)
}

#[spec(builtin, "Array.prototype.findIndex", "sec-array.prototype.findindex")]
pub(super) fn find_index(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    let found = find_via_predicate(agent, &object, length, Direction::Ascending, &arguments[0], &arguments[1])?;
    Ok(found.index)
}

#[spec(builtin, "Array.prototype.findLast", "sec-array.prototype.findlast")]
pub(super) fn find_last(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    let found = find_via_predicate(agent, &object, length, Direction::Descending, &arguments[0], &arguments[1])?;
    Ok(found.value)
}

#[spec(builtin, "Array.prototype.findLastIndex", "sec-array.prototype.findlastindex")]
pub(super) fn find_last_index(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    let found = find_via_predicate(agent, &object, length, Direction::Descending, &arguments[0], &arguments[1])?;
    Ok(found.index)
}

pub(crate) struct Found {
    pub(crate) index: Value,
    pub(crate) value: Value,
}

shown_as! {
    Found => |found| record("Record", &[("Index", &found.index), ("Value", &found.value)]);
}

#[spec(operation, "FindViaPredicate", "sec-findviapredicate")]
pub(crate) fn find_via_predicate(
    agent: &mut Agent,
    object: &Object,
    length: u64,
    direction: Direction,
    predicate: &Value,
    this: &Value,
) -> Completion<Found> {
    let predicate = require_callable(agent, predicate)?;
    let mut indices = Indices { range: 0..length, direction };
    while let Some(k) = indices.next(agent)? {
        let value = get(agent, object, &index_to_string(agent, k))?;
        let test_result = call(agent, predicate, this, &[value.clone(), k.into(), object.into()])?;
        if to_boolean(agent, &test_result) {
            return Ok(Found { index: k.into(), value });
        }
    }
    Ok(Found { index: NOT_FOUND, value: Value::Undefined })
}
