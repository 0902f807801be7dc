//! Arguments objects (10.4.4).

use std::cell::RefCell;

use super::ordinary::{ordinary_define_own_property, ordinary_delete, ordinary_get, ordinary_set};
use super::{Elements, Exotic, InternalSlots, Object, ObjectKind, Slot, SlotView};
use crate::ground::heap::traced;
use crate::model::builtins;
use crate::model::environment::{Environment, Strictness};
use crate::model::execution::Agent;
use crate::model::types::{
    Attributes, Completion, Name, Property, PropertyDescriptor, PropertyKey, PropertyValue, Value, WellKnown, key,
};

/// A \[\[ParameterMap]] that is undefined.
pub(crate) struct UnmappedArguments;
traced!(UnmappedArguments {});

impl InternalSlots for UnmappedArguments {
    fn builtin_tag(&self) -> &'static str {
        "Arguments"
    }
}

/// The \[\[ParameterMap]]. No program can see its getters and setters, so it holds just what they would capture.
pub(crate) struct MappedArguments {
    pub(crate) environment: Environment,
    /// By index, the parameter that an element still aliases.
    names: RefCell<Vec<Option<Name>>>,
}
traced!(MappedArguments { environment });

fn create(agent: &Agent, kind: ObjectKind, arguments: &[Value], callee: Property) -> Object {
    let object = Object::inheriting(agent, &builtins::object::PROTOTYPE, kind);
    {
        let (storage, hidden) = (&mut *object.0.storage.borrow_mut(), Attributes::NON_ENUMERABLE.bits());
        let values = agent.intrinsic(&builtins::array::VALUES);
        storage.elements = Elements::from_values(arguments.iter().cloned());
        storage.properties.add(key!("length"), hidden, Slot::Data(arguments.len().into()));
        storage.properties.add(&WellKnown::Iterator.key(), hidden, Slot::Data(values.into()));
        storage.properties.add(key!("callee"), callee.attributes.bits(), callee.value.into());
    }
    object
}

/// Frees the record of a call that has ended, if only its own mapped arguments object still holds it.
///
/// The two hold each other after every literal call of a sloppy function, so this saves the collector much work.
pub(crate) fn release_if_unshared(environment: &Environment) {
    let Some(record) = environment.declarative().filter(|_| environment.0.handle_count() == 2) else { return };
    let is_the_other_holder = |value: &Value| {
        let object = value.as_object().filter(|object| object.0.handle_count() == 1);
        object.and_then(Object::slots::<MappedArguments>).is_some_and(|mapped| mapped.environment == *environment)
    };
    let mut bindings = record.bindings.borrow_mut();
    if bindings.slots().iter().flatten().any(is_the_other_holder) {
        bindings.clear();
    }
}

/// <https://tc39.es/ecma262/#sec-createunmappedargumentsobject>
#[doc(alias = "CreateUnmappedArgumentsObject")]
pub(crate) fn create_unmapped_arguments_object(agent: &Agent, arguments: &[Value]) -> Object {
    let thrower = Some(agent.intrinsic(&builtins::function::THROW_TYPE_ERROR));
    let callee = Property::accessor(thrower.clone(), thrower, Attributes::empty());
    create(agent, ObjectKind::slots(UnmappedArguments), arguments, callee)
}

/// `parameters` has `None` for each name that a later parameter repeats.
///
/// <https://tc39.es/ecma262/#sec-createmappedargumentsobject>
#[doc(alias = "CreateMappedArgumentsObject")]
pub(crate) fn create_mapped_arguments_object(
    agent: &Agent,
    function: &Object,
    parameters: &[Option<Name>],
    arguments: &[Value],
    environment: Environment,
) -> Object {
    let names = RefCell::new(parameters.iter().take(arguments.len()).cloned().collect());
    let callee = Property::data(function, Attributes::NON_ENUMERABLE);
    create(agent, ObjectKind::exotic(MappedArguments { environment, names }), arguments, callee)
}

impl MappedArguments {
    fn mapped_name(&self, key: &PropertyKey) -> Option<Name> {
        let PropertyKey::Index(index) = key else { return None };
        self.names.borrow().get(*index as usize)?.clone()
    }

    /// The value of the parameter that `key` aliases, read without an event.
    pub(crate) fn peek(&self, key: &PropertyKey) -> Option<Value> {
        self.environment.declarative()?.binding(&self.mapped_name(key)?)?.value
    }

    fn unmap(&self, key: &PropertyKey) {
        if let PropertyKey::Index(index) = key
            && let Some(name) = self.names.borrow_mut().get_mut(*index as usize)
        {
            *name = None;
        }
    }

    /// <https://tc39.es/ecma262/#sec-makearggetter>
    #[doc(alias = "MakeArgGetter")]
    fn get_mapped(&self, agent: &mut Agent, key: &PropertyKey) -> Completion<Option<Value>> {
        self.mapped_name(key)
            .map(|name| self.environment.get_binding_value(agent, &name, Strictness::Sloppy))
            .transpose()
    }

    /// <https://tc39.es/ecma262/#sec-makeargsetter>
    #[doc(alias = "MakeArgSetter")]
    fn set_mapped(&self, agent: &mut Agent, key: &PropertyKey, value: &Value) -> Completion<()> {
        let Some(name) = self.mapped_name(key) else { return Ok(()) };
        self.environment.set_mutable_binding(agent, &name, value.clone(), Strictness::Sloppy)
    }
}

impl InternalSlots for MappedArguments {
    fn builtin_tag(&self) -> &'static str {
        "Arguments"
    }

    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        let names = self.names.borrow();
        let mapped = names.iter().enumerate().filter_map(|(index, name)| Some((index.into(), name.clone()?.into())));
        vec![("ParameterMap", SlotView::Entries(mapped.collect()))]
    }
}

impl Exotic for MappedArguments {
    fn peek_element(&self, object: &Object, index: usize) -> Option<Value> {
        self.names.borrow().get(index).is_none_or(Option::is_none).then_some(())?;
        object.0.storage.borrow().elements.dense_value(index).cloned()
    }

    fn is_ordinary_for(&self, _key: &PropertyKey) -> bool {
        true
    }

    /// <https://tc39.es/ecma262/#sec-arguments-exotic-objects-getownproperty-p>
    fn get_own_property(&self, agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<Option<Property>> {
        let Some(mut property) = object.stored_property(key) else { return Ok(None) };
        if let Some(value) = self.get_mapped(agent, key)? {
            property.value = PropertyValue::Data(value);
        }
        Ok(Some(property))
    }

    /// <https://tc39.es/ecma262/#sec-arguments-exotic-objects-defineownproperty-p-desc>
    fn define_own_property(
        &self,
        agent: &mut Agent,
        object: &Object,
        key: &PropertyKey,
        descriptor: PropertyDescriptor,
    ) -> Completion<bool> {
        let mut new_descriptor = descriptor.clone();
        if descriptor.value.is_none() && descriptor.writable == Some(false) {
            new_descriptor.value = self.get_mapped(agent, key)?;
        }
        if !ordinary_define_own_property(agent, object, key, new_descriptor)? {
            return Ok(false);
        }
        if let Some(value) = &descriptor.value {
            self.set_mapped(agent, key, value)?;
        }
        if descriptor.is_accessor_descriptor() || descriptor.writable == Some(false) {
            self.unmap(key);
        }
        Ok(true)
    }

    /// <https://tc39.es/ecma262/#sec-arguments-exotic-objects-get-p-receiver>
    fn get(&self, agent: &mut Agent, object: &Object, key: &PropertyKey, receiver: &Value) -> Completion<Value> {
        self.get_mapped(agent, key)?.map_or_else(|| ordinary_get(agent, object, key, receiver), Ok)
    }

    /// <https://tc39.es/ecma262/#sec-arguments-exotic-objects-set-p-v-receiver>
    fn set(
        &self,
        agent: &mut Agent,
        object: &Object,
        key: &PropertyKey,
        value: Value,
        receiver: &Value,
    ) -> Completion<bool> {
        if receiver.as_object() == Some(object) {
            self.set_mapped(agent, key, &value)?;
        }
        ordinary_set(agent, object, key, value, receiver)
    }

    /// <https://tc39.es/ecma262/#sec-arguments-exotic-objects-delete-p>
    fn delete(&self, agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<bool> {
        let deleted = ordinary_delete(agent, object, key)?;
        if deleted {
            self.unmap(key);
        }
        Ok(deleted)
    }
}
