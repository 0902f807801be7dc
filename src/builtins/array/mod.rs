//! Array objects (23.1).

use crate::execution::Intrinsic;
use crate::objects::ObjectKind;
use crate::objects::array::ArrayLength;

pub(crate) static PROTOTYPE: Intrinsic =
    Intrinsic::object("Array.prototype", &[]).of_kind(|| ObjectKind::Array(ArrayLength::new(0)));
pub(crate) static VALUES: Intrinsic = Intrinsic::object("Array.prototype.values", &[]);
