//! The methods that spread arrays into one.

use super::array_like::{Indices, require_safe_length};
use super::copying::copy_elements;
use crate::model::door::tell_optimizer;
use crate::model::events::{builtin, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::array::array_species_create;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::OnFailure::Throw;
use crate::model::operations::{
    call, create_data_property_or_throw, get, has_property, index_to_string, is_array, length_of_array_like,
    require_callable, set, to_boolean, to_integer_or_infinity, to_object,
};
use crate::model::types::{Completion, Value, WellKnown, key};

#[spec(builtin, "Array.prototype.concat", "sec-array.prototype.concat")]
pub(super) fn concat(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let array = array_species_create(agent, &object, 0)?;
    let mut next_index = 0;
    for item in [&object.into()].into_iter().chain(arguments.values) {
        if is_concat_spreadable(agent, item)?
            && let Value::Object(item) = item
        {
            let length = length_of_array_like(agent, item)?;
            require_safe_length(agent, next_index + length)?;
            copy_elements(agent, item, 0..length, &array, next_index)?;
            next_index += length;
        } else {
            require_safe_length(agent, next_index + 1)?;
            create_data_property_or_throw(agent, &array, &index_to_string(agent, next_index), item.clone())?;
            next_index += 1;
        }
    }
    set(agent, &array, key!("length"), next_index.into(), Throw)?;
    Ok(array.into())
}

#[spec(operation, "IsConcatSpreadable", "sec-isconcatspreadable")]
fn is_concat_spreadable(agent: &mut Agent, value: &Value) -> Completion<bool> {
    let Value::Object(object) = value else { return Ok(false) };
    let spreadable = get(agent, object, &WellKnown::IsConcatSpreadable.key())?;
    if !spreadable.is_undefined() {
        return Ok(to_boolean(agent, &spreadable));
    }
    is_array(agent, value)
}

#[spec(builtin, "Array.prototype.flat", "sec-array.prototype.flat")]
pub(super) fn flat(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    let depth = if arguments[0].is_undefined() { 1.0 } else { to_integer_or_infinity(agent, &arguments[0])?.max(0.0) };
    let array = array_species_create(agent, &object, 0)?;
    flatten_into_array(agent, &array, &object, length, 0, depth, None)?;
    Ok(array.into())
}

#[spec(builtin, "Array.prototype.flatMap", "sec-array.prototype.flatmap")]
pub(super) fn flat_map(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    let mapper = require_callable(agent, &arguments[0])?;
    let array = array_species_create(agent, &object, 0)?;
    flatten_into_array(agent, &array, &object, length, 0, 1.0, Some((mapper, &arguments[1])))?;
    Ok(array.into())
}

#[spec(operation, "FlattenIntoArray"(target, source, source_length, start, depth, optional(&mapper.map(|it| it.0)), optional(&mapper.map(|it| it.1))), "sec-flattenintoarray")]
fn flatten_into_array(
    agent: &mut Agent,
    target: &Object,
    source: &Object,
    source_length: u64,
    start: u64,
    depth: f64,
    mapper: Option<(&Object, &Value)>,
) -> Completion<u64> {
    let mut target_index = start;
    let mut indices = Indices::ascending(0..source_length);
    while let Some(source_index) = indices.next(agent)? {
        let key = index_to_string(agent, source_index);
        if !has_property(agent, source, &key)? {
            tell_optimizer!(arrays::skip_holes(agent, source, &mut indices));
            continue;
        }
        let mut element = get(agent, source, &key)?;
        if let Some((mapper, this)) = mapper {
            element = call(agent, mapper, this, &[element, source_index.into(), source.into()])?;
        }
        if depth > 0.0
            && is_array(agent, &element)?
            && let Value::Object(element) = &element
        {
            let length = length_of_array_like(agent, element)?;
            target_index = agent
                .recurse(|agent| flatten_into_array(agent, target, element, length, target_index, depth - 1.0, None))?;
        } else {
            require_safe_length(agent, target_index + 1)?;
            create_data_property_or_throw(agent, target, &index_to_string(agent, target_index), element)?;
            target_index += 1;
        }
    }
    Ok(target_index)
}
