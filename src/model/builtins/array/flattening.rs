//! The methods that spread arrays into one.

use super::array_like::{ArrayLike, Arrays, Family, Holes, require_safe_length};
use crate::model::execution::Agent;
use crate::model::objects::array::array_species_create;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{
    create_element, get, is_array, require_callable, set_length, to_boolean, to_integer_or_infinity, to_object,
};
use crate::model::types::{Completion, Value, WellKnown};

/// <https://tc39.es/ecma262/#sec-array.prototype.concat>
pub(super) fn concat(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let array = array_species_create(agent, &object, 0)?;
    let mut next_index = 0;
    for item in [&object.into()].into_iter().chain(arguments.values) {
        let start = next_index;
        if let Value::Object(object) = item
            && is_concat_spreadable(agent, object)?
        {
            let source = ArrayLike::new(agent, object.clone())?;
            next_index = require_safe_length(agent, start + source.length)?;
            source.elements(Holes::Skip).copy_to(agent, &array, start)?;
        } else {
            next_index = require_safe_length(agent, start + 1)?;
            create_element(agent, &array, start, item.clone())?;
        }
    }
    set_length(agent, &array, next_index)?;
    Ok(array.into())
}

/// <https://tc39.es/ecma262/#sec-isconcatspreadable>
#[doc(alias = "IsConcatSpreadable")]
fn is_concat_spreadable(agent: &mut Agent, object: &Object) -> Completion<bool> {
    match get(agent, object, &WellKnown::IsConcatSpreadable.key())? {
        Value::Undefined => is_array(agent, &object.into()),
        spreadable => Ok(to_boolean(agent, &spreadable)),
    }
}

/// <https://tc39.es/ecma262/#sec-array.prototype.flat>
pub(super) fn flat(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let source = Arrays::open(agent, arguments.this)?;
    let depth = if arguments[0].is_undefined() { 1.0 } else { to_integer_or_infinity(agent, &arguments[0])? };
    let array = array_species_create(agent, &source.object, 0)?;
    flatten_into_array(agent, &array, &source, 0, depth, None)?;
    Ok(array.into())
}

/// <https://tc39.es/ecma262/#sec-array.prototype.flatmap>
pub(super) fn flat_map(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let source = Arrays::open(agent, arguments.this)?;
    let mapper = require_callable(agent, &arguments[0])?;
    let array = array_species_create(agent, &source.object, 0)?;
    flatten_into_array(agent, &array, &source, 0, 1.0, Some((mapper, &arguments[1])))?;
    Ok(array.into())
}

/// <https://tc39.es/ecma262/#sec-flattenintoarray>
#[doc(alias = "FlattenIntoArray")]
fn flatten_into_array(
    agent: &mut Agent,
    target: &Object,
    source: &ArrayLike,
    mut target_index: u64,
    depth: f64,
    mapper: Option<(&Object, &Value)>,
) -> Completion<u64> {
    let mut elements = source.elements(Holes::Skip);
    while let Some((index, mut element)) = elements.next(agent)? {
        if let Some((mapper, this)) = mapper {
            element = source.visit(agent, mapper, this, (index, element))?;
        }
        if depth > 0.0 && is_array(agent, &element)? {
            let inner = Arrays::open(agent, &element)?;
            target_index =
                agent.recurse(|agent| flatten_into_array(agent, target, &inner, target_index, depth - 1.0, None))?;
        } else {
            create_element(agent, target, target_index, element)?;
            target_index += 1;
        }
    }
    Ok(target_index)
}
