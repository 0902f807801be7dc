//! Local time, by the system's time zone and its copy of the IANA database.

use std::sync::LazyLock;

use jiff::Timestamp;
use jiff::tz::{AmbiguousOffset, Offset, TimeZone};

use super::calendar::{DAYS_PER_400_YEARS, MAX_TIME, MS_PER_DAY};

/// Found on first use. A zone with a fixed offset is a zone like any other here.
///
/// <https://tc39.es/ecma262/#sec-systemtimezoneidentifier>
/// <https://tc39.es/ecma262/#sec-availablenamedtimezoneidentifiers>
/// <https://tc39.es/ecma262/#sec-istimezoneoffsetstring>
/// <https://tc39.es/ecma262/#sec-parsetimezoneoffsetstring>
static SYSTEM: LazyLock<TimeZone> = LazyLock::new(|| TimeZone::try_system().unwrap_or(TimeZone::UTC));

/// Which clock a date is read or written by.
#[derive(Clone, Copy)]
pub(super) enum Zone {
    Local,
    Utc,
}

impl Zone {
    /// <https://tc39.es/ecma262/#sec-localtime>
    #[doc(alias = "LocalTime")]
    pub(super) fn local_time(self, time: i64) -> i64 {
        match self {
            Zone::Local => time + offset_at(time),
            Zone::Utc => time,
        }
    }

    /// A local time that is skipped or repeated is read with the offset from before the change.
    ///
    /// <https://tc39.es/ecma262/#sec-utc-t>
    /// <https://tc39.es/ecma262/#sec-getnamedtimezoneepochnanoseconds>
    /// <https://tc39.es/ecma262/#sec-getutcepochnanoseconds>
    #[doc(alias = "UTC")]
    pub(super) fn utc(self, local: f64) -> f64 {
        if matches!(self, Zone::Utc) || local.is_nan() || local.abs() > 2.0 * MAX_TIME {
            return local;
        }
        let offset = match SYSTEM.to_ambiguous_timestamp(Offset::UTC.to_datetime(equivalent(local as i64))).offset() {
            AmbiguousOffset::Unambiguous { offset } => offset,
            AmbiguousOffset::Gap { before, .. } | AmbiguousOffset::Fold { before, .. } => before,
        };
        local - f64::from(offset.seconds()) * 1000.0
    }
}

/// An instant within the library's 20,000 years to which the same rules apply.
fn equivalent(time: i64) -> Timestamp {
    const CYCLE: i64 = DAYS_PER_400_YEARS * MS_PER_DAY;
    const HORIZON: i64 = 10 * CYCLE;
    let time = if time > HORIZON { HORIZON + time % CYCLE } else { time.max(-HORIZON) };
    Timestamp::from_second(time.div_euclid(1000)).unwrap_or_default()
}

/// In milliseconds.
///
/// <https://tc39.es/ecma262/#sec-getnamedtimezoneoffsetnanoseconds>
#[doc(alias = "GetNamedTimeZoneOffsetNanoseconds")]
pub(super) fn offset_at(time: i64) -> i64 {
    i64::from(SYSTEM.to_offset(equivalent(time)).seconds()) * 1000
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
