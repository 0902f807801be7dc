//! Finding one string in another, in linear time.

use memchr::{memchr, memmem};

use super::{burn_units, this_string, to_end_position, to_position};
use crate::model::builtins::regexp::is_reg_exp;
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::operations::{to_number, to_string};
use crate::model::types::{Completion, JsString, Units, Value};

/// <https://tc39.es/ecma262/#sec-stringindexof>
#[doc(alias = "StringIndexOf")]
#[inline]
pub(crate) fn string_index_of(
    agent: &Agent,
    string: Units<'_>,
    search: Units<'_>,
    from: usize,
) -> Completion<Option<usize>> {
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

/// <https://tc39.es/ecma262/#sec-stringlastindexof>
#[doc(alias = "StringLastIndexOf")]
fn string_last_index_of(agent: &Agent, string: Units<'_>, search: Units<'_>, from: usize) -> Completion<Option<usize>> {
    let head = string.slice(0..string.len().min(from + search.len()));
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

/// `this` and the first argument as strings, for the methods that refuse a regular expression.
fn this_and_search_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<(JsString, JsString)> {
    let string = this_string(agent, arguments.this)?;
    if is_reg_exp(agent, &arguments[0])? {
        let method = arguments.function.function_name();
        return Err(agent.type_error(format_args!("The first argument of {method} must not be a regular expression")));
    }
    Ok((string, to_string(agent, &arguments[0])?))
}

fn occurs_at(agent: &Agent, string: &JsString, search: &JsString, start: usize) -> Completion<bool> {
    let end = start + search.len();
    burn_units(agent, search.len())?;
    Ok(end <= string.len() && string.units().slice(start..end) == search.units())
}

/// <https://tc39.es/ecma262/#sec-string.prototype.endswith>
pub(super) fn ends_with(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (string, search) = this_and_search_string(agent, arguments)?;
    let end = to_end_position(agent, &arguments[1], string.len())?;
    Ok((search.len() <= end && occurs_at(agent, &string, &search, end - search.len())?).into())
}

/// <https://tc39.es/ecma262/#sec-string.prototype.startswith>
pub(super) fn starts_with(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (string, search) = this_and_search_string(agent, arguments)?;
    let start = to_position(agent, &arguments[1], string.len())?;
    occurs_at(agent, &string, &search, start).map(Value::from)
}

/// <https://tc39.es/ecma262/#sec-string.prototype.includes>
pub(super) fn includes(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (string, search) = this_and_search_string(agent, arguments)?;
    let start = to_position(agent, &arguments[1], string.len())?;
    Ok(string_index_of(agent, string.units(), search.units(), start)?.is_some().into())
}

/// <https://tc39.es/ecma262/#sec-string.prototype.indexof>
pub(super) fn index_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let string = this_string(agent, arguments.this)?;
    let search = to_string(agent, &arguments[0])?;
    let start = to_position(agent, &arguments[1], string.len())?;
    Ok(string_index_of(agent, string.units(), search.units(), start)?.map_or(Value::Integer(-1), Value::from))
}

/// <https://tc39.es/ecma262/#sec-string.prototype.lastindexof>
pub(super) fn last_index_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let string = this_string(agent, arguments.this)?;
    let search = to_string(agent, &arguments[0])?;
    let position = to_number(agent, &arguments[1])?;
    let start = if position.is_nan() { string.len() } else { string.len().min(position as usize) };
    Ok(string_last_index_of(agent, string.units(), search.units(), start)?.map_or(Value::Integer(-1), Value::from))
}
