//! The functions of `Object` that lock an object, or ask whether it is locked.

use crate::model::events::{builtin, spec};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::operations;
use crate::model::operations::{IntegrityLevel, set_integrity_level, test_integrity_level};
use crate::model::types::{Completion, Value};

#[spec(builtin, "Object.freeze", "sec-object.freeze")]
pub(super) fn freeze(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let Value::Object(object) = &arguments[0] else { return Ok(arguments[0].clone()) };
    if !set_integrity_level(agent, object, IntegrityLevel::Frozen)? {
        return Err(agent.type_error(format_args!("Cannot freeze {object}")));
    }
    Ok(object.into())
}

#[spec(builtin, "Object.seal", "sec-object.seal")]
pub(super) fn seal(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let Value::Object(object) = &arguments[0] else { return Ok(arguments[0].clone()) };
    if !set_integrity_level(agent, object, IntegrityLevel::Sealed)? {
        return Err(agent.type_error(format_args!("Cannot seal {object}")));
    }
    Ok(object.into())
}

#[spec(builtin, "Object.preventExtensions", "sec-object.preventextensions")]
pub(super) fn prevent_extensions(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let Value::Object(object) = &arguments[0] else { return Ok(arguments[0].clone()) };
    if !object.prevent_extensions(agent)? {
        return Err(agent.type_error(format_args!("Cannot prevent extensions of {object}")));
    }
    Ok(object.into())
}

#[spec(builtin, "Object.isExtensible", "sec-object.isextensible")]
pub(super) fn is_extensible(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let Value::Object(object) = &arguments[0] else { return Ok(Value::False) };
    operations::is_extensible(agent, object).map(Value::from)
}

#[spec(builtin, "Object.isFrozen", "sec-object.isfrozen")]
pub(super) fn is_frozen(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let Value::Object(object) = &arguments[0] else { return Ok(Value::True) };
    test_integrity_level(agent, object, IntegrityLevel::Frozen).map(Value::from)
}

#[spec(builtin, "Object.isSealed", "sec-object.issealed")]
pub(super) fn is_sealed(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let Value::Object(object) = &arguments[0] else { return Ok(Value::True) };
    test_integrity_level(agent, object, IntegrityLevel::Sealed).map(Value::from)
}
