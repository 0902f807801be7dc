//! `EventTarget`, and the properties such as `onmessage` that hold one listener each.

use std::cell::RefCell;

use super::abort::Signal;
use super::event::EventData;
use super::listeners::{Group, Listener, Listeners, Style};
use super::ports::Port;
use super::{dispatch, flag, option, or_null, ports, require};
use crate::ground::heap::traced;
use crate::hosts::HostKind;
use crate::hosts::shared::web::dom_exception::throw_dom_exception;
use crate::hosts::shared::web::idl::{instantiate, operation, require_arguments};
use crate::model::execution::intrinsic::{link, prototype, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind, SlotView};
use crate::model::operations::{require_object, to_string};
use crate::model::types::{Completion, Value, key};

pub(in crate::hosts) static EVENT_TARGET: Intrinsic = Intrinsic::constructor(
    "EventTarget",
    0,
    |agent, arguments| instantiate(agent, arguments, &PROTOTYPE, Target::default()),
    &[prototype(&PROTOTYPE)],
);

pub(in crate::hosts) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "EventTarget.prototype",
    &[
        link("constructor", &EVENT_TARGET),
        operation("addEventListener", 2, add_event_listener),
        operation("removeEventListener", 2, remove_event_listener),
        operation("dispatchEvent", 1, dispatch_event),
        to_string_tag("EventTarget"),
    ],
);

/// The global object is an ordinary one, so this holds its listeners.
static WINDOW: Intrinsic = Intrinsic::object("window.listeners", &[]).of_kind(|| ObjectKind::slots(Target::default()));

/// The row for `onTYPE`.
macro_rules! handler {
    ($type:literal) => {
        $crate::model::execution::intrinsic::accessor(
            concat!("on", $type),
            |agent, arguments| $crate::hosts::shared::events::target::get_handler(agent, arguments, $type),
            |agent, arguments| $crate::hosts::shared::events::target::set_handler(agent, arguments, $type),
        )
    };
}
pub(in crate::hosts) use handler;

#[derive(Default)]
pub(super) struct Target {
    pub(super) listeners: RefCell<Listeners>,
}
traced!(Target { listeners });

impl InternalSlots for Target {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        vec![self.listeners.borrow().describe()]
    }
}

/// Runs `work` on the listeners of `object`, if it is an event target.
pub(super) fn with_listeners<T>(agent: &Agent, object: &Object, work: impl FnOnce(&mut Listeners) -> T) -> Option<T> {
    let is_window = agent.host().kind != HostKind::Node && *object == agent.get_global_object();
    let holder = if is_window { &agent.intrinsic(&WINDOW) } else { object };
    let target = holder.slots::<Target>().or_else(|| Some(&holder.slots::<Signal>()?.target));
    Some(work(&mut target.or_else(|| Some(&holder.slots::<Port>()?.target))?.listeners.borrow_mut()))
}

/// This makes nothing, so a program that has no listeners pays nothing.
pub(in crate::hosts) fn window_listens_for(agent: &Agent, event_type: &str) -> bool {
    let window = agent.realm().existing_intrinsic(&WINDOW);
    window.as_ref().and_then(Object::slots::<Target>).is_some_and(|target| {
        let has = |capture| target.listeners.borrow().first(&(event_type.into(), capture), 0, u64::MAX).is_some();
        has(true) || has(false)
    })
}

/// A bare call, such as `addEventListener(...)`, is for the window.
fn this_target(agent: &Agent, this: &Value) -> Completion<Object> {
    let object = if this.is_nullish() { Some(agent.get_global_object()) } else { this.as_object().cloned() };
    let target = object.filter(|object| with_listeners(agent, object, |_| ()).is_some());
    target.ok_or_else(|| agent.type_error(format_args!("{this} is not an EventTarget")))
}

/// The group and the callback, unless there is no callback.
fn read_listener(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Option<(Group, Object)>> {
    require_arguments(agent, arguments, 2)?;
    let event_type = to_string(agent, &arguments[0])?;
    if arguments[1].is_nullish() {
        return Ok(None);
    }
    let callback = require_object(agent, &arguments[1])?.clone();
    let options = &arguments[2];
    let capture =
        if options.as_object().is_some() { flag(agent, options, key!("capture"))? } else { options.is_truthy() };
    Ok(Some(((event_type, capture), callback)))
}

pub(super) fn add_listener(agent: &Agent, target: &Object, group: Group, listener: Listener) {
    // In a browser only `onmessage` starts a port.
    let starts = listener.style == Style::Handler || agent.host().kind != HostKind::Browser;
    let starts = starts && group.0 == "message";
    with_listeners(agent, target, |listeners| listeners.add(group, listener));
    if starts {
        ports::start(agent, target);
    }
}

pub(in crate::hosts) fn add_event_listener(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let target = this_target(agent, arguments.this)?;
    if let Some((group, callback)) = read_listener(agent, arguments)? {
        let (once, passive) = (flag(agent, &arguments[2], key!("once"))?, flag(agent, &arguments[2], key!("passive"))?);
        let signal = option(agent, &arguments[2], key!("signal"))?;
        if !signal.is_undefined() {
            require::<Signal>(agent, &signal, "an AbortSignal")?;
        }
        let signal = signal.as_object().cloned();
        add_listener(agent, &target, group, Listener { callback, style: Style::Dom, once, passive, signal });
    }
    Ok(Value::Undefined)
}

pub(in crate::hosts) fn remove_event_listener(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let target = this_target(agent, arguments.this)?;
    if let Some((group, callback)) = read_listener(agent, arguments)? {
        with_listeners(agent, &target, |listeners| listeners.remove(&group, Some(callback)));
    }
    Ok(Value::Undefined)
}

pub(in crate::hosts) fn dispatch_event(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let target = this_target(agent, arguments.this)?;
    let event: &EventData = require(agent, &arguments[0], "an Event")?;
    if event.is_dispatching.get() {
        return Err(throw_dom_exception(agent, "InvalidStateError", "This event is already being dispatched"));
    }
    event.is_trusted.set(false);
    dispatch::dispatch(agent, &target, require_object(agent, &arguments[0])?).map(Value::from)
}

pub(in crate::hosts) fn get_handler(agent: &Agent, arguments: &Arguments<'_>, event_type: &str) -> Completion<Value> {
    let target = this_target(agent, arguments.this)?;
    Ok(or_null(with_listeners(agent, &target, |listeners| listeners.handler(event_type)).flatten()))
}

pub(in crate::hosts) fn set_handler(agent: &Agent, arguments: &Arguments<'_>, event_type: &str) -> Completion<Value> {
    let (target, group) = (this_target(agent, arguments.this)?, (event_type.into(), false));
    match arguments[0].as_object() {
        Some(callback) => add_listener(agent, &target, group, Listener::new(callback.clone(), Style::Handler)),
        None => drop(with_listeners(agent, &target, |listeners| listeners.remove(&group, None))),
    }
    Ok(Value::Undefined)
}
