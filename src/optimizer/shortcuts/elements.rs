//! Reading and writing one element where it is stored.

use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::objects::array::ArrayLength;
use crate::model::types::{Completion, PropertyKey, Value, key};

/// The element, if it is an own plain value, so that reading it runs no JavaScript.
#[inline(always)]
pub(crate) fn plain_element(object: &Object, index: usize) -> Option<Value> {
    match object.as_exotic() {
        Some(exotic) => exotic.peek_element(object, index),
        None => object.dense_element(index),
    }
}

/// Does \[\[Set]], if that runs no JavaScript.
#[inline(always)]
pub(crate) fn store_element(object: &Object, index: usize, value: &Value) -> Option<()> {
    match object.as_exotic() {
        Some(exotic) => exotic.poke_element(index, value).then_some(()),
        None => object.overwrite_dense_element(index, value).or_else(|| add_element(object, index, value)),
    }
}

/// Fills a hole of an array, or appends to it, if no prototype could have a say.
#[inline(never)]
fn add_element(array: &Object, index: usize, value: &Value) -> Option<()> {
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
    let &PropertyKey::Index(index) = key else { return None };
    let is_stored = match object.as_exotic() {
        Some(exotic) => exotic.peek_element(object, index as usize).is_some(),
        None => object.read_dense(|elements| elements.get(index as usize).is_some_and(Option::is_some))?,
    };
    is_stored.then_some(Ok(true))
}

/// Set, of an element, or of an array's `length` to no less than it is.
#[inline]
pub(crate) fn set(_: &Agent, object: &Object, key: &PropertyKey, value: &Value) -> Option<Completion<()>> {
    match (key, value) {
        (&PropertyKey::Index(index), _) => store_element(object, index as usize, value).map(Ok),
        (_, &Value::Integer(new)) if key == key!("length") => {
            let (length, new) = (object.as_array()?, u32::try_from(new).ok()?);
            (length.is_writable() && length.get() <= new).then(|| length.set(new)).map(Ok)
        }
        _ => None,
    }
}

/// CreateDataPropertyOrThrow, just past the elements that an array stores.
#[inline]
pub(crate) fn append(_: &Agent, array: &Object, key: &PropertyKey, value: &Value) -> Option<Completion<()>> {
    let &PropertyKey::Index(index) = key else { return None };
    let length = growable_length(array)?;
    array
        .edit_dense(|elements| (elements.len() == index as usize).then(|| elements.push_back(Some(value.clone()))))??;
    length.set(length.get().max(index + 1));
    Some(Ok(()))
}
