//! The methods that make a new typed array from an old one.

use std::ops::Range;

use super::creation::{typed_array_create_same_type, typed_array_species_create};
use super::transfer::{Run, transfer_values};
use super::{require_typed_array, validate_typed_array};
use crate::model::builtins::array::array_like::{Direction, Indices};
use crate::model::builtins::array_buffer::values::Order;
use crate::model::builtins::growth::append;
use crate::model::door::shortcut;
use crate::model::events::{builtin, spec};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::objects::typed_array::TypedArrayRef;
use crate::model::objects::typed_array::{
    is_typed_array_out_of_bounds, is_valid_integer_index, make_typed_array_with_buffer_witness_record,
    require_in_bounds, typed_array_element_size, typed_array_element_type, typed_array_length,
};
use crate::model::operations::OnFailure::Throw;
use crate::model::operations::{
    call, get, index_to_string, require_callable, set, to_big_int, to_boolean, to_clamped_position, to_clamped_range,
    to_integer_or_infinity, to_number,
};
use crate::model::types::{Completion, Value};

#[spec(builtin, "%TypedArray%.prototype.filter", "sec-%typedarray%.prototype.filter")]
pub(super) fn filter(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let witness = validate_typed_array(agent, arguments.this, Order::SeqCst)?;
    let (object, length) = (witness.array.object, typed_array_length(agent, witness));
    let callback = require_callable(agent, &arguments[0])?;
    let mut kept = Vec::new();
    let mut indices = Indices::ascending(0..length);
    while let Some(k) = indices.next(agent)? {
        let value = get(agent, object, &index_to_string(agent, k))?;
        let selected = call(agent, callback, &arguments[1], &[value.clone(), k.into(), object.into()])?;
        if to_boolean(agent, &selected) {
            append(agent, &mut kept, value)?;
        }
    }
    let result = typed_array_species_create(agent, witness.array, &[kept.len().into()])?;
    for (n, element) in (0..).zip(kept) {
        set(agent, &result, &index_to_string(agent, n), element, Throw)?;
    }
    Ok(result.into())
}

#[spec(builtin, "%TypedArray%.prototype.map", "sec-%typedarray%.prototype.map")]
pub(super) fn map(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let witness = validate_typed_array(agent, arguments.this, Order::SeqCst)?;
    let (object, length) = (witness.array.object, typed_array_length(agent, witness));
    let callback = require_callable(agent, &arguments[0])?;
    let result = typed_array_species_create(agent, witness.array, &[length.into()])?;
    let mut indices = Indices::ascending(0..length);
    while let Some(k) = indices.next(agent)? {
        let key = index_to_string(agent, k);
        let value = get(agent, object, &key)?;
        let mapped = call(agent, callback, &arguments[1], &[value, k.into(), object.into()])?;
        set(agent, &result, &key, mapped, Throw)?;
    }
    Ok(result.into())
}

#[spec(builtin, "%TypedArray%.prototype.slice", "sec-%typedarray%.prototype.slice")]
pub(super) fn slice(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let witness = validate_typed_array(agent, arguments.this, Order::SeqCst)?;
    let (array, length) = (witness.array, typed_array_length(agent, witness));
    let Range { start, end } = to_clamped_range(agent, &arguments[0], &arguments[1], length)?;
    let result = typed_array_species_create(agent, array, &[(end - start).into()])?;
    if start < end {
        let witness = make_typed_array_with_buffer_witness_record(agent, array, Order::SeqCst);
        require_in_bounds(agent, witness)?;
        let end = end.min(typed_array_length(agent, witness));
        let target = TypedArrayRef::of(&result);
        if typed_array_element_type(agent, array) == typed_array_element_type(agent, target) {
            let element_size = typed_array_element_size(agent, array);
            let from = Run::of_bytes(array.buffer(), start as usize * element_size + array.byte_offset());
            let to = Run::of_bytes(target.buffer(), target.byte_offset());
            transfer_values(agent, from, to, end.saturating_sub(start) * element_size as u64, Direction::Ascending)?;
        } else {
            let mut indices = Indices::ascending(start..end);
            while let Some(k) = indices.next(agent)? {
                let value = get(agent, array.object, &index_to_string(agent, k))?;
                set(agent, &result, &index_to_string(agent, k - start), value, Throw)?;
            }
        }
    }
    Ok(result.into())
}

#[spec(builtin, "%TypedArray%.prototype.subarray", "sec-%typedarray%.prototype.subarray")]
pub(super) fn subarray(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let array = require_typed_array(agent, arguments.this)?;
    let (buffer, end) = (array.buffer().object.into(), &arguments[1]);
    let witness = make_typed_array_with_buffer_witness_record(agent, array, Order::SeqCst);
    let length = if is_typed_array_out_of_bounds(agent, witness) { 0 } else { typed_array_length(agent, witness) };
    let start = to_clamped_position(agent, &arguments[0], length)?;
    let begin_byte_offset = (array.byte_offset() + start as usize * typed_array_element_size(agent, array)).into();
    let list: &[Value] = if array.array_length().is_none() && end.is_undefined() {
        &[buffer, begin_byte_offset]
    } else {
        let end = if end.is_undefined() { length } else { to_clamped_position(agent, end, length)? };
        &[buffer, begin_byte_offset, end.saturating_sub(start).into()]
    };
    typed_array_species_create(agent, array, list).map(Value::Object)
}

#[spec(builtin, "%TypedArray%.prototype.toReversed", "sec-%typedarray%.prototype.toreversed")]
pub(super) fn to_reversed(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let witness = validate_typed_array(agent, arguments.this, Order::SeqCst)?;
    let (array, length) = (witness.array, typed_array_length(agent, witness));
    let result = typed_array_create_same_type(agent, array, length)?;
    shortcut!(typed_arrays::copy_reversed(agent, &array, TypedArrayRef::of(&result)));
    let mut indices = Indices::ascending(0..length);
    while let Some(k) = indices.next(agent)? {
        let from = index_to_string(agent, length - k - 1);
        let key = index_to_string(agent, k);
        let value = get(agent, array.object, &from)?;
        set(agent, &result, &key, value, Throw)?;
    }
    Ok(result.into())
}

#[spec(builtin, "%TypedArray%.prototype.with", "sec-%typedarray%.prototype.with")]
pub(super) fn with(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let witness = validate_typed_array(agent, arguments.this, Order::SeqCst)?;
    let (array, length) = (witness.array, typed_array_length(agent, witness));
    let relative = to_integer_or_infinity(agent, &arguments[0])?;
    let index = if relative >= 0.0 { relative } else { length as f64 + relative };
    let numeric: Value = if array.holds_big_ints() {
        to_big_int(agent, &arguments[1])?.into()
    } else {
        to_number(agent, &arguments[1])?.into()
    };
    if !is_valid_integer_index(agent, array, index) {
        return Err(agent.range_error(format_args!("Index {} is outside the typed array", Value::from(relative))));
    }
    let result = typed_array_create_same_type(agent, array, length)?;
    shortcut!(typed_arrays::copy_with(agent, &array, TypedArrayRef::of(&result), index as usize, &numeric));
    let mut indices = Indices::ascending(0..length);
    while let Some(k) = indices.next(agent)? {
        let key = index_to_string(agent, k);
        let value = if k == index as u64 { numeric.clone() } else { get(agent, array.object, &key)? };
        set(agent, &result, &key, value, Throw)?;
    }
    Ok(result.into())
}
