//! Reference Records: what a name or a property access stands for before it is read or written.

use std::borrow::Cow;

use super::{Abrupt, Completion, Name, PrivateName, PropertyKey, Value};
use crate::ground::heap::{Trace, Tracer};
use crate::model::door::shortcut;
use crate::model::environment::{BindingFault, Environment, Strictness};
use crate::model::events::{Event, Op, operation, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::operations::{
    OnFailure, private_get, private_set, refused_assignment, set, to_object, to_property_key, to_unseen_object,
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

    pub(crate) fn property(base: Value, referenced_name: ReferencedName, strict: Strictness) -> Self {
        Reference { base: Base::Value(base), referenced_name, strict, this_value: None }
    }

    /// Whether its base is a value.
    #[doc(alias = "IsPropertyReference")]
    pub fn is_property_reference(&self) -> bool {
        matches!(self.base, Base::Value(_))
    }

    /// Whether no record has its name.
    #[doc(alias = "IsUnresolvableReference")]
    pub fn is_unresolvable_reference(&self) -> bool {
        matches!(self.base, Base::Unresolvable)
    }

    /// Whether it comes from `super`.
    #[doc(alias = "IsSuperReference")]
    pub fn is_super_reference(&self) -> bool {
        self.this_value.is_some()
    }

    /// Whether it names a private element.
    #[doc(alias = "IsPrivateReference")]
    pub fn is_private_reference(&self) -> bool {
        matches!(self.referenced_name, ReferencedName::Private(_))
    }

    /// Reads the binding or property.
    #[spec(operation, "GetValue", "sec-getvalue")]
    #[inline(always)]
    pub fn get_value(&mut self, agent: &mut Agent) -> Completion<Value> {
        if is_unresolvable_reference(agent, self) {
            return Err(agent.binding_error(BindingFault::NotDefined, &self.binding_name()));
        }
        match (is_property_reference(agent, self), &self.base) {
            (false, Base::Environment(base)) => base.get_binding_value(agent, &self.binding_name(), self.strict),
            _ => self.get_property_value(agent),
        }
    }

    /// Step 3 of GetValue.
    fn get_property_value(&mut self, agent: &mut Agent) -> Completion<Value> {
        shortcut!(objects::get_by_reference(agent, self));
        let refuse = |agent: &Agent, base: &Value| self.nullish_base_error(agent, base, "read", "reading");
        let base_object = match self.referenced_name {
            // A private getter gets the wrapper as its `this`.
            ReferencedName::Private(_) if !self.base_value().is_nullish() => to_object(agent, self.base_value())?,
            _ => to_unseen_object(agent, self.base_value(), refuse)?,
        };
        if let (true, ReferencedName::Private(name)) = (is_private_reference(agent, self), &self.referenced_name) {
            return private_get(agent, &base_object, name);
        }
        let key = self.referenced_name.convert(agent)?;
        let this_value = get_this_value(agent, self);
        base_object.get(agent, &key, &this_value)
    }

    #[inline(always)]
    fn base_value(&self) -> &Value {
        if let Base::Value(base) = &self.base { base } else { Value::UNDEFINED }
    }

    /// Assigns to the binding or property.
    #[spec(operation, "PutValue", "sec-putvalue")]
    pub fn put_value(&mut self, agent: &mut Agent, value: Value) -> Completion<()> {
        if is_unresolvable_reference(agent, self) {
            let name = self.binding_name();
            if self.strict == Strictness::Strict {
                return Err(agent.binding_error(BindingFault::NotDefined, &name));
            }
            let global_object = agent.get_global_object();
            set(agent, &global_object, &(&*name).into(), value.clone(), OnFailure::Ignore)?;
            agent.emit(|| Event::new(Op::PutValue, "sec-putvalue").name(&name).value(&value));
            return Ok(());
        }
        match (is_property_reference(agent, self), &self.base) {
            (false, Base::Environment(base)) => {
                base.set_mutable_binding(agent, &self.binding_name(), value, self.strict)
            }
            _ => self.put_property_value(agent, value),
        }
    }

    /// Step 3 of PutValue.
    fn put_property_value(&mut self, agent: &mut Agent, value: Value) -> Completion<()> {
        let base_object = match self.base_value() {
            base if base.is_nullish() => {
                to_unseen_object(agent, base, |agent, base| self.nullish_base_error(agent, base, "set", "setting"))?
            }
            base => to_object(agent, base)?,
        };
        if let (true, ReferencedName::Private(name)) = (is_private_reference(agent, self), &self.referenced_name) {
            return private_set(agent, &base_object, name, value);
        }
        let key = self.referenced_name.convert(agent)?;
        let this_value = get_this_value(agent, self);
        let succeeded = base_object.set(agent, &key, value, &this_value)?;
        if !succeeded && self.strict == Strictness::Strict {
            return Err(refused_assignment(agent, &base_object, &this_value, &key));
        }
        Ok(())
    }

    /// The `this` of a call through this reference.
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
    #[spec(operation, "InitializeReferencedBinding", "sec-initializereferencedbinding")]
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
        if is_unresolvable_reference(agent, self) {
            return Ok(true);
        }
        if let (false, Base::Environment(base)) = (is_property_reference(agent, self), &self.base) {
            return base.delete_binding(agent, &self.binding_name());
        }
        let base_object = to_object(agent, self.base_value())?;
        let key = self.referenced_name.convert(agent)?;
        let deleted = base_object.delete(agent, &key)?;
        if !deleted && self.strict == Strictness::Strict {
            return Err(agent.type_error(format_args!("Cannot delete property '{key}' of {}", self.base_value())));
        }
        Ok(deleted)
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

#[spec(operation, "IsPropertyReference", "sec-ispropertyreference")]
#[inline(always)]
pub(crate) fn is_property_reference(agent: &Agent, reference: &Reference) -> bool {
    reference.is_property_reference()
}

#[spec(operation, "IsUnresolvableReference", "sec-isunresolvablereference")]
#[inline(always)]
pub(crate) fn is_unresolvable_reference(agent: &Agent, reference: &Reference) -> bool {
    reference.is_unresolvable_reference()
}

#[spec(operation, "IsSuperReference", "sec-issuperreference")]
#[inline(always)]
pub(crate) fn is_super_reference(agent: &Agent, reference: &Reference) -> bool {
    reference.is_super_reference()
}

#[spec(operation, "IsPrivateReference", "sec-isprivatereference")]
#[inline(always)]
pub(crate) fn is_private_reference(agent: &Agent, reference: &Reference) -> bool {
    reference.is_private_reference()
}

#[spec(operation, "GetThisValue", "sec-getthisvalue")]
#[inline(always)]
pub(crate) fn get_this_value(agent: &Agent, reference: &Reference) -> Value {
    match (is_super_reference(agent, reference), &reference.this_value) {
        (true, Some(this_value)) => this_value.clone(),
        _ => reference.base_value().clone(),
    }
}

shown_as! {
    Base => |base| match base {
        Base::Unresolvable => word("unresolvable"),
        Base::Environment(environment) => show(environment),
        Base::Value(value) => show(value),
    };
    ReferencedName => |name| match name {
        ReferencedName::Key(key) => show(key),
        ReferencedName::Unconverted(value) => show(value),
        ReferencedName::Private(name) => show(name),
    };
    Reference => |it| record("Reference", &[
        ("Base", &it.base),
        ("ReferencedName", &it.referenced_name),
        ("Strict", &it.strict),
        ("ThisValue", &optional(&it.this_value)),
    ]);
}

impl ReferencedName {
    #[inline(always)]
    fn convert(&mut self, agent: &mut Agent) -> Completion<PropertyKey> {
        let key = match self {
            ReferencedName::Key(key) => return Ok(key.clone()),
            ReferencedName::Private(name) => return Ok(name.key()),
            ReferencedName::Unconverted(Value::String(string)) => (&*string).into(),
            ReferencedName::Unconverted(Value::Symbol(symbol)) => symbol.clone().into(),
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
