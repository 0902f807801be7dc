//! Sums of doubles, and of their squares, that are rounded only once.

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::{Float, ToPrimitive};

/// Every double is a whole multiple of 2 to this power, as `integer_decode` sees it.
const LEAST_EXPONENT: i32 = -1075;
const LIMB_BITS: usize = 32;

pub(super) struct ExactSum {
    /// Each counts a power of two 32 bits above the last, and has room for 2^43 terms without a carry.
    limbs: [i128; 64],
    /// The sum of the zeros, infinities and NaNs, which IEEE 754 adds as they should be added.
    special: f64,
}

impl ExactSum {
    pub(super) fn new() -> Self {
        ExactSum { limbs: [0; 64], special: -0.0 }
    }

    pub(super) fn add(&mut self, number: f64) {
        if number == 0.0 || !number.is_finite() {
            self.special += number;
            return;
        }
        // Terms that cancel make +0.
        self.special += 0.0;
        let (mantissa, exponent, sign) = number.integer_decode();
        let position = (i32::from(exponent) - LEAST_EXPONENT) as usize;
        self.limbs[position / LIMB_BITS] += i128::from(sign) * (i128::from(mantissa) << (position % LIMB_BITS));
    }

    pub(super) fn total(&self) -> f64 {
        let exact = self.limbs.iter().rev().fold(BigInt::ZERO, |higher, limb| (higher << LIMB_BITS) + limb);
        if exact.sign() == Sign::NoSign || !self.special.is_finite() {
            return self.special;
        }
        let (top, dropped, is_inexact) = top_bits(exact.magnitude(), 64);
        let size = nearest_double(top as u64, is_inexact, dropped + LEAST_EXPONENT);
        if exact.sign() == Sign::Minus { -size } else { size }
    }
}

/// The square root of the sum of the squares of finite numbers.
pub(super) fn root_of_squares(sides: &[f64]) -> f64 {
    let parts = || sides.iter().filter(|&&side| side != 0.0).map(|side| side.integer_decode());
    let Some(least) = parts().map(|(_, exponent, _)| exponent).min() else { return 0.0 };
    let square = |(mantissa, exponent, _)| BigUint::from(u128::from(mantissa).pow(2)) << (2 * (exponent - least));
    let sum: BigUint = parts().map(square).sum();
    // An even number of bits is dropped, so that the root drops half as many.
    let (top, dropped, is_inexact) = top_bits(&sum, 128 - sum.bits() % 2);
    let root = top.isqrt();
    nearest_double(root as u64, is_inexact || root * root != top, dropped / 2 + i32::from(least))
}

/// The highest `count` bits, how many lay below them, and whether any of those was set. A short integer is padded.
fn top_bits(integer: &BigUint, count: u64) -> (u128, i32, bool) {
    let dropped = integer.bits() as i32 - count as i32;
    let top = if dropped < 0 { integer << -dropped } else { integer >> dropped };
    let is_inexact = integer.trailing_zeros().is_some_and(|zeros| (zeros as i32) < dropped);
    (top.to_u128().unwrap_or_default(), dropped, is_inexact)
}

/// Rounds `top` × 2^`exponent`, or a little more if it `is_inexact`. `top` has 64 bits, and the whole is at least 2⁻¹⁰⁷⁴.
fn nearest_double(top: u64, is_inexact: bool, exponent: i32) -> f64 {
    const SUBNORMAL_EXPONENT: i32 = -1074;
    const HALF: u64 = 1 << 63;
    let dropped = (64 - f64::MANTISSA_DIGITS as i32).max(SUBNORMAL_EXPONENT - exponent);
    let (kept, rest) = (top >> dropped, top << (64 - dropped));
    let rounds_up = rest > HALF || (rest == HALF && (is_inexact || kept % 2 == 1));
    // The leading bit, and any carry, add themselves to the exponent's field.
    let bits = (((exponent + dropped - SUBNORMAL_EXPONENT) as u64) << 52) + kept + u64::from(rounds_up);
    f64::from_bits(bits.min(f64::INFINITY.to_bits()))
}
