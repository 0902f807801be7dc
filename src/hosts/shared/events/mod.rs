//! Events as the DOM defines them for targets that are in no tree, and the targets that Node and browsers share.

pub(in crate::hosts) mod abort;
pub(in crate::hosts) mod dispatch;
pub(in crate::hosts) mod event;
pub(in crate::hosts) mod kinds;
mod listeners;
pub(in crate::hosts) mod ports;
pub(in crate::hosts) mod target;

use crate::model::execution::Agent;
use crate::model::objects::{InternalSlots, Object};
use crate::model::operations::get;
use crate::model::types::{Completion, PropertyKey, Value};

/// `interface` comes with its article.
fn require<'a, T: InternalSlots>(agent: &Agent, value: &'a Value, interface: &str) -> Completion<&'a T> {
    value
        .as_object()
        .and_then(Object::slots)
        .ok_or_else(|| agent.type_error(format_args!("{value} is not {interface}")))
}

fn option(agent: &mut Agent, options: &Value, key: &PropertyKey) -> Completion<Value> {
    options.as_object().map_or(Ok(Value::Undefined), |options| get(agent, options, key))
}

fn flag(agent: &mut Agent, options: &Value, key: &PropertyKey) -> Completion<bool> {
    option(agent, options, key).map(|value| value.is_truthy())
}

fn or_null(object: Option<Object>) -> Value {
    object.map_or(Value::Null, Value::Object)
}
