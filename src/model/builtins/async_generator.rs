//! AsyncGenerator objects (27.9).

use super::promise::{PromiseCapability, perform_promise_then, promise_resolve};
use super::{function_kinds, iterator, promise};
use crate::ground::heap::traced;
use crate::model::events::{SpecValue, builtin, closure, operation, spec};
use crate::model::execution::coroutine::{
    AsyncGeneratorRequest, Coroutine, GeneratorState, Resumption, ResumptionKind,
};
use crate::model::execution::intrinsic::{link, method, to_string_tag};
use crate::model::execution::{Agent, Intrinsic, Realm};
use crate::model::machine::resume_after_await;
use crate::model::objects::builtin_function::{Behaviour, create_builtin_function};
use crate::model::objects::ordinary::require_internal_slot;
use crate::model::objects::{Arguments, InternalSlots, SlotView};
use crate::model::operations::{create_iterator_result_object, create_iterator_result_object_in};
use crate::model::types::{Attributes, Completion, Thrown, Value};

pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "AsyncGeneratorPrototype",
    &[
        link("constructor", &function_kinds::ASYNC_GENERATOR_FUNCTION_PROTOTYPE).with(Attributes::CONFIGURABLE),
        method("next", 1, next),
        method("return", 1, r#return),
        method("throw", 1, throw),
        to_string_tag("AsyncGenerator"),
    ],
)
.inheriting(&iterator::ASYNC_PROTOTYPE);

/// \[\[AsyncGeneratorState]], \[\[AsyncGeneratorContext]] and \[\[AsyncGeneratorQueue]].
pub(crate) struct AsyncGenerator(pub(crate) Coroutine);
traced!(AsyncGenerator { 0 });

impl InternalSlots for AsyncGenerator {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        let mut slots = self.0.describe("AsyncGeneratorState", "AsyncGeneratorContext");
        let promises = self.0.0.requests.borrow().iter().map(|request| (&request.capability.promise).into()).collect();
        slots.push(("AsyncGeneratorQueue", SlotView::List(promises)));
        slots
    }
}

/// The operations below take a generator's slots, which do not lead back to the object.
fn described(generator: &Coroutine) -> SpecValue {
    SpecValue::Text(format!("the generator of C{}", generator.0.context_id))
}

/// Steps 1 to 4 of `next`, `return` and `throw`. `steps` are the rest.
fn with_generator(
    agent: &mut Agent,
    this: &Value,
    steps: impl FnOnce(&mut Agent, &Coroutine, PromiseCapability) -> Completion<()>,
) -> Completion<Value> {
    let capability = PromiseCapability::intrinsic(agent)?;
    let promise = Value::from(&capability.promise);
    match async_generator_validate(agent, this) {
        Ok(generator) => steps(agent, generator, capability)?,
        Err(abrupt) => capability.reject(agent, abrupt.catch()?)?,
    }
    Ok(promise)
}

#[spec(builtin, "%AsyncGeneratorPrototype%.next", "sec-asyncgenerator-prototype-next")]
fn next(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    with_generator(agent, arguments.this, |agent, generator, capability| {
        let state = generator.0.state.get();
        if state == GeneratorState::Completed {
            let result = create_iterator_result_object(agent, Value::Undefined, true);
            return capability.resolve(agent, result);
        }
        let completion = Resumption::normal(arguments[0].clone());
        async_generator_enqueue(agent, generator, completion.clone(), capability);
        if matches!(state, GeneratorState::SuspendedStart | GeneratorState::SuspendedYield) {
            async_generator_resume(agent, generator, completion)?;
        }
        Ok(())
    })
}

#[spec(builtin, "%AsyncGeneratorPrototype%.return", "sec-asyncgenerator-prototype-return")]
fn r#return(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    with_generator(agent, arguments.this, |agent, generator, capability| {
        let completion = Resumption { kind: ResumptionKind::Return, value: arguments[0].clone() };
        async_generator_enqueue(agent, generator, completion.clone(), capability);
        match generator.0.state.get() {
            GeneratorState::SuspendedStart | GeneratorState::Completed => {
                generator.0.state.set(GeneratorState::DrainingQueue);
                generator.discard();
                async_generator_await_return(agent, generator)
            }
            GeneratorState::SuspendedYield => async_generator_resume(agent, generator, completion),
            GeneratorState::Executing | GeneratorState::DrainingQueue => Ok(()),
        }
    })
}

#[spec(builtin, "%AsyncGeneratorPrototype%.throw", "sec-asyncgenerator-prototype-throw")]
fn throw(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    with_generator(agent, arguments.this, |agent, generator, capability| {
        let state = &generator.0.state;
        if state.get() == GeneratorState::SuspendedStart {
            state.set(GeneratorState::Completed);
            generator.discard();
        }
        if state.get() == GeneratorState::Completed {
            return capability.reject(agent, arguments[0].clone());
        }
        let completion = Resumption { kind: ResumptionKind::Throw, value: arguments[0].clone() };
        async_generator_enqueue(agent, generator, completion.clone(), capability);
        if state.get() == GeneratorState::SuspendedYield {
            async_generator_resume(agent, generator, completion)?;
        }
        Ok(())
    })
}

/// Steps 4.g to 4.l, once the body has ended. The machine does the others.
#[spec(closure, "AsyncGeneratorStart"(), "sec-asyncgeneratorstart", "last steps")]
pub(crate) fn finish(agent: &mut Agent, generator: &Coroutine, result: Completion<Value>) -> Completion<()> {
    generator.0.state.set(GeneratorState::DrainingQueue);
    complete_and_drain(agent, generator, result)
}

fn complete_and_drain(agent: &mut Agent, generator: &Coroutine, result: Completion<Value>) -> Completion<()> {
    async_generator_complete_step(agent, generator, result, true, None)?;
    async_generator_drain_queue(agent, generator)
}

/// Gives the generator's slots.
#[spec(operation, "AsyncGeneratorValidate"(generator, word("empty")), "sec-asyncgeneratorvalidate", gives = unused)]
fn async_generator_validate<'a>(agent: &Agent, generator: &'a Value) -> Completion<&'a Coroutine> {
    require_internal_slot(agent, generator, "an async generator").map(|(_, AsyncGenerator(slots))| slots)
}

#[spec(operation, "AsyncGeneratorEnqueue"(described(generator), completion, capability), "sec-asyncgeneratorenqueue")]
fn async_generator_enqueue(
    agent: &Agent,
    generator: &Coroutine,
    completion: Resumption,
    capability: PromiseCapability,
) {
    generator.0.requests.borrow_mut().push_back(AsyncGeneratorRequest { completion, capability });
}

#[spec(operation, "AsyncGeneratorCompleteStep"(described(generator), completion, done, optional(&realm)), "sec-asyncgeneratorcompletestep")]
pub(crate) fn async_generator_complete_step(
    agent: &mut Agent,
    generator: &Coroutine,
    completion: Completion<Value>,
    done: bool,
    realm: Option<Realm>,
) -> Completion<()> {
    let Some(next) = generator.0.requests.borrow_mut().pop_front() else { return completion.map(drop) };
    let result = match (completion, realm) {
        (Err(abrupt), _) => return next.capability.reject(agent, abrupt.catch()?),
        (Ok(value), Some(realm)) => create_iterator_result_object_in(agent, &realm, value, done),
        (Ok(value), None) => create_iterator_result_object(agent, value, done),
    };
    next.capability.resolve(agent, result)
}

#[spec(operation, "AsyncGeneratorResume"(described(generator), completion), "sec-asyncgeneratorresume")]
fn async_generator_resume(agent: &mut Agent, generator: &Coroutine, completion: Resumption) -> Completion<()> {
    generator.0.state.set(GeneratorState::Executing);
    resume_after_await(agent, generator, completion)
}

fn next_completion(generator: &Coroutine) -> Option<Resumption> {
    generator.0.requests.borrow().front().map(|next| next.completion.clone())
}

#[spec(operation, "AsyncGeneratorAwaitReturn"(described(generator)), "sec-asyncgeneratorawaitreturn")]
fn async_generator_await_return(agent: &mut Agent, generator: &Coroutine) -> Completion<()> {
    let value = next_completion(generator).map(|completion| completion.value).unwrap_or_default();
    let promise = match promise_resolve(agent, &agent.intrinsic(&promise::CONSTRUCTOR), value) {
        Ok(promise) => promise,
        Err(abrupt) => {
            async_generator_complete_step(agent, generator, Err(abrupt), true, None)?;
            // Any number of requests can fail like this, each inside the last.
            return agent.recurse(|agent| async_generator_drain_queue(agent, generator));
        }
    };
    let on_fulfilled = create_builtin_function(agent, Behaviour::closure(generator.clone(), return_fulfilled), 1, "");
    let on_rejected = create_builtin_function(agent, Behaviour::closure(generator.clone(), return_rejected), 1, "");
    perform_promise_then(agent, &promise, &on_fulfilled.into(), &on_rejected.into(), None);
    Ok(())
}

#[spec(closure, "AsyncGeneratorAwaitReturn"(arguments), "sec-asyncgeneratorawaitreturn", "fulfilledClosure")]
fn return_fulfilled(agent: &mut Agent, generator: &Coroutine, arguments: &Arguments<'_>) -> Completion<Value> {
    complete_and_drain(agent, generator, Ok(arguments[0].clone())).map(|()| Value::Undefined)
}

#[spec(closure, "AsyncGeneratorAwaitReturn"(arguments), "sec-asyncgeneratorawaitreturn", "rejectedClosure")]
fn return_rejected(agent: &mut Agent, generator: &Coroutine, arguments: &Arguments<'_>) -> Completion<Value> {
    complete_and_drain(agent, generator, rejection(arguments[0].clone())).map(|()| Value::Undefined)
}

fn rejection(value: Value) -> Completion<Value> {
    Err(Thrown { value, location: None }.into())
}

#[spec(operation, "AsyncGeneratorDrainQueue"(described(generator)), "sec-asyncgeneratordrainqueue")]
fn async_generator_drain_queue(agent: &mut Agent, generator: &Coroutine) -> Completion<()> {
    while let Some(Resumption { kind, value }) = next_completion(generator) {
        let completion = match kind {
            ResumptionKind::Return => return async_generator_await_return(agent, generator),
            ResumptionKind::Normal => Ok(Value::Undefined),
            ResumptionKind::Throw => rejection(value),
        };
        async_generator_complete_step(agent, generator, completion, true, None)?;
    }
    generator.0.state.set(GeneratorState::Completed);
    Ok(())
}
