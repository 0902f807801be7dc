//! AsyncGenerator objects (27.9).

use crate::execution::Intrinsic;

pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object("AsyncGeneratorPrototype", &[]);
