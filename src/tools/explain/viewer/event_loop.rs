//! What the viewer draws of the event loop: the host's phases and queues, the jobs, and the promises.

use serde::Serialize;

use super::calls::Calls;
use super::shown::Shown;
use crate::hosts::{HostKind, Queue};

use crate::model::execution::Phase;
use crate::tools::explain::words;
use crate::tools::observe::{
    ContextState, EventRecord, HeapObject, JobCauseState, JobState, ReactionState, SlotContents, ValueState,
};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EventLoop {
    /// In the order in which the loop goes round.
    phases: &'static [&'static str],
    /// Those that the run uses, each with its title.
    queues: Vec<(&'static str, &'static str)>,
    turns: Vec<Turn>,
    clock: Vec<(u64, u64)>,
    has_promises: bool,
}

/// The loop takes a job.
#[derive(Serialize)]
pub(super) struct Turn {
    step: u64,
    job: JobCard,
    /// The phase that it belongs to, or `microtasks` for one that runs between tasks.
    stage: String,
    phase: Option<String>,
    /// In words that follow "as".
    why: String,
}

#[derive(Serialize)]
pub(super) struct JobCard {
    id: u32,
    /// What it will do.
    pub(super) title: String,
    /// Where it comes from.
    pub(super) detail: String,
    due: Option<u64>,
    /// The context that it will resume.
    context: Option<u32>,
    promise: Option<u32>,
}

#[derive(PartialEq, Serialize)]
pub(super) struct PromiseCard {
    id: u32,
    /// Where it was made, unless that was before the recording.
    pub(super) origin: Option<String>,
    state: String,
    result: Option<ValueState>,
    /// Each in words, and for an `await` with the context that waits.
    pub(super) reactions: Vec<(String, Option<u32>)>,
}

pub(super) fn queue_title(queue: &str) -> &'static str {
    match Queue::ALL.into_iter().find(|it| it.as_str() == queue) {
        Some(Queue::NextTick) => "nextTick",
        Some(Queue::Microtask) => "microtasks",
        Some(Queue::AnimationFrame) => "animation frames",
        Some(Queue::Poll) => "file reads",
        Some(Queue::Message) => "messages",
        Some(Queue::Immediate) => "immediates",
        Some(Queue::Task) | None => "timers and tasks",
    }
}

pub(super) fn is_between_tasks(queue: &str) -> bool {
    [Queue::NextTick, Queue::Microtask].iter().any(|it| it.as_str() == queue)
}

impl EventLoop {
    /// There is none for a run that has no job and no promise.
    pub(super) fn of(host: HostKind, shown: &Shown, turns: Vec<Turn>, clock: Vec<(u64, u64)>) -> Option<EventLoop> {
        let phases: &[&str] = match host {
            HostKind::Browser => &["task", "rendering"],
            HostKind::None => &[],
            HostKind::Node | HostKind::Mixed => &["timers", "poll", "check"],
        };
        let is_drawn = |queue: &Queue| shown.used_queues[*queue as usize] || *queue == Queue::Microtask;
        let queues =
            Queue::ALL.into_iter().filter(is_drawn).map(|it| (it.as_str(), queue_title(it.as_str()))).collect();
        let is_used = shown.has_had_promise || shown.used_queues.contains(&true) || !turns.is_empty();
        is_used.then_some(EventLoop { phases, queues, turns, clock, has_promises: shown.has_had_promise })
    }
}

impl Turn {
    pub(super) fn of(step: u64, event: &EventRecord, calls: &Calls) -> Option<Turn> {
        let (details, why) = (&event.details, event.details.why.as_deref()?.to_owned());
        let phase = details.loop_phase.as_deref().map(str::to_owned);
        let own_phase = phase.clone().filter(|_| !details.queue.as_deref().is_some_and(is_between_tasks));
        let stage = own_phase.unwrap_or_else(|| "microtasks".to_owned());
        Some(Turn { step, job: JobCard::of(details.job.as_deref()?, calls), stage, phase, why })
    }
}

fn called<'a>(function: &'a ValueState, if_nameless: &'a str) -> &'a str {
    Some(words::function_name(function)).filter(|name| *name != "(anonymous)").unwrap_or(if_nameless)
}

impl JobCard {
    pub(super) fn of(job: &JobState, calls: &Calls) -> JobCard {
        let (promise, since) = match job.cause {
            Some(JobCauseState::Fulfilled(id)) => (Some(id), format!("#{id} is fulfilled")),
            Some(JobCauseState::Rejected(id)) => (Some(id), format!("#{id} is rejected")),
            Some(JobCauseState::Resolved(id)) => (Some(id), format!("#{id} was given a thenable")),
            None => (None, job.kind.clone()),
        };
        let title = match (job.context, &job.callback, job.cause) {
            (Some(_), Some(function), _) => format!("resume {}", called(function, "a function")),
            (Some(context), None, _) => match calls.of(context).filter(|call| !call.name.is_empty()) {
                Some(call) => format!("resume {}", call.name.abridged()),
                None => format!("resume C{context}"),
            },
            (.., Some(JobCauseState::Resolved(_))) => "call the thenable's then".to_owned(),
            (_, Some(function), _) => calls
                .resolver(Some(function))
                .map(|resolver| format!("call {resolver}"))
                .or_else(|| calls.nameless.get(&job.id).cloned())
                .unwrap_or_else(|| format!("call {}", called(function, "its callback"))),
            (_, None, Some(JobCauseState::Fulfilled(_))) => "pass the value on".to_owned(),
            (_, None, Some(JobCauseState::Rejected(_))) => "pass the rejection on".to_owned(),
            (_, None, None) => job.kind.clone(),
        };
        let place = job.place.as_ref().or(job.enqueued_at.as_ref()).filter(|_| !title.ends_with(words::OWN_STEPS));
        let line = place.map(|at| format!(", line {}", at.line));
        JobCard {
            id: job.id,
            title,
            detail: since + &line.unwrap_or_default(),
            due: job.due,
            context: job.context,
            promise,
        }
    }
}

fn reaction(reaction: &ReactionState, calls: &Calls) -> (String, Option<u32>) {
    let line = reaction.place.as_ref().map(|at| format!(" on line {}", at.line)).unwrap_or_default();
    let is_plain = reaction.method.as_deref().is_none_or(|method| method == "then");
    let text = match reaction.context {
        Some(_) => format!("await{line}"),
        None if let Some(resolver) = calls.resolver(reaction.on_fulfilled.as_ref()).filter(|_| is_plain) => {
            format!("then({resolver}){line}")
        }
        None => words::reaction(reaction),
    };
    (text, reaction.context)
}

impl PromiseCard {
    /// For a promise that is first seen with this stack.
    pub(super) fn origin(stack: &[ContextState]) -> Option<String> {
        let maker = stack.iter().rfind(|context| context.line.is_some())?;
        let is_being_called = maker.phase == Phase::Creation && !maker.name.is_empty();
        Some(if is_being_called { format!("from {}()", maker.name) } else { format!("from line {}", maker.line?) })
    }

    /// For a promise that nothing holds any more, while a job still answers it.
    pub(super) fn of_spent(id: u32, state: &str, origin: Option<String>, calls: &Calls) -> PromiseCard {
        PromiseCard {
            id,
            origin,
            state: state.to_owned(),
            result: calls.results.get(&id).cloned(),
            reactions: Vec::new(),
        }
    }

    pub(super) fn of(object: &HeapObject, origin: Option<String>, calls: &Calls) -> Option<PromiseCard> {
        const MOST_REACTIONS: usize = 9;
        let SlotContents::Text(state) = object.slot("PromiseState")? else { return None };
        let result =
            if let Some(SlotContents::Value(it)) = object.slot("PromiseResult") { Some(it.clone()) } else { None };
        let waiting = if let Some(SlotContents::Reactions(all)) = object.slot("Reactions") { &all[..] } else { &[] };
        let mut reactions: Vec<_> = waiting.iter().take(MOST_REACTIONS).map(|it| reaction(it, calls)).collect();
        reactions.extend((waiting.len() > MOST_REACTIONS).then(|| ("… and more".to_owned(), None)));
        Some(PromiseCard { id: object.id, origin, state: state.clone(), result, reactions })
    }
}
