//! Operations on objects whose answer follows from a shape, or from a built-in that is still in its place.

use super::unmodified::has_one_of_getters;
use crate::model::builtins::function::HAS_INSTANCE;
use crate::model::builtins::{array, array_buffer, promise, regexp, typed_array};
use crate::model::execution::Agent;
use crate::model::objects::builtin_function::Steps;
use crate::model::objects::{Object, ObjectKind};
use crate::model::operations::{EntryKind, ordinary_has_instance, prototype_of_primitive};
use crate::model::types::{
    Attributes, Base, Completion, PropertyKey, Reference, ReferencedName, Value, WellKnown, key,
};

/// GetV. A wrapper that could not have the key as its own is not worth making.
#[inline]
pub(crate) fn get_without_wrapper(agent: &mut Agent, value: &Value, key: &PropertyKey) -> Option<Completion<Value>> {
    match value {
        Value::Object(object) => Some(object.get(agent, key, value)),
        Value::String(_) if matches!(key, PropertyKey::Index(_)) || key == key!("length") => None,
        primitive => Some(prototype_of_primitive(agent, primitive)?.get(agent, key, value)),
    }
}

/// GetValue of a property whose key needs no conversion.
#[inline]
pub(crate) fn get_by_reference(agent: &mut Agent, reference: &Reference) -> Option<Completion<Value>> {
    let (Base::Value(base), None) = (&reference.base, &reference.this_value) else { return None };
    match &reference.referenced_name {
        ReferencedName::Key(key) => get_without_wrapper(agent, base, key),
        ReferencedName::Unconverted(key) => {
            let key = super::conversions::property_key(agent, key)?.ok()?;
            get_without_wrapper(agent, base, &key)
        }
        ReferencedName::Private(_) => None,
    }
}

#[inline]
pub(crate) fn usual_species(agent: &Agent, constructor: &Object) -> Option<Completion<Value>> {
    const GETTERS: &[Steps] = &[
        array::creation::species_getter,
        promise::species_getter,
        regexp::species_getter,
        typed_array::species_getter,
        array_buffer::species_getter,
        array_buffer::shared::species_getter,
    ];
    has_one_of_getters(agent, constructor, &WellKnown::Species.key(), GETTERS).then(|| Ok(constructor.into()))
}

#[inline]
pub(crate) fn usual_has_instance(
    agent: &mut Agent,
    handler: &Object,
    target: &Value,
    value: &Value,
) -> Option<Completion<bool>> {
    agent.realm().is_intrinsic(handler, &HAS_INSTANCE).then_some(())?;
    Some(in_short_chain(agent, value, target).map_or_else(|| ordinary_has_instance(agent, target, value), Ok))
}

/// InstanceofOperator, if that runs no JavaScript.
pub(crate) fn is_instance(agent: &Agent, value: &Value, target: &Value) -> Option<bool> {
    let handler = agent.optimizer.shared_cache.read(target.as_object()?, &WellKnown::HasInstance.key())?;
    agent.realm().is_intrinsic(handler.as_object()?, &HAS_INSTANCE).then(|| in_short_chain(agent, value, target))?
}

fn in_short_chain(agent: &Agent, value: &Value, target: &Value) -> Option<bool> {
    let is_unbound = |target: &&Object| matches!(target.kind(), ObjectKind::Function(_) | ObjectKind::Builtin(_));
    let function = target.as_object().filter(is_unbound)?;
    let Value::Object(object) = value else { return Some(false) };
    let prototype = agent.optimizer.shared_cache.read(function, key!("prototype"))?;
    inherits(object, prototype.as_object()?, 12)
}

/// Answers if at most `hops` ordinary objects decide it.
fn inherits(object: &Object, prototype: &Object, hops: u32) -> Option<bool> {
    (hops > 0 && !matches!(object.kind(), ObjectKind::Exotic(_))).then_some(())?;
    object.with_prototype(|parent| match parent {
        Some(parent) if parent != prototype => inherits(parent, prototype, hops - 1),
        parent => Some(parent.is_some()),
    })
}

/// Answers if it is certain that neither `object` nor its prototypes would add a key to a `for`-`in`.
pub(crate) fn has_nothing_enumerable(agent: &Agent, object: &Object) -> Option<()> {
    let adds_none = |(hops, object): (usize, Object)| {
        agent.meter.spend_on_link(hops);
        object.as_exotic().is_none()
            && object.has_no_elements()
            && !object.shape().any_has(Attributes::ENUMERABLE.byte())
    };
    std::iter::successors(Some(object.clone()), Object::prototype).enumerate().all(adds_none).then_some(())
}

/// The shape alone has the answer for an ordinary object that has no elements.
fn enumerable_keys_of_shape(object: &Object) -> Option<Vec<PropertyKey>> {
    let shape = (object.as_exotic().is_none() && object.has_no_elements()).then(|| object.shape())?;
    let mut keys = Vec::with_capacity(shape.slot_count());
    let is_listed = |(key, bits): &(PropertyKey, u8)| !key.is_symbol() && bits & Attributes::ENUMERABLE.byte() != 0;
    keys.extend(shape.entries().map(|(_, entry)| entry).filter(is_listed).map(|(key, _)| key));
    Some(keys)
}

pub(crate) fn enumerable_keys(agent: &Agent, object: &Object) -> Option<Completion<Vec<PropertyKey>>> {
    let keys = enumerable_keys_of_shape(object)?;
    Some(agent.burn(keys.len() as u64).map(|()| keys))
}

/// EnumerableOwnProperties, if none of them is an accessor.
pub(crate) fn enumerable_values(agent: &mut Agent, object: &Object, kind: EntryKind) -> Option<Completion<Vec<Value>>> {
    let keys = enumerable_keys_of_shape(object)?;
    if kind == EntryKind::Key {
        return Some(agent.burn(keys.len() as u64).map(|()| keys.iter().map(Value::from).collect()));
    }
    let values = keys.iter().map(|key| object.own_data_value(key)).collect::<Option<Vec<_>>>()?;
    let entries = keys.iter().zip(values).map(|(key, value)| kind.select(agent, key.into(), value)).collect();
    Some(agent.burn(keys.len() as u64).map(|()| entries))
}

/// Keys compare as they are held, with no need to make values of them.
#[inline]
pub(crate) fn lists_key(_: &Agent, keys: &[PropertyKey], key: &PropertyKey) -> Option<bool> {
    Some(keys.contains(key))
}

/// What an object literal starts from, with room for its properties.
#[inline]
pub(crate) fn roomy_literal(agent: &Agent, capacity: usize) -> Option<Object> {
    Some(Object::with_capacity(agent, agent.intrinsic(&crate::model::builtins::object::PROTOTYPE), capacity))
}

/// A Set's table looks for a value as it adds or removes it, so there is no need to look first.
#[inline(always)]
pub(crate) fn table_searches_anyway(_: &Agent) -> Option<()> {
    Some(())
}
