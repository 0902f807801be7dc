//! The operations on the bounds and the elements of a typed array (10.4.5.9 to 10.4.5.18, 23.2.4.5 and 23.2.4.6).

use std::cell::OnceCell;

use super::{TypedArray, TypedArrayRef};
use crate::model::builtins::array_buffer::shared::is_shared_array_buffer;
use crate::model::builtins::array_buffer::values::{Access, Order, get_value_from_buffer, set_value_in_buffer};
use crate::model::builtins::array_buffer::{
    array_buffer_byte_length, is_detached_buffer, is_fixed_length_array_buffer,
};
use crate::model::door::shortcut;
use crate::model::events::{operation, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::objects::{Object, ObjectKind};
use crate::model::operations::{make_basic_object, to_big_int, to_number};
use crate::model::types::element_type::ElementType;
use crate::model::types::{Completion, Value};

/// <https://tc39.es/ecma262/#sec-typedarray-with-buffer-witness-records>
#[derive(Clone, Copy)]
pub(crate) struct Witness<'a> {
    pub(crate) array: TypedArrayRef<'a>,
    /// `None` is ~detached~.
    pub(crate) buffer_byte_length: Option<usize>,
}

shown_as! {
    Witness<'_> => |it| record("TypedArrayWithBufferWitnessRecord", &[
        ("Object", &it.array),
        ("CachedBufferByteLength", &or_word(&it.buffer_byte_length, "detached")),
    ]);
}

#[spec(operation, "MakeTypedArrayWithBufferWitnessRecord", "sec-maketypedarraywithbufferwitnessrecord")]
#[inline]
pub(crate) fn make_typed_array_with_buffer_witness_record<'a>(
    agent: &Agent,
    array: TypedArrayRef<'a>,
    order: Order,
) -> Witness<'a> {
    let buffer = array.buffer();
    let buffer_byte_length =
        if is_detached_buffer(agent, buffer) { None } else { Some(array_buffer_byte_length(agent, buffer, order)) };
    Witness { array, buffer_byte_length }
}

#[spec(operation, "TypedArrayCreate"(prototype), "sec-typedarraycreate")]
pub(crate) fn typed_array_create(agent: &Agent, prototype: Object, element_type: ElementType) -> Object {
    make_basic_object(
        agent,
        Some(prototype),
        ObjectKind::TypedArray(Box::new(TypedArray { view: OnceCell::new(), element_type })),
    )
}

#[spec(operation, "TypedArrayByteLength", "sec-typedarraybytelength")]
#[inline]
pub(crate) fn typed_array_byte_length(agent: &Agent, witness: Witness<'_>) -> usize {
    if let Some(byte_length) = witness.array.view().byte_length {
        return byte_length;
    }
    typed_array_length(agent, witness) as usize * typed_array_element_size(agent, witness.array)
}

#[spec(operation, "TypedArrayLength", "sec-typedarraylength")]
#[inline]
pub(crate) fn typed_array_length(agent: &Agent, witness: Witness<'_>) -> u64 {
    if let Some(length) = witness.array.array_length() {
        return length as u64;
    }
    let element_size = typed_array_element_size(agent, witness.array);
    ((witness.buffer_byte_length.unwrap_or(0) - witness.array.byte_offset()) / element_size) as u64
}

#[spec(operation, "IsTypedArrayOutOfBounds", "sec-istypedarrayoutofbounds")]
#[inline]
pub(crate) fn is_typed_array_out_of_bounds(agent: &Agent, witness: Witness<'_>) -> bool {
    let array = witness.array;
    if is_detached_buffer(agent, array.buffer()) {
        return true;
    }
    let (buffer_byte_length, start) = (witness.buffer_byte_length.unwrap_or(0), array.byte_offset());
    let end = match array.array_length() {
        None => buffer_byte_length,
        Some(length) => start + length * typed_array_element_size(agent, array),
    };
    start > buffer_byte_length || end > buffer_byte_length
}

/// A TypeError if IsTypedArrayOutOfBounds says yes.
#[inline]
pub(crate) fn require_in_bounds(agent: &Agent, witness: Witness<'_>) -> Completion<()> {
    if is_typed_array_out_of_bounds(agent, witness) { Err(witness.array.view().out_of_bounds(agent)) } else { Ok(()) }
}

#[spec(operation, "IsTypedArrayFixedLength", "sec-istypedarrayfixedlength")]
pub(super) fn is_typed_array_fixed_length(agent: &Agent, array: TypedArrayRef<'_>) -> bool {
    if array.array_length().is_none() {
        return false;
    }
    is_fixed_length_array_buffer(agent, array.buffer()) || is_shared_array_buffer(agent, array.buffer())
}

#[spec(operation, "IsValidIntegerIndex", "sec-isvalidintegerindex")]
#[inline]
pub(crate) fn is_valid_integer_index(agent: &Agent, array: TypedArrayRef<'_>, index: f64) -> bool {
    if is_detached_buffer(agent, array.buffer()) || index as i64 as f64 != index || index.is_sign_negative() {
        return false;
    }
    let witness = make_typed_array_with_buffer_witness_record(agent, array, Order::Unordered);
    !is_typed_array_out_of_bounds(agent, witness) && index < typed_array_length(agent, witness) as f64
}

#[spec(operation, "TypedArrayGetElement", "sec-typedarraygetelement")]
#[inline]
pub(super) fn typed_array_get_element(agent: &Agent, array: TypedArrayRef<'_>, index: f64) -> Value {
    shortcut!(typed_arrays::get_element(agent, &array, index));
    if !is_valid_integer_index(agent, array, index) {
        return Value::Undefined;
    }
    let byte_index = index as usize * typed_array_element_size(agent, array) + array.byte_offset();
    let element_type = typed_array_element_type(agent, array);
    get_value_from_buffer(agent, array.buffer(), byte_index, element_type, Access::TypedArray(Order::Unordered))
}

#[spec(operation, "TypedArraySetElement", "sec-typedarraysetelement")]
#[inline]
pub(crate) fn typed_array_set_element(
    agent: &mut Agent,
    array: TypedArrayRef<'_>,
    index: f64,
    value: &Value,
) -> Completion<()> {
    shortcut!(typed_arrays::set_element(agent, &array, index, value));
    let number =
        if array.holds_big_ints() { to_big_int(agent, value)?.into() } else { to_number(agent, value)?.into() };
    if is_valid_integer_index(agent, array, index) {
        let byte_index = index as usize * typed_array_element_size(agent, array) + array.byte_offset();
        let element_type = typed_array_element_type(agent, array);
        set_value_in_buffer(
            agent,
            array.buffer(),
            byte_index,
            element_type,
            &number,
            Access::TypedArray(Order::Unordered),
        );
    }
    Ok(())
}

#[spec(operation, "TypedArrayElementSize", "sec-typedarrayelementsize")]
#[inline]
pub(crate) fn typed_array_element_size(agent: &Agent, array: TypedArrayRef<'_>) -> usize {
    array.element_type.size()
}

#[spec(operation, "TypedArrayElementType", "sec-typedarrayelementtype")]
#[inline]
pub(crate) fn typed_array_element_type(agent: &Agent, array: TypedArrayRef<'_>) -> ElementType {
    array.element_type
}
