//! `Array.fromAsync` (23.1.2.2).

use super::creation::{create_result, optional_callable};
use crate::ground::heap::{Trace, Tracer, traced};
use crate::model::builtins::async_from_sync_iterator::create_async_from_sync_iterator;
use crate::model::builtins::promise::async_builtin::{self, AsyncSteps, Progress};
use crate::model::execution::Agent;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{
    IteratorRecord, call, call_return, create_element, get_element, get_iterator_from_method, get_method,
    iterator_complete, iterator_value, length_of_array_like, require_iterator_result, set_length, to_object,
};
use crate::model::types::{Abrupt, Completion, Value, WellKnown};

/// <https://tc39.es/ecma262/#sec-array.fromasync>
pub(super) fn from_async(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let steps = FromAsync::new(agent, arguments);
    async_builtin::start(agent, steps)
}

struct FromAsync {
    source: Source,
    mapper: Option<Object>,
    mapper_this: Value,
    array: Object,
    index: u64,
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
    Nothing,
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
            awaiting: Awaiting::Nothing,
            error: Value::Undefined,
        })
    }

    fn wait(&mut self, awaiting: Awaiting, value: Value) -> Completion<Progress> {
        self.awaiting = awaiting;
        Ok(Progress::Await(value))
    }

    fn request_next(&mut self, agent: &mut Agent) -> Completion<Progress> {
        let next = match &self.source {
            Source::Iterator(record) => call(agent, &record.next_method, &(&record.iterator).into(), &[])?,
            Source::ArrayLike(object, length) if self.index < *length => get_element(agent, object, self.index)?,
            Source::ArrayLike(..) => return self.finish(agent),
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
        match mapper.call(agent, &self.mapper_this, &[next, self.index.into()]) {
            Ok(mapped) => self.wait(Awaiting::MappedValue, mapped),
            Err(abrupt) => self.close(agent, abrupt),
        }
    }

    fn define(&mut self, agent: &mut Agent, value: Completion<Value>) -> Completion<Progress> {
        if let Err(abrupt) = value.and_then(|value| create_element(agent, &self.array, self.index, value)) {
            return self.close(agent, abrupt);
        }
        self.index += 1;
        self.request_next(agent)
    }

    /// <https://tc39.es/ecma262/#sec-asynciteratorclose>
    /// <https://tc39.es/ecma262/#sec-ifabruptcloseasynciterator>
    #[doc(alias = "IfAbruptCloseAsyncIterator")]
    fn close(&mut self, agent: &mut Agent, abrupt: Abrupt) -> Completion<Progress> {
        let Source::Iterator(iterator) = &self.source else { return Err(abrupt) };
        self.error = abrupt.clone().catch()?;
        match call_return(agent, &(&iterator.iterator).into()) {
            Ok(Some(result)) => self.wait(Awaiting::Close, result),
            Ok(None) => Err(abrupt),
            Err(inner) => inner.catch().and(Err(abrupt)),
        }
    }

    fn finish(&self, agent: &mut Agent) -> Completion<Progress> {
        set_length(agent, &self.array, self.index)?;
        Ok(Progress::Return((&self.array).into()))
    }
}

impl AsyncSteps for FromAsync {
    fn resume(&mut self, agent: &mut Agent, awaited: Completion<Value>) -> Completion<Progress> {
        match self.awaiting {
            Awaiting::Nothing => self.request_next(agent),
            Awaiting::Next => self.receive(agent, awaited?),
            Awaiting::MappedValue => self.define(agent, awaited),
            Awaiting::Close => awaited.or_else(Abrupt::catch).and_then(|_| Err(agent.throw(self.error.clone()))),
        }
    }
}
