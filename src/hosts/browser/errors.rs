//! How a window hears of uncaught exceptions and of rejections that nothing handles.

use std::cell::{Cell, OnceCell, RefCell};

use super::turns;
use crate::hosts::event_loop::rejections;
use crate::hosts::event_loop::tasks::Task;
use crate::hosts::promises::outcome;
use crate::hosts::shared::events::dispatch::{self, Delivery};
use crate::hosts::shared::events::event::EventData;
use crate::hosts::shared::events::kinds::{self, ERROR_EVENT, REJECTION_EVENT};
use crate::hosts::shared::events::target::{self, handler};
use crate::hosts::shared::web::idl::require_arguments;
use crate::hosts::{Error, Exception, HostKind, Queue, Stream, output};
use crate::model::builtins::promise::PromiseData;
use crate::model::events::Note;
use crate::model::execution::Agent;
use crate::model::execution::intrinsic::{Member, link, method};
use crate::model::objects::{Arguments, Object};
use crate::model::types::{Completion, Thrown, Value};

pub(in crate::hosts) const UNHANDLED: &str = "unhandledrejection";
pub(in crate::hosts) const HANDLED: &str = "rejectionhandled";

pub(in crate::hosts) static GLOBALS: &[Member] = &[
    link("ErrorEvent", &ERROR_EVENT),
    link("PromiseRejectionEvent", &REJECTION_EVENT),
    method("addEventListener", 2, target::add_event_listener),
    method("removeEventListener", 2, target::remove_event_listener),
    method("dispatchEvent", 1, target::dispatch_event),
    method("reportError", 1, report_error),
    handler!("error"),
    handler!("unhandledrejection"),
    handler!("rejectionhandled"),
];

#[derive(Default)]
pub(in crate::hosts) struct Reports {
    /// The first error that was printed.
    pub(in crate::hosts) first: OnceCell<Error>,
    being_printed: RefCell<Option<Error>>,
    /// What an `error` listener throws is not an `error` event again.
    is_in_error_event: Cell<bool>,
}

fn report_error(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_arguments(agent, arguments, 1)?;
    let thrown = Thrown { value: arguments[0].clone(), location: agent.location() };
    dispatch::report_listener_exception(agent, thrown).map(|()| Value::Undefined)
}

/// Fires `error` at the window, and prints the error unless a listener cancels that.
pub(in crate::hosts) fn report_exception(agent: &mut Agent, error: Error) -> Completion<()> {
    if is_cancelled_on_window(agent, &error)? { Ok(()) } else { print(agent, error) }
}

fn print(agent: &Agent, error: Error) -> Completion<()> {
    let report = error.report();
    let reports = &agent.host().reports;
    reports.first.get_or_init(|| error.clone());
    reports.being_printed.replace(Some(error));
    let printed = output::print(agent, Stream::Error, &report);
    reports.being_printed.take();
    printed
}

impl Agent {
    /// At an `Output` event, the error whose report that is.
    pub(crate) fn error_being_printed(&self) -> Option<Error> {
        self.host().reports.being_printed.borrow().clone()
    }
}

pub(in crate::hosts) fn is_cancelled_on_window(agent: &mut Agent, error: &Error) -> Completion<bool> {
    if !target::window_listens_for(agent, "error") || agent.host().reports.is_in_error_event.replace(true) {
        return Ok(false);
    }
    let place = error.location().map(|place| (place.file(), place.position().line, place.position().column));
    let (file, line, column) = place.unwrap_or_default();
    let value = error.thrown().map(|thrown| thrown.value).unwrap_or_default();
    let message = value.as_string().map_or_else(|| error.to_string(), |text| format!("Uncaught {}", text.abridged()));
    let fields = [message.into(), file.into(), line.into(), column.into(), value];
    let event = kinds::create(agent, &kinds::ERROR, "error", true, fields);
    let result = dispatch::dispatch(agent, &agent.get_global_object(), &event);
    agent.host().reports.is_in_error_event.set(false);
    result.map(|goes_on| !goes_on)
}

pub(in crate::hosts) fn listens_for_rejections(agent: &Agent) -> bool {
    [UNHANDLED, HANDLED].iter().any(|name| target::window_listens_for(agent, name))
}

/// The program hears of a rejection in a task of its own, so it has until then to add a handler.
pub(in crate::hosts) fn queue_rejection_event(agent: &Agent, promise: &Object, name: &'static str) {
    let Some(Err(reason)) = outcome(promise) else { return };
    let event = kinds::create(agent, &kinds::REJECTION, name, name == UNHANDLED, [promise.into(), reason]);
    let mut delivery = Delivery::new(name, Queue::Task, agent.get_global_object(), event);
    if name == UNHANDLED {
        (delivery.is_obsolete, delivery.finish) = (is_handled, finish_unhandled);
    }
    turns::post_in_any_host(agent, Task::new(Queue::Task, delivery.into_job(agent)));
}

fn is_handled(event: &EventData) -> bool {
    event.field("promise").as_object().and_then(Object::slots::<PromiseData>).is_some_and(|it| it.is_handled.get())
}

fn finish_unhandled(agent: &mut Agent, event: &EventData) -> Completion<()> {
    if let Value::Object(promise) = &event.field("promise") {
        rejections::mark_as_told(agent, promise);
        if !event.is_canceled.get() {
            agent.observation.deliver_note(agent, Note::Unhandled(promise));
        }
    }
    let reason = event.field("reason");
    match agent.host().kind {
        _ if event.is_canceled.get() => Ok(()),
        HostKind::Browser => print(agent, Error::UnhandledRejection(Exception::of_reason(reason))),
        _ => {
            agent.host().rejections.borrow_mut().end_run_with(reason);
            Ok(())
        }
    }
}
