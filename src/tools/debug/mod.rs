//! A debugger. It pauses the machine between two instructions, and shows the past by running the program again.

mod aside;
mod breakpoint;
mod entered;
mod frames;
mod history;
mod live_variables;
mod lookout;
mod past_variables;
mod pause;
mod placing;
mod questions;
mod reason;
mod replay;
mod session;
mod stepping;
mod variables;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub use breakpoint::{Breakpoint, Breakpoints, Hits, Target, Trigger};
pub use frames::Frame;
pub use pause::Pause;
pub use reason::{Notice, Occasion, Reason, Refusal, Resume};
pub use variables::{Holder, Variable};

use self::session::{Live, Session};
use self::stepping::Goal;
use crate::hosts::{AgentBuilder, Error};
use crate::model::execution::Agent;

/// Decides what happens at each pause. A closure that takes a [`Pause`] is one.
pub trait Handler {
    /// The run stands still until this returns.
    fn paused(&mut self, pause: &mut Pause<'_>) -> Resume;

    /// Hears of what does not pause the run.
    fn notice(&mut self, _notice: Notice) {}
}

impl<F: FnMut(&mut Pause<'_>) -> Resume> Handler for F {
    fn paused(&mut self, pause: &mut Pause<'_>) -> Resume {
        self(pause)
    }
}

/// Pauses one agent's run at its breakpoints and at each `debugger` statement. The run is literal and, by default, deterministic.
pub struct Debugger(Live);

/// Asks a running program to pause, from any thread.
#[derive(Clone, Default)]
pub struct Interrupter(Arc<AtomicBool>);

impl Interrupter {
    /// The run pauses at its next statement, call or job, with [`Occasion::Asked`].
    pub fn ask(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    fn take_request(&self) -> bool {
        self.0.load(Ordering::Relaxed) && self.0.swap(false, Ordering::Relaxed)
    }
}

impl Debugger {
    /// The fuel that each evaluation may burn. A loop that does not end is stopped by it.
    pub const FUEL: u64 = 5_000_000;

    /// The handler can change the breakpoints at any pause.
    pub fn new(breakpoints: Breakpoints, handler: impl Handler + 'static) -> Debugger {
        Debugger(Live { session: Session::new(breakpoints), handler: Box::new(handler) })
    }

    /// Also pauses before the first statement.
    #[must_use]
    pub fn pausing_at_entry(mut self) -> Debugger {
        self.0.session.lookout.goal = Goal::Entry;
        self
    }

    /// Also pauses whenever `interrupter` asks.
    #[must_use]
    pub fn interrupted_by(mut self, interrupter: Interrupter) -> Debugger {
        self.0.session.lookout.interrupter = interrupter;
        self
    }

    /// For an agent whose run cannot be repeated. Its pauses cannot go backwards or ask why.
    pub fn attach(self, builder: AgentBuilder) -> AgentBuilder {
        builder.pauser(Rc::new(RefCell::new(self.0)))
    }

    /// Debugs the run that `run` makes with the builder that it is given, and gives what that gives.
    ///
    /// To show the past, it calls `run` again during a pause, and that must be the same run. It prints nothing then.
    pub fn run(
        mut self,
        run: impl Fn(AgentBuilder) -> (Agent, Result<(), Error>) + 'static,
    ) -> (Agent, Result<(), Error>) {
        let run = Rc::new(run);
        self.0.session.history.run = Some(run.clone());
        let live = Rc::new(RefCell::new(self.0));
        let (mut agent, result) = run(Agent::builder().pauser(live.clone()));
        if let Some(error) = result.as_ref().err().or(agent.reported_error()).cloned() {
            live.borrow_mut().pause_after(&error, &mut agent);
        }
        (agent, result)
    }
}
