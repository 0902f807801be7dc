//! Number objects (21.1).

pub(crate) mod digits;

use num_traits::ToPrimitive;

use self::digits::Digits;
use super::global;
use crate::model::events::{builtin, operation, spec};
use crate::model::execution::intrinsic::{constant, link, method, prototype};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::ordinary_create_from_constructor;
use crate::model::objects::wrapper::{PrimitiveData, unwrap_primitive};
use crate::model::objects::{Arguments, ObjectKind};
use crate::model::operations;
use crate::model::operations::{number, to_integer_or_infinity, to_numeric};
use crate::model::types::number::MAX_SAFE_INTEGER;
use crate::model::types::{Completion, Value};

/// <https://tc39.es/ecma262/#sec-properties-of-the-number-constructor>
pub(crate) static CONSTRUCTOR: Intrinsic = Intrinsic::constructor(
    "Number",
    1,
    construct,
    &[
        prototype(&PROTOTYPE),
        constant("EPSILON", f64::EPSILON),
        constant("MAX_SAFE_INTEGER", MAX_SAFE_INTEGER as f64),
        constant("MAX_VALUE", f64::MAX),
        constant("MIN_SAFE_INTEGER", -MAX_SAFE_INTEGER as f64),
        constant("MIN_VALUE", 5e-324),
        constant("NaN", f64::NAN),
        constant("NEGATIVE_INFINITY", f64::NEG_INFINITY),
        constant("POSITIVE_INFINITY", f64::INFINITY),
        method("isFinite", 1, is_finite),
        method("isInteger", 1, is_integer),
        method("isNaN", 1, is_nan),
        method("isSafeInteger", 1, is_safe_integer),
        link("parseFloat", &global::PARSE_FLOAT),
        link("parseInt", &global::PARSE_INT),
    ],
);

/// <https://tc39.es/ecma262/#sec-properties-of-the-number-prototype-object>
pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "Number.prototype",
    &[
        link("constructor", &CONSTRUCTOR),
        method("toExponential", 1, to_exponential),
        method("toFixed", 1, to_fixed),
        method("toLocaleString", 0, to_locale_string),
        method("toPrecision", 1, to_precision),
        method("toString", 1, to_string),
        method("valueOf", 0, value_of),
    ],
)
.of_kind(|| ObjectKind::slots(PrimitiveData(Value::Integer(0))));

#[spec(builtin, "Number", "sec-number-constructor-number-value")]
fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let number = match arguments.values.first().map(|value| to_numeric(agent, value)).transpose()? {
        None => Value::Integer(0),
        Some(Value::BigInt(bigint)) => bigint.to_f64().unwrap_or(f64::NAN).into(),
        Some(number) => number,
    };
    let Some(new_target) = arguments.new_target else { return Ok(number) };
    ordinary_create_from_constructor(agent, new_target, &PROTOTYPE, ObjectKind::slots(PrimitiveData(number)))
        .map(Value::Object)
}

pub(crate) fn is_integral(number: f64) -> bool {
    number.fract() == 0.0
}

#[spec(builtin, "Number.isFinite", "sec-number.isfinite")]
fn is_finite(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(arguments[0].as_number().is_some_and(f64::is_finite).into())
}

#[spec(builtin, "Number.isInteger", "sec-number.isinteger")]
fn is_integer(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(arguments[0].as_number().is_some_and(is_integral).into())
}

#[spec(builtin, "Number.isNaN", "sec-number.isnan")]
fn is_nan(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(arguments[0].as_number().is_some_and(f64::is_nan).into())
}

#[spec(builtin, "Number.isSafeInteger", "sec-number.issafeinteger")]
fn is_safe_integer(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let is_safe = |number: f64| is_integral(number) && number.abs() <= MAX_SAFE_INTEGER as f64;
    Ok(arguments[0].as_number().is_some_and(is_safe).into())
}

fn require_digit_count(agent: &Agent, arguments: &Arguments<'_>, count: f64, least: u8) -> Completion<u8> {
    if !(least.into()..=100.0).contains(&count) {
        let method = arguments.function.function_name();
        return Err(agent.range_error(format_args!("The argument of {method} must be between {least} and 100")));
    }
    Ok(count as u8)
}

#[spec(builtin, "Number.prototype.toExponential", "sec-number.prototype.toexponential")]
fn to_exponential(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let number = this_number_value(agent, arguments.this)?;
    let fraction_digits = to_integer_or_infinity(agent, &arguments[0])?;
    if !number.is_finite() {
        return Ok(number::to_string(agent, number, 10).into());
    }
    let count = require_digit_count(agent, arguments, fraction_digits, 0)? + 1;
    let digits =
        if arguments[0].is_undefined() { Digits::shortest(number) } else { Digits::rounded(number, count.into()) };
    Ok(digits.exponential().into())
}

#[spec(builtin, "Number.prototype.toFixed", "sec-number.prototype.tofixed")]
fn to_fixed(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let number = this_number_value(agent, arguments.this)?;
    let fraction_digits = to_integer_or_infinity(agent, &arguments[0])?;
    let fraction_digits = require_digit_count(agent, arguments, fraction_digits, 0)?;
    if !number.is_finite() {
        return Ok(number::to_string(agent, number, 10).into());
    }
    if number.abs() >= 1e21 {
        let sign = if number < 0.0 { "-" } else { "" };
        return Ok(format!("{sign}{}", operations::to_string(agent, &number.abs().into())?).into());
    }
    Ok(ryu_js::Buffer::new().format_to_fixed(number, fraction_digits).into())
}

/// As American English writes it: `1,234.568`.
///
#[spec(builtin, "Number.prototype.toLocaleString", "sec-number.prototype.tolocalestring")]
fn to_locale_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let number = this_number_value(agent, arguments.this)?;
    let sign = if number.is_sign_negative() { "-" } else { "" };
    Ok(match number.abs() {
        f64::INFINITY => format!("{sign}∞").into(),
        size if size.is_nan() => "NaN".into(),
        size => {
            format!("{sign}{}", digits::group_thousands(&Digits::shortest(size).with_decimals(3).positional())).into()
        }
    })
}

#[spec(builtin, "Number.prototype.toPrecision", "sec-number.prototype.toprecision")]
fn to_precision(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let number = this_number_value(agent, arguments.this)?;
    if arguments[0].is_undefined() {
        return operations::to_string(agent, &number.into()).map(Value::String);
    }
    let precision = to_integer_or_infinity(agent, &arguments[0])?;
    if !number.is_finite() {
        return Ok(number::to_string(agent, number, 10).into());
    }
    let precision = require_digit_count(agent, arguments, precision, 1)?;
    let digits = Digits::rounded(number, precision.into());
    Ok(if (-6..precision.into()).contains(&digits.exponent) { digits.positional() } else { digits.exponential() }
        .into())
}

/// Steps 2 to 4 of the `toString` of Number and of BigInt.
pub(crate) fn to_radix(agent: &mut Agent, radix: &Value) -> Completion<u32> {
    match if radix.is_undefined() { 10.0 } else { to_integer_or_infinity(agent, radix)? } {
        radix @ 2.0..=36.0 => Ok(radix as u32),
        _ => Err(agent.range_error(format_args!("The radix must be between 2 and 36, not {radix}"))),
    }
}

#[spec(builtin, "Number.prototype.toString", "sec-number.prototype.tostring")]
fn to_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let number = this_number_value(agent, arguments.this)?;
    let radix = to_radix(agent, &arguments[0])?;
    Ok(number::to_string(agent, number, radix).into())
}

#[spec(builtin, "Number.prototype.valueOf", "sec-number.prototype.valueof")]
fn value_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    this_number_value(agent, arguments.this).map(Value::from)
}

#[spec(operation, "ThisNumberValue", "sec-thisnumbervalue")]
fn this_number_value(agent: &Agent, value: &Value) -> Completion<f64> {
    let number = unwrap_primitive(value).and_then(|primitive| primitive.as_number());
    number.ok_or_else(|| agent.type_error(format_args!("{value} is not a Number")))
}
