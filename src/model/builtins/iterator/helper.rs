//! Iterator Helper objects (27.1.2).

use std::cell::{Cell, RefCell};

use super::result_of_step;
use crate::ground::heap::{Trace, traced};
use crate::model::events::Shown;
use crate::model::execution::coroutine::GeneratorState;
use crate::model::execution::intrinsic::{method, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::require_internal_slot;
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind, SlotView};
use crate::model::operations::IteratorRecord;
use crate::model::types::{Completion, Value};

/// <https://tc39.es/ecma262/#sec-%iteratorhelperprototype%-object>
static PROTOTYPE: Intrinsic = Intrinsic::object(
    "IteratorHelperPrototype",
    &[method("next", 0, next), method("return", 0, finish), to_string_tag("Iterator Helper")],
)
.inheriting(&super::PROTOTYPE);

/// The closure of a helper. Rust code cannot be suspended, so each is cut in two at its Yield.
pub(super) trait HelperSteps: Trace + 'static {
    /// Runs to the next Yield, or with `None` to the end.
    fn next(&mut self, agent: &mut Agent) -> Completion<Option<Value>>;

    /// \[\[UnderlyingIterators]], and above them any inner iterator that is under way.
    fn open_iterators(&self) -> Vec<&IteratorRecord>;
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

/// <https://tc39.es/ecma262/#sec-createiteratorfromclosure>
pub(super) fn create_helper(agent: &Agent, steps: impl HelperSteps) -> Value {
    let slots =
        IteratorHelper { state: Cell::new(GeneratorState::SuspendedStart), steps: RefCell::new(Some(Box::new(steps))) };
    Object::inheriting(agent, &PROTOTYPE, ObjectKind::slots(slots)).into()
}

fn validate<'a>(agent: &Agent, this: &'a Value) -> Completion<&'a IteratorHelper> {
    let (_, helper) = require_internal_slot::<IteratorHelper>(agent, this, "an Iterator Helper")?;
    if helper.state.get() == GeneratorState::Executing {
        return Err(agent.type_error("This iterator is already running"));
    }
    Ok(helper)
}

/// <https://tc39.es/ecma262/#sec-%iteratorhelperprototype%.next>
fn next(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let helper = validate(agent, arguments.this)?;
    let Some(mut steps) = helper.steps.take() else { return Ok(result_of_step(agent, None)) };
    helper.state.set(GeneratorState::Executing);
    let result = steps.next(agent);
    helper.state.set(GeneratorState::Completed);
    if let Ok(Some(_)) = result {
        helper.state.set(GeneratorState::SuspendedYield);
        helper.steps.replace(Some(steps));
    }
    result.map(|value| result_of_step(agent, value))
}

/// <https://tc39.es/ecma262/#sec-%iteratorhelperprototype%.return>
fn finish(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let helper = validate(agent, arguments.this)?;
    let Some(steps) = helper.steps.take() else { return Ok(result_of_step(agent, None)) };
    let has_started = helper.state.get() == GeneratorState::SuspendedYield;
    helper.state.set(if has_started { GeneratorState::Executing } else { GeneratorState::Completed });
    let result = iterator_close_all(agent, steps.open_iterators(), Ok(()));
    helper.state.set(GeneratorState::Completed);
    result.map(|()| result_of_step(agent, None))
}

/// <https://tc39.es/ecma262/#sec-iteratorcloseall>
#[doc(alias = "IteratorCloseAll")]
pub(super) fn iterator_close_all<T: Shown>(
    agent: &mut Agent,
    iterators: Vec<&IteratorRecord>,
    completion: Completion<T>,
) -> Completion<T> {
    iterators.into_iter().rev().fold(completion, |completion, iterator| iterator.close(agent, completion))
}
