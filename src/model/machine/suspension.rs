//! Generators, async functions and Await: the instructions that take a context off the stack, and the way back.

use super::announcing::leave_body;
use super::step::Step;
use super::{Flow, calls, deliver, run, unwind};
use crate::ground::syntax::tree::FunctionKind;
use crate::model::builtins::promise::{PromiseCapability, perform_promise_then_resuming, promise_resolve};
use crate::model::builtins::{async_generator, generator, promise};
use crate::model::bytecode::{Instruction, Register};
use crate::model::door::optimizer_agrees;
use crate::model::events::shown::words::word;
use crate::model::events::{Op, Shown, SpecValue, closure, opening, operation, shown_as, spec};
use crate::model::execution::coroutine::{Coroutine, GeneratorState, Resumption, ResumptionKind};
use crate::model::execution::{Agent, ExecutionContext, Exit, ReturnTo};
use crate::model::objects::builtin_function::{Behaviour, new_builtin_function};
use crate::model::objects::ordinary::ordinary_create_from_constructor;
use crate::model::objects::{Arguments, Object, ObjectKind};
use crate::model::operations::create_iterator_result_object;
use crate::model::types::{Completion, Value};

/// The clause that starts a generator's body, and removes its context when that ends.
pub(super) fn start_clause(context: &ExecutionContext) -> &'static str {
    let is_async = context.code.as_ref().is_some_and(|code| code.kind == FunctionKind::AsyncGenerator);
    if is_async { "sec-asyncgeneratorstart" } else { "sec-generatorstart" }
}

/// Pushes a suspended context above the running one, and runs it until it is suspended again or ends.
#[spec(operation, "RunSuspendedContext", "sec-runsuspendedcontext", gives = |value| passed_back(context, value))]
pub(crate) fn run_suspended_context(
    agent: &mut Agent,
    context: &Coroutine,
    completion: Resumption,
) -> Completion<Value> {
    let result = continue_context(agent, context, completion);
    finish_if_ended(agent, context, result)
}

/// What a context has handed to its caller. The machine gives `undefined` where the text has one of its words.
fn passed_back(coroutine: &Coroutine, value: &Value) -> SpecValue {
    match suspended_at(coroutine) {
        Some(Instruction::Await { .. }) => word("empty"),
        // Only a generator's state ever moves on.
        None if coroutine.0.state.get() == GeneratorState::SuspendedStart => word("unused"),
        _ => value.shown(),
    }
}

#[inline(always)]
fn suspended_at(coroutine: &Coroutine) -> Option<Instruction> {
    coroutine.suspended_context().and_then(|it| Some(it.code.as_ref()?.instruction(it.pc as usize - 1)))
}

/// [`run_suspended_context`], without what follows once the body has ended.
pub(crate) fn continue_context(agent: &mut Agent, coroutine: &Coroutine, completion: Resumption) -> Completion<Value> {
    // Read before the context moves, since reading what has just been moved stalls the processor.
    let suspended_at = suspended_at(coroutine);
    let base = agent.stack.register_top();
    agent.resume_from(coroutine, "sec-runsuspendedcontext")?;
    if agent.is_watched() {
        agent.leave_instruction(completion.ending());
    }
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

/// If the context's body has ended, does the last steps of the closure that started it.
#[inline]
fn finish_if_ended(agent: &mut Agent, coroutine: &Coroutine, result: Completion<Value>) -> Completion<Value> {
    if result.is_ok() && coroutine.suspended_context().is_some() {
        return result;
    }
    // A context that there was no room to resume ends with that error.
    coroutine.discard();
    match coroutine.0.capability.take() {
        Some(capability) => finish_async_block(agent, &capability, result).map(|()| Value::Undefined),
        None if coroutine.0.requests.borrow().is_empty() => generator::finish(agent, coroutine, result),
        None => async_generator::finish(agent, coroutine, result).map(|()| Value::Undefined),
    }
}

/// Resumes an async function, an async generator or a module.
pub(crate) fn resume_after_await(agent: &mut Agent, coroutine: &Coroutine, completion: Resumption) -> Completion<()> {
    run_nested(agent, coroutine, |agent| run_suspended_context(agent, coroutine, completion))
}

#[inline(always)]
fn run_nested(
    agent: &mut Agent,
    coroutine: &Coroutine,
    run: impl FnOnce(&mut Agent) -> Completion<Value>,
) -> Completion<()> {
    // At the limit of nesting it must still end, so that its promise is settled.
    if !agent.meter.may_go_deeper() {
        return finish_if_ended(agent, coroutine, Err(agent.stack_overflow())).map(drop);
    }
    agent.recurse(run).map(drop)
}

/// The operation stays open until the context is resumed, and then ends with that completion.
#[spec(opening, "RunCallerContext"(passed), "sec-runcallercontext")]
#[inline(always)]
fn run_caller_context(agent: &mut Agent, passed: &dyn Shown, exit: Exit<'_>) {
    let coroutine = running_coroutine(agent);
    agent.suspend_into(&coroutine, "sec-runcallercontext", exit);
}

#[inline]
fn running_coroutine(agent: &Agent) -> Coroutine {
    let coroutine = agent.stack.running().extras.as_ref().and_then(|extras| extras.coroutine.clone());
    coroutine.expect("only a context that has a home is suspended")
}

/// The context leaves the stack here, with its first statement next.
#[spec(operation, "GeneratorStart"(generator, text("its body")), "sec-generatorstart")]
fn generator_start(agent: &mut Agent, generator: &Value, context: &Coroutine) {
    agent.suspend_into(context, "sec-generatorstart", Exit::Start(Some(generator)));
}

#[spec(operation, "AsyncGeneratorStart"(generator, text("its body")), "sec-asyncgeneratorstart")]
fn async_generator_start(agent: &mut Agent, generator: &Value, context: &Coroutine) {
    agent.suspend_into(context, "sec-asyncgeneratorstart", Exit::Start(Some(generator)));
}

/// `yielded` is what the context's event reports.
#[spec(opening, "GeneratorYield"(result), "sec-generatoryield")]
#[inline(always)]
fn generator_yield(agent: &mut Agent, result: &Value, yielded: &Value) {
    running_coroutine(agent).0.state.set(GeneratorState::SuspendedYield);
    run_caller_context(agent, result, Exit::Yield(yielded));
}

/// Runs the body in a copy of the running context, which itself only returns the promise.
#[spec(operation, "AsyncFunctionStart"(capability, text("the body")), "sec-async-functions-abstract-operations-async-function-start")]
fn async_function_start(agent: &mut Agent, capability: PromiseCapability) -> Completion<()> {
    let home = Coroutine::new(agent.ids.next_context());
    let mut copy = agent.stack.running().clone();
    let size = copy.top - copy.base;
    (copy.id, copy.base, copy.top) = (home.0.context_id, copy.top, copy.top + size);
    copy.return_to = ReturnTo::Native;
    copy.extras_mut().coroutine = Some(home.clone());
    async_block_start(agent, capability, &home, copy)
}

/// For an async function, whose context has never been on the stack. [`module_block_start`] is for a module.
///
/// The closure of steps 1 and 2 is the context's own code, which waits at the body's first instruction. Running that
/// is 1.b, and its Return or a throw is 1.e. [`finish_if_ended`] then finds the capability here, and has
/// [`finish_async_block`] do 1.f to 1.i.
#[spec(operation, "AsyncBlockStart"(capability, text("the body"), home), "sec-asyncblockstart")]
#[inline(always)]
fn async_block_start(
    agent: &mut Agent,
    capability: PromiseCapability,
    home: &Coroutine,
    copy: ExecutionContext,
) -> Completion<()> {
    home.0.capability.replace(Some(capability));
    // Step 3.
    run_new_context(agent, home, copy).map(drop)
}

/// The context takes over the registers of the one that it is a copy of.
#[spec(operation, "RunSuspendedContext"(home, completion_record("normal", &word("empty"))), "sec-runsuspendedcontext", gives = |value| passed_back(home, value))]
#[inline(always)]
fn run_new_context(agent: &mut Agent, home: &Coroutine, copy: ExecutionContext) -> Completion<Value> {
    let result = agent.recurse(|agent| {
        agent.require_stack_room()?;
        let size = (copy.top - copy.base) as usize;
        agent.stack.require_registers(copy.top as usize);
        (copy.base as usize..copy.top as usize)
            .for_each(|register| agent.stack.registers.swap(register - size, register));
        agent.enter_context(copy, Op::PushContext, "sec-async-functions-abstract-operations-async-function-start");
        if agent.is_watched() {
            agent.note_statements();
        }
        run(agent)
    });
    finish_if_ended(agent, home, result)
}

/// [`async_block_start`], for a module. Its context has been on the stack to be linked, and waits in `context`.
#[spec(operation, "AsyncBlockStart"(capability, text("the body"), context), "sec-asyncblockstart")]
pub(crate) fn module_block_start(
    agent: &mut Agent,
    capability: PromiseCapability,
    context: &Coroutine,
) -> Completion<()> {
    context.0.capability.replace(Some(capability));
    // Step 3.
    run_nested(agent, context, |agent| run_linked_context(agent, context))
}

#[spec(operation, "RunSuspendedContext"(context, completion_record("normal", &word("empty"))), "sec-runsuspendedcontext", gives = |value| passed_back(context, value))]
fn run_linked_context(agent: &mut Agent, context: &Coroutine) -> Completion<Value> {
    let result = continue_context(agent, context, Resumption::normal(Value::Undefined));
    finish_if_ended(agent, context, result)
}

/// Steps 1.f to 1.i. A body that runs to its end returns `undefined`, which makes 1.f and 1.g one case.
#[spec(closure, "AsyncBlockStart"(), "sec-asyncblockstart", "last steps")]
fn finish_async_block(agent: &mut Agent, capability: &PromiseCapability, result: Completion<Value>) -> Completion<()> {
    capability.settle(agent, result)
}

#[spec(opening, "Await", "await")]
pub(super) fn await_value(agent: &mut Agent, value: Value) -> Completion<Flow> {
    let context = running_coroutine(agent);
    let promise = promise_resolve(agent, &agent.intrinsic(&promise::CONSTRUCTOR), value.clone())?;
    perform_promise_then_resuming(agent, &promise, context);
    run_caller_context(agent, &Empty, Exit::Await(&value));
    Ok(Flow::Leave(Ok(Value::Undefined)))
}

/// Steps 3 to 6 of Await, for the one handler that is about to be called.
pub(crate) fn await_handler(agent: &Agent, context: Coroutine, kind: ResumptionKind) -> Object {
    let steps = if kind == ResumptionKind::Throw { await_rejected } else { await_fulfilled };
    new_builtin_function(agent, Behaviour::closure(context, steps), 1, "")
}

#[spec(closure, "Await"(arguments), "await", "fulfilledClosure")]
fn await_fulfilled(agent: &mut Agent, context: &Coroutine, arguments: &Arguments<'_>) -> Completion<Value> {
    resume_after_await(agent, context, Resumption::normal(arguments[0].clone()))?;
    Ok(Value::Undefined)
}

#[spec(closure, "Await"(arguments), "await", "rejectedClosure")]
fn await_rejected(agent: &mut Agent, context: &Coroutine, arguments: &Arguments<'_>) -> Completion<Value> {
    resume_after_await(agent, context, Resumption { kind: ResumptionKind::Throw, value: arguments[0].clone() })?;
    Ok(Value::Undefined)
}

struct Empty;

shown_as! {
    Empty => |_| word("empty");
}

impl Step<'_> {
    /// EvaluateGeneratorBody and EvaluateAsyncGeneratorBody, from step 2.
    pub(super) fn start_generator(&mut self) -> Completion<Flow> {
        let context = self.agent.stack.running();
        let (home, return_to) = (Coroutine::new(context.id), context.return_to);
        let Some(function) = context.function().cloned() else { return Ok(Flow::Continue) };
        let generator;
        if self.code.kind == FunctionKind::AsyncGenerator {
            let slots = ObjectKind::slots(async_generator::AsyncGenerator(home.clone()));
            generator =
                ordinary_create_from_constructor(self.agent, &function, &async_generator::PROTOTYPE, slots)?.into();
            async_generator_start(self.agent, &generator, &home);
        } else {
            let slots = ObjectKind::slots(generator::Generator(home.clone()));
            generator = ordinary_create_from_constructor(self.agent, &function, &generator::PROTOTYPE, slots)?.into();
            generator_start(self.agent, &generator, &home);
        }
        if self.agent.is_watched() {
            leave_body(self.agent, home.0.context_id, &generator);
        }
        deliver(self.agent, return_to, Ok(generator))
    }

    /// Step 3 of Yield or, if the value `is_result` already, the GeneratorYield of a `yield*`.
    pub(super) fn yield_to_caller(&mut self, value: Register, is_result: bool) -> Flow {
        let value = self.take(value);
        let is_final = is_result || optimizer_agrees!(iteration::wraps_yielded_value(&*self.agent));
        let result =
            if is_final { value.clone() } else { create_iterator_result_object(self.agent, value.clone(), false) };
        running_coroutine(self.agent).0.yielded_a_result.set(is_result);
        generator_yield(self.agent, &result, &value);
        Flow::Leave(Ok(result))
    }

    /// Steps 5 to 13 of AsyncGeneratorYield.
    pub(super) fn async_generator_yield(&mut self, received: Register, value: Register) -> Completion<Flow> {
        let (value, generator) = (self.take(value), running_coroutine(self.agent));
        let previous_realm = self.agent.stack().iter().nth_back(1).map(|previous| previous.realm().clone());
        async_generator::async_generator_complete_step(
            self.agent,
            &generator,
            Ok(value.clone()),
            false,
            previous_realm,
        )?;
        if let Some(to_yield) = generator.0.requests.borrow().front() {
            let at = self.agent.stack.running().base as usize + usize::from(received);
            receive(self.agent, at, to_yield.completion.clone());
            return Ok(Flow::Continue);
        }
        generator.0.state.set(GeneratorState::SuspendedYield);
        run_caller_context(self.agent, Value::UNDEFINED, Exit::Yield(&value));
        Ok(Flow::Leave(Ok(Value::Undefined)))
    }

    pub(super) fn new_promise_capability(&mut self, to: Register) -> Completion<()> {
        let PromiseCapability { promise, functions } = PromiseCapability::intrinsic(self.agent)?;
        self.set(to, promise);
        let (resolve, reject) = functions.unzip();
        self.set(to + 1, Value::object_or_null(resolve));
        self.set(to + 2, Value::object_or_null(reject));
        Ok(())
    }

    fn take_capability(&mut self, from: Register) -> PromiseCapability {
        let promise = self.take(from).into_object().expect("NewPromiseCapability has put it there");
        PromiseCapability {
            promise,
            functions: self.take(from + 1).into_object().zip(self.take(from + 2).into_object()),
        }
    }

    /// Steps 4 and 5 of EvaluateAsyncFunctionBody.
    pub(super) fn start_async_function(&mut self, capability: Register) -> Completion<Flow> {
        let capability = self.take_capability(capability);
        let promise = Value::from(&capability.promise);
        async_function_start(self.agent, capability)?;
        self.return_promise(promise)
    }

    /// Steps 3 and 5.
    pub(super) fn return_rejected_promise(&mut self, capability: Register, reason: Register) -> Completion<Flow> {
        let (capability, reason) = (self.take_capability(capability), self.take(reason));
        capability.reject(self.agent, reason)?;
        self.return_promise(capability.promise.into())
    }

    fn return_promise(&mut self, promise: Value) -> Completion<Flow> {
        if self.agent.is_watched() {
            leave_body(self.agent, self.agent.stack.running().id, &promise);
        }
        calls::return_value(self.agent, promise)
    }

    pub(super) fn suspend_module(&mut self) -> Flow {
        let coroutine = running_coroutine(self.agent);
        self.agent.suspend_into(&coroutine, super::top_level::INITIALIZE_ENVIRONMENT, Exit::Start(None));
        Flow::Leave(Ok(Value::Undefined))
    }
}
