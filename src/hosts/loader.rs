//! Finding the module that an import names.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::{Error, Parsed};
use crate::ground::heap::traced;
use crate::ground::syntax::Source;
use crate::ground::syntax::tree::Goal;
use crate::model::builtins::error::TYPE_ERROR_PROTOTYPE;
use crate::model::execution::{Agent, Referrer};
use crate::model::modules::{Module, ModuleRequest};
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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum ModuleType {
    JavaScript,
    Json,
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

    /// The module for a program that the embedder evaluates: the one already loaded from that URL and text, if any.
    pub(super) fn add_entry_point(&self, agent: &Agent, program: &Parsed) -> Result<Module, Error> {
        let url = self.loader.url_of(program.source().name());
        let key = (agent.realm().global_environment().id(), url.clone(), ModuleType::JavaScript);
        let known = self.loaded.borrow().get(&key).cloned();
        if let Some(known) = known.filter(|known| known.source().text() == program.source().text()) {
            return Ok(known);
        }
        let module = Module::parse_module(agent, program.tree(), program.compile(agent)?, url);
        self.loaded.borrow_mut().entry(key).or_insert_with(|| module.clone());
        Ok(module)
    }

    pub(super) fn load(
        &self,
        agent: &mut Agent,
        referrer: Option<&Referrer>,
        request: &ModuleRequest,
    ) -> Completion<Module> {
        let referrer = referrer.map(|referrer| match referrer {
            Referrer::Script(source) => source,
            Referrer::Module(module) => module.source(),
        });
        let refuse = |reason: String| {
            let message = format!("Cannot import {:?}: {reason}", request.specifier);
            agent.throw_error_at(&TYPE_ERROR_PROTOTYPE, &message, request.location.clone())
        };
        let module_type = match request.attribute("type") {
            None => ModuleType::JavaScript,
            Some(name) if *name == "json" => ModuleType::Json,
            Some(name) => return Err(refuse(format!("{name:?} is not a module type; the only one is \"json\""))),
        };
        let url = self.loader.resolve(&request.specifier.to_string(), referrer.map(|it| it.name())).map_err(refuse)?;
        let key = (agent.realm().global_environment().id(), url.clone(), module_type);
        if let Some(module) = self.loaded.borrow().get(&key) {
            return Ok(module.clone());
        }
        let source = self.loader.load(&url).map_err(refuse)?;
        let module = match module_type {
            ModuleType::Json => Module::parse_json_module(agent, source.into(), url)?,
            ModuleType::JavaScript if source.name().ends_with(".json") => {
                return Err(refuse("a JSON module needs `with { type: \"json\" }`".to_owned()));
            }
            ModuleType::JavaScript => {
                let program = Parsed::within_limits(agent, source, Goal::Module).map_err(|error| error.throw(agent))?;
                let code = program.compile(agent).map_err(|error| error.throw(agent))?;
                Module::parse_module(agent, program.tree(), code, url)
            }
        };
        self.loaded.borrow_mut().insert(key, module.clone());
        Ok(module)
    }
}
