//! Records a timeline, of a whole run or of a window in it.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Course, Cut, Events, Step, Timeline};
use crate::model::execution::Agent;
use crate::model::types::Halt;
use crate::tools::causes::{Attention, Notebook};
use crate::tools::explain::Analyses;
use crate::tools::observe::copy::Updater;
use crate::tools::observe::{Control, Detail, Event, EventRecord, Observer, Op};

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
    course: Course,
    /// It joins the run at the first event, and then hears of it by itself.
    notebook: Rc<RefCell<Notebook>>,
    has_joined: bool,
    first_step: u64,
    max_steps: u64,
    cut: Option<Cut>,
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
    ///
    /// If the heap and the recording together would pass the agent's memory limit, that limit halts the run.
    pub fn with_max_steps(max_steps: u64) -> Recorder {
        Recorder::window(1, max_steps)
    }

    /// [`Recorder::with_max_steps`], but it lets the run go by until `first_step`. Steps keep the run's numbers, and each
    /// has the state that it would have in a timeline of the whole run.
    pub fn window(first_step: u64, max_steps: u64) -> Recorder {
        let (updater, events) = (Updater::new(), Events::default());
        let notebook = Rc::new(RefCell::new(Notebook::new(Attention::to_all_from(first_step))));
        let course = Course::default();
        let recording =
            Recording { updater, events, course, notebook, has_joined: false, first_step, max_steps, cut: None };
        Recorder(Rc::new(RefCell::new(Some(recording))))
    }

    /// Counts what is kept beside the recording towards the size at which it is cut.
    pub(crate) fn count_beside(&self, bytes: usize) {
        if let Some(recording) = &mut *self.0.borrow_mut() {
            recording.cut = recording.cut.or_else(|| recording.count(bytes).err());
        }
    }

    /// Tells it that a debugger has run code, which sends no events.
    pub(crate) fn note_missed_events(&self) {
        if let Some(recording) = self.0.borrow_mut().as_mut().filter(|it| !it.events.steps.is_empty()) {
            recording.updater.has_missed_events = true;
        }
    }

    /// Whether it has let the run go by as far as it should, and is not cut. It then records the next step.
    pub(crate) fn is_recording(&self) -> bool {
        self.0.borrow().as_ref().is_some_and(|it| it.cut.is_none() && !it.is_early())
    }

    pub(crate) fn is_cut(&self) -> bool {
        self.0.borrow().as_ref().is_none_or(|it| it.cut.is_some())
    }

    /// Takes an event without ending the run, and tells whether the recording is cut.
    pub(crate) fn follow(&self, event: &Event<'_>, agent: &Agent) -> Option<Cut> {
        // A timeline has one event for each step.
        if matches!(event.op, Op::Enter | Op::Leave | Op::Evaluate) {
            return None;
        }
        let mut recording = self.0.borrow_mut();
        let recording = recording.as_mut()?;
        recording.cut = recording.cut.or_else(|| recording.add(event, agent).err());
        if recording.cut.is_some() {
            recording.notebook.borrow_mut().close();
        }
        recording.cut
    }

    /// Ends the recording. The agent can go on, but nothing more is recorded.
    pub fn finish(self) -> Timeline {
        let Some(Recording { updater, events, mut course, notebook, cut, .. }) = self.0.take() else {
            return Timeline::default();
        };
        course.is_complete = cut.is_none();
        let causes = notebook.borrow_mut().take_log();
        Timeline { machine: updater.into_machine(), events, course, causes, analyses: Analyses::default(), cut }
    }
}

impl Default for Recorder {
    fn default() -> Self {
        Recorder::new()
    }
}

impl Observer for Recorder {
    fn observe(&mut self, event: &Event<'_>, agent: &Agent) -> Control {
        let Some(cut) = self.follow(event, agent) else { return Control::Continue };
        if cut == Cut::MemoryLimit {
            agent.meter.halt(Halt::MemoryLimit);
        }
        Control::Stop
    }
}

impl Recording {
    fn is_early(&self) -> bool {
        self.events.skipped + 1 < self.first_step
    }

    fn count(&mut self, bytes: usize) -> Result<(), Cut> {
        match self.updater.has_room_with(bytes) {
            true => Ok(()),
            false if self.updater.is_bound_by_memory_limit() => Err(Cut::MemoryLimit),
            false => Err(Cut::Size),
        }
    }

    fn skip(&mut self, event: &Event<'_>, agent: &Agent) -> Result<(), Cut> {
        if let Detail::Output(text) = event.detail {
            self.updater.share_memory_with(agent, self.notebook.borrow().bytes());
            self.count(2 * size_of::<String>() + text.len())?;
            self.events.earlier_output.push(text.to_owned());
        }
        self.events.skipped += 1;
        Ok(())
    }

    fn add(&mut self, event: &Event<'_>, agent: &Agent) -> Result<(), Cut> {
        if !std::mem::replace(&mut self.has_joined, true) {
            agent.observation.add_witness(self.notebook.clone());
        }
        if self.is_early() {
            return self.skip(event, agent);
        }
        if self.events.steps.len() as u64 >= self.max_steps {
            return Err(Cut::Steps);
        }
        let record = EventRecord::new(event, agent);
        let (depth, context, environment) = (record.depth, record.context, record.environment);
        let template = EventRecord { step: 0, depth: 0, context: None, environment: None, ..record };
        let texts =
            [template.details.text.as_deref(), template.name.as_deref(), template.value.as_ref().map(|it| &*it.text)];
        let bytes = size_of::<EventRecord>() + texts.into_iter().flatten().map(str::len).sum::<usize>();
        let (template, is_new) = self.events.templates.insert_full(template);
        let step = self.events.last_step() + 1;
        self.updater.share_memory_with(agent, self.notebook.borrow().bytes() + self.course.bytes());
        self.updater.update(&Event { step, ..*event }, agent);
        self.count(size_of::<Step>() + if is_new { bytes } else { 0 })?;
        self.course.follow(&Event { step, ..*event }, agent);
        if event.op == Op::Output {
            self.events.outputs.push(step);
        }
        self.events.steps.push(Step { template: template as u32, depth, context, environment });
        Ok(())
    }
}
