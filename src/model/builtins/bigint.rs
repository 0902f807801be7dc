//! BigInt objects (21.2).

use num_bigint::BigInt;
use num_traits::{FromPrimitive, One, Signed};

use super::number::digits::group_thousands;
use super::number::{is_integral, to_radix};
use crate::model::execution::intrinsic::{link, method, prototype, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::Arguments;
use crate::model::objects::wrapper::unwrap_primitive;
use crate::model::operations::{PreferredType, require_big_int_room, to_big_int, to_index, to_primitive};
use crate::model::types::{Completion, JsBigInt, Value};

/// <https://tc39.es/ecma262/#sec-properties-of-the-bigint-constructor>
pub(crate) static CONSTRUCTOR: Intrinsic = Intrinsic::constructor(
    "BigInt",
    1,
    convert,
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

/// <https://tc39.es/ecma262/#sec-bigint-constructor-number-value>
fn convert(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    if arguments.new_target.is_some() {
        return Err(agent.type_error("BigInt must be called without 'new'"));
    }
    let primitive = to_primitive(agent, &arguments[0], PreferredType::Number)?;
    match primitive.as_number() {
        Some(number) => number_to_big_int(agent, number).map(Value::from),
        None => to_big_int(agent, &primitive).map(Value::from),
    }
}

/// <https://tc39.es/ecma262/#sec-numbertobigint>
#[doc(alias = "NumberToBigInt")]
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

/// <https://tc39.es/ecma262/#sec-bigint.asintn>
fn as_int_n(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let bits = to_index(agent, &arguments[0])?;
    let bigint = to_big_int(agent, &arguments[1])?;
    if bigint.bits() < bits {
        return Ok(bigint.into());
    }
    let low = low_bits(agent, &bigint, bits)?;
    Ok(if bits > 0 && low.bit(bits - 1) { low - (BigInt::one() << bits) } else { low }.into())
}

/// <https://tc39.es/ecma262/#sec-bigint.asuintn>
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
/// <https://tc39.es/ecma262/#sec-bigint.prototype.tolocalestring>
fn to_locale_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let bigint = this_big_int_value(agent, arguments.this)?;
    Ok(group_thousands(&numeral(agent, &bigint, 10)?).into())
}

/// <https://tc39.es/ecma262/#sec-bigint.prototype.tostring>
fn to_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let bigint = this_big_int_value(agent, arguments.this)?;
    let radix = to_radix(agent, &arguments[0])?;
    numeral(agent, &bigint, radix).map(Value::from)
}

/// <https://tc39.es/ecma262/#sec-numeric-types-bigint-tostring>
#[doc(alias = "BigInt::toString")]
fn numeral(agent: &Agent, bigint: &BigInt, radix: u32) -> Completion<String> {
    agent.burn(bigint.bits() / 8).map(|()| bigint.to_str_radix(radix))
}

/// <https://tc39.es/ecma262/#sec-bigint.prototype.valueof>
fn value_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    this_big_int_value(agent, arguments.this).map(Value::from)
}

/// <https://tc39.es/ecma262/#sec-thisbigintvalue>
#[doc(alias = "ThisBigIntValue")]
fn this_big_int_value(agent: &Agent, value: &Value) -> Completion<JsBigInt> {
    match unwrap_primitive(value) {
        Some(Value::BigInt(bigint)) => Ok(bigint),
        _ => Err(agent.type_error(format_args!("{value} is not a BigInt"))),
    }
}
