//! Operations on iterators (7.4).

use std::fmt::Display;

use super::{call, get, get_method, get_v, to_boolean};
use crate::ground::heap::traced;
use crate::model::builtins::async_from_sync_iterator::create_async_from_sync_iterator;
use crate::model::door::shortcut;
use crate::model::execution::{Agent, Realm};
use crate::model::objects::Object;
use crate::model::types::{Abrupt, Completion, Value, WellKnown, key};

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

/// <https://tc39.es/ecma262/#sec-getiteratordirect>
#[doc(alias = "GetIteratorDirect")]
pub(crate) fn get_iterator_direct(agent: &mut Agent, iterator: Object) -> Completion<IteratorRecord> {
    let next_method = get(agent, &iterator, key!("next"))?;
    Ok(IteratorRecord { iterator, next_method, done: false })
}

/// <https://tc39.es/ecma262/#sec-getiteratorfrommethod>
#[doc(alias = "GetIteratorFromMethod")]
pub(crate) fn get_iterator_from_method(
    agent: &mut Agent,
    value: &Value,
    method: &Object,
) -> Completion<IteratorRecord> {
    match method.call(agent, value, &[])? {
        Value::Object(iterator) => get_iterator_direct(agent, iterator),
        other => Err(agent.type_error(format_args!("An iterator must be an object, not {other}"))),
    }
}

/// <https://tc39.es/ecma262/#sec-getiterator>
#[doc(alias = "GetIterator")]
pub(crate) fn get_iterator(agent: &mut Agent, value: &Value, kind: IteratorKind) -> Completion<IteratorRecord> {
    get_iterator_of(agent, value, kind, value)
}

/// [`get_iterator`], whose error calls the value `subject`.
pub(crate) fn get_iterator_of(
    agent: &mut Agent,
    value: &Value,
    kind: IteratorKind,
    subject: &dyn Display,
) -> Completion<IteratorRecord> {
    let method = match kind {
        _ if value.is_nullish() => None,
        IteratorKind::Sync => get_v(agent, value, &WellKnown::Iterator.key())?.as_callable().cloned(),
        IteratorKind::Async => get_method(agent, value, &WellKnown::AsyncIterator.key())?,
    };
    match (method, kind) {
        (Some(method), _) => get_iterator_from_method(agent, value, &method),
        (None, IteratorKind::Async) => {
            let sync_iterator = get_iterator_of(agent, value, IteratorKind::Sync, subject)?;
            create_async_from_sync_iterator(agent, sync_iterator)
        }
        (None, IteratorKind::Sync) => Err(agent.type_error(format_args!("{subject} is not iterable"))),
    }
}

/// What `next`, `return` or `throw` gave, which must be an object.
pub(crate) fn require_iterator_result(agent: &Agent, result: Value) -> Completion<Object> {
    match result {
        Value::Object(result) => Ok(result),
        other => Err(agent.type_error(format_args!("An iterator's result must be an object, not {other}"))),
    }
}

/// <https://tc39.es/ecma262/#sec-iteratorcomplete>
#[doc(alias = "IteratorComplete")]
pub(crate) fn iterator_complete(agent: &mut Agent, result: &Object) -> Completion<bool> {
    Ok(to_boolean(&get(agent, result, key!("done"))?))
}

/// <https://tc39.es/ecma262/#sec-iteratorvalue>
#[doc(alias = "IteratorValue")]
pub(crate) fn iterator_value(agent: &mut Agent, result: &Object) -> Completion<Value> {
    get(agent, result, key!("value"))
}

/// What an iterator's `return` method gives, if it has one.
pub(crate) fn call_return(agent: &mut Agent, iterator: &Value) -> Completion<Option<Value>> {
    get_method(agent, iterator, key!("return"))?.map(|method| method.call(agent, iterator, &[])).transpose()
}

impl IteratorRecord {
    /// <https://tc39.es/ecma262/#sec-iteratornext>
    #[doc(alias = "IteratorNext")]
    pub(crate) fn next(&mut self, agent: &mut Agent, value: Option<Value>) -> Completion<Object> {
        let result = call(agent, &self.next_method, &(&self.iterator).into(), value.as_slice());
        result.and_then(|result| require_iterator_result(agent, result)).inspect_err(|_| self.done = true)
    }

    /// `None` is the specification's ~done~.
    ///
    /// <https://tc39.es/ecma262/#sec-iteratorstep>
    #[doc(alias = "IteratorStep")]
    pub(crate) fn step(&mut self, agent: &mut Agent) -> Completion<Option<Object>> {
        let result = self.next(agent, None)?;
        let done = iterator_complete(agent, &result).inspect_err(|_| self.done = true)?;
        self.done |= done;
        Ok((!done).then_some(result))
    }

    /// <https://tc39.es/ecma262/#sec-iteratorstepvalue>
    #[doc(alias = "IteratorStepValue")]
    pub(crate) fn step_value(&mut self, agent: &mut Agent) -> Completion<Option<Value>> {
        shortcut!(iteration::step_value(agent, self));
        let Some(result) = self.step(agent)? else { return Ok(None) };
        iterator_value(agent, &result).map(Some).inspect_err(|_| self.done = true)
    }

    /// <https://tc39.es/ecma262/#sec-iteratorclose>
    #[doc(alias = "IteratorClose")]
    pub(crate) fn close<T>(&self, agent: &mut Agent, completion: Completion<T>) -> Completion<T> {
        match completion {
            Ok(value) => call_return(agent, &(&self.iterator).into())?
                .map(|result| require_iterator_result(agent, result))
                .transpose()
                .map(|_| value),
            Err(abrupt) => Err(self.close_abruptly(agent, abrupt)),
        }
    }

    /// Closes the iterator because of `abrupt`, which wins over anything that closing throws.
    ///
    /// <https://tc39.es/ecma262/#sec-ifabruptcloseiterator>
    #[doc(alias = "IfAbruptCloseIterator")]
    pub(crate) fn close_abruptly(&self, agent: &mut Agent, abrupt: Abrupt) -> Abrupt {
        if abrupt.halt().is_some() {
            return abrupt;
        }
        call_return(agent, &(&self.iterator).into()).err().filter(|inner| inner.halt().is_some()).unwrap_or(abrupt)
    }

    /// <https://tc39.es/ecma262/#sec-iteratortolist>
    #[doc(alias = "IteratorToList")]
    pub(crate) fn into_list(mut self, agent: &mut Agent) -> Completion<Vec<Value>> {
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

/// <https://tc39.es/ecma262/#sec-createiterresultobject>
#[doc(alias = "CreateIteratorResultObject")]
pub(crate) fn create_iterator_result_object(agent: &Agent, value: Value, done: bool) -> Value {
    create_iterator_result_object_in(agent, agent.realm(), value, done)
}

pub(crate) fn create_iterator_result_object_in(agent: &Agent, realm: &Realm, value: Value, done: bool) -> Value {
    Object::plain_in(agent, realm, [(key!("value"), value), (key!("done"), done.into())]).into()
}
