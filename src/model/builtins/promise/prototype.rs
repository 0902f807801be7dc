//! `Promise.prototype` (27.5.5).

use super::settling::if_promise;
use super::{CONSTRUCTOR, PromiseCapability, perform_promise_then, promise_resolve};
use crate::model::events::{builtin, closure, spec};
use crate::model::execution::intrinsic::{link, method, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::builtin_function::{Behaviour, create_builtin_function};
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{call, if_callable, invoke, require_object, species_constructor};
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

#[spec(builtin, "Promise.prototype.then", "sec-promise.prototype.then")]
fn then(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let Some(promise) = if_promise(agent, arguments.this) else {
        return Err(agent.type_error(format_args!("{} is not a Promise", arguments.this)));
    };
    let constructor = species_constructor(agent, promise, agent.intrinsic(&CONSTRUCTOR))?;
    let result_capability = PromiseCapability::unshared(agent, &constructor)?;
    Ok(perform_promise_then(agent, promise, &arguments[0], &arguments[1], Some(result_capability)))
}

#[spec(builtin, "Promise.prototype.catch", "sec-promise.prototype.catch")]
fn catch(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    invoke(agent, arguments.this, key!("then"), &[Value::Undefined, arguments[0].clone()])
}

#[spec(builtin, "Promise.prototype.finally", "sec-promise.prototype.finally")]
fn finally(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let promise = require_object(agent, arguments.this)?;
    let constructor = species_constructor(agent, promise, agent.intrinsic(&CONSTRUCTOR))?;
    let Some(on_finally) = if_callable(agent, &arguments[0]) else {
        return invoke(agent, arguments.this, key!("then"), &[arguments[0].clone(), arguments[0].clone()]);
    };
    let captures = (on_finally.clone(), constructor);
    let then_finally = create_builtin_function(agent, Behaviour::closure(captures.clone(), then_finally), 1, "");
    let catch_finally = create_builtin_function(agent, Behaviour::closure(captures, catch_finally), 1, "");
    invoke(agent, arguments.this, key!("then"), &[then_finally.into(), catch_finally.into()])
}

#[spec(closure, "Promise.prototype.finally"(arguments), "sec-promise.prototype.finally", "thenFinallyClosure")]
fn then_finally(agent: &mut Agent, captures: &(Object, Object), arguments: &Arguments<'_>) -> Completion<Value> {
    finally_and_then(agent, captures, Behaviour::closure(arguments[0].clone(), return_value))
}

#[spec(closure, "Promise.prototype.finally"(arguments), "sec-promise.prototype.finally", "catchFinallyClosure")]
fn catch_finally(agent: &mut Agent, captures: &(Object, Object), arguments: &Arguments<'_>) -> Completion<Value> {
    finally_and_then(agent, captures, Behaviour::closure(arguments[0].clone(), throw_reason))
}

/// Calls `on_finally`, waits for its result, and then lets `restore` give the original outcome again.
fn finally_and_then(
    agent: &mut Agent,
    (on_finally, constructor): &(Object, Object),
    restore: Behaviour,
) -> Completion<Value> {
    let result = call(agent, on_finally, Value::UNDEFINED, &[])?;
    let promise = promise_resolve(agent, constructor, result)?;
    let restore = create_builtin_function(agent, restore, 0, "");
    invoke(agent, &promise.into(), key!("then"), &[restore.into()])
}

#[spec(closure, "Promise.prototype.finally"(), "sec-promise.prototype.finally", "returnValue")]
fn return_value(agent: &mut Agent, value: &Value, _arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(value.clone())
}

#[spec(closure, "Promise.prototype.finally"(), "sec-promise.prototype.finally", "throwReason")]
fn throw_reason(agent: &mut Agent, reason: &Value, _arguments: &Arguments<'_>) -> Completion<Value> {
    Err(agent.throw(reason.clone()))
}
