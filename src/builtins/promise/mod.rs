//! Promise objects (27.5).

mod capability;
mod reactions;
mod settling;

pub(crate) use capability::{PromiseCapability, new_promise_capability, promise_resolve};
pub(crate) use reactions::{Reaction, perform_promise_then, subscribe};
pub(crate) use settling::{PromiseData, PromiseState, create_resolving_functions};

use crate::execution::Intrinsic;
use crate::execution::intrinsic::{link, prototype};

pub(crate) static CONSTRUCTOR: Intrinsic = Intrinsic::constructor("Promise", 1, construct, &[prototype(&PROTOTYPE)]);
pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object("Promise.prototype", &[link("constructor", &CONSTRUCTOR)]);

/// <https://tc39.es/ecma262/#sec-promise-executor>
fn construct(
    agent: &mut crate::execution::Agent,
    arguments: &crate::objects::Arguments<'_>,
) -> crate::types::Completion<crate::types::Value> {
    let new_target = arguments.new_target.ok_or_else(|| agent.type_error("Promise must be called with 'new'"))?;
    let executor = crate::operations::require_callable(agent, &arguments[0])?;
    let kind = crate::objects::ObjectKind::slots(PromiseData::default());
    let promise = crate::objects::ordinary::ordinary_create_from_constructor(agent, new_target, &PROTOTYPE, kind)?;
    let (resolve, reject) = create_resolving_functions(agent, &promise);
    if let Err(abrupt) = executor.call(agent, crate::types::Value::UNDEFINED, &[resolve.into(), (&reject).into()]) {
        reject.call(agent, crate::types::Value::UNDEFINED, &[abrupt.catch()?])?;
    }
    Ok(promise.into())
}
