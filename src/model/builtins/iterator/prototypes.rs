//! `Iterator.prototype` and %AsyncIteratorPrototype% (27.1.3.3 and 27.1.4).

use super::{CONSTRUCTOR, consumers, transformers};
use crate::model::builtins::promise;
use crate::model::builtins::promise::{
    PromiseCapability, if_abrupt_reject_promise, perform_promise_then, promise_resolve,
};
use crate::model::events::{builtin, closure, operation, spec};
use crate::model::execution::intrinsic::{accessor, method, symbol_method};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::builtin_function::{Behaviour, create_builtin_function};
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{
    OnFailure, call_return, create_data_property_or_throw, require_object, same_value, set,
};
use crate::model::types::{Completion, PropertyKey, Value, WellKnown, key, name};

/// <https://tc39.es/ecma262/#sec-%iterator.prototype%-object>
pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "Iterator.prototype",
    &[
        accessor("constructor", get_constructor, set_constructor),
        method("drop", 1, transformers::drop),
        method("every", 1, consumers::every),
        method("filter", 1, transformers::filter),
        method("find", 1, consumers::find),
        method("flatMap", 1, transformers::flat_map),
        method("forEach", 1, consumers::for_each),
        method("map", 1, transformers::map),
        method("reduce", 1, consumers::reduce),
        method("some", 1, consumers::some),
        method("take", 1, transformers::take),
        method("toArray", 0, consumers::to_array),
        symbol_method(WellKnown::Dispose, 0, dispose),
        symbol_method(WellKnown::Iterator, 0, iterator),
        accessor("", get_tag, set_tag).keyed_by(WellKnown::ToStringTag),
    ],
);

/// <https://tc39.es/ecma262/#sec-asynciteratorprototype>
pub(crate) static ASYNC_PROTOTYPE: Intrinsic = Intrinsic::object(
    "AsyncIteratorPrototype",
    &[
        symbol_method(WellKnown::AsyncDispose, 0, dispose_async),
        symbol_method(WellKnown::AsyncIterator, 0, async_iterator),
    ],
);

#[spec(builtin, "get Iterator.prototype.constructor", "sec-get-iterator.prototype.constructor")]
fn get_constructor(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(agent.intrinsic(&CONSTRUCTOR).into())
}

#[spec(builtin, "set Iterator.prototype.constructor", "sec-set-iterator.prototype.constructor")]
fn set_constructor(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let home = agent.intrinsic(&PROTOTYPE);
    setter_that_ignores_prototype_properties(agent, arguments.this, &home, key!("constructor"), arguments[0].clone())?;
    Ok(Value::Undefined)
}

#[spec(builtin, "Iterator.prototype [ %Symbol.dispose% ]", "sec-iterator.prototype-%symbol.dispose%")]
fn dispose(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    call_return(agent, arguments.this)?;
    Ok(Value::Undefined)
}

#[spec(builtin, "Iterator.prototype [ %Symbol.iterator% ]", "sec-iterator.prototype-%symbol.iterator%")]
fn iterator(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(arguments.this.clone())
}

#[spec(builtin, "get Iterator.prototype [ %Symbol.toStringTag% ]", "sec-get-iterator.prototype-%symbol.tostringtag%")]
fn get_tag(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(name!("Iterator").into())
}

#[spec(builtin, "set Iterator.prototype [ %Symbol.toStringTag% ]", "sec-set-iterator.prototype-%symbol.tostringtag%")]
fn set_tag(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let home = agent.intrinsic(&PROTOTYPE);
    setter_that_ignores_prototype_properties(
        agent,
        arguments.this,
        &home,
        &WellKnown::ToStringTag.key(),
        arguments[0].clone(),
    )?;
    Ok(Value::Undefined)
}

#[spec(operation, "SetterThatIgnoresPrototypeProperties", "sec-SetterThatIgnoresPrototypeProperties")]
fn setter_that_ignores_prototype_properties(
    agent: &mut Agent,
    this: &Value,
    home: &Object,
    key: &PropertyKey,
    value: Value,
) -> Completion<()> {
    let object = require_object(agent, this)?;
    if same_value(agent, this, &home.into()) {
        return Err(agent.type_error(format_args!("Cannot assign to property '{key}' of Iterator.prototype")));
    }
    match object.get_own_property(agent, key)? {
        None => create_data_property_or_throw(agent, object, key, value),
        Some(_) => set(agent, object, key, value, OnFailure::Throw),
    }
}

#[spec(
    builtin,
    "%AsyncIteratorPrototype% [ %Symbol.asyncDispose% ]",
    "sec-%asynciteratorprototype%-%symbol.asyncdispose%"
)]
fn dispose_async(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let capability = PromiseCapability::intrinsic(agent)?;
    let Some(result) = if_abrupt_reject_promise!(agent, call_return(agent, arguments.this), capability) else {
        capability.resolve(agent, Value::Undefined)?;
        return Ok(capability.promise.into());
    };
    let result_wrapper = promise_resolve(agent, &agent.intrinsic(&promise::CONSTRUCTOR), result);
    let result_wrapper = if_abrupt_reject_promise!(agent, result_wrapper, capability);
    let on_fulfilled = create_builtin_function(agent, Behaviour::Steps(unwrap), 1, "");
    Ok(perform_promise_then(agent, &result_wrapper, &on_fulfilled.into(), Value::UNDEFINED, Some(capability)))
}

#[spec(
    closure,
    "%AsyncIteratorPrototype% [ %Symbol.asyncDispose% ]",
    "sec-%asynciteratorprototype%-%symbol.asyncdispose%",
    "unwrap"
)]
fn unwrap(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(Value::Undefined)
}

#[spec(
    builtin,
    "%AsyncIteratorPrototype% [ %Symbol.asyncIterator% ]",
    "sec-%asynciteratorprototype%-%symbol.asynciterator%"
)]
fn async_iterator(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(arguments.this.clone())
}
