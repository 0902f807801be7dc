//! What a specifier names: one of Node's own modules, or a file.

use nodejs_built_in_modules::is_nodejs_builtin_module;

use super::refusal::Refusal;
use super::{own_source_text, state};
use crate::hosts::node::library::MODULES;
use crate::hosts::parsed::Format;
use crate::model::execution::{Agent, Intrinsic};
use crate::model::types::JsString;

/// Resolving takes time, memory and stack for each part of a path, and no limit sees them.
const MAX_SPECIFIER_LENGTH: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Require,
    Import,
}

/// Where files are looked for. Their text always comes from the agent's loader.
pub(super) trait Finder {
    /// The URL that `specifier` stands for in the source named `referrer`. It is a `node:` URL for a built-in module.
    fn find(&self, agent: &Agent, specifier: &str, referrer: Option<&str>, way: Way) -> Result<String, Refusal>;

    /// What all spellings of a file's path have in common, found without touching the file.
    fn key_of(&self, agent: &Agent, path: &str) -> Option<String>;

    /// `__filename`
    fn filename(&self, url: &str) -> String {
        url.to_owned()
    }

    /// The format that a package gives the file at `url`.
    fn format_of(&self, _url: &str) -> Result<Option<Format>, Refusal> {
        Ok(None)
    }

    /// Refuses, with Node's code, what the loader would refuse with only a reason.
    fn check_file(&self, _url: &str) -> Result<(), Refusal> {
        Ok(())
    }
}

pub(super) fn finder(agent: &Agent) -> &dyn Finder {
    let finder = state(agent).finder.get_or_init(|| {
        #[cfg(any(unix, windows))]
        if agent.host().modules.loader().is_on_disk() {
            return Box::new(super::disk::Disk::default());
        }
        Box::new(ByLoader)
    });
    &**finder
}

pub(super) fn resolve(
    agent: &Agent,
    specifier: &JsString,
    referrer: Option<&str>,
    way: Way,
) -> Result<String, Refusal> {
    if specifier.len() > MAX_SPECIFIER_LENGTH {
        let message = format!("A specifier may have at most {MAX_SPECIFIER_LENGTH} characters");
        return Err(Refusal::new("ERR_INVALID_MODULE_SPECIFIER", message));
    }
    match specifier.to_string() {
        specifier if specifier.starts_with("node:") => Ok(specifier),
        specifier if is_nodejs_builtin_module(&specifier) => Ok(format!("node:{specifier}")),
        specifier => finder(agent).find(agent, &specifier, referrer, way),
    }
}

/// The built-in module at `url`, unless that is a file's.
pub(super) fn built_in(url: &str) -> Result<Option<&'static Intrinsic>, Refusal> {
    let Some(name) = url.strip_prefix("node:") else { return Ok(None) };
    if let Some((_, module)) = MODULES.iter().find(|(known, _)| *known == name) {
        return Ok(Some(module));
    }
    let here = MODULES.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
    let message = if is_nodejs_builtin_module(url) {
        format!("ref262 does not have Node's module {url}; it has {here}")
    } else {
        format!("No such built-in module: {url}")
    };
    Err(Refusal::new("ERR_UNKNOWN_BUILTIN_MODULE", message))
}

pub(super) fn not_found(specifier: &str, way: Way) -> Refusal {
    let code = if way == Way::Require { "MODULE_NOT_FOUND" } else { "ERR_MODULE_NOT_FOUND" };
    Refusal::new(code, format!("Cannot find module '{specifier}'"))
}

/// For a loader that has no disk, and so no packages but those that it knows by name.
struct ByLoader;

impl Finder for ByLoader {
    fn find(&self, agent: &Agent, specifier: &str, referrer: Option<&str>, way: Way) -> Result<String, Refusal> {
        let loader = agent.host().modules.loader();
        if way == Way::Import {
            return loader.resolve(specifier, referrer).map_err(|reason| {
                Refusal::new("ERR_MODULE_NOT_FOUND", format!("Cannot find module '{specifier}': {reason}"))
            });
        }
        let stem = specifier.trim_end_matches('/');
        let is_folder = matches!(specifier.rsplit('/').next(), Some("" | "." | ".."));
        let endings = ["", ".js", ".json", "/index.js", "/index.json"];
        let candidates = endings.iter().filter(|ending| !is_folder || ending.starts_with('/'));
        let mut urls = candidates.filter_map(|ending| loader.resolve(&format!("{stem}{ending}"), referrer).ok());
        urls.find(|url| own_source_text(agent, url).is_some() || loader.load(url).is_ok())
            .ok_or_else(|| not_found(specifier, way))
    }

    fn key_of(&self, agent: &Agent, path: &str) -> Option<String> {
        Some(agent.host().modules.loader().url_of(path))
    }
}
