//! Generators, async functions and Await: the instructions that take a context off the stack, and the way back.

use super::step::Step;
use super::{Flow, calls, deliver, run, unwind};
use crate::ground::syntax::tree::FunctionKind;
use crate::model::builtins::promise::{self, PromiseCapability, Reaction, promise_resolve, subscribe};
use crate::model::builtins::{async_generator, generator};
use crate::model::bytecode::{Instruction, Register};
use crate::model::events::Op;
use crate::model::execution::coroutine::{Coroutine, GeneratorState, Resumption, ResumptionKind};
use crate::model::execution::{Agent, ExecutionContext, Exit};
use crate::model::objects::ObjectKind;
use crate::model::objects::ordinary::ordinary_create_from_constructor;
use crate::model::types::{Completion, Value};

const RUN_CALLER_CONTEXT: &str = "sec-runcallercontext";

/// The clause that starts a generator's body, and removes its context when that ends.
pub(super) fn start_clause(context: &ExecutionContext) -> &'static str {
    let is_async = context.code.as_ref().is_some_and(|code| code.kind == FunctionKind::AsyncGenerator);
    if is_async { "sec-asyncgeneratorstart" } else { "sec-generatorstart" }
}

/// Pushes a suspended context above the running one, and runs it until it is suspended again or ends.
///
/// <https://tc39.es/ecma262/#sec-runsuspendedcontext>
#[doc(alias = "RunSuspendedContext")]
pub(crate) fn run_suspended_context(
    agent: &mut Agent,
    coroutine: &Coroutine,
    completion: Resumption,
) -> Completion<Value> {
    // Read before the context moves, since reading what has just been moved stalls the processor.
    let suspended_at =
        coroutine.suspended_context().and_then(|it| Some(it.code.as_ref()?.instruction(it.pc as usize - 1)));
    let base = agent.stack.register_top();
    agent.resume_from(coroutine, "sec-runsuspendedcontext")?;
    match suspended_at {
        Some(Instruction::GeneratorYield { received, .. } | Instruction::AsyncGeneratorYield { received, .. }) => {
            receive(agent, base + usize::from(received), completion);
        }
        Some(Instruction::Await { .. }) if completion.kind == ResumptionKind::Throw => {
            let abrupt = agent.throw(completion.value);
            unwind(agent, abrupt)?;
        }
        Some(Instruction::Await { to, .. }) => agent.stack.registers[base + usize::from(to)] = completion.value,
        _ => {}
    }
    run(agent)
}

#[inline(always)]
fn receive(agent: &mut Agent, at: usize, completion: Resumption) {
    agent.stack.registers[at].set(completion.value);
    agent.stack.registers[at + 1].set((completion.kind as i32).into());
}

/// Resumes an async function, async generator or module, and does what follows if its body ends.
///
/// <https://tc39.es/ecma262/#sec-asyncblockstart>
#[doc(alias = "AsyncBlockStart")]
pub(crate) fn resume_after_await(agent: &mut Agent, coroutine: &Coroutine, completion: Resumption) -> Completion<()> {
    let result = agent.recurse(|agent| run_suspended_context(agent, coroutine, completion));
    finish_if_ended(agent, coroutine, result)
}

fn finish_if_ended(agent: &mut Agent, coroutine: &Coroutine, result: Completion<Value>) -> Completion<()> {
    if result.is_ok() && coroutine.suspended_context().is_some() {
        return Ok(());
    }
    // A context that there was no room to resume ends with that error.
    coroutine.discard();
    match coroutine.0.capability.take() {
        Some(capability) => capability.settle(agent, result),
        None => async_generator::finish(agent, coroutine, result),
    }
}

impl Step<'_> {
    fn coroutine(&self) -> Coroutine {
        let coroutine = self.agent.stack.running().extras.as_ref().and_then(|extras| extras.coroutine.clone());
        coroutine.expect("only a context that has a home is suspended")
    }

    /// <https://tc39.es/ecma262/#sec-generatorstart>
    /// <https://tc39.es/ecma262/#sec-asyncgeneratorstart>
    #[doc(alias = "GeneratorStart", alias = "AsyncGeneratorStart")]
    pub(super) fn generator_start(&mut self) -> Completion<Flow> {
        let context = self.agent.stack.running();
        let (coroutine, return_to, clause) = (Coroutine::new(context.id), context.return_to, start_clause(context));
        let Some(function) = context.function().cloned() else { return Ok(Flow::Continue) };
        let (prototype, kind) = match self.code.kind {
            FunctionKind::AsyncGenerator => {
                (&async_generator::PROTOTYPE, ObjectKind::slots(async_generator::AsyncGenerator(coroutine.clone())))
            }
            _ => (&generator::PROTOTYPE, ObjectKind::slots(generator::Generator(coroutine.clone()))),
        };
        let generator = Value::from(ordinary_create_from_constructor(self.agent, &function, prototype, kind)?);
        self.agent.suspend_into(&coroutine, clause, Exit::Start(Some(&generator)));
        deliver(self.agent, return_to, Ok(generator))
    }

    /// <https://tc39.es/ecma262/#sec-generatoryield>
    #[doc(alias = "GeneratorYield")]
    pub(super) fn generator_yield(&mut self, value: Register, is_result: bool) -> Flow {
        let (value, coroutine) = (self.take(value), self.coroutine());
        coroutine.0.state.set(GeneratorState::SuspendedYield);
        coroutine.0.yielded_a_result.set(is_result);
        self.agent.suspend_into(&coroutine, RUN_CALLER_CONTEXT, Exit::Yield(&value));
        Flow::Leave(Ok(value))
    }

    /// <https://tc39.es/ecma262/#sec-asyncgeneratoryield>
    #[doc(alias = "AsyncGeneratorYield")]
    pub(super) fn async_generator_yield(&mut self, received: Register, value: Register) -> Completion<Flow> {
        let (value, coroutine) = (self.take(value), self.coroutine());
        let previous_realm = self.agent.stack().iter().nth_back(1).map(|previous| previous.realm().clone());
        async_generator::complete_step(self.agent, &coroutine, Ok(value.clone()), false, previous_realm)?;
        if let Some(request) = coroutine.0.requests.borrow().front() {
            receive(
                self.agent,
                self.agent.stack.running().base as usize + usize::from(received),
                request.completion.clone(),
            );
            return Ok(Flow::Continue);
        }
        coroutine.0.state.set(GeneratorState::SuspendedYield);
        self.agent.suspend_into(&coroutine, RUN_CALLER_CONTEXT, Exit::Yield(&value));
        Ok(Flow::Leave(Ok(Value::Undefined)))
    }

    /// Runs the body in a copy of the running context, which itself only returns the promise.
    ///
    /// <https://tc39.es/ecma262/#sec-async-functions-abstract-operations-async-function-start>
    #[doc(alias = "AsyncFunctionStart")]
    pub(super) fn async_function_start(&mut self) -> Completion<Flow> {
        let capability = PromiseCapability::intrinsic(self.agent)?;
        let promise = Value::from(&capability.promise);
        let coroutine = Coroutine::new(self.agent.ids.next_context());
        coroutine.0.capability.replace(Some(capability));
        let result = self.agent.recurse(|agent| {
            agent.require_stack_room()?;
            let mut copy = agent.stack.running().clone();
            let window = copy.base as usize..copy.top as usize;
            (copy.id, copy.base, copy.top) = (coroutine.0.context_id, copy.top, copy.top + window.len() as u32);
            copy.return_to = crate::model::execution::ReturnTo::Native;
            copy.extras_mut().coroutine = Some(coroutine.clone());
            agent.stack.require_registers(copy.top as usize);
            window.clone().for_each(|register| agent.stack.registers.swap(register, register + window.len()));
            agent.enter_context(copy, Op::PushContext, "sec-async-functions-abstract-operations-async-function-start");
            run(agent)
        });
        finish_if_ended(self.agent, &coroutine, result)?;
        calls::return_value(self.agent, promise)
    }

    pub(super) fn return_rejected_promise(&mut self, reason: Register) -> Completion<Flow> {
        let (reason, capability) = (self.take(reason), PromiseCapability::intrinsic(self.agent)?);
        capability.reject(self.agent, reason)?;
        calls::return_value(self.agent, capability.promise.into())
    }

    /// <https://tc39.es/ecma262/#await>
    #[doc(alias = "Await")]
    pub(super) fn await_value(&mut self, value: Register) -> Completion<Flow> {
        let (value, coroutine, constructor) =
            (self.take(value), self.coroutine(), self.agent.intrinsic(&promise::CONSTRUCTOR));
        let promise = promise_resolve(self.agent, &constructor, value.clone())?;
        subscribe(self.agent, &promise, Reaction::Await(coroutine.clone()));
        self.agent.suspend_into(&coroutine, RUN_CALLER_CONTEXT, Exit::Await(&value));
        Ok(Flow::Leave(Ok(Value::Undefined)))
    }

    pub(super) fn suspend_module(&mut self) -> Flow {
        let coroutine = self.coroutine();
        self.agent.suspend_into(&coroutine, super::top_level::INITIALIZE_ENVIRONMENT, Exit::Start(None));
        Flow::Leave(Ok(Value::Undefined))
    }
}
