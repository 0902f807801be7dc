//! `EventTarget`. Listeners run at once, on top of the caller of `dispatchEvent`.

use std::cell::RefCell;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::event::{EventData, Stop};
use super::{flag, instantiate, require};
use crate::ground::heap::bytes::Charge;
use crate::ground::heap::{Trace, Tracer, traced};
use crate::hosts::{Queue, queues};
use crate::model::execution::intrinsic::{link, method, prototype, to_string_tag};
use crate::model::execution::{Agent, Intrinsic, Job, JobSteps};
use crate::model::objects::{Arguments, InternalSlots, Object, SlotView};
use crate::model::operations::{invoke, require_object, to_boolean, to_string};
use crate::model::types::{Completion, JsString, Thrown, Value, key};

pub(in crate::hosts) static EVENT_TARGET: Intrinsic = Intrinsic::constructor(
    "EventTarget",
    0,
    |agent, arguments| instantiate(agent, arguments, &PROTOTYPE, TargetData::default()),
    &[prototype(&PROTOTYPE)],
);

static PROTOTYPE: Intrinsic = Intrinsic::object(
    "EventTarget.prototype",
    &[
        link("constructor", &EVENT_TARGET),
        method("addEventListener", 2, add_event_listener),
        method("removeEventListener", 2, remove_event_listener),
        method("dispatchEvent", 1, dispatch_event),
        to_string_tag("EventTarget"),
    ],
);

#[derive(Default)]
struct TargetData {
    listeners: RefCell<Listeners>,
}
traced!(TargetData { listeners });

impl InternalSlots for TargetData {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        let entry = |it: &Listener| (it.identity.group.0.clone().into(), (&it.identity.callback).into());
        let listeners = self.listeners.borrow();
        vec![("EventListeners", SlotView::Entries(listeners.in_order.values().map(entry).collect()))]
    }
}

/// Its entries in both tables.
const BYTES_PER_LISTENER: usize = 128;

/// An event type, and whether the listener is for the capturing phase.
type Group = (JsString, bool);

/// What makes two listeners the same.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Identity {
    group: Group,
    callback: Object,
}

#[derive(Clone)]
struct Listener {
    identity: Identity,
    once: bool,
    passive: bool,
}

#[derive(Default)]
struct Listeners {
    in_order: BTreeMap<(Group, u64), Listener>,
    ages: FxHashMap<Identity, u64>,
    next_age: u64,
    charge: Charge,
}

impl Trace for Listeners {
    fn trace(&self, tracer: &mut Tracer) {
        let identities = self.in_order.values().map(|listener| &listener.identity).chain(self.ages.keys());
        identities.for_each(|identity| identity.callback.trace(tracer));
    }
}

impl Listeners {
    fn add(&mut self, listener: Listener) {
        if !self.ages.contains_key(&listener.identity) {
            self.ages.insert(listener.identity.clone(), self.next_age);
            self.in_order.insert((listener.identity.group.clone(), self.next_age), listener);
            self.next_age += 1;
            self.charge.set(self.ages.capacity() * BYTES_PER_LISTENER);
        }
    }

    fn remove(&mut self, identity: &Identity) {
        if let Some(age) = self.ages.remove(identity) {
            self.in_order.remove(&(identity.group.clone(), age));
        }
    }
}

/// `None` if there is no callback.
fn to_identity(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Option<Identity>> {
    let event_type = to_string(agent, &arguments[0])?;
    if arguments[1].is_nullish() {
        return Ok(None);
    }
    let callback = require_object(agent, &arguments[1])?.clone();
    let options = &arguments[2];
    let capture =
        if options.as_object().is_some() { flag(agent, options, key!("capture"))? } else { to_boolean(options) };
    Ok(Some(Identity { group: (event_type, capture), callback }))
}

fn add_event_listener(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let target: &TargetData = require(agent, arguments.this, "EventTarget")?;
    if let Some(identity) = to_identity(agent, arguments)? {
        let (once, passive) = (flag(agent, &arguments[2], key!("once"))?, flag(agent, &arguments[2], key!("passive"))?);
        target.listeners.borrow_mut().add(Listener { identity, once, passive });
    }
    Ok(Value::Undefined)
}

fn remove_event_listener(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let target: &TargetData = require(agent, arguments.this, "EventTarget")?;
    if let Some(identity) = to_identity(agent, arguments)? {
        target.listeners.borrow_mut().remove(&identity);
    }
    Ok(Value::Undefined)
}

fn dispatch_event(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let target: &TargetData = require(agent, arguments.this, "EventTarget")?;
    let event: &EventData = require(agent, &arguments[0], "Event")?;
    if event.is_dispatching.replace(true) {
        return Err(agent.type_error("This event is already being dispatched"));
    }
    event.target.replace(arguments.this.as_object().cloned());
    let result =
        [true, false].into_iter().try_for_each(|capture| call_listeners(agent, arguments, target, event, capture));
    event.is_dispatching.set(false);
    event.stop.take();
    result.map(|()| (!event.is_canceled.get()).into())
}

/// A listener that is added meanwhile is not called, and nor is one that is removed before its turn.
fn call_listeners(
    agent: &mut Agent,
    arguments: &Arguments<'_>,
    target: &TargetData,
    event: &EventData,
    capture: bool,
) -> Completion<()> {
    let place = |age| ((event.event_type.clone(), capture), age);
    let (mut next, end) = (0, if event.stop.get() == Stop::Never { target.listeners.borrow().next_age } else { 0 });
    while event.stop.get() != Stop::Now {
        let found =
            target.listeners.borrow().in_order.range(place(next)..place(end)).next().map(|(at, it)| (at.1, it.clone()));
        let Some((age, Listener { identity, once, passive })) = found else { break };
        next = age + 1;
        if once {
            target.listeners.borrow_mut().remove(&identity);
        }
        event.is_in_passive_listener.set(passive);
        let result = match (&identity.callback, &arguments.values[..1]) {
            (function, event) if function.is_callable() => function.call(agent, arguments.this, event),
            (object, event) => invoke(agent, &object.into(), key!("handleEvent"), event),
        };
        event.is_in_passive_listener.set(false);
        if let Err(abrupt) = result {
            let report = ReportException(abrupt.thrown().cloned().ok_or(abrupt)?);
            queues::enqueue(agent, Queue::NextTick, Job::new(agent, None, report), None);
        }
    }
    Ok(())
}

/// What a listener throws does not reach the dispatcher. As in Node, it is uncaught on the next tick.
struct ReportException(Thrown);
traced!(ReportException { 0 });

impl JobSteps for ReportException {
    fn kind(&self) -> &'static str {
        "listener's exception"
    }

    fn callback(&self) -> Option<Object> {
        None
    }

    fn run(self: Box<Self>, _: &mut Agent) -> Completion<()> {
        Err(self.0.into())
    }
}
