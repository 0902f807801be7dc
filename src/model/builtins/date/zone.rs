//! Local time, by the system's time zone and its copy of the IANA database.

use std::sync::LazyLock;

use jiff::Timestamp;
use jiff::tz::{AmbiguousOffset, Offset, TimeZone};
use num_bigint::BigInt;

use super::calendar::{DAYS_PER_400_YEARS, MAX_TIME, MS_PER_DAY};
use super::fields::{
    date_from_time, hour_from_time, min_from_time, month_from_time, ms_from_time, sec_from_time, year_from_time,
};
use super::making::{make_date, make_day, make_time};
use crate::model::door::shortcut;
use crate::model::events::{operation, shown_as, spec};
use crate::model::execution::Agent;

/// Found on first use. A zone with a fixed offset is a named zone like any other here.
///
/// <https://tc39.es/ecma262/#sec-availablenamedtimezoneidentifiers>
static SYSTEM: LazyLock<TimeZone> = LazyLock::new(|| TimeZone::try_system().unwrap_or(TimeZone::UTC));

const NS_PER_MS: i64 = 1_000_000;

/// Nanoseconds since the epoch. They always come to whole milliseconds here, and are held as those.
#[derive(Clone, Copy)]
struct EpochNanoseconds(i64);

/// The year, the month from 1, the day, and so on down to the nanosecond.
type WallClock = [i64; 9];

shown_as! {
    EpochNanoseconds => |it| BigInt::from(it.0) * NS_PER_MS;
    TimeZone => |zone| zone.iana_name().map_or_else(|| text("the system's time zone"), show);
}

#[spec(operation, "GetUTCEpochNanoseconds"(at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7], at[8]), "sec-getutcepochnanoseconds")]
fn get_utc_epoch_nanoseconds(agent: &mut Agent, at: WallClock) -> EpochNanoseconds {
    let [year, month, day, hour, minute, second, millisecond, ..] = at.map(|field| field as f64);
    let date = make_day(agent, year, month - 1.0, day);
    let time = make_time(agent, hour, minute, second, millisecond);
    EpochNanoseconds(make_date(agent, date, time) as i64)
}

/// Two instants for a time that the clocks repeat, and none for one that they skip.
#[spec(
    operation,
    "GetNamedTimeZoneEpochNanoseconds"(zone, at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7], at[8]),
    "sec-getnamedtimezoneepochnanoseconds"
)]
fn get_named_time_zone_epoch_nanoseconds(agent: &mut Agent, zone: &TimeZone, at: WallClock) -> Vec<EpochNanoseconds> {
    let EpochNanoseconds(local) = get_utc_epoch_nanoseconds(agent, at);
    let instant = |offset| EpochNanoseconds(local - milliseconds(offset));
    match offsets_for(zone, local) {
        AmbiguousOffset::Unambiguous { offset } => vec![instant(offset)],
        AmbiguousOffset::Fold { before, after } => vec![instant(before), instant(after)],
        AmbiguousOffset::Gap { .. } => Vec::new(),
    }
}

#[spec(operation, "GetNamedTimeZoneOffsetNanoseconds", "sec-getnamedtimezoneoffsetnanoseconds")]
#[inline]
fn get_named_time_zone_offset_nanoseconds(agent: &Agent, zone: &TimeZone, instant: EpochNanoseconds) -> i64 {
    milliseconds(zone.to_offset(equivalent(instant.0))) * NS_PER_MS
}

#[spec(operation, "SystemTimeZoneIdentifier", "sec-systemtimezoneidentifier")]
#[inline]
fn system_time_zone_identifier(agent: &Agent) -> &'static TimeZone {
    &SYSTEM
}

/// Steps 1 to 4 of LocalTime and of TimeZoneString.
#[inline]
pub(super) fn system_offset_ms(agent: &Agent, tv: i64) -> i64 {
    let zone = system_time_zone_identifier(agent);
    get_named_time_zone_offset_nanoseconds(agent, zone, EpochNanoseconds(tv)) / NS_PER_MS
}

#[spec(operation, "LocalTime", "sec-localtime")]
pub(super) fn local_time(agent: &Agent, tv: i64) -> i64 {
    tv + system_offset_ms(agent, tv)
}

#[spec(operation, "UTC", "sec-utc-t")]
pub(super) fn utc(agent: &mut Agent, t: f64) -> f64 {
    if !t.is_finite() {
        return f64::NAN;
    }
    // No offset could bring it within TimeClip's range.
    if t.abs() > 2.0 * MAX_TIME {
        return t;
    }
    shortcut!(dates::utc(agent, t));
    let (zone, local) = (system_time_zone_identifier(agent), t as i64);
    let wall_clock = [
        year_from_time(agent, local),
        month_from_time(agent, local) + 1,
        date_from_time(agent, local),
        hour_from_time(agent, local),
        min_from_time(agent, local),
        sec_from_time(agent, local),
        ms_from_time(agent, local),
        0,
        0,
    ];
    let offset_ms = match get_named_time_zone_epoch_nanoseconds(agent, zone, wall_clock).first() {
        Some(&instant) => get_named_time_zone_offset_nanoseconds(agent, zone, instant) / NS_PER_MS,
        // Step 4.d: the zone's rules give the offset before a gap, with no search for the gap's start.
        None => offset_of_local(local),
    };
    t - offset_ms as f64
}

fn milliseconds(offset: Offset) -> i64 {
    i64::from(offset.seconds()) * 1000
}

fn offsets_for(zone: &TimeZone, local: i64) -> AmbiguousOffset {
    zone.to_ambiguous_timestamp(Offset::UTC.to_datetime(equivalent(local))).offset()
}

/// In milliseconds. A local time that is skipped or repeated has the offset from before the change.
pub(crate) fn offset_of_local(local: i64) -> i64 {
    milliseconds(match offsets_for(&SYSTEM, local) {
        AmbiguousOffset::Unambiguous { offset } => offset,
        AmbiguousOffset::Gap { before, .. } | AmbiguousOffset::Fold { before, .. } => before,
    })
}

/// An instant within the library's 20,000 years to which the same rules apply.
fn equivalent(time: i64) -> Timestamp {
    const CYCLE: i64 = DAYS_PER_400_YEARS * MS_PER_DAY;
    const HORIZON: i64 = 10 * CYCLE;
    let time = if time > HORIZON { HORIZON + time % CYCLE } else { time.max(-HORIZON) };
    Timestamp::from_second(time.div_euclid(1000)).unwrap_or_default()
}

/// In milliseconds.
pub(super) fn offset_at(time: i64) -> i64 {
    milliseconds(SYSTEM.to_offset(equivalent(time)))
}

/// The zone's abbreviation or, if it has none of its own, its offset. `TZ=UTC+3` calls a zone UTC that is not.
pub(super) fn name_at(time: i64) -> String {
    let info = SYSTEM.to_offset_info(equivalent(time));
    let (name, minutes) = (info.abbreviation(), info.offset().seconds() / 60);
    if name.starts_with(['+', '-']) || minutes != 0 && matches!(name, "UTC" | "GMT") {
        format!("GMT{}{:02}:{:02}", if minutes < 0 { '-' } else { '+' }, minutes.abs() / 60, minutes.abs() % 60)
    } else if name == "UTC" {
        "Coordinated Universal Time".to_owned()
    } else {
        name.to_owned()
    }
}
