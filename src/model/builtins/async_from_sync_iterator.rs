//! Async-from-Sync Iterator objects (27.1.5), which let `for await` go over a synchronous iterator.

use super::promise::{PromiseCapability, if_abrupt_reject_promise, perform_promise_then, promise_resolve};
use super::{iterator, promise};
use crate::ground::heap::traced;
use crate::model::events::shown::words::word;
use crate::model::events::{builtin, closure, operation, spec};
use crate::model::execution::intrinsic::method;
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::builtin_function::{Behaviour, create_builtin_function};
use crate::model::objects::ordinary::ordinary_object_inheriting;
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind};
use crate::model::operations::{
    IteratorRecord, call, create_iterator_result_object, get, get_method, iterator_complete, iterator_value,
    require_iterator_result,
};
use crate::model::types::{Completion, Thrown, Value, key};

static PROTOTYPE: Intrinsic = Intrinsic::object(
    "AsyncFromSyncIteratorPrototype",
    &[method("next", 0, next), method("return", 0, r#return), method("throw", 0, throw)],
)
.inheriting(&iterator::ASYNC_PROTOTYPE);

/// \[\[SyncIteratorRecord]].
struct SyncIterator(IteratorRecord);
traced!(SyncIterator { 0 });

impl InternalSlots for SyncIterator {}

#[spec(operation, "CreateAsyncFromSyncIterator", "sec-createasyncfromsynciterator")]
pub(crate) fn create_async_from_sync_iterator(agent: &mut Agent, sync: IteratorRecord) -> Completion<IteratorRecord> {
    let iterator = ordinary_object_inheriting(agent, &PROTOTYPE, ObjectKind::slots(SyncIterator(sync)));
    let next_method = get(agent, &iterator, key!("next"))?;
    Ok(IteratorRecord { iterator, next_method, done: false })
}

/// The text asserts that `this` has the slot, but a host can hand the method to anything.
fn sync_iterator_record(agent: &Agent, this: &Value) -> Completion<IteratorRecord> {
    let slots = this.as_object().and_then(Object::slots::<SyncIterator>);
    slots
        .map(|it| it.0.clone())
        .ok_or_else(|| agent.type_error(format_args!("{this} is not an async-from-sync iterator")))
}

#[spec(builtin, "%AsyncFromSyncIteratorPrototype%.next", "sec-%asyncfromsynciteratorprototype%.next")]
fn next(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let capability = PromiseCapability::intrinsic(agent)?;
    let mut sync = sync_iterator_record(agent, arguments.this)?;
    let result = if_abrupt_reject_promise!(agent, sync.next(agent, arguments.values.first().cloned()), capability);
    async_from_sync_iterator_continuation(agent, &result, &capability, sync, OnRejection::Close)
}

#[spec(builtin, "%AsyncFromSyncIteratorPrototype%.return", "sec-%asyncfromsynciteratorprototype%.return")]
fn r#return(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let capability = PromiseCapability::intrinsic(agent)?;
    let sync = sync_iterator_record(agent, arguments.this)?;
    let method = get_method(agent, &(&sync.iterator).into(), key!("return"));
    let Some(method) = if_abrupt_reject_promise!(agent, method, capability) else {
        let iterator_result = create_iterator_result_object(agent, arguments[0].clone(), true);
        capability.resolve(agent, iterator_result)?;
        return Ok(capability.promise.into());
    };
    let result = if_abrupt_reject_promise!(agent, call_for_result(agent, &method, &sync, arguments), capability);
    async_from_sync_iterator_continuation(agent, &result, &capability, sync, OnRejection::Leave)
}

#[spec(builtin, "%AsyncFromSyncIteratorPrototype%.throw", "sec-%asyncfromsynciteratorprototype%.throw")]
fn throw(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let capability = PromiseCapability::intrinsic(agent)?;
    let sync = sync_iterator_record(agent, arguments.this)?;
    let method = get_method(agent, &(&sync.iterator).into(), key!("throw"));
    let Some(method) = if_abrupt_reject_promise!(agent, method, capability) else {
        if_abrupt_reject_promise!(agent, sync.close(agent, Ok(word("empty"))), capability);
        return capability.promise_or_rejection(agent, Err(agent.type_error("The iterator has no 'throw' method")));
    };
    let result = if_abrupt_reject_promise!(agent, call_for_result(agent, &method, &sync, arguments), capability);
    async_from_sync_iterator_continuation(agent, &result, &capability, sync, OnRejection::Close)
}

/// Calls `return` or `throw`, with the value if one is present, and requires an object.
fn call_for_result(
    agent: &mut Agent,
    method: &Object,
    sync: &IteratorRecord,
    arguments: &Arguments<'_>,
) -> Completion<Object> {
    let result = call(agent, method, &(&sync.iterator).into(), arguments.values.first().cloned().as_slice())?;
    require_iterator_result(agent, result)
}

/// What becomes of the synchronous iterator if its value is a promise that is rejected.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OnRejection {
    Close,
    Leave,
}

#[spec(operation, "AsyncFromSyncIteratorContinuation"(result, capability, sync, on_rejection == OnRejection::Close), "sec-asyncfromsynciteratorcontinuation")]
fn async_from_sync_iterator_continuation(
    agent: &mut Agent,
    result: &Object,
    capability: &PromiseCapability,
    sync: IteratorRecord,
    on_rejection: OnRejection,
) -> Completion<Value> {
    let done = if_abrupt_reject_promise!(agent, iterator_complete(agent, result), capability);
    let value = if_abrupt_reject_promise!(agent, iterator_value(agent, result), capability);
    let should_close = !done && on_rejection == OnRejection::Close;
    let mut value_wrapper = promise_resolve(agent, &agent.intrinsic(&promise::CONSTRUCTOR), value);
    if value_wrapper.is_err() && should_close {
        value_wrapper = sync.close(agent, value_wrapper);
    }
    let value_wrapper = if_abrupt_reject_promise!(agent, value_wrapper, capability);
    let on_fulfilled = create_builtin_function(agent, Behaviour::closure(Value::from(done), unwrap), 1, "").into();
    let on_rejected = if should_close {
        create_builtin_function(agent, Behaviour::closure(sync, close_iterator), 1, "").into()
    } else {
        Value::Undefined
    };
    Ok(perform_promise_then(agent, &value_wrapper, &on_fulfilled, &on_rejected, Some(capability.clone())))
}

#[spec(closure, "AsyncFromSyncIteratorContinuation"(arguments), "sec-asyncfromsynciteratorcontinuation", "unwrap")]
fn unwrap(agent: &mut Agent, done: &Value, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(create_iterator_result_object(agent, arguments[0].clone(), matches!(done, Value::True)))
}

#[spec(closure, "AsyncFromSyncIteratorContinuation"(arguments), "sec-asyncfromsynciteratorcontinuation", "closeIterator")]
fn close_iterator(agent: &mut Agent, sync: &IteratorRecord, arguments: &Arguments<'_>) -> Completion<Value> {
    sync.close(agent, Err(Thrown { value: arguments[0].clone(), location: None }.into()))
}
