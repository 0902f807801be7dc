//! Keeps compiling within the limits of the agent that it is for.

use std::cell::Cell;

use super::Compiler;
use super::analysis::{Scope, Use};
use crate::ground::heap::bytes::Charge;
use crate::model::bytecode::{Instruction, Site};
use crate::model::execution::Agent;

/// How many statements, expressions or names go by between looks at the limits.
const PARTS_PER_CHECK: u32 = 4096;

/// The default allows anything.
#[derive(Default)]
pub(crate) struct Budget<'a> {
    pub(crate) agent: Option<&'a Agent>,
    parts: Cell<u32>,
    /// For what only the compiler holds. Finished code has its own.
    charge: Charge,
}

impl<'a> Budget<'a> {
    pub(super) fn of(agent: &'a Agent) -> Budget<'a> {
        Budget { agent: Some(agent), ..Budget::default() }
    }

    /// Counts one part of the program. If the answer is no, the agent has halted.
    pub(super) fn allows_more(&self) -> bool {
        self.parts.update(|parts| parts.wrapping_add(1));
        let is_due = self.parts.get().is_multiple_of(PARTS_PER_CHECK);
        !is_due || self.agent.is_none_or(|agent| agent.meter.check().is_ok())
    }
}

impl Compiler<'_> {
    /// Whether the next statement or expression is worth compiling. The second pass must meet every scope of the first,
    /// so it never stops.
    pub(super) fn may_go_on(&mut self) -> bool {
        if !self.is_first_pass() {
            return true;
        }
        self.budget.charge.set(
            self.analysis.scopes.capacity() * size_of::<Scope>()
                + self.analysis.uses.capacity() * size_of::<Use>()
                + self.body.code.sites.capacity() * size_of::<Site>()
                + self.body.code.offsets.capacity() * size_of::<(Instruction, u32)>(),
        );
        if !self.budget.allows_more() {
            self.refuse("A limit was reached");
        }
        self.error.is_none()
    }
}
