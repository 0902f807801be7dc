//! \[\[Call]] and \[\[Construct]] of ECMAScript functions (10.2.1 and 10.2.2).
//!
//! The registers that hold a call's function, `this` and arguments become the first ones of the new context.
//! A call must take no native stack, so each method is in two halves. The first pushes the context, the machine's loop
//! then runs the body, and its Return instruction does the second.

use std::mem::take;

use super::classes::called_without_new;
use super::{Flow, deliver, exit_clause, run};
use crate::model::builtins;
use crate::model::bytecode::{FIRST_ARGUMENT, Register, Role, THIS};
use crate::model::door::{ask_optimizer, optimizer_agrees, shortcut};
use crate::model::environment::{Environment, Strictness, new_function_environment};
use crate::model::events::{Op, SpecValue, opening, opening_method, operation, spec};
use crate::model::execution::{Agent, ContextKind, ExecutionContext, Exit, Extras, Owner, Phase, ReturnTo};
use crate::model::objects::arguments::release_if_unshared;
use crate::model::objects::class::initialize_instance_elements;
use crate::model::objects::function::EcmaScriptFunction;
use crate::model::objects::ordinary::ordinary_create_from_constructor;
use crate::model::objects::{Object, ObjectKind};
use crate::model::operations::to_object;
use crate::model::types::{Certain, Completion, Value};

pub(super) const CALL: &str = "sec-ecmascript-function-objects-call-thisargument-argumentslist";
pub(super) const CONSTRUCT: &str = "sec-ecmascript-function-objects-construct-argumentslist-newtarget";

pub(crate) const THIS_AT: usize = THIS as usize;
pub(crate) const ARGUMENTS_AT: usize = FIRST_ARGUMENT as usize;

/// Where a call's `this` and arguments are among the agent's registers.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub(crate) base: usize,
    pub(crate) count: usize,
}

impl Frame {
    pub(super) fn this(self, agent: &Agent) -> &Value {
        &agent.stack.registers[self.base + THIS_AT]
    }

    pub(super) fn values(self, agent: &Agent) -> &[Value] {
        &agent.stack.registers[self.arguments()]
    }

    pub(crate) fn arguments(self) -> std::ops::Range<usize> {
        self.base + ARGUMENTS_AT..self.base + ARGUMENTS_AT + self.count
    }

    /// Puts `this` and the arguments in the registers from `base`.
    #[inline]
    pub(super) fn fill(
        agent: &mut Agent,
        base: usize,
        this: Value,
        arguments: impl ExactSizeIterator<Item = Value>,
    ) -> Frame {
        let frame = Frame { base, count: arguments.len() };
        agent.stack.require_registers(frame.arguments().end);
        agent.stack.registers[base + THIS_AT].set(this);
        agent.stack.registers[frame.arguments()]
            .iter_mut()
            .zip(arguments)
            .for_each(|(register, value)| register.set(value));
        frame
    }
}

/// All of \[\[Call]], for a caller in Rust.
pub(crate) fn call(agent: &mut Agent, function: &Object, this: &Value, arguments: &[Value]) -> Completion<Value> {
    shortcut!(machine::call(agent, function, this, arguments));
    agent.require_stack_room()?;
    let frame = Frame::fill(agent, agent.stack.register_top(), this.clone(), arguments.iter().cloned());
    let begun = begin_call(agent, function, frame, ReturnTo::Native);
    run_to_end(agent, begun)
}

/// All of \[\[Construct]], for a caller in Rust.
pub(crate) fn construct(
    agent: &mut Agent,
    function: &Object,
    arguments: &[Value],
    new_target: &Object,
) -> Completion<Value> {
    let begun = begin_construct(agent, function, Operands::Listed(arguments), new_target.clone(), ReturnTo::Native);
    run_to_end(agent, begun)
}

#[inline(always)]
fn run_to_end(agent: &mut Agent, begun: Completion<()>) -> Completion<Value> {
    let result = begun.and_then(|()| run(agent));
    if agent.is_watched() {
        agent.leave_instruction(Exit::from(&result).into());
    }
    result
}

/// Steps 1 to 6. [`end_call`] has the rest.
#[spec(opening_method, "[[Call]]"(object, frame.this(agent), frame.values(agent)), "sec-ecmascript-function-objects-call-thisargument-argumentslist")]
#[inline(always)]
pub(super) fn begin_call(agent: &mut Agent, object: &Object, frame: Frame, return_to: ReturnTo) -> Completion<()> {
    let Some(function) = object.as_function() else { return Err(agent.not_a_function(object)) };
    prepare_for_ordinary_call(agent, object, function, frame, None, return_to);
    if matches!(function.code.role, Role::BaseConstructor | Role::DerivedConstructor) {
        let error = called_without_new(agent, object);
        agent.pop_context(CALL, (&error).into());
        return Err(error);
    }
    if !optimizer_agrees!(calls::ignores_this(&*function.code)) {
        ordinary_call_bind_this(agent, object, function, frame);
    }
    ordinary_call_evaluate_body(agent, object);
    Ok(())
}

/// Steps 7 and 8 of \[\[Call]], which also end a script. A throw takes the other way, through `unwind`.
#[inline(always)]
fn end_call(agent: &mut Agent, result: Value) -> Completion<Flow> {
    let context = agent.stack.running();
    let return_to = context.return_to;
    let aliased = context.extras.as_ref().and_then(|_| context.variable_environment.clone());
    agent.pop_context_because(|context| (exit_clause(context), Exit::Return(&result)));
    aliased.iter().for_each(release_if_unshared);
    deliver(agent, return_to, Ok(result))
}

/// The arguments of \[\[Construct]].
#[derive(Clone, Copy)]
pub(super) enum Operands<'a> {
    InPlace(Frame),
    Listed(&'a [Value]),
}

impl<'a> Operands<'a> {
    pub(super) fn values(self, agent: &'a Agent) -> &'a [Value] {
        match self {
            Operands::InPlace(frame) => frame.values(agent),
            Operands::Listed(values) => values,
        }
    }
}

/// Steps 1 to 8. [`end_construct`] has the rest.
#[spec(opening_method, "[[Construct]]"(object, arguments.values(agent), new_target), "sec-ecmascript-function-objects-construct-argumentslist-newtarget")]
#[inline(always)]
pub(super) fn begin_construct(
    agent: &mut Agent,
    object: &Object,
    arguments: Operands<'_>,
    new_target: Object,
    return_to: ReturnTo,
) -> Completion<()> {
    let Some(function) = object.as_function() else { return Err(agent.not_a_constructor(object)) };
    let is_base = function.code.role != Role::DerivedConstructor;
    let this = is_base.then(|| create_this(agent, &new_target)).transpose()?;
    agent.require_stack_room()?;
    let frame = match arguments {
        Operands::InPlace(frame) => frame,
        Operands::Listed(values) => {
            Frame::fill(agent, agent.stack.register_top(), Value::Undefined, values.iter().cloned())
        }
    };
    agent.stack.registers[frame.base + THIS_AT].set(this.as_ref().map(Value::from).unwrap_or_default());
    prepare_for_ordinary_call(agent, object, function, frame, Some(new_target), return_to);
    if let Some(this) = this {
        ordinary_call_bind_this(agent, object, function, frame);
        if !optimizer_agrees!(calls::has_no_instance_elements(agent, function)) {
            let initialized = agent.recurse(|agent| initialize_instance_elements(agent, &this, object));
            initialized.inspect_err(|abrupt| agent.pop_context(CONSTRUCT, abrupt.into()))?;
        }
    }
    ordinary_call_evaluate_body(agent, object);
    Ok(())
}

#[inline(always)]
fn create_this(agent: &mut Agent, new_target: &Object) -> Completion<Object> {
    shortcut!(calls::roomy_instance(agent, new_target));
    ordinary_create_from_constructor(agent, new_target, &builtins::object::PROTOTYPE, ObjectKind::Ordinary)
}

/// Steps 9 to 17 of \[\[Construct]], for a body that has returned.
fn end_construct(agent: &mut Agent, result: Value) -> Completion<Flow> {
    if result.as_object().is_some() {
        return end_call(agent, result);
    }
    let context = agent.stack.running();
    let return_to = context.return_to;
    if context.code.as_ref().is_none_or(|code| code.role != Role::DerivedConstructor) {
        let this = agent.stack.registers[context.base as usize + THIS_AT].clone();
        return end_call(agent, this);
    }
    let constructor_environment = agent.lexical_environment().chain().find(|it| it.has_this_binding()).cloned();
    // An observer is told what `new` gives, as it is for a base constructor.
    let instance = constructor_environment.as_ref().and_then(|it| it.as_function()?.this_value());
    agent.pop_context(CONSTRUCT, Exit::Return(instance.as_ref().filter(|_| result.is_undefined()).unwrap_or(&result)));
    let this =
        match constructor_environment.filter(|_| result.is_undefined()) {
            Some(environment) => environment.get_this_binding(agent),
            None => Err(agent
                .type_error(format_args!("A derived constructor may return an object or undefined, but not {result}"))),
        };
    deliver(agent, return_to, this)
}

#[spec(operation, "PrepareForOrdinaryCall"(object, new_target), "sec-prepareforordinarycall", gives = |()| SpecValue::Context(agent.stack.running().id))]
#[inline(always)]
fn prepare_for_ordinary_call(
    agent: &mut Agent,
    object: &Object,
    function: &EcmaScriptFunction,
    frame: Frame,
    new_target: Option<Object>,
    return_to: ReturnTo,
) {
    let (code, entry) = (&function.code, &function.code.entry);
    let local_environment = ask_optimizer!(calls::local_environment(code, agent, object, function, &new_target))
        .unwrap_or_else(|| {
            agent.observation.remarks.note_arguments(frame.arguments());
            Some(new_function_environment(agent, object, new_target.clone()))
        });
    let (id, top) = (agent.ids.next_context(), frame.base + usize::from(code.register_count));
    agent.stack.require_registers(top);
    let extras = entry.keeps_arguments.then(|| Extras::with_arguments(&agent.stack.registers[frame.arguments()]));
    // Missing arguments are undefined, and extra ones must not linger.
    let declared = usize::from(entry.parameter_count);
    for unmatched in frame.count.min(declared)..frame.count.max(declared) {
        agent.stack.registers[frame.base + ARGUMENTS_AT + unmatched].set(Value::Undefined);
    }
    let context = || ExecutionContext {
        id,
        kind: ContextKind::Function,
        phase: Phase::Creation,
        owner: Owner::Function(object.clone()),
        lexical_environment: Some(local_environment.as_ref().unwrap_or(&function.environment).clone()),
        variable_environment: local_environment,
        private_environment: function.private_environment.clone(),
        code: Some(code.clone()),
        pc: 0,
        base: frame.base as u32,
        top: top as u32,
        scope_depth: 0,
        return_to,
        new_target,
        extras,
    };
    agent.enter_new_context(context, Op::PushContext, "sec-prepareforordinarycall");
}

#[spec(operation, "OrdinaryCallBindThis"(object, SpecValue::Context(agent.stack.running().id), frame.this(agent)), "sec-ordinarycallbindthis")]
#[inline(always)]
fn ordinary_call_bind_this(agent: &mut Agent, object: &Object, function: &EcmaScriptFunction, frame: Frame) {
    if function.code.role == Role::Arrow {
        return;
    }
    let this = frame.this(agent);
    if function.code.strict == Strictness::Sloppy && !optimizer_agrees!(calls::is_object(agent, this)) {
        let global_this = || function.origin.realm().global_record().global_this_value.clone();
        let this = if this.is_nullish() { global_this() } else { to_object(agent, this).certainly() };
        agent.stack.registers[frame.base + THIS_AT].set(this.into());
    }
    if let Some(record) = agent.stack.running().variable_environment().and_then(Environment::as_function) {
        record.bind_this_value(agent, frame.this(agent).clone()).certainly();
    }
}

/// The context is ready at its first instruction, so the loop does the work once this has returned.
#[spec(opening, "OrdinaryCallEvaluateBody"(function, agent.stack.running().arguments()), "sec-ordinarycallevaluatebody")]
#[inline(always)]
fn ordinary_call_evaluate_body(agent: &Agent, function: &Object) {
    if agent.is_watched() {
        agent.note_statements();
    }
}

#[inline(always)]
pub(crate) fn return_instruction(agent: &mut Agent, value: Register) -> Completion<Flow> {
    let base = agent.stack.running().base as usize;
    let result = take(&mut agent.stack.registers[base + usize::from(value)]);
    return_value(agent, result)
}

#[inline(always)]
pub(super) fn return_value(agent: &mut Agent, result: Value) -> Completion<Flow> {
    if agent.stack.running().new_target.is_some() { end_construct(agent, result) } else { end_call(agent, result) }
}
