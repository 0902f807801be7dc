//! The register machine that runs bytecode.
//!
//! A call from one JavaScript function to another pushes a context and stays in the same loop. The loop is
//! entered again only from Rust: by a built-in, a getter, a job, or a generator that resumes.

mod announcing;
mod bindings;
mod call_instructions;
mod calls;
mod classes;
mod functions;
mod instantiation;
mod iteration;
mod literals;
mod properties;
mod step;
mod suspension;
mod top_level;

pub(crate) use announcing::quote;
pub(crate) use bindings::{enter_environment, leave_environment, outwards, set_lexical_environment};
pub(crate) use call_instructions::{call_in_place, call_instruction};
pub(crate) use calls::{ARGUMENTS_AT, Frame, THIS_AT, call, construct, return_instruction};
pub(crate) use step::{Step, execute_in, execute_last, is_kind};
pub(crate) use suspension::{
    await_handler, continue_context, module_block_start, resume_after_await, run_suspended_context,
};
pub(crate) use top_level::{
    EvalCall, create_top_level_function, eval_in, instantiate_module, perform_eval, run_module, script_evaluation,
};

use crate::model::door::shortcut;
use crate::model::events;
use crate::model::execution::{Agent, ContextKind, ExecutionContext, ReturnTo};
use crate::model::types::{Abrupt, Completion, Value};

/// What the loop does after an instruction.
pub(crate) enum Flow {
    /// Goes on with the same context.
    Next,
    /// Goes on with whichever context is running now.
    Continue,
    /// Hands this completion to the Rust code that entered the loop.
    Leave(Completion<Value>),
}

/// Runs the context on top of the stack until it ends or is suspended.
fn run(agent: &mut Agent) -> Completion<Value> {
    shortcut!(machine::run(agent));
    run_by(agent, step::advance)
}

/// [`run`], in which `advance` does one instruction or more at a time.
#[inline(always)]
pub(crate) fn run_by(agent: &mut Agent, advance: impl Fn(&mut Agent) -> Completion<Flow>) -> Completion<Value> {
    loop {
        match advance(agent) {
            Ok(Flow::Next | Flow::Continue) => {}
            Ok(Flow::Leave(completion)) => return completion,
            Err(abrupt) => unwind(agent, abrupt)?,
        }
    }
}

/// Gives the result of a context that has left the stack to whoever waits for it.
#[inline(always)]
pub(crate) fn deliver(agent: &mut Agent, return_to: ReturnTo, result: Completion<Value>) -> Completion<Flow> {
    match return_to {
        ReturnTo::Native => Ok(Flow::Leave(result)),
        ReturnTo::Register(register) => {
            let index = agent.stack.running().base as usize + usize::from(register);
            agent.stack.registers[index].set(result?);
            Ok(Flow::Continue)
        }
        ReturnTo::Nowhere => result.map(|_| Flow::Continue),
    }
}

/// The clause that takes the running context off the stack when its code ends.
fn exit_clause(context: &ExecutionContext) -> &'static str {
    let coroutine = context.extras.as_ref().and_then(|extras| extras.coroutine.as_ref());
    match (context.kind, coroutine) {
        (_, Some(coroutine)) if coroutine.0.capability.borrow().is_some() => "sec-asyncblockstart",
        (ContextKind::Script, _) => top_level::SCRIPT_EVALUATION,
        (ContextKind::Eval, _) => top_level::PERFORM_EVAL,
        (ContextKind::Module, _) => top_level::EXECUTE_MODULE,
        (_, Some(_)) => suspension::start_clause(context),
        _ if context.new_target.is_some() => calls::CONSTRUCT,
        _ => calls::CALL,
    }
}

/// Pops contexts until one has a handler, or until the throw must go to Rust. Nothing handles a halt.
#[cold]
fn unwind(agent: &mut Agent, abrupt: Abrupt) -> Completion<()> {
    let abrupt = agent.pause_if_asked(abrupt.thrown()).err().unwrap_or(abrupt);
    loop {
        let context = agent.stack.running();
        let handler = context
            .code
            .as_ref()
            .filter(|_| agent.meter.halted().is_none())
            .and_then(|code| code.handler_at(context.pc));
        if let Some((handler, thrown)) = handler.zip(abrupt.thrown()) {
            if agent.is_watched() {
                agent.leave_operations_for_handler(context.id, handler.operation_depth, (&abrupt).into());
            }
            let exception = context.base as usize + usize::from(handler.exception);
            agent.stack.registers[exception] = thrown.value.clone();
            while agent.stack.running().scope_depth > handler.scope_depth {
                bindings::leave_environment(agent);
            }
            let context = agent.stack.running_mut();
            context.pc = handler.target.0;
            context.extras_mut().fresh_environment = None;
            let thrown_at = &mut context.extras_mut().thrown_at;
            thrown_at.retain(|(register, _)| *register != handler.exception);
            thrown_at.push((handler.exception, thrown.location.clone()));
            return Ok(());
        }
        let return_to = context.return_to;
        if agent.observation.is_observed() && abrupt.halt().is_some() {
            events::note_halted(agent, context);
        }
        if agent.is_watched() {
            agent.leave_context_operations(context.id, (&abrupt).into());
        }
        agent.pop_context(exit_clause(context), (&abrupt).into());
        if return_to == ReturnTo::Native {
            return Err(abrupt);
        }
    }
}
