//! The Array constructor and its functions.

use super::PROTOTYPE;
use super::array_like::{ArrayLike, Holes};
use crate::model::execution::Agent;
use crate::model::objects::array::array_create;
use crate::model::objects::ordinary::get_prototype_from_constructor;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{
    construct, create_element, for_each_value, get_iterator_from_method, get_method, is_array, require_callable,
    set_length, to_object, to_uint32,
};
use crate::model::types::{Completion, Value, WellKnown};

/// <https://tc39.es/ecma262/#sec-array>
pub(super) fn construct_array(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let prototype =
        get_prototype_from_constructor(agent, arguments.new_target.unwrap_or(arguments.function), &PROTOTYPE)?;
    if let [length @ (Value::Integer(_) | Value::Float(_))] = arguments.values {
        let integer = to_uint32(agent, length)?;
        if !Value::from(integer).is_same_but_for_zeros(length) {
            return Err(agent.range_error(format_args!("Invalid array length: {length}")));
        }
        return array_create(agent, integer.into(), Some(prototype)).map(Value::Object);
    }
    let array = array_create(agent, 0, Some(prototype))?;
    (0..).zip(arguments.values).try_for_each(|(index, value)| create_element(agent, &array, index, value.clone()))?;
    Ok(array.into())
}

/// An instance of `this` or, if that is no constructor, an array.
pub(super) fn create_result(agent: &mut Agent, this: &Value, length: Option<u64>) -> Completion<Object> {
    match this.as_constructor() {
        Some(constructor) => construct(agent, constructor, length.map(Value::from).as_slice(), None),
        None => array_create(agent, length.unwrap_or(0), None),
    }
}

/// The function that `value` is, or `None` for `undefined`.
pub(crate) fn optional_callable<'a>(agent: &Agent, value: &'a Value) -> Completion<Option<&'a Object>> {
    (!value.is_undefined()).then(|| require_callable(agent, value)).transpose()
}

/// <https://tc39.es/ecma262/#sec-array.from>
pub(super) fn from(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (items, mapper) = (&arguments[0], optional_callable(agent, &arguments[1])?);
    let mut length = 0_u64;
    let mut add = |agent: &mut Agent, array: &Object, mut value: Value| {
        if let Some(mapper) = mapper {
            value = mapper.call(agent, &arguments[2], &[value, length.into()])?;
        }
        length += 1;
        create_element(agent, array, length - 1, value)
    };
    let array;
    if let Some(using_iterator) = get_method(agent, items, &WellKnown::Iterator.key())? {
        array = create_result(agent, arguments.this, None)?;
        let iterator = get_iterator_from_method(agent, items, &using_iterator)?;
        for_each_value(agent, iterator, |agent, value| add(agent, &array, value))?;
    } else {
        let source = ArrayLike::new(agent, to_object(agent, items)?)?;
        array = create_result(agent, arguments.this, Some(source.length))?;
        let mut elements = source.elements(Holes::ReadThrough);
        while let Some((_, value)) = elements.next(agent)? {
            add(agent, &array, value)?;
        }
    }
    set_length(agent, &array, length)?;
    Ok(array.into())
}

/// <https://tc39.es/ecma262/#sec-array.isarray>
pub(super) fn test_array(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    is_array(agent, &arguments[0]).map(Value::from)
}

/// <https://tc39.es/ecma262/#sec-array.of>
pub(super) fn of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let length = arguments.values.len() as u64;
    let array = create_result(agent, arguments.this, Some(length))?;
    (0..).zip(arguments.values).try_for_each(|(index, value)| create_element(agent, &array, index, value.clone()))?;
    set_length(agent, &array, length)?;
    Ok(array.into())
}
