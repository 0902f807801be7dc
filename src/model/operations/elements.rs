//! The operations on objects (7.3) for a key that is an integer, with short cuts for elements that are stored densely.

use std::ops::Range;

use super::{OnFailure, create_data_property_or_throw, delete_property_or_throw, get, set, to_integer_or_infinity};
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::objects::typed_array::TypedArray;
use crate::model::types::{Completion, Value, key};

/// The element, if it is an own plain value, so that reading it runs no JavaScript.
#[inline(always)]
pub(crate) fn dense_element(object: &Object, index: u64) -> Option<Value> {
    if let Some(exotic) = object.as_exotic() {
        return exotic.peek_element(object, index.try_into().ok()?);
    }
    object.0.storage.borrow().elements.dense_value(index.try_into().ok()?).cloned()
}

/// Replaces an own plain element that is stored densely, and answers whether there was one.
#[inline(always)]
pub(crate) fn overwrite_dense_element(object: &Object, index: usize, value: &Value) -> bool {
    // A timeline must hear of the change, which it does on the slow path.
    if object.as_exotic().is_some() || object.0.is_recorded() {
        return false;
    }
    object.0.storage.borrow_mut().elements.dense_value_mut(index).map(|element| element.set(value.clone())).is_some()
}

/// Get.
#[inline]
pub(crate) fn get_element(agent: &mut Agent, object: &Object, index: u64) -> Completion<Value> {
    agent.burn(1)?;
    dense_element(object, index).map_or_else(|| get(agent, object, &index.into()), Ok)
}

/// HasProperty and then, if there is one, Get.
#[inline]
pub(crate) fn get_element_if_present(agent: &mut Agent, object: &Object, index: u64) -> Completion<Option<Value>> {
    agent.burn(1)?;
    if let Some(value) = dense_element(object, index) {
        return Ok(Some(value));
    }
    let key = index.into();
    object.has_property(agent, &key)?.then(|| get(agent, object, &key)).transpose()
}

/// Set, which throws if the object refuses.
#[inline]
pub(crate) fn set_element(agent: &mut Agent, object: &Object, index: u64, value: Value) -> Completion<()> {
    agent.burn(1)?;
    if index.try_into().is_ok_and(|index| overwrite_dense_element(object, index, &value)) {
        return Ok(());
    }
    if let (Some(array), Ok(index)) = (object.slots::<TypedArray>(), index.try_into()) {
        return array.set_element(agent, index, &value);
    }
    set(agent, object, &index.into(), value, OnFailure::Throw)
}

/// Set, or DeletePropertyOrThrow for a hole.
pub(crate) fn set_or_delete_element(
    agent: &mut Agent,
    object: &Object,
    index: u64,
    value: Option<Value>,
) -> Completion<()> {
    match value {
        Some(value) => set_element(agent, object, index, value),
        None => agent.burn(1).and_then(|()| delete_property_or_throw(agent, object, &index.into())),
    }
}

/// CreateDataPropertyOrThrow.
#[inline]
pub(crate) fn create_element(agent: &mut Agent, object: &Object, index: u64, value: Value) -> Completion<()> {
    let mut value = Some(value);
    if let Some(length) = object.as_growable_array()
        && index < u32::MAX.into()
    {
        object.note_layout_change();
        object.touch_elements(index..index);
        object.0.storage.borrow_mut().elements.edit_dense(|elements| {
            if elements.len() as u64 == index {
                elements.push_back(value.take());
                length.set(length.get().max(index as u32 + 1));
            }
        });
    }
    value.map_or(Ok(()), |value| create_data_property_or_throw(agent, object, &index.into(), value))
}

/// Sets `length`, and throws if the object refuses.
#[inline]
pub(crate) fn set_length(agent: &mut Agent, object: &Object, length: u64) -> Completion<()> {
    if object.as_array().is_some_and(|current| current.is_writable() && u64::from(current.get()) == length) {
        return Ok(());
    }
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
