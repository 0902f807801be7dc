//! The methods that change an array in place. Each first tries to edit the stored elements directly.

use std::collections::VecDeque;
use std::ops::Range;

use super::array_like::{Arrays, Direction, Family, has_only_stored_elements, holes_ahead, require_safe_length};
use super::copying::{copy_range, spliced_range};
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
    agent.burn(items.len() as u64)?;
    if array
        .edit(array.length..array.length, length, |elements| {
            items.iter().for_each(|item| elements.push_back(Some(item.clone())))
        })
        .is_none()
    {
        set_elements(agent, &array.object, array.length, items)?;
        set_length(agent, &array.object, length)?;
    }
    Ok(length.into())
}

/// <https://tc39.es/ecma262/#sec-array.prototype.pop>
pub(super) fn pop(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let array = Arrays::open(agent, arguments.this)?;
    let Some(index) = array.length.checked_sub(1) else {
        return set_length(agent, &array.object, 0).map(|()| Value::Undefined);
    };
    if let Some(last) = array.edit(index..array.length, index, VecDeque::pop_back) {
        return Ok(last.flatten().unwrap_or_default());
    }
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
    if let Some(first) = array.edit(0..1, length, VecDeque::pop_front) {
        return Ok(first.flatten().unwrap_or_default());
    }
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
    agent.burn(items.len() as u64)?;
    if array
        .edit(0..0, length, |elements| items.iter().rev().for_each(|item| elements.push_front(Some(item.clone()))))
        .is_none()
    {
        if !items.is_empty() {
            move_elements(agent, &array.object, 0..array.length, items.len() as u64, Direction::Descending)?;
            set_elements(agent, &array.object, 0, items)?;
        }
        set_length(agent, &array.object, length)?;
    }
    Ok(length.into())
}

/// <https://tc39.es/ecma262/#sec-array.prototype.splice>
pub(super) fn splice(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (array, items) = (Arrays::open(agent, arguments.this)?, arguments.rest(2));
    let (deleted, length) = spliced_range(agent, arguments, array.length)?;
    let result = copy_range(agent, &array, deleted.clone())?;
    let stored_range = deleted.start as usize..deleted.end as usize;
    if let Some(moved) = array.edit(deleted.clone(), length, |elements| splice_stored(elements, stored_range, items)) {
        return agent.burn(moved as u64).map(|()| result.into());
    }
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

/// Moves whichever end is shorter, and gives the amount of work that this took.
fn splice_stored(elements: &mut VecDeque<Option<Value>>, deleted: Range<usize>, items: &[Value]) -> usize {
    let replaced = items.len().min(deleted.len());
    let (at, inserted) = (deleted.start + replaced, &items[replaced..]);
    elements.range_mut(deleted.start..at).zip(items).for_each(|(element, item)| *element = Some(item.clone()));
    if items.len() == deleted.len() {
        return replaced;
    }
    elements.drain(at..deleted.end);
    if !inserted.is_empty() {
        elements.rotate_left(at);
        elements.extend(inserted.iter().cloned().map(Some));
        elements.rotate_right(at + inserted.len());
    }
    items.len() + at.min(elements.len() - at) / 16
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
    if fill_new_array(agent, &array.object, &indices, &arguments[0])?.is_none() {
        indices.try_for_each(|index| set_element(agent, &array.object, index, arguments[0].clone()))?;
    }
    Ok(array.object.into())
}

/// The short cut for `Array(n).fill(value)`.
fn fill_new_array(agent: &Agent, array: &Object, indices: &Range<u64>, value: &Value) -> Completion<Option<()>> {
    let fits = array.as_growable_array().is_some_and(|length| indices.start == 0 && indices.end <= length.get().into());
    if !fits || !array.0.storage.borrow().elements.is_empty() || !has_only_stored_elements(array) {
        return Ok(None);
    }
    let count = indices.end as usize;
    agent.burn(indices.end)?;
    agent.reserve(count.saturating_mul(size_of::<Value>()))?;
    array.note_layout_change();
    array.touch_elements(indices.clone());
    Ok(array.0.storage.borrow_mut().elements.edit_dense(|elements| elements.resize(count, Some(value.clone()))))
}

/// <https://tc39.es/ecma262/#sec-array.prototype.reverse>
pub(super) fn reverse(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let array = Arrays::open(agent, arguments.this)?;
    let (object, length) = (&array.object, array.length);
    if array.edit(0..length, length, |elements| elements.make_contiguous().reverse()).is_some() {
        return agent.burn(length).map(|()| object.into());
    }
    let (mut lowers, mut skipped) = (0..length / 2, 0);
    while let Some(lower) = Direction::Ascending.take(&mut lowers, skipped) {
        let upper = length - lower - 1;
        let lower_value = get_element_if_present(agent, object, lower)?;
        let upper_value = get_element_if_present(agent, object, upper)?;
        if lower_value.is_some() || upper_value.is_some() {
            set_or_delete_element(agent, object, lower, upper_value)?;
            set_or_delete_element(agent, object, upper, lower_value)?;
        }
        let holes_above = holes_ahead(object, &lowers, Direction::Ascending);
        skipped = holes_above.min(holes_ahead(object, &(0..upper), Direction::Descending));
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
    let mut skipped = 0;
    while let Some(index) = direction.take(&mut from, skipped) {
        let value = get_element_if_present(agent, object, index)?;
        let is_hole = value.is_none();
        set_or_delete_element(agent, object, destination(index), value)?;
        skipped = if is_hole { holes_ahead(object, &from, direction) } else { 0 };
        if skipped > 0 {
            skipped = skipped.min(holes_ahead(object, &(destination(from.start)..destination(from.end)), direction));
        }
    }
    Ok(())
}

pub(super) fn delete_elements(
    agent: &mut Agent,
    object: &Object,
    mut indices: Range<u64>,
    direction: Direction,
) -> Completion<()> {
    let mut skipped = 0;
    while let Some(index) = direction.take(&mut indices, skipped) {
        set_or_delete_element(agent, object, index, None)?;
        skipped = holes_ahead(object, &indices, direction);
    }
    Ok(())
}
