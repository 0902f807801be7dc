//! Error objects (20.5).

use crate::model::events::{builtin, operation, spec};
use crate::model::execution::intrinsic::{link, method, prototype, text};
use crate::model::execution::{Agent, Intrinsic, StackFrame};
use crate::model::objects::array::create_array_from_list;
use crate::model::objects::error::ErrorData;
use crate::model::objects::ordinary::ordinary_create_from_constructor;
use crate::model::objects::{Arguments, Object, ObjectKind};
use crate::model::operations;
use crate::model::operations::{
    IteratorKind, create_non_enumerable_data_property_or_throw, define_property_or_throw, get, get_iterator,
    has_property, require_object,
};
use crate::model::types::{Attributes, Certain, Completion, JsString, PropertyDescriptor, PropertyKey, Value, key};

/// <https://tc39.es/ecma262/#sec-properties-of-the-error-constructor>
pub(crate) static CONSTRUCTOR: Intrinsic =
    Intrinsic::constructor("Error", 1, error, &[prototype(&PROTOTYPE), method("isError", 1, is_error)]);

/// <https://tc39.es/ecma262/#sec-properties-of-the-error-prototype-object>
pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "Error.prototype",
    &[link("constructor", &CONSTRUCTOR), text("name", "Error"), text("message", ""), method("toString", 0, to_string)],
);

/// <https://tc39.es/ecma262/#sec-nativeerror-object-structure>
macro_rules! error_types {
    ($($name:literal: $constructor:ident, $prototype:ident, $length:literal, $steps:ident;)*) => {$(
        pub(crate) static $constructor: Intrinsic = Intrinsic::constructor(
            $name,
            $length,
            |agent, arguments| $steps(agent, arguments, &$prototype),
            &[prototype(&$prototype)],
        )
        .inheriting(&CONSTRUCTOR);

        pub(crate) static $prototype: Intrinsic = Intrinsic::object(
            concat!($name, ".prototype"),
            &[link("constructor", &$constructor), text("name", $name), text("message", "")],
        )
        .inheriting(&PROTOTYPE);
    )*};
}

error_types! {
    "EvalError": EVAL_ERROR, EVAL_ERROR_PROTOTYPE, 1, native_error;
    "RangeError": RANGE_ERROR, RANGE_ERROR_PROTOTYPE, 1, native_error;
    "ReferenceError": REFERENCE_ERROR, REFERENCE_ERROR_PROTOTYPE, 1, native_error;
    "SyntaxError": SYNTAX_ERROR, SYNTAX_ERROR_PROTOTYPE, 1, native_error;
    "TypeError": TYPE_ERROR, TYPE_ERROR_PROTOTYPE, 1, native_error;
    "URIError": URI_ERROR, URI_ERROR_PROTOTYPE, 1, native_error;
    "AggregateError": AGGREGATE_ERROR, AGGREGATE_ERROR_PROTOTYPE, 2, aggregate_error;
    "SuppressedError": SUPPRESSED_ERROR, SUPPRESSED_ERROR_PROTOTYPE, 3, suppressed_error;
}

/// The frames below the innermost call of `function` or, if it is not running, below the running built-in.
pub(crate) fn frames_outside(agent: &Agent, function: &Object) -> Vec<StackFrame> {
    /// Bounds the cost of an error that is made at the bottom of a deep recursion.
    const MAX_SKIPPED: usize = 64;
    let mut innermost = agent.stack().iter().enumerate().rev().take(MAX_SKIPPED);
    let call = innermost.find(|(_, context)| context.function() == Some(function));
    agent.frames_below(call.map_or(agent.stack().len().saturating_sub(1), |(depth, _)| depth))
}

/// Steps 1 to 3 of every error constructor.
fn create_with_message(
    agent: &mut Agent,
    arguments: &Arguments<'_>,
    prototype: &'static Intrinsic,
    message: &Value,
) -> Completion<Object> {
    let new_target = arguments.new_target.unwrap_or(arguments.function);
    let data = ErrorData::new(frames_outside(agent, new_target));
    let error = ordinary_create_from_constructor(agent, new_target, prototype, ObjectKind::slots(data))?;
    if !message.is_undefined() {
        let message = operations::to_string(agent, message)?;
        create_non_enumerable_data_property_or_throw(agent, &error, key!("message"), message.into());
    }
    Ok(error)
}

#[spec(builtin, "Error", "sec-error-message")]
fn error(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let error = create_with_message(agent, arguments, &PROTOTYPE, &arguments[0])?;
    install_error_cause(agent, &error, &arguments[1])?;
    Ok(error.into())
}

#[spec(builtin, "_NativeError_"(arguments), "sec-nativeerror")]
fn native_error(agent: &mut Agent, arguments: &Arguments<'_>, prototype: &'static Intrinsic) -> Completion<Value> {
    let error = create_with_message(agent, arguments, prototype, &arguments[0])?;
    install_error_cause(agent, &error, &arguments[1])?;
    Ok(error.into())
}

#[spec(builtin, "AggregateError"(arguments), "sec-aggregate-error")]
fn aggregate_error(agent: &mut Agent, arguments: &Arguments<'_>, prototype: &'static Intrinsic) -> Completion<Value> {
    let error = create_with_message(agent, arguments, prototype, &arguments[1])?;
    install_error_cause(agent, &error, &arguments[2])?;
    let errors_list = get_iterator(agent, &arguments[0], IteratorKind::Sync)?.into_list(agent)?;
    let errors = PropertyDescriptor::data(create_array_from_list(agent, errors_list), Attributes::NON_ENUMERABLE);
    define_property_or_throw(agent, &error, key!("errors"), errors).certainly();
    Ok(error.into())
}

#[spec(builtin, "SuppressedError"(arguments), "sec-suppressederror")]
fn suppressed_error(agent: &mut Agent, arguments: &Arguments<'_>, prototype: &'static Intrinsic) -> Completion<Value> {
    let error = create_with_message(agent, arguments, prototype, &arguments[2])?;
    create_non_enumerable_data_property_or_throw(agent, &error, key!("error"), arguments[0].clone());
    create_non_enumerable_data_property_or_throw(agent, &error, key!("suppressed"), arguments[1].clone());
    Ok(error.into())
}

#[spec(operation, "InstallErrorCause", "sec-installerrorcause")]
fn install_error_cause(agent: &mut Agent, error: &Object, options: &Value) -> Completion<()> {
    if let Value::Object(options) = options
        && has_property(agent, options, key!("cause"))?
    {
        let cause = get(agent, options, key!("cause"))?;
        create_non_enumerable_data_property_or_throw(agent, error, key!("cause"), cause);
    }
    Ok(())
}

#[spec(builtin, "Error.isError", "sec-error.iserror")]
fn is_error(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(arguments[0].as_object().is_some_and(|object| object.slots::<ErrorData>().is_some()).into())
}

#[spec(builtin, "Error.prototype.toString", "sec-error.prototype.tostring")]
fn to_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    summarize(agent, arguments.this).map(Value::String)
}

/// The steps of `Error.prototype.toString`, with which a host also heads a stack trace.
pub(crate) fn summarize(agent: &mut Agent, error: &Value) -> Completion<JsString> {
    let error = require_object(agent, error)?;
    let mut part = |key: &PropertyKey, default: &str| match get(agent, error, key)? {
        Value::Undefined => Ok(default.into()),
        value => operations::to_string(agent, &value),
    };
    let (name, message) = (part(key!("name"), "Error")?, part(key!("message"), "")?);
    let separator = if name.is_empty() || message.is_empty() { "" } else { ": " };
    agent.concatenate(&[&name, &separator.into(), &message])
}
