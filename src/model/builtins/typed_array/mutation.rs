//! The methods that change a typed array in place.

use super::{Validated, require_typed_array, validate_typed_array};
use crate::model::door::shortcut;
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::objects::typed_array::TypedArray;
use crate::model::operations::{
    get_element, length_of_array_like, set_element, to_clamped_position, to_clamped_range, to_integer_or_infinity,
    to_object,
};
use crate::model::types::{Completion, Value};

/// How many elements may be converted or moved for a unit of fuel.
pub(crate) const ELEMENTS_PER_FUEL: u64 = 16;

/// <https://tc39.es/ecma262/#sec-%typedarray%.prototype.copywithin>
pub(super) fn copy_within(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let Validated { object, array, length } = validate_typed_array(agent, arguments.this)?;
    let to = to_clamped_position(agent, &arguments[0], length as u64)? as usize;
    let from = to_clamped_range(agent, &arguments[1], &arguments[2], length as u64)?;
    let (from, count) = (from.start as usize, (length - to).min((from.end - from.start) as usize));
    if count > 0 {
        let count = count.min(array.require_length(agent)?.saturating_sub(from.max(to)));
        if count > 0 {
            let block = &array.view.block;
            block.copy_from(
                agent,
                array.byte_index(to),
                block,
                array.byte_index(from)..array.byte_index(from + count),
            )?;
        }
    }
    Ok(object.into())
}

/// <https://tc39.es/ecma262/#sec-%typedarray%.prototype.fill>
pub(super) fn fill(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let Validated { object, array, length } = validate_typed_array(agent, arguments.this)?;
    let value = array.element_type.convert(agent, &arguments[0])?;
    let range = to_clamped_range(agent, &arguments[1], &arguments[2], length as u64)?;
    let length = array.require_length(agent)?;
    let range = length.min(range.start as usize)..length.min(range.end as usize);
    shortcut!(typed_arrays::fill(agent, object, array, &range, &value));
    range.into_iter().try_for_each(|index| set_element(agent, object, index as u64, value.clone()))?;
    Ok(object.into())
}

/// <https://tc39.es/ecma262/#sec-%typedarray%.prototype.reverse>
pub(super) fn reverse(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let Validated { object, array, length } = validate_typed_array(agent, arguments.this)?;
    shortcut!(typed_arrays::reverse(agent, object, array, length));
    for lower in 0..length as u64 / 2 {
        let upper = length as u64 - lower - 1;
        let (lower_value, upper_value) = (get_element(agent, object, lower)?, get_element(agent, object, upper)?);
        set_element(agent, object, lower, upper_value)?;
        set_element(agent, object, upper, lower_value)?;
    }
    Ok(object.into())
}

/// <https://tc39.es/ecma262/#sec-%typedarray%.prototype.set>
/// <https://tc39.es/ecma262/#sec-settypedarrayfromarraylike>
#[doc(alias = "SetTypedArrayFromArrayLike")]
pub(super) fn set(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (_, target) = require_typed_array(agent, arguments.this)?;
    let offset = to_integer_or_infinity(agent, &arguments[1])?;
    if offset < 0.0 {
        return Err(agent.range_error("The offset must not be negative"));
    }
    let target_length = target.require_length(agent)?;
    let require_room = |agent: &Agent, length: u64| {
        if offset + length as f64 > target_length as f64 {
            let offset = Value::from(offset);
            return Err(
                agent.range_error(format_args!("{length} elements do not fit at offset {offset} of {target_length}"))
            );
        }
        Ok(offset as usize)
    };
    let source = to_object(agent, &arguments[0])?;
    if let Some(source) = source.slots::<TypedArray>() {
        let length = source.require_length(agent)?;
        set_typed_array_from_typed_array(agent, target, require_room(agent, length as u64)?, source, length)?;
    } else {
        let length = length_of_array_like(agent, &source)?;
        let offset = require_room(agent, length)?;
        for index in 0..length {
            let value = get_element(agent, &source, index)?;
            target.set_element(agent, offset + index as usize, &value)?;
        }
    }
    Ok(Value::Undefined)
}

pub(super) fn require_same_content_type(agent: &Agent, one: &TypedArray, other: &TypedArray) -> Completion<()> {
    if one.element_type.is_big_int() != other.element_type.is_big_int() {
        let (one, other) = (one.name(), other.name());
        return Err(agent.type_error(format_args!("Cannot mix {one} and {other}: only one of them holds BigInts")));
    }
    Ok(())
}

/// Copies the first `length` elements of `source`, which the caller has found to be there and to fit.
///
/// <https://tc39.es/ecma262/#sec-settypedarrayfromtypedarray>
#[doc(alias = "SetTypedArrayFromTypedArray")]
pub(crate) fn set_typed_array_from_typed_array(
    agent: &Agent,
    target: &TypedArray,
    offset: usize,
    source: &TypedArray,
    length: usize,
) -> Completion<()> {
    require_same_content_type(agent, target, source)?;
    let from = source.byte_index(0)..source.byte_index(length);
    if source.element_type == target.element_type {
        return target.view.block.copy_from(agent, target.byte_index(offset), &source.view.block, from);
    }
    agent.burn(length as u64 / ELEMENTS_PER_FUEL)?;
    let copy = source.view.block.to_vec(agent, from)?;
    target.view.with_bytes(|bytes| {
        for (index, value) in (0..length).map_while(|index| source.element_type.load(&copy, index)).enumerate() {
            target.element_type.store(bytes, offset + index, &value);
        }
    });
    Ok(())
}
