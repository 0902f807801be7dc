//! A faster way through bytecode. Whatever it cannot do at once, it leaves to the model's own step.

mod fast_cases;
mod inner_loop;
mod specialization;
mod specializing;
mod step;
#[cfg(test)]
mod tests;

use inner_loop::Pause;
pub(crate) use specialization::Heat;
pub(crate) use step::execute_optimized;

use crate::model::execution::Agent;
use crate::model::machine::{Flow, call_instruction, execute_last, return_instruction, run_by};
use crate::model::types::{Completion, Value};

/// Runs the context on top of the stack until it ends or is suspended.
// WebAssembly's stack is small, and a literal run must not carry this loop's frame at each level of nesting.
#[cfg_attr(target_family = "wasm", inline(never))]
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn run(agent: &mut Agent) -> Option<Completion<Value>> {
    #[allow(clippy::redundant_closure, reason = "a function passed by name is not inlined into the loop")]
    Some(run_by(
        agent,
        #[inline(always)]
        |agent| advance(agent),
    ))
}

#[inline(always)]
fn advance(agent: &mut Agent) -> Completion<Flow> {
    match inner_loop::run(agent) {
        Pause::Call { to, callee, count, flags } => call_instruction(agent, to, callee, count, flags),
        Pause::Return { value } => return_instruction(agent, value),
        Pause::Step => execute_last(agent),
        Pause::OutOfFuel => agent.meter.check().map(|()| Flow::Continue),
        Pause::Reconsider => agent.burn(0).and_then(|()| specializing::reconsider(agent)),
    }
}
