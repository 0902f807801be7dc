//! The methods that copy elements into a new array.

use std::ops::Range;

use super::array_like::{ArrayLike, Arrays, Direction, Family, Holes, require_safe_length};
use crate::model::execution::Agent;
use crate::model::objects::array::{array_create, array_species_create};
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{
    create_element, set_length, to_clamped_position, to_clamped_range, to_integer_or_infinity, to_relative_index,
};
use crate::model::types::{Completion, Value};

/// <https://tc39.es/ecma262/#sec-array.prototype.slice>
pub(super) fn slice(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let source = Arrays::open(agent, arguments.this)?;
    let indices = to_clamped_range(agent, &arguments[0], &arguments[1], source.length)?;
    copy_range(agent, &source, indices).map(Value::Object)
}

/// What `slice` gives, and `splice` too.
pub(super) fn copy_range(agent: &mut Agent, source: &ArrayLike, indices: Range<u64>) -> Completion<Object> {
    let count = indices.end - indices.start;
    let array = array_species_create(agent, &source.object, count)?;
    source.walk(indices, Direction::Ascending, Holes::Skip).copy_to(agent, &array, 0)?;
    set_length(agent, &array, count)?;
    Ok(array)
}

/// <https://tc39.es/ecma262/#sec-array.prototype.toreversed>
pub(super) fn to_reversed(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let source = Arrays::open(agent, arguments.this)?;
    let array = array_create(agent, source.length, None)?;
    let mut elements = source.walk(0..source.length, Direction::Descending, Holes::ReadThrough);
    while let Some((from, value)) = elements.next(agent)? {
        create_element(agent, &array, source.length - from - 1, value)?;
    }
    Ok(array.into())
}

/// The indices that `splice` or `toSpliced` replaces, and the length that results.
pub(super) fn spliced_range(
    agent: &mut Agent,
    arguments: &Arguments<'_>,
    length: u64,
) -> Completion<(Range<u64>, u64)> {
    let start = to_clamped_position(agent, &arguments[0], length)?;
    let count = match arguments.values {
        [] => 0,
        [_] => length - start,
        [_, count, ..] => (to_integer_or_infinity(agent, count)? as u64).min(length - start),
    };
    Ok((start..start + count, require_safe_length(agent, length - count + arguments.rest(2).len() as u64)?))
}

/// <https://tc39.es/ecma262/#sec-array.prototype.tospliced>
pub(super) fn to_spliced(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let source = Arrays::open(agent, arguments.this)?;
    let (skipped, _) = spliced_range(agent, arguments, source.length)?;
    copy_replacing(agent, &source, skipped, arguments.rest(2))
}

/// <https://tc39.es/ecma262/#sec-array.prototype.with>
pub(super) fn with(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let source = Arrays::open(agent, arguments.this)?;
    let index = to_relative_index(agent, &arguments[0], source.length)?;
    let index = index.ok_or_else(|| agent.range_error(format_args!("Invalid index: {}", arguments[0])))?;
    copy_replacing(agent, &source, index..index + 1, std::slice::from_ref(&arguments[1]))
}

fn copy_replacing(agent: &mut Agent, source: &ArrayLike, skipped: Range<u64>, items: &[Value]) -> Completion<Value> {
    let after_items = skipped.start + items.len() as u64;
    let array = array_create(agent, after_items + (source.length - skipped.end), None)?;
    source.walk(0..skipped.start, Direction::Ascending, Holes::ReadThrough).copy_to(agent, &array, 0)?;
    (skipped.start..).zip(items).try_for_each(|(index, item)| create_element(agent, &array, index, item.clone()))?;
    source.walk(skipped.end..source.length, Direction::Ascending, Holes::ReadThrough).copy_to(
        agent,
        &array,
        after_items,
    )?;
    Ok(array.into())
}
