//! What a window has, apart from timers and events.

use crate::hosts::shared::global_object;
use crate::hosts::shared::web::dom_exception::throw_dom_exception;
use crate::hosts::shared::web::idl::{attribute, illegal_constructor, operation, read_only};
use crate::hosts::shared::web::navigator;
use crate::hosts::{Stream, output};
use crate::model::execution::intrinsic::{Extension, Member, computed, link, method, prototype, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::Arguments;
use crate::model::operations::to_string;
use crate::model::types::{Completion, Value};

pub(in crate::hosts) static GLOBALS: &[Member] = &[
    computed("window", global_object),
    computed("self", global_object),
    link("Location", &LOCATION_CONSTRUCTOR),
    link("location", &LOCATION),
    method("alert", 0, alert),
];

/// The steps of a getter whose value never changes.
macro_rules! fixed {
    ($value:expr) => {
        |_, _| Ok($value.into())
    };
}

/// What a window's `navigator` has and Node's lacks.
pub(in crate::hosts) static NAVIGATOR: Extension = Extension {
    intrinsic: &navigator::PROTOTYPE,
    members: &[
        read_only("appCodeName", fixed!("Mozilla")),
        read_only("appName", fixed!("Netscape")),
        read_only("appVersion", fixed!("5.0 (compatible; ref262)")),
        read_only("cookieEnabled", fixed!(false)),
        read_only("maxTouchPoints", fixed!(0)),
        read_only("onLine", fixed!(false)),
        read_only("product", fixed!("Gecko")),
        read_only("vendor", fixed!("")),
    ],
};

const ADDRESS: &str = "http://localhost/";

static LOCATION_CONSTRUCTOR: Intrinsic =
    Intrinsic::constructor("Location", 0, illegal_constructor, &[prototype(&LOCATION_PROTOTYPE)]);

static LOCATION_PROTOTYPE: Intrinsic =
    Intrinsic::object("Location.prototype", &[link("constructor", &LOCATION_CONSTRUCTOR), to_string_tag("Location")]);

/// <https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-location-interface>
static LOCATION: Intrinsic = Intrinsic::object(
    "location",
    &[
        attribute("href", fixed!(ADDRESS), navigate),
        read_only("origin", fixed!("http://localhost")),
        attribute("protocol", fixed!("http:"), navigate),
        attribute("host", fixed!("localhost"), navigate),
        attribute("hostname", fixed!("localhost"), navigate),
        attribute("port", fixed!(""), navigate),
        attribute("pathname", fixed!("/"), navigate),
        attribute("search", fixed!(""), navigate),
        attribute("hash", fixed!(""), navigate),
        operation("assign", 1, navigate),
        operation("reload", 0, navigate),
        operation("replace", 1, navigate),
        operation("toString", 0, fixed!(ADDRESS)),
    ],
)
.inheriting(&LOCATION_PROTOTYPE);

fn navigate(agent: &mut Agent, _: &Arguments<'_>) -> Completion<Value> {
    Err(throw_dom_exception(agent, "NotSupportedError", "This window has no document, so its location cannot change"))
}

/// Prints what a browser would show in a dialog.
fn alert(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let message = arguments.values.first().map(|message| to_string(agent, message)).transpose()?.unwrap_or_default();
    output::reserve_output(agent, message.len())?;
    output::print(agent, Stream::Out, &message.to_string()).map(|()| Value::Undefined)
}
