//! Type conversion (7.1).

use num_traits::Zero;

use super::{get, get_method, string_to_big_int, string_to_number};
use crate::model::builtins;
use crate::model::door::shortcut;
use crate::model::events::{operation, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::objects::wrapper::{PrimitiveData, string_create};
use crate::model::objects::{Object, ObjectKind};
use crate::model::types::number::MAX_SAFE_INTEGER;
use crate::model::types::{Completion, JsBigInt, JsString, PropertyKey, Value, WellKnown, key, name, number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PreferredType {
    Default,
    String,
    Number,
}

#[spec(operation, "ToPrimitive", "sec-toprimitive")]
pub(crate) fn to_primitive(agent: &mut Agent, input: &Value, preferred_type: PreferredType) -> Completion<Value> {
    let Value::Object(object) = input else { return Ok(input.clone()) };
    let Some(exotic_to_primitive) = get_method(agent, input, &WellKnown::ToPrimitive.key())? else {
        return ordinary_to_primitive(agent, object, preferred_type);
    };
    let hint = match preferred_type {
        PreferredType::Default => name!("default"),
        PreferredType::String => name!("string"),
        PreferredType::Number => name!("number"),
    };
    match exotic_to_primitive.call(agent, input, &[hint.into()])? {
        Value::Object(_) => Err(agent.type_error("Cannot convert object to primitive value")),
        primitive => Ok(primitive),
    }
}

#[spec(operation, "OrdinaryToPrimitive", "sec-ordinarytoprimitive")]
pub(crate) fn ordinary_to_primitive(agent: &mut Agent, object: &Object, hint: PreferredType) -> Completion<Value> {
    let to_string = key!("toString");
    let value_of = key!("valueOf");
    for name in if hint == PreferredType::String { [to_string, value_of] } else { [value_of, to_string] } {
        if let Some(method) = get(agent, object, name)?.as_callable() {
            let result = method.call(agent, &object.into(), &[])?;
            if result.as_object().is_none() {
                return Ok(result);
            }
        }
    }
    Err(agent.type_error("Cannot convert object to primitive value"))
}

/// <https://tc39.es/ecma262/#sec-toboolean>
#[doc(alias = "ToBoolean")]
#[inline]
pub(crate) fn to_boolean(value: &Value) -> bool {
    match value {
        Value::Undefined | Value::Null | Value::False => false,
        Value::True | Value::Symbol(_) => true,
        Value::Integer(integer) => *integer != 0,
        Value::Float(float) => float.get() != 0.0 && !float.get().is_nan(),
        Value::String(string) => !string.is_empty(),
        Value::BigInt(bigint) => !bigint.is_zero(),
        Value::Object(object) => !object.is_html_dda(),
    }
}

/// A Number or a BigInt.
#[spec(operation, "ToNumeric", "sec-tonumeric")]
pub(crate) fn to_numeric(agent: &mut Agent, value: &Value) -> Completion<Value> {
    match to_primitive(agent, value, PreferredType::Number)? {
        numeric @ (Value::Integer(_) | Value::Float(_) | Value::BigInt(_)) => Ok(numeric),
        primitive => to_number(agent, &primitive).map(Value::from),
    }
}

#[spec(operation, "ToNumber", "sec-tonumber")]
#[inline]
pub(crate) fn to_number(agent: &mut Agent, value: &Value) -> Completion<f64> {
    fn convert(agent: &mut Agent, value: &Value) -> Completion<f64> {
        match &to_primitive(agent, value, PreferredType::Number)? {
            Value::Integer(integer) => Ok(*integer as f64),
            Value::Float(float) => Ok(float.get()),
            Value::Undefined => Ok(f64::NAN),
            Value::Null | Value::False => Ok(0.0),
            Value::True => Ok(1.0),
            Value::String(string) => Ok(string_to_number(string.units())),
            other => Err(agent.type_error(format_args!("Cannot convert {other} to a number"))),
        }
    }
    value.as_number().map_or_else(|| convert(agent, value), Ok)
}

#[spec(operation, "ToIntegerOrInfinity", "sec-tointegerorinfinity")]
#[inline]
pub(crate) fn to_integer_or_infinity(agent: &mut Agent, value: &Value) -> Completion<f64> {
    shortcut!(conversions::integer(agent, value));
    let number = to_number(agent, value)?;
    // Adding zero turns -0 into +0.
    Ok(if number.is_nan() { 0.0 } else { number.trunc() + 0.0 })
}

/// The narrower conversions are casts of this one.
#[spec(operation, "ToInt32", "sec-toint32")]
#[inline]
pub(crate) fn to_int32(agent: &mut Agent, value: &Value) -> Completion<i32> {
    to_number(agent, value).map(number::wrap_to_i32)
}

#[spec(operation, "ToUint32", "sec-touint32")]
#[inline]
pub(crate) fn to_uint32(agent: &mut Agent, value: &Value) -> Completion<u32> {
    to_int32(agent, value).map(i32::cast_unsigned)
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
            let bigint = string_to_big_int(string.units()).ok_or_else(|| agent.syntax_error(message))?;
            super::require_big_int_room(agent, bigint.bits()).map(|()| bigint.into())
        }
        _ => Err(agent.type_error(message)),
    }
}

#[spec(operation, "ToString", "sec-tostring")]
pub(crate) fn to_string(agent: &mut Agent, value: &Value) -> Completion<JsString> {
    Ok(match value {
        Value::String(string) => string.clone(),
        Value::Symbol(symbol) => return Err(agent.type_error(format_args!("Cannot convert {symbol} to a string"))),
        Value::Undefined => name!("undefined").into(),
        Value::Null => name!("null").into(),
        Value::False => name!("false").into(),
        Value::True => name!("true").into(),
        Value::Integer(integer) => itoa::Buffer::new().format(*integer).into(),
        Value::Float(float) => number::to_string(float.get()),
        Value::BigInt(bigint) => {
            agent.burn(bigint.bits() / 8)?;
            bigint.to_string().into()
        }
        Value::Object(_) => {
            let primitive = to_primitive(agent, value, PreferredType::String)?;
            return to_string(agent, &primitive);
        }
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

#[spec(operation, "ToObject", "sec-toobject")]
#[inline]
pub(crate) fn to_object(agent: &Agent, value: &Value) -> Completion<Object> {
    value.as_object().map_or_else(|| wrap(agent, value, || agent.ids.next_object()), |object| Ok(object.clone()))
}

/// ToObject, for a wrapper that no program will get hold of. It takes no id, so it leaves no gap in a state's numbers.
pub(super) fn to_unseen_object(agent: &Agent, value: &Value) -> Completion<Object> {
    value.as_object().map_or_else(|| wrap(agent, value, || 0), |object| Ok(object.clone()))
}

fn wrap(agent: &Agent, value: &Value, id: impl FnOnce() -> u32) -> Completion<Object> {
    match (value, prototype_of_primitive(agent, value)) {
        (_, None) => Err(agent.type_error(format_args!("Cannot convert {value} to an object"))),
        (Value::String(string), Some(prototype)) => Ok(string_create(id(), string.clone(), prototype)),
        (_, prototype) => Ok(Object::with_id(id(), prototype, ObjectKind::slots(PrimitiveData(value.clone())))),
    }
}

#[spec(operation, "ToPropertyKey", "sec-topropertykey")]
#[inline]
pub(crate) fn to_property_key(agent: &mut Agent, value: &Value) -> Completion<PropertyKey> {
    shortcut!(conversions::property_key(agent, value));
    match to_primitive(agent, value, PreferredType::String)? {
        Value::Symbol(symbol) => Ok(symbol.into()),
        primitive => Ok((&to_string(agent, &primitive)?).into()),
    }
}

#[spec(operation, "ToLength", "sec-tolength")]
pub(crate) fn to_length(agent: &mut Agent, value: &Value) -> Completion<u64> {
    Ok(to_integer_or_infinity(agent, value)?.clamp(0.0, MAX_SAFE_INTEGER as f64) as u64)
}

#[spec(operation, "ToIndex", "sec-toindex")]
pub(crate) fn to_index(agent: &mut Agent, value: &Value) -> Completion<u64> {
    let integer = to_integer_or_infinity(agent, value)?;
    if !(0.0..=MAX_SAFE_INTEGER as f64).contains(&integer) {
        return Err(agent.range_error(format_args!("{value} is not a valid index or size")));
    }
    Ok(integer as u64)
}

shown_as! {
    PreferredType => |hint| variant_word(hint);
}
