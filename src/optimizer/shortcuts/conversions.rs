//! Conversions of values that need none.

use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::types::{Completion, PropertyKey, Units, Value};

#[inline(always)]
pub(crate) fn property_key(_: &Agent, value: &Value) -> Option<Completion<PropertyKey>> {
    match value {
        Value::Integer(index @ 0..) => Some(Ok(index.cast_unsigned().into())),
        Value::String(string) => Some(Ok(string.into())),
        _ => None,
    }
}

/// What each of Math's roundings gives for an integer.
#[inline(always)]
pub(crate) fn already_an_integer(_: &Agent, value: &Value) -> Option<Completion<Value>> {
    if let Value::Integer(integer) = *value { Some(Ok(Value::Integer(integer))) } else { None }
}

/// What `read` finds at a position of a string, for `charAt` and its kin.
#[inline(always)]
pub(crate) fn read_string_at<T>(
    _: &Agent,
    arguments: &Arguments<'_>,
    read: impl Fn(Units<'_>, usize) -> Option<T>,
) -> Option<Completion<Option<T>>> {
    let (Value::String(string), Value::Integer(position)) = (arguments.this, &arguments[0]) else { return None };
    Some(Ok(usize::try_from(*position).ok().and_then(|position| read(string.units(), position))))
}

/// CanonicalNumericIndexString, for a key that starts as no Number does.
#[inline]
pub(crate) fn no_numeral(_: &Agent, key: &PropertyKey) -> Option<Completion<Option<f64>>> {
    let PropertyKey::Name(name) = key else { return None };
    let may_be_numeral = |first: u16| matches!(u8::try_from(first), Ok(b'0'..=b'9' | b'-' | b'I' | b'N'));
    (!name.units().get(0).is_some_and(may_be_numeral)).then_some(Ok(None))
}
