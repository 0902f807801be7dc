//! The host `mixed`, for tutorials that use `nextTick` beside `requestAnimationFrame`.

use super::{browser, node, shared};
use crate::model::execution::intrinsic::Member;

pub(super) static GLOBALS: &[&[Member]] = &[
    shared::CONSOLE,
    shared::EVENTS,
    shared::web::GLOBALS,
    browser::window::GLOBALS,
    node::library::GLOBALS,
    browser::TIMERS,
];
