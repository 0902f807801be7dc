//! `Event` and `CustomEvent`.

use std::cell::{Cell, RefCell};

use super::{flag, instantiate, option, require};
use crate::ground::heap::traced;
use crate::model::execution::intrinsic::{constant, getter, link, method, prototype, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::array::create_array_from_list;
use crate::model::objects::{Arguments, InternalSlots, Object, SlotView};
use crate::model::operations::to_string;
use crate::model::types::{Completion, JsString, Value, key};

const NONE: f64 = 0.0;
const AT_TARGET: f64 = 2.0;

pub(in crate::hosts) static EVENT: Intrinsic = Intrinsic::constructor(
    "Event",
    1,
    |agent, arguments| construct(agent, arguments, &PROTOTYPE, Value::Null),
    &[
        prototype(&PROTOTYPE),
        constant("NONE", NONE),
        constant("CAPTURING_PHASE", 1.0),
        constant("AT_TARGET", AT_TARGET),
        constant("BUBBLING_PHASE", 3.0),
    ],
);

/// The steps of a getter or method that needs nothing but the event.
macro_rules! with_event {
    (|$event:ident| $result:expr) => {
        |agent, arguments| require(agent, arguments.this, "Event").map(|$event: &EventData| $result.into())
    };
}

static PROTOTYPE: Intrinsic = Intrinsic::object(
    "Event.prototype",
    &[
        link("constructor", &EVENT),
        getter("type", with_event!(|event| event.event_type.clone())),
        getter("target", with_event!(|event| or_null(event.target.borrow().clone()))),
        getter("currentTarget", with_event!(|event| or_null(event.current_target()))),
        getter("eventPhase", with_event!(|event| if event.is_dispatching.get() { AT_TARGET } else { NONE })),
        getter("bubbles", with_event!(|event| event.bubbles)),
        getter("cancelable", with_event!(|event| event.cancelable)),
        getter("composed", with_event!(|event| event.composed)),
        getter("defaultPrevented", with_event!(|event| event.is_canceled.get())),
        getter("isTrusted", with_event!(|_event| false)),
        getter("timeStamp", with_event!(|event| event.time_stamp)),
        method("composedPath", 0, composed_path),
        method("preventDefault", 0, with_event!(|event| event.prevent_default())),
        method("stopPropagation", 0, with_event!(|event| event.stop(Stop::AfterPhase))),
        method("stopImmediatePropagation", 0, with_event!(|event| event.stop(Stop::Now))),
        to_string_tag("Event"),
    ],
);

pub(in crate::hosts) static CUSTOM_EVENT: Intrinsic =
    Intrinsic::constructor("CustomEvent", 1, construct_custom, &[prototype(&CUSTOM_PROTOTYPE)]).inheriting(&EVENT);

static CUSTOM_PROTOTYPE: Intrinsic = Intrinsic::object(
    "CustomEvent.prototype",
    &[
        link("constructor", &CUSTOM_EVENT),
        getter("detail", with_event!(|event| event.detail.clone())),
        to_string_tag("CustomEvent"),
    ],
)
.inheriting(&PROTOTYPE);

/// Whether, and how soon, no more listeners are to be called.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stop {
    #[default]
    Never,
    AfterPhase,
    Now,
}

#[derive(Default)]
pub(in crate::hosts) struct EventData {
    pub(super) event_type: JsString,
    bubbles: bool,
    cancelable: bool,
    composed: bool,
    time_stamp: f64,
    detail: Value,
    pub(super) target: RefCell<Option<Object>>,
    pub(super) is_dispatching: Cell<bool>,
    pub(super) is_in_passive_listener: Cell<bool>,
    pub(super) is_canceled: Cell<bool>,
    pub(super) stop: Cell<Stop>,
}
traced!(EventData { detail, target });

impl InternalSlots for EventData {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        self.summary().map(|(name, value)| (name, SlotView::Value(value))).into()
    }
}

impl EventData {
    /// What a console shows of an event.
    pub(in crate::hosts) fn summary(&self) -> [(&'static str, Value); 4] {
        [
            ("type", self.event_type.clone().into()),
            ("defaultPrevented", self.is_canceled.get().into()),
            ("cancelable", self.cancelable.into()),
            ("timeStamp", self.time_stamp.into()),
        ]
    }

    fn current_target(&self) -> Option<Object> {
        self.target.borrow().clone().filter(|_| self.is_dispatching.get())
    }

    fn prevent_default(&self) -> Value {
        self.is_canceled.update(|already| already || self.cancelable && !self.is_in_passive_listener.get());
        Value::Undefined
    }

    fn stop(&self, stop: Stop) -> Value {
        self.stop.update(|already| already.max(stop));
        Value::Undefined
    }
}

fn or_null(object: Option<Object>) -> Value {
    object.map_or(Value::Null, Value::Object)
}

fn construct(
    agent: &mut Agent,
    arguments: &Arguments<'_>,
    prototype: &'static Intrinsic,
    detail: Value,
) -> Completion<Value> {
    if arguments.values.is_empty() {
        return Err(agent.type_error("An event needs a type"));
    }
    let event = EventData {
        event_type: to_string(agent, &arguments[0])?,
        bubbles: flag(agent, &arguments[1], key!("bubbles"))?,
        cancelable: flag(agent, &arguments[1], key!("cancelable"))?,
        composed: flag(agent, &arguments[1], key!("composed"))?,
        time_stamp: agent.host().clock.read(),
        detail,
        ..EventData::default()
    };
    instantiate(agent, arguments, prototype, event)
}

fn construct_custom(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let detail = Some(option(agent, &arguments[1], key!("detail"))?).filter(|detail| !detail.is_undefined());
    construct(agent, arguments, &CUSTOM_PROTOTYPE, detail.unwrap_or(Value::Null))
}

fn composed_path(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let event: &EventData = require(agent, arguments.this, "Event")?;
    Ok(create_array_from_list(agent, event.current_target().map(Value::Object)).into())
}
