//! Iterator Helper objects (27.1.2).

use std::cell::{Cell, RefCell};

use super::result_of_step;
use crate::ground::heap::{Trace, traced};
use crate::model::events::shown::words::text;
use crate::model::events::{Shown, SpecValue, builtin, operation, shown_as, spec};
use crate::model::execution::coroutine::GeneratorState;
use crate::model::execution::intrinsic::{method, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::{ordinary_object_inheriting, require_internal_slot};
use crate::model::objects::{Arguments, InternalSlots, ObjectKind, SlotView};
use crate::model::operations::IteratorRecord;
use crate::model::types::{Completion, Value};

/// <https://tc39.es/ecma262/#sec-%iteratorhelperprototype%-object>
static PROTOTYPE: Intrinsic = Intrinsic::object(
    "IteratorHelperPrototype",
    &[method("next", 0, next), method("return", 0, finish), to_string_tag(BRAND)],
)
.inheriting(&super::PROTOTYPE);

/// The closure of a helper. Rust code cannot be suspended, so it returns at a Yield, and is called again to go on.
pub(super) trait HelperSteps: Trace + 'static {
    fn resume(&mut self, agent: &mut Agent, completion: Resumed) -> Completion<Step>;

    /// \[\[UnderlyingIterators]], and above them any inner iterator that is under way.
    fn open_iterators(&self) -> Vec<&IteratorRecord>;
}

/// The completion of the last Yield. Before the first, it is normal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Resumed {
    Normal,
    Return,
}

/// Where a closure has stopped.
pub(super) enum Step {
    Yield(Value),
    Return,
}

shown_as! {
    Resumed => |kind| record("Completion", &[("Type", &variant_word(kind)), ("Value", Value::UNDEFINED)]);
}

impl Shown for Step {
    fn shown(&self) -> SpecValue {
        match self {
            Step::Yield(_) => text("a suspension, to yield the value that follows"),
            Step::Return => Resumed::Return.shown(),
        }
    }

    fn is_completion(&self) -> bool {
        matches!(self, Step::Return)
    }
}

struct IteratorHelper {
    state: Cell<GeneratorState>,
    /// Taken out while it runs, and for good once it has completed.
    steps: RefCell<Option<Box<dyn HelperSteps>>>,
}
traced!(IteratorHelper { steps });

impl InternalSlots for IteratorHelper {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        let steps = self.steps.borrow();
        let iterators = steps.iter().flat_map(|steps| steps.open_iterators()).map(|record| (&record.iterator).into());
        vec![
            ("GeneratorState", SlotView::Text(self.state.get().as_str().to_owned())),
            ("UnderlyingIterators", SlotView::List(iterators.collect())),
        ]
    }
}

const BRAND: &str = "Iterator Helper";

/// A helper has no execution context, so this ends at step 6.
#[spec(operation, "CreateIteratorFromClosure"(text("an Abstract Closure"), BRAND, agent.intrinsic(&PROTOTYPE)), "sec-createiteratorfromclosure")]
pub(super) fn create_iterator_from_closure(agent: &Agent, closure: impl HelperSteps) -> Value {
    let slots = IteratorHelper {
        state: Cell::new(GeneratorState::SuspendedStart),
        steps: RefCell::new(Some(Box::new(closure))),
    };
    ordinary_object_inheriting(agent, &PROTOTYPE, ObjectKind::slots(slots)).into()
}

#[spec(builtin, "%IteratorHelperPrototype%.next", "sec-%iteratorhelperprototype%.next")]
fn next(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    generator_resume(agent, arguments.this)
}

#[spec(builtin, "%IteratorHelperPrototype%.return", "sec-%iteratorhelperprototype%.return")]
fn finish(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (_, helper) = require_internal_slot::<IteratorHelper>(agent, arguments.this, "an Iterator Helper")?;
    if helper.state.get() == GeneratorState::SuspendedStart {
        helper.state.set(GeneratorState::Completed);
        let steps = helper.steps.take();
        iterator_close_all(agent, steps.iter().flat_map(|steps| steps.open_iterators()).collect(), Ok(()))?;
        return Ok(result_of_step(agent, None));
    }
    generator_resume_abrupt(agent, arguments.this)
}

#[spec(operation, "GeneratorValidate"(generator, BRAND), "sec-generatorvalidate", gives = |helper| show(helper.state.get()))]
fn generator_validate<'a>(agent: &Agent, generator: &'a Value) -> Completion<&'a IteratorHelper> {
    let (_, helper) = require_internal_slot::<IteratorHelper>(agent, generator, "an Iterator Helper")?;
    if helper.state.get() == GeneratorState::Executing {
        return Err(agent.type_error("This iterator is already running"));
    }
    Ok(helper)
}

#[spec(operation, "GeneratorResume"(generator, Value::Undefined, BRAND), "sec-generatorresume")]
fn generator_resume(agent: &mut Agent, generator: &Value) -> Completion<Value> {
    generator_validate(agent, generator)?.run(agent, Resumed::Normal)
}

#[spec(operation, "GeneratorResumeAbrupt"(generator, Resumed::Return, BRAND), "sec-generatorresumeabrupt")]
fn generator_resume_abrupt(agent: &mut Agent, generator: &Value) -> Completion<Value> {
    generator_validate(agent, generator)?.run(agent, Resumed::Return)
}

impl IteratorHelper {
    /// Runs the closure to its next Yield or its end, and gives the result object for that.
    fn run(&self, agent: &mut Agent, completion: Resumed) -> Completion<Value> {
        let Some(mut steps) = self.steps.take() else { return Ok(result_of_step(agent, None)) };
        self.state.set(GeneratorState::Executing);
        let step = steps.resume(agent, completion);
        self.state.set(GeneratorState::Completed);
        let Step::Yield(value) = step? else { return Ok(result_of_step(agent, None)) };
        self.state.set(GeneratorState::SuspendedYield);
        self.steps.replace(Some(steps));
        Ok(result_of_step(agent, Some(value)))
    }
}

#[spec(operation, "IteratorCloseAll", "sec-iteratorcloseall")]
pub(super) fn iterator_close_all<T: Shown>(
    agent: &mut Agent,
    iterators: Vec<&IteratorRecord>,
    mut completion: Completion<T>,
) -> Completion<T> {
    for iterator in iterators.into_iter().rev() {
        completion = iterator.close(agent, completion);
    }
    completion
}
