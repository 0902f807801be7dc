//! The methods that change an array in place.

use std::ops::Range;

use super::array_like::{Arrays, Direction, Family, require_safe_length};
use super::copying::{copy_range, spliced_range};
use crate::model::door::{shortcut, tell_optimizer};
use crate::model::execution::Agent;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{
    delete_property_or_throw, get_element, get_element_if_present, set_element, set_length, set_or_delete_element,
    to_clamped_position, to_clamped_range,
};
use crate::model::types::{Completion, Value};

/// <https://tc39.es/ecma262/#sec-array.prototype.push>
pub(super) fn push(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (array, items) = (Arrays::open(agent, arguments.this)?, arguments.values);
    let length = require_safe_length(agent, array.length + items.len() as u64)?;
    shortcut!(arrays::push(agent, &array, items));
    set_elements(agent, &array.object, array.length, items)?;
    set_length(agent, &array.object, length)?;
    Ok(length.into())
}

/// <https://tc39.es/ecma262/#sec-array.prototype.pop>
pub(super) fn pop(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let array = Arrays::open(agent, arguments.this)?;
    let Some(index) = array.length.checked_sub(1) else {
        return set_length(agent, &array.object, 0).map(|()| Value::Undefined);
    };
    shortcut!(arrays::pop(agent, &array));
    let last = get_element(agent, &array.object, index)?;
    delete_property_or_throw(agent, &array.object, &index.into())?;
    set_length(agent, &array.object, index)?;
    Ok(last)
}

/// <https://tc39.es/ecma262/#sec-array.prototype.shift>
pub(super) fn shift(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let array = Arrays::open(agent, arguments.this)?;
    let Some(length) = array.length.checked_sub(1) else {
        return set_length(agent, &array.object, 0).map(|()| Value::Undefined);
    };
    shortcut!(arrays::shift(agent, &array));
    let first = get_element(agent, &array.object, 0)?;
    move_elements(agent, &array.object, 1..array.length, 0, Direction::Ascending)?;
    delete_property_or_throw(agent, &array.object, &length.into())?;
    set_length(agent, &array.object, length)?;
    Ok(first)
}

/// <https://tc39.es/ecma262/#sec-array.prototype.unshift>
pub(super) fn unshift(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (array, items) = (Arrays::open(agent, arguments.this)?, arguments.values);
    let length = require_safe_length(agent, array.length + items.len() as u64)?;
    shortcut!(arrays::unshift(agent, &array, items));
    if !items.is_empty() {
        move_elements(agent, &array.object, 0..array.length, items.len() as u64, Direction::Descending)?;
        set_elements(agent, &array.object, 0, items)?;
    }
    set_length(agent, &array.object, length)?;
    Ok(length.into())
}

/// <https://tc39.es/ecma262/#sec-array.prototype.splice>
pub(super) fn splice(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (array, items) = (Arrays::open(agent, arguments.this)?, arguments.rest(2));
    let (deleted, length) = spliced_range(agent, arguments, array.length)?;
    let result = copy_range(agent, &array, deleted.clone())?;
    shortcut!(arrays::splice(agent, &array, &deleted, items, &result));
    let (tail, to) = (deleted.end..array.length, deleted.start + items.len() as u64);
    if length < array.length {
        move_elements(agent, &array.object, tail, to, Direction::Ascending)?;
        delete_elements(agent, &array.object, length..array.length, Direction::Descending)?;
    } else if length > array.length {
        move_elements(agent, &array.object, tail, to, Direction::Descending)?;
    }
    set_elements(agent, &array.object, deleted.start, items)?;
    set_length(agent, &array.object, length)?;
    Ok(result.into())
}

/// <https://tc39.es/ecma262/#sec-array.prototype.copywithin>
pub(super) fn copy_within(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let array = Arrays::open(agent, arguments.this)?;
    let to = to_clamped_position(agent, &arguments[0], array.length)?;
    let mut from = to_clamped_range(agent, &arguments[1], &arguments[2], array.length)?;
    from.end = from.end.min(from.start + (array.length - to));
    let direction = if from.start < to && to < from.end { Direction::Descending } else { Direction::Ascending };
    move_elements(agent, &array.object, from, to, direction)?;
    Ok(array.object.into())
}

/// <https://tc39.es/ecma262/#sec-array.prototype.fill>
pub(super) fn fill(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let array = Arrays::open(agent, arguments.this)?;
    let mut indices = to_clamped_range(agent, &arguments[1], &arguments[2], array.length)?;
    shortcut!(arrays::fill_empty(agent, &array.object, &indices, &arguments[0]));
    indices.try_for_each(|index| set_element(agent, &array.object, index, arguments[0].clone()))?;
    Ok(array.object.into())
}

/// <https://tc39.es/ecma262/#sec-array.prototype.reverse>
pub(super) fn reverse(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let array = Arrays::open(agent, arguments.this)?;
    let (object, length) = (&array.object, array.length);
    shortcut!(arrays::reverse(agent, &array));
    let mut lowers = 0..length / 2;
    #[cfg_attr(feature = "model-only", expect(clippy::while_let_on_iterator, reason = "a shortcut moves it too"))]
    while let Some(lower) = lowers.next() {
        let upper = length - lower - 1;
        let lower_value = get_element_if_present(agent, object, lower)?;
        let upper_value = get_element_if_present(agent, object, upper)?;
        if lower_value.is_some() || upper_value.is_some() {
            set_or_delete_element(agent, object, lower, upper_value)?;
            set_or_delete_element(agent, object, upper, lower_value)?;
        }
        tell_optimizer!(arrays::skip_facing_holes(agent, object, &mut lowers, upper));
    }
    Ok(object.into())
}

fn set_elements(agent: &mut Agent, object: &Object, start: u64, items: &[Value]) -> Completion<()> {
    (start..).zip(items).try_for_each(|(index, item)| set_element(agent, object, index, item.clone()))
}

/// Copies the elements and the holes at `from`, so that they begin at `to`.
fn move_elements(
    agent: &mut Agent,
    object: &Object,
    mut from: Range<u64>,
    to: u64,
    direction: Direction,
) -> Completion<()> {
    let first = from.start;
    let destination = |index: u64| to + (index - first);

    while let Some(index) = direction.take(&mut from) {
        let value = get_element_if_present(agent, object, index)?;

        set_or_delete_element(agent, object, destination(index), value)?;
        tell_optimizer!(arrays::skip_holes_that_move_onto_holes(agent, object, &mut from, destination, direction));
    }
    Ok(())
}

pub(super) fn delete_elements(
    agent: &mut Agent,
    object: &Object,
    mut indices: Range<u64>,
    direction: Direction,
) -> Completion<()> {
    while let Some(index) = direction.take(&mut indices) {
        set_or_delete_element(agent, object, index, None)?;
        tell_optimizer!(arrays::skip_holes(agent, object, &mut indices, direction));
    }
    Ok(())
}
