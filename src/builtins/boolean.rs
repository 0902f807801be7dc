//! Boolean objects (20.3).

use crate::execution::Intrinsic;

pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object("Boolean.prototype", &[]);
