//! Operations on iterators (7.4).

use std::fmt::Display;

use super::{call, create_data_property_or_throw, get, get_method, to_boolean};
use crate::ground::heap::traced;
use crate::model::builtins;
use crate::model::builtins::async_from_sync_iterator::create_async_from_sync_iterator;
use crate::model::door::shortcut;
use crate::model::events::{Shown, operation, shown_as, spec};
use crate::model::execution::{Agent, Realm};
use crate::model::objects::ordinary::ordinary_object_create;
use crate::model::objects::{Object, ObjectKind};
use crate::model::types::{Abrupt, Certain, Completion, Value, WellKnown, key};

/// <https://tc39.es/ecma262/#sec-iterator-records>
#[derive(Clone)]
pub(crate) struct IteratorRecord {
    pub(crate) iterator: Object,
    pub(crate) next_method: Value,
    pub(crate) done: bool,
}
traced!(IteratorRecord { iterator, next_method });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IteratorKind {
    Sync,
    Async,
}

shown_as! {
    IteratorKind => |kind| variant_word(kind);
    IteratorRecord => |it| record("IteratorRecord", &[("Iterator", &it.iterator), ("NextMethod", &it.next_method), ("Done", &it.done)]);
}

#[spec(operation, "GetIteratorDirect", "sec-getiteratordirect")]
pub(crate) fn get_iterator_direct(agent: &mut Agent, iterator: Object) -> Completion<IteratorRecord> {
    let next_method = get(agent, &iterator, key!("next"))?;
    Ok(IteratorRecord { iterator, next_method, done: false })
}

#[spec(operation, "GetIteratorFromMethod", "sec-getiteratorfrommethod")]
pub(crate) fn get_iterator_from_method(
    agent: &mut Agent,
    value: &Value,
    method: &Object,
) -> Completion<IteratorRecord> {
    let iterator = call(agent, method, value, &[])?;
    get_iterator_direct(agent, require_iterator(agent, iterator)?)
}

pub(crate) fn require_iterator(agent: &Agent, iterator: Value) -> Completion<Object> {
    match iterator {
        Value::Object(iterator) => Ok(iterator),
        other => Err(agent.type_error(format_args!("An iterator must be an object, not {other}"))),
    }
}

/// GetIterator, whose error shows the value.
pub(crate) fn get_iterator(agent: &mut Agent, value: &Value, kind: IteratorKind) -> Completion<IteratorRecord> {
    get_iterator_of(agent, value, kind, value)
}

/// An error calls the value `subject`.
#[spec(operation, "GetIterator"(value, kind), "sec-getiterator")]
pub(crate) fn get_iterator_of(
    agent: &mut Agent,
    value: &Value,
    kind: IteratorKind,
    subject: &dyn Display,
) -> Completion<IteratorRecord> {
    let not_iterable = |agent: &Agent| agent.type_error(format_args!("{subject} is not iterable"));
    // GetMethod would throw as well, but could not say what was wanted.
    if value.is_nullish() {
        return Err(not_iterable(agent));
    }
    if kind == IteratorKind::Async
        && let Some(method) = get_method(agent, value, &WellKnown::AsyncIterator.key())?
    {
        return get_iterator_from_method(agent, value, &method);
    }
    let method = get_method(agent, value, &WellKnown::Iterator.key())?.ok_or_else(|| not_iterable(agent))?;
    let iterator = get_iterator_from_method(agent, value, &method)?;
    if kind == IteratorKind::Async { create_async_from_sync_iterator(agent, iterator) } else { Ok(iterator) }
}

/// What `next`, `return` or `throw` gave, which must be an object.
pub(crate) fn require_iterator_result(agent: &Agent, result: Value) -> Completion<Object> {
    match result {
        Value::Object(result) => Ok(result),
        other => Err(agent.type_error(format_args!("An iterator's result must be an object, not {other}"))),
    }
}

#[spec(operation, "IteratorComplete", "sec-iteratorcomplete")]
pub(crate) fn iterator_complete(agent: &mut Agent, result: &Object) -> Completion<bool> {
    let done = get(agent, result, key!("done"))?;
    Ok(to_boolean(agent, &done))
}

#[spec(operation, "IteratorValue", "sec-iteratorvalue")]
pub(crate) fn iterator_value(agent: &mut Agent, result: &Object) -> Completion<Value> {
    get(agent, result, key!("value"))
}

/// What an iterator's `return` method gives, if it has one.
pub(crate) fn call_return(agent: &mut Agent, iterator: &Value) -> Completion<Option<Value>> {
    get_method(agent, iterator, key!("return"))?.map(|method| call(agent, &method, iterator, &[])).transpose()
}

impl IteratorRecord {
    #[spec(operation, "IteratorNext"(self, optional(&value)), "sec-iteratornext")]
    pub(crate) fn next(&mut self, agent: &mut Agent, value: Option<Value>) -> Completion<Object> {
        let result = call(agent, &self.next_method, &(&self.iterator).into(), value.as_slice());
        result.and_then(|result| require_iterator_result(agent, result)).inspect_err(|_| self.done = true)
    }

    /// `None` is the specification's ~done~.
    #[spec(operation, "IteratorStep", "sec-iteratorstep", gives = or_done)]
    pub(crate) fn step(&mut self, agent: &mut Agent) -> Completion<Option<Object>> {
        let result = self.next(agent, None)?;
        let done = iterator_complete(agent, &result).inspect_err(|_| self.done = true)?;
        self.done |= done;
        Ok((!done).then_some(result))
    }

    #[spec(operation, "IteratorStepValue", "sec-iteratorstepvalue", gives = or_done)]
    pub(crate) fn step_value(&mut self, agent: &mut Agent) -> Completion<Option<Value>> {
        shortcut!(iteration::step_value(agent, self));
        let Some(result) = self.step(agent)? else { return Ok(None) };
        iterator_value(agent, &result).map(Some).inspect_err(|_| self.done = true)
    }

    #[spec(operation, "IteratorClose", "sec-iteratorclose")]
    pub(crate) fn close<T: Shown>(&self, agent: &mut Agent, completion: Completion<T>) -> Completion<T> {
        // No more of the program may run after a halt.
        if completion.as_ref().is_err_and(|abrupt| abrupt.halt().is_some()) {
            return completion;
        }
        let inner_result = call_return(agent, &(&self.iterator).into());
        if completion.is_err() {
            return inner_result.map(drop).or_else(|abrupt| abrupt.catch().map(drop)).and(completion);
        }
        if let Some(result) = inner_result? {
            require_iterator_result(agent, result)?;
        }
        completion
    }

    /// Closes the iterator because of `abrupt`, which wins over anything that closing throws.
    ///
    /// <https://tc39.es/ecma262/#sec-ifabruptcloseiterator>
    #[doc(alias = "IfAbruptCloseIterator")]
    pub(crate) fn close_abruptly(&self, agent: &mut Agent, abrupt: Abrupt) -> Abrupt {
        self.close::<()>(agent, Err(abrupt)).expect_err("closing keeps a throw")
    }

    #[spec(operation, "IteratorToList", "sec-iteratortolist")]
    pub(crate) fn into_list(mut self, agent: &mut Agent) -> Completion<Vec<Value>> {
        self.remaining_values(agent)
    }

    /// The steps of IteratorToList, which a rest element also has.
    pub(crate) fn remaining_values(&mut self, agent: &mut Agent) -> Completion<Vec<Value>> {
        let mut values = Vec::new();
        while let Some(value) = self.step_value(agent)? {
            if values.len() == values.capacity() {
                agent.reserve(values.len() * 2 * size_of::<Value>())?;
            }
            values.push(value);
        }
        Ok(values)
    }
}

#[spec(operation, "CreateIteratorResultObject", "sec-createiterresultobject")]
pub(crate) fn create_iterator_result_object(agent: &mut Agent, value: Value, done: bool) -> Value {
    let realm = agent.realm().clone();
    iterator_result_in(agent, &realm, value, done)
}

/// The same, for steps that the text does in a context of another realm.
#[spec(operation, "CreateIteratorResultObject"(value, done), "sec-createiterresultobject")]
pub(crate) fn create_iterator_result_object_in(agent: &mut Agent, realm: &Realm, value: Value, done: bool) -> Value {
    iterator_result_in(agent, realm, value, done)
}

#[inline]
fn iterator_result_in(agent: &mut Agent, realm: &Realm, value: Value, done: bool) -> Value {
    shortcut!(iteration::ready_made_result(agent, realm, &value, done));
    let object =
        ordinary_object_create(agent, Some(realm.intrinsic(&builtins::object::PROTOTYPE)), ObjectKind::Ordinary);
    create_data_property_or_throw(agent, &object, key!("value"), value).certainly();
    create_data_property_or_throw(agent, &object, key!("done"), done.into()).certainly();
    object.into()
}

/// An iterator result that is made with no event, for a host.
pub(crate) fn plain_iterator_result(agent: &Agent, value: Value, done: bool) -> Value {
    Object::plain_with(agent, [(key!("value"), value), (key!("done"), done.into())]).into()
}
