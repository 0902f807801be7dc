//! Async-from-Sync Iterator objects (27.1.5), which let `for await` go over a synchronous iterator.

use super::promise::{PromiseCapability, perform_promise_then, promise_resolve};
use super::{iterator, promise};
use crate::ground::heap::traced;
use crate::model::execution::intrinsic::method;
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::builtin_function::{Behaviour, new_builtin_function};
use crate::model::objects::ordinary::require_internal_slot;
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind};
use crate::model::operations::{
    IteratorRecord, create_iterator_result_object, get_iterator_direct, get_method, iterator_complete, iterator_value,
    plain_iterator_result, require_iterator_result,
};
use crate::model::types::{Completion, PropertyKey, Thrown, Value, key};

static PROTOTYPE: Intrinsic = Intrinsic::object(
    "AsyncFromSyncIteratorPrototype",
    &[method("next", 0, next), method("return", 0, r#return), method("throw", 0, throw)],
)
.inheriting(&iterator::ASYNC_PROTOTYPE);

/// \[\[SyncIteratorRecord]].
struct SyncIterator(IteratorRecord);
traced!(SyncIterator { 0 });

impl InternalSlots for SyncIterator {}

/// <https://tc39.es/ecma262/#sec-createasyncfromsynciterator>
#[doc(alias = "CreateAsyncFromSyncIterator")]
pub(crate) fn create_async_from_sync_iterator(agent: &mut Agent, sync: IteratorRecord) -> Completion<IteratorRecord> {
    get_iterator_direct(agent, Object::inheriting(agent, &PROTOTYPE, ObjectKind::slots(SyncIterator(sync))))
}

/// Gives the promise that `steps` settle, or that is rejected with what they throw.
fn promising(
    agent: &mut Agent,
    this: &Value,
    steps: impl FnOnce(&mut Agent, IteratorRecord, &PromiseCapability) -> Completion<()>,
) -> Completion<Value> {
    let capability = PromiseCapability::intrinsic(agent)?;
    let (_, sync) = require_internal_slot::<SyncIterator>(agent, this, "an async-from-sync iterator")?;
    let completion = steps(agent, sync.0.clone(), &capability);
    capability.promise_or_rejection(agent, completion)
}

/// The result of the synchronous iterator's method, if it has one.
fn call_method(
    agent: &mut Agent,
    sync: &IteratorRecord,
    name: &PropertyKey,
    arguments: &Arguments<'_>,
) -> Completion<Option<Object>> {
    let iterator = Value::from(&sync.iterator);
    let Some(method) = get_method(agent, &iterator, name)? else { return Ok(None) };
    let result = method.call(agent, &iterator, arguments.values.first().cloned().as_slice())?;
    require_iterator_result(agent, result).map(Some)
}

/// <https://tc39.es/ecma262/#sec-%asyncfromsynciteratorprototype%.next>
fn next(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    promising(agent, arguments.this, |agent, mut sync, capability| {
        let result = sync.next(agent, arguments.values.first().cloned())?;
        continuation(agent, &result, capability, Some(sync))
    })
}

/// <https://tc39.es/ecma262/#sec-%asyncfromsynciteratorprototype%.return>
fn r#return(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    promising(agent, arguments.this, |agent, sync, capability| {
        match call_method(agent, &sync, key!("return"), arguments)? {
            Some(result) => continuation(agent, &result, capability, None),
            None => capability.resolve(agent, plain_iterator_result(agent, arguments[0].clone(), true)),
        }
    })
}

/// <https://tc39.es/ecma262/#sec-%asyncfromsynciteratorprototype%.throw>
fn throw(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    promising(agent, arguments.this, |agent, sync, capability| {
        match call_method(agent, &sync, key!("throw"), arguments)? {
            Some(result) => continuation(agent, &result, capability, Some(sync)),
            None => {
                sync.close(agent, Ok(())).and_then(|()| Err(agent.type_error("The iterator has no 'throw' method")))
            }
        }
    })
}

/// <https://tc39.es/ecma262/#sec-asyncfromsynciteratorcontinuation>
#[doc(alias = "AsyncFromSyncIteratorContinuation")]
fn continuation(
    agent: &mut Agent,
    result: &Object,
    capability: &PromiseCapability,
    close_on_rejection: Option<IteratorRecord>,
) -> Completion<()> {
    let done = iterator_complete(agent, result)?;
    let value = iterator_value(agent, result)?;
    let to_close = close_on_rejection.filter(|_| !done);
    let wrapper = match (promise_resolve(agent, &agent.intrinsic(&promise::CONSTRUCTOR), value), &to_close) {
        (Err(abrupt), Some(sync)) => return Err(sync.close_abruptly(agent, abrupt)),
        (wrapper, _) => wrapper?,
    };
    let unwrap = Behaviour::closure(Value::from(done), |agent, done, arguments| {
        Ok(create_iterator_result_object(agent, arguments[0].clone(), matches!(done, Value::True)))
    });
    let on_rejected = to_close.map_or(Value::Undefined, |sync| {
        let close = Behaviour::closure(sync, |agent, sync, arguments| {
            Err(sync.close_abruptly(agent, Thrown { value: arguments[0].clone(), location: None }.into()))
        });
        new_builtin_function(agent, close, 1, "").into()
    });
    let on_fulfilled = new_builtin_function(agent, unwrap, 1, "").into();
    perform_promise_then(agent, &wrapper, &on_fulfilled, &on_rejected, Some(capability.clone()));
    Ok(())
}
