//! Node's timers and immediates, whose handles are objects.

use std::cell::Cell;
use std::time::Duration;

use crate::ground::heap::traced;
use crate::hosts::Queue;
use crate::hosts::event_loop::queues;
use crate::hosts::event_loop::tasks::{Lane, Place, Task};
use crate::hosts::event_loop::time::MILLISECOND;
use crate::hosts::shared::timers::{self, Callback, Handle, new_handle, require_callback, to_delay};
use crate::hosts::shared::web::idl::illegal_constructor;
use crate::model::execution::intrinsic::{Member, link, method, prototype, symbol_method};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind};
use crate::model::operations::to_number;
use crate::model::types::{Completion, Value, WellKnown};

pub(in crate::hosts) const SHORTEST_DELAY: Duration = MILLISECOND;

pub(super) static TIMERS: &[Member] = &[
    method("setTimeout", 2, |agent, arguments| set_timer(agent, arguments, "setTimeout", false)),
    method("clearTimeout", 1, clear_timer),
    method("setInterval", 2, |agent, arguments| set_timer(agent, arguments, "setInterval", true)),
    method("clearInterval", 1, clear_timer),
];

pub(in crate::hosts) static IMMEDIATES: &[Member] = &[
    method("setImmediate", 1, set_immediate),
    method("clearImmediate", 1, |agent, arguments| Ok(clear(agent, Queue::Immediate, &arguments[0]))),
];

static TIMEOUT: Intrinsic = Intrinsic::constructor("Timeout", 5, illegal_constructor, &[prototype(&TIMEOUT_PROTOTYPE)]);
static TIMEOUT_PROTOTYPE: Intrinsic = Intrinsic::object(
    "Timeout.prototype",
    &[
        link("constructor", &TIMEOUT),
        method("refresh", 0, refresh),
        method("unref", 0, |agent, arguments| keep_alive(agent, arguments.this, false)),
        method("ref", 0, |agent, arguments| keep_alive(agent, arguments.this, true)),
        method("hasRef", 0, has_ref),
        method("close", 0, |agent, arguments| dispose(agent, arguments).map(|_| arguments.this.clone())),
        symbol_method(WellKnown::Dispose, 0, dispose),
        symbol_method(WellKnown::ToPrimitive, 0, |agent, arguments| Ok(timer(agent, arguments.this)?.handle.into())),
    ],
);

static IMMEDIATE: Intrinsic =
    Intrinsic::constructor("Immediate", 2, illegal_constructor, &[prototype(&IMMEDIATE_PROTOTYPE)]);
static IMMEDIATE_PROTOTYPE: Intrinsic = Intrinsic::object(
    "Immediate.prototype",
    &[
        link("constructor", &IMMEDIATE),
        method("ref", 0, |agent, arguments| keep_alive(agent, arguments.this, true)),
        method("unref", 0, |agent, arguments| keep_alive(agent, arguments.this, false)),
        method("hasRef", 0, has_ref),
        symbol_method(WellKnown::Dispose, 0, dispose),
    ],
);

struct Timer {
    queue: Queue,
    handle: Handle,
    /// What `refresh` starts again, and its delay.
    callback: Option<Callback>,
    delay: Duration,
    has_ref: Cell<bool>,
    is_cleared: Cell<bool>,
}
traced!(Timer { callback });

impl InternalSlots for Timer {}

fn create(agent: &Agent, queue: Queue, handle: Handle, callback: Option<Callback>, delay: Duration) -> Object {
    let timer = Timer { queue, handle, callback, delay, has_ref: Cell::new(true), is_cleared: Cell::new(false) };
    let prototype = if queue == Queue::Task { &TIMEOUT_PROTOTYPE } else { &IMMEDIATE_PROTOTYPE };
    Object::inheriting(agent, prototype, ObjectKind::slots(timer))
}

fn timer<'a>(agent: &Agent, value: &'a Value) -> Completion<&'a Timer> {
    value.as_object().and_then(Object::slots).ok_or_else(|| agent.type_error(format_args!("{value} is not a timer")))
}

fn set_timer(agent: &mut Agent, arguments: &Arguments<'_>, kind: &'static str, repeats: bool) -> Completion<Value> {
    let function = require_callback(agent, &arguments[0])?;
    let (delay, handle) = (to_delay(to_number(agent, &arguments[1])?), new_handle(agent));
    let callback =
        Callback::new(kind, function, arguments.rest(2)).known_by(handle).repeating(repeats.then_some(delay));
    let timeout = create(agent, Queue::Task, handle, Some(callback.clone()), delay);
    callback.on(&timeout).start(agent, delay);
    Ok(timeout.into())
}

fn set_immediate(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (function, handle) = (require_callback(agent, &arguments[0])?, new_handle(agent));
    let immediate = create(agent, Queue::Immediate, handle, None, Duration::ZERO);
    queue_immediate(agent, Callback::new("setImmediate", function, arguments.rest(1)).on(&immediate), handle);
    Ok(immediate.into())
}

pub(super) fn queue_immediate(agent: &Agent, callback: Callback, handle: Handle) {
    let task = Task::new(Queue::Immediate, callback.known_by(handle).into_job(agent));
    timers::hold(agent, handle, Queue::Immediate, queues::add_task(agent, task, Place::Asleep(Lane::Check, 0), None));
}

fn clear_timer(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    if arguments[0].as_number().is_some() || arguments[0].as_string().is_some() {
        let handle = to_number(agent, &arguments[0])? as Handle;
        timers::cancel(agent, Queue::Task, handle);
    }
    Ok(clear(agent, Queue::Task, &arguments[0]))
}

fn clear(agent: &Agent, queue: Queue, value: &Value) -> Value {
    if let Some(timer) = value.as_object().and_then(Object::slots::<Timer>).filter(|timer| timer.queue == queue) {
        timer.is_cleared.set(true);
        timers::cancel(agent, queue, timer.handle);
    }
    Value::Undefined
}

fn dispose(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(clear(agent, timer(agent, arguments.this)?.queue, arguments.this))
}

fn refresh(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let timer = timer(agent, arguments.this)?;
    if let Some(callback) = timer.callback.as_ref().filter(|_| !timer.is_cleared.get()) {
        timers::cancel(agent, Queue::Task, timer.handle);
        callback.clone().on(arguments.this.clone()).start(agent, timer.delay);
    }
    keep_alive(agent, arguments.this, timer.has_ref.get())
}

fn keep_alive(agent: &Agent, this: &Value, keeps_alive: bool) -> Completion<Value> {
    let timer = timer(agent, this)?;
    timer.has_ref.set(keeps_alive);
    timers::keep_alive(agent, timer.handle, keeps_alive);
    Ok(this.clone())
}

fn has_ref(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(timer(agent, arguments.this)?.has_ref.get().into())
}
