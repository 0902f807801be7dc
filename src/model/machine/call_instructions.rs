//! The instructions that call and construct: from registers to whichever kind of function is there.

use std::mem::take;

use smallvec::SmallVec;

use super::calls::{ARGUMENTS_AT, Frame, THIS_AT, enter, this_for_construct};
use super::{EvalCall, Flow, deliver, perform_eval};
use crate::model::builtins;
use crate::model::bytecode::{CallFlags, Count, Register};
use crate::model::door::{ask_optimizer, shortcut};
use crate::model::execution::{Agent, ContextKind, ExecutionContext, Exit, Owner, ReturnTo};
use crate::model::objects::bound_function::BoundFunction;
use crate::model::objects::builtin_function::BuiltinFunction;
use crate::model::objects::{Flags, Object, ObjectKind};
use crate::model::operations::{ElementTypes, create_list_from_array_like};
use crate::model::types::{Abrupt, Completion, Value};

type ArgumentList = SmallVec<[Value; 4]>;

#[inline(always)]
pub(crate) fn call_instruction(
    agent: &mut Agent,
    to: Register,
    callee: Register,
    count: Count,
    flags: CallFlags,
) -> Completion<Flow> {
    let mut frame = Frame { base: agent.stack.running().base as usize + usize::from(callee), count: count.0.into() };
    if !flags.contains(CallFlags::THIS) {
        agent.stack.registers[frame.base + THIS_AT].set(Value::Undefined);
    }
    let mut function = match take(&mut agent.stack.registers[frame.base]) {
        Value::Object(function) if function.is_callable() => function,
        other => return Err(callee_error(agent, &other, "a function")),
    };
    if !flags.intersects(CallFlags::SPREAD | CallFlags::EVAL) {
        if function.has_flag(Flags::FORWARDS_CALL)
            && let Some(target) = ask_optimizer!(calls::target_of_call(agent, &function, frame))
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

#[inline(never)]
fn call_builtin(agent: &mut Agent, function: &Object, builtin: &BuiltinFunction, frame: Frame) -> Completion<Value> {
    let this = hand_over(agent, frame.base + THIS_AT);
    let call = |agent: &mut Agent, arguments: &[Value]| {
        agent.recurse(|agent| builtin.call_or_construct(agent, function, &this, arguments, None))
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
    if flags.contains(CallFlags::TAIL) && agent.stack.running().new_target.is_none() {
        return_to = agent.stack.running().return_to;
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
    let moved = Frame { base: agent.stack.running().base as usize, ..frame };
    for offset in THIS_AT..ARGUMENTS_AT + frame.count {
        agent.stack.registers.swap(moved.base + offset, frame.base + offset);
    }
    let context = agent.stack.running_mut();
    context.base = moved.arguments().end as u32;
    context.top = context.top.max(frame.arguments().end as u32);
    agent.pop_context("sec-preparefortailcall", Exit::TailCall);
    moved
}

/// The caller keeps its copy, so that a state shows what a built-in is working on.
#[inline(always)]
fn hand_over(agent: &mut Agent, register: usize) -> Value {
    shortcut!(calls::take_register(agent, register));
    agent.stack.registers[register].clone()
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
    create_list_from_array_like(agent, array_like, ElementTypes::All).map(SmallVec::from_vec)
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
        let result = agent.recurse(|agent| perform_eval(agent, arguments.first().unwrap_or(Value::UNDEFINED), call));
        return deliver(agent, ReturnTo::Register(to), result);
    }
    loop {
        if let Some(bound) = function.slots::<BoundFunction>() {
            agent.burn(1 + (bound.arguments.len() + arguments.len()) as u64 / 16)?;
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
    let mut frame = Frame { base: agent.stack.running().base as usize + usize::from(callee), count: count.0.into() };
    let constructor = match take(&mut agent.stack.registers[frame.base]) {
        Value::Object(constructor) if constructor.is_constructor() => constructor,
        other => return Err(callee_error(agent, &other, "a constructor")),
    };
    let passed = take(&mut agent.stack.registers[frame.base + THIS_AT])
        .into_object()
        .filter(|_| flags.contains(CallFlags::THIS));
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
        agent.stack.registers[frame.base + THIS_AT] = this;
    }
    agent.require_stack_room()?;
    enter(agent, &constructor, frame, Some(new_target), ReturnTo::Register(to))?;
    Ok(Flow::Continue)
}

/// Says that the callee is not `expected`, quoting it from the source where that helps.
#[cold]
fn callee_error(agent: &Agent, callee: &Value, expected: &str) -> Abrupt {
    let context = agent.stack.running();
    match context.code.as_ref().and_then(|code| code.quoted_text(context.pc - 1)) {
        Some(text) => agent.type_error(format_args!("{text} is not {expected}")),
        None => agent.type_error(format_args!("{callee} is not {expected}")),
    }
}
