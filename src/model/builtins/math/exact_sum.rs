//! A sum of doubles that is rounded only once.

use num_bigint::{BigInt, Sign};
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
        // The top 64 bits round as the whole does, if the lowest of them remembers whether any was dropped.
        let dropped = exact.bits().saturating_sub(u64::BITS.into());
        let is_inexact = exact.trailing_zeros().is_some_and(|zeros| zeros < dropped);
        let top = (exact.magnitude() >> dropped).to_u64().unwrap_or_default() | u64::from(is_inexact);
        let size = libm::scalbn(top as f64, dropped as i32 + LEAST_EXPONENT);
        if exact.sign() == Sign::Minus { -size } else { size }
    }
}
