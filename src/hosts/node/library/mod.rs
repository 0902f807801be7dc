//! Node's built-in modules, and the globals that come from them.

pub(in crate::hosts) mod process;

use crate::hosts::shared::global_object;
use crate::model::execution::Intrinsic;
use crate::model::execution::intrinsic::{Member, computed, link};

pub(in crate::hosts) static GLOBALS: &[Member] =
    &[computed("global", global_object), link("process", &process::PROCESS)];

/// What `require` gives for each module that is here, by its name without `node:`.
pub(in crate::hosts) static MODULES: &[(&str, &Intrinsic)] = &[("process", &process::PROCESS)];
