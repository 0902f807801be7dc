//! Sorting typed arrays.

use super::creation::{finish, initialize_from_typed_array};
use super::{Validated, validate_typed_array};
use crate::model::builtins::array::creation::optional_callable;
use crate::model::builtins::array::sorting::{call_comparator, merge_sort};
use crate::model::execution::Agent;
use crate::model::objects::typed_array::TypedArray;
use crate::model::objects::{Arguments, Object};
use crate::model::types::element_type::{ElementType, read_bits};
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

/// <https://tc39.es/ecma262/#sec-comparetypedarrayelements>
#[doc(alias = "CompareTypedArrayElements")]
fn sort_elements(agent: &mut Agent, array: &TypedArray, length: usize, comparator: Option<&Object>) -> Completion<()> {
    agent.burn(length as u64)?;
    let Some(comparator) = comparator else {
        array.view.with_bytes(|bytes| match array.element_type.size() {
            1 => sort_numerically::<1>(bytes, length, array.element_type),
            2 => sort_numerically::<2>(bytes, length, array.element_type),
            4 => sort_numerically::<4>(bytes, length, array.element_type),
            _ => sort_numerically::<8>(bytes, length, array.element_type),
        });
        return Ok(());
    };
    const BYTES_PER_BIG_INT: usize = 80;
    let item_size = size_of::<Value>() + if array.element_type.is_big_int() { BYTES_PER_BIG_INT } else { 0 };
    agent.reserve(length.saturating_mul(item_size))?;
    let items = (0..length).map_while(|index| array.read_element(index)).collect();
    let sorted = merge_sort(agent, items, |agent, x, y| call_comparator(agent, comparator, x, y))?;
    sorted.iter().enumerate().try_for_each(|(index, value)| array.set_element(agent, index, value))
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
