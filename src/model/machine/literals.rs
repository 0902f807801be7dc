//! The instructions that build objects and arrays.

use super::step::Step;
use crate::model::bytecode::{Count, Gathering, PropertyIndex, Register, TemplateIndex};
use crate::model::door::{ask_optimizer, shortcut, tell_optimizer};
use crate::model::events::{operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::objects::array::{array_create, array_of, fill_new_array};
use crate::model::objects::ordinary::ordinary_object;
use crate::model::operations::{
    IntegrityLevel, IteratorKind, MAX_ARGUMENTS, copy_data_properties, create_data_property_or_throw, create_element,
    define_property_or_throw, index_to_string, set_integrity_level, set_length, to_string, too_many_arguments,
};
use crate::model::types::{Attributes, Certain, Completion, PropertyDescriptor, PropertyKey, Value, key};

/// The key that a property name has given: a String, a Symbol, or the value of a numeric literal.
#[inline]
fn key_of(agent: &mut Agent, name: Value) -> Completion<PropertyKey> {
    Ok(match name {
        Value::String(string) => (&string).into(),
        Value::Symbol(symbol) => symbol.into(),
        number => (&to_string(agent, &number)?).into(),
    })
}

fn next_index(array: &Object) -> u64 {
    array.as_array().map_or(0, |length| length.get().into())
}

fn append(agent: &mut Agent, array: &Object, value: Value, kind: Gathering) -> Completion<()> {
    let index = next_index(array);
    if kind == Gathering::Array {
        return create_element(agent, array, index, value);
    }
    if index >= MAX_ARGUMENTS {
        return Err(too_many_arguments(agent));
    }
    array.store_value(&index.into(), value, Attributes::all());
    array.as_array().inspect(|length| length.set(index as u32 + 1));
    Ok(())
}

/// The items of a List that registers hold as an array.
pub(super) fn list_items(list: &Object) -> Vec<Value> {
    list.read_dense(|items| items.iter().flatten().cloned().collect()).unwrap_or_default()
}

impl Step<'_> {
    pub(super) fn key(&mut self, register: Register) -> Completion<PropertyKey> {
        let key = self.get(register);
        key_of(self.agent, key)
    }

    pub(super) fn new_object(&mut self, to: Register, capacity: Count) {
        let roomy = ask_optimizer!(objects::roomy_literal(&*self.agent, capacity.0.into()));
        self.set(to, roomy.unwrap_or_else(|| ordinary_object(self.agent)));
    }

    pub(super) fn new_array(&mut self, to: Register, first: Register, count: Count, kind: Gathering) {
        let mut values: smallvec::SmallVec<[Value; 8]> =
            (first..first + count.0).map(|register| self.take(register)).collect();
        let array = match kind {
            Gathering::Array => fill_new_array(self.agent, &mut values),
            Gathering::List => array_of(self.agent, values),
        };
        self.set(to, array);
    }

    pub(super) fn append_element(
        &mut self,
        array: Register,
        value: Option<Register>,
        kind: Gathering,
    ) -> Completion<()> {
        let array = self.object(array);
        match value.map(|value| self.get(value)) {
            Some(value) => append(self.agent, &array, value, kind),
            None => set_length(self.agent, &array, next_index(&array) + 1),
        }
    }

    pub(super) fn append_all(&mut self, array: Register, iterable: Register, kind: Gathering) -> Completion<()> {
        let (array, iterable) = (self.object(array), self.get(iterable));
        shortcut!(iteration::append_all(&*self.agent, &array, &iterable));
        let mut iterator = self.iterator_of(&iterable, IteratorKind::Sync)?;
        while let Some(value) = iterator.step_value(self.agent)? {
            append(self.agent, &array, value, kind)?;
        }
        Ok(())
    }

    pub(super) fn define_property(
        &mut self,
        object: Register,
        property: PropertyIndex,
        value: Register,
    ) -> Completion<()> {
        tell_optimizer!(caches::note_definition(self, object, property));
        let (object, key, value) = (self.object(object), &self.code.properties[property.0 as usize], self.get(value));
        create_data_property_or_throw(self.agent, &object, key, value)
    }

    pub(super) fn define_element(&mut self, object: Register, key: Register, value: Register) -> Completion<()> {
        let (object, key, value) = (self.object(object), self.key(key)?, self.get(value));
        create_data_property_or_throw(self.agent, &object, &key, value)
    }

    pub(super) fn set_prototype(&mut self, object: Register, prototype: Register) {
        if let prototype @ (Value::Object(_) | Value::Null) = self.get(prototype) {
            self.object(object).set_prototype_of(self.agent, prototype.into_object()).certainly();
        }
    }

    pub(super) fn copy_data_properties(
        &mut self,
        object: Register,
        source: Register,
        excluded: Option<Register>,
    ) -> Completion<()> {
        let (object, source) = (self.object(object), self.get(source));
        let excluded = excluded.map_or(Vec::new(), |list| list_items(&self.object(list)));
        let excluded = excluded.into_iter().map(|key| key_of(self.agent, key)).collect::<Completion<Vec<_>>>()?;
        copy_data_properties(self.agent, &object, &source, &excluded)
    }

    #[spec(operation, "GetTemplateObject"(list(&self.code.templates[template.0 as usize].raw)), "sec-gettemplateobject")]
    pub(super) fn get_template_object(&mut self, template: TemplateIndex) -> Completion<Object> {
        let (site, origin) = (&self.code.templates[template.0 as usize], self.agent.origin());
        if let Some(known) = origin.templates().borrow().get(&site.offset) {
            return Ok(known.clone());
        }
        let (agent, count) = (&mut *self.agent, site.raw.len() as u64);
        let (template, raw_object) = (array_create(agent, count, None)?, array_create(agent, count, None)?);
        for (index, (cooked, raw)) in (0..).zip(site.cooked.iter().zip(&site.raw)) {
            let (key, cooked) = (index_to_string(agent, index), cooked.clone().map_or(Value::Undefined, Value::String));
            define_property_or_throw(agent, &template, &key, PropertyDescriptor::data(cooked, Attributes::ENUMERABLE))?;
            define_property_or_throw(
                agent,
                &raw_object,
                &key,
                PropertyDescriptor::data(raw.clone(), Attributes::ENUMERABLE),
            )?;
        }
        set_integrity_level(agent, &raw_object, IntegrityLevel::Frozen)?;
        define_property_or_throw(
            agent,
            &template,
            key!("raw"),
            PropertyDescriptor::data(raw_object, Attributes::empty()),
        )?;
        set_integrity_level(agent, &template, IntegrityLevel::Frozen)?;
        origin.templates().borrow_mut().insert(site.offset, template.clone());
        Ok(template)
    }
}
