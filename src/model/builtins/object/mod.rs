//! Object objects (20.1).

mod descriptors;
mod integrity;
mod prototype;

pub(crate) use self::prototype::{PROTOTYPE, TO_STRING};

use crate::model::builtins::keyed::map::add_entries_from_iterable;
use crate::model::events::{builtin, closure, operation, shown_as, spec};
use crate::model::execution::intrinsic::{method, prototype};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::array::create_array_from_list;
use crate::model::objects::builtin_function::{Behaviour, create_builtin_function};
use crate::model::objects::ordinary::{ordinary_create_from_constructor, ordinary_object, ordinary_object_create};
use crate::model::objects::{Arguments, Flags, Object, ObjectKind};
use crate::model::operations::{
    EntryKind, OnFailure, create_data_property_or_throw, enumerable_own_properties, get, group_by, has_own_property,
    require_object_coercible, require_prototype, same_value, set, to_object, to_property_key,
};
use crate::model::types::{Abrupt, Certain, Completion, PropertyKey, Value};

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

#[spec(builtin, "Object", "sec-object-value")]
fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(Value::Object(match arguments.new_target {
        Some(new_target) if new_target != arguments.function => {
            ordinary_create_from_constructor(agent, new_target, &PROTOTYPE, ObjectKind::Ordinary)?
        }
        _ if arguments[0].is_nullish() => ordinary_object(agent),
        _ => to_object(agent, &arguments[0])?,
    }))
}

#[spec(builtin, "Object.assign", "sec-object.assign")]
fn assign(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let target = to_object(agent, &arguments[0])?;
    for source in arguments.rest(1).iter().filter(|source| !source.is_nullish()) {
        let from = to_object(agent, source)?;
        for key in from.own_property_keys(agent)? {
            if from.get_own_property(agent, &key)?.is_some_and(|property| property.is_enumerable()) {
                let value = get(agent, &from, &key)?;
                set(agent, &target, &key, value, OnFailure::Throw)?;
            }
        }
    }
    Ok(target.into())
}

#[spec(builtin, "Object.entries", "sec-object.entries")]
fn entries(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, &arguments[0])?;
    let entry_list = enumerable_own_properties(agent, &object, EntryKind::KeyAndValue)?;
    Ok(create_array_from_list(agent, entry_list).into())
}

#[spec(builtin, "Object.keys", "sec-object.keys")]
fn keys(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, &arguments[0])?;
    let key_list = enumerable_own_properties(agent, &object, EntryKind::Key)?;
    Ok(create_array_from_list(agent, key_list).into())
}

#[spec(builtin, "Object.values", "sec-object.values")]
fn values(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, &arguments[0])?;
    let value_list = enumerable_own_properties(agent, &object, EntryKind::Value)?;
    Ok(create_array_from_list(agent, value_list).into())
}

#[spec(builtin, "Object.fromEntries", "sec-object.fromentries")]
fn from_entries(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, &arguments[0], "iterate over")?;
    let object = ordinary_object(agent);
    let adder = create_builtin_function(agent, Behaviour::closure(object.clone(), add_entry), 2, "");
    add_entries_from_iterable(agent, &object, &arguments[0], &adder).map(Value::Object)
}

#[spec(closure, "Object.fromEntries"(arguments), "sec-object.fromentries", "closure")]
fn add_entry(agent: &mut Agent, object: &Object, arguments: &Arguments<'_>) -> Completion<Value> {
    let key = to_property_key(agent, &arguments[0])?;
    create_data_property_or_throw(agent, object, &key, arguments[1].clone()).certainly();
    Ok(Value::Undefined)
}

#[spec(builtin, "Object.getOwnPropertyNames", "sec-object.getownpropertynames")]
fn get_own_property_names(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let names = get_own_property_keys(agent, &arguments[0], KeyType::String)?;
    Ok(create_array_from_list(agent, names).into())
}

#[spec(builtin, "Object.getOwnPropertySymbols", "sec-object.getownpropertysymbols")]
fn get_own_property_symbols(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let symbols = get_own_property_keys(agent, &arguments[0], KeyType::Symbol)?;
    Ok(create_array_from_list(agent, symbols).into())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum KeyType {
    String,
    Symbol,
}

shown_as! {
    KeyType => |key_type| variant_word(key_type);
}

#[spec(operation, "GetOwnPropertyKeys", "sec-getownpropertykeys")]
fn get_own_property_keys(agent: &mut Agent, value: &Value, key_type: KeyType) -> Completion<Vec<Value>> {
    let object = to_object(agent, value)?;
    let keys = object.own_property_keys(agent)?;
    Ok(keys.iter().filter(|key| key.is_symbol() == (key_type == KeyType::Symbol)).map(Value::from).collect())
}

#[spec(builtin, "Object.getPrototypeOf", "sec-object.getprototypeof")]
fn get_prototype_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(to_object(agent, &arguments[0])?.get_prototype_of(agent)?.map_or(Value::Null, Value::Object))
}

#[spec(builtin, "Object.groupBy", "sec-object.groupby")]
fn group(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let groups = group_by::<PropertyKey>(agent, &arguments[0], &arguments[1])?;
    let object = ordinary_object_create(agent, None, ObjectKind::Ordinary);
    for (key, elements) in groups.by_key {
        let elements = create_array_from_list(agent, elements);
        create_data_property_or_throw(agent, &object, &key, elements.into())?;
    }
    Ok(object.into())
}

#[spec(builtin, "Object.hasOwn", "sec-object.hasown")]
fn has_own(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, &arguments[0])?;
    let key = to_property_key(agent, &arguments[1])?;
    has_own_property(agent, &object, &key).map(Value::from)
}

#[spec(builtin, "Object.is", "sec-object.is")]
fn is(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(same_value(agent, &arguments[0], &arguments[1]).into())
}

#[spec(builtin, "Object.setPrototypeOf", "sec-object.setprototypeof")]
fn set_prototype_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, &arguments[0], "set the prototype of")?;
    let prototype = require_prototype(agent, &arguments[1])?;
    let Value::Object(object) = &arguments[0] else { return Ok(arguments[0].clone()) };
    if !object.set_prototype_of(agent, prototype)? {
        return Err(refused_prototype(agent, object));
    }
    Ok(object.into())
}

/// The TypeError for a \[\[SetPrototypeOf]] that answered false.
fn refused_prototype(agent: &Agent, object: &Object) -> Abrupt {
    let reason = match object.as_exotic() {
        Some(_) => "",
        None if object.has_flag(Flags::IMMUTABLE_PROTOTYPE) => ": it is immutable",
        None if object.has_flag(Flags::EXTENSIBLE) => ": the chain would be circular",
        None => ": the object is not extensible",
    };
    agent.type_error(format_args!("Cannot set the prototype of {object}{reason}"))
}
