//! What waits for a promise, and the jobs that run it.

use super::{PromiseCapability, PromiseData, PromiseState};
use crate::ground::heap::{Trace, Tracer, traced};
use crate::model::door::shortcut;
use crate::model::execution::coroutine::{Coroutine, Resumption, ResumptionKind};
use crate::model::execution::{Agent, Job, JobSteps, RejectionOperation};
use crate::model::machine;
use crate::model::objects::Object;
use crate::model::objects::builtin_function::{Behaviour, new_builtin_function};
use crate::model::operations::get_function_realm;
use crate::model::types::{Completion, Thrown, Value};

/// A fulfill reaction and a reject reaction, of which one will run.
///
/// <https://tc39.es/ecma262/#sec-promisereaction-records>
pub(crate) enum Reaction {
    Then {
        on_fulfilled: Option<Object>,
        on_rejected: Option<Object>,
        capability: Option<PromiseCapability>,
    },
    /// The two closures of Await. No program can see them, so the one that runs is made only then.
    Await(Coroutine),
}

impl Trace for Reaction {
    fn trace(&self, tracer: &mut Tracer) {
        match self {
            Reaction::Then { on_fulfilled, on_rejected, capability } => {
                on_fulfilled.trace(tracer);
                on_rejected.trace(tracer);
                capability.trace(tracer);
            }
            Reaction::Await(coroutine) => coroutine.trace(tracer),
        }
    }
}

impl Reaction {
    /// The function that is called, or resumed, when the promise reaches `state`.
    pub(super) fn callback(&self, state: PromiseState) -> Option<Object> {
        match self {
            Reaction::Then { on_rejected, .. } if state == PromiseState::Rejected => on_rejected.clone(),
            Reaction::Then { on_fulfilled, .. } => on_fulfilled.clone(),
            Reaction::Await(coroutine) => coroutine.suspended_context()?.function().cloned(),
        }
    }
}

/// <https://tc39.es/ecma262/#sec-performpromisethen>
/// <https://tc39.es/ecma262/#sec-hostmakejobcallback>
#[doc(alias = "PerformPromiseThen")]
pub(crate) fn perform_promise_then(
    agent: &Agent,
    promise: &Object,
    on_fulfilled: &Value,
    on_rejected: &Value,
    capability: Option<PromiseCapability>,
) {
    let (on_fulfilled, on_rejected) = (on_fulfilled.as_callable().cloned(), on_rejected.as_callable().cloned());
    subscribe(agent, promise, Reaction::Then { on_fulfilled, on_rejected, capability });
}

/// PerformPromiseThen from step 9.
pub(crate) fn subscribe(agent: &Agent, promise: &Object, reaction: Reaction) {
    let Some(data) = promise.slots::<PromiseData>() else { return };
    match data.state.get() {
        PromiseState::Pending => data.reactions.borrow_mut().push(reaction),
        state => {
            if state == PromiseState::Rejected && !data.is_handled.get() {
                agent.hooks().promise_rejection_tracker(agent, promise, RejectionOperation::Handle);
            }
            enqueue_reaction_job(agent, reaction, state, data.result.borrow().clone());
        }
    }
    data.is_handled.set(true);
}

/// <https://tc39.es/ecma262/#sec-newpromisereactionjob>
#[doc(alias = "NewPromiseReactionJob")]
pub(super) fn enqueue_reaction_job(agent: &Agent, reaction: Reaction, state: PromiseState, argument: Value) {
    let realm = reaction.callback(state).and_then(|callback| get_function_realm(agent, &callback).ok());
    agent.hooks().enqueue_promise_job(agent, Job::new(agent, realm, ReactionJob { reaction, state, argument }));
}

struct ReactionJob {
    reaction: Reaction,
    state: PromiseState,
    argument: Value,
}
traced!(ReactionJob { reaction, argument });

impl JobSteps for ReactionJob {
    fn kind(&self) -> &'static str {
        if self.is_await() { "await" } else { "promise reaction" }
    }

    fn is_await(&self) -> bool {
        matches!(self.reaction, Reaction::Await(_))
    }

    fn callback(&self) -> Option<Object> {
        self.reaction.callback(self.state)
    }

    /// <https://tc39.es/ecma262/#sec-hostcalljobcallback>
    fn run(self: Box<Self>, agent: &mut Agent) -> Completion<()> {
        let rejected = self.state == PromiseState::Rejected;
        match self.reaction {
            Reaction::Then { on_fulfilled, on_rejected, capability } => {
                let result = match if rejected { on_rejected } else { on_fulfilled } {
                    Some(handler) => handler.call(agent, Value::UNDEFINED, &[self.argument]),
                    None if rejected => Err(Thrown { value: self.argument, location: None }.into()),
                    None => Ok(self.argument),
                };
                match capability {
                    Some(capability) => capability.settle(agent, result),
                    None => result.map(drop),
                }
            }
            Reaction::Await(coroutine) => {
                let kind = if rejected { ResumptionKind::Throw } else { ResumptionKind::Normal };
                let resumption = Resumption { kind, value: self.argument };
                shortcut!(promises::resume_without_closure(agent, &coroutine, &resumption));
                let closure = Behaviour::closure((coroutine, resumption), |agent, (coroutine, resumption), _| {
                    machine::resume_after_await(agent, coroutine, resumption.clone()).map(|()| Value::Undefined)
                });
                new_builtin_function(agent, closure, 1, "").call(agent, Value::UNDEFINED, &[]).map(drop)
            }
        }
    }
}
