//! A faster way through bytecode. Whatever it cannot do at once, it leaves to the model's own step.

mod access;
mod entering;
mod forwarding;
mod inner_loop;
mod operators;
mod specialization;
mod specializing;
mod step;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::mem::{ManuallyDrop, swap};

use inner_loop::Pause;
pub(crate) use operators::Typeof;
pub(crate) use specialization::Heat;
pub(crate) use step::execute_optimized;

use crate::model::bytecode::Instruction;
use crate::model::execution::Agent;
use crate::model::machine::{Flow, call_instruction, execute_last, leave_environment, return_instruction, run_by};
use crate::model::objects::Object;
use crate::model::types::{Completion, Value};

/// Runs the context on top of the stack until it ends or is suspended.
#[inline]
pub(crate) fn run(agent: &mut Agent) -> Option<Completion<Value>> {
    Some(run_by(agent, |agent| advance(agent, None)))
}

/// All of \[\[Call]], for a caller in Rust.
#[inline(always)]
pub(crate) fn call(
    agent: &mut Agent,
    function: &Object,
    this: &Value,
    arguments: &[Value],
) -> Option<Completion<Value>> {
    entering::admit_call(agent, function, this)?;
    let call = entering::FromRust { function, this, arguments };
    let unmade = Cell::new(Some(&call));
    Some(run_by(agent, |agent| advance(agent, unmade.take())))
}

/// Takes the registers out of the agent, so that `work` can change them while it asks the rest of the agent.
#[inline(always)]
fn with_registers<T>(agent: &mut Agent, work: impl FnOnce(&mut Agent, &mut Vec<Value>) -> T) -> T {
    let mut registers = ManuallyDrop::new(Vec::new());
    swap(&mut agent.stack.registers, &mut registers);
    let result = work(agent, &mut registers);
    swap(&mut agent.stack.registers, &mut registers);
    result
}

/// First makes the call, if there is one.
#[inline(never)]
fn advance(agent: &mut Agent, mut call: Option<&entering::FromRust<'_>>) -> Completion<Flow> {
    loop {
        let flow = match with_registers(
            agent,
            #[inline(always)]
            |agent, registers| {
                if let Some(call) = call.take() {
                    call.enter(agent, registers);
                }
                go_on(agent, registers)
            },
        ) {
            Ok(result) => return Ok(Flow::Leave(Ok(result))),
            Err(pause) => leave_to_model(agent, pause)?,
        };
        if let Flow::Leave(_) = flow {
            return Ok(flow);
        }
    }
}

/// Runs the inner loop, in one context after another. Gives a result for Rust, or what only the model can do.
#[inline(always)]
fn go_on(agent: &mut Agent, registers: &mut Vec<Value>) -> Result<Value, Pause> {
    loop {
        let mut call = entering::Call::NONE;
        let pause = inner_loop::run(agent, registers, &mut call);
        let done = match pause {
            Pause::Call => entering::call(agent, registers, call),
            Pause::Construct => entering::construct(agent, registers, call),
            Pause::Getter => entering::call_getter(agent, registers),
            Pause::Setter => entering::call_setter(agent, registers),
            Pause::Return => match entering::leave(agent, registers, call.to) {
                Some(Some(result)) => return Ok(result),
                left => left.map(drop),
            },
            Pause::EnterRecord => step::enter_record(agent),
            Pause::LeaveRecord => {
                leave_environment(agent);
                continue;
            }
            Pause::CopyRecord => {
                step::copy_record(agent);
                continue;
            }
            Pause::Step | Pause::OutOfFuel | Pause::Reconsider => None,
        };
        done.ok_or(pause)?;
    }
}

#[inline(never)]
fn leave_to_model(agent: &mut Agent, pause: Pause) -> Completion<Flow> {
    match (pause, last_instruction(agent)) {
        (Pause::OutOfFuel, _) => agent.meter.check().map(|()| Flow::Continue),
        (Pause::Reconsider, _) => agent.burn(0).and_then(|()| specializing::reconsider(agent)),
        (_, Some(Instruction::Call { to, callee, count, flags })) => call_instruction(agent, to, callee, count, flags),
        (_, Some(Instruction::Return { value })) => return_instruction(agent, value),
        _ => execute_last(agent),
    }
}

/// The instruction that the running context has just passed.
#[inline(always)]
fn last_instruction(agent: &Agent) -> Option<Instruction> {
    let context = agent.stack.running();
    context.code.as_ref()?.instructions.borrow().get((context.pc as usize).wrapping_sub(1)).copied()
}
