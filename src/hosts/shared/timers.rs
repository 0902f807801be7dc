//! Callbacks that wait in a queue, and the handles that cancel them.

use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::ground::heap::bytes::Charge;
use crate::ground::heap::traced;
use crate::hosts::event_loop::tasks::TaskId;
use crate::hosts::event_loop::{self, Time, queues};
use crate::hosts::{HostKind, Queue, browser, mixed, node};
use crate::model::execution::{Agent, Job, JobSteps};
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{get_function_realm, require_callable};
use crate::model::types::{Completion, Value};

/// The number that a program knows a timer, an immediate or a frame's callback by.
pub(in crate::hosts) type Handle = u64;

/// A handle stays here while its job runs, so that an interval can cancel itself.
#[derive(Default)]
pub(in crate::hosts) struct Handles {
    live: FxHashMap<Handle, Held>,
    last: Handle,
}

#[derive(Clone, Copy)]
struct Held {
    queue: Queue,
    task: TaskId,
    keeps_alive: bool,
}

pub(in crate::hosts) fn new_handle(agent: &Agent) -> Handle {
    let mut handles = agent.host().handles.borrow_mut();
    handles.last += 1;
    handles.last
}

/// Makes `handle` stand for a task that has just been added.
pub(in crate::hosts) fn hold(agent: &Agent, handle: Handle, queue: Queue, task: TaskId) {
    let mut handles = agent.host().handles.borrow_mut();
    let held = handles.live.entry(handle).or_insert(Held { queue, task, keeps_alive: true });
    held.task = task;
    agent.host().queues.borrow_mut().tasks.keep_alive(task, held.keeps_alive);
}

/// Says whether the run should go on for this alone.
pub(in crate::hosts) fn keep_alive(agent: &Agent, handle: Handle, keeps_alive: bool) {
    if let Some(held) = agent.host().handles.borrow_mut().live.get_mut(&handle) {
        held.keeps_alive = keeps_alive;
        agent.host().queues.borrow_mut().tasks.keep_alive(held.task, keeps_alive);
    }
}

/// Forgets a handle of that queue, with its job if that still waits.
pub(in crate::hosts) fn cancel(agent: &Agent, queue: Queue, handle: Handle) {
    let held = agent.host().handles.borrow().live.get(&handle).copied().filter(|held| held.queue == queue);
    if let Some(held) = held {
        agent.host().handles.borrow_mut().live.remove(&handle);
        queues::cancel(agent, held.task);
    }
}

/// Whether the handle is live and has no task, as it is while its callback runs and leaves it alone.
pub(in crate::hosts) fn is_spent(agent: &Agent, handle: Handle) -> bool {
    let task = agent.host().handles.borrow().live.get(&handle).map(|held| held.task);
    task.is_some_and(|task| agent.host().queues.borrow().tasks.get(task).is_none())
}

/// A function with what it will be called with.
pub(in crate::hosts) struct Callback {
    /// What queued it, which is also the kind of its job.
    kind: &'static str,
    function: Object,
    this: Value,
    arguments: Vec<Value>,
    handle: Option<Handle>,
    /// The delay that the program gave to an interval.
    period: Option<Duration>,
    _charge: Charge,
}
traced!(Callback { function, this, arguments });

impl Clone for Callback {
    fn clone(&self) -> Self {
        let copy = Callback::new(self.kind, self.function.clone(), &self.arguments);
        Callback { this: self.this.clone(), handle: self.handle, period: self.period, ..copy }
    }
}

impl Callback {
    pub(in crate::hosts) fn new(kind: &'static str, function: Object, arguments: &[Value]) -> Callback {
        let (this, _charge) = (Value::Undefined, Charge::new(size_of_val(arguments)));
        Callback { kind, function, this, arguments: arguments.to_vec(), handle: None, period: None, _charge }
    }

    pub(in crate::hosts) fn on(self, this: impl Into<Value>) -> Callback {
        Callback { this: this.into(), ..self }
    }

    pub(in crate::hosts) fn known_by(self, handle: Handle) -> Callback {
        Callback { handle: Some(handle), ..self }
    }

    pub(in crate::hosts) fn repeating(self, period: Option<Duration>) -> Callback {
        Callback { period, ..self }
    }

    pub(in crate::hosts) fn into_job(self, agent: &Agent) -> Job {
        Job::new(agent, get_function_realm(agent, &self.function).ok(), self)
    }

    /// Sets a timer for `delay` from now.
    pub(in crate::hosts) fn start(self, agent: &Agent, delay: Duration) {
        let (now, delay) = (event_loop::now(agent), clamp(agent, delay));
        self.schedule(agent, due_after(agent, now, delay), delay);
    }

    fn schedule(self, agent: &Agent, due: Time, delay: Duration) {
        let handle = self.handle;
        let task = event_loop::schedule(agent, self.into_job(agent), due, delay, None);
        handle.inspect(|handle| hold(agent, *handle, Queue::Task, task));
    }
}

fn clamp(agent: &Agent, delay: Duration) -> Duration {
    let nesting = agent.host().event_loop.nesting.get();
    delay.max(match agent.host().kind {
        HostKind::Browser => browser::timers::shortest_delay(nesting),
        HostKind::Mixed => mixed::shortest_delay(nesting),
        HostKind::Node | HostKind::None => node::timers::SHORTEST_DELAY,
    })
}

fn due_after(agent: &Agent, start: Time, delay: Duration) -> Time {
    match agent.host().kind {
        HostKind::Mixed if delay.is_zero() => mixed::without_delay(start),
        _ => start.after(delay),
    }
}

impl JobSteps for Callback {
    fn kind(&self) -> &'static str {
        self.kind
    }

    fn callback(&self) -> Option<Object> {
        Some(self.function.clone())
    }

    fn run(self: Box<Self>, agent: &mut Agent) -> Completion<()> {
        let interval = self.period.map(|period| (event_loop::now(agent), clamp(agent, period)));
        // A browser keeps an interval's rhythm. Node counts each period from the start of the call before.
        if let (Some((start, period)), HostKind::Browser) = (interval, agent.host().kind) {
            let due = browser::timers::next_beat(agent.host().event_loop.due.get(), start, period);
            (*self).clone().schedule(agent, due, period);
        }
        let result = self.function.call(agent, &self.this, &self.arguments);
        match (self.handle.filter(|handle| is_spent(agent, *handle)), interval) {
            (Some(_), Some((start, period))) => self.schedule(agent, due_after(agent, start, period), period),
            (Some(handle), None) => drop(agent.host().handles.borrow_mut().live.remove(&handle)),
            (None, _) => {}
        }
        result.map(drop)
    }
}

/// Whole milliseconds. As in Node, a delay that does not fit in 31 bits is no delay.
pub(in crate::hosts) fn to_delay(number: f64) -> Duration {
    Duration::from_millis(if number <= i32::MAX.into() { number as u64 } else { 0 })
}

/// The function that a program has asked to have called later.
pub(in crate::hosts) fn require_callback(agent: &Agent, value: &Value) -> Completion<Object> {
    match value.as_object().filter(|object| object.is_callable()) {
        None if agent.host().kind == HostKind::Node => {
            Err(node::library::errors::invalid_type(agent, "callback", "of type function", value))
        }
        _ => require_callable(agent, value).cloned(),
    }
}

pub(in crate::hosts) fn queue_microtask(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let callback = Callback::new("queueMicrotask", require_callback(agent, &arguments[0])?, &[]);
    queues::enqueue(agent, Queue::Microtask, callback.into_job(agent), None);
    Ok(Value::Undefined)
}

pub(in crate::hosts) fn next_tick(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let callback = Callback::new("nextTick", require_callback(agent, &arguments[0])?, arguments.rest(1));
    queues::enqueue(agent, Queue::NextTick, callback.into_job(agent), None);
    Ok(Value::Undefined)
}
