//! The methods that look for one element of a typed array.

use super::validate_typed_array;
use crate::model::builtins::array::array_like::Direction;
use crate::model::builtins::array::searching::{find_via_predicate, includes_in, index_in, last_index_in};
use crate::model::builtins::array_buffer::values::Order;
use crate::model::events::{builtin, spec};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::objects::typed_array::typed_array_length;
use crate::model::operations::{get, index_to_string, to_relative_index};
use crate::model::types::{Completion, Value};

#[spec(builtin, "%TypedArray%.prototype.at", "sec-%typedarray%.prototype.at")]
pub(super) fn at(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let witness = validate_typed_array(agent, arguments.this, Order::SeqCst)?;
    let (object, length) = (witness.array.object, typed_array_length(agent, witness));
    let Some(k) = to_relative_index(agent, &arguments[0], length)? else { return Ok(Value::Undefined) };
    get(agent, object, &index_to_string(agent, k))
}

#[spec(builtin, "%TypedArray%.prototype.includes", "sec-%typedarray%.prototype.includes")]
pub(super) fn includes(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let witness = validate_typed_array(agent, arguments.this, Order::SeqCst)?;
    let (object, length) = (witness.array.object, typed_array_length(agent, witness));
    includes_in(agent, object, length, arguments)
}

#[spec(builtin, "%TypedArray%.prototype.indexOf", "sec-%typedarray%.prototype.indexof")]
pub(super) fn index_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let witness = validate_typed_array(agent, arguments.this, Order::SeqCst)?;
    let (object, length) = (witness.array.object, typed_array_length(agent, witness));
    index_in(agent, object, length, arguments)
}

#[spec(builtin, "%TypedArray%.prototype.lastIndexOf", "sec-%typedarray%.prototype.lastindexof")]
pub(super) fn last_index_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let witness = validate_typed_array(agent, arguments.this, Order::SeqCst)?;
    let (object, length) = (witness.array.object, typed_array_length(agent, witness));
    last_index_in(agent, object, length, arguments)
}

#[spec(builtin, "%TypedArray%.prototype.find", "sec-%typedarray%.prototype.find")]
pub(super) fn find(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let witness = validate_typed_array(agent, arguments.this, Order::SeqCst)?;
    let (object, length) = (witness.array.object, typed_array_length(agent, witness));
    let found = find_via_predicate(agent, object, length, Direction::Ascending, &arguments[0], &arguments[1])?;
    Ok(found.value)
}

#[spec(builtin, "%TypedArray%.prototype.findIndex", "sec-%typedarray%.prototype.findindex")]
pub(super) fn find_index(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let witness = validate_typed_array(agent, arguments.this, Order::SeqCst)?;
    let (object, length) = (witness.array.object, typed_array_length(agent, witness));
    let found = find_via_predicate(agent, object, length, Direction::Ascending, &arguments[0], &arguments[1])?;
    Ok(found.index)
}

#[spec(builtin, "%TypedArray%.prototype.findLast", "sec-%typedarray%.prototype.findlast")]
pub(super) fn find_last(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let witness = validate_typed_array(agent, arguments.this, Order::SeqCst)?;
    let (object, length) = (witness.array.object, typed_array_length(agent, witness));
    let found = find_via_predicate(agent, object, length, Direction::Descending, &arguments[0], &arguments[1])?;
    Ok(found.value)
}

#[spec(builtin, "%TypedArray%.prototype.findLastIndex", "sec-%typedarray%.prototype.findlastindex")]
pub(super) fn find_last_index(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let witness = validate_typed_array(agent, arguments.this, Order::SeqCst)?;
    let (object, length) = (witness.array.object, typed_array_length(agent, witness));
    let found = find_via_predicate(agent, object, length, Direction::Descending, &arguments[0], &arguments[1])?;
    Ok(found.index)
}
