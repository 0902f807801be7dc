//! Loading a module's graph (16.2.1.6.1.1). The host always answers at once.

use rustc_hash::FxHashSet;

use super::cyclic::Status;
use super::{Module, ModuleRequest};
use crate::ground::native_stack::with_room;
use crate::model::builtins::error::SYNTAX_ERROR_PROTOTYPE;
use crate::model::builtins::promise::PromiseCapability;
use crate::model::execution::{Agent, Referrer};
use crate::model::objects::Object;
use crate::model::types::{Completion, Value};

/// <https://tc39.es/ecma262/#sec-cyclic-module-records>
struct GraphLoadingState {
    is_loading: bool,
    pending_modules_count: usize,
    visited: FxHashSet<Module>,
    promise_capability: PromiseCapability,
}

impl Module {
    /// <https://tc39.es/ecma262/#sec-LoadRequestedModules>
    /// <https://tc39.es/ecma262/#sec-smr-LoadRequestedModules>
    #[doc(alias = "LoadRequestedModules")]
    pub(crate) fn load_requested_modules(&self, agent: &mut Agent) -> Completion<Object> {
        let promise_capability = PromiseCapability::intrinsic(agent)?;
        let visited = FxHashSet::default();
        let mut state = GraphLoadingState { is_loading: true, pending_modules_count: 1, visited, promise_capability };
        inner_module_loading(agent, &mut state, self)?;
        Ok(state.promise_capability.promise)
    }
}

/// <https://tc39.es/ecma262/#sec-InnerModuleLoading>
#[doc(alias = "InnerModuleLoading")]
fn inner_module_loading(agent: &mut Agent, state: &mut GraphLoadingState, module: &Module) -> Completion<()> {
    agent.burn(1)?;
    if let Some(cyclic) = module.as_cyclic()
        && cyclic.status.get() == Status::New
        && state.visited.insert(module.clone())
    {
        state.pending_modules_count += cyclic.requested_modules.len();
        for request in &cyclic.requested_modules {
            let result = match request.all_import_attributes_supported(agent) {
                Ok(()) => load_imported_module(agent, Some(&Referrer::Module(module.clone())), request),
                Err(message) => Err(agent.throw_error_at(&SYNTAX_ERROR_PROTOTYPE, &message, request.location.clone())),
            };
            with_room(|| continue_module_loading(agent, state, result))?;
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

/// <https://tc39.es/ecma262/#sec-ContinueModuleLoading>
#[doc(alias = "ContinueModuleLoading")]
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

/// Asks the host, unless the referrer has the answer already. The caller continues with the result.
///
/// The host's own map stands in for the \[\[LoadedModules]] of a script or a realm.
///
/// <https://tc39.es/ecma262/#sec-FinishLoadingImportedModule>
#[doc(alias = "FinishLoadingImportedModule")]
pub(super) fn load_imported_module(
    agent: &mut Agent,
    referrer: Option<&Referrer>,
    request: &ModuleRequest,
) -> Completion<Module> {
    let loaded_modules = match referrer {
        Some(Referrer::Module(module)) => module.as_cyclic().map(|cyclic| &cyclic.loaded_modules),
        _ => None,
    };
    if let Some(module) = loaded_modules.and_then(|loaded| loaded.borrow().get(request).cloned()) {
        return Ok(module);
    }
    let module = agent.shared_hooks().load_imported_module(agent, referrer, request)?;
    if let Some(loaded) = loaded_modules {
        loaded.borrow_mut().insert(request.clone(), module.clone());
    }
    Ok(module)
}
