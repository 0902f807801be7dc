//! The methods that call a function for each element.

use super::array_like::Indices;
use crate::model::door::tell_optimizer;
use crate::model::events::{builtin, spec};
use crate::model::execution::Agent;
use crate::model::objects::array::array_species_create;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{
    call, create_data_property_or_throw, get, has_property, index_to_string, length_of_array_like, require_callable,
    to_boolean, to_object,
};
use crate::model::types::{Abrupt, Completion, Value};

#[spec(builtin, "Array.prototype.every", "sec-array.prototype.every")]
pub(super) fn every(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    let callback = require_callable(agent, &arguments[0])?;
    let mut indices = Indices::ascending(0..length);
    while let Some(k) = indices.next(agent)? {
        let key = index_to_string(agent, k);
        if !has_property(agent, &object, &key)? {
            tell_optimizer!(arrays::skip_holes(agent, &object, &mut indices));
            continue;
        }
        let value = get(agent, &object, &key)?;
        let test_result = call(agent, callback, &arguments[1], &[value, k.into(), (&object).into()])?;
        if !to_boolean(agent, &test_result) {
            return Ok(false.into());
        }
    }
    Ok(true.into())
}

#[spec(builtin, "Array.prototype.some", "sec-array.prototype.some")]
pub(super) fn some(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    let callback = require_callable(agent, &arguments[0])?;
    let mut indices = Indices::ascending(0..length);
    while let Some(k) = indices.next(agent)? {
        let key = index_to_string(agent, k);
        if !has_property(agent, &object, &key)? {
            tell_optimizer!(arrays::skip_holes(agent, &object, &mut indices));
            continue;
        }
        let value = get(agent, &object, &key)?;
        let test_result = call(agent, callback, &arguments[1], &[value, k.into(), (&object).into()])?;
        if to_boolean(agent, &test_result) {
            return Ok(true.into());
        }
    }
    Ok(false.into())
}

#[spec(builtin, "Array.prototype.forEach", "sec-array.prototype.foreach")]
pub(super) fn for_each(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    let callback = require_callable(agent, &arguments[0])?;
    let mut indices = Indices::ascending(0..length);
    while let Some(k) = indices.next(agent)? {
        let key = index_to_string(agent, k);
        if !has_property(agent, &object, &key)? {
            tell_optimizer!(arrays::skip_holes(agent, &object, &mut indices));
            continue;
        }
        let value = get(agent, &object, &key)?;
        call(agent, callback, &arguments[1], &[value, k.into(), (&object).into()])?;
    }
    Ok(Value::Undefined)
}

#[spec(builtin, "Array.prototype.map", "sec-array.prototype.map")]
pub(super) fn map(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    let callback = require_callable(agent, &arguments[0])?;
    let array = array_species_create(agent, &object, length)?;
    let mut indices = Indices::ascending(0..length);
    while let Some(k) = indices.next(agent)? {
        let key = index_to_string(agent, k);
        if !has_property(agent, &object, &key)? {
            tell_optimizer!(arrays::skip_holes(agent, &object, &mut indices));
            continue;
        }
        let value = get(agent, &object, &key)?;
        let mapped = call(agent, callback, &arguments[1], &[value, k.into(), (&object).into()])?;
        create_data_property_or_throw(agent, &array, &key, mapped)?;
    }
    Ok(array.into())
}

#[spec(builtin, "Array.prototype.filter", "sec-array.prototype.filter")]
pub(super) fn filter(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    let callback = require_callable(agent, &arguments[0])?;
    let array = array_species_create(agent, &object, 0)?;
    let mut to = 0;
    let mut indices = Indices::ascending(0..length);
    while let Some(k) = indices.next(agent)? {
        let key = index_to_string(agent, k);
        if !has_property(agent, &object, &key)? {
            tell_optimizer!(arrays::skip_holes(agent, &object, &mut indices));
            continue;
        }
        let value = get(agent, &object, &key)?;
        let selected = call(agent, callback, &arguments[1], &[value.clone(), k.into(), (&object).into()])?;
        if to_boolean(agent, &selected) {
            create_data_property_or_throw(agent, &array, &index_to_string(agent, to), value)?;
            to += 1;
        }
    }
    Ok(array.into())
}

#[spec(builtin, "Array.prototype.reduce", "sec-array.prototype.reduce")]
pub(super) fn reduce(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    reduce_over(agent, &object, Indices::ascending(0..length), arguments)
}

#[spec(builtin, "Array.prototype.reduceRight", "sec-array.prototype.reduceright")]
pub(super) fn reduce_right(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    reduce_over(agent, &object, Indices::descending(0..length), arguments)
}

/// `reduce` and `reduceRight` from step 3.
fn reduce_over(
    agent: &mut Agent,
    object: &Object,
    mut indices: Indices,
    arguments: &Arguments<'_>,
) -> Completion<Value> {
    let callback = require_callable(agent, &arguments[0])?;
    let mut accumulator = match arguments.values.get(1) {
        Some(initial_value) => initial_value.clone(),
        None => loop {
            let k = indices.next(agent)?.ok_or_else(|| nothing_to_reduce(agent))?;
            let key = index_to_string(agent, k);
            if has_property(agent, object, &key)? {
                break get(agent, object, &key)?;
            }
            tell_optimizer!(arrays::skip_holes(agent, object, &mut indices));
        },
    };
    while let Some(k) = indices.next(agent)? {
        let key = index_to_string(agent, k);
        if !has_property(agent, object, &key)? {
            tell_optimizer!(arrays::skip_holes(agent, object, &mut indices));
            continue;
        }
        let value = get(agent, object, &key)?;
        accumulator = call(agent, callback, Value::UNDEFINED, &[accumulator, value, k.into(), object.into()])?;
    }
    Ok(accumulator)
}

pub(crate) fn nothing_to_reduce(agent: &Agent) -> Abrupt {
    agent.type_error("Reduce of empty array with no initial value")
}
