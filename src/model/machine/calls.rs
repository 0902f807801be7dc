//! \[\[Call]] and \[\[Construct]] of ECMAScript functions (10.2.1 and 10.2.2).
//!
//! The registers that hold a call's function, `this` and arguments become the first ones of the new context.

use std::mem::take;

use super::classes::called_without_new;
use super::{Flow, deliver, exit_clause, run};
use crate::model::builtins;
use crate::model::bytecode::{EntryRecord, FIRST_ARGUMENT, Register, Role, THIS};
use crate::model::environment::{
    DeclarativeRecord, Environment, FunctionRecord, Record, Strictness, new_function_environment,
};
use crate::model::events::Op;
use crate::model::execution::{Agent, ContextKind, ExecutionContext, Exit, Extras, Owner, Phase, ReturnTo};
use crate::model::objects::Object;
use crate::model::objects::arguments::release_if_unshared;
use crate::model::objects::class::initialize_instance_elements;
use crate::model::objects::function::EcmaScriptFunction;
use crate::model::objects::ordinary::get_prototype_from_constructor;
use crate::model::operations::to_object;
use crate::model::types::{Completion, Value};

pub(super) const CALL: &str = "sec-ecmascript-function-objects-call-thisargument-argumentslist";
pub(super) const CONSTRUCT: &str = "sec-ecmascript-function-objects-construct-argumentslist-newtarget";

pub(super) const THIS_AT: usize = THIS as usize;
pub(super) const ARGUMENTS_AT: usize = FIRST_ARGUMENT as usize;

/// Where a call's `this` and arguments are among the agent's registers.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) base: usize,
    pub(super) count: usize,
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
        agent.require_registers(frame.arguments().end);
        agent.registers[base + THIS_AT].set(this);
        agent.registers[frame.arguments()].iter_mut().zip(arguments).for_each(|(register, value)| register.set(value));
        frame
    }
}

/// <https://tc39.es/ecma262/#sec-ecmascript-function-objects-call-thisargument-argumentslist>
pub(crate) fn call(agent: &mut Agent, function: &Object, this: &Value, arguments: &[Value]) -> Completion<Value> {
    agent.require_stack_room()?;
    let frame = Frame::fill(agent, agent.register_top(), this.clone(), arguments.iter().cloned());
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
    let frame = Frame::fill(agent, agent.register_top(), this, arguments.iter().cloned());
    enter(agent, function, frame, Some(new_target.clone()), ReturnTo::Native)?;
    run(agent)
}

/// The new object, unless the constructor is derived and gets one from `super()`.
pub(super) fn this_for_construct(agent: &mut Agent, function: &Object, new_target: &Object) -> Completion<Value> {
    if function.as_function().is_some_and(|function| function.code.role == Role::DerivedConstructor) {
        return Ok(Value::Undefined);
    }
    let prototype = get_prototype_from_constructor(agent, new_target, &builtins::object::PROTOTYPE)?;
    let size = new_target.as_function().map_or(0, |function| function.code.instance_size.get());
    Ok(Object::with_capacity(agent, prototype, size.into()).into())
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
    if function.code.entry.binds_this && role != Role::DerivedConstructor {
        ordinary_call_bind_this(agent, function, frame);
    }
    let result = match (role, is_call) {
        (Role::BaseConstructor | Role::DerivedConstructor, true) => Err(called_without_new(agent, object)),
        (Role::BaseConstructor, false) => match agent.registers[frame.base + THIS_AT].clone() {
            Value::Object(this) => agent.recurse(|agent| initialize_instance_elements(agent, &this, object)),
            _ => Ok(()),
        },
        _ => return Ok(()),
    };
    result.inspect_err(|abrupt| agent.pop_context(if is_call { CALL } else { CONSTRUCT }, abrupt.into()))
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
    let local_environment = match &entry.record {
        EntryRecord::Literal => Some(new_function_environment(agent, object, new_target.clone())),
        EntryRecord::Prepared(layout) => {
            let record = FunctionRecord::new(
                DeclarativeRecord::with_layout(agent, layout.clone()),
                object.clone(),
                new_target.clone(),
            );
            Some(Environment::new(Record::Function(record), Some(function.environment.clone())))
        }
        EntryRecord::Omitted => None,
    };
    code.calls.set(code.calls.get() + 1);
    let (id, top) = (agent.next_context_id(), frame.base + usize::from(code.register_count));
    agent.require_registers(top);
    let extras = entry.keeps_arguments.then(|| Extras::with_arguments(&agent.registers[frame.arguments()]));
    // Missing arguments are undefined, and extra ones must not linger.
    let declared = usize::from(entry.parameter_count);
    for unmatched in frame.count.min(declared)..frame.count.max(declared) {
        agent.registers[frame.base + ARGUMENTS_AT + unmatched].set(Value::Undefined);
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
    let this = &agent.registers[frame.base + THIS_AT];
    if function.code.strict == Strictness::Sloppy && this.as_object().is_none() {
        let global_this = || function.origin.realm().global_record().global_this_value.clone();
        let wrapper = if this.is_nullish() { None } else { to_object(agent, this).ok() };
        agent.registers[frame.base + THIS_AT] = wrapper.unwrap_or_else(global_this).into();
    }
    if let Some(record) = agent.context().variable_environment().and_then(Environment::as_function) {
        let bound = record.bind_this_value(agent, agent.registers[frame.base + THIS_AT].clone());
        debug_assert!(bound.is_ok(), "the record is new");
    }
}

#[inline(always)]
pub(super) fn return_instruction(agent: &mut Agent, value: Register) -> Completion<Flow> {
    let base = agent.context().base as usize;
    let result = take(&mut agent.registers[base + usize::from(value)]);
    return_value(agent, result)
}

#[inline(always)]
pub(super) fn return_value(agent: &mut Agent, result: Value) -> Completion<Flow> {
    let context = agent.context();
    if context.new_target.is_some() && result.as_object().is_none() {
        return return_this(agent, result);
    }
    let return_to = context.return_to;
    let aliased = context.extras.as_ref().and_then(|_| context.variable_environment.clone());
    agent.pop_context_because(|context| (exit_clause(context), Exit::Return(&result)));
    aliased.iter().for_each(release_if_unshared);
    deliver(agent, return_to, Ok(result))
}

/// Lets the next instance be made with room for as many properties as this one has.
fn note_instance_size(context: &ExecutionContext, this: &Value) {
    if let (Some(class), Value::Object(this)) = (context.new_target.as_ref().and_then(Object::as_function), this) {
        class.code.instance_size.set(this.0.storage.borrow().properties.slots().len().min(64) as u8);
    }
}

/// The last steps of \[\[Construct]], for a body that did not return an object.
fn return_this(agent: &mut Agent, result: Value) -> Completion<Flow> {
    let context = agent.context();
    let return_to = context.return_to;
    if context.code.as_ref().is_none_or(|code| code.role != Role::DerivedConstructor) {
        let this = agent.registers[context.base as usize + THIS_AT].clone();
        note_instance_size(context, &this);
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
