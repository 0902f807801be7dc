//! `Date.prototype` (21.4.4 and B.2.3), and its methods that convert a date.

use super::format::{DateParts, INVALID, date_parts, date_string, time_string, time_zone_string};
use super::zone::local_time;
use super::{CONSTRUCTOR, DateValue, format, getters, setters};
use crate::model::events::{builtin, spec};
use crate::model::execution::intrinsic::{link, method, symbol_method};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::Arguments;
use crate::model::objects::ordinary::require_internal_slot;
use crate::model::operations::{PreferredType, invoke, ordinary_to_primitive, require_object, to_object, to_primitive};
use crate::model::types::{Attributes, Completion, Value, WellKnown, key};

/// <https://tc39.es/ecma262/#sec-properties-of-the-date-prototype-object>
pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "Date.prototype",
    &[
        link("constructor", &CONSTRUCTOR),
        method("getDate", 0, getters::get_date),
        method("getDay", 0, getters::get_day),
        method("getFullYear", 0, getters::get_full_year),
        method("getHours", 0, getters::get_hours),
        method("getMilliseconds", 0, getters::get_milliseconds),
        method("getMinutes", 0, getters::get_minutes),
        method("getMonth", 0, getters::get_month),
        method("getSeconds", 0, getters::get_seconds),
        method("getTime", 0, getters::get_time),
        method("getTimezoneOffset", 0, getters::get_timezone_offset),
        method("getUTCDate", 0, getters::get_utc_date),
        method("getUTCDay", 0, getters::get_utc_day),
        method("getUTCFullYear", 0, getters::get_utc_full_year),
        method("getUTCHours", 0, getters::get_utc_hours),
        method("getUTCMilliseconds", 0, getters::get_utc_milliseconds),
        method("getUTCMinutes", 0, getters::get_utc_minutes),
        method("getUTCMonth", 0, getters::get_utc_month),
        method("getUTCSeconds", 0, getters::get_utc_seconds),
        method("getYear", 0, getters::get_year),
        method("setDate", 1, setters::set_date),
        method("setFullYear", 3, setters::set_full_year),
        method("setHours", 4, setters::set_hours),
        method("setMilliseconds", 1, setters::set_milliseconds),
        method("setMinutes", 3, setters::set_minutes),
        method("setMonth", 2, setters::set_month),
        method("setSeconds", 2, setters::set_seconds),
        method("setTime", 1, setters::set_time),
        method("setUTCDate", 1, setters::set_utc_date),
        method("setUTCFullYear", 3, setters::set_utc_full_year),
        method("setUTCHours", 4, setters::set_utc_hours),
        method("setUTCMilliseconds", 1, setters::set_utc_milliseconds),
        method("setUTCMinutes", 3, setters::set_utc_minutes),
        method("setUTCMonth", 2, setters::set_utc_month),
        method("setUTCSeconds", 2, setters::set_utc_seconds),
        method("setYear", 1, setters::set_year),
        method("toDateString", 0, to_date_string),
        link("toGMTString", &TO_UTC_STRING),
        method("toISOString", 0, to_iso_string),
        method("toJSON", 1, to_json),
        method("toLocaleDateString", 0, to_locale_date_string),
        method("toLocaleString", 0, to_locale_string),
        method("toLocaleTimeString", 0, to_locale_time_string),
        method("toString", 0, to_string),
        method("toTimeString", 0, to_time_string),
        link("toUTCString", &TO_UTC_STRING),
        method("valueOf", 0, getters::value_of),
        symbol_method(WellKnown::ToPrimitive, 1, convert_to_primitive).with(Attributes::CONFIGURABLE),
    ],
);

static TO_UTC_STRING: Intrinsic = Intrinsic::function("Date.prototype.toUTCString", 0, to_utc_string, &[]);

#[spec(builtin, "Date.prototype.toDateString", "sec-date.prototype.todatestring")]
fn to_date_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (_, DateValue(date_value)) = require_internal_slot(agent, arguments.this, "a Date")?;
    let Some(tv) = date_value.get() else { return Ok(INVALID.into()) };
    date_string(agent, local_time(agent, tv)).map(Value::from)
}

#[spec(builtin, "Date.prototype.toLocaleDateString", "sec-date.prototype.tolocaledatestring")]
fn to_locale_date_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (_, DateValue(date_value)) = require_internal_slot(agent, arguments.this, "a Date")?;
    let Some(tv) = date_value.get() else { return Ok(INVALID.into()) };
    Ok(format::locale_date(tv).into())
}

#[spec(builtin, "Date.prototype.toLocaleString", "sec-date.prototype.tolocalestring")]
fn to_locale_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (_, DateValue(date_value)) = require_internal_slot(agent, arguments.this, "a Date")?;
    let Some(tv) = date_value.get() else { return Ok(INVALID.into()) };
    Ok(format!("{}, {}", format::locale_date(tv), format::locale_time(tv)).into())
}

#[spec(builtin, "Date.prototype.toLocaleTimeString", "sec-date.prototype.tolocaletimestring")]
fn to_locale_time_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (_, DateValue(date_value)) = require_internal_slot(agent, arguments.this, "a Date")?;
    let Some(tv) = date_value.get() else { return Ok(INVALID.into()) };
    Ok(format::locale_time(tv).into())
}

#[spec(builtin, "Date.prototype.toString", "sec-date.prototype.tostring")]
fn to_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (_, DateValue(date_value)) = require_internal_slot(agent, arguments.this, "a Date")?;
    format::to_date_string(agent, date_value.get()).map(Value::from)
}

#[spec(builtin, "Date.prototype.toTimeString", "sec-date.prototype.totimestring")]
fn to_time_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (_, DateValue(date_value)) = require_internal_slot(agent, arguments.this, "a Date")?;
    let Some(tv) = date_value.get() else { return Ok(INVALID.into()) };
    let local = local_time(agent, tv);
    Ok((time_string(agent, local)? + &time_zone_string(agent, tv)?).into())
}

#[spec(builtin, "Date.prototype.toUTCString", "sec-date.prototype.toutcstring")]
fn to_utc_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (_, DateValue(date_value)) = require_internal_slot(agent, arguments.this, "a Date")?;
    let Some(tv) = date_value.get() else { return Ok(INVALID.into()) };
    let DateParts { weekday, month, day, year_sign, padded_year } = date_parts(agent, tv)?;
    Ok([weekday, ", ", &day, " ", month, " ", year_sign, &padded_year, " ", &time_string(agent, tv)?].concat().into())
}

#[spec(builtin, "Date.prototype.toISOString", "sec-date.prototype.toisostring")]
fn to_iso_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (_, DateValue(date_value)) = require_internal_slot(agent, arguments.this, "a Date")?;
    let tv = date_value.get().ok_or_else(|| agent.range_error("Invalid time value"))?;
    Ok(format::iso_string(tv).into())
}

#[spec(builtin, "Date.prototype.toJSON", "sec-date.prototype.tojson")]
fn to_json(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?.into();
    if to_primitive(agent, &object, PreferredType::Number)?.as_number().is_some_and(|time| !time.is_finite()) {
        return Ok(Value::Null);
    }
    invoke(agent, &object, key!("toISOString"), &[])
}

#[spec(builtin, "Date.prototype [ %Symbol.toPrimitive% ]", "sec-date.prototype-%symbol.toprimitive%")]
fn convert_to_primitive(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = require_object(agent, arguments.this)?;
    let try_first = match &arguments[0] {
        Value::String(hint) if *hint == "string" || *hint == "default" => PreferredType::String,
        Value::String(hint) if *hint == "number" => PreferredType::Number,
        hint => return Err(agent.type_error(format_args!("The hint must be string, number or default, not {hint}"))),
    };
    ordinary_to_primitive(agent, object, try_first)
}
