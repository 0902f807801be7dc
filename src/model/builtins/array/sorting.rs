//! Sorting, with a stable merge sort that a comparator may interrupt or contradict.

use std::cmp::Ordering;
use std::mem::take;

use super::array_like::{ArrayLike, Arrays, Direction, Family, Holes};
use super::creation::optional_callable;
use super::mutation::delete_elements;
use crate::ground::heap::bytes::Charge;
use crate::model::builtins::growth::append;
use crate::model::door::shortcut;
use crate::model::execution::Agent;
use crate::model::objects::array::array_create;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{create_element, set_element, to_number, to_string};
use crate::model::types::{Completion, Value};

/// <https://tc39.es/ecma262/#sec-array.prototype.sort>
pub(super) fn sort(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let comparator = optional_callable(agent, &arguments[0])?;
    let array = Arrays::open(agent, arguments.this)?;
    let sorted = sort_array_elements(agent, &array, comparator, Holes::Skip)?;
    let count = sorted.len() as u64;
    (0..).zip(sorted).try_for_each(|(index, value)| set_element(agent, &array.object, index, value))?;
    delete_elements(agent, &array.object, count..array.length, Direction::Ascending)?;
    Ok(array.object.into())
}

/// <https://tc39.es/ecma262/#sec-array.prototype.tosorted>
pub(super) fn to_sorted(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let comparator = optional_callable(agent, &arguments[0])?;
    let source = Arrays::open(agent, arguments.this)?;
    let array = array_create(agent, source.length, None)?;
    let sorted = sort_array_elements(agent, &source, comparator, Holes::ReadThrough)?;
    (0..).zip(sorted).try_for_each(|(index, value)| create_element(agent, &array, index, value))?;
    Ok(array.into())
}

fn sort_array_elements(
    agent: &mut Agent,
    array: &ArrayLike,
    comparator: Option<&Object>,
    holes: Holes,
) -> Completion<Vec<Value>> {
    let mut items = read_items(agent, array, holes)?;
    shortcut!(arrays::sort_by_text(agent, &mut items, comparator));
    merge_sort(agent, items, |agent, x, y| compare_array_elements(agent, x, y, comparator))
}

/// The first half of SortIndexedProperties. [`merge_sort`] is the second.
///
/// <https://tc39.es/ecma262/#sec-sortindexedproperties>
#[doc(alias = "SortIndexedProperties")]
pub(crate) fn read_items(agent: &mut Agent, array: &ArrayLike, holes: Holes) -> Completion<Vec<Value>> {
    let (mut items, mut elements) = (Vec::new(), array.elements(holes));
    while let Some((_, value)) = elements.next(agent)? {
        append(agent, &mut items, value)?;
    }
    Ok(items)
}

/// <https://tc39.es/ecma262/#sec-comparearrayelements>
#[doc(alias = "CompareArrayElements")]
#[inline]
fn compare_array_elements(
    agent: &mut Agent,
    x: &Value,
    y: &Value,
    comparator: Option<&Object>,
) -> Completion<Ordering> {
    agent.burn(1)?;
    match comparator {
        _ if x.is_undefined() || y.is_undefined() => Ok(x.is_undefined().cmp(&y.is_undefined())),
        Some(comparator) => call_comparator(agent, comparator, x, y),
        None => Ok(to_string(agent, x)?.cmp(&to_string(agent, y)?)),
    }
}

/// The sign of what the comparator gives, with NaN as zero.
#[inline]
pub(crate) fn call_comparator(agent: &mut Agent, comparator: &Object, x: &Value, y: &Value) -> Completion<Ordering> {
    let result = comparator.call(agent, Value::UNDEFINED, &[x.clone(), y.clone()])?;
    Ok(to_number(agent, &result)?.partial_cmp(&0.0).unwrap_or(Ordering::Equal))
}

/// The standard library's sorts cannot be stopped, and may panic if `compare` is inconsistent.
pub(crate) fn merge_sort<T: Default>(
    agent: &mut Agent,
    mut items: Vec<T>,
    compare: impl Fn(&mut Agent, &T, &T) -> Completion<Ordering>,
) -> Completion<Vec<T>> {
    let bytes = items.len() * size_of::<T>() * 3 / 2;
    agent.reserve(bytes)?;
    let _charge = Charge::new(bytes);
    sort_slice(&mut items, &mut Vec::new(), &mut |x, y| compare(agent, x, y).map(Ordering::is_lt))?;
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
