//! Evaluating a module's graph (16.2.1.6.1.3).

use std::cell::Cell;

use rustc_hash::FxHashSet;

use super::Module;
use super::async_evaluation::execute_async_module;
use super::cyclic::{AsyncEvaluationOrder, Status, get_imported_module};
use super::record::ModuleKind;
use crate::ground::heap::traced;
use crate::ground::native_stack::with_room;
use crate::model::builtins::promise::{PromiseCapability, PromiseData, PromiseState};
use crate::model::events::{method, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::types::{Completion, Thrown, Value};

/// A module that keeps a graph from being evaluated at once.
pub(crate) enum Obstacle {
    Evaluating(Module),
    TopLevelAwait(Module),
}

impl Module {
    pub(crate) fn evaluate(&self, agent: &mut Agent) -> Completion<Object> {
        match &self.0.kind {
            ModuleKind::Cyclic(_) => self.evaluate_cyclic(agent),
            ModuleKind::Synthetic(synthetic) => synthetic.evaluate(agent, self),
        }
    }

    #[spec(method, "Evaluate", "sec-moduleevaluation")]
    fn evaluate_cyclic(&self, agent: &mut Agent) -> Completion<Object> {
        let module = self.cycle_root();
        let cyclic = module.cyclic();
        if let Some(capability) = &*cyclic.top_level_capability.borrow() {
            return Ok(capability.promise.clone());
        }
        let mut stack = Vec::new();
        let capability = PromiseCapability::intrinsic(agent)?;
        cyclic.top_level_capability.replace(Some(capability.clone()));
        if let Err(abrupt) = inner_module_evaluation(agent, &module, &mut stack, 0) {
            // A halt too leaves modules that have run in part, and must not run again.
            let error = abrupt.thrown().cloned();
            let error = error.unwrap_or_else(|| Thrown { value: abrupt.to_string().into(), location: None });
            for required in stack.iter().map(Module::cyclic) {
                required.status.set(Status::Evaluated);
                required.evaluation_error.replace(Some(error.clone()));
            }
            let reason = abrupt.catch().inspect_err(|_| drop(cyclic.top_level_capability.take()))?;
            capability.reject(agent, reason)?;
        } else if cyclic.status.get() == Status::Evaluated {
            capability.resolve(agent, Value::Undefined)?;
        }
        Ok(capability.promise)
    }

    #[spec(operation, "EvaluateModuleSync", "sec-EvaluateModuleSync")]
    pub(crate) fn evaluate_module_sync(&self, agent: &mut Agent) -> Completion<()> {
        let promise = self.evaluate(agent)?;
        let Some(data) = promise.slots::<PromiseData>().filter(|data| data.state.get() == PromiseState::Rejected)
        else {
            return Ok(());
        };
        agent.mark_as_handled(&promise);
        Err(agent.throw(data.result.borrow().clone()))
    }

    /// For a host that wants a linked graph evaluated while other code is running.
    pub(crate) fn obstacle_to_sync_evaluation(&self) -> Option<Obstacle> {
        let (mut seen, mut unvisited) = (FxHashSet::default(), vec![self.clone()]);
        while let Some(module) = unvisited.pop() {
            let Some(cyclic) = module.as_cyclic() else { continue };
            match cyclic.status.get() {
                Status::Evaluating => return Some(Obstacle::Evaluating(module)),
                _ if cyclic.has_tla => return Some(Obstacle::TopLevelAwait(module)),
                Status::Evaluated
                    if module.cycle_root().cyclic().async_evaluation_order.get() == AsyncEvaluationOrder::Unset =>
                {
                    continue;
                }
                _ => {}
            }
            let required = cyclic.requested_modules.iter().map(|request| cyclic.imported_module(request));
            unvisited.extend(required.filter(|required| seen.insert(required.clone())));
        }
        None
    }

    fn rethrow_evaluation_error(&self) -> Completion<()> {
        self.evaluation_error().map_or(Ok(()), |error| Err(error.into()))
    }
}

#[spec(operation, "InnerModuleEvaluation", "sec-innermoduleevaluation")]
fn inner_module_evaluation(
    agent: &mut Agent,
    module: &Module,
    stack: &mut Vec<Module>,
    mut index: usize,
) -> Completion<usize> {
    let Some(cyclic) = module.as_cyclic() else {
        return module.evaluate_module_sync(agent).map(|()| index);
    };
    if cyclic.status.get() != Status::Linked {
        return module.rethrow_evaluation_error().map(|()| index);
    }
    cyclic.status.set(Status::Evaluating);
    let module_index = index;
    cyclic.dfs_ancestor_index.set(index);
    index += 1;
    stack.push(module.clone());
    for request in &cyclic.requested_modules {
        let mut required = get_imported_module(agent, module, request);
        index = with_room(|| inner_module_evaluation(agent, &required, stack, index))?;
        match required.as_cyclic() {
            None => continue,
            Some(required) if required.status.get() == Status::Evaluating => cyclic.join_cycle_of(required),
            Some(_) => {
                required = required.cycle_root();
                required.rethrow_evaluation_error()?;
            }
        }
        if let AsyncEvaluationOrder::Integer(_) = required.cyclic().async_evaluation_order.get() {
            cyclic.pending_async_dependencies.update(|count| count + 1);
            required.cyclic().async_parent_modules.borrow_mut().push(module.clone());
        }
    }
    if cyclic.pending_async_dependencies.get() > 0 || cyclic.has_tla {
        cyclic
            .async_evaluation_order
            .set(AsyncEvaluationOrder::Integer(increment_module_async_evaluation_count(agent)));
        if cyclic.pending_async_dependencies.get() == 0 {
            execute_async_module(agent, module)?;
        }
    } else {
        module.execute_module(agent, None)?;
    }
    if cyclic.dfs_ancestor_index.get() == module_index {
        for required in module.pop_component(stack).iter().map(Module::cyclic) {
            let is_sync = required.async_evaluation_order.get() == AsyncEvaluationOrder::Unset;
            required.status.set(if is_sync { Status::Evaluated } else { Status::EvaluatingAsync });
            required.cycle_root.replace(Some(module.clone()));
        }
    }
    Ok(index)
}

#[spec(operation, "IncrementModuleAsyncEvaluationCount", "sec-IncrementModuleAsyncEvaluationCount")]
fn increment_module_async_evaluation_count(agent: &Agent) -> u64 {
    #[derive(Default)]
    struct ModuleAsyncEvaluationCount(Cell<u64>);
    traced!(ModuleAsyncEvaluationCount {});

    let count = agent.record::<ModuleAsyncEvaluationCount>();
    count.0.replace(count.0.get() + 1)
}
