//! Stepping a built-in iterator with no call of its `next` and no result object.

use crate::model::builtins::array::iterator::{ArrayIterator, create_array_iterator};
use crate::model::builtins::generator::Generator;
use crate::model::builtins::keyed::iterator::CollectionIterator;
use crate::model::builtins::keyed::{map, set};
use crate::model::builtins::string::iterator::StringIterator;
use crate::model::builtins::{array, generator, string};
use crate::model::execution::coroutine::{Coroutine, GeneratorState, Resumption};
use crate::model::execution::{Agent, Realm};
use crate::model::machine::{continue_context, run_suspended_context};
use crate::model::objects::Object;
use crate::model::operations::{
    EntryKind, IteratorRecord, create_iterator_result_object_in, iterator_complete, iterator_value,
    require_iterator_result,
};
use crate::model::types::{Completion, Value, WellKnown, key};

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
        let is_suspended =
            matches!(generator.0.0.state.get(), GeneratorState::SuspendedStart | GeneratorState::SuspendedYield);
        (is_suspended && is(&generator::NEXT)).then(|| agent.recurse(|agent| step_generator(agent, &generator.0)))
    } else if let Some(slots) = iterator.slots::<CollectionIterator<map::Map>>() {
        is(&map::NEXT).then(|| agent.burn(1).map(|()| slots.step(agent)))
    } else {
        let slots = iterator.slots::<CollectionIterator<set::Set>>()?;
        is(&set::NEXT).then(|| agent.burn(1).map(|()| slots.step(agent)))
    }?;
    record.done |= !matches!(result, Ok(Some(_)));
    Some(result)
}

fn step_generator(agent: &mut Agent, context: &Coroutine) -> Completion<Option<Value>> {
    context.0.state.set(GeneratorState::Executing);
    let yielded = continue_context(agent, context, Resumption::normal(Value::Undefined));
    if context.0.state.get() == GeneratorState::Executing {
        context.0.state.set(GeneratorState::Completed);
        context.discard();
        return yielded.map(|_| None);
    }
    if !context.0.yielded_a_result.get() {
        return yielded.map(Some);
    }
    let result = require_iterator_result(agent, yielded?)?;
    if iterator_complete(agent, &result)? { Ok(None) } else { iterator_value(agent, &result).map(Some) }
}

/// A `yield` hands over its bare value, since a loop that steps the generator needs no result object.
#[inline(always)]
pub(crate) fn wraps_yielded_value(_: &Agent) -> Option<()> {
    Some(())
}

/// RunSuspendedContext for a generator, which then makes the result object that its `yield` has left out.
pub(crate) fn resume_and_wrap(
    agent: &mut Agent,
    context: &Coroutine,
    completion: Resumption,
) -> Option<Completion<Value>> {
    let result = run_suspended_context(agent, context, completion);
    let realm = context.suspended_context().filter(|_| !context.0.yielded_a_result.get()).map(|it| it.realm().clone());
    Some(match realm {
        Some(realm) => result.map(|value| create_iterator_result_object_in(agent, &realm, value, false)),
        None => result,
    })
}

/// The array, if iterating it calls the usual `values`.
fn usually_iterated<'a>(agent: &Agent, value: &'a Value) -> Option<&'a Object> {
    let array = value.as_object().filter(|object| object.as_array().is_some())?;
    let method = agent.optimizer.shared_cache.read(array, &WellKnown::Iterator.key())?;
    agent.realm().is_intrinsic(method.as_object()?, &array::VALUES).then_some(array)
}

/// GetIterator of such an array: the iterator, and its `next`.
#[inline(never)]
pub(crate) fn array_iterator(agent: &Agent, value: &Value) -> Option<(Value, Value)> {
    let iterator = create_array_iterator(agent, usually_iterated(agent, value)?.clone(), EntryKind::Value);
    let next = agent.optimizer.shared_cache.read(iterator.as_object()?, key!("next"))?;
    Some((iterator, next))
}

/// IteratorStepValue of an Iterator Record, in its three registers, that goes over a dense array in the usual way.
#[inline(never)]
pub(crate) fn next_element(agent: &Agent, record: &[Value]) -> Option<Option<Value>> {
    let [Value::Object(iterator), Value::Object(next), Value::False, ..] = record else { return None };
    let ArrayIterator { array, next_index, kind: EntryKind::Value } = iterator.slots()? else { return None };
    agent.realm().is_intrinsic(next, &array::iterator::NEXT).then_some(())?;
    let mut array = array.borrow_mut();
    if next_index.get() >= array.as_ref()?.as_array()?.get().into() {
        *array = None;
        return Some(None);
    }
    let value = array.as_ref()?.dense_element(next_index.get() as usize)?;
    next_index.set(next_index.get() + 1);
    Some(Some(value))
}

/// Answers if the Iterator Record is done, or its iterator has no `return`.
#[inline(never)]
pub(crate) fn needs_no_closing(agent: &Agent, record: &[Value]) -> Option<()> {
    let [Value::Object(iterator), _, done, ..] = record else { return None };
    (matches!(done, Value::True) || agent.optimizer.shared_cache.read(iterator, key!("return"))?.is_undefined())
        .then_some(())
}

/// Spreads a short array that has no holes into a new one.
pub(crate) fn append_all(agent: &Agent, target: &Object, iterable: &Value) -> Option<Completion<()>> {
    const LONGEST: u32 = 4096;
    let source = usually_iterated(agent, iterable)?;
    let next = agent.optimizer.shared_cache.read(&agent.intrinsic(&array::iterator::PROTOTYPE), key!("next"))?;
    agent.realm().is_intrinsic(next.as_object()?, &array::iterator::NEXT).then_some(())?;
    let (length, added) = (target.as_array()?, source.as_array()?.get());
    let new_length =
        length.get().checked_add(added).filter(|&it| it <= LONGEST && target.dense_len() == length.get() as usize)?;
    source.read_dense(|values| {
        (values.len() == added as usize && values.iter().all(Option::is_some)).then_some(())?;
        target.edit_dense(|elements| elements.extend(values.iter().cloned()))
    })??;
    length.set(new_length);
    Some(agent.burn(added.into()))
}

/// CreateIteratorResultObject, with both properties in place from the start.
#[inline]
pub(crate) fn ready_made_result(agent: &Agent, realm: &Realm, value: &Value, done: bool) -> Option<Value> {
    Some(Object::plain_in(agent, realm, [(key!("value"), value.clone()), (key!("done"), done.into())]).into())
}
