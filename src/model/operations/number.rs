//! The methods of the Number type (6.1.6.1). Where a clause spells out IEEE 754's cases, the processor does them.

use super::{to_int32, to_uint32};
use crate::ground::syntax::tree::BinaryOperator as Operator;
use crate::model::builtins::number::digits::Digits;
use crate::model::events::{operation, spec};
use crate::model::execution::Agent;
use crate::model::types::{Certain, JsString, Value, name, number};

#[spec(operation, "Number::unaryMinus", "sec-numeric-types-number-unaryMinus")]
#[inline(always)]
pub(crate) fn unary_minus(agent: &Agent, number: f64) -> f64 {
    -number
}

#[spec(operation, "Number::bitwiseNOT", "sec-numeric-types-number-bitwiseNOT")]
#[inline]
pub(crate) fn bitwise_not(agent: &mut Agent, number: f64) -> i32 {
    !int32(agent, number)
}

#[spec(operation, "Number::exponentiate", "sec-numeric-types-number-exponentiate")]
#[inline]
pub(crate) fn exponentiate(agent: &Agent, base: f64, exponent: f64) -> f64 {
    number::exponentiate(base, exponent)
}

#[spec(operation, "Number::multiply", "sec-numeric-types-number-multiply")]
#[inline(always)]
pub(crate) fn multiply(agent: &Agent, x: f64, y: f64) -> f64 {
    x * y
}

#[spec(operation, "Number::divide", "sec-numeric-types-number-divide")]
#[inline(always)]
pub(crate) fn divide(agent: &Agent, x: f64, y: f64) -> f64 {
    x / y
}

#[spec(operation, "Number::remainder", "sec-numeric-types-number-remainder")]
#[inline]
pub(crate) fn remainder(agent: &Agent, numerator: f64, denominator: f64) -> f64 {
    number::remainder(numerator, denominator)
}

#[spec(operation, "Number::add", "sec-numeric-types-number-add")]
#[inline(always)]
pub(crate) fn add(agent: &Agent, x: f64, y: f64) -> f64 {
    x + y
}

#[spec(operation, "Number::subtract", "sec-numeric-types-number-subtract")]
#[inline(always)]
pub(crate) fn subtract(agent: &Agent, x: f64, y: f64) -> f64 {
    add(agent, x, unary_minus(agent, y))
}

#[spec(operation, "Number::leftShift", "sec-numeric-types-number-leftShift")]
#[inline]
pub(crate) fn left_shift(agent: &mut Agent, x: f64, y: f64) -> i32 {
    int32(agent, x) << (uint32(agent, y) % 32)
}

#[spec(operation, "Number::signedRightShift", "sec-numeric-types-number-signedRightShift")]
#[inline]
pub(crate) fn signed_right_shift(agent: &mut Agent, x: f64, y: f64) -> i32 {
    int32(agent, x) >> (uint32(agent, y) % 32)
}

#[spec(operation, "Number::unsignedRightShift", "sec-numeric-types-number-unsignedRightShift")]
#[inline]
pub(crate) fn unsigned_right_shift(agent: &mut Agent, x: f64, y: f64) -> u32 {
    uint32(agent, x) >> (uint32(agent, y) % 32)
}

/// `None` is undefined.
#[spec(operation, "Number::lessThan", "sec-numeric-types-number-lessThan")]
#[inline(always)]
pub(crate) fn less_than(agent: &Agent, x: f64, y: f64) -> Option<bool> {
    x.partial_cmp(&y).map(|order| order.is_lt())
}

#[spec(operation, "Number::equal", "sec-numeric-types-number-equal")]
#[inline(always)]
pub(crate) fn equal(agent: &Agent, x: f64, y: f64) -> bool {
    x == y
}

#[spec(operation, "Number::sameValue", "sec-numeric-types-number-sameValue")]
#[inline]
pub(crate) fn same_value(agent: &Agent, x: f64, y: f64) -> bool {
    number::is_same(x, y)
}

#[spec(operation, "Number::sameValueZero", "sec-numeric-types-number-sameValueZero")]
#[inline]
pub(crate) fn same_value_zero(agent: &Agent, x: f64, y: f64) -> bool {
    x == y || number::is_same(x, y)
}

#[spec(operation, "NumberBitwiseOp", "sec-numberbitwiseop")]
#[inline(always)]
fn number_bitwise_op(agent: &mut Agent, op: Operator, x: f64, y: f64) -> i32 {
    let (left, right) = (int32(agent, x), int32(agent, y));
    match op {
        Operator::BitwiseAnd => left & right,
        Operator::BitwiseXor => left ^ right,
        _ => left | right,
    }
}

#[spec(operation, "Number::bitwiseAND", "sec-numeric-types-number-bitwiseAND")]
#[inline]
pub(crate) fn bitwise_and(agent: &mut Agent, x: f64, y: f64) -> i32 {
    number_bitwise_op(agent, Operator::BitwiseAnd, x, y)
}

#[spec(operation, "Number::bitwiseXOR", "sec-numeric-types-number-bitwiseXOR")]
#[inline]
pub(crate) fn bitwise_xor(agent: &mut Agent, x: f64, y: f64) -> i32 {
    number_bitwise_op(agent, Operator::BitwiseXor, x, y)
}

#[spec(operation, "Number::bitwiseOR", "sec-numeric-types-number-bitwiseOR")]
#[inline]
pub(crate) fn bitwise_or(agent: &mut Agent, x: f64, y: f64) -> i32 {
    number_bitwise_op(agent, Operator::BitwiseOr, x, y)
}

#[spec(operation, "Number::toString", "sec-numeric-types-number-tostring")]
pub(crate) fn to_string(agent: &Agent, x: f64, radix: u32) -> JsString {
    if x < 0.0 {
        return JsString::from(name!("-")).concat(&to_string(agent, -x, radix)).unwrap_or_default();
    }
    match Value::from(x) {
        Value::Integer(integer) if radix == 10 => itoa::Buffer::new().format(integer).into(),
        _ if radix == 10 || x == 0.0 || !x.is_finite() => number::to_string(x),
        _ => Digits::in_radix(x, radix).positional().into(),
    }
}

#[inline(always)]
fn int32(agent: &mut Agent, number: f64) -> i32 {
    to_int32(agent, &Value::float(number)).certainly()
}

#[inline(always)]
fn uint32(agent: &mut Agent, number: f64) -> u32 {
    to_uint32(agent, &Value::float(number)).certainly()
}
