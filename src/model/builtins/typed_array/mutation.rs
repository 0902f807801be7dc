//! The methods that change a typed array in place.

use std::ops::Range;

use super::transfer::{Run, require_same_content_type, transfer_values};
use super::{require_typed_array, validate_typed_array};
use crate::model::builtins::array::array_like::{Direction, Indices};
use crate::model::builtins::array_buffer::Buffer;
use crate::model::builtins::array_buffer::clone_array_buffer;
use crate::model::builtins::array_buffer::shared::is_shared_array_buffer;
use crate::model::builtins::array_buffer::values::Order;
use crate::model::door::shortcut;
use crate::model::events::{builtin, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::objects::typed_array::TypedArrayRef;
use crate::model::objects::typed_array::{
    make_typed_array_with_buffer_witness_record, require_in_bounds, typed_array_byte_length, typed_array_element_size,
    typed_array_element_type, typed_array_length, typed_array_set_element,
};
use crate::model::operations::OnFailure::Throw;
use crate::model::operations::{
    get, index_to_string, length_of_array_like, same_value, set, to_big_int, to_clamped_position, to_clamped_range,
    to_integer_or_infinity, to_number, to_object,
};
use crate::model::types::{Completion, Value};

#[spec(builtin, "%TypedArray%.prototype.copyWithin", "sec-%typedarray%.prototype.copywithin")]
pub(super) fn copy_within(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let witness = validate_typed_array(agent, arguments.this, Order::SeqCst)?;
    let (array, length) = (witness.array, typed_array_length(agent, witness));
    let target_index = to_clamped_position(agent, &arguments[0], length)?;
    let Range { start, end } = to_clamped_range(agent, &arguments[1], &arguments[2], length)?;
    let count = (end - start).min(length - target_index);
    if count > 0 {
        let witness = make_typed_array_with_buffer_witness_record(agent, array, Order::SeqCst);
        require_in_bounds(agent, witness)?;
        let length = typed_array_length(agent, witness);
        let count = count.min(length.saturating_sub(start)).min(length.saturating_sub(target_index));
        let element_size = typed_array_element_size(agent, array);
        let to = target_index as usize * element_size + array.byte_offset();
        let from = start as usize * element_size + array.byte_offset();
        let count_bytes = count as usize * element_size;
        let direction = if from < to && to < from + count_bytes { Direction::Descending } else { Direction::Ascending };
        let buffer = array.buffer();
        transfer_values(agent, Run::of_bytes(buffer, from), Run::of_bytes(buffer, to), count_bytes as u64, direction)?;
    }
    Ok(array.object.into())
}

#[spec(builtin, "%TypedArray%.prototype.fill", "sec-%typedarray%.prototype.fill")]
pub(super) fn fill(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let witness = validate_typed_array(agent, arguments.this, Order::SeqCst)?;
    let (array, length) = (witness.array, typed_array_length(agent, witness));
    let value: Value = if array.holds_big_ints() {
        to_big_int(agent, &arguments[0])?.into()
    } else {
        to_number(agent, &arguments[0])?.into()
    };
    let Range { start, end } = to_clamped_range(agent, &arguments[1], &arguments[2], length)?;
    let witness = make_typed_array_with_buffer_witness_record(agent, array, Order::SeqCst);
    require_in_bounds(agent, witness)?;
    let end = end.min(typed_array_length(agent, witness));
    shortcut!(typed_arrays::fill(agent, array, start.min(end) as usize..end as usize, &value));
    let mut indices = Indices::ascending(start..end);
    while let Some(k) = indices.next(agent)? {
        set(agent, array.object, &index_to_string(agent, k), value.clone(), Throw)?;
    }
    Ok(array.object.into())
}

#[spec(builtin, "%TypedArray%.prototype.reverse", "sec-%typedarray%.prototype.reverse")]
pub(super) fn reverse(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let witness = validate_typed_array(agent, arguments.this, Order::SeqCst)?;
    let (object, length) = (witness.array.object, typed_array_length(agent, witness));
    shortcut!(typed_arrays::reverse(agent, witness.array, length as usize));
    let mut lowers = Indices::ascending(0..length / 2);
    while let Some(lower) = lowers.next(agent)? {
        let upper_key = index_to_string(agent, length - lower - 1);
        let lower_key = index_to_string(agent, lower);
        let lower_value = get(agent, object, &lower_key)?;
        let upper_value = get(agent, object, &upper_key)?;
        set(agent, object, &lower_key, upper_value, Throw)?;
        set(agent, object, &upper_key, lower_value, Throw)?;
    }
    Ok(object.into())
}

#[spec(builtin, "%TypedArray%.prototype.set", "sec-%typedarray%.prototype.set")]
pub(super) fn set_from(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let target = require_typed_array(agent, arguments.this)?;
    let target_offset = to_integer_or_infinity(agent, &arguments[1])?;
    if target_offset < 0.0 {
        return Err(agent.range_error("The offset must not be negative"));
    }
    match arguments[0].as_object().and_then(TypedArrayRef::new) {
        Some(source) => set_typed_array_from_typed_array(agent, target, target_offset, source)?,
        None => set_typed_array_from_array_like(agent, target, target_offset, &arguments[0])?,
    }
    Ok(Value::Undefined)
}

#[spec(operation, "SetTypedArrayFromArrayLike", "sec-settypedarrayfromarraylike")]
fn set_typed_array_from_array_like(
    agent: &mut Agent,
    target: TypedArrayRef<'_>,
    target_offset: f64,
    source: &Value,
) -> Completion<()> {
    let target_record = make_typed_array_with_buffer_witness_record(agent, target, Order::SeqCst);
    require_in_bounds(agent, target_record)?;
    let target_length = typed_array_length(agent, target_record);
    let source = to_object(agent, source)?;
    let source_length = length_of_array_like(agent, &source)?;
    require_room(agent, source_length, target_offset, target_length)?;
    let mut indices = Indices::ascending(0..source_length);
    while let Some(k) = indices.next(agent)? {
        let value = get(agent, &source, &index_to_string(agent, k))?;
        typed_array_set_element(agent, target, target_offset + k as f64, &value)?;
    }
    Ok(())
}

#[spec(operation, "SetTypedArrayFromTypedArray", "sec-settypedarrayfromtypedarray")]
fn set_typed_array_from_typed_array(
    agent: &mut Agent,
    target: TypedArrayRef<'_>,
    target_offset: f64,
    source: TypedArrayRef<'_>,
) -> Completion<()> {
    let (target_buffer, mut source_buffer) = (target.buffer(), source.buffer());
    let target_record = make_typed_array_with_buffer_witness_record(agent, target, Order::SeqCst);
    require_in_bounds(agent, target_record)?;
    let target_length = typed_array_length(agent, target_record);
    let source_record = make_typed_array_with_buffer_witness_record(agent, source, Order::SeqCst);
    require_in_bounds(agent, source_record)?;
    let source_length = typed_array_length(agent, source_record);
    let target_type = typed_array_element_type(agent, target);
    let target_element_size = typed_array_element_size(agent, target);
    let source_type = typed_array_element_type(agent, source);
    let source_element_size = typed_array_element_size(agent, source);
    require_room(agent, source_length, target_offset, target_length)?;
    require_same_content_type(agent, target, source)?;
    shortcut!(typed_arrays::copy(agent, &source, &target, target_offset as usize, source_length));
    // Step 18.
    let is_same_shared = is_shared_array_buffer(agent, source_buffer)
        && is_shared_array_buffer(agent, target_buffer)
        && source_buffer.block.is_same_memory(target_buffer.block);
    let clone;
    let mut source_byte_index = source.byte_offset();
    if same_value(agent, &source_buffer.object.into(), &target_buffer.object.into()) || is_same_shared {
        let source_byte_length = typed_array_byte_length(agent, source_record);
        let last_id = agent.ids.skip_object();
        let cloned = clone_array_buffer(agent, source_buffer, source_byte_index, source_byte_length);
        agent.ids.resume_objects(last_id);
        clone = cloned?;
        (source_buffer, source_byte_index) = (Buffer::of(&clone), 0);
    }
    let target_byte_index = target_offset as usize * target_element_size + target.byte_offset();
    if source_type == target_type {
        let (from, to) =
            (Run::of_bytes(source_buffer, source_byte_index), Run::of_bytes(target_buffer, target_byte_index));
        transfer_values(agent, from, to, source_length * source_element_size as u64, Direction::Ascending)
    } else {
        let from = Run { buffer: source_buffer, byte_index: source_byte_index, element_type: source_type };
        let to = Run { buffer: target_buffer, byte_index: target_byte_index, element_type: target_type };
        transfer_values(agent, from, to, source_length, Direction::Ascending)
    }
}

fn require_room(agent: &Agent, length: u64, offset: f64, target_length: u64) -> Completion<()> {
    if offset + length as f64 > target_length as f64 {
        let offset = Value::from(offset);
        return Err(
            agent.range_error(format_args!("{length} elements do not fit at offset {offset} of {target_length}"))
        );
    }
    Ok(())
}
