//! The essential internal methods: each picks the exotic or the ordinary algorithm.

use super::{Flags, Object, ObjectKind, array, ordinary};
use crate::model::door::shortcut;
use crate::model::execution::Agent;
use crate::model::machine;
use crate::model::types::{Completion, Property, PropertyDescriptor, PropertyKey, Value};

/// <https://tc39.es/ecma262/#sec-object-internal-methods-and-internal-slots>
impl Object {
    /// \[\[GetPrototypeOf]].
    ///
    /// <https://tc39.es/ecma262/#sec-ordinary-object-internal-methods-and-internal-slots-getprototypeof>
    /// <https://tc39.es/ecma262/#sec-ordinarygetprototypeof>
    #[inline]
    pub fn get_prototype_of(&self, agent: &mut Agent) -> Completion<Option<Object>> {
        match self.as_exotic() {
            Some(exotic) => agent.recurse(|agent| exotic.get_prototype_of(agent, self)),
            None => Ok(self.prototype()),
        }
    }

    /// \[\[SetPrototypeOf]].
    ///
    /// <https://tc39.es/ecma262/#sec-ordinary-object-internal-methods-and-internal-slots-setprototypeof-v>
    /// <https://tc39.es/ecma262/#sec-immutable-prototype-exotic-objects-setprototypeof-v>
    /// <https://tc39.es/ecma262/#sec-set-immutable-prototype>
    pub fn set_prototype_of(&self, agent: &mut Agent, prototype: Option<Object>) -> Completion<bool> {
        match self.as_exotic() {
            Some(exotic) => agent.recurse(|agent| exotic.set_prototype_of(agent, self, prototype)),
            None if self.has_flag(Flags::IMMUTABLE_PROTOTYPE) => Ok(self.prototype() == prototype),
            None => Ok(ordinary::set_prototype_of(self, prototype)),
        }
    }

    /// \[\[IsExtensible]].
    ///
    /// <https://tc39.es/ecma262/#sec-ordinary-object-internal-methods-and-internal-slots-isextensible>
    /// <https://tc39.es/ecma262/#sec-isextensible-o>
    #[inline]
    pub fn is_extensible(&self, agent: &mut Agent) -> Completion<bool> {
        match self.as_exotic() {
            Some(exotic) => agent.recurse(|agent| exotic.is_extensible(agent, self)),
            None => Ok(ordinary::is_extensible(self)),
        }
    }

    /// \[\[PreventExtensions]].
    ///
    /// <https://tc39.es/ecma262/#sec-ordinary-object-internal-methods-and-internal-slots-preventextensions>
    pub fn prevent_extensions(&self, agent: &mut Agent) -> Completion<bool> {
        match self.as_exotic() {
            Some(exotic) => agent.recurse(|agent| exotic.prevent_extensions(agent, self)),
            None => Ok(ordinary::prevent_extensions(self)),
        }
    }

    /// \[\[GetOwnProperty]].
    ///
    /// <https://tc39.es/ecma262/#sec-ordinary-object-internal-methods-and-internal-slots-getownproperty-p>
    #[inline]
    pub fn get_own_property(&self, agent: &mut Agent, key: &PropertyKey) -> Completion<Option<Property>> {
        match self.as_exotic() {
            Some(exotic) => agent.recurse(|agent| exotic.get_own_property(agent, self, key)),
            None => Ok(self.stored_property(key)),
        }
    }

    /// \[\[DefineOwnProperty]].
    ///
    /// <https://tc39.es/ecma262/#sec-ordinary-object-internal-methods-and-internal-slots-defineownproperty-p-desc>
    pub fn define_own_property(
        &self,
        agent: &mut Agent,
        key: &PropertyKey,
        descriptor: PropertyDescriptor,
    ) -> Completion<bool> {
        match self.kind() {
            ObjectKind::Exotic(exotic) => {
                agent.recurse(|agent| exotic.define_own_property(agent, self, key, descriptor))
            }
            ObjectKind::Array(length) => array::define_own_property(agent, self, length, key, descriptor),
            _ => ordinary::define_own_property(agent, self, key, descriptor),
        }
    }

    /// \[\[HasProperty]], which is all that HasProperty does.
    ///
    /// <https://tc39.es/ecma262/#sec-ordinary-object-internal-methods-and-internal-slots-hasproperty-p>
    /// <https://tc39.es/ecma262/#sec-hasproperty>
    #[doc(alias = "HasProperty")]
    pub fn has_property(&self, agent: &mut Agent, key: &PropertyKey) -> Completion<bool> {
        match self.as_exotic() {
            Some(exotic) => agent.recurse(|agent| exotic.has_property(agent, self, key)),
            None => ordinary::has_property(agent, self, key),
        }
    }

    /// \[\[Get]].
    ///
    /// <https://tc39.es/ecma262/#sec-ordinary-object-internal-methods-and-internal-slots-get-p-receiver>
    pub fn get(&self, agent: &mut Agent, key: &PropertyKey, receiver: &Value) -> Completion<Value> {
        match self.as_exotic() {
            Some(exotic) => agent.recurse(|agent| exotic.get(agent, self, key, receiver)),
            None => {
                shortcut!(caches::get(agent, self, key));
                ordinary::get(agent, self, key, receiver)
            }
        }
    }

    /// \[\[Set]].
    ///
    /// <https://tc39.es/ecma262/#sec-ordinary-object-internal-methods-and-internal-slots-set-p-v-receiver>
    pub fn set(&self, agent: &mut Agent, key: &PropertyKey, value: Value, receiver: &Value) -> Completion<bool> {
        match self.as_exotic() {
            Some(exotic) => agent.recurse(|agent| exotic.set(agent, self, key, value, receiver)),
            None => ordinary::set(agent, self, key, value, receiver),
        }
    }

    /// \[\[Delete]].
    ///
    /// <https://tc39.es/ecma262/#sec-ordinary-object-internal-methods-and-internal-slots-delete-p>
    pub fn delete(&self, agent: &mut Agent, key: &PropertyKey) -> Completion<bool> {
        match self.as_exotic() {
            Some(exotic) => agent.recurse(|agent| exotic.delete(agent, self, key)),
            None => ordinary::delete(agent, self, key),
        }
    }

    /// \[\[OwnPropertyKeys]].
    ///
    /// <https://tc39.es/ecma262/#sec-ordinary-object-internal-methods-and-internal-slots-ownpropertykeys>
    pub fn own_property_keys(&self, agent: &mut Agent) -> Completion<Vec<PropertyKey>> {
        let keys = match self.as_exotic() {
            Some(exotic) => agent.recurse(|agent| exotic.own_property_keys(agent, self))?,
            None => self.stored_keys(),
        };
        agent.burn(keys.len() as u64)?;
        Ok(keys)
    }

    /// \[\[Call]]. Throws a TypeError if the object has no such method.
    /// The limits hold, as in every method here. Unlike [`Agent::call`], it leaves the microtasks waiting.
    pub fn call(&self, agent: &mut Agent, this: &Value, arguments: &[Value]) -> Completion<Value> {
        agent.recurse(|agent| match self.kind() {
            ObjectKind::Function(_) => machine::call(agent, self, this, arguments),
            ObjectKind::Builtin(function) => function.call_or_construct(agent, self, this, arguments, None),
            ObjectKind::Exotic(exotic) if self.is_callable() => exotic.call(agent, self, this, arguments),
            _ => Err(agent.not_a_function(self)),
        })
    }

    /// \[\[Construct]]. Throws a TypeError if the object has no such method.
    pub fn construct(&self, agent: &mut Agent, arguments: &[Value], new_target: &Object) -> Completion<Object> {
        let result = agent.recurse(|agent| match self.kind() {
            _ if !self.is_constructor() => Err(agent.not_a_constructor(self)),
            ObjectKind::Function(_) => machine::construct(agent, self, arguments, new_target),
            ObjectKind::Builtin(function) => {
                function.call_or_construct(agent, self, Value::UNDEFINED, arguments, Some(new_target))
            }
            ObjectKind::Exotic(exotic) => exotic.construct(agent, self, arguments, new_target).map(Value::Object),
            _ => Err(agent.not_a_constructor(self)),
        })?;
        result.into_object().ok_or_else(|| agent.type_error(format_args!("{self} did not construct an object")))
    }
}
