//! The instructions that read and write properties, each through a Reference Record.

use super::step::Step;
use crate::model::bytecode::{NameIndex, PrivateIndex, PropertyIndex, Register};
use crate::model::door::tell_optimizer;
use crate::model::environment::{Strictness, get_super_base, resolve_private_identifier};
use crate::model::events::{operation, spec};
use crate::model::operations::{get_method, get_v, private_element_find, to_property_key};
use crate::model::types::{Attributes, Completion, Name, PrivateName, Reference, ReferencedName, Value};

impl Step<'_> {
    #[inline(always)]
    pub(super) fn read(&mut self, to: Register, mut reference: Reference) -> Completion<()> {
        let value = reference.get_value(self.agent)?;
        self.set(to, value);
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn write(&mut self, mut reference: Reference, value: Register) -> Completion<()> {
        let value = self.get(value);
        reference.put_value(self.agent, value)
    }

    #[inline(never)]
    pub(crate) fn get_property(&mut self, to: Register, object: Register, property: PropertyIndex) -> Completion<()> {
        self.read(to, self.named_reference(object, property, self.code.strict))
    }

    pub(super) fn set_property(
        &mut self,
        object: Register,
        property: PropertyIndex,
        value: Register,
        strict: Strictness,
    ) -> Completion<()> {
        self.write(self.named_reference(object, property, strict), value)
    }

    #[inline(always)]
    fn named_reference(&self, object: Register, property: PropertyIndex, strict: Strictness) -> Reference {
        let key = self.code.properties[property.0 as usize].clone();
        Reference::property(self.get(object), ReferencedName::Key(key), strict)
    }

    #[inline(always)]
    pub(super) fn element_reference(&self, object: Register, key: Register, strict: Strictness) -> Reference {
        Reference::property(self.get(object), ReferencedName::Unconverted(self.get(key)), strict)
    }

    pub(super) fn super_reference(&self, parts: Register, strict: Strictness) -> Reference {
        Reference { this_value: Some(self.get(parts)), ..self.element_reference(parts + 2, parts + 1, strict) }
    }

    pub(super) fn get_super_base(&mut self) -> Completion<Value> {
        let environment = self.agent.get_this_environment().clone();
        environment.as_function().map_or(Ok(Value::Undefined), |record| get_super_base(self.agent, record))
    }

    pub(super) fn private_name(&self, name: &Name) -> PrivateName {
        let found = self
            .agent
            .stack
            .running()
            .private_environment()
            .and_then(|it| resolve_private_identifier(self.agent, it, name));
        found.expect("an undeclared private name is an early error").clone()
    }

    /// `needed` is what the element must allow for the use that follows.
    #[spec(operation, "MakePrivateReference"(self.get(object), self.code.privates[private.0 as usize]), "sec-makeprivatereference")]
    pub(super) fn make_private_reference(
        &self,
        object: Register,
        private: PrivateIndex,
        needed: Attributes,
    ) -> Reference {
        let name = self.private_name(&self.code.privates[private.0 as usize]);
        tell_optimizer!(caches::note_private_use(self, object, private, &name, needed));
        Reference::property(self.get(object), ReferencedName::Private(name), Strictness::Strict)
    }

    pub(super) fn has_private(&mut self, to: Register, object: Register, name: NameIndex) -> Completion<()> {
        let name = self.private_name(self.name(name));
        self.apply(to, object, |agent, value| match value {
            Value::Object(object) => Ok(private_element_find(agent, object, &name.key()).is_some()),
            _ => Err(agent.type_error(format_args!("Cannot use 'in' to search for {name} in {value}"))),
        })
    }

    pub(super) fn convert_key(&mut self, to: Register, key: Register, base: Option<Register>) -> Completion<()> {
        let base_is_nullish = base.is_some_and(|base| self.get(base).is_nullish());
        self.apply(to, key, |agent, key| {
            if base_is_nullish || (base.is_some() && matches!(key, Value::String(_) | Value::Symbol(_))) {
                Ok(key.clone())
            } else {
                Ok((&to_property_key(agent, key)?).into())
            }
        })
    }

    pub(super) fn get_method(&mut self, to: Register, object: Register, name: NameIndex) -> Completion<()> {
        let key = self.name(name).into();
        self.apply(to, object, |agent, object| {
            Ok(get_method(agent, object, &key)?.map_or(Value::Undefined, Value::Object))
        })
    }

    pub(super) fn get_v(&mut self, to: Register, object: Register, key: Register) -> Completion<()> {
        let key = self.key(key)?;
        self.apply(to, object, |agent, value| get_v(agent, value, &key))
    }
}
