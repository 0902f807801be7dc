//! How a debugger gets hold of the machine, and runs code there that is no part of the run.

use super::{Event, Ids, Interest, Note};
use crate::model::execution::Agent;
use crate::model::types::{Completion, Thrown};

/// It listens as a witness does, and may ask for the machine itself.
pub(crate) trait Pauser {
    /// What it wants at first.
    fn vigilance(&self) -> Vigilance;
    fn observe(&mut self, event: &Event<'_>, agent: &Agent);
    fn note(&mut self, note: Note<'_>, agent: &Agent);

    /// Called after [`Agent::ask_to_pause`]: before the next instruction or job, or before `throwing` leaves the running context.
    fn pause(&mut self, agent: &mut Agent, throwing: Option<&Thrown>);
}

/// What a debugger needs to hear for now. The less that is, the faster the run goes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Vigilance {
    pub(crate) events: Interest,
    /// Whether it wants to hear of changes to properties.
    pub(crate) writes: bool,
    /// Whether it wants [`super::Op::Enter`]. An operation that the compiler writes out has one only if this was set then.
    pub(crate) operations: bool,
}

impl Agent {
    pub(crate) fn ask_to_pause(&self) {
        self.observation.wants_pause.set(true);
    }

    /// Lets the debugger have the machine, if it has asked for it. It may halt the run.
    #[inline(always)]
    pub(crate) fn pause_if_asked(&mut self, throwing: Option<&Thrown>) -> Completion<()> {
        if self.observation.wants_pause.get() { self.pause(throwing) } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    fn pause(&mut self, throwing: Option<&Thrown>) -> Completion<()> {
        self.observation.wants_pause.set(false);
        if let Some(debugger) = self.observation.debugger.clone().filter(|_| self.meter.halted().is_none()) {
            let budget = self.meter.set_budget_aside();
            debugger.borrow_mut().pause(self, throwing);
            self.meter.take_budget_up(budget);
        }
        self.meter.halted().map_or(Ok(()), |halt| Err(halt.into()))
    }

    /// Runs `work` during a pause, with no events, on `fuel` of its own, and with `ids` in place of the run's.
    pub(crate) fn aside<T>(&mut self, ids: &mut Ids, fuel: u64, work: impl FnOnce(&mut Agent) -> T) -> T {
        let listening = self.observation.stop_listening();
        std::mem::swap(&mut self.ids, ids);
        self.meter.start_afresh(Some(fuel));
        let result = self.within_limits(work);
        self.meter.start_afresh(None);
        std::mem::swap(&mut self.ids, ids);
        self.observation.listen_again(listening);
        result
    }
}
