//! The methods that go through the elements of a typed array, and leave it as it is.

use super::validate_typed_array;
use crate::model::builtins::array::array_like::Indices;
use crate::model::builtins::array::iterator::create_array_iterator;
use crate::model::builtins::array::joining::{join_of, locale_string_of};
use crate::model::builtins::array::visiting::nothing_to_reduce;
use crate::model::builtins::array_buffer::values::Order;
use crate::model::events::{builtin, spec};
use crate::model::execution::Agent;
use crate::model::objects::typed_array::typed_array_length;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{EntryKind, call, get, index_to_string, require_callable, to_boolean};
use crate::model::types::{Completion, Value};

#[spec(builtin, "%TypedArray%.prototype.every", "sec-%typedarray%.prototype.every")]
pub(super) fn every(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let witness = validate_typed_array(agent, arguments.this, Order::SeqCst)?;
    let (object, length) = (witness.array.object, typed_array_length(agent, witness));
    let callback = require_callable(agent, &arguments[0])?;
    let mut indices = Indices::ascending(0..length);
    while let Some(k) = indices.next(agent)? {
        let key = index_to_string(agent, k);
        let value = get(agent, object, &key)?;
        let test_result = call(agent, callback, &arguments[1], &[value, k.into(), object.into()])?;
        if !to_boolean(agent, &test_result) {
            return Ok(false.into());
        }
    }
    Ok(true.into())
}

#[spec(builtin, "%TypedArray%.prototype.some", "sec-%typedarray%.prototype.some")]
pub(super) fn some(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let witness = validate_typed_array(agent, arguments.this, Order::SeqCst)?;
    let (object, length) = (witness.array.object, typed_array_length(agent, witness));
    let callback = require_callable(agent, &arguments[0])?;
    let mut indices = Indices::ascending(0..length);
    while let Some(k) = indices.next(agent)? {
        let key = index_to_string(agent, k);
        let value = get(agent, object, &key)?;
        let test_result = call(agent, callback, &arguments[1], &[value, k.into(), object.into()])?;
        if to_boolean(agent, &test_result) {
            return Ok(true.into());
        }
    }
    Ok(false.into())
}

#[spec(builtin, "%TypedArray%.prototype.forEach", "sec-%typedarray%.prototype.foreach")]
pub(super) fn for_each(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let witness = validate_typed_array(agent, arguments.this, Order::SeqCst)?;
    let (object, length) = (witness.array.object, typed_array_length(agent, witness));
    let callback = require_callable(agent, &arguments[0])?;
    let mut indices = Indices::ascending(0..length);
    while let Some(k) = indices.next(agent)? {
        let key = index_to_string(agent, k);
        let value = get(agent, object, &key)?;
        call(agent, callback, &arguments[1], &[value, k.into(), object.into()])?;
    }
    Ok(Value::Undefined)
}

#[spec(builtin, "%TypedArray%.prototype.reduce", "sec-%typedarray%.prototype.reduce")]
pub(super) fn reduce(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let witness = validate_typed_array(agent, arguments.this, Order::SeqCst)?;
    let (object, length) = (witness.array.object, typed_array_length(agent, witness));
    reduce_over(agent, object, Indices::ascending(0..length), arguments)
}

#[spec(builtin, "%TypedArray%.prototype.reduceRight", "sec-%typedarray%.prototype.reduceright")]
pub(super) fn reduce_right(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let witness = validate_typed_array(agent, arguments.this, Order::SeqCst)?;
    let (object, length) = (witness.array.object, typed_array_length(agent, witness));
    reduce_over(agent, object, Indices::descending(0..length), arguments)
}

/// `reduce` and `reduceRight` from step 4.
fn reduce_over(
    agent: &mut Agent,
    object: &Object,
    mut indices: Indices,
    arguments: &Arguments<'_>,
) -> Completion<Value> {
    let callback = require_callable(agent, &arguments[0])?;
    let mut accumulator = match arguments.values.get(1) {
        Some(initial_value) => initial_value.clone(),
        None => {
            let k = indices.next(agent)?.ok_or_else(|| nothing_to_reduce(agent))?;
            get(agent, object, &index_to_string(agent, k))?
        }
    };
    while let Some(k) = indices.next(agent)? {
        let value = get(agent, object, &index_to_string(agent, k))?;
        accumulator = call(agent, callback, Value::UNDEFINED, &[accumulator, value, k.into(), object.into()])?;
    }
    Ok(accumulator)
}

#[spec(builtin, "%TypedArray%.prototype.join", "sec-%typedarray%.prototype.join")]
pub(super) fn join(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let witness = validate_typed_array(agent, arguments.this, Order::SeqCst)?;
    let (object, length) = (witness.array.object, typed_array_length(agent, witness));
    join_of(agent, object, length, &arguments[0])
}

/// The clause has no steps of its own, and refers to those for arrays.
#[spec(builtin, "%TypedArray%.prototype.toLocaleString", "sec-%typedarray%.prototype.tolocalestring")]
pub(super) fn to_locale_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let witness = validate_typed_array(agent, arguments.this, Order::SeqCst)?;
    let (object, length) = (witness.array.object, typed_array_length(agent, witness));
    locale_string_of(agent, object, length)
}

#[spec(builtin, "%TypedArray%.prototype.entries", "sec-%typedarray%.prototype.entries")]
pub(super) fn entries(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = validate_typed_array(agent, arguments.this, Order::SeqCst)?.array.object;
    Ok(create_array_iterator(agent, object.clone(), EntryKind::KeyAndValue))
}

#[spec(builtin, "%TypedArray%.prototype.keys", "sec-%typedarray%.prototype.keys")]
pub(super) fn keys(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = validate_typed_array(agent, arguments.this, Order::SeqCst)?.array.object;
    Ok(create_array_iterator(agent, object.clone(), EntryKind::Key))
}

#[spec(builtin, "%TypedArray%.prototype.values", "sec-%typedarray%.prototype.values")]
pub(super) fn values(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = validate_typed_array(agent, arguments.this, Order::SeqCst)?.array.object;
    Ok(create_array_iterator(agent, object.clone(), EntryKind::Value))
}
