//! A promise together with the means to settle it.

use std::cell::RefCell;

use super::settling::{reject_promise, resolve_promise};
use super::{CONSTRUCTOR, PromiseData, create_resolving_functions};
use crate::ground::heap::{Gc, traced};
use crate::model::door::shortcut;
use crate::model::events::shown_as;
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::objects::builtin_function::{Behaviour, new_builtin_function};
use crate::model::operations::{construct, get};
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

/// <https://tc39.es/ecma262/#sec-newpromisecapability>
#[doc(alias = "NewPromiseCapability")]
pub(crate) fn new_promise_capability(agent: &mut Agent, constructor: &Value) -> Completion<PromiseCapability> {
    let constructor = constructor.as_constructor().ok_or_else(|| agent.not_a_constructor(constructor))?;
    let functions = Gc::new(RefCell::new((Value::Undefined, Value::Undefined)));
    let executor = Behaviour::closure(functions.clone(), |agent, functions, arguments| {
        if !matches!(*functions.borrow(), (Value::Undefined, Value::Undefined)) {
            return Err(agent.type_error("This promise executor has already been called"));
        }
        functions.replace((arguments[0].clone(), arguments[1].clone()));
        Ok(Value::Undefined)
    });
    let executor = new_builtin_function(agent, executor, 2, "");
    let promise = construct(agent, constructor, &[executor.into()], None)?;
    let (resolve, reject) = functions.borrow().clone();
    let functions = resolve.as_callable().cloned().zip(reject.as_callable().cloned());
    if functions.is_none() {
        return Err(agent.type_error(format_args!("{constructor} did not pass two functions to its executor")));
    }
    Ok(PromiseCapability { promise, functions })
}

impl PromiseCapability {
    /// NewPromiseCapability, for a caller that settles it at most once and hands neither function to the program.
    pub(crate) fn unshared(agent: &mut Agent, constructor: &Object) -> Completion<Self> {
        shortcut!(promises::bare_capability(agent, constructor));
        new_promise_capability(agent, &constructor.into())
    }

    /// [`Self::unshared`], for %Promise%.
    pub(crate) fn intrinsic(agent: &mut Agent) -> Completion<Self> {
        PromiseCapability::unshared(agent, &agent.intrinsic(&CONSTRUCTOR))
    }

    /// \[\[Resolve]] and \[\[Reject]]. Ask once, and settle only through them afterwards.
    pub(crate) fn functions(&self, agent: &Agent) -> (Object, Object) {
        self.functions.clone().unwrap_or_else(|| create_resolving_functions(agent, &self.promise))
    }

    /// Calls \[\[Resolve]].
    pub(crate) fn resolve(&self, agent: &mut Agent, value: Value) -> Completion<()> {
        match &self.functions {
            Some((resolve, _)) => resolve.call(agent, Value::UNDEFINED, &[value]).map(drop),
            None => resolve_promise(agent, &self.promise, value),
        }
    }

    /// Calls \[\[Reject]].
    pub(crate) fn reject(&self, agent: &mut Agent, reason: Value) -> Completion<()> {
        match &self.functions {
            Some((_, reject)) => drop(reject.call(agent, Value::UNDEFINED, &[reason])?),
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
    ///
    /// <https://tc39.es/ecma262/#sec-ifabruptrejectpromise>
    #[doc(alias = "IfAbruptRejectPromise")]
    pub(crate) fn promise_or_rejection(&self, agent: &mut Agent, completion: Completion<()>) -> Completion<Value> {
        if let Err(abrupt) = completion {
            self.reject(agent, abrupt.catch()?)?;
        }
        Ok((&self.promise).into())
    }
}

/// <https://tc39.es/ecma262/#sec-promise-resolve>
/// <https://tc39.es/ecma262/#sec-ispromise>
#[doc(alias = "PromiseResolve")]
pub(crate) fn promise_resolve(agent: &mut Agent, constructor: &Object, resolution: Value) -> Completion<Object> {
    if let Some(promise) = resolution.as_object().filter(|object| object.slots::<PromiseData>().is_some())
        && get(agent, promise, key!("constructor"))?.as_object() == Some(constructor)
    {
        return Ok(promise.clone());
    }
    let capability = PromiseCapability::unshared(agent, constructor)?;
    capability.resolve(agent, resolution)?;
    Ok(capability.promise)
}
