//! A recorded run, with the state at each of its steps.

mod cells;
mod cursor;
mod export;

use std::cell::RefCell;
use std::rc::Rc;

pub use cursor::{Cursor, Direction};
pub(crate) use export::Export;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::copy::{MachineCopy, Updater};
use super::{Control, Event, EventRecord, Extent, Observer, Op, Position, State};
use crate::hosts::{Error, Parsed};
use crate::model::execution::Agent;

/// An observer that records a [`Timeline`]. Give the agent a clone, and keep the other.
///
/// ```
/// use ref262::Agent;
/// use ref262::observe::Recorder;
///
/// let recorder = Recorder::new();
/// let mut agent = Agent::builder().observer(recorder.clone()).build();
/// agent.evaluate_script("example.js", "let n = 1;\nn += 1;")?;
/// let timeline = recorder.finish();
/// assert_eq!(timeline.state(timeline.len()).unwrap().lookup("n").unwrap().value.as_ref().unwrap().text, "2");
/// # Ok::<(), ref262::Error>(())
/// ```
#[derive(Clone)]
pub struct Recorder(Rc<RefCell<Option<Recording>>>);

struct Recording {
    updater: Updater,
    events: Events,
    max_steps: u64,
    is_cut: bool,
}

/// Every event of a run, and the [`State`] after each. It needs no agent.
///
/// Its size grows with the number of events and of changes to the heap. Reading a state takes time that grows with
/// that state, wherever in the run it is.
#[derive(Default)]
pub struct Timeline {
    machine: MachineCopy,
    events: Events,
    is_cut: bool,
    max_steps: u64,
}

/// A loop repeats its events but for their ids, so the rest is kept once.
#[derive(Default)]
struct Events {
    templates: IndexSet<EventRecord, FxBuildHasher>,
    steps: Vec<Step>,
    /// The indices of the steps that printed something.
    outputs: Vec<usize>,
}

struct Step {
    template: u32,
    depth: u32,
    context: Option<u32>,
    environment: Option<u32>,
}

/// A function object, as far as `why` cares.
pub(crate) struct Closure {
    pub(crate) id: u32,
    /// The first step at which it existed.
    pub(crate) created: u64,
    pub(crate) defined_at: Position,
    /// The ids of the records that it closes over, innermost first.
    pub(crate) chain: Vec<u32>,
}

impl Recorder {
    /// How many steps [`Recorder::new`] records, at about 300 bytes each.
    pub const DEFAULT_MAX_STEPS: u64 = 2_000_000;

    /// A recorder that stops the run after [`Recorder::DEFAULT_MAX_STEPS`].
    pub fn new() -> Recorder {
        Recorder::with_max_steps(Recorder::DEFAULT_MAX_STEPS)
    }

    /// A recorder that stops the run once it has this many steps, or sooner if the heap grows too large to copy. The
    /// timeline then says that it is cut.
    pub fn with_max_steps(max_steps: u64) -> Recorder {
        let recording = Recording { updater: Updater::new(), events: Events::default(), max_steps, is_cut: false };
        Recorder(Rc::new(RefCell::new(Some(recording))))
    }

    /// Counts what is kept beside the recording towards the size at which it is cut.
    pub(crate) fn count_beside(&self, bytes: usize) {
        if let Some(recording) = &mut *self.0.borrow_mut() {
            recording.is_cut |= !recording.updater.has_room_with(bytes);
        }
    }

    /// Ends the recording. The agent can go on, but nothing more is recorded.
    pub fn finish(self) -> Timeline {
        self.0.take().map_or_else(Timeline::default, |Recording { updater, events, is_cut, max_steps }| Timeline {
            machine: updater.into_machine(),
            events,
            is_cut,
            max_steps,
        })
    }
}

impl Default for Recorder {
    fn default() -> Self {
        Recorder::new()
    }
}

impl Observer for Recorder {
    fn observe(&mut self, event: &Event<'_>, agent: &Agent) -> Control {
        // A timeline has one event for each step.
        if matches!(event.op, Op::Enter | Op::Leave | Op::Evaluate) {
            return Control::Continue;
        }
        let Some(recording) = &mut *self.0.borrow_mut() else { return Control::Continue };
        let events = &mut recording.events;
        recording.is_cut |= events.steps.len() as u64 >= recording.max_steps;
        if recording.is_cut {
            return Control::Stop;
        }
        let record = EventRecord::new(event, agent);
        let (depth, context, environment) = (record.depth, record.context, record.environment);
        let template = EventRecord { step: 0, depth: 0, context: None, environment: None, ..record };
        let texts =
            [template.details.text.as_deref(), template.name.as_deref(), template.value.as_ref().map(|it| &*it.text)];
        let bytes = size_of::<EventRecord>() + texts.into_iter().flatten().map(str::len).sum::<usize>();
        let (template, is_new) = events.templates.insert_full(template);
        recording.updater.update(&Event { step: events.steps.len() as u64 + 1, ..*event }, agent);
        recording.is_cut = !recording.updater.has_room_with(if is_new { bytes } else { 0 });
        if recording.is_cut {
            return Control::Stop;
        }
        if event.op == Op::Output {
            events.outputs.push(events.steps.len());
        }
        events.steps.push(Step { template: template as u32, depth, context, environment });
        Control::Continue
    }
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

    /// The number of the last step. The first is 1.
    pub fn len(&self) -> u64 {
        self.events.steps.len() as u64
    }

    /// Whether nothing was recorded.
    pub fn is_empty(&self) -> bool {
        self.events.steps.is_empty()
    }

    /// Whether the recorder stopped the run at its limit.
    pub fn is_cut(&self) -> bool {
        self.is_cut
    }

    /// Whether it was cut for its size, before it had as many steps as it might.
    pub(crate) fn is_full(&self) -> bool {
        self.is_cut && self.len() < self.max_steps
    }

    fn entry(&self, step: u64) -> Option<(&Step, &EventRecord)> {
        let entry = self.events.steps.get(usize::try_from(step.checked_sub(1)?).ok()?)?;
        Some((entry, &self.events.templates[entry.template as usize]))
    }

    /// The event that has this number.
    pub fn event(&self, step: u64) -> Option<EventRecord> {
        let (&Step { depth, context, environment, .. }, template) = self.entry(step)?;
        Some(EventRecord { step, depth, context, environment, ..template.clone() })
    }

    /// Every event, in order.
    pub fn events(&self) -> impl DoubleEndedIterator<Item = EventRecord> {
        (1..=self.len()).filter_map(|step| self.event(step))
    }

    /// The events that `is_wanted` accepts. It is shown them without their step, depth, context and environment.
    pub(crate) fn events_where(&self, is_wanted: impl Fn(&EventRecord) -> bool) -> Vec<EventRecord> {
        let wanted: Vec<bool> = self.events.templates.iter().map(is_wanted).collect();
        let steps = self.events.steps.iter().zip(1..).filter(|(entry, _)| wanted[entry.template as usize]);
        steps.filter_map(|(_, step)| self.event(step)).collect()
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
        let printed = self.events.outputs.iter().map(|&index| index as u64 + 1).take_while(|&at| at <= step);
        let output = printed.filter_map(|at| self.entry(at)?.1.details.text.as_deref().map(str::to_owned)).collect();
        Some(State { statement, output, ..self.machine.state(step, extent).ok()? })
    }

    /// Only the stack and the running context's records, which a large heap does not make slower to read.
    pub(crate) fn scope_chain(&self, step: u64) -> Option<State> {
        self.entry(step).map(|_| self.machine.scope_chain(step))
    }

    /// A cursor at the first step.
    pub fn cursor(&self) -> Cursor<'_> {
        Cursor::new(self)
    }

    pub(crate) fn closures(&self) -> Vec<Closure> {
        self.machine.closures()
    }
}
