//! Reading and writing one element where it is stored.

use super::{arrays, properties};
use crate::model::execution::Agent;
use crate::model::objects::array::ArrayLength;
use crate::model::objects::{Object, ObjectKind};
use crate::model::types::{Completion, PropertyKey, Value, key};

/// The element, if it is an own plain value, so that reading it runs no JavaScript.
#[inline(always)]
pub(crate) fn plain_element(object: &Object, index: usize) -> Option<Value> {
    match object.kind() {
        ObjectKind::TypedArray(array) => array.read_element(index),
        ObjectKind::Exotic(exotic) => exotic.peek_element(object, index),
        _ => object.dense_element(index),
    }
}

/// Whether neither the object nor a prototype has this element, as after the end of an array.
pub(crate) fn is_missing(object: &Object, index: usize) -> bool {
    let is_unstored = !object.has_sparse_elements() && object.dense_element(index).is_none();
    index < u32::MAX as usize && is_unstored && has_only_stored_elements(object)
}

/// Does \[\[Set]], if that runs no JavaScript.
#[inline(always)]
pub(crate) fn store_element(object: &Object, index: usize, value: &Value) -> Option<()> {
    match object.kind() {
        ObjectKind::TypedArray(array) => array.write_number(index, value).then_some(()),
        ObjectKind::Exotic(_) => None,
        _ => object.overwrite_dense_element(index, value).or_else(|| add_element(object, index, value)),
    }
}

/// Fills a hole of an array, or appends to it, if no prototype could have a say.
#[inline(never)]
pub(super) fn add_element(array: &Object, index: usize, value: &Value) -> Option<()> {
    let length = growable_length(array).filter(|_| has_only_stored_elements(array))?;
    array.edit_dense(|elements| {
        // Whether a long array should grow, or turn sparse, is for the full operation to decide.
        if index == elements.len() && (index < elements.capacity() || index < 64) {
            elements.push_back(None);
        }
        *elements.get_mut(index)? = Some(value.clone());
        length.set(length.get().max(index as u32 + 1));
        Some(())
    })?
}

/// The length of an array that accepts new elements at any index.
#[inline]
pub(super) fn growable_length(array: &Object) -> Option<&ArrayLength> {
    array.as_array().filter(|length| length.is_writable() && array.allows_new_properties())
}

/// Whether an index that the object does not store is no property of it at all.
#[inline]
pub(super) fn has_only_stored_elements(object: &Object) -> bool {
    /// Beyond this, the check would cost more than it saves.
    const MAX_ANCESTORS: usize = 8;
    fn inherits_none(object: &Object, ancestors: usize) -> bool {
        let has_none =
            |parent: &Object| ancestors > 0 && parent.has_no_elements() && inherits_none(parent, ancestors - 1);
        object.as_exotic().is_none() && object.with_prototype(|parent| parent.is_none_or(has_none))
    }
    inherits_none(object, MAX_ANCESTORS)
}

#[inline(always)]
pub(crate) fn get(_: &Agent, object: &Object, key: &PropertyKey) -> Option<Completion<Value>> {
    let &PropertyKey::Index(index) = key else { return None };
    plain_element(object, index as usize).map(Ok)
}

#[inline(always)]
pub(crate) fn has(_: &Agent, object: &Object, key: &PropertyKey) -> Option<Completion<bool>> {
    let &PropertyKey::Index(index) = key else { return properties::has(object, key).map(Ok) };
    let is_stored = match object.as_exotic() {
        Some(_) => plain_element(object, index as usize).is_some(),
        None => object.read_dense(|elements| elements.get(index as usize).is_some_and(Option::is_some))?,
    };
    is_stored.then_some(Ok(true))
}

/// Set, if that runs no JavaScript.
#[inline]
pub(crate) fn set(_: &Agent, object: &Object, key: &PropertyKey, value: &Value) -> Option<Completion<()>> {
    match key {
        &PropertyKey::Index(index) => store_element(object, index as usize, value),
        _ if object.as_array().is_some() && key == key!("length") => arrays::set_length(object, value),
        _ => properties::assign(object, key, value),
    }
    .map(Ok)
}

/// CreateDataPropertyOrThrow, just past the elements that an array stores or of a new name.
#[inline]
pub(crate) fn append(_: &Agent, array: &Object, key: &PropertyKey, value: &Value) -> Option<Completion<()>> {
    let &PropertyKey::Index(index) = key else { return properties::add(array, key, value).map(Ok) };
    let length = growable_length(array)?;
    array
        .edit_dense(|elements| (elements.len() == index as usize).then(|| elements.push_back(Some(value.clone()))))??;
    length.set(length.get().max(index + 1));
    Some(Ok(()))
}
