//! Time values and the proleptic Gregorian calendar (21.4.1).

pub(super) const MS_PER_MINUTE: i64 = 60_000;
pub(super) const MS_PER_DAY: i64 = 1440 * MS_PER_MINUTE;
/// The calendar repeats, weekdays included, every 400 years.
pub(super) const DAYS_PER_400_YEARS: i64 = 146_097;
pub(super) const MAX_TIME: f64 = 8.64e15;

pub(super) const MONTH_NAMES: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/// The parts of a date, in the order in which the constructor takes them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Year,
    Month,
    Date,
    Hour,
    Minute,
    Second,
    Millisecond,
}

/// A number for each [`Field`]. Months count from 0.
pub(super) type Fields = [f64; 7];

/// Midnight on the first of January, in a year that has yet to be given.
pub(super) const DEFAULT_FIELDS: Fields = [f64::NAN, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0];

/// <https://tc39.es/ecma262/#sec-day>
#[doc(alias = "Day")]
fn day(time: i64) -> i64 {
    time.div_euclid(MS_PER_DAY)
}

/// <https://tc39.es/ecma262/#sec-timewithinday>
#[doc(alias = "TimeWithinDay")]
fn time_within_day(time: i64) -> i64 {
    time.rem_euclid(MS_PER_DAY)
}

/// <https://tc39.es/ecma262/#sec-daysinyear>
/// <https://tc39.es/ecma262/#sec-inleapyear>
#[doc(alias = "DaysInYear", alias = "InLeapYear")]
fn is_leap_year(year: i64) -> bool {
    year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
}

/// <https://tc39.es/ecma262/#sec-dayfromyear>
/// <https://tc39.es/ecma262/#sec-timefromyear>
#[doc(alias = "DayFromYear", alias = "TimeFromYear")]
fn day_from_year(year: i64) -> i64 {
    365 * (year - 1970) + (year - 1969).div_euclid(4) - (year - 1901).div_euclid(100) + (year - 1601).div_euclid(400)
}

fn days_before_month(year: i64, month: usize) -> i64 {
    [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334][month] + i64::from(month > 1 && is_leap_year(year))
}

/// <https://tc39.es/ecma262/#sec-yearfromtime>
#[doc(alias = "YearFromTime")]
fn year_from_time(time: i64) -> i64 {
    let estimate = 1970 + (day(time) * 400).div_euclid(DAYS_PER_400_YEARS);
    estimate + i64::from(day_from_year(estimate + 1) <= day(time)) - i64::from(day_from_year(estimate) > day(time))
}

/// Counts from 0 for Sunday.
///
/// <https://tc39.es/ecma262/#sec-weekday>
#[doc(alias = "WeekDay")]
pub(super) fn week_day(time: i64) -> usize {
    (day(time) + 4).rem_euclid(7) as usize
}

/// Each [`Field`] of a time.
///
/// <https://tc39.es/ecma262/#sec-daywithinyear>
/// <https://tc39.es/ecma262/#sec-monthfromtime>
/// <https://tc39.es/ecma262/#sec-datefromtime>
/// <https://tc39.es/ecma262/#sec-hourfromtime>
/// <https://tc39.es/ecma262/#sec-minfromtime>
/// <https://tc39.es/ecma262/#sec-secfromtime>
/// <https://tc39.es/ecma262/#sec-msfromtime>
#[doc(
    alias = "DayWithinYear",
    alias = "MonthFromTime",
    alias = "DateFromTime",
    alias = "HourFromTime",
    alias = "MinFromTime",
    alias = "SecFromTime"
)]
pub(super) fn split(time: i64) -> [i64; 7] {
    let year = year_from_time(time);
    let day_within_year = day(time) - day_from_year(year);
    let month = (1..12).take_while(|&month| days_before_month(year, month) <= day_within_year).count();
    let date = day_within_year - days_before_month(year, month) + 1;
    let ms = time_within_day(time);
    [year, month as i64, date, ms / (60 * MS_PER_MINUTE), ms / MS_PER_MINUTE % 60, ms / 1000 % 60, ms % 1000]
}

/// The time that the fields describe, each of which may overflow into the next.
pub(super) fn join([year, month, date, hour, minute, second, ms]: Fields) -> f64 {
    make_date(make_day(year, month, date), make_time(hour, minute, second, ms))
}

/// What is not finite here or in [`make_day`] carries through to [`make_date`], which turns it into NaN.
///
/// <https://tc39.es/ecma262/#sec-maketime>
#[doc(alias = "MakeTime")]
fn make_time(hour: f64, minute: f64, second: f64, ms: f64) -> f64 {
    hour.trunc() * 3_600_000.0 + minute.trunc() * 60_000.0 + second.trunc() * 1000.0 + ms.trunc()
}

/// <https://tc39.es/ecma262/#sec-makeday>
#[doc(alias = "MakeDay")]
fn make_day(year: f64, month: f64, date: f64) -> f64 {
    /// Up to here, a double counts days exactly.
    const MAX_YEAR: f64 = 2e13;
    let year = year.trunc() + (month.trunc() / 12.0).floor();
    if !(-MAX_YEAR..=MAX_YEAR).contains(&year) {
        return f64::NAN;
    }
    let (year, month) = (year as i64, month.trunc().rem_euclid(12.0) as usize);
    (day_from_year(year) + days_before_month(year, month)) as f64 + date.trunc() - 1.0
}

/// <https://tc39.es/ecma262/#sec-makedate>
#[doc(alias = "MakeDate")]
fn make_date(day: f64, time: f64) -> f64 {
    Some(day * MS_PER_DAY as f64 + time).filter(|time| time.is_finite()).unwrap_or(f64::NAN)
}

/// <https://tc39.es/ecma262/#sec-makefullyear>
#[doc(alias = "MakeFullYear")]
pub(super) fn make_full_year(year: f64) -> f64 {
    if (0.0..=99.0).contains(&year.trunc()) { 1900.0 + year.trunc() } else { year }
}

/// `None` stands for NaN, the time value of an invalid date.
///
/// <https://tc39.es/ecma262/#sec-timeclip>
#[doc(alias = "TimeClip")]
pub(super) fn time_clip(time: f64) -> Option<i64> {
    (time.abs() <= MAX_TIME).then_some(time as i64)
}
