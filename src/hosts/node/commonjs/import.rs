//! `import` in Node: of a Module, of JSON, of CommonJS and of Node's own modules. The last two become Synthetic
//! Module Records.

use std::cell::OnceCell;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::export_names::Exports;
use super::module_object::{ModuleObject, folder_of};
use super::refusal::Refusal;
use super::resolution::{Way, built_in, finder, resolve};
use super::{is_json, note_source, read, read_program, state};
use crate::ground::heap::traced;
use crate::ground::syntax::Source;
use crate::hosts::Parsed;
use crate::hosts::loader::{ModuleType, check_json};
use crate::model::bytecode::Code;
use crate::model::execution::{Agent, Intrinsic};
use crate::model::modules::{EvaluationSteps, Module, ModuleRequest, parse_json_module};
use crate::model::objects::Arguments;
use crate::model::objects::builtin_function::{Behaviour, new_builtin_function};
use crate::model::operations::{enumerable_own_keys, get, has_own_property, to_string};
use crate::model::types::{Completion, Name, PropertyKey, Value, key, name};

/// HostLoadImportedModule, for an import in the source named `referrer`.
pub(in crate::hosts) fn import(
    agent: &mut Agent,
    referrer: Option<&str>,
    request: &ModuleRequest,
) -> Completion<Module> {
    let throw = |agent: &Agent, refusal: Refusal| refusal.throw_at(agent, request.location.clone());
    let url = resolve(agent, &request.specifier, referrer, Way::Import).map_err(|it| throw(agent, it))?;
    let module_type = module_type(request, is_json(agent, &url)).map_err(|it| throw(agent, it))?;
    if let Some(module) = agent.host().modules.get(agent, &url, module_type) {
        return Ok(module);
    }
    let module = if let Some(exports) = built_in(&url).map_err(|it| throw(agent, it))? {
        of_built_in(agent, &url, exports)?
    } else if module_type == ModuleType::Json {
        let source = Rc::new(read(agent, &url).map_err(|it| throw(agent, it))?);
        check_json(agent, &source)?;
        note_source(agent, &url, &source);
        parse_json_module(agent, source, url)?
    } else {
        let program = read_program(agent, &url, |it| throw(agent, it))?;
        note_source(agent, &url, program.source());
        if program.is_module() {
            return agent.host().modules.add(agent, &url, &program).map_err(|error| error.throw(agent));
        }
        of_commonjs(agent, url, program)?
    };
    agent.host().modules.insert(agent, module_type, &module);
    Ok(module)
}

fn module_type(request: &ModuleRequest, is_json: bool) -> Result<ModuleType, Refusal> {
    let (code, reason) = match (ModuleType::of(request), is_json) {
        (Ok(ModuleType::JavaScript), true) => ("ERR_IMPORT_ATTRIBUTE_MISSING", ModuleType::NEEDS_JSON.to_owned()),
        (Ok(ModuleType::Json), false) => ("ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE", "it is no .json file".to_owned()),
        (Err(reason), _) => ("ERR_IMPORT_ATTRIBUTE_UNSUPPORTED", reason),
        (Ok(module_type), _) => return Ok(module_type),
    };
    Err(Refusal::new(code, format!("Cannot import {:?}: {reason}", request.specifier)))
}

fn of_built_in(agent: &mut Agent, url: &str, exports: &'static Intrinsic) -> Completion<Module> {
    let exports = agent.intrinsic(exports);
    let (mut names, mut values) = (vec![name!("default")], vec![Value::from(&exports)]);
    for key in enumerable_own_keys(agent, &exports)? {
        if let Value::String(name) = Value::from(&key)
            && name != "default"
        {
            names.push((&name).into());
            values.push(get(agent, &exports, &key)?);
        }
    }
    Ok(Module::create_synthetic_module(agent, names, values, Source::new(url, "").into(), url.to_owned()))
}

fn of_commonjs(agent: &mut Agent, url: String, program: Parsed) -> Completion<Module> {
    let code = program.compile_as_commonjs(agent).map_err(|error| error.throw(agent))?;
    let names = export_names(agent, program)?;
    let source = code.source.clone();
    let steps = RunCommonJs { url: url.clone(), code, values: OnceCell::new(), error: OnceCell::new() };
    Ok(Module::create_synthetic_module(agent, names, steps, source, url))
}

/// The names that its text shows, and that of each CommonJS file that it passes on.
fn export_names(agent: &Agent, program: Parsed) -> Completion<IndexSet<Name>> {
    let mut names = IndexSet::from([name!("default"), name!("module.exports")]);
    let (mut seen, mut unread, mut next) = (FxHashSet::default(), Vec::new(), Some(program));
    loop {
        if let Some(program) = next.take().filter(|program| !program.is_module()) {
            let Exports { names: own, passed_on } = Exports::of(&program);
            names.extend(own);
            let referrer = Some(program.source().name());
            let urls = passed_on.iter().filter_map(|specifier| resolve(agent, specifier, referrer, Way::Require).ok());
            unread.extend(
                urls.filter(|url| !url.starts_with("node:") && !is_json(agent, url) && seen.insert(url.clone())),
            );
        }
        let Some(url) = unread.pop() else { return Ok(names) };
        agent.burn(1)?;
        // A file that cannot be read or parsed has no names. Its error waits for the `require`, which may never run.
        if let Ok(source) = read(agent, &url) {
            agent.reserve(source.parsing_bytes())?;
            next = Parsed::in_node(source.into(), None).ok();
        }
    }
}

/// Runs the file when the first importer's turn comes. The exports are its properties as they were just afterwards.
struct RunCommonJs {
    url: String,
    code: Rc<Code>,
    values: OnceCell<Vec<Value>>,
    error: OnceCell<Value>,
}
traced!(RunCommonJs { values, error });

impl EvaluationSteps for RunCommonJs {
    fn perform(&self, agent: &mut Agent, module: &Module) -> Completion<()> {
        self.values(agent, module)?.perform(agent, module)
    }
}

impl RunCommonJs {
    fn values(&self, agent: &mut Agent, module: &Module) -> Completion<Vec<Value>> {
        if let Some(values) = self.values.get() {
            return Ok(values.clone());
        }
        if let Some(error) = self.error.get() {
            return Err(agent.throw(error.clone()));
        }
        if state(agent).running.borrow().contains(&self.url) {
            let message = format!("Cannot import {} in a cycle: it is still running", self.code.source.name());
            return Err(Refusal::new("ERR_REQUIRE_CYCLE_MODULE", message).throw(agent));
        }
        let exports = self.exports(agent).inspect_err(|abrupt| {
            abrupt.thrown().map(|thrown| self.error.get_or_init(|| thrown.value.clone()));
        })?;
        let values = module
            .synthetic_export_names()
            .map(|name| export_value(agent, &exports, name))
            .collect::<Completion<_>>()?;
        Ok(self.values.get_or_init(|| values).clone())
    }

    fn exports(&self, agent: &mut Agent) -> Completion<Value> {
        if let Some(cached) = ModuleObject::cached(agent, &self.url)? {
            return get(agent, &cached, key!("exports"));
        }
        let module = ModuleObject::create(agent, &self.url, self.code.source.name(), Value::Undefined);
        module.load(agent, |agent| module.run(agent, &self.code))
    }
}

/// A name that is no own property, or whose getter throws, is undefined.
fn export_value(agent: &mut Agent, exports: &Value, name: &Name) -> Completion<Value> {
    if *name == "default" || *name == "module.exports" {
        return Ok(exports.clone());
    }
    match exports.as_object() {
        Some(object) if has_own_property(agent, object, &name.into())? => {
            get(agent, object, &name.into()).or_else(|abrupt| abrupt.catch().map(|_| Value::Undefined))
        }
        _ => Ok(Value::Undefined),
    }
}

/// What Node's `import.meta` has besides `url`.
pub(in crate::hosts) fn import_meta_properties(agent: &Agent, module: &Module) -> Vec<(PropertyKey, Value)> {
    let filename = finder(agent).filename(module.url());
    let resolve = new_builtin_function(agent, Behaviour::closure(module.clone(), import_meta_resolve), 1, "resolve");
    vec![
        (key!("dirname").clone(), folder_of(&filename).into()),
        (key!("filename").clone(), filename.into()),
        (key!("main").clone(), (*state(agent).entry.borrow() == module.url()).into()),
        (key!("resolve").clone(), resolve.into()),
    ]
}

fn import_meta_resolve(agent: &mut Agent, module: &Module, arguments: &Arguments<'_>) -> Completion<Value> {
    let specifier = to_string(agent, &arguments[0])?;
    let url = resolve(agent, &specifier, Some(module.source().name()), Way::Import);
    url.map(Value::from).map_err(|refusal| refusal.throw(agent))
}
