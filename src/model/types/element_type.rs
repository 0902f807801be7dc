//! The types of a typed array's elements, and how each turns into bytes and back. Bytes are little-endian.
//!
//! Nothing here announces itself. The clauses are in `builtins::array_buffer::values`.

use ElementType::*;
use float16::f16;
use num_bigint::{BigInt, Sign};

use super::Value;
use super::number::wrap_to_i32;
use crate::model::events::shown_as;

/// <https://tc39.es/ecma262/#sec-typedarray-objects>
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ElementType {
    Int8,
    Uint8,
    Uint8Clamped,
    Int16,
    Uint16,
    Int32,
    Uint32,
    BigInt64,
    BigUint64,
    Float16,
    Float32,
    Float64,
}

shown_as! {
    ElementType => |element_type| word(&format!("{element_type:?}").to_lowercase());
}

impl ElementType {
    /// In bytes.
    #[inline]
    pub(crate) const fn size(self) -> usize {
        match self {
            Int8 | Uint8 | Uint8Clamped => 1,
            Int16 | Uint16 | Float16 => 2,
            Int32 | Uint32 | Float32 => 4,
            BigInt64 | BigUint64 | Float64 => 8,
        }
    }

    #[inline]
    pub(crate) fn is_big_int(self) -> bool {
        matches!(self, BigInt64 | BigUint64)
    }

    pub(crate) fn is_unsigned(self) -> bool {
        matches!(self, Uint8 | Uint8Clamped | Uint16 | Uint32 | BigUint64)
    }

    /// The element at `index`, unless the bytes end before it does.
    #[inline(always)]
    pub(crate) fn load(self, bytes: &[u8], index: usize) -> Option<Value> {
        macro_rules! read {
            ($type:ty) => {
                <$type>::from_le_bytes(*bytes.as_chunks().0.get(index)?)
            };
        }
        Some(match self {
            Int8 => Value::Integer(read!(i8).into()),
            Uint8 | Uint8Clamped => Value::Integer(read!(u8).into()),
            Int16 => Value::Integer(read!(i16).into()),
            Uint16 => Value::Integer(read!(u16).into()),
            Int32 => Value::Integer(read!(i32).into()),
            Uint32 => Value::Integer(read!(u32).into()),
            BigInt64 => big_int_value(read!(i64).into()),
            BigUint64 => big_int_value(read!(u64).into()),
            Float16 => Value::float(f16::from_bits(read!(u16)).to_f64()),
            Float32 => Value::float(read!(f32).into()),
            Float64 => Value::float(read!(f64)),
        })
    }

    /// Writes the element at `index`, unless the bytes end before it does or `numeric` is of another type.
    #[inline(always)]
    pub(crate) fn store(self, bytes: &mut [u8], index: usize, numeric: &Value) -> Option<()> {
        macro_rules! write {
            ($element:expr) => {
                *bytes.as_chunks_mut().0.get_mut(index)? = $element.to_le_bytes()
            };
        }
        match self {
            Int8 | Uint8 => write!(low_32_bits(numeric)? as u8),
            Uint8Clamped => write!(to_uint8_clamp(numeric.as_number()?)),
            Int16 | Uint16 => write!(low_32_bits(numeric)? as u16),
            Int32 | Uint32 => write!(low_32_bits(numeric)?),
            BigInt64 | BigUint64 => write!(low_64_bits(numeric)?),
            Float16 => write!(f16::from_f64(numeric.as_number()?).to_bits()),
            Float32 => write!(numeric.as_number()? as f32),
            Float64 => write!(numeric.as_number()?),
        }
        Some(())
    }

    /// The bytes of `numeric`, in the low end of an integer.
    #[inline]
    pub(crate) fn encode(self, numeric: &Value) -> u64 {
        let mut bytes = [0; 8];
        self.store(&mut bytes, 0, numeric);
        u64::from_le_bytes(bytes)
    }

    #[inline]
    pub(crate) fn decode(self, bits: u64) -> Value {
        self.load(&bits.to_le_bytes(), 0).unwrap_or_default()
    }
}

/// The bytes of one element, in the low end of an integer.
#[inline]
pub(crate) fn read_bits(element: &[u8]) -> u64 {
    element.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

#[inline]
pub(crate) fn write_bits(element: &mut [u8], bits: u64) {
    element.iter_mut().zip(bits.to_le_bytes()).for_each(|(byte, new)| *byte = new);
}

#[inline(never)]
fn big_int_value(integer: i128) -> Value {
    BigInt::from(integer).into()
}

/// The signed and unsigned conversions of each width agree on these bits.
#[inline]
fn low_32_bits(number: &Value) -> Option<i32> {
    match number {
        Value::Integer(integer) => Some(*integer as i32),
        Value::Float(float) => Some(wrap_to_i32(float.get())),
        _ => None,
    }
}

fn low_64_bits(value: &Value) -> Option<u64> {
    let Value::BigInt(bigint) = value else { return None };
    let magnitude = bigint.iter_u64_digits().next().unwrap_or(0);
    Some(if bigint.sign() == Sign::Minus { magnitude.wrapping_neg() } else { magnitude })
}

#[inline]
fn to_uint8_clamp(number: f64) -> u8 {
    number.round_ties_even() as u8
}
