//! Moving through a timeline, as in a debugger but both ways.

use super::{Move, Timeline};
use crate::tools::observe::{EventRecord, Op, Place, State};

/// Which way a cursor moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Direction {
    /// Towards the end of the run.
    Forward,
    /// Towards its start.
    Backward,
}

/// A step of a timeline. Each move answers whether it found where to go, and otherwise stays put.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    timeline: &'a Timeline,
    step: u64,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(timeline: &'a Timeline) -> Self {
        Cursor { timeline, step: *timeline.steps().start() }
    }

    /// The number of the step.
    pub fn step(&self) -> u64 {
        self.step
    }

    /// The event of this step. Only an empty timeline has none.
    pub fn event(&self) -> Option<EventRecord> {
        self.timeline.event(self.step)
    }

    /// The state after this step, as [`Timeline::state`] gives it.
    pub fn state(&self) -> Option<State> {
        self.timeline.state(self.step)
    }

    /// Goes to the step that has this number.
    pub fn seek(&mut self, step: u64) -> bool {
        self.timeline.entry(step).inspect(|_| self.step = step).is_some()
    }

    /// Goes to the next event.
    pub fn operation(&mut self, direction: Direction) -> bool {
        self.find(direction, |_| true)
    }

    /// Goes to the next statement, in whichever context that is.
    pub fn statement(&mut self, direction: Direction) -> bool {
        self.find(direction, |event| event.op == Op::Statement)
    }

    /// Goes where a debugger would.
    pub fn go(&mut self, how: Move, direction: Direction) -> bool {
        self.timeline.course.target(how, direction, self.step).is_some_and(|step| self.seek(step))
    }

    /// [`Move::Over`]: to the running context's next statement, past any call that it makes.
    pub fn over(&mut self, direction: Direction) -> bool {
        self.go(Move::Over, direction)
    }

    /// [`Move::Out`]: to where the running context has returned, or to the statement that called it.
    pub fn out(&mut self, direction: Direction) -> bool {
        self.go(Move::Out, direction)
    }

    /// Goes to the next statement that starts at `place`. If none ever runs, a body that is only an expression will do.
    pub fn to(&mut self, direction: Direction, place: &Place) -> bool {
        let is_statement =
            |event: &EventRecord| event.op == Op::Statement && event.position().is_some_and(|at| place.is(&at));
        if self.timeline.events.templates.iter().any(is_statement) {
            return self.find(direction, |event| is_statement(event));
        }
        self.find(direction, |event| event.details.body.as_ref().is_some_and(|at| place.is(at)))
    }

    fn find(&mut self, direction: Direction, mut is_goal: impl FnMut(&EventRecord) -> bool) -> bool {
        let mut step = self.step;
        loop {
            step = if direction == Direction::Forward { step + 1 } else { step - 1 };
            let Some((_, event)) = self.timeline.entry(step) else { return false };
            if is_goal(event) {
                self.step = step;
                return true;
            }
        }
    }
}
