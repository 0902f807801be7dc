//! The web's globals that Node has too, and that never touch the event loop.

use crate::model::execution::intrinsic::Member;

pub(in crate::hosts) static GLOBALS: &[Member] = &[];
