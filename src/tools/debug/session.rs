//! The debugger of the run that is really going on: it calls the handler, and takes it wherever it asks to go.

use std::collections::VecDeque;

use super::history::{History, Present};
use super::lookout::{Lookout, described};
use super::stepping::Goal;
use super::{Breakpoints, Handler, Occasion, Pause, Reason, Refusal, Resume, Trigger};
use crate::hosts::Error;
use crate::model::builtins::promise::PromiseData;
use crate::model::events::{Note, Pauser, Vigilance};
use crate::model::execution::Agent;
use crate::model::types::{Halt, Thrown, Value};
use crate::tools::observe::{Direction, Event, Move, Op};

/// An error is seldom thrown long before it ends the run.
const REMEMBERED_THROWS: usize = 256;

pub(super) struct Live {
    pub(super) session: Session,
    pub(super) handler: Box<dyn Handler>,
}

pub(super) struct Session {
    pub(super) lookout: Lookout,
    pub(super) history: History,
    /// The latest, each by the id of the object that was thrown, with its step.
    throws: VecDeque<(Option<u32>, u64)>,
    rejection: Option<u64>,
    /// The throw at which it last paused because nothing could catch it.
    shown_uncaught: Option<u64>,
}

/// Where a move leads.
enum Landing {
    Past(u64, Reason),
    Present,
    /// The live run has to go on.
    Future,
}

impl Session {
    pub(super) fn new(breakpoints: Breakpoints) -> Session {
        let (history, throws, rejection, shown_uncaught) = Default::default();
        let mut lookout = Lookout::new(breakpoints);
        lookout.refresh(0);
        Session { lookout, history, throws, rejection, shown_uncaught }
    }

    fn travel(&mut self, resume: Resume, from: Option<u64>, agent: &Agent) -> Result<Landing, Refusal> {
        let (history, breakpoints) = (&mut self.history, &self.lookout.breakpoints);
        let step = from.unwrap_or(agent.step());
        let stepped = |target: Option<u64>| target.map(|step| (step, Occasion::Step.into()));
        let found = match (resume, from) {
            (Resume::Back, _) => stepped(history.target(Move::Over, Direction::Backward, step, agent)?),
            (Resume::Reverse, _) => history.hit(Direction::Backward, step, breakpoints)?,
            (_, None) => return Ok(Landing::Future),
            (Resume::Continue | Resume::In(_), _) => history.hit(Direction::Forward, step, breakpoints)?,
            (Resume::Into, _) => stepped(history.target(Move::Into, Direction::Forward, step, agent)?),
            (Resume::Out, _) => stepped(history.target(Move::Out, Direction::Forward, step, agent)?),
            _ => stepped(history.target(Move::Over, Direction::Forward, step, agent)?),
        };
        Ok(match (found, resume) {
            (Some((step, reason)), _) if step < agent.step() => Landing::Past(step, reason),
            (None, Resume::Back | Resume::Reverse) => return Err("this is the first statement of the run".into()),
            _ => Landing::Present,
        })
    }
}

impl Live {
    fn deliver_notices(&mut self) {
        self.session.lookout.notices.drain(..).for_each(|notice| self.handler.notice(notice));
    }

    /// Calls the handler until it lets the live run go on. `start` is the step of the past to begin at.
    fn converse(&mut self, agent: &mut Agent, at_present: Reason, start: Option<u64>) -> Resume {
        let (mut past, mut reason) = (start, at_present.clone());
        loop {
            let resume = self.handler.paused(&mut Pause::new(agent, &mut self.session, reason, past));
            self.session.lookout.aside.results.clear();
            self.session.lookout.refresh(agent.step());
            self.deliver_notices();
            if resume == Resume::Stop {
                return resume;
            }
            let landing = self.session.travel(resume, past, agent).and_then(|landing| match landing {
                Landing::Past(step, _) => self.session.history.record_around(step, agent).map(|_| landing),
                _ => Ok(landing),
            });
            (past, reason) = match landing {
                Ok(Landing::Future) => return resume,
                Ok(Landing::Past(step, reason)) => (Some(step), reason),
                Ok(Landing::Present) if start.is_some() => return resume,
                // Nothing but a breakpoint makes the present a place to stop at.
                Ok(Landing::Present) if resume == Resume::Continue && !self.still_holds(&at_present) => return resume,
                Ok(Landing::Present) if resume == Resume::Continue => (None, at_present.clone()),
                Ok(Landing::Present) => (None, Occasion::Step.into()),
                Err(refusal) => (past, Reason { text: Some(refusal.to_string()), ..Occasion::Step.into() }),
            };
        }
    }

    fn still_holds(&self, reason: &Reason) -> bool {
        let is_set = |id| self.session.lookout.breakpoints.by_id.contains_key(id);
        reason.occasion == Occasion::Debugger || reason.breakpoints.iter().any(is_set)
    }

    /// Only now is it known that nothing caught `error`, so the pause for that is in the past.
    pub(super) fn pause_after(&mut self, error: &Error, agent: &mut Agent) {
        let Session { lookout, history, throws, rejection, shown_uncaught } = &mut self.session;
        let wanted = lookout.breakpoints.iter().filter(|(_, it)| it.trigger == Trigger::Uncaught);
        let (breakpoints, Some(thrown)) = (Vec::from_iter(wanted.map(|(id, _)| id)), error.thrown()) else { return };
        let step = match (thrown.value.as_object().and_then(|it| it.id()), error) {
            (id @ Some(_), _) => throws.iter().find(|(it, _)| *it == id).map(|(_, step)| *step).or(*rejection),
            (None, Error::UnhandledRejection(_)) => *rejection,
            (None, _) => throws.back().map(|(_, step)| *step),
        };
        let is_shown = |step: &u64| shown_uncaught.is_some_and(|shown| shown >= *step);
        history.present = Present::End;
        if let Some(step) = step.filter(|step| !breakpoints.is_empty() && !is_shown(step))
            && history.record_around(step, agent).is_ok()
        {
            let reason = Reason { occasion: Occasion::Uncaught, breakpoints, text: Some(described(&thrown.value)) };
            self.converse(agent, reason, Some(step));
        }
    }
}

impl Pauser for Live {
    fn vigilance(&self) -> Vigilance {
        self.session.lookout.vigilance()
    }

    fn observe(&mut self, event: &Event<'_>, agent: &Agent) {
        let Session { lookout, throws, .. } = &mut self.session;
        lookout.observe(event, agent);
        if event.op == Op::Throw {
            throws.push_back((event.value.and_then(Value::as_object).and_then(|it| it.id()), event.step));
            throws.drain(..throws.len().saturating_sub(REMEMBERED_THROWS));
        }
        if !lookout.notices.is_empty() {
            self.deliver_notices();
        }
    }

    fn note(&mut self, note: Note<'_>, agent: &Agent) {
        if let Note::Unhandled(promise) = note {
            self.session.rejection = promise.slots::<PromiseData>().and_then(|it| Some(it.settled.get()?.step));
        }
        self.session.lookout.note(note, agent);
    }

    fn pause(&mut self, agent: &mut Agent, throwing: Option<&Thrown>) {
        let reason = self.session.lookout.reason_to_pause(agent, throwing);
        self.deliver_notices();
        let Some(reason) = reason else { return };
        if reason.occasion == Occasion::Uncaught {
            self.session.shown_uncaught = Some(agent.step());
        }
        self.session.history.present = Present::of(agent);
        match self.converse(agent, reason, None) {
            Resume::Stop => drop(agent.meter.halt(Halt::Stopped)),
            Resume::AsBefore => {}
            resume => self.session.lookout.goal = Goal::of(resume, agent),
        }
        agent.observation.set_vigilance(self.vigilance());
    }
}
