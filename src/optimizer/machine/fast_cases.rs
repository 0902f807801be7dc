//! The common cases of operators and property access. Each gives `None` where the full operation must decide.

use crate::ground::syntax::tree::BinaryOperator as Operator;
use crate::model::bytecode::{Code, Count, PrivateIndex};
use crate::model::environment::DeclarativeRecord;
use crate::model::execution::ExecutionContext;
use crate::model::machine::outwards;
use crate::model::objects::Object;
use crate::model::types::number::wrap_to_i32;
use crate::model::types::{JsString, PropertyValue, Value, number};
use crate::optimizer::caches::PropertySite;
use crate::optimizer::shortcuts::elements::plain_element;

#[inline(always)]
pub(super) fn record(context: &ExecutionContext, hops: Count) -> Option<&DeclarativeRecord> {
    outwards(context.lexical_environment.as_ref()?, hops)?.declarative()
}

/// What ResolveThisBinding gives in a function, once `this` is initialized.
#[inline]
pub(super) fn shared_this(context: &ExecutionContext) -> Option<Value> {
    context.lexical_environment()?.chain().find(|it| it.has_this_binding())?.as_function()?.this_value()
}

/// `None` for an operator that is not arithmetic.
#[inline(always)]
pub(super) fn number_operation(x: f64, operator: Operator, y: f64) -> Option<f64> {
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
    exact.map(Value::from).or_else(|| number_operation(x as f64, operator, y as f64).map(Value::from))
}

#[inline(always)]
pub(super) fn binary(left: &Value, operator: Operator, right: &Value) -> Option<Value> {
    if let (&Value::Integer(x), &Value::Integer(y)) = (left, right) {
        return integer_operation(x, operator, y).or_else(|| compared(left, operator, right));
    }
    match (left.as_number(), right.as_number(), operator) {
        (Some(x), Some(y), Operator::Add | Operator::Subtract | Operator::Multiply | Operator::Divide) => {
            number_operation(x, operator, y).map(Value::float)
        }
        _ => other_binary(left, operator, right),
    }
}

#[inline(never)]
fn other_binary(left: &Value, operator: Operator, right: &Value) -> Option<Value> {
    if let (Value::String(left), Operator::Add, Value::String(right)) = (left, operator, right) {
        return if left.is_outgrown_with(right) { None } else { left.concat(right).map(Value::String) };
    }
    let numbers = left.as_number().zip(right.as_number());
    numbers
        .and_then(|(x, y)| number_operation(x, operator, y))
        .map(Value::from)
        .or_else(|| compared(left, operator, right))
}

#[inline(never)]
fn compared(left: &Value, operator: Operator, right: &Value) -> Option<Value> {
    compare(left, operator, right).map(Value::from)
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

#[inline(always)]
pub(super) fn compare(left: &Value, operator: Operator, right: &Value) -> Option<bool> {
    match (left, operator, right) {
        (Value::Integer(x), _, Value::Integer(y)) => compare_numbers(x, operator, y),
        (Value::String(x), _, Value::String(y)) if x.is_long() && y.is_long() => None,
        (_, Operator::StrictlyEqual, _) => Some(left.strictly_equals(right)),
        (_, Operator::StrictlyUnequal, _) => Some(!left.strictly_equals(right)),
        _ => compare_numbers(left.as_number()?, operator, right.as_number()?),
    }
}

#[inline(always)]
pub(super) fn get_property(context: &ExecutionContext, code: &Code, base: &Value, site: u32) -> Option<Value> {
    let site = code.notes.properties.get(site as usize)?;
    match base {
        Value::Object(object) => match object.as_array() {
            Some(length) if site.is_length => Some(length.get().into()),
            _ => site.read(object),
        },
        Value::String(string) if site.is_length => Some(string.len().into()),
        Value::String(_) => site.read(&context.realm().intrinsic(&crate::model::builtins::string::PROTOTYPE)),
        _ => None,
    }
}

#[inline(always)]
pub(super) fn private_cache<'a>(
    context: &ExecutionContext,
    code: &'a Code,
    site: PrivateIndex,
) -> Option<&'a PropertySite> {
    code.notes.privates.get(site.0 as usize)?.cache_for(context.private_environment())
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

#[inline(always)]
pub(super) fn index(key: &Value) -> Option<usize> {
    usize::try_from(whole(key)?).ok()
}

#[inline(always)]
pub(super) fn get_element(base: &Value, key: &Value) -> Option<Value> {
    match (base, key) {
        (Value::Object(object), Value::String(name)) => own_value(object, name),
        (Value::Object(object), _) => plain_element(object, index(key)?),
        (Value::String(string), _) => Some(JsString::from_unit(string.flat_units()?.get(index(key)?)?).into()),
        _ => None,
    }
}

#[inline(never)]
fn own_value(object: &Object, name: &JsString) -> Option<Value> {
    (object.as_exotic().is_none() && !name.is_long()).then_some(())?;
    if let PropertyValue::Data(value) = object.stored_property(&name.into())?.value { Some(value) } else { None }
}
