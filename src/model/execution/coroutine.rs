//! How a context leaves the stack alive, and comes back above another caller (9.4.7 and 9.4.8).

use std::cell::{Cell, Ref, RefCell};
use std::collections::VecDeque;

use super::{Agent, ExecutionContext, Exit, ReturnTo};
use crate::ground::heap::bytes::Charge;
use crate::ground::heap::{Gc, traced, work};
use crate::model::builtins::promise::PromiseCapability;
use crate::model::events::{Detail, Ending, Event, Note, Op, OpenOperation, SpecValue, shown_as};
use crate::model::objects::SlotView;
use crate::model::types::{Completion, Value};

/// The home of a context that can be suspended: a generator's, an async function's or a module's.
#[derive(Clone)]
pub(crate) struct Coroutine(pub(crate) Gc<CoroutineData>);
traced!(Coroutine { 0 });

pub(crate) struct CoroutineData {
    pub(crate) context_id: u32,
    pub(crate) state: Cell<GeneratorState>,
    /// Whether the last value that left it was already an iterator result, as that of `yield*` is.
    pub(crate) yielded_a_result: Cell<bool>,
    suspended: RefCell<Option<ExecutionContext>>,
    /// Trades places with the context's window each time it leaves the stack or comes back.
    registers: RefCell<Vec<Value>>,
    charge: Charge,
    /// The promise that an async function or module settles when it ends.
    pub(crate) capability: RefCell<Option<PromiseCapability>>,
    /// \[\[AsyncGeneratorQueue]].
    pub(crate) requests: RefCell<VecDeque<AsyncGeneratorRequest>>,
    /// The operations that were open in it when it was suspended, if they are watched.
    operations: Cell<Vec<OpenOperation>>,
}
traced!(CoroutineData { suspended, registers, capability, requests });

/// \[\[GeneratorState]] or \[\[AsyncGeneratorState]].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GeneratorState {
    SuspendedStart,
    SuspendedYield,
    Executing,
    DrainingQueue,
    Completed,
}

impl GeneratorState {
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            GeneratorState::SuspendedStart => "suspended-start",
            GeneratorState::SuspendedYield => "suspended-yield",
            GeneratorState::Executing => "executing",
            GeneratorState::DrainingQueue => "draining-queue",
            GeneratorState::Completed => "completed",
        }
    }
}

/// The Completion Record that a context is resumed with.
#[derive(Clone)]
pub(crate) struct Resumption {
    pub(crate) kind: ResumptionKind,
    pub(crate) value: Value,
}
traced!(Resumption { value });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ResumptionKind {
    Normal,
    Throw,
    Return,
}

shown_as! {
    Coroutine => |coroutine| SpecValue::Context(coroutine.0.context_id);
    GeneratorState => |state| word(state.as_str());
    Resumption => |it| record("Completion", &[("Type", &variant_word(it.kind)), ("Value", &it.value)]);
}

impl Resumption {
    pub(crate) fn normal(value: Value) -> Self {
        Resumption { kind: ResumptionKind::Normal, value }
    }

    /// How the operations end that suspended the context.
    pub(crate) fn ending(&self) -> Ending<'_> {
        match self.kind {
            ResumptionKind::Normal => Ending::with(&self.value),
            ResumptionKind::Throw => Ending::Threw(&self.value),
            ResumptionKind::Return => Ending::with(self),
        }
    }
}

/// <https://tc39.es/ecma262/#sec-asyncgeneratorrequest-records>
pub(crate) struct AsyncGeneratorRequest {
    pub(crate) completion: Resumption,
    pub(crate) capability: PromiseCapability,
}
traced!(AsyncGeneratorRequest { completion, capability });

impl Coroutine {
    pub(crate) fn new(context_id: u32) -> Self {
        let (yielded_a_result, suspended, registers, charge, capability, requests, operations) = Default::default();
        let state = Cell::new(GeneratorState::SuspendedStart);
        Coroutine(Gc::new(CoroutineData {
            context_id,
            charge,
            state,
            yielded_a_result,
            suspended,
            registers,
            capability,
            requests,
            operations,
        }))
    }

    /// The context, while it is off the stack.
    pub(crate) fn suspended_context(&self) -> Option<Ref<'_, ExecutionContext>> {
        Ref::filter_map(self.0.suspended.borrow(), Option::as_ref).ok()
    }

    /// A generator's state and, until it has ended, its context, under the names that its kind gives them.
    pub(crate) fn describe(&self, state: &'static str, context: &'static str) -> Vec<(&'static str, SlotView)> {
        let is_alive = !matches!(self.0.state.get(), GeneratorState::Completed | GeneratorState::DrainingQueue);
        let state = (state, SlotView::Text(self.0.state.get().as_str().to_owned()));
        std::iter::once(state).chain(is_alive.then_some((context, SlotView::Context(self.0.context_id)))).collect()
    }

    #[inline]
    fn trade_registers(&self, window: &mut [Value]) {
        let mut registers = self.0.registers.borrow_mut();
        if registers.is_empty() {
            registers.resize(window.len(), Value::Undefined);
            self.0.charge.set(size_of_val(window));
            work::note_pass(size_of_val(window));
        }
        registers.swap_with_slice(window);
    }

    /// Drops a suspended context that will never run again.
    pub(crate) fn discard(&self) {
        self.0.suspended.take();
        self.0.registers.take();
        self.0.charge.set(0);
    }
}

impl Agent {
    /// Moves the running context, with its registers, from the stack into `home`.
    pub(crate) fn suspend_into(&mut self, home: &Coroutine, clause: &'static str, exit: Exit<'_>) {
        let Some(mut context) = self.stack.contexts.pop() else { return };
        if let Some(extras) = &mut context.extras {
            extras.coroutine = None;
        }
        let window = &mut self.stack.registers[context.base as usize..context.top as usize];
        home.trade_registers(window);
        home.0.suspended.replace(Some(context));
        if self.observation.is_observed()
            && let Some(context) = home.suspended_context()
        {
            self.emit(|| Event::new(Op::SuspendContext, clause).detail(Detail::Left(&context, exit)));
            self.observation.deliver_note(self, Note::Suspended(home));
            self.note_exit(&context, Op::SuspendContext);
            home.0.operations.set(self.suspend_operations(context.id));
        }
    }

    /// Moves the context in `home` back on top of the stack, whatever is there now.
    pub(crate) fn resume_from(&mut self, home: &Coroutine, clause: &'static str) -> Completion<()> {
        self.require_stack_room()?;
        let Some(mut context) = home.0.suspended.take() else {
            return Err(self.type_error("This execution context is not suspended"));
        };
        let (base, top) =
            (self.stack.register_top(), self.stack.register_top() + (context.top - context.base) as usize);
        self.stack.require_registers(top);
        home.trade_registers(&mut self.stack.registers[base..top]);
        (context.base, context.top, context.return_to) = (base as u32, top as u32, ReturnTo::Native);
        context.extras_mut().coroutine = Some(home.clone());
        if self.is_watched() {
            self.resume_operations(home.0.operations.take());
        }
        self.enter_context(context, Op::ResumeContext, clause);
        Ok(())
    }
}
