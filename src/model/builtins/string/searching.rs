//! Finding one string in another, in linear time.

use memchr::{memchr, memmem};

use super::{USE_OF_THIS, burn_units, clamp};
use crate::model::builtins::regexp::is_reg_exp;
use crate::model::events::{builtin, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::operations::{require_object_coercible, to_integer_or_infinity, to_number, to_string};
use crate::model::types::{Abrupt, Completion, JsString, Units, Value};

#[spec(operation, "StringIndexOf", "sec-stringindexof", gives = |index| or_word(index, "not-found"))]
#[inline]
pub(crate) fn string_index_of(
    agent: &Agent,
    string: &JsString,
    search: &JsString,
    from: usize,
) -> Completion<Option<usize>> {
    let (string, search) = (string.units(), search.units());
    if from + search.len() > string.len() {
        return Ok(None);
    }
    let rest = string.slice(from..string.len());
    let found = match (rest, search) {
        (Units::Latin1(rest), Units::Latin1(&[byte])) => memchr(byte, rest),
        (Units::Latin1(rest), Units::Latin1(search)) => memmem::find(rest, search),
        (Units::Utf16(rest), _) => find(agent, rest.iter().copied(), search.iter())?,
        (Units::Latin1(_), _) => find(agent, rest.iter(), search.iter())?,
    };
    burn_units(agent, found.map_or(rest.len(), |found| found + search.len()))?;
    Ok(found.map(|found| from + found))
}

#[spec(operation, "StringLastIndexOf", "sec-stringlastindexof", gives = |index| or_word(index, "not-found"))]
fn string_last_index_of(agent: &Agent, string: &JsString, search: &JsString, from: usize) -> Completion<Option<usize>> {
    let (head, search) = (string.units().slice(0..from + search.len()), search.units());
    let found = match (head, search) {
        (Units::Latin1(head), Units::Latin1(search)) => memmem::rfind(head, search),
        _ => find(agent, head.iter().rev(), search.iter().rev())?.map(|from_end| head.len() - from_end - search.len()),
    };
    burn_units(agent, head.len() - found.unwrap_or(0))?;
    Ok(found)
}

/// The Knuth-Morris-Pratt search, for code units that `memmem` cannot take.
fn find(
    agent: &Agent,
    mut text: impl ExactSizeIterator<Item = u16>,
    search: impl ExactSizeIterator<Item = u16>,
) -> Completion<Option<usize>> {
    if search.len() > text.len() {
        return Ok(None);
    }
    agent.reserve(search.len() * (size_of::<u16>() + size_of::<u32>()))?;
    let search: smallvec::SmallVec<[u16; 16]> = search.collect();
    let search = search.as_slice();
    match *search {
        [] => return Ok(Some(0)),
        [only] => return Ok(text.position(|unit| unit == only)),
        _ => {}
    }
    // For each prefix of `search`, the length of the longest shorter prefix that it ends with.
    let mut borders: smallvec::SmallVec<[u32; 16]> = smallvec::smallvec![0; search.len()];
    let extend = |borders: &[u32], mut matched: usize, unit: u16| {
        while matched > 0 && search[matched] != unit {
            matched = borders[matched - 1] as usize;
        }
        matched + usize::from(search[matched] == unit)
    };
    for end in 1..search.len() {
        borders[end] = extend(&borders, borders[end - 1] as usize, search[end]) as u32;
    }
    let (borders, mut matched) = (borders.as_slice(), 0);
    let last = text.position(|unit| {
        matched = extend(borders, matched, unit);
        matched == search.len()
    });
    Ok(last.map(|last| last + 1 - search.len()))
}

fn refuse_reg_exp(agent: &Agent, arguments: &Arguments<'_>) -> Abrupt {
    let method = arguments.function.function_name();
    agent.type_error(format_args!("The first argument of {method} must not be a regular expression"))
}

fn occurs_at(agent: &Agent, string: &JsString, search: &JsString, start: usize) -> Completion<bool> {
    let end = start + search.len();
    burn_units(agent, search.len())?;
    Ok(end <= string.len() && string.units().slice(start..end) == search.units())
}

#[spec(builtin, "String.prototype.endsWith", "sec-string.prototype.endswith")]
pub(super) fn ends_with(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let string = to_string(agent, arguments.this)?;
    if is_reg_exp(agent, &arguments[0])? {
        return Err(refuse_reg_exp(agent, arguments));
    }
    let search_string = to_string(agent, &arguments[0])?;
    let position =
        if arguments[1].is_undefined() { f64::INFINITY } else { to_integer_or_infinity(agent, &arguments[1])? };
    let end = clamp(position, string.len());
    let Some(start) = end.checked_sub(search_string.len()) else { return Ok(Value::False) };
    occurs_at(agent, &string, &search_string, start).map(Value::from)
}

#[spec(builtin, "String.prototype.startsWith", "sec-string.prototype.startswith")]
pub(super) fn starts_with(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let string = to_string(agent, arguments.this)?;
    if is_reg_exp(agent, &arguments[0])? {
        return Err(refuse_reg_exp(agent, arguments));
    }
    let search_string = to_string(agent, &arguments[0])?;
    let position = if arguments[1].is_undefined() { 0.0 } else { to_integer_or_infinity(agent, &arguments[1])? };
    let start = clamp(position, string.len());
    occurs_at(agent, &string, &search_string, start).map(Value::from)
}

#[spec(builtin, "String.prototype.includes", "sec-string.prototype.includes")]
pub(super) fn includes(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let string = to_string(agent, arguments.this)?;
    if is_reg_exp(agent, &arguments[0])? {
        return Err(refuse_reg_exp(agent, arguments));
    }
    let search_string = to_string(agent, &arguments[0])?;
    let start = clamp(to_integer_or_infinity(agent, &arguments[1])?, string.len());
    Ok(string_index_of(agent, &string, &search_string, start)?.is_some().into())
}

#[spec(builtin, "String.prototype.indexOf", "sec-string.prototype.indexof")]
pub(super) fn index_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let string = to_string(agent, arguments.this)?;
    let search_string = to_string(agent, &arguments[0])?;
    let start = clamp(to_integer_or_infinity(agent, &arguments[1])?, string.len());
    Ok(string_index_of(agent, &string, &search_string, start)?.map_or(Value::Integer(-1), Value::from))
}

#[spec(builtin, "String.prototype.lastIndexOf", "sec-string.prototype.lastindexof")]
pub(super) fn last_index_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let string = to_string(agent, arguments.this)?;
    let search_string = to_string(agent, &arguments[0])?;
    let number = to_number(agent, &arguments[1])?;
    let position = if number.is_nan() { f64::INFINITY } else { to_integer_or_infinity(agent, &Value::float(number))? };
    let Some(last_start) = string.len().checked_sub(search_string.len()) else { return Ok(Value::Integer(-1)) };
    let start = clamp(position, last_start);
    Ok(string_last_index_of(agent, &string, &search_string, start)?.map_or(Value::Integer(-1), Value::from))
}
