//! The steps that all the constructors of typed arrays share (23.2.5.1).

use super::transfer::{Run, require_same_content_type, transfer_values};
use super::{constructor_for, prototype_for};
use crate::model::builtins::array::array_like::{Direction, Indices};
use crate::model::builtins::array_buffer;
use crate::model::builtins::array_buffer::values::Order;
use crate::model::builtins::array_buffer::{ArrayBuffer, Buffer};
use crate::model::builtins::array_buffer::{
    allocate_array_buffer, array_buffer_byte_length, clone_array_buffer, is_fixed_length_array_buffer,
    require_not_detached,
};
use crate::model::events::{builtin, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::ordinary::get_prototype_from_constructor;
use crate::model::objects::typed_array::TypedArrayRef;
use crate::model::objects::typed_array::{
    make_typed_array_with_buffer_witness_record, require_in_bounds, typed_array_create, typed_array_element_size,
    typed_array_element_type, typed_array_length,
};
use crate::model::objects::{Arguments, Object};
use crate::model::operations::OnFailure::Throw;
use crate::model::operations::{
    get, get_iterator_from_method, get_method, index_to_string, length_of_array_like, set, to_index,
};
use crate::model::types::element_type::ElementType;
use crate::model::types::{Completion, Value, WellKnown};

#[spec(builtin, "_TypedArray_", "sec-typedarray")]
pub(super) fn construct_typed_array(
    agent: &mut Agent,
    arguments: &Arguments<'_>,
    element_type: ElementType,
) -> Completion<Value> {
    let new_target = arguments.require_new(agent)?;
    let Some(first) = arguments.values.first() else {
        return allocate_typed_array(agent, element_type, new_target, Some(0)).map(Value::Object);
    };
    if let Value::Object(source) = first {
        let object = allocate_typed_array(agent, element_type, new_target, None)?;
        let array = TypedArrayRef::of(&object);
        if let Some(source) = TypedArrayRef::new(source) {
            initialize_typed_array_from_typed_array(agent, array, source)?;
        } else if let Some(ArrayBuffer(block)) = source.slots() {
            let buffer = Buffer { object: source, block };
            initialize_typed_array_from_array_buffer(agent, array, buffer, &arguments[1], &arguments[2])?;
        } else if let Some(using_iterator) = get_method(agent, first, &WellKnown::Iterator.key())? {
            let values = get_iterator_from_method(agent, first, &using_iterator)?.into_list(agent)?;
            initialize_typed_array_from_list(agent, array, values)?;
        } else {
            initialize_typed_array_from_array_like(agent, array, source)?;
        }
        return Ok(object.into());
    }
    let length = to_index(agent, first)?;
    allocate_typed_array(agent, element_type, new_target, Some(length)).map(Value::Object)
}

#[spec(operation, "AllocateTypedArray"(constructor_for(element_type).name, new_target, prototype_for(element_type), optional(&length)), "sec-allocatetypedarray")]
pub(super) fn allocate_typed_array(
    agent: &mut Agent,
    element_type: ElementType,
    new_target: &Object,
    length: Option<u64>,
) -> Completion<Object> {
    let prototype = get_prototype_from_constructor(agent, new_target, prototype_for(element_type))?;
    let object = typed_array_create(agent, prototype, element_type);
    if let Some(length) = length {
        allocate_typed_array_buffer(agent, TypedArrayRef::of(&object), length)?;
    }
    Ok(object)
}

#[spec(operation, "InitializeTypedArrayFromTypedArray", "sec-initializetypedarrayfromtypedarray")]
fn initialize_typed_array_from_typed_array(
    agent: &mut Agent,
    array: TypedArrayRef<'_>,
    source: TypedArrayRef<'_>,
) -> Completion<()> {
    let element_type = typed_array_element_type(agent, array);
    let element_size = typed_array_element_size(agent, array);
    let source_type = typed_array_element_type(agent, source);
    // A run steps by the size of its own type.
    let _source_element_size = typed_array_element_size(agent, source);
    let source_record = make_typed_array_with_buffer_witness_record(agent, source, Order::SeqCst);
    require_in_bounds(agent, source_record)?;
    let length = typed_array_length(agent, source_record);
    let byte_length = element_size as u64 * length;
    let data;
    if element_type == source_type {
        data = clone_array_buffer(agent, source.buffer(), source.byte_offset(), byte_length as usize)?;
    } else {
        data = allocate_array_buffer(agent, &agent.intrinsic(&array_buffer::CONSTRUCTOR), byte_length, None)?;
        require_same_content_type(agent, array, source)?;
        let from = Run { buffer: source.buffer(), byte_index: source.byte_offset(), element_type: source_type };
        let to = Run { buffer: Buffer::of(&data), byte_index: 0, element_type };
        transfer_values(agent, from, to, length, Direction::Ascending)?;
    }
    array.set_view(Buffer::of(&data), 0, Some(byte_length as usize));
    Ok(())
}

#[spec(operation, "InitializeTypedArrayFromArrayBuffer", "sec-initializetypedarrayfromarraybuffer")]
fn initialize_typed_array_from_array_buffer(
    agent: &mut Agent,
    array: TypedArrayRef<'_>,
    buffer: Buffer<'_>,
    byte_offset: &Value,
    length: &Value,
) -> Completion<()> {
    let (name, size) = (array.name(), typed_array_element_size(agent, array) as u64);
    let misaligned = |agent: &Agent, what: &str, bytes: u64| {
        Err(agent.range_error(format_args!("The {what} of a {name} must be a multiple of {size}, not {bytes}")))
    };
    let offset = to_index(agent, byte_offset)?;
    if !offset.is_multiple_of(size) {
        return misaligned(agent, "byte offset", offset);
    }
    let buffer_is_fixed_length = is_fixed_length_array_buffer(agent, buffer);
    let new_length = if length.is_undefined() { None } else { Some(to_index(agent, length)?) };
    require_not_detached(agent, buffer)?;
    let buffer_length = array_buffer_byte_length(agent, buffer, Order::SeqCst) as u64;
    let byte_length = match new_length {
        None if !buffer_is_fixed_length => None,
        None if !buffer_length.is_multiple_of(size) => return misaligned(agent, "byte length", buffer_length),
        None => Some(buffer_length.saturating_sub(offset)),
        Some(new_length) => Some(new_length * size),
    };
    // Steps 8.a, 9.a.iii and 9.b.ii.
    let end = offset + byte_length.unwrap_or(0);
    if end > buffer_length {
        return Err(
            agent.range_error(format_args!("A {name} cannot reach byte {end} of a buffer of {buffer_length} bytes"))
        );
    }
    array.set_view(buffer, offset as usize, byte_length.map(|length| length as usize));
    Ok(())
}

#[spec(operation, "InitializeTypedArrayFromList", "sec-initializetypedarrayfromlist")]
fn initialize_typed_array_from_list(agent: &mut Agent, array: TypedArrayRef<'_>, values: Vec<Value>) -> Completion<()> {
    allocate_typed_array_buffer(agent, array, values.len() as u64)?;
    for (k, value) in (0..).zip(values) {
        set(agent, array.object, &index_to_string(agent, k), value, Throw)?;
    }
    Ok(())
}

#[spec(operation, "InitializeTypedArrayFromArrayLike", "sec-initializetypedarrayfromarraylike")]
fn initialize_typed_array_from_array_like(
    agent: &mut Agent,
    array: TypedArrayRef<'_>,
    array_like: &Object,
) -> Completion<()> {
    let length = length_of_array_like(agent, array_like)?;
    allocate_typed_array_buffer(agent, array, length)?;
    let mut indices = Indices::ascending(0..length);
    while let Some(k) = indices.next(agent)? {
        let key = index_to_string(agent, k);
        let value = get(agent, array_like, &key)?;
        set(agent, array.object, &key, value, Throw)?;
    }
    Ok(())
}

#[spec(operation, "AllocateTypedArrayBuffer", "sec-allocatetypedarraybuffer")]
fn allocate_typed_array_buffer(agent: &mut Agent, array: TypedArrayRef<'_>, length: u64) -> Completion<()> {
    let byte_length = typed_array_element_size(agent, array) as u64 * length;
    let data = allocate_array_buffer(agent, &agent.intrinsic(&array_buffer::CONSTRUCTOR), byte_length, None)?;
    array.set_view(Buffer::of(&data), 0, Some(byte_length as usize));
    Ok(())
}
