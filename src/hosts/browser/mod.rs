//! The host `browser`: a window with no document, and the event loop of HTML.

pub(super) mod errors;
pub(super) mod messages;
pub(super) mod timers;
pub(super) mod turns;
pub(super) mod window;

use super::shared;
use super::shared::events::target;
use super::shared::web::idl::illegal_constructor;
use crate::model::execution::intrinsic::{Member, link, prototype, text, to_string_tag};
use crate::model::execution::{Intrinsic, Realm};

pub(super) static GLOBALS: &[&[Member]] = &[
    shared::CONSOLE,
    shared::EVENTS,
    shared::web::GLOBALS,
    window::GLOBALS,
    errors::GLOBALS,
    messages::GLOBALS,
    timers::GLOBALS,
    &[link("Window", &WINDOW), text("name", "")],
];

static WINDOW: Intrinsic = Intrinsic::constructor("Window", 0, illegal_constructor, &[prototype(&PROTOTYPE)])
    .inheriting(&target::EVENT_TARGET);
static PROTOTYPE: Intrinsic =
    Intrinsic::object("Window.prototype", &[link("constructor", &WINDOW), to_string_tag("Window")])
        .inheriting(&target::PROTOTYPE);

/// Makes a new realm's global object an instance of `Window`, and so of `EventTarget`.
pub(super) fn become_window(realm: &Realm) {
    realm.global_object().store_prototype(Some(realm.intrinsic(&PROTOTYPE)));
}
