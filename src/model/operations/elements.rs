//! The operations on objects (7.3) for a key that is an integer. Each first makes the key, by ToString.

use std::ops::Range;

use super::{OnFailure, create_data_property_or_throw, get, index_to_string, set, to_integer_or_infinity};
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::types::{Completion, Value, key};

/// Get.
#[inline]
pub(crate) fn get_element(agent: &mut Agent, object: &Object, index: u64) -> Completion<Value> {
    agent.burn(1)?;
    get(agent, object, &index_to_string(agent, index))
}

/// CreateDataPropertyOrThrow.
#[inline]
pub(crate) fn create_element(agent: &mut Agent, object: &Object, index: u64, value: Value) -> Completion<()> {
    create_data_property_or_throw(agent, object, &index_to_string(agent, index), value)
}

/// Sets `length`, and throws if the object refuses.
#[inline]
pub(crate) fn set_length(agent: &mut Agent, object: &Object, length: u64) -> Completion<()> {
    set(agent, object, key!("length"), length.into(), OnFailure::Throw)
}

/// A position that counts from the end if it is negative, brought within `0..=length`.
pub(crate) fn to_clamped_position(agent: &mut Agent, value: &Value, length: u64) -> Completion<u64> {
    let relative = to_integer_or_infinity(agent, value)?;
    Ok(if relative < 0.0 { length.saturating_sub(-relative as u64) } else { length.min(relative as u64) })
}

/// The positions between a `start` and an `end` argument, as `slice` reads them. The range never runs backwards.
pub(crate) fn to_clamped_range(agent: &mut Agent, start: &Value, end: &Value, length: u64) -> Completion<Range<u64>> {
    let start = to_clamped_position(agent, start, length)?;
    let end = if end.is_undefined() { length } else { to_clamped_position(agent, end, length)? };
    Ok(start..end.max(start))
}

/// An index that counts from the end if it is negative, unless it falls outside `0..length`.
pub(crate) fn to_relative_index(agent: &mut Agent, value: &Value, length: u64) -> Completion<Option<u64>> {
    let relative = to_integer_or_infinity(agent, value)?;
    Ok(if relative < 0.0 {
        length.checked_sub(-relative as u64)
    } else {
        Some(relative as u64).filter(|&at| at < length)
    })
}
