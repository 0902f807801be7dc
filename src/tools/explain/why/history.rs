//! The life of one binding, from a timeline's events.

use super::Milestone;
use crate::tools::observe::{EventRecord, Op, State, Timeline};

pub(super) fn is_creation(op: Op) -> bool {
    matches!(
        op,
        Op::CreateMutableBinding
            | Op::CreateImmutableBinding
            | Op::CreateImportBinding
            | Op::CreateGlobalFunctionBinding
    )
}

pub(super) fn is_change(op: Op) -> bool {
    matches!(op, Op::InitializeBinding | Op::SetMutableBinding | Op::PutValue)
}

/// The events of a binding, from its last creation before some step.
#[derive(Default)]
pub(super) struct History {
    pub(super) created: Option<EventRecord>,
    pub(super) initialized: Option<EventRecord>,
    /// The assignments up to that step.
    pub(super) assignments: Vec<EventRecord>,
    /// The initialization and the assignments after it.
    pub(super) later: Vec<EventRecord>,
}

impl History {
    pub(super) fn of(timeline: &Timeline, state: &State, record: u32, name: &str) -> History {
        // The global record, or PutValue with no record at all, acts for the global object.
        let global = state.environments.iter().find(|it| it.object_record == Some(record)).map(|it| it.id);
        let is_its = |event: &EventRecord| {
            event.environment == Some(record)
                || global.is_some() && event.environment.is_none_or(|id| Some(id) == global)
        };
        let is_about = |it: &EventRecord| (is_creation(it.op) || is_change(it.op)) && it.name.as_deref() == Some(name);
        let mut history = History::default();
        for event in timeline.events_where(is_about).into_iter().filter(is_its) {
            match event.op {
                _ if event.step > state.step => history.later.extend(is_change(event.op).then_some(event)),
                Op::CreateGlobalFunctionBinding | Op::PutValue => {
                    history = History { created: Some(event.clone()), initialized: Some(event), ..History::default() };
                }
                // An object record initializes by assigning.
                Op::InitializeBinding => (history.initialized, history.assignments) = (Some(event), Vec::new()),
                Op::SetMutableBinding => history.assignments.push(event),
                _ => history = History { created: Some(event), ..History::default() },
            }
        }
        history
    }
}

/// The event, with the instantiation that it was part of.
pub(super) fn milestone(timeline: &Timeline, event: &EventRecord) -> (Milestone, Option<String>) {
    let mut earlier =
        (1..event.step).rev().filter_map(|step| timeline.event(step)).filter(|it| it.context == event.context);
    let is_boundary =
        |it: &EventRecord| matches!(it.op, Op::Statement | Op::BeginExecution | Op::PushContext | Op::Catch);
    let start = earlier.find(|it| is_boundary(it) || is_instantiation(it.op)).filter(|start| match start.op {
        // A loop's own expressions come right after this one.
        Op::CreatePerIterationEnvironment => event.op != Op::SetMutableBinding,
        op => is_instantiation(op),
    });
    let during = start
        .as_ref()
        .map(|start| start.op)
        .or((event.op == Op::CreateImportBinding).then_some(Op::InitializeEnvironment));
    (Milestone { event: event.clone(), during }, start.and_then(|start| Some(start.clause?.into_owned())))
}

fn is_instantiation(op: Op) -> bool {
    hoists(op)
        || matches!(
            op,
            Op::BlockDeclarationInstantiation
                | Op::ForDeclarationBindingInstantiation
                | Op::CreatePerIterationEnvironment
        )
}

/// Whether the operation is the creation phase of a context.
pub(super) fn hoists(op: Op) -> bool {
    matches!(
        op,
        Op::GlobalDeclarationInstantiation
            | Op::FunctionDeclarationInstantiation
            | Op::EvalDeclarationInstantiation
            | Op::InitializeEnvironment
    )
}
