//! `events.once` and `events.on`, which give events as promises.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use crate::ground::heap::bytes::Charge;
use crate::ground::heap::traced;
use crate::hosts::node::library::arguments::{field, function_argument, is_error_instance, list_of};
use crate::hosts::node::library::errors::{create_error, invalid_type};
use crate::hosts::node::library::exports::{closure, global, refuse};
use crate::model::builtins;
use crate::model::builtins::promise::PromiseCapability;
use crate::model::execution::intrinsic::method;
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::array::array_of;
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind};
use crate::model::operations::{call, invoke, plain_iterator_result, require_object};
use crate::model::types::{Attributes, Completion, Value, WellKnown, key};

/// The state that the listeners of one call share.
#[derive(Default)]
struct Waiter {
    subscriptions: RefCell<Vec<Subscription>>,
    /// The promises that wait for an event, and the events that wait to be asked for. One of the two is empty.
    requests: RefCell<VecDeque<PromiseCapability>>,
    events: RefCell<VecDeque<Value>>,
    error: RefCell<Option<Value>>,
    is_closed: Cell<bool>,
    charge: Charge,
}
traced!(Waiter { subscriptions, requests, events, error });

impl InternalSlots for Waiter {}

struct Subscription {
    target: Value,
    event: Value,
    listener: Value,
    is_emitter: bool,
}
traced!(Subscription { target, event, listener });

type Listener = fn(&mut Agent, &Object, &Arguments<'_>) -> Completion<Value>;

static ITERATOR: Intrinsic = Intrinsic::object(
    "EventIterator.prototype",
    &[method("next", 0, next), method("return", 0, finish), method("throw", 1, throw)],
)
.inheriting(&builtins::iterator::ASYNC_PROTOTYPE);

impl Waiter {
    fn of<'a>(agent: &Agent, object: &'a Object) -> Completion<&'a Waiter> {
        object.slots().ok_or_else(|| agent.type_error("the receiver is not an iterator of events.on"))
    }

    fn account(&self) {
        self.charge.set((self.events.borrow().capacity() + 2 * self.requests.borrow().capacity()) * size_of::<Value>());
    }

    fn unsubscribe(&self, agent: &mut Agent) -> Completion<()> {
        self.is_closed.set(true);
        for Subscription { target, event, listener, is_emitter } in self.subscriptions.take() {
            let remove = if is_emitter { key!("removeListener") } else { key!("removeEventListener") };
            invoke(agent, &target, remove, &[event, listener])?;
        }
        Ok(())
    }

    fn close(&self, agent: &mut Agent) -> Completion<Value> {
        self.unsubscribe(agent)?;
        for request in self.requests.take() {
            request.resolve(agent, plain_iterator_result(agent, Value::Undefined, true))?;
        }
        Ok(Value::Undefined)
    }

    fn fail(&self, agent: &mut Agent, error: Value) -> Completion<Value> {
        match self.take_request() {
            Some(request) => request.reject(agent, error)?,
            None => drop(self.error.replace(Some(error))),
        }
        self.close(agent)
    }

    fn take_request(&self) -> Option<PromiseCapability> {
        self.requests.borrow_mut().pop_front()
    }
}

/// Answers whether `target` is an emitter, and not an EventTarget.
fn subscribe(agent: &mut Agent, waiter: &Object, target: &Value, event: Value, steps: Listener) -> Completion<bool> {
    let is_emitter = field(agent, target, "on")?.as_callable().is_some();
    if !is_emitter && field(agent, target, "addEventListener")?.as_callable().is_none() {
        return Err(invalid_type(agent, "emitter", "an instance of EventEmitter", target));
    }
    let listener = Value::from(closure(agent, waiter.clone(), steps));
    let add = if is_emitter { key!("on") } else { key!("addEventListener") };
    invoke(agent, target, add, &[event.clone(), listener.clone()])?;
    let subscription = Subscription { target: target.clone(), event, listener, is_emitter };
    Waiter::of(agent, waiter)?.subscriptions.borrow_mut().push(subscription);
    Ok(is_emitter)
}

/// Listens for the event, for errors and for the signal.
fn start(agent: &mut Agent, arguments: &Arguments<'_>, on_event: Listener) -> Completion<Object> {
    let (emitter, event) = (&arguments[0], &arguments[1]);
    let signal = field(agent, &arguments[2], "signal")?;
    if !signal.is_undefined() && is_aborted(agent, &signal, "options.signal")? {
        let error = abort_error(agent, &signal)?;
        return Err(agent.throw(error));
    }
    let waiter = Object::inheriting(agent, &ITERATOR, ObjectKind::slots(Waiter::default()));
    if subscribe(agent, &waiter, emitter, event.clone(), on_event)? && !event.is_same(&"error".into()) {
        subscribe(agent, &waiter, emitter, "error".into(), |agent, waiter, arguments| {
            Waiter::of(agent, waiter)?.fail(agent, arguments[0].clone())
        })?;
    }
    if !signal.is_undefined() {
        subscribe(agent, &waiter, &signal, "abort".into(), |agent, waiter, arguments| {
            let error = abort_error(agent, arguments.this)?;
            Waiter::of(agent, waiter)?.fail(agent, error)
        })?;
    }
    Ok(waiter)
}

fn is_aborted(agent: &mut Agent, signal: &Value, name: &str) -> Completion<bool> {
    let aborted = field(agent, signal, "aborted")?.as_boolean();
    aborted.ok_or_else(|| invalid_type(agent, name, "an instance of AbortSignal", signal))
}

fn abort_error(agent: &mut Agent, signal: &Value) -> Completion<Value> {
    let error = create_error(agent, &builtins::error::PROTOTYPE, "The operation was aborted");
    error.store_value(key!("cause"), field(agent, signal, "reason")?, Attributes::NON_ENUMERABLE);
    error.store_value(key!("code"), "ABORT_ERR", Attributes::all());
    error.store_value(key!("name"), "AbortError", Attributes::all());
    Ok(error.into())
}

/// In Node it is an async function that returns a promise, so its result settles two reactions after the event.
pub(super) fn once(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let result = PromiseCapability::intrinsic(agent)?;
    let waiter = start(agent, arguments, |agent, waiter, arguments| {
        let waiter = Waiter::of(agent, waiter)?;
        waiter.unsubscribe(agent)?;
        if let Some(request) = waiter.take_request() {
            request.resolve(agent, array_of(agent, arguments.values.to_vec()).into())?;
        }
        Ok(Value::Undefined)
    });
    let promise = waiter.and_then(|waiter| {
        let request = PromiseCapability::intrinsic(agent)?;
        let promise = Value::from(&request.promise);
        Waiter::of(agent, &waiter)?.requests.borrow_mut().push_back(request);
        Ok(promise)
    });
    result.settle(agent, promise)?;
    Ok(result.promise.into())
}

pub(super) fn on(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    for option in ["highWaterMark", "lowWaterMark"] {
        if !field(agent, &arguments[2], option)?.is_undefined() {
            return Err(refuse(agent, &format!("The option {option} of events.on")));
        }
    }
    let waiter = start(agent, arguments, |agent, waiter, arguments| {
        let (waiter, event) = (Waiter::of(agent, waiter)?, array_of(agent, arguments.values.to_vec()));
        match waiter.take_request() {
            Some(request) => request.resolve(agent, plain_iterator_result(agent, event.into(), false))?,
            None => waiter.events.borrow_mut().push_back(event.into()),
        }
        waiter.account();
        Ok(Value::Undefined)
    })?;
    let closing = field(agent, &arguments[2], "close")?;
    for event in if closing.is_undefined() { Vec::new() } else { list_of(agent, &closing)? } {
        subscribe(agent, &waiter, &arguments[0], event, |agent, waiter, _| Waiter::of(agent, waiter)?.close(agent))?;
    }
    Ok(waiter.into())
}

fn next(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let waiter = Waiter::of(agent, require_object(agent, arguments.this)?)?;
    let request = PromiseCapability::intrinsic(agent)?;
    let (promise, event) = (Value::from(&request.promise), waiter.events.borrow_mut().pop_front());
    if let Some(event) = event {
        request.resolve(agent, plain_iterator_result(agent, event, false))?;
    } else if let Some(error) = waiter.error.take() {
        request.reject(agent, error)?;
    } else if waiter.is_closed.get() {
        request.resolve(agent, plain_iterator_result(agent, Value::Undefined, true))?;
    } else {
        waiter.requests.borrow_mut().push_back(request);
        waiter.account();
    }
    Ok(promise)
}

fn finish(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Waiter::of(agent, require_object(agent, arguments.this)?)?.close(agent)?;
    let result = PromiseCapability::intrinsic(agent)?;
    result.resolve(agent, plain_iterator_result(agent, Value::Undefined, true))?;
    Ok(result.promise.into())
}

fn throw(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    if !is_error_instance(agent, &arguments[0])? {
        return Err(invalid_type(agent, "EventEmitter.AsyncIterator", "an instance of Error", &arguments[0]));
    }
    Waiter::of(agent, require_object(agent, arguments.this)?)?.fail(agent, arguments[0].clone())
}

pub(super) fn add_abort_listener(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (signal, listener) = (&arguments[0], &arguments[1]);
    let has_happened = is_aborted(agent, signal, "signal")?;
    function_argument(agent, listener, "listener")?;
    if has_happened {
        call(agent, &global(agent.realm(), "queueMicrotask"), Value::UNDEFINED, std::slice::from_ref(listener))?;
    } else {
        let options = Object::plain_with(agent, [(key!("once"), true.into())]);
        invoke(agent, signal, key!("addEventListener"), &["abort".into(), listener.clone(), options.into()])?;
    }
    let dispose = closure(agent, (signal.clone(), listener.clone()), |agent, (signal, listener), _| {
        invoke(agent, signal, key!("removeEventListener"), &["abort".into(), listener.clone()])
    });
    Ok(Object::plain_with(agent, [(&WellKnown::Dispose.key(), dispose.into())]).into())
}
