//! BigInt objects (21.2).

use crate::execution::Intrinsic;

pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object("BigInt.prototype", &[]);
