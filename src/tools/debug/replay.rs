//! The debugger of a run that is made again. It makes the same evaluations at the same points, and ends at the present.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::aside::Evaluation;
use super::history::Present;
use super::lookout::Lookout;
use super::stepping::Goal;
use super::{Breakpoints, Reason};
use crate::model::events::{Ids, Interest, Note, Pauser, Vigilance};
use crate::model::execution::Agent;
use crate::model::types::{Halt, Thrown};
use crate::tools::observe::{Course, Direction, Event, Extent, Recorder, State};

/// What a run is made again for.
#[derive(Default)]
pub(super) enum Errand {
    #[default]
    None,
    /// The recording counts only if the run arrives at the live one's state.
    Record {
        recorder: Recorder,
        expected: Box<State>,
        has_arrived: bool,
    },
    Follow(RangeInclusive<u64>, Course),
    Search {
        direction: Direction,
        from: u64,
        breakpoints: Breakpoints,
        found: Option<(u64, Reason)>,
    },
}

impl Errand {
    pub(super) fn search(direction: Direction, from: u64, mut breakpoints: Breakpoints) -> Errand {
        breakpoints.by_id.retain(|_, counted| counted.breakpoint.log.is_none());
        breakpoints.by_id.values_mut().for_each(|counted| counted.hits = 0);
        Errand::Search { direction, from, breakpoints, found: None }
    }

    /// The two may differ in what their registers keep alive.
    pub(super) fn compare(&mut self, agent: &Agent) {
        let Errand::Record { expected, has_arrived, .. } = self else { return };
        *has_arrived = State::capture(agent, Extent::Program).is_ok_and(|state| {
            let ids = |state: &State| Vec::from_iter(state.stack.iter().map(|context| context.id));
            (state.step, ids(&state), &state.queues) == (expected.step, ids(expected), &expected.queues)
                && state.environments.iter().all(|record| expected.environment(record.id).is_none_or(|it| it == record))
                && state.heap.iter().all(|object| expected.object(object.id).is_none_or(|it| it == object))
        });
    }
}

pub(super) struct Replay {
    lookout: Lookout,
    evaluations: Rc<RefCell<Vec<(Present, Ids, Evaluation)>>>,
    /// How many of them it has made.
    made: usize,
    present: Present,
    /// The next step at which it has anything to do.
    due: u64,
    pub(super) errand: Errand,
}

impl Replay {
    pub(super) fn new(
        evaluations: Rc<RefCell<Vec<(Present, Ids, Evaluation)>>>,
        present: Present,
        errand: Errand,
    ) -> Replay {
        let mut lookout = Lookout::default();
        if let Errand::Search { breakpoints, direction, .. } = &errand {
            lookout = Lookout::new(breakpoints.clone());
            lookout.goal = if *direction == Direction::Backward { Goal::Entry } else { Goal::None };
        }
        let mut replay = Replay { lookout, evaluations, made: 0, present, due: 0, errand };
        replay.plan();
        replay
    }

    fn plan(&mut self) {
        self.due = self.evaluations.borrow().get(self.made).map_or(self.present, |(at, ..)| *at).step();
    }

    fn evaluate_what_is_due(&mut self, agent: &mut Agent) {
        let (all, now) = (self.evaluations.clone(), Present::of(agent));
        while let Some((_, ids, evaluation)) =
            all.borrow().get(self.made).filter(|(at, ..)| *at == now || at.step() < now.step())
        {
            let aside = &mut self.lookout.aside;
            aside.ids = ids.clone();
            let result = aside.evaluate(evaluation, agent);
            aside.results.extend(result);
            self.made += 1;
            if let Errand::Record { recorder, .. } = &self.errand {
                recorder.note_missed_events();
            }
        }
        self.lookout.aside.results.clear();
        self.plan();
    }

    /// Answers whether the run need go no further.
    fn note_pause(&mut self, reason: Option<Reason>, agent: &Agent) -> bool {
        let step = agent.step();
        if reason.is_some() {
            self.lookout.goal = Goal::None;
        }
        match &mut self.errand {
            Errand::Search { direction: Direction::Backward, from, .. } if step >= *from => true,
            Errand::Search { direction, from, found, .. } if *direction == Direction::Backward || step > *from => {
                *found = reason.map(|reason| (step, reason)).or(found.take());
                *direction == Direction::Forward && found.is_some() || step >= self.present.step()
            }
            Errand::Record { .. } if Present::of(agent) == self.present => {
                self.errand.compare(agent);
                matches!(self.errand, Errand::Record { has_arrived: true, .. })
            }
            _ => step > self.present.step(),
        }
    }
}

impl Pauser for Replay {
    fn vigilance(&self) -> Vigilance {
        Vigilance { events: Interest::ALL, ..self.lookout.vigilance() }
    }

    fn observe(&mut self, event: &Event<'_>, agent: &Agent) {
        let end = match &mut self.errand {
            Errand::Search { direction, from, .. } => {
                self.lookout.observe(event, agent);
                if *direction == Direction::Backward { *from } else { u64::MAX }
            }
            Errand::Follow(steps, course) => {
                if steps.contains(&event.step) && event.step <= self.present.step() && Course::OPS.contains(&event.op) {
                    course.follow(event, agent);
                }
                *steps.end()
            }
            _ => u64::MAX,
        };
        if event.step > end {
            agent.meter.halt(Halt::Stopped);
        } else if event.step >= self.due {
            agent.ask_to_pause();
        }
    }

    fn note(&mut self, note: Note<'_>, agent: &Agent) {
        self.lookout.note(note, agent);
    }

    fn pause(&mut self, agent: &mut Agent, throwing: Option<&Thrown>) {
        let reason = self.lookout.reason_to_pause(agent, throwing);
        self.lookout.notices.clear();
        self.evaluate_what_is_due(agent);
        if self.note_pause(reason, agent) {
            agent.meter.halt(Halt::Stopped);
        } else if agent.step() >= self.due {
            agent.ask_to_pause();
        }
    }
}
