//! Operations on objects (7.3).

use super::conversion::{not_coercible, to_unseen_object};
use super::{get_element, is_callable, require_object, same_value, to_length, to_object};
use crate::model::door::{ask_optimizer, shortcut};
use crate::model::events::{operation, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::objects::ordinary::ordinary_object_create;
use crate::model::objects::{Object, ObjectKind};
use crate::model::types::{
    Abrupt, Attributes, Certain, Completion, Property, PropertyDescriptor, PropertyKey, PropertyValue, Value, key,
};

/// The most arguments that one call may pass.
pub(crate) const MAX_ARGUMENTS: u64 = 1 << 24;

/// The prototype is given at once, since an object's shape depends on it.
#[spec(operation, "MakeBasicObject"(kind), "sec-makebasicobject")]
#[inline(always)]
pub(crate) fn make_basic_object(agent: &Agent, prototype: Option<Object>, kind: ObjectKind) -> Object {
    Object::new(agent, prototype, kind)
}

#[spec(operation, "Get", "sec-get-o-p")]
#[inline]
pub(crate) fn get(agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<Value> {
    shortcut!(elements::get(agent, object, key));
    object.get(agent, key, &object.into())
}

#[spec(operation, "GetV", "sec-getv")]
#[inline]
pub(crate) fn get_v(agent: &mut Agent, value: &Value, key: &PropertyKey) -> Completion<Value> {
    shortcut!(objects::get_without_wrapper(agent, value, key));
    to_unseen_object(agent, value, not_coercible)?.get(agent, key, value)
}

/// What [`set`] does when the object refuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OnFailure {
    Ignore,
    Throw,
}

shown_as! {
 OnFailure => |on_failure| *on_failure == OnFailure::Throw;
}

#[spec(operation, "Set", "sec-set-o-p-v-throw")]
pub(crate) fn set(
    agent: &mut Agent,
    object: &Object,
    key: &PropertyKey,
    value: Value,
    on_failure: OnFailure,
) -> Completion<()> {
    shortcut!(elements::set(agent, object, key, &value));
    let receiver = object.into();
    if !object.set(agent, key, value, &receiver)? && on_failure == OnFailure::Throw {
        return Err(refused_assignment(agent, object, &receiver, key));
    }
    Ok(())
}

/// The TypeError for a \[\[Set]] of `base` that answered false. It gives a reason only where that is certain.
#[cold]
pub(crate) fn refused_assignment(agent: &Agent, base: &Object, receiver: &Value, key: &PropertyKey) -> Abrupt {
    let reason = reason_for_refusal(base, receiver, key).map(|reason| format!(": {reason}")).unwrap_or_default();
    agent.type_error(format_args!("Cannot assign to property '{key}' of {receiver}{reason}"))
}

/// Follows OrdinarySet again, as far as nothing exotic has a say.
fn reason_for_refusal(base: &Object, receiver: &Value, key: &PropertyKey) -> Option<&'static str> {
    let is_ordinary = |object: &Object| {
        object.as_exotic().is_none_or(|it| !matches!(key, PropertyKey::Index(_)) && it.is_ordinary_for(key))
    };
    let mut chain = std::iter::successors(Some(base.clone()), Object::prototype);
    let holder = chain.find(|object| !is_ordinary(object) || object.stored_property(key).is_some());
    holder.iter().all(is_ordinary).then_some(())?;
    match (holder.and_then(|holder| holder.stored_property(key)), receiver.as_object()) {
        (Some(Property { value: PropertyValue::Accessor(_), .. }), _) => Some("it has no setter"),
        (Some(property), _) if !property.is_writable() => Some("it is read-only"),
        (_, None) => Some("it is not an object"),
        (_, Some(object)) => {
            let would_add = is_ordinary(object) && object.stored_property(key).is_none();
            (would_add && !object.allows_new_properties()).then_some("the object is not extensible")
        }
    }
}

#[spec(operation, "CreateDataProperty", "sec-createdataproperty")]
#[inline]
pub(crate) fn create_data_property(
    agent: &mut Agent,
    object: &Object,
    key: &PropertyKey,
    value: Value,
) -> Completion<bool> {
    object.define_own_property(agent, key, PropertyDescriptor::data(value, Attributes::all()))
}

#[spec(operation, "CreateDataPropertyOrThrow", "sec-createdatapropertyorthrow")]
pub(crate) fn create_data_property_or_throw(
    agent: &mut Agent,
    object: &Object,
    key: &PropertyKey,
    value: Value,
) -> Completion<()> {
    shortcut!(elements::append(agent, object, key, &value));
    if !create_data_property(agent, object, key, value)? {
        return Err(refused_definition(agent, object, key));
    }
    Ok(())
}

#[spec(operation, "CreateNonEnumerableDataPropertyOrThrow", "sec-createnonenumerabledatapropertyorthrow")]
pub(crate) fn create_non_enumerable_data_property_or_throw(
    agent: &mut Agent,
    object: &Object,
    key: &PropertyKey,
    value: Value,
) {
    define_property_or_throw(agent, object, key, PropertyDescriptor::data(value, Attributes::NON_ENUMERABLE))
        .certainly();
}

#[spec(operation, "DefinePropertyOrThrow", "sec-definepropertyorthrow")]
pub(crate) fn define_property_or_throw(
    agent: &mut Agent,
    object: &Object,
    key: &PropertyKey,
    descriptor: PropertyDescriptor,
) -> Completion<()> {
    if !object.define_own_property(agent, key, descriptor)? {
        return Err(refused_definition(agent, object, key));
    }
    Ok(())
}

#[cold]
fn refused_definition(agent: &Agent, object: &Object, key: &PropertyKey) -> Abrupt {
    let verb = if object.stored_property(key).is_some() { "redefine" } else { "define" };
    agent.type_error(format_args!("Cannot {verb} property '{key}' of {object}"))
}

#[spec(operation, "DeletePropertyOrThrow", "sec-deletepropertyorthrow")]
pub(crate) fn delete_property_or_throw(agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<()> {
    if !object.delete(agent, key)? {
        return Err(agent.type_error(format_args!("Cannot delete property '{key}' of {object}")));
    }
    Ok(())
}

#[spec(operation, "GetMethod", "sec-getmethod")]
pub(crate) fn get_method(agent: &mut Agent, value: &Value, key: &PropertyKey) -> Completion<Option<Object>> {
    match get_v(agent, value, key)? {
        Value::Undefined | Value::Null => Ok(None),
        function if is_callable(agent, &function) => Ok(function.into_object()),
        _ => Err(agent.not_a_function(format_args!("The '{key}' property of {value}"))),
    }
}

#[spec(operation, "HasProperty", "sec-hasproperty")]
#[inline]
pub(crate) fn has_property(agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<bool> {
    shortcut!(elements::has(agent, object, key));
    object.has_property(agent, key)
}

#[spec(operation, "HasOwnProperty", "sec-hasownproperty")]
pub(crate) fn has_own_property(agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<bool> {
    Ok(object.get_own_property(agent, key)?.is_some())
}

#[spec(operation, "LengthOfArrayLike", "sec-lengthofarraylike")]
#[inline]
pub(crate) fn length_of_array_like(agent: &mut Agent, object: &Object) -> Completion<u64> {
    shortcut!(arrays::length(agent, object));
    let length = get(agent, object, key!("length"))?;
    to_length(agent, &length)
}

pub(crate) fn too_many_arguments(agent: &Agent) -> Abrupt {
    agent.range_error(format_args!("Too many arguments: the limit is {MAX_ARGUMENTS}"))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ElementTypes {
    All,
    PropertyKey,
}

shown_as! {
    ElementTypes => |types| variant_word(types);
}

#[spec(operation, "CreateListFromArrayLike", "sec-createlistfromarraylike")]
pub(crate) fn create_list_from_array_like(
    agent: &mut Agent,
    value: &Value,
    valid: ElementTypes,
) -> Completion<Vec<Value>> {
    let object = require_object(agent, value)?;
    let length = length_of_array_like(agent, object)?;
    if length > MAX_ARGUMENTS {
        return Err(too_many_arguments(agent));
    }
    let mut list = Vec::new();
    for index in 0..length {
        let next = get_element(agent, object, index)?;
        if valid == ElementTypes::PropertyKey && !matches!(next, Value::String(_) | Value::Symbol(_)) {
            return Err(agent.type_error(format_args!("A list of keys has {next}, which is not a string or a symbol")));
        }
        list.push(next);
    }
    Ok(list)
}

#[spec(operation, "CopyDataProperties", "sec-copydataproperties")]
pub(crate) fn copy_data_properties(
    agent: &mut Agent,
    target: &Object,
    source: &Value,
    excluded: &[PropertyKey],
) -> Completion<()> {
    if source.is_nullish() {
        return Ok(());
    }
    let from = to_object(agent, source)?;
    for key in from.own_property_keys(agent)? {
        let is_same = |item: &&PropertyKey| same_value(agent, &(*item).into(), &(&key).into());
        let is_excluded = ask_optimizer!(objects::lists_key(agent, excluded, &key))
            .unwrap_or_else(|| excluded.iter().filter(is_same).count() > 0);
        if !is_excluded && from.get_own_property(agent, &key)?.is_some_and(|own| own.is_enumerable()) {
            let value = get(agent, &from, &key)?;
            create_data_property_or_throw(agent, target, &key, value)?;
        }
    }
    Ok(())
}

#[spec(operation, "GetOptionsObject", "sec-getoptionsobject")]
pub(crate) fn get_options_object(agent: &Agent, options: &Value) -> Completion<Object> {
    if options.is_undefined() {
        Ok(ordinary_object_create(agent, None, ObjectKind::Ordinary))
    } else {
        require_object(agent, options).cloned()
    }
}
