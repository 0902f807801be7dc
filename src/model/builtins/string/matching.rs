//! The methods that hand their work to a pattern object, if they are given one.

use super::searching::string_index_of;
use super::substitution::{Replacer, Splice, get_substitution};
use super::{USE_OF_THIS, cut};
use crate::ground::regexp::Flags;
use crate::model::builtins::growth::append;
use crate::model::builtins::regexp::{is_reg_exp, reg_exp_create};
use crate::model::door::shortcut;
use crate::model::events::{builtin, spec};
use crate::model::execution::Agent;
use crate::model::objects::array::create_array_from_list;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{call, get, get_method, invoke, require_object_coercible, to_string, to_uint32};
use crate::model::types::{Completion, JsString, Value, WellKnown, key, name};

/// Step 3.b of `matchAll` and of `replaceAll`.
fn require_global_flag(agent: &mut Agent, regexp: &Object, method: &Object) -> Completion<()> {
    shortcut!(regexps::is_plainly_global(agent, regexp));
    let flags = get(agent, regexp, key!("flags"))?;
    require_object_coercible(agent, &flags, "use a regular expression whose flags are")?;
    if !Flags::among(to_string(agent, &flags)?.units()).global() {
        let method = method.function_name();
        return Err(agent.type_error(format_args!("{method} needs a regular expression with the g flag")));
    }
    Ok(())
}

#[spec(builtin, "String.prototype.match", "sec-string.prototype.match")]
pub(super) fn match_pattern(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let pattern = &arguments[0];
    if pattern.as_object().is_some()
        && let Some(matcher) = get_method(agent, pattern, &WellKnown::Match.key())?
    {
        return call(agent, &matcher, pattern, std::slice::from_ref(arguments.this));
    }
    let string = to_string(agent, arguments.this)?;
    let regexp = reg_exp_create(agent, pattern, Value::UNDEFINED)?;
    invoke(agent, &regexp.into(), &WellKnown::Match.key(), &[string.into()])
}

#[spec(builtin, "String.prototype.matchAll", "sec-string.prototype.matchall")]
pub(super) fn match_all(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let pattern = &arguments[0];
    if let Value::Object(object) = pattern {
        if is_reg_exp(agent, pattern)? {
            require_global_flag(agent, object, arguments.function)?;
        }
        if let Some(matcher) = get_method(agent, pattern, &WellKnown::MatchAll.key())? {
            return call(agent, &matcher, pattern, std::slice::from_ref(arguments.this));
        }
    }
    let string = to_string(agent, arguments.this)?;
    let regexp = reg_exp_create(agent, pattern, &name!("g").into())?;
    invoke(agent, &regexp.into(), &WellKnown::MatchAll.key(), &[string.into()])
}

#[spec(builtin, "String.prototype.search", "sec-string.prototype.search")]
pub(super) fn search(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let pattern = &arguments[0];
    if pattern.as_object().is_some()
        && let Some(searcher) = get_method(agent, pattern, &WellKnown::Search.key())?
    {
        return call(agent, &searcher, pattern, std::slice::from_ref(arguments.this));
    }
    let string = to_string(agent, arguments.this)?;
    let regexp = reg_exp_create(agent, pattern, Value::UNDEFINED)?;
    invoke(agent, &regexp.into(), &WellKnown::Search.key(), &[string.into()])
}

#[spec(builtin, "String.prototype.replace", "sec-string.prototype.replace")]
pub(super) fn replace(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let search_value = &arguments[0];
    if search_value.as_object().is_some()
        && let Some(replacer) = get_method(agent, search_value, &WellKnown::Replace.key())?
    {
        return call(agent, &replacer, search_value, &[arguments.this.clone(), arguments[1].clone()]);
    }
    let string = to_string(agent, arguments.this)?;
    let search_string = to_string(agent, search_value)?;
    let replace_value = Replacer::new(agent, &arguments[1])?;
    let Some(position) = string_index_of(agent, &string, &search_string, 0)? else { return Ok(string.into()) };
    let replacement = replacement_at(agent, &replace_value, &search_string, position, &string)?;
    let mut result = Splice::new(&string);
    result.put(agent, position..position + search_string.len(), replacement.units())?;
    result.finish(agent)
}

#[spec(builtin, "String.prototype.replaceAll", "sec-string.prototype.replaceall")]
pub(super) fn replace_all(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let search_value = &arguments[0];
    if let Value::Object(object) = search_value {
        if is_reg_exp(agent, search_value)? {
            require_global_flag(agent, object, arguments.function)?;
        }
        if let Some(replacer) = get_method(agent, search_value, &WellKnown::Replace.key())? {
            return call(agent, &replacer, search_value, &[arguments.this.clone(), arguments[1].clone()]);
        }
    }
    let string = to_string(agent, arguments.this)?;
    let search_string = to_string(agent, search_value)?;
    let replace_value = Replacer::new(agent, &arguments[1])?;
    shortcut!(strings::replace_all_verbatim(agent, &string, &search_string, &replace_value));
    let advance_by = search_string.len().max(1);
    let mut match_positions = Vec::new();
    let mut next = string_index_of(agent, &string, &search_string, 0)?;
    while let Some(position) = next {
        agent.burn(1)?;
        append(agent, &mut match_positions, position)?;
        next = string_index_of(agent, &string, &search_string, position + advance_by)?;
    }
    let mut result = Splice::new(&string);
    for position in match_positions {
        let replacement = replacement_at(agent, &replace_value, &search_string, position, &string)?;
        result.put(agent, position..position + search_string.len(), replacement.units())?;
    }
    result.finish(agent)
}

/// Steps 13 and 14 of `replace`, which are steps 15.b and 15.c of `replaceAll`.
fn replacement_at(
    agent: &mut Agent,
    replace_value: &Replacer,
    search_string: &JsString,
    position: usize,
    string: &JsString,
) -> Completion<JsString> {
    match replace_value {
        Replacer::Function(function) => {
            let passed = [search_string.clone().into(), position.into(), string.clone().into()];
            let replacement = call(agent, function, Value::UNDEFINED, &passed)?;
            to_string(agent, &replacement)
        }
        Replacer::Template(template) => get_substitution(agent, search_string, string, position, &[], None, template),
    }
}

#[spec(builtin, "String.prototype.split", "sec-string.prototype.split")]
pub(super) fn split(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let separator = &arguments[0];
    if separator.as_object().is_some()
        && let Some(splitter) = get_method(agent, separator, &WellKnown::Split.key())?
    {
        return call(agent, &splitter, separator, &[arguments.this.clone(), arguments[1].clone()]);
    }
    let string = to_string(agent, arguments.this)?;
    let limit = if arguments[1].is_undefined() { u32::MAX } else { to_uint32(agent, &arguments[1])? } as usize;
    let separator_string = to_string(agent, separator)?;
    if limit == 0 {
        return Ok(create_array_from_list(agent, []).into());
    }
    if separator.is_undefined() {
        return Ok(create_array_from_list(agent, [string.into()]).into());
    }
    if separator_string.is_empty() {
        let mut code_units = Vec::new();
        for unit in string.units().iter().take(limit) {
            agent.burn(1)?;
            append(agent, &mut code_units, JsString::from_unit(unit).into())?;
        }
        return Ok(create_array_from_list(agent, code_units).into());
    }
    if string.is_empty() {
        return Ok(create_array_from_list(agent, [string.into()]).into());
    }
    let mut substrings = Vec::new();
    let mut search_start = 0;
    while let Some(match_index) = string_index_of(agent, &string, &separator_string, search_start)? {
        agent.burn(1)?;
        append(agent, &mut substrings, cut(agent, &string, search_start..match_index)?.into())?;
        if substrings.len() == limit {
            return Ok(create_array_from_list(agent, substrings).into());
        }
        search_start = match_index + separator_string.len();
    }
    append(agent, &mut substrings, cut(agent, &string, search_start..string.len())?.into())?;
    Ok(create_array_from_list(agent, substrings).into())
}
