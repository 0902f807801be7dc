//! Node's built-in modules, and the globals that come from them. `spec/node-library.md` lists what each has.

mod arguments;
mod assert;
mod buffer;
mod deep_equality;
pub(in crate::hosts) mod errors;
mod events;
mod exports;
mod path;
pub(in crate::hosts) mod process;
mod streams;
mod url;
pub(in crate::hosts) mod util;
mod warnings;

use crate::hosts::shared::global_object;
use crate::model::execution::Intrinsic;
use crate::model::execution::intrinsic::{Member, computed, link};

pub(in crate::hosts) static GLOBALS: &[Member] =
    &[computed("global", global_object), link("process", &process::PROCESS), link("Buffer", &buffer::BUFFER)];

/// What `require` gives for each module that is here, by its name without `node:`.
pub(in crate::hosts) static MODULES: &[(&str, &Intrinsic)] = &[
    ("assert", &assert::ASSERT),
    ("assert/strict", &assert::STRICT),
    ("buffer", &buffer::MODULE),
    ("events", &events::EVENT_EMITTER),
    ("path", &path::PATH),
    ("path/posix", &path::PATH),
    ("process", &process::PROCESS),
    ("url", &url::MODULE),
    ("util", &util::MODULE),
    ("util/types", &util::types::TYPES),
];

fn module_named(name: &str) -> Option<&'static Intrinsic> {
    let name = name.strip_prefix("node:").unwrap_or(name);
    MODULES.iter().find(|(known, _)| *known == name).map(|(_, module)| *module)
}
