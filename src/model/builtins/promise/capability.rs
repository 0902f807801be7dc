//! A promise together with the means to settle it.

use std::cell::RefCell;

use super::settling::{if_promise, reject_promise, resolve_promise};
use super::{CONSTRUCTOR, create_resolving_functions};
use crate::ground::heap::{Gc, traced};
use crate::model::door::shortcut;
use crate::model::events::{closure, operation, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::objects::builtin_function::{Behaviour, create_builtin_function};
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{AnyValue, call, construct, get, if_callable, if_constructor, same_value};
use crate::model::types::{Completion, Value, key};

/// <https://tc39.es/ecma262/#sec-promisecapability-records>
#[derive(Clone)]
pub(crate) struct PromiseCapability {
    pub(crate) promise: Object,
    /// \[\[Resolve]] and \[\[Reject]]. An optimized run leaves them out where no program could get hold of them.
    pub(crate) functions: Option<(Object, Object)>,
}

shown_as! {
    PromiseCapability => |it| {
        let (resolve, reject) = it.functions.clone().unzip();
        record("PromiseCapability", &[("Promise", &it.promise), ("Resolve", &resolve), ("Reject", &reject)])
    };
}
traced!(PromiseCapability { promise, functions });

/// What an executor has been given as \[\[Resolve]] and \[\[Reject]].
type ResolvingFunctions = Gc<RefCell<(Value, Value)>>;

#[spec(operation, "NewPromiseCapability", "sec-newpromisecapability")]
pub(crate) fn new_promise_capability(agent: &mut Agent, constructor: &impl AnyValue) -> Completion<PromiseCapability> {
    let constructor = if_constructor(agent, constructor).ok_or_else(|| agent.not_a_constructor(constructor))?;
    let functions = ResolvingFunctions::new(RefCell::default());
    let executor = create_builtin_function(agent, Behaviour::closure(functions.clone(), executor_closure), 2, "");
    let promise = construct(agent, constructor, &[executor.into()], None)?;
    let (resolve, reject) = functions.borrow().clone();
    let refused = || agent.type_error(format_args!("{constructor} did not pass two functions to its executor"));
    let resolve = if_callable(agent, &resolve).ok_or_else(refused)?.clone();
    let reject = if_callable(agent, &reject).ok_or_else(refused)?.clone();
    Ok(PromiseCapability { promise, functions: Some((resolve, reject)) })
}

#[spec(closure, "NewPromiseCapability"(arguments), "sec-newpromisecapability", "executorClosure")]
fn executor_closure(agent: &mut Agent, functions: &ResolvingFunctions, arguments: &Arguments<'_>) -> Completion<Value> {
    if !matches!(*functions.borrow(), (Value::Undefined, Value::Undefined)) {
        return Err(agent.type_error("This promise executor has already been called"));
    }
    functions.replace((arguments[0].clone(), arguments[1].clone()));
    Ok(Value::Undefined)
}

/// The value of a normal completion. After a throw, it rejects the promise and makes the function return that.
///
/// <https://tc39.es/ecma262/#sec-ifabruptrejectpromise>
#[doc(alias = "IfAbruptRejectPromise")]
macro_rules! if_abrupt_reject_promise {
    ($agent:expr, $completion:expr, $capability:expr) => {
        match $completion {
            Ok(value) => value,
            Err(abrupt) => return $capability.promise_or_rejection($agent, Err(abrupt)),
        }
    };
}
pub(crate) use if_abrupt_reject_promise;

impl PromiseCapability {
    /// NewPromiseCapability, for a caller that settles it at most once and hands neither function to the program.
    pub(crate) fn unshared(agent: &mut Agent, constructor: &impl AnyValue) -> Completion<Self> {
        shortcut!(promises::bare_capability(agent, constructor.object()));
        new_promise_capability(agent, constructor)
    }

    /// [`Self::unshared`], for %Promise%.
    pub(crate) fn intrinsic(agent: &mut Agent) -> Completion<Self> {
        PromiseCapability::unshared(agent, &agent.intrinsic(&CONSTRUCTOR))
    }

    /// \[\[Resolve]] and \[\[Reject]]. Ask once, and settle only through them afterwards.
    pub(crate) fn functions(&self, agent: &mut Agent) -> (Object, Object) {
        self.functions.clone().unwrap_or_else(|| create_resolving_functions(agent, &self.promise))
    }

    /// Calls \[\[Resolve]].
    pub(crate) fn resolve(&self, agent: &mut Agent, value: Value) -> Completion<()> {
        match &self.functions {
            Some((resolve, _)) => call(agent, resolve, Value::UNDEFINED, &[value]).map(drop),
            None => resolve_promise(agent, &self.promise, value),
        }
    }

    /// Calls \[\[Reject]].
    pub(crate) fn reject(&self, agent: &mut Agent, reason: Value) -> Completion<()> {
        match &self.functions {
            Some((_, reject)) => drop(call(agent, reject, Value::UNDEFINED, &[reason])?),
            None => reject_promise(agent, &self.promise, reason),
        }
        Ok(())
    }

    /// Resolves with a normal completion, and rejects with a throw.
    pub(crate) fn settle(&self, agent: &mut Agent, completion: Completion<Value>) -> Completion<()> {
        match completion {
            Ok(value) => self.resolve(agent, value),
            Err(abrupt) => self.reject(agent, abrupt.catch()?),
        }
    }

    /// The promise, rejected if `completion` is a throw.
    pub(crate) fn promise_or_rejection(&self, agent: &mut Agent, completion: Completion<()>) -> Completion<Value> {
        if let Err(abrupt) = completion {
            self.reject(agent, abrupt.catch()?)?;
        }
        Ok((&self.promise).into())
    }
}

#[spec(operation, "PromiseResolve", "sec-promise-resolve")]
pub(crate) fn promise_resolve(agent: &mut Agent, constructor: &Object, resolution: Value) -> Completion<Object> {
    if let Some(promise) = if_promise(agent, &resolution) {
        let its_constructor = get(agent, promise, key!("constructor"))?;
        if same_value(agent, &its_constructor, &constructor.into()) {
            return Ok(promise.clone());
        }
    }
    let capability = PromiseCapability::unshared(agent, constructor)?;
    capability.resolve(agent, resolution)?;
    Ok(capability.promise)
}
