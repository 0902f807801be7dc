//! Generator objects (27.8).

use super::{function_kinds, iterator};
use crate::ground::heap::traced;
use crate::model::execution::coroutine::{Coroutine, GeneratorState, Resumption, ResumptionKind};
use crate::model::execution::intrinsic::{link, method, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::machine::run_suspended_context;
use crate::model::objects::ordinary::require_internal_slot;
use crate::model::objects::{Arguments, InternalSlots, SlotView};
use crate::model::operations::create_iterator_result_object_in;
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

/// How far a generator ran.
pub(crate) enum Progress {
    Yielded(Value),
    /// The inner iterator of a `yield*` gave this result, which is passed on as it is.
    Delegated(Value),
    Returned(Value),
}

impl Generator {
    /// <https://tc39.es/ecma262/#sec-generatorvalidate>
    /// <https://tc39.es/ecma262/#sec-generatorresume>
    /// <https://tc39.es/ecma262/#sec-generatorresumeabrupt>
    #[doc(alias = "GeneratorValidate", alias = "GeneratorResume", alias = "GeneratorResumeAbrupt")]
    pub(crate) fn resume(&self, agent: &mut Agent, completion: Resumption) -> Completion<Progress> {
        let state = &self.0.0.state;
        if state.get() == GeneratorState::SuspendedStart && completion.kind != ResumptionKind::Normal {
            state.set(GeneratorState::Completed);
            self.0.discard();
        }
        match (state.get(), completion.kind) {
            (GeneratorState::Executing, _) => return Err(agent.type_error("This generator is already running")),
            (GeneratorState::Completed, ResumptionKind::Normal) => return Ok(Progress::Returned(Value::Undefined)),
            (GeneratorState::Completed, ResumptionKind::Return) => return Ok(Progress::Returned(completion.value)),
            (GeneratorState::Completed, ResumptionKind::Throw) => return Err(agent.throw(completion.value)),
            _ => state.set(GeneratorState::Executing),
        }
        let result = run_suspended_context(agent, &self.0, completion);
        if state.get() == GeneratorState::Executing {
            state.set(GeneratorState::Completed);
            self.0.discard();
            return result.map(Progress::Returned);
        }
        result.map(if self.0.0.yielded_a_result.get() { Progress::Delegated } else { Progress::Yielded })
    }
}

fn resume(agent: &mut Agent, arguments: &Arguments<'_>, kind: ResumptionKind) -> Completion<Value> {
    let (_, generator) = require_internal_slot::<Generator>(agent, arguments.this, "a generator")?;
    let (value, done) = match generator.resume(agent, Resumption { kind, value: arguments[0].clone() })? {
        Progress::Yielded(value) => (value, false),
        Progress::Returned(value) => (value, true),
        Progress::Delegated(result) => return Ok(result),
    };
    // The result of a `yield` belongs to the generator's realm.
    let realm = generator.0.suspended_context().map_or_else(|| agent.realm().clone(), |it| it.realm().clone());
    Ok(create_iterator_result_object_in(agent, &realm, value, done))
}

/// <https://tc39.es/ecma262/#sec-generator.prototype.next>
fn next(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    resume(agent, arguments, ResumptionKind::Normal)
}

/// <https://tc39.es/ecma262/#sec-generator.prototype.return>
fn r#return(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    resume(agent, arguments, ResumptionKind::Return)
}

/// <https://tc39.es/ecma262/#sec-generator.prototype.throw>
fn throw(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    resume(agent, arguments, ResumptionKind::Throw)
}
