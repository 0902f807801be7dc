//! Global Environment Records (9.1.1.4).

use super::object::variable_descriptor;
use super::{DeclarativeRecord, Deletable, Environment, ObjectRecord, Record, Strictness};
use crate::ground::heap::traced;
use crate::model::door::tell_optimizer;
use crate::model::events::{Detail, Event, Op, method, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::operations::{
    OnFailure, define_property_or_throw, has_own_property, is_data_descriptor, is_extensible, set,
};
use crate::model::types::{Completion, Name, PropertyDescriptor, Value};

/// The outermost record: `var` and function declarations live on the global object, and the rest beside it.
///
/// <https://tc39.es/ecma262/#sec-global-environment-records>
pub struct GlobalRecord {
    pub(super) id: u32,
    pub(super) object_record: Environment,
    pub(super) declarative_record: Environment,
    /// \[\[GlobalThisValue]].
    pub global_this_value: Object,
}
traced!(GlobalRecord { object_record, declarative_record, global_this_value });

impl GlobalRecord {
    /// \[\[ObjectRecord]] and \[\[DeclarativeRecord]], as records in their own right.
    pub fn parts(&self) -> (&Environment, &Environment) {
        (&self.object_record, &self.declarative_record)
    }

    /// \[\[ObjectRecord]].
    #[inline]
    pub fn object_record(&self) -> &ObjectRecord {
        let Record::Object(record) = self.object_record.record() else { unreachable!("NewGlobalEnvironment made it") };
        record
    }

    /// \[\[DeclarativeRecord]].
    #[inline]
    pub fn declarative_record(&self) -> &DeclarativeRecord {
        let Record::Declarative(record) = self.declarative_record.record() else {
            unreachable!("NewGlobalEnvironment made it")
        };
        record
    }

    fn global_object(&self) -> &Object {
        &self.object_record().binding_object
    }

    /// Whether either part binds `name`.
    #[spec(method, "HasBinding", "sec-global-environment-records-hasbinding-n")]
    pub fn has_binding(&self, agent: &mut Agent, name: &Name) -> Completion<bool> {
        Ok(self.declarative_record().has_binding(agent, name) || self.object_record().has_binding(agent, name)?)
    }

    /// Adds a `let` or `class` binding.
    #[spec(method, "CreateMutableBinding", "sec-global-environment-records-createmutablebinding-n-d")]
    pub fn create_mutable_binding(&self, agent: &Agent, name: &Name, deletable: Deletable) -> Completion<()> {
        self.require_undeclared(agent, name)?;
        self.declarative_record().create_mutable_binding(agent, name, deletable);
        Ok(())
    }

    /// Adds a `const` binding.
    #[spec(method, "CreateImmutableBinding", "sec-global-environment-records-createimmutablebinding-n-s")]
    pub fn create_immutable_binding(&self, agent: &Agent, name: &Name, strict: Strictness) -> Completion<()> {
        self.require_undeclared(agent, name)?;
        self.declarative_record().create_immutable_binding(agent, name, strict);
        Ok(())
    }

    fn require_undeclared(&self, agent: &Agent, name: &Name) -> Completion<()> {
        if self.declarative_record().has_binding(agent, name) {
            return Err(agent.type_error(format_args!("'{name}' has already been declared")));
        }
        tell_optimizer!(caches::note_global_lexical(agent, self.global_object(), name));
        Ok(())
    }

    /// Gives a binding its first value.
    #[spec(method, "InitializeBinding", "sec-global-environment-records-initializebinding-n-v")]
    pub fn initialize_binding(&self, agent: &mut Agent, name: &Name, value: Value) -> Completion<()> {
        if self.declarative_record().has_binding(agent, name) {
            self.declarative_record().initialize_binding(agent, name, value);
            return Ok(());
        }
        self.object_record().initialize_binding(agent, name, value)
    }

    /// Assigns to a binding.
    #[spec(method, "SetMutableBinding", "sec-global-environment-records-setmutablebinding-n-v-s")]
    pub fn set_mutable_binding(
        &self,
        agent: &mut Agent,
        name: &Name,
        value: Value,
        strict: Strictness,
    ) -> Completion<()> {
        if self.declarative_record().has_binding(agent, name) {
            return self.declarative_record().set_mutable_binding(agent, name, value, strict);
        }
        self.object_record().set_mutable_binding(agent, name, value, strict)
    }

    /// Reads a binding.
    #[spec(method, "GetBindingValue", "sec-global-environment-records-getbindingvalue-n-s")]
    pub fn get_binding_value(&self, agent: &mut Agent, name: &Name, strict: Strictness) -> Completion<Value> {
        if self.declarative_record().has_binding(agent, name) {
            return self.declarative_record().get_binding_value(agent, name, strict);
        }
        self.object_record().get_binding_value(agent, name, strict)
    }

    /// Removes a binding if it can be removed, and answers whether it is gone.
    #[spec(method, "DeleteBinding", "sec-global-environment-records-deletebinding-n")]
    pub fn delete_binding(&self, agent: &mut Agent, name: &Name) -> Completion<bool> {
        if self.declarative_record().has_binding(agent, name) {
            return Ok(self.declarative_record().delete_binding(agent, name));
        }
        if has_own_property(agent, self.global_object(), &name.into())? {
            return self.object_record().delete_binding(agent, name);
        }
        Ok(true)
    }

    /// Always, which is why the search for `this` ends.
    ///
    /// <https://tc39.es/ecma262/#sec-global-environment-records-hasthisbinding>
    #[doc(alias = "HasThisBinding")]
    pub fn has_this_binding(&self) -> bool {
        true
    }

    /// The `this` of a script.
    #[spec(method, "GetThisBinding", "sec-global-environment-records-getthisbinding")]
    pub fn get_this_binding(&self, agent: &Agent) -> Value {
        let value = Value::from(&self.global_this_value);
        agent.emit(|| {
            Event::new(Op::GetThisBinding, "sec-global-environment-records-getthisbinding")
                .environment(self.id)
                .value(&value)
        });
        value
    }

    /// Never.
    ///
    /// <https://tc39.es/ecma262/#sec-global-environment-records-hassuperbinding>
    #[doc(alias = "HasSuperBinding")]
    pub fn has_super_binding(&self) -> bool {
        false
    }

    /// Always `undefined`: calling a global function does not make the global object its `this`.
    ///
    /// <https://tc39.es/ecma262/#sec-global-environment-records-withbaseobject>
    #[doc(alias = "WithBaseObject")]
    pub fn with_base_object(&self) -> Value {
        Value::Undefined
    }

    /// Whether a `let`, `const` or `class` declaration has bound `name`.
    #[spec(operation, "HasLexicalDeclaration", "sec-haslexicaldeclaration")]
    pub fn has_lexical_declaration(&self, agent: &Agent, name: &Name) -> bool {
        self.declarative_record().has_binding(agent, name)
    }

    /// Whether `name` is a permanent property of the global object, which no lexical declaration may shadow.
    #[spec(operation, "HasRestrictedGlobalProperty", "sec-hasrestrictedglobalproperty")]
    pub fn has_restricted_global_property(&self, agent: &mut Agent, name: &Name) -> Completion<bool> {
        let existing = self.global_object().get_own_property(agent, &name.into())?;
        Ok(existing.is_some_and(|existing| !existing.is_configurable()))
    }

    /// Whether [`Self::create_global_var_binding`] would leave a binding for `name`.
    #[spec(operation, "CanDeclareGlobalVar", "sec-candeclareglobalvar")]
    pub fn can_declare_global_var(&self, agent: &mut Agent, name: &Name) -> Completion<bool> {
        Ok(has_own_property(agent, self.global_object(), &name.into())? || is_extensible(agent, self.global_object())?)
    }

    /// Whether [`Self::create_global_function_binding`] would succeed.
    #[spec(operation, "CanDeclareGlobalFunction", "sec-candeclareglobalfunction")]
    pub fn can_declare_global_function(&self, agent: &mut Agent, name: &Name) -> Completion<bool> {
        match self.global_object().get_own_property(agent, &name.into())? {
            None => is_extensible(agent, self.global_object()),
            Some(existing) if existing.is_configurable() => Ok(true),
            Some(existing) => {
                Ok(is_data_descriptor(agent, &existing) && existing.is_writable() && existing.is_enumerable())
            }
        }
    }

    /// Adds a `var` to the global object, unless it already has the property.
    #[spec(operation, "CreateGlobalVarBinding", "sec-createglobalvarbinding")]
    pub fn create_global_var_binding(&self, agent: &mut Agent, name: &Name, deletable: Deletable) -> Completion<()> {
        agent.emit(|| {
            Event::new(Op::CreateGlobalVarBinding, "sec-createglobalvarbinding").environment(self.id).name(name)
        });
        let has_property = has_own_property(agent, self.global_object(), &name.into())?;
        let extensible = is_extensible(agent, self.global_object())?;
        if !has_property && extensible {
            self.object_record().create_mutable_binding(agent, name, deletable)?;
            self.object_record().initialize_binding(agent, name, Value::Undefined)?;
        }
        Ok(())
    }

    /// Puts a declared function on the global object, in place of whatever had its name.
    #[spec(operation, "CreateGlobalFunctionBinding", "sec-createglobalfunctionbinding")]
    pub fn create_global_function_binding(
        &self,
        agent: &mut Agent,
        name: &Name,
        value: Value,
        deletable: Deletable,
    ) -> Completion<()> {
        let descriptor = match self.global_object().get_own_property(agent, &name.into())? {
            Some(existing) if !existing.is_configurable() => PropertyDescriptor::value_only(value.clone()),
            _ => variable_descriptor(value.clone(), deletable),
        };
        define_property_or_throw(agent, self.global_object(), &name.into(), descriptor)?;
        set(agent, self.global_object(), &name.into(), value.clone(), OnFailure::Ignore)?;
        agent.emit(|| {
            let event = Event::new(Op::CreateGlobalFunctionBinding, "sec-createglobalfunctionbinding");
            event.environment(self.id).name(name).value(&value).detail(Detail::Deletable(deletable))
        });
        Ok(())
    }
}
