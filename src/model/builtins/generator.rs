//! Generator objects (27.8).

use super::{function_kinds, iterator};
use crate::ground::heap::traced;
use crate::model::door::shortcut;
use crate::model::events::{builtin, closure, operation, spec};
use crate::model::execution::coroutine::{Coroutine, GeneratorState, Resumption, ResumptionKind};
use crate::model::execution::intrinsic::{link, method, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::machine::run_suspended_context;
use crate::model::objects::ordinary::require_internal_slot;
use crate::model::objects::{Arguments, InternalSlots, SlotView};
use crate::model::operations::create_iterator_result_object;
use crate::model::types::{Attributes, Completion, Value};

pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "GeneratorPrototype",
    &[
        link("constructor", &function_kinds::GENERATOR_FUNCTION_PROTOTYPE).with(Attributes::CONFIGURABLE),
        link("next", &NEXT),
        method("return", 1, r#return),
        method("throw", 1, throw),
        to_string_tag("Generator"),
    ],
)
.inheriting(&iterator::PROTOTYPE);

pub(crate) static NEXT: Intrinsic = Intrinsic::function("GeneratorPrototype.next", 1, next, &[]);

/// \[\[GeneratorState]] and \[\[GeneratorContext]].
pub(crate) struct Generator(pub(crate) Coroutine);
traced!(Generator { 0 });

impl InternalSlots for Generator {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        self.0.describe("GeneratorState", "GeneratorContext")
    }
}

#[spec(builtin, "%GeneratorPrototype%.next", "sec-generator.prototype.next")]
fn next(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    generator_resume(agent, arguments.this, arguments[0].clone())
}

#[spec(builtin, "%GeneratorPrototype%.return", "sec-generator.prototype.return")]
fn r#return(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    generator_resume_abrupt(
        agent,
        arguments.this,
        Resumption { kind: ResumptionKind::Return, value: arguments[0].clone() },
    )
}

#[spec(builtin, "%GeneratorPrototype%.throw", "sec-generator.prototype.throw")]
fn throw(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    generator_resume_abrupt(
        agent,
        arguments.this,
        Resumption { kind: ResumptionKind::Throw, value: arguments[0].clone() },
    )
}

/// Steps 4.g to 4.l, once the body has ended. The machine does the others, and gives `undefined` for a normal completion.
#[spec(closure, "GeneratorStart"(), "sec-generatorstart", "last steps")]
pub(crate) fn finish(agent: &mut Agent, generator: &Coroutine, result: Completion<Value>) -> Completion<Value> {
    generator.0.state.set(GeneratorState::Completed);
    Ok(create_iterator_result_object(agent, result?, true))
}

/// Gives the generator's state and context. Only generators that functions make have these slots, so there is no brand.
#[spec(operation, "GeneratorValidate"(generator, word("empty")), "sec-generatorvalidate", gives = |context| show(context.0.state.get()))]
#[inline]
pub(crate) fn generator_validate<'a>(agent: &Agent, generator: &'a Value) -> Completion<&'a Coroutine> {
    let (_, Generator(context)) = require_internal_slot(agent, generator, "a generator")?;
    if context.0.state.get() == GeneratorState::Executing {
        return Err(agent.type_error("This generator is already running"));
    }
    Ok(context)
}

#[spec(operation, "GeneratorResume"(generator, value, word("empty")), "sec-generatorresume")]
fn generator_resume(agent: &mut Agent, generator: &Value, value: Value) -> Completion<Value> {
    let context = generator_validate(agent, generator)?;
    if context.0.state.get() == GeneratorState::Completed {
        return Ok(create_iterator_result_object(agent, Value::Undefined, true));
    }
    context.0.state.set(GeneratorState::Executing);
    shortcut!(iteration::resume_and_wrap(agent, context, Resumption::normal(value.clone())));
    run_suspended_context(agent, context, Resumption::normal(value))
}

#[spec(operation, "GeneratorResumeAbrupt"(generator, completion, word("empty")), "sec-generatorresumeabrupt")]
fn generator_resume_abrupt(agent: &mut Agent, generator: &Value, completion: Resumption) -> Completion<Value> {
    let context = generator_validate(agent, generator)?;
    if context.0.state.get() == GeneratorState::SuspendedStart {
        context.0.state.set(GeneratorState::Completed);
        context.discard();
    }
    if context.0.state.get() == GeneratorState::Completed {
        if completion.kind == ResumptionKind::Return {
            return Ok(create_iterator_result_object(agent, completion.value, true));
        }
        return Err(agent.throw(completion.value));
    }
    context.0.state.set(GeneratorState::Executing);
    shortcut!(iteration::resume_and_wrap(agent, context, completion.clone()));
    run_suspended_context(agent, context, completion)
}
