//! Whatever holds a value without keeping it alive (9.9 to 9.13, 24.3, 24.4 and 26).

pub(crate) mod collections;
pub(crate) mod finalization_registry;
pub(crate) mod weak_ref;

use super::symbol::key_for_symbol;
use crate::ground::heap::{Tracer, WeakGc};
use crate::model::events::{operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::{Object, ObjectData};
use crate::model::types::{Completion, Symbol, SymbolData, Value};

/// What the host does once a script or a job has run to its end.
pub(crate) fn finish_job(agent: &Agent) {
    if weak_ref::has_kept_objects(agent) {
        weak_ref::clear_kept_objects(agent);
    }
    finalization_registry::enqueue_cleanup_jobs(agent);
}

/// An object or a symbol that is held weakly.
#[derive(Clone)]
enum WeakValue {
    Object(WeakGc<ObjectData>),
    Symbol(WeakGc<SymbolData>),
}

/// Tells a value from every other one, for as long as a [`WeakValue`] for it exists.
type Identity = usize;

fn identity(value: &Value) -> Option<Identity> {
    match value {
        Value::Object(object) => Some(object.0.address()),
        Value::Symbol(symbol) => Some(symbol.0.address()),
        _ => None,
    }
}

#[spec(operation, "CanBeHeldWeakly", "sec-canbeheldweakly")]
#[inline]
fn can_be_held_weakly(agent: &Agent, value: &Value) -> bool {
    match value {
        Value::Object(_) => true,
        Value::Symbol(symbol) => key_for_symbol(agent, symbol).is_none(),
        _ => false,
    }
}

impl WeakValue {
    /// A TypeError if CanBeHeldWeakly says no.
    fn require(agent: &Agent, value: &Value) -> Completion<(Identity, WeakValue)> {
        match (can_be_held_weakly(agent, value), value) {
            (true, Value::Object(object)) => Ok((object.0.address(), WeakValue::Object(object.0.downgrade()))),
            (true, Value::Symbol(symbol)) => Ok((symbol.0.address(), WeakValue::Symbol(symbol.0.downgrade()))),
            _ => Err(agent.type_error(format_args!(
                "{value} cannot be held weakly: it must be an object, or a symbol that is not registered"
            ))),
        }
    }

    /// `None` is ~empty~.
    ///
    /// <https://tc39.es/ecma262/#sec-weakref-execution>
    fn get(&self) -> Option<Value> {
        match self {
            WeakValue::Object(object) => object.upgrade().map(|object| Object(object).into()),
            WeakValue::Symbol(symbol) => symbol.upgrade().map(|symbol| Symbol(symbol).into()),
        }
    }

    fn is_empty(&self) -> bool {
        self.get().is_none()
    }

    /// Traces a value that is reachable only while this one is.
    fn trace_dependent(&self, value: &Value, tracer: &mut Tracer) {
        match self {
            WeakValue::Object(object) => tracer.visit_ephemeron(object.upgrade().as_ref(), value),
            WeakValue::Symbol(symbol) => tracer.visit_ephemeron(symbol.upgrade().as_ref(), value),
        }
    }
}
