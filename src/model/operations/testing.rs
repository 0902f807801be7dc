//! Testing a value (7.2.1 to 7.2.5).

use std::fmt::Display;

use crate::model::events::{Shown, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::objects::proxy::Proxy;
use crate::model::types::{Completion, Value};

/// A value, or one that is already known to be an object.
pub(crate) trait AnyValue: Shown + Display {
    fn object(&self) -> Option<&Object>;
}

impl AnyValue for Value {
    #[inline(always)]
    fn object(&self) -> Option<&Object> {
        self.as_object()
    }
}

impl AnyValue for Object {
    #[inline(always)]
    fn object(&self) -> Option<&Object> {
        Some(self)
    }
}

/// `what` names the operation that needs it, for the message.
#[spec(operation, "RequireObjectCoercible"(value), "sec-requireobjectcoercible")]
#[inline]
pub(crate) fn require_object_coercible(agent: &Agent, value: &Value, what: impl Display) -> Completion<()> {
    if value.is_nullish() { Err(agent.type_error(format_args!("Cannot {what} {value}"))) } else { Ok(()) }
}

#[spec(operation, "IsArray", "sec-isarray")]
pub(crate) fn is_array(agent: &Agent, value: &Value) -> Completion<bool> {
    let Some(mut object) = value.as_object().cloned() else { return Ok(false) };
    // A loop, since proxies can wrap each other to any depth.
    while let Some(proxy) = object.slots::<Proxy>() {
        object = proxy.validate_non_revoked_proxy(agent, &object)?.0;
    }
    Ok(object.as_array().is_some())
}

#[spec(operation, "IsCallable", "sec-iscallable")]
#[inline(always)]
pub(crate) fn is_callable(agent: &Agent, value: &impl AnyValue) -> bool {
    value.object().is_some_and(Object::is_callable)
}

#[spec(operation, "IsConstructor", "sec-isconstructor")]
#[inline(always)]
pub(crate) fn is_constructor(agent: &Agent, value: &impl AnyValue) -> bool {
    value.object().is_some_and(Object::is_constructor)
}

#[spec(operation, "IsExtensible", "sec-isextensible-o")]
#[inline(always)]
pub(crate) fn is_extensible(agent: &mut Agent, object: &Object) -> Completion<bool> {
    object.is_extensible(agent)
}

/// The function, if IsCallable says that it is one.
#[inline(always)]
pub(crate) fn if_callable<'a>(agent: &Agent, value: &'a impl AnyValue) -> Option<&'a Object> {
    if is_callable(agent, value) { value.object() } else { None }
}

/// The constructor, if IsConstructor says that it is one.
#[inline(always)]
pub(crate) fn if_constructor<'a>(agent: &Agent, value: &'a impl AnyValue) -> Option<&'a Object> {
    if is_constructor(agent, value) { value.object() } else { None }
}

/// The function, or a TypeError if IsCallable says no.
#[inline]
pub(crate) fn require_callable<'a>(agent: &Agent, value: &'a Value) -> Completion<&'a Object> {
    if_callable(agent, value).ok_or_else(|| agent.not_a_function(value))
}

/// The constructor, or a TypeError if IsConstructor says no.
#[inline]
pub(crate) fn require_constructor<'a>(agent: &Agent, value: &'a Value) -> Completion<&'a Object> {
    if_constructor(agent, value).ok_or_else(|| agent.not_a_constructor(value))
}

/// The object that `value` is, or a TypeError.
#[inline]
pub(crate) fn require_object<'a>(agent: &Agent, value: &'a Value) -> Completion<&'a Object> {
    value.as_object().ok_or_else(|| agent.type_error(format_args!("{value} is not an object")))
}

/// The prototype that `value` stands for, or a TypeError.
pub(crate) fn require_prototype(agent: &Agent, value: &Value) -> Completion<Option<Object>> {
    match value {
        Value::Object(_) | Value::Null => Ok(value.as_object().cloned()),
        _ => Err(agent.type_error(format_args!("A prototype must be an object or null, not {value}"))),
    }
}
