//! The functions of `Object` that lock an object, or ask whether it is locked.

use crate::model::execution::Agent;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{IntegrityLevel, set_integrity_level, test_integrity_level};
use crate::model::types::{Completion, Value};

/// Passes a primitive through, and throws if an object refuses.
fn lock(
    agent: &mut Agent,
    value: &Value,
    verb: &str,
    steps: fn(&mut Agent, &Object) -> Completion<bool>,
) -> Completion<Value> {
    if let Value::Object(object) = value
        && !steps(agent, object)?
    {
        return Err(agent.type_error(format_args!("Cannot {verb} {object}")));
    }
    Ok(value.clone())
}

/// <https://tc39.es/ecma262/#sec-object.freeze>
pub(super) fn freeze(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    lock(agent, &arguments[0], "freeze", |agent, object| set_integrity_level(agent, object, IntegrityLevel::Frozen))
}

/// <https://tc39.es/ecma262/#sec-object.seal>
pub(super) fn seal(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    lock(agent, &arguments[0], "seal", |agent, object| set_integrity_level(agent, object, IntegrityLevel::Sealed))
}

/// <https://tc39.es/ecma262/#sec-object.preventextensions>
pub(super) fn prevent_extensions(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    lock(agent, &arguments[0], "prevent extensions of", |agent, object| object.prevent_extensions(agent))
}

/// <https://tc39.es/ecma262/#sec-object.isextensible>
pub(super) fn is_extensible(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    arguments[0].as_object().map_or(Ok(false), |object| object.is_extensible(agent)).map(Value::from)
}

/// <https://tc39.es/ecma262/#sec-object.isfrozen>
pub(super) fn is_frozen(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    has_level(agent, &arguments[0], IntegrityLevel::Frozen)
}

/// <https://tc39.es/ecma262/#sec-object.issealed>
pub(super) fn is_sealed(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    has_level(agent, &arguments[0], IntegrityLevel::Sealed)
}

fn has_level(agent: &mut Agent, value: &Value, level: IntegrityLevel) -> Completion<Value> {
    value.as_object().map_or(Ok(true), |object| test_integrity_level(agent, object, level)).map(Value::from)
}
