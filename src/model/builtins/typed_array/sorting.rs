//! Sorting typed arrays.

use std::cmp::Ordering;

use super::creation::typed_array_create_same_type;
use super::{Validated, validate_typed_array};
use crate::model::builtins::array::array_like::{ArrayLike, Holes};
use crate::model::builtins::array::creation::optional_callable;
use crate::model::builtins::array::sorting::{call_comparator, merge_sort, read_items};
use crate::model::door::shortcut;
use crate::model::execution::Agent;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::set_element;
use crate::model::types::{Completion, Value};

/// <https://tc39.es/ecma262/#sec-%typedarray%.prototype.sort>
pub(super) fn sort(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let comparator = optional_callable(agent, &arguments[0])?;
    let source = validate_typed_array(agent, arguments.this)?;
    sort_into(agent, &source, source.object, comparator)
}

/// <https://tc39.es/ecma262/#sec-%typedarray%.prototype.tosorted>
pub(super) fn to_sorted(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let comparator = optional_callable(agent, &arguments[0])?;
    let source = validate_typed_array(agent, arguments.this)?;
    let result = typed_array_create_same_type(agent, source.array, source.length)?;
    sort_into(agent, &source, &result, comparator)
}

fn sort_into(
    agent: &mut Agent,
    source: &Validated<'_>,
    target: &Object,
    comparator: Option<&Object>,
) -> Completion<Value> {
    shortcut!(typed_arrays::sort(agent, source.object, target, comparator));
    let items = read_items(
        agent,
        &ArrayLike { object: source.object.clone(), length: source.length as u64 },
        Holes::ReadThrough,
    )?;
    let sorted = merge_sort(agent, items, |agent, x, y| compare_typed_array_elements(agent, x, y, comparator))?;
    (0..).zip(sorted).try_for_each(|(index, value)| set_element(agent, target, index, value))?;
    Ok(target.into())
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
