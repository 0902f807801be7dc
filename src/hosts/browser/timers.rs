//! A window's timers and animation frames, whose handles are numbers.

use std::cell::Cell;
use std::time::Duration;

use super::turns;
use crate::ground::heap::traced;
use crate::hosts::clock::milliseconds;
use crate::hosts::embedding::evaluate_string;
use crate::hosts::event_loop::tasks::{Lane, Place, Task, rank_of};
use crate::hosts::event_loop::{self, Time, queues};
use crate::hosts::shared::timers::{self, Callback, Handle, new_handle, require_callback, to_delay};
use crate::hosts::{HostKind, Queue};
use crate::model::execution::intrinsic::{Member, method};
use crate::model::execution::{Agent, Job, JobSteps};
use crate::model::objects::builtin_function::{Behaviour, new_builtin_function};
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{get_function_realm, to_int32, to_number, to_string};
use crate::model::types::{Completion, Value};

pub(super) const FRAME: Duration = Duration::from_millis(16);

pub(in crate::hosts) static GLOBALS: &[Member] = &[
    method("setTimeout", 1, |agent, arguments| set_timer(agent, arguments, "setTimeout", false)),
    method("clearTimeout", 0, |agent, arguments| clear(agent, Queue::Task, &arguments[0])),
    method("setInterval", 1, |agent, arguments| set_timer(agent, arguments, "setInterval", true)),
    method("clearInterval", 0, |agent, arguments| clear(agent, Queue::Task, &arguments[0])),
    method("requestAnimationFrame", 1, request_animation_frame),
    method("cancelAnimationFrame", 1, |agent, arguments| clear(agent, Queue::AnimationFrame, &arguments[0])),
];

/// For a timer that is set by the last of `nesting` timers in a chain.
pub(in crate::hosts) fn shortest_delay(nesting: u32) -> Duration {
    Duration::from_millis(if nesting > 5 { 4 } else { 0 })
}

/// The first time after `now` that is a whole number of periods after `last`.
pub(in crate::hosts) fn next_beat(last: Time, now: Time, period: Duration) -> Time {
    let missed = now.by_loop.saturating_sub(last.by_loop).as_nanos().checked_div(period.as_nanos());
    missed.map_or(now, |missed| last.after(period.saturating_mul(u32::try_from(missed + 1).unwrap_or(u32::MAX))))
}

fn set_timer(agent: &mut Agent, arguments: &Arguments<'_>, kind: &'static str, repeats: bool) -> Completion<Value> {
    // `mixed` keeps Node's TypeError for the likely slip `setTimeout(work(), 10)`.
    let is_text = arguments[0].as_string().is_some() || agent.host().kind == HostKind::Browser;
    let function = if is_text && !arguments[0].as_object().is_some_and(Object::is_callable) {
        let text = Value::from(to_string(agent, &arguments[0])?);
        let steps = Behaviour::closure(text, |agent, text, _| evaluate_string(agent, "[timer]", text));
        new_builtin_function(agent, steps, 0, "")
    } else {
        require_callback(agent, &arguments[0])?
    };
    let delay = match agent.host().kind {
        HostKind::Browser => to_int32(agent, &arguments[1])?.into(),
        _ => to_number(agent, &arguments[1])?,
    };
    let (delay, handle) = (to_delay(delay), new_handle(agent));
    let callback = Callback::new(kind, function, arguments.rest(2)).on(agent.get_global_object()).known_by(handle);
    callback.repeating(repeats.then_some(delay)).start(agent, delay);
    Ok(handle.into())
}

fn clear(agent: &mut Agent, queue: Queue, handle: &Value) -> Completion<Value> {
    let handle = to_number(agent, handle)? as Handle;
    timers::cancel(agent, queue, handle);
    Ok(Value::Undefined)
}

fn request_animation_frame(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (function, handle) = (require_callback(agent, &arguments[0])?, new_handle(agent));
    let job = Job::new(agent, get_function_realm(agent, &function).ok(), FrameCallback { function, handle });
    let now = event_loop::now(agent);
    let refresh = next_beat(Time::default(), now, FRAME).by_loop;
    let (lane, frame) = match agent.host().kind {
        HostKind::Browser => (Lane::Frame, turns::next_frame(agent, now.by_loop, refresh)),
        // In `mixed` a frame takes its turn among the timers.
        _ => (Lane::Clock, refresh),
    };
    let task = Task::new(Queue::AnimationFrame, job).timed(Time { by_loop: frame, by_clock: frame }, FRAME, 0);
    let task = queues::add_task(agent, task, Place::Asleep(lane, rank_of(frame)), None);
    timers::hold(agent, handle, Queue::AnimationFrame, task);
    Ok(handle.into())
}

struct FrameCallback {
    function: Object,
    handle: Handle,
}
traced!(FrameCallback { function });

/// When the latest animation frame was due, and what the clock said as it began. All its callbacks get that time.
#[derive(Default)]
pub(in crate::hosts) struct LastFrame(Cell<(Duration, Duration)>);

impl JobSteps for FrameCallback {
    fn kind(&self) -> &'static str {
        "requestAnimationFrame"
    }

    fn callback(&self) -> Option<Object> {
        Some(self.function.clone())
    }

    fn run(self: Box<Self>, agent: &mut Agent) -> Completion<()> {
        timers::cancel(agent, Queue::AnimationFrame, self.handle);
        let (LastFrame(last), due) = (&agent.host().last_frame, agent.host().event_loop.due.get().by_loop);
        if last.get().0 != due {
            last.set((due, agent.host().clock.elapsed()));
        }
        let time = milliseconds(last.get().1).into();
        self.function.call(agent, Value::UNDEFINED, &[time]).map(drop)
    }
}
