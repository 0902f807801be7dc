//! Promises that Rust settles or looks at.

use super::Error;

use super::values::make;
use crate::model::builtins::promise::{self, CONSTRUCTOR, PromiseData, new_promise_capability};
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::types::Value;

/// How far a promise has got.
#[derive(Clone, Debug)]
pub enum PromiseState {
    /// It has not settled, though it may be following another promise.
    Pending,
    /// It has this value.
    Fulfilled(Value),
    /// It has this reason.
    Rejected(Value),
}

/// Settles a promise of [`Agent::create_promise`]. If this is dropped instead, the promise stays pending.
#[derive(Debug)]
#[must_use]
pub struct Resolver {
    resolve: Value,
    reject: Value,
}

impl Resolver {
    /// Fulfills the promise with `value` or, if that is a thenable, makes it follow that. Then the microtasks run.
    pub fn resolve(self, agent: &mut Agent, value: impl Into<Value>) -> Result<(), Error> {
        agent.call(&self.resolve, Value::UNDEFINED, &[value.into()]).map(drop)
    }

    /// Rejects the promise, and then the microtasks run. With no handler by then, it is an unhandled rejection.
    pub fn reject(self, agent: &mut Agent, reason: impl Into<Value>) -> Result<(), Error> {
        agent.call(&self.reject, Value::UNDEFINED, &[reason.into()]).map(drop)
    }
}

/// A promise's value or reason, unless it is pending.
pub(super) fn outcome(promise: &Object) -> Option<Result<Value, Value>> {
    let data = promise.slots::<PromiseData>()?;
    match data.state.get() {
        promise::PromiseState::Pending => None,
        promise::PromiseState::Fulfilled => Some(Ok(data.result.borrow().clone())),
        promise::PromiseState::Rejected => Some(Err(data.result.borrow().clone())),
    }
}

impl Agent {
    /// A pending promise, and the means to settle it later.
    pub fn create_promise(&mut self) -> Result<(Value, Resolver), Error> {
        make(self, |agent| {
            let capability = new_promise_capability(agent, &agent.intrinsic(&CONSTRUCTOR))?;
            let (resolve, reject) = capability.functions(agent);
            Ok((capability.promise.into(), Resolver { resolve: resolve.into(), reject: reject.into() }))
        })
    }

    /// The state of `value`, if it is a promise. Looking runs nothing, and does not count as handling a rejection.
    pub fn promise_state(&self, value: &Value) -> Option<PromiseState> {
        let promise = value.as_object().filter(|object| object.slots::<PromiseData>().is_some())?;
        Some(match outcome(promise) {
            None => PromiseState::Pending,
            Some(Ok(value)) => PromiseState::Fulfilled(value),
            Some(Err(reason)) => PromiseState::Rejected(reason),
        })
    }
}
