//! `Object.prototype` (20.1.3).

use super::{CONSTRUCTOR, set_prototype_or_throw};
use crate::model::execution::intrinsic::{accessor, link, method};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::{Arguments, Flags, Object};
use crate::model::operations::{
    define_property_or_throw, get, has_enumerable_own_property, has_own_property, invoke, is_array, require_callable,
    require_object_coercible, to_object, to_property_key,
};
use crate::model::types::Accessor;
use crate::model::types::{Completion, PropertyDescriptor, PropertyValue, Value, WellKnown, key, name};

/// <https://tc39.es/ecma262/#sec-properties-of-the-object-prototype-object>
pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "Object.prototype",
    &[
        link("constructor", &CONSTRUCTOR),
        method("hasOwnProperty", 1, has_own),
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

/// <https://tc39.es/ecma262/#sec-object.prototype.hasownproperty>
fn has_own(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let key = to_property_key(agent, &arguments[0])?;
    let object = to_object(agent, arguments.this)?;
    has_own_property(agent, &object, &key).map(Value::from)
}

/// <https://tc39.es/ecma262/#sec-object.prototype.isprototypeof>
fn is_prototype_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let Some(mut heir) = arguments[0].as_object().cloned() else { return Ok(Value::False) };
    let object = to_object(agent, arguments.this)?;
    while let Some(parent) = heir.get_prototype_of(agent)? {
        if parent == object {
            return Ok(Value::True);
        }
        agent.burn(1)?;
        heir = parent;
    }
    Ok(Value::False)
}

/// <https://tc39.es/ecma262/#sec-object.prototype.propertyisenumerable>
fn property_is_enumerable(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let key = to_property_key(agent, &arguments[0])?;
    let object = to_object(agent, arguments.this)?;
    has_enumerable_own_property(agent, &object, &key).map(Value::from)
}

/// <https://tc39.es/ecma262/#sec-object.prototype.tolocalestring>
fn to_locale_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    invoke(agent, arguments.this, key!("toString"), &[])
}

/// <https://tc39.es/ecma262/#sec-object.prototype.tostring>
fn to_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = match arguments.this {
        Value::Undefined => return Ok("[object Undefined]".into()),
        Value::Null => return Ok("[object Null]".into()),
        value => to_object(agent, value)?,
    };
    let builtin_tag = if is_array(agent, arguments.this)? {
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

/// <https://tc39.es/ecma262/#sec-object.prototype.valueof>
fn value_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    to_object(agent, arguments.this).map(Value::Object)
}

/// <https://tc39.es/ecma262/#sec-get-object.prototype.__proto__>
fn get_proto(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(to_object(agent, arguments.this)?.get_prototype_of(agent)?.map_or(Value::Null, Value::Object))
}

/// <https://tc39.es/ecma262/#sec-set-object.prototype.__proto__>
fn set_proto(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, "set the prototype of")?;
    if let (Value::Object(object), prototype @ (Value::Object(_) | Value::Null)) = (arguments.this, &arguments[0]) {
        set_prototype_or_throw(agent, object, prototype.as_object().cloned())?;
    }
    Ok(Value::Undefined)
}

/// <https://tc39.es/ecma262/#sec-object.prototype.__defineGetter__>
fn define_getter(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    define_accessor(agent, arguments, |descriptor| &mut descriptor.get)
}

/// <https://tc39.es/ecma262/#sec-object.prototype.__defineSetter__>
fn define_setter(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    define_accessor(agent, arguments, |descriptor| &mut descriptor.set)
}

fn define_accessor(
    agent: &mut Agent,
    arguments: &Arguments<'_>,
    field: fn(&mut PropertyDescriptor) -> &mut Option<Option<Object>>,
) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let mut descriptor = PropertyDescriptor { enumerable: Some(true), configurable: Some(true), ..Default::default() };
    *field(&mut descriptor) = Some(Some(require_callable(agent, &arguments[1])?.clone()));
    let key = to_property_key(agent, &arguments[0])?;
    define_property_or_throw(agent, &object, &key, descriptor)?;
    Ok(Value::Undefined)
}

/// <https://tc39.es/ecma262/#sec-object.prototype.__lookupGetter__>
fn lookup_getter(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(lookup_accessor(agent, arguments)?.get.map_or(Value::Undefined, Value::Object))
}

/// <https://tc39.es/ecma262/#sec-object.prototype.__lookupSetter__>
fn lookup_setter(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(lookup_accessor(agent, arguments)?.set.map_or(Value::Undefined, Value::Object))
}

fn lookup_accessor(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Accessor> {
    let mut next = Some(to_object(agent, arguments.this)?);
    let key = to_property_key(agent, &arguments[0])?;
    while let Some(object) = next {
        agent.burn(1)?;
        match object.get_own_property(agent, &key)?.map(|property| property.value) {
            Some(PropertyValue::Accessor(accessor)) => return Ok(accessor),
            Some(PropertyValue::Data(_)) => break,
            None => next = object.get_prototype_of(agent)?,
        }
    }
    Ok(Accessor::default())
}
