//! Comparing two values (7.2.8 to 7.2.14).

use std::cmp::Ordering;
use std::mem::discriminant;

use num_bigint::BigInt;
use num_traits::FromPrimitive;

use super::arithmetic::number_in;
use super::{PreferredType, big_int, number, string_to_big_int, to_number, to_numeric, to_primitive};
use crate::model::events::{operation, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::types::{Completion, Value};

#[spec(operation, "SameType", "sec-sametype")]
#[inline(always)]
pub(crate) fn same_type(agent: &Agent, x: &Value, y: &Value) -> bool {
    match (x, y) {
        (Value::Integer(_) | Value::Float(_), Value::Integer(_) | Value::Float(_)) => true,
        (Value::False | Value::True, Value::False | Value::True) => true,
        _ => discriminant(x) == discriminant(y),
    }
}

#[spec(operation, "SameValue", "sec-samevalue")]
#[inline]
pub(crate) fn same_value(agent: &Agent, x: &Value, y: &Value) -> bool {
    if !same_type(agent, x, y) {
        return false;
    }
    match x.as_number() {
        Some(x) => number::same_value(agent, x, number_in(y)),
        None => same_value_non_number(agent, x, y),
    }
}

#[spec(operation, "SameValueZero", "sec-samevaluezero")]
#[inline]
pub(crate) fn same_value_zero(agent: &Agent, x: &Value, y: &Value) -> bool {
    if !same_type(agent, x, y) {
        return false;
    }
    match x.as_number() {
        Some(x) => number::same_value_zero(agent, x, number_in(y)),
        None => same_value_non_number(agent, x, y),
    }
}

#[spec(operation, "IsStrictlyEqual", "sec-isstrictlyequal")]
#[inline]
pub(crate) fn is_strictly_equal(agent: &Agent, x: &Value, y: &Value) -> bool {
    if !same_type(agent, x, y) {
        return false;
    }
    match x.as_number() {
        Some(x) => number::equal(agent, x, number_in(y)),
        None => same_value_non_number(agent, x, y),
    }
}

#[spec(operation, "SameValueNonNumber", "sec-samevaluenonnumber")]
#[inline]
fn same_value_non_number(agent: &Agent, x: &Value, y: &Value) -> bool {
    match (x, y) {
        (Value::BigInt(x), Value::BigInt(y)) => big_int::equal(agent, x, y),
        _ => x.is_same_non_number(y),
    }
}

/// Whether `x` stands to the left of `y` in the source, and so is converted first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LeftFirst {
    Yes,
    No,
}

shown_as! {
    LeftFirst => |left_first| *left_first == LeftFirst::Yes;
}

/// `None` is undefined, which a NaN gives.
#[spec(operation, "IsLessThan", "sec-islessthan")]
pub(crate) fn is_less_than(agent: &mut Agent, x: &Value, y: &Value, left_first: LeftFirst) -> Completion<Option<bool>> {
    let (px, py);
    if left_first == LeftFirst::Yes {
        px = to_primitive(agent, x, PreferredType::Number)?;
        py = to_primitive(agent, y, PreferredType::Number)?;
    } else {
        py = to_primitive(agent, y, PreferredType::Number)?;
        px = to_primitive(agent, x, PreferredType::Number)?;
    }
    match (&px, &py) {
        (Value::String(px), Value::String(py)) => return Ok(Some(px < py)),
        (Value::BigInt(px), Value::String(py)) => {
            return Ok(string_to_big_int(agent, py).map(|ny| big_int::less_than(agent, px, &ny)));
        }
        (Value::String(px), Value::BigInt(py)) => {
            return Ok(string_to_big_int(agent, px).map(|nx| big_int::less_than(agent, &nx, py)));
        }
        _ => {}
    }
    let (nx, ny) = (to_numeric(agent, &px)?, to_numeric(agent, &py)?);
    if same_type(agent, &nx, &ny) {
        return Ok(match (&nx, &ny) {
            (Value::BigInt(nx), Value::BigInt(ny)) => Some(big_int::less_than(agent, nx, ny)),
            _ => number::less_than(agent, number_in(&nx), number_in(&ny)),
        });
    }
    Ok(compare_big_int_and_number(&nx, &ny).map(Ordering::is_lt))
}

#[spec(operation, "IsLooselyEqual", "sec-islooselyequal")]
pub(crate) fn is_loosely_equal(agent: &mut Agent, x: &Value, y: &Value) -> Completion<bool> {
    use Value::{BigInt, False, Float, Integer, Null, Object, String, True, Undefined};
    if same_type(agent, x, y) {
        return Ok(is_strictly_equal(agent, x, y));
    }
    // Each case that converts an operand then asks again.
    let (x, y) = match (x, y) {
        (Undefined | Null, other) | (other, Undefined | Null) if other.equals_null() => return Ok(true),
        (Integer(_) | Float(_), String(_)) => (x.clone(), to_number(agent, y)?.into()),
        (String(_), Integer(_) | Float(_)) => (to_number(agent, x)?.into(), y.clone()),
        (BigInt(_), String(y)) => match string_to_big_int(agent, y) {
            Some(n) => (x.clone(), n.into()),
            None => return Ok(false),
        },
        (String(_), BigInt(_)) => (y.clone(), x.clone()),
        (False | True, _) => (to_number(agent, x)?.into(), y.clone()),
        (_, False | True) => (x.clone(), to_number(agent, y)?.into()),
        (_, Object(_)) if !x.is_nullish() => (x.clone(), to_primitive(agent, y, PreferredType::Default)?),
        (Object(_), _) if !y.is_nullish() => (to_primitive(agent, x, PreferredType::Default)?, y.clone()),
        _ => return Ok(compare_big_int_and_number(x, y) == Some(Ordering::Equal)),
    };
    is_loosely_equal(agent, &x, &y)
}

/// How their mathematical values compare, if one is a BigInt and the other a Number that is not NaN.
fn compare_big_int_and_number(x: &Value, y: &Value) -> Option<Ordering> {
    let compare = |bigint: &BigInt, number: f64| match BigInt::from_f64(number) {
        Some(whole) => Some(bigint.cmp(&whole).then(0.0.partial_cmp(&number.fract())?)),
        None => 0.0.partial_cmp(&number),
    };
    match (x, y) {
        (Value::BigInt(x), y) => compare(x, y.as_number()?),
        (x, Value::BigInt(y)) => compare(y, x.as_number()?).map(Ordering::reverse),
        _ => None,
    }
}
