//! `stack` and `Error.captureStackTrace`, which the specification lacks and programs rely on. The text is as in V8.

use super::{PROTOTYPE, summarize};
use crate::model::execution::{Agent, StackFrame};
use crate::model::objects::error::ErrorData;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{define_property_or_throw, refused_assignment, require_object};
use crate::model::types::{Attributes, Completion, PropertyDescriptor, Value, key, name};

/// The frames below the innermost call of `function` or, if it is not running, below the running built-in.
pub(super) fn frames_outside(agent: &Agent, function: &Object) -> Vec<StackFrame> {
    /// Bounds the cost of an error that is made at the bottom of a deep recursion.
    const MAX_SKIPPED: usize = 64;
    let mut innermost = agent.stack().iter().enumerate().rev().take(MAX_SKIPPED);
    let call = innermost.find(|(_, context)| context.function() == Some(function));
    agent.stack.frames_below(call.map_or(agent.stack().len().saturating_sub(1), |(depth, _)| depth))
}

fn render(agent: &mut Agent, error: &Value, frames: &[StackFrame]) -> Completion<Value> {
    let mut text = summarize(agent, error)?;
    for frame in frames {
        let place = frame.location.as_ref().map_or_else(|| "<anonymous>".to_owned(), ToString::to_string);
        let place = if frame.name.is_empty() { place } else { format!(" ({place})") };
        text = agent.concatenate(&[&text, &name!("\n    at ").into(), &frame.name, &place.into()])?;
    }
    Ok(text.into())
}

pub(super) fn get_stack(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let data = arguments.this.as_object().and_then(Object::slots::<ErrorData>);
    data.map_or(Ok(Value::Undefined), |data| render(agent, arguments.this, &data.stack))
}

/// Leaves an own property that is not enumerable, so that an assigned stack stays out of JSON and `Object.keys`.
pub(super) fn set_stack(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = require_object(agent, arguments.this)?;
    if agent.realm().is_intrinsic(object, &PROTOTYPE) {
        return Err(refused_assignment(agent, object, arguments.this, key!("stack")));
    }
    define_stack(agent, object, arguments[0].clone())
}

pub(super) fn capture_stack_trace(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = require_object(agent, &arguments[0])?;
    let frames = frames_outside(agent, arguments[1].as_callable().unwrap_or(arguments.function));
    let stack = render(agent, &arguments[0], &frames)?;
    define_stack(agent, object, stack)
}

fn define_stack(agent: &mut Agent, object: &Object, stack: Value) -> Completion<Value> {
    define_property_or_throw(
        agent,
        object,
        key!("stack"),
        PropertyDescriptor::data(stack, Attributes::NON_ENUMERABLE),
    )?;
    Ok(Value::Undefined)
}
