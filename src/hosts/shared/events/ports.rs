//! `MessageChannel` and `MessagePort`.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use super::dispatch::Delivery;
use super::listeners::{Listener, Style};
use super::target::{self, EVENT_TARGET, Target, handler};
use super::{kinds, option, require};
use crate::ground::heap::bytes::Charge;
use crate::ground::heap::traced;
use crate::hosts::event_loop::queues;
use crate::hosts::event_loop::tasks::{Lane, Place, Task};
use crate::hosts::shared::timers::require_callback;
use crate::hosts::shared::web::idl::{illegal_constructor, instantiate, operation, read_only, require_arguments};
use crate::hosts::shared::web::structured_clone::structured_clone;
use crate::hosts::{HostKind, Queue, browser};
use crate::model::execution::intrinsic::{Extension, link, method, prototype, to_string_tag};
use crate::model::execution::{Agent, Intrinsic, Job, JobSteps};
use crate::model::objects::array::array_of;
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind, SlotView};
use crate::model::operations::{require_object, to_string};
use crate::model::types::{Completion, Value, WellKnown, key};

pub(in crate::hosts) static CHANNEL: Intrinsic =
    Intrinsic::constructor("MessageChannel", 0, construct_channel, &[prototype(&CHANNEL_PROTOTYPE)]);

static CHANNEL_PROTOTYPE: Intrinsic = Intrinsic::object(
    "MessageChannel.prototype",
    &[
        link("constructor", &CHANNEL),
        read_only("port1", |agent, arguments| Ok((&channel(agent, arguments)?.0).into())),
        read_only("port2", |agent, arguments| Ok((&channel(agent, arguments)?.1).into())),
        to_string_tag("MessageChannel"),
    ],
);

pub(in crate::hosts) static PORT: Intrinsic =
    Intrinsic::constructor("MessagePort", 0, illegal_constructor, &[prototype(&PROTOTYPE)]).inheriting(&EVENT_TARGET);

static PROTOTYPE: Intrinsic = Intrinsic::object(
    "MessagePort.prototype",
    &[
        link("constructor", &PORT),
        operation("postMessage", 1, post_message),
        operation("start", 0, |agent, arguments| {
            start(agent, this_port(agent, arguments)?.0);
            Ok(Value::Undefined)
        }),
        operation("close", 0, close),
        handler!("message"),
        handler!("messageerror"),
        to_string_tag("MessagePort"),
    ],
)
.inheriting(&target::PROTOTYPE);

/// What Node's ports have besides. An open port never keeps the run alive, so `ref` and `unref` have nothing to do.
pub(in crate::hosts) static NODE_PORT: Extension = Extension {
    intrinsic: &PROTOTYPE,
    members: &[
        method("on", 2, |agent, arguments| on(agent, arguments, false)),
        method("once", 2, |agent, arguments| on(agent, arguments, true)),
        method("off", 2, |agent, arguments| {
            target::remove_event_listener(agent, arguments).map(|_| arguments.this.clone())
        }),
        method("ref", 0, |_, _| Ok(Value::Undefined)),
        method("unref", 0, |_, _| Ok(Value::Undefined)),
    ],
};

struct Channel(Object, Object);
traced!(Channel { 0, 1 });

impl InternalSlots for Channel {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        vec![("Port1", SlotView::Value((&self.0).into())), ("Port2", SlotView::Value((&self.1).into()))]
    }
}

#[derive(Default)]
pub(super) struct Port {
    pub(super) target: Target,
    partner: RefCell<Option<Object>>,
    /// The copies that have been posted to it and not yet delivered.
    messages: RefCell<VecDeque<Value>>,
    /// How many of those have a task.
    tasks: Cell<usize>,
    age: u64,
    is_started: Cell<bool>,
    is_closed: Cell<bool>,
    charge: Charge,
}
traced!(Port { target, partner, messages });

impl InternalSlots for Port {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        self.target.describe()
    }
}

fn channel<'a>(agent: &Agent, arguments: &Arguments<'a>) -> Completion<&'a Channel> {
    require(agent, arguments.this, "a MessageChannel")
}

fn this_port<'a>(agent: &Agent, arguments: &Arguments<'a>) -> Completion<(&'a Object, &'a Port)> {
    let port = require(agent, arguments.this, "a MessagePort")?;
    Ok((require_object(agent, arguments.this)?, port))
}

fn construct_channel(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let [first, second] = [(); 2].map(|()| {
        let age = agent.host().queues.borrow_mut().tasks.new_id();
        Object::inheriting(agent, &PROTOTYPE, ObjectKind::slots(Port { age, ..Port::default() }))
    });
    for (port, partner) in [(&first, &second), (&second, &first)] {
        port.slots::<Port>().inspect(|port| drop(port.partner.replace(Some(partner.clone()))));
    }
    instantiate(agent, arguments, &CHANNEL_PROTOTYPE, Channel(first, second))
}

fn post_message(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (_, port) = this_port(agent, arguments)?;
    require_arguments(agent, arguments, 1)?;
    let is_list = !option(agent, &arguments[1], &WellKnown::Iterator.key())?.is_undefined();
    let transfer = if is_list { arguments[1].clone() } else { option(agent, &arguments[1], key!("transfer"))? };
    let copy = structured_clone(agent, &arguments[0], &transfer)?;
    let partner = port.partner.borrow().clone();
    if let Some((object, partner)) = partner.as_ref().and_then(|object| Some((object, object.slots::<Port>()?))) {
        partner.messages.borrow_mut().push_back(copy);
        partner.charge.set(partner.messages.borrow().capacity() * size_of::<Value>());
        announce_messages(agent, object, partner);
    }
    Ok(Value::Undefined)
}

/// Does nothing to a target that is no port.
pub(super) fn start(agent: &Agent, object: &Object) {
    if let Some(port) = object.slots::<Port>().filter(|port| !port.is_started.replace(true)) {
        announce_messages(agent, object, port);
    }
}

/// Node has a task for each message. Chromium has one for the first, and looks for more only after that has run.
fn announce_messages(agent: &Agent, object: &Object, port: &Port) {
    let is_delivering = agent.host().delivering_port.borrow().as_ref() == Some(object);
    match agent.host().kind {
        HostKind::Browser if is_delivering || port.tasks.get() > 0 => {}
        HostKind::Browser => add_tasks(agent, object, port, 1),
        _ => add_tasks(agent, object, port, usize::MAX),
    }
}

/// For when a browser's task has ended, with its microtasks.
pub(in crate::hosts) fn finish_delivery(agent: &Agent) {
    if let Some(object) = agent.host().delivering_port.take() {
        object.slots().inspect(|port| add_tasks(agent, &object, port, usize::MAX));
    }
}

fn add_tasks(agent: &Agent, object: &Object, port: &Port, most: usize) {
    let wanted = if port.is_started.get() { port.messages.borrow().len().min(most) } else { 0 };
    while port.tasks.get() < wanted {
        port.tasks.update(|tasks| tasks + 1);
        let task = Task::new(Queue::Message, Job::new(agent, None, Receive(object.clone())));
        if agent.host().kind == HostKind::Browser {
            browser::turns::post(agent, task, None);
        } else {
            queues::add_task(agent, task, Place::Asleep(Lane::Message, port.age), None);
        }
    }
}

/// What the partner has been sent is still delivered.
fn close(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (_, port) = this_port(agent, arguments)?;
    port.is_closed.set(true);
    port.messages.take();
    if let Some(partner) = port.partner.take().as_ref().and_then(Object::slots::<Port>) {
        partner.partner.take();
    }
    Ok(Value::Undefined)
}

fn on(agent: &mut Agent, arguments: &Arguments<'_>, once: bool) -> Completion<Value> {
    let ((object, _), group) = (this_port(agent, arguments)?, (to_string(agent, &arguments[0])?, false));
    let listener = Listener::new(require_callback(agent, &arguments[1])?, Style::Emitter);
    target::add_listener(agent, object, group, Listener { once, ..listener });
    Ok(object.into())
}

/// Delivers a port's oldest message.
struct Receive(Object);
traced!(Receive { 0 });

impl JobSteps for Receive {
    fn kind(&self) -> &'static str {
        "postMessage"
    }

    fn callback(&self) -> Option<Object> {
        None
    }

    fn is_obsolete(&self) -> bool {
        self.0.slots::<Port>().is_none_or(|port| port.is_closed.get())
    }

    fn run(self: Box<Self>, agent: &mut Agent) -> Completion<()> {
        let Some(port) = self.0.slots::<Port>() else { return Ok(()) };
        port.tasks.update(|tasks| tasks - 1);
        let Some(data) = port.messages.borrow_mut().pop_front() else { return Ok(()) };
        if agent.host().kind == HostKind::Browser {
            agent.host().delivering_port.replace(Some(self.0.clone()));
        }
        let fields = [data, "".into(), "".into(), Value::Null, array_of(agent, []).into()];
        let event = kinds::create(agent, &kinds::MESSAGE, "message", false, fields);
        Delivery::new("postMessage", Queue::Message, self.0, event).perform(agent)
    }
}
