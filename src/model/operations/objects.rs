//! Operations on objects (7.3).

use super::conversion::to_unseen_object;
use super::{instanceof_operator, to_length, to_object};
use crate::model::door::shortcut;
use crate::model::execution::{Agent, Realm};
use crate::model::objects::bound_function::BoundFunction;
use crate::model::objects::proxy::Proxy;
use crate::model::objects::{Arguments, Object, ObjectKind, ordinary};
use crate::model::types::{
    Abrupt, Attributes, Completion, Property, PropertyDescriptor, PropertyKey, PropertyValue, Value, WellKnown, key,
};

/// The most arguments that one call may pass.
pub(crate) const MAX_ARGUMENTS: u64 = 1 << 24;

/// <https://tc39.es/ecma262/#sec-get-o-p>
#[doc(alias = "Get")]
#[inline]
pub(crate) fn get(agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<Value> {
    object.get(agent, key, &object.into())
}

/// <https://tc39.es/ecma262/#sec-getv>
#[doc(alias = "GetV")]
#[inline]
pub(crate) fn get_v(agent: &mut Agent, value: &Value, key: &PropertyKey) -> Completion<Value> {
    shortcut!(objects::get_without_wrapper(agent, value, key));
    to_unseen_object(agent, value)?.get(agent, key, value)
}

/// What [`set`] does when the object refuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OnFailure {
    Ignore,
    Throw,
}

/// <https://tc39.es/ecma262/#sec-set-o-p-v-throw>
#[doc(alias = "Set")]
pub(crate) fn set(
    agent: &mut Agent,
    object: &Object,
    key: &PropertyKey,
    value: Value,
    on_failure: OnFailure,
) -> Completion<()> {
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
            (would_add && !ordinary::is_extensible(object)).then_some("the object is not extensible")
        }
    }
}

/// <https://tc39.es/ecma262/#sec-createdataproperty>
#[doc(alias = "CreateDataProperty")]
pub(crate) fn create_data_property(
    agent: &mut Agent,
    object: &Object,
    key: &PropertyKey,
    value: Value,
) -> Completion<bool> {
    object.define_own_property(agent, key, PropertyDescriptor::data(value, Attributes::all()))
}

/// <https://tc39.es/ecma262/#sec-createdatapropertyorthrow>
#[doc(alias = "CreateDataPropertyOrThrow")]
pub(crate) fn create_data_property_or_throw(
    agent: &mut Agent,
    object: &Object,
    key: &PropertyKey,
    value: Value,
) -> Completion<()> {
    define_property_or_throw(agent, object, key, PropertyDescriptor::data(value, Attributes::all()))
}

/// <https://tc39.es/ecma262/#sec-createnonenumerabledatapropertyorthrow>
#[doc(alias = "CreateNonEnumerableDataPropertyOrThrow")]
pub(crate) fn create_non_enumerable_data_property_or_throw(object: &Object, key: &PropertyKey, value: Value) {
    object.store_value(key, value, Attributes::NON_ENUMERABLE);
}

/// <https://tc39.es/ecma262/#sec-definepropertyorthrow>
#[doc(alias = "DefinePropertyOrThrow")]
pub(crate) fn define_property_or_throw(
    agent: &mut Agent,
    object: &Object,
    key: &PropertyKey,
    descriptor: PropertyDescriptor,
) -> Completion<()> {
    if !object.define_own_property(agent, key, descriptor)? {
        let verb = if object.stored_property(key).is_some() { "redefine" } else { "define" };
        return Err(agent.type_error(format_args!("Cannot {verb} property '{key}' of {object}")));
    }
    Ok(())
}

/// <https://tc39.es/ecma262/#sec-deletepropertyorthrow>
#[doc(alias = "DeletePropertyOrThrow")]
pub(crate) fn delete_property_or_throw(agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<()> {
    if !object.delete(agent, key)? {
        return Err(agent.type_error(format_args!("Cannot delete property '{key}' of {object}")));
    }
    Ok(())
}

/// <https://tc39.es/ecma262/#sec-getmethod>
#[doc(alias = "GetMethod")]
pub(crate) fn get_method(agent: &mut Agent, value: &Value, key: &PropertyKey) -> Completion<Option<Object>> {
    match get_v(agent, value, key)? {
        Value::Undefined | Value::Null => Ok(None),
        Value::Object(function) if function.is_callable() => Ok(Some(function)),
        _ => Err(agent.not_a_function(format_args!("The '{key}' property of {value}"))),
    }
}

/// <https://tc39.es/ecma262/#sec-hasownproperty>
#[doc(alias = "HasOwnProperty")]
pub(crate) fn has_own_property(agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<bool> {
    Ok(object.get_own_property(agent, key)?.is_some())
}

/// The function that `value` is, or a TypeError.
#[inline]
pub(crate) fn require_callable<'a>(agent: &Agent, value: &'a Value) -> Completion<&'a Object> {
    value.as_callable().ok_or_else(|| agent.not_a_function(value))
}

/// The object that `value` is, or a TypeError.
#[inline]
pub(crate) fn require_object<'a>(agent: &Agent, value: &'a Value) -> Completion<&'a Object> {
    value.as_object().ok_or_else(|| agent.type_error(format_args!("{value} is not an object")))
}

/// The prototype that `value` stands for, or a TypeError.
pub(crate) fn require_prototype(agent: &Agent, value: &Value) -> Completion<Option<Object>> {
    match value {
        Value::Object(_) | Value::Null => Ok(value.as_object().cloned()),
        _ => Err(agent.type_error(format_args!("A prototype must be an object or null, not {value}"))),
    }
}

/// <https://tc39.es/ecma262/#sec-call>
#[doc(alias = "Call")]
#[inline]
pub(crate) fn call(agent: &mut Agent, function: &Value, this: &Value, arguments: &[Value]) -> Completion<Value> {
    require_callable(agent, function)?.call(agent, this, arguments)
}

/// With the constructor as NewTarget. For another, use [`Object::construct`].
///
/// <https://tc39.es/ecma262/#sec-construct>
#[doc(alias = "Construct")]
pub(crate) fn construct(agent: &mut Agent, constructor: &Object, arguments: &[Value]) -> Completion<Object> {
    constructor.construct(agent, arguments, constructor)
}

/// <https://tc39.es/ecma262/#sec-invoke>
#[doc(alias = "Invoke")]
pub(crate) fn invoke(agent: &mut Agent, value: &Value, key: &PropertyKey, arguments: &[Value]) -> Completion<Value> {
    match get_v(agent, value, key)?.as_callable() {
        Some(function) => function.call(agent, value, arguments),
        None => Err(agent.not_a_function(format_args!("The '{key}' property of {value}"))),
    }
}

/// <https://tc39.es/ecma262/#sec-lengthofarraylike>
#[doc(alias = "LengthOfArrayLike")]
#[inline]
pub(crate) fn length_of_array_like(agent: &mut Agent, object: &Object) -> Completion<u64> {
    shortcut!(arrays::length(agent, object));
    let length = get(agent, object, key!("length"))?;
    to_length(agent, &length)
}

/// `check` sees each element as it is read.
///
/// <https://tc39.es/ecma262/#sec-createlistfromarraylike>
#[doc(alias = "CreateListFromArrayLike")]
pub(crate) fn create_list_from_array_like(
    agent: &mut Agent,
    value: &Value,
    check: impl Fn(&Agent, &Value) -> Completion<()>,
) -> Completion<Vec<Value>> {
    let object = require_object(agent, value)?;
    let length = length_of_array_like(agent, object)?;
    if length > MAX_ARGUMENTS {
        return Err(agent.range_error(format_args!("Too many arguments: the limit is {MAX_ARGUMENTS}")));
    }
    let element = |index: u64| {
        agent.burn(1)?;
        let element = object.get(agent, &index.into(), value)?;
        check(agent, &element).map(|()| element)
    };
    (0..length).map(element).collect()
}

/// <https://tc39.es/ecma262/#sec-ordinaryhasinstance>
#[doc(alias = "OrdinaryHasInstance")]
pub(crate) fn ordinary_has_instance(agent: &mut Agent, constructor: &Value, value: &Value) -> Completion<bool> {
    let Some(constructor) = constructor.as_callable() else { return Ok(false) };
    if let Some(bound) = constructor.slots::<BoundFunction>() {
        return agent.recurse(|agent| instanceof_operator(agent, value, &(&bound.target).into()));
    }
    let Some(mut object) = value.as_object().cloned() else { return Ok(false) };
    let Value::Object(prototype) = get(agent, constructor, key!("prototype"))? else {
        return Err(agent.type_error(format_args!("The prototype of {constructor} is not an object")));
    };
    while let Some(parent) = object.get_prototype_of(agent)? {
        if parent == prototype {
            return Ok(true);
        }
        agent.burn(1)?;
        object = parent;
    }
    Ok(false)
}

/// The steps of every built-in `Symbol.species` getter.
pub(crate) fn species_getter(_: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(arguments.this.clone())
}

pub(crate) fn get_species(agent: &mut Agent, constructor: &Object) -> Completion<Value> {
    shortcut!(objects::usual_species(agent, constructor));
    get(agent, constructor, &WellKnown::Species.key())
}

/// <https://tc39.es/ecma262/#sec-speciesconstructor>
#[doc(alias = "SpeciesConstructor")]
pub(crate) fn species_constructor(
    agent: &mut Agent,
    object: &Object,
    default_constructor: Object,
) -> Completion<Object> {
    let constructor = get(agent, object, key!("constructor"))?;
    if constructor.is_undefined() {
        return Ok(default_constructor);
    }
    let species = get_species(agent, require_object(agent, &constructor)?)?;
    if species.is_nullish() {
        return Ok(default_constructor);
    }
    species.as_constructor().cloned().ok_or_else(|| agent.not_a_constructor(&species))
}

/// <https://tc39.es/ecma262/#sec-getfunctionrealm>
#[doc(alias = "GetFunctionRealm")]
pub(crate) fn get_function_realm(agent: &Agent, function: &Object) -> Completion<Realm> {
    let mut object = function.clone();
    loop {
        object = match (object.kind(), object.slots::<BoundFunction>(), object.slots::<Proxy>()) {
            (ObjectKind::Function(function), ..) => return Ok(function.origin.realm().clone()),
            (ObjectKind::Builtin(function), ..) => return Ok(function.realm.clone()),
            (_, Some(bound), _) => bound.target.clone(),
            (_, _, Some(proxy)) => proxy.validate_non_revoked(agent)?.0,
            _ => return Ok(agent.realm().clone()),
        };
    }
}

/// <https://tc39.es/ecma262/#sec-copydataproperties>
#[doc(alias = "CopyDataProperties")]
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
        if !excluded.contains(&key) && from.get_own_property(agent, &key)?.is_some_and(|own| own.is_enumerable()) {
            let value = get(agent, &from, &key)?;
            create_data_property_or_throw(agent, target, &key, value)?;
        }
    }
    Ok(())
}

/// <https://tc39.es/ecma262/#sec-getoptionsobject>
#[doc(alias = "GetOptionsObject")]
pub(crate) fn get_options_object(agent: &Agent, options: &Value) -> Completion<Object> {
    if options.is_undefined() {
        Ok(Object::new(agent, None, ObjectKind::Ordinary))
    } else {
        require_object(agent, options).cloned()
    }
}
