//! What waits for a promise, and the jobs that run it.

use super::{PromiseCapability, PromiseData, PromiseState, host_promise_rejection_tracker};
use crate::ground::heap::{Trace, Tracer, traced};
use crate::model::door::shortcut;
use crate::model::events::shown::words::{or_empty, record, text, variant_word};
use crate::model::events::{JobCause, Reaction, SpecValue, closure, operation, spec};
use crate::model::execution::coroutine::{Coroutine, Resumption, ResumptionKind};
use crate::model::execution::{
    Agent, Job, JobCallback, JobStake, JobSteps, RejectionOperation, host_call_job_callback, host_enqueue_promise_job,
    host_make_job_callback,
};
use crate::model::machine;
use crate::model::objects::{Object, ReactionView};
use crate::model::operations::{get_function_realm, if_callable};
use crate::model::types::{Completion, Thrown, Value};

/// The fulfill reaction and the reject reaction that one PerformPromiseThen makes. One of them will run.
///
/// <https://tc39.es/ecma262/#sec-promisereaction-records>
pub(super) enum ReactionPair {
    Then {
        on_fulfilled: Option<JobCallback>,
        on_rejected: Option<JobCallback>,
        capability: Option<PromiseCapability>,
    },
    /// The handlers are the two closures of Await. No program can see them, so the one that runs is made only then.
    Await(Coroutine),
}

/// A pair as it waits. An observed run also keeps where it came from.
pub(super) struct Reactions {
    pub(super) pair: ReactionPair,
    history: Option<Box<Reaction>>,
}
traced!(Reactions { pair });

/// \[\[Type]], which picks one reaction of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ReactionType {
    Fulfill,
    Reject,
}

impl Trace for ReactionPair {
    fn trace(&self, tracer: &mut Tracer) {
        match self {
            ReactionPair::Then { on_fulfilled, on_rejected, capability } => {
                on_fulfilled.trace(tracer);
                on_rejected.trace(tracer);
                capability.trace(tracer);
            }
            ReactionPair::Await(coroutine) => coroutine.trace(tracer),
        }
    }
}

impl ReactionPair {
    /// \[\[Handler]], unless the pair is Await's.
    fn handler(&self, kind: ReactionType) -> Option<&JobCallback> {
        let ReactionPair::Then { on_fulfilled, on_rejected, .. } = self else { return None };
        if kind == ReactionType::Fulfill { on_fulfilled.as_ref() } else { on_rejected.as_ref() }
    }

    fn capability(&self) -> Option<&PromiseCapability> {
        if let ReactionPair::Then { capability, .. } = self { capability.as_ref() } else { None }
    }

    fn awaiting_context(&self) -> Option<u32> {
        if let ReactionPair::Await(home) = self { Some(home.0.context_id) } else { None }
    }

    fn stake(&self) -> JobStake {
        let context = if let ReactionPair::Await(home) = self { Some(home.clone()) } else { None };
        JobStake { promise: self.capability().map(|it| it.promise.clone()), context, ..JobStake::default() }
    }

    /// The function that the reaction calls, or resumes.
    pub(super) fn callback(&self, kind: ReactionType) -> Option<Object> {
        match self {
            ReactionPair::Then { .. } => self.handler(kind).map(|handler| handler.callback.clone()),
            ReactionPair::Await(coroutine) => coroutine.suspended_context()?.function().cloned(),
        }
    }

    fn shown(&self, kind: ReactionType) -> SpecValue {
        let handler = if let ReactionPair::Await(it) = self { resumer(it) } else { or_empty(&self.handler(kind)) };
        let capability = self.capability();
        record("PromiseReaction", &[("Capability", &capability), ("Type", &variant_word(kind)), ("Handler", &handler)])
    }

    #[inline]
    fn with_history(self, agent: &Agent, promise: &Object) -> Reactions {
        let history = agent.stamp().map(|registered| {
            Box::new(Reaction {
                promise: promise.id().unwrap_or_default(),
                registered,
                settled: PromiseData::of(promise).settled.get().map(|stamp| (**stamp).clone()),
                method: agent.called_builtin(),
                was_settled: PromiseData::of(promise).state.get() != PromiseState::Pending,
                is_rejected: false,
                has_handler: false,
            })
        });
        Reactions { pair: self, history }
    }
}

impl Reactions {
    pub(super) fn view(&self) -> ReactionView {
        let handler = |kind| self.pair.handler(kind).map(|handler| handler.callback.clone());
        let promise = self.pair.capability().map(|capability| capability.promise.clone());
        ReactionView {
            objects: [handler(ReactionType::Fulfill), handler(ReactionType::Reject), promise],
            context: self.pair.awaiting_context(),
            method: self.history.as_ref().and_then(|history| history.method.clone()),
            place: self.history.as_ref().and_then(|history| history.registered.location.clone()),
        }
    }
}

fn resumer(context: &Coroutine) -> SpecValue {
    text(format_args!("a function that resumes C{}", context.0.context_id))
}

#[spec(operation, "PerformPromiseThen"(promise, on_fulfilled, on_rejected, optional(&capability)), "sec-performpromisethen")]
pub(crate) fn perform_promise_then(
    agent: &Agent,
    promise: &Object,
    on_fulfilled: &Value,
    on_rejected: &Value,
    capability: Option<PromiseCapability>,
) -> Value {
    let on_fulfilled = if_callable(agent, on_fulfilled).map(|it| host_make_job_callback(agent, it.clone()));
    let on_rejected = if_callable(agent, on_rejected).map(|it| host_make_job_callback(agent, it.clone()));
    let result = capability.as_ref().map_or(Value::Undefined, |capability| (&capability.promise).into());
    add_reactions(agent, promise, ReactionPair::Then { on_fulfilled, on_rejected, capability });
    result
}

/// The same, for the handlers by which Await resumes `context`.
#[spec(operation, "PerformPromiseThen"(promise, resumer(&context), resumer(&context)), "sec-performpromisethen", gives = |()| show(Value::Undefined))]
#[inline]
pub(crate) fn perform_promise_then_resuming(agent: &Agent, promise: &Object, context: Coroutine) {
    add_reactions(agent, promise, ReactionPair::Await(context));
}

/// Steps 9 to 12 of PerformPromiseThen.
fn add_reactions(agent: &Agent, promise: &Object, pair: ReactionPair) {
    let (slots, reactions) = (PromiseData::of(promise), pair.with_history(agent, promise));
    match slots.state.get() {
        PromiseState::Pending => slots.reactions.borrow_mut().push(reactions),
        PromiseState::Fulfilled => {
            let value = slots.result.borrow().clone();
            host_enqueue_promise_job(agent, new_promise_reaction_job(agent, reactions, ReactionType::Fulfill, value));
        }
        PromiseState::Rejected => {
            let reason = slots.result.borrow().clone();
            if !slots.is_handled.get() {
                host_promise_rejection_tracker(agent, promise, RejectionOperation::Handle);
            }
            host_enqueue_promise_job(agent, new_promise_reaction_job(agent, reactions, ReactionType::Reject, reason));
        }
    }
    slots.is_handled.set(true);
}

#[spec(operation, "TriggerPromiseReactions"(list(reactions.iter().map(|it| it.pair.shown(kind))), argument), "sec-triggerpromisereactions")]
pub(super) fn trigger_promise_reactions(
    agent: &Agent,
    reactions: Vec<Reactions>,
    kind: ReactionType,
    argument: &Value,
) {
    agent.note_triggered(reactions.iter().map(|it| it.pair.stake()));
    for reaction in reactions {
        let job = new_promise_reaction_job(agent, reaction, kind, argument.clone());
        host_enqueue_promise_job(agent, job);
    }
    agent.note_triggered(std::iter::empty());
}

#[spec(operation, "NewPromiseReactionJob"(reaction.pair.shown(kind), argument), "sec-newpromisereactionjob")]
fn new_promise_reaction_job(agent: &Agent, reaction: Reactions, kind: ReactionType, argument: Value) -> Job {
    let Reactions { pair: reaction, mut history } = reaction;
    if let Some(history) = &mut history {
        history.settled = history.settled.take().or_else(|| agent.stamp());
        history.is_rejected = kind == ReactionType::Reject;
        history.has_handler = reaction.handler(kind).is_some();
    }
    let handler_realm = match &reaction {
        ReactionPair::Await(context) => context.suspended_context().map(|context| context.realm().clone()),
        _ => reaction.callback(kind).and_then(|callback| get_function_realm(agent, &callback).ok()),
    };
    Job::new(agent, handler_realm, ReactionJob { reaction, kind, argument, history })
}

struct ReactionJob {
    reaction: ReactionPair,
    kind: ReactionType,
    argument: Value,
    history: Option<Box<Reaction>>,
}
traced!(ReactionJob { reaction, argument });

impl JobSteps for ReactionJob {
    fn kind(&self) -> &'static str {
        if self.resumed_context().is_some() { "await" } else { "promise reaction" }
    }

    fn resumed_context(&self) -> Option<u32> {
        self.reaction.awaiting_context()
    }

    fn stake(&self) -> JobStake {
        JobStake { argument: Some(self.argument.clone()), ..self.reaction.stake() }
    }

    fn callback(&self) -> Option<Object> {
        self.reaction.callback(self.kind)
    }

    fn cause(&self) -> Option<JobCause> {
        self.history.as_deref().cloned().map(JobCause::Reaction)
    }

    fn run(self: Box<Self>, agent: &mut Agent) -> Completion<()> {
        reaction_job(agent, *self)
    }
}

#[spec(closure, "NewPromiseReactionJob"(), "sec-newpromisereactionjob", "job")]
#[inline]
fn reaction_job(agent: &mut Agent, job: ReactionJob) -> Completion<()> {
    let ReactionJob { reaction, kind, argument, .. } = job;
    let (capability, handler) = match (reaction, kind) {
        (ReactionPair::Then { capability, on_fulfilled: handler, .. }, ReactionType::Fulfill)
        | (ReactionPair::Then { capability, on_rejected: handler, .. }, ReactionType::Reject) => (capability, handler),
        (ReactionPair::Await(context), _) => {
            let how = if kind == ReactionType::Fulfill { ResumptionKind::Normal } else { ResumptionKind::Throw };
            shortcut!(promises::resume_without_closure(
                agent,
                &context,
                Resumption { kind: how, value: argument.clone() }
            ));
            (None, Some(JobCallback { callback: machine::await_handler(agent, context, how) }))
        }
    };
    let handler_result = match handler {
        None if kind == ReactionType::Fulfill => Ok(argument),
        None => Err(Thrown { value: argument, location: None }.into()),
        Some(handler) => host_call_job_callback(agent, &handler, Value::UNDEFINED, &[argument]),
    };
    match capability {
        None => handler_result.map(drop),
        Some(capability) => capability.settle(agent, handler_result),
    }
}
