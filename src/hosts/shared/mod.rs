//! The parts that more than one host is built from.

pub(super) mod console;
pub(super) mod engine;
pub(super) mod events;
pub(super) mod timers;
pub(super) mod web;

use self::events::{abort, event, kinds, ports, target};
use crate::model::execution::intrinsic::{Member, getter, link, method, to_string_tag};
use crate::model::execution::{Intrinsic, Realm};
use crate::model::types::Value;

pub(super) static CONSOLE: &[Member] = &[link("console", &console::CONSOLE)];

/// What has to do with time and events, and is the same in Node and in a browser.
pub(super) static EVENTS: &[Member] = &[
    method("queueMicrotask", 1, timers::queue_microtask),
    link("EventTarget", &target::EVENT_TARGET),
    link("Event", &event::EVENT),
    link("CustomEvent", &kinds::CUSTOM_EVENT),
    link("AbortController", &abort::CONTROLLER),
    link("AbortSignal", &abort::SIGNAL),
    link("MessageChannel", &ports::CHANNEL),
    link("MessagePort", &ports::PORT),
    link("MessageEvent", &kinds::MESSAGE_EVENT),
    link("performance", &PERFORMANCE),
];

static PERFORMANCE: Intrinsic = Intrinsic::object(
    "performance",
    &[
        method("now", 0, |agent, _| Ok(agent.host().clock.read().into())),
        getter("timeOrigin", |agent, _| Ok(agent.host().clock.origin().into())),
        to_string_tag("Performance"),
    ],
);

pub(super) fn global_object(realm: &Realm) -> Value {
    realm.global_object().into()
}
