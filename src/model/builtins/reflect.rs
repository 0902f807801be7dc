//! The Reflect object (28.1).

use crate::model::execution::intrinsic::{method, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::array::array_of;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{
    ElementTypes, create_list_from_array_like, from_property_descriptor, require_callable, require_object,
    require_prototype, to_property_descriptor, to_property_key,
};
use crate::model::types::{Completion, PropertyKey, Value};

/// <https://tc39.es/ecma262/#sec-reflect-object>
pub(crate) static REFLECT: Intrinsic = Intrinsic::object(
    "Reflect",
    &[
        method("apply", 3, apply),
        method("construct", 2, construct),
        method("defineProperty", 3, define_property),
        method("deleteProperty", 2, delete_property),
        method("get", 2, get),
        method("getOwnPropertyDescriptor", 2, get_own_property_descriptor),
        method("getPrototypeOf", 1, get_prototype_of),
        method("has", 2, has),
        method("isExtensible", 1, is_extensible),
        method("ownKeys", 1, own_keys),
        method("preventExtensions", 1, prevent_extensions),
        method("set", 3, set),
        method("setPrototypeOf", 2, set_prototype_of),
        to_string_tag("Reflect"),
    ],
);

fn target_and_key<'a>(agent: &mut Agent, arguments: &'a Arguments<'_>) -> Completion<(&'a Object, PropertyKey)> {
    Ok((require_object(agent, &arguments[0])?, to_property_key(agent, &arguments[1])?))
}

/// <https://tc39.es/ecma262/#sec-reflect.apply>
fn apply(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let target = require_callable(agent, &arguments[0])?;
    let list = create_list_from_array_like(agent, &arguments[2], ElementTypes::All)?;
    target.call(agent, &arguments[1], &list)
}

/// <https://tc39.es/ecma262/#sec-reflect.construct>
fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let [target, new_target] = [&arguments[0], arguments.values.get(2).unwrap_or(&arguments[0])];
    let target = target.as_constructor().ok_or_else(|| agent.not_a_constructor(target))?;
    let new_target = new_target.as_constructor().ok_or_else(|| agent.not_a_constructor(new_target))?;
    let list = create_list_from_array_like(agent, &arguments[1], ElementTypes::All)?;
    target.construct(agent, &list, new_target).map(Value::Object)
}

/// <https://tc39.es/ecma262/#sec-reflect.defineproperty>
fn define_property(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (target, key) = target_and_key(agent, arguments)?;
    let descriptor = to_property_descriptor(agent, &arguments[2])?;
    target.define_own_property(agent, &key, descriptor).map(Value::from)
}

/// <https://tc39.es/ecma262/#sec-reflect.deleteproperty>
fn delete_property(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (target, key) = target_and_key(agent, arguments)?;
    target.delete(agent, &key).map(Value::from)
}

/// <https://tc39.es/ecma262/#sec-reflect.get>
fn get(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (target, key) = target_and_key(agent, arguments)?;
    target.get(agent, &key, arguments.values.get(2).unwrap_or(&arguments[0]))
}

/// <https://tc39.es/ecma262/#sec-reflect.getownpropertydescriptor>
fn get_own_property_descriptor(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (target, key) = target_and_key(agent, arguments)?;
    let property = target.get_own_property(agent, &key)?;
    Ok(from_property_descriptor(agent, property.map(Into::into)))
}

/// <https://tc39.es/ecma262/#sec-reflect.getprototypeof>
fn get_prototype_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(require_object(agent, &arguments[0])?.get_prototype_of(agent)?.map_or(Value::Null, Value::Object))
}

/// <https://tc39.es/ecma262/#sec-reflect.has>
fn has(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (target, key) = target_and_key(agent, arguments)?;
    target.has_property(agent, &key).map(Value::from)
}

/// <https://tc39.es/ecma262/#sec-reflect.isextensible>
fn is_extensible(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object(agent, &arguments[0])?.is_extensible(agent).map(Value::from)
}

/// <https://tc39.es/ecma262/#sec-reflect.ownkeys>
fn own_keys(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let keys = require_object(agent, &arguments[0])?.own_property_keys(agent)?;
    Ok(array_of(agent, keys.iter().map(Value::from)).into())
}

/// <https://tc39.es/ecma262/#sec-reflect.preventextensions>
fn prevent_extensions(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object(agent, &arguments[0])?.prevent_extensions(agent).map(Value::from)
}

/// <https://tc39.es/ecma262/#sec-reflect.set>
fn set(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (target, key) = target_and_key(agent, arguments)?;
    target.set(agent, &key, arguments[2].clone(), arguments.values.get(3).unwrap_or(&arguments[0])).map(Value::from)
}

/// <https://tc39.es/ecma262/#sec-reflect.setprototypeof>
fn set_prototype_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let target = require_object(agent, &arguments[0])?;
    let prototype = require_prototype(agent, &arguments[1])?;
    target.set_prototype_of(agent, prototype).map(Value::from)
}
