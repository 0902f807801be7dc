//! Making a time value of its parts (21.4.1.27 to 21.4.1.31).

use super::calendar::{MAX_TIME, MS_PER_DAY, MS_PER_HOUR, MS_PER_MINUTE, MS_PER_SECOND, first_day_of};
use super::fields::day;
use super::time_number;
use crate::model::events::{operation, spec};
use crate::model::execution::Agent;
use crate::model::operations::to_integer_or_infinity;
use crate::model::types::{Certain, Value};

/// ToIntegerOrInfinity of a Number.
#[inline(always)]
fn to_integer(agent: &mut Agent, number: f64) -> f64 {
    to_integer_or_infinity(agent, &Value::float(number)).certainly()
}

#[spec(operation, "MakeTime", "sec-maketime")]
pub(super) fn make_time(agent: &mut Agent, hour: f64, min: f64, sec: f64, ms: f64) -> f64 {
    if !(hour.is_finite() && min.is_finite() && sec.is_finite() && ms.is_finite()) {
        return f64::NAN;
    }
    let h = to_integer(agent, hour);
    let m = to_integer(agent, min);
    let s = to_integer(agent, sec);
    let milli = to_integer(agent, ms);
    h * MS_PER_HOUR as f64 + m * MS_PER_MINUTE as f64 + s * MS_PER_SECOND as f64 + milli
}

#[spec(operation, "MakeDay", "sec-makeday")]
pub(super) fn make_day(agent: &mut Agent, year: f64, month: f64, date: f64) -> f64 {
    /// Up to here, a double counts days exactly.
    const MAX_YEAR: f64 = 2e13;
    if !(year.is_finite() && month.is_finite() && date.is_finite()) {
        return f64::NAN;
    }
    let y = to_integer(agent, year);
    let m = to_integer(agent, month);
    let dt = to_integer(agent, date);
    let ym = y + (m / 12.0).floor();
    if !(-MAX_YEAR..=MAX_YEAR).contains(&ym) {
        return f64::NAN;
    }
    let first_day = first_day_of(ym as i64, m.rem_euclid(12.0) as usize);
    // A month too far away to count in milliseconds still has a day, from which `date` may lead back.
    let first_day = first_day.checked_mul(MS_PER_DAY).map_or(first_day, |tv| day(agent, tv));
    first_day as f64 + dt - 1.0
}

#[spec(operation, "MakeDate", "sec-makedate")]
#[inline]
pub(super) fn make_date(agent: &Agent, day: f64, time: f64) -> f64 {
    let tv = day * MS_PER_DAY as f64 + time;
    if tv.is_finite() { tv } else { f64::NAN }
}

#[spec(operation, "MakeFullYear", "sec-makefullyear")]
pub(super) fn make_full_year(agent: &mut Agent, year: f64) -> f64 {
    if !year.is_finite() {
        return f64::NAN;
    }
    let truncated = to_integer(agent, year);
    if (0.0..=99.0).contains(&truncated) { 1900.0 + truncated } else { truncated }
}

/// `None` stands for NaN, the time value of an invalid date.
#[spec(operation, "TimeClip", "sec-timeclip", gives = |&tv| show(time_number(tv)))]
#[inline]
pub(super) fn time_clip(agent: &mut Agent, time: f64) -> Option<i64> {
    (time.abs() <= MAX_TIME).then(|| to_integer(agent, time) as i64)
}
