//! \[\[Call]] and \[\[Construct]] of ECMAScript functions (10.2.1 and 10.2.2).
//!
//! The registers that hold a call's function, `this` and arguments become the first ones of the new context.

use std::mem::take;

use super::classes::called_without_new;
use super::{Flow, deliver, exit_clause, run};
use crate::model::builtins;
use crate::model::bytecode::{FIRST_ARGUMENT, Register, Role, THIS};
use crate::model::door::{ask_optimizer, shortcut, tell_optimizer};
use crate::model::environment::{Environment, Strictness, new_function_environment};
use crate::model::events::Op;
use crate::model::execution::{Agent, ContextKind, ExecutionContext, Exit, Extras, Owner, Phase, ReturnTo};
use crate::model::objects::arguments::release_if_unshared;
use crate::model::objects::class::initialize_instance_elements;
use crate::model::objects::function::EcmaScriptFunction;
use crate::model::objects::ordinary::get_prototype_from_constructor;
use crate::model::objects::{Object, ObjectKind};
use crate::model::operations::to_object;
use crate::model::types::{Completion, Value};

pub(super) const CALL: &str = "sec-ecmascript-function-objects-call-thisargument-argumentslist";
pub(super) const CONSTRUCT: &str = "sec-ecmascript-function-objects-construct-argumentslist-newtarget";

pub(crate) const THIS_AT: usize = THIS as usize;
pub(super) const ARGUMENTS_AT: usize = FIRST_ARGUMENT as usize;

/// Where a call's `this` and arguments are among the agent's registers.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub(crate) base: usize,
    pub(crate) count: usize,
}

impl Frame {
    pub(super) fn arguments(self) -> std::ops::Range<usize> {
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

/// <https://tc39.es/ecma262/#sec-ecmascript-function-objects-call-thisargument-argumentslist>
pub(crate) fn call(agent: &mut Agent, function: &Object, this: &Value, arguments: &[Value]) -> Completion<Value> {
    agent.require_stack_room()?;
    let frame = Frame::fill(agent, agent.stack.register_top(), this.clone(), arguments.iter().cloned());
    enter(agent, function, frame, None, ReturnTo::Native)?;
    run(agent)
}

/// <https://tc39.es/ecma262/#sec-ecmascript-function-objects-construct-argumentslist-newtarget>
pub(crate) fn construct(
    agent: &mut Agent,
    function: &Object,
    arguments: &[Value],
    new_target: &Object,
) -> Completion<Value> {
    let this = this_for_construct(agent, function, new_target)?;
    agent.require_stack_room()?;
    let frame = Frame::fill(agent, agent.stack.register_top(), this, arguments.iter().cloned());
    enter(agent, function, frame, Some(new_target.clone()), ReturnTo::Native)?;
    run(agent)
}

/// The new object, unless the constructor is derived and gets one from `super()`.
pub(super) fn this_for_construct(agent: &mut Agent, function: &Object, new_target: &Object) -> Completion<Value> {
    if function.as_function().is_some_and(|function| function.code.role == Role::DerivedConstructor) {
        return Ok(Value::Undefined);
    }
    let prototype = get_prototype_from_constructor(agent, new_target, &builtins::object::PROTOTYPE)?;
    shortcut!(calls::roomy_instance(agent, new_target, &prototype));
    Ok(Object::new(agent, Some(prototype), ObjectKind::Ordinary).into())
}

/// What \[\[Call]] and \[\[Construct]] do up to OrdinaryCallEvaluateBody, which is left to the loop.
///
/// <https://tc39.es/ecma262/#sec-ordinarycallevaluatebody>
#[inline(always)]
pub(super) fn enter(
    agent: &mut Agent,
    object: &Object,
    frame: Frame,
    new_target: Option<Object>,
    return_to: ReturnTo,
) -> Completion<()> {
    let Some(function) = object.as_function() else { return Err(agent.not_a_function(object)) };
    let is_call = new_target.is_none();
    prepare_for_ordinary_call(agent, object, function, frame, new_target, return_to);
    let role = function.code.role;
    if is_call && matches!(role, Role::BaseConstructor | Role::DerivedConstructor) {
        let abrupt = called_without_new(agent, object);
        agent.pop_context(CALL, (&abrupt).into());
        return Err(abrupt);
    }
    if function.code.entry.binds_this && role != Role::DerivedConstructor {
        ordinary_call_bind_this(agent, function, frame);
    }
    if role == Role::BaseConstructor
        && let Value::Object(this) = agent.stack.registers[frame.base + THIS_AT].clone()
    {
        let result = agent.recurse(|agent| initialize_instance_elements(agent, &this, object));
        return result.inspect_err(|abrupt| agent.pop_context(CONSTRUCT, abrupt.into()));
    }
    Ok(())
}

/// <https://tc39.es/ecma262/#sec-prepareforordinarycall>
#[doc(alias = "PrepareForOrdinaryCall")]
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
        .unwrap_or_else(|| Some(new_function_environment(agent, object, new_target.clone())));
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

/// <https://tc39.es/ecma262/#sec-ordinarycallbindthis>
#[doc(alias = "OrdinaryCallBindThis")]
#[inline(always)]
fn ordinary_call_bind_this(agent: &mut Agent, function: &EcmaScriptFunction, frame: Frame) {
    let this = &agent.stack.registers[frame.base + THIS_AT];
    if function.code.strict == Strictness::Sloppy && this.as_object().is_none() {
        let global_this = || function.origin.realm().global_record().global_this_value.clone();
        let wrapper = if this.is_nullish() { None } else { to_object(agent, this).ok() };
        agent.stack.registers[frame.base + THIS_AT] = wrapper.unwrap_or_else(global_this).into();
    }
    if let Some(record) = agent.stack.running().variable_environment().and_then(Environment::as_function) {
        let bound = record.bind_this_value(agent, agent.stack.registers[frame.base + THIS_AT].clone());
        debug_assert!(bound.is_ok(), "the record is new");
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
    let context = agent.stack.running();
    if context.new_target.is_some() && result.as_object().is_none() {
        return return_this(agent, result);
    }
    let return_to = context.return_to;
    let aliased = context.extras.as_ref().and_then(|_| context.variable_environment.clone());
    agent.pop_context_because(|context| (exit_clause(context), Exit::Return(&result)));
    aliased.iter().for_each(release_if_unshared);
    deliver(agent, return_to, Ok(result))
}

/// The last steps of \[\[Construct]], for a body that did not return an object.
fn return_this(agent: &mut Agent, result: Value) -> Completion<Flow> {
    let context = agent.stack.running();
    let return_to = context.return_to;
    if context.code.as_ref().is_none_or(|code| code.role != Role::DerivedConstructor) {
        let this = agent.stack.registers[context.base as usize + THIS_AT].clone();
        tell_optimizer!(calls::note_instance_size(agent, &this));
        agent.pop_context(CONSTRUCT, Exit::Return(&this));
        return deliver(agent, return_to, Ok(this));
    }
    let constructor_environment = agent.lexical_environment().chain().find(|it| it.has_this_binding()).cloned();
    agent.pop_context(CONSTRUCT, Exit::Return(&result));
    let this =
        match constructor_environment.filter(|_| result.is_undefined()) {
            Some(environment) => environment.get_this_binding(agent),
            None => Err(agent
                .type_error(format_args!("A derived constructor may return an object or undefined, but not {result}"))),
        };
    deliver(agent, return_to, this)
}
