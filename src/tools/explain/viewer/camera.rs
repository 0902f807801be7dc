//! The observer that makes a recording.

use std::cell::RefCell;
use std::rc::Rc;

use super::Recording;
use super::calls::Calls;
use super::console::Console;
use super::spots::Spots;
use crate::hosts::{Error, HostKind};
use crate::model::execution::Agent;
use crate::tools::observe::{Control, Event, Observer, Recorder};

/// An observer that makes a [`Recording`]. Give the agent a clone, and keep the other.
///
/// ```
/// use ref262::Agent;
/// use ref262::explain::Camera;
///
/// let camera = Camera::new(Camera::DEFAULT_MAX_STEPS);
/// let result = Agent::builder().observer(camera.clone()).build().evaluate_script("a.js", "let n = 1;");
/// let recording = serde_json::to_value(camera.finish(result.err().as_ref()))?;
/// assert_eq!(recording["sources"][0]["text"], "let n = 1;");
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone)]
pub struct Camera {
    pub(super) recorder: Recorder,
    notes: Rc<RefCell<Notes>>,
}

/// What the viewer shows and a timeline does not have.
#[derive(Default)]
pub(super) struct Notes {
    pub(super) host: HostKind,
    pub(super) max_memory: usize,
    pub(super) spots: Spots,
    pub(super) calls: Calls,
    pub(super) console: Console,
    /// Each step from which the clock shows another time, in milliseconds.
    pub(super) clock: Vec<(u64, u64)>,
}

impl Camera {
    /// How many steps a page has at most, unless it is told otherwise.
    pub const DEFAULT_MAX_STEPS: u64 = 200_000;

    /// A camera that stops the run once it has this many steps.
    pub fn new(max_steps: u64) -> Camera {
        Camera::window(1, max_steps)
    }

    /// A camera that lets the run go by until `first_step`, as [`Recorder::window`] does.
    pub fn window(first_step: u64, max_steps: u64) -> Camera {
        Camera { recorder: Recorder::window(first_step, max_steps), notes: Rc::default() }
    }

    /// Ends the recording of a run, which `error` ended if there is one.
    pub fn finish(self, error: Option<&Error>) -> Recording {
        Recording::new(self.recorder.finish(), self.notes.take(), error)
    }

    /// Call it before the recorder has the event.
    pub(super) fn take_notes(&self, event: &Event<'_>, agent: &Agent) {
        if self.recorder.is_cut() {
            return;
        }
        let (notes, is_recording) = (&mut *self.notes.borrow_mut(), self.recorder.is_recording());
        notes.calls.follow(event, agent, is_recording);
        notes.console.follow(event, agent);
        if !is_recording {
            return;
        }
        (notes.host, notes.max_memory) = (agent.host_kind(), agent.meter.limits().max_memory);
        let now = agent.elapsed().as_millis() as u64;
        if notes.clock.last().is_none_or(|(_, shown)| *shown != now) {
            notes.clock.push((event.step, now));
        }
        // A page has each source as text, as JSON, compressed and in base 64.
        const COPIES: usize = 6;
        self.recorder.count_beside(COPIES * notes.spots.follow(event, agent));
    }
}

impl Observer for Camera {
    fn observe(&mut self, event: &Event<'_>, agent: &Agent) -> Control {
        self.take_notes(event, agent);
        self.recorder.observe(event, agent)
    }
}
