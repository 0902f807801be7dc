//! Stepping a built-in iterator with no call of its `next` and no result object.

use crate::model::builtins::array::iterator::ArrayIterator;
use crate::model::builtins::generator::{Generator, Progress};
use crate::model::builtins::keyed::iterator::CollectionIterator;
use crate::model::builtins::keyed::{map, set};
use crate::model::builtins::string::iterator::StringIterator;
use crate::model::builtins::{array, generator, string};
use crate::model::execution::coroutine::{Resumption, ResumptionKind};
use crate::model::execution::{Agent, ExecutionContext, Realm};
use crate::model::objects::Object;
use crate::model::operations::{EntryKind, IteratorRecord, iterator_complete, iterator_value, require_iterator_result};
use crate::model::types::{Completion, Value, key};

/// IteratorStepValue.
#[inline(always)]
pub(crate) fn step_value(agent: &mut Agent, record: &mut IteratorRecord) -> Option<Completion<Option<Value>>> {
    let (iterator, next) = (&record.iterator, record.next_method.as_object().filter(|next| next.id().is_none())?);
    let is = |intrinsic| agent.realm().is_intrinsic(next, intrinsic);
    let result = if let Some(slots) = iterator.slots::<ArrayIterator>() {
        is(&array::iterator::NEXT).then(|| agent.burn(1).and_then(|()| slots.step(agent)))
    } else if let Some(slots) = iterator.slots::<StringIterator>() {
        is(&string::iterator::NEXT).then(|| agent.burn(1).map(|()| slots.step()))
    } else if let Some(generator) = iterator.slots::<Generator>() {
        is(&generator::NEXT).then(|| agent.recurse(|agent| step_generator(agent, generator)))
    } else if let Some(slots) = iterator.slots::<CollectionIterator<map::Map>>() {
        is(&map::NEXT).then(|| agent.burn(1).map(|()| slots.step(agent)))
    } else {
        let slots = iterator.slots::<CollectionIterator<set::Set>>()?;
        is(&set::NEXT).then(|| agent.burn(1).map(|()| slots.step(agent)))
    }?;
    record.done |= !matches!(result, Ok(Some(_)));
    Some(result)
}

fn step_generator(agent: &mut Agent, generator: &Generator) -> Completion<Option<Value>> {
    match generator.resume(agent, Resumption { kind: ResumptionKind::Normal, value: Value::Undefined })? {
        Progress::Yielded(value) => Ok(Some(value)),
        Progress::Returned(_) => Ok(None),
        Progress::Delegated(result) => {
            let result = require_iterator_result(agent, result)?;
            if iterator_complete(agent, &result)? { Ok(None) } else { iterator_value(agent, &result).map(Some) }
        }
    }
}

/// The next value of an Iterator Record, in its three registers, that goes over a dense array in the usual way.
#[inline(never)]
pub(crate) fn next_element(context: &ExecutionContext, record: &[Value]) -> Option<Value> {
    let [Value::Object(iterator), Value::Object(next), Value::False, ..] = record else { return None };
    let ArrayIterator { array, next_index, kind: EntryKind::Value } = iterator.slots()? else { return None };
    context.realm().is_intrinsic(next, &array::iterator::NEXT).then_some(())?;
    let array = array.borrow();
    let value =
        array.as_ref().filter(|array| array.as_array().is_some())?.dense_element(next_index.get().try_into().ok()?)?;
    next_index.set(next_index.get() + 1);
    Some(value)
}

/// CreateIteratorResultObject, with both properties in place from the start.
#[inline]
pub(crate) fn ready_made_result(agent: &Agent, realm: &Realm, value: &Value, done: bool) -> Option<Value> {
    Some(Object::plain_in(agent, realm, [(key!("value"), value.clone()), (key!("done"), done.into())]).into())
}
