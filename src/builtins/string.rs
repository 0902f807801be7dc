//! String objects (22.1).

use crate::execution::Intrinsic;

pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object("String.prototype", &[]);
