//! BigInt objects (21.2).

use num_bigint::BigInt;
use num_traits::{FromPrimitive, One, Signed};

use super::number::digits::group_thousands;
use super::number::{is_integral, to_radix};
use crate::model::events::{builtin, operation, spec};
use crate::model::execution::intrinsic::{link, method, prototype, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::Arguments;
use crate::model::objects::wrapper::unwrap_primitive;
use crate::model::operations::{PreferredType, big_int, require_big_int_room, to_big_int, to_index, to_primitive};
use crate::model::types::{Completion, JsBigInt, Value};

/// <https://tc39.es/ecma262/#sec-properties-of-the-bigint-constructor>
pub(crate) static CONSTRUCTOR: Intrinsic = Intrinsic::constructor(
    "BigInt",
    1,
    construct,
    &[prototype(&PROTOTYPE), method("asIntN", 2, as_int_n), method("asUintN", 2, as_uint_n)],
);

/// <https://tc39.es/ecma262/#sec-properties-of-the-bigint-prototype-object>
pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "BigInt.prototype",
    &[
        link("constructor", &CONSTRUCTOR),
        method("toLocaleString", 0, to_locale_string),
        method("toString", 0, to_string),
        method("valueOf", 0, value_of),
        to_string_tag("BigInt"),
    ],
);

#[spec(builtin, "BigInt", "sec-bigint-constructor-number-value")]
fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    if arguments.new_target.is_some() {
        return Err(agent.type_error("BigInt must be called without 'new'"));
    }
    let primitive = to_primitive(agent, &arguments[0], PreferredType::Number)?;
    match primitive.as_number() {
        Some(number) => number_to_big_int(agent, number).map(Value::from),
        None => to_big_int(agent, &primitive).map(Value::from),
    }
}

#[spec(operation, "NumberToBigInt", "sec-numbertobigint")]
fn number_to_big_int(agent: &Agent, number: f64) -> Completion<BigInt> {
    BigInt::from_f64(number).filter(|_| is_integral(number)).ok_or_else(|| {
        agent.range_error(format_args!("Cannot convert {} to a BigInt: it is not an integer", Value::from(number)))
    })
}

/// `bigint` modulo 2 to the power of `bits`.
fn low_bits(agent: &Agent, bigint: &BigInt, bits: u64) -> Completion<BigInt> {
    require_big_int_room(agent, bits)?;
    agent.burn(bigint.bits() / 512)?;
    Ok(bigint & ((BigInt::one() << bits) - 1))
}

#[spec(builtin, "BigInt.asIntN", "sec-bigint.asintn")]
fn as_int_n(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let bits = to_index(agent, &arguments[0])?;
    let bigint = to_big_int(agent, &arguments[1])?;
    if bigint.bits() < bits {
        return Ok(bigint.into());
    }
    let low = low_bits(agent, &bigint, bits)?;
    Ok(if bits > 0 && low.bit(bits - 1) { low - (BigInt::one() << bits) } else { low }.into())
}

#[spec(builtin, "BigInt.asUintN", "sec-bigint.asuintn")]
fn as_uint_n(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let bits = to_index(agent, &arguments[0])?;
    let bigint = to_big_int(agent, &arguments[1])?;
    if !bigint.is_negative() && bigint.bits() <= bits {
        return Ok(bigint.into());
    }
    low_bits(agent, &bigint, bits).map(Value::from)
}

/// As American English writes it: `1,234`.
///
#[spec(builtin, "BigInt.prototype.toLocaleString", "sec-bigint.prototype.tolocalestring")]
fn to_locale_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let bigint = this_big_int_value(agent, arguments.this)?;
    Ok(group_thousands(&big_int::to_string(agent, &bigint, 10)?.to_string()).into())
}

#[spec(builtin, "BigInt.prototype.toString", "sec-bigint.prototype.tostring")]
fn to_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let bigint = this_big_int_value(agent, arguments.this)?;
    let radix = to_radix(agent, &arguments[0])?;
    big_int::to_string(agent, &bigint, radix).map(Value::from)
}

#[spec(builtin, "BigInt.prototype.valueOf", "sec-bigint.prototype.valueof")]
fn value_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    this_big_int_value(agent, arguments.this).map(Value::from)
}

#[spec(operation, "ThisBigIntValue", "sec-thisbigintvalue")]
fn this_big_int_value(agent: &Agent, value: &Value) -> Completion<JsBigInt> {
    match unwrap_primitive(value) {
        Some(Value::BigInt(bigint)) => Ok(bigint),
        _ => Err(agent.type_error(format_args!("{value} is not a BigInt"))),
    }
}
