//! The functions of Atomics that wait on an element of shared memory, and wake those who wait.

use std::time::Duration;

use num_bigint::BigInt;

use super::waiter_list::{
    Waiter, add_waiter, agent_can_suspend, agent_signifier, enqueue_atomics_wait_async_timeout_job,
    enter_critical_section, get_waiter_list, leave_critical_section, notify_waiter, remove_waiters, suspend_this_agent,
};
use super::{Waitable, validate_atomic_access, validate_integer_typed_array};
use crate::model::builtins::array_buffer::shared::is_shared_array_buffer;
use crate::model::builtins::array_buffer::values::{Access, Order, get_value_from_buffer};
use crate::model::builtins::promise::PromiseCapability;
use crate::model::events::{builtin, operation, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::objects::ordinary::ordinary_object;
use crate::model::objects::typed_array::typed_array_element_type;
use crate::model::operations::{
    create_data_property_or_throw, to_big_int64, to_int32, to_integer_or_infinity, to_number,
};
use crate::model::types::{Completion, Value, key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum WaitMode {
    Sync,
    Async,
}

shown_as! {
    WaitMode => |mode| variant_word(mode);
}

#[spec(builtin, "Atomics.wait", "sec-atomics.wait")]
pub(super) fn wait(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    do_wait(agent, WaitMode::Sync, &arguments[0], &arguments[1], &arguments[2], &arguments[3])
}

#[spec(builtin, "Atomics.waitAsync", "sec-atomics.waitasync")]
pub(super) fn wait_async(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    do_wait(agent, WaitMode::Async, &arguments[0], &arguments[1], &arguments[2], &arguments[3])
}

#[spec(operation, "DoWait", "sec-dowait")]
fn do_wait(
    agent: &mut Agent,
    mode: WaitMode,
    array: &Value,
    index: &Value,
    value: &Value,
    timeout: &Value,
) -> Completion<Value> {
    let witness = validate_integer_typed_array(agent, array, Waitable::Yes)?;
    let buffer = witness.array.buffer();
    let (true, Some(block)) = (is_shared_array_buffer(agent, buffer), &buffer.block.shared) else {
        return Err(agent.type_error("Waiting needs a typed array over a SharedArrayBuffer"));
    };
    let byte_index = validate_atomic_access(agent, witness, index)?;
    let expected: Value = if witness.array.holds_big_ints() {
        BigInt::from(to_big_int64(agent, value)?).into()
    } else {
        to_int32(agent, value)?.into()
    };
    let milliseconds = to_number(agent, timeout)?;
    // `None` is +∞.
    let timeout = Duration::try_from_secs_f64(milliseconds.clamp(0.0, f64::INFINITY) / 1e3).ok();
    if mode == WaitMode::Sync && !agent_can_suspend(agent) {
        return Err(agent.type_error("Atomics.wait cannot block this agent: use Atomics.waitAsync"));
    }
    let list = get_waiter_list(agent, block, byte_index);
    let capability = (mode == WaitMode::Async).then(|| PromiseCapability::intrinsic(agent)).transpose()?;
    let result_object = (mode == WaitMode::Async).then(|| ordinary_object(agent));
    // Step 17.
    enter_critical_section(agent, &list);
    let element_type = typed_array_element_type(agent, witness.array);
    let current = get_value_from_buffer(agent, buffer, byte_index, element_type, Access::TypedArray(Order::SeqCst));
    let outcome = if !expected.strictly_equals(&current) {
        Ok("not-equal".into())
    } else if timeout == Some(Duration::ZERO) && mode == WaitMode::Async {
        Ok("timed-out".into())
    } else {
        // Step 22.
        let promise = capability.as_ref().map(|capability| capability.promise.clone());
        let waiter = Waiter::new(agent, agent_signifier(agent), capability);
        add_waiter(agent, &list, &waiter);
        match (promise, timeout) {
            (None, _) => suspend_this_agent(agent, &list, &waiter, timeout).map(Value::from),
            (Some(promise), Some(timeout)) => {
                enqueue_atomics_wait_async_timeout_job(agent, &list, waiter, timeout);
                Ok(promise.into())
            }
            (Some(promise), None) => Ok(promise.into()),
        }
    };
    // Steps 20, 21 and 31 to 35 all end like this.
    leave_critical_section(agent, &list);
    let outcome: Value = outcome?;
    let Some(result_object) = result_object else { return Ok(outcome) };
    create_data_property_or_throw(agent, &result_object, key!("async"), outcome.as_object().is_some().into())?;
    create_data_property_or_throw(agent, &result_object, key!("value"), outcome)?;
    Ok(result_object.into())
}

#[spec(builtin, "Atomics.notify", "sec-atomics.notify")]
pub(super) fn notify(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let witness = validate_integer_typed_array(agent, &arguments[0], Waitable::Yes)?;
    let byte_index = validate_atomic_access(agent, witness, &arguments[1])?;
    let count = if arguments[2].is_undefined() {
        f64::INFINITY
    } else {
        to_integer_or_infinity(agent, &arguments[2])?.max(0.0)
    };
    let buffer = witness.array.buffer();
    let (true, Some(block)) = (is_shared_array_buffer(agent, buffer), &buffer.block.shared) else {
        return Ok(0.into());
    };
    let list = get_waiter_list(agent, block, byte_index);
    enter_critical_section(agent, &list);
    let waiters = remove_waiters(agent, &list, count);
    let notified = waiters.iter().try_for_each(|waiter| notify_waiter(agent, &list, waiter, "ok"));
    leave_critical_section(agent, &list);
    notified.map(|()| waiters.len().into())
}
