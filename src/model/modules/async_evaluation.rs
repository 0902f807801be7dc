//! Modules that await at their top level, and the modules that wait for them.

use super::Module;
use super::cyclic::{AsyncEvaluationOrder, Status};
use crate::ground::native_stack::with_room;
use crate::model::builtins::promise::{PromiseCapability, perform_promise_then};
use crate::model::events::{closure, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::objects::builtin_function::{Behaviour, create_builtin_function};
use crate::model::types::{Completion, Thrown, Value};

#[spec(operation, "ExecuteAsyncModule", "sec-execute-async-module")]
pub(super) fn execute_async_module(agent: &mut Agent, module: &Module) -> Completion<()> {
    let capability = PromiseCapability::intrinsic(agent)?;
    let on_fulfilled = create_builtin_function(agent, Behaviour::closure(module.clone(), fulfilled), 0, "");
    let on_rejected = create_builtin_function(agent, Behaviour::closure(module.clone(), rejected), 0, "");
    perform_promise_then(agent, &capability.promise, &on_fulfilled.into(), &on_rejected.into(), None);
    module.execute_module(agent, Some(capability))
}

#[spec(closure, "ExecuteAsyncModule"(), "sec-execute-async-module", "fulfilledClosure")]
fn fulfilled(agent: &mut Agent, module: &Module, _arguments: &Arguments<'_>) -> Completion<Value> {
    async_module_execution_fulfilled(agent, module)?;
    Ok(Value::Undefined)
}

#[spec(closure, "ExecuteAsyncModule"(arguments), "sec-execute-async-module", "rejectedClosure")]
fn rejected(agent: &mut Agent, module: &Module, arguments: &Arguments<'_>) -> Completion<Value> {
    async_module_execution_rejected(agent, module, &Thrown { value: arguments[0].clone(), location: None })?;
    Ok(Value::Undefined)
}

/// A module is in `exec_list` just when it has no pending dependency, so the list is never searched.
#[spec(operation, "GatherAvailableAncestors", "sec-gather-available-ancestors")]
fn gather_available_ancestors(agent: &Agent, module: &Module, exec_list: &mut Vec<Module>) {
    for ancestor in module.cyclic().async_parent_modules.borrow().iter() {
        let pending = &ancestor.cyclic().pending_async_dependencies;
        if pending.get() > 0 && ancestor.cycle_root().evaluation_error().is_none() {
            pending.update(|count| count - 1);
            if pending.get() == 0 {
                exec_list.push(ancestor.clone());
                if !ancestor.cyclic().has_tla {
                    with_room(|| gather_available_ancestors(agent, ancestor, exec_list));
                }
            }
        }
    }
}

#[spec(operation, "AsyncModuleExecutionFulfilled", "sec-async-module-execution-fulfilled")]
fn async_module_execution_fulfilled(agent: &mut Agent, module: &Module) -> Completion<()> {
    if module.cyclic().status.get() == Status::Evaluated {
        return Ok(());
    }
    finish(agent, module, None)?;
    let mut exec_list = Vec::new();
    gather_available_ancestors(agent, module, &mut exec_list);
    exec_list.sort_by_key(|ancestor| ancestor.cyclic().async_evaluation_order.get());
    for ancestor in &exec_list {
        if ancestor.cyclic().status.get() == Status::Evaluated {
            continue;
        }
        if ancestor.cyclic().has_tla {
            execute_async_module(agent, ancestor)?;
        } else if let Err(abrupt) = ancestor.execute_module(agent, None) {
            async_module_execution_rejected(agent, ancestor, &abrupt.thrown().cloned().ok_or(abrupt)?)?;
        } else {
            finish(agent, ancestor, None)?;
        }
    }
    Ok(())
}

#[spec(operation, "AsyncModuleExecutionRejected"(module, error.value), "sec-async-module-execution-rejected")]
fn async_module_execution_rejected(agent: &mut Agent, module: &Module, error: &Thrown) -> Completion<()> {
    if module.cyclic().status.get() == Status::Evaluated {
        return Ok(());
    }
    finish(agent, module, Some(error))?;
    let ancestors = module.cyclic().async_parent_modules.borrow().clone();
    ancestors.iter().try_for_each(|ancestor| with_room(|| async_module_execution_rejected(agent, ancestor, error)))
}

/// Marks a module as evaluated, and tells whoever called Evaluate on it.
fn finish(agent: &mut Agent, module: &Module, error: Option<&Thrown>) -> Completion<()> {
    let cyclic = module.cyclic();
    cyclic.evaluation_error.replace(error.cloned());
    cyclic.async_evaluation_order.set(AsyncEvaluationOrder::Done);
    cyclic.status.set(Status::Evaluated);
    let Some(capability) = cyclic.top_level_capability.borrow().clone() else { return Ok(()) };
    capability.settle(agent, error.map_or(Ok(Value::Undefined), |error| Err(error.clone().into())))
}
