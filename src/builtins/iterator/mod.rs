//! Iterator objects (27.1).

use crate::execution::Intrinsic;

pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object("Iterator.prototype", &[]);
pub(crate) static ASYNC_PROTOTYPE: Intrinsic = Intrinsic::object("AsyncIteratorPrototype", &[]);
