//! Reading a date: in the standard format, or else in the looser ones that browsers accept.

use super::calendar::{MAX_TIME, MONTH_NAMES, MS_PER_DAY, MS_PER_HOUR, MS_PER_MINUTE, MS_PER_SECOND, first_day_of};
use super::zone;
use crate::model::operations::is_str_white_space;
use crate::model::types::Units;

/// In hours from UTC.
const ZONE_NAMES: [(&str, i64); 12] = [
    ("z", 0),
    ("ut", 0),
    ("utc", 0),
    ("gmt", 0),
    ("edt", -4),
    ("est", -5),
    ("cdt", -5),
    ("cst", -6),
    ("mdt", -6),
    ("mst", -7),
    ("pdt", -7),
    ("pst", -8),
];

/// The time value, unless the text is no date.
pub(super) fn parse(text: Units<'_>) -> Option<i64> {
    let simplify =
        |unit| if is_str_white_space(unit) { b' ' } else { u8::try_from(unit).unwrap_or(u8::MAX).to_ascii_lowercase() };
    let text: Vec<u8> = text.iter().map(simplify).collect();
    Scanner(&text).standard().or_else(|| Scanner(&text).loose())?.time_value()
}

#[derive(Default)]
struct Parts {
    /// The year, the month from 1, and the day.
    date: [i64; 3],
    /// From the hour to the millisecond.
    time: [i64; 4],
    /// Minutes ahead of UTC, unless the time is local.
    offset: Option<i64>,
    has_comment: bool,
}

impl Parts {
    fn time_value(&self) -> Option<i64> {
        let ([year, month, day], [hour, minute, second, ms]) = (self.date, self.time);
        let is_time = (hour < 24 && minute < 60 && second < 60) || self.time == [24, 0, 0, 0];
        if !is_time || !(1..=12).contains(&month) || !(1..=31).contains(&day) {
            return None;
        }
        let time_of_day = hour * MS_PER_HOUR + minute * MS_PER_MINUTE + second * MS_PER_SECOND + ms;
        let local = (first_day_of(year, month as usize - 1) + day - 1) as f64 * MS_PER_DAY as f64 + time_of_day as f64;
        let in_range = |time: f64| (time.abs() <= MAX_TIME).then_some(time as i64);
        let Some(offset) = self.offset else { return in_range(local - zone::offset_of_local(local as i64) as f64) };
        let time = local - offset as f64 * MS_PER_MINUTE as f64;
        // `toString` names the zone in a comment, and leaves out the seconds that old offsets have.
        let exact =
            self.has_comment.then(|| zone::offset_at(time as i64)).filter(|exact| exact / MS_PER_MINUTE == offset);
        in_range(exact.map_or(time, |exact| local - exact as f64))
    }
}

/// The text that is left, in lower case.
struct Scanner<'a>(&'a [u8]);

/// A run of digits.
#[derive(Clone, Copy)]
struct Numeral {
    value: i64,
    width: usize,
}

impl<'a> Scanner<'a> {
    fn take(&mut self, byte: u8) -> bool {
        self.0.strip_prefix(&[byte]).map(|rest| self.0 = rest).is_some()
    }

    fn take_while(&mut self, test: impl Fn(&u8) -> bool) -> &'a [u8] {
        let taken;
        (taken, self.0) = self.0.split_at(self.0.iter().take_while(|byte| test(byte)).count());
        taken
    }

    fn sign(&mut self) -> Option<i64> {
        if self.take(b'+') { Some(1) } else { self.take(b'-').then_some(-1) }
    }

    fn numeral(&mut self) -> Option<Numeral> {
        let digits = self.take_while(u8::is_ascii_digit);
        Some(Numeral { value: str::from_utf8(digits).ok()?.parse::<u32>().ok()?.into(), width: digits.len() })
    }

    fn digits(&mut self, width: usize) -> Option<i64> {
        self.numeral().filter(|numeral| numeral.width == width).map(|numeral| numeral.value)
    }

    /// The digits after a decimal point, as whole milliseconds.
    fn fraction(&mut self) -> Option<i64> {
        let digits = self.take_while(u8::is_ascii_digit);
        (!digits.is_empty())
            .then(|| digits.iter().zip([100, 10, 1]).map(|(digit, worth)| i64::from(digit - b'0') * worth).sum())
    }

    /// <https://tc39.es/ecma262/#sec-date-time-string-format>
    fn standard(mut self) -> Option<Parts> {
        let year = match self.sign() {
            Some(sign) => sign * self.digits(6).filter(|&year| sign > 0 || year > 0)?,
            None => self.digits(4)?,
        };
        let mut parts = Parts { date: [year, 1, 1], offset: Some(0), ..Parts::default() };
        for field in &mut parts.date[1..] {
            if self.take(b'-') {
                *field = self.digits(2)?;
            }
        }
        if self.take(b't') {
            parts.time[0] = self.digits(2)?;
            parts.time[1] = self.take(b':').then(|| self.digits(2))??;
            if self.take(b':') {
                parts.time[2] = self.digits(2)?;
                parts.time[3] = if self.take(b'.') { self.fraction()? } else { 0 };
            }
            parts.offset = match self.sign() {
                Some(sign) => Some(sign * self.offset_minutes()?),
                None => self.take(b'z').then_some(0),
            };
        }
        self.0.is_empty().then_some(parts)
    }

    /// `1`, `01`, `0130` or `01:30`.
    fn offset_minutes(&mut self) -> Option<i64> {
        let (hours, minutes) = match self.numeral()? {
            Numeral { value, width: ..=2 } => (value, if self.take(b':') { self.digits(2)? } else { 0 }),
            Numeral { value, .. } => (value / 100, value % 100),
        };
        (hours < 24 && minutes < 60).then_some(hours * 60 + minutes)
    }

    /// What follows an hour and its colon.
    fn rest_of_time(&mut self, hour: i64) -> Option<[i64; 4]> {
        let minute = self.numeral()?.value;
        if !self.take(b':') {
            return Some([hour, minute, 0, 0]);
        }
        Some([hour, minute, self.numeral()?.value, if self.take(b'.') { self.fraction()? } else { 0 }])
    }

    fn skip_comment(&mut self) {
        let mut depth = 1;
        while depth > 0
            && let Some(&byte) = self.0.split_off_first()
        {
            depth += i32::from(byte == b'(') - i32::from(byte == b')');
        }
    }

    /// A date, a time and a zone in any order, as in `Tue, 3 Mar 2026 9:05 PM EST` or `3/31/2026`.
    fn loose(mut self) -> Option<Parts> {
        let mut parts = Parts::default();
        let (mut numerals, mut month, mut time) = (Vec::new(), None, None);
        let mut follows_space = true;
        while let Some(&next) = self.0.first() {
            let has_number = time.is_some() || !numerals.is_empty();
            if next.is_ascii_digit() {
                let numeral = self.numeral()?;
                if time.is_none() && self.take(b':') {
                    time = Some(self.rest_of_time(numeral.value)?);
                } else if numerals.len() < 3 {
                    numerals.push(numeral);
                } else {
                    return None;
                }
            } else if next.is_ascii_alphabetic() || !next.is_ascii() {
                let word = self.take_while(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
                let is_month =
                    |name: &&str| word.get(..3).is_some_and(|start| start.eq_ignore_ascii_case(name.as_bytes()));
                if let Some(index) = MONTH_NAMES.iter().position(is_month) {
                    month = Some(index as i64 + 1);
                } else if let Some((_, hours)) =
                    ZONE_NAMES.iter().find(|(name, _)| has_number && name.as_bytes() == word)
                {
                    parts.offset = Some(hours * 60);
                } else if let (b"am" | b"pm", Some([hour @ ..=12, ..])) = (word, &mut time) {
                    *hour = *hour % 12 + if word == b"pm" { 12 } else { 0 };
                } else if has_number
                    && !(word == b"t" && time.is_none() && self.0.first().is_some_and(u8::is_ascii_digit))
                {
                    // Only before the first number is an unknown word, such as a weekday, passed over.
                    return None;
                }
            } else if let Some(sign) = self.sign() {
                if time.is_some() || parts.offset == Some(0) {
                    parts.offset = Some(sign * self.offset_minutes()?);
                } else if follows_space
                    && month.is_some()
                    && numerals.len() == 1
                    && self.0.first().is_some_and(u8::is_ascii_digit)
                {
                    numerals.push(self.numeral().map(|year| Numeral { value: sign * year.value, ..year })?);
                } else if !has_number && month.is_none() {
                    return None;
                }
            } else if self.take(b'(') {
                self.skip_comment();
                parts.has_comment = true;
            } else if b" ,./".contains(&next) {
                self.take(next);
            } else {
                return None;
            }
            follows_space = next == b' ';
        }
        Some(Parts { date: arrange_date(&numerals, month)?, time: time.unwrap_or_default(), ..parts })
    }
}

/// Tells the year, month and day apart. The month comes before the day, and the year first only if it cannot be a day.
fn arrange_date(numerals: &[Numeral], named_month: Option<i64>) -> Option<[i64; 3]> {
    let first = *numerals.first()?;
    let [second, third] = [1, 2].map(|index| numerals.get(index).copied().unwrap_or(Numeral { value: 1, width: 1 }));
    let starts_with_year = first.width > 2 || !(1..=31).contains(&first.value);
    let (year, month, day) = match (named_month, starts_with_year) {
        (Some(month), true) => (first, month, second.value),
        (Some(month), false) => (second, month, first.value),
        (None, true) => (first, second.value, third.value),
        (None, false) => (third, first.value, second.value),
    };
    let century = match year {
        Numeral { width: 3.., .. } => 0,
        Numeral { value: ..50, .. } => 2000,
        _ => 1900,
    };
    Some([century + year.value, month, day])
}
