//! Calling the listeners of an event: at once, on top of whoever dispatches it, or from a task.

use super::event::{EventData, Stop};
use super::listeners::{Listener, Style};
use super::target::with_listeners;
use crate::ground::heap::traced;
use crate::hosts::browser::{self, turns::SAME_EVENT};
use crate::hosts::event_loop::queues;
use crate::hosts::event_loop::tasks::{Place, Task};
use crate::hosts::{Error, Exception, HostKind, Queue};
use crate::model::execution::{Agent, Job, JobSteps};
use crate::model::objects::Object;
use crate::model::operations::invoke;
use crate::model::types::{Completion, Thrown, Value, key};

/// How far a dispatch has got. A listener that is added meanwhile is not called, and nor is one that is removed.
#[derive(Clone, Copy)]
struct Progress {
    capture: bool,
    next: u64,
    end: u64,
}

impl Progress {
    fn begin(agent: &Agent, target: &Object, event: &EventData) -> Progress {
        event.is_dispatching.set(true);
        event.target.replace(Some(target.clone()));
        Progress::phase(agent, target, event, true)
    }

    fn phase(agent: &Agent, target: &Object, event: &EventData, capture: bool) -> Progress {
        let end = with_listeners(agent, target, |listeners| listeners.next_age);
        Progress { capture, next: 0, end: end.filter(|_| event.stop.get() == Stop::Never).unwrap_or(0) }
    }

    /// The listener whose turn it is, and how far the dispatch has got once that has been called.
    fn peek(self, agent: &Agent, target: &Object, event: &EventData) -> Option<(Listener, Progress)> {
        let group = (event.event_type.clone(), self.capture);
        match with_listeners(agent, target, |listeners| listeners.first(&group, self.next, self.end))? {
            _ if event.stop.get() == Stop::Now => None,
            Some((age, listener)) => Some((listener, Progress { next: age + 1, ..self })),
            None if self.capture => Progress::phase(agent, target, event, false).peek(agent, target, event),
            None => None,
        }
    }

    /// Calls the next listener, and answers whether there was one.
    fn advance(&mut self, agent: &mut Agent, target: &Object, object: &Object, event: &EventData) -> Completion<bool> {
        let Some((listener, progress)) = self.peek(agent, target, event) else { return Ok(false) };
        *self = progress;
        if listener.once {
            let group = (event.event_type.clone(), self.capture);
            with_listeners(agent, target, |listeners| listeners.remove(&group, listener.identity()));
        }
        event.is_in_passive_listener.set(listener.passive);
        let result = call(agent, &listener, target, object, event);
        event.is_in_passive_listener.set(false);
        if let Err(abrupt) = result {
            report_listener_exception(agent, abrupt.thrown().cloned().ok_or(abrupt)?)?;
        }
        Ok(true)
    }
}

fn end(event: &EventData) {
    event.is_dispatching.set(false);
    event.stop.take();
}

fn call(agent: &mut Agent, listener: &Listener, target: &Object, object: &Object, event: &EventData) -> Completion<()> {
    let (function, this) = (&listener.callback, &Value::from(target));
    // A window's `onerror` alone gets the event's fields, and cancels by returning true.
    let is_on_error = event.names.contains(&"lineno") && *target == agent.get_global_object();
    match listener.style {
        Style::Dom if !function.is_callable() => {
            invoke(agent, &function.into(), key!("handleEvent"), &[object.into()])?
        }
        Style::Dom => function.call(agent, this, &[object.into()])?,
        Style::Emitter => function.call(agent, this, &[event.field("data")])?,
        Style::Handler if !function.is_callable() => Value::Undefined,
        Style::Handler => {
            let arguments = if is_on_error { event.values.clone() } else { vec![object.into()] };
            let cancels = function.call(agent, this, &arguments)?.as_boolean() == Some(is_on_error);
            if cancels { event.prevent_default() } else { Value::Undefined }
        }
    };
    Ok(())
}

/// Calls every listener now. Answers false if one cancelled the event.
pub(in crate::hosts) fn dispatch(agent: &mut Agent, target: &Object, object: &Object) -> Completion<bool> {
    let Some(event) = object.slots::<EventData>() else { return Ok(true) };
    let mut progress = Progress::begin(agent, target, event);
    let mut result = Ok(true);
    while let Ok(true) = result {
        result = progress.advance(agent, target, object, event);
    }
    end(event);
    result.map(|_| !event.is_canceled.get())
}

/// What a listener throws does not reach the dispatcher. A browser reports it at once, and Node on the next tick.
pub(in crate::hosts) fn report_listener_exception(agent: &mut Agent, thrown: Thrown) -> Completion<()> {
    if agent.host().kind == HostKind::Browser {
        return browser::errors::report_exception(agent, Error::Uncaught(Exception::new(thrown)));
    }
    queues::enqueue(agent, Queue::NextTick, Job::new(agent, None, ThrowAgain(thrown)), None);
    Ok(())
}

struct ThrowAgain(Thrown);
traced!(ThrowAgain { 0 });

impl JobSteps for ThrowAgain {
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

/// An event that the host dispatches from a task. In a browser the stack is then empty after each listener, so
/// microtasks run between them: each listener has a job of its own.
pub(in crate::hosts) struct Delivery {
    kind: &'static str,
    queue: Queue,
    target: Object,
    event: Object,
    progress: Option<Progress>,
    /// Asked until the dispatch begins.
    pub(in crate::hosts) is_obsolete: fn(&EventData) -> bool,
    /// Called after the last listener.
    pub(in crate::hosts) finish: fn(&mut Agent, &EventData) -> Completion<()>,
}
traced!(Delivery { target, event });

impl Delivery {
    pub(in crate::hosts) fn new(kind: &'static str, queue: Queue, target: Object, event: Object) -> Delivery {
        Delivery { kind, queue, target, event, progress: None, is_obsolete: |_| false, finish: |_, _| Ok(()) }
    }

    pub(in crate::hosts) fn into_job(self, agent: &Agent) -> Job {
        Job::new(agent, None, self)
    }

    pub(super) fn perform(self, agent: &mut Agent) -> Completion<()> {
        let (target, object) = (self.target.clone(), self.event.clone());
        let Some(event) = object.slots::<EventData>() else { return Ok(()) };
        if agent.host().kind == HostKind::Browser {
            let mut progress = self.progress.unwrap_or_else(|| Progress::begin(agent, &target, event));
            progress.advance(agent, &target, &object, event)?;
            if progress.peek(agent, &target, event).is_some() {
                let task = Task::new(self.queue, Delivery { progress: Some(progress), ..self }.into_job(agent));
                queues::add_task(agent, task, Place::First(SAME_EVENT), None);
                return Ok(());
            }
            end(event);
        } else {
            dispatch(agent, &target, &object)?;
        }
        (self.finish)(agent, event)
    }
}

impl JobSteps for Delivery {
    fn kind(&self) -> &'static str {
        self.kind
    }

    fn callback(&self) -> Option<Object> {
        None
    }

    fn is_obsolete(&self) -> bool {
        self.progress.is_none() && self.event.slots::<EventData>().is_some_and(self.is_obsolete)
    }

    fn run(self: Box<Self>, agent: &mut Agent) -> Completion<()> {
        self.perform(agent)
    }
}
