//! The BigInt type.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::rc::Rc;

use num_bigint::{BigInt, BigUint};

use crate::ground::heap::bytes::Charge;

/// An integer of any size. Cloning is cheap.
///
/// <https://tc39.es/ecma262/#sec-ecmascript-language-types-bigint-type>
#[derive(Clone, Debug)]
pub struct JsBigInt(Rc<(BigInt, Charge)>);

impl JsBigInt {
    /// The most bits that a program may put in a BigInt.
    pub const MAX_BITS: u64 = 1 << 22;
}

/// The integer that ASCII digits spell. One that is too large for a BigInt gives some other that is too large.
pub(crate) fn parse_digits(digits: &[u8], radix: u32) -> Option<BigUint> {
    if digits.is_empty() || !digits.iter().all(|&digit| char::from(digit).is_digit(radix)) {
        return None;
    }
    let digits = &digits[digits.iter().position(|&digit| digit != b'0').unwrap_or(digits.len() - 1)..];
    let bits = (digits.len() - 1) as f64 * pxfm::f_log2(radix.into());
    if bits > (JsBigInt::MAX_BITS + 64) as f64 {
        return Some(BigUint::from(1u8) << (JsBigInt::MAX_BITS + 64));
    }
    parse_by_halves(digits, radix)
}

/// num-bigint's own parsing takes quadratic time, unless the radix is a power of two.
fn parse_by_halves(digits: &[u8], radix: u32) -> Option<BigUint> {
    const MOST_AT_ONCE: usize = 4000;
    if digits.len() <= MOST_AT_ONCE || radix.is_power_of_two() {
        return BigUint::parse_bytes(digits, radix);
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    Some(parse_by_halves(high, radix)? * BigUint::from(radix).pow(low.len() as u32) + parse_by_halves(low, radix)?)
}

impl From<BigInt> for JsBigInt {
    fn from(integer: BigInt) -> Self {
        let size = (integer.bits() / 8) as usize;
        crate::ground::heap::work::note_pass(size);
        let charge = Charge::new(size_of::<(BigInt, Charge)>() + size);
        JsBigInt(Rc::new((integer, charge)))
    }
}

impl Deref for JsBigInt {
    type Target = BigInt;

    fn deref(&self) -> &BigInt {
        &self.0.0
    }
}

impl PartialEq for JsBigInt {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for JsBigInt {}

impl Hash for JsBigInt {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}
