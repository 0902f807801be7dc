//! `require`, of CommonJS, JSON, a Module or one of Node's own modules.

use std::rc::Rc;

use super::module_object::{CACHE, ModuleObject, Slots, folder_of, package_folders};
use super::refusal::Refusal;
use super::resolution::{Way, built_in, finder, not_found, resolve};
use super::{is_json, note_source, read, read_program, state};
use crate::ground::syntax::Source;
use crate::hosts::Parsed;
use crate::hosts::loader::{ModuleType, check_json};
use crate::hosts::promises::outcome;
use crate::model::builtins::json::parser::{Records, parse_json};
use crate::model::execution::Agent;
use crate::model::modules::{Module, Obstacle};
use crate::model::objects::array::array_of;
use crate::model::objects::builtin_function::{Behaviour, new_builtin_function};
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{get, get_v, length_of_array_like};
use crate::model::types::{Abrupt, Attributes, Completion, JsString, Value, key, name};

/// For each module. No limit sees that memory.
const SPECIFIERS_REMEMBERED: usize = 64;

type Steps = fn(&mut Agent, &ModuleObject, &Arguments<'_>) -> Completion<Value>;

pub(super) fn create_require(agent: &Agent, module: &ModuleObject) -> Object {
    let function = |name, length, steps: Steps| {
        new_builtin_function(agent, Behaviour::closure(module.clone(), steps), length, name)
    };
    let require = function("require", 1, |agent, module, arguments| require(agent, module, &arguments[0]));
    let resolve = function("resolve", 2, require_resolve);
    resolve.store_value(key!("paths"), function("paths", 1, require_resolve_paths), Attributes::all());
    let main = state(agent).main.borrow().as_ref().map_or(Value::Undefined, Value::from);
    require.store_value(key!("resolve"), resolve, Attributes::all());
    require.store_value(key!("main"), main, Attributes::all());
    require.store_value(key!("cache"), agent.intrinsic(&CACHE), Attributes::all());
    require
}

fn string_argument<'a>(agent: &Agent, name: &str, value: &'a Value) -> Completion<&'a JsString> {
    value.as_string().ok_or_else(|| {
        let message = format!("The \"{name}\" argument must be of type string. Received {value}");
        Refusal::new("ERR_INVALID_ARG_TYPE", message).throw(agent)
    })
}

pub(super) fn require(agent: &mut Agent, parent: &ModuleObject, id: &Value) -> Completion<Value> {
    let id = string_argument(agent, "id", id)?;
    if id.is_empty() {
        return Err(Refusal::new("ERR_INVALID_ARG_VALUE", "The argument 'id' must not be empty").throw(agent));
    }
    let Slots { referrer, resolved, .. } = parent.slots();
    let known = resolved.borrow().get(id).cloned();
    let url = known.map_or_else(|| resolve(agent, id, Some(referrer), Way::Require), Ok);
    let url = url.map_err(|refusal| throw_with_require_stack(agent, refusal, parent))?;
    if resolved.borrow().len() < SPECIFIERS_REMEMBERED {
        resolved.borrow_mut().entry(id.clone()).or_insert_with(|| url.clone());
    }
    if let Some(module) = built_in(&url).map_err(|refusal| refusal.throw(agent))? {
        return Ok(agent.intrinsic(module).into());
    }
    if let Some(cached) = ModuleObject::cached(agent, &url)? {
        parent.adopt(agent, &cached)?;
        return get(agent, &cached, key!("exports"));
    }
    let create = |agent: &Agent, source: &Rc<Source>| {
        note_source(agent, &url, source);
        ModuleObject::create(agent, &url, source.name(), (&parent.object).into())
    };
    if is_json(agent, &url) {
        let source = Rc::new(read(agent, &url).map_err(|refusal| refusal.throw(agent))?);
        check_json(agent, &source)?;
        let (value, _) = parse_json(agent, &source.text().into(), Records::Omit)?;
        let module = create(agent, &source);
        return module.load(agent, |agent| module.set(agent, key!("exports"), value));
    }
    let program = read_program(agent, &url, |refusal| refusal.throw(agent))?;
    let module = create(agent, program.source());
    if program.is_module() {
        // It enters the cache only afterwards, so that a cycle back to it is noticed.
        let exports = require_module(agent, &url, program)?;
        return module.load(agent, |agent| module.set(agent, key!("exports"), exports));
    }
    let code = program.compile_as_commonjs(agent).map_err(|error| error.throw(agent))?;
    drop(program);
    module.load(agent, |agent| module.run(agent, &code))
}

fn throw_with_require_stack(agent: &Agent, mut refusal: Refusal, parent: &ModuleObject) -> Abrupt {
    if refusal.code != "MODULE_NOT_FOUND" {
        return refusal.throw(agent);
    }
    let filenames: Vec<_> = parent.ancestry().map(|module| module.slots().filename.clone()).collect();
    refusal.message += &format!("\nRequire stack:\n- {}", filenames.join("\n- "));
    let abrupt = refusal.throw(agent);
    if let Some(error) = abrupt.thrown().and_then(|thrown| thrown.value.as_object()) {
        let stack = array_of(agent, filenames.into_iter().map(Value::from));
        error.store_value(key!("requireStack"), stack, Attributes::all());
    }
    abrupt
}

/// Loads, links and evaluates a Module's graph at once, and gives what `require` makes of its exports.
fn require_module(agent: &mut Agent, url: &str, program: Parsed) -> Completion<Value> {
    let module = match agent.host().modules.get(agent, url, ModuleType::JavaScript) {
        Some(module) => module,
        None => agent.host().modules.add(agent, url, &program).map_err(|error| error.throw(agent))?,
    };
    drop(program);
    let loaded = module.load_requested_modules(agent)?;
    agent.mark_as_handled(&loaded);
    if let Some(Err(reason)) = outcome(&loaded) {
        return Err(agent.throw(reason));
    }
    module.link(agent)?;
    if let Some(obstacle) = module.obstacle_to_sync_evaluation() {
        let (code, reason) = match obstacle {
            Obstacle::Evaluating(it) => {
                ("ERR_REQUIRE_CYCLE_MODULE", format!("in a cycle: {} is still being evaluated", it.source().name()))
            }
            Obstacle::TopLevelAwait(it) => (
                "ERR_REQUIRE_ASYNC_MODULE",
                format!("since {} has a top-level await; use import()", it.source().name()),
            ),
        };
        let message = format!("Cannot require the module {} {reason}", module.source().name());
        return Err(Refusal::new(code, message).throw(agent));
    }
    module.evaluate_module_sync(agent)?;
    exports_for_require(agent, &module)
}

fn exports_for_require(agent: &mut Agent, module: &Module) -> Completion<Value> {
    let namespace = module.get_module_namespace(agent)?;
    if namespace.has_property(agent, key!("module.exports"))? {
        return get(agent, &namespace, key!("module.exports"));
    }
    if !namespace.has_property(agent, key!("default"))? || namespace.has_property(agent, key!("__esModule"))? {
        return Ok(namespace.into());
    }
    // Code that was compiled from modules to CommonJS looks for this mark before it reads `default`.
    let source = Rc::new(Source::new("[__esModule]", ""));
    let (names, values) = ([name!("__esModule")], vec![Value::from(true)]);
    let mark = Module::create_synthetic_module(agent, names, values, source.clone(), source.name().to_owned());
    mark.link(agent)?;
    mark.evaluate_module_sync(agent)?;
    Ok(module.namespace_joined_with(agent, &mark)?.into())
}

/// `require.resolve(request, { paths })`
fn require_resolve(agent: &mut Agent, module: &ModuleObject, arguments: &Arguments<'_>) -> Completion<Value> {
    let request = string_argument(agent, "request", &arguments[0])?;
    let paths = if arguments[1].is_nullish() { Value::Undefined } else { get_v(agent, &arguments[1], key!("paths"))? };
    let url = match paths.as_object() {
        Some(paths) => resolve_from_any(agent, request, paths)?,
        None => resolve(agent, request, Some(&module.slots().referrer), Way::Require),
    };
    match url.map_err(|refusal| throw_with_require_stack(agent, refusal, module))? {
        url if url.starts_with("node:") => Ok(request.clone().into()),
        url => Ok(finder(agent).filename(&url).into()),
    }
}

fn resolve_from_any(agent: &mut Agent, request: &JsString, folders: &Object) -> Completion<Result<String, Refusal>> {
    let mut found = Err(not_found(&request.abridged().to_string(), Way::Require));
    for index in 0..length_of_array_like(agent, folders)? {
        agent.burn(1)?;
        let folder = get(agent, folders, &index.into())?;
        let referrer = format!("{}/[paths]", string_argument(agent, "paths", &folder)?.abridged());
        found = resolve(agent, request, Some(&referrer), Way::Require);
        if found.is_ok() {
            break;
        }
    }
    Ok(found)
}

/// `require.resolve.paths(request)`
fn require_resolve_paths(agent: &mut Agent, module: &ModuleObject, arguments: &Arguments<'_>) -> Completion<Value> {
    let request = string_argument(agent, "request", &arguments[0])?.abridged().to_string();
    let folder = folder_of(&module.slots().filename);
    Ok(match request.split('/').next() {
        _ if nodejs_built_in_modules::is_nodejs_builtin_module(&request) => Value::Null,
        Some("." | "..") => array_of(agent, [folder.into()]).into(),
        _ => package_folders(agent, folder).into(),
    })
}
