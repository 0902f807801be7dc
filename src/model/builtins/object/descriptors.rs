//! The functions of `Object` that take or give property descriptors.

use crate::model::events::{builtin, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::ordinary::{ordinary_object, ordinary_object_create};
use crate::model::objects::{Arguments, Object, ObjectKind};
use crate::model::operations::{
    create_data_property_or_throw, define_property_or_throw, from_property_descriptor, get, require_object,
    require_prototype, to_object, to_property_descriptor, to_property_key,
};
use crate::model::types::{Certain, Completion, Value};

#[spec(builtin, "Object.create", "sec-object.create")]
pub(super) fn create(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let prototype = require_prototype(agent, &arguments[0])?;
    let object = ordinary_object_create(agent, prototype, ObjectKind::Ordinary);
    if !arguments[1].is_undefined() {
        return object_define_properties(agent, &object, &arguments[1]).map(Value::Object);
    }
    Ok(object.into())
}

#[spec(builtin, "Object.defineProperties", "sec-object.defineproperties")]
pub(super) fn define_properties(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = require_object(agent, &arguments[0])?;
    object_define_properties(agent, object, &arguments[1]).map(Value::Object)
}

#[spec(operation, "ObjectDefineProperties", "sec-objectdefineproperties")]
fn object_define_properties(agent: &mut Agent, object: &Object, properties: &Value) -> Completion<Object> {
    let properties = to_object(agent, properties)?;
    let mut descriptors = Vec::new();
    for key in properties.own_property_keys(agent)? {
        if properties.get_own_property(agent, &key)?.is_some_and(|current| current.is_enumerable()) {
            let descriptor_object = get(agent, &properties, &key)?;
            descriptors.push((key, to_property_descriptor(agent, &descriptor_object)?));
        }
    }
    for (key, descriptor) in descriptors {
        define_property_or_throw(agent, object, &key, descriptor)?;
    }
    Ok(object.clone())
}

#[spec(builtin, "Object.defineProperty", "sec-object.defineproperty")]
pub(super) fn define_property(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = require_object(agent, &arguments[0])?;
    let key = to_property_key(agent, &arguments[1])?;
    let descriptor = to_property_descriptor(agent, &arguments[2])?;
    define_property_or_throw(agent, object, &key, descriptor)?;
    Ok(object.into())
}

#[spec(builtin, "Object.getOwnPropertyDescriptor", "sec-object.getownpropertydescriptor")]
pub(super) fn get_own_property_descriptor(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, &arguments[0])?;
    let key = to_property_key(agent, &arguments[1])?;
    let property = object.get_own_property(agent, &key)?;
    Ok(from_property_descriptor(agent, property.map(Into::into)))
}

#[spec(builtin, "Object.getOwnPropertyDescriptors", "sec-object.getownpropertydescriptors")]
pub(super) fn get_own_property_descriptors(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, &arguments[0])?;
    let own_keys = object.own_property_keys(agent)?;
    let descriptors = ordinary_object(agent);
    for key in own_keys {
        agent.burn(1)?;
        let property = object.get_own_property(agent, &key)?;
        let descriptor_object = from_property_descriptor(agent, property.map(Into::into));
        if !descriptor_object.is_undefined() {
            create_data_property_or_throw(agent, &descriptors, &key, descriptor_object).certainly();
        }
    }
    Ok(descriptors.into())
}
