//! The witness that fills a log.

use rustc_hash::FxHashMap;

use super::contexts::Running;
use super::jobs::Jobs;
use super::log::Node;
use super::operations::Roles;
use super::seen::Snapshots;
use super::{Attention, End, Id, Log, What};
use crate::model::events::{Detail, Event, Failure, Interest, Note, Op, Witness};
use crate::model::execution::{Agent, ExecutionContext};
use crate::model::objects::Object;
use crate::model::types::{PropertyKey, Value};

/// What is heard in a stretch that is not recorded.
const BETWEEN: Interest = Interest::of(&[
    Op::Statement,
    Op::PopContext,
    Op::SuspendContext,
    Op::ResumeContext,
    Op::InitializeBinding,
    Op::SetMutableBinding,
    Op::EnqueueJob,
    Op::CancelJob,
    Op::RunJob,
    Op::Output,
    // For whoever shares the run with the notebook, and looks for the error.
    Op::Throw,
]);
/// About what a node takes, with what it owns and its entries in tables.
const BYTES_PER_NODE: usize = 240;
/// How many contexts are kept of a stack that has overflowed.
const OVERFLOWED_CONTEXTS: usize = 24;

pub(crate) struct Notebook {
    pub(super) log: Log,
    pub(super) attention: Attention,
    pub(super) is_recording: bool,
    /// How many nodes were added while recording, which also tells one unrecorded stretch from the next.
    pub(super) recorded: u64,
    pub(super) unrecorded: usize,
    /// Those contexts on the stack that the log knows, above an entry for the host.
    pub(super) stack: Vec<Running>,
    pub(super) suspended: FxHashMap<u32, Running>,
    /// What was under way in a context that has made way for a tail call.
    pub(super) tail_caller: Option<Id>,
    pub(super) last_throw: Option<Id>,
    failure: Option<Failure>,
    /// The object and the key of each \[\[Get]] and \[\[Set]] that is under way.
    pub(super) accesses: Vec<(Id, Object, PropertyKey)>,
    pub(super) roles: Roles,
    /// How many operations are open whose insides explain nothing.
    pub(super) quiet: u32,
    pub(super) snapshots: Snapshots,
    pub(super) jobs: Jobs,
    is_closed: bool,
}

impl Notebook {
    pub(crate) fn new(attention: Attention) -> Notebook {
        Notebook {
            log: Log::default(),
            attention,
            is_recording: true,
            recorded: 1,
            unrecorded: 0,
            stack: vec![Running::host()],
            suspended: FxHashMap::default(),
            tail_caller: None,
            last_throw: None,
            failure: None,
            accesses: Vec::new(),
            roles: Roles::default(),
            quiet: 0,
            snapshots: Snapshots::default(),
            jobs: Jobs::default(),
            is_closed: false,
        }
    }

    /// Nothing more is written down.
    pub(crate) fn close(&mut self) {
        self.is_closed = true;
    }

    /// Closes it too.
    pub(crate) fn take_log(&mut self) -> Log {
        std::mem::replace(self, Notebook { is_closed: true, ..Notebook::new(Attention::default()) }).log
    }

    pub(crate) fn bytes(&self) -> usize {
        self.log.len() * BYTES_PER_NODE + self.snapshots.bytes
    }

    pub(super) fn switch(&mut self, is_recording: bool, agent: &Agent) {
        if is_recording != std::mem::replace(&mut self.is_recording, is_recording) {
            self.snapshots.forget();
            self.tail_caller = None;
            agent.observation.set_interest(if is_recording { Interest::ALL } else { BETWEEN });
        }
    }

    /// Adds a node inside whatever is under way in the running context. `op` is the event that has just happened.
    pub(super) fn add(&mut self, what: What, op: Option<Op>, agent: &Agent) -> Id {
        let at = agent.location().or_else(|| self.jobs.running.as_ref()?.place.clone());
        let running = self.running(agent);
        running.own_nodes += 1;
        let (frame, parent) = (running.node, running.innermost());
        self.recorded += 1;
        self.log.push(Node { frame, ..Node::new(what, op, agent.step(), at) }, parent)
    }

    pub(super) fn set_value(&mut self, id: Id, value: Option<&Value>, agent: &Agent) {
        if let Some(value) = value {
            self.log[id].end = End::Gave(self.snapshots.take(value, agent));
        }
    }

    fn record(&mut self, event: &Event<'_>, agent: &Agent) {
        match (event.op, event.detail) {
            (_, Detail::Enter(activation, operands)) => self.enter(activation, operands, agent),
            (_, Detail::Leave(activation, ending)) => self.leave(activation, ending, agent),
            (_, Detail::Expression { span, .. }) => self.end_piece(span, event.value, agent),
            (Op::Throw, _) => {
                let innermost = agent.stack().iter().rev().filter_map(ExecutionContext::location);
                let (job, failure) = (self.jobs.running.clone(), self.failure.take());
                let stack =
                    (failure == Some(Failure::StackOverflow)).then(|| innermost.take(OVERFLOWED_CONTEXTS).collect());
                let throw = self.add(What::Throw { job, failure, stack }, Some(Op::Throw), agent);
                self.set_value(throw, event.value, agent);
                self.last_throw = Some(throw);
            }
            (Op::Catch, _) => {
                self.close_all(agent);
                let catch = self.add(What::Catch, Some(Op::Catch), agent);
                self.set_value(catch, event.value, agent);
                self.log[catch].link = self.last_throw;
            }
            _ => self.record_binding_event(event, agent),
        }
    }
}

impl Witness for Notebook {
    fn observe(&mut self, event: &Event<'_>, agent: &Agent) {
        if self.is_closed {
            return agent.observation.set_interest(Interest::default());
        }
        match (event.op, event.detail) {
            (_, Detail::Statement { production, span, .. }) => self.begin_statement(production, span, agent),
            (Op::PushContext, _) => self.push(agent),
            (_, Detail::Entered(context)) => self.resume(context, agent),
            (_, Detail::Left(context, exit)) => self.leave_stack(event.op, context, exit, agent),
            (_, Detail::Job { .. }) => self.record_job(event, agent),
            (_, Detail::Output(text)) => self.record_output(text, agent),
            _ if self.is_recording => self.record(event, agent),
            (Op::InitializeBinding | Op::SetMutableBinding, _) => self.note_assignment(event, agent),
            _ => {}
        }
    }

    fn note(&mut self, note: Note<'_>, agent: &Agent) {
        match note {
            _ if self.is_closed => {}
            Note::Begin(piece) => self.begin_piece(piece, agent),
            Note::End(span) if self.is_recording => self.end_piece(span, None, agent),
            Note::End(_) | Note::Loop(_) | Note::Suspended(_) => {}
            Note::Changed(object, key, change) => self.record_change(object, key, change, agent),
            Note::Failing(failure) => self.failure = self.is_recording.then_some(failure),
            Note::Unhandled(promise) => self.log.unhandled = self.log.unhandled.or(promise.id()),
        }
    }
}
