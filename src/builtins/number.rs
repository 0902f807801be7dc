//! Number objects (21.1).

use crate::execution::Intrinsic;

pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object("Number.prototype", &[]);
