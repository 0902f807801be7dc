//! Modules that are written in JavaScript.

use std::cell::RefCell;
use std::rc::Rc;

use super::Module;
use super::cyclic::{CyclicModule, Status};
use super::entries::{Entries, ImportEntry, ImportName, module_requests};
use super::exports::{Resolution, ResolveSet, ResolvedBinding};
use super::record::ModuleKind;
use crate::ground::heap::traced;
use crate::ground::syntax::tree::Program;
use crate::model::builtins::error::SYNTAX_ERROR_PROTOTYPE;
use crate::model::builtins::promise::PromiseCapability;
use crate::model::bytecode::Code;
use crate::model::door::ModuleNotes;
use crate::model::environment::{Strictness, new_module_environment};
use crate::model::events::roots::note_module;
use crate::model::events::{method, spec};
use crate::model::execution::coroutine::Coroutine;
use crate::model::execution::{Agent, Location, Origin, Referrer};
use crate::model::machine;
use crate::model::objects::Object;
use crate::model::types::Completion;

/// <https://tc39.es/ecma262/#sec-source-text-module-records>
pub(super) struct SourceTextModule {
    code: Rc<Code>,
    context: RefCell<Option<Coroutine>>,
    pub(super) import_meta: RefCell<Option<Object>>,
    pub(super) entries: Entries,
    /// What the optimizer keeps here.
    pub(super) notes: ModuleNotes,
}
traced!(SourceTextModule { context, import_meta });

impl Module {
    /// From step 3, for a `body` that has been compiled to `code`.
    ///
    /// <https://tc39.es/ecma262/#sec-parsemodule>
    #[doc(alias = "ParseModule")]
    pub(crate) fn parse_module(agent: &Agent, body: &Program, code: Rc<Code>, url: String) -> Module {
        let source = code.source.clone();
        let requested_modules = module_requests(&source, body);
        let entries = Entries::of(&source, body);
        let source_text = SourceTextModule {
            code,
            context: RefCell::default(),
            import_meta: RefCell::default(),
            entries,
            notes: ModuleNotes::default(),
        };
        let cyclic = CyclicModule::new(requested_modules, body.has_top_level_await, source_text);
        Module::new(agent, source, url, ModuleKind::Cyclic(Box::new(cyclic)))
    }

    #[spec(method, "InitializeEnvironment", "sec-source-text-module-record-initialize-environment")]
    pub(super) fn initialize_environment(&self, agent: &mut Agent) -> Completion<()> {
        let module = &self.cyclic().source_text;
        for (export_name, entry) in &module.entries.indirect_exports {
            self.require_resolved(agent, self.resolve_export(agent, export_name, &mut ResolveSet::default())?, entry)?;
        }
        let environment = new_module_environment(agent, self.0.realm.global_environment().clone());
        self.0.environment.replace(Some(environment.clone()));
        note_module(agent, self, &environment);
        for (local_name, entry) in &module.entries.imports {
            let resolution = self.resolve_import(agent, entry, &mut ResolveSet::default())?;
            let ResolvedBinding { module: target, binding_name } = self.require_resolved(agent, resolution, entry)?;
            match (binding_name, environment.as_module()) {
                (ImportName::Name(name), Some(record)) => record.create_import_binding(agent, local_name, target, name),
                _ => {
                    let namespace = target.get_module_namespace(agent)?;
                    environment.create_immutable_binding(agent, local_name, Strictness::Strict)?;
                    environment.initialize_binding(agent, local_name, namespace.into())?;
                }
            }
        }
        // The steps from 8 on are compiled, like every other declaration instantiation.
        let origin = Origin::new(self.0.realm.clone(), Some(Referrer::Module(self.clone())));
        module.context.replace(Some(machine::instantiate_module(agent, origin, &module.code, &environment)?));
        Ok(())
    }

    fn require_resolved(
        &self,
        agent: &Agent,
        resolution: Resolution,
        entry: &ImportEntry,
    ) -> Completion<ResolvedBinding> {
        let problem = match resolution {
            Resolution::Binding(binding) => return Ok(binding),
            Resolution::Null => "does not provide an export",
            Resolution::Ambiguous => "gets, through `export *`, more than one export",
        };
        let name = if let ImportName::Name(name) = &entry.import_name { name.to_string() } else { "*".to_owned() };
        let message = format!("The module {:?} {problem} named {name:?}", entry.module_request.specifier);
        let location = Location { source: self.source().clone(), offset: entry.span.start };
        Err(agent.throw_error_at(&SYNTAX_ERROR_PROTOTYPE, &message, Some(location)))
    }

    /// <https://tc39.es/ecma262/#sec-module-semantics-runtime-semantics-evaluation>
    #[spec(method, "ExecuteModule"(self, optional(&capability)), "sec-source-text-module-record-execute-module")]
    pub(super) fn execute_module(&self, agent: &mut Agent, capability: Option<PromiseCapability>) -> Completion<()> {
        let context = self.cyclic().source_text.context.borrow().clone().expect("the module has been linked");
        match capability {
            None => machine::run_module(agent, &context),
            Some(capability) => machine::module_block_start(agent, capability, &context),
        }
    }

    /// The top-level `await` that holds this module up, which may be in a module that it imports.
    pub(crate) fn awaiting_at(&self) -> Option<Location> {
        let mut seen = rustc_hash::FxHashSet::default();
        let mut unvisited = vec![self.clone()];
        while let Some(module) = unvisited.pop() {
            let Some(cyclic) = module.as_cyclic().filter(|it| it.status.get() == Status::EvaluatingAsync) else {
                continue;
            };
            if cyclic.pending_async_dependencies.get() == 0 {
                return cyclic.source_text.context.borrow().as_ref()?.suspended_context()?.location();
            }
            let required = cyclic.requested_modules.iter().rev().map(|request| cyclic.imported_module(request));
            unvisited.extend(required.filter(|required| seen.insert(required.clone())));
        }
        None
    }
}
