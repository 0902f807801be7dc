//! The methods that are built on `exec`, most of which the methods of strings call.

use super::CONSTRUCTOR;
use super::accessors::{get_flags, get_flags_text};
use super::execution::{
    advance_last_index, advance_string_index, get_last_index, matched_text, reg_exp_exec, set_last_index,
};
use crate::ground::regexp::Flags;
use crate::model::builtins::string::cut;
use crate::model::door::shortcut;
use crate::model::events::{builtin, spec};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::objects::array::array_create;
use crate::model::operations::{
    construct, create_data_property_or_throw, create_element, get, get_element, length_of_array_like, require_object,
    same_value, species_constructor, to_string, to_uint32,
};
use crate::model::types::{Completion, PropertyKey, Value, key};

#[spec(builtin, "RegExp.prototype.test", "sec-regexp.prototype.test")]
pub(super) fn test(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let regexp = require_object(agent, arguments.this)?;
    let string = to_string(agent, &arguments[0])?;
    shortcut!(regexps::test(agent, regexp, &string));
    Ok(reg_exp_exec(agent, regexp, &string)?.is_some().into())
}

#[spec(builtin, "RegExp.prototype [ %Symbol.match% ]", "sec-regexp.prototype-%symbol.match%")]
pub(super) fn match_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let regexp = require_object(agent, arguments.this)?;
    let string = to_string(agent, &arguments[0])?;
    let flags = get_flags(agent, regexp)?;
    if !flags.global() {
        return Ok(reg_exp_exec(agent, regexp, &string)?.map_or(Value::Null, Value::Object));
    }
    set_last_index(agent, regexp, 0.into())?;
    shortcut!(regexps::match_each(agent, regexp, &string, flags));
    let array = array_create(agent, 0, None)?;
    let mut match_count = 0;
    while let Some(result) = reg_exp_exec(agent, regexp, &string)? {
        let matched = matched_text(agent, &result)?;
        create_element(agent, &array, match_count, matched.clone().into())?;
        if matched.is_empty() {
            advance_last_index(agent, regexp, &string, flags)?;
        }
        match_count += 1;
    }
    Ok(if match_count == 0 { Value::Null } else { array.into() })
}

#[spec(builtin, "RegExp.prototype [ %Symbol.search% ]", "sec-regexp.prototype-%symbol.search%")]
pub(super) fn search(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let regexp = require_object(agent, arguments.this)?;
    let string = to_string(agent, &arguments[0])?;
    let previous_last_index = get(agent, regexp, key!("lastIndex"))?;
    if !previous_last_index.is_same(&0.into()) {
        set_last_index(agent, regexp, 0.into())?;
    }
    let result = reg_exp_exec(agent, regexp, &string)?;
    let current_last_index = get(agent, regexp, key!("lastIndex"))?;
    if !same_value(agent, &current_last_index, &previous_last_index) {
        set_last_index(agent, regexp, previous_last_index)?;
    }
    result.map_or(Ok((-1).into()), |result| get(agent, &result, key!("index")))
}

#[spec(builtin, "RegExp.prototype [ %Symbol.split% ]", "sec-regexp.prototype-%symbol.split%")]
pub(super) fn split(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let regexp = require_object(agent, arguments.this)?;
    let string = to_string(agent, &arguments[0])?;
    let constructor = species_constructor(agent, regexp, agent.intrinsic(&CONSTRUCTOR))?;
    let flags_text = get_flags_text(agent, regexp)?;
    let flags = Flags::among(flags_text.units());
    let new_flags = if flags.sticky() { flags_text } else { agent.concatenate(&[&flags_text, &"y".into()])? };
    let splitter = construct(agent, &constructor, &[regexp.into(), new_flags.into()], None)?;
    shortcut!(regexps::split(agent, &constructor, &splitter, &string, flags, &arguments[1]));
    let array = array_create(agent, 0, None)?;
    let mut length = 0;
    let limit = u64::from(if arguments[1].is_undefined() { u32::MAX } else { to_uint32(agent, &arguments[1])? });
    if limit == 0 {
        return Ok(array.into());
    }
    if string.is_empty() {
        if reg_exp_exec(agent, &splitter, &string)?.is_none() {
            create_data_property_or_throw(agent, &array, &PropertyKey::Index(0), string.into())?;
        }
        return Ok(array.into());
    }
    let (size, unicode_matching) = (string.len(), flags.has_either_unicode_flag());
    let (mut last_match_end, mut search_index) = (0, 0);
    while search_index < size {
        set_last_index(agent, &splitter, search_index.into())?;
        if let Some(result) = reg_exp_exec(agent, &splitter, &string)?
            && let match_end = get_last_index(agent, &splitter)?.min(size as u64) as usize
            && match_end != last_match_end
        {
            let substring = cut(agent, &string, last_match_end..search_index)?;
            create_element(agent, &array, length, substring.into())?;
            length += 1;
            if length == limit {
                return Ok(array.into());
            }
            last_match_end = match_end;
            for capture_index in 1..length_of_array_like(agent, &result)? {
                let capture = get_element(agent, &result, capture_index)?;
                create_element(agent, &array, length, capture)?;
                length += 1;
                if length == limit {
                    return Ok(array.into());
                }
            }
            search_index = last_match_end;
        } else {
            search_index = advance_string_index(agent, &string, search_index as u64, unicode_matching) as usize;
        }
    }
    let substring = cut(agent, &string, last_match_end..size)?;
    create_element(agent, &array, length, substring.into())?;
    Ok(array.into())
}
