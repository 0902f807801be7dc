//! The instructions that read and write properties, each through a Reference Record.

use super::step::Step;
use crate::model::bytecode::{NameIndex, PrivateIndex, PropertyIndex, Register};
use crate::model::environment::Strictness;
use crate::model::execution::Mode;
use crate::model::operations::{get_method, private_element_find, prototype_of_primitive, to_property_key};
use crate::model::types::{Attributes, Completion, Name, PrivateName, Reference, ReferencedName, Value};

impl Step<'_> {
    #[inline]
    pub(super) fn read(&mut self, to: Register, mut reference: Reference) -> Completion<()> {
        let value = reference.get_value(self.agent)?;
        self.set(to, value);
        Ok(())
    }

    #[inline]
    pub(super) fn write(&mut self, mut reference: Reference, value: Register) -> Completion<()> {
        let value = self.get(value);
        reference.put_value(self.agent, value)
    }

    pub(super) fn get_property(&mut self, to: Register, object: Register, property: PropertyIndex) -> Completion<()> {
        let (base, site) = (self.get(object), &self.code.properties[property.0 as usize]);
        let start = match &base {
            _ if self.agent.mode() == Mode::Literal => None,
            Value::Object(object) => Some(object.clone()),
            Value::String(_) if site.is_length => None,
            primitive => prototype_of_primitive(self.agent, primitive),
        };
        if let Some(start) = start {
            let value = site.get(self.agent, &start, &base)?;
            self.set(to, value);
            return Ok(());
        }
        self.read(to, Reference::property(base, ReferencedName::Key(site.key.clone()), self.code.strict))
    }

    pub(super) fn set_property(
        &mut self,
        object: Register,
        property: PropertyIndex,
        value: Register,
        strict: Strictness,
    ) -> Completion<()> {
        let (base, site) = (self.get(object), &self.code.properties[property.0 as usize]);
        if let (Value::Object(object), Mode::Optimized) = (&base, self.agent.mode()) {
            site.learn_write(object);
        }
        self.write(Reference::property(base, ReferencedName::Key(site.key.clone()), strict), value)
    }

    pub(super) fn element_reference(&self, object: Register, key: Register, strict: Strictness) -> Reference {
        Reference::property(self.get(object), ReferencedName::Unconverted(self.get(key)), strict)
    }

    pub(super) fn super_reference(&self, parts: Register, strict: Strictness) -> Reference {
        Reference { this_value: Some(self.get(parts)), ..self.element_reference(parts + 2, parts + 1, strict) }
    }

    pub(super) fn get_super_base(&mut self, to: Register) {
        let base = self.agent.get_this_environment().as_function().map(|record| record.get_super_base());
        self.set(to, base.unwrap_or_default());
    }

    pub(super) fn private_name(&self, name: &Name) -> PrivateName {
        let found = self.agent.context().private_environment().and_then(|it| it.resolve_private_identifier(name));
        found.expect("an undeclared private name is an early error").clone()
    }

    /// `needed` is what the element must allow for the site's cache to serve it next time.
    ///
    /// <https://tc39.es/ecma262/#sec-makeprivatereference>
    #[doc(alias = "MakePrivateReference")]
    pub(super) fn make_private_reference(
        &self,
        object: Register,
        private: PrivateIndex,
        needed: Attributes,
    ) -> Reference {
        let (base, site) = (self.get(object), &self.code.privates[private.0 as usize]);
        let (name, environment) = (self.private_name(&site.name), self.agent.context().private_environment());
        if let (Value::Object(object), Some(record), Mode::Optimized) = (&base, environment, self.agent.mode()) {
            site.learn(record, &name);
            site.cache_for(environment).iter().for_each(|cache| cache.learn_own(object, needed));
        }
        Reference::property(base, ReferencedName::Private(name), Strictness::Strict)
    }

    pub(super) fn has_private(&mut self, to: Register, object: Register, name: NameIndex) -> Completion<()> {
        let name = self.private_name(self.name(name));
        self.apply(to, object, |agent, value| match value {
            Value::Object(object) => Ok(private_element_find(object, &name).is_some()),
            _ => Err(agent.type_error(format_args!("Cannot use 'in' to search for {name} in {value}"))),
        })
    }

    pub(super) fn convert_key(&mut self, to: Register, key: Register, base: Option<Register>) -> Completion<()> {
        let base_is_nullish = base.is_some_and(|base| self.get(base).is_nullish());
        self.apply(
            to,
            key,
            |agent, key| if base_is_nullish { Ok(key.clone()) } else { Ok((&to_property_key(agent, key)?).into()) },
        )
    }

    pub(super) fn get_method(&mut self, to: Register, object: Register, name: NameIndex) -> Completion<()> {
        let key = self.name(name).into();
        self.apply(to, object, |agent, object| {
            Ok(get_method(agent, object, &key)?.map_or(Value::Undefined, Value::Object))
        })
    }
}
