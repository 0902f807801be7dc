//! What names, `this` and `new.target` mean in the running context (9.4.1 to 9.4.6).

use super::{Agent, Origin, Referrer};
use crate::model::environment::{Environment, Strictness, get_identifier_reference, has_this_binding};
use crate::model::events::{Event, Op, operation, spec};
use crate::model::objects::Object;
use crate::model::types::{Base, Completion, Name, Reference, Value};

impl Agent {
    /// The running context's LexicalEnvironment or, where it has none, the global record.
    #[inline]
    pub(crate) fn lexical_environment(&self) -> &Environment {
        let own = self.running_context().and_then(|context| context.lexical_environment.as_ref());
        own.unwrap_or_else(|| self.realm().global_environment())
    }

    /// Where the running code came from.
    #[inline]
    pub(crate) fn origin(&self) -> Origin {
        let own = self.running_context().and_then(|context| context.origin().cloned());
        own.unwrap_or_else(|| Origin::new(self.realm().clone(), None))
    }

    #[spec(operation, "GetActiveScriptOrModule", "sec-getactivescriptormodule", gives = or_null)]
    pub(crate) fn get_active_script_or_module(&self) -> Option<Referrer> {
        self.stack().iter().rev().find_map(|context| context.origin()?.script_or_module().cloned())
    }

    /// Finds the record that binds `name`, starting at `environment` or else at the LexicalEnvironment.
    #[spec(operation, "ResolveBinding"(name, optional(&environment)), "sec-resolvebinding")]
    #[inline(always)]
    pub fn resolve_binding(
        &mut self,
        name: &Name,
        environment: Option<&Environment>,
        strict: Strictness,
    ) -> Completion<Reference> {
        let environment = environment.unwrap_or_else(|| self.lexical_environment()).clone();
        let reference = get_identifier_reference(self, Some(&environment), name, strict)?;
        self.emit(|| {
            let event = Event::new(Op::ResolveBinding, "sec-resolvebinding").name(name);
            if let Base::Environment(base) = &reference.base { event.environment(base.id()) } else { event }
        });
        Ok(reference)
    }

    /// The nearest record that has a `this` binding.
    #[spec(operation, "GetThisEnvironment", "sec-getthisenvironment")]
    pub fn get_this_environment(&self) -> &Environment {
        let found = self.lexical_environment().chain().find(|environment| has_this_binding(self, environment));
        let environment = found.unwrap_or_else(|| self.realm().global_environment());
        self.emit(|| Event::new(Op::GetThisEnvironment, "sec-getthisenvironment").environment(environment.id()));
        environment
    }

    /// The value of `this`.
    #[spec(operation, "ResolveThisBinding", "sec-resolvethisbinding")]
    pub fn resolve_this_binding(&self) -> Completion<Value> {
        self.get_this_environment().get_this_binding(self)
    }

    /// The value of `new.target`, unless it is undefined.
    #[spec(operation, "GetNewTarget", "sec-getnewtarget")]
    pub fn get_new_target(&self) -> Option<Object> {
        self.get_this_environment().as_function()?.new_target.clone()
    }

    /// The current realm's global object.
    #[spec(operation, "GetGlobalObject", "sec-getglobalobject")]
    pub fn get_global_object(&self) -> Object {
        self.realm().global_object().clone()
    }
}
