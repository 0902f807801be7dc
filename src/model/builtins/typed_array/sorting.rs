//! Sorting typed arrays.

use std::cmp::Ordering;

use super::creation::typed_array_create_same_type;
use super::{Validated, validate_typed_array};
use crate::model::builtins::array::array_like::Holes;
use crate::model::builtins::array::creation::optional_callable;
use crate::model::builtins::array::sorting::sort_indexed_properties;
use crate::model::door::shortcut;
use crate::model::events::{operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{call, set_element, to_number};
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
    let sorted = sort_indexed_properties(
        agent,
        source.object,
        source.length as u64,
        compare_typed_array_elements,
        comparator,
        Holes::ReadThrough,
    )?;
    (0..).zip(sorted).try_for_each(|(index, value)| set_element(agent, target, index, value))?;
    Ok(target.into())
}

#[spec(operation, "CompareTypedArrayElements", "sec-comparetypedarrayelements")]
fn compare_typed_array_elements(
    agent: &mut Agent,
    x: &Value,
    y: &Value,
    comparator: Option<&Object>,
) -> Completion<f64> {
    if let Some(comparator) = comparator {
        let result = call(agent, comparator, Value::UNDEFINED, &[x.clone(), y.clone()])?;
        let result = to_number(agent, &result)?;
        return Ok(if result.is_nan() { 0.0 } else { result });
    }
    let order = match (x, y, x.as_number().zip(y.as_number())) {
        (_, _, Some((x, y))) if x.is_nan() || y.is_nan() => x.is_nan().cmp(&y.is_nan()),
        // In this order -0 comes before +0.
        (_, _, Some((x, y))) => x.total_cmp(&y),
        (Value::BigInt(x), Value::BigInt(y), _) => (**x).cmp(y),
        _ => Ordering::Equal,
    };
    Ok((order as i8).into())
}
