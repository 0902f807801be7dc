//! Modules whose exports are given values, as a JSON module's is.

use std::rc::Rc;

use indexmap::IndexSet;

use super::Module;
use super::exports::Resolution;
use super::record::ModuleKind;
use crate::ground::heap::{Trace, traced};
use crate::ground::syntax::Source;
use crate::model::builtins::json::parser::{Records, parse_json};
use crate::model::builtins::promise;
use crate::model::builtins::promise::{PromiseCapability, promise_resolve};
use crate::model::environment::{Deletable, Strictness, new_module_environment};
use crate::model::events::roots::note_module;
use crate::model::events::{closure, method, operation, spec};
use crate::model::execution::{Agent, ContextKind, ExecutionContext, Exit, Origin, Owner, Referrer};
use crate::model::objects::Object;
use crate::model::types::{Completion, Name, Value, name};

/// <https://tc39.es/ecma262/#sec-synthetic-module-records>
pub(super) struct SyntheticModule {
    export_names: IndexSet<Name>,
    evaluation_steps: Box<dyn EvaluationSteps>,
}
traced!(SyntheticModule { evaluation_steps });

/// \[\[EvaluationSteps]], which are performed once for each importer.
pub(crate) trait EvaluationSteps: Trace {
    fn perform(&self, agent: &mut Agent, module: &Module) -> Completion<()>;
}

/// The exports' values, in the order of their names.
impl EvaluationSteps for Vec<Value> {
    fn perform(&self, agent: &mut Agent, module: &Module) -> Completion<()> {
        let mut exports = module.synthetic_export_names().zip(self);
        exports.try_for_each(|(name, value)| module.set_synthetic_module_export(agent, name, value.clone()))
    }
}

struct DefaultExport(Value);
traced!(DefaultExport { 0 });

impl EvaluationSteps for DefaultExport {
    #[spec(closure, "CreateDefaultExportSyntheticModule"(module), "sec-create-default-export-synthetic-module", "setDefaultExport")]
    fn perform(&self, agent: &mut Agent, module: &Module) -> Completion<()> {
        module.set_synthetic_module_export(agent, &name!("default"), self.0.clone())
    }
}

impl Module {
    pub(crate) fn create_synthetic_module(
        agent: &Agent,
        export_names: impl IntoIterator<Item = Name>,
        evaluation_steps: impl EvaluationSteps + 'static,
        source: Rc<Source>,
        url: String,
    ) -> Module {
        let (export_names, evaluation_steps) = (export_names.into_iter().collect(), Box::new(evaluation_steps));
        Module::new(agent, source, url, ModuleKind::Synthetic(SyntheticModule { export_names, evaluation_steps }))
    }

    /// \[\[ExportNames]].
    pub(crate) fn synthetic_export_names(&self) -> impl Iterator<Item = &Name> {
        let synthetic = if let ModuleKind::Synthetic(synthetic) = &self.0.kind { Some(synthetic) } else { None };
        synthetic.into_iter().flat_map(|synthetic| &synthetic.export_names)
    }

    #[spec(operation, "SetSyntheticModuleExport", "sec-setsyntheticmoduleexport")]
    fn set_synthetic_module_export(&self, agent: &mut Agent, export_name: &Name, value: Value) -> Completion<()> {
        let environment = self.environment().expect("the module has been linked");
        environment.set_mutable_binding(agent, export_name, value, Strictness::Strict)
    }
}

#[spec(operation, "CreateDefaultExportSyntheticModule"(value), "sec-create-default-export-synthetic-module")]
pub(crate) fn create_default_export_synthetic_module(
    agent: &Agent,
    value: Value,
    source: Rc<Source>,
    url: String,
) -> Module {
    Module::create_synthetic_module(agent, [name!("default")], DefaultExport(value), source, url)
}

#[spec(operation, "ParseJSONModule"(source.text()), "sec-parse-json-module")]
pub(crate) fn parse_json_module(agent: &mut Agent, source: Rc<Source>, url: String) -> Completion<Module> {
    let (value, _) = parse_json(agent, &source.text().into(), Records::Omit)?;
    Ok(create_default_export_synthetic_module(agent, value, source, url))
}

#[spec(method, "LoadRequestedModules", "sec-smr-LoadRequestedModules")]
pub(super) fn load_requested_modules(agent: &mut Agent, module: &Module) -> Completion<Object> {
    promise_resolve(agent, &agent.intrinsic(&promise::CONSTRUCTOR), Value::Undefined)
}

impl SyntheticModule {
    #[spec(method, "GetExportedNames"(module), "sec-smr-getexportednames", gives = |names| list(names))]
    pub(super) fn get_exported_names(&self, agent: &Agent, module: &Module) -> IndexSet<Name> {
        self.export_names.clone()
    }

    #[spec(method, "ResolveExport"(module, export_name), "sec-smr-resolveexport")]
    pub(super) fn resolve_export(&self, agent: &Agent, module: &Module, export_name: &Name) -> Resolution {
        if self.export_names.contains(export_name) { Resolution::of(module, export_name) } else { Resolution::Null }
    }

    /// Each importer links it again, which gives it a new record until the next evaluation fills that. No program
    /// should see the gap, so the first record is kept.
    #[spec(method, "Link"(module), "sec-smr-Link")]
    pub(super) fn link(&self, agent: &mut Agent, module: &Module) -> Completion<()> {
        if module.environment().is_some() {
            return Ok(());
        }
        let environment = new_module_environment(agent, module.0.realm.global_environment().clone());
        module.0.environment.replace(Some(environment.clone()));
        note_module(agent, module, &environment);
        for export_name in &self.export_names {
            environment.create_mutable_binding(agent, export_name, Deletable::No)?;
            environment.initialize_binding(agent, export_name, Value::Undefined)?;
        }
        Ok(())
    }

    #[spec(method, "Evaluate"(module), "sec-smr-Evaluate")]
    pub(super) fn evaluate(&self, agent: &mut Agent, module: &Module) -> Completion<Object> {
        const CLAUSE: &str = "sec-smr-Evaluate";
        let origin = Origin::new(module.0.realm.clone(), Some(Referrer::Module(module.clone())));
        let mut context = ExecutionContext::new(agent, ContextKind::Module, Owner::Code(origin));
        (context.variable_environment, context.lexical_environment) = (module.environment(), module.environment());
        agent.push_context(context, CLAUSE)?;
        let result = self.evaluation_steps.perform(agent, module);
        agent.pop_context(CLAUSE, result.as_ref().map_or_else(Exit::from, |()| Exit::Done));
        let capability = PromiseCapability::intrinsic(agent)?;
        capability.settle(agent, result.map(|()| Value::Undefined))?;
        Ok(capability.promise)
    }
}
