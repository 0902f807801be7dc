//! Questions about values that announce nothing: for hash tables, for hosts and tools, and for the optimizer.

use super::Value;

impl Value {
    /// What ToBoolean answers.
    #[inline]
    pub(crate) fn is_truthy(&self) -> bool {
        match self {
            Value::Undefined | Value::Null | Value::False => false,
            Value::True | Value::Symbol(_) => true,
            Value::Integer(integer) => *integer != 0,
            Value::Float(float) => float.get() != 0.0 && !float.get().is_nan(),
            Value::String(string) => !string.is_empty(),
            Value::BigInt(bigint) => bigint.bits() != 0,
            Value::Object(object) => !object.is_html_dda(),
        }
    }

    /// Whether `self == null`.
    #[inline]
    pub(crate) fn equals_null(&self) -> bool {
        self.is_nullish() || self.as_object().is_some_and(|object| object.is_html_dda())
    }

    /// Whether `self === other`.
    #[inline]
    pub(crate) fn strictly_equals(&self, other: &Value) -> bool {
        match (self.as_number(), other.as_number()) {
            (Some(x), Some(y)) => x == y,
            _ => self.is_same_non_number(other),
        }
    }

    /// What SameValue answers.
    pub(crate) fn is_same(&self, other: &Value) -> bool {
        match (self.as_number(), other.as_number()) {
            (Some(x), Some(y)) => super::number::is_same(x, y),
            _ => self.is_same_non_number(other),
        }
    }

    /// What SameValueZero answers.
    #[inline]
    pub(crate) fn is_same_but_for_zeros(&self, other: &Value) -> bool {
        match (self.as_number(), other.as_number()) {
            (Some(x), Some(y)) => x == y || super::number::is_same(x, y),
            _ => self.is_same_non_number(other),
        }
    }

    #[inline]
    pub(crate) fn is_same_non_number(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Object(x), Value::Object(y)) => x == y,
            (Value::String(x), Value::String(y)) => x == y,
            (Value::Symbol(x), Value::Symbol(y)) => x == y,
            (Value::BigInt(x), Value::BigInt(y)) => x == y,
            (Value::Undefined, Value::Undefined) | (Value::Null, Value::Null) => true,
            (Value::False, Value::False) | (Value::True, Value::True) => true,
            _ => false,
        }
    }
}
