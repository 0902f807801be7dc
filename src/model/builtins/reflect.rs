//! The Reflect object (28.1).

use crate::model::events::{builtin, spec};
use crate::model::execution::intrinsic::{method, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::Arguments;
use crate::model::objects::array::create_array_from_list;
use crate::model::operations;
use crate::model::operations::{
    ElementTypes, call, create_list_from_array_like, from_property_descriptor, require_callable, require_constructor,
    require_object, require_prototype, to_property_descriptor, to_property_key,
};
use crate::model::types::{Completion, Value};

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

#[spec(builtin, "Reflect.apply", "sec-reflect.apply")]
fn apply(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let target = require_callable(agent, &arguments[0])?;
    let list = create_list_from_array_like(agent, &arguments[2], ElementTypes::All)?;
    call(agent, target, &arguments[1], &list)
}

#[spec(builtin, "Reflect.construct", "sec-reflect.construct")]
fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let target = require_constructor(agent, &arguments[0])?;
    let new_target = arguments.values.get(2).map_or(Ok(target), |new_target| require_constructor(agent, new_target))?;
    let list = create_list_from_array_like(agent, &arguments[1], ElementTypes::All)?;
    operations::construct(agent, target, &list, Some(new_target)).map(Value::Object)
}

#[spec(builtin, "Reflect.defineProperty", "sec-reflect.defineproperty")]
fn define_property(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let target = require_object(agent, &arguments[0])?;
    let key = to_property_key(agent, &arguments[1])?;
    let descriptor = to_property_descriptor(agent, &arguments[2])?;
    target.define_own_property(agent, &key, descriptor).map(Value::from)
}

#[spec(builtin, "Reflect.deleteProperty", "sec-reflect.deleteproperty")]
fn delete_property(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let target = require_object(agent, &arguments[0])?;
    let key = to_property_key(agent, &arguments[1])?;
    target.delete(agent, &key).map(Value::from)
}

#[spec(builtin, "Reflect.get", "sec-reflect.get")]
fn get(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let target = require_object(agent, &arguments[0])?;
    let key = to_property_key(agent, &arguments[1])?;
    target.get(agent, &key, arguments.values.get(2).unwrap_or(&arguments[0]))
}

#[spec(builtin, "Reflect.getOwnPropertyDescriptor", "sec-reflect.getownpropertydescriptor")]
fn get_own_property_descriptor(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let target = require_object(agent, &arguments[0])?;
    let key = to_property_key(agent, &arguments[1])?;
    let property = target.get_own_property(agent, &key)?;
    Ok(from_property_descriptor(agent, property.map(Into::into)))
}

#[spec(builtin, "Reflect.getPrototypeOf", "sec-reflect.getprototypeof")]
fn get_prototype_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(require_object(agent, &arguments[0])?.get_prototype_of(agent)?.map_or(Value::Null, Value::Object))
}

#[spec(builtin, "Reflect.has", "sec-reflect.has")]
fn has(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let target = require_object(agent, &arguments[0])?;
    let key = to_property_key(agent, &arguments[1])?;
    target.has_property(agent, &key).map(Value::from)
}

#[spec(builtin, "Reflect.isExtensible", "sec-reflect.isextensible")]
fn is_extensible(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object(agent, &arguments[0])?.is_extensible(agent).map(Value::from)
}

#[spec(builtin, "Reflect.ownKeys", "sec-reflect.ownkeys")]
fn own_keys(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let keys = require_object(agent, &arguments[0])?.own_property_keys(agent)?;
    Ok(create_array_from_list(agent, keys.iter().map(Value::from).collect::<Vec<_>>()).into())
}

#[spec(builtin, "Reflect.preventExtensions", "sec-reflect.preventextensions")]
fn prevent_extensions(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object(agent, &arguments[0])?.prevent_extensions(agent).map(Value::from)
}

#[spec(builtin, "Reflect.set", "sec-reflect.set")]
fn set(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let target = require_object(agent, &arguments[0])?;
    let key = to_property_key(agent, &arguments[1])?;
    target.set(agent, &key, arguments[2].clone(), arguments.values.get(3).unwrap_or(&arguments[0])).map(Value::from)
}

#[spec(builtin, "Reflect.setPrototypeOf", "sec-reflect.setprototypeof")]
fn set_prototype_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let target = require_object(agent, &arguments[0])?;
    let prototype = require_prototype(agent, &arguments[1])?;
    target.set_prototype_of(agent, prototype).map(Value::from)
}
