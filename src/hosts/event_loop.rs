//! Running what waits, once the stack is empty.

use std::collections::BTreeMap;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::{Error, Exception, Queue, error};
use crate::ground::heap::bytes::Charge;
use crate::model::builtins::promise::{PromiseData, PromiseState};
use crate::model::builtins::{atomics, weak};
use crate::model::execution::{Agent, RejectionOperation};
use crate::model::objects::Object;
use crate::model::types::{Completion, Value};

/// How long the loop sleeps between looks at the limits.
const NAP: Duration = Duration::from_millis(10);
const FUEL_PER_NAP: u64 = 100_000;

/// The rejected promises that have no handler yet.
#[derive(Default)]
pub(super) struct Rejections {
    by_age: BTreeMap<u64, Object>,
    ages: FxHashMap<Object, u64>,
    last_age: u64,
    charge: Charge,
}

impl Rejections {
    pub(super) fn track(&mut self, promise: &Object, operation: RejectionOperation) {
        match operation {
            RejectionOperation::Reject => {
                self.last_age += 1;
                self.by_age.insert(self.last_age, promise.clone());
                self.ages.insert(promise.clone(), self.last_age);
                self.charge.set(self.ages.capacity() * 3 * size_of::<(u64, Object)>());
            }
            RejectionOperation::Handle => drop(self.ages.remove(promise).and_then(|age| self.by_age.remove(&age))),
        }
    }

    fn take_oldest(&mut self) -> Option<Object> {
        let (_, promise) = self.by_age.pop_first()?;
        self.ages.remove(&promise);
        Some(promise)
    }
}

/// A promise's value or reason, unless it is pending.
pub(super) fn outcome(promise: &Object) -> Option<Result<Value, Value>> {
    let data = promise.slots::<PromiseData>()?;
    match data.state.get() {
        PromiseState::Pending => None,
        PromiseState::Fulfilled => Some(Ok(data.result.borrow().clone())),
        PromiseState::Rejected => Some(Err(data.result.borrow().clone())),
    }
}

impl Agent {
    /// Runs jobs, timers and animation frames until none is left. After an error it can be called again, and goes on.
    ///
    /// Inside a native function it does nothing, since a job needs an empty stack.
    pub fn run_event_loop(&mut self) -> Result<(), Error> {
        while self.run_next_task()? {}
        if self.stack.is_empty() { self.host().unfinished_modules.report_stalled() } else { Ok(()) }
    }

    /// Runs the event loop until `value`, if it is a promise, has settled. A rejection is an uncaught exception.
    pub fn await_value(&mut self, value: Value) -> Result<Value, Error> {
        let Some(promise) = value.as_object().filter(|object| object.slots::<PromiseData>().is_some()) else {
            return Ok(value);
        };
        self.mark_as_handled(promise);
        perform_checkpoint(self)?;
        while outcome(promise).is_none() && self.run_next_task()? {}
        let settled = outcome(promise).ok_or(Error::UnsettledAwait(None))?;
        settled.map_err(|value| Error::Uncaught(Exception::of_reason(value)))
    }

    /// How long [`Agent::run_next_task`] would wait by the agent's clock, if a task or animation frame is scheduled.
    pub fn time_to_next_task(&self) -> Option<Duration> {
        Some(self.host().queues.borrow().earliest()?.saturating_sub(self.host().clock.elapsed()))
    }

    /// Waits for the task or animation frame that is due first, and runs it with the microtasks that follow it.
    /// Answers whether there was one.
    pub fn run_next_task(&mut self) -> Result<bool, Error> {
        self.within_limits(|agent| {
            perform_checkpoint(agent)?;
            if !agent.stack.is_empty() || !wait_for_task(agent)? {
                return Ok(false);
            }
            let task = agent.host().queues.borrow_mut().take_scheduled();
            if let Some(task) = task {
                task.job.run(agent, task.queue.as_str(), Some(agent.host().task_time()))?;
            }
            perform_checkpoint(agent).map(|()| true)
        })
    }
}

/// Waits until a task is due. Answers false if none is scheduled, and no other agent could bring one about.
fn wait_for_task(agent: &Agent) -> Completion<bool> {
    loop {
        // Asked first, since an agent may notify this one just before it ends.
        let has_company = agent.host().membership.has_company();
        let may_be_notified = has_company & atomics::waiting::collect_notifications(agent);
        agent.host().queues.borrow_mut().drop_obsolete();
        let earliest = agent.host().queues.borrow().earliest();
        if earliest.is_none() && !may_be_notified {
            return Ok(false);
        }
        if nap(agent, earliest)? {
            return Ok(true);
        }
    }
}

/// Blocks for a moment, and answers whether `deadline` has come. With none, it burns fuel as an endless loop does.
pub(super) fn nap(agent: &Agent, deadline: Option<Duration>) -> Completion<bool> {
    match deadline {
        Some(time) if agent.host().clock.approach(time, NAP) => return Ok(true),
        Some(_) => {}
        None => {
            std::thread::park_timeout(NAP);
            agent.burn(FUEL_PER_NAP)?;
        }
    }
    agent.meter.check().map(|()| false)
}

/// Drains the nextTick and microtask queues, and then reports what has failed with nothing to handle it.
pub(super) fn perform_checkpoint(agent: &mut Agent) -> Result<(), Error> {
    if !agent.stack.is_empty() {
        return Ok(());
    }
    agent.within_limits(|agent| {
        error::free_released();
        loop {
            drain(agent, Queue::NextTick)?;
            drain(agent, Queue::Microtask)?;
            if !agent.host().queues.borrow().has_next_ticks() {
                break;
            }
        }
        // A stop that was asked for during the last statement has not been noticed yet.
        if let Some(halt) = agent.meter.halted() {
            return Err(Error::Halted(halt));
        }
        agent.host().unfinished_modules.report_finished()?;
        let unhandled = agent.host().rejections.borrow_mut().take_oldest();
        match unhandled.as_ref().and_then(outcome) {
            Some(Err(value)) => Err(Error::UnhandledRejection(Exception::of_reason(value))),
            _ => Ok(()),
        }
    })
}

fn drain(agent: &mut Agent, queue: Queue) -> Completion<()> {
    loop {
        // The script or job before this one has ended.
        weak::finish_job(agent);
        let Some(job) = agent.host().queues.borrow_mut().take_immediate(queue) else { return Ok(()) };
        job.run(agent, queue.as_str(), None)?;
    }
}
