//! The methods that are built on `exec`, most of which the methods of strings call.

use smallvec::SmallVec;

use super::CONSTRUCTOR;
use super::accessors::{get_flags, get_flags_text};
use super::execution::{
    advance_last_index, advance_string_index, get_last_index, matched_text, reg_exp_exec, set_last_index,
};
use crate::ground::regexp::Flags;
use crate::model::builtins::growth::append;
use crate::model::builtins::string::cut;
use crate::model::builtins::string::substitution::{Occurrence, Replacer, Splice};
use crate::model::door::shortcut;
use crate::model::execution::Agent;
use crate::model::objects::array::array_of;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{
    MAX_ARGUMENTS, construct, get, get_element, length_of_array_like, require_object, species_constructor,
    to_integer_or_infinity, to_string, to_uint32,
};
use crate::model::types::{Completion, JsString, Value, key};

/// The steps with which each of these methods begins.
pub(super) fn this_and_string<'a>(agent: &mut Agent, arguments: &Arguments<'a>) -> Completion<(&'a Object, JsString)> {
    Ok((require_object(agent, arguments.this)?, to_string(agent, &arguments[0])?))
}

/// <https://tc39.es/ecma262/#sec-regexp.prototype.test>
pub(super) fn test(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (regexp, string) = this_and_string(agent, arguments)?;
    shortcut!(regexps::test(agent, regexp, &string));
    Ok(reg_exp_exec(agent, regexp, &string)?.is_some().into())
}

/// <https://tc39.es/ecma262/#sec-regexp.prototype-%symbol.match%>
pub(super) fn match_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (regexp, string) = this_and_string(agent, arguments)?;
    let flags = get_flags(agent, regexp)?;
    if !flags.global() {
        return Ok(reg_exp_exec(agent, regexp, &string)?.map_or(Value::Null, Value::Object));
    }
    set_last_index(agent, regexp, 0.into())?;
    shortcut!(regexps::match_each(agent, regexp, &string, flags));
    let mut matches = Vec::new();
    while let Some(result) = reg_exp_exec(agent, regexp, &string)? {
        let matched = matched_text(agent, &result)?;
        if matched.is_empty() {
            advance_last_index(agent, regexp, &string, flags)?;
        }
        append(agent, &mut matches, matched.into())?;
    }
    Ok(if matches.is_empty() { Value::Null } else { array_of(agent, matches).into() })
}

/// <https://tc39.es/ecma262/#sec-regexp.prototype-%symbol.replace%>
pub(super) fn replace(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (regexp, string) = this_and_string(agent, arguments)?;
    let replacer = Replacer::new(agent, &arguments[1])?;
    let flags = get_flags(agent, regexp)?;
    if flags.global() {
        set_last_index(agent, regexp, 0.into())?;
    }
    shortcut!(regexps::replace(agent, regexp, &string, flags, &replacer));
    let mut results = Vec::new();
    while (flags.global() || results.is_empty())
        && let Some(result) = reg_exp_exec(agent, regexp, &string)?
    {
        if flags.global() && matched_text(agent, &result)?.is_empty() {
            advance_last_index(agent, regexp, &string, flags)?;
        }
        append(agent, &mut results, result)?;
    }
    let mut splice = Splice::new(&string);
    for result in results {
        let occurrence = read_occurrence(agent, &result, &string)?;
        splice.replace(agent, occurrence, &replacer)?;
    }
    splice.finish(agent)
}

fn read_occurrence(agent: &mut Agent, object: &Object, string: &JsString) -> Completion<Occurrence> {
    let length = length_of_array_like(agent, object)?;
    let matched = matched_text(agent, object)?;
    let index = get(agent, object, key!("index"))?;
    let position = string.len().min(to_integer_or_infinity(agent, &index)? as usize);
    let mut captures = SmallVec::new();
    for group in 1..length {
        if group > MAX_ARGUMENTS {
            return Err(agent.range_error(format_args!("Too many captures: the limit is {MAX_ARGUMENTS}")));
        }
        let capture = get_element(agent, object, group)?;
        captures.push(if capture.is_undefined() { capture } else { to_string(agent, &capture)?.into() });
    }
    Ok(Occurrence { matched, position, captures, named_captures: get(agent, object, key!("groups"))? })
}

/// <https://tc39.es/ecma262/#sec-regexp.prototype-%symbol.search%>
pub(super) fn search(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (regexp, string) = this_and_string(agent, arguments)?;
    let previous_last_index = get(agent, regexp, key!("lastIndex"))?;
    if !previous_last_index.is_same(&0.into()) {
        set_last_index(agent, regexp, 0.into())?;
    }
    let result = reg_exp_exec(agent, regexp, &string)?;
    if !get(agent, regexp, key!("lastIndex"))?.is_same(&previous_last_index) {
        set_last_index(agent, regexp, previous_last_index)?;
    }
    result.map_or(Ok((-1).into()), |result| get(agent, &result, key!("index")))
}

/// <https://tc39.es/ecma262/#sec-regexp.prototype-%symbol.split%>
pub(super) fn split(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (regexp, string) = this_and_string(agent, arguments)?;
    let constructor = species_constructor(agent, regexp, agent.intrinsic(&CONSTRUCTOR))?;
    let flags_text = get_flags_text(agent, regexp)?;
    let flags = Flags::among(flags_text.units());
    let new_flags = if flags.sticky() { flags_text } else { agent.concatenate(&[&flags_text, &"y".into()])? };
    let splitter = construct(agent, &constructor, &[regexp.into(), new_flags.into()], None)?;
    let limit = if arguments[1].is_undefined() { u32::MAX } else { to_uint32(agent, &arguments[1])? } as usize;
    if limit == 0 || string.is_empty() {
        let is_kept = limit > 0 && reg_exp_exec(agent, &splitter, &string)?.is_none();
        return Ok(array_of(agent, is_kept.then_some(string.into())).into());
    }
    shortcut!(regexps::split(agent, &constructor, &splitter, &string, flags, limit));
    let mut parts = Vec::new();
    let (mut last_match_end, mut index) = (0, 0);
    while index < string.len() && parts.len() < limit {
        set_last_index(agent, &splitter, index.into())?;
        let result = reg_exp_exec(agent, &splitter, &string)?;
        let match_end =
            if result.is_some() { get_last_index(agent, &splitter)?.min(string.len() as u64) as usize } else { 0 };
        let Some(result) = result.filter(|_| match_end != last_match_end) else {
            index = advance_string_index(&string, index as u64, flags) as usize;
            continue;
        };
        append(agent, &mut parts, cut(agent, &string, last_match_end..index)?)?;
        append_captures(agent, &mut parts, limit, &result)?;
        (last_match_end, index) = (match_end, match_end);
    }
    if parts.len() < limit {
        parts.push(cut(agent, &string, last_match_end..string.len())?);
    }
    Ok(array_of(agent, parts).into())
}

fn append_captures(agent: &mut Agent, parts: &mut Vec<Value>, limit: usize, result: &Object) -> Completion<()> {
    let room = limit - parts.len();
    let length = if room == 0 { 0 } else { length_of_array_like(agent, result)? };
    (1..length).take(room).try_for_each(|group| {
        let capture = get_element(agent, result, group)?;
        append(agent, parts, capture)
    })
}
