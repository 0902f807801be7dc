//! The functions of `Object` that take or give property descriptors.

use crate::model::execution::Agent;
use crate::model::objects::{Arguments, Object, ObjectKind};
use crate::model::operations::{
    define_property_or_throw, from_property_descriptor, get, has_enumerable_own_property, require_object,
    require_prototype, to_object, to_property_descriptor, to_property_key,
};
use crate::model::types::{Attributes, Completion, Value};

/// <https://tc39.es/ecma262/#sec-object.create>
pub(super) fn create(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = Object::new(agent, require_prototype(agent, &arguments[0])?, ObjectKind::Ordinary);
    if !arguments[1].is_undefined() {
        object_define_properties(agent, &object, &arguments[1])?;
    }
    Ok(object.into())
}

/// <https://tc39.es/ecma262/#sec-object.defineproperties>
pub(super) fn define_properties(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = require_object(agent, &arguments[0])?;
    object_define_properties(agent, object, &arguments[1])?;
    Ok(object.into())
}

/// <https://tc39.es/ecma262/#sec-objectdefineproperties>
#[doc(alias = "ObjectDefineProperties")]
fn object_define_properties(agent: &mut Agent, object: &Object, properties: &Value) -> Completion<()> {
    let properties = to_object(agent, properties)?;
    let mut descriptors = Vec::new();
    for key in properties.own_property_keys(agent)? {
        if has_enumerable_own_property(agent, &properties, &key)? {
            let descriptor = get(agent, &properties, &key)?;
            descriptors.push((key, to_property_descriptor(agent, &descriptor)?));
        }
    }
    descriptors.into_iter().try_for_each(|(key, descriptor)| define_property_or_throw(agent, object, &key, descriptor))
}

/// <https://tc39.es/ecma262/#sec-object.defineproperty>
pub(super) fn define_property(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = require_object(agent, &arguments[0])?;
    let key = to_property_key(agent, &arguments[1])?;
    let descriptor = to_property_descriptor(agent, &arguments[2])?;
    define_property_or_throw(agent, object, &key, descriptor)?;
    Ok(object.into())
}

/// <https://tc39.es/ecma262/#sec-object.getownpropertydescriptor>
pub(super) fn get_own_property_descriptor(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, &arguments[0])?;
    let key = to_property_key(agent, &arguments[1])?;
    let property = object.get_own_property(agent, &key)?;
    Ok(from_property_descriptor(agent, property.map(Into::into)))
}

/// <https://tc39.es/ecma262/#sec-object.getownpropertydescriptors>
pub(super) fn get_own_property_descriptors(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, &arguments[0])?;
    let keys = object.own_property_keys(agent)?;
    let descriptors = Object::plain(agent);
    for key in keys {
        agent.burn(1)?;
        if let Some(property) = object.get_own_property(agent, &key)? {
            descriptors.store_value(&key, from_property_descriptor(agent, Some(property.into())), Attributes::all());
        }
    }
    Ok(descriptors.into())
}
