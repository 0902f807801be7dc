//! An error's `stack`, and the three properties of `Error` that shape it. They follow V8.
//!
//! <https://v8.dev/docs/stack-trace-api>

use super::call_site::{create_call_site, describe_frame};
use crate::model::builtins::error::{self, frames_outside, summarize};
use crate::model::execution::intrinsic::{Extension, accessor, constant, method};
use crate::model::execution::{Agent, StackFrame};
use crate::model::objects::array::array_of;
use crate::model::objects::error::ErrorData;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{define_property_or_throw, get, refused_assignment, require_object};
use crate::model::types::{Attributes, Completion, PropertyDescriptor, Value, key, name};

const DEFAULT_LIMIT: usize = 10;
/// Bounds the cost of an error that is made at the bottom of a deep recursion.
const MAX_LIMIT: usize = 200;

pub(super) static CONSTRUCTOR: Extension = Extension {
    intrinsic: &error::CONSTRUCTOR,
    members: &[
        method("captureStackTrace", 2, capture_stack_trace),
        constant("stackTraceLimit", DEFAULT_LIMIT as f64).with(Attributes::all()),
    ],
};

pub(super) static PROTOTYPE: Extension =
    Extension { intrinsic: &error::PROTOTYPE, members: &[accessor("stack", get_stack, set_stack)] };

/// `Error.stackTraceLimit`, which is read without running a getter.
pub(in crate::hosts) fn limit(agent: &Agent) -> usize {
    let constructor = agent.realm().existing_intrinsic(&error::CONSTRUCTOR);
    match constructor.and_then(|constructor| constructor.stored_property(key!("stackTraceLimit"))) {
        Some(limit) => limit.data_value().and_then(Value::as_number).map_or(0, |limit| (limit as usize).min(MAX_LIMIT)),
        None => DEFAULT_LIMIT,
    }
}

/// What `Error.prepareStackTrace` makes of the frames. While it runs, stacks have the usual text.
fn prepare(agent: &mut Agent, error: &Value, frames: &[StackFrame]) -> Completion<Option<Value>> {
    let constructor = agent.realm().existing_intrinsic(&error::CONSTRUCTOR);
    let Some(constructor) = constructor.filter(|_| !agent.host().engine.is_preparing_stack_trace.get()) else {
        return Ok(None);
    };
    let function = get(agent, &constructor, key!("prepareStackTrace"))?;
    let Some(function) = function.as_callable() else { return Ok(None) };
    let sites = array_of(agent, frames.iter().map(|frame| create_call_site(agent, frame)));
    agent.host().engine.is_preparing_stack_trace.set(true);
    let stack = function.call(agent, &constructor.into(), &[error.clone(), sites.into()]);
    agent.host().engine.is_preparing_stack_trace.set(false);
    stack.map(Some)
}

fn render(agent: &mut Agent, error: &Value, frames: &[StackFrame]) -> Completion<Value> {
    let mut text = summarize(agent, error)?;
    for frame in frames {
        text = agent.concatenate(&[&text, &name!("\n    at ").into(), &describe_frame(agent, frame)?])?;
    }
    Ok(text.into())
}

fn get_stack(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let error = arguments.this.as_object();
    let Some((error, data)) = error.zip(error.and_then(Object::slots::<ErrorData>)) else {
        return Ok(Value::Undefined);
    };
    let Some(stack) = prepare(agent, arguments.this, &data.stack)? else {
        return render(agent, arguments.this, &data.stack);
    };
    // It is prepared once for an error, unless that is frozen.
    error.define_own_property(agent, key!("stack"), stack_property(stack.clone()))?;
    Ok(stack)
}

/// Leaves an own property that is not enumerable, so that an assigned stack stays out of JSON and `Object.keys`.
fn set_stack(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = require_object(agent, arguments.this)?;
    if agent.realm().is_intrinsic(object, &error::PROTOTYPE) {
        return Err(refused_assignment(agent, object, arguments.this, key!("stack")));
    }
    define_stack(agent, object, arguments[0].clone())
}

fn capture_stack_trace(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = require_object(agent, &arguments[0])?;
    let frames = frames_outside(agent, arguments[1].as_callable().unwrap_or(arguments.function));
    let stack = prepare(agent, &arguments[0], &frames)?.map_or_else(|| render(agent, &arguments[0], &frames), Ok)?;
    define_stack(agent, object, stack)
}

fn stack_property(stack: Value) -> PropertyDescriptor {
    PropertyDescriptor::data(stack, Attributes::NON_ENUMERABLE)
}

fn define_stack(agent: &mut Agent, object: &Object, stack: Value) -> Completion<Value> {
    define_property_or_throw(agent, object, key!("stack"), stack_property(stack)).map(|()| Value::Undefined)
}
