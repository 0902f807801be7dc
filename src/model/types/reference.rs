//! Reference Records: what a name or a property access stands for before it is read or written.

use std::borrow::Cow;

use super::{Abrupt, Completion, Name, PrivateName, PropertyKey, Value};
use crate::ground::heap::{Trace, Tracer};
use crate::model::environment::{BindingFault, Environment, Strictness};
use crate::model::events::{Event, Op};
use crate::model::execution::Agent;
use crate::model::operations::{
    OnFailure, get_v, private_get, private_set, refused_assignment, set, to_object, to_property_key,
};

/// A resolved name or property.
///
/// <https://tc39.es/ecma262/#sec-reference-record-specification-type>
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reference {
    /// \[\[Base]].
    pub base: Base,
    /// \[\[ReferencedName]].
    pub referenced_name: ReferencedName,
    /// \[\[Strict]].
    pub strict: Strictness,
    /// \[\[ThisValue]], which only a `super` reference has.
    pub this_value: Option<Value>,
}

/// What holds the binding or property.
#[derive(Clone, Debug)]
pub enum Base {
    /// No record has the name.
    Unresolvable,
    /// The record that has the name.
    Environment(Environment),
    /// The value to the left of the dot or bracket.
    Value(Value),
}

/// What a reference asks its base for.
#[derive(Clone, Debug)]
pub enum ReferencedName {
    /// The name of a binding or property.
    Key(PropertyKey),
    /// What stood in brackets. It is converted on first use, after the base has been checked.
    Unconverted(Value),
    /// A private element.
    Private(PrivateName),
}

impl Trace for Reference {
    fn trace(&self, tracer: &mut Tracer) {
        match &self.base {
            Base::Unresolvable => {}
            Base::Environment(environment) => environment.trace(tracer),
            Base::Value(value) => value.trace(tracer),
        }
        if let ReferencedName::Unconverted(name) = &self.referenced_name {
            name.trace(tracer);
        }
        self.this_value.trace(tracer);
    }
}

impl Reference {
    #[inline(always)]
    pub(crate) fn binding(base: Base, name: &Name, strict: Strictness) -> Self {
        Reference {
            base,
            referenced_name: ReferencedName::Key(PropertyKey::Name(name.clone())),
            strict,
            this_value: None,
        }
    }

    /// <https://tc39.es/ecma262/#sec-evaluate-property-access-with-expression-key>
    /// <https://tc39.es/ecma262/#sec-evaluate-property-access-with-identifier-key>
    pub(crate) fn property(base: Value, referenced_name: ReferencedName, strict: Strictness) -> Self {
        Reference { base: Base::Value(base), referenced_name, strict, this_value: None }
    }

    /// <https://tc39.es/ecma262/#sec-ispropertyreference>
    #[doc(alias = "IsPropertyReference")]
    pub fn is_property_reference(&self) -> bool {
        matches!(self.base, Base::Value(_))
    }

    /// <https://tc39.es/ecma262/#sec-isunresolvablereference>
    #[doc(alias = "IsUnresolvableReference")]
    pub fn is_unresolvable_reference(&self) -> bool {
        matches!(self.base, Base::Unresolvable)
    }

    /// <https://tc39.es/ecma262/#sec-issuperreference>
    #[doc(alias = "IsSuperReference")]
    pub fn is_super_reference(&self) -> bool {
        self.this_value.is_some()
    }

    /// <https://tc39.es/ecma262/#sec-isprivatereference>
    #[doc(alias = "IsPrivateReference")]
    pub fn is_private_reference(&self) -> bool {
        matches!(self.referenced_name, ReferencedName::Private(_))
    }

    /// Reads the binding or property.
    ///
    /// <https://tc39.es/ecma262/#sec-getvalue>
    #[doc(alias = "GetValue")]
    #[inline(always)]
    pub fn get_value(&mut self, agent: &mut Agent) -> Completion<Value> {
        match &self.base {
            Base::Unresolvable => Err(agent.binding_error(BindingFault::NotDefined, &self.binding_name())),
            Base::Value(base) => self.get_property_value(agent, &base.clone()),
            Base::Environment(base) => base.get_binding_value(agent, &self.binding_name(), self.strict),
        }
    }

    fn get_property_value(&mut self, agent: &mut Agent, base: &Value) -> Completion<Value> {
        if base.is_nullish() {
            return Err(self.nullish_base_error(agent, base, "read", "reading"));
        }
        if let ReferencedName::Private(name) = &self.referenced_name {
            let base_object = to_object(agent, base)?;
            return private_get(agent, &base_object, name);
        }
        let key = self.referenced_name.convert(agent)?;
        match &self.this_value {
            Some(this_value) => to_object(agent, base)?.get(agent, &key, this_value),
            None => get_v(agent, base, &key),
        }
    }

    /// Assigns to the binding or property.
    ///
    /// <https://tc39.es/ecma262/#sec-putvalue>
    #[doc(alias = "PutValue")]
    pub fn put_value(&mut self, agent: &mut Agent, value: Value) -> Completion<()> {
        match &self.base {
            Base::Unresolvable => {
                let name = self.binding_name();
                if self.strict == Strictness::Strict {
                    return Err(agent.binding_error(BindingFault::NotDefined, &name));
                }
                let global_object = agent.get_global_object();
                set(agent, &global_object, &(&*name).into(), value.clone(), OnFailure::Ignore)?;
                agent.emit(|| Event::new(Op::PutValue, "sec-putvalue").name(&name).value(&value));
                Ok(())
            }
            Base::Value(base) => {
                if base.is_nullish() {
                    return Err(self.nullish_base_error(agent, base, "set", "setting"));
                }
                let base_object = to_object(agent, base)?;
                if let ReferencedName::Private(name) = &self.referenced_name {
                    return private_set(agent, &base_object, name, value);
                }
                let key = self.referenced_name.convert(agent)?;
                let receiver = self.this_value.as_ref().unwrap_or(base);
                let succeeded = base_object.set(agent, &key, value, receiver)?;
                if !succeeded && self.strict == Strictness::Strict {
                    return Err(refused_assignment(agent, &base_object, receiver, &key));
                }
                Ok(())
            }
            Base::Environment(base) => base.set_mutable_binding(agent, &self.binding_name(), value, self.strict),
        }
    }

    /// The `this` of a call through this reference.
    ///
    /// <https://tc39.es/ecma262/#sec-getthisvalue>
    #[doc(alias = "GetThisValue")]
    #[inline(always)]
    pub fn get_this_value(&self) -> Value {
        match (&self.this_value, &self.base) {
            (Some(value), _) | (None, Base::Value(value)) => value.clone(),
            (None, Base::Environment(environment)) => environment.with_base_object(),
            (None, Base::Unresolvable) => Value::Undefined,
        }
    }

    /// Ends the binding's dead zone.
    ///
    /// <https://tc39.es/ecma262/#sec-initializereferencedbinding>
    #[doc(alias = "InitializeReferencedBinding")]
    pub fn initialize_referenced_binding(&self, agent: &mut Agent, value: Value) -> Completion<()> {
        match &self.base {
            Base::Environment(base) => base.initialize_binding(agent, &self.binding_name(), value),
            _ => Err(agent.binding_error(BindingFault::NotDefined, &self.binding_name())),
        }
    }

    /// Deleting a `super` reference always throws, so the compiler emits that error and never comes here.
    ///
    /// <https://tc39.es/ecma262/#sec-delete-operator-runtime-semantics-evaluation>
    pub(crate) fn delete(&mut self, agent: &mut Agent) -> Completion<bool> {
        match &self.base {
            Base::Unresolvable => Ok(true),
            Base::Value(base) => {
                let base_object = to_object(agent, base)?;
                let key = self.referenced_name.convert(agent)?;
                let deleted = base_object.delete(agent, &key)?;
                if !deleted && self.strict == Strictness::Strict {
                    return Err(agent.type_error(format_args!("Cannot delete property '{key}' of {base}")));
                }
                Ok(deleted)
            }
            Base::Environment(base) => base.delete_binding(agent, &self.binding_name()),
        }
    }

    #[inline(always)]
    fn binding_name(&self) -> Cow<'_, Name> {
        match &self.referenced_name {
            ReferencedName::Key(PropertyKey::Name(name)) => Cow::Borrowed(name),
            other => Cow::Owned(other.to_string().as_str().into()),
        }
    }

    #[cold]
    fn nullish_base_error(&self, agent: &Agent, base: &Value, verb: &str, participle: &str) -> Abrupt {
        agent.type_error(format_args!("Cannot {verb} properties of {base} ({participle} '{}')", self.referenced_name))
    }
}

impl ReferencedName {
    fn convert(&mut self, agent: &mut Agent) -> Completion<PropertyKey> {
        let key = match self {
            ReferencedName::Key(key) => return Ok(key.clone()),
            ReferencedName::Private(name) => return Ok(name.key()),
            ReferencedName::Unconverted(value) => to_property_key(agent, value)?,
        };
        *self = ReferencedName::Key(key.clone());
        Ok(key)
    }
}

impl std::fmt::Display for ReferencedName {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            ReferencedName::Key(key) => key.fmt(out),
            ReferencedName::Unconverted(Value::String(string)) => string.fmt(out),
            ReferencedName::Unconverted(value) => value.fmt(out),
            ReferencedName::Private(name) => name.fmt(out),
        }
    }
}
