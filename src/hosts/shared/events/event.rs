//! `Event`.

use std::cell::{Cell, RefCell};

use super::{flag, kinds, or_null, require};
use crate::ground::heap::traced;
use crate::hosts::clock::milliseconds;
use crate::hosts::shared::web::idl::{attribute, operation, read_only, require_arguments};
use crate::model::execution::intrinsic::{constant, link, prototype, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::array::array_of;
use crate::model::objects::{Arguments, InternalSlots, Object, SlotView};
use crate::model::operations::to_string;
use crate::model::types::{Completion, JsString, Value, key};

const NONE: f64 = 0.0;
const AT_TARGET: f64 = 2.0;

pub(in crate::hosts) static EVENT: Intrinsic = Intrinsic::constructor(
    "Event",
    1,
    |agent, arguments| kinds::construct(agent, arguments, &kinds::PLAIN),
    &[
        prototype(&PROTOTYPE),
        constant("NONE", NONE),
        constant("CAPTURING_PHASE", 1.0),
        constant("AT_TARGET", AT_TARGET),
        constant("BUBBLING_PHASE", 3.0),
    ],
);

/// The steps of a getter or method that needs nothing but the event, or of a setter that also needs a Boolean.
macro_rules! with_event {
    (|$event:ident $(, $flag:ident)?| $result:expr) => {
        |agent, arguments| {
            $(let $flag = arguments[0].is_truthy();)?
            require(agent, arguments.this, "an Event").map(|$event: &EventData| $result.into())
        }
    };
}

pub(super) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "Event.prototype",
    &[
        link("constructor", &EVENT),
        read_only("type", with_event!(|event| event.event_type.clone())),
        read_only("target", with_event!(|event| or_null(event.target.borrow().clone()))),
        read_only("srcElement", with_event!(|event| or_null(event.target.borrow().clone()))),
        read_only("currentTarget", with_event!(|event| or_null(event.current_target()))),
        read_only("eventPhase", with_event!(|event| if event.is_dispatching.get() { AT_TARGET } else { NONE })),
        read_only("bubbles", with_event!(|event| event.bubbles)),
        read_only("cancelable", with_event!(|event| event.cancelable)),
        read_only("composed", with_event!(|event| event.composed)),
        read_only("defaultPrevented", with_event!(|event| event.is_canceled.get())),
        read_only("isTrusted", with_event!(|event| event.is_trusted.get())),
        read_only("timeStamp", with_event!(|event| event.time_stamp)),
        attribute(
            "returnValue",
            with_event!(|event| !event.is_canceled.get()),
            with_event!(|event, goes_on| if goes_on { Value::Undefined } else { event.prevent_default() }),
        ),
        attribute(
            "cancelBubble",
            with_event!(|event| event.stop.get() != Stop::Never),
            with_event!(|event, stops| event.stop(if stops { Stop::AfterPhase } else { Stop::Never })),
        ),
        operation("composedPath", 0, composed_path),
        operation("preventDefault", 0, with_event!(|event| event.prevent_default())),
        operation("stopPropagation", 0, with_event!(|event| event.stop(Stop::AfterPhase))),
        operation("stopImmediatePropagation", 0, with_event!(|event| event.stop(Stop::Now))),
        to_string_tag("Event"),
    ],
);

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
    pub(super) cancelable: bool,
    composed: bool,
    time_stamp: f64,
    /// The fields that its kind adds.
    pub(super) names: Vec<&'static str>,
    pub(super) values: Vec<Value>,
    pub(super) target: RefCell<Option<Object>>,
    pub(super) is_trusted: Cell<bool>,
    pub(super) is_dispatching: Cell<bool>,
    pub(super) is_in_passive_listener: Cell<bool>,
    pub(in crate::hosts) is_canceled: Cell<bool>,
    pub(super) stop: Cell<Stop>,
}
traced!(EventData { values, target });

impl InternalSlots for EventData {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        self.summary().map(|(name, value)| (name, SlotView::Value(value))).into()
    }
}

impl EventData {
    pub(super) fn new(event_type: JsString, time_stamp: f64) -> EventData {
        EventData { event_type, time_stamp, ..EventData::default() }
    }

    pub(super) fn from_arguments(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<EventData> {
        arguments.require_new(agent)?;
        require_arguments(agent, arguments, 1)?;
        let event = EventData::new(to_string(agent, &arguments[0])?, milliseconds(agent.host().clock.elapsed()));
        Ok(EventData {
            bubbles: flag(agent, &arguments[1], key!("bubbles"))?,
            cancelable: flag(agent, &arguments[1], key!("cancelable"))?,
            composed: flag(agent, &arguments[1], key!("composed"))?,
            ..event
        })
    }

    pub(in crate::hosts) fn field(&self, name: &str) -> Value {
        self.names.iter().zip(&self.values).find(|(it, _)| **it == name).map(|(_, it)| it.clone()).unwrap_or_default()
    }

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

    pub(super) fn prevent_default(&self) -> Value {
        self.is_canceled.update(|already| already || self.cancelable && !self.is_in_passive_listener.get());
        Value::Undefined
    }

    fn stop(&self, stop: Stop) -> Value {
        self.stop.update(|already| already.max(stop));
        Value::Undefined
    }
}

fn composed_path(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let event: &EventData = require(agent, arguments.this, "an Event")?;
    Ok(array_of(agent, event.current_target().map(Value::Object)).into())
}
