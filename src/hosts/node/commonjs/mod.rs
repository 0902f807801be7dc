//! CommonJS and packages, as Node's pages "Modules: CommonJS", "ECMAScript modules" and "Packages" describe them.

#[cfg(any(unix, windows))]
mod disk;
mod export_names;
mod import;
#[cfg(any(unix, windows))]
mod manifest;
mod module_object;
mod refusal;
mod require;
mod resolution;

use std::borrow::Borrow;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

pub(in crate::hosts) use self::import::{import, import_meta_properties};
use self::module_object::ModuleObject;
use self::refusal::Refusal;
use self::resolution::{Finder, finder};
use crate::ground::heap::traced;
use crate::ground::syntax::Source;
use crate::hosts::embedding::start_module;
use crate::hosts::parsed::Format;
use crate::hosts::{Error, Parsed};
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::operations::define_property_or_throw;
use crate::model::types::{Abrupt, Attributes, Completion, PropertyDescriptor, Value, key};

#[derive(Default)]
pub(in crate::hosts) struct State {
    finder: OnceCell<Box<dyn Finder>>,
    /// The URL of the program that the embedder evaluated last.
    entry: RefCell<String>,
    /// `require.main`
    main: RefCell<Option<Object>>,
    /// The URLs of the CommonJS modules whose code has started and not ended.
    running: RefCell<FxHashSet<String>>,
    /// What has been loaded and has parsed, by [`Finder::key_of`].
    sources: RefCell<FxHashMap<String, Rc<Source>>>,
}
traced!(State { main });

fn state(agent: &Agent) -> &State {
    &agent.host().commonjs
}

/// Runs a program of the embedder's. CommonJS gives its `module.exports`, and a Module its namespace.
pub(in crate::hosts) fn evaluate(agent: &mut Agent, given: impl Borrow<Parsed>) -> Result<Value, Error> {
    let program = given.borrow();
    let url = agent.host().modules.loader().url_of(program.source().name());
    let format = if program.is_guessed() { finder(agent).format_of(&url) } else { Ok(None) };
    let reparsed = program.reparsed_for_node(agent, format.map_err(|refusal| refusal.throw(agent))?)?;
    let program = reparsed.as_ref().unwrap_or(program);
    note_source(agent, &url, program.source());
    state(agent).entry.replace(url.clone());
    state(agent).main.take();
    if program.is_module() {
        return match reparsed {
            Some(module) => start_module(agent, module),
            None => start_module(agent, given),
        };
    }
    let code = program.compile_as_commonjs(agent)?;
    let module = ModuleObject::create(agent, &url, program.source().name(), Value::Null);
    drop((given, reparsed));
    module.object.store_value(key!("id"), ".", Attributes::all());
    state(agent).main.replace(Some(module.object.clone()));
    Ok(module.load(agent, |agent| module.run(agent, &code))?)
}

/// Gives global code a `module` and a `require` for the current folder, as Node's REPL does. It does so once.
pub(in crate::hosts) fn define_globals(agent: &mut Agent) -> Completion<()> {
    #[derive(Default)]
    struct AreDefined(std::cell::Cell<bool>);

    if agent.record::<AreDefined>().0.replace(true) {
        return Ok(());
    }
    let url = agent.host().modules.loader().url_of("[repl]");
    let module = ModuleObject::create(agent, &url, "[repl]", Value::Undefined);
    let global = agent.get_global_object();
    for (key, value) in [(key!("require"), require::create_require(agent, &module)), (key!("module"), module.object)] {
        define_property_or_throw(agent, &global, key, PropertyDescriptor::data(value, Attributes::NON_ENUMERABLE))?;
    }
    Ok(())
}

/// The text of a file that the program has loaded, for a path or a `file:` URL. No file is touched.
pub(in crate::hosts) fn own_source_text(agent: &Agent, path: &str) -> Option<Rc<Source>> {
    state(agent).sources.borrow().get(&finder(agent).key_of(agent, path)?).cloned()
}

fn note_source(agent: &Agent, url: &str, source: &Rc<Source>) {
    let keys = [url, source.name()].map(|spelling| finder(agent).key_of(agent, spelling));
    state(agent).sources.borrow_mut().extend(keys.into_iter().flatten().map(|key| (key, source.clone())));
}

fn read(agent: &Agent, url: &str) -> Result<Source, Refusal> {
    finder(agent).check_file(url)?;
    let source = agent.host().modules.loader().load(url);
    source.map_err(|reason| Refusal::new("ERR_MODULE_NOT_FOUND", format!("Cannot load module: {reason}")))
}

/// Reads a file of code, which is CommonJS or a Module as its ending, its package or else its syntax says.
fn read_program(agent: &Agent, url: &str, throw: impl Fn(Refusal) -> Abrupt) -> Completion<Parsed> {
    let source = read(agent, url).map_err(&throw)?;
    let format = match Format::by_ending(source.name()) {
        None => finder(agent).format_of(url).map_err(throw)?,
        by_ending => by_ending,
    };
    agent.reserve(source.parsing_bytes())?;
    Parsed::in_node(source.into(), format).map_err(|error| error.throw(agent))
}

/// Whether the file at `url` holds JSON and not code.
fn is_json(agent: &Agent, url: &str) -> bool {
    finder(agent).filename(url).ends_with(".json")
}
