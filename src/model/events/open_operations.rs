//! The operations that have been entered and not yet left. They are kept only while an observer watches them.

use super::shown::Shown;
use super::{Activation, Detail, Ending, Event, Op, Operands, Operation, SpecValue};
use crate::model::execution::{Agent, ExecutionContext};
use crate::model::types::Abrupt;

/// How long an operation lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    /// As long as the call of its Rust function.
    Function,
    /// An instruction began it, and it lasts until the callee returns or the context is resumed.
    Instruction,
    /// It is compiled, and lasts until an instruction leaves it.
    Compiled,
}

#[derive(Clone, Copy)]
pub(crate) struct OpenOperation {
    activation: Activation,
    extent: Extent,
    /// Whether statements have run inside it, from each of which the levels count anew.
    has_statements: bool,
}

impl OpenOperation {
    /// Whether it ends, or is suspended, with that context.
    fn belongs_to(&self, context: u32) -> bool {
        self.extent != Extent::Function && self.activation.context == Some(context)
    }
}

impl Agent {
    /// Whether an observer or a witness wants to hear of operations.
    #[inline(always)]
    pub(crate) fn is_watched(&self) -> bool {
        self.observation.watches_operations()
    }

    pub(crate) fn enter_operation(&self, operation: Operation, extent: Extent, all: &[&dyn Shown]) {
        let outer = self.observation.open.borrow().last().copied();
        let activation = Activation {
            operation,
            caller: outer.map(|outer| outer.activation.operation),
            context: self.running_context().map(ExecutionContext::id),
            level: outer.filter(|outer| !outer.has_statements).map_or(1, |outer| outer.activation.level + 1),
        };
        if self.observation.keeps_open.get() {
            self.observation.open.borrow_mut().push(OpenOperation { activation, extent, has_statements: false });
        }
        let detail = Detail::Enter(&activation, Operands { kind: operation.kind, all });
        self.observation.deliver_unnumbered(self, Event::new(Op::Enter, operation.clause).detail(detail));
    }

    /// Enters an operation whose steps the machine does as part of an instruction.
    #[inline(always)]
    pub(crate) fn enter_instruction(&self, operation: impl FnOnce() -> Operation, operands: &[&dyn Shown]) {
        if self.observation.announces() {
            self.enter_operation(operation(), Extent::Instruction, operands);
        }
    }

    /// Enters an operation whose function is about to call itself.
    #[inline(never)]
    pub(crate) fn enter_function(&self, operation: Operation, extent: Extent, operands: &[&dyn Shown]) {
        self.enter_operation(operation, extent, operands);
        self.observation.skip_next_announcement();
    }

    #[inline(never)]
    pub(crate) fn leave_function(&self, result: Result<&dyn Shown, &Abrupt>) {
        self.leave_through(Extent::Function, result.map_or_else(Ending::from, Ending::with));
    }

    pub(crate) fn leave_function_giving<T>(&self, result: Result<&T, &Abrupt>, gives: impl Fn(&T) -> SpecValue) {
        match result {
            Ok(value) => self.leave_function(Ok(&super::shown::Later(|| gives(value)))),
            Err(abrupt) => self.leave_function(Err(abrupt)),
        }
    }

    /// Leaves the innermost operation of that extent, and first those inside it, which end in the same way.
    pub(crate) fn leave_through(&self, extent: Extent, ending: Ending<'_>) {
        while self.leave_if(|_| true, ending).is_some_and(|left| left != extent) {}
    }

    /// Leaves what the running context's last instruction began.
    #[cold]
    pub(crate) fn leave_instruction(&self, ending: Ending<'_>) {
        let running = self.running_context().map(ExecutionContext::id);
        let is_over = |open: &OpenOperation| {
            open.extent == Extent::Instruction && !open.has_statements && open.activation.context == running
        };
        while self.leave_if(is_over, ending).is_some() {}
    }

    /// Leaves what a throw ends on its way to a handler, inside which `kept` compiled operations stay open.
    #[cold]
    pub(crate) fn leave_operations_for_handler(&self, context: u32, kept: u32, ending: Ending<'_>) {
        self.leave_instruction(ending);
        let open = self.observation.open.borrow();
        let own = open.iter().rev().take_while(|open| open.belongs_to(context));
        let compiled = own.filter(|open| open.extent == Extent::Compiled).count();
        drop(open);
        (kept as usize..compiled).for_each(|_| self.leave_through(Extent::Compiled, ending));
    }

    /// Leaves all the operations of a context whose code has ended.
    #[cold]
    pub(crate) fn leave_context_operations(&self, context: u32, ending: Ending<'_>) {
        while self.leave_if(|open| open.belongs_to(context), ending).is_some() {}
    }

    fn leave_if(&self, is_over: impl Fn(&OpenOperation) -> bool, ending: Ending<'_>) -> Option<Extent> {
        let left = self.observation.open.borrow_mut().pop_if(|open| is_over(open))?;
        let event = Event::new(Op::Leave, left.activation.operation.clause);
        self.observation.deliver_unnumbered(self, event.detail(Detail::Leave(&left.activation, ending)));
        Some(left.extent)
    }

    /// Notes that what follows inside the innermost operation is the work of source code.
    #[cold]
    pub(crate) fn note_statements(&self) {
        if let Some(innermost) = self.observation.open.borrow_mut().last_mut() {
            innermost.has_statements = true;
        }
    }

    /// Takes the operations that leave the stack with a suspended context.
    #[cold]
    pub(crate) fn suspend_operations(&self, context: u32) -> Vec<OpenOperation> {
        let mut open = self.observation.open.borrow_mut();
        let staying = open.iter().rposition(|open| !open.belongs_to(context)).map_or(0, |last| last + 1);
        open.split_off(staying)
    }

    #[cold]
    pub(crate) fn resume_operations(&self, suspended: Vec<OpenOperation>) {
        self.note_statements();
        self.observation.open.borrow_mut().extend(suspended);
    }

    /// The operations that have been entered and not yet left, outermost first, if the observer watches them.
    /// Those of a suspended context are away with it.
    pub fn operations(&self) -> Vec<Activation> {
        self.observation.open.borrow().iter().take(self.operation_count()).map(|open| open.activation).collect()
    }

    /// One of them, by its place in that list.
    pub(crate) fn operation(&self, index: usize) -> Option<Activation> {
        self.observation.open.borrow().get(index).map(|open| open.activation)
    }

    /// How many of them there are.
    pub fn operation_count(&self) -> usize {
        // Those that are kept only for a witness are not all that are open.
        if self.observation.wants_every_operation() { self.observation.open.borrow().len() } else { 0 }
    }
}
