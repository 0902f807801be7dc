//! What the unary and binary operators compute (13.4 to 13.12, and 13.15.3).

use num_bigint::BigInt;

use super::{
    LeftFirst, PreferredType, big_int, call, get_method, has_property, is_callable, is_less_than, is_loosely_equal,
    is_strictly_equal, number, ordinary_has_instance, same_type, to_boolean, to_numeric, to_primitive, to_property_key,
    to_string,
};
use crate::ground::syntax::tree::BinaryOperator as Operator;
use crate::model::door::shortcut;
use crate::model::events::{operation, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::types::{Completion, Value, WellKnown};

shown_as! {
    Operator => |operator| text(operator.as_str());
}

/// What any binary operator does once it has both values.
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
        Operator::Less => is_less_than(agent, left, right, LeftFirst::Yes)? == Some(true),
        Operator::Greater => is_less_than(agent, right, left, LeftFirst::No)? == Some(true),
        Operator::LessOrEqual => is_less_than(agent, right, left, LeftFirst::No)? == Some(false),
        Operator::GreaterOrEqual => is_less_than(agent, left, right, LeftFirst::Yes)? == Some(false),
        Operator::Instanceof => instanceof_operator(agent, left, right)?,
        Operator::In => {
            let Value::Object(object) = right else {
                return Err(agent.type_error(format_args!("Cannot use 'in' to search for {left} in {right}")));
            };
            let key = to_property_key(agent, left)?;
            has_property(agent, object, &key)?
        }
        // The text passes the right operand first.
        Operator::LooselyEqual => is_loosely_equal(agent, right, left)?,
        Operator::LooselyUnequal => !is_loosely_equal(agent, right, left)?,
        Operator::StrictlyEqual => is_strictly_equal(agent, right, left),
        Operator::StrictlyUnequal => !is_strictly_equal(agent, right, left),
        _ => return apply_string_or_numeric_binary_operator(agent, left, operator, right),
    }))
}

#[spec(operation, "InstanceofOperator", "sec-instanceofoperator")]
pub(crate) fn instanceof_operator(agent: &mut Agent, value: &Value, target: &Value) -> Completion<bool> {
    if target.as_object().is_none() {
        return Err(agent.type_error(format_args!("The right side of 'instanceof' is {target}, not an object")));
    }
    if let Some(handler) = get_method(agent, target, &WellKnown::HasInstance.key())? {
        shortcut!(objects::usual_has_instance(agent, &handler, target, value));
        let result = call(agent, &handler, target, std::slice::from_ref(value))?;
        return Ok(to_boolean(agent, &result));
    }
    if !is_callable(agent, target) {
        return Err(agent.type_error("The right side of 'instanceof' is not callable"));
    }
    ordinary_has_instance(agent, target, value)
}

#[spec(operation, "ApplyStringOrNumericBinaryOperator", "sec-applystringornumericbinaryoperator")]
fn apply_string_or_numeric_binary_operator(
    agent: &mut Agent,
    left: &Value,
    operator: Operator,
    right: &Value,
) -> Completion<Value> {
    let primitives;
    let (mut left, mut right) = (left, right);
    if operator == Operator::Add {
        primitives =
            (to_primitive(agent, left, PreferredType::Default)?, to_primitive(agent, right, PreferredType::Default)?);
        (left, right) = (&primitives.0, &primitives.1);
        if left.as_string().is_some() || right.as_string().is_some() {
            let (left, right) = (to_string(agent, left)?, to_string(agent, right)?);
            return agent.concatenate(&[&left, &right]).map(Value::String);
        }
    }
    let (left, right) = (to_numeric(agent, left)?, to_numeric(agent, right)?);
    if !same_type(agent, &left, &right) {
        return Err(agent.type_error("Cannot mix BigInt and other types; convert one explicitly"));
    }
    match (&left, &right) {
        (Value::BigInt(x), Value::BigInt(y)) => big_int_operation(agent, x, operator, y).map(Value::from),
        _ => Ok(number_operation(agent, number_in(&left), operator, number_in(&right))),
    }
}

/// The Number that ToNumeric has given, when it was no BigInt.
#[inline(always)]
pub(crate) fn number_in(numeric: &Value) -> f64 {
    numeric.as_number().unwrap_or(f64::NAN)
}

/// The Number rows of the table in ApplyStringOrNumericBinaryOperator.
#[inline(always)]
fn number_operation(agent: &mut Agent, x: f64, operator: Operator, y: f64) -> Value {
    match operator {
        Operator::Exponentiate => number::exponentiate(agent, x, y).into(),
        Operator::Multiply => number::multiply(agent, x, y).into(),
        Operator::Divide => number::divide(agent, x, y).into(),
        Operator::Remainder => number::remainder(agent, x, y).into(),
        Operator::Add => number::add(agent, x, y).into(),
        Operator::Subtract => number::subtract(agent, x, y).into(),
        Operator::LeftShift => number::left_shift(agent, x, y).into(),
        Operator::SignedRightShift => number::signed_right_shift(agent, x, y).into(),
        Operator::UnsignedRightShift => number::unsigned_right_shift(agent, x, y).into(),
        Operator::BitwiseAnd => number::bitwise_and(agent, x, y).into(),
        Operator::BitwiseXor => number::bitwise_xor(agent, x, y).into(),
        _ => number::bitwise_or(agent, x, y).into(),
    }
}

/// Its BigInt rows.
#[inline(never)]
fn big_int_operation(agent: &Agent, x: &BigInt, operator: Operator, y: &BigInt) -> Completion<BigInt> {
    match operator {
        Operator::Exponentiate => big_int::exponentiate(agent, x, y),
        Operator::Multiply => big_int::multiply(agent, x, y),
        Operator::Divide => big_int::divide(agent, x, y),
        Operator::Remainder => big_int::remainder(agent, x, y),
        Operator::Add => big_int::add(agent, x, y),
        Operator::Subtract => big_int::subtract(agent, x, y),
        Operator::LeftShift => big_int::left_shift(agent, x, y),
        Operator::SignedRightShift => big_int::signed_right_shift(agent, x, y),
        Operator::UnsignedRightShift => big_int::unsigned_right_shift(agent, x, y),
        Operator::BitwiseAnd => big_int::bitwise_and(agent, x, y),
        Operator::BitwiseXor => big_int::bitwise_xor(agent, x, y),
        _ => big_int::bitwise_or(agent, x, y),
    }
}

/// <https://tc39.es/ecma262/#sec-unary-minus-operator-runtime-semantics-evaluation>
pub(crate) fn unary_minus(agent: &mut Agent, value: &Value) -> Completion<Value> {
    Ok(match to_numeric(agent, value)? {
        Value::BigInt(bigint) => big_int::unary_minus(agent, &bigint).into(),
        number => number::unary_minus(agent, number_in(&number)).into(),
    })
}

/// <https://tc39.es/ecma262/#sec-bitwise-not-operator-runtime-semantics-evaluation>
pub(crate) fn bitwise_not(agent: &mut Agent, value: &Value) -> Completion<Value> {
    Ok(match to_numeric(agent, value)? {
        Value::BigInt(bigint) => big_int::bitwise_not(agent, &bigint).into(),
        number => number::bitwise_not(agent, number_in(&number)).into(),
    })
}

/// The new value of `++`, or with a negative `amount` of `--`, from the old one, which ToNumeric has given.
pub(crate) fn step_numeric(agent: &mut Agent, old: &Value, amount: i8) -> Completion<Value> {
    Ok(match old {
        Value::BigInt(old) if amount > 0 => big_int::add(agent, old, &1.into())?.into(),
        Value::BigInt(old) => big_int::subtract(agent, old, &1.into())?.into(),
        _ if amount > 0 => number::add(agent, number_in(old), 1.0).into(),
        _ => number::subtract(agent, number_in(old), 1.0).into(),
    })
}
