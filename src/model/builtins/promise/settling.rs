//! A promise's state, and how it is resolved, fulfilled and rejected.

use std::cell::{Cell, OnceCell, RefCell};

use super::reactions::{ReactionType, Reactions, trigger_promise_reactions};
use crate::ground::heap::{Gc, traced};
use crate::model::events::{JobCause, Stamp, closure, operation, shown_as, spec};
use crate::model::execution::{
    Agent, Job, JobCallback, JobSteps, RejectionOperation, host_call_job_callback, host_enqueue_promise_job,
    host_make_job_callback,
};
use crate::model::objects::builtin_function::{Behaviour, create_builtin_function};
use crate::model::objects::{Arguments, InternalSlots, Object, SlotView};
use crate::model::operations::{call, get, get_function_realm, if_callable, same_value};
use crate::model::types::{Completion, Value, key};

/// <https://tc39.es/ecma262/#sec-properties-of-promise-instances>
#[derive(Default)]
pub(crate) struct PromiseData {
    pub(crate) state: Cell<PromiseState>,
    pub(crate) result: RefCell<Value>,
    /// \[\[PromiseFulfillReactions]] and \[\[PromiseRejectReactions]], which always grow together.
    pub(super) reactions: RefCell<Vec<Reactions>>,
    pub(crate) is_handled: Cell<bool>,
    pub(crate) settled: OnceCell<Box<Stamp>>,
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
                    .filter_map(|it| it.pair.callback(ReactionType::Fulfill))
                    .map(Value::from)
                    .collect();
                ("pending", ("PromiseFulfillReactions", SlotView::List(callbacks)))
            }
            PromiseState::Fulfilled => ("fulfilled", ("PromiseResult", SlotView::Value(self.result.borrow().clone()))),
            PromiseState::Rejected => ("rejected", ("PromiseResult", SlotView::Value(self.result.borrow().clone()))),
        };
        let reactions: Vec<_> = self.reactions.borrow().iter().map(Reactions::view).collect();
        let reactions = (!reactions.is_empty()).then_some(("Reactions", SlotView::Reactions(reactions)));
        [("PromiseState", SlotView::Text(state.to_owned())), rest].into_iter().chain(reactions).collect()
    }
}

impl PromiseData {
    #[inline]
    pub(super) fn of(promise: &Object) -> &Self {
        promise.slots().expect("the text asserts that it is a promise")
    }

    #[inline]
    fn settle(&self, agent: &Agent, state: PromiseState, result: &Value) {
        self.result.replace(result.clone());
        self.state.set(state);
        if let Some(stamp) = agent.stamp() {
            self.settled.get_or_init(|| Box::new(stamp));
        }
    }
}

/// Gives the promise for true.
#[spec(operation, "IsPromise", "sec-ispromise", gives = |promise| show(promise.is_some()))]
#[inline]
pub(super) fn if_promise<'a>(agent: &Agent, value: &'a Value) -> Option<&'a Object> {
    value.as_object().filter(|object| object.slots::<PromiseData>().is_some())
}

/// The promise, until either of its resolving functions has been called.
type PromiseOrEmpty = Gc<RefCell<Option<Object>>>;

#[spec(operation, "CreateResolvingFunctions", "sec-createresolvingfunctions", gives = |(resolve, reject)| record("Record", &[("Resolve", resolve), ("Reject", reject)]))]
pub(crate) fn create_resolving_functions(agent: &mut Agent, to_resolve: &Object) -> (Object, Object) {
    let promise_or_empty = PromiseOrEmpty::new(RefCell::new(Some(to_resolve.clone())));
    let resolve = create_builtin_function(agent, Behaviour::closure(promise_or_empty.clone(), resolve_steps), 1, "");
    let reject = create_builtin_function(agent, Behaviour::closure(promise_or_empty, reject_steps), 1, "");
    if agent.is_watched() {
        agent.observation.remarks.resolving_functions.set([to_resolve, &resolve, &reject].map(Object::id));
    }
    (resolve, reject)
}

#[spec(closure, "CreateResolvingFunctions"(arguments), "sec-createresolvingfunctions", "resolveSteps")]
fn resolve_steps(agent: &mut Agent, promise_or_empty: &PromiseOrEmpty, arguments: &Arguments<'_>) -> Completion<Value> {
    if let Some(promise) = promise_or_empty.take() {
        resolve_promise(agent, &promise, arguments[0].clone())?;
    }
    Ok(Value::Undefined)
}

/// Steps 2.d to 2.l of CreateResolvingFunctions.
pub(super) fn resolve_promise(agent: &mut Agent, promise: &Object, resolution: Value) -> Completion<()> {
    if same_value(agent, &resolution, &promise.into()) {
        let self_resolution_error = agent.type_error("A promise cannot be resolved with itself").catch()?;
        reject_promise(agent, promise, self_resolution_error);
        return Ok(());
    }
    let Value::Object(thenable) = &resolution else {
        fulfill_promise(agent, promise, resolution);
        return Ok(());
    };
    match get(agent, thenable, key!("then")) {
        Err(abrupt) => reject_promise(agent, promise, abrupt.catch()?),
        Ok(then) => match if_callable(agent, &then) {
            None => fulfill_promise(agent, promise, resolution),
            Some(then_action) => {
                let then_job_callback = host_make_job_callback(agent, then_action.clone());
                let job = new_promise_resolve_thenable_job(agent, promise.clone(), resolution, then_job_callback);
                host_enqueue_promise_job(agent, job);
            }
        },
    }
    Ok(())
}

#[spec(closure, "CreateResolvingFunctions"(arguments), "sec-createresolvingfunctions", "rejectSteps")]
fn reject_steps(agent: &mut Agent, promise_or_empty: &PromiseOrEmpty, arguments: &Arguments<'_>) -> Completion<Value> {
    if let Some(promise) = promise_or_empty.take() {
        reject_promise(agent, &promise, arguments[0].clone());
    }
    Ok(Value::Undefined)
}

#[spec(operation, "FulfillPromise", "sec-fulfillpromise")]
fn fulfill_promise(agent: &Agent, promise: &Object, value: Value) {
    let slots = PromiseData::of(promise);
    let reactions = slots.reactions.take();
    slots.settle(agent, PromiseState::Fulfilled, &value);
    trigger_promise_reactions(agent, reactions, ReactionType::Fulfill, &value);
}

#[spec(operation, "RejectPromise", "sec-rejectpromise")]
pub(super) fn reject_promise(agent: &Agent, promise: &Object, reason: Value) {
    let slots = PromiseData::of(promise);
    let reactions = slots.reactions.take();
    slots.settle(agent, PromiseState::Rejected, &reason);
    if !slots.is_handled.get() {
        host_promise_rejection_tracker(agent, promise, RejectionOperation::Reject);
    }
    trigger_promise_reactions(agent, reactions, ReactionType::Reject, &reason);
}

shown_as! {
    RejectionOperation => |operation| if *operation == RejectionOperation::Reject { "reject" } else { "handle" };
}

#[spec(operation, "HostPromiseRejectionTracker", "sec-host-promise-rejection-tracker")]
pub(crate) fn host_promise_rejection_tracker(agent: &Agent, promise: &Object, operation: RejectionOperation) {
    agent.hooks().promise_rejection_tracker(agent, promise, operation);
}

#[spec(operation, "NewPromiseResolveThenableJob", "sec-newpromiseresolvethenablejob")]
fn new_promise_resolve_thenable_job(agent: &Agent, promise: Object, thenable: Value, then: JobCallback) -> Job {
    let then_realm = get_function_realm(agent, &then.callback).ok();
    Job::new(agent, then_realm, ResolveThenableJob { promise, thenable, then, resolved: agent.stamp().map(Box::new) })
}

struct ResolveThenableJob {
    promise: Object,
    thenable: Value,
    then: JobCallback,
    resolved: Option<Box<Stamp>>,
}
traced!(ResolveThenableJob { promise, thenable, then });

impl JobSteps for ResolveThenableJob {
    fn kind(&self) -> &'static str {
        "thenable"
    }

    fn callback(&self) -> Option<Object> {
        Some(self.then.callback.clone())
    }

    fn cause(&self) -> Option<JobCause> {
        Some(JobCause::Thenable { promise: self.promise.id()?, resolved: self.resolved.as_deref()?.clone() })
    }

    fn run(self: Box<Self>, agent: &mut Agent) -> Completion<()> {
        resolve_thenable_job(agent, &self).map(drop)
    }
}

#[spec(closure, "NewPromiseResolveThenableJob"(), "sec-newpromiseresolvethenablejob", "job")]
fn resolve_thenable_job(agent: &mut Agent, job: &ResolveThenableJob) -> Completion<Value> {
    let (resolve, reject) = create_resolving_functions(agent, &job.promise);
    host_call_job_callback(agent, &job.then, &job.thenable, &[resolve.into(), (&reject).into()])
        .or_else(|abrupt| call(agent, &reject, Value::UNDEFINED, &[abrupt.catch()?]))
}
