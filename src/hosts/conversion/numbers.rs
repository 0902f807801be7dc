//! Numbers and BigInts, to and from Rust's numbers. No integer is ever rounded.

use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};
use serde::de::Visitor;

use super::{Failure, Result};
use crate::model::types::Value;
use crate::model::types::number::MAX_SAFE_INTEGER;

/// A Number if that is safe, and otherwise a BigInt.
pub(super) fn from_integer<T: Copy + TryInto<i64> + Into<BigInt>>(integer: T) -> Value {
    match integer.try_into() {
        Ok(small) if (-MAX_SAFE_INTEGER..=MAX_SAFE_INTEGER).contains(&small) => small.into(),
        _ => Into::<BigInt>::into(integer).into(),
    }
}

/// Visits a safe integer as one, and -0 and the rest as floats.
pub(super) fn visit_number<'de, V: Visitor<'de>>(number: f64, visitor: V) -> Result<V::Value> {
    match Value::from(number) {
        Value::Integer(integer) if integer < 0 => visitor.visit_i64(integer),
        Value::Integer(integer) => visitor.visit_u64(integer.unsigned_abs()),
        _ => visitor.visit_f64(number),
    }
}

/// Visits it as the narrowest type that holds it, since few visitors take 128 bits.
pub(super) fn visit_bigint<'de, V: Visitor<'de>>(bigint: &BigInt, visitor: V) -> Result<V::Value> {
    match (bigint.to_u64(), bigint.to_i64(), bigint.to_u128(), bigint.to_i128()) {
        (Some(integer), ..) => visitor.visit_u64(integer),
        (_, Some(integer), ..) => visitor.visit_i64(integer),
        (.., Some(integer), _) => visitor.visit_u128(integer),
        (.., Some(integer)) => visitor.visit_i128(integer),
        _ => Err(Failure::new("the BigInt does not fit in 128 bits")),
    }
}

/// Visits a Number for a type that wants an integer.
pub(super) fn visit_as_integer<'de, V: Visitor<'de>>(number: f64, visitor: V) -> Result<V::Value> {
    if number.is_finite() && number.abs() > MAX_SAFE_INTEGER as f64 {
        let number = Value::from(number);
        return Err(Failure::new(format_args!(
            "{number} is not a safe integer and may have been rounded; use a BigInt"
        )));
    }
    // The sum turns -0 into 0.
    visit_number(number + 0.0, visitor)
}

/// The float for a Number or a BigInt, where `narrow` rounds to the float type's precision.
pub(super) fn to_float(value: &Value, narrow: fn(f64) -> f64) -> Option<Result<f64>> {
    let (float, fits) = match value {
        Value::BigInt(bigint) => {
            let float = narrow(bigint.to_f64()?);
            (float, BigInt::from_f64(float).is_some_and(|back| back == **bigint))
        }
        _ => {
            let number = value.as_number()?;
            (narrow(number), narrow(number).is_finite() == number.is_finite())
        }
    };
    Some(if fits { Ok(float) } else { Err(Failure::new(format_args!("{value} does not fit in this type of float"))) })
}
