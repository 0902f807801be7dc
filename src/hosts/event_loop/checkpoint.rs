//! What runs after every script and task, before the loop looks at any other task.

use super::{Queue, rejections, uncaught};
use crate::hosts::{Error, error};
use crate::model::builtins::weak;
use crate::model::events::Turn;
use crate::model::execution::Agent;

/// Drains the nextTick and microtask queues, and then reports what has failed with nothing to handle it.
pub(in crate::hosts) fn perform_checkpoint(agent: &mut Agent) -> Result<(), Error> {
    if !agent.stack.is_empty() {
        return Ok(());
    }
    agent.within_limits(|agent| {
        error::free_released();
        // Node evaluates a module inside a microtask, so the rest of that queue comes before the ticks.
        let mut are_ticks_first = !agent.host().event_loop.follows_module.take();
        loop {
            if are_ticks_first {
                drain(agent, Queue::NextTick)?;
            }
            are_ticks_first = true;
            drain(agent, Queue::Microtask)?;
            // A stop that was asked for during the last statement has not been noticed yet.
            if let Some(halt) = agent.meter.halted() {
                return Err(Error::Halted(halt));
            }
            if let Err(error) = agent.host().unfinished_modules.report_finished() {
                uncaught::offer(agent, error, uncaught::Origin::Promise)?;
            } else if !agent.host().queues.borrow().has_next_ticks() && !rejections::report(agent)? {
                return Ok(());
            }
        }
    })
}

pub(in crate::hosts) fn drain(agent: &mut Agent, queue: Queue) -> Result<(), Error> {
    loop {
        // The script or job before this one has ended.
        weak::finish_job(agent);
        let mut queues = agent.host().queues.borrow_mut();
        let Some(job) = queues.take(queue) else { return Ok(()) };
        let why = match queue {
            Queue::NextTick => "the oldest tick",
            _ if queues.has_next_ticks() => "the oldest microtask, for ticks wait until none is left",
            _ => "the oldest microtask",
        };
        drop(queues);
        if let Err(abrupt) = job.run(agent, queue.as_str(), None, Turn { phase: agent.loop_phase(), why }) {
            uncaught::offer(agent, abrupt.into(), uncaught::Origin::Throw)?;
        }
    }
}
