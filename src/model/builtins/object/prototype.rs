//! `Object.prototype` (20.1.3).

use super::{CONSTRUCTOR, refused_prototype};
use crate::model::events::{builtin, spec};
use crate::model::execution::intrinsic::{accessor, link, method};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::{Arguments, Flags};
use crate::model::operations;
use crate::model::operations::{
    define_property_or_throw, get, invoke, is_accessor_descriptor, is_array, require_callable,
    require_object_coercible, same_value, to_object, to_property_key,
};
use crate::model::types::{Accessor, Completion, PropertyDescriptor, PropertyValue, Value, WellKnown, key, name};

/// <https://tc39.es/ecma262/#sec-properties-of-the-object-prototype-object>
pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "Object.prototype",
    &[
        link("constructor", &CONSTRUCTOR),
        method("hasOwnProperty", 1, has_own_property),
        method("isPrototypeOf", 1, is_prototype_of),
        method("propertyIsEnumerable", 1, property_is_enumerable),
        method("toLocaleString", 0, to_locale_string),
        link("toString", &TO_STRING),
        method("valueOf", 0, value_of),
        accessor("__proto__", get_proto, set_proto),
        method("__defineGetter__", 2, define_getter),
        method("__defineSetter__", 2, define_setter),
        method("__lookupGetter__", 1, lookup_getter),
        method("__lookupSetter__", 1, lookup_setter),
    ],
)
.inheriting_nothing()
.finishing(|prototype| prototype.set_flag(Flags::IMMUTABLE_PROTOTYPE, true));

pub(crate) static TO_STRING: Intrinsic = Intrinsic::function("Object.prototype.toString", 0, to_string, &[]);

#[spec(builtin, "Object.prototype.hasOwnProperty", "sec-object.prototype.hasownproperty")]
fn has_own_property(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let key = to_property_key(agent, &arguments[0])?;
    let object = to_object(agent, arguments.this)?;
    operations::has_own_property(agent, &object, &key).map(Value::from)
}

#[spec(builtin, "Object.prototype.isPrototypeOf", "sec-object.prototype.isprototypeof")]
fn is_prototype_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let Some(mut heir) = arguments[0].as_object().cloned() else { return Ok(Value::False) };
    let object = to_object(agent, arguments.this)?;
    while let Some(parent) = heir.get_prototype_of(agent)? {
        if same_value(agent, &(&object).into(), &(&parent).into()) {
            return Ok(Value::True);
        }
        agent.burn(1)?;
        heir = parent;
    }
    Ok(Value::False)
}

#[spec(builtin, "Object.prototype.propertyIsEnumerable", "sec-object.prototype.propertyisenumerable")]
fn property_is_enumerable(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let key = to_property_key(agent, &arguments[0])?;
    let object = to_object(agent, arguments.this)?;
    Ok(object.get_own_property(agent, &key)?.is_some_and(|property| property.is_enumerable()).into())
}

#[spec(builtin, "Object.prototype.toLocaleString", "sec-object.prototype.tolocalestring")]
fn to_locale_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    invoke(agent, arguments.this, key!("toString"), &[])
}

#[spec(builtin, "Object.prototype.toString", "sec-object.prototype.tostring")]
fn to_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = match arguments.this {
        Value::Undefined => return Ok("[object Undefined]".into()),
        Value::Null => return Ok("[object Null]".into()),
        value => to_object(agent, value)?,
    };
    let builtin_tag = if is_array(agent, &(&object).into())? {
        "Array"
    } else if object.is_callable() {
        "Function"
    } else {
        object.internal_slots().map_or("Object", |slots| slots.builtin_tag())
    };
    Ok(match get(agent, &object, &WellKnown::ToStringTag.key())? {
        Value::String(tag) => agent.concatenate(&[&name!("[object ").into(), &tag, &name!("]").into()])?.into(),
        _ => ["[object ", builtin_tag, "]"].concat().into(),
    })
}

#[spec(builtin, "Object.prototype.valueOf", "sec-object.prototype.valueof")]
fn value_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    to_object(agent, arguments.this).map(Value::Object)
}

#[spec(builtin, "get Object.prototype.__proto__", "sec-get-object.prototype.__proto__")]
fn get_proto(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(to_object(agent, arguments.this)?.get_prototype_of(agent)?.map_or(Value::Null, Value::Object))
}

#[spec(builtin, "set Object.prototype.__proto__", "sec-set-object.prototype.__proto__")]
fn set_proto(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, "set the prototype of")?;
    if let (Value::Object(object), prototype @ (Value::Object(_) | Value::Null)) = (arguments.this, &arguments[0])
        && !object.set_prototype_of(agent, prototype.as_object().cloned())?
    {
        return Err(refused_prototype(agent, object));
    }
    Ok(Value::Undefined)
}

#[spec(builtin, "Object.prototype.__defineGetter__", "sec-object.prototype.__defineGetter__")]
fn define_getter(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let getter = require_callable(agent, &arguments[1])?.clone();
    let descriptor = PropertyDescriptor {
        get: Some(Some(getter)),
        enumerable: Some(true),
        configurable: Some(true),
        ..PropertyDescriptor::default()
    };
    let key = to_property_key(agent, &arguments[0])?;
    define_property_or_throw(agent, &object, &key, descriptor)?;
    Ok(Value::Undefined)
}

#[spec(builtin, "Object.prototype.__defineSetter__", "sec-object.prototype.__defineSetter__")]
fn define_setter(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let setter = require_callable(agent, &arguments[1])?.clone();
    let descriptor = PropertyDescriptor {
        set: Some(Some(setter)),
        enumerable: Some(true),
        configurable: Some(true),
        ..PropertyDescriptor::default()
    };
    let key = to_property_key(agent, &arguments[0])?;
    define_property_or_throw(agent, &object, &key, descriptor)?;
    Ok(Value::Undefined)
}

#[spec(builtin, "Object.prototype.__lookupGetter__", "sec-object.prototype.__lookupGetter__")]
fn lookup_getter(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(lookup_accessor(agent, arguments)?.get.map_or(Value::Undefined, Value::Object))
}

#[spec(builtin, "Object.prototype.__lookupSetter__", "sec-object.prototype.__lookupSetter__")]
fn lookup_setter(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(lookup_accessor(agent, arguments)?.set.map_or(Value::Undefined, Value::Object))
}

/// The steps of `__lookupGetter__` and `__lookupSetter__`, which differ only in the function that they return.
fn lookup_accessor(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Accessor> {
    let mut next = Some(to_object(agent, arguments.this)?);
    let key = to_property_key(agent, &arguments[0])?;
    while let Some(object) = next {
        agent.burn(1)?;
        if let Some(property) = object.get_own_property(agent, &key)? {
            return Ok(match (is_accessor_descriptor(agent, &property), property.value) {
                (true, PropertyValue::Accessor(accessor)) => accessor,
                _ => Accessor::default(),
            });
        }
        next = object.get_prototype_of(agent)?;
    }
    Ok(Accessor::default())
}
