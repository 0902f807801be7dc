//! How a kind of object declares its internal slots, and the internal methods in which it departs from the ordinary.

use std::any::Any;

use super::{Object, ordinary_methods};
use crate::ground::heap::Trace;
use crate::model::execution::{Agent, Location};
use crate::model::types::{Completion, JsString, Property, PropertyDescriptor, PropertyKey, Value};

/// The internal slots that a kind of object has beyond \[\[Prototype]] and \[\[Extensible]].
pub(crate) trait InternalSlots: Trace + Any {
    /// The slots worth showing in a state, under their names without the brackets.
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        Vec::new()
    }

    /// Those of the slots that change only through this object, which are all that a timeline can follow.
    fn describe_own(&self) -> Vec<(&'static str, SlotView)> {
        self.describe()
    }

    /// For a keyed collection, whose entries a timeline follows one by one.
    fn as_collection(&self) -> Option<&dyn KeyedCollection> {
        None
    }

    /// What `Object.prototype.toString` calls an object with these slots.
    fn builtin_tag(&self) -> &'static str {
        "Object"
    }
}

/// The entries of a Map, a Set or a weak one. Whatever changes one calls `journal::touch_entry`.
pub(crate) trait KeyedCollection {
    /// The name of the slot that holds them.
    fn slot(&self) -> &'static str;
    fn is_weak(&self) -> bool;

    /// Whether it is a map, and not a set.
    fn has_values(&self) -> bool;

    fn size(&self) -> usize;
    fn value_of(&self, key: &Value) -> Option<Value>;
}

/// What a slot holds, for display.
pub(crate) enum SlotView {
    Value(Value),
    List(Vec<Value>),
    Entries(Vec<(Value, Value)>),
    /// One of the specification's `~words~`, or a description of something that is not a language value.
    Text(String),
    /// The id of an execution context.
    Context(u32),
    Reactions(Vec<ReactionView>),
}

/// The pair of reactions that one `then` or `await` has left on a promise.
pub(crate) struct ReactionView {
    /// Its two handlers, and the promise that takes their result.
    pub(crate) objects: [Option<Object>; 3],
    /// The context that an `await` has suspended.
    pub(crate) context: Option<u32>,
    pub(crate) method: Option<JsString>,
    pub(crate) place: Option<Location>,
}

/// <https://tc39.es/ecma262/#sec-object-internal-methods-and-internal-slots>
pub(crate) trait Exotic: InternalSlots {
    /// Whether every method is ordinary for this string or symbol, so that a cache may bypass them.
    fn is_ordinary_for(&self, _key: &PropertyKey) -> bool {
        false
    }

    /// What \[\[Get]] gives for an index, if that is known without running anything.
    fn peek_element(&self, _object: &Object, _index: usize) -> Option<Value> {
        None
    }

    fn get_prototype_of(&self, agent: &mut Agent, object: &Object) -> Completion<Option<Object>> {
        Ok(ordinary_methods::get_prototype_of(agent, object))
    }

    fn set_prototype_of(&self, agent: &mut Agent, object: &Object, prototype: Option<Object>) -> Completion<bool> {
        Ok(ordinary_methods::set_prototype_of(agent, object, prototype))
    }

    fn is_extensible(&self, agent: &mut Agent, object: &Object) -> Completion<bool> {
        Ok(ordinary_methods::is_extensible(agent, object))
    }

    fn prevent_extensions(&self, agent: &mut Agent, object: &Object) -> Completion<bool> {
        Ok(ordinary_methods::prevent_extensions(agent, object))
    }

    fn get_own_property(&self, agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<Option<Property>> {
        Ok(ordinary_methods::get_own_property(agent, object, key))
    }

    fn define_own_property(
        &self,
        agent: &mut Agent,
        object: &Object,
        key: &PropertyKey,
        descriptor: PropertyDescriptor,
    ) -> Completion<bool> {
        ordinary_methods::define_own_property(agent, object, key, descriptor)
    }

    fn has_property(&self, agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<bool> {
        ordinary_methods::has_property(agent, object, key)
    }

    fn get(&self, agent: &mut Agent, object: &Object, key: &PropertyKey, receiver: &Value) -> Completion<Value> {
        ordinary_methods::get(agent, object, key, receiver)
    }

    fn set(
        &self,
        agent: &mut Agent,
        object: &Object,
        key: &PropertyKey,
        value: Value,
        receiver: &Value,
    ) -> Completion<bool> {
        ordinary_methods::set(agent, object, key, value, receiver)
    }

    fn delete(&self, agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<bool> {
        ordinary_methods::delete(agent, object, key)
    }

    fn own_property_keys(&self, agent: &mut Agent, object: &Object) -> Completion<Vec<PropertyKey>> {
        Ok(ordinary_methods::own_property_keys(agent, object))
    }

    /// Reached only if the object is flagged as callable.
    fn call(&self, agent: &mut Agent, object: &Object, _this: &Value, _arguments: &[Value]) -> Completion<Value> {
        Err(agent.not_a_function(object))
    }

    /// Reached only if the object is flagged as a constructor.
    fn construct(
        &self,
        agent: &mut Agent,
        object: &Object,
        _arguments: &[Value],
        _new_target: &Object,
    ) -> Completion<Object> {
        Err(agent.not_a_constructor(object))
    }
}
