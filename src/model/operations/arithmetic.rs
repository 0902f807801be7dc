//! What the unary and binary operators compute (13.5 to 13.12), on Numbers (6.1.6.1) and BigInts (6.1.6.2).

use std::cmp::Ordering;

use num_bigint::{BigInt, Sign};
use num_traits::{Signed, ToPrimitive, Zero};

use super::{
    PreferredType, call, compare, get, is_loosely_equal, is_strictly_equal, ordinary_has_instance, to_boolean,
    to_numeric, to_primitive, to_property_key, to_string,
};
use crate::ground::syntax::tree::BinaryOperator as Operator;
use crate::model::door::shortcut;
use crate::model::execution::Agent;
use crate::model::types::number::wrap_to_i32;
use crate::model::types::{Completion, JsBigInt, Value, WellKnown, number};

/// Applies any binary operator to two values.
///
/// <https://tc39.es/ecma262/#sec-relational-operators-runtime-semantics-evaluation>
/// <https://tc39.es/ecma262/#sec-equality-operators-runtime-semantics-evaluation>
pub(crate) fn apply_binary_operator(
    agent: &mut Agent,
    left: &Value,
    operator: Operator,
    right: &Value,
) -> Completion<Value> {
    Ok(Value::from(match operator {
        Operator::Less => compare(agent, left, right)?.is_some_and(Ordering::is_lt),
        Operator::LessOrEqual => compare(agent, left, right)?.is_some_and(Ordering::is_le),
        Operator::Greater => compare(agent, left, right)?.is_some_and(Ordering::is_gt),
        Operator::GreaterOrEqual => compare(agent, left, right)?.is_some_and(Ordering::is_ge),
        Operator::LooselyEqual => is_loosely_equal(agent, left, right)?,
        Operator::LooselyUnequal => !is_loosely_equal(agent, left, right)?,
        Operator::StrictlyEqual => is_strictly_equal(left, right),
        Operator::StrictlyUnequal => !is_strictly_equal(left, right),
        Operator::Instanceof => instanceof_operator(agent, left, right)?,
        Operator::In => {
            let Value::Object(object) = right else {
                return Err(agent.type_error(format_args!("Cannot use 'in' to search for {left} in {right}")));
            };
            let key = to_property_key(agent, left)?;
            object.has_property(agent, &key)?
        }
        _ => return apply_string_or_numeric_binary_operator(agent, left, operator, right),
    }))
}

/// <https://tc39.es/ecma262/#sec-instanceofoperator>
#[doc(alias = "InstanceofOperator")]
pub(crate) fn instanceof_operator(agent: &mut Agent, value: &Value, target: &Value) -> Completion<bool> {
    let Value::Object(object) = target else {
        return Err(agent.type_error(format_args!("The right side of 'instanceof' is {target}, not an object")));
    };
    let handler = get(agent, object, &WellKnown::HasInstance.key())?;
    shortcut!(objects::usual_has_instance(agent, &handler, target, value));
    if !handler.is_nullish() {
        return Ok(to_boolean(&call(agent, &handler, target, std::slice::from_ref(value))?));
    }
    if target.as_callable().is_none() {
        return Err(agent.type_error("The right side of 'instanceof' is not callable"));
    }
    ordinary_has_instance(agent, target, value)
}

/// <https://tc39.es/ecma262/#sec-applystringornumericbinaryoperator>
#[doc(alias = "ApplyStringOrNumericBinaryOperator")]
fn apply_string_or_numeric_binary_operator(
    agent: &mut Agent,
    left: &Value,
    operator: Operator,
    right: &Value,
) -> Completion<Value> {
    let (mut left, mut right) = (left.clone(), right.clone());
    if operator == Operator::Add {
        left = to_primitive(agent, &left, PreferredType::Default)?;
        right = to_primitive(agent, &right, PreferredType::Default)?;
        if left.as_string().is_some() || right.as_string().is_some() {
            let (left, right) = (to_string(agent, &left)?, to_string(agent, &right)?);
            return agent.concatenate(&[&left, &right]).map(Value::String);
        }
    }
    let (left, right) = (to_numeric(agent, &left)?, to_numeric(agent, &right)?);
    if let (Value::BigInt(left), Value::BigInt(right)) = (&left, &right) {
        return big_int_operation(agent, left, operator, right).map(Value::from);
    }
    let result =
        left.as_number().zip(right.as_number()).and_then(|(left, right)| number_operation(left, operator, right));
    result.map(Value::from).ok_or_else(|| agent.type_error("Cannot mix BigInt and other types; convert one explicitly"))
}

/// `None` for an operator that is not arithmetic.
///
/// <https://tc39.es/ecma262/#sec-numeric-types-number-add>
/// <https://tc39.es/ecma262/#sec-numeric-types-number-subtract>
/// <https://tc39.es/ecma262/#sec-numeric-types-number-multiply>
/// <https://tc39.es/ecma262/#sec-numeric-types-number-divide>
/// <https://tc39.es/ecma262/#sec-numeric-types-number-remainder>
/// <https://tc39.es/ecma262/#sec-numeric-types-number-leftShift>
/// <https://tc39.es/ecma262/#sec-numeric-types-number-signedRightShift>
/// <https://tc39.es/ecma262/#sec-numeric-types-number-unsignedRightShift>
/// <https://tc39.es/ecma262/#sec-numberbitwiseop>
/// <https://tc39.es/ecma262/#sec-numeric-types-number-bitwiseAND>
/// <https://tc39.es/ecma262/#sec-numeric-types-number-bitwiseXOR>
/// <https://tc39.es/ecma262/#sec-numeric-types-number-bitwiseOR>
#[inline(always)]
pub(crate) fn number_operation(x: f64, operator: Operator, y: f64) -> Option<f64> {
    Some(match operator {
        Operator::Add => x + y,
        Operator::Subtract => x - y,
        Operator::Multiply => x * y,
        Operator::Divide => x / y,
        Operator::Remainder => x % y,
        Operator::Exponentiate => number::exponentiate(x, y),
        _ => bitwise_operation(wrap_to_i32(x), operator, wrap_to_i32(y))? as f64,
    })
}

/// `None` for an operator that does not work on 32 bits.
#[inline(always)]
pub(crate) fn bitwise_operation(x: i32, operator: Operator, y: i32) -> Option<i64> {
    Some(match operator {
        Operator::LeftShift => x.wrapping_shl(y.cast_unsigned()).into(),
        Operator::SignedRightShift => x.wrapping_shr(y.cast_unsigned()).into(),
        Operator::UnsignedRightShift => x.cast_unsigned().wrapping_shr(y.cast_unsigned()).into(),
        Operator::BitwiseAnd => (x & y).into(),
        Operator::BitwiseOr => (x | y).into(),
        Operator::BitwiseXor => (x ^ y).into(),
        _ => return None,
    })
}

/// Throws unless a BigInt may have this many bits, and pays for them.
pub(crate) fn require_big_int_room(agent: &Agent, bits: u64) -> Completion<()> {
    if bits > JsBigInt::MAX_BITS {
        return Err(agent.range_error(format_args!("BigInt too large: the limit is {} bits", JsBigInt::MAX_BITS)));
    }
    agent.burn(bits / 512)
}

/// <https://tc39.es/ecma262/#sec-numeric-types-bigint-add>
/// <https://tc39.es/ecma262/#sec-numeric-types-bigint-subtract>
/// <https://tc39.es/ecma262/#sec-numeric-types-bigint-multiply>
/// <https://tc39.es/ecma262/#sec-numeric-types-bigint-divide>
/// <https://tc39.es/ecma262/#sec-numeric-types-bigint-remainder>
/// <https://tc39.es/ecma262/#sec-numeric-types-bigint-signedRightShift>
/// <https://tc39.es/ecma262/#sec-numeric-types-bigint-unsignedRightShift>
/// <https://tc39.es/ecma262/#sec-bigintbitwiseop>
/// <https://tc39.es/ecma262/#sec-binaryand>
/// <https://tc39.es/ecma262/#sec-binaryor>
/// <https://tc39.es/ecma262/#sec-binaryxor>
/// <https://tc39.es/ecma262/#sec-numeric-types-bigint-bitwiseAND>
/// <https://tc39.es/ecma262/#sec-numeric-types-bigint-bitwiseXOR>
/// <https://tc39.es/ecma262/#sec-numeric-types-bigint-bitwiseOR>
#[inline(never)]
fn big_int_operation(agent: &Agent, x: &BigInt, operator: Operator, y: &BigInt) -> Completion<BigInt> {
    require_big_int_room(
        agent,
        if operator == Operator::Multiply { x.bits() + y.bits() } else { x.bits().max(y.bits()) },
    )?;
    Ok(match operator {
        Operator::Add => x + y,
        Operator::Subtract => x - y,
        Operator::Multiply => x * y,
        Operator::Divide | Operator::Remainder if y.is_zero() => return Err(agent.range_error("Division by zero")),
        Operator::Divide => x / y,
        Operator::Remainder => x % y,
        Operator::Exponentiate => big_int_exponentiate(agent, x, y)?,
        Operator::LeftShift => big_int_left_shift(agent, x, y)?,
        Operator::SignedRightShift => big_int_left_shift(agent, x, &-y)?,
        Operator::BitwiseAnd => x & y,
        Operator::BitwiseOr => x | y,
        Operator::BitwiseXor => x ^ y,
        _ => return Err(agent.type_error("BigInts have no unsigned right shift; use >> instead")),
    })
}

/// <https://tc39.es/ecma262/#sec-numeric-types-bigint-exponentiate>
fn big_int_exponentiate(agent: &Agent, base: &BigInt, exponent: &BigInt) -> Completion<BigInt> {
    if exponent.is_negative() {
        return Err(agent.range_error("The exponent of a BigInt must not be negative"));
    }
    if base.bits() <= 1 && !exponent.is_zero() {
        return Ok(if exponent.bit(0) { base.clone() } else { base.abs() });
    }
    let exponent = exponent.to_u32().unwrap_or(u32::MAX);
    require_big_int_room(agent, base.bits().saturating_sub(1) * u64::from(exponent))?;
    let power = base.pow(exponent);
    require_big_int_room(agent, power.bits()).map(|()| power)
}

/// <https://tc39.es/ecma262/#sec-numeric-types-bigint-leftShift>
fn big_int_left_shift(agent: &Agent, x: &BigInt, shift: &BigInt) -> Completion<BigInt> {
    let distance = shift.magnitude().to_u32().unwrap_or(u32::MAX);
    if shift.sign() == Sign::Minus || x.is_zero() {
        return Ok(x >> distance);
    }
    require_big_int_room(agent, x.bits() + u64::from(distance))?;
    Ok(x << distance)
}

/// <https://tc39.es/ecma262/#sec-unary-minus-operator-runtime-semantics-evaluation>
/// <https://tc39.es/ecma262/#sec-numeric-types-number-unaryMinus>
/// <https://tc39.es/ecma262/#sec-numeric-types-bigint-unaryMinus>
pub(crate) fn unary_minus(agent: &mut Agent, value: &Value) -> Completion<Value> {
    map_numeric(agent, value, |number| -number, |bigint| -bigint)
}

/// <https://tc39.es/ecma262/#sec-bitwise-not-operator-runtime-semantics-evaluation>
/// <https://tc39.es/ecma262/#sec-numeric-types-number-bitwiseNOT>
/// <https://tc39.es/ecma262/#sec-numeric-types-bigint-bitwiseNOT>
pub(crate) fn bitwise_not(agent: &mut Agent, value: &Value) -> Completion<Value> {
    map_numeric(agent, value, |number| (!wrap_to_i32(number)).into(), |bigint| !bigint)
}

/// The new value of `++` or `--`.
pub(crate) fn add_to_numeric(agent: &mut Agent, value: &Value, amount: i8) -> Completion<Value> {
    map_numeric(agent, value, |number| number + f64::from(amount), |bigint| bigint + amount)
}

fn map_numeric(
    agent: &mut Agent,
    value: &Value,
    on_number: impl FnOnce(f64) -> f64,
    on_big_int: impl FnOnce(&BigInt) -> BigInt,
) -> Completion<Value> {
    Ok(match to_numeric(agent, value)? {
        Value::BigInt(bigint) => on_big_int(&bigint).into(),
        number => on_number(number.as_number().unwrap_or(f64::NAN)).into(),
    })
}
