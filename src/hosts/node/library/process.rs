//! `process`.

use crate::hosts::shared::timers;
use crate::model::execution::Intrinsic;
use crate::model::execution::intrinsic::{method, to_string_tag};

pub(in crate::hosts) static PROCESS: Intrinsic =
    Intrinsic::object("process", &[method("nextTick", 1, timers::next_tick), to_string_tag("process")]);
