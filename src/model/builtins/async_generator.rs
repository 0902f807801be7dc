//! AsyncGenerator objects (27.9).

use super::promise::{PromiseCapability, perform_promise_then, promise_resolve};
use super::{function_kinds, iterator, promise};
use crate::ground::heap::traced;
use crate::model::execution::coroutine::{
    AsyncGeneratorRequest, Coroutine, GeneratorState, Resumption, ResumptionKind,
};
use crate::model::execution::intrinsic::{link, method, to_string_tag};
use crate::model::execution::{Agent, Intrinsic, Realm};
use crate::model::machine::resume_after_await;
use crate::model::objects::builtin_function::{Behaviour, new_builtin_function};
use crate::model::objects::ordinary::require_internal_slot;
use crate::model::objects::{Arguments, InternalSlots, SlotView};
use crate::model::operations::{create_iterator_result_object_in, plain_iterator_result};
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

/// <https://tc39.es/ecma262/#sec-asyncgenerator-prototype-next>
fn next(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    request(agent, arguments, ResumptionKind::Normal)
}

/// <https://tc39.es/ecma262/#sec-asyncgenerator-prototype-return>
fn r#return(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    request(agent, arguments, ResumptionKind::Return)
}

/// <https://tc39.es/ecma262/#sec-asyncgenerator-prototype-throw>
fn throw(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    request(agent, arguments, ResumptionKind::Throw)
}

/// <https://tc39.es/ecma262/#sec-asyncgeneratorvalidate>
/// <https://tc39.es/ecma262/#sec-asyncgeneratorenqueue>
/// <https://tc39.es/ecma262/#sec-asyncgeneratorresume>
#[doc(alias = "AsyncGeneratorValidate", alias = "AsyncGeneratorEnqueue", alias = "AsyncGeneratorResume")]
fn request(agent: &mut Agent, arguments: &Arguments<'_>, kind: ResumptionKind) -> Completion<Value> {
    let capability = PromiseCapability::intrinsic(agent)?;
    let generator = match require_internal_slot::<AsyncGenerator>(agent, arguments.this, "an async generator") {
        Ok((_, generator)) => &generator.0,
        Err(abrupt) => return capability.promise_or_rejection(agent, Err(abrupt)),
    };
    let (promise, state) = (Value::from(&capability.promise), &generator.0.state);
    if state.get() == GeneratorState::SuspendedStart && kind != ResumptionKind::Normal {
        state.set(GeneratorState::Completed);
        generator.discard();
    }
    let completion = Resumption { kind, value: arguments[0].clone() };
    match (state.get(), kind) {
        (GeneratorState::Completed, ResumptionKind::Normal) => {
            capability.resolve(agent, plain_iterator_result(agent, Value::Undefined, true))?;
        }
        (GeneratorState::Completed, ResumptionKind::Throw) => capability.reject(agent, completion.value)?,
        (before, _) => {
            generator
                .0
                .requests
                .borrow_mut()
                .push_back(AsyncGeneratorRequest { completion: completion.clone(), capability });
            if before == GeneratorState::Completed {
                drain_queue(agent, generator)?;
            } else if matches!(before, GeneratorState::SuspendedStart | GeneratorState::SuspendedYield) {
                state.set(GeneratorState::Executing);
                resume_after_await(agent, generator, completion)?;
            }
        }
    }
    Ok(promise)
}

/// Answers the current request with the generator's last result, and then the requests that wait.
pub(crate) fn finish(agent: &mut Agent, generator: &Coroutine, result: Completion<Value>) -> Completion<()> {
    generator.0.state.set(GeneratorState::DrainingQueue);
    complete_step(agent, generator, result, true, None)?;
    drain_queue(agent, generator)
}

/// <https://tc39.es/ecma262/#sec-asyncgeneratorcompletestep>
#[doc(alias = "AsyncGeneratorCompleteStep")]
pub(crate) fn complete_step(
    agent: &mut Agent,
    generator: &Coroutine,
    completion: Completion<Value>,
    done: bool,
    realm: Option<Realm>,
) -> Completion<()> {
    let Some(next) = generator.0.requests.borrow_mut().pop_front() else { return completion.map(drop) };
    let realm = realm.unwrap_or_else(|| agent.realm().clone());
    let result = completion.map(|value| create_iterator_result_object_in(agent, &realm, value, done));
    next.capability.settle(agent, result)
}

/// Answers the next request once `value` has settled. On a throw nothing waits, and the caller answers it.
///
/// <https://tc39.es/ecma262/#sec-asyncgeneratorawaitreturn>
#[doc(alias = "AsyncGeneratorAwaitReturn")]
fn await_return(agent: &mut Agent, generator: &Coroutine, value: Value) -> Completion<()> {
    let promise = promise_resolve(agent, &agent.intrinsic(&promise::CONSTRUCTOR), value)?;
    let on_fulfilled = Behaviour::closure(generator.clone(), |agent, generator, arguments| {
        finish(agent, generator, Ok(arguments[0].clone())).map(|()| Value::Undefined)
    });
    let on_rejected = Behaviour::closure(generator.clone(), |agent, generator, arguments| {
        finish(agent, generator, rejection(arguments[0].clone())).map(|()| Value::Undefined)
    });
    let [on_fulfilled, on_rejected] =
        [on_fulfilled, on_rejected].map(|it| new_builtin_function(agent, it, 1, "").into());
    perform_promise_then(agent, &promise, &on_fulfilled, &on_rejected, None);
    Ok(())
}

fn rejection(value: Value) -> Completion<Value> {
    Err(Thrown { value, location: None }.into())
}

/// <https://tc39.es/ecma262/#sec-asyncgeneratordrainqueue>
#[doc(alias = "AsyncGeneratorDrainQueue")]
fn drain_queue(agent: &mut Agent, generator: &Coroutine) -> Completion<()> {
    generator.0.state.set(GeneratorState::DrainingQueue);
    let next_completion = || generator.0.requests.borrow().front().map(|next| next.completion.clone());
    while let Some(Resumption { kind, value }) = next_completion() {
        let completion = match kind {
            ResumptionKind::Normal => Ok(Value::Undefined),
            ResumptionKind::Throw => rejection(value),
            ResumptionKind::Return => match await_return(agent, generator, value) {
                Ok(()) => return Ok(()),
                Err(abrupt) => Err(abrupt),
            },
        };
        complete_step(agent, generator, completion, true, None)?;
    }
    generator.0.state.set(GeneratorState::Completed);
    Ok(())
}
