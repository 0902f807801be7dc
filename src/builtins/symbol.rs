//! Symbol objects (20.4).

use crate::execution::Intrinsic;

pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object("Symbol.prototype", &[]);
