//! What a window has, apart from timers and events.

use crate::hosts::shared::global_object;
use crate::model::execution::intrinsic::{Member, computed};

pub(in crate::hosts) static GLOBALS: &[Member] = &[computed("window", global_object), computed("self", global_object)];
