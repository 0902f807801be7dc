//! `Array.fromAsync` (23.1.2.2).

use super::creation::{create_result, optional_callable};
use crate::ground::heap::{Trace, Tracer, traced};
use crate::model::builtins::async_from_sync_iterator::create_async_from_sync_iterator;
use crate::model::builtins::promise::async_builtin::{self, AsyncSteps, Progress};
use crate::model::events::{builtin, closure, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{
    IteratorRecord, call, call_return, create_data_property_or_throw, get, get_iterator_from_method, get_method,
    index_to_string, iterator_complete, iterator_value, length_of_array_like, require_iterator_result, set_length,
    to_object,
};
use crate::model::types::{Abrupt, Completion, PropertyKey, Value, WellKnown};

pub(super) fn from_async(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    async_builtin::start(agent, arguments, begin)
}

/// The steps as far as the first Await.
#[spec(builtin, "Array.fromAsync", "sec-array.fromasync", gives = |(progress, _)| show(progress))]
fn begin(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<(Progress, FromAsync)> {
    let mut steps = FromAsync::new(agent, arguments)?;
    Ok((steps.request_next(agent)?, steps))
}

struct FromAsync {
    source: Source,
    mapper: Option<Object>,
    mapper_this: Value,
    array: Object,
    index: u64,
    /// The index as a key.
    key: PropertyKey,
    awaiting: Awaiting,
    /// What was thrown, while the iterator is being closed because of it.
    error: Value,
}
traced!(FromAsync { source, mapper, mapper_this, array, error });

enum Source {
    Iterator(IteratorRecord),
    ArrayLike(Object, u64),
}

impl Trace for Source {
    fn trace(&self, tracer: &mut Tracer) {
        match self {
            Source::Iterator(iterator) => iterator.trace(tracer),
            Source::ArrayLike(object, _) => object.trace(tracer),
        }
    }
}

#[derive(Clone, Copy)]
enum Awaiting {
    Next,
    MappedValue,
    Close,
}

impl FromAsync {
    fn new(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Self> {
        let (items, mapper) = (&arguments[0], optional_callable(agent, &arguments[1])?.cloned());
        let (source, length) = if let Some(method) = get_method(agent, items, &WellKnown::AsyncIterator.key())? {
            (Source::Iterator(get_iterator_from_method(agent, items, &method)?), None)
        } else if let Some(method) = get_method(agent, items, &WellKnown::Iterator.key())? {
            let sync_iterator = get_iterator_from_method(agent, items, &method)?;
            (Source::Iterator(create_async_from_sync_iterator(agent, sync_iterator)?), None)
        } else {
            let object = to_object(agent, items)?;
            let length = length_of_array_like(agent, &object)?;
            (Source::ArrayLike(object, length), Some(length))
        };
        let (array, mapper_this) = (create_result(agent, arguments.this, length)?, arguments[2].clone());
        Ok(FromAsync {
            source,
            mapper,
            mapper_this,
            array,
            index: 0,
            key: PropertyKey::Index(0),
            awaiting: Awaiting::Next,
            error: Value::Undefined,
        })
    }

    fn wait(&mut self, awaiting: Awaiting, value: Value) -> Completion<Progress> {
        self.awaiting = awaiting;
        Ok(Progress::Await(value))
    }

    fn request_next(&mut self, agent: &mut Agent) -> Completion<Progress> {
        if matches!(self.source, Source::ArrayLike(_, length) if self.index >= length) {
            return self.finish(agent);
        }
        self.key = index_to_string(agent, self.index);
        let next = match &self.source {
            Source::Iterator(record) => call(agent, &record.next_method, &(&record.iterator).into(), &[])?,
            Source::ArrayLike(object, _) => get(agent, object, &self.key)?,
        };
        self.wait(Awaiting::Next, next)
    }

    fn receive(&mut self, agent: &mut Agent, mut next: Value) -> Completion<Progress> {
        if let Source::Iterator(_) = self.source {
            let result = require_iterator_result(agent, next)?;
            if iterator_complete(agent, &result)? {
                return self.finish(agent);
            }
            next = iterator_value(agent, &result)?;
        }
        let Some(mapper) = &self.mapper else { return self.define(agent, Ok(next)) };
        match call(agent, mapper, &self.mapper_this, &[next, self.index.into()]) {
            Ok(mapped) => self.wait(Awaiting::MappedValue, mapped),
            Err(abrupt) => self.close(agent, abrupt),
        }
    }

    fn define(&mut self, agent: &mut Agent, value: Completion<Value>) -> Completion<Progress> {
        if let Err(abrupt) = value.and_then(|value| create_data_property_or_throw(agent, &self.array, &self.key, value))
        {
            return self.close(agent, abrupt);
        }
        self.index += 1;
        self.request_next(agent)
    }

    /// <https://tc39.es/ecma262/#sec-ifabruptcloseasynciterator>
    #[doc(alias = "IfAbruptCloseAsyncIterator")]
    fn close(&mut self, agent: &mut Agent, abrupt: Abrupt) -> Completion<Progress> {
        let Source::Iterator(iterator) = &self.source else { return Err(abrupt) };
        (self.error, self.awaiting) = (abrupt.clone().catch()?, Awaiting::Close);
        async_iterator_close(agent, iterator, abrupt)
    }

    fn finish(&self, agent: &mut Agent) -> Completion<Progress> {
        set_length(agent, &self.array, self.index)?;
        Ok(Progress::Return((&self.array).into()))
    }
}

impl AsyncSteps for FromAsync {
    #[spec(closure, "Array.fromAsync"(awaited), "sec-array.fromasync", "steps after an Await")]
    fn resume(&mut self, agent: &mut Agent, awaited: Completion<Value>) -> Completion<Progress> {
        match self.awaiting {
            Awaiting::Next => self.receive(agent, awaited?),
            Awaiting::MappedValue => self.define(agent, awaited),
            Awaiting::Close => awaited.or_else(Abrupt::catch).and_then(|_| Err(agent.throw(self.error.clone()))),
        }
    }
}

/// For a throw completion, as far as the Await. That completion then wins over whatever is awaited.
#[spec(operation, "AsyncIteratorClose"(iterator, Completion::<()>::Err(abrupt.clone())), "sec-asynciteratorclose")]
fn async_iterator_close(agent: &mut Agent, iterator: &IteratorRecord, abrupt: Abrupt) -> Completion<Progress> {
    match call_return(agent, &(&iterator.iterator).into()) {
        Ok(Some(inner_result)) => Ok(Progress::Await(inner_result)),
        Ok(None) => Err(abrupt),
        Err(inner) => inner.catch().and(Err(abrupt)),
    }
}
