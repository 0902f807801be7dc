//! Whether an intrinsic of the current realm still has a built-in that it started with.

use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::builtin_function::{Behaviour, BuiltinFunction, Steps};
use crate::model::objects::{Object, ObjectKind};
use crate::model::types::PropertyKey;

#[inline]
pub(super) fn has_method(agent: &Agent, intrinsic: &Object, key: &PropertyKey, steps: Steps) -> bool {
    has(agent, intrinsic, key, &[steps], |slot| intrinsic.value_in_slot(slot)?.into_object())
}

#[inline]
pub(super) fn has_getter(agent: &Agent, intrinsic: &Object, key: &PropertyKey, steps: Steps) -> bool {
    has_one_of_getters(agent, intrinsic, key, &[steps])
}

#[inline]
pub(super) fn has_one_of_getters(agent: &Agent, intrinsic: &Object, key: &PropertyKey, steps: &[Steps]) -> bool {
    has(agent, intrinsic, key, steps, |slot| intrinsic.accessor_in_slot(slot, |it| it.get.clone()))
}

#[inline]
fn has(
    agent: &Agent,
    intrinsic: &Object,
    key: &PropertyKey,
    steps: &[Steps],
    function_in: impl Fn(usize) -> Option<Object>,
) -> bool {
    let runs_steps = |function: Object| match function.kind() {
        ObjectKind::Builtin(function) => steps.iter().any(|&it| runs(function, it)) && function.realm == *agent.realm(),
        _ => false,
    };
    intrinsic
        .find_slot(key)
        .is_some_and(|(slot, _)| intrinsic.is_unmade(slot) || function_in(slot).is_some_and(runs_steps))
}

/// Whether `builtin` is, in any realm, the method or getter that `owner` started with under `name`.
pub(super) fn is_method(builtin: &BuiltinFunction, owner: &Intrinsic, name: &str) -> bool {
    builtin.initial_name == name && owner.method(name).is_some_and(|steps| runs(builtin, steps))
}

#[inline]
fn runs(builtin: &BuiltinFunction, steps: Steps) -> bool {
    matches!(builtin.behaviour, Behaviour::Steps(own) if std::ptr::fn_addr_eq(own, steps))
}
