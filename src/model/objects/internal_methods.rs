//! The essential internal methods: each picks the exotic or the ordinary algorithm.

use super::{Exotic, Flags, Object, ObjectKind, array, ordinary_methods};
use crate::ground::rare_paths::out_of_line;
use crate::model::door::shortcut;
use crate::model::execution::Agent;
use crate::model::machine;
use crate::model::types::{Completion, Property, PropertyDescriptor, PropertyKey, Value};

/// <https://tc39.es/ecma262/#sec-object-internal-methods-and-internal-slots>
impl Object {
    /// \[\[GetPrototypeOf]].
    #[inline]
    pub fn get_prototype_of(&self, agent: &mut Agent) -> Completion<Option<Object>> {
        match self.as_exotic() {
            Some(exotic) => agent.recurse(|agent| exotic.get_prototype_of(agent, self)),
            None => Ok(ordinary_methods::get_prototype_of(agent, self)),
        }
    }

    /// \[\[SetPrototypeOf]].
    pub fn set_prototype_of(&self, agent: &mut Agent, prototype: Option<Object>) -> Completion<bool> {
        match self.as_exotic() {
            Some(exotic) => agent.recurse(|agent| exotic.set_prototype_of(agent, self, prototype)),
            None if self.has_flag(Flags::IMMUTABLE_PROTOTYPE) => {
                ordinary_methods::set_prototype_of_immutable(agent, self, prototype)
            }
            None => Ok(ordinary_methods::set_prototype_of(agent, self, prototype)),
        }
    }

    /// \[\[IsExtensible]].
    #[inline]
    pub fn is_extensible(&self, agent: &mut Agent) -> Completion<bool> {
        match self.as_exotic() {
            Some(exotic) => agent.recurse(|agent| exotic.is_extensible(agent, self)),
            None => Ok(ordinary_methods::is_extensible(agent, self)),
        }
    }

    /// \[\[PreventExtensions]].
    pub fn prevent_extensions(&self, agent: &mut Agent) -> Completion<bool> {
        match self.as_exotic() {
            Some(exotic) => agent.recurse(|agent| exotic.prevent_extensions(agent, self)),
            None => Ok(ordinary_methods::prevent_extensions(agent, self)),
        }
    }

    /// \[\[GetOwnProperty]].
    #[inline(always)]
    pub fn get_own_property(&self, agent: &mut Agent, key: &PropertyKey) -> Completion<Option<Property>> {
        match self.as_exotic() {
            Some(exotic) => out_of_line(|| agent.recurse(|agent| exotic.get_own_property(agent, self, key))),
            None => Ok(ordinary_methods::get_own_property(agent, self, key)),
        }
    }

    /// \[\[DefineOwnProperty]].
    #[inline(always)]
    pub fn define_own_property(
        &self,
        agent: &mut Agent,
        key: &PropertyKey,
        descriptor: PropertyDescriptor,
    ) -> Completion<bool> {
        match self.kind() {
            ObjectKind::TypedArray(array) => {
                out_of_line(|| agent.recurse(|agent| array.define_own_property(agent, self, key, descriptor)))
            }
            ObjectKind::Exotic(exotic) => {
                out_of_line(|| agent.recurse(|agent| exotic.define_own_property(agent, self, key, descriptor)))
            }
            ObjectKind::Array(_) => array::define_own_property(agent, self, key, descriptor),
            _ => ordinary_methods::define_own_property(agent, self, key, descriptor),
        }
    }

    /// \[\[HasProperty]].
    pub fn has_property(&self, agent: &mut Agent, key: &PropertyKey) -> Completion<bool> {
        match self.as_exotic() {
            Some(exotic) => agent.recurse(|agent| exotic.has_property(agent, self, key)),
            None => ordinary_methods::has_property(agent, self, key),
        }
    }

    /// \[\[Get]].
    pub fn get(&self, agent: &mut Agent, key: &PropertyKey, receiver: &Value) -> Completion<Value> {
        match self.as_exotic() {
            Some(exotic) => agent.recurse(|agent| exotic.get(agent, self, key, receiver)),
            None => {
                shortcut!(caches::get(agent, self, key));
                ordinary_methods::get(agent, self, key, receiver)
            }
        }
    }

    /// \[\[Set]].
    pub fn set(&self, agent: &mut Agent, key: &PropertyKey, value: Value, receiver: &Value) -> Completion<bool> {
        match self.as_exotic() {
            Some(exotic) => agent.recurse(|agent| exotic.set(agent, self, key, value, receiver)),
            None => ordinary_methods::set(agent, self, key, value, receiver),
        }
    }

    /// \[\[Delete]].
    pub fn delete(&self, agent: &mut Agent, key: &PropertyKey) -> Completion<bool> {
        match self.as_exotic() {
            Some(exotic) => agent.recurse(|agent| exotic.delete(agent, self, key)),
            None => ordinary_methods::delete(agent, self, key),
        }
    }

    /// \[\[OwnPropertyKeys]].
    pub fn own_property_keys(&self, agent: &mut Agent) -> Completion<Vec<PropertyKey>> {
        let keys = match self.as_exotic() {
            Some(exotic) => agent.recurse(|agent| exotic.own_property_keys(agent, self))?,
            None => ordinary_methods::own_property_keys(agent, self),
        };
        agent.burn(keys.len() as u64)?;
        Ok(keys)
    }

    /// \[\[Call]]. Throws a TypeError if the object has no such method.
    /// The limits hold, as in every method here. Unlike [`Agent::call`], it leaves the microtasks waiting.
    pub fn call(&self, agent: &mut Agent, this: &Value, arguments: &[Value]) -> Completion<Value> {
        // Where levels are scarce, a callback shares that of its built-in: the two take no more stack than a getter.
        if cfg!(target_family = "wasm") && self.as_function().is_some() && agent.is_in_builtin() {
            return machine::call(agent, self, this, arguments);
        }
        agent.recurse(|agent| match self.kind() {
            ObjectKind::Function(_) => machine::call(agent, self, this, arguments),
            ObjectKind::Builtin(function) => function.call(agent, self, this, arguments),
            ObjectKind::Exotic(exotic) if self.is_callable() => exotic.call(agent, self, this, arguments),
            _ => Err(agent.not_a_function(self)),
        })
    }

    /// \[\[Construct]]. Throws a TypeError if the object has no such method.
    pub fn construct(&self, agent: &mut Agent, arguments: &[Value], new_target: &Object) -> Completion<Object> {
        let result = agent.recurse(|agent| match self.kind() {
            _ if !self.is_constructor() => Err(agent.not_a_constructor(self)),
            ObjectKind::Function(_) => machine::construct(agent, self, arguments, new_target),
            ObjectKind::Builtin(function) => function.construct(agent, self, arguments, new_target),
            ObjectKind::Exotic(exotic) => exotic.construct(agent, self, arguments, new_target).map(Value::Object),
            _ => Err(agent.not_a_constructor(self)),
        })?;
        result.into_object().ok_or_else(|| agent.type_error(format_args!("{self} did not construct an object")))
    }
}
