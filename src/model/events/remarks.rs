//! What an observed run sets aside for tools, because no event can carry it.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use crate::model::execution::{Agent, ExecutionContext, JobStake, Location};
use crate::model::types::{JsString, Value};

#[derive(Default)]
pub(crate) struct Remarks {
    /// The registers that hold the arguments of the latest call.
    pub(crate) arguments: Cell<(usize, usize)>,
    /// The ids of the latest promise that was given resolving functions, and of those two.
    pub(crate) resolving_functions: Cell<[Option<u32>; 3]>,
    /// For the reactions that have left their promise, and are being made into jobs.
    pub(crate) triggered: RefCell<Vec<JobStake>>,
    /// Innermost first. A halted run sends no events.
    pub(crate) halted: RefCell<Vec<HaltedContext>>,
}

pub(crate) struct HaltedContext {
    pub(crate) id: u32,
    /// The depth of the stack, with it on top.
    pub(crate) depth: usize,
    pub(crate) name: JsString,
    pub(crate) location: Location,
}

impl Remarks {
    pub(crate) fn note_arguments(&self, registers: Range<usize>) {
        self.arguments.set((registers.start, registers.end));
    }
}

#[cold]
pub(crate) fn note_halted(agent: &Agent, context: &ExecutionContext) {
    let (id, depth, name) = (context.id(), agent.stack().len(), context.name());
    let halted = context.location().map(|location| HaltedContext { id, depth, name, location });
    agent.observation.remarks.halted.borrow_mut().extend(halted);
}

impl Agent {
    #[inline]
    pub(crate) fn note_triggered(&self, stakes: impl Iterator<Item = JobStake>) {
        // Each is looked at for each job.
        const MOST: usize = 60;
        if self.observation.is_observed() {
            self.observation.remarks.triggered.replace(stakes.take(MOST).collect());
        }
    }

    /// At `NewFunctionEnvironment`, what the function is being called with.
    pub(crate) fn passed_arguments(&self) -> &[Value] {
        let (start, end) = self.observation.remarks.arguments.get();
        self.stack.registers.get(start..end).unwrap_or_default()
    }
}
