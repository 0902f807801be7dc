//! The common cases of operators and property access. Each gives `None` where the full operation must decide.

use crate::ground::syntax::tree::BinaryOperator as Operator;
use crate::model::builtins::array::has_only_stored_elements;
use crate::model::builtins::array::iterator::{ArrayIterator, NEXT};
use crate::model::bytecode::{Code, Count};
use crate::model::environment::{DeclarativeRecord, Environment};
use crate::model::execution::{ExecutionContext, Mode};
use crate::model::objects::Object;
use crate::model::operations::{
    bitwise_operation, dense_element, is_strictly_equal, number_operation, overwrite_dense_element,
};
use crate::model::types::{JsString, PropertyValue, Value};

#[inline(always)]
pub(super) fn outwards(innermost: &Environment, hops: Count) -> Option<&Environment> {
    (0..hops.0).try_fold(innermost, |environment, _| environment.outer())
}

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
        (_, Operator::StrictlyEqual, _) => Some(is_strictly_equal(left, right)),
        (_, Operator::StrictlyUnequal, _) => Some(!is_strictly_equal(left, right)),
        _ => compare_numbers(left.as_number()?, operator, right.as_number()?),
    }
}

#[inline(always)]
pub(super) fn get_property(context: &ExecutionContext, code: &Code, base: &Value, site: u32) -> Option<Value> {
    let site = &code.properties[site as usize];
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
pub(super) fn whole(value: &Value) -> Option<i64> {
    match value {
        Value::Integer(integer) => Some(*integer),
        Value::Float(float) => Some(float.get() as i64).filter(|&integer| integer as f64 == float.get()),
        _ => None,
    }
}

#[inline(always)]
pub(super) fn index(key: &Value) -> Option<usize> {
    usize::try_from(whole(key)?).ok()
}

#[inline(always)]
pub(super) fn get_element(base: &Value, key: &Value) -> Option<Value> {
    match (base, key) {
        (Value::Object(object), Value::String(name)) => own_value(object, name),
        (Value::Object(object), _) => dense_element(object, index(key)? as u64),
        (Value::String(string), _) => Some(JsString::from_unit(string.flat_units()?.get(index(key)?)?).into()),
        _ => None,
    }
}

#[inline(never)]
fn own_value(object: &Object, name: &JsString) -> Option<Value> {
    (object.as_exotic().is_none() && !name.is_long()).then_some(())?;
    if let PropertyValue::Data(value) = object.stored_property(&name.into())?.value { Some(value) } else { None }
}

/// The next value of an Iterator Record, in its three registers, that goes over a dense array in the usual way.
#[inline(never)]
pub(super) fn next_element(context: &ExecutionContext, record: &[Value]) -> Option<Value> {
    let [Value::Object(iterator), Value::Object(next), Value::False, ..] = record else { return None };
    // Literal code calls `next`, so that its context shows.
    context.code.as_ref().filter(|code| code.mode == Mode::Optimized)?;
    let iterator = iterator.slots::<ArrayIterator>()?;
    context.realm().is_intrinsic(next, &NEXT).then(|| iterator.step_if_dense())?
}

#[inline(always)]
pub(super) fn set_element(object: &Object, index: usize, value: &Value) -> Option<()> {
    if let Some(exotic) = object.as_exotic() {
        return exotic.poke_element(index, value).then_some(());
    }
    if overwrite_dense_element(object, index, value) { Some(()) } else { add_element(object, index, value) }
}

/// Fills a hole of an array, or appends to it, if no prototype could have a say and no timeline is watching.
#[inline(never)]
fn add_element(array: &Object, index: usize, value: &Value) -> Option<()> {
    let length = array.as_growable_array().filter(|_| !array.0.is_recorded())?;
    has_only_stored_elements(array).then_some(())?;
    array.0.storage.borrow_mut().elements.edit_dense(|elements| {
        // Whether a long array should grow, or turn sparse, is for the full operation to decide.
        if index == elements.len() && (index < elements.capacity() || index < 64) {
            elements.push_back(None);
        }
        *elements.get_mut(index)? = Some(value.clone());
        length.set(length.get().max(index as u32 + 1));
        Some(())
    })?
}
