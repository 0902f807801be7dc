//! String objects (22.1).

mod creation;
mod html;
pub(crate) mod iterator;
mod matching;
pub(crate) mod padding;
mod parts;
pub(crate) mod searching;
pub(crate) mod substitution;
mod unicode;

use std::ops::Range;

use crate::model::events::{builtin, operation, spec};
use crate::model::execution::intrinsic::{constant, link, method, prototype, symbol_method};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::wrapper::{StringData, unwrap_primitive};
use crate::model::objects::{Arguments, ObjectKind};
use crate::model::types::{Completion, JsString, Value, WellKnown};

/// <https://tc39.es/ecma262/#sec-properties-of-the-string-constructor>
pub(crate) static CONSTRUCTOR: Intrinsic = Intrinsic::constructor(
    "String",
    1,
    creation::construct,
    &[
        prototype(&PROTOTYPE),
        method("fromCharCode", 1, creation::from_char_code),
        method("fromCodePoint", 1, creation::from_code_point),
        method("raw", 1, creation::raw),
    ],
);

/// <https://tc39.es/ecma262/#sec-properties-of-the-string-prototype-object>
/// <https://tc39.es/ecma262/#sec-additional-properties-of-the-string.prototype-object>
pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "String.prototype",
    &[
        constant("length", 0.0),
        link("constructor", &CONSTRUCTOR),
        method("anchor", 1, html::anchor),
        method("at", 1, parts::at),
        method("big", 0, html::big),
        method("blink", 0, html::blink),
        method("bold", 0, html::bold),
        method("charAt", 1, parts::char_at),
        method("charCodeAt", 1, parts::char_code_at),
        method("codePointAt", 1, parts::code_point_at),
        method("concat", 1, creation::concat),
        method("endsWith", 1, searching::ends_with),
        method("fixed", 0, html::fixed),
        method("fontcolor", 1, html::font_color),
        method("fontsize", 1, html::font_size),
        method("includes", 1, searching::includes),
        method("indexOf", 1, searching::index_of),
        method("isWellFormed", 0, unicode::is_well_formed),
        method("italics", 0, html::italics),
        method("lastIndexOf", 1, searching::last_index_of),
        method("link", 1, html::link),
        method("localeCompare", 1, unicode::locale_compare),
        method("match", 1, matching::match_pattern),
        method("matchAll", 1, matching::match_all),
        method("normalize", 0, unicode::normalize),
        method("padEnd", 1, padding::pad_end),
        method("padStart", 1, padding::pad_start),
        method("repeat", 1, padding::repeat),
        method("replace", 2, matching::replace),
        method("replaceAll", 2, matching::replace_all),
        method("search", 1, matching::search),
        method("slice", 2, parts::slice),
        method("small", 0, html::small),
        method("split", 2, matching::split),
        method("startsWith", 1, searching::starts_with),
        method("strike", 0, html::strike),
        method("sub", 0, html::sub),
        method("substr", 2, parts::substr),
        method("substring", 2, parts::substring),
        method("sup", 0, html::sup),
        method("toLocaleLowerCase", 0, unicode::to_locale_lower_case),
        method("toLocaleUpperCase", 0, unicode::to_locale_upper_case),
        method("toLowerCase", 0, unicode::to_lower_case),
        method("toString", 0, to_string),
        method("toUpperCase", 0, unicode::to_upper_case),
        method("toWellFormed", 0, unicode::to_well_formed),
        method("trim", 0, padding::trim),
        link("trimEnd", &TRIM_END),
        link("trimLeft", &TRIM_START),
        link("trimRight", &TRIM_END),
        link("trimStart", &TRIM_START),
        method("valueOf", 0, value_of),
        symbol_method(WellKnown::Iterator, 0, iterator::iterate),
    ],
)
.of_kind(|| ObjectKind::exotic(StringData(JsString::default())));

static TRIM_START: Intrinsic = Intrinsic::function("String.prototype.trimStart", 0, padding::trim_start, &[]);
static TRIM_END: Intrinsic = Intrinsic::function("String.prototype.trimEnd", 0, padding::trim_end, &[]);

/// How many code units may be copied or scanned for a unit of fuel.
pub(crate) const UNITS_PER_FUEL: usize = 64;

/// Pays for copying or scanning `units` code units.
#[inline]
pub(crate) fn burn_units(agent: &Agent, units: usize) -> Completion<()> {
    agent.burn((units / UNITS_PER_FUEL) as u64)
}

/// A substring, paid for. One that is most of the string is seldom copied, and costs only what it leaves out.
#[inline]
pub(crate) fn cut(agent: &Agent, string: &JsString, range: Range<usize>) -> Completion<JsString> {
    burn_units(agent, range.len().min(string.len() - range.len())).map(|()| string.substring(range))
}

/// What cannot be done with a `this` that is undefined or null, for the message.
const USE_OF_THIS: &str = "call a string method on";

/// An integer or an infinity, brought within `0..=length`.
#[inline]
pub(crate) fn clamp(position: f64, length: usize) -> usize {
    (position as usize).min(length)
}

#[spec(builtin, "String.prototype.toString", "sec-string.prototype.tostring")]
fn to_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    this_string_value(agent, arguments.this).map(Value::String)
}

#[spec(builtin, "String.prototype.valueOf", "sec-string.prototype.valueof")]
fn value_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    this_string_value(agent, arguments.this).map(Value::String)
}

#[spec(operation, "ThisStringValue", "sec-thisstringvalue")]
fn this_string_value(agent: &Agent, value: &Value) -> Completion<JsString> {
    match unwrap_primitive(value) {
        Some(Value::String(string)) => Ok(string),
        _ => Err(agent.type_error(format_args!("{value} is not a String"))),
    }
}
