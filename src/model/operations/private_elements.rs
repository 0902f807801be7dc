//! Private fields, methods and accessors (7.3.26 to 7.3.31).

use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::types::{Accessor, Attributes, Completion, PrivateName, Property, PropertyKey, PropertyValue, Value};

/// A field is stored as a writable property, and a method as a read-only one.
///
/// <https://tc39.es/ecma262/#sec-privateelementfind>
#[doc(alias = "PrivateElementFind")]
pub(crate) fn private_element_find(object: &Object, name: &PrivateName) -> Option<Property> {
    object.stored_property(&name.key())
}

/// <https://tc39.es/ecma262/#sec-privatefieldadd>
/// <https://tc39.es/ecma262/#sec-privatemethodoraccessoradd>
#[doc(alias = "PrivateFieldAdd", alias = "PrivateMethodOrAccessorAdd")]
pub(crate) fn private_element_add(
    agent: &Agent,
    object: &Object,
    key: &PropertyKey,
    element: Property,
) -> Completion<()> {
    if object.stored_property(key).is_some() {
        return Err(agent.type_error(format_args!("Cannot initialize {key} twice on the same object")));
    }
    object.store_property(key, element);
    Ok(())
}

fn require_element(agent: &Agent, object: &Object, name: &PrivateName) -> Completion<Property> {
    private_element_find(object, name)
        .ok_or_else(|| agent.type_error(format_args!("{object} does not have the private member {name}")))
}

/// <https://tc39.es/ecma262/#sec-privateget>
#[doc(alias = "PrivateGet")]
pub(crate) fn private_get(agent: &mut Agent, object: &Object, name: &PrivateName) -> Completion<Value> {
    match require_element(agent, object, name)?.value {
        PropertyValue::Data(value) => Ok(value),
        PropertyValue::Accessor(Accessor { get: Some(getter), .. }) => getter.call(agent, &object.into(), &[]),
        PropertyValue::Accessor(_) => Err(agent.type_error(format_args!("{name} has no getter"))),
    }
}

/// <https://tc39.es/ecma262/#sec-privateset>
#[doc(alias = "PrivateSet")]
pub(crate) fn private_set(agent: &mut Agent, object: &Object, name: &PrivateName, value: Value) -> Completion<()> {
    let element = require_element(agent, object, name)?;
    match element.value {
        PropertyValue::Data(_) if element.is_writable() => object.store_value(&name.key(), value, Attributes::WRITABLE),
        PropertyValue::Data(_) => {
            return Err(agent.type_error(format_args!("Cannot assign to the private method {name}")));
        }
        PropertyValue::Accessor(Accessor { set: Some(setter), .. }) => {
            drop(setter.call(agent, &object.into(), &[value])?)
        }
        PropertyValue::Accessor(_) => return Err(agent.type_error(format_args!("{name} has no setter"))),
    }
    Ok(())
}
