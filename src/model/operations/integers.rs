//! Conversions to integers (7.1.5 to 7.1.13, 7.1.16, 7.1.17, 7.1.21 and 7.1.23).

use num_bigint::BigInt;

use super::{to_big_int, to_number};
use crate::model::events::{Shown, operation, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::types::number::{MAX_SAFE_INTEGER, wrap_to_i32};
use crate::model::types::{Completion, Value};

#[spec(operation, "ToIntegerOrInfinity", "sec-tointegerorinfinity")]
#[inline(always)]
pub(crate) fn to_integer_or_infinity(agent: &mut Agent, value: &Value) -> Completion<f64> {
    let number = to_number(agent, value)?;
    // The cast truncates, and makes 0 of NaN and of -0. A larger Number has no fraction.
    Ok(if number.abs() > MAX_SAFE_INTEGER as f64 { number } else { number as i64 as f64 })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Signedness {
    Signed,
    Unsigned,
}

shown_as! {
    Signedness => |signedness| variant_word(signedness);
}

/// An integer or an infinity.
trait Integer: Shown {
    /// Its lowest bits in two's complement, as many as any conversion of its type keeps. An infinity has none set.
    fn low_bits(&self) -> u64;
}

impl Integer for f64 {
    #[inline(always)]
    fn low_bits(&self) -> u64 {
        wrap_to_i32(*self).cast_unsigned().into()
    }
}

impl Integer for BigInt {
    fn low_bits(&self) -> u64 {
        let magnitude = self.iter_u64_digits().next().unwrap_or(0);
        if *self < BigInt::ZERO { magnitude.wrapping_neg() } else { magnitude }
    }
}

#[spec(operation, "ToFixedSizeInteger", "sec-tofixedsizeinteger", gives = |&fixed| if width < 64 { show(fixed as i64) } else { text(fixed) })]
#[inline(always)]
fn to_fixed_size_integer(agent: &Agent, int: &impl Integer, signedness: Signedness, width: u32) -> i128 {
    let fixed = i128::from(int.low_bits()) % (1 << width);
    if signedness == Signedness::Signed && fixed >= 1 << (width - 1) { fixed - (1 << width) } else { fixed }
}

#[spec(operation, "ToInt32", "sec-toint32")]
#[inline(always)]
pub(crate) fn to_int32(agent: &mut Agent, value: &Value) -> Completion<i32> {
    let int = to_integer_or_infinity(agent, value)?;
    Ok(to_fixed_size_integer(agent, &int, Signedness::Signed, 32) as i32)
}

#[spec(operation, "ToUint32", "sec-touint32")]
#[inline(always)]
pub(crate) fn to_uint32(agent: &mut Agent, value: &Value) -> Completion<u32> {
    let int = to_integer_or_infinity(agent, value)?;
    Ok(to_fixed_size_integer(agent, &int, Signedness::Unsigned, 32) as u32)
}

#[spec(operation, "ToInt16", "sec-toint16")]
#[inline]
pub(crate) fn to_int16(agent: &mut Agent, value: &Value) -> Completion<i16> {
    let int = to_integer_or_infinity(agent, value)?;
    Ok(to_fixed_size_integer(agent, &int, Signedness::Signed, 16) as i16)
}

#[spec(operation, "ToUint16", "sec-touint16")]
#[inline]
pub(crate) fn to_uint16(agent: &mut Agent, value: &Value) -> Completion<u16> {
    let int = to_integer_or_infinity(agent, value)?;
    Ok(to_fixed_size_integer(agent, &int, Signedness::Unsigned, 16) as u16)
}

#[spec(operation, "ToInt8", "sec-toint8")]
#[inline]
pub(crate) fn to_int8(agent: &mut Agent, value: &Value) -> Completion<i8> {
    let int = to_integer_or_infinity(agent, value)?;
    Ok(to_fixed_size_integer(agent, &int, Signedness::Signed, 8) as i8)
}

#[spec(operation, "ToUint8", "sec-touint8")]
#[inline]
pub(crate) fn to_uint8(agent: &mut Agent, value: &Value) -> Completion<u8> {
    let int = to_integer_or_infinity(agent, value)?;
    Ok(to_fixed_size_integer(agent, &int, Signedness::Unsigned, 8) as u8)
}

#[spec(operation, "ToUint8Clamp", "sec-touint8clamp")]
pub(crate) fn to_uint8_clamp(agent: &mut Agent, value: &Value) -> Completion<u8> {
    // The cast makes 0 of NaN.
    Ok(to_number(agent, value)?.clamp(0.0, 255.0).round_ties_even() as u8)
}

#[spec(operation, "ToBigInt64", "sec-tobigint64", gives = |&it| show(BigInt::from(it)))]
pub(crate) fn to_big_int64(agent: &mut Agent, value: &Value) -> Completion<i64> {
    let int = to_big_int(agent, value)?;
    Ok(to_fixed_size_integer(agent, &*int, Signedness::Signed, 64) as i64)
}

#[spec(operation, "ToBigUint64", "sec-tobiguint64", gives = |&it| show(BigInt::from(it)))]
pub(crate) fn to_big_uint64(agent: &mut Agent, value: &Value) -> Completion<u64> {
    let int = to_big_int(agent, value)?;
    Ok(to_fixed_size_integer(agent, &*int, Signedness::Unsigned, 64) as u64)
}

#[spec(operation, "ToLength", "sec-tolength")]
#[inline]
pub(crate) fn to_length(agent: &mut Agent, value: &Value) -> Completion<u64> {
    Ok(to_integer_or_infinity(agent, value)?.clamp(0.0, MAX_SAFE_INTEGER as f64) as u64)
}

#[spec(operation, "ToIndex", "sec-toindex")]
pub(crate) fn to_index(agent: &mut Agent, value: &Value) -> Completion<u64> {
    let integer = to_integer_or_infinity(agent, value)?;
    if !(0.0..=MAX_SAFE_INTEGER as f64).contains(&integer) {
        return Err(agent.range_error(format_args!("{value} is not a valid index or size")));
    }
    Ok(integer as u64)
}
