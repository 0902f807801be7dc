//! Error objects (20.5).

use crate::execution::Intrinsic;

pub(crate) static TYPE_ERROR_PROTOTYPE: Intrinsic = Intrinsic::object("TypeError.prototype", &[]);
pub(crate) static RANGE_ERROR_PROTOTYPE: Intrinsic = Intrinsic::object("RangeError.prototype", &[]);
pub(crate) static REFERENCE_ERROR_PROTOTYPE: Intrinsic = Intrinsic::object("ReferenceError.prototype", &[]);
pub(crate) static SYNTAX_ERROR_PROTOTYPE: Intrinsic = Intrinsic::object("SyntaxError.prototype", &[]);
pub(crate) static SUPPRESSED_ERROR_PROTOTYPE: Intrinsic = Intrinsic::object("SuppressedError.prototype", &[]);
pub(crate) static URI_ERROR_PROTOTYPE: Intrinsic = Intrinsic::object("URIError.prototype", &[]);
