//! The methods that change an array in place.

use std::ops::Range;

use super::array_like::{Direction, Indices, require_safe_length};
use super::copying::copy_elements;
use crate::model::door::{shortcut, tell_optimizer};
use crate::model::events::{builtin, spec};
use crate::model::execution::Agent;
use crate::model::objects::array::array_species_create;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::OnFailure::Throw;
use crate::model::operations::{
    delete_property_or_throw, get, has_property, index_to_string, length_of_array_like, set, to_clamped_position,
    to_clamped_range, to_integer_or_infinity, to_object,
};
use crate::model::types::{Completion, PropertyKey, Value, key};

#[spec(builtin, "Array.prototype.push", "sec-array.prototype.push")]
pub(super) fn push(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let mut length = length_of_array_like(agent, &object)?;
    require_safe_length(agent, length + arguments.values.len() as u64)?;
    shortcut!(arrays::push(agent, &object, length, arguments.values));
    for item in arguments.values {
        set(agent, &object, &index_to_string(agent, length), item.clone(), Throw)?;
        length += 1;
    }
    set(agent, &object, key!("length"), length.into(), Throw)?;
    Ok(length.into())
}

#[spec(builtin, "Array.prototype.pop", "sec-array.prototype.pop")]
pub(super) fn pop(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    if length == 0 {
        set(agent, &object, key!("length"), 0.into(), Throw)?;
        return Ok(Value::Undefined);
    }
    shortcut!(arrays::pop(agent, &object));
    let new_length = length - 1;
    let index = index_to_string(agent, new_length);
    let element = get(agent, &object, &index)?;
    delete_property_or_throw(agent, &object, &index)?;
    set(agent, &object, key!("length"), new_length.into(), Throw)?;
    Ok(element)
}

#[spec(builtin, "Array.prototype.shift", "sec-array.prototype.shift")]
pub(super) fn shift(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    if length == 0 {
        set(agent, &object, key!("length"), 0.into(), Throw)?;
        return Ok(Value::Undefined);
    }
    shortcut!(arrays::shift(agent, &object));
    let first = get(agent, &object, &PropertyKey::Index(0))?;
    move_elements(agent, &object, Indices::ascending(1..length), 0)?;
    delete_property_or_throw(agent, &object, &index_to_string(agent, length - 1))?;
    set(agent, &object, key!("length"), (length - 1).into(), Throw)?;
    Ok(first)
}

#[spec(builtin, "Array.prototype.unshift", "sec-array.prototype.unshift")]
pub(super) fn unshift(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    let count = arguments.values.len() as u64;
    if count > 0 {
        require_safe_length(agent, length + count)?;
        shortcut!(arrays::unshift(agent, &object, length, arguments.values));
        move_elements(agent, &object, Indices::descending(0..length), count)?;
        for (j, item) in (0..).zip(arguments.values) {
            set(agent, &object, &index_to_string(agent, j), item.clone(), Throw)?;
        }
    }
    set(agent, &object, key!("length"), (length + count).into(), Throw)?;
    Ok((length + count).into())
}

#[spec(builtin, "Array.prototype.splice", "sec-array.prototype.splice")]
pub(super) fn splice(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    let start = to_clamped_position(agent, &arguments[0], length)?;
    let (items, item_count) = (arguments.rest(2), arguments.rest(2).len() as u64);
    let delete_count = match arguments.values {
        [] => 0,
        [_] => length - start,
        [_, count, ..] => (to_integer_or_infinity(agent, count)? as u64).min(length - start),
    };
    let new_length = require_safe_length(agent, length + item_count - delete_count)?;
    let deleted = array_species_create(agent, &object, delete_count)?;
    let end = start + delete_count;
    copy_elements(agent, &object, start..end, &deleted, 0)?;
    set(agent, &deleted, key!("length"), delete_count.into(), Throw)?;
    shortcut!(arrays::splice(agent, &object, length, start..end, items, &deleted));
    // Step 16.
    if item_count < delete_count {
        move_elements(agent, &object, Indices::ascending(end..length), start + item_count)?;
        let mut indices = Indices::descending(new_length..length);
        while let Some(k) = indices.next(agent)? {
            delete_property_or_throw(agent, &object, &index_to_string(agent, k))?;
            tell_optimizer!(arrays::skip_holes(agent, &object, &mut indices));
        }
    } else if item_count > delete_count {
        move_elements(agent, &object, Indices::descending(end..length), start + item_count)?;
    }
    for (k, item) in (start..).zip(items) {
        set(agent, &object, &index_to_string(agent, k), item.clone(), Throw)?;
    }
    set(agent, &object, key!("length"), new_length.into(), Throw)?;
    Ok(deleted.into())
}

#[spec(builtin, "Array.prototype.copyWithin", "sec-array.prototype.copywithin")]
pub(super) fn copy_within(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    let to = to_clamped_position(agent, &arguments[0], length)?;
    let Range { start: from, end } = to_clamped_range(agent, &arguments[1], &arguments[2], length)?;
    let count = (end - from).min(length - to);
    let direction = if from < to && to < from + count { Direction::Descending } else { Direction::Ascending };
    move_elements(agent, &object, Indices { range: from..from + count, direction }, to)?;
    Ok(object.into())
}

/// The loop of `copyWithin`, `shift`, `splice` and `unshift`. What is at `indices` comes to begin at `start`.
fn move_elements(agent: &mut Agent, object: &Object, mut indices: Indices, start: u64) -> Completion<()> {
    let first = indices.range.start;
    let destination = |k: u64| start + (k - first);
    while let Some(k) = indices.next(agent)? {
        let from = index_to_string(agent, k);
        let to = index_to_string(agent, destination(k));
        if has_property(agent, object, &from)? {
            let value = get(agent, object, &from)?;
            set(agent, object, &to, value, Throw)?;
        } else {
            delete_property_or_throw(agent, object, &to)?;
            tell_optimizer!(arrays::skip_holes_that_move_onto_holes(agent, object, &mut indices, destination));
        }
    }
    Ok(())
}

#[spec(builtin, "Array.prototype.fill", "sec-array.prototype.fill")]
pub(super) fn fill(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    let mut indices = Indices::ascending(to_clamped_range(agent, &arguments[1], &arguments[2], length)?);
    shortcut!(arrays::fill(agent, &object, &indices.range, &arguments[0]));
    while let Some(k) = indices.next(agent)? {
        set(agent, &object, &index_to_string(agent, k), arguments[0].clone(), Throw)?;
    }
    Ok(object.into())
}

#[spec(builtin, "Array.prototype.reverse", "sec-array.prototype.reverse")]
pub(super) fn reverse(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    shortcut!(arrays::reverse(agent, &object, length));
    let mut lowers = Indices::ascending(0..length / 2);
    while let Some(lower) = lowers.next(agent)? {
        let upper = length - lower - 1;
        let upper_key = index_to_string(agent, upper);
        let lower_key = index_to_string(agent, lower);
        let lower_value =
            has_property(agent, &object, &lower_key)?.then(|| get(agent, &object, &lower_key)).transpose()?;
        let upper_value =
            has_property(agent, &object, &upper_key)?.then(|| get(agent, &object, &upper_key)).transpose()?;
        match (lower_value, upper_value) {
            (Some(lower_value), Some(upper_value)) => {
                set(agent, &object, &lower_key, upper_value, Throw)?;
                set(agent, &object, &upper_key, lower_value, Throw)?;
            }
            (None, Some(upper_value)) => {
                set(agent, &object, &lower_key, upper_value, Throw)?;
                delete_property_or_throw(agent, &object, &upper_key)?;
            }
            (Some(lower_value), None) => {
                delete_property_or_throw(agent, &object, &lower_key)?;
                set(agent, &object, &upper_key, lower_value, Throw)?;
            }
            (None, None) => tell_optimizer!(arrays::skip_facing_holes(agent, &object, &mut lowers, upper)),
        }
    }
    Ok(object.into())
}
