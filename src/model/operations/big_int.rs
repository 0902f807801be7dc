//! The methods of the BigInt type (6.1.6.2). Any that makes a BigInt can also fail for lack of room.

use num_bigint::{BigInt, Sign};
use num_traits::{Signed, ToPrimitive, Zero};

use crate::ground::syntax::tree::BinaryOperator as Operator;
use crate::model::events::{operation, spec};
use crate::model::execution::Agent;
use crate::model::types::{Completion, JsBigInt, JsString};

/// Throws unless a BigInt may have this many bits, and pays for them.
pub(crate) fn require_big_int_room(agent: &Agent, bits: u64) -> Completion<()> {
    if bits > JsBigInt::MAX_BITS {
        return Err(agent.range_error(format_args!("BigInt too large: the limit is {} bits", JsBigInt::MAX_BITS)));
    }
    agent.burn(bits / 512)
}

fn require_room_for_either(agent: &Agent, x: &BigInt, y: &BigInt) -> Completion<()> {
    require_big_int_room(agent, x.bits().max(y.bits()))
}

fn require_divisor(agent: &Agent, x: &BigInt, y: &BigInt) -> Completion<()> {
    if y.is_zero() { Err(agent.range_error("Division by zero")) } else { require_room_for_either(agent, x, y) }
}

#[spec(operation, "BigInt::unaryMinus", "sec-numeric-types-bigint-unaryMinus")]
pub(crate) fn unary_minus(agent: &Agent, bigint: &BigInt) -> BigInt {
    -bigint
}

#[spec(operation, "BigInt::bitwiseNOT", "sec-numeric-types-bigint-bitwiseNOT")]
pub(crate) fn bitwise_not(agent: &Agent, bigint: &BigInt) -> BigInt {
    -bigint - 1
}

#[spec(operation, "BigInt::exponentiate", "sec-numeric-types-bigint-exponentiate")]
pub(crate) fn exponentiate(agent: &Agent, base: &BigInt, exponent: &BigInt) -> Completion<BigInt> {
    if exponent.is_negative() {
        return Err(agent.range_error("The exponent of a BigInt must not be negative"));
    }
    // A power of -1, 0 or 1 is small, however large the exponent.
    if base.bits() <= 1 && !exponent.is_zero() {
        return Ok(if exponent.bit(0) { base.clone() } else { base.abs() });
    }
    let exponent = exponent.to_u32().unwrap_or(u32::MAX);
    require_big_int_room(agent, base.bits().saturating_sub(1) * u64::from(exponent))?;
    let power = base.pow(exponent);
    require_big_int_room(agent, power.bits()).map(|()| power)
}

#[spec(operation, "BigInt::multiply", "sec-numeric-types-bigint-multiply")]
pub(crate) fn multiply(agent: &Agent, x: &BigInt, y: &BigInt) -> Completion<BigInt> {
    require_big_int_room(agent, x.bits() + y.bits()).map(|()| x * y)
}

#[spec(operation, "BigInt::divide", "sec-numeric-types-bigint-divide")]
pub(crate) fn divide(agent: &Agent, x: &BigInt, y: &BigInt) -> Completion<BigInt> {
    require_divisor(agent, x, y).map(|()| x / y)
}

#[spec(operation, "BigInt::remainder", "sec-numeric-types-bigint-remainder")]
pub(crate) fn remainder(agent: &Agent, numerator: &BigInt, denominator: &BigInt) -> Completion<BigInt> {
    require_divisor(agent, numerator, denominator).map(|()| numerator % denominator)
}

#[spec(operation, "BigInt::add", "sec-numeric-types-bigint-add")]
pub(crate) fn add(agent: &Agent, x: &BigInt, y: &BigInt) -> Completion<BigInt> {
    require_room_for_either(agent, x, y).map(|()| x + y)
}

#[spec(operation, "BigInt::subtract", "sec-numeric-types-bigint-subtract")]
pub(crate) fn subtract(agent: &Agent, x: &BigInt, y: &BigInt) -> Completion<BigInt> {
    require_room_for_either(agent, x, y).map(|()| x - y)
}

#[spec(operation, "BigInt::leftShift", "sec-numeric-types-bigint-leftShift")]
pub(crate) fn left_shift(agent: &Agent, x: &BigInt, y: &BigInt) -> Completion<BigInt> {
    let distance = y.magnitude().to_u32().unwrap_or(u32::MAX);
    if y.sign() == Sign::Minus || x.is_zero() {
        return require_room_for_either(agent, x, y).map(|()| x >> distance);
    }
    require_big_int_room(agent, x.bits() + u64::from(distance)).map(|()| x << distance)
}

#[spec(operation, "BigInt::signedRightShift", "sec-numeric-types-bigint-signedRightShift")]
pub(crate) fn signed_right_shift(agent: &Agent, x: &BigInt, y: &BigInt) -> Completion<BigInt> {
    left_shift(agent, x, &-y)
}

#[spec(operation, "BigInt::unsignedRightShift", "sec-numeric-types-bigint-unsignedRightShift")]
pub(crate) fn unsigned_right_shift(agent: &Agent, x: &BigInt, y: &BigInt) -> Completion<BigInt> {
    Err(agent.type_error("BigInts have no unsigned right shift; use >> instead"))
}

#[spec(operation, "BigInt::lessThan", "sec-numeric-types-bigint-lessThan")]
pub(crate) fn less_than(agent: &Agent, x: &BigInt, y: &BigInt) -> bool {
    x < y
}

#[spec(operation, "BigInt::equal", "sec-numeric-types-bigint-equal")]
pub(crate) fn equal(agent: &Agent, x: &BigInt, y: &BigInt) -> bool {
    x == y
}

/// It works on whole words, where the clause goes bit by bit.
#[spec(operation, "BigIntBitwiseOp", "sec-bigintbitwiseop")]
fn big_int_bitwise_op(agent: &Agent, op: Operator, x: &BigInt, y: &BigInt) -> Completion<BigInt> {
    require_room_for_either(agent, x, y)?;
    Ok(match op {
        Operator::BitwiseAnd => x & y,
        Operator::BitwiseOr => x | y,
        _ => x ^ y,
    })
}

#[spec(operation, "BigInt::bitwiseAND", "sec-numeric-types-bigint-bitwiseAND")]
pub(crate) fn bitwise_and(agent: &Agent, x: &BigInt, y: &BigInt) -> Completion<BigInt> {
    big_int_bitwise_op(agent, Operator::BitwiseAnd, x, y)
}

#[spec(operation, "BigInt::bitwiseXOR", "sec-numeric-types-bigint-bitwiseXOR")]
pub(crate) fn bitwise_xor(agent: &Agent, x: &BigInt, y: &BigInt) -> Completion<BigInt> {
    big_int_bitwise_op(agent, Operator::BitwiseXor, x, y)
}

#[spec(operation, "BigInt::bitwiseOR", "sec-numeric-types-bigint-bitwiseOR")]
pub(crate) fn bitwise_or(agent: &Agent, x: &BigInt, y: &BigInt) -> Completion<BigInt> {
    big_int_bitwise_op(agent, Operator::BitwiseOr, x, y)
}

#[spec(operation, "BigInt::toString", "sec-numeric-types-bigint-tostring")]
pub(crate) fn to_string(agent: &Agent, x: &BigInt, radix: u32) -> Completion<JsString> {
    if x.is_negative() {
        return agent.concatenate(&[&"-".into(), &to_string(agent, &-x, radix)?]);
    }
    agent.burn(x.bits() / 8)?;
    Ok(x.to_str_radix(radix).into())
}
