//! \[\[Call]] and \[\[Construct]] of ECMAScript functions (10.2.1 and 10.2.2), and the instructions that call.
//!
//! The registers that hold a call's function, `this` and arguments become the first ones of the new context.

use std::mem::take;

use smallvec::SmallVec;

use super::classes::called_without_new;
use super::{EvalCall, Flow, deliver, exit_clause, perform_eval, run};
use crate::builtins;
use crate::bytecode::{CallFlags, Count, EntryRecord, FIRST_ARGUMENT, Register, Role, THIS};
use crate::environment::{
    DeclarativeRecord, Environment, FunctionRecord, Record, Strictness, new_function_environment,
};
use crate::execution::{Agent, ContextKind, ExecutionContext, Exit, Extras, Mode, Owner, Phase, ReturnTo};
use crate::objects::arguments::release_if_unshared;
use crate::objects::bound_function::BoundFunction;
use crate::objects::builtin_function::BuiltinFunction;
use crate::objects::class::initialize_instance_elements;
use crate::objects::function::EcmaScriptFunction;
use crate::objects::ordinary::get_prototype_from_constructor;
use crate::objects::{Flags, Object, ObjectKind};
use crate::observe::Op;
use crate::operations::{create_list_from_array_like, to_object};
use crate::types::{Abrupt, Completion, Value};

pub(super) const CALL: &str = "sec-ecmascript-function-objects-call-thisargument-argumentslist";
pub(super) const CONSTRUCT: &str = "sec-ecmascript-function-objects-construct-argumentslist-newtarget";

const THIS_AT: usize = THIS as usize;
const ARGUMENTS_AT: usize = FIRST_ARGUMENT as usize;

type ArgumentList = SmallVec<[Value; 4]>;

/// Where a call's `this` and arguments are among the agent's registers.
#[derive(Clone, Copy)]
struct Frame {
    base: usize,
    count: usize,
}

impl Frame {
    fn arguments(self) -> std::ops::Range<usize> {
        self.base + ARGUMENTS_AT..self.base + ARGUMENTS_AT + self.count
    }

    /// Puts `this` and the arguments in the registers from `base`.
    #[inline]
    fn fill(agent: &mut Agent, base: usize, this: Value, arguments: impl ExactSizeIterator<Item = Value>) -> Frame {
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
fn this_for_construct(agent: &mut Agent, function: &Object, new_target: &Object) -> Completion<Value> {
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
fn enter(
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
            Value::Object(this) => agent.descend(|agent| initialize_instance_elements(agent, &this, object)),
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

#[inline(always)]
pub(super) fn call_instruction(
    agent: &mut Agent,
    to: Register,
    callee: Register,
    count: Count,
    flags: CallFlags,
) -> Completion<Flow> {
    let mut frame = Frame { base: agent.context().base as usize + usize::from(callee), count: count.0.into() };
    if !flags.contains(CallFlags::THIS) {
        agent.registers[frame.base + THIS_AT].set(Value::Undefined);
    }
    let mut function = match take(&mut agent.registers[frame.base]) {
        Value::Object(function) if function.is_callable() => function,
        other => return Err(callee_error(agent, &other, "a function")),
    };
    if !flags.intersects(CallFlags::SPREAD | CallFlags::EVAL) {
        if function.has_flag(Flags::FORWARDS_CALL)
            && let Some(target) = target_of_call(agent, &function, frame)
        {
            (function, frame) = (target, Frame { base: frame.base + 1, count: frame.count - 1 });
        }
        match function.kind() {
            ObjectKind::Function(_) => return call_function(agent, &function, frame, to, flags),
            ObjectKind::Builtin(builtin) if !function.has_flag(Flags::FORWARDS_CALL) => {
                let result = call_builtin(agent, &function, builtin, frame);
                return deliver(agent, ReturnTo::Register(to), result);
            }
            _ => {}
        }
    }
    call_indirectly(agent, function, frame, to, flags)
}

/// The `f` of `f.call(this, ...)`, whose own frame is already in place, one register further on.
#[inline(never)]
fn target_of_call(agent: &mut Agent, forwarder: &Object, frame: Frame) -> Option<Object> {
    let is_call = agent.mode() == Mode::Optimized && agent.realm().is_intrinsic(forwarder, &builtins::function::CALL);
    let target = &mut agent.registers[frame.base + THIS_AT];
    if is_call && frame.count > 0 && target.as_callable().is_some() { take(target).into_object() } else { None }
}

#[inline(never)]
fn call_builtin(agent: &mut Agent, function: &Object, builtin: &BuiltinFunction, frame: Frame) -> Completion<Value> {
    let this = hand_over(agent, frame.base + THIS_AT);
    let call = |agent: &mut Agent, arguments: &[Value]| {
        agent.descend(|agent| builtin.call_or_construct(agent, function, &this, arguments, None))
    };
    if frame.count > 2 {
        let arguments = arguments_in(agent, frame);
        return call(agent, &arguments);
    }
    let mut arguments = [Value::Undefined, Value::Undefined];
    arguments.iter_mut().zip(frame.arguments()).for_each(|(argument, at)| argument.set(hand_over(agent, at)));
    call(agent, &arguments[..frame.count])
}

#[inline(always)]
fn call_function(
    agent: &mut Agent,
    function: &Object,
    mut frame: Frame,
    to: Register,
    flags: CallFlags,
) -> Completion<Flow> {
    agent.require_stack_room()?;
    let mut return_to = ReturnTo::Register(to);
    // Under `new`, the caller still has to check what it is given.
    if flags.contains(CallFlags::TAIL) && agent.context().new_target.is_none() {
        return_to = agent.context().return_to;
        frame = prepare_for_tail_call(agent, frame);
    }
    match enter(agent, function, frame, None, return_to) {
        Ok(()) => Ok(Flow::Continue),
        Err(abrupt) => deliver(agent, return_to, Err(abrupt)),
    }
}

/// Pops the running context, and moves the call that it was about to make down into its registers.
///
/// <https://tc39.es/ecma262/#sec-preparefortailcall>
#[doc(alias = "PrepareForTailCall")]
fn prepare_for_tail_call(agent: &mut Agent, frame: Frame) -> Frame {
    let moved = Frame { base: agent.context().base as usize, ..frame };
    for offset in THIS_AT..ARGUMENTS_AT + frame.count {
        agent.registers.swap(moved.base + offset, frame.base + offset);
    }
    let context = agent.context_mut();
    context.base = moved.arguments().end as u32;
    context.top = context.top.max(frame.arguments().end as u32);
    agent.pop_context("sec-preparefortailcall", Exit::TailCall);
    moved
}

/// In a literal run the caller keeps its copy, so that a state shows what a built-in is working on.
#[inline(always)]
fn hand_over(agent: &mut Agent, register: usize) -> Value {
    let (mode, value) = (agent.mode(), &mut agent.registers[register]);
    if mode == Mode::Literal { value.clone() } else { take(value) }
}

fn arguments_in(agent: &mut Agent, frame: Frame) -> ArgumentList {
    let mut arguments = ArgumentList::with_capacity(frame.count);
    frame.arguments().for_each(|register| arguments.push(hand_over(agent, register)));
    arguments
}

fn argument_list(agent: &mut Agent, frame: Frame, flags: CallFlags) -> Completion<ArgumentList> {
    let arguments = arguments_in(agent, frame);
    if flags.contains(CallFlags::SPREAD) { list_from(agent, &arguments[0]) } else { Ok(arguments) }
}

fn list_from(agent: &mut Agent, array_like: &Value) -> Completion<ArgumentList> {
    create_list_from_array_like(agent, array_like, |_, _| Ok(())).map(SmallVec::from_vec)
}

/// A call that spreads, may be a direct eval, or goes through `call`, `apply` or a bound function.
///
/// Those three only rearrange the arguments and make a tail call. Doing that here keeps the call in this loop.
#[inline(never)]
fn call_indirectly(
    agent: &mut Agent,
    mut function: Object,
    frame: Frame,
    to: Register,
    flags: CallFlags,
) -> Completion<Flow> {
    let (mut this, mut arguments) = (hand_over(agent, frame.base + THIS_AT), argument_list(agent, frame, flags)?);
    if flags.contains(CallFlags::EVAL) && agent.realm().is_intrinsic(&function, &builtins::eval::EVAL) {
        let call = EvalCall::Direct(flags.contains(CallFlags::STRICT).into());
        let result = agent.descend(|agent| perform_eval(agent, arguments.first().unwrap_or(Value::UNDEFINED), call));
        return deliver(agent, ReturnTo::Register(to), result);
    }
    loop {
        if let Some(bound) = function.slots::<BoundFunction>() {
            arguments.insert_many(0, bound.arguments.iter().cloned());
            (this, function) = (bound.this.clone(), bound.target.clone());
        } else if let Some(target) = this.as_callable().filter(|_| function.has_flag(Flags::FORWARDS_CALL)).cloned() {
            this = if arguments.is_empty() { Value::Undefined } else { arguments.remove(0) };
            arguments = forward(agent, &function, arguments)?;
            function = target;
        } else if function.as_function().is_some() {
            let frame = Frame::fill(agent, frame.base, this, arguments.into_iter());
            return call_function(agent, &function, frame, to, flags);
        } else {
            let result = function.call(agent, &this, &arguments);
            return deliver(agent, ReturnTo::Register(to), result);
        }
    }
}

/// The arguments that `call` or `apply` passes on, worked out in a context that then makes way for the call.
fn forward(agent: &mut Agent, forwarder: &Object, arguments: ArgumentList) -> Completion<ArgumentList> {
    let context = ExecutionContext::new(agent, ContextKind::Builtin, Owner::Function(forwarder.clone()));
    agent.push_context(context, "sec-builtincallorconstruct")?;
    let result = match arguments.first().filter(|list| !list.is_nullish()) {
        _ if agent.realm().is_intrinsic(forwarder, &builtins::function::CALL) => Ok(arguments),
        Some(list) => list_from(agent, list),
        None => Ok(ArgumentList::new()),
    };
    agent.pop_context("sec-preparefortailcall", result.as_ref().map_or_else(Exit::from, |_| Exit::TailCall));
    result
}

/// With [`CallFlags::THIS`], NewTarget is in the register after the constructor, as for `super(...)`.
pub(super) fn construct_instruction(
    agent: &mut Agent,
    to: Register,
    callee: Register,
    count: Count,
    flags: CallFlags,
) -> Completion<Flow> {
    let mut frame = Frame { base: agent.context().base as usize + usize::from(callee), count: count.0.into() };
    let constructor = match take(&mut agent.registers[frame.base]) {
        Value::Object(constructor) if constructor.is_constructor() => constructor,
        other => return Err(callee_error(agent, &other, "a constructor")),
    };
    let passed =
        take(&mut agent.registers[frame.base + THIS_AT]).into_object().filter(|_| flags.contains(CallFlags::THIS));
    let new_target = passed.unwrap_or_else(|| constructor.clone());
    if constructor.as_function().is_none() {
        let arguments = argument_list(agent, frame, flags)?;
        let result = constructor.construct(agent, &arguments, &new_target);
        return deliver(agent, ReturnTo::Register(to), result.map(Value::Object));
    }
    let this = this_for_construct(agent, &constructor, &new_target)?;
    if flags.contains(CallFlags::SPREAD) {
        let arguments = argument_list(agent, frame, flags)?;
        frame = Frame::fill(agent, frame.base, this, arguments.into_iter());
    } else {
        agent.registers[frame.base + THIS_AT] = this;
    }
    agent.require_stack_room()?;
    enter(agent, &constructor, frame, Some(new_target), ReturnTo::Register(to))?;
    Ok(Flow::Continue)
}

/// Says that the callee is not `expected`, quoting it from the source where that helps.
#[cold]
fn callee_error(agent: &Agent, callee: &Value, expected: &str) -> Abrupt {
    let context = agent.context();
    match context.code.as_ref().and_then(|code| code.callee_text(context.pc - 1)) {
        Some(text) => agent.type_error(format_args!("{text} is not {expected}")),
        None => agent.type_error(format_args!("{callee} is not {expected}")),
    }
}
