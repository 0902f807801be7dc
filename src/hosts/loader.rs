//! Finding the module that an import names.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use serde::de::IgnoredAny;
use url::Url;

use super::{Error, Parsed};
use crate::ground::heap::traced;
use crate::ground::syntax::Source;
use crate::ground::syntax::tree::Goal;
use crate::model::builtins::error::TYPE_ERROR_PROTOTYPE;
use crate::model::execution::Agent;
use crate::model::modules::{Module, ModuleRequest, parse_json_module};
use crate::model::types::Completion;

/// Supplies the text of imported modules. An error is a reason, which the program gets inside a TypeError.
///
/// ```
/// use ref262::{Agent, Source, host::ModuleLoader};
///
/// struct Echo;
///
/// impl ModuleLoader for Echo {
///     fn resolve(&self, specifier: &str, _: Option<&str>) -> Result<String, String> {
///         Ok(specifier.to_owned())
///     }
///
///     fn load(&self, url: &str) -> Result<Source, String> {
///         Ok(Source::new(url, "export default import.meta.url.length;"))
///     }
/// }
///
/// let mut agent = Agent::builder().module_loader(Echo).build();
/// let exports = agent.evaluate_module("main.mjs", "export { default as size } from 'four';")?;
/// assert_eq!(agent.get(&exports, "size")?.as_number(), Some(4.0));
/// # Ok::<(), ref262::Error>(())
/// ```
pub trait ModuleLoader {
    /// The URL, or any other unique name, that `specifier` stands for in the source named `referrer`.
    ///
    /// A realm loads each URL once. It is also the module's `import.meta.url`.
    fn resolve(&self, specifier: &str, referrer: Option<&str>) -> Result<String, String>;

    /// The text at a URL that [`ModuleLoader::resolve`] gave. Its name will be the referrer of its own imports.
    fn load(&self, url: &str) -> Result<Source, String>;

    /// The URL of a source that the embedder evaluates itself, so that an import of it finds the same module.
    fn url_of(&self, name: &str) -> String {
        name.to_owned()
    }

    /// Whether its URLs are the `file:` URLs of this machine, and its sources are named by their paths.
    ///
    /// If so, the host `node` searches the disk for packages and reads each `package.json` there. Otherwise it asks
    /// only this loader. Either way, the text of every module comes from [`ModuleLoader::load`].
    fn is_on_disk(&self) -> bool {
        false
    }
}

struct NoLoader;

impl ModuleLoader for NoLoader {
    fn resolve(&self, specifier: &str, _: Option<&str>) -> Result<String, String> {
        Ok(specifier.to_owned())
    }

    fn load(&self, _: &str) -> Result<Source, String> {
        Err("this agent has no module loader".to_owned())
    }
}

/// Whether only Node could resolve this: it names a package or a `node:` module, and is no path and no other URL.
pub(super) fn is_for_node(specifier: &str) -> bool {
    let is_path = matches!(specifier.split('/').next(), Some("" | "." | ".."));
    specifier.starts_with("node:") || !is_path && Url::parse(specifier).is_err()
}

/// Refuses text that is not JSON without quoting it, as the parser would. The file could be anything.
pub(super) fn check_json(agent: &Agent, source: &Source) -> Completion<()> {
    // The text is copied into a string, at up to two bytes for each.
    agent.reserve(2 * source.text().len())?;
    serde_json::from_str(source.text()).map(|IgnoredAny| ()).map_err(|error| {
        let text = error.to_string();
        let reason = text.split(" at line ").next().unwrap_or_default();
        agent.syntax_error(format_args!("{}: line {} is not valid JSON: {reason}", source.name(), error.line()))
    })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum ModuleType {
    JavaScript,
    Json,
}

impl ModuleType {
    pub(super) const NEEDS_JSON: &str = "a JSON module needs `with { type: \"json\" }`";

    pub(super) fn of(request: &ModuleRequest) -> Result<ModuleType, String> {
        match request.attribute("type") {
            None => Ok(ModuleType::JavaScript),
            Some(name) if *name == "json" => Ok(ModuleType::Json),
            Some(name) => Err(format!("{name:?} is not a module type; the only one is \"json\"")),
        }
    }
}

/// A realm, by the id of its global record, then a URL and a type.
type Key = (u32, String, ModuleType);

pub(super) struct ModuleMap {
    loader: Box<dyn ModuleLoader>,
    loaded: RefCell<FxHashMap<Key, Module>>,
}
traced!(ModuleMap { loaded });

impl ModuleMap {
    pub(super) fn new(loader: Option<Box<dyn ModuleLoader>>) -> Self {
        ModuleMap { loader: loader.unwrap_or_else(|| Box::new(NoLoader)), loaded: RefCell::default() }
    }

    pub(super) fn loader(&self) -> &dyn ModuleLoader {
        &*self.loader
    }

    pub(super) fn get(&self, agent: &Agent, url: &str, module_type: ModuleType) -> Option<Module> {
        self.loaded.borrow().get(&key(agent, url, module_type)).cloned()
    }

    /// The first module from a URL stays the one that imports find.
    pub(super) fn insert(&self, agent: &Agent, module_type: ModuleType, module: &Module) {
        self.loaded.borrow_mut().entry(key(agent, module.url(), module_type)).or_insert_with(|| module.clone());
    }

    /// Compiles a Module, and enters it under `url`.
    pub(super) fn add(&self, agent: &Agent, url: &str, program: &Parsed) -> Result<Module, Error> {
        let module = Module::parse_module(agent, program.tree(), program.compile(agent)?, url.to_owned());
        self.insert(agent, ModuleType::JavaScript, &module);
        Ok(module)
    }

    /// The module for a program that the embedder evaluates: the one already loaded from that URL and text, if any.
    pub(super) fn add_entry_point(&self, agent: &Agent, program: &Parsed) -> Result<Module, Error> {
        let url = self.loader.url_of(program.source().name());
        match self.get(agent, &url, ModuleType::JavaScript) {
            Some(known) if known.source().text() == program.source().text() => Ok(known),
            _ => self.add(agent, &url, program),
        }
    }

    /// HostLoadImportedModule in every host but `node`, for an import in the source named `referrer`.
    pub(super) fn load(
        &self,
        agent: &mut Agent,
        referrer: Option<&str>,
        request: &ModuleRequest,
    ) -> Completion<Module> {
        let refuse = |reason: String| {
            let message = format!("Cannot import {:?}: {reason}", request.specifier);
            agent.throw_error_at(&TYPE_ERROR_PROTOTYPE, &message, request.location.clone())
        };
        let module_type = ModuleType::of(request).map_err(refuse)?;
        let url = self.loader.resolve(&request.specifier.to_string(), referrer).map_err(refuse)?;
        if let Some(module) = self.get(agent, &url, module_type) {
            return Ok(module);
        }
        let source = self.loader.load(&url).map_err(refuse)?;
        match module_type {
            ModuleType::Json => {
                check_json(agent, &source)?;
                let module = parse_json_module(agent, source.into(), url)?;
                self.insert(agent, module_type, &module);
                Ok(module)
            }
            ModuleType::JavaScript if source.name().ends_with(".json") => {
                Err(refuse(ModuleType::NEEDS_JSON.to_owned()))
            }
            ModuleType::JavaScript => Parsed::within_limits(agent, source, Goal::Module)
                .and_then(|program| self.add(agent, &url, &program))
                .map_err(|error| error.throw(agent)),
        }
    }
}

fn key(agent: &Agent, url: &str, module_type: ModuleType) -> Key {
    (agent.realm().global_environment().id(), url.to_owned(), module_type)
}
