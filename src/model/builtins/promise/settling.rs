//! A promise's state, and how it is resolved, fulfilled and rejected.

use std::cell::{Cell, RefCell};

use super::reactions::{Reaction, enqueue_reaction_job};
use crate::ground::heap::{Gc, traced};
use crate::model::execution::{Agent, Job, JobSteps, RejectionOperation};
use crate::model::objects::builtin_function::{Behaviour, new_builtin_function};
use crate::model::objects::{InternalSlots, Object, SlotView};
use crate::model::operations::{get, get_function_realm};
use crate::model::types::{Completion, Value, key};

/// <https://tc39.es/ecma262/#sec-properties-of-promise-instances>
#[derive(Default)]
pub(crate) struct PromiseData {
    pub(crate) state: Cell<PromiseState>,
    pub(crate) result: RefCell<Value>,
    /// Each entry is a fulfill reaction and the reject reaction that was added with it.
    pub(super) reactions: RefCell<Vec<Reaction>>,
    pub(crate) is_handled: Cell<bool>,
}
traced!(PromiseData { result, reactions });

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum PromiseState {
    #[default]
    Pending,
    Fulfilled,
    Rejected,
}

impl InternalSlots for PromiseData {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        let (state, rest) = match self.state.get() {
            PromiseState::Pending => {
                let callbacks = self
                    .reactions
                    .borrow()
                    .iter()
                    .filter_map(|it| it.callback(PromiseState::Fulfilled))
                    .map(Value::from)
                    .collect();
                ("pending", ("PromiseFulfillReactions", SlotView::List(callbacks)))
            }
            PromiseState::Fulfilled => ("fulfilled", ("PromiseResult", SlotView::Value(self.result.borrow().clone()))),
            PromiseState::Rejected => ("rejected", ("PromiseResult", SlotView::Value(self.result.borrow().clone()))),
        };
        vec![("PromiseState", SlotView::Text(state.to_owned())), rest]
    }
}

/// The `resolve` and `reject` functions, of which only the first call counts.
///
/// <https://tc39.es/ecma262/#sec-createresolvingfunctions>
#[doc(alias = "CreateResolvingFunctions")]
pub(crate) fn create_resolving_functions(agent: &Agent, promise: &Object) -> (Object, Object) {
    let promise_or_empty = Gc::new(RefCell::new(Some(promise.clone())));
    let resolve = Behaviour::closure(promise_or_empty.clone(), |agent, promise, arguments| {
        if let Some(promise) = promise.take() {
            resolve_promise(agent, &promise, arguments[0].clone())?;
        }
        Ok(Value::Undefined)
    });
    let reject = Behaviour::closure(promise_or_empty, |agent, promise, arguments| {
        if let Some(promise) = promise.take() {
            reject_promise(agent, &promise, arguments[0].clone());
        }
        Ok(Value::Undefined)
    });
    (new_builtin_function(agent, resolve, 1, ""), new_builtin_function(agent, reject, 1, ""))
}

/// What the first call of a `resolve` function does.
pub(super) fn resolve_promise(agent: &mut Agent, promise: &Object, resolution: Value) -> Completion<()> {
    let then = match resolution.as_object() {
        Some(object) if object == promise => Err(agent.type_error("A promise cannot be resolved with itself")),
        Some(object) => get(agent, object, key!("then")),
        None => Ok(Value::Undefined),
    };
    match then {
        Err(abrupt) => reject_promise(agent, promise, abrupt.catch()?),
        Ok(Value::Object(then)) if then.is_callable() => {
            let realm = get_function_realm(agent, &then).ok();
            let job =
                Job::new(agent, realm, ResolveThenableJob { promise: promise.clone(), thenable: resolution, then });
            agent.hooks().enqueue_promise_job(agent, job);
        }
        Ok(_) => fulfill_promise(agent, promise, resolution),
    }
    Ok(())
}

/// <https://tc39.es/ecma262/#sec-fulfillpromise>
#[doc(alias = "FulfillPromise")]
fn fulfill_promise(agent: &Agent, promise: &Object, value: Value) {
    settle(agent, promise, PromiseState::Fulfilled, value);
}

/// <https://tc39.es/ecma262/#sec-rejectpromise>
#[doc(alias = "RejectPromise")]
pub(super) fn reject_promise(agent: &Agent, promise: &Object, reason: Value) {
    settle(agent, promise, PromiseState::Rejected, reason);
}

/// <https://tc39.es/ecma262/#sec-triggerpromisereactions>
#[doc(alias = "TriggerPromiseReactions")]
fn settle(agent: &Agent, promise: &Object, state: PromiseState, result: Value) {
    let Some(data) = promise.slots::<PromiseData>() else { return };
    data.result.replace(result.clone());
    data.state.set(state);
    if state == PromiseState::Rejected && !data.is_handled.get() {
        agent.hooks().promise_rejection_tracker(agent, promise, RejectionOperation::Reject);
    }
    for reaction in data.reactions.take() {
        enqueue_reaction_job(agent, reaction, state, result.clone());
    }
}

/// <https://tc39.es/ecma262/#sec-newpromiseresolvethenablejob>
#[doc(alias = "NewPromiseResolveThenableJob")]
struct ResolveThenableJob {
    promise: Object,
    thenable: Value,
    then: Object,
}
traced!(ResolveThenableJob { promise, thenable, then });

impl JobSteps for ResolveThenableJob {
    fn kind(&self) -> &'static str {
        "thenable"
    }

    fn callback(&self) -> Option<Object> {
        Some(self.then.clone())
    }

    fn run(self: Box<Self>, agent: &mut Agent) -> Completion<()> {
        let (resolve, reject) = create_resolving_functions(agent, &self.promise);
        if let Err(abrupt) = self.then.call(agent, &self.thenable, &[resolve.into(), (&reject).into()]) {
            reject.call(agent, Value::UNDEFINED, &[abrupt.catch()?])?;
        }
        Ok(())
    }
}
