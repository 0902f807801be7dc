//! The host `browser`: a window with no document, and the event loop of HTML.

pub(super) mod window;

use super::shared::{self, timers};
use crate::model::execution::intrinsic::{Member, method};

pub(super) static GLOBALS: &[&[Member]] =
    &[shared::CONSOLE, shared::EVENTS, shared::web::GLOBALS, window::GLOBALS, TIMERS];

pub(super) static TIMERS: &[Member] = &[
    method("setTimeout", 1, timers::set_timeout),
    method("clearTimeout", 0, timers::clear_timer),
    method("setInterval", 1, timers::set_interval),
    method("clearInterval", 0, timers::clear_timer),
    method("requestAnimationFrame", 1, timers::request_animation_frame),
    method("cancelAnimationFrame", 1, timers::cancel_animation_frame),
];
