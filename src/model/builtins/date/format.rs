//! Time values as text.

use super::calendar::{MONTH_NAMES, split};
use super::fields::{
    date_from_time, hour_from_time, min_from_time, month_from_time, sec_from_time, week_day, year_from_time,
};
use super::zone::{local_time, system_offset_ms};
use super::{time_number, zone};
use crate::model::builtins::string::padding::to_zero_padded_decimal_string;
use crate::model::events::{operation, spec};
use crate::model::execution::Agent;
use crate::model::types::Completion;

pub(super) const INVALID: &str = "Invalid Date";
const DAY_NAMES: [&str; 7] = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];

#[spec(operation, "TimeString", "sec-timestring")]
pub(super) fn time_string(agent: &Agent, tv: i64) -> Completion<String> {
    let hour = to_zero_padded_decimal_string(agent, hour_from_time(agent, tv), 2)?;
    let minute = to_zero_padded_decimal_string(agent, min_from_time(agent, tv), 2)?;
    let second = to_zero_padded_decimal_string(agent, sec_from_time(agent, tv), 2)?;
    Ok([&hour, ":", &minute, ":", &second, " GMT"].concat())
}

#[spec(operation, "DateString", "sec-datestring")]
pub(super) fn date_string(agent: &Agent, tv: i64) -> Completion<String> {
    let DateParts { weekday, month, day, year_sign, padded_year } = date_parts(agent, tv)?;
    Ok([weekday, " ", month, " ", &day, " ", year_sign, &padded_year].concat())
}

pub(super) struct DateParts {
    pub(super) weekday: &'static str,
    pub(super) month: &'static str,
    pub(super) day: String,
    pub(super) year_sign: &'static str,
    pub(super) padded_year: String,
}

/// Steps 1 to 6 of DateString, which are steps 5 to 10 of `toUTCString`.
pub(super) fn date_parts(agent: &Agent, tv: i64) -> Completion<DateParts> {
    let weekday = DAY_NAMES[week_day(agent, tv) as usize];
    let month = MONTH_NAMES[month_from_time(agent, tv) as usize];
    let day = to_zero_padded_decimal_string(agent, date_from_time(agent, tv), 2)?;
    let year = year_from_time(agent, tv);
    let year_sign = if year >= 0 { "" } else { "-" };
    let padded_year = to_zero_padded_decimal_string(agent, year.abs(), 4)?;
    Ok(DateParts { weekday, month, day, year_sign, padded_year })
}

#[spec(operation, "TimeZoneString", "sec-timezoneestring")]
pub(super) fn time_zone_string(agent: &Agent, tv: i64) -> Completion<String> {
    let offset = system_offset_ms(agent, tv);
    let sign = if offset >= 0 { "+" } else { "-" };
    let minute = to_zero_padded_decimal_string(agent, min_from_time(agent, offset.abs()), 2)?;
    let hour = to_zero_padded_decimal_string(agent, hour_from_time(agent, offset.abs()), 2)?;
    Ok([sign, &hour, &minute, " (", &zone::name_at(tv), ")"].concat())
}

#[spec(operation, "ToDateString"(time_number(tv)), "sec-todatestring")]
pub(super) fn to_date_string(agent: &Agent, tv: Option<i64>) -> Completion<String> {
    let Some(tv) = tv else { return Ok(INVALID.to_owned()) };
    let local = local_time(agent, tv);
    Ok([&date_string(agent, local)?, " ", &time_string(agent, local)?, &time_zone_string(agent, tv)?].concat())
}

/// <https://tc39.es/ecma262/#sec-date-time-string-format>
/// <https://tc39.es/ecma262/#sec-expanded-years>
pub(super) fn iso_string(time: i64) -> String {
    let [year, month, date, hour, minute, second, ms] = split(time);
    let year = if (0..=9999).contains(&year) { format!("{year:04}") } else { format!("{year:+07}") };
    format!("{year}-{:02}-{date:02}T{hour:02}:{minute:02}:{second:02}.{ms:03}Z", month + 1)
}

/// As American English writes it: `1/31/2026`.
pub(super) fn locale_date(time: i64) -> String {
    let [year, month, date, ..] = split(time + zone::offset_at(time));
    format!("{}/{date}/{year}", month + 1)
}

/// As American English writes it: `1:05:09 PM`.
pub(super) fn locale_time(time: i64) -> String {
    let [.., hour, minute, second, _] = split(time + zone::offset_at(time));
    format!("{}:{minute:02}:{second:02} {}", (hour + 11) % 12 + 1, if hour < 12 { "AM" } else { "PM" })
}
