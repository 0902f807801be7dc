//! The host `node`: CommonJS, packages, built-in modules, and the phases of Node's event loop.

pub(super) mod commonjs;
pub(super) mod library;

use super::{browser, shared};
use crate::model::execution::intrinsic::Member;

pub(super) static GLOBALS: &[&[Member]] =
    &[shared::CONSOLE, shared::EVENTS, shared::web::GLOBALS, library::GLOBALS, browser::TIMERS];
