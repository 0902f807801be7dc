//! Reading and writing one element where it is stored.

use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::objects::array::ArrayLength;
use crate::model::objects::typed_array::TypedArray;
use crate::model::types::{Completion, Value};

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
pub(crate) fn get(_: &Agent, object: &Object, index: u64) -> Option<Completion<Value>> {
    plain_element(object, index.try_into().ok()?).map(Ok)
}

#[inline(always)]
pub(crate) fn get_present(_: &Agent, object: &Object, index: u64) -> Option<Completion<Option<Value>>> {
    Some(Ok(Some(plain_element(object, index.try_into().ok()?)?)))
}

#[inline]
pub(crate) fn set(agent: &mut Agent, object: &Object, index: u64, value: &Value) -> Option<Completion<()>> {
    let index = index.try_into().ok()?;
    store_element(object, index, value)
        .map(Ok)
        .or_else(|| Some(object.slots::<TypedArray>()?.set_element(agent, index, value)))
}

/// CreateDataPropertyOrThrow, just past the elements that an array stores.
#[inline]
pub(crate) fn append(_: &Agent, array: &Object, index: u64, value: &Value) -> Option<Completion<()>> {
    let length = growable_length(array).filter(|_| index < u32::MAX.into())?;
    array
        .edit_dense(|elements| (elements.len() as u64 == index).then(|| elements.push_back(Some(value.clone()))))??;
    length.set(length.get().max(index as u32 + 1));
    Some(Ok(()))
}
