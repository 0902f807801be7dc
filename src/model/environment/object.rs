//! Object Environment Records (9.1.1.2).

use super::{BindingFault, Deletable, Strictness};
use crate::ground::heap::traced;
use crate::model::events::{Detail, Event, Op, method, spec};
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::operations::{OnFailure, define_property_or_throw, get, has_property, set, to_boolean};
use crate::model::types::{Attributes, Completion, Name, PropertyDescriptor, Value, WellKnown};

/// Presents an object's properties as bindings.
///
/// <https://tc39.es/ecma262/#sec-object-environment-records>
pub struct ObjectRecord {
    pub(super) id: u32,
    /// \[\[BindingObject]].
    pub binding_object: Object,
    /// \[\[IsWithEnvironment]].
    pub is_with_environment: IsWithEnvironment,
}
traced!(ObjectRecord { binding_object });

/// Whether an object record was made by a `with` statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IsWithEnvironment {
    /// It is the global object's.
    No,
    /// It honours `Symbol.unscopables`, and gives calls a `this`.
    Yes,
}

impl ObjectRecord {
    /// The number that states and traces know this record by.
    pub fn id(&self) -> u32 {
        self.id
    }

    fn event<'a>(&self, op: Op, clause: &'static str, name: &'a Name) -> Event<'a> {
        Event::new(op, clause).environment(self.id).name(name)
    }

    /// Whether the object has or inherits the property, and does not hide it from `with`.
    #[spec(method, "HasBinding", "sec-object-environment-records-hasbinding-n")]
    pub fn has_binding(&self, agent: &mut Agent, name: &Name) -> Completion<bool> {
        let mut found = has_property(agent, &self.binding_object, &name.into())?;
        if found
            && self.is_with_environment == IsWithEnvironment::Yes
            && let Value::Object(unscopables) = get(agent, &self.binding_object, &WellKnown::Unscopables.key())?
        {
            let blocked = get(agent, &unscopables, &name.into())?;
            found = !to_boolean(agent, &blocked);
        }
        agent.emit(|| self.event(Op::HasBinding, "sec-object-environment-records-hasbinding-n", name).answer(found));
        Ok(found)
    }

    /// Defines the property as `undefined`, so it has no dead zone.
    #[spec(method, "CreateMutableBinding", "sec-object-environment-records-createmutablebinding-n-d")]
    pub fn create_mutable_binding(&self, agent: &mut Agent, name: &Name, deletable: Deletable) -> Completion<()> {
        const CLAUSE: &str = "sec-object-environment-records-createmutablebinding-n-d";
        define_property_or_throw(
            agent,
            &self.binding_object,
            &name.into(),
            variable_descriptor(Value::Undefined, deletable),
        )?;
        agent.emit(|| self.event(Op::CreateMutableBinding, CLAUSE, name).detail(Detail::Deletable(deletable)));
        Ok(())
    }

    /// Assigns the first value, since a property cannot be uninitialized.
    #[spec(method, "InitializeBinding", "sec-object-environment-records-initializebinding-n-v")]
    pub fn initialize_binding(&self, agent: &mut Agent, name: &Name, value: Value) -> Completion<()> {
        const CLAUSE: &str = "sec-object-environment-records-initializebinding-n-v";
        self.set_mutable_binding(agent, name, value.clone(), Strictness::Sloppy)?;
        agent.emit(|| self.event(Op::InitializeBinding, CLAUSE, name).value(&value));
        Ok(())
    }

    /// Sets the property.
    #[spec(method, "SetMutableBinding", "sec-object-environment-records-setmutablebinding-n-v-s")]
    pub fn set_mutable_binding(
        &self,
        agent: &mut Agent,
        name: &Name,
        value: Value,
        strict: Strictness,
    ) -> Completion<()> {
        const CLAUSE: &str = "sec-object-environment-records-setmutablebinding-n-v-s";
        let still_exists = has_property(agent, &self.binding_object, &name.into())?;
        if !still_exists && strict == Strictness::Strict {
            return Err(agent.binding_error(BindingFault::NotDefined, name));
        }
        let on_failure = if strict == Strictness::Strict { OnFailure::Throw } else { OnFailure::Ignore };
        set(agent, &self.binding_object, &name.into(), value.clone(), on_failure)?;
        agent.emit(|| self.event(Op::SetMutableBinding, CLAUSE, name).value(&value));
        Ok(())
    }

    /// Gets the property.
    #[spec(method, "GetBindingValue", "sec-object-environment-records-getbindingvalue-n-s")]
    pub fn get_binding_value(&self, agent: &mut Agent, name: &Name, strict: Strictness) -> Completion<Value> {
        const CLAUSE: &str = "sec-object-environment-records-getbindingvalue-n-s";
        let value = match (has_property(agent, &self.binding_object, &name.into())?, strict) {
            (false, Strictness::Sloppy) => Value::Undefined,
            (false, Strictness::Strict) => return Err(agent.binding_error(BindingFault::NotDefined, name)),
            (true, _) => get(agent, &self.binding_object, &name.into())?,
        };
        agent.emit(|| self.event(Op::GetBindingValue, CLAUSE, name).value(&value));
        Ok(value)
    }

    /// Deletes the property, and answers whether it is gone.
    #[spec(method, "DeleteBinding", "sec-object-environment-records-deletebinding-n")]
    pub fn delete_binding(&self, agent: &mut Agent, name: &Name) -> Completion<bool> {
        let deleted = self.binding_object.delete(agent, &name.into())?;
        agent.emit(|| {
            self.event(Op::DeleteBinding, "sec-object-environment-records-deletebinding-n", name).answer(deleted)
        });
        Ok(deleted)
    }

    /// Never.
    ///
    /// <https://tc39.es/ecma262/#sec-object-environment-records-hasthisbinding>
    #[doc(alias = "HasThisBinding")]
    pub fn has_this_binding(&self) -> bool {
        false
    }

    /// Never.
    ///
    /// <https://tc39.es/ecma262/#sec-object-environment-records-hassuperbinding>
    #[doc(alias = "HasSuperBinding")]
    pub fn has_super_binding(&self) -> bool {
        false
    }

    /// The `this` of a function that is called by a name found here.
    ///
    /// <https://tc39.es/ecma262/#sec-object-environment-records-withbaseobject>
    #[doc(alias = "WithBaseObject")]
    pub fn with_base_object(&self) -> Value {
        match self.is_with_environment {
            IsWithEnvironment::Yes => (&self.binding_object).into(),
            IsWithEnvironment::No => Value::Undefined,
        }
    }
}

/// The property that stands for a `var` or a function declaration.
pub(super) fn variable_descriptor(value: Value, deletable: Deletable) -> PropertyDescriptor {
    let mut attributes = Attributes::WRITABLE | Attributes::ENUMERABLE;
    attributes.set(Attributes::CONFIGURABLE, deletable == Deletable::Yes);
    PropertyDescriptor::data(value, attributes)
}
