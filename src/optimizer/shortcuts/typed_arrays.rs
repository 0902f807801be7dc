//! Typed array methods that work on the bytes where they lie.

use std::ops::Range;

use crate::model::builtins::typed_array::mutation::{ELEMENTS_PER_FUEL, set_typed_array_from_typed_array};
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::objects::typed_array::TypedArray;
use crate::model::types::data_block::burn_bytes;
use crate::model::types::element_type::{ElementType, read_bits};
use crate::model::types::{Completion, Value};

/// `indices` lies inside the array, and `value` has been converted for it.
pub(crate) fn fill(
    agent: &Agent,
    object: &Object,
    array: &TypedArray,
    indices: &Range<usize>,
    value: &Value,
) -> Option<Completion<Value>> {
    let size = array.element_type.size();
    let fill = |bytes: &mut [u8]| {
        let bytes = &mut bytes[indices.start * size..indices.end * size];
        array.element_type.store(bytes, 0, value);
        let mut filled = size;
        while filled < bytes.len() {
            bytes.copy_within(..filled.min(bytes.len() - filled), filled);
            filled = filled.saturating_mul(2);
        }
        object.into()
    };
    Some(burn_bytes(agent, indices.len() * size).map(|()| array.view.with_bytes(fill)))
}

pub(crate) fn reverse(agent: &Agent, object: &Object, array: &TypedArray, length: usize) -> Option<Completion<Value>> {
    let reverse = |bytes: &mut [u8]| match array.element_type.size() {
        1 => bytes[..length].reverse(),
        2 => bytes.as_chunks_mut::<2>().0[..length].reverse(),
        4 => bytes.as_chunks_mut::<4>().0[..length].reverse(),
        _ => bytes.as_chunks_mut::<8>().0[..length].reverse(),
    };
    Some(agent.burn(length as u64 / ELEMENTS_PER_FUEL).map(|()| array.view.with_bytes(reverse)).map(|()| object.into()))
}

/// Sorts the elements of `source` into `target`, which may be the same array, and is as long.
pub(crate) fn sort(
    agent: &Agent,
    source: &Object,
    target: &Object,
    comparator: Option<&Object>,
) -> Option<Completion<Value>> {
    let (from, array) =
        source.slots::<TypedArray>().zip(target.slots::<TypedArray>()).filter(|_| comparator.is_none())?;
    let length = array.length();
    let sort = |bytes: &mut [u8]| match array.element_type.size() {
        1 => sort_numerically::<1>(bytes, length, array.element_type),
        2 => sort_numerically::<2>(bytes, length, array.element_type),
        4 => sort_numerically::<4>(bytes, length, array.element_type),
        _ => sort_numerically::<8>(bytes, length, array.element_type),
    };
    let copied =
        agent.burn(length as u64).and_then(|()| set_typed_array_from_typed_array(agent, array, 0, from, length));
    Some(copied.map(|()| array.view.with_bytes(sort)).map(|()| target.into()))
}

/// `toReversed`, into a new array of the same type and length.
pub(crate) fn copy_reversed(agent: &Agent, source: &TypedArray, target: &Object) -> Option<Completion<Value>> {
    let array = target.slots::<TypedArray>()?;
    match set_typed_array_from_typed_array(agent, array, 0, source, array.length()) {
        Ok(()) => reverse(agent, target, array, array.length()),
        Err(halt) => Some(Err(halt)),
    }
}

/// `with`, unless a conversion has shrunk the source.
pub(crate) fn copy_with(
    agent: &Agent,
    source: &TypedArray,
    target: &Object,
    index: usize,
    value: &Value,
) -> Option<Completion<Value>> {
    let array = target.slots::<TypedArray>().filter(|array| array.length() <= source.length())?;
    Some(set_typed_array_from_typed_array(agent, array, 0, source, array.length()).map(|()| {
        array.write_number(index, value);
        target.into()
    }))
}

/// Sorts the bytes where they lie, with -0 before +0 and NaN last.
fn sort_numerically<const SIZE: usize>(bytes: &mut [u8], length: usize, element_type: ElementType) {
    let elements = &mut bytes.as_chunks_mut::<SIZE>().0[..length];
    let sign = 1 << (8 * SIZE - 1);
    if matches!(element_type, ElementType::Float16 | ElementType::Float32 | ElementType::Float64) {
        let infinity = element_type.encode(&f64::INFINITY.into());
        elements.sort_unstable_by_key(|element| {
            let bits = read_bits(element);
            let magnitude = bits & !sign;
            if bits & sign == 0 || magnitude > infinity { magnitude.cast_signed() } else { !magnitude.cast_signed() }
        });
    } else {
        let bias = if element_type.is_unsigned() { 0 } else { sign };
        elements.sort_unstable_by_key(|element| read_bits(element) ^ bias);
    }
}
