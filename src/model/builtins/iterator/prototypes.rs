//! `Iterator.prototype` and %AsyncIteratorPrototype% (27.1.3.3 and 27.1.4).

use super::{CONSTRUCTOR, consumers, transformers};
use crate::model::builtins::promise;
use crate::model::builtins::promise::{PromiseCapability, perform_promise_then, promise_resolve};
use crate::model::execution::intrinsic::{accessor, method, symbol_method};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::Arguments;
use crate::model::objects::builtin_function::{Behaviour, new_builtin_function};
use crate::model::operations::{
    OnFailure, call_return, create_data_property_or_throw, has_own_property, require_object, set,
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
        symbol_method(WellKnown::Iterator, 0, itself),
        accessor("", get_tag, set_tag).keyed_by(WellKnown::ToStringTag),
    ],
);

/// <https://tc39.es/ecma262/#sec-asynciteratorprototype>
pub(crate) static ASYNC_PROTOTYPE: Intrinsic = Intrinsic::object(
    "AsyncIteratorPrototype",
    &[symbol_method(WellKnown::AsyncDispose, 0, dispose_async), symbol_method(WellKnown::AsyncIterator, 0, itself)],
);

/// <https://tc39.es/ecma262/#sec-iterator.prototype-%symbol.iterator%>
/// <https://tc39.es/ecma262/#sec-%asynciteratorprototype%-%symbol.asynciterator%>
fn itself(_: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(arguments.this.clone())
}

/// <https://tc39.es/ecma262/#sec-get-iterator.prototype.constructor>
fn get_constructor(agent: &mut Agent, _: &Arguments<'_>) -> Completion<Value> {
    Ok(agent.intrinsic(&CONSTRUCTOR).into())
}

/// <https://tc39.es/ecma262/#sec-set-iterator.prototype.constructor>
fn set_constructor(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    setter_that_ignores_prototype_properties(agent, arguments, key!("constructor"))
}

/// <https://tc39.es/ecma262/#sec-get-iterator.prototype-%symbol.tostringtag%>
fn get_tag(_: &mut Agent, _: &Arguments<'_>) -> Completion<Value> {
    Ok(name!("Iterator").into())
}

/// <https://tc39.es/ecma262/#sec-set-iterator.prototype-%symbol.tostringtag%>
fn set_tag(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    setter_that_ignores_prototype_properties(agent, arguments, &WellKnown::ToStringTag.key())
}

/// <https://tc39.es/ecma262/#sec-SetterThatIgnoresPrototypeProperties>
#[doc(alias = "SetterThatIgnoresPrototypeProperties")]
fn setter_that_ignores_prototype_properties(
    agent: &mut Agent,
    arguments: &Arguments<'_>,
    key: &PropertyKey,
) -> Completion<Value> {
    let object = require_object(agent, arguments.this)?;
    if agent.realm().is_intrinsic(object, &PROTOTYPE) {
        return Err(agent.type_error(format_args!("Cannot assign to property '{key}' of Iterator.prototype")));
    }
    if has_own_property(agent, object, key)? {
        set(agent, object, key, arguments[0].clone(), OnFailure::Throw)?;
    } else {
        create_data_property_or_throw(agent, object, key, arguments[0].clone())?;
    }
    Ok(Value::Undefined)
}

/// <https://tc39.es/ecma262/#sec-iterator.prototype-%symbol.dispose%>
fn dispose(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    call_return(agent, arguments.this).map(|_| Value::Undefined)
}

/// <https://tc39.es/ecma262/#sec-%asynciteratorprototype%-%symbol.asyncdispose%>
fn dispose_async(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let capability = PromiseCapability::intrinsic(agent)?;
    let outcome = call_return(agent, arguments.this).and_then(|result| {
        let Some(result) = result else { return capability.resolve(agent, Value::Undefined) };
        let wrapper = promise_resolve(agent, &agent.intrinsic(&promise::CONSTRUCTOR), result)?;
        let unwrap = new_builtin_function(agent, Behaviour::Steps(|_, _| Ok(Value::Undefined)), 1, "");
        perform_promise_then(agent, &wrapper, &unwrap.into(), Value::UNDEFINED, Some(capability.clone()));
        Ok(())
    });
    capability.promise_or_rejection(agent, outcome)
}
