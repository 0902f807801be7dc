//! Generator objects (27.8).

use crate::execution::Intrinsic;

pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object("GeneratorPrototype", &[]);
