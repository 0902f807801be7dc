//! The parts of a finite time value (21.4.1.3 to 21.4.1.17).

use super::calendar::{
    MS_PER_DAY, MS_PER_HOUR, MS_PER_MINUTE, MS_PER_SECOND, days_before_month, days_before_year, estimate_year,
    leap_days_in, month_of,
};
use crate::model::door::shortcut;
use crate::model::events::{operation, spec};
use crate::model::execution::Agent;

#[spec(operation, "Day", "sec-day")]
#[inline]
pub(super) fn day(agent: &Agent, tv: i64) -> i64 {
    tv.div_euclid(MS_PER_DAY)
}

#[spec(operation, "TimeWithinDay", "sec-timewithinday")]
#[inline]
pub(super) fn time_within_day(agent: &Agent, tv: i64) -> i64 {
    tv.rem_euclid(MS_PER_DAY)
}

#[spec(operation, "DaysInYear", "sec-daysinyear")]
#[inline]
fn days_in_year(agent: &Agent, year: i64) -> i64 {
    365 + leap_days_in(year)
}

#[spec(operation, "DayFromYear", "sec-dayfromyear")]
#[inline]
fn day_from_year(agent: &Agent, year: i64) -> i64 {
    days_before_year(year)
}

#[spec(operation, "TimeFromYear", "sec-timefromyear")]
#[inline]
fn time_from_year(agent: &Agent, year: i64) -> i64 {
    MS_PER_DAY * day_from_year(agent, year)
}

#[spec(operation, "YearFromTime", "sec-yearfromtime")]
#[inline]
pub(super) fn year_from_time(agent: &Agent, tv: i64) -> i64 {
    let mut year = estimate_year(tv) + 1;
    while time_from_year(agent, year) > tv {
        year -= 1;
    }
    year
}

#[spec(operation, "DayWithinYear", "sec-daywithinyear")]
#[inline]
fn day_within_year(agent: &Agent, tv: i64) -> i64 {
    day(agent, tv) - day_from_year(agent, year_from_time(agent, tv))
}

#[spec(operation, "InLeapYear", "sec-inleapyear")]
#[inline]
fn in_leap_year(agent: &Agent, tv: i64) -> i64 {
    (days_in_year(agent, year_from_time(agent, tv)) == 366).into()
}

#[spec(operation, "MonthFromTime", "sec-monthfromtime")]
#[inline]
pub(super) fn month_from_time(agent: &Agent, tv: i64) -> i64 {
    shortcut!(dates::month(agent, tv));
    let in_leap_year = in_leap_year(agent, tv);
    let day_within_year = day_within_year(agent, tv);
    month_of(day_within_year, in_leap_year) as i64
}

#[spec(operation, "DateFromTime", "sec-datefromtime")]
#[inline]
pub(super) fn date_from_time(agent: &Agent, tv: i64) -> i64 {
    shortcut!(dates::date(agent, tv));
    let in_leap_year = in_leap_year(agent, tv);
    let day_within_year = day_within_year(agent, tv);
    let month = month_from_time(agent, tv);
    day_within_year - days_before_month(month as usize, in_leap_year) + 1
}

#[spec(operation, "WeekDay", "sec-weekday")]
#[inline]
pub(super) fn week_day(agent: &Agent, tv: i64) -> i64 {
    (day(agent, tv) + 4).rem_euclid(7)
}

#[spec(operation, "HourFromTime", "sec-hourfromtime")]
#[inline]
pub(super) fn hour_from_time(agent: &Agent, tv: i64) -> i64 {
    tv.div_euclid(MS_PER_HOUR).rem_euclid(24)
}

#[spec(operation, "MinFromTime", "sec-minfromtime")]
#[inline]
pub(super) fn min_from_time(agent: &Agent, tv: i64) -> i64 {
    tv.div_euclid(MS_PER_MINUTE).rem_euclid(60)
}

#[spec(operation, "SecFromTime", "sec-secfromtime")]
#[inline]
pub(super) fn sec_from_time(agent: &Agent, tv: i64) -> i64 {
    tv.div_euclid(MS_PER_SECOND).rem_euclid(60)
}

#[spec(operation, "msFromTime", "sec-msfromtime")]
#[inline]
pub(super) fn ms_from_time(agent: &Agent, tv: i64) -> i64 {
    tv.rem_euclid(MS_PER_SECOND)
}
