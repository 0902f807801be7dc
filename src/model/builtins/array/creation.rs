//! The Array constructor and its functions.

use super::PROTOTYPE;
use super::array_like::{Indices, require_safe_length};
use crate::model::events::{builtin, spec};
use crate::model::execution::Agent;
use crate::model::objects::array::array_create;
use crate::model::objects::ordinary::get_prototype_from_constructor;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::OnFailure::Throw;
use crate::model::operations::{
    call, construct, create_data_property_or_throw, get, get_iterator_from_method, get_method, if_constructor,
    index_to_string, is_array, length_of_array_like, require_callable, same_value_zero, set, to_object, to_uint32,
};
use crate::model::types::{Completion, PropertyKey, Value, WellKnown, key};

#[spec(builtin, "Array", "sec-array")]
pub(super) fn construct_array(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let new_target = arguments.new_target.unwrap_or(arguments.function);
    let prototype = Some(get_prototype_from_constructor(agent, new_target, &PROTOTYPE)?);
    if let [length] = arguments.values {
        let array = array_create(agent, 0, prototype)?;
        let int_length;
        if length.as_number().is_none() {
            create_data_property_or_throw(agent, &array, &PropertyKey::Index(0), length.clone())?;
            int_length = 1;
        } else {
            int_length = to_uint32(agent, length)?;
            if !same_value_zero(agent, &int_length.into(), length) {
                return Err(agent.range_error(format_args!("Invalid array length: {length}")));
            }
        }
        set(agent, &array, key!("length"), int_length.into(), Throw)?;
        return Ok(array.into());
    }
    // Steps 4 and 7.
    let array = array_create(agent, arguments.values.len() as u64, prototype)?;
    for (k, item) in (0..).zip(arguments.values) {
        create_data_property_or_throw(agent, &array, &index_to_string(agent, k), item.clone())?;
    }
    Ok(array.into())
}

/// Construct if IsConstructor says that `this` is one, and otherwise ArrayCreate.
pub(super) fn create_result(agent: &mut Agent, this: &Value, length: Option<u64>) -> Completion<Object> {
    match if_constructor(agent, this) {
        Some(constructor) => construct(agent, constructor, length.map(Value::from).as_slice(), None),
        None => array_create(agent, length.unwrap_or(0), None),
    }
}

/// The function that `value` is, or `None` for `undefined`.
pub(crate) fn optional_callable<'a>(agent: &Agent, value: &'a Value) -> Completion<Option<&'a Object>> {
    (!value.is_undefined()).then(|| require_callable(agent, value)).transpose()
}

#[spec(builtin, "Array.from", "sec-array.from")]
pub(super) fn from(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (items, this) = (&arguments[0], &arguments[2]);
    let mapper = optional_callable(agent, &arguments[1])?;
    if let Some(using_iterator) = get_method(agent, items, &WellKnown::Iterator.key())? {
        let array = create_result(agent, arguments.this, None)?;
        let mut iterator = get_iterator_from_method(agent, items, &using_iterator)?;
        let mut k = 0;
        loop {
            require_safe_length(agent, k + 1).map_err(|error| iterator.close_abruptly(agent, error))?;
            let key = index_to_string(agent, k);
            let Some(mut value) = iterator.step_value(agent)? else {
                set(agent, &array, key!("length"), k.into(), Throw)?;
                return Ok(array.into());
            };
            if let Some(mapper) = mapper {
                value = call(agent, mapper, this, &[value, k.into()])
                    .map_err(|abrupt| iterator.close_abruptly(agent, abrupt))?;
            }
            create_data_property_or_throw(agent, &array, &key, value)
                .map_err(|abrupt| iterator.close_abruptly(agent, abrupt))?;
            k += 1;
        }
    }
    let array_like = to_object(agent, items)?;
    let length = length_of_array_like(agent, &array_like)?;
    let array = create_result(agent, arguments.this, Some(length))?;
    let mut indices = Indices::ascending(0..length);
    while let Some(k) = indices.next(agent)? {
        let key = index_to_string(agent, k);
        let mut value = get(agent, &array_like, &key)?;
        if let Some(mapper) = mapper {
            value = call(agent, mapper, this, &[value, k.into()])?;
        }
        create_data_property_or_throw(agent, &array, &key, value)?;
    }
    set(agent, &array, key!("length"), length.into(), Throw)?;
    Ok(array.into())
}

#[spec(builtin, "Array.isArray", "sec-array.isarray")]
pub(super) fn test_array(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    is_array(agent, &arguments[0]).map(Value::from)
}

#[spec(builtin, "Array.of", "sec-array.of")]
pub(super) fn of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let length = arguments.values.len() as u64;
    let array = create_result(agent, arguments.this, Some(length))?;
    for (k, item) in (0..).zip(arguments.values) {
        create_data_property_or_throw(agent, &array, &index_to_string(agent, k), item.clone())?;
    }
    set(agent, &array, key!("length"), length.into(), Throw)?;
    Ok(array.into())
}

#[spec(builtin, "get Array [ %Symbol.species% ]", "sec-get-array-%symbol.species%")]
pub(crate) fn species_getter(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(arguments.this.clone())
}
