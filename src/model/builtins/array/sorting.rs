//! Sorting, with a stable merge sort that a comparator may interrupt or contradict.

use std::mem::take;

use super::array_like::{Holes, Indices};
use super::creation::optional_callable;
use crate::ground::heap::bytes::Charge;
use crate::model::builtins::growth::append;
use crate::model::door::{shortcut, tell_optimizer};
use crate::model::events::{builtin, closure, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::array::array_create;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::OnFailure::Throw;
use crate::model::operations::{
    LeftFirst, call, create_data_property_or_throw, delete_property_or_throw, get, has_property, index_to_string,
    is_less_than, length_of_array_like, set, to_number, to_object, to_string,
};
use crate::model::types::{Completion, Value};

#[spec(builtin, "Array.prototype.sort", "sec-array.prototype.sort")]
pub(super) fn sort(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let comparator = optional_callable(agent, &arguments[0])?;
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    let sorted = sort_indexed_properties(agent, &object, length, sort_compare, comparator, Holes::Skip)?;
    let item_count = sorted.len() as u64;
    for (j, value) in (0..).zip(sorted) {
        set(agent, &object, &index_to_string(agent, j), value, Throw)?;
    }
    let mut indices = Indices::ascending(item_count..length);
    while let Some(j) = indices.next(agent)? {
        delete_property_or_throw(agent, &object, &index_to_string(agent, j))?;
        tell_optimizer!(arrays::skip_holes(agent, &object, &mut indices));
    }
    Ok(object.into())
}

#[spec(closure, "Array.prototype.sort"(x, y), "sec-array.prototype.sort", "sortCompare")]
#[inline]
fn sort_compare(agent: &mut Agent, x: &Value, y: &Value, comparator: Option<&Object>) -> Completion<f64> {
    compare_array_elements(agent, x, y, comparator)
}

#[spec(builtin, "Array.prototype.toSorted", "sec-array.prototype.tosorted")]
pub(super) fn to_sorted(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let comparator = optional_callable(agent, &arguments[0])?;
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    let array = array_create(agent, length, None)?;
    let sorted = sort_indexed_properties(agent, &object, length, to_sorted_compare, comparator, Holes::ReadThrough)?;
    for (j, value) in (0..).zip(sorted) {
        create_data_property_or_throw(agent, &array, &index_to_string(agent, j), value)?;
    }
    Ok(array.into())
}

#[spec(closure, "Array.prototype.toSorted"(x, y), "sec-array.prototype.tosorted", "sortCompare")]
#[inline]
fn to_sorted_compare(agent: &mut Agent, x: &Value, y: &Value, comparator: Option<&Object>) -> Completion<f64> {
    compare_array_elements(agent, x, y, comparator)
}

/// `comparator` is what `sort_compare` captures.
#[spec(operation, "SortIndexedProperties"(object, length, text("an Abstract Closure"), holes), "sec-sortindexedproperties")]
pub(crate) fn sort_indexed_properties(
    agent: &mut Agent,
    object: &Object,
    length: u64,
    sort_compare: impl Fn(&mut Agent, &Value, &Value, Option<&Object>) -> Completion<f64>,
    comparator: Option<&Object>,
    holes: Holes,
) -> Completion<Vec<Value>> {
    let mut items = Vec::new();
    let mut indices = Indices::ascending(0..length);
    while let Some(k) = indices.next(agent)? {
        let key = index_to_string(agent, k);
        if holes == Holes::Skip && !has_property(agent, object, &key)? {
            tell_optimizer!(arrays::skip_holes(agent, object, &mut indices));
            continue;
        }
        let value = get(agent, object, &key)?;
        append(agent, &mut items, value)?;
    }
    shortcut!(arrays::sort_by_text(agent, object, &mut items, comparator));
    agent.recurse(|agent| merge_sort(agent, items, |agent, x, y| Ok(sort_compare(agent, x, y, comparator)? < 0.0)))
}

#[spec(operation, "CompareArrayElements", "sec-comparearrayelements")]
#[inline]
fn compare_array_elements(agent: &mut Agent, x: &Value, y: &Value, comparator: Option<&Object>) -> Completion<f64> {
    match (x, y) {
        (Value::Undefined, Value::Undefined) => return Ok(0.0),
        (Value::Undefined, _) => return Ok(1.0),
        (_, Value::Undefined) => return Ok(-1.0),
        _ => {}
    }
    if let Some(comparator) = comparator {
        let result = call(agent, comparator, Value::UNDEFINED, &[x.clone(), y.clone()])?;
        let result = to_number(agent, &result)?;
        return Ok(if result.is_nan() { 0.0 } else { result });
    }
    let x_string = to_string(agent, x)?.into();
    let y_string = to_string(agent, y)?.into();
    if is_less_than(agent, &x_string, &y_string, LeftFirst::Yes)? == Some(true) {
        return Ok(-1.0);
    }
    if is_less_than(agent, &y_string, &x_string, LeftFirst::Yes)? == Some(true) {
        return Ok(1.0);
    }
    Ok(0.0)
}

/// The standard library's sorts cannot be stopped, and may panic if `precedes` is inconsistent.
pub(crate) fn merge_sort<T: Default>(
    agent: &mut Agent,
    mut items: Vec<T>,
    precedes: impl Fn(&mut Agent, &T, &T) -> Completion<bool>,
) -> Completion<Vec<T>> {
    let bytes = items.len() * size_of::<T>() * 3 / 2;
    agent.reserve(bytes)?;
    let _charge = Charge::new(bytes);
    sort_slice(&mut items, &mut Vec::new(), &mut |x, y| agent.burn(1).and_then(|()| precedes(agent, x, y)))?;
    Ok(items)
}

/// As in other engines, `precedes` is given the later item first.
fn sort_slice<T: Default>(
    items: &mut [T],
    left: &mut Vec<T>,
    precedes: &mut impl FnMut(&T, &T) -> Completion<bool>,
) -> Completion<()> {
    /// From this length, it pays to ask whether the halves are in order already.
    const MIN_CHECKED: usize = 16;
    if items.len() < 2 {
        return Ok(());
    }
    let middle = items.len() / 2;
    sort_slice(&mut items[..middle], left, precedes)?;
    sort_slice(&mut items[middle..], left, precedes)?;
    if items.len() >= MIN_CHECKED && !precedes(&items[middle], &items[middle - 1])? {
        return Ok(());
    }
    left.extend(items[..middle].iter_mut().map(take));
    let (mut right, mut out) = (middle, 0);
    for item in left.drain(..) {
        while right < items.len() && precedes(&items[right], &item)? {
            items.swap(out, right);
            (out, right) = (out + 1, right + 1);
        }
        items[out] = item;
        out += 1;
    }
    Ok(())
}
