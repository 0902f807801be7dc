//! How a Node process ends, and the events with which `process` tells of that and of errors.

use std::cell::Cell;

use super::library::errors::{Code, invalid_type};
use super::library::process::{PROCESS, has_listener};
use crate::hosts::Error;
use crate::hosts::event_loop::uncaught::{self, Origin};
use crate::model::execution::Agent;
use crate::model::objects::error::ErrorData;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{invoke, to_number};
use crate::model::types::{Completion, Halt, Value, key};

#[derive(Default)]
pub(in crate::hosts) struct Lifetime {
    pub(in crate::hosts) exit_code: Cell<Option<i32>>,
    /// Whether `exit` has been emitted.
    is_over: Cell<bool>,
    /// Whether `process.exit` has ended the run.
    pub(in crate::hosts) has_exited: Cell<bool>,
}

/// Answers whether there was a listener.
fn emit(agent: &mut Agent, event: &str, arguments: &[Value]) -> Completion<bool> {
    if !has_listener(agent, event) {
        return Ok(false);
    }
    let process = agent.intrinsic(&PROCESS).into();
    invoke(agent, &process, key!("emit"), &[&[event.into()], arguments].concat()).map(|_| true)
}

/// What a listener throws is an uncaught exception like any other.
pub(in crate::hosts) fn emit_or_offer(agent: &mut Agent, event: &str, arguments: &[Value]) -> Result<bool, Error> {
    emit(agent, event, arguments).or_else(|abrupt| uncaught::offer(agent, abrupt.into(), Origin::Throw).map(|()| true))
}

/// Answers whether the run goes on.
pub(in crate::hosts) fn emit_uncaught(agent: &mut Agent, value: Value, origin: Origin) -> Completion<bool> {
    let origin = match origin {
        Origin::Throw => "uncaughtException",
        Origin::Promise => "unhandledRejection",
    };
    let arguments = [value, origin.into()];
    emit(agent, "uncaughtExceptionMonitor", &arguments)?;
    emit(agent, "uncaughtException", &arguments)
}

/// Answers whether the run goes on.
pub(in crate::hosts) fn emit_rejection(agent: &mut Agent, reason: &Value, promise: Object) -> Result<bool, Error> {
    if emit_or_offer(agent, "unhandledRejection", &[reason.clone(), promise.into()])? {
        return Ok(true);
    }
    if !["uncaughtException", "uncaughtExceptionMonitor"].iter().any(|event| has_listener(agent, event)) {
        return Ok(false);
    }
    let error = match reason.as_object().and_then(Object::slots::<ErrorData>) {
        Some(_) => reason.clone(),
        None => Code::UnhandledRejection.create(agent, format_args!("Nothing handled the rejection {reason}")).into(),
    };
    Ok(emit_uncaught(agent, error, Origin::Promise)?)
}

/// For when the loop has run dry. A listener may give it more to do.
pub(in crate::hosts) fn emit_before_exit(agent: &mut Agent) -> Result<bool, Error> {
    emit_or_offer(agent, "beforeExit", &[agent.exit_code().into()])
}

pub(in crate::hosts) fn emit_exit(agent: &mut Agent) -> Completion<bool> {
    if agent.host().lifetime.is_over.replace(true) {
        return Ok(false);
    }
    emit(agent, "exit", &[agent.exit_code().into()])
}

pub(super) fn exit(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    if !arguments.values.is_empty() {
        set_exit_code(agent, arguments)?;
    }
    emit_exit(agent)?;
    agent.host().lifetime.has_exited.set(true);
    Err(agent.meter.halt(Halt::Exited))
}

pub(super) fn exit_code(agent: &mut Agent, _: &Arguments<'_>) -> Completion<Value> {
    Ok(agent.host().lifetime.exit_code.get().map_or(Value::Undefined, Value::from))
}

pub(super) fn set_exit_code(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let given = &arguments[0];
    let code = match given.as_string() {
        _ if given.is_nullish() => None,
        Some(text) if !text.is_empty() => Some(to_number(agent, given)?),
        _ => Some(given.as_number().unwrap_or(f64::NAN)),
    };
    if code.is_some_and(|code| code.fract() != 0.0) {
        return Err(invalid_type(agent, "code", "an integer", given));
    }
    agent.host().lifetime.exit_code.set(code.map(|code| code as i64 as i32));
    Ok(Value::Undefined)
}
