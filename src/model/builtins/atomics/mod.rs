//! The Atomics object (25.4).

pub(crate) mod waiting;

use super::typed_array::{Validated, validate_typed_array};
use crate::model::execution::intrinsic::{method, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::Arguments;
use crate::model::objects::typed_array::TypedArray;
use crate::model::operations::{to_big_int, to_index, to_integer_or_infinity};
use crate::model::types::element_type::{read_bits, write_bits};
use crate::model::types::{Abrupt, Completion, Value};

/// <https://tc39.es/ecma262/#sec-atomics-object>
pub(crate) static ATOMICS: Intrinsic = Intrinsic::object(
    "Atomics",
    &[
        method("add", 3, add),
        method("and", 3, and),
        method("compareExchange", 4, compare_exchange),
        method("exchange", 3, exchange),
        method("isLockFree", 1, is_lock_free),
        method("load", 2, load),
        method("notify", 3, waiting::notify),
        method("or", 3, or),
        method("pause", 0, pause),
        method("store", 3, store),
        method("sub", 3, sub),
        method("wait", 4, waiting::wait),
        method("waitAsync", 4, waiting::wait_async),
        method("xor", 3, xor),
        to_string_tag("Atomics"),
    ],
);

/// One element of an integer typed array.
struct Access<'a> {
    array: &'a TypedArray,
    byte_index: usize,
}

fn out_of_range(agent: &Agent) -> Abrupt {
    agent.range_error("The index is outside the typed array")
}

impl<'a> Access<'a> {
    /// <https://tc39.es/ecma262/#sec-validateatomicaccess>
    #[doc(alias = "ValidateAtomicAccess")]
    fn at(agent: &mut Agent, valid: &Validated<'a>, index: &Value) -> Completion<Self> {
        let index = to_index(agent, index)?;
        if index >= valid.length as u64 {
            return Err(out_of_range(agent));
        }
        Ok(Access { array: valid.array, byte_index: valid.array.byte_index(index as usize) })
    }

    /// <https://tc39.es/ecma262/#sec-validateatomicaccessonintegertypedarray>
    /// <https://tc39.es/ecma262/#sec-validateintegertypedarray>
    #[doc(alias = "ValidateAtomicAccessOnIntegerTypedArray", alias = "ValidateIntegerTypedArray")]
    fn validate(agent: &mut Agent, arguments: &'a Arguments<'_>) -> Completion<Self> {
        let valid = validate_typed_array(agent, &arguments[0])?;
        if !valid.array.element_type.is_unclamped_integer() && !valid.array.element_type.is_big_int() {
            return Err(agent.type_error(format_args!("Atomics cannot work on a {}", valid.array.name())));
        }
        Access::at(agent, &valid, &arguments[1])
    }

    fn convert(&self, agent: &mut Agent, value: &Value) -> Completion<Value> {
        if self.array.element_type.is_big_int() {
            to_big_int(agent, value).map(Value::BigInt)
        } else {
            to_integer_or_infinity(agent, value).map(Value::from)
        }
    }

    fn to_bits(&self, agent: &mut Agent, value: &Value) -> Completion<u64> {
        Ok(self.array.element_type.encode(&self.convert(agent, value)?))
    }

    fn bytes_in<'b>(&self, buffer: &'b mut [u8]) -> Option<&'b mut [u8]> {
        buffer.get_mut(self.byte_index..self.byte_index + self.array.element_type.size())
    }

    /// Checks the bounds again, replaces the element's bits in one step, and gives the old value.
    ///
    /// <https://tc39.es/ecma262/#sec-revalidateatomicaccess>
    /// <https://tc39.es/ecma262/#sec-getmodifysetvalueinbuffer>
    #[doc(alias = "RevalidateAtomicAccess", alias = "GetModifySetValueInBuffer")]
    fn modify(&self, agent: &Agent, change: impl FnOnce(u64) -> u64) -> Completion<Value> {
        self.array.view.require_range(agent)?;
        let old = self.array.view.block.with_bytes(|buffer| {
            let element = self.bytes_in(buffer)?;
            let old = read_bits(element);
            write_bits(element, change(old));
            Some(old)
        });
        old.map(|old| self.array.element_type.decode(old)).ok_or_else(|| out_of_range(agent))
    }
}

/// <https://tc39.es/ecma262/#sec-atomicreadmodifywrite>
/// <https://tc39.es/ecma262/#sec-bytelistbitwiseop>
#[doc(alias = "AtomicReadModifyWrite")]
fn atomic_read_modify_write(
    agent: &mut Agent,
    arguments: &Arguments<'_>,
    operation: fn(u64, u64) -> u64,
) -> Completion<Value> {
    let access = Access::validate(agent, arguments)?;
    let operand = access.to_bits(agent, &arguments[2])?;
    access.modify(agent, |old| operation(old, operand))
}

/// <https://tc39.es/ecma262/#sec-atomics.add>
fn add(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    atomic_read_modify_write(agent, arguments, u64::wrapping_add)
}

/// <https://tc39.es/ecma262/#sec-atomics.and>
fn and(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    atomic_read_modify_write(agent, arguments, |old, operand| old & operand)
}

/// <https://tc39.es/ecma262/#sec-atomics.compareexchange>
/// <https://tc39.es/ecma262/#sec-atomiccompareexchangeinsharedblock>
/// <https://tc39.es/ecma262/#sec-bytelistequal>
fn compare_exchange(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let access = Access::validate(agent, arguments)?;
    let (expected, replacement) = (access.to_bits(agent, &arguments[2])?, access.to_bits(agent, &arguments[3])?);
    access.modify(agent, |old| if old == expected { replacement } else { old })
}

/// <https://tc39.es/ecma262/#sec-atomics.exchange>
fn exchange(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    atomic_read_modify_write(agent, arguments, |_, operand| operand)
}

/// Every size takes the same lock, so this claims only the size that it must.
///
/// <https://tc39.es/ecma262/#sec-atomics.islockfree>
fn is_lock_free(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok((to_integer_or_infinity(agent, &arguments[0])? == 4.0).into())
}

/// <https://tc39.es/ecma262/#sec-atomics.load>
fn load(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Access::validate(agent, arguments)?.modify(agent, |old| old)
}

/// <https://tc39.es/ecma262/#sec-atomics.or>
fn or(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    atomic_read_modify_write(agent, arguments, |old, operand| old | operand)
}

/// <https://tc39.es/ecma262/#sec-atomics.pause>
fn pause(_: &mut Agent, _: &Arguments<'_>) -> Completion<Value> {
    std::hint::spin_loop();
    Ok(Value::Undefined)
}

/// <https://tc39.es/ecma262/#sec-atomics.store>
fn store(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let access = Access::validate(agent, arguments)?;
    let value = access.convert(agent, &arguments[2])?;
    access.modify(agent, |_| access.array.element_type.encode(&value))?;
    Ok(value)
}

/// <https://tc39.es/ecma262/#sec-atomics.sub>
fn sub(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    atomic_read_modify_write(agent, arguments, u64::wrapping_sub)
}

/// <https://tc39.es/ecma262/#sec-atomics.xor>
fn xor(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    atomic_read_modify_write(agent, arguments, |old, operand| old ^ operand)
}
