//! The methods that look for one element.

use std::ops::Range;

use super::array_like::{ArrayLike, Direction, Family, Holes};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::operations::{
    get_element, require_callable, to_clamped_position, to_integer_or_infinity, to_relative_index,
};
use crate::model::types::{Completion, Value};

fn index_or_minus_one(index: Option<u64>) -> Value {
    index.map_or(Value::Integer(-1), Value::from)
}

/// <https://tc39.es/ecma262/#sec-array.prototype.at>
pub(crate) fn at<F: Family>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let array = F::open(agent, arguments.this)?;
    let index = to_relative_index(agent, &arguments[0], array.length)?;
    index.map_or(Ok(Value::Undefined), |index| get_element(agent, &array.object, index))
}

/// <https://tc39.es/ecma262/#sec-array.prototype.includes>
pub(crate) fn includes<F: Family>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let array = F::open(agent, arguments.this)?;
    let (wanted, indices) = (&arguments[0], indices_from(agent, &array, &arguments[1])?);
    let walk = array.walk(indices, Direction::Ascending, Holes::ReadThrough);
    Ok(walk.position(agent, |element| wanted.is_same_but_for_zeros(element))?.is_some().into())
}

/// <https://tc39.es/ecma262/#sec-array.prototype.indexof>
pub(crate) fn index_of<F: Family>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let array = F::open(agent, arguments.this)?;
    let (wanted, indices) = (&arguments[0], indices_from(agent, &array, &arguments[1])?);
    let walk = array.walk(indices, Direction::Ascending, Holes::Skip);
    walk.position(agent, |element| wanted.strictly_equals(element)).map(index_or_minus_one)
}

/// An empty array does not even convert `from_index`.
fn indices_from(agent: &mut Agent, array: &ArrayLike, from_index: &Value) -> Completion<Range<u64>> {
    if array.length == 0 || from_index.is_undefined() {
        return Ok(0..array.length);
    }
    Ok(to_clamped_position(agent, from_index, array.length)?..array.length)
}

/// <https://tc39.es/ecma262/#sec-array.prototype.lastindexof>
pub(crate) fn last_index_of<F: Family>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let array = F::open(agent, arguments.this)?;
    let mut end = array.length;
    if let (Some(from_index), 1..) = (arguments.values.get(1), array.length) {
        let relative = to_integer_or_infinity(agent, from_index)?;
        end = end.min((if relative < 0.0 { end as f64 + relative } else { relative } + 1.0) as u64);
    }
    let (wanted, walk) = (&arguments[0], array.walk(0..end, Direction::Descending, Holes::Skip));
    walk.position(agent, |element| wanted.strictly_equals(element)).map(index_or_minus_one)
}

/// <https://tc39.es/ecma262/#sec-array.prototype.find>
pub(crate) fn find<F: Family>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(find_via_predicate::<F>(agent, arguments, Direction::Ascending)?.1)
}

/// <https://tc39.es/ecma262/#sec-array.prototype.findindex>
pub(crate) fn find_index<F: Family>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(find_via_predicate::<F>(agent, arguments, Direction::Ascending)?.0)
}

/// <https://tc39.es/ecma262/#sec-array.prototype.findlast>
pub(crate) fn find_last<F: Family>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(find_via_predicate::<F>(agent, arguments, Direction::Descending)?.1)
}

/// <https://tc39.es/ecma262/#sec-array.prototype.findlastindex>
pub(crate) fn find_last_index<F: Family>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(find_via_predicate::<F>(agent, arguments, Direction::Descending)?.0)
}

/// The index and the value.
///
/// <https://tc39.es/ecma262/#sec-findviapredicate>
#[doc(alias = "FindViaPredicate")]
fn find_via_predicate<F: Family>(
    agent: &mut Agent,
    arguments: &Arguments<'_>,
    direction: Direction,
) -> Completion<(Value, Value)> {
    let array = F::open(agent, arguments.this)?;
    let predicate = require_callable(agent, &arguments[0])?;
    let mut elements = array.walk(0..array.length, direction, Holes::ReadThrough);
    while let Some((index, value)) = elements.next(agent)? {
        if array.visit(agent, predicate, &arguments[1], (index, value.clone()))?.is_truthy() {
            return Ok((index.into(), value));
        }
    }
    Ok((index_or_minus_one(None), Value::Undefined))
}
