//! Running what waits, once the stack is empty. Which task is next is up to `node::phases` or `browser::turns`.

mod checkpoint;
pub(super) mod queues;
pub(super) mod rejections;
pub(super) mod tasks;
pub(super) mod time;
pub(super) mod uncaught;

use std::cell::{Cell, RefCell};
use std::time::Duration;

pub(super) use self::checkpoint::{drain, perform_checkpoint};
pub(crate) use self::queues::Queue;
use self::tasks::{Lane, Place, Task, TaskId, rank_of};
pub(super) use self::time::Time;
use super::node::phases::Phases;
use super::promises::outcome;
use super::{Error, Exception, HostKind, browser};
use crate::model::builtins::atomics;
use crate::model::builtins::promise::PromiseData;
use crate::model::events::Turn;
use crate::model::execution::{Agent, Job};
use crate::model::types::{Completion, Value};

/// How long the loop sleeps between looks at the limits.
const NAP: Duration = Duration::from_millis(10);
const FUEL_PER_NAP: u64 = 100_000;
/// This many tasks, each queued by the one before, take a millisecond if nothing else makes time pass.
const GENERATIONS_PER_MILLISECOND: u32 = 20;

#[derive(Default)]
pub(super) struct EventLoop {
    time: RefCell<time::LoopTime>,
    pub(super) phases: RefCell<Phases>,
    pub(super) turns: browser::turns::Turns,
    /// The phase of the task that is running, or whose microtasks are.
    phase: Cell<Option<&'static str>>,
    /// That task's nesting, if it is a timer.
    pub(super) nesting: Cell<u32>,
    /// When that task was due, if it is timed.
    pub(super) due: Cell<Time>,
    /// The id at which the next generation of tasks begins, and how many there have been since the last wait.
    generations: Cell<(TaskId, u32)>,
    pub(super) follows_module: Cell<bool>,
}

/// What a host's loop finds to do.
pub(super) enum Next {
    /// The first ready task, in this phase.
    Run(&'static str),
    Sleep(Time),
    Nothing,
}

impl Agent {
    /// Runs jobs, timers and other tasks until none is left. After an error it can be called again, and goes on.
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

    /// How long [`Agent::run_next_task`] would wait by the agent's clock, if there is a task for it.
    pub fn time_to_next_task(&self) -> Option<Duration> {
        let tasks = &self.host().queues.borrow().tasks;
        let due = match tasks.first_ready() {
            Some((_, task, _)) => task.due.unwrap_or_default().by_clock,
            None if !tasks.is_alive() => return None,
            None if tasks.has_untimed_sleepers() => Duration::ZERO,
            None => [Lane::Clock, Lane::Frame].iter().filter_map(|it| Some(tasks.first_due(*it)?.by_clock)).min()?,
        };
        Some(due.saturating_sub(self.host().clock.elapsed()))
    }

    /// Waits for the task that the host runs next, and runs it with the microtasks that follow it.
    /// Answers whether there was one.
    pub fn run_next_task(&mut self) -> Result<bool, Error> {
        self.within_limits(|agent| {
            perform_checkpoint(agent)?;
            if !agent.stack.is_empty() {
                return Ok(false);
            }
            let Some(phase) = wait_for_task(agent)? else { return Ok(false) };
            let result = run_ready_task(agent, phase).and_then(|()| perform_checkpoint(agent));
            agent.host().event_loop.phase.set(None);
            agent.host().event_loop.nesting.set(0);
            result.map(|()| true)
        })
    }

    /// Counts all the time that has passed, as after waiting for a user's input, however briefly.
    pub fn catch_up_with_clock(&mut self) {
        let clock = &self.host().clock;
        self.host().event_loop.time.borrow_mut().reach(clock.elapsed(), clock);
    }

    /// The phase of the host's loop, while a task or its microtasks run.
    pub(crate) fn loop_phase(&self) -> Option<&'static str> {
        self.host().event_loop.phase.get()
    }
}

/// The time from which a delay that is set now counts.
pub(super) fn now(agent: &Agent) -> Time {
    agent.host().event_loop.time.borrow_mut().now(&agent.host().clock)
}

/// Adds a timer's task.
pub(super) fn schedule(agent: &Agent, job: Job, due: Time, delay: Duration, clause: Option<&'static str>) -> TaskId {
    let task = Task::new(Queue::Task, job).timed(due, delay, agent.host().event_loop.nesting.get().saturating_add(1));
    match agent.host().kind {
        HostKind::Browser if delay.is_zero() => browser::turns::post(agent, task, clause),
        host => {
            let leeway = if host == HostKind::Browser { browser::turns::leeway(delay) } else { Duration::ZERO };
            queues::add_task(agent, task, Place::Asleep(Lane::Clock, rank_of(due.after(leeway).by_loop)), clause)
        }
    }
}

fn run_ready_task(agent: &mut Agent, phase: &'static str) -> Result<(), Error> {
    loop {
        let Some((task, why)) = take_ready_task(agent) else { return Ok(()) };
        let (event_loop, list) = (&agent.host().event_loop, (task.queue, task.delay));
        event_loop.phase.set(Some(phase).filter(|_| agent.host().kind != HostKind::None));
        event_loop.nesting.set(task.nesting);
        event_loop.due.set(task.due.unwrap_or_default());
        let (due, turn) = (task.due_by_loop(), Turn { phase: agent.loop_phase(), why });
        let Err(abrupt) = task.job.run(agent, task.queue.as_str(), due, turn) else { return Ok(()) };
        uncaught::offer(agent, abrupt.into(), uncaught::Origin::Throw)?;
        // Node takes up the same list again where it was, with no checkpoint first.
        let next = agent.host().queues.borrow().tasks.first_ready().map(|(_, task, _)| (task.queue, task.delay));
        if agent.host().kind != HostKind::Node || next != Some(list) {
            return Ok(());
        }
        wait_for_task(agent)?;
    }
}

fn take_ready_task(agent: &Agent) -> Option<(Task, &'static str)> {
    let (host, tasks) = (agent.host(), &mut agent.host().queues.borrow_mut().tasks);
    let (id, why) = tasks.first_ready().map(|(id, _, why)| (id, why))?;
    let (start, count) = host.event_loop.generations.get();
    if id >= start {
        host.event_loop.generations.set((tasks.new_id(), (count + 1) % GENERATIONS_PER_MILLISECOND));
        if count + 1 == GENERATIONS_PER_MILLISECOND {
            host.event_loop.time.borrow_mut().count_short_tasks(&host.clock);
        }
    }
    Some((tasks.remove(id)?, why))
}

/// Waits until a task may run, and gives its phase. With none, no other agent could bring one about either.
fn wait_for_task(agent: &Agent) -> Completion<Option<&'static str>> {
    let (host, time) = (agent.host(), &agent.host().event_loop.time);
    loop {
        // Asked first, since an agent may notify this one just before it ends.
        let has_company = host.membership.has_company();
        let may_be_notified = has_company & atomics::waiter_list::collect_notifications(agent);
        host.queues.borrow_mut().tasks.drop_obsolete();
        let now = time.borrow_mut().between_tasks(&host.clock);
        let next = match host.kind {
            HostKind::Browser => browser::turns::next(agent, now),
            kind => host.event_loop.phases.borrow_mut().next(&mut host.queues.borrow_mut().tasks, now, kind),
        };
        let (due, phase) = match next {
            Next::Run(phase) => match host.queues.borrow().tasks.first_ready() {
                Some((_, task, _)) if task.job.is_obsolete() => continue,
                Some((_, Task { due: Some(due), .. }, _)) => (*due, Some(phase)),
                _ => return Ok(Some(phase)),
            },
            Next::Sleep(due) => {
                host.event_loop.generations.take();
                (due, None)
            }
            Next::Nothing if may_be_notified => {
                nap(agent, None)?;
                continue;
            }
            Next::Nothing => return Ok(None),
        };
        let has_come = nap(agent, Some(due.by_clock))?;
        time.borrow_mut().reach(if has_come { due.by_loop } else { now }, &host.clock);
        if has_come && phase.is_some() {
            return Ok(phase);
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
