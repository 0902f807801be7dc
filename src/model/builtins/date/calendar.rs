//! The proleptic Gregorian calendar, with no events: for formats that have no steps, for tools and for the optimizer.

pub(super) const MS_PER_SECOND: i64 = 1000;
pub(super) const MS_PER_MINUTE: i64 = 60 * MS_PER_SECOND;
pub(super) const MS_PER_HOUR: i64 = 60 * MS_PER_MINUTE;
pub(super) const MS_PER_DAY: i64 = 24 * MS_PER_HOUR;
/// The calendar repeats, weekdays included, every 400 years.
pub(super) const DAYS_PER_400_YEARS: i64 = 146_097;
pub(super) const MAX_TIME: f64 = 8.64e15;

pub(super) const MONTH_NAMES: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/// Counts from the epoch.
pub(super) fn days_before_year(year: i64) -> i64 {
    365 * (year - 1970) + (year - 1969).div_euclid(4) - (year - 1901).div_euclid(100) + (year - 1601).div_euclid(400)
}

/// Counts from the start of a year that has `leap_days`, which is 0 or 1. January is 0.
pub(super) fn days_before_month(month: usize, leap_days: i64) -> i64 {
    [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334][month] + if month > 1 { leap_days } else { 0 }
}

pub(super) fn leap_days_in(year: i64) -> i64 {
    (year % 400 == 0 || (year % 100 != 0 && year % 4 == 0)).into()
}

/// The number of the day on which a month starts.
pub(super) fn first_day_of(year: i64, month: usize) -> i64 {
    days_before_year(year) + days_before_month(month, leap_days_in(year))
}

/// The year of a time, or one next to it.
pub(super) fn estimate_year(time: i64) -> i64 {
    1970 + (time.div_euclid(MS_PER_DAY) * 400).div_euclid(DAYS_PER_400_YEARS)
}

pub(super) fn month_of(day_within_year: i64, leap_days: i64) -> usize {
    (1..12).take_while(|&month| days_before_month(month, leap_days) <= day_within_year).count()
}

/// The year, month, date, hour, minute, second and millisecond of a time.
#[inline]
pub(crate) fn split(time: i64) -> [i64; 7] {
    let (day, ms, estimate) = (time.div_euclid(MS_PER_DAY), time.rem_euclid(MS_PER_DAY), estimate_year(time));
    let year =
        estimate + i64::from(days_before_year(estimate + 1) <= day) - i64::from(days_before_year(estimate) > day);
    let month = month_of(day - days_before_year(year), leap_days_in(year));
    let date = day - first_day_of(year, month) + 1;
    [year, month as i64, date, ms / MS_PER_HOUR, ms / MS_PER_MINUTE % 60, ms / MS_PER_SECOND % 60, ms % MS_PER_SECOND]
}
