//! The functions that put a callback in a queue.

use std::cell::Cell;
use std::time::Duration;

use crate::ground::heap::bytes::Charge;
use crate::ground::heap::traced;
use crate::hosts::clock::milliseconds;
use crate::hosts::{Host, Queue, queues};
use crate::model::execution::{Agent, Job, JobSteps};
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{get_function_realm, require_callable, to_number};
use crate::model::types::{Completion, Value};

const FRAME: Duration = Duration::from_millis(16);
/// From this depth on a timer takes some time, or a chain of zero delays would hold back every other timer for ever.
const FREE_NESTING: u32 = 5;
const SHORTEST_NESTED_DELAY: Duration = Duration::from_millis(1);

#[derive(Clone, Copy)]
enum Kind {
    NextTick,
    Microtask,
    Timeout { handle: u64 },
    Interval { handle: u64, delay: Duration },
    AnimationFrame { handle: u64 },
}

struct Callback {
    kind: Kind,
    function: Object,
    arguments: Vec<Value>,
    _charge: Charge,
}
traced!(Callback { function, arguments });

impl Callback {
    fn new(agent: &Agent, kind: Kind, function: &Value, arguments: &[Value]) -> Completion<Self> {
        let function = require_callable(agent, function)?.clone();
        Ok(Callback { kind, function, arguments: arguments.to_vec(), _charge: Charge::new(size_of_val(arguments)) })
    }

    fn into_job(self, agent: &Agent) -> Job {
        Job::new(agent, get_function_realm(agent, &self.function).ok(), self)
    }

    fn start_timer(self, agent: &Agent, handle: u64, delay: Duration) -> Value {
        let is_nested = agent.host().queues.borrow().nesting >= FREE_NESTING;
        let delay = if is_nested { delay.max(SHORTEST_NESTED_DELAY) } else { delay };
        queues::schedule(agent, Queue::Task, self.into_job(agent), delay, Some(handle), None);
        handle.into()
    }
}

impl JobSteps for Callback {
    fn kind(&self) -> &'static str {
        match self.kind {
            Kind::NextTick => "nextTick",
            Kind::Microtask => "queueMicrotask",
            Kind::Timeout { .. } => "setTimeout",
            Kind::Interval { .. } => "setInterval",
            Kind::AnimationFrame { .. } => "requestAnimationFrame",
        }
    }

    fn callback(&self) -> Option<Object> {
        Some(self.function.clone())
    }

    fn run(self: Box<Self>, agent: &mut Agent) -> Completion<()> {
        let (this, arguments) = match self.kind {
            Kind::NextTick | Kind::Microtask => (Value::Undefined, &self.arguments[..]),
            Kind::Timeout { .. } | Kind::Interval { .. } => (agent.get_global_object().into(), &self.arguments[..]),
            Kind::AnimationFrame { .. } => (Value::Undefined, &[frame_time(agent.host())][..]),
        };
        let result = self.function.call(agent, &this, arguments);
        let release = |queue, handle| agent.host().queues.borrow_mut().cancel(queue, handle);
        match self.kind {
            Kind::NextTick | Kind::Microtask => {}
            Kind::Timeout { handle } => drop(release(Queue::Task, handle)),
            Kind::AnimationFrame { handle } => drop(release(Queue::AnimationFrame, handle)),
            Kind::Interval { handle, delay } => {
                if release(Queue::Task, handle) {
                    self.start_timer(agent, handle, delay);
                }
            }
        }
        result.map(drop)
    }
}

/// When the latest animation frame was due, and what the clock said as it began.
#[derive(Default)]
pub(in crate::hosts) struct LastFrame(Cell<(Duration, Duration)>);

/// The clock's time at the start of the current frame, which all its callbacks share.
fn frame_time(host: &Host) -> Value {
    let LastFrame(last) = &host.last_frame;
    if last.get().0 != host.task_time() {
        last.set((host.task_time(), host.clock.elapsed()));
    }
    milliseconds(last.get().1).into()
}

/// Whole milliseconds. As in browsers and in Node, a delay that does not fit in 31 bits is no delay.
fn to_delay(agent: &mut Agent, value: &Value) -> Completion<Duration> {
    let number = to_number(agent, value)?;
    Ok(Duration::from_millis(if number <= i32::MAX.into() { number as u64 } else { 0 }))
}

fn new_handle(agent: &Agent) -> u64 {
    agent.host().queues.borrow_mut().new_handle()
}

fn cancel(agent: &mut Agent, queue: Queue, handle: &Value) -> Completion<Value> {
    let handle = to_number(agent, handle)? as u64;
    queues::cancel_job(agent, queue, handle);
    Ok(Value::Undefined)
}

pub(in crate::hosts) fn set_timeout(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (delay, handle) = (to_delay(agent, &arguments[1])?, new_handle(agent));
    let callback = Callback::new(agent, Kind::Timeout { handle }, &arguments[0], arguments.rest(2))?;
    Ok(callback.start_timer(agent, handle, delay))
}

pub(in crate::hosts) fn set_interval(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (delay, handle) = (to_delay(agent, &arguments[1])?, new_handle(agent));
    let callback = Callback::new(agent, Kind::Interval { handle, delay }, &arguments[0], arguments.rest(2))?;
    Ok(callback.start_timer(agent, handle, delay))
}

pub(in crate::hosts) fn clear_timer(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    cancel(agent, Queue::Task, &arguments[0])
}

pub(in crate::hosts) fn request_animation_frame(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let handle = new_handle(agent);
    let job = Callback::new(agent, Kind::AnimationFrame { handle }, &arguments[0], &[])?.into_job(agent);
    let into_frame = Duration::from_nanos((agent.host().task_time().as_nanos() % FRAME.as_nanos()) as u64);
    queues::schedule(agent, Queue::AnimationFrame, job, FRAME - into_frame, Some(handle), None);
    Ok(handle.into())
}

pub(in crate::hosts) fn cancel_animation_frame(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    cancel(agent, Queue::AnimationFrame, &arguments[0])
}

pub(in crate::hosts) fn queue_microtask(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let job = Callback::new(agent, Kind::Microtask, &arguments[0], &[])?.into_job(agent);
    queues::enqueue(agent, Queue::Microtask, job, None);
    Ok(Value::Undefined)
}

pub(in crate::hosts) fn next_tick(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let job = Callback::new(agent, Kind::NextTick, &arguments[0], arguments.rest(1))?.into_job(agent);
    queues::enqueue(agent, Queue::NextTick, job, None);
    Ok(Value::Undefined)
}
