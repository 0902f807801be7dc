//! `EventTarget`, `Event` and `CustomEvent`, as the DOM defines them for targets that are in no tree.

pub(in crate::hosts) mod event;
pub(in crate::hosts) mod target;

use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::ordinary_create_from_constructor;
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind};
use crate::model::operations::{get, to_boolean};
use crate::model::types::{Completion, PropertyKey, Value};

fn instantiate(
    agent: &mut Agent,
    arguments: &Arguments<'_>,
    prototype: &'static Intrinsic,
    slots: impl InternalSlots,
) -> Completion<Value> {
    let Some(new_target) = arguments.new_target else {
        return Err(agent.type_error(format_args!("{} must be called with 'new'", arguments.function.function_name())));
    };
    ordinary_create_from_constructor(agent, new_target, prototype, ObjectKind::slots(slots)).map(Value::Object)
}

fn require<'a, T: InternalSlots>(agent: &Agent, value: &'a Value, interface: &str) -> Completion<&'a T> {
    value
        .as_object()
        .and_then(Object::slots)
        .ok_or_else(|| agent.type_error(format_args!("{value} is not an {interface}")))
}

fn option(agent: &mut Agent, options: &Value, key: &PropertyKey) -> Completion<Value> {
    options.as_object().map_or(Ok(Value::Undefined), |options| get(agent, options, key))
}

fn flag(agent: &mut Agent, options: &Value, key: &PropertyKey) -> Completion<bool> {
    option(agent, options, key).map(|value| to_boolean(&value))
}
