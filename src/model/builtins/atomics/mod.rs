//! The Atomics object (25.4).

mod modifying;
pub(crate) mod waiter_list;
mod waiting;

use super::array_buffer::values::{
    get_value_from_buffer, is_big_int_element_type, is_unclamped_integer_element_type, set_value_in_buffer,
};
use super::typed_array::validate_typed_array;
use crate::model::builtins::array_buffer::values::{Access, Order};
use crate::model::events::{builtin, operation, spec};
use crate::model::execution::intrinsic::{method, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::Arguments;
use crate::model::objects::typed_array::TypedArrayRef;
use crate::model::objects::typed_array::{
    Witness, make_typed_array_with_buffer_witness_record, require_in_bounds, typed_array_element_size,
    typed_array_element_type, typed_array_length,
};
use crate::model::operations::{to_big_int, to_index, to_integer_or_infinity};
use crate::model::types::element_type::ElementType;
use crate::model::types::{Abrupt, Completion, Value};

/// <https://tc39.es/ecma262/#sec-atomics-object>
pub(crate) static ATOMICS: Intrinsic = Intrinsic::object(
    "Atomics",
    &[
        method("add", 3, modifying::add),
        method("and", 3, modifying::and),
        method("compareExchange", 4, modifying::compare_exchange),
        method("exchange", 3, modifying::exchange),
        method("isLockFree", 1, is_lock_free),
        method("load", 2, load),
        method("notify", 3, waiting::notify),
        method("or", 3, modifying::or),
        method("pause", 0, pause),
        method("store", 3, store),
        method("sub", 3, modifying::sub),
        method("wait", 4, waiting::wait),
        method("waitAsync", 4, waiting::wait_async),
        method("xor", 3, modifying::xor),
        to_string_tag("Atomics"),
    ],
);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Waitable {
    Yes,
    No,
}

#[spec(operation, "ValidateIntegerTypedArray"(value, waitable == Waitable::Yes), "sec-validateintegertypedarray")]
#[inline]
fn validate_integer_typed_array<'a>(agent: &Agent, value: &'a Value, waitable: Waitable) -> Completion<Witness<'a>> {
    let witness = validate_typed_array(agent, value, Order::Unordered)?;
    if waitable == Waitable::Yes {
        if !matches!(witness.array.element_type, ElementType::Int32 | ElementType::BigInt64) {
            return Err(agent.type_error(format_args!("Waiting needs an Int32Array or a BigInt64Array, not {value}")));
        }
    } else {
        let element_type = typed_array_element_type(agent, witness.array);
        if !is_unclamped_integer_element_type(agent, element_type) && !is_big_int_element_type(agent, element_type) {
            return Err(agent.type_error(format_args!("Atomics cannot work on a {}", witness.array.name())));
        }
    }
    Ok(witness)
}

#[spec(operation, "ValidateAtomicAccess", "sec-validateatomicaccess")]
#[inline]
fn validate_atomic_access(agent: &mut Agent, witness: Witness<'_>, request_index: &Value) -> Completion<usize> {
    let length = typed_array_length(agent, witness);
    let access_index = to_index(agent, request_index)?;
    if access_index >= length {
        return Err(out_of_range(agent));
    }
    Ok(access_index as usize * typed_array_element_size(agent, witness.array) + witness.array.byte_offset())
}

/// It gives the array too, now that it is known to be one.
#[spec(operation, "ValidateAtomicAccessOnIntegerTypedArray", "sec-validateatomicaccessonintegertypedarray", gives = |&(_, byte_index)| show(byte_index))]
#[inline]
fn validate_atomic_access_on_integer_typed_array<'a>(
    agent: &mut Agent,
    value: &'a Value,
    request_index: &Value,
) -> Completion<(TypedArrayRef<'a>, usize)> {
    let witness = validate_integer_typed_array(agent, value, Waitable::No)?;
    Ok((witness.array, validate_atomic_access(agent, witness, request_index)?))
}

#[spec(operation, "RevalidateAtomicAccess", "sec-revalidateatomicaccess")]
#[inline]
fn revalidate_atomic_access(agent: &Agent, array: TypedArrayRef<'_>, byte_index: usize) -> Completion<()> {
    let witness = make_typed_array_with_buffer_witness_record(agent, array, Order::Unordered);
    require_in_bounds(agent, witness)?;
    // The text looks only at the first byte, but the buffer may now end inside the element.
    if byte_index + array.element_type.size() > witness.buffer_byte_length.unwrap_or(0) {
        return Err(out_of_range(agent));
    }
    Ok(())
}

fn out_of_range(agent: &Agent) -> Abrupt {
    agent.range_error("The index is outside the typed array")
}

/// ToBigInt or ToIntegerOrInfinity, as the array's content type asks.
#[inline]
fn coerce(agent: &mut Agent, array: TypedArrayRef<'_>, value: &Value) -> Completion<Value> {
    Ok(if array.holds_big_ints() {
        to_big_int(agent, value)?.into()
    } else {
        to_integer_or_infinity(agent, value)?.into()
    })
}

/// Every size takes the same lock, so this claims only the size that it must.
#[spec(builtin, "Atomics.isLockFree", "sec-atomics.islockfree")]
fn is_lock_free(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok((to_integer_or_infinity(agent, &arguments[0])? == 4.0).into())
}

#[spec(builtin, "Atomics.load", "sec-atomics.load")]
fn load(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (array, byte_index) = validate_atomic_access_on_integer_typed_array(agent, &arguments[0], &arguments[1])?;
    revalidate_atomic_access(agent, array, byte_index)?;
    let element_type = typed_array_element_type(agent, array);
    Ok(get_value_from_buffer(agent, array.buffer(), byte_index, element_type, Access::TypedArray(Order::SeqCst)))
}

#[spec(builtin, "Atomics.pause", "sec-atomics.pause")]
fn pause(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    std::hint::spin_loop();
    Ok(Value::Undefined)
}

#[spec(builtin, "Atomics.store", "sec-atomics.store")]
fn store(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (array, byte_index) = validate_atomic_access_on_integer_typed_array(agent, &arguments[0], &arguments[1])?;
    let coerced = coerce(agent, array, &arguments[2])?;
    revalidate_atomic_access(agent, array, byte_index)?;
    let element_type = typed_array_element_type(agent, array);
    set_value_in_buffer(agent, array.buffer(), byte_index, element_type, &coerced, Access::TypedArray(Order::SeqCst));
    Ok(coerced)
}
