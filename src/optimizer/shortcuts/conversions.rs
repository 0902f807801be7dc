//! Conversions of values that need none.

use crate::model::execution::Agent;
use crate::model::types::{Completion, PropertyKey, Value};

#[inline(always)]
pub(crate) fn property_key(_: &Agent, value: &Value) -> Option<Completion<PropertyKey>> {
    match value {
        Value::Integer(index @ 0..) => Some(Ok(index.cast_unsigned().into())),
        Value::String(string) => Some(Ok(string.into())),
        _ => None,
    }
}

/// CanonicalNumericIndexString, for a key that starts as no Number does.
#[inline]
pub(crate) fn no_numeral(_: &Agent, key: &PropertyKey) -> Option<Completion<Option<f64>>> {
    let PropertyKey::Name(name) = key else { return None };
    let may_be_numeral = |first: u16| matches!(u8::try_from(first), Ok(b'0'..=b'9' | b'-' | b'I' | b'N'));
    (!name.units().get(0).is_some_and(may_be_numeral)).then_some(Ok(None))
}
