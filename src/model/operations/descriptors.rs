//! Between Property Descriptors and the objects that stand for them (6.2.6).

use super::{get, to_boolean};
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::types::{Attributes, Completion, PropertyDescriptor, PropertyKey, Value, key};

/// <https://tc39.es/ecma262/#sec-frompropertydescriptor>
#[doc(alias = "FromPropertyDescriptor")]
pub(crate) fn from_property_descriptor(agent: &Agent, descriptor: Option<PropertyDescriptor>) -> Value {
    let Some(descriptor) = descriptor else { return Value::Undefined };
    let object = Object::plain(agent);
    let function = |function: Option<Object>| function.map_or(Value::Undefined, Value::Object);
    for (key, field) in [
        (key!("value"), descriptor.value),
        (key!("writable"), descriptor.writable.map(Value::from)),
        (key!("get"), descriptor.get.map(function)),
        (key!("set"), descriptor.set.map(function)),
        (key!("enumerable"), descriptor.enumerable.map(Value::from)),
        (key!("configurable"), descriptor.configurable.map(Value::from)),
    ] {
        if let Some(value) = field {
            object.store_value(key, value, Attributes::all());
        }
    }
    object.into()
}

/// <https://tc39.es/ecma262/#sec-topropertydescriptor>
#[doc(alias = "ToPropertyDescriptor")]
pub(crate) fn to_property_descriptor(agent: &mut Agent, value: &Value) -> Completion<PropertyDescriptor> {
    let Value::Object(object) = value else {
        return Err(agent.type_error(format_args!("A property descriptor must be an object, not {value}")));
    };
    let field = |agent: &mut Agent, key: &PropertyKey| {
        object.has_property(agent, key)?.then(|| get(agent, object, key)).transpose()
    };
    let function = |agent: &mut Agent, key: &PropertyKey| match field(agent, key)? {
        Some(value) if !value.is_undefined() && value.as_callable().is_none() => {
            Err(agent.type_error(format_args!("The '{key}' of a property descriptor must be a function, not {value}")))
        }
        value => Ok(value.map(Value::into_object)),
    };
    let descriptor = PropertyDescriptor {
        enumerable: field(agent, key!("enumerable"))?.as_ref().map(to_boolean),
        configurable: field(agent, key!("configurable"))?.as_ref().map(to_boolean),
        value: field(agent, key!("value"))?,
        writable: field(agent, key!("writable"))?.as_ref().map(to_boolean),
        get: function(agent, key!("get"))?,
        set: function(agent, key!("set"))?,
    };
    if descriptor.is_accessor_descriptor() && descriptor.is_data_descriptor() {
        return Err(agent.type_error("A property descriptor cannot have both 'get' or 'set' and 'value' or 'writable'"));
    }
    Ok(descriptor)
}
