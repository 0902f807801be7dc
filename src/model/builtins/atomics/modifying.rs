//! The functions of Atomics that read an element and write it in one step.

use super::{coerce, revalidate_atomic_access, validate_atomic_access_on_integer_typed_array};
use crate::model::builtins::array_buffer::shared::is_shared_array_buffer;
use crate::model::builtins::array_buffer::values::{
    LITTLE_ENDIAN, RawBytes, get_modify_set_value_in_buffer, numeric_to_raw_bytes, raw_bytes_to_numeric,
};
use crate::model::events::{builtin, closure, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::objects::typed_array::{TypedArrayRef, typed_array_element_size, typed_array_element_type};
use crate::model::operations::{big_int, number, number_in};
use crate::model::types::data_block::DataBlock;
use crate::model::types::{Completion, Value};

#[spec(operation, "AtomicReadModifyWrite"(value, index, operand, text("a read-modify-write modification function")), "sec-atomicreadmodifywrite")]
fn atomic_read_modify_write(
    agent: &mut Agent,
    value: &Value,
    index: &Value,
    operand: &Value,
    op: impl Fn(&mut Agent, TypedArrayRef<'_>, RawBytes, RawBytes) -> Completion<RawBytes>,
) -> Completion<Value> {
    let (array, byte_index) = validate_atomic_access_on_integer_typed_array(agent, value, index)?;
    let coerced = coerce(agent, array, operand)?;
    revalidate_atomic_access(agent, array, byte_index)?;
    let element_type = typed_array_element_type(agent, array);
    get_modify_set_value_in_buffer(agent, array.buffer(), byte_index, element_type, &coerced, |agent, x, y| {
        op(agent, array, x, y)
    })
}

#[derive(Clone, Copy)]
enum Bitwise {
    And,
    Xor,
    Or,
}

#[spec(operation, "ByteListBitwiseOp"(text(["&", "^", "|"][op as usize]), x_bytes, y_bytes), "sec-bytelistbitwiseop")]
fn byte_list_bitwise_op(agent: &Agent, op: Bitwise, x_bytes: RawBytes, y_bytes: RawBytes) -> RawBytes {
    x_bytes.combine(y_bytes, |x, y| match op {
        Bitwise::And => x & y,
        Bitwise::Xor => x ^ y,
        Bitwise::Or => x | y,
    })
}

#[spec(operation, "ByteListEqual", "sec-bytelistequal")]
fn byte_list_equal(agent: &Agent, x_bytes: RawBytes, y_bytes: RawBytes) -> bool {
    x_bytes == y_bytes
}

#[spec(operation, "AtomicCompareExchangeInSharedBlock", "sec-atomiccompareexchangeinsharedblock")]
fn atomic_compare_exchange_in_shared_block(
    agent: &Agent,
    block: &DataBlock,
    byte_index: usize,
    element_size: usize,
    expected: RawBytes,
    replacement: RawBytes,
) -> RawBytes {
    // It starts again if another agent writes between the reading and the replacing.
    loop {
        let bytes_read = RawBytes::read(block, byte_index, element_size);
        if !byte_list_equal(agent, bytes_read, expected) || replacement.replace(bytes_read, block, byte_index) {
            return bytes_read;
        }
    }
}

#[spec(builtin, "Atomics.compareExchange", "sec-atomics.compareexchange")]
pub(super) fn compare_exchange(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (array, byte_index) = validate_atomic_access_on_integer_typed_array(agent, &arguments[0], &arguments[1])?;
    let buffer = array.buffer();
    let expected = coerce(agent, array, &arguments[2])?;
    let replacement = coerce(agent, array, &arguments[3])?;
    revalidate_atomic_access(agent, array, byte_index)?;
    let element_type = typed_array_element_type(agent, array);
    let element_size = typed_array_element_size(agent, array);
    let expected = numeric_to_raw_bytes(agent, element_type, &expected, LITTLE_ENDIAN);
    let replacement = numeric_to_raw_bytes(agent, element_type, &replacement, LITTLE_ENDIAN);
    let bytes_read;
    if is_shared_array_buffer(agent, buffer) {
        bytes_read = atomic_compare_exchange_in_shared_block(
            agent,
            buffer.block,
            byte_index,
            element_size,
            expected,
            replacement,
        );
    } else {
        bytes_read = RawBytes::read(buffer.block, byte_index, element_size);
        if byte_list_equal(agent, bytes_read, expected) {
            replacement.store(buffer.block, byte_index);
        }
    }
    Ok(raw_bytes_to_numeric(agent, element_type, bytes_read, LITTLE_ENDIAN))
}

#[spec(builtin, "Atomics.add", "sec-atomics.add")]
pub(super) fn add(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    atomic_read_modify_write(agent, &arguments[0], &arguments[1], &arguments[2], add_bytes)
}

#[spec(closure, "Atomics.add"(x_bytes, y_bytes), "sec-atomics.add", "add")]
fn add_bytes(
    agent: &mut Agent,
    array: TypedArrayRef<'_>,
    x_bytes: RawBytes,
    y_bytes: RawBytes,
) -> Completion<RawBytes> {
    combine_as_numerics(agent, array, x_bytes, y_bytes, |agent, x, y| match (x, y) {
        (Value::BigInt(x), Value::BigInt(y)) => big_int::add(agent, x, y).map(Value::from),
        _ => Ok(number::add(agent, number_in(x), number_in(y)).into()),
    })
}

#[spec(builtin, "Atomics.sub", "sec-atomics.sub")]
pub(super) fn sub(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    atomic_read_modify_write(agent, &arguments[0], &arguments[1], &arguments[2], subtract_bytes)
}

#[spec(closure, "Atomics.sub"(x_bytes, y_bytes), "sec-atomics.sub", "subtract")]
fn subtract_bytes(
    agent: &mut Agent,
    array: TypedArrayRef<'_>,
    x_bytes: RawBytes,
    y_bytes: RawBytes,
) -> Completion<RawBytes> {
    combine_as_numerics(agent, array, x_bytes, y_bytes, |agent, x, y| match (x, y) {
        (Value::BigInt(x), Value::BigInt(y)) => big_int::subtract(agent, x, y).map(Value::from),
        _ => Ok(number::subtract(agent, number_in(x), number_in(y)).into()),
    })
}

/// The steps of both closures, around their `arithmetic`.
fn combine_as_numerics(
    agent: &mut Agent,
    array: TypedArrayRef<'_>,
    x_bytes: RawBytes,
    y_bytes: RawBytes,
    arithmetic: impl FnOnce(&mut Agent, &Value, &Value) -> Completion<Value>,
) -> Completion<RawBytes> {
    let element_type = typed_array_element_type(agent, array);
    let x = raw_bytes_to_numeric(agent, element_type, x_bytes, LITTLE_ENDIAN);
    let y = raw_bytes_to_numeric(agent, element_type, y_bytes, LITTLE_ENDIAN);
    let result = arithmetic(agent, &x, &y)?;
    Ok(numeric_to_raw_bytes(agent, element_type, &result, LITTLE_ENDIAN))
}

#[spec(builtin, "Atomics.and", "sec-atomics.and")]
pub(super) fn and(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    atomic_read_modify_write(agent, &arguments[0], &arguments[1], &arguments[2], |agent, _, x, y| {
        and_bytes(agent, x, y)
    })
}

#[spec(closure, "Atomics.and"(x_bytes, y_bytes), "sec-atomics.and", "and")]
fn and_bytes(agent: &mut Agent, x_bytes: RawBytes, y_bytes: RawBytes) -> Completion<RawBytes> {
    Ok(byte_list_bitwise_op(agent, Bitwise::And, x_bytes, y_bytes))
}

#[spec(builtin, "Atomics.or", "sec-atomics.or")]
pub(super) fn or(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    atomic_read_modify_write(agent, &arguments[0], &arguments[1], &arguments[2], |agent, _, x, y| or_bytes(agent, x, y))
}

#[spec(closure, "Atomics.or"(x_bytes, y_bytes), "sec-atomics.or", "or")]
fn or_bytes(agent: &mut Agent, x_bytes: RawBytes, y_bytes: RawBytes) -> Completion<RawBytes> {
    Ok(byte_list_bitwise_op(agent, Bitwise::Or, x_bytes, y_bytes))
}

#[spec(builtin, "Atomics.xor", "sec-atomics.xor")]
pub(super) fn xor(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    atomic_read_modify_write(agent, &arguments[0], &arguments[1], &arguments[2], |agent, _, x, y| {
        xor_bytes(agent, x, y)
    })
}

#[spec(closure, "Atomics.xor"(x_bytes, y_bytes), "sec-atomics.xor", "xor")]
fn xor_bytes(agent: &mut Agent, x_bytes: RawBytes, y_bytes: RawBytes) -> Completion<RawBytes> {
    Ok(byte_list_bitwise_op(agent, Bitwise::Xor, x_bytes, y_bytes))
}

#[spec(builtin, "Atomics.exchange", "sec-atomics.exchange")]
pub(super) fn exchange(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    atomic_read_modify_write(agent, &arguments[0], &arguments[1], &arguments[2], |agent, _, x, y| {
        second_bytes(agent, x, y)
    })
}

#[spec(closure, "Atomics.exchange"(old_bytes, new_bytes), "sec-atomics.exchange", "second")]
fn second_bytes(agent: &mut Agent, old_bytes: RawBytes, new_bytes: RawBytes) -> Completion<RawBytes> {
    Ok(new_bytes)
}
