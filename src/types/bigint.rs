//! The BigInt type.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::rc::Rc;

use num_bigint::BigInt;

use crate::heap::bytes::Charge;

/// An integer of any size. Cloning is cheap.
///
/// <https://tc39.es/ecma262/#sec-ecmascript-language-types-bigint-type>
#[derive(Clone, Debug)]
pub struct JsBigInt(Rc<(BigInt, Charge)>);

impl JsBigInt {
    /// The most bits that a program may put in a BigInt.
    pub const MAX_BITS: u64 = 1 << 24;
}

impl From<BigInt> for JsBigInt {
    fn from(integer: BigInt) -> Self {
        let size = (integer.bits() / 8) as usize;
        crate::heap::fuel::spend_on_bytes(size);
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
