//! Time values as text. Numbers are padded by `format!`, in place of ToZeroPaddedDecimalString.
//!
//! <https://tc39.es/ecma262/#sec-tozeropaddeddecimalstring>

use super::calendar::{MONTH_NAMES, MS_PER_MINUTE, split, week_day};
use super::zone::{self, Zone};

pub(super) const INVALID: &str = "Invalid Date";
const DAY_NAMES: [&str; 7] = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];

fn year_string(year: i64) -> String {
    format!("{}{:04}", if year < 0 { "-" } else { "" }, year.abs())
}

/// <https://tc39.es/ecma262/#sec-datestring>
#[doc(alias = "DateString")]
pub(super) fn date_string(time: i64) -> String {
    let [year, month, date, ..] = split(time);
    format!("{} {} {date:02} {}", DAY_NAMES[week_day(time)], MONTH_NAMES[month as usize], year_string(year))
}

/// <https://tc39.es/ecma262/#sec-timestring>
#[doc(alias = "TimeString")]
fn time_string(time: i64) -> String {
    let [.., hour, minute, second, _] = split(time);
    format!("{hour:02}:{minute:02}:{second:02} GMT")
}

/// <https://tc39.es/ecma262/#sec-timezoneestring>
#[doc(alias = "TimeZoneString")]
fn time_zone_string(time: i64) -> String {
    let offset = zone::offset_at(time);
    let minutes = offset.abs() / MS_PER_MINUTE;
    format!("{}{:02}{:02} ({})", if offset < 0 { '-' } else { '+' }, minutes / 60, minutes % 60, zone::name_at(time))
}

pub(super) fn local_time_string(time: i64) -> String {
    time_string(Zone::Local.local_time(time)) + &time_zone_string(time)
}

/// <https://tc39.es/ecma262/#sec-todatestring>
#[doc(alias = "ToDateString")]
pub(super) fn to_date_string(time: i64) -> String {
    format!("{} {}", date_string(Zone::Local.local_time(time)), local_time_string(time))
}

pub(super) fn utc_string(time: i64) -> String {
    let [year, month, date, ..] = split(time);
    let (day, month) = (DAY_NAMES[week_day(time)], MONTH_NAMES[month as usize]);
    format!("{day}, {date:02} {month} {} {}", year_string(year), time_string(time))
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
    let [year, month, date, ..] = split(Zone::Local.local_time(time));
    format!("{}/{date}/{year}", month + 1)
}

/// As American English writes it: `1:05:09 PM`.
pub(super) fn locale_time(time: i64) -> String {
    let [.., hour, minute, second, _] = split(Zone::Local.local_time(time));
    format!("{}:{minute:02}:{second:02} {}", (hour + 11) % 12 + 1, if hour < 12 { "AM" } else { "PM" })
}
