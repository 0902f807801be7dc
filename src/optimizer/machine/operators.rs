//! The common cases of operators. Each gives `None` where the full operation must decide.

use crate::ground::syntax::tree::BinaryOperator as Operator;
use crate::model::bytecode::{Code, Count, Operand};
use crate::model::execution::Agent;
use crate::model::types::number::wrap_to_i32;
use crate::model::types::{JsString, Value, number};
use crate::optimizer::shortcuts::{objects, properties};

/// `None` for an operator that is not arithmetic.
#[inline(always)]
pub(super) fn number_operation(x: f64, operator: Operator, y: f64) -> Option<f64> {
    Some(match operator {
        Operator::Add => x + y,
        Operator::Subtract => x - y,
        Operator::Multiply => x * y,
        Operator::Divide => x / y,
        Operator::Remainder => number::remainder(x, y),
        Operator::Exponentiate => number::exponentiate(x, y),
        _ => bitwise_operation(wrap_to_i32(x), operator, wrap_to_i32(y))? as f64,
    })
}

/// `None` for an operator that does not work on 32 bits.
#[inline(always)]
pub(super) fn bitwise_operation(x: i32, operator: Operator, y: i32) -> Option<i64> {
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

/// `None` for an operator that is not arithmetic.
#[inline(always)]
pub(super) fn integer_operation(x: i64, operator: Operator, y: i64) -> Option<Value> {
    let exact = match operator {
        Operator::Add => Some(x.wrapping_add(y)),
        Operator::Subtract => Some(x.wrapping_sub(y)),
        // A zero from either of these might be -0, which only a double can hold.
        Operator::Multiply => x.checked_mul(y).filter(|&product| product != 0 || (x | y) >= 0),
        Operator::Remainder => (x >= 0 && y > 0).then(|| x % y),
        Operator::Divide | Operator::Exponentiate => None,
        _ => return bitwise_operation(x as i32, operator, y as i32).map(Value::Integer),
    };
    match exact {
        Some(exact) => Some(exact.into()),
        None => number_operation(x as f64, operator, y as f64).map(Value::from),
    }
}

/// Arithmetic on two Numbers, however they are held. Integers stay so where they can, since many become indices.
#[inline(always)]
pub(super) fn arithmetic(left: &Value, operator: Operator, right: &Value) -> Option<Value> {
    let (x, y) = match (left, right) {
        (Value::Float(x), Value::Float(y)) => (x.get(), y.get()),
        (&Value::Integer(x), &Value::Integer(y)) if operator != Operator::Divide => {
            return integer_operation(x, operator, y);
        }
        _ => (left.as_number()?, right.as_number()?),
    };
    number_operation(x, operator, y).map(Value::float)
}

/// ToInt32 of a Number.
#[inline(always)]
pub(super) fn low_bits(value: &Value) -> Option<i32> {
    match value {
        Value::Integer(integer) => Some(*integer as i32),
        Value::Float(float) => Some(wrap_to_i32(float.get())),
        _ => None,
    }
}

#[inline(never)]
pub(super) fn binary(agent: &Agent, left: &Value, operator: Operator, right: &Value) -> Option<Value> {
    let result = match (left, operator, right) {
        (&Value::Integer(x), _, &Value::Integer(y)) => integer_operation(x, operator, y),
        (Value::String(text), Operator::Add, _) => return append(text, right),
        (_, Operator::Instanceof, _) => return objects::is_instance(agent, left, right).map(Value::from),
        (_, Operator::In, Value::Object(object)) => {
            return properties::has(object, &properties::name_in(left)?).map(Value::from);
        }
        _ => {
            left.as_number().zip(right.as_number()).and_then(|(x, y)| number_operation(x, operator, y)).map(Value::from)
        }
    };
    result.or_else(|| compare(left, operator, right).map(Value::from))
}

/// `text` followed by ToString of `value`.
#[inline(never)]
pub(super) fn append(text: &JsString, value: &Value) -> Option<Value> {
    // The model looks at the limits after each step, and this loop does not.
    let may_be_costly = |more: &JsString| text.is_outgrown_with(more) || text.passes_step_with(more);
    let join = |more: &JsString| if may_be_costly(more) { None } else { text.concat(more).map(Value::String) };
    match value {
        Value::String(more) => join(more),
        Value::Integer(integer) => join(&itoa::Buffer::new().format(*integer).into()),
        _ => None,
    }
}

#[inline(always)]
pub(super) fn compare_numbers<T: PartialOrd>(x: T, operator: Operator, y: T) -> Option<bool> {
    Some(match operator {
        Operator::Less => x < y,
        Operator::LessOrEqual => x <= y,
        Operator::Greater => x > y,
        Operator::GreaterOrEqual => x >= y,
        Operator::LooselyEqual | Operator::StrictlyEqual => x == y,
        Operator::LooselyUnequal | Operator::StrictlyUnequal => x != y,
        _ => return None,
    })
}

#[inline(never)]
pub(super) fn compare(left: &Value, operator: Operator, right: &Value) -> Option<bool> {
    let is_same_type = || std::mem::discriminant(left) == std::mem::discriminant(right);
    match (left, operator, right) {
        (Value::Integer(x), _, Value::Integer(y)) => compare_numbers(x, operator, y),
        (_, Operator::StrictlyEqual, _) => strictly_equal(left, right),
        (_, Operator::StrictlyUnequal, _) => strictly_equal(left, right).map(|equal| !equal),
        (_, Operator::LooselyEqual | Operator::LooselyUnequal, _) if is_same_type() => {
            strictly_equal(left, right).map(|equal| equal == (operator == Operator::LooselyEqual))
        }
        (Value::String(x), _, Value::String(y)) if !x.is_long() && !y.is_long() => compare_numbers(x, operator, y),
        _ => compare_numbers(left.as_number()?, operator, right.as_number()?),
    }
}

#[inline(always)]
pub(super) fn strictly_equal(left: &Value, right: &Value) -> Option<bool> {
    #[inline(never)]
    fn otherwise(left: &Value, right: &Value) -> Option<bool> {
        match (left, right) {
            (Value::String(x), Value::String(y)) => (!x.is_long() || !y.is_long()).then(|| x == y),
            _ => Some(left.strictly_equals(right)),
        }
    }
    match (left, right) {
        (Value::Object(x), Value::Object(y)) => Some(x == y),
        (Value::Integer(x), Value::Integer(y)) => Some(x == y),
        _ => otherwise(left, right),
    }
}

/// ToBoolean, with the commonest types asked for first.
#[inline(always)]
pub(super) fn is_truthy(value: &Value) -> bool {
    #[inline(never)]
    fn otherwise(value: &Value) -> bool {
        value.is_truthy()
    }
    if value.is_word() {
        return matches!(value, Value::True);
    }
    match value {
        Value::Integer(integer) => *integer != 0,
        Value::Object(object) => !object.is_html_dda(),
        _ => otherwise(value),
    }
}

/// One of the commoner answers of `typeof`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Typeof {
    Undefined,
    Boolean,
    Number,
    String,
    Function,
    Object,
}

impl Typeof {
    pub(crate) fn named(name: &JsString) -> Option<Typeof> {
        use Typeof::*;
        let all = [
            ("undefined", Undefined),
            ("boolean", Boolean),
            ("number", Number),
            ("string", String),
            ("function", Function),
            ("object", Object),
        ];
        all.into_iter().find(|(text, _)| name == text).map(|(_, answer)| answer)
    }

    #[inline(always)]
    pub(super) fn is_of(self, value: &Value) -> bool {
        let object = value.as_object().filter(|object| !object.is_html_dda());
        match self {
            Typeof::Undefined => value.equals_null() && !matches!(value, Value::Null),
            Typeof::Boolean => value.as_boolean().is_some(),
            Typeof::Number => value.as_number().is_some(),
            Typeof::String => value.as_string().is_some(),
            Typeof::Function => object.is_some_and(|object| object.is_callable()),
            Typeof::Object => object.map_or(matches!(value, Value::Null), |object| !object.is_callable()),
        }
    }
}

impl Operand for Typeof {
    fn show(self, _: &Code) -> String {
        format!("{self:?}").to_lowercase()
    }
}

#[inline(always)]
pub(super) fn whole(value: &Value) -> Option<i64> {
    match value {
        Value::Integer(integer) => Some(*integer),
        Value::Float(float) => Some(float.get() as i64).filter(|&integer| integer as f64 == float.get()),
        _ => None,
    }
}

/// Where in a table of `count` jumps, whose first is for `lowest`, a `switch` goes for `value`.
#[inline(always)]
pub(super) fn jumps_to_skip(value: &Value, lowest: i32, Count(count): Count) -> usize {
    let place = whole(value).and_then(|it| usize::try_from(it.checked_sub(lowest.into())?).ok());
    place.unwrap_or(usize::MAX).min(count.into())
}
