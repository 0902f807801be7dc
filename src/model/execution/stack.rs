//! The execution context stack, and the registers of the contexts on it.

use super::{Agent, ContextKind, ExecutionContext, Location};
use crate::model::events::{Detail, Event, Op};
use crate::model::execution::ReturnTo;
use crate::model::objects::Object;
use crate::model::types::{Abrupt, Completion, JsString, Value};

/// Past this many contexts, a call throws a RangeError.
pub(crate) const MAX_CONTEXTS: usize = 20_000;

/// Why a context left the stack.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Exit<'a> {
    /// It ran to its end, with this result.
    Return(&'a Value),
    /// It threw this.
    Throw(&'a Value),
    /// It made way for the call in its tail position.
    TailCall,
    /// Its work is done, and has no value.
    Done,
    /// The run was halted.
    Halt,
    /// It is set up, and waits for its code to start: inside this generator for `next`, or else in its module.
    Start(Option<&'a Value>),
    /// It yielded this.
    Yield(&'a Value),
    /// It waits for this.
    Await(&'a Value),
}

impl<'a> From<&'a Completion<Value>> for Exit<'a> {
    #[inline]
    fn from(completion: &'a Completion<Value>) -> Self {
        match completion {
            Ok(value) => Exit::Return(value),
            Err(abrupt) => abrupt.into(),
        }
    }
}

impl<'a> From<&'a Abrupt> for Exit<'a> {
    fn from(abrupt: &'a Abrupt) -> Self {
        abrupt.thrown().map_or(Exit::Halt, |thrown| Exit::Throw(&thrown.value))
    }
}

/// One line of a stack trace.
#[derive(Clone, Debug, Default)]
pub(crate) struct StackFrame {
    /// The function's name, or the empty string.
    pub(crate) name: JsString,
    /// `None` in a built-in function.
    pub(crate) location: Option<Location>,
    pub(crate) is_construction: bool,
    pub(crate) is_eval: bool,
}

#[derive(Default)]
pub(crate) struct Stack {
    /// Bottom first.
    pub(crate) contexts: Vec<ExecutionContext>,
    /// Each context has a window of these, from its `base`.
    pub(crate) registers: Vec<Value>,
}

impl Stack {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.contexts.len()
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.contexts.is_empty()
    }

    /// The running context, for an instruction, which cannot run without one.
    #[inline]
    pub(crate) fn running(&self) -> &ExecutionContext {
        &self.contexts[self.len() - 1]
    }

    #[inline]
    pub(crate) fn running_mut(&mut self) -> &mut ExecutionContext {
        let running = self.len() - 1;
        &mut self.contexts[running]
    }

    /// Builds the context where it will stand, since moving one is a large part of the cost of a call.
    #[inline(always)]
    pub(crate) fn push(&mut self, make: impl FnOnce() -> ExecutionContext) {
        while self.contexts.len() == self.contexts.capacity() {
            self.contexts.reserve(1);
        }
        self.contexts.push(make());
    }

    /// The first register that no context is using.
    #[inline]
    pub(crate) fn register_top(&self) -> usize {
        self.contexts.last().map_or(0, |context| context.top as usize)
    }

    #[inline(always)]
    pub(crate) fn require_registers(&mut self, top: usize) {
        if self.registers.len() < top {
            self.registers.resize(top, Value::Undefined);
        }
    }
}

impl Agent {
    /// The innermost calls, for a stack trace.
    pub(crate) fn frames(&self) -> Vec<StackFrame> {
        self.frames_below(self.stack.len())
    }

    /// The innermost calls among the lowest `depth` contexts.
    pub(crate) fn frames_below(&self, depth: usize) -> Vec<StackFrame> {
        let is_shown = |context: &&ExecutionContext| match context.code {
            // The body of an async function runs in a copy of its context, which stands for both.
            Some(_) => !context.starts_async_function(),
            None => context.function().map(Object::function_name).is_some_and(|name| !name.is_empty()),
        };
        let frame = |context: &ExecutionContext| StackFrame {
            name: context.name(),
            location: context.location(),
            is_construction: context.new_target.is_some(),
            is_eval: context.kind == ContextKind::Eval,
        };
        let limit = self.hooks().stack_trace_limit(self);
        self.stack.contexts[..depth].iter().rev().filter(is_shown).take(limit).map(frame).collect()
    }

    /// The execution context stack, bottom first.
    pub fn stack(&self) -> &[ExecutionContext] {
        &self.stack.contexts
    }

    /// The context on top of the stack.
    #[inline]
    pub fn running_context(&self) -> Option<&ExecutionContext> {
        self.stack.contexts.last()
    }

    pub(crate) fn is_in_builtin(&self) -> bool {
        self.running_context().is_some_and(|context| context.kind == ContextKind::Builtin)
    }

    /// Pays for one more context, before anything is changed to make way for it.
    #[inline]
    pub(crate) fn require_stack_room(&self) -> Completion<()> {
        if self.stack.len() >= MAX_CONTEXTS { Err(self.stack_overflow()) } else { self.burn(1) }
    }

    #[inline(always)]
    pub(crate) fn push_context(&mut self, context: ExecutionContext, clause: &'static str) -> Completion<()> {
        self.require_stack_room()?;
        self.enter_context(context, Op::PushContext, clause);
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn enter_context(&mut self, context: ExecutionContext, op: Op, clause: &'static str) {
        self.stack.require_registers(context.top as usize);
        self.enter_new_context(|| context, op, clause);
    }

    #[inline(always)]
    pub(crate) fn enter_new_context(&mut self, make: impl FnOnce() -> ExecutionContext, op: Op, clause: &'static str) {
        self.stack.push(make);
        self.emit(|| Event::new(op, clause).detail(self.stack.contexts.last().map_or(Detail::None, Detail::Entered)));
    }

    /// Removes the running context for good.
    #[inline(always)]
    pub(crate) fn pop_context(&mut self, clause: &'static str, exit: Exit<'_>) {
        self.pop_context_because(|_| (clause, exit));
    }

    /// [`Self::pop_context`], which works out the clause and the exit only for an observer.
    #[inline(always)]
    pub(crate) fn pop_context_because<'a>(
        &mut self,
        reason: impl FnOnce(&ExecutionContext) -> (&'static str, Exit<'a>),
    ) {
        let Some(context) = self.stack.contexts.last() else { return };
        self.stack.registers[context.base as usize..context.top as usize]
            .iter_mut()
            .for_each(|it| it.set(Value::Undefined));
        if !self.observation.is_observed() {
            return self.stack.contexts.truncate(self.stack.len() - 1);
        }
        if let Some(context) = self.stack.contexts.pop() {
            let (clause, exit) = reason(&context);
            self.emit(|| Event::new(Op::PopContext, clause).detail(Detail::Left(&context, exit)));
            if context.return_to == ReturnTo::Native {
                self.note_exit(&context, Op::PopContext);
            }
        }
    }

    /// Where the topmost context that runs source code has got to.
    pub fn location(&self) -> Option<Location> {
        self.stack().iter().rev().find_map(ExecutionContext::location)
    }
}
