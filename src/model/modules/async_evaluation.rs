//! Modules that await at their top level, and the modules that wait for them.

use super::Module;
use super::cyclic::{AsyncEvaluationOrder, Status};
use crate::ground::native_stack::with_room;
use crate::model::builtins::promise::{PromiseCapability, perform_promise_then};
use crate::model::execution::Agent;
use crate::model::objects::builtin_function::{Behaviour, new_builtin_function};
use crate::model::types::{Completion, Thrown, Value};

/// <https://tc39.es/ecma262/#sec-execute-async-module>
#[doc(alias = "ExecuteAsyncModule")]
pub(super) fn execute_async_module(agent: &mut Agent, module: &Module) -> Completion<()> {
    let capability = PromiseCapability::intrinsic(agent)?;
    let fulfilled = Behaviour::closure(module.clone(), |agent, module, _| {
        async_module_execution_fulfilled(agent, module).map(|()| Value::Undefined)
    });
    let on_fulfilled = new_builtin_function(agent, fulfilled, 0, "").into();
    let rejected = Behaviour::closure(module.clone(), |agent, module, arguments| {
        let error = Thrown { value: arguments[0].clone(), location: None };
        async_module_execution_rejected(agent, module, &error).map(|()| Value::Undefined)
    });
    let on_rejected = new_builtin_function(agent, rejected, 0, "").into();
    perform_promise_then(agent, &capability.promise, &on_fulfilled, &on_rejected, None);
    module.execute_module(agent, Some(capability))
}

/// A module is in `exec_list` just when it has no pending dependency, so the list is never searched.
///
/// <https://tc39.es/ecma262/#sec-gather-available-ancestors>
#[doc(alias = "GatherAvailableAncestors")]
fn gather_available_ancestors(module: &Module, exec_list: &mut Vec<Module>) {
    for ancestor in module.cyclic().async_parent_modules.borrow().iter() {
        let pending = &ancestor.cyclic().pending_async_dependencies;
        if pending.get() > 0 && ancestor.cycle_root().evaluation_error().is_none() {
            pending.update(|count| count - 1);
            if pending.get() == 0 {
                exec_list.push(ancestor.clone());
                if !ancestor.cyclic().has_tla {
                    with_room(|| gather_available_ancestors(ancestor, exec_list));
                }
            }
        }
    }
}

/// <https://tc39.es/ecma262/#sec-async-module-execution-fulfilled>
#[doc(alias = "AsyncModuleExecutionFulfilled")]
fn async_module_execution_fulfilled(agent: &mut Agent, module: &Module) -> Completion<()> {
    if module.cyclic().status.get() == Status::Evaluated {
        return Ok(());
    }
    finish(agent, module, None)?;
    let mut exec_list = Vec::new();
    gather_available_ancestors(module, &mut exec_list);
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

/// <https://tc39.es/ecma262/#sec-async-module-execution-rejected>
#[doc(alias = "AsyncModuleExecutionRejected")]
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
