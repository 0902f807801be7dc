//! The fields with which a module takes part in a graph.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use super::source_text::SourceTextModule;
use super::{Module, ModuleRequest};
use crate::ground::heap::traced;
use crate::model::builtins::promise::PromiseCapability;
use crate::model::events::{operation, spec};
use crate::model::execution::Agent;
use crate::model::types::Thrown;

/// <https://tc39.es/ecma262/#sec-cyclic-module-records>
pub(super) struct CyclicModule {
    pub(super) status: Cell<Status>,
    pub(super) evaluation_error: RefCell<Option<Thrown>>,
    pub(super) dfs_ancestor_index: Cell<usize>,
    pub(super) requested_modules: Vec<ModuleRequest>,
    pub(super) loaded_modules: RefCell<FxHashMap<ModuleRequest, Module>>,
    pub(super) cycle_root: RefCell<Option<Module>>,
    pub(super) has_tla: bool,
    pub(super) async_evaluation_order: Cell<AsyncEvaluationOrder>,
    pub(super) top_level_capability: RefCell<Option<PromiseCapability>>,
    pub(super) async_parent_modules: RefCell<Vec<Module>>,
    pub(super) pending_async_dependencies: Cell<usize>,
    /// The fields of the only subclass there is.
    pub(super) source_text: SourceTextModule,
}
traced!(CyclicModule {
    evaluation_error,
    loaded_modules,
    cycle_root,
    top_level_capability,
    async_parent_modules,
    source_text
});
traced!(Thrown { value });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    New,
    Unlinked,
    Linking,
    Linked,
    Evaluating,
    EvaluatingAsync,
    Evaluated,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum AsyncEvaluationOrder {
    Unset,
    Integer(u64),
    Done,
}

impl CyclicModule {
    pub(super) fn new(requested_modules: Vec<ModuleRequest>, has_tla: bool, source_text: SourceTextModule) -> Self {
        CyclicModule {
            status: Cell::new(Status::New),
            evaluation_error: RefCell::default(),
            dfs_ancestor_index: Cell::default(),
            requested_modules,
            loaded_modules: RefCell::default(),
            cycle_root: RefCell::default(),
            has_tla,
            async_evaluation_order: Cell::new(AsyncEvaluationOrder::Unset),
            top_level_capability: RefCell::default(),
            async_parent_modules: RefCell::default(),
            pending_async_dependencies: Cell::default(),
            source_text,
        }
    }

    pub(super) fn imported_module(&self, request: &ModuleRequest) -> Module {
        self.loaded_modules.borrow().get(request).expect("LoadRequestedModules has succeeded").clone()
    }

    /// Notes that `required`, which is still on the stack of the search, is in the same cycle.
    pub(super) fn join_cycle_of(&self, required: &CyclicModule) {
        self.dfs_ancestor_index.set(self.dfs_ancestor_index.get().min(required.dfs_ancestor_index.get()));
    }
}

#[spec(operation, "GetImportedModule", "sec-GetImportedModule")]
pub(crate) fn get_imported_module(agent: &Agent, referrer: &Module, request: &ModuleRequest) -> Module {
    referrer.cyclic().imported_module(request)
}

impl Module {
    /// \[\[EvaluationError]].
    pub(crate) fn evaluation_error(&self) -> Option<Thrown> {
        self.as_cyclic()?.evaluation_error.borrow().clone()
    }

    /// \[\[CycleRoot]]. A module that failed before it got one stands for itself.
    pub(super) fn cycle_root(&self) -> Module {
        self.cyclic().cycle_root.borrow().clone().unwrap_or_else(|| self.clone())
    }

    /// Takes the strongly connected component whose root this is from the top of the search's stack.
    pub(super) fn pop_component(&self, stack: &mut Vec<Module>) -> Vec<Module> {
        stack.split_off(stack.iter().rposition(|module| module == self).unwrap_or_default())
    }
}
