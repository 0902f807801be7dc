//! `Promise.all`, `allSettled`, `any` and `race`.

use super::outcomes::{Element, Outcomes};
use super::{PromiseCapability, if_abrupt_reject_promise, new_promise_capability};
use crate::model::builtins::error::AGGREGATE_ERROR_PROTOTYPE;
use crate::model::events::{builtin, closure, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::array::create_array_from_list;
use crate::model::objects::builtin_function::{Behaviour, create_builtin_function};
use crate::model::objects::ordinary::ordinary_object;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{
    IteratorKind, IteratorRecord, call, create_data_property_or_throw, define_property_or_throw, get, get_iterator,
    if_callable, invoke, require_object,
};
use crate::model::types::{Attributes, Completion, Name, PropertyDescriptor, PropertyKey, Value, key, name};

#[spec(builtin, "Promise.all", "sec-promise.all")]
pub(super) fn all(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    combine(agent, arguments.this, &arguments[0], perform_promise_all)
}

#[spec(builtin, "Promise.allSettled", "sec-promise.allsettled")]
pub(super) fn all_settled(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    combine(agent, arguments.this, &arguments[0], perform_promise_all_settled)
}

#[spec(builtin, "Promise.any", "sec-promise.any")]
pub(super) fn any(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    combine(agent, arguments.this, &arguments[0], perform_promise_any)
}

#[spec(builtin, "Promise.race", "sec-promise.race")]
pub(super) fn race(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    combine(agent, arguments.this, &arguments[0], perform_promise_race)
}

type Perform = fn(&mut Agent, &mut IteratorRecord, &Value, &PromiseCapability, &Object) -> Completion<Value>;

/// The steps of all four, which differ only in what they `perform`.
fn combine(agent: &mut Agent, constructor: &Value, iterable: &Value, perform: Perform) -> Completion<Value> {
    let capability = new_promise_capability(agent, constructor)?;
    let promise_resolve = if_abrupt_reject_promise!(agent, get_promise_resolve(agent, constructor), capability);
    let mut iterator = if_abrupt_reject_promise!(agent, get_iterator(agent, iterable, IteratorKind::Sync), capability);
    let mut result = perform(agent, &mut iterator, constructor, &capability, &promise_resolve);
    if result.is_err() && !iterator.done {
        result = iterator.close(agent, result);
    }
    Ok(if_abrupt_reject_promise!(agent, result, capability))
}

#[spec(operation, "GetPromiseResolve", "sec-getpromiseresolve")]
fn get_promise_resolve(agent: &mut Agent, constructor: &Value) -> Completion<Object> {
    let promise_resolve = get(agent, require_object(agent, constructor)?, key!("resolve"))?;
    let callable = if_callable(agent, &promise_resolve).cloned();
    callable.ok_or_else(|| agent.not_a_function(format_args!("The 'resolve' property of {constructor}")))
}

#[spec(operation, "PerformPromiseAll", "sec-performpromiseall")]
fn perform_promise_all(
    agent: &mut Agent,
    iterator: &mut IteratorRecord,
    constructor: &Value,
    capability: &PromiseCapability,
    promise_resolve: &Object,
) -> Completion<Value> {
    let (resolve, reject) = capability.functions(agent);
    let values = Outcomes::new(resolve);
    while let Some(next) = iterator.step_value(agent)? {
        let element = Outcomes::append_element(&values, agent)?;
        let next_promise = call(agent, promise_resolve, constructor, &[next])?;
        let on_fulfilled = create_builtin_function(agent, Behaviour::closure(element, all_fulfilled), 1, "");
        values.count_up();
        invoke(agent, &next_promise, key!("then"), &[on_fulfilled.into(), (&reject).into()])?;
    }
    resolve_if_last(agent, &values)?;
    Ok((&capability.promise).into())
}

#[spec(closure, "PerformPromiseAll"(arguments), "sec-performpromiseall", "fulfilledSteps")]
fn all_fulfilled(agent: &mut Agent, element: &Element, arguments: &Arguments<'_>) -> Completion<Value> {
    if element.is_already_called() {
        return Ok(Value::Undefined);
    }
    element.fill(arguments[0].clone());
    resolve_if_last(agent, &element.outcomes)
}

/// Counts down, and at zero resolves the promise with the values.
fn resolve_if_last(agent: &mut Agent, values: &Outcomes) -> Completion<Value> {
    let Some(list) = values.count_down() else { return Ok(Value::Undefined) };
    let values_array = create_array_from_list(agent, list);
    call(agent, &values.settle, Value::UNDEFINED, &[values_array.into()])
}

#[spec(operation, "PerformPromiseAllSettled", "sec-performpromiseallsettled")]
fn perform_promise_all_settled(
    agent: &mut Agent,
    iterator: &mut IteratorRecord,
    constructor: &Value,
    capability: &PromiseCapability,
    promise_resolve: &Object,
) -> Completion<Value> {
    let (resolve, _) = capability.functions(agent);
    let values = Outcomes::new(resolve);
    while let Some(next) = iterator.step_value(agent)? {
        let element = Outcomes::append_element(&values, agent)?;
        let next_promise = call(agent, promise_resolve, constructor, &[next])?;
        let on_fulfilled =
            create_builtin_function(agent, Behaviour::closure(element.clone(), settled_fulfilled), 1, "");
        let on_rejected = create_builtin_function(agent, Behaviour::closure(element, settled_rejected), 1, "");
        values.count_up();
        invoke(agent, &next_promise, key!("then"), &[on_fulfilled.into(), on_rejected.into()])?;
    }
    resolve_if_last(agent, &values)?;
    Ok((&capability.promise).into())
}

#[spec(closure, "PerformPromiseAllSettled"(arguments), "sec-performpromiseallsettled", "fulfilledSteps")]
fn settled_fulfilled(agent: &mut Agent, element: &Element, arguments: &Arguments<'_>) -> Completion<Value> {
    record_status(agent, element, name!("fulfilled"), key!("value"), &arguments[0])
}

#[spec(closure, "PerformPromiseAllSettled"(arguments), "sec-performpromiseallsettled", "rejectedSteps")]
fn settled_rejected(agent: &mut Agent, element: &Element, arguments: &Arguments<'_>) -> Completion<Value> {
    record_status(agent, element, name!("rejected"), key!("reason"), &arguments[0])
}

/// The steps of both closures.
fn record_status(
    agent: &mut Agent,
    element: &Element,
    status: Name,
    key: &PropertyKey,
    result: &Value,
) -> Completion<Value> {
    if element.is_already_called() {
        return Ok(Value::Undefined);
    }
    let object = ordinary_object(agent);
    create_data_property_or_throw(agent, &object, key!("status"), status.into())?;
    create_data_property_or_throw(agent, &object, key, result.clone())?;
    element.fill(object.into());
    resolve_if_last(agent, &element.outcomes)
}

#[spec(operation, "PerformPromiseAny", "sec-performpromiseany")]
fn perform_promise_any(
    agent: &mut Agent,
    iterator: &mut IteratorRecord,
    constructor: &Value,
    capability: &PromiseCapability,
    promise_resolve: &Object,
) -> Completion<Value> {
    let (resolve, reject) = capability.functions(agent);
    let errors = Outcomes::new(reject);
    while let Some(next) = iterator.step_value(agent)? {
        let element = Outcomes::append_element(&errors, agent)?;
        let next_promise = call(agent, promise_resolve, constructor, &[next])?;
        let on_rejected = create_builtin_function(agent, Behaviour::closure(element, any_rejected), 1, "");
        errors.count_up();
        invoke(agent, &next_promise, key!("then"), &[(&resolve).into(), on_rejected.into()])?;
    }
    reject_if_last(agent, &errors)?;
    Ok((&capability.promise).into())
}

#[spec(closure, "PerformPromiseAny"(arguments), "sec-performpromiseany", "rejectedSteps")]
fn any_rejected(agent: &mut Agent, element: &Element, arguments: &Arguments<'_>) -> Completion<Value> {
    if element.is_already_called() {
        return Ok(Value::Undefined);
    }
    element.fill(arguments[0].clone());
    reject_if_last(agent, &element.outcomes)
}

/// Counts down, and at zero rejects the promise with the errors.
fn reject_if_last(agent: &mut Agent, errors: &Outcomes) -> Completion<Value> {
    let Some(list) = errors.count_down() else { return Ok(Value::Undefined) };
    let aggregate_error = agent.create_error(&AGGREGATE_ERROR_PROTOTYPE);
    let descriptor = PropertyDescriptor::data(create_array_from_list(agent, list), Attributes::NON_ENUMERABLE);
    define_property_or_throw(agent, &aggregate_error, key!("errors"), descriptor)?;
    call(agent, &errors.settle, Value::UNDEFINED, &[aggregate_error.into()])
}

#[spec(operation, "PerformPromiseRace", "sec-performpromiserace")]
fn perform_promise_race(
    agent: &mut Agent,
    iterator: &mut IteratorRecord,
    constructor: &Value,
    capability: &PromiseCapability,
    promise_resolve: &Object,
) -> Completion<Value> {
    let (resolve, reject) = capability.functions(agent);
    while let Some(next) = iterator.step_value(agent)? {
        let next_promise = call(agent, promise_resolve, constructor, &[next])?;
        invoke(agent, &next_promise, key!("then"), &[(&resolve).into(), (&reject).into()])?;
    }
    Ok((&capability.promise).into())
}
