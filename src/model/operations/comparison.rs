//! Testing and comparison (7.2).

use std::cmp::Ordering;
use std::fmt::Display;

use num_bigint::BigInt;
use num_traits::FromPrimitive;

use super::{PreferredType, string_to_big_int, to_numeric, to_primitive};
use crate::model::execution::Agent;
use crate::model::objects::proxy::Proxy;
use crate::model::types::{Completion, Value};

/// `what` names the operation that needs it, for the message.
///
/// <https://tc39.es/ecma262/#sec-requireobjectcoercible>
#[doc(alias = "RequireObjectCoercible")]
#[inline]
pub(crate) fn require_object_coercible(agent: &Agent, value: &Value, what: impl Display) -> Completion<()> {
    if value.is_nullish() { Err(agent.type_error(format_args!("Cannot {what} {value}"))) } else { Ok(()) }
}

/// <https://tc39.es/ecma262/#sec-isarray>
#[doc(alias = "IsArray")]
pub(crate) fn is_array(agent: &Agent, value: &Value) -> Completion<bool> {
    let Some(mut object) = value.as_object().cloned() else { return Ok(false) };
    while let Some(proxy) = object.slots::<Proxy>() {
        object = proxy.validate_non_revoked(agent)?.0;
    }
    Ok(object.as_array().is_some())
}

/// <https://tc39.es/ecma262/#sec-samevalue>
/// <https://tc39.es/ecma262/#sec-numeric-types-number-sameValue>
#[doc(alias = "SameValue")]
pub(crate) fn same_value(x: &Value, y: &Value) -> bool {
    match (x.as_number(), y.as_number()) {
        (Some(x), Some(y)) => x.to_bits() == y.to_bits() || (x.is_nan() && y.is_nan()),
        _ => same_value_non_number(x, y),
    }
}

/// <https://tc39.es/ecma262/#sec-samevaluezero>
/// <https://tc39.es/ecma262/#sec-numeric-types-number-sameValueZero>
#[doc(alias = "SameValueZero")]
#[inline]
pub(crate) fn same_value_zero(x: &Value, y: &Value) -> bool {
    match (x.as_number(), y.as_number()) {
        (Some(x), Some(y)) => x == y || (x.is_nan() && y.is_nan()),
        _ => same_value_non_number(x, y),
    }
}

/// Values of different types are never the same, so this also does the work of SameType.
///
/// <https://tc39.es/ecma262/#sec-samevaluenonnumber>
/// <https://tc39.es/ecma262/#sec-sametype>
/// <https://tc39.es/ecma262/#sec-numeric-types-bigint-equal>
#[doc(alias = "SameValueNonNumber")]
#[inline]
fn same_value_non_number(x: &Value, y: &Value) -> bool {
    match (x, y) {
        (Value::Object(x), Value::Object(y)) => x == y,
        (Value::String(x), Value::String(y)) => x == y,
        (Value::Symbol(x), Value::Symbol(y)) => x == y,
        (Value::BigInt(x), Value::BigInt(y)) => x == y,
        (Value::Undefined, Value::Undefined) | (Value::Null, Value::Null) => true,
        (Value::False, Value::False) | (Value::True, Value::True) => true,
        _ => false,
    }
}

/// <https://tc39.es/ecma262/#sec-isstrictlyequal>
/// <https://tc39.es/ecma262/#sec-numeric-types-number-equal>
#[doc(alias = "IsStrictlyEqual")]
#[inline]
pub(crate) fn is_strictly_equal(x: &Value, y: &Value) -> bool {
    match (x.as_number(), y.as_number()) {
        (Some(x), Some(y)) => x == y,
        _ => same_value_non_number(x, y),
    }
}

/// Whether `value == null`.
#[inline]
pub(crate) fn equals_null(value: &Value) -> bool {
    value.is_nullish() || value.as_object().is_some_and(|object| object.is_html_dda())
}

/// <https://tc39.es/ecma262/#sec-islooselyequal>
#[doc(alias = "IsLooselyEqual")]
pub(crate) fn is_loosely_equal(agent: &mut Agent, x: &Value, y: &Value) -> Completion<bool> {
    Ok(match (x, y) {
        (Value::Undefined | Value::Null, other) | (other, Value::Undefined | Value::Null) => equals_null(other),
        (Value::Object(_), Value::Object(_)) | (Value::String(_), Value::String(_)) => is_strictly_equal(x, y),
        (object @ Value::Object(_), other) | (other, object @ Value::Object(_)) => {
            let primitive = to_primitive(agent, object, PreferredType::Default)?;
            is_loosely_equal(agent, &primitive, other)?
        }
        (Value::Symbol(_), _) | (_, Value::Symbol(_)) => is_strictly_equal(x, y),
        _ => compare_primitives(agent, x, y)? == Some(Ordering::Equal),
    })
}

/// How `x` compares with `y`, converting `x` first. `None` is the specification's undefined.
///
/// Giving the whole ordering serves all four relational operators with the operands left in their order.
///
/// <https://tc39.es/ecma262/#sec-islessthan>
#[doc(alias = "IsLessThan")]
pub(crate) fn compare(agent: &mut Agent, x: &Value, y: &Value) -> Completion<Option<Ordering>> {
    let x = to_primitive(agent, x, PreferredType::Number)?;
    let y = to_primitive(agent, y, PreferredType::Number)?;
    compare_primitives(agent, &x, &y)
}

/// <https://tc39.es/ecma262/#sec-numeric-types-number-lessThan>
/// <https://tc39.es/ecma262/#sec-numeric-types-bigint-lessThan>
fn compare_primitives(agent: &mut Agent, x: &Value, y: &Value) -> Completion<Option<Ordering>> {
    Ok(match (x, y) {
        (Value::String(x), Value::String(y)) => Some(x.cmp(y)),
        (Value::BigInt(x), Value::String(y)) => string_to_big_int(y.units()).map(|y| (**x).cmp(&y)),
        (Value::String(x), Value::BigInt(y)) => string_to_big_int(x.units()).map(|x| x.cmp(y)),
        _ => match (to_numeric(agent, x)?, to_numeric(agent, y)?) {
            (Value::BigInt(x), Value::BigInt(y)) => Some((*x).cmp(&y)),
            (Value::BigInt(x), y) => y.as_number().and_then(|y| compare_big_int_with_number(&x, y)),
            (x, Value::BigInt(y)) => {
                x.as_number().and_then(|x| compare_big_int_with_number(&y, x)).map(Ordering::reverse)
            }
            (x, y) => x.as_number().partial_cmp(&y.as_number()),
        },
    })
}

fn compare_big_int_with_number(x: &BigInt, y: f64) -> Option<Ordering> {
    match BigInt::from_f64(y) {
        Some(whole) => Some(x.cmp(&whole).then(0.0.partial_cmp(&y.fract())?)),
        None => 0.0.partial_cmp(&y),
    }
}
