//! What the host adds to the global object.

use super::events::{event, target};
use super::{console, test262, timers};
use crate::model::execution::intrinsic::{Member, computed, link, method, to_string_tag};
use crate::model::execution::{Agent, Intrinsic, Realm};
use crate::model::types::Value;

/// A new realm that has the host's globals.
pub(super) fn create_realm(agent: &mut Agent) -> Realm {
    let test262 = if agent.host().has_test262_globals { test262::GLOBALS } else { &[] };
    agent.initialize_host_defined_realm(&[GLOBALS, test262])
}

static GLOBALS: &[Member] = &[
    link("console", &console::CONSOLE),
    computed("window", global_object),
    computed("self", global_object),
    method("setTimeout", 1, timers::set_timeout),
    method("clearTimeout", 0, timers::clear_timer),
    method("setInterval", 1, timers::set_interval),
    method("clearInterval", 0, timers::clear_timer),
    method("requestAnimationFrame", 1, timers::request_animation_frame),
    method("cancelAnimationFrame", 1, timers::cancel_animation_frame),
    method("queueMicrotask", 1, timers::queue_microtask),
    link("EventTarget", &target::EVENT_TARGET),
    link("Event", &event::EVENT),
    link("CustomEvent", &event::CUSTOM_EVENT),
    link("process", &PROCESS),
    link("performance", &PERFORMANCE),
];

static PROCESS: Intrinsic =
    Intrinsic::object("process", &[method("nextTick", 1, timers::next_tick), to_string_tag("process")]);

static PERFORMANCE: Intrinsic = Intrinsic::object(
    "performance",
    &[method("now", 0, |agent, _| Ok(agent.host().clock.read().into())), to_string_tag("Performance")],
);

pub(super) fn global_object(realm: &Realm) -> Value {
    realm.global_object().into()
}
