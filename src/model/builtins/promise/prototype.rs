//! `Promise.prototype` (27.5.5).

use super::{CONSTRUCTOR, PromiseCapability, PromiseData, perform_promise_then, promise_resolve};
use crate::model::execution::intrinsic::{link, method, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::builtin_function::{Behaviour, new_builtin_function};
use crate::model::objects::ordinary::require_internal_slot;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{invoke, require_object, species_constructor};
use crate::model::types::{Completion, Value, key};

/// <https://tc39.es/ecma262/#sec-properties-of-the-promise-prototype-object>
pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "Promise.prototype",
    &[
        link("constructor", &CONSTRUCTOR),
        method("then", 2, then),
        method("catch", 1, catch),
        method("finally", 1, finally),
        to_string_tag("Promise"),
    ],
);

/// <https://tc39.es/ecma262/#sec-promise.prototype.then>
fn then(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (promise, _) = require_internal_slot::<PromiseData>(agent, arguments.this, "a Promise")?;
    let constructor = species_constructor(agent, promise, agent.intrinsic(&CONSTRUCTOR))?;
    let capability = PromiseCapability::unshared(agent, &constructor)?;
    let result = capability.promise.clone();
    perform_promise_then(agent, promise, &arguments[0], &arguments[1], Some(capability));
    Ok(result.into())
}

/// <https://tc39.es/ecma262/#sec-promise.prototype.catch>
fn catch(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    invoke(agent, arguments.this, key!("then"), &[Value::Undefined, arguments[0].clone()])
}

/// <https://tc39.es/ecma262/#sec-promise.prototype.finally>
fn finally(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let promise = require_object(agent, arguments.this)?;
    let constructor = species_constructor(agent, promise, agent.intrinsic(&CONSTRUCTOR))?;
    let Some(on_finally) = arguments[0].as_callable() else {
        return invoke(agent, arguments.this, key!("then"), &[arguments[0].clone(), arguments[0].clone()]);
    };
    let captures = (on_finally.clone(), constructor);
    let then_finally = Behaviour::closure(captures.clone(), |agent, captures, arguments| {
        run_finally(agent, captures, Behaviour::closure(arguments[0].clone(), |_, value, _| Ok(value.clone())))
    });
    let catch_finally = Behaviour::closure(captures, |agent, captures, arguments| {
        run_finally(
            agent,
            captures,
            Behaviour::closure(arguments[0].clone(), |agent, reason, _| Err(agent.throw(reason.clone()))),
        )
    });
    let handlers = [then_finally, catch_finally].map(|handler| new_builtin_function(agent, handler, 1, "").into());
    invoke(agent, arguments.this, key!("then"), &handlers)
}

/// Calls `on_finally`, waits for its result, and then lets `restore` give the original outcome again.
fn run_finally(
    agent: &mut Agent,
    (on_finally, constructor): &(Object, Object),
    restore: Behaviour,
) -> Completion<Value> {
    let result = on_finally.call(agent, Value::UNDEFINED, &[])?;
    let promise = promise_resolve(agent, constructor, result)?;
    let restore = new_builtin_function(agent, restore, 0, "");
    invoke(agent, &promise.into(), key!("then"), &[restore.into()])
}
