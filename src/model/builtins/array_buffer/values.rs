//! Numbers to and from the bytes of a buffer (25.1.3.10 to 25.1.3.19).

use num_bigint::BigInt;

use super::{Buffer, is_shared_array_buffer};
use crate::model::events::{operation, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::operations::{
    to_big_int64, to_big_uint64, to_int8, to_int16, to_int32, to_uint8, to_uint8_clamp, to_uint16, to_uint32,
};
use crate::model::types::data_block::DataBlock;
use crate::model::types::element_type::ElementType::*;
use crate::model::types::element_type::{ElementType, read_bits, write_bits};
use crate::model::types::{Certain, Completion, Value};

/// The agent's \[\[LittleEndian]].
pub(crate) const LITTLE_ENDIAN: bool = true;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    SeqCst,
    Unordered,
}

/// Stands for the parameters `isTypedArray`, `order` and `isLittleEndian`.
#[derive(Clone, Copy)]
pub(crate) enum Access {
    TypedArray(Order),
    DataView { is_little_endian: bool },
}

impl Access {
    fn is_typed_array(self) -> bool {
        matches!(self, Access::TypedArray(_))
    }

    fn order(self) -> Order {
        if let Access::TypedArray(order) = self { order } else { Order::Unordered }
    }

    #[inline]
    fn is_little_endian(self) -> Option<bool> {
        if let Access::DataView { is_little_endian } = self { Some(is_little_endian) } else { None }
    }
}

/// A List of up to eight byte values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct RawBytes {
    /// The first byte is the lowest.
    bits: u64,
    length: usize,
}

shown_as! {
    Order => |order| variant_word(order);
    RawBytes => |raw| raw.bits.to_le_bytes()[..raw.length].to_vec();
}

impl RawBytes {
    #[inline]
    pub(crate) fn new(bits: u64, length: usize) -> Self {
        RawBytes { bits: bits & (u64::MAX >> (64 - 8 * length)), length }
    }

    #[inline]
    pub(crate) fn bits(self) -> u64 {
        self.bits
    }

    /// Combines the bytes of two lists that are equally long.
    #[inline]
    pub(crate) fn combine(self, other: RawBytes, operation: impl Fn(u64, u64) -> u64) -> Self {
        RawBytes::new(operation(self.bits, other.bits), self.length)
    }

    #[inline]
    pub(crate) fn reversed_unless(self, is_little_endian: bool) -> Self {
        if is_little_endian {
            self
        } else {
            RawBytes { bits: self.bits.swap_bytes() >> (64 - 8 * self.length), ..self }
        }
    }

    #[inline]
    pub(crate) fn read(block: &DataBlock, byte_index: usize, length: usize) -> Self {
        RawBytes { bits: block.with_bytes(|bytes| read_bits(&bytes[byte_index..][..length])), length }
    }

    #[inline]
    pub(crate) fn store(self, block: &DataBlock, byte_index: usize) {
        block.with_bytes(|bytes| write_bits(&mut bytes[byte_index..][..self.length], self.bits));
    }

    /// Stores them in one step, unless another agent has changed what was `old` there. Answers whether it did.
    pub(crate) fn replace(self, old: RawBytes, block: &DataBlock, byte_index: usize) -> bool {
        block.with_bytes(|bytes| {
            let element = &mut bytes[byte_index..][..self.length];
            (read_bits(element) == old.bits).then(|| write_bits(element, self.bits)).is_some()
        })
    }
}

#[spec(operation, "IsUnsignedElementType", "sec-isunsignedelementtype")]
#[inline]
fn is_unsigned_element_type(agent: &Agent, element_type: ElementType) -> bool {
    element_type.is_unsigned()
}

#[spec(operation, "IsUnclampedIntegerElementType", "sec-isunclampedintegerelementtype")]
#[inline]
pub(crate) fn is_unclamped_integer_element_type(agent: &Agent, element_type: ElementType) -> bool {
    matches!(element_type, Int8 | Uint8 | Int16 | Uint16 | Int32 | Uint32)
}

#[spec(operation, "IsBigIntElementType", "sec-isbigintelementtype")]
#[inline]
pub(crate) fn is_big_int_element_type(agent: &Agent, element_type: ElementType) -> bool {
    element_type.is_big_int()
}

/// The answer only allows an access to tear. None does, since each holds the block's lock.
#[spec(operation, "IsNoTearConfiguration", "sec-isnotearconfiguration")]
fn is_no_tear_configuration(agent: &Agent, element_type: ElementType, order: Order) -> bool {
    is_unclamped_integer_element_type(agent, element_type)
        || (is_big_int_element_type(agent, element_type) && order != Order::Unordered)
}

#[spec(operation, "RawBytesToNumeric", "sec-rawbytestonumeric")]
#[inline]
pub(crate) fn raw_bytes_to_numeric(
    agent: &Agent,
    element_type: ElementType,
    raw_bytes: RawBytes,
    is_little_endian: bool,
) -> Value {
    let bits = raw_bytes.reversed_unless(is_little_endian).bits;
    if matches!(element_type, Float16 | Float32 | Float64) {
        return element_type.decode(bits);
    }
    let unused_bits = 64 - 8 * element_type.size();
    let int_value: i128 = if is_unsigned_element_type(agent, element_type) {
        bits.into()
    } else {
        ((bits << unused_bits).cast_signed() >> unused_bits).into()
    };
    if is_big_int_element_type(agent, element_type) {
        BigInt::from(int_value).into()
    } else {
        (int_value as i64).into()
    }
}

#[spec(operation, "GetRawBytesFromSharedBlock"(block, byte_index, element_type, access.is_typed_array(), access.order()), "sec-getrawbytesfromsharedblock")]
fn get_raw_bytes_from_shared_block(
    agent: &Agent,
    block: &DataBlock,
    byte_index: usize,
    element_type: ElementType,
    access: Access,
) -> RawBytes {
    let _no_tear = access.is_typed_array() && is_no_tear_configuration(agent, element_type, access.order());
    RawBytes::read(block, byte_index, element_type.size())
}

#[spec(operation, "GetValueFromBuffer"(buffer, byte_index, element_type, access.is_typed_array(), access.order(), optional(&access.is_little_endian())), "sec-getvaluefrombuffer")]
#[inline]
pub(crate) fn get_value_from_buffer(
    agent: &Agent,
    buffer: Buffer<'_>,
    byte_index: usize,
    element_type: ElementType,
    access: Access,
) -> Value {
    let raw_value = if is_shared_array_buffer(agent, buffer) {
        get_raw_bytes_from_shared_block(agent, buffer.block, byte_index, element_type, access)
    } else {
        RawBytes::read(buffer.block, byte_index, element_type.size())
    };
    raw_bytes_to_numeric(agent, element_type, raw_value, access.is_little_endian().unwrap_or(LITTLE_ENDIAN))
}

#[spec(operation, "NumericToRawBytes", "sec-numerictorawbytes")]
#[inline]
pub(crate) fn numeric_to_raw_bytes(
    agent: &mut Agent,
    element_type: ElementType,
    value: &Value,
    is_little_endian: bool,
) -> RawBytes {
    let bits = match element_type {
        Float16 | Float32 | Float64 => element_type.encode(value),
        Int8 => to_int8(agent, value).certainly() as u64,
        Uint8 => to_uint8(agent, value).certainly().into(),
        Uint8Clamped => to_uint8_clamp(agent, value).certainly().into(),
        Int16 => to_int16(agent, value).certainly() as u64,
        Uint16 => to_uint16(agent, value).certainly().into(),
        Int32 => to_int32(agent, value).certainly() as u64,
        Uint32 => to_uint32(agent, value).certainly().into(),
        BigInt64 => to_big_int64(agent, value).certainly() as u64,
        BigUint64 => to_big_uint64(agent, value).certainly(),
    };
    RawBytes::new(bits, element_type.size()).reversed_unless(is_little_endian)
}

#[spec(operation, "SetValueInBuffer"(buffer, byte_index, element_type, value, access.is_typed_array(), access.order(), optional(&access.is_little_endian())), "sec-setvalueinbuffer")]
#[inline]
pub(crate) fn set_value_in_buffer(
    agent: &mut Agent,
    buffer: Buffer<'_>,
    byte_index: usize,
    element_type: ElementType,
    value: &Value,
    access: Access,
) {
    let raw_bytes =
        numeric_to_raw_bytes(agent, element_type, value, access.is_little_endian().unwrap_or(LITTLE_ENDIAN));
    if is_shared_array_buffer(agent, buffer) {
        let _no_tear = access.is_typed_array() && is_no_tear_configuration(agent, element_type, access.order());
    }
    raw_bytes.store(buffer.block, byte_index);
}

#[spec(operation, "GetModifySetValueInBuffer"(buffer, byte_index, element_type, value, text("a read-modify-write modification function")), "sec-getmodifysetvalueinbuffer")]
#[inline]
pub(crate) fn get_modify_set_value_in_buffer(
    agent: &mut Agent,
    buffer: Buffer<'_>,
    byte_index: usize,
    element_type: ElementType,
    value: &Value,
    op: impl Fn(&mut Agent, RawBytes, RawBytes) -> Completion<RawBytes>,
) -> Completion<Value> {
    let raw_bytes = numeric_to_raw_bytes(agent, element_type, value, LITTLE_ENDIAN);
    let is_shared = is_shared_array_buffer(agent, buffer);
    let mut bytes_read = RawBytes::read(buffer.block, byte_index, element_type.size());
    if is_shared {
        // `op` can be watched, so it cannot run under the block's lock. It runs again if another agent comes between.
        while !op(agent, bytes_read, raw_bytes)?.replace(bytes_read, buffer.block, byte_index) {
            bytes_read = RawBytes::read(buffer.block, byte_index, element_type.size());
        }
    } else {
        op(agent, bytes_read, raw_bytes)?.store(buffer.block, byte_index);
    }
    Ok(raw_bytes_to_numeric(agent, element_type, bytes_read, LITTLE_ENDIAN))
}
