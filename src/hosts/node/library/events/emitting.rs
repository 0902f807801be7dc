//! Calling an event's listeners, and what becomes of errors.

use super::listeners::{entry, registered};
use super::{assign, own_symbol, setting};
use crate::hosts::inspect::inspect;
use crate::hosts::node::library::arguments::is_error_instance;
use crate::hosts::node::library::errors::Code;
use crate::hosts::node::library::exports::closure;
use crate::hosts::node::library::process::next_tick;
use crate::model::builtins::symbol::registered_symbol;
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::operations::{call, get_v, invoke};
use crate::model::types::{Abrupt, Attributes, Completion, Value, key, name};

/// The key in the symbol registry of the method that takes a listener's rejection.
pub(super) const REJECTION: &str = "nodejs.rejection";

pub(super) fn emit(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (emitter, event) = (arguments.this, &arguments[0]);
    if event.is_same(&name!("error").into()) {
        let monitor = setting(agent.realm(), key!("errorMonitor"));
        if entry(agent, emitter, &monitor)?.is_some() {
            invoke(agent, emitter, key!("emit"), &[&[monitor], arguments.rest(1)].concat())?;
        }
        if entry(agent, emitter, event)?.is_none() {
            return Err(unhandled(agent, &arguments[1])?);
        }
    }
    let listeners = registered(agent, emitter, event)?;
    for listener in &listeners {
        let result = call(agent, listener, emitter, arguments.rest(1))?;
        if result.as_object().is_some() {
            capture_rejection(agent, arguments, &result)?;
        }
    }
    Ok((!listeners.is_empty()).into())
}

fn unhandled(agent: &mut Agent, reason: &Value) -> Completion<Abrupt> {
    if is_error_instance(agent, reason)? {
        return Ok(agent.throw(reason.clone()));
    }
    let error = Code::UnhandledError.create(agent, format!("Unhandled error. ({})", inspect(reason)));
    error.store_value(key!("context"), reason.clone(), Attributes::all());
    Ok(agent.throw(error))
}

fn capture_rejection(agent: &mut Agent, emission: &Arguments<'_>, result: &Value) -> Completion<()> {
    let captures = own_symbol(agent, key!("kCapture"))?;
    if get_v(agent, emission.this, &captures)?.is_truthy()
        && let Some(then) = get_v(agent, result, key!("then"))?.as_callable()
    {
        let on_rejected =
            closure(agent, (emission.this.clone(), emission.values.to_vec()), |agent, (emitter, values), it| {
                let report =
                    closure(agent, (emitter.clone(), [&it.values[..1.min(it.values.len())], values].concat()), report);
                next_tick(agent, report.into(), &[])
            });
        then.call(agent, result, &[Value::Undefined, on_rejected.into()])?;
    }
    Ok(())
}

/// `values` are the reason, the event and the event's arguments.
fn report(agent: &mut Agent, (emitter, values): &(Value, Vec<Value>), _: &Arguments<'_>) -> Completion<Value> {
    let key = registered_symbol(agent, REJECTION.into()).into();
    if let Some(handler) = get_v(agent, emitter, &key)?.as_callable() {
        return handler.call(agent, emitter, values);
    }
    // A listener for `error` that rejects must not be called again for that.
    let captures = own_symbol(agent, key!("kCapture"))?;
    assign(agent, emitter, &captures, false)?;
    let result = invoke(agent, emitter, key!("emit"), &["error".into(), values.first().cloned().unwrap_or_default()]);
    assign(agent, emitter, &captures, true)?;
    result
}
