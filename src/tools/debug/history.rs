//! The past of a paused run. Nothing is recorded until it is wanted: then the program runs again.

use std::cell::RefCell;
use std::rc::Rc;

use super::aside::Evaluation;
use super::replay::{Errand, Replay};
use super::{Breakpoints, Reason, Refusal};
use crate::hosts::{AgentBuilder, Error};
use crate::model::events::Ids;
use crate::model::execution::Agent;
use crate::tools::observe::{Control, Course, Direction, Event, Extent, Move, Recorder, State, Timeline};

/// A window has this many steps on each side of the one that it was recorded for.
const REACH: u64 = 10_000;
/// A move looks this many steps ahead or behind.
const LONGEST_MOVE: u64 = 5_000_000;
/// A replay makes no more of the debugger's evaluations again than this.
const MOST_EVALUATIONS: usize = 10_000;

const DIFFERENT: &str = "the past cannot be shown: running the program again does not lead to the present state. \
A breakpoint's condition or message may have changed something, or a file may have changed";

pub(super) type Run = Rc<dyn Fn(AgentBuilder) -> (Agent, Result<(), Error>)>;

/// Where the live run stands. A replay compiles other instructions, so it goes by the step and the source.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Present {
    At {
        step: u64,
        offset: Option<u32>,
    },
    #[default]
    End,
}

impl Present {
    pub(super) fn of(agent: &Agent) -> Present {
        Present::At { step: agent.step(), offset: agent.location().map(|location| location.offset) }
    }

    pub(super) fn step(self) -> u64 {
        if let Present::At { step, .. } = self { step } else { u64::MAX }
    }
}

#[derive(Default)]
pub(super) struct History {
    pub(super) run: Option<Run>,
    pub(super) present: Present,
    /// What the handler has evaluated, since that may have changed the run. Each with the ids that it started from.
    evaluations: Rc<RefCell<Vec<(Present, Ids, Evaluation)>>>,
    window: Option<Timeline>,
}

impl History {
    pub(super) fn note(&mut self, evaluation: &Evaluation, ids: &Ids) {
        let mut evaluations = self.evaluations.borrow_mut();
        if self.run.is_some() && evaluations.len() < MOST_EVALUATIONS {
            evaluations.push((self.present, ids.clone(), evaluation.clone()));
        }
    }

    /// Adds to `builder` what makes the run repeat, and runs it as far as the present.
    fn replay(&self, builder: AgentBuilder, errand: Errand) -> Result<(Errand, Agent), Refusal> {
        let replay = Rc::new(RefCell::new(Replay::new(self.evaluations.clone(), self.present, errand)));
        let (agent, _) = self.runner()?(builder.silent().pauser(replay.clone()));
        Ok((std::mem::take(&mut replay.borrow_mut().errand), agent))
    }

    /// A way to run it again to its end, for a tool that brings its own builder.
    pub(super) fn rerunner(&self) -> Result<impl Fn(AgentBuilder) -> (Agent, Result<(), Error>), Refusal> {
        let run = self.runner()?;
        Ok(move |builder: AgentBuilder| {
            let replay = Replay::new(self.evaluations.clone(), Present::End, Errand::None);
            let has_evaluated = !self.evaluations.borrow().is_empty();
            run(if has_evaluated { builder.pauser(Rc::new(RefCell::new(replay))) } else { builder }.silent())
        })
    }

    fn runner(&self) -> Result<&Run, Refusal> {
        self.run.as_ref().ok_or_else(|| "this run cannot be repeated, so it has no past to look at".into())
    }

    /// The window that the pause's step is in, once [`Self::record_around`] has made it.
    pub(super) fn window(&self) -> Option<&Timeline> {
        self.window.as_ref()
    }

    pub(super) fn record_around(&mut self, step: u64, agent: &Agent) -> Result<&Timeline, Refusal> {
        if self.window.as_ref().is_none_or(|window| !window.steps().contains(&step)) {
            self.window = None;
            // A large heap can fill a window before it gets there.
            let wide = self.record(step.saturating_sub(REACH).max(1), 2 * REACH, agent)?;
            self.window = Some(if wide.steps().contains(&step) { wide } else { self.record(step, REACH, agent)? });
        }
        let window = self.window.as_ref().filter(|window| window.steps().contains(&step));
        window.ok_or_else(|| "the past cannot be shown: the heap is too large to record".into())
    }

    fn record(&self, first: u64, count: u64, live: &Agent) -> Result<Timeline, Refusal> {
        let capture = |agent| State::capture(agent, Extent::Program).map_err(|error| Refusal::Other(error.to_string()));
        let (expected, recorder) = (capture(live)?, Recorder::window(first, count));
        let follower = recorder.clone();
        let observer = move |event: &Event<'_>, agent: &Agent| {
            follower.follow(event, agent);
            Control::Continue
        };
        let errand = Errand::Record { recorder: recorder.clone(), expected: Box::new(expected), has_arrived: false };
        let (mut errand, replayed) = self.replay(Agent::builder().observer(observer), errand)?;
        if self.present == Present::End {
            errand.compare(&replayed);
        }
        let mut window = recorder.finish();
        window.mark_as_unfinished();
        matches!(errand, Errand::Record { has_arrived: true, .. }).then_some(window).ok_or_else(|| DIFFERENT.into())
    }

    /// Where a move leads, if that is no later than the present. It lands only where source code is on the stack.
    pub(super) fn target(
        &mut self,
        how: Move,
        direction: Direction,
        from: u64,
        agent: &Agent,
    ) -> Result<Option<u64>, Refusal> {
        let near = self.record_around(from, agent)?;
        let has_all = match direction {
            Direction::Forward => *near.steps().end() >= agent.step(),
            Direction::Backward => *near.steps().start() == 1,
        };
        let target = match near.course().target(how, direction, from) {
            None if !has_all => self.far_target(how, direction, from)?,
            target => target,
        };
        match target {
            Some(step) if self.record_around(step, agent)?.sources_on_stack(step).is_empty() => {
                self.target(Move::Into, direction, step, agent)
            }
            target => Ok(target),
        }
    }

    fn far_target(&self, how: Move, direction: Direction, from: u64) -> Result<Option<u64>, Refusal> {
        let steps = from.saturating_sub(LONGEST_MOVE)..=if direction == Direction::Forward {
            from + LONGEST_MOVE
        } else {
            from
        };
        let (errand, _) = self.replay(Agent::builder(), Errand::Follow(steps, Course::default()))?;
        let Errand::Follow(steps, course) = errand else { return Ok(None) };
        let is_cut_short =
            if direction == Direction::Forward { *steps.end() < self.present.step() } else { *steps.start() > 0 };
        match course.target(how, direction, from) {
            None if is_cut_short => {
                Err("that is more than five million steps away. Set a breakpoint there, and continue to it".into())
            }
            target => Ok(target),
        }
    }

    /// The nearest hit of a breakpoint between `from` and the present, or else going backwards the first statement.
    pub(super) fn hit(
        &self,
        direction: Direction,
        from: u64,
        breakpoints: &Breakpoints,
    ) -> Result<Option<(u64, Reason)>, Refusal> {
        let (errand, _) = self.replay(Agent::builder(), Errand::search(direction, from, breakpoints.clone()))?;
        Ok(if let Errand::Search { found, .. } = errand { found } else { None })
    }
}
