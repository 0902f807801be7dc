//! The instructions that make records, enter and leave them, and use their bindings.

use super::step::Step;
use crate::model::bytecode::{Count, Label, NameIndex, Number, ReferenceSlot, Register, StatementIndex, StatementSite};
use crate::model::environment::{
    Deletable, Environment, IsWithEnvironment, Strictness, new_catch_environment, new_declarative_environment,
    new_object_environment,
};
use crate::model::events::{Detail, Event, Note, Op, operation, spec};
use crate::model::execution::{Agent, Phase};
use crate::model::operations::{DisposableResourceStack, DisposeKind, add_disposable_resource, to_object};
use crate::model::types::reference::is_unresolvable_reference;
use crate::model::types::{Completion, Name, PropertyKey, Reference, Value};

#[inline]
pub(crate) fn set_lexical_environment(agent: &mut Agent, environment: Option<Environment>) {
    agent.stack.running_mut().lexical_environment = environment;
    agent.emit(|| change_of(Op::SetLexicalEnvironment, agent.lexical_environment()));
}

/// The record that is `hops` further out.
#[inline(always)]
pub(crate) fn outwards(innermost: &Environment, hops: Count) -> Option<&Environment> {
    (0..hops.0).try_fold(innermost, |environment, _| environment.outer())
}

fn change_of(op: Op, environment: &Environment) -> Event<'_> {
    Event::new(op, "sec-execution-contexts").environment(environment.id()).detail(Detail::Record(environment))
}

pub(crate) fn enter_environment(agent: &mut Agent, environment: Environment) {
    agent.stack.running_mut().scope_depth += 1;
    set_lexical_environment(agent, Some(environment));
}

pub(crate) fn leave_environment(agent: &mut Agent) {
    agent.stack.running_mut().scope_depth -= 1;
    set_lexical_environment(agent, agent.lexical_environment().outer().cloned());
}

impl Step<'_> {
    pub(super) fn begin_statement(&mut self, statement: StatementIndex, free: Register) -> Completion<()> {
        // What earlier statements left behind would otherwise show in a state as still reachable.
        (free..self.code.register_count).for_each(|register| self.set(register, Value::Undefined));
        if self.agent.observation.is_observed() {
            let StatementSite { production, span, is_idle, is_turn, .. } = self.note_statement(statement);
            self.agent.note_statements();
            let detail = Detail::Statement { production, span, is_idle, is_turn };
            self.agent.emit(|| Event::uncited(Op::Statement).detail(detail));
        }
        self.agent.meter.halted().map_or(Ok(()), |halt| Err(halt.into()))
    }

    pub(super) fn note_statement(&self, statement: StatementIndex) -> StatementSite {
        let site = self.code.statements[statement.0 as usize];
        self.agent.observation.note_progress();
        if site.is_loop {
            self.agent.observation.deliver_note(self.agent, Note::Loop(site.span));
        }
        site
    }

    pub(super) fn announce(&mut self, op: Op) {
        let clause = match op {
            Op::FunctionDeclarationInstantiation => "sec-functiondeclarationinstantiation",
            Op::BlockDeclarationInstantiation => "sec-blockdeclarationinstantiation",
            Op::ForDeclarationBindingInstantiation => "sec-runtime-semantics-fordeclarationbindinginstantiation",
            Op::InitializeEnvironment => "sec-source-text-module-record-initialize-environment",
            _ => {
                self.agent.stack.running_mut().phase = Phase::Execution;
                self.agent.observation.note_progress();
                return self.agent.emit(|| Event::uncited(op));
            }
        };
        self.agent.emit(|| Event::new(op, clause).environment(self.innermost().id()));
    }

    pub(super) fn announce_catch(&self, value: Register) {
        let value = self.get(value);
        self.agent.emit(|| Event::new(Op::Catch, "sec-runtime-semantics-catchclauseevaluation").value(&value));
    }

    /// The fresh record, or else the LexicalEnvironment.
    #[inline]
    pub(crate) fn innermost(&self) -> Environment {
        let fresh = self.agent.stack.running().extras.as_ref().and_then(|extras| extras.fresh_environment.as_ref());
        fresh.unwrap_or_else(|| self.agent.lexical_environment()).clone()
    }

    pub(crate) fn environment_at(&self, hops: Count) -> Environment {
        outwards(&self.innermost(), hops).expect("the compiler counts the records").clone()
    }

    pub(super) fn new_declarative_environment(&mut self, for_catch: bool) {
        let make = if for_catch { new_catch_environment } else { new_declarative_environment };
        let environment = make(self.agent, Some(self.innermost()));
        self.agent.stack.running_mut().extras_mut().fresh_environment = Some(environment);
    }

    pub(super) fn enter_environment(&mut self) {
        if let Some(fresh) = self.agent.stack.running_mut().extras_mut().fresh_environment.take() {
            enter_environment(self.agent, fresh);
        }
    }

    pub(super) fn set_variable_environment(&mut self) {
        let environment = self.innermost();
        self.agent.stack.running_mut().variable_environment = Some(environment.clone());
        self.agent.emit(|| change_of(Op::SetVariableEnvironment, &environment));
    }

    pub(super) fn step_out_of_environment(&mut self) {
        self.agent.stack.running_mut().extras_mut().fresh_environment = Some(self.innermost());
        leave_environment(self.agent);
    }

    /// The names in the loop's record, which has no others.
    fn per_iteration_bindings(&self) -> Vec<Name> {
        self.innermost().declarative().into_iter().flat_map(|record| record.bindings()).map(|it| it.name).collect()
    }

    pub(super) fn enter_with(&mut self, object: Register) -> Completion<()> {
        let object = to_object(self.agent, &self.get(object))?;
        let environment = new_object_environment(self.agent, object, IsWithEnvironment::Yes, Some(self.innermost()));
        enter_environment(self.agent, environment);
        Ok(())
    }

    #[spec(operation, "CreatePerIterationEnvironment"(self.per_iteration_bindings()), "sec-createperiterationenvironment")]
    pub(super) fn create_per_iteration_environment(&mut self) -> Completion<()> {
        let last = self.innermost();
        self.agent.emit(|| {
            Event::new(Op::CreatePerIterationEnvironment, "sec-createperiterationenvironment").environment(last.id())
        });
        let this = new_declarative_environment(self.agent, last.outer().cloned());
        self.agent.stack.running_mut().extras_mut().fresh_environment = Some(this.clone());
        let layout = last.declarative().map(|record| record.bindings.borrow().shape().clone());
        for (_, (key, _)) in layout.iter().flat_map(|layout| layout.entries()) {
            let PropertyKey::Name(name) = &key else { continue };
            this.create_mutable_binding(self.agent, name, Deletable::No)?;
            let last_value = last.get_binding_value(self.agent, name, Strictness::Strict)?;
            this.initialize_binding(self.agent, name, last_value)?;
        }
        let this = self.agent.stack.running_mut().extras_mut().fresh_environment.take();
        set_lexical_environment(self.agent, this);
        Ok(())
    }

    pub(super) fn create_mutable_binding(&mut self, name: NameIndex) -> Completion<()> {
        self.innermost().create_mutable_binding(self.agent, self.name(name), Deletable::No)
    }

    pub(super) fn initialize_binding(&mut self, hops: Count, name: NameIndex, value: Register) -> Completion<()> {
        let value = self.get(value);
        self.environment_at(hops).initialize_binding(self.agent, self.name(name), value)
    }

    pub(super) fn set_mutable_binding(&mut self, hops: Count, name: NameIndex, value: Register) -> Completion<()> {
        let value = self.get(value);
        self.environment_at(hops).set_mutable_binding(self.agent, self.name(name), value, Strictness::Sloppy)
    }

    pub(super) fn get_binding_value(&mut self, to: Register, hops: Count, name: NameIndex) -> Completion<()> {
        let (environment, name, strict) = (self.environment_at(hops), self.name(name), self.code.strict);
        self.apply(to, to, |agent, _| environment.get_binding_value(agent, name, strict))
    }

    /// <https://tc39.es/ecma262/#sec-block-level-function-declarations-web-legacy-compatibility-semantics>
    pub(super) fn set_hoisted_function(&mut self, Number(index): Number, value: Register) -> Completion<()> {
        let (value, context) = (self.get(value), self.agent.stack.running_mut());
        let is_hoisted = context.extras_mut().hoisted_functions[index as usize];
        let Some(environment) = context.variable_environment.clone().filter(|_| is_hoisted) else { return Ok(()) };
        let name = &self.code.declarations.block_functions[index as usize].name;
        environment.set_mutable_binding(self.agent, name, value, Strictness::Sloppy)
    }

    /// Takes the LexicalEnvironment's resources out while `work` runs, since that may call into JavaScript.
    fn with_resources<T>(&mut self, work: impl FnOnce(&mut Agent, &mut DisposableResourceStack) -> T) -> T {
        let environment = self.innermost();
        let cell = &environment.declarative().expect("a `using` declaration is in a declarative record").resources;
        let mut resources = cell.take().unwrap_or_default();
        let result = work(self.agent, &mut resources);
        cell.replace(Some(resources));
        result
    }

    pub(super) fn add_disposable_resource(&mut self, value: Register, kind: DisposeKind) -> Completion<()> {
        let value = self.get(value);
        self.with_resources(|agent, stack| {
            add_disposable_resource(agent, |resource| stack.resources.push(resource), &value, kind, None)
        })
    }

    pub(super) fn dispose_resources(&mut self, to: Register, on_done: Label) -> Completion<()> {
        let Some(awaited) = self.with_resources(|agent, stack| stack.dispose_until_await(agent))? else {
            return self.jump(on_done);
        };
        self.set(to, awaited);
        Ok(())
    }

    pub(super) fn note_disposal_error(&mut self, error: Register) {
        let error = self.get(error);
        self.with_resources(|agent, stack| stack.fail_with(agent, error));
    }

    #[inline(always)]
    fn reference_in(&mut self, slot: ReferenceSlot) -> &mut Option<Reference> {
        let references = &mut self.agent.stack.running_mut().extras_mut().references;
        if references.len() <= usize::from(slot.0) {
            references.resize(usize::from(slot.0) + 1, None);
        }
        &mut references[usize::from(slot.0)]
    }

    #[inline(always)]
    pub(super) fn take_reference(&mut self, slot: ReferenceSlot) -> Reference {
        self.reference_in(slot).take().expect("the compiler resolves a name before it uses the reference")
    }

    #[inline(never)]
    pub(super) fn resolve_binding(
        &mut self,
        slot: ReferenceSlot,
        name: NameIndex,
        strict: Strictness,
    ) -> Completion<()> {
        *self.reference_in(slot) = Some(self.agent.resolve_binding(self.name(name), None, strict)?);
        Ok(())
    }

    pub(super) fn get_value(&mut self, to: Register, slot: ReferenceSlot) -> Completion<()> {
        let mut reference = self.take_reference(slot);
        let value = reference.get_value(self.agent)?;
        *self.reference_in(slot) = Some(reference);
        self.set(to, value);
        Ok(())
    }

    pub(super) fn put_value(&mut self, slot: ReferenceSlot, value: Register) -> Completion<()> {
        let reference = self.take_reference(slot);
        self.write(reference, value)
    }

    pub(super) fn initialize_referenced_binding(&mut self, slot: ReferenceSlot, value: Register) -> Completion<()> {
        let value = self.get(value);
        self.take_reference(slot).initialize_referenced_binding(self.agent, value)
    }

    #[inline(never)]
    pub(crate) fn get_name(&mut self, to: Register, name: &Name, strict: Strictness) -> Completion<()> {
        let reference = self.agent.resolve_binding(name, None, strict)?;
        self.read(to, reference)
    }

    /// For `typeof`.
    #[inline(never)]
    pub(crate) fn get_name_or_undefined(&mut self, to: Register, name: &Name, strict: Strictness) -> Completion<()> {
        let mut reference = self.agent.resolve_binding(name, None, strict)?;
        let is_excused = is_unresolvable_reference(self.agent, &reference);
        let value = if is_excused { Value::Undefined } else { reference.get_value(self.agent)? };
        self.set(to, value);
        Ok(())
    }

    /// The next register gets the `this` that a call of the value would have.
    #[inline(never)]
    pub(super) fn get_name_and_this(&mut self, to: Register, name: &Name, strict: Strictness) -> Completion<()> {
        let mut reference = self.agent.resolve_binding(name, None, strict)?;
        let value = reference.get_value(self.agent)?;
        self.set(to, value);
        self.set(to + 1, reference.get_this_value());
        Ok(())
    }

    pub(super) fn delete_name(&mut self, to: Register, name: NameIndex) -> Completion<()> {
        let deleted = self.agent.resolve_binding(self.name(name), None, Strictness::Sloppy)?.delete(self.agent)?;
        self.set(to, deleted);
        Ok(())
    }
}
