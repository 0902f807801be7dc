//! The module `timers/promises`.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::time::Duration;

use super::errors::{create_error, invalid_type};
use super::exports::{export, export_link};
use crate::ground::heap::traced;
use crate::hosts::Queue;
use crate::hosts::node::timers::queue_immediate;
use crate::hosts::shared::events::abort;
use crate::hosts::shared::events::abort::Signal;
use crate::hosts::shared::timers;
use crate::hosts::shared::timers::{Callback, Handle, new_handle, to_delay};
use crate::hosts::shared::web::idl::dictionary_member;
use crate::model::builtins;
use crate::model::builtins::promise::PromiseCapability;
use crate::model::execution::intrinsic::{method, symbol_method};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::builtin_function::{Behaviour, new_builtin_function};
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind};
use crate::model::operations::{plain_iterator_result, to_number};
use crate::model::types::{Attributes, Completion, Value, WellKnown, key};

pub(super) static MODULE: Intrinsic = Intrinsic::object(
    "timers/promises",
    &[
        export("setTimeout", 2, |agent, arguments| wait(agent, Some(&arguments[0]), &arguments[1], &arguments[2])),
        export("setImmediate", 1, |agent, arguments| wait(agent, None, &arguments[0], &arguments[1])),
        export("setInterval", 2, set_interval),
        export_link("scheduler", &SCHEDULER),
    ],
);

static SCHEDULER: Intrinsic = Intrinsic::object(
    "scheduler",
    &[
        method("wait", 2, |agent, arguments| wait(agent, Some(&arguments[0]), Value::UNDEFINED, &arguments[1])),
        method("yield", 0, |agent, _| wait(agent, None, Value::UNDEFINED, Value::UNDEFINED)),
    ],
);

struct Options {
    signal: Option<Object>,
    keeps_alive: bool,
}
traced!(Options { signal });

impl Options {
    fn read(agent: &mut Agent, options: &Value) -> Completion<Options> {
        let signal = dictionary_member(agent, options, key!("signal"))?;
        if !signal.is_undefined() && signal.as_object().and_then(Object::slots::<Signal>).is_none() {
            return Err(invalid_type(agent, "options.signal", "an instance of AbortSignal", &signal));
        }
        let keeps_alive = dictionary_member(agent, options, key!("ref"))?;
        Ok(Options {
            signal: signal.as_object().cloned(),
            keeps_alive: keeps_alive.is_undefined() || keeps_alive.is_truthy(),
        })
    }

    /// What to reject with, if the signal has been aborted.
    fn abort_error(&self, agent: &Agent) -> Option<Value> {
        let cause = self.signal.as_ref()?.slots::<Signal>()?.reason()?;
        let error = create_error(agent, &builtins::error::PROTOTYPE, "The operation was aborted");
        error.store_value(key!("cause"), cause, Attributes::NON_ENUMERABLE);
        error.store_value(key!("code"), "ABORT_ERR", Attributes::all());
        error.store_value(key!("name"), "AbortError", Attributes::all());
        Some(error.into())
    }
}

struct Abortable {
    options: Options,
    reject: Object,
    queue: Queue,
    handle: Handle,
}
traced!(Abortable { options, reject });

/// A promise of `value` after `delay`, or with no delay in the check phase.
fn wait(agent: &mut Agent, delay: Option<&Value>, value: &Value, options: &Value) -> Completion<Value> {
    let capability = PromiseCapability::intrinsic(agent)?;
    let (resolve, reject) = capability.functions(agent);
    let mut start = || {
        let delay = delay.map(|delay| to_number(agent, delay)).transpose()?.map(to_delay);
        let (options, handle) = (Options::read(agent, options)?, new_handle(agent));
        if let Some(error) = options.abort_error(agent) {
            return Err(agent.throw(error));
        }
        let callback = |kind| Callback::new(kind, resolve.clone(), std::slice::from_ref(value));
        match delay {
            Some(delay) => callback("setTimeout").known_by(handle).start(agent, delay),
            None => queue_immediate(agent, callback("setImmediate"), handle),
        }
        timers::keep_alive(agent, handle, options.keeps_alive);
        let (signal, queue) = (options.signal.clone(), delay.map_or(Queue::Immediate, |_| Queue::Task));
        let steps = Behaviour::closure(Abortable { options, reject: reject.clone(), queue, handle }, |agent, it, _| {
            timers::cancel(agent, it.queue, it.handle);
            let error = it.options.abort_error(agent).unwrap_or_default();
            it.reject.call(agent, Value::UNDEFINED, &[error])
        });
        signal.inspect(|signal| abort::add_algorithm(signal, new_builtin_function(agent, steps, 0, "")));
        Ok(())
    };
    let started = start();
    capability.promise_or_rejection(agent, started)
}

static BEATS: Intrinsic = Intrinsic::object(
    "timers/promises.setInterval.prototype",
    &[
        method("next", 0, next_beat),
        method("return", 1, stop_beats),
        symbol_method(WellKnown::AsyncIterator, 0, |_, arguments| Ok(arguments.this.clone())),
    ],
);

/// An async iterator that gives `value` once for each period. Its interval starts at the first `next`.
struct Beats {
    value: Value,
    period: Duration,
    options: Options,
    handle: Cell<Option<Handle>>,
    unread: Cell<u64>,
    is_done: Cell<bool>,
    readers: RefCell<VecDeque<PromiseCapability>>,
}
traced!(Beats { value, options, readers });

impl InternalSlots for Beats {}

impl Beats {
    fn of<'a>(agent: &Agent, value: &'a Value) -> Completion<&'a Beats> {
        let beats = value.as_object().and_then(Object::slots);
        beats.ok_or_else(|| agent.type_error(format_args!("{value} is not the iterator of an interval")))
    }

    fn stop(&self, agent: &Agent) {
        self.is_done.set(true);
        self.handle.get().inspect(|handle| timers::cancel(agent, Queue::Task, *handle));
    }

    /// Settles each promise of `next` for which there is an answer.
    fn answer(&self, agent: &mut Agent) -> Completion<Value> {
        while let Some(reader) = { self.readers.borrow_mut().pop_front() } {
            let answer = if self.is_done.get() {
                Ok(plain_iterator_result(agent, Value::Undefined, true))
            } else if self.unread.get() > 0 {
                self.unread.update(|unread| unread - 1);
                Ok(plain_iterator_result(agent, self.value.clone(), false))
            } else if let Some(error) = self.options.abort_error(agent) {
                self.stop(agent);
                Err(agent.throw(error))
            } else {
                self.readers.borrow_mut().push_front(reader);
                break;
            };
            reader.settle(agent, answer)?;
        }
        Ok(Value::Undefined)
    }

    fn read(&self, agent: &mut Agent) -> Completion<Value> {
        let capability = PromiseCapability::intrinsic(agent)?;
        let promise = capability.promise.clone();
        self.readers.borrow_mut().push_back(capability);
        self.answer(agent).map(|_| promise.into())
    }
}

fn set_interval(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (period, options) = (to_delay(to_number(agent, &arguments[0])?), Options::read(agent, &arguments[2])?);
    let (value, (handle, unread, is_done, readers)) = (arguments[1].clone(), Default::default());
    let beats = Beats { value, period, options, handle, unread, is_done, readers };
    Ok(Object::inheriting(agent, &BEATS, ObjectKind::slots(beats)).into())
}

fn next_beat(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let beats = Beats::of(agent, arguments.this)?;
    if beats.handle.get().is_none() && !beats.is_done.get() {
        let handle = new_handle(agent);
        beats.handle.set(Some(handle));
        let beat = Behaviour::closure(arguments.this.clone(), |agent, this, _| {
            let beats = Beats::of(agent, this)?;
            beats.unread.update(|unread| unread + 1);
            beats.answer(agent)
        });
        let callback = Callback::new("setInterval", new_builtin_function(agent, beat, 0, ""), &[]);
        callback.known_by(handle).repeating(Some(beats.period)).start(agent, beats.period);
        timers::keep_alive(agent, handle, beats.options.keeps_alive);
        let abort = Behaviour::closure(arguments.this.clone(), |agent, this, _| {
            let beats = Beats::of(agent, this)?;
            beats.handle.get().inspect(|handle| timers::cancel(agent, Queue::Task, *handle));
            beats.answer(agent)
        });
        if let Some(signal) = &beats.options.signal {
            abort::add_algorithm(signal, new_builtin_function(agent, abort, 0, ""));
        }
    }
    beats.read(agent)
}

fn stop_beats(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let beats = Beats::of(agent, arguments.this)?;
    beats.stop(agent);
    beats.read(agent)
}
