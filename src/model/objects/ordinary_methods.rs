//! The internal methods of ordinary objects (10.1), which exotic objects also have unless they replace them.

use super::Object;
use super::ordinary::{
    ordinary_define_own_property, ordinary_delete, ordinary_get, ordinary_get_own_property, ordinary_get_prototype_of,
    ordinary_has_property, ordinary_is_extensible, ordinary_own_property_keys, ordinary_prevent_extensions,
    ordinary_set, ordinary_set_prototype_of, set_immutable_prototype,
};
use crate::model::events::{method, spec};
use crate::model::execution::Agent;
use crate::model::types::{Completion, Property, PropertyDescriptor, PropertyKey, Value};

#[spec(method, "[[GetPrototypeOf]]", "sec-ordinary-object-internal-methods-and-internal-slots-getprototypeof", gives = or_null)]
#[inline(always)]
pub(super) fn get_prototype_of(agent: &Agent, object: &Object) -> Option<Object> {
    ordinary_get_prototype_of(agent, object)
}

#[spec(method, "[[SetPrototypeOf]]"(object, or_null(&prototype)), "sec-ordinary-object-internal-methods-and-internal-slots-setprototypeof-v")]
#[inline(always)]
pub(super) fn set_prototype_of(agent: &Agent, object: &Object, prototype: Option<Object>) -> bool {
    ordinary_set_prototype_of(agent, object, prototype)
}

#[spec(method, "[[IsExtensible]]", "sec-ordinary-object-internal-methods-and-internal-slots-isextensible")]
#[inline(always)]
pub(super) fn is_extensible(agent: &Agent, object: &Object) -> bool {
    ordinary_is_extensible(agent, object)
}

#[spec(method, "[[PreventExtensions]]", "sec-ordinary-object-internal-methods-and-internal-slots-preventextensions")]
#[inline(always)]
pub(super) fn prevent_extensions(agent: &Agent, object: &Object) -> bool {
    ordinary_prevent_extensions(agent, object)
}

#[spec(method, "[[GetOwnProperty]]", "sec-ordinary-object-internal-methods-and-internal-slots-getownproperty-p")]
#[inline(always)]
pub(super) fn get_own_property(agent: &Agent, object: &Object, key: &PropertyKey) -> Option<Property> {
    ordinary_get_own_property(agent, object, key)
}

#[spec(
    method,
    "[[DefineOwnProperty]]",
    "sec-ordinary-object-internal-methods-and-internal-slots-defineownproperty-p-desc"
)]
#[inline(always)]
pub(super) fn define_own_property(
    agent: &mut Agent,
    object: &Object,
    key: &PropertyKey,
    descriptor: PropertyDescriptor,
) -> Completion<bool> {
    ordinary_define_own_property(agent, object, key, descriptor)
}

#[spec(method, "[[HasProperty]]", "sec-ordinary-object-internal-methods-and-internal-slots-hasproperty-p")]
#[inline(always)]
pub(super) fn has_property(agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<bool> {
    ordinary_has_property(agent, object, key)
}

#[spec(method, "[[Get]]", "sec-ordinary-object-internal-methods-and-internal-slots-get-p-receiver")]
#[inline(always)]
pub(super) fn get(agent: &mut Agent, object: &Object, key: &PropertyKey, receiver: &Value) -> Completion<Value> {
    ordinary_get(agent, object, key, receiver)
}

#[spec(method, "[[Set]]", "sec-ordinary-object-internal-methods-and-internal-slots-set-p-v-receiver")]
#[inline(always)]
pub(super) fn set(
    agent: &mut Agent,
    object: &Object,
    key: &PropertyKey,
    value: Value,
    receiver: &Value,
) -> Completion<bool> {
    ordinary_set(agent, object, key, value, receiver)
}

#[spec(method, "[[Delete]]", "sec-ordinary-object-internal-methods-and-internal-slots-delete-p")]
#[inline(always)]
pub(super) fn delete(agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<bool> {
    ordinary_delete(agent, object, key)
}

#[spec(method, "[[OwnPropertyKeys]]", "sec-ordinary-object-internal-methods-and-internal-slots-ownpropertykeys")]
#[inline(always)]
pub(super) fn own_property_keys(agent: &Agent, object: &Object) -> Vec<PropertyKey> {
    ordinary_own_property_keys(agent, object)
}

/// The one method in which `Object.prototype` is not ordinary.
#[spec(method, "[[SetPrototypeOf]]"(object, or_null(&prototype)), "sec-immutable-prototype-exotic-objects-setprototypeof-v")]
pub(super) fn set_prototype_of_immutable(
    agent: &mut Agent,
    object: &Object,
    prototype: Option<Object>,
) -> Completion<bool> {
    set_immutable_prototype(agent, object, prototype)
}
