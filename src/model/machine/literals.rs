//! The instructions that build objects, arrays and functions.

use super::step::Step;
use crate::ground::syntax::tree::MethodKind;
use crate::model::builtins;
use crate::model::bytecode::{Count, FunctionIndex, PropertyIndex, Register, TemplateIndex};
use crate::model::compiler::name_prefix;
use crate::model::door::tell_optimizer;
use crate::model::objects::Object;
use crate::model::objects::arguments::{create_mapped_arguments_object, create_unmapped_arguments_object};
use crate::model::objects::array::array_of;
use crate::model::objects::function::{EcmaScriptFunction, make_method, ordinary_function_create, set_function_name};
use crate::model::operations::{
    ElementTypes, IntegrityLevel, IteratorKind, copy_data_properties, create_data_property_or_throw, create_element,
    create_list_from_array_like, define_property_or_throw, length_of_array_like, set_integrity_level, set_length,
    to_property_key,
};
use crate::model::types::{Attributes, Certain, Completion, PropertyDescriptor, PropertyKey, Value, key};

impl Step<'_> {
    pub(super) fn key(&mut self, register: Register) -> Completion<PropertyKey> {
        let key = self.get(register);
        to_property_key(self.agent, &key)
    }

    pub(super) fn new_object(&mut self, to: Register, capacity: Count) {
        let prototype = self.agent.intrinsic(&builtins::object::PROTOTYPE);
        self.set(to, Object::with_capacity(self.agent, prototype, capacity.0.into()));
    }

    pub(super) fn new_array(&mut self, to: Register, first: Register, count: Count) {
        let values: smallvec::SmallVec<[Value; 8]> =
            (first..first + count.0).map(|register| self.take(register)).collect();
        self.set(to, array_of(self.agent, values));
    }

    pub(super) fn append_element(&mut self, array: Register, value: Option<Register>) -> Completion<()> {
        let (array, value) = (self.object(array), value.map(|value| self.get(value)));
        let length = length_of_array_like(self.agent, &array)?;
        match value {
            Some(value) => create_element(self.agent, &array, length, value),
            None => set_length(self.agent, &array, length + 1),
        }
    }

    pub(super) fn append_all(&mut self, array: Register, iterable: Register) -> Completion<()> {
        let (array, iterable) = (self.object(array), self.get(iterable));
        let mut iterator = self.iterator_of(&iterable, IteratorKind::Sync)?;
        while let Some(value) = iterator.step_value(self.agent)? {
            let length = length_of_array_like(self.agent, &array)?;
            create_element(self.agent, &array, length, value)?;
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
        let excluded = excluded.map(|array| self.get(array));
        let excluded = excluded
            .map_or(Ok(Vec::new()), |array| create_list_from_array_like(self.agent, &array, ElementTypes::All))?;
        let excluded = excluded.iter().map(|key| to_property_key(self.agent, key)).collect::<Completion<Vec<_>>>()?;
        copy_data_properties(self.agent, &object, &source, &excluded)
    }

    /// <https://tc39.es/ecma262/#sec-gettemplateobject>
    #[doc(alias = "GetTemplateObject")]
    pub(super) fn get_template_object(&mut self, to: Register, template: TemplateIndex) -> Completion<()> {
        let (site, origin) = (&self.code.templates[template.0 as usize], self.agent.origin());
        if let Some(known) = origin.templates().borrow().get(&site.offset) {
            self.set(to, known);
            return Ok(());
        }
        let cooked = site.cooked.iter().map(|string| string.clone().map_or(Value::Undefined, Value::String));
        let template = array_of(self.agent, cooked);
        let raw = array_of(self.agent, site.raw.iter().cloned().map(Value::String));
        set_integrity_level(self.agent, &raw, IntegrityLevel::Frozen)?;
        template.store_value(key!("raw"), raw, Attributes::empty());
        set_integrity_level(self.agent, &template, IntegrityLevel::Frozen)?;
        origin.templates().borrow_mut().insert(site.offset, template.clone());
        self.set(to, template);
        Ok(())
    }

    /// One of this code's functions, closed over the running context's records.
    #[inline]
    pub(super) fn closure(&self, function: FunctionIndex) -> EcmaScriptFunction {
        EcmaScriptFunction::in_running_context(self.agent, &self.code.functions[function.0 as usize], self.innermost())
    }

    pub(super) fn create_function(&mut self, to: Register, function: FunctionIndex) {
        self.set(to, ordinary_function_create(self.agent, None, self.closure(function)));
    }

    pub(super) fn set_function_name(&mut self, function: Register, key: Register, kind: MethodKind) -> Completion<()> {
        let key = self.key(key)?;
        let function = self.object(function);
        set_function_name(self.agent, &function, &key, name_prefix(kind))
    }

    /// <https://tc39.es/ecma262/#sec-definemethodproperty>
    #[doc(alias = "DefineMethodProperty")]
    pub(super) fn define_method(
        &mut self,
        object: Register,
        key: Register,
        function: Register,
        kind: MethodKind,
        enumerable: bool,
    ) -> Completion<()> {
        let (home_object, key, closure) = (self.object(object), self.key(key)?, self.object(function));
        make_method(&closure, &home_object);
        let shared =
            PropertyDescriptor { enumerable: Some(enumerable), configurable: Some(true), ..Default::default() };
        let descriptor = match kind {
            MethodKind::Method => PropertyDescriptor { value: Some(closure.into()), writable: Some(true), ..shared },
            MethodKind::Getter => PropertyDescriptor { get: Some(Some(closure)), ..shared },
            MethodKind::Setter => PropertyDescriptor { set: Some(Some(closure)), ..shared },
        };
        define_property_or_throw(self.agent, &home_object, &key, descriptor)
    }

    fn arguments(&self) -> &[Value] {
        self.agent.stack.running().extras.as_ref().map_or(&[], |extras| &extras.arguments)
    }

    pub(super) fn create_arguments_object(&mut self, to: Register) {
        let object = match (&self.code.entry.mapped_parameters, self.agent.stack.running().function()) {
            (Some(parameters), Some(function)) => {
                create_mapped_arguments_object(self.agent, function, parameters, self.arguments(), self.innermost())
            }
            _ => create_unmapped_arguments_object(self.agent, self.arguments()),
        };
        self.set(to, object);
    }

    pub(super) fn create_rest_array(&mut self, to: Register, start: Count) {
        let arguments = std::mem::take(&mut self.agent.stack.running_mut().extras_mut().arguments);
        self.set(to, array_of(self.agent, arguments.into_iter().skip(start.0.into())));
    }
}
