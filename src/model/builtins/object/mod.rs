//! Object objects (20.1).

mod descriptors;
mod integrity;
mod prototype;

pub(crate) use self::prototype::{PROTOTYPE, TO_STRING};

use crate::model::execution::intrinsic::{method, prototype};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::array::array_of;
use crate::model::objects::ordinary::ordinary_create_from_constructor;
use crate::model::objects::{Arguments, Flags, Object, ObjectKind};
use crate::model::operations::{
    EntryKind, OnFailure, add_entries_from_iterable, create_data_property_or_throw, enumerable_own_properties, get,
    group_by, has_enumerable_own_property, has_own_property, require_object_coercible, require_prototype, set,
    to_object, to_property_key,
};
use crate::model::types::{Attributes, Completion, PropertyKey, Value};

/// <https://tc39.es/ecma262/#sec-properties-of-the-object-constructor>
pub(crate) static CONSTRUCTOR: Intrinsic = Intrinsic::constructor(
    "Object",
    1,
    construct,
    &[
        prototype(&PROTOTYPE),
        method("assign", 2, assign),
        method("create", 2, descriptors::create),
        method("defineProperties", 2, descriptors::define_properties),
        method("defineProperty", 3, descriptors::define_property),
        method("entries", 1, entries),
        method("freeze", 1, integrity::freeze),
        method("fromEntries", 1, from_entries),
        method("getOwnPropertyDescriptor", 2, descriptors::get_own_property_descriptor),
        method("getOwnPropertyDescriptors", 1, descriptors::get_own_property_descriptors),
        method("getOwnPropertyNames", 1, get_own_property_names),
        method("getOwnPropertySymbols", 1, get_own_property_symbols),
        method("getPrototypeOf", 1, get_prototype_of),
        method("groupBy", 2, group),
        method("hasOwn", 2, has_own),
        method("is", 2, is),
        method("isExtensible", 1, integrity::is_extensible),
        method("isFrozen", 1, integrity::is_frozen),
        method("isSealed", 1, integrity::is_sealed),
        method("keys", 1, keys),
        method("preventExtensions", 1, integrity::prevent_extensions),
        method("seal", 1, integrity::seal),
        method("setPrototypeOf", 2, set_prototype_of),
        method("values", 1, values),
    ],
);

/// <https://tc39.es/ecma262/#sec-object-value>
fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(Value::Object(match arguments.new_target {
        Some(new_target) if new_target != arguments.function => {
            ordinary_create_from_constructor(agent, new_target, &PROTOTYPE, ObjectKind::Ordinary)?
        }
        _ if arguments[0].is_nullish() => Object::plain(agent),
        _ => to_object(agent, &arguments[0])?,
    }))
}

/// <https://tc39.es/ecma262/#sec-object.assign>
fn assign(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let target = to_object(agent, &arguments[0])?;
    for source in arguments.rest(1).iter().filter(|source| !source.is_nullish()) {
        let from = to_object(agent, source)?;
        for key in from.own_property_keys(agent)? {
            if has_enumerable_own_property(agent, &from, &key)? {
                let value = get(agent, &from, &key)?;
                set(agent, &target, &key, value, OnFailure::Throw)?;
            }
        }
    }
    Ok(target.into())
}

fn list_properties(agent: &mut Agent, value: &Value, kind: EntryKind) -> Completion<Value> {
    let object = to_object(agent, value)?;
    let list = enumerable_own_properties(agent, &object, kind)?;
    Ok(array_of(agent, list).into())
}

/// <https://tc39.es/ecma262/#sec-object.entries>
fn entries(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    list_properties(agent, &arguments[0], EntryKind::KeyAndValue)
}

/// <https://tc39.es/ecma262/#sec-object.keys>
fn keys(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    list_properties(agent, &arguments[0], EntryKind::Key)
}

/// <https://tc39.es/ecma262/#sec-object.values>
fn values(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    list_properties(agent, &arguments[0], EntryKind::Value)
}

/// <https://tc39.es/ecma262/#sec-object.fromentries>
fn from_entries(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = Object::plain(agent);
    add_entries_from_iterable(agent, &arguments[0], |agent, [key, value]| {
        let key = to_property_key(agent, &key)?;
        create_data_property_or_throw(agent, &object, &key, value)
    })?;
    Ok(object.into())
}

/// <https://tc39.es/ecma262/#sec-object.getownpropertynames>
fn get_own_property_names(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    get_own_property_keys(agent, &arguments[0], |key| !key.is_symbol())
}

/// <https://tc39.es/ecma262/#sec-object.getownpropertysymbols>
fn get_own_property_symbols(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    get_own_property_keys(agent, &arguments[0], PropertyKey::is_symbol)
}

/// <https://tc39.es/ecma262/#sec-getownpropertykeys>
#[doc(alias = "GetOwnPropertyKeys")]
fn get_own_property_keys(agent: &mut Agent, value: &Value, is_wanted: fn(&PropertyKey) -> bool) -> Completion<Value> {
    let keys = to_object(agent, value)?.own_property_keys(agent)?;
    Ok(array_of(agent, keys.iter().filter(|key| is_wanted(key)).map(Value::from)).into())
}

/// <https://tc39.es/ecma262/#sec-object.getprototypeof>
fn get_prototype_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(to_object(agent, &arguments[0])?.get_prototype_of(agent)?.map_or(Value::Null, Value::Object))
}

/// <https://tc39.es/ecma262/#sec-object.groupby>
fn group(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let groups = group_by(agent, &arguments[0], &arguments[1], to_property_key)?;
    let object = Object::new(agent, None, ObjectKind::Ordinary);
    for (key, elements) in groups {
        object.store_value(&key, elements, Attributes::all());
    }
    Ok(object.into())
}

/// <https://tc39.es/ecma262/#sec-object.hasown>
fn has_own(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, &arguments[0])?;
    let key = to_property_key(agent, &arguments[1])?;
    has_own_property(agent, &object, &key).map(Value::from)
}

/// <https://tc39.es/ecma262/#sec-object.is>
fn is(_: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(arguments[0].is_same(&arguments[1]).into())
}

/// <https://tc39.es/ecma262/#sec-object.setprototypeof>
fn set_prototype_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, &arguments[0], "set the prototype of")?;
    let prototype = require_prototype(agent, &arguments[1])?;
    if let Value::Object(object) = &arguments[0] {
        set_prototype_or_throw(agent, object, prototype)?;
    }
    Ok(arguments[0].clone())
}

fn set_prototype_or_throw(agent: &mut Agent, object: &Object, prototype: Option<Object>) -> Completion<()> {
    if object.set_prototype_of(agent, prototype)? {
        return Ok(());
    }
    let reason = match object.as_exotic() {
        Some(_) => "",
        None if object.has_flag(Flags::IMMUTABLE_PROTOTYPE) => ": it is immutable",
        None if object.has_flag(Flags::EXTENSIBLE) => ": the chain would be circular",
        None => ": the object is not extensible",
    };
    Err(agent.type_error(format_args!("Cannot set the prototype of {object}{reason}")))
}
