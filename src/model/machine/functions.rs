//! The instructions that make functions and methods, and a call's `arguments` and rest array.

use std::mem::take;

use super::step::Step;
use crate::ground::syntax::tree::MethodKind;
use crate::model::bytecode::{Count, FunctionIndex, Register};
use crate::model::compiler::name_prefix;
use crate::model::objects::Object;
use crate::model::objects::arguments::{create_mapped_arguments_object, create_unmapped_arguments_object};
use crate::model::objects::array::fill_new_array;
use crate::model::objects::function::{EcmaScriptFunction, define_method_property, instantiate_function};
use crate::model::operations::define_property_or_throw;
use crate::model::types::{Completion, PropertyDescriptor, PropertyKey};

impl Step<'_> {
    /// One of this code's functions, closed over the running context's records.
    #[inline]
    pub(super) fn closure(&self, function: FunctionIndex) -> EcmaScriptFunction {
        EcmaScriptFunction::in_running_context(self.agent, &self.code.functions[function.0 as usize], self.innermost())
    }

    pub(super) fn instantiate_function(
        &mut self,
        to: Register,
        function: FunctionIndex,
        key: Option<Register>,
    ) -> Completion<()> {
        let (function, key) = (self.closure(function), key.map(|key| self.key(key)).transpose()?);
        let closure = instantiate_function(self.agent, None, function, key.as_ref().map(|key| (key, "")), None)?;
        self.set(to, closure);
        Ok(())
    }

    /// MethodDefinitionEvaluation, from after the key until the function has its name.
    pub(super) fn create_method(
        &mut self,
        home_object: &Object,
        key: &PropertyKey,
        function: FunctionIndex,
        kind: MethodKind,
    ) -> Completion<Object> {
        let function = self.closure(function);
        instantiate_function(self.agent, None, function, Some((key, name_prefix(kind))), Some(home_object))
    }

    pub(super) fn define_method(
        &mut self,
        object: Register,
        key: Register,
        function: FunctionIndex,
        kind: MethodKind,
        enumerable: bool,
    ) -> Completion<()> {
        let (object, key) = (self.object(object), self.key(key)?);
        let closure = self.create_method(&object, &key, function, kind)?;
        let shared =
            PropertyDescriptor { enumerable: Some(enumerable), configurable: Some(true), ..Default::default() };
        let descriptor = match kind {
            MethodKind::Method => return define_method_property(self.agent, &object, &key, &closure, enumerable),
            MethodKind::Getter => PropertyDescriptor { get: Some(Some(closure)), ..shared },
            MethodKind::Setter => PropertyDescriptor { set: Some(Some(closure)), ..shared },
        };
        define_property_or_throw(self.agent, &object, &key, descriptor)
    }

    pub(super) fn create_arguments_object(&mut self, to: Register) -> Completion<()> {
        let (environment, context) = (self.innermost(), self.agent.stack.running_mut());
        // Lent out, since the agent cannot be both read and changed. No program runs meanwhile.
        let (arguments, function) = (take(&mut context.extras_mut().arguments), context.function().cloned());
        let object = match (&self.code.entry.mapped_parameters, function) {
            (Some(parameters), Some(function)) => {
                create_mapped_arguments_object(self.agent, &function, parameters, &arguments, environment)
            }
            _ => create_unmapped_arguments_object(self.agent, &arguments),
        };
        self.agent.stack.running_mut().extras_mut().arguments = arguments;
        self.set(to, object?);
        Ok(())
    }

    pub(super) fn create_rest_array(&mut self, to: Register, start: Count) {
        let mut arguments = take(&mut self.agent.stack.running_mut().extras_mut().arguments);
        let array = fill_new_array(self.agent, arguments.get_mut(start.0.into()..).unwrap_or_default());
        self.set(to, array);
    }
}
