//! Object objects (20.1).

use crate::execution::Intrinsic;

pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object("Object.prototype", &[]).inheriting_nothing();
