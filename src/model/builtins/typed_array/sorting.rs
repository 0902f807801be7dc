//! Sorting typed arrays.

use std::cmp::Ordering;

use super::creation::{finish, initialize_from_typed_array};
use super::{Validated, validate_typed_array};
use crate::model::builtins::array::creation::optional_callable;
use crate::model::builtins::array::sorting::{call_comparator, merge_sort};
use crate::model::door::shortcut;
use crate::model::execution::Agent;
use crate::model::objects::typed_array::TypedArray;
use crate::model::objects::{Arguments, Object};
use crate::model::types::{Completion, Value};

/// <https://tc39.es/ecma262/#sec-%typedarray%.prototype.sort>
pub(super) fn sort(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let comparator = optional_callable(agent, &arguments[0])?;
    let Validated { object, array, length } = validate_typed_array(agent, arguments.this)?;
    sort_elements(agent, array, length, comparator).map(|()| object.into())
}

/// <https://tc39.es/ecma262/#sec-%typedarray%.prototype.tosorted>
pub(super) fn to_sorted(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let comparator = optional_callable(agent, &arguments[0])?;
    let source = validate_typed_array(agent, arguments.this)?.array;
    let result = initialize_from_typed_array(agent, source.element_type, source)?;
    sort_elements(agent, &result, result.length(), comparator)?;
    Ok(finish(agent, result))
}

#[doc(alias = "CompareTypedArrayElements")]
fn sort_elements(agent: &mut Agent, array: &TypedArray, length: usize, comparator: Option<&Object>) -> Completion<()> {
    agent.burn(length as u64)?;
    shortcut!(typed_arrays::sort(agent, array, length, comparator));
    const BYTES_PER_BIG_INT: usize = 80;
    let item_size = size_of::<Value>() + if array.element_type.is_big_int() { BYTES_PER_BIG_INT } else { 0 };
    agent.reserve(length.saturating_mul(item_size))?;
    let items = (0..length).map_while(|index| array.read_element(index)).collect();
    let sorted = merge_sort(agent, items, |agent, x, y| compare_typed_array_elements(agent, x, y, comparator))?;
    sorted.iter().enumerate().try_for_each(|(index, value)| array.set_element(agent, index, value))
}

/// With no comparator, -0 comes before +0, and NaN last.
///
/// <https://tc39.es/ecma262/#sec-comparetypedarrayelements>
#[doc(alias = "CompareTypedArrayElements")]
fn compare_typed_array_elements(
    agent: &mut Agent,
    x: &Value,
    y: &Value,
    comparator: Option<&Object>,
) -> Completion<Ordering> {
    if let Some(comparator) = comparator {
        return call_comparator(agent, comparator, x, y);
    }
    agent.burn(1)?;
    Ok(match (x, y, x.as_number().zip(y.as_number())) {
        (Value::BigInt(x), Value::BigInt(y), _) => (**x).cmp(y),
        (_, _, Some((x, y))) if x.is_nan() || y.is_nan() => x.is_nan().cmp(&y.is_nan()),
        (_, _, numbers) => numbers.map_or(Ordering::Equal, |(x, y)| x.total_cmp(&y)),
    })
}
