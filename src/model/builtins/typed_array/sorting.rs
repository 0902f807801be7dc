//! Sorting typed arrays.

use std::cmp::Ordering;

use super::creation::typed_array_create_same_type;
use super::validate_typed_array;
use crate::model::builtins::array::array_like::Holes;
use crate::model::builtins::array::creation::optional_callable;
use crate::model::builtins::array::sorting::sort_indexed_properties;
use crate::model::builtins::array_buffer::values::Order;
use crate::model::door::shortcut;
use crate::model::events::{builtin, closure, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::typed_array::TypedArrayRef;
use crate::model::objects::typed_array::typed_array_length;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::OnFailure::Throw;
use crate::model::operations::{call, index_to_string, set, to_number};
use crate::model::types::{Completion, Value};

#[spec(builtin, "%TypedArray%.prototype.sort", "sec-%typedarray%.prototype.sort")]
pub(super) fn sort(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let comparator = optional_callable(agent, &arguments[0])?;
    let witness = validate_typed_array(agent, arguments.this, Order::SeqCst)?;
    let (object, length) = (witness.array.object, typed_array_length(agent, witness));
    shortcut!(typed_arrays::sort(agent, &witness.array, witness.array, length, comparator));
    let sorted = sort_indexed_properties(agent, object, length, sort_compare, comparator, Holes::ReadThrough)?;
    for (j, value) in (0..).zip(sorted) {
        set(agent, object, &index_to_string(agent, j), value, Throw)?;
    }
    Ok(object.into())
}

#[spec(closure, "%TypedArray%.prototype.sort"(x, y), "sec-%typedarray%.prototype.sort", "sortCompare")]
#[inline]
fn sort_compare(agent: &mut Agent, x: &Value, y: &Value, comparator: Option<&Object>) -> Completion<f64> {
    compare_typed_array_elements(agent, x, y, comparator)
}

#[spec(builtin, "%TypedArray%.prototype.toSorted", "sec-%typedarray%.prototype.tosorted")]
pub(super) fn to_sorted(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let comparator = optional_callable(agent, &arguments[0])?;
    let witness = validate_typed_array(agent, arguments.this, Order::SeqCst)?;
    let (object, length) = (witness.array.object, typed_array_length(agent, witness));
    let result = typed_array_create_same_type(agent, witness.array, length)?;
    shortcut!(typed_arrays::sort(agent, &witness.array, TypedArrayRef::of(&result), length, comparator));
    let sorted = sort_indexed_properties(agent, object, length, to_sorted_compare, comparator, Holes::ReadThrough)?;
    for (j, value) in (0..).zip(sorted) {
        set(agent, &result, &index_to_string(agent, j), value, Throw)?;
    }
    Ok(result.into())
}

#[spec(closure, "%TypedArray%.prototype.toSorted"(x, y), "sec-%typedarray%.prototype.tosorted", "sortCompare")]
#[inline]
fn to_sorted_compare(agent: &mut Agent, x: &Value, y: &Value, comparator: Option<&Object>) -> Completion<f64> {
    compare_typed_array_elements(agent, x, y, comparator)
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
