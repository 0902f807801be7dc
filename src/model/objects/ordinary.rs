//! The internal methods of ordinary objects (10.1).
//!
//! Where the specification recurses into the prototype, these loop, so a long chain needs no native stack.

use std::ops::ControlFlow;

use super::{Flags, InternalSlots, Object, ObjectKind};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::operations;
use crate::model::operations::{create_data_property, get_function_realm, same_value};
use crate::model::types::{
    Attributes, Completion, Property, PropertyDescriptor, PropertyKey, PropertyValue, Value, key,
};

/// <https://tc39.es/ecma262/#sec-ordinarysetprototypeof>
#[doc(alias = "OrdinarySetPrototypeOf")]
pub(crate) fn set_prototype_of(object: &Object, prototype: Option<Object>) -> bool {
    if object.prototype() == prototype {
        return true;
    }
    // A proxy has no [[Prototype]] slot, so the search for a cycle ends there, as it should.
    let mut chain = std::iter::successors(prototype.clone(), Object::prototype);
    if !is_extensible(object) || chain.any(|ancestor| ancestor == *object) {
        return false;
    }
    object.store_prototype(prototype);
    true
}

/// <https://tc39.es/ecma262/#sec-ordinaryisextensible>
#[doc(alias = "OrdinaryIsExtensible")]
#[inline]
pub(crate) fn is_extensible(object: &Object) -> bool {
    object.has_flag(Flags::EXTENSIBLE)
}

/// <https://tc39.es/ecma262/#sec-ordinarypreventextensions>
#[doc(alias = "OrdinaryPreventExtensions")]
pub(crate) fn prevent_extensions(object: &Object) -> bool {
    object.touch_slots();
    object.set_flag(Flags::EXTENSIBLE, false);
    true
}

/// <https://tc39.es/ecma262/#sec-ordinarydefineownproperty>
#[doc(alias = "OrdinaryDefineOwnProperty")]
pub(crate) fn define_own_property(
    agent: &mut Agent,
    object: &Object,
    key: &PropertyKey,
    descriptor: PropertyDescriptor,
) -> Completion<bool> {
    let current = object.get_own_property(agent, key)?;
    let extensible = object.is_extensible(agent)?;
    let applied = validate_and_apply_property_descriptor(extensible, descriptor, current);
    Ok(applied.map(|property| object.store_property(key, property)).is_some())
}

/// <https://tc39.es/ecma262/#sec-iscompatiblepropertydescriptor>
#[doc(alias = "IsCompatiblePropertyDescriptor")]
pub(crate) fn is_compatible_property_descriptor(
    extensible: bool,
    descriptor: PropertyDescriptor,
    current: Option<Property>,
) -> bool {
    validate_and_apply_property_descriptor(extensible, descriptor, current).is_some()
}

/// The property that applying `descriptor` leaves, for the caller to store, or `None` if it is not allowed.
///
/// <https://tc39.es/ecma262/#sec-validateandapplypropertydescriptor>
#[doc(alias = "ValidateAndApplyPropertyDescriptor")]
pub(crate) fn validate_and_apply_property_descriptor(
    extensible: bool,
    descriptor: PropertyDescriptor,
    current: Option<Property>,
) -> Option<Property> {
    let Some(current) = current else {
        return extensible.then(|| descriptor.complete());
    };
    let changes_kind =
        !descriptor.is_generic_descriptor() && descriptor.is_data_descriptor() != current.data_value().is_some();
    if !current.is_configurable() {
        let changes_contents = match &current.value {
            PropertyValue::Accessor(accessor) => {
                descriptor.get.as_ref().is_some_and(|get| *get != accessor.get)
                    || descriptor.set.as_ref().is_some_and(|set| *set != accessor.set)
            }
            PropertyValue::Data(_) if current.is_writable() => false,
            PropertyValue::Data(value) => {
                descriptor.writable == Some(true)
                    || descriptor.value.as_ref().is_some_and(|new| !same_value(new, value))
            }
        };
        let changes_enumerable = descriptor.enumerable.is_some_and(|enumerable| enumerable != current.is_enumerable());
        if descriptor.configurable == Some(true) || changes_enumerable || changes_kind || changes_contents {
            return None;
        }
    }
    let mut kept = PropertyDescriptor::from(current);
    if changes_kind {
        kept =
            PropertyDescriptor { enumerable: kept.enumerable, configurable: kept.configurable, ..Default::default() };
    }
    let merged = PropertyDescriptor {
        value: descriptor.value.or(kept.value),
        writable: descriptor.writable.or(kept.writable),
        get: descriptor.get.or(kept.get),
        set: descriptor.set.or(kept.set),
        enumerable: descriptor.enumerable.or(kept.enumerable),
        configurable: descriptor.configurable.or(kept.configurable),
    };
    Some(merged.complete())
}

/// The nearest property with this key, or the exotic ancestor whose own method must take over the search.
#[inline]
fn search(agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<ControlFlow<Option<Property>, Object>> {
    if let Some(own) = object.get_own_property(agent, key)? {
        return Ok(ControlFlow::Break(Some(own)));
    }
    let mut parent = object.get_prototype_of(agent)?;
    while let Some(ancestor) = parent {
        if ancestor.as_exotic().is_some() {
            return Ok(ControlFlow::Continue(ancestor));
        }
        if let Some(inherited) = ancestor.stored_property(key) {
            return Ok(ControlFlow::Break(Some(inherited)));
        }
        parent = ancestor.prototype();
        // A chain can be made any length. The next burn notices what it has cost.
        agent.meter.spend(1);
    }
    Ok(ControlFlow::Break(None))
}

/// <https://tc39.es/ecma262/#sec-ordinaryhasproperty>
#[doc(alias = "OrdinaryHasProperty")]
pub(crate) fn has_property(agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<bool> {
    match search(agent, object, key)? {
        ControlFlow::Break(property) => Ok(property.is_some()),
        ControlFlow::Continue(parent) => parent.has_property(agent, key),
    }
}

/// <https://tc39.es/ecma262/#sec-ordinaryget>
#[doc(alias = "OrdinaryGet")]
pub(crate) fn get(agent: &mut Agent, object: &Object, key: &PropertyKey, receiver: &Value) -> Completion<Value> {
    match search(agent, object, key)? {
        ControlFlow::Continue(parent) => parent.get(agent, key, receiver),
        ControlFlow::Break(None) => Ok(Value::Undefined),
        ControlFlow::Break(Some(property)) => match property.value {
            PropertyValue::Data(value) => Ok(value),
            PropertyValue::Accessor(accessor) => {
                accessor.get.map_or(Ok(Value::Undefined), |getter| getter.call(agent, receiver, &[]))
            }
        },
    }
}

/// <https://tc39.es/ecma262/#sec-ordinaryset>
/// <https://tc39.es/ecma262/#sec-ordinarysetwithowndescriptor>
#[doc(alias = "OrdinarySet", alias = "OrdinarySetWithOwnDescriptor")]
pub(crate) fn set(
    agent: &mut Agent,
    object: &Object,
    key: &PropertyKey,
    value: Value,
    receiver: &Value,
) -> Completion<bool> {
    let property = match search(agent, object, key)? {
        ControlFlow::Continue(parent) => return parent.set(agent, key, value, receiver),
        ControlFlow::Break(property) => property.unwrap_or(Property::data(Value::Undefined, Attributes::all())),
    };
    if let PropertyValue::Accessor(accessor) = property.value {
        let Some(setter) = accessor.set else { return Ok(false) };
        setter.call(agent, receiver, &[value])?;
        return Ok(true);
    }
    let (true, Value::Object(receiver)) = (property.is_writable(), receiver) else {
        return Ok(false);
    };
    match receiver.get_own_property(agent, key)? {
        Some(existing) if existing.is_writable() => {
            receiver.define_own_property(agent, key, PropertyDescriptor::value_only(value))
        }
        Some(_) => Ok(false),
        None => create_data_property(agent, receiver, key, value),
    }
}

/// <https://tc39.es/ecma262/#sec-ordinarydelete>
#[doc(alias = "OrdinaryDelete")]
pub(crate) fn delete(agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<bool> {
    let Some(property) = object.get_own_property(agent, key)? else { return Ok(true) };
    if property.is_configurable() {
        object.remove_property(key);
    }
    Ok(property.is_configurable())
}

/// <https://tc39.es/ecma262/#sec-ordinarycreatefromconstructor>
#[doc(alias = "OrdinaryCreateFromConstructor")]
pub(crate) fn ordinary_create_from_constructor(
    agent: &mut Agent,
    constructor: &Object,
    default_prototype: &'static Intrinsic,
    kind: ObjectKind,
) -> Completion<Object> {
    let prototype = get_prototype_from_constructor(agent, constructor, default_prototype)?;
    Ok(Object::new(agent, Some(prototype), kind))
}

/// <https://tc39.es/ecma262/#sec-getprototypefromconstructor>
#[doc(alias = "GetPrototypeFromConstructor")]
pub(crate) fn get_prototype_from_constructor(
    agent: &mut Agent,
    constructor: &Object,
    default_prototype: &'static Intrinsic,
) -> Completion<Object> {
    match operations::get(agent, constructor, key!("prototype"))? {
        Value::Object(prototype) => Ok(prototype),
        _ => Ok(get_function_realm(agent, constructor)?.intrinsic(default_prototype)),
    }
}

/// The object and its slots, or a TypeError that says `value` is not `expected`, such as "a Map".
///
/// <https://tc39.es/ecma262/#sec-requireinternalslot>
#[doc(alias = "RequireInternalSlot")]
#[inline]
pub(crate) fn require_internal_slot<'a, T: InternalSlots>(
    agent: &Agent,
    value: &'a Value,
    expected: &str,
) -> Completion<(&'a Object, &'a T)> {
    let found = value.as_object().and_then(|object| Some((object, object.slots()?)));
    found.ok_or_else(|| agent.type_error(format_args!("{value} is not {expected}")))
}
