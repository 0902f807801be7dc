//! The host `none`: ECMA-262 and `console`.

use super::shared;
use crate::model::execution::intrinsic::Member;

pub(super) static GLOBALS: &[&[Member]] = &[shared::CONSOLE];
