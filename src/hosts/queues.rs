//! The jobs that wait, and the order in which they leave.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::Host;
use crate::ground::heap::bytes::Charge;
use crate::ground::heap::{Trace, Tracer};
use crate::model::events::{Detail, Event, Op};
use crate::model::execution::{Agent, Job};

/// About what a waiting job takes, with its steps.
const BYTES_PER_JOB: usize = 192;

/// One of the host's queues.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Queue {
    /// Callbacks of `process.nextTick`.
    NextTick,
    /// Promise jobs, and callbacks of `queueMicrotask`.
    Microtask,
    /// Callbacks of `requestAnimationFrame`.
    AnimationFrame,
    /// Timers, and the language's own timeout jobs.
    Task,
}

impl Queue {
    /// Every queue.
    pub(crate) const ALL: [Queue; 4] = [Queue::NextTick, Queue::Microtask, Queue::AnimationFrame, Queue::Task];

    /// The name that events and states use.
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Queue::NextTick => "nextTick",
            Queue::Microtask => "microtask",
            Queue::AnimationFrame => "animationFrame",
            Queue::Task => "task",
        }
    }
}

/// A job in its queue.
#[derive(Clone, Copy)]
pub(crate) struct WaitingJob<'a> {
    /// Where it waits.
    pub(crate) queue: Queue,
    /// What it will do.
    pub(crate) job: &'a Job,
    /// For a task or an animation frame, when it is due, counted from the start of the run.
    pub(crate) due: Option<Duration>,
}

/// When a job is due, and then its age, which settles a tie.
type Rank = (Duration, u64);

pub(super) struct Scheduled {
    pub(super) queue: Queue,
    pub(super) job: Job,
    /// By the clock, which may be well ahead of the schedule.
    earliest: Duration,
    nesting: u32,
}

#[derive(Default)]
pub(super) struct Queues {
    next_ticks: VecDeque<Job>,
    microtasks: VecDeque<Job>,
    scheduled: BTreeMap<Rank, Scheduled>,
    /// A handle stays here while its job runs, so that an interval can cancel itself.
    handles: FxHashMap<u64, (Queue, Rank)>,
    last_handle: u64,
    last_age: u64,
    /// When the current task was due. Delays count from here, so the order never depends on the machine's speed.
    pub(super) now: Duration,
    /// How many tasks, each scheduled by the one before, led to the current one.
    pub(super) nesting: u32,
    charge: Charge,
}

impl Trace for Queues {
    fn trace(&self, tracer: &mut Tracer) {
        self.waiting().for_each(|waiting| waiting.job.trace(tracer));
    }
}

impl Queues {
    fn waiting(&self) -> impl Iterator<Item = WaitingJob<'_>> {
        let immediate = |queue| move |job| WaitingJob { queue, job, due: None };
        let scheduled = self.scheduled.iter().map(|(&(due, _), Scheduled { queue, job, .. })| WaitingJob {
            queue: *queue,
            job,
            due: Some(due),
        });
        let next_ticks = self.next_ticks.iter().map(immediate(Queue::NextTick));
        next_ticks.chain(self.microtasks.iter().map(immediate(Queue::Microtask))).chain(scheduled)
    }

    fn immediate(&mut self, queue: Queue) -> &mut VecDeque<Job> {
        if queue == Queue::NextTick { &mut self.next_ticks } else { &mut self.microtasks }
    }

    fn account(&self) {
        self.charge.set(BYTES_PER_JOB * (self.next_ticks.len() + self.microtasks.len() + self.scheduled.len()));
    }

    pub(super) fn take_immediate(&mut self, queue: Queue) -> Option<Job> {
        self.account();
        self.immediate(queue).pop_front()
    }

    pub(super) fn has_next_ticks(&self) -> bool {
        !self.next_ticks.is_empty()
    }

    /// What the clock must say before the first scheduled job may run.
    pub(super) fn earliest(&self) -> Option<Duration> {
        self.scheduled.first_key_value().map(|(_, first)| first.earliest)
    }

    pub(super) fn drop_obsolete(&mut self) {
        while let Some(first) = self.scheduled.first_entry().filter(|first| first.get().job.is_obsolete()) {
            first.remove();
        }
    }

    /// Makes the first scheduled job the current task.
    pub(super) fn take_scheduled(&mut self) -> Option<Scheduled> {
        let ((due, _), first) = self.scheduled.pop_first()?;
        (self.now, self.nesting) = (self.now.max(due), first.nesting);
        Some(first)
    }

    pub(super) fn new_handle(&mut self) -> u64 {
        self.last_handle += 1;
        self.last_handle
    }

    /// Forgets a handle of that queue, with its job if that still waits. Answers whether there was one.
    pub(super) fn cancel(&mut self, queue: Queue, handle: u64) -> bool {
        let Some(&(_, rank)) = self.handles.get(&handle).filter(|(its_queue, _)| *its_queue == queue) else {
            return false;
        };
        self.handles.remove(&handle);
        self.scheduled.remove(&rank);
        true
    }
}

impl Agent {
    /// Shows `visit` each waiting job. Within a queue, they come in the order in which they will run.
    pub(crate) fn each_waiting_job(&self, visit: impl FnMut(WaitingJob<'_>)) {
        self.host().queues.borrow().waiting().for_each(visit);
    }

    /// How many jobs are waiting.
    pub(crate) fn waiting_job_count(&self) -> usize {
        let queues = self.host().queues.borrow();
        queues.next_ticks.len() + queues.microtasks.len() + queues.scheduled.len()
    }

    /// Empties every queue. A halt leaves them as they are, so that their jobs run after the next program.
    pub fn discard_jobs(&mut self) {
        self.within_limits(|agent| {
            let queues = || agent.host().queues.borrow_mut();
            queues().handles.clear();
            while let Some(((due, _), Scheduled { queue, job, .. })) = { queues().scheduled.pop_first() } {
                announce_cancellation(agent, queue, &job, Some(due));
            }
            for queue in [Queue::NextTick, Queue::Microtask] {
                while let Some(job) = { queues().take_immediate(queue) } {
                    announce_cancellation(agent, queue, &job, None);
                }
            }
        });
    }

    /// Makes the delays of new timers count from the clock's present time, as after waiting for a user's input.
    pub fn catch_up_with_clock(&mut self) {
        let mut queues = self.host().queues.borrow_mut();
        (queues.now, queues.nesting) = (queues.now.max(self.host().clock.elapsed()), 0);
    }
}

impl Host {
    /// When the current task was due, counted from the start of the run.
    pub(super) fn task_time(&self) -> Duration {
        self.queues.borrow().now
    }
}

fn announce_cancellation(agent: &Agent, queue: Queue, job: &Job, due: Option<Duration>) {
    agent.emit(|| Event::uncited(Op::CancelJob).detail(Detail::Job { queue: queue.as_str(), job, due }));
}

/// Takes a timer or an animation frame callback out of its queue, as the program has asked.
pub(super) fn cancel_job(agent: &Agent, queue: Queue, handle: u64) {
    let mut queues = agent.host().queues.borrow_mut();
    let rank = queues.handles.get(&handle).filter(|(its_queue, _)| *its_queue == queue).map(|&(_, rank)| rank);
    let waiting = rank.and_then(|rank| queues.scheduled.remove_entry(&rank));
    queues.cancel(queue, handle);
    drop(queues);
    if let Some(((due, _), Scheduled { job, .. })) = &waiting {
        announce_cancellation(agent, queue, job, Some(*due));
    }
}

/// Adds a job to the nextTick or the microtask queue.
pub(super) fn enqueue(agent: &Agent, queue: Queue, job: Job, clause: Option<&'static str>) {
    let mut queues = agent.host().queues.borrow_mut();
    queues.immediate(queue).push_back(job);
    queues.account();
    drop(queues);
    let queues = agent.host().queues.borrow();
    let jobs = if queue == Queue::NextTick { &queues.next_ticks } else { &queues.microtasks };
    announce(agent, queue, jobs.back(), None, clause);
}

/// Adds a task or an animation frame callback.
pub(super) fn schedule(
    agent: &Agent,
    queue: Queue,
    job: Job,
    delay: Duration,
    handle: Option<u64>,
    clause: Option<&'static str>,
) {
    let earliest = agent.host().clock.elapsed().saturating_add(delay);
    let mut queues = agent.host().queues.borrow_mut();
    queues.last_age += 1;
    let rank = (queues.now.saturating_add(delay), queues.last_age);
    let nesting = queues.nesting.saturating_add(1);
    queues.scheduled.insert(rank, Scheduled { queue, job, earliest, nesting });
    queues.handles.extend(handle.map(|handle| (handle, (queue, rank))));
    queues.account();
    drop(queues);
    announce(agent, queue, agent.host().queues.borrow().scheduled.get(&rank).map(|it| &it.job), Some(rank.0), clause);
}

fn announce(agent: &Agent, queue: Queue, job: Option<&Job>, due: Option<Duration>, clause: Option<&'static str>) {
    if let Some(job) = job {
        let detail = Detail::Job { queue: queue.as_str(), job, due };
        agent.emit(|| Event { clause, ..Event::uncited(Op::EnqueueJob) }.detail(detail));
    }
}
