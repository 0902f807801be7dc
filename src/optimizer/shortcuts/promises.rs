//! Promises without the functions that no program could get hold of.

use crate::model::builtins::promise::{CONSTRUCTOR, PROTOTYPE, PromiseCapability, PromiseData};
use crate::model::execution::Agent;
use crate::model::execution::coroutine::{Coroutine, Resumption};
use crate::model::machine::resume_after_await;
use crate::model::objects::{Object, ObjectKind};
use crate::model::types::Completion;

#[inline]
pub(crate) fn bare_capability(agent: &Agent, constructor: Option<&Object>) -> Option<Completion<PromiseCapability>> {
    agent.realm().is_intrinsic(constructor?, &CONSTRUCTOR).then(|| {
        let promise = Object::inheriting(agent, &PROTOTYPE, ObjectKind::slots(PromiseData::default()));
        Ok(PromiseCapability { promise, functions: None })
    })
}

#[inline]
pub(crate) fn resume_without_closure(
    agent: &mut Agent,
    coroutine: &Coroutine,
    resumption: Resumption,
) -> Option<Completion<()>> {
    Some(resume_after_await(agent, coroutine, resumption))
}
