//! The digits of a finite Number, and the ways to lay them out.

use num_bigint::BigUint;
use num_traits::{Float, ToPrimitive};

use crate::model::types::number::MAX_SAFE_INTEGER;

/// No double has more significant decimal digits than this.
const MAX_EXACT_DIGITS: usize = 767;

pub(crate) struct Digits {
    is_negative: bool,
    /// The value of each digit, most significant first.
    digits: Vec<u8>,
    /// The power of the radix that the first digit counts.
    pub(super) exponent: i32,
}

impl Digits {
    /// Reads Rust's exponential notation.
    fn parse(number: f64, text: &str) -> Digits {
        let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
        let digits = mantissa.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
        Digits { is_negative: number < 0.0, digits, exponent: exponent.parse().unwrap_or(0) }
    }

    /// The fewest decimal digits that tell `number` from every other.
    pub(super) fn shortest(number: f64) -> Digits {
        Digits::parse(number, &format!("{number:e}"))
    }

    /// Exactly `count` decimal digits. A tie rounds away from zero, where Rust would round it to even.
    pub(super) fn rounded(number: f64, count: usize) -> Digits {
        let mut digits = Digits::parse(number, &format!("{number:.count$e}"));
        if digits.digits[count] == 5 {
            digits = Digits::parse(number, &format!("{number:.MAX_EXACT_DIGITS$e}"));
        }
        digits.round(count);
        digits
    }

    /// Rounded to at most `decimals` places, with no zeros at the end.
    pub(super) fn with_decimals(mut self, decimals: i32) -> Digits {
        let leading_zeros = (-self.exponent).max(0);
        self.digits.splice(..0, std::iter::repeat_n(0, leading_zeros as usize));
        self.exponent += leading_zeros;
        self.round((self.exponent + 1 + decimals) as usize);
        while self.digits.pop_if(|digit| *digit == 0).is_some() {}
        self
    }

    fn round(&mut self, count: usize) {
        let rounds_up = self.digits.get(count).is_some_and(|&next| next >= 5);
        self.digits.resize(count, 0);
        if !rounds_up {
            return;
        }
        let carry_stop = self.digits.iter().rposition(|&digit| digit != 9);
        self.digits[carry_stop.map_or(0, |stop| stop + 1)..].fill(0);
        self.digits[carry_stop.unwrap_or(0)] += 1;
        self.exponent += i32::from(carry_stop.is_none());
    }

    /// The fewest digits in any radix that tell `number` from every other.
    ///
    /// <https://tc39.es/ecma262/#sec-numeric-types-number-tostring>
    pub(crate) fn in_radix(number: f64, radix: u32) -> Digits {
        let (is_negative, size) = (number < 0.0, number.abs());
        if size.fract() == 0.0 && size <= MAX_SAFE_INTEGER as f64 {
            let radix = u64::from(radix);
            let quotients = std::iter::successors(Some(size as u64), |&rest| (rest >= radix).then(|| rest / radix));
            let mut digits: Vec<u8> = quotients.map(|rest| (rest % radix) as u8).collect();
            digits.reverse();
            return Digits { is_negative, exponent: digits.len() as i32 - 1, digits };
        }
        // Over the denominator `unit`: what is left to write, and how far below and above it still rounds to `size`.
        let (mantissa, power, _) = size.integer_decode();
        let (mantissa, power) = if size.is_subnormal() { (mantissa / 2, power + 1) } else { (mantissa, power) };
        let mut above = BigUint::from(2u8) << power.max(0);
        let mut rest = &above * 2u8 * mantissa;
        let mut below = if mantissa == 1 << 52 && size > f64::MIN_POSITIVE { &above / 2u8 } else { above.clone() };
        let mut unit = BigUint::from(4u8) << (-power).max(0);
        let mut exponent = -1;
        while &rest + &above > unit {
            unit *= radix;
            exponent += 1;
        }
        let mut digits = Vec::new();
        loop {
            [&mut rest, &mut above, &mut below].into_iter().for_each(|numerator| *numerator *= radix);
            let digit = (&rest / &unit).to_u8().unwrap_or(0);
            rest %= &unit;
            let (may_stop, may_round_up) = (rest < below, &rest + &above > unit);
            let digit = digit + u8::from(may_round_up && (!may_stop || &rest * 2u8 + digit % 2 > unit));
            if digits.is_empty() && digit == 0 {
                exponent -= 1;
            } else {
                digits.push(digit);
            }
            if may_stop || may_round_up {
                return Digits { is_negative, digits, exponent };
            }
        }
    }

    /// Writes the digits with `whole` places before the point, adding the zeros that this takes.
    fn lay_out(&self, whole: i32) -> String {
        let mut text = String::from(if self.is_negative { "-" } else { "" });
        for place in (whole - 1).min(0)..whole.max(self.digits.len() as i32) {
            if place == whole {
                text.push('.');
            }
            let digit = usize::try_from(place).ok().and_then(|place| self.digits.get(place));
            text.extend(char::from_digit(digit.map_or(0, |&digit| digit.into()), 36));
        }
        text
    }

    pub(crate) fn positional(&self) -> String {
        self.lay_out(self.exponent + 1)
    }

    pub(super) fn exponential(&self) -> String {
        format!("{}e{:+}", self.lay_out(1), self.exponent)
    }
}

/// Puts commas in the whole part of a decimal numeral.
pub(crate) fn group_thousands(numeral: &str) -> String {
    let whole = numeral.find('.').unwrap_or(numeral.len());
    let mut text = String::new();
    for (index, character) in numeral.char_indices() {
        text.push(character);
        if character != '-' && index + 1 < whole && (whole - index) % 3 == 1 {
            text.push(',');
        }
    }
    text
}
