//! Operations on Property Descriptors (6.2.6).

use super::{create_data_property_or_throw, get, has_property, is_callable, to_boolean};
use crate::model::events::{Shown, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::objects::ordinary::ordinary_object;
use crate::model::types::{Attributes, Certain, Completion, Property, PropertyDescriptor, PropertyKey, Value, key};

/// A Property Descriptor, whether or not it is fully populated.
pub(crate) trait Descriptor: Shown {
    fn has_get_or_set(&self) -> bool;
    fn has_value_or_writable(&self) -> bool;
}

impl Descriptor for PropertyDescriptor {
    #[inline(always)]
    fn has_get_or_set(&self) -> bool {
        self.is_accessor_descriptor()
    }

    #[inline(always)]
    fn has_value_or_writable(&self) -> bool {
        self.is_data_descriptor()
    }
}

impl Descriptor for Property {
    #[inline(always)]
    fn has_get_or_set(&self) -> bool {
        self.data_value().is_none()
    }

    #[inline(always)]
    fn has_value_or_writable(&self) -> bool {
        self.data_value().is_some()
    }
}

#[spec(operation, "IsAccessorDescriptor", "sec-isaccessordescriptor")]
#[inline(always)]
pub(crate) fn is_accessor_descriptor(agent: &Agent, descriptor: &impl Descriptor) -> bool {
    descriptor.has_get_or_set()
}

#[spec(operation, "IsDataDescriptor", "sec-isdatadescriptor")]
#[inline(always)]
pub(crate) fn is_data_descriptor(agent: &Agent, descriptor: &impl Descriptor) -> bool {
    descriptor.has_value_or_writable()
}

#[spec(operation, "IsGenericDescriptor", "sec-isgenericdescriptor")]
pub(crate) fn is_generic_descriptor(agent: &Agent, descriptor: &PropertyDescriptor) -> bool {
    !is_accessor_descriptor(agent, descriptor) && !is_data_descriptor(agent, descriptor)
}

#[spec(operation, "FromPropertyDescriptor", "sec-frompropertydescriptor")]
pub(crate) fn from_property_descriptor(agent: &mut Agent, descriptor: Option<PropertyDescriptor>) -> Value {
    let Some(descriptor) = descriptor else { return Value::Undefined };
    let object = ordinary_object(agent);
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
            create_data_property_or_throw(agent, &object, key, value).certainly();
        }
    }
    object.into()
}

#[spec(operation, "ToPropertyDescriptor", "sec-topropertydescriptor")]
pub(crate) fn to_property_descriptor(agent: &mut Agent, value: &Value) -> Completion<PropertyDescriptor> {
    let Value::Object(object) = value else {
        return Err(agent.type_error(format_args!("A property descriptor must be an object, not {value}")));
    };
    let field = |agent: &mut Agent, key: &PropertyKey| {
        has_property(agent, object, key)?.then(|| get(agent, object, key)).transpose()
    };
    let flag =
        |agent: &mut Agent, key: &PropertyKey| field(agent, key).map(|flag| flag.map(|flag| to_boolean(agent, &flag)));
    let function = |agent: &mut Agent, key: &PropertyKey| match field(agent, key)? {
        Some(value) if !is_callable(agent, &value) && !value.is_undefined() => {
            Err(agent.type_error(format_args!("The '{key}' of a property descriptor must be a function, not {value}")))
        }
        value => Ok(value.map(Value::into_object)),
    };
    let descriptor = PropertyDescriptor {
        enumerable: flag(agent, key!("enumerable"))?,
        configurable: flag(agent, key!("configurable"))?,
        value: field(agent, key!("value"))?,
        writable: flag(agent, key!("writable"))?,
        get: function(agent, key!("get"))?,
        set: function(agent, key!("set"))?,
    };
    if descriptor.has_get_or_set() && descriptor.has_value_or_writable() {
        return Err(agent.type_error("A property descriptor cannot have both 'get' or 'set' and 'value' or 'writable'"));
    }
    Ok(descriptor)
}

/// It gives the completed descriptor, where the clause changes its argument.
#[spec(operation, "CompletePropertyDescriptor", "sec-completepropertydescriptor", gives = unused)]
pub(crate) fn complete_property_descriptor(agent: &Agent, descriptor: PropertyDescriptor) -> Property {
    let like = if is_generic_descriptor(agent, &descriptor) || is_data_descriptor(agent, &descriptor) {
        Property::data(Value::Undefined, Attributes::empty())
    } else {
        Property::accessor(None, None, Attributes::empty())
    };
    descriptor.applied_to(like)
}
