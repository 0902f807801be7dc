//! The methods of dates (21.4.4 and B.2.3).

use super::calendar::Field::{self, *};
use super::calendar::{MS_PER_MINUTE, join, make_full_year, split, time_clip, week_day};
use super::zone::Zone::{self, Local, Utc};
use super::{CONSTRUCTOR, DateValue, format, time_number, zone};
use crate::model::execution::intrinsic::{link, method, symbol_method};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::Arguments;
use crate::model::objects::ordinary::require_internal_slot;
use crate::model::operations::{
    PreferredType, invoke, ordinary_to_primitive, require_object, to_number, to_object, to_primitive,
};
use crate::model::types::{Attributes, Completion, Value, WellKnown, key};

/// <https://tc39.es/ecma262/#sec-properties-of-the-date-prototype-object>
pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "Date.prototype",
    &[
        link("constructor", &CONSTRUCTOR),
        // <https://tc39.es/ecma262/#sec-date.prototype.getdate>
        method("getDate", 0, |agent, arguments| get_field(agent, arguments, Local, Date)),
        // <https://tc39.es/ecma262/#sec-date.prototype.getday>
        method("getDay", 0, |agent, arguments| get_day(agent, arguments, Local)),
        // <https://tc39.es/ecma262/#sec-date.prototype.getfullyear>
        method("getFullYear", 0, |agent, arguments| get_field(agent, arguments, Local, Year)),
        // <https://tc39.es/ecma262/#sec-date.prototype.gethours>
        method("getHours", 0, |agent, arguments| get_field(agent, arguments, Local, Hour)),
        // <https://tc39.es/ecma262/#sec-date.prototype.getmilliseconds>
        method("getMilliseconds", 0, |agent, arguments| get_field(agent, arguments, Local, Millisecond)),
        // <https://tc39.es/ecma262/#sec-date.prototype.getminutes>
        method("getMinutes", 0, |agent, arguments| get_field(agent, arguments, Local, Minute)),
        // <https://tc39.es/ecma262/#sec-date.prototype.getmonth>
        method("getMonth", 0, |agent, arguments| get_field(agent, arguments, Local, Month)),
        // <https://tc39.es/ecma262/#sec-date.prototype.getseconds>
        method("getSeconds", 0, |agent, arguments| get_field(agent, arguments, Local, Second)),
        method("getTime", 0, value_of),
        method("getTimezoneOffset", 0, get_timezone_offset),
        // <https://tc39.es/ecma262/#sec-date.prototype.getutcdate>
        method("getUTCDate", 0, |agent, arguments| get_field(agent, arguments, Utc, Date)),
        // <https://tc39.es/ecma262/#sec-date.prototype.getutcday>
        method("getUTCDay", 0, |agent, arguments| get_day(agent, arguments, Utc)),
        // <https://tc39.es/ecma262/#sec-date.prototype.getutcfullyear>
        method("getUTCFullYear", 0, |agent, arguments| get_field(agent, arguments, Utc, Year)),
        // <https://tc39.es/ecma262/#sec-date.prototype.getutchours>
        method("getUTCHours", 0, |agent, arguments| get_field(agent, arguments, Utc, Hour)),
        // <https://tc39.es/ecma262/#sec-date.prototype.getutcmilliseconds>
        method("getUTCMilliseconds", 0, |agent, arguments| get_field(agent, arguments, Utc, Millisecond)),
        // <https://tc39.es/ecma262/#sec-date.prototype.getutcminutes>
        method("getUTCMinutes", 0, |agent, arguments| get_field(agent, arguments, Utc, Minute)),
        // <https://tc39.es/ecma262/#sec-date.prototype.getutcmonth>
        method("getUTCMonth", 0, |agent, arguments| get_field(agent, arguments, Utc, Month)),
        // <https://tc39.es/ecma262/#sec-date.prototype.getutcseconds>
        method("getUTCSeconds", 0, |agent, arguments| get_field(agent, arguments, Utc, Second)),
        method("getYear", 0, get_year),
        // <https://tc39.es/ecma262/#sec-date.prototype.setdate>
        method("setDate", 1, |agent, arguments| set_fields(agent, arguments, Local, Date)),
        // <https://tc39.es/ecma262/#sec-date.prototype.setfullyear>
        method("setFullYear", 3, |agent, arguments| set_fields(agent, arguments, Local, Year)),
        // <https://tc39.es/ecma262/#sec-date.prototype.sethours>
        method("setHours", 4, |agent, arguments| set_fields(agent, arguments, Local, Hour)),
        // <https://tc39.es/ecma262/#sec-date.prototype.setmilliseconds>
        method("setMilliseconds", 1, |agent, arguments| set_fields(agent, arguments, Local, Millisecond)),
        // <https://tc39.es/ecma262/#sec-date.prototype.setminutes>
        method("setMinutes", 3, |agent, arguments| set_fields(agent, arguments, Local, Minute)),
        // <https://tc39.es/ecma262/#sec-date.prototype.setmonth>
        method("setMonth", 2, |agent, arguments| set_fields(agent, arguments, Local, Month)),
        // <https://tc39.es/ecma262/#sec-date.prototype.setseconds>
        method("setSeconds", 2, |agent, arguments| set_fields(agent, arguments, Local, Second)),
        method("setTime", 1, set_time),
        // <https://tc39.es/ecma262/#sec-date.prototype.setutcdate>
        method("setUTCDate", 1, |agent, arguments| set_fields(agent, arguments, Utc, Date)),
        // <https://tc39.es/ecma262/#sec-date.prototype.setutcfullyear>
        method("setUTCFullYear", 3, |agent, arguments| set_fields(agent, arguments, Utc, Year)),
        // <https://tc39.es/ecma262/#sec-date.prototype.setutchours>
        method("setUTCHours", 4, |agent, arguments| set_fields(agent, arguments, Utc, Hour)),
        // <https://tc39.es/ecma262/#sec-date.prototype.setutcmilliseconds>
        method("setUTCMilliseconds", 1, |agent, arguments| set_fields(agent, arguments, Utc, Millisecond)),
        // <https://tc39.es/ecma262/#sec-date.prototype.setutcminutes>
        method("setUTCMinutes", 3, |agent, arguments| set_fields(agent, arguments, Utc, Minute)),
        // <https://tc39.es/ecma262/#sec-date.prototype.setutcmonth>
        method("setUTCMonth", 2, |agent, arguments| set_fields(agent, arguments, Utc, Month)),
        // <https://tc39.es/ecma262/#sec-date.prototype.setutcseconds>
        method("setUTCSeconds", 2, |agent, arguments| set_fields(agent, arguments, Utc, Second)),
        method("setYear", 1, set_year),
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
        method("valueOf", 0, value_of),
        symbol_method(WellKnown::ToPrimitive, 1, convert_to_primitive).with(Attributes::CONFIGURABLE),
    ],
);

static TO_UTC_STRING: Intrinsic = Intrinsic::function("Date.prototype.toUTCString", 0, to_utc_string, &[]);

fn this_date<'a>(agent: &Agent, arguments: &Arguments<'a>) -> Completion<&'a DateValue> {
    require_internal_slot(agent, arguments.this, "a Date").map(|(_, date)| date)
}

/// What `read` makes of the time value, or NaN for an invalid date.
#[inline]
fn read<T: Into<Value>>(agent: &Agent, arguments: &Arguments<'_>, read: impl Fn(i64) -> T) -> Completion<Value> {
    Ok(this_date(agent, arguments)?.0.get().map_or(f64::NAN.into(), |time| read(time).into()))
}

fn get_field(agent: &Agent, arguments: &Arguments<'_>, zone: Zone, field: Field) -> Completion<Value> {
    read(agent, arguments, |time| split(zone.local_time(time))[field as usize])
}

fn get_day(agent: &Agent, arguments: &Arguments<'_>, zone: Zone) -> Completion<Value> {
    read(agent, arguments, |time| week_day(zone.local_time(time)))
}

/// <https://tc39.es/ecma262/#sec-date.prototype.gettime>
/// <https://tc39.es/ecma262/#sec-date.prototype.valueof>
fn value_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    read(agent, arguments, |time| time)
}

/// <https://tc39.es/ecma262/#sec-date.prototype.gettimezoneoffset>
fn get_timezone_offset(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    read(agent, arguments, |time| (-zone::offset_at(time)) as f64 / MS_PER_MINUTE as f64)
}

/// <https://tc39.es/ecma262/#sec-date.prototype.getyear>
fn get_year(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    read(agent, arguments, |time| split(Local.local_time(time))[Year as usize] - 1900)
}

/// Sets `first` and, as far as there are arguments, the smaller fields of the date or of the time of day.
fn set_fields(agent: &mut Agent, arguments: &Arguments<'_>, zone: Zone, first: Field) -> Completion<Value> {
    let date = this_date(agent, arguments)?;
    let time = date.0.get();
    let last = if (first as usize) < Hour as usize { Date } else { Millisecond };
    let count = arguments.values.len().clamp(1, last as usize - first as usize + 1);
    let mut numbers = [0.0; 4];
    for (index, number) in numbers[..count].iter_mut().enumerate() {
        *number = to_number(agent, &arguments[index])?;
    }
    Ok(replace_fields(date, time, zone, first, &numbers[..count]))
}

/// `time` is the value from before the arguments were converted. Only a new year can make an invalid date valid.
fn replace_fields(date: &DateValue, time: Option<i64>, zone: Zone, first: Field, numbers: &[f64]) -> Value {
    let Some(local) = time.map(|time| zone.local_time(time)).or((first == Year).then_some(0)) else {
        return f64::NAN.into();
    };
    let mut fields = split(local).map(|field| field as f64);
    fields[first as usize..][..numbers.len()].copy_from_slice(numbers);
    date.0.set(time_clip(zone.utc(join(fields))));
    time_number(date.0.get())
}

/// <https://tc39.es/ecma262/#sec-date.prototype.settime>
fn set_time(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let date = this_date(agent, arguments)?;
    date.0.set(time_clip(to_number(agent, &arguments[0])?));
    Ok(time_number(date.0.get()))
}

/// <https://tc39.es/ecma262/#sec-date.prototype.setyear>
fn set_year(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let date = this_date(agent, arguments)?;
    let time = date.0.get();
    Ok(replace_fields(date, time, Local, Year, &[make_full_year(to_number(agent, &arguments[0])?)]))
}

fn write(agent: &Agent, arguments: &Arguments<'_>, write: fn(i64) -> String) -> Completion<Value> {
    Ok(this_date(agent, arguments)?.0.get().map_or_else(|| format::INVALID.into(), |time| write(time).into()))
}

/// <https://tc39.es/ecma262/#sec-date.prototype.todatestring>
fn to_date_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    write(agent, arguments, |time| format::date_string(Local.local_time(time)))
}

/// <https://tc39.es/ecma262/#sec-date.prototype.tolocaledatestring>
fn to_locale_date_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    write(agent, arguments, format::locale_date)
}

/// <https://tc39.es/ecma262/#sec-date.prototype.tolocalestring>
fn to_locale_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    write(agent, arguments, |time| format!("{}, {}", format::locale_date(time), format::locale_time(time)))
}

/// <https://tc39.es/ecma262/#sec-date.prototype.tolocaletimestring>
fn to_locale_time_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    write(agent, arguments, format::locale_time)
}

/// <https://tc39.es/ecma262/#sec-date.prototype.tostring>
fn to_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    write(agent, arguments, format::to_date_string)
}

/// <https://tc39.es/ecma262/#sec-date.prototype.totimestring>
fn to_time_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    write(agent, arguments, format::local_time_string)
}

/// <https://tc39.es/ecma262/#sec-date.prototype.toutcstring>
fn to_utc_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    write(agent, arguments, format::utc_string)
}

/// <https://tc39.es/ecma262/#sec-date.prototype.toisostring>
fn to_iso_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let time = this_date(agent, arguments)?.0.get().ok_or_else(|| agent.range_error("Invalid time value"))?;
    Ok(format::iso_string(time).into())
}

/// <https://tc39.es/ecma262/#sec-date.prototype.tojson>
fn to_json(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?.into();
    if to_primitive(agent, &object, PreferredType::Number)?.as_number().is_some_and(|time| !time.is_finite()) {
        return Ok(Value::Null);
    }
    invoke(agent, &object, key!("toISOString"), &[])
}

/// <https://tc39.es/ecma262/#sec-date.prototype-%symbol.toprimitive%>
fn convert_to_primitive(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = require_object(agent, arguments.this)?;
    let try_first = match &arguments[0] {
        Value::String(hint) if *hint == "string" || *hint == "default" => PreferredType::String,
        Value::String(hint) if *hint == "number" => PreferredType::Number,
        hint => return Err(agent.type_error(format_args!("The hint must be string, number or default, not {hint}"))),
    };
    ordinary_to_primitive(agent, object, try_first)
}
