//! `import()` and `import.meta` (13.3.10 and 13.3.12).

use super::loading::{Payload, host_load_imported_module};
use super::request::all_import_attributes_supported;
use super::{Module, ModuleRequest};
use crate::model::builtins::promise::{PromiseCapability, if_abrupt_reject_promise, perform_promise_then};
use crate::model::events::{closure, operation, spec};
use crate::model::execution::{Agent, Referrer};
use crate::model::objects::builtin_function::{Behaviour, create_builtin_function};
use crate::model::objects::ordinary::ordinary_object_create;
use crate::model::objects::{Arguments, Object, ObjectKind};
use crate::model::operations::{EntryKind, create_data_property_or_throw, enumerable_own_properties, get, to_string};
use crate::model::types::{Completion, JsString, PropertyKey, Value, key};

/// EvaluateImportCall, but for steps 3 to 6, which evaluate the two operands and are compiled.
pub(crate) fn evaluate_import_call(agent: &mut Agent, specifier: &Value, options: &Value) -> Completion<Value> {
    let referrer = agent.get_active_script_or_module();
    let capability = PromiseCapability::intrinsic(agent)?;
    let request = if_abrupt_reject_promise!(agent, to_module_request(agent, specifier, options), capability);
    host_load_imported_module(agent, &referrer, &request, Payload::DynamicImport(&capability))?;
    Ok(capability.promise.into())
}

/// Steps 8 to 12 of EvaluateImportCall.
fn to_module_request(agent: &mut Agent, specifier: &Value, options: &Value) -> Completion<ModuleRequest> {
    let specifier = to_string(agent, specifier)?;
    let with = match options {
        Value::Undefined => Value::Undefined,
        Value::Object(options) => get(agent, options, key!("with"))?,
        _ => return Err(agent.type_error(format_args!("The options of import() must be an object, not {options}"))),
    };
    let attributes = match &with {
        Value::Undefined => Vec::new(),
        Value::Object(with) => to_attributes(agent, with)?,
        _ => return Err(agent.type_error(format_args!("The 'with' option of import() must be an object, not {with}"))),
    };
    let request = ModuleRequest::new(specifier, attributes, None);
    all_import_attributes_supported(agent, &request).map_err(|message| agent.type_error(message))?;
    Ok(request)
}

fn to_attributes(agent: &mut Agent, with: &Object) -> Completion<Vec<(JsString, JsString)>> {
    let mut attributes = Vec::new();
    for entry in enumerable_own_properties(agent, with, EntryKind::KeyAndValue)?.iter().filter_map(Value::as_object) {
        let (key, value) = (get(agent, entry, &PropertyKey::Index(0))?, get(agent, entry, &PropertyKey::Index(1))?);
        match (key, value) {
            (Value::String(key), Value::String(value)) => attributes.push((key, value)),
            (Value::String(key), value) => {
                return Err(
                    agent.type_error(format_args!("The import attribute {key:?} must be a string, not {value}"))
                );
            }
            _ => {}
        }
    }
    Ok(attributes)
}

#[spec(operation, "ContinueDynamicImport", "sec-ContinueDynamicImport")]
pub(super) fn continue_dynamic_import(
    agent: &mut Agent,
    capability: &PromiseCapability,
    module_completion: Completion<Module>,
) -> Completion<()> {
    let module = match module_completion {
        Ok(module) => module,
        Err(abrupt) => return capability.reject(agent, abrupt.catch()?),
    };
    let load_promise = module.load_requested_modules(agent)?;
    let on_rejected =
        Value::from(create_builtin_function(agent, Behaviour::closure(capability.clone(), rejected), 1, ""));
    let captures = ((module, capability.clone()), on_rejected.clone());
    let link_and_evaluate = create_builtin_function(agent, Behaviour::closure(captures, link_and_evaluate), 0, "");
    perform_promise_then(agent, &load_promise, &link_and_evaluate.into(), &on_rejected, None);
    Ok(())
}

type Import = (Module, PromiseCapability);

#[spec(closure, "ContinueDynamicImport"(arguments), "sec-ContinueDynamicImport", "rejectedClosure")]
fn rejected(agent: &mut Agent, capability: &PromiseCapability, arguments: &Arguments<'_>) -> Completion<Value> {
    capability.reject(agent, arguments[0].clone())?;
    Ok(Value::Undefined)
}

#[spec(closure, "ContinueDynamicImport"(), "sec-ContinueDynamicImport", "linkAndEvaluateClosure")]
fn link_and_evaluate(agent: &mut Agent, captures: &(Import, Value), _arguments: &Arguments<'_>) -> Completion<Value> {
    let (import @ (module, capability), on_rejected) = captures;
    if let Err(abrupt) = module.link(agent) {
        capability.reject(agent, abrupt.catch()?)?;
        return Ok(Value::Undefined);
    }
    let evaluate_promise = module.evaluate(agent)?;
    let on_fulfilled = create_builtin_function(agent, Behaviour::closure(import.clone(), fulfilled), 0, "");
    perform_promise_then(agent, &evaluate_promise, &on_fulfilled.into(), on_rejected, None);
    Ok(Value::Undefined)
}

#[spec(closure, "ContinueDynamicImport"(), "sec-ContinueDynamicImport", "fulfilledClosure")]
fn fulfilled(agent: &mut Agent, import: &Import, _arguments: &Arguments<'_>) -> Completion<Value> {
    let (module, capability) = import;
    let namespace = module.get_module_namespace(agent)?;
    capability.resolve(agent, namespace.into())?;
    Ok(Value::Undefined)
}

/// The host has nothing to finalize.
///
/// <https://tc39.es/ecma262/#sec-meta-properties-runtime-semantics-evaluation>
/// <https://tc39.es/ecma262/#sec-hostfinalizeimportmeta>
pub(crate) fn import_meta(agent: &mut Agent) -> Completion<Value> {
    let Some(Referrer::Module(module)) = agent.get_active_script_or_module() else {
        return Err(agent.syntax_error("Only a module has import.meta"));
    };
    let field = &module.cyclic().source_text.import_meta;
    if let Some(import_meta) = &*field.borrow() {
        return Ok(import_meta.into());
    }
    let import_meta = ordinary_object_create(agent, None, ObjectKind::Ordinary);
    for (key, value) in agent.hooks().import_meta_properties(agent, &module) {
        create_data_property_or_throw(agent, &import_meta, &key, value)?;
    }
    field.replace(Some(import_meta.clone()));
    Ok(import_meta.into())
}
