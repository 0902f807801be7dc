//! The queues that states show, and the events for the jobs that join them and are cancelled.

use std::collections::VecDeque;
use std::time::Duration;

use super::tasks::{Place, Task, TaskId, Tasks};
use crate::ground::heap::bytes::Charge;
use crate::ground::heap::traced;
use crate::model::events::{Detail, Event, Op};
use crate::model::execution::{Agent, Job};

/// About what a waiting job takes, with its steps.
const BYTES_PER_JOB: usize = 192;
/// The same with its entries in the tables of tasks and of handles.
const BYTES_PER_TASK: usize = 448;

/// One of the host's queues.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Queue {
    /// Callbacks of `process.nextTick`.
    NextTick,
    /// Promise jobs, and callbacks of `queueMicrotask`.
    Microtask,
    /// Callbacks of `requestAnimationFrame`.
    AnimationFrame,
    /// Timers, and every task that has no queue of its own.
    Task,
    /// Callbacks of `fs.readFile`.
    Poll,
    /// What was posted to a `MessagePort`.
    Message,
    /// Callbacks of `setImmediate`.
    Immediate,
}

impl Queue {
    /// Every queue.
    pub(crate) const ALL: [Queue; 7] = {
        use Queue::{AnimationFrame, Immediate, Message, Microtask, NextTick, Poll, Task};
        [NextTick, Microtask, AnimationFrame, Task, Poll, Message, Immediate]
    };

    /// The name that events and states use.
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Queue::NextTick => "nextTick",
            Queue::Microtask => "microtask",
            Queue::AnimationFrame => "animationFrame",
            Queue::Task => "task",
            Queue::Poll => "poll",
            Queue::Message => "message",
            Queue::Immediate => "immediate",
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
    /// For a timer or an animation frame, when it is due, counted from the start of the run.
    pub(crate) due: Option<Duration>,
}

#[derive(Default)]
pub(in crate::hosts) struct Queues {
    next_ticks: VecDeque<Job>,
    microtasks: VecDeque<Job>,
    pub(in crate::hosts) tasks: Tasks,
    charge: Charge,
}
traced!(Queues { next_ticks, microtasks, tasks });

impl Queues {
    fn drained(&mut self, queue: Queue) -> &mut VecDeque<Job> {
        if queue == Queue::NextTick { &mut self.next_ticks } else { &mut self.microtasks }
    }

    fn account(&self) {
        let tasks = BYTES_PER_TASK * self.tasks.len() + self.tasks.ready_bytes();
        self.charge.set(BYTES_PER_JOB * (self.next_ticks.len() + self.microtasks.len()) + tasks);
    }

    pub(super) fn take(&mut self, queue: Queue) -> Option<Job> {
        self.account();
        self.drained(queue).pop_front().inspect(|_| self.tasks.note_microtask())
    }

    pub(super) fn has_next_ticks(&self) -> bool {
        !self.next_ticks.is_empty()
    }
}

impl Agent {
    /// Shows `visit` each waiting job. Within a queue they come by when they are due, and then by age.
    pub(crate) fn each_waiting_job(&self, mut visit: impl FnMut(WaitingJob<'_>)) {
        let queues = self.host().queues.borrow();
        for (queue, jobs) in [(Queue::NextTick, &queues.next_ticks), (Queue::Microtask, &queues.microtasks)] {
            jobs.iter().for_each(|job| visit(WaitingJob { queue, job, due: None }));
        }
        for (_, task) in queues.tasks.listed() {
            visit(WaitingJob { queue: task.queue, job: &task.job, due: task.due_by_loop() });
        }
    }

    /// How many jobs are waiting.
    pub(crate) fn waiting_job_count(&self) -> usize {
        let queues = self.host().queues.borrow();
        queues.next_ticks.len() + queues.microtasks.len() + queues.tasks.len()
    }

    /// Empties every queue. A halt leaves them as they are, so that their jobs run after the next program.
    pub fn discard_jobs(&mut self) {
        self.within_limits(|agent| {
            agent.host().handles.take();
            let tasks: Vec<_> = agent.host().queues.borrow().tasks.listed().iter().map(|(id, _)| *id).collect();
            tasks.into_iter().for_each(|id| cancel(agent, id));
            for queue in [Queue::NextTick, Queue::Microtask] {
                while let Some(job) = { agent.host().queues.borrow_mut().take(queue) } {
                    announce(agent, Event::uncited(Op::CancelJob), WaitingJob { queue, job: &job, due: None });
                }
            }
        });
    }
}

/// Adds a job to the nextTick or the microtask queue.
pub(in crate::hosts) fn enqueue(agent: &Agent, queue: Queue, job: Job, clause: Option<&'static str>) {
    let mut queues = agent.host().queues.borrow_mut();
    queues.drained(queue).push_back(job);
    queues.account();
    drop(queues);
    let queues = agent.host().queues.borrow();
    if let Some(job) = if queue == Queue::NextTick { queues.next_ticks.back() } else { queues.microtasks.back() } {
        announce(agent, Event { clause, ..Event::uncited(Op::EnqueueJob) }, WaitingJob { queue, job, due: None });
    }
}

pub(in crate::hosts) fn add_task(agent: &Agent, task: Task, place: Place, clause: Option<&'static str>) -> TaskId {
    let mut queues = agent.host().queues.borrow_mut();
    let id = queues.tasks.add(task, place);
    queues.account();
    drop(queues);
    if let Some(task) = agent.host().queues.borrow().tasks.get(id) {
        let waiting = WaitingJob { queue: task.queue, job: &task.job, due: task.due_by_loop() };
        announce(agent, Event { clause, ..Event::uncited(Op::EnqueueJob) }, waiting);
    }
    id
}

/// Takes a task out of its queue, if it still waits there.
pub(in crate::hosts) fn cancel(agent: &Agent, id: TaskId) {
    let Some(task) = agent.host().queues.borrow_mut().tasks.remove(id) else { return };
    let waiting = WaitingJob { queue: task.queue, job: &task.job, due: task.due_by_loop() };
    announce(agent, Event::uncited(Op::CancelJob), waiting);
}

#[inline]
fn announce<'a>(agent: &Agent, event: Event<'a>, WaitingJob { queue, job, due }: WaitingJob<'a>) {
    agent.emit(|| event.detail(Detail::Job { queue: queue.as_str(), job, due, turn: None }));
}
