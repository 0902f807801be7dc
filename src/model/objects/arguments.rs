//! Arguments objects (10.4.4).

use std::cell::RefCell;

use super::ordinary::{
    ordinary_define_own_property, ordinary_delete, ordinary_get, ordinary_get_own_property, ordinary_object_inheriting,
    ordinary_set,
};
use super::table::Table;
use super::{Elements, Exotic, InternalSlots, Object, ObjectKind, Slot, SlotView};
use crate::ground::heap::traced;
use crate::model::builtins;
use crate::model::door::optimizer_agrees;
use crate::model::environment::{Environment, Strictness};
use crate::model::events::{method, operation, spec};
use crate::model::execution::Agent;
use crate::model::operations::{
    create_data_property_or_throw, define_property_or_throw, index_to_string, is_accessor_descriptor,
    is_data_descriptor, make_basic_object, same_value,
};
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

/// An arguments object with its properties in place from the start.
fn ready_made(agent: &Agent, kind: ObjectKind, arguments: &[Value], callee: Property) -> Object {
    let (prototype, hidden) = (agent.intrinsic(&builtins::object::PROTOTYPE), Attributes::NON_ENUMERABLE.byte());
    let shape = kind.empty_shape(Some(&prototype)).adding(key!("length"), hidden);
    let shape = shape.adding(&WellKnown::Iterator.key(), hidden).adding(key!("callee"), callee.attributes.byte());
    let values = agent.intrinsic(&builtins::array::VALUES);
    let slots = Box::new([Slot::Data(arguments.len().into()), Slot::Data(values.into()), callee.value.into()]);
    let object = Object::from_parts(agent.ids.next_object(), Some(prototype), kind, Table::new(shape, slots));
    object.0.storage.borrow_mut().elements = Elements::from_values(arguments.iter().cloned());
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

#[spec(operation, "CreateUnmappedArgumentsObject", "sec-createunmappedargumentsobject")]
pub(crate) fn create_unmapped_arguments_object(agent: &mut Agent, arguments: &[Value]) -> Completion<Object> {
    let thrower = Some(agent.intrinsic(&builtins::function::THROW_TYPE_ERROR));
    let (kind, callee) =
        (ObjectKind::slots(UnmappedArguments), Property::accessor(thrower.clone(), thrower, Attributes::empty()));
    if optimizer_agrees!(calls::may_define_at_once(agent)) {
        return Ok(ready_made(agent, kind, arguments, callee));
    }
    let object = ordinary_object_inheriting(agent, &builtins::object::PROTOTYPE, kind);
    define_length(agent, &object, arguments)?;
    define_elements(agent, &object, arguments)?;
    define_iterator_and_callee(agent, &object, callee)?;
    Ok(object)
}

/// `parameters` has `None` for each name that a later parameter repeats.
#[spec(operation, "CreateMappedArgumentsObject"(function, list(parameters.iter().flatten().collect::<Vec<_>>()), arguments, environment), "sec-createmappedargumentsobject")]
pub(crate) fn create_mapped_arguments_object(
    agent: &mut Agent,
    function: &Object,
    parameters: &[Option<Name>],
    arguments: &[Value],
    environment: Environment,
) -> Completion<Object> {
    let (names, callee) = (
        parameters.iter().take(arguments.len()).cloned().collect(),
        Property::data(function, Attributes::NON_ENUMERABLE),
    );
    if optimizer_agrees!(calls::may_define_at_once(agent)) {
        let kind = ObjectKind::exotic(MappedArguments { environment, names: RefCell::new(names) });
        return Ok(ready_made(agent, kind, arguments, callee));
    }
    let kind = ObjectKind::exotic(MappedArguments { environment, names: RefCell::default() });
    let object = make_basic_object(agent, Some(agent.intrinsic(&builtins::object::PROTOTYPE)), kind);
    define_elements(agent, &object, arguments)?;
    define_length(agent, &object, arguments)?;
    object.slots::<MappedArguments>().map(|map| map.names.replace(names));
    define_iterator_and_callee(agent, &object, callee)?;
    Ok(object)
}

fn define_length(agent: &mut Agent, object: &Object, arguments: &[Value]) -> Completion<()> {
    define_property_or_throw(
        agent,
        object,
        key!("length"),
        PropertyDescriptor::data(arguments.len(), Attributes::NON_ENUMERABLE),
    )
}

fn define_elements(agent: &mut Agent, object: &Object, arguments: &[Value]) -> Completion<()> {
    (0..).zip(arguments).try_for_each(|(index, value)| {
        create_data_property_or_throw(agent, object, &index_to_string(agent, index), value.clone())
    })
}

fn define_iterator_and_callee(agent: &mut Agent, object: &Object, callee: Property) -> Completion<()> {
    let values = PropertyDescriptor::data(agent.intrinsic(&builtins::array::VALUES), Attributes::NON_ENUMERABLE);
    define_property_or_throw(agent, object, &WellKnown::Iterator.key(), values)?;
    define_property_or_throw(agent, object, key!("callee"), callee.into())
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

    /// What the getter that MakeArgGetter makes would do: <https://tc39.es/ecma262/#sec-makearggetter>
    fn get_mapped(&self, agent: &mut Agent, key: &PropertyKey) -> Completion<Option<Value>> {
        self.mapped_name(key)
            .map(|name| self.environment.get_binding_value(agent, &name, Strictness::Sloppy))
            .transpose()
    }

    /// What the setter that MakeArgSetter makes would do: <https://tc39.es/ecma262/#sec-makeargsetter>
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

    #[spec(method, "[[GetOwnProperty]]", "sec-arguments-exotic-objects-getownproperty-p")]
    fn get_own_property(&self, agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<Option<Property>> {
        let Some(mut property) = ordinary_get_own_property(agent, object, key) else { return Ok(None) };
        if let Some(value) = self.get_mapped(agent, key)? {
            property.value = PropertyValue::Data(value);
        }
        Ok(Some(property))
    }

    #[spec(method, "[[DefineOwnProperty]]", "sec-arguments-exotic-objects-defineownproperty-p-desc")]
    fn define_own_property(
        &self,
        agent: &mut Agent,
        object: &Object,
        key: &PropertyKey,
        descriptor: PropertyDescriptor,
    ) -> Completion<bool> {
        if self.mapped_name(key).is_none() {
            return ordinary_define_own_property(agent, object, key, descriptor);
        }
        let mut new_descriptor = descriptor.clone();
        if is_data_descriptor(agent, &descriptor) && descriptor.value.is_none() && descriptor.writable == Some(false) {
            new_descriptor.value = self.get_mapped(agent, key)?;
        }
        if !ordinary_define_own_property(agent, object, key, new_descriptor)? {
            return Ok(false);
        }
        let is_accessor = is_accessor_descriptor(agent, &descriptor);
        if let Some(value) = &descriptor.value {
            self.set_mapped(agent, key, value)?;
        }
        if is_accessor || descriptor.writable == Some(false) {
            self.unmap(key);
        }
        Ok(true)
    }

    #[spec(method, "[[Get]]", "sec-arguments-exotic-objects-get-p-receiver")]
    fn get(&self, agent: &mut Agent, object: &Object, key: &PropertyKey, receiver: &Value) -> Completion<Value> {
        self.get_mapped(agent, key)?.map_or_else(|| ordinary_get(agent, object, key, receiver), Ok)
    }

    #[spec(method, "[[Set]]", "sec-arguments-exotic-objects-set-p-v-receiver")]
    fn set(
        &self,
        agent: &mut Agent,
        object: &Object,
        key: &PropertyKey,
        value: Value,
        receiver: &Value,
    ) -> Completion<bool> {
        if same_value(agent, &object.into(), receiver) {
            self.set_mapped(agent, key, &value)?;
        }
        ordinary_set(agent, object, key, value, receiver)
    }

    #[spec(method, "[[Delete]]", "sec-arguments-exotic-objects-delete-p")]
    fn delete(&self, agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<bool> {
        let deleted = ordinary_delete(agent, object, key)?;
        if deleted {
            self.unmap(key);
        }
        Ok(deleted)
    }
}
