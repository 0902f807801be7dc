//! The instructions that call and construct: from registers to whichever kind of function is there.

use std::mem::take;

use smallvec::SmallVec;

use super::calls::{ARGUMENTS_AT, Frame, Operands, THIS_AT, begin_call, begin_construct};
use super::literals::list_items;
use super::{EvalCall, Flow, deliver, perform_eval};
use crate::model::builtins;
use crate::model::bytecode::{CallFlags, Count, Register};
use crate::model::door::shortcut;
use crate::model::events::{Ending, Operation, OperationKind, opening, operation, spec};
use crate::model::execution::{Agent, ContextKind, ExecutionContext, Exit, Owner, ReturnTo};
use crate::model::objects::bound_function::BoundFunction;
use crate::model::objects::{Arguments, Flags, Object};
use crate::model::operations::{
    ElementTypes, call, construct, create_list_from_array_like, if_constructor, is_callable,
};
use crate::model::types::{Abrupt, Completion, Value};

type ArgumentList = SmallVec<[Value; 4]>;

/// EvaluateCall from step 4, or a direct eval.
#[inline(always)]
pub(crate) fn call_instruction(
    agent: &mut Agent,
    to: Register,
    callee: Register,
    count: Count,
    flags: CallFlags,
) -> Completion<Flow> {
    #[cfg_attr(feature = "model-only", expect(unused_mut, reason = "the shortcut can change both"))]
    let mut frame = Frame { base: agent.stack.running().base as usize + usize::from(callee), count: count.0.into() };
    if !flags.contains(CallFlags::THIS) {
        agent.stack.registers[frame.base + THIS_AT].set(Value::Undefined);
    }
    #[cfg_attr(feature = "model-only", expect(unused_mut, reason = "the shortcut can change both"))]
    let mut function = match take(&mut agent.stack.registers[frame.base]) {
        Value::Object(function) => function,
        other => return Err(callee_error(agent, &other, "a function")),
    };
    shortcut!(calls::call_directly(agent, &mut function, &mut frame, to, flags));
    call_object(agent, function, frame, to, flags)
}

#[inline(never)]
fn call_object(agent: &mut Agent, function: Object, frame: Frame, to: Register, flags: CallFlags) -> Completion<Flow> {
    if flags.contains(CallFlags::EVAL) && agent.realm().is_intrinsic(&function, &builtins::eval::EVAL) {
        let (arguments, call) =
            (argument_list(agent, frame, flags), EvalCall::Direct(flags.contains(CallFlags::STRICT).into()));
        let result = arguments
            .first()
            .map_or(Ok(Value::Undefined), |source| agent.recurse(|agent| perform_eval(agent, source, call)));
        return deliver(agent, ReturnTo::Register(to), result);
    }
    let is_callable =
        if flags.contains(CallFlags::PLAIN) { function.is_callable() } else { is_callable(agent, &function) };
    if !is_callable {
        return Err(callee_error(agent, &function.into(), "a function"));
    }
    if function.as_function().is_some() && !flags.contains(CallFlags::SPREAD) {
        return call_function(agent, &function, frame, to, flags);
    }
    let (this, arguments) = (hand_over(agent, frame.base + THIS_AT), argument_list(agent, frame, flags));
    call_with_list(agent, function, this, arguments, frame.base, to, flags)
}

/// PrepareForTailCall, if that applies, and then Call, for a function whose body runs in this loop.
#[inline(never)]
fn call_function(
    agent: &mut Agent,
    function: &Object,
    frame: Frame,
    to: Register,
    flags: CallFlags,
) -> Completion<Flow> {
    let (frame, return_to) = make_way(agent, frame, to, flags)?;
    if agent.is_watched() {
        enter_call(agent, function, frame.this(agent), frame.values(agent));
    }
    proceed(agent, function, frame, return_to)
}

/// [`call_function`], in a run that no one can watch.
#[inline(always)]
pub(crate) fn call_in_place(
    agent: &mut Agent,
    function: &Object,
    frame: Frame,
    to: Register,
    flags: CallFlags,
) -> Completion<Flow> {
    let (frame, return_to) = make_way(agent, frame, to, flags)?;
    proceed(agent, function, frame, return_to)
}

/// Where the call will stand, and who gets its result.
#[inline(always)]
fn make_way(agent: &mut Agent, frame: Frame, to: Register, flags: CallFlags) -> Completion<(Frame, ReturnTo)> {
    agent.require_stack_room()?;
    let caller = agent.stack.running();
    // Under `new`, the caller still has to check what it is given.
    if !flags.contains(CallFlags::TAIL) || caller.new_target.is_some() {
        return Ok((frame, ReturnTo::Register(to)));
    }
    let (caller, return_to) = (caller.id, caller.return_to);
    let frame = prepare_for_tail_call(agent, frame);
    if agent.is_watched() {
        agent.leave_context_operations(caller, Ending::TailCall);
        agent.leave_instruction(Ending::TailCall);
    }
    Ok((frame, return_to))
}

#[inline(always)]
fn proceed(agent: &mut Agent, function: &Object, frame: Frame, return_to: ReturnTo) -> Completion<Flow> {
    match begin_call(agent, function, frame, return_to) {
        Ok(()) => Ok(Flow::Continue),
        Err(abrupt) => deliver(agent, return_to, Err(abrupt)),
    }
}

/// Steps 1 and 2 of Call, which then stays open while the machine does the function's \[\[Call]].
#[spec(opening, "Call", "sec-call")]
fn enter_call(agent: &Agent, function: &Object, this: &Value, arguments: &[Value]) {
    is_callable(agent, function);
}

/// Pops the running context, and moves the call that it was about to make down into its registers.
#[spec(operation, "PrepareForTailCall"(), "sec-preparefortailcall", gives = unused)]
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

fn argument_list(agent: &mut Agent, frame: Frame, flags: CallFlags) -> ArgumentList {
    let arguments = arguments_in(agent, frame);
    match arguments.first().and_then(Value::as_object).filter(|_| flags.contains(CallFlags::SPREAD)) {
        Some(list) => SmallVec::from_vec(list_items(list)),
        None => arguments,
    }
}

/// Call, with the arguments in a list.
///
/// `call`, `apply` and a bound function only rearrange the arguments and make a tail call. Doing their steps here keeps
/// that call in this loop.
fn call_with_list(
    agent: &mut Agent,
    mut function: Object,
    mut this: Value,
    mut arguments: ArgumentList,
    base: usize,
    to: Register,
    flags: CallFlags,
) -> Completion<Flow> {
    loop {
        if let Some(bound) = function.slots::<BoundFunction>() {
            enter_call(agent, &function, &this, &arguments);
            agent.enter_instruction(
                || {
                    Operation::new(
                        "[[Call]]",
                        "sec-bound-function-exotic-objects-call-thisargument-argumentslist",
                        OperationKind::Method,
                    )
                },
                &[&function, &this, &&*arguments],
            );
            agent.burn(1 + (bound.arguments.len() + arguments.len()) as u64 / 16)?;
            arguments.insert_many(0, bound.arguments.iter().cloned());
            (this, function) = (bound.this.clone(), bound.target.clone());
        } else if let Some(target) = this.as_callable().filter(|_| function.has_flag(Flags::FORWARDS_CALL)).cloned() {
            enter_call(agent, &function, &this, &arguments);
            (this, arguments) = forward(agent, &function, &this, arguments)?;
            function = target;
        } else if function.as_function().is_some() {
            let frame = Frame::fill(agent, base, this, arguments.into_iter());
            return call_function(agent, &function, frame, to, flags);
        } else {
            let result = call(agent, &function, &this, &arguments);
            return deliver(agent, ReturnTo::Register(to), result);
        }
    }
}

/// The `this` and the arguments that `call` or `apply` passes on, worked out in a context that then makes way.
#[inline(never)]
fn forward(
    agent: &mut Agent,
    forwarder: &Object,
    target: &Value,
    mut arguments: ArgumentList,
) -> Completion<(Value, ArgumentList)> {
    agent.enter_instruction(
        || {
            Operation::new(
                "[[Call]]",
                "sec-built-in-function-objects-call-thisargument-argumentslist",
                OperationKind::Method,
            )
        },
        &[forwarder, target, &&*arguments],
    );
    agent.enter_instruction(
        || Operation::new("BuiltinCallOrConstruct", "sec-builtincallorconstruct", OperationKind::Operation),
        &[forwarder, target, &&*arguments, Value::UNDEFINED],
    );
    let context = ExecutionContext::new(agent, ContextKind::Builtin, Owner::Function(forwarder.clone()));
    let id = context.id;
    agent.push_context(context, "sec-builtincallorconstruct")?;
    // Only now is the current realm that of the function.
    let is_call = agent.realm().is_intrinsic(forwarder, &builtins::function::CALL);
    let operation = || {
        if is_call {
            Operation::new("Function.prototype.call", "sec-function.prototype.call", OperationKind::Builtin)
        } else {
            Operation::new("Function.prototype.apply", "sec-function.prototype.apply", OperationKind::Builtin)
        }
    };
    agent.enter_instruction(
        operation,
        &[&Arguments { this: target, values: &arguments, new_target: None, function: forwarder }],
    );
    is_callable(agent, target);
    let this = if arguments.is_empty() { Value::Undefined } else { arguments.remove(0) };
    let result = match arguments.first().filter(|list| !list.is_nullish()) {
        _ if is_call => Ok(arguments),
        Some(list) => create_list_from_array_like(agent, list, ElementTypes::All).map(SmallVec::from_vec),
        None => Ok(ArgumentList::new()),
    };
    let exit = result.as_ref().map_or_else(Exit::from, |_| Exit::TailCall);
    if result.is_ok() {
        leave_for_tail_call(agent)
    } else {
        agent.pop_context("sec-preparefortailcall", exit)
    }
    if agent.is_watched() {
        agent.leave_context_operations(id, exit.into());
    }
    Ok((this, result?))
}

/// For a built-in's context, which has no registers.
#[spec(operation, "PrepareForTailCall", "sec-preparefortailcall")]
fn leave_for_tail_call(agent: &mut Agent) {
    agent.pop_context("sec-preparefortailcall", Exit::TailCall);
}

/// With [`CallFlags::THIS`], NewTarget is in the register after the constructor, as for `super(...)`.
pub(super) fn construct_instruction(
    agent: &mut Agent,
    to: Register,
    callee: Register,
    count: Count,
    flags: CallFlags,
) -> Completion<Flow> {
    let frame = Frame { base: agent.stack.running().base as usize + usize::from(callee), count: count.0.into() };
    let constructor = take(&mut agent.stack.registers[frame.base]);
    let Some(constructor) = if_constructor(agent, &constructor) else {
        return Err(callee_error(agent, &constructor, "a constructor"));
    };
    let passed = take(&mut agent.stack.registers[frame.base + THIS_AT])
        .into_object()
        .filter(|_| flags.contains(CallFlags::THIS));
    if constructor.as_function().is_none() {
        let arguments = argument_list(agent, frame, flags);
        let result = construct(agent, constructor, &arguments, passed.as_ref());
        return deliver(agent, ReturnTo::Register(to), result.map(Value::Object));
    }
    let spread = flags.contains(CallFlags::SPREAD).then(|| argument_list(agent, frame, flags));
    let arguments = spread.as_deref().map_or(Operands::InPlace(frame), Operands::Listed);
    let new_target = enter_construct(agent, constructor, arguments, passed);
    begin_construct(agent, constructor, arguments, new_target, ReturnTo::Register(to))?;
    Ok(Flow::Continue)
}

/// Step 1 of Construct, which then stays open while the machine does the function's \[\[Construct]].
#[spec(opening, "Construct"(constructor, arguments.values(agent), optional(&new_target)), "sec-construct")]
#[inline(always)]
fn enter_construct(agent: &Agent, constructor: &Object, arguments: Operands<'_>, new_target: Option<Object>) -> Object {
    new_target.unwrap_or_else(|| constructor.clone())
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
