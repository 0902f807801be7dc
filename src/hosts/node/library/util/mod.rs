//! `util`.

mod functions;
pub(in crate::hosts) mod inspection;
mod styles;
pub(super) mod types;

use super::arguments::{object_argument, string_argument};
use super::deep_equality::{Strictness, is_deeply_equal};
use super::exports::{export, export_link, export_value, global, with_absent};
use crate::hosts::inspect::without_escapes;
use crate::hosts::shared::console::format::format_with;
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::Arguments;
use crate::model::operations::{invoke, is_array, to_string};
use crate::model::types::{Completion, Value, key};

pub(super) static MODULE: Intrinsic = Intrinsic::object(
    "util",
    with_absent!(
        &[
            export("callbackify", 1, functions::callbackify),
            export("debug", 2, functions::debuglog),
            export("debuglog", 2, functions::debuglog),
            export("deprecate", 3, functions::deprecate),
            export("format", 0, |agent, it| format_with_options(agent, Value::UNDEFINED, it.values)),
            export("formatWithOptions", 1, |agent, arguments| {
                object_argument(agent, &arguments[0], "inspectOptions")?;
                format_with_options(agent, &arguments[0], arguments.rest(1))
            }),
            export("styleText", 2, styles::style_text),
            export("inherits", 2, functions::inherits),
            export_link("inspect", &inspection::INSPECT),
            export("isArray", 1, |agent, arguments| is_array(agent, &arguments[0]).map(Value::from)),
            export("isDeepStrictEqual", 3, is_deep_strict_equal),
            export_link("promisify", &functions::PROMISIFY),
            export("stripVTControlCharacters", 1, |agent, arguments| {
                Ok(without_escapes(&string_argument(agent, &arguments[0], "str")?).as_ref().into())
            }),
            export("toUSVString", 1, |agent, arguments| {
                let text = to_string(agent, &arguments[0])?;
                invoke(agent, &text.into(), key!("toWellFormed"), &[])
            }),
            export_link("types", &types::TYPES),
            export_value("TextDecoder", |realm| global(realm, "TextDecoder")),
            export_value("TextEncoder", |realm| global(realm, "TextEncoder")),
        ],
        "util",
        [
            "MIMEParams",
            "MIMEType",
            "_extend",
            "aborted",
            "convertProcessSignalToExitCode",
            "debounce",
            "diff",
            "getCallSites",
            "getSystemErrorMap",
            "getSystemErrorMessage",
            "getSystemErrorName",
            "markPromiseAsHandled",
            "parseArgs",
            "parseEnv",
            "setTraceSigInt",
            "throttle",
            "transferableAbortController",
            "transferableAbortSignal",
        ],
    ),
);

pub(super) fn format_with_options(agent: &mut Agent, given: &Value, values: &[Value]) -> Completion<Value> {
    let defaults = inspection::default_options(agent)?;
    let options = inspection::read_options(agent, given, defaults)?;
    let text = format_with(agent, options, values)?;
    inspection::pay_for_layout(agent, &text)?;
    Ok(text.into())
}

fn is_deep_strict_equal(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let strictness = if arguments[2].is_truthy() { Strictness::IgnoringPrototypes } else { Strictness::Strict };
    is_deeply_equal(agent, &arguments[0], &arguments[1], strictness).map(Value::from)
}
