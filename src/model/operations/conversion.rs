//! Type conversion (7.1), apart from that to integers.

use super::{
    big_int, call, get, get_method, if_callable, number, require_big_int_room, string_to_big_int, string_to_number,
};
use crate::model::builtins;
use crate::model::door::shortcut;
use crate::model::events::{operation, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::objects::wrapper::{PrimitiveData, new_string_object};
use crate::model::objects::{Object, ObjectKind};
use crate::model::types::{Abrupt, Completion, JsBigInt, JsString, PropertyKey, Value, WellKnown, key, name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PreferredType {
    /// The text passes none.
    Default,
    String,
    Number,
}

shown_as! {
    PreferredType => |hint| variant_word(hint);
}

#[spec(operation, "ToPrimitive", "sec-toprimitive")]
#[inline(always)]
pub(crate) fn to_primitive(agent: &mut Agent, input: &Value, preferred_type: PreferredType) -> Completion<Value> {
    match input {
        Value::Object(object) => object_to_primitive(agent, input, object, preferred_type),
        _ => Ok(input.clone()),
    }
}

/// Step 1 of ToPrimitive.
fn object_to_primitive(
    agent: &mut Agent,
    input: &Value,
    object: &Object,
    preferred_type: PreferredType,
) -> Completion<Value> {
    if let Some(exotic_to_primitive) = get_method(agent, input, &WellKnown::ToPrimitive.key())? {
        let hint = match preferred_type {
            PreferredType::Default => name!("default"),
            PreferredType::String => name!("string"),
            PreferredType::Number => name!("number"),
        };
        return match call(agent, &exotic_to_primitive, input, &[hint.into()])? {
            Value::Object(_) => Err(agent.type_error("Cannot convert object to primitive value")),
            result => Ok(result),
        };
    }
    let hint = if preferred_type == PreferredType::Default { PreferredType::Number } else { preferred_type };
    ordinary_to_primitive(agent, object, hint)
}

#[spec(operation, "OrdinaryToPrimitive", "sec-ordinarytoprimitive")]
pub(crate) fn ordinary_to_primitive(agent: &mut Agent, object: &Object, hint: PreferredType) -> Completion<Value> {
    let to_string = key!("toString");
    let value_of = key!("valueOf");
    for name in if hint == PreferredType::String { [to_string, value_of] } else { [value_of, to_string] } {
        let method = get(agent, object, name)?;
        if let Some(method) = if_callable(agent, &method) {
            let result = call(agent, method, &object.into(), &[])?;
            if result.as_object().is_none() {
                return Ok(result);
            }
        }
    }
    Err(agent.type_error("Cannot convert object to primitive value"))
}

#[spec(operation, "ToBoolean", "sec-toboolean")]
#[inline(always)]
pub(crate) fn to_boolean(agent: &Agent, value: &Value) -> bool {
    value.is_truthy()
}

/// A Number or a BigInt.
#[spec(operation, "ToNumeric", "sec-tonumeric")]
#[inline(always)]
pub(crate) fn to_numeric(agent: &mut Agent, value: &Value) -> Completion<Value> {
    match to_primitive(agent, value, PreferredType::Number)? {
        bigint @ Value::BigInt(_) => Ok(bigint),
        // A Number stays as it is held.
        number @ (Value::Integer(_) | Value::Float(_)) => to_number(agent, &number).map(|_| number),
        primitive => to_number(agent, &primitive).map(Value::from),
    }
}

#[spec(operation, "ToNumber", "sec-tonumber")]
#[inline(always)]
pub(crate) fn to_number(agent: &mut Agent, value: &Value) -> Completion<f64> {
    value.as_number().map_or_else(|| non_number_to_number(agent, value), Ok)
}

/// ToNumber from step 2.
fn non_number_to_number(agent: &mut Agent, value: &Value) -> Completion<f64> {
    match value {
        Value::Symbol(_) | Value::BigInt(_) => {
            Err(agent.type_error(format_args!("Cannot convert {value} to a number")))
        }
        Value::Undefined => Ok(f64::NAN),
        Value::Null | Value::False => Ok(0.0),
        Value::True => Ok(1.0),
        Value::String(string) => Ok(string_to_number(agent, string)),
        _ => {
            let primitive = to_primitive(agent, value, PreferredType::Number)?;
            to_number(agent, &primitive)
        }
    }
}

#[spec(operation, "ToBigInt", "sec-tobigint")]
pub(crate) fn to_big_int(agent: &mut Agent, value: &Value) -> Completion<JsBigInt> {
    let primitive = to_primitive(agent, value, PreferredType::Number)?;
    let message = format_args!("Cannot convert {primitive} to a BigInt");
    match &primitive {
        Value::BigInt(bigint) => Ok(bigint.clone()),
        Value::False => Ok(num_bigint::BigInt::ZERO.into()),
        Value::True => Ok(num_bigint::BigInt::from(1).into()),
        Value::String(string) => {
            let bigint = string_to_big_int(agent, string).ok_or_else(|| agent.syntax_error(message))?;
            require_big_int_room(agent, bigint.bits()).map(|()| bigint.into())
        }
        _ => Err(agent.type_error(message)),
    }
}

#[spec(operation, "ToString", "sec-tostring")]
#[inline]
pub(crate) fn to_string(agent: &mut Agent, value: &Value) -> Completion<JsString> {
    value.as_string().map_or_else(|| non_string_to_string(agent, value), |string| Ok(string.clone()))
}

/// ToString from step 2.
fn non_string_to_string(agent: &mut Agent, value: &Value) -> Completion<JsString> {
    Ok(match value {
        Value::Symbol(symbol) => return Err(agent.type_error(format_args!("Cannot convert {symbol} to a string"))),
        Value::Undefined => name!("undefined").into(),
        Value::Null => name!("null").into(),
        Value::True => name!("true").into(),
        Value::False => name!("false").into(),
        Value::Integer(integer) => number::to_string(agent, *integer as f64, 10),
        Value::Float(float) => number::to_string(agent, float.get(), 10),
        Value::BigInt(bigint) => big_int::to_string(agent, bigint, 10)?,
        _ => {
            let primitive = to_primitive(agent, value, PreferredType::String)?;
            to_string(agent, &primitive)?
        }
    })
}

/// ToString of an index, as a key. A key holds such a string as its number, so no digits are written.
#[spec(operation, "ToString", "sec-tostring")]
#[inline(always)]
pub(crate) fn index_to_string(agent: &Agent, index: u64) -> PropertyKey {
    digits_of_index(agent, index)
}

#[spec(operation, "Number::toString"(index, 10), "sec-numeric-types-number-tostring")]
#[inline(always)]
fn digits_of_index(agent: &Agent, index: u64) -> PropertyKey {
    index.into()
}

#[spec(operation, "ToObject", "sec-toobject")]
#[inline]
pub(crate) fn to_object(agent: &Agent, value: &Value) -> Completion<Object> {
    match value {
        Value::Object(object) => Ok(object.clone()),
        _ => wrap(agent, value, || agent.ids.next_object()).ok_or_else(|| not_coercible(agent, value)),
    }
}

/// ToObject of what a property is read from. No program gets hold of that wrapper, so it takes no id, and leaves no gap
/// in a state's numbers. `refuse` makes the TypeError.
#[spec(operation, "ToObject"(value), "sec-toobject")]
#[inline(always)]
pub(crate) fn to_unseen_object(
    agent: &Agent,
    value: &Value,
    refuse: impl FnOnce(&Agent, &Value) -> Abrupt,
) -> Completion<Object> {
    match value {
        Value::Object(object) => Ok(object.clone()),
        _ => wrap(agent, value, || 0).ok_or_else(|| refuse(agent, value)),
    }
}

pub(super) fn not_coercible(agent: &Agent, value: &Value) -> Abrupt {
    agent.type_error(format_args!("Cannot convert {value} to an object"))
}

/// `None` for undefined and null.
#[inline(never)]
fn wrap(agent: &Agent, value: &Value, id: impl FnOnce() -> u32) -> Option<Object> {
    let prototype = prototype_of_primitive(agent, value)?;
    Some(match value {
        Value::String(string) => new_string_object(id(), string.clone(), prototype),
        _ => Object::with_id(id(), Some(prototype), ObjectKind::slots(PrimitiveData(value.clone()))),
    })
}

/// What the wrapper of `value` would inherit from, if it is a primitive that has one.
#[inline]
pub(crate) fn prototype_of_primitive(agent: &Agent, value: &Value) -> Option<Object> {
    Some(agent.intrinsic(match value {
        Value::Undefined | Value::Null | Value::Object(_) => return None,
        Value::False | Value::True => &builtins::boolean::PROTOTYPE,
        Value::Integer(_) | Value::Float(_) => &builtins::number::PROTOTYPE,
        Value::String(_) => &builtins::string::PROTOTYPE,
        Value::Symbol(_) => &builtins::symbol::PROTOTYPE,
        Value::BigInt(_) => &builtins::bigint::PROTOTYPE,
    }))
}

#[spec(operation, "ToPropertyKey", "sec-topropertykey")]
#[inline]
pub(crate) fn to_property_key(agent: &mut Agent, value: &Value) -> Completion<PropertyKey> {
    shortcut!(conversions::property_key(agent, value));
    match to_primitive(agent, value, PreferredType::String)? {
        Value::Symbol(symbol) => Ok(symbol.into()),
        Value::Integer(index @ 0..) => Ok(index_to_string(agent, index.cast_unsigned())),
        key => Ok((&to_string(agent, &key)?).into()),
    }
}

/// The Number that a key spells, if the key is exactly how that Number prints. It takes no symbol.
#[spec(operation, "CanonicalNumericIndexString", "sec-canonicalnumericindexstring")]
#[inline]
pub(crate) fn canonical_numeric_index_string(agent: &mut Agent, key: &PropertyKey) -> Completion<Option<f64>> {
    match key {
        // It is held as its number, so there is nothing to convert.
        PropertyKey::Index(index) => Ok(Some((*index).into())),
        _ if key == key!("-0") => Ok(Some(-0.0)),
        _ => {
            shortcut!(conversions::no_numeral(agent, key));
            let n = to_number(agent, &key.into())?;
            Ok((PropertyKey::from(&to_string(agent, &n.into())?) == *key).then_some(n))
        }
    }
}
