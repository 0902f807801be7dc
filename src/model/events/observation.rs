//! The part of an agent that numbers its events and hands them to the observer.

use std::cell::{Cell, RefCell};

use super::{Control, Event, Observer, OpenOperation};
use crate::model::execution::Agent;
use crate::model::types::Halt;

pub(crate) struct Observation {
    observer: Option<RefCell<Box<dyn Observer>>>,
    steps: Cell<u64>,
    watches_operations: Cell<bool>,
    /// Set from an operation's `Enter` until its function has called itself.
    is_announced: Cell<bool>,
    /// Outermost first.
    pub(super) open: RefCell<Vec<OpenOperation>>,
}

impl Observation {
    pub(crate) fn new(observer: Option<Box<dyn Observer>>) -> Self {
        let watches_operations = Cell::new(observer.as_ref().is_some_and(|observer| observer.watches_operations()));
        let (steps, is_announced, open) = Default::default();
        Observation { observer: observer.map(RefCell::new), steps, watches_operations, is_announced, open }
    }

    #[inline(always)]
    pub(crate) fn has_observer(&self) -> bool {
        self.observer.is_some()
    }

    #[inline(always)]
    pub(crate) fn watches_operations(&self) -> bool {
        self.watches_operations.get()
    }

    /// Whether the operation that asks must announce itself, and has not just done so.
    #[inline(always)]
    pub(crate) fn should_announce(&self) -> bool {
        self.watches_operations.get() && {
            std::hint::cold_path();
            !self.is_announced.replace(false)
        }
    }

    pub(super) fn skip_next_announcement(&self) {
        self.is_announced.set(true);
    }

    pub(crate) fn steps(&self) -> u64 {
        self.steps.get()
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn deliver(&self, agent: &Agent, event: Event<'_>) {
        self.hand_over(agent, 1, event);
    }

    /// For the events that take no step of their own.
    pub(crate) fn deliver_unnumbered(&self, agent: &Agent, event: Event<'_>) {
        self.hand_over(agent, 0, event);
    }

    #[inline(always)]
    fn hand_over(&self, agent: &Agent, steps: u64, mut event: Event<'_>) {
        // An observer that calls a record method would otherwise be entered twice.
        let Some(Ok(mut observer)) = self.observer.as_ref().map(RefCell::try_borrow_mut) else { return };
        // An exit is the program's own doing, so its contexts are seen to leave.
        if matches!(agent.meter.halted(), None | Some(Halt::Exited)) {
            self.steps.set(self.steps.get() + steps);
            event.step = self.steps();
            let control = agent.meter.exempt(|| observer.observe(&event, agent));
            // Reading the clock costs more than most observers do, and a numbered event is never far off.
            if steps > 0 {
                agent.meter.notice_delay();
            }
            if control == Control::Stop {
                agent.meter.halt(Halt::Stopped);
            }
        }
    }

    /// Runs operations that only look, and that are not the program's doing.
    pub(crate) fn unannounced<T>(&self, work: impl FnOnce() -> T) -> T {
        let was_watching = self.watches_operations.replace(false);
        let result = work();
        self.watches_operations.set(was_watching);
        result
    }

    /// Runs `work` with the observer set aside.
    pub(crate) fn muted<T>(agent: &mut Agent, work: impl FnOnce(&mut Agent) -> T) -> T {
        let observer = agent.observation.observer.take();
        let result = work(agent);
        agent.observation.observer = observer;
        result
    }
}
