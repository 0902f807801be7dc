//! A recorded run, with the state at each of its steps.

mod course;
mod cursor;
mod recorder;

use std::ops::RangeInclusive;
use std::rc::Rc;

pub use course::Move;
pub(crate) use course::{ASYNC_FUNCTION_START, Course, stop_of};
pub use cursor::{Cursor, Direction};
use indexmap::IndexSet;
pub use recorder::Recorder;
use rustc_hash::FxBuildHasher;

use super::copy::{MachineCopy, Replay};
use super::{EventRecord, Extent, State};
use crate::ground::syntax::Source;
use crate::hosts::{Error, Parsed};
use crate::model::execution::Agent;
use crate::tools::causes::Log;
use crate::tools::explain::Analyses;

/// Every event of a run, or of a [window](Recorder::window) in it, and the [`State`] after each. It needs no agent.
///
/// Its size grows with the number of events and of changes to the heap. Reading a state takes time that grows with
/// that state, wherever in the run it is.
#[derive(Default)]
pub struct Timeline {
    machine: MachineCopy,
    events: Events,
    course: Course,
    causes: Log,
    analyses: Analyses,
    cut: Option<Cut>,
}

/// Why a recording ends before its run does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cut {
    /// It has as many steps as it may.
    Steps,
    /// It is as large as any may be.
    Size,
    /// It and the heap are as large as the agent allows.
    MemoryLimit,
}

/// A loop repeats its events but for their ids, so the rest is kept once.
#[derive(Default)]
struct Events {
    templates: IndexSet<EventRecord, FxBuildHasher>,
    steps: Vec<Step>,
    /// The steps that printed something.
    outputs: Vec<u64>,
    /// How many steps came before the first, and what they printed.
    skipped: u64,
    earlier_output: Vec<String>,
}

impl Events {
    fn last_step(&self) -> u64 {
        self.skipped + self.steps.len() as u64
    }
}

pub(crate) struct Step {
    pub(crate) template: u32,
    pub(crate) depth: u32,
    pub(crate) context: Option<u32>,
    pub(crate) environment: Option<u32>,
}

impl Timeline {
    /// Runs `program` and then its event loop, and records that. The program can import nothing.
    ///
    /// The error, if there is one, is how the run ended.
    pub fn record(program: &Parsed) -> (Timeline, Option<Error>) {
        let recorder = Recorder::new();
        let (_, result) = super::moment::run_quietly(program, Agent::builder().observer(recorder.clone()));
        (recorder.finish(), result.err())
    }

    /// The number of the last step, or 0 if there is none.
    pub fn len(&self) -> u64 {
        if self.is_empty() { 0 } else { self.events.last_step() }
    }

    /// The numbers of its steps. The first is 1, unless it is a [window](Recorder::window).
    pub fn steps(&self) -> RangeInclusive<u64> {
        self.events.skipped + 1..=self.events.last_step()
    }

    /// Whether nothing was recorded.
    pub fn is_empty(&self) -> bool {
        self.events.steps.is_empty()
    }

    /// Whether the recorder stopped the run at its limit.
    pub fn is_cut(&self) -> bool {
        self.cut.is_some()
    }

    pub(crate) fn cut(&self) -> Option<Cut> {
        self.cut
    }

    /// Whether it was cut for its size, before it had as many steps as it might.
    pub(crate) fn is_full(&self) -> bool {
        self.cut.is_some_and(|cut| cut != Cut::Steps)
    }

    pub(crate) fn course(&self) -> &Course {
        &self.course
    }

    /// For a run that a limit has ended, so that no move takes its last step for the program's end.
    pub(crate) fn mark_as_unfinished(&mut self) {
        self.course.is_complete = false;
    }

    /// Reads its states in order.
    pub(crate) fn replay(&self) -> Replay<'_> {
        Replay::new(&self.machine, *self.steps().start())
    }

    /// The events without their step, depth, context and environment. A loop has the same in each turn.
    pub(crate) fn templates(&self) -> impl ExactSizeIterator<Item = &EventRecord> {
        self.events.templates.iter()
    }

    /// Each context on the stack that runs source code, by id, with its source.
    pub(crate) fn sources_on_stack(&self, step: u64) -> Vec<(u32, Rc<Source>)> {
        self.machine.sources_on_stack(step)
    }

    pub(crate) fn causes(&self) -> &Log {
        &self.causes
    }

    pub(crate) fn analyses(&self) -> &Analyses {
        &self.analyses
    }

    pub(crate) fn entry(&self, step: u64) -> Option<(&Step, &EventRecord)> {
        let entry = self.events.steps.get(usize::try_from(step.checked_sub(*self.steps().start())?).ok()?)?;
        Some((entry, &self.events.templates[entry.template as usize]))
    }

    /// The event that has this number.
    pub fn event(&self, step: u64) -> Option<EventRecord> {
        let (&Step { depth, context, environment, .. }, template) = self.entry(step)?;
        Some(EventRecord { step, depth, context, environment, ..template.clone() })
    }

    /// Every event, in order.
    pub fn events(&self) -> impl DoubleEndedIterator<Item = EventRecord> {
        self.steps().filter_map(|step| self.event(step))
    }

    /// How many contexts are on the stack after this step.
    pub fn depth(&self, step: u64) -> Option<u32> {
        self.entry(step).map(|(entry, _)| entry.depth)
    }

    /// The state after this step, with all that the program had printed by then. There is none for a step that the
    /// timeline does not have, or whose state is [too large](super::TooLarge).
    pub fn state(&self, step: u64) -> Option<State> {
        self.state_with(step, Extent::Program)
    }

    /// [`Timeline::state`], with a say in whether built-in globals are listed.
    pub fn state_with(&self, step: u64, extent: Extent) -> Option<State> {
        let statement = self.entry(step)?.1.details.statement.as_deref().map(str::to_owned);
        let printed = self.events.outputs.iter().copied().take_while(|&at| at <= step);
        let printed = printed.filter_map(|at| self.entry(at)?.1.details.text.as_deref().map(str::to_owned));
        let output = self.events.earlier_output.iter().cloned().chain(printed).collect();
        Some(State { statement, output, ..self.machine.state(step, extent).ok()? })
    }

    /// A cursor at the first step.
    pub fn cursor(&self) -> Cursor<'_> {
        Cursor::new(self)
    }
}
