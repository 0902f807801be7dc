//! The methods that copy elements into a new array.

use std::ops::Range;

use super::array_like::{Indices, require_safe_length};
use crate::model::door::{shortcut, tell_optimizer};
use crate::model::events::{builtin, spec};
use crate::model::execution::Agent;
use crate::model::objects::array::{array_create, array_species_create};
use crate::model::objects::{Arguments, Object};
use crate::model::operations::OnFailure::Throw;
use crate::model::operations::{
    create_data_property_or_throw, get, has_property, index_to_string, length_of_array_like, set, to_clamped_position,
    to_clamped_range, to_integer_or_infinity, to_object, to_relative_index,
};
use crate::model::types::{Completion, Value, key};

#[spec(builtin, "Array.prototype.slice", "sec-array.prototype.slice")]
pub(super) fn slice(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    let range = to_clamped_range(agent, &arguments[0], &arguments[1], length)?;
    let count = range.end - range.start;
    let array = array_species_create(agent, &object, count)?;
    copy_elements(agent, &object, range, &array, 0)?;
    set(agent, &array, key!("length"), count.into(), Throw)?;
    Ok(array.into())
}

/// The loop of `concat`, `slice` and `splice`. What `source` has in `range` comes to begin at `start` in `target`.
pub(super) fn copy_elements(
    agent: &mut Agent,
    source: &Object,
    range: Range<u64>,
    target: &Object,
    start: u64,
) -> Completion<()> {
    let (first, mut indices) = (range.start, Indices::ascending(range));
    shortcut!(arrays::copy_run(agent, source, &mut indices, target, start));
    while let Some(k) = indices.next(agent)? {
        let key = index_to_string(agent, k);
        if !has_property(agent, source, &key)? {
            tell_optimizer!(arrays::skip_holes(agent, source, &mut indices));
            continue;
        }
        let value = get(agent, source, &key)?;
        create_data_property_or_throw(agent, target, &index_to_string(agent, start + (k - first)), value)?;
    }
    Ok(())
}

#[spec(builtin, "Array.prototype.toReversed", "sec-array.prototype.toreversed")]
pub(super) fn to_reversed(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    let array = array_create(agent, length, None)?;
    let mut indices = Indices::ascending(0..length);
    while let Some(k) = indices.next(agent)? {
        let from = index_to_string(agent, length - k - 1);
        let key = index_to_string(agent, k);
        let value = get(agent, &object, &from)?;
        create_data_property_or_throw(agent, &array, &key, value)?;
    }
    Ok(array.into())
}

#[spec(builtin, "Array.prototype.toSpliced", "sec-array.prototype.tospliced")]
pub(super) fn to_spliced(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    let start = to_clamped_position(agent, &arguments[0], length)?;
    let (items, insert_count) = (arguments.rest(2), arguments.rest(2).len() as u64);
    let skip_count = match arguments.values {
        [] => 0,
        [_] => length - start,
        [_, count, ..] => (to_integer_or_infinity(agent, count)? as u64).min(length - start),
    };
    let new_length = require_safe_length(agent, length + insert_count - skip_count)?;
    let array = array_create(agent, new_length, None)?;
    // Step 16.
    let mut indices = Indices::ascending(0..start);
    shortcut!(arrays::copy_run(agent, &object, &mut indices, &array, 0));
    while let Some(write_index) = indices.next(agent)? {
        let key = index_to_string(agent, write_index);
        let value = get(agent, &object, &key)?;
        create_data_property_or_throw(agent, &array, &key, value)?;
    }
    for (write_index, item) in (start..).zip(items) {
        create_data_property_or_throw(agent, &array, &index_to_string(agent, write_index), item.clone())?;
    }
    let mut indices = Indices::ascending(start + skip_count..length);
    shortcut!(arrays::copy_run(agent, &object, &mut indices, &array, start + insert_count));
    while let Some(read_index) = indices.next(agent)? {
        let key = index_to_string(agent, read_index - skip_count + insert_count);
        let value = get(agent, &object, &index_to_string(agent, read_index))?;
        create_data_property_or_throw(agent, &array, &key, value)?;
    }
    Ok(array.into())
}

#[spec(builtin, "Array.prototype.with", "sec-array.prototype.with")]
pub(super) fn with(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    let Some(index) = to_relative_index(agent, &arguments[0], length)? else {
        return Err(agent.range_error(format_args!("Invalid index: {}", arguments[0])));
    };
    let array = array_create(agent, length, None)?;
    let mut indices = Indices::ascending(0..length);
    shortcut!(arrays::copy_run_with(agent, &object, &mut indices, &array, index, &arguments[1]));
    while let Some(k) = indices.next(agent)? {
        let key = index_to_string(agent, k);
        let value = if k == index { arguments[1].clone() } else { get(agent, &object, &key)? };
        create_data_property_or_throw(agent, &array, &key, value)?;
    }
    Ok(array.into())
}
