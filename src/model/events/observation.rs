//! The part of an agent that numbers its events and hands them to the observer.

use std::cell::{Cell, RefCell};

use super::{Control, Event, Observer};
use crate::model::execution::Agent;
use crate::model::types::Halt;

pub(crate) struct Observation {
    observer: Option<RefCell<Box<dyn Observer>>>,
    steps: Cell<u64>,
}

impl Observation {
    pub(crate) fn new(observer: Option<Box<dyn Observer>>) -> Self {
        Observation { observer: observer.map(RefCell::new), steps: Cell::new(0) }
    }

    #[inline(always)]
    pub(crate) fn has_observer(&self) -> bool {
        self.observer.is_some()
    }

    pub(crate) fn steps(&self) -> u64 {
        self.steps.get()
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn deliver<'a>(&self, agent: &Agent, event: impl FnOnce() -> Event<'a>) {
        // An observer that calls a record method would otherwise be entered twice.
        let Some(Ok(mut observer)) = self.observer.as_ref().map(RefCell::try_borrow_mut) else { return };
        // An exit is the program's own doing, so its contexts are seen to leave.
        if matches!(agent.meter.halted(), None | Some(Halt::Exited)) {
            self.steps.set(self.steps.get() + 1);
            let control = agent.meter.exempt(|| observer.observe(&Event { step: self.steps(), ..event() }, agent));
            if control == Control::Stop {
                agent.meter.halt(Halt::Stopped);
            }
        }
    }

    /// Runs `work` with the observer set aside.
    pub(crate) fn muted<T>(agent: &mut Agent, work: impl FnOnce(&mut Agent) -> T) -> T {
        let observer = agent.observation.observer.take();
        let result = work(agent);
        agent.observation.observer = observer;
        result
    }
}
