//! The host `node`: CommonJS, packages, built-in modules, and the phases of Node's event loop.

pub(super) mod commonjs;
pub(super) mod library;
pub(super) mod lifetime;
pub(super) mod phases;
pub(super) mod timers;

use super::shared;
use crate::model::execution::intrinsic::Member;

pub(super) static GLOBALS: &[&[Member]] =
    &[shared::CONSOLE, shared::EVENTS, shared::web::GLOBALS, library::GLOBALS, timers::TIMERS, timers::IMMEDIATES];
