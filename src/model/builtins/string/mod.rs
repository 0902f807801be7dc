//! String objects (22.1).

mod creation;
mod html;
pub(crate) mod iterator;
mod matching;
mod padding;
mod parts;
pub(crate) mod searching;
pub(crate) mod substitution;
mod unicode;

use std::ops::Range;

use crate::model::execution::intrinsic::{constant, link, method, prototype, symbol_method};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::wrapper::{StringData, unwrap_primitive};
use crate::model::objects::{Arguments, ObjectKind};
use crate::model::operations::{require_object_coercible, to_integer_or_infinity, to_string};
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
        method("toLocaleLowerCase", 0, unicode::to_lower_case),
        method("toLocaleUpperCase", 0, unicode::to_upper_case),
        method("toLowerCase", 0, unicode::to_lower_case),
        method("toString", 0, this_string_value),
        method("toUpperCase", 0, unicode::to_upper_case),
        method("toWellFormed", 0, unicode::to_well_formed),
        method("trim", 0, padding::trim),
        link("trimEnd", &TRIM_END),
        link("trimLeft", &TRIM_START),
        link("trimRight", &TRIM_END),
        link("trimStart", &TRIM_START),
        method("valueOf", 0, this_string_value),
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
pub(crate) fn cut(agent: &Agent, string: &JsString, range: Range<usize>) -> Completion<Value> {
    burn_units(agent, range.len().min(string.len() - range.len())).map(|()| string.substring(range).into())
}

fn require_this(agent: &Agent, this: &Value) -> Completion<()> {
    require_object_coercible(agent, this, "call a string method on")
}

/// The steps with which most methods begin.
#[inline]
fn this_string(agent: &mut Agent, this: &Value) -> Completion<JsString> {
    match this {
        Value::String(string) => Ok(string.clone()),
        _ => require_this(agent, this).and_then(|()| to_string(agent, this)),
    }
}

/// A position brought within `0..=length`.
#[inline]
fn to_position(agent: &mut Agent, value: &Value, length: usize) -> Completion<usize> {
    Ok((to_integer_or_infinity(agent, value)? as usize).min(length))
}

/// As [`to_position`], but `undefined` stands for the end.
#[inline]
fn to_end_position(agent: &mut Agent, value: &Value, length: usize) -> Completion<usize> {
    if value.is_undefined() { Ok(length) } else { to_position(agent, value, length) }
}

/// <https://tc39.es/ecma262/#sec-thisstringvalue>
/// <https://tc39.es/ecma262/#sec-string.prototype.tostring>
/// <https://tc39.es/ecma262/#sec-string.prototype.valueof>
#[doc(alias = "ThisStringValue")]
fn this_string_value(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let string = unwrap_primitive(arguments.this).filter(|primitive| primitive.as_string().is_some());
    string.ok_or_else(|| agent.type_error(format_args!("{} is not a String", arguments.this)))
}
