//! Promise objects (27.5).

pub(crate) mod async_builtin;
mod capability;
mod combinators;
mod outcomes;
mod prototype;
mod reactions;
mod settling;

pub(crate) use self::prototype::PROTOTYPE;
pub(crate) use capability::{PromiseCapability, if_abrupt_reject_promise, new_promise_capability, promise_resolve};
pub(crate) use reactions::{perform_promise_then, perform_promise_then_resuming};
pub(crate) use settling::{PromiseData, PromiseState, create_resolving_functions, host_promise_rejection_tracker};

use crate::model::events::{builtin, spec};
use crate::model::execution::intrinsic::{method, prototype, species};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::{ordinary_create_from_constructor, ordinary_object};
use crate::model::objects::{Arguments, ObjectKind};
use crate::model::operations::{call, create_data_property_or_throw, require_callable, require_object};
use crate::model::types::{Completion, Value, key};

/// <https://tc39.es/ecma262/#sec-properties-of-the-promise-constructor>
pub(crate) static CONSTRUCTOR: Intrinsic = Intrinsic::constructor(
    "Promise",
    1,
    construct,
    &[
        prototype(&PROTOTYPE),
        method("all", 1, combinators::all),
        method("allSettled", 1, combinators::all_settled),
        method("any", 1, combinators::any),
        method("race", 1, combinators::race),
        method("reject", 1, reject),
        method("resolve", 1, resolve),
        method("try", 1, attempt),
        method("withResolvers", 0, with_resolvers),
        species(species_getter),
    ],
);

#[spec(builtin, "Promise", "sec-promise-executor")]
fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let new_target = arguments.require_new(agent)?;
    let executor = require_callable(agent, &arguments[0])?;
    let promise =
        ordinary_create_from_constructor(agent, new_target, &PROTOTYPE, ObjectKind::slots(PromiseData::default()))?;
    let (resolve, reject) = create_resolving_functions(agent, &promise);
    if let Err(abrupt) = call(agent, executor, Value::UNDEFINED, &[resolve.into(), (&reject).into()]) {
        call(agent, &reject, Value::UNDEFINED, &[abrupt.catch()?])?;
    }
    Ok(promise.into())
}

#[spec(builtin, "Promise.reject", "sec-promise.reject")]
fn reject(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let capability = PromiseCapability::unshared(agent, arguments.this)?;
    capability.reject(agent, arguments[0].clone())?;
    Ok(capability.promise.into())
}

#[spec(builtin, "Promise.resolve", "sec-promise.resolve")]
fn resolve(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    promise_resolve(agent, require_object(agent, arguments.this)?, arguments[0].clone()).map(Value::Object)
}

#[spec(builtin, "Promise.try", "sec-promise.try")]
fn attempt(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let capability = PromiseCapability::unshared(agent, require_object(agent, arguments.this)?)?;
    let status = call(agent, &arguments[0], Value::UNDEFINED, arguments.rest(1));
    capability.settle(agent, status)?;
    Ok(capability.promise.into())
}

#[spec(builtin, "Promise.withResolvers", "sec-promise.withResolvers")]
fn with_resolvers(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let capability = new_promise_capability(agent, arguments.this)?;
    let (resolve, reject) = capability.functions(agent);
    let object = ordinary_object(agent);
    create_data_property_or_throw(agent, &object, key!("promise"), capability.promise.into())?;
    create_data_property_or_throw(agent, &object, key!("resolve"), resolve.into())?;
    create_data_property_or_throw(agent, &object, key!("reject"), reject.into())?;
    Ok(object.into())
}

#[spec(builtin, "get Promise [ %Symbol.species% ]", "sec-get-promise-%symbol.species%")]
pub(crate) fn species_getter(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(arguments.this.clone())
}
