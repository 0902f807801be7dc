//! The part of an agent that numbers its events and hands them to the observer, and to any witnesses.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::remarks::Remarks;
use super::stamp::LastSeen;
use super::{Control, Event, Interest, Note, Observer, OpenOperation, Pauser, Vigilance, Witness};
use crate::model::execution::Agent;
use crate::model::types::Halt;

#[derive(Default)]
pub(crate) struct Observation {
    is_observed: bool,
    observer: Option<RefCell<Box<dyn Observer>>>,
    observer_watches_operations: bool,
    witnesses: RefCell<Vec<Rc<RefCell<dyn Witness>>>>,
    interest: Cell<Interest>,
    pub(super) debugger: Option<Rc<RefCell<dyn Pauser>>>,
    vigilance: Cell<Vigilance>,
    pub(super) wants_pause: Cell<bool>,
    /// The kinds of event that anyone wants. The others are only counted.
    wanted: Cell<Interest>,
    steps: Cell<u64>,
    progress: Cell<u64>,
    /// Whether anyone follows the code, and whether that is not only a debugger, so that `open` is kept.
    watches_operations: Cell<bool>,
    pub(super) keeps_open: Cell<bool>,
    /// Whether an operation that begins now joins it.
    announces: Cell<bool>,
    /// Set from an operation's `Enter` until its function has called itself.
    is_announced: Cell<bool>,
    /// An observer that calls a record method would otherwise be entered twice.
    is_delivering: Cell<bool>,
    /// Outermost first.
    pub(super) open: RefCell<Vec<OpenOperation>>,
    pub(super) last_seen: LastSeen,
    pub(crate) remarks: Remarks,
}

/// What is put away while code runs that nobody is to hear of.
pub(super) struct Listening {
    announces: bool,
    progress: u64,
    open: Vec<OpenOperation>,
    wants_pause: bool,
}

impl Observation {
    pub(crate) fn new(
        observer: Option<Box<dyn Observer>>,
        witness: Option<Rc<RefCell<dyn Witness>>>,
        debugger: Option<Rc<RefCell<dyn Pauser>>>,
    ) -> Self {
        let watches = observer.as_ref().is_some_and(|observer| observer.watches_operations());
        let observation = Observation {
            is_observed: observer.is_some() || witness.is_some() || debugger.is_some(),
            observer: observer.map(RefCell::new),
            observer_watches_operations: watches,
            keeps_open: Cell::new(watches),
            debugger,
            ..Observation::default()
        };
        observation.set_interest(Interest::default());
        witness.into_iter().for_each(|witness| observation.add_witness(witness));
        observation.debugger.iter().for_each(|debugger| observation.set_vigilance(debugger.borrow().vigilance()));
        observation
    }

    /// Code that was compiled before this tells a witness nothing of its pieces.
    pub(crate) fn add_witness(&self, witness: Rc<RefCell<dyn Witness>>) {
        let interest = witness.borrow().interest();
        self.keeps_open.set(self.keeps_open.get() || interest.pieces);
        self.witnesses.borrow_mut().push(witness);
        self.set_interest(interest);
    }

    /// A witness may still hear more than it asks for, where there are other listeners.
    pub(crate) fn set_interest(&self, interest: Interest) {
        let is_shared = self.observer_watches_operations || self.witnesses.borrow().len() > 1;
        let interest = if is_shared { Interest::ALL } else { interest };
        self.interest.set(interest);
        self.set_vigilance(self.vigilance.get());
    }

    pub(crate) fn set_vigilance(&self, vigilance: Vigilance) {
        let (interest, keeps_open) = (self.interest.get(), self.keeps_open.get());
        self.vigilance.set(vigilance);
        self.wanted.set(if self.observer.is_some() { Interest::ALL } else { interest.and(vigilance.events) });
        self.watches_operations.set(keeps_open || vigilance.writes || vigilance.operations);
        self.announces.set(interest.operations && keeps_open || vigilance.operations);
    }

    pub(super) fn stop_listening(&mut self) -> Listening {
        self.is_observed = false;
        let (announces, wants_pause) = (self.announces.take(), self.wants_pause.take());
        Listening { announces, wants_pause, progress: self.progress(), open: self.open.take() }
    }

    pub(super) fn listen_again(&mut self, Listening { announces, progress, open, wants_pause }: Listening) {
        self.is_observed = true;
        self.announces.set(announces);
        self.progress.set(progress);
        self.open.replace(open);
        self.wants_pause.set(wants_pause);
    }

    #[inline(always)]
    pub(crate) fn is_observed(&self) -> bool {
        self.is_observed
    }

    #[inline(always)]
    pub(crate) fn watches_operations(&self) -> bool {
        self.watches_operations.get()
    }

    /// A witness needs neither the compiled operations nor each attempt of a regular expression.
    pub(crate) fn wants_every_operation(&self) -> bool {
        self.observer_watches_operations || self.vigilance.get().operations
    }

    /// Whether one follows the code.
    pub(crate) fn has_witness(&self) -> bool {
        self.keeps_open.get() && !self.witnesses.borrow().is_empty()
    }

    #[inline(always)]
    pub(crate) fn announces(&self) -> bool {
        self.announces.get()
    }

    #[inline(always)]
    pub(crate) fn wants_pieces(&self) -> bool {
        self.observer_watches_operations || self.interest.get().pieces
    }

    /// Whether the operation that asks must announce itself, and has not just done so.
    #[inline(always)]
    pub(crate) fn should_announce(&self) -> bool {
        self.announces() && {
            std::hint::cold_path();
            !self.is_announced.replace(false)
        }
    }

    pub(super) fn skip_next_announcement(&self) {
        self.is_announced.set(self.announces());
    }

    pub(crate) fn needs_literal_run(&self) -> bool {
        self.observer.is_some() || self.debugger.is_some() || self.watches_operations()
    }

    /// How many statements and bodies have begun. Unlike the steps, that is the same in an optimized run.
    #[inline(always)]
    pub(crate) fn progress(&self) -> u64 {
        self.progress.get()
    }

    #[inline(always)]
    pub(crate) fn note_progress(&self) {
        self.progress.set(self.progress() + 1);
    }

    pub(crate) fn steps(&self) -> u64 {
        self.steps.get()
    }

    /// Inlined, so that an event which is only counted is never built.
    #[inline(always)]
    pub(crate) fn deliver(&self, agent: &Agent, event: Event<'_>) {
        if self.wanted.get().has(event.op) {
            self.deliver_wanted(agent, &mut { event });
        } else {
            self.steps.set(self.steps.get() + 1);
        }
    }

    #[cold]
    #[inline(never)]
    fn deliver_wanted(&self, agent: &Agent, event: &mut Event<'_>) {
        if self.may_deliver(agent) {
            self.steps.set(self.steps.get() + 1);
            self.hand_over(agent, event, true);
        }
    }

    /// For the events that take no step of their own.
    pub(crate) fn deliver_unnumbered(&self, agent: &Agent, mut event: Event<'_>) {
        if self.may_deliver(agent) {
            self.hand_over(agent, &mut event, false);
        }
    }

    #[inline(never)]
    pub(crate) fn deliver_note(&self, agent: &Agent, note: Note<'_>) {
        if self.may_deliver(agent) {
            self.delivering(agent, || {
                self.each_witness(|witness| witness.note(note, agent));
                self.debugger.iter().for_each(|debugger| debugger.borrow_mut().note(note, agent));
            });
        }
    }

    /// An exit is the program's own doing, so its contexts are seen to leave.
    #[inline(always)]
    fn may_deliver(&self, agent: &Agent) -> bool {
        self.is_observed && !self.is_delivering.get() && matches!(agent.meter.halted(), None | Some(Halt::Exited))
    }

    #[inline(always)]
    fn delivering<T>(&self, agent: &Agent, deliver: impl FnOnce() -> T) -> T {
        self.is_delivering.set(true);
        let result = agent.meter.exempt(deliver);
        self.is_delivering.set(false);
        result
    }

    #[inline(always)]
    fn each_witness(&self, tell: impl Fn(&mut dyn Witness)) {
        self.witnesses.borrow().iter().for_each(|witness| tell(&mut *witness.borrow_mut()));
    }

    #[inline(always)]
    fn hand_over(&self, agent: &Agent, event: &mut Event<'_>, is_numbered: bool) {
        event.step = self.steps();
        let observer = self.observer.as_ref().filter(|_| is_numbered || self.observer_watches_operations);
        let control = self.delivering(agent, || {
            if self.interest.get().has(event.op) {
                self.each_witness(|witness| witness.observe(event, agent));
            }
            if let Some(debugger) = self.debugger.as_ref().filter(|_| self.vigilance.get().events.has(event.op)) {
                debugger.borrow_mut().observe(event, agent);
            }
            observer.map(|observer| observer.borrow_mut().observe(event, agent))
        });
        // Reading the clock costs more than most observers do, and a numbered event is never far off.
        if is_numbered && control.is_some() {
            agent.meter.notice_delay();
        }
        if control == Some(Control::Stop) {
            agent.meter.halt(Halt::Stopped);
        }
    }

    /// Runs operations that only look, and that are not the program's doing.
    pub(crate) fn unannounced<T>(&self, work: impl FnOnce() -> T) -> T {
        let did_announce = self.announces.replace(false);
        let result = work();
        self.announces.set(did_announce);
        result
    }

    /// Runs `work` with nobody listening.
    pub(crate) fn muted<T>(agent: &mut Agent, work: impl FnOnce(&mut Agent) -> T) -> T {
        let was_observed = std::mem::take(&mut agent.observation.is_observed);
        let result = work(agent);
        agent.observation.is_observed = was_observed;
        result
    }
}
