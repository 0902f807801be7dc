//! The host `mixed`, for tutorials that use `nextTick` beside `requestAnimationFrame`.

use std::time::Duration;

use super::event_loop::Time;
use super::{browser, node, shared};
use crate::model::execution::intrinsic::Member;

pub(super) static GLOBALS: &[&[Member]] = &[
    shared::CONSOLE,
    shared::EVENTS,
    shared::web::GLOBALS,
    browser::window::GLOBALS,
    node::library::GLOBALS,
    browser::errors::GLOBALS,
    browser::messages::GLOBALS,
    browser::timers::GLOBALS,
    node::timers::IMMEDIATES,
];

/// A timer with no delay is due before one of 1 ms, as in a browser. Yet it is not due at once, so that an immediate
/// that is set beside it in a callback comes first, as in Node.
pub(super) const NO_DELAY: Duration = Duration::from_nanos(1);

pub(super) fn without_delay(now: Time) -> Time {
    Time { by_loop: now.by_loop + NO_DELAY, ..now }
}

/// Deep in a chain a timer takes some time, or zero delays would hold back every other timer for ever.
pub(super) fn shortest_delay(nesting: u32) -> Duration {
    Duration::from_millis((nesting >= 5).into())
}
