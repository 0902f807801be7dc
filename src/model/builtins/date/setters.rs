//! The methods that change a date (21.4.4.20 to 21.4.4.34, and B.2.3.2).

use std::cell::Cell;

use super::fields::{
    date_from_time, day, hour_from_time, min_from_time, month_from_time, ms_from_time, sec_from_time, time_within_day,
    year_from_time,
};
use super::making::{make_date, make_day, make_full_year, make_time, time_clip};
use super::zone::{local_time, utc};
use super::{DateValue, number_if_present, time_number};
use crate::model::events::{builtin, spec};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::objects::ordinary::require_internal_slot;
use crate::model::operations::to_number;
use crate::model::types::{Completion, Value};

/// A method with UTC in its name has the steps of the one without, less the calls of LocalTime and UTC.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Zone {
    Local,
    Utc,
}

impl Zone {
    fn local_time(self, agent: &Agent, tv: i64) -> i64 {
        if self == Zone::Local { local_time(agent, tv) } else { tv }
    }

    fn utc(self, agent: &mut Agent, t: f64) -> f64 {
        if self == Zone::Local { utc(agent, t) } else { t }
    }
}

macro_rules! setters {
    ($($title:literal, $id:literal: $name:ident = $steps:ident($zone:ident);)*) => {$(
        #[spec(builtin, $title, $id)]
        pub(super) fn $name(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
            $steps(agent, arguments, Zone::$zone)
        }
    )*};
}

setters! {
    "Date.prototype.setDate", "sec-date.prototype.setdate": set_date = change_date(Local);
    "Date.prototype.setFullYear", "sec-date.prototype.setfullyear": set_full_year = change_full_year(Local);
    "Date.prototype.setHours", "sec-date.prototype.sethours": set_hours = change_hours(Local);
    "Date.prototype.setMilliseconds", "sec-date.prototype.setmilliseconds":
        set_milliseconds = change_milliseconds(Local);
    "Date.prototype.setMinutes", "sec-date.prototype.setminutes": set_minutes = change_minutes(Local);
    "Date.prototype.setMonth", "sec-date.prototype.setmonth": set_month = change_month(Local);
    "Date.prototype.setSeconds", "sec-date.prototype.setseconds": set_seconds = change_seconds(Local);
    "Date.prototype.setUTCDate", "sec-date.prototype.setutcdate": set_utc_date = change_date(Utc);
    "Date.prototype.setUTCFullYear", "sec-date.prototype.setutcfullyear": set_utc_full_year = change_full_year(Utc);
    "Date.prototype.setUTCHours", "sec-date.prototype.setutchours": set_utc_hours = change_hours(Utc);
    "Date.prototype.setUTCMilliseconds", "sec-date.prototype.setutcmilliseconds":
        set_utc_milliseconds = change_milliseconds(Utc);
    "Date.prototype.setUTCMinutes", "sec-date.prototype.setutcminutes": set_utc_minutes = change_minutes(Utc);
    "Date.prototype.setUTCMonth", "sec-date.prototype.setutcmonth": set_utc_month = change_month(Utc);
    "Date.prototype.setUTCSeconds", "sec-date.prototype.setutcseconds": set_utc_seconds = change_seconds(Utc);
}

/// Sets \[\[DateValue]], and gives its new value.
fn store(date_value: &Cell<Option<i64>>, tv: Option<i64>) -> Value {
    date_value.set(tv);
    time_number(tv)
}

fn change_date(agent: &mut Agent, arguments: &Arguments<'_>, zone: Zone) -> Completion<Value> {
    let (_, DateValue(date_value)) = require_internal_slot(agent, arguments.this, "a Date")?;
    let tv = date_value.get();
    let date = to_number(agent, &arguments[0])?;
    let Some(tv) = tv else { return Ok(f64::NAN.into()) };
    let tv = zone.local_time(agent, tv);
    let year = year_from_time(agent, tv) as f64;
    let month = month_from_time(agent, tv) as f64;
    let day = make_day(agent, year, month, date);
    let new_date = make_date(agent, day, time_within_day(agent, tv) as f64);
    let new_date = zone.utc(agent, new_date);
    Ok(store(date_value, time_clip(agent, new_date)))
}

fn change_full_year(agent: &mut Agent, arguments: &Arguments<'_>, zone: Zone) -> Completion<Value> {
    let (_, DateValue(date_value)) = require_internal_slot(agent, arguments.this, "a Date")?;
    let tv = date_value.get();
    let year = to_number(agent, &arguments[0])?;
    let tv = tv.map_or(0, |tv| zone.local_time(agent, tv));
    let month = number_if_present(agent, arguments, 1)?.unwrap_or_else(|| month_from_time(agent, tv) as f64);
    let date = number_if_present(agent, arguments, 2)?.unwrap_or_else(|| date_from_time(agent, tv) as f64);
    let day = make_day(agent, year, month, date);
    let new_date = make_date(agent, day, time_within_day(agent, tv) as f64);
    let new_date = zone.utc(agent, new_date);
    Ok(store(date_value, time_clip(agent, new_date)))
}

fn change_hours(agent: &mut Agent, arguments: &Arguments<'_>, zone: Zone) -> Completion<Value> {
    let (_, DateValue(date_value)) = require_internal_slot(agent, arguments.this, "a Date")?;
    let tv = date_value.get();
    let hour = to_number(agent, &arguments[0])?;
    let min = number_if_present(agent, arguments, 1)?;
    let sec = number_if_present(agent, arguments, 2)?;
    let ms = number_if_present(agent, arguments, 3)?;
    let Some(tv) = tv else { return Ok(f64::NAN.into()) };
    let tv = zone.local_time(agent, tv);
    let min = min.unwrap_or_else(|| min_from_time(agent, tv) as f64);
    let sec = sec.unwrap_or_else(|| sec_from_time(agent, tv) as f64);
    let ms = ms.unwrap_or_else(|| ms_from_time(agent, tv) as f64);
    let day = day(agent, tv) as f64;
    let time = make_time(agent, hour, min, sec, ms);
    let new_date = make_date(agent, day, time);
    let new_date = zone.utc(agent, new_date);
    Ok(store(date_value, time_clip(agent, new_date)))
}

fn change_milliseconds(agent: &mut Agent, arguments: &Arguments<'_>, zone: Zone) -> Completion<Value> {
    let (_, DateValue(date_value)) = require_internal_slot(agent, arguments.this, "a Date")?;
    let tv = date_value.get();
    let ms = to_number(agent, &arguments[0])?;
    let Some(tv) = tv else { return Ok(f64::NAN.into()) };
    let tv = zone.local_time(agent, tv);
    let hour = hour_from_time(agent, tv) as f64;
    let min = min_from_time(agent, tv) as f64;
    let sec = sec_from_time(agent, tv) as f64;
    let time = make_time(agent, hour, min, sec, ms);
    let new_date = make_date(agent, day(agent, tv) as f64, time);
    let new_date = zone.utc(agent, new_date);
    Ok(store(date_value, time_clip(agent, new_date)))
}

fn change_minutes(agent: &mut Agent, arguments: &Arguments<'_>, zone: Zone) -> Completion<Value> {
    let (_, DateValue(date_value)) = require_internal_slot(agent, arguments.this, "a Date")?;
    let tv = date_value.get();
    let min = to_number(agent, &arguments[0])?;
    let sec = number_if_present(agent, arguments, 1)?;
    let ms = number_if_present(agent, arguments, 2)?;
    let Some(tv) = tv else { return Ok(f64::NAN.into()) };
    let tv = zone.local_time(agent, tv);
    let sec = sec.unwrap_or_else(|| sec_from_time(agent, tv) as f64);
    let ms = ms.unwrap_or_else(|| ms_from_time(agent, tv) as f64);
    let day = day(agent, tv) as f64;
    let hour = hour_from_time(agent, tv) as f64;
    let time = make_time(agent, hour, min, sec, ms);
    let new_date = make_date(agent, day, time);
    let new_date = zone.utc(agent, new_date);
    Ok(store(date_value, time_clip(agent, new_date)))
}

fn change_month(agent: &mut Agent, arguments: &Arguments<'_>, zone: Zone) -> Completion<Value> {
    let (_, DateValue(date_value)) = require_internal_slot(agent, arguments.this, "a Date")?;
    let tv = date_value.get();
    let month = to_number(agent, &arguments[0])?;
    let date = number_if_present(agent, arguments, 1)?;
    let Some(tv) = tv else { return Ok(f64::NAN.into()) };
    let tv = zone.local_time(agent, tv);
    let date = date.unwrap_or_else(|| date_from_time(agent, tv) as f64);
    let year = year_from_time(agent, tv) as f64;
    let day = make_day(agent, year, month, date);
    let new_date = make_date(agent, day, time_within_day(agent, tv) as f64);
    let new_date = zone.utc(agent, new_date);
    Ok(store(date_value, time_clip(agent, new_date)))
}

fn change_seconds(agent: &mut Agent, arguments: &Arguments<'_>, zone: Zone) -> Completion<Value> {
    let (_, DateValue(date_value)) = require_internal_slot(agent, arguments.this, "a Date")?;
    let tv = date_value.get();
    let sec = to_number(agent, &arguments[0])?;
    let ms = number_if_present(agent, arguments, 1)?;
    let Some(tv) = tv else { return Ok(f64::NAN.into()) };
    let tv = zone.local_time(agent, tv);
    let ms = ms.unwrap_or_else(|| ms_from_time(agent, tv) as f64);
    let day = day(agent, tv) as f64;
    let hour = hour_from_time(agent, tv) as f64;
    let min = min_from_time(agent, tv) as f64;
    let time = make_time(agent, hour, min, sec, ms);
    let new_date = make_date(agent, day, time);
    let new_date = zone.utc(agent, new_date);
    Ok(store(date_value, time_clip(agent, new_date)))
}

#[spec(builtin, "Date.prototype.setTime", "sec-date.prototype.settime")]
pub(super) fn set_time(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (_, DateValue(date_value)) = require_internal_slot(agent, arguments.this, "a Date")?;
    let time = to_number(agent, &arguments[0])?;
    Ok(store(date_value, time_clip(agent, time)))
}

#[spec(builtin, "Date.prototype.setYear", "sec-date.prototype.setyear")]
pub(super) fn set_year(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (_, DateValue(date_value)) = require_internal_slot(agent, arguments.this, "a Date")?;
    let tv = date_value.get();
    let year = to_number(agent, &arguments[0])?;
    let tv = tv.map_or(0, |tv| local_time(agent, tv));
    let year = make_full_year(agent, year);
    let month = month_from_time(agent, tv) as f64;
    let date = date_from_time(agent, tv) as f64;
    let day = make_day(agent, year, month, date);
    let new_date = make_date(agent, day, time_within_day(agent, tv) as f64);
    let new_date = utc(agent, new_date);
    Ok(store(date_value, time_clip(agent, new_date)))
}
