//! The methods that make a new typed array from an old one.

use super::creation::{typed_array_create_same_type, typed_array_species_create};
use super::{Validated, require_typed_array, validate_typed_array};
use crate::model::builtins::growth::append;
use crate::model::door::shortcut;
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::objects::typed_array::TypedArray;
use crate::model::operations::{get_element, require_callable, set_element, to_clamped_range, to_integer_or_infinity};
use crate::model::types::{Completion, Value};

/// <https://tc39.es/ecma262/#sec-%typedarray%.prototype.filter>
pub(super) fn filter(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let source = validate_typed_array(agent, arguments.this)?;
    let callback = require_callable(agent, &arguments[0])?;
    let mut kept = Vec::new();
    for index in 0..source.length as u64 {
        let value = get_element(agent, source.object, index)?;
        if callback.call(agent, &arguments[1], &[value.clone(), index.into(), source.object.into()])?.is_truthy() {
            append(agent, &mut kept, value)?;
        }
    }
    let result = typed_array_species_create(agent, &source, &[kept.len().into()])?;
    (0..).zip(kept).try_for_each(|(index, value)| set_element(agent, &result, index, value))?;
    Ok(result.into())
}

/// <https://tc39.es/ecma262/#sec-%typedarray%.prototype.map>
pub(super) fn map(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let source = validate_typed_array(agent, arguments.this)?;
    let callback = require_callable(agent, &arguments[0])?;
    let result = typed_array_species_create(agent, &source, &[source.length.into()])?;
    for index in 0..source.length as u64 {
        let value = get_element(agent, source.object, index)?;
        let mapped = callback.call(agent, &arguments[1], &[value, index.into(), source.object.into()])?;
        set_element(agent, &result, index, mapped)?;
    }
    Ok(result.into())
}

/// <https://tc39.es/ecma262/#sec-%typedarray%.prototype.slice>
pub(super) fn slice(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let source = validate_typed_array(agent, arguments.this)?;
    let range = to_clamped_range(agent, &arguments[0], &arguments[1], source.length as u64)?;
    let result = typed_array_species_create(agent, &source, &[(range.end - range.start).into()])?;
    let (Some(target), false) = (result.slots::<TypedArray>(), range.is_empty()) else { return Ok(result.into()) };
    let length = source.array.require_length(agent)?;
    let (start, end) = (length.min(range.start as usize), length.min(range.end as usize));
    let (block, from) = (&source.array.view.block, source.array.byte_index(start)..source.array.byte_index(end));
    if target.element_type != source.array.element_type {
        for index in start..end {
            let value = get_element(agent, source.object, index as u64)?;
            target.set_element(agent, index - start, &value)?;
        }
    } else if target.view.block.is_same_memory(block) {
        // Byte by byte, upwards: where the two overlap, what has been written is read again.
        agent.burn(from.len() as u64)?;
        block.with_bytes(|bytes| (target.view.byte_offset..).zip(from).for_each(|(to, from)| bytes[to] = bytes[from]));
    } else {
        target.view.block.copy_from(agent, target.view.byte_offset, block, from)?;
    }
    Ok(result.into())
}

/// <https://tc39.es/ecma262/#sec-%typedarray%.prototype.subarray>
pub(super) fn subarray(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (object, array) = require_typed_array(agent, arguments.this)?;
    let source = Validated { object, array, length: array.length() };
    let range = to_clamped_range(agent, &arguments[0], &arguments[1], source.length as u64)?;
    let passed =
        [(&array.view.buffer).into(), array.byte_index(range.start as usize).into(), (range.end - range.start).into()];
    let follows_buffer = array.view.byte_length.is_none() && arguments[1].is_undefined();
    typed_array_species_create(agent, &source, &passed[..if follows_buffer { 2 } else { 3 }]).map(Value::Object)
}

/// <https://tc39.es/ecma262/#sec-%typedarray%.prototype.toreversed>
pub(super) fn to_reversed(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let Validated { object, array, length } = validate_typed_array(agent, arguments.this)?;
    let result = typed_array_create_same_type(agent, array, length)?;
    shortcut!(typed_arrays::copy_reversed(agent, array, &result));
    for index in 0..length as u64 {
        let value = get_element(agent, object, length as u64 - index - 1)?;
        set_element(agent, &result, index, value)?;
    }
    Ok(result.into())
}

/// <https://tc39.es/ecma262/#sec-%typedarray%.prototype.with>
pub(super) fn with(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let Validated { object, array, length } = validate_typed_array(agent, arguments.this)?;
    let relative = to_integer_or_infinity(agent, &arguments[0])?;
    let index = if relative < 0.0 { length as f64 + relative } else { relative };
    let value = array.element_type.convert(agent, &arguments[1])?;
    if index < 0.0 || !array.is_valid_integer_index(index as usize) {
        return Err(agent.range_error(format_args!("Index {} is outside the typed array", Value::from(relative))));
    }
    let result = typed_array_create_same_type(agent, array, length)?;
    shortcut!(typed_arrays::copy_with(agent, array, &result, index as usize, &value));
    for position in 0..length as u64 {
        let element = if position == index as u64 { value.clone() } else { get_element(agent, object, position)? };
        set_element(agent, &result, position, element)?;
    }
    Ok(result.into())
}
