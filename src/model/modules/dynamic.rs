//! `import()` and `import.meta` (13.3.10 and 13.3.12).

use super::loading::load_imported_module;
use super::{Module, ModuleRequest};
use crate::model::builtins::promise::{PromiseCapability, perform_promise_then};
use crate::model::execution::{Agent, Referrer};
use crate::model::objects::builtin_function::{Behaviour, new_builtin_function};
use crate::model::objects::{Object, ObjectKind};
use crate::model::operations::{create_data_property_or_throw, get, to_string};
use crate::model::types::{Completion, JsString, Value, key};

/// From step 7, with the two operands evaluated.
///
/// <https://tc39.es/ecma262/#sec-evaluate-import-call>
#[doc(alias = "EvaluateImportCall")]
pub(crate) fn evaluate_import_call(agent: &mut Agent, specifier: &Value, options: &Value) -> Completion<Value> {
    let referrer = agent.get_active_script_or_module();
    let capability = PromiseCapability::intrinsic(agent)?;
    let started = to_module_request(agent, specifier, options).and_then(|request| {
        let module = load_imported_module(agent, referrer.as_ref(), &request)?;
        continue_dynamic_import(agent, &capability, module)
    });
    capability.promise_or_rejection(agent, started)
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
    request.all_import_attributes_supported(agent).map_err(|message| agent.type_error(message))?;
    Ok(request)
}

fn to_attributes(agent: &mut Agent, with: &Object) -> Completion<Vec<(JsString, JsString)>> {
    let mut entries = Vec::new();
    for key in with.own_property_keys(agent)? {
        if let Value::String(name) = Value::from(&key)
            && with.get_own_property(agent, &key)?.is_some_and(|property| property.is_enumerable())
        {
            entries.push((name, get(agent, with, &key)?));
        }
    }
    let to_attribute = |(key, value)| match value {
        Value::String(value) => Ok((key, value)),
        _ => Err(agent.type_error(format_args!("The import attribute {key:?} must be a string, not {value}"))),
    };
    entries.into_iter().map(to_attribute).collect()
}

/// From step 2: the caller rejects the promise if the module did not load.
///
/// <https://tc39.es/ecma262/#sec-ContinueDynamicImport>
#[doc(alias = "ContinueDynamicImport")]
fn continue_dynamic_import(agent: &mut Agent, capability: &PromiseCapability, module: Module) -> Completion<()> {
    let load_promise = module.load_requested_modules(agent)?;
    let rejected = Behaviour::closure(capability.clone(), |agent, capability, arguments| {
        capability.reject(agent, arguments[0].clone()).map(|()| Value::Undefined)
    });
    let on_rejected = Value::from(new_builtin_function(agent, rejected, 1, ""));
    let captures = ((module, capability.clone()), on_rejected.clone());
    let link_and_evaluate = Behaviour::closure(captures, |agent, (import @ (module, capability), on_rejected), _| {
        if let Err(abrupt) = module.link(agent) {
            return capability.reject(agent, abrupt.catch()?).map(|()| Value::Undefined);
        }
        let evaluate_promise = module.evaluate(agent)?;
        let fulfilled = Behaviour::closure(import.clone(), |agent, (module, capability), _| {
            let namespace = module.get_module_namespace(agent);
            capability.resolve(agent, namespace.into()).map(|()| Value::Undefined)
        });
        let on_fulfilled = new_builtin_function(agent, fulfilled, 0, "").into();
        perform_promise_then(agent, &evaluate_promise, &on_fulfilled, on_rejected, None);
        Ok(Value::Undefined)
    });
    let link_and_evaluate = new_builtin_function(agent, link_and_evaluate, 0, "").into();
    perform_promise_then(agent, &load_promise, &link_and_evaluate, &on_rejected, None);
    Ok(())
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
    let import_meta = Object::new(agent, None, ObjectKind::Ordinary);
    for (key, value) in agent.hooks().import_meta_properties(agent, &module) {
        create_data_property_or_throw(agent, &import_meta, &key, value)?;
    }
    field.replace(Some(import_meta.clone()));
    Ok(import_meta.into())
}
