//! The operations of the Number type that Rust's `f64` does not already match.

use crate::ground::text::JsString;

pub(crate) const MAX_SAFE_INTEGER: i64 = (1 << 53) - 1;

// Inlined, its locals would be in the frame of every operator that calls back, and WebAssembly has little stack.
#[inline(never)]
pub(crate) fn exponentiate(base: f64, exponent: f64) -> f64 {
    // IEEE 754 answers 1 in both of these cases.
    if exponent.is_nan() || (base.abs() == 1.0 && exponent.is_infinite()) {
        return f64::NAN;
    }
    pxfm::f_pow(base, exponent)
}

/// The integer part of `number` modulo 2^32, from which every narrower integer conversion is a cast.
#[inline]
pub(crate) fn wrap_to_i32(number: f64) -> i32 {
    const TWO_TO_THE_32: f64 = 4_294_967_296.0;
    if number.abs() < i64::MAX as f64 { number as i64 as i32 } else { (number % TWO_TO_THE_32) as i64 as i32 }
}

/// As the language writes it, in radix 10.
pub(crate) fn to_string(number: f64) -> JsString {
    ryu_js::Buffer::new().format(number).into()
}

/// NaN is the same as NaN, and the two zeros differ.
#[inline]
pub(crate) fn is_same(x: f64, y: f64) -> bool {
    x.to_bits() == y.to_bits() || (x.is_nan() && y.is_nan())
}

/// `%`. The library's is slow, and whole numbers do not need it.
#[inline]
pub(crate) fn remainder(numerator: f64, denominator: f64) -> f64 {
    let (x, y) = (numerator as u32, denominator as u32);
    let are_whole = f64::from(x) == numerator && f64::from(y) == denominator && x != 0 && y != 0;
    if are_whole { (x % y).into() } else { numerator % denominator }
}
