//! `AbortController` and `AbortSignal`.

use std::cell::RefCell;
use std::collections::VecDeque;

use super::target::{self, EVENT_TARGET, Target, handler};
use super::{dispatch, kinds, require};
use crate::ground::heap::traced;
use crate::hosts::HostKind;
use crate::hosts::shared::timers::{self, Callback, new_handle, to_delay};
use crate::hosts::shared::web::dom_exception::dom_exception;
use crate::hosts::shared::web::idl::{illegal_constructor, instantiate, operation, read_only, sequence};
use crate::model::execution::intrinsic::{link, prototype, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::builtin_function::{Behaviour, new_builtin_function};
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind, SlotView};
use crate::model::operations::to_number;
use crate::model::types::{Completion, Value};

pub(in crate::hosts) static CONTROLLER: Intrinsic = Intrinsic::constructor(
    "AbortController",
    0,
    |agent, arguments| instantiate(agent, arguments, &CONTROLLER_PROTOTYPE, Controller(new_signal(agent, None))),
    &[prototype(&CONTROLLER_PROTOTYPE)],
);

static CONTROLLER_PROTOTYPE: Intrinsic = Intrinsic::object(
    "AbortController.prototype",
    &[
        link("constructor", &CONTROLLER),
        read_only("signal", |agent, arguments| Ok(controlled(agent, arguments)?.into())),
        operation("abort", 0, |agent, arguments| {
            abort(agent, controlled(agent, arguments)?, reason_or_default(agent, &arguments[0]))
        }),
        to_string_tag("AbortController"),
    ],
);

pub(in crate::hosts) static SIGNAL: Intrinsic = Intrinsic::constructor(
    "AbortSignal",
    0,
    illegal_constructor,
    &[
        prototype(&SIGNAL_PROTOTYPE),
        operation("abort", 0, |agent, arguments| {
            Ok(new_signal(agent, Some(reason_or_default(agent, &arguments[0]))).into())
        }),
        operation("timeout", 1, timeout),
        operation("any", 1, any),
    ],
)
.inheriting(&EVENT_TARGET);

static SIGNAL_PROTOTYPE: Intrinsic = Intrinsic::object(
    "AbortSignal.prototype",
    &[
        link("constructor", &SIGNAL),
        read_only("aborted", |agent, arguments| Ok(reason_of(agent, arguments.this)?.is_some().into())),
        read_only("reason", |agent, arguments| Ok(reason_of(agent, arguments.this)?.unwrap_or_default())),
        operation("throwIfAborted", 0, |agent, arguments| {
            reason_of(agent, arguments.this)?.map_or(Ok(Value::Undefined), |reason| Err(agent.throw(reason)))
        }),
        handler!("abort"),
        to_string_tag("AbortSignal"),
    ],
)
.inheriting(&target::PROTOTYPE);

struct Controller(Object);
traced!(Controller { 0 });

impl InternalSlots for Controller {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        vec![("Signal", SlotView::Value((&self.0).into()))]
    }
}

#[derive(Default)]
pub(in crate::hosts) struct Signal {
    pub(super) target: Target,
    reason: RefCell<Option<Value>>,
    /// The host's own functions, which are called before the listeners.
    algorithms: RefCell<Vec<Object>>,
    /// The signals of `AbortSignal.any` that follow this one.
    dependents: RefCell<Vec<Object>>,
}
traced!(Signal { target, reason, algorithms, dependents });

impl InternalSlots for Signal {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        [self.target.describe(), vec![("Reason", SlotView::Value(self.reason().unwrap_or_default()))]]
            .into_iter()
            .flatten()
            .collect()
    }
}

impl Signal {
    /// `None` until it is aborted.
    pub(in crate::hosts) fn reason(&self) -> Option<Value> {
        self.reason.borrow().clone()
    }
}

/// What a console shows of a controller or a signal.
pub(in crate::hosts) fn summary(object: &Object) -> Option<(&'static str, Value)> {
    let controller = object.slots().map(|Controller(signal)| ("signal", signal.into()));
    controller.or_else(|| Some(("aborted", object.slots::<Signal>()?.reason().is_some().into())))
}

pub(in crate::hosts) fn add_algorithm(signal: &Object, algorithm: Object) {
    if let Some(signal) = signal.slots::<Signal>() {
        signal.algorithms.borrow_mut().push(algorithm);
    }
}

fn new_signal(agent: &Agent, reason: Option<Value>) -> Object {
    let signal = Signal { reason: RefCell::new(reason), ..Signal::default() };
    Object::inheriting(agent, &SIGNAL_PROTOTYPE, ObjectKind::slots(signal))
}

fn controlled<'a>(agent: &Agent, arguments: &Arguments<'a>) -> Completion<&'a Object> {
    require(agent, arguments.this, "an AbortController").map(|Controller(signal)| signal)
}

fn reason_of(agent: &Agent, signal: &Value) -> Completion<Option<Value>> {
    require(agent, signal, "an AbortSignal").map(Signal::reason)
}

fn reason_or_default(agent: &Agent, given: &Value) -> Value {
    match given {
        Value::Undefined if agent.host().kind == HostKind::Browser => {
            dom_exception(agent, "AbortError", "signal is aborted without reason").into()
        }
        Value::Undefined => dom_exception(agent, "AbortError", "This operation was aborted").into(),
        given => given.clone(),
    }
}

/// Every signal that follows this one is aborted before any listener is called.
fn abort(agent: &mut Agent, first: &Object, reason: Value) -> Completion<Value> {
    let (mut reached, mut aborted) = (VecDeque::from([first.clone()]), Vec::new());
    while let Some(object) = reached.pop_front() {
        if let Some(signal) = object.slots::<Signal>().filter(|signal| signal.reason().is_none()) {
            signal.reason.replace(Some(reason.clone()));
            reached.extend(signal.dependents.take());
            aborted.push((signal.algorithms.take(), object.clone()));
        }
    }
    for (algorithms, signal) in aborted {
        algorithms.iter().try_for_each(|algorithm| algorithm.call(agent, Value::UNDEFINED, &[]).map(drop))?;
        let event = kinds::create(agent, &kinds::PLAIN, "abort", false, []);
        dispatch::dispatch(agent, &signal, &event)?;
    }
    Ok(Value::Undefined)
}

fn timeout(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let delay = to_number(agent, &arguments[0])?;
    if !(0.0..(1u64 << 53) as f64).contains(&delay) {
        return Err(agent.type_error(format_args!("{} is not a number of milliseconds", arguments[0])));
    }
    let (signal, handle) = (new_signal(agent, None), new_handle(agent));
    let steps = Behaviour::closure(signal.clone(), |agent, signal, _| {
        let is_browser = agent.host().kind == HostKind::Browser;
        let message = if is_browser { "signal timed out" } else { "The operation was aborted due to timeout" };
        abort(agent, signal, dom_exception(agent, "TimeoutError", message).into())
    });
    let callback = Callback::new("AbortSignal.timeout", new_builtin_function(agent, steps, 0, ""), &[]);
    callback.known_by(handle).start(agent, to_delay(delay.min(i32::MAX.into())));
    // Node does not stay for this timer alone.
    timers::keep_alive(agent, handle, agent.host().kind != HostKind::Node);
    Ok(signal.into())
}

fn any(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let sources = sequence(agent, &arguments[0])?;
    let sources =
        sources.iter().map(|it| require(agent, it, "an AbortSignal")).collect::<Completion<Vec<&Signal>>>()?;
    let signal = new_signal(agent, sources.iter().find_map(|source| source.reason()));
    sources.iter().for_each(|source| source.dependents.borrow_mut().push(signal.clone()));
    Ok(signal.into())
}
