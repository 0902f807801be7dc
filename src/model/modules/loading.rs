//! Loading a module's graph (16.2.1.6.1.1). The host always answers at once.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cyclic::Status;
use super::dynamic::continue_dynamic_import;
use super::record::ModuleKind;
use super::request::all_import_attributes_supported;
use super::{Module, ModuleRequest};
use crate::ground::native_stack::with_room;
use crate::model::builtins::error::SYNTAX_ERROR_PROTOTYPE;
use crate::model::builtins::promise::PromiseCapability;
use crate::model::events::shown::words::{show, text};
use crate::model::events::{SpecValue, method, operation, shown_as, spec};
use crate::model::execution::{Agent, Referrer};
use crate::model::objects::Object;
use crate::model::types::{Completion, Value};
use std::cell::RefCell;

/// <https://tc39.es/ecma262/#sec-cyclic-module-records>
pub(super) struct GraphLoadingState {
    is_loading: bool,
    pending_modules_count: usize,
    visited: FxHashSet<Module>,
    promise_capability: PromiseCapability,
}

/// What waits for a module to be loaded.
pub(super) enum Payload<'a> {
    Graph(&'a mut GraphLoadingState),
    DynamicImport(&'a PromiseCapability),
}

shown_as! {
    GraphLoadingState => |it| {
        record("GraphLoadingState", &[("IsLoading", &it.is_loading), ("PendingModulesCount", &it.pending_modules_count)])
    };
    Payload<'_> => |payload| match payload {
        Payload::Graph(state) => show(state),
        Payload::DynamicImport(capability) => show(capability),
    };
}

impl Module {
    pub(crate) fn load_requested_modules(&self, agent: &mut Agent) -> Completion<Object> {
        match &self.0.kind {
            ModuleKind::Cyclic(_) => load_requested_modules(agent, self),
            ModuleKind::Synthetic(_) => super::synthetic::load_requested_modules(agent, self),
        }
    }
}

#[spec(method, "LoadRequestedModules", "sec-LoadRequestedModules")]
fn load_requested_modules(agent: &mut Agent, module: &Module) -> Completion<Object> {
    let promise_capability = PromiseCapability::intrinsic(agent)?;
    let visited = FxHashSet::default();
    let mut state = GraphLoadingState { is_loading: true, pending_modules_count: 1, visited, promise_capability };
    inner_module_loading(agent, &mut state, module)?;
    Ok(state.promise_capability.promise)
}

#[spec(operation, "InnerModuleLoading", "sec-InnerModuleLoading")]
fn inner_module_loading(agent: &mut Agent, state: &mut GraphLoadingState, module: &Module) -> Completion<()> {
    agent.burn(1)?;
    if let Some(cyclic) = module.as_cyclic()
        && cyclic.status.get() == Status::New
        && state.visited.insert(module.clone())
    {
        state.pending_modules_count += cyclic.requested_modules.len();
        for request in &cyclic.requested_modules {
            let loaded = cyclic.loaded_modules.borrow().get(request).cloned();
            if let Err(message) = all_import_attributes_supported(agent, request) {
                let error = agent.throw_error_at(&SYNTAX_ERROR_PROTOTYPE, &message, request.location.clone());
                continue_module_loading(agent, state, Err(error))?;
            } else if let Some(loaded) = loaded {
                with_room(|| inner_module_loading(agent, state, &loaded))?;
            } else {
                let referrer = Some(Referrer::Module(module.clone()));
                with_room(|| host_load_imported_module(agent, &referrer, request, Payload::Graph(state)))?;
            }
            if !state.is_loading {
                return Ok(());
            }
        }
    }
    state.pending_modules_count -= 1;
    if state.pending_modules_count == 0 {
        state.is_loading = false;
        for loaded in state.visited.iter().map(Module::cyclic).filter(|loaded| loaded.status.get() == Status::New) {
            loaded.status.set(Status::Unlinked);
        }
        state.promise_capability.resolve(agent, Value::Undefined)?;
    }
    Ok(())
}

#[spec(operation, "ContinueModuleLoading", "sec-ContinueModuleLoading")]
fn continue_module_loading(
    agent: &mut Agent,
    state: &mut GraphLoadingState,
    module_completion: Completion<Module>,
) -> Completion<()> {
    match module_completion {
        Ok(module) => inner_module_loading(agent, state, &module),
        Err(abrupt) => {
            state.is_loading = false;
            state.promise_capability.reject(agent, abrupt.catch()?)
        }
    }
}

/// No `referrer` stands for the current realm.
#[spec(operation, "HostLoadImportedModule"(shown_referrer(referrer), request, word("empty"), payload), "sec-HostLoadImportedModule")]
pub(super) fn host_load_imported_module(
    agent: &mut Agent,
    referrer: &Option<Referrer>,
    request: &ModuleRequest,
    payload: Payload<'_>,
) -> Completion<()> {
    // The same request must get the same module, whatever has become of its file.
    let result = match loaded_modules_of(referrer).and_then(|loaded| loaded.borrow().get(request).cloned()) {
        Some(module) => Ok(module),
        None => agent.shared_hooks().load_imported_module(agent, referrer.as_ref(), request),
    };
    finish_loading_imported_module(agent, referrer, request, payload, result)
}

#[spec(operation, "FinishLoadingImportedModule"(shown_referrer(referrer), request, payload, result), "sec-FinishLoadingImportedModule")]
fn finish_loading_imported_module(
    agent: &mut Agent,
    referrer: &Option<Referrer>,
    request: &ModuleRequest,
    payload: Payload<'_>,
    result: Completion<Module>,
) -> Completion<()> {
    if let (Ok(module), Some(loaded_modules)) = (&result, loaded_modules_of(referrer)) {
        loaded_modules.borrow_mut().entry(request.clone()).or_insert_with(|| module.clone());
    }
    match payload {
        Payload::Graph(state) => continue_module_loading(agent, state, result),
        Payload::DynamicImport(capability) => continue_dynamic_import(agent, capability, result),
    }
}

/// The host's own map stands in for the \[\[LoadedModules]] of a script or a realm.
fn loaded_modules_of(referrer: &Option<Referrer>) -> Option<&RefCell<FxHashMap<ModuleRequest, Module>>> {
    let Some(Referrer::Module(module)) = referrer else { return None };
    module.as_cyclic().map(|cyclic| &cyclic.loaded_modules)
}

fn shown_referrer(referrer: &Option<Referrer>) -> SpecValue {
    referrer.as_ref().map_or_else(|| text("a Realm Record"), show)
}
