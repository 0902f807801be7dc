//! The methods that hand their work to a pattern object, if they are given one.

use super::searching::string_index_of;
use super::substitution::{Occurrence, Replacer, Splice};
use super::{cut, require_this};
use crate::model::builtins::growth::append;
use crate::model::builtins::regexp::{get_flags, is_reg_exp, reg_exp_create};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::objects::array::array_of;
use crate::model::operations::{get_method, invoke, to_string, to_uint32};
use crate::model::types::{Completion, Value, WellKnown, name};

/// Calls the first argument's method for `symbol`, if it is an object that has one.
fn delegate(agent: &mut Agent, arguments: &Arguments<'_>, symbol: WellKnown) -> Completion<Option<Value>> {
    require_this(agent, arguments.this)?;
    let pattern = &arguments[0];
    if pattern.as_object().is_none() {
        return Ok(None);
    }
    let Some(method) = get_method(agent, pattern, &symbol.key())? else { return Ok(None) };
    let passed = [arguments.this.clone(), arguments[1].clone()];
    let count = if matches!(symbol, WellKnown::Replace | WellKnown::Split) { 2 } else { 1 };
    method.call(agent, pattern, &passed[..count]).map(Some)
}

/// As [`delegate`], but any other argument is made into a regular expression with these flags.
fn delegate_to_reg_exp(
    agent: &mut Agent,
    arguments: &Arguments<'_>,
    symbol: WellKnown,
    flags: &Value,
) -> Completion<Value> {
    if let Some(result) = delegate(agent, arguments, symbol)? {
        return Ok(result);
    }
    let string = to_string(agent, arguments.this)?;
    let regexp = reg_exp_create(agent, &arguments[0], flags)?;
    invoke(agent, &regexp.into(), &symbol.key(), &[string.into()])
}

fn require_global_flag(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<()> {
    require_this(agent, arguments.this)?;
    if let Value::Object(pattern) = &arguments[0]
        && is_reg_exp(agent, &arguments[0])?
        && !get_flags(agent, pattern)?.global()
    {
        let method = arguments.function.function_name();
        return Err(agent.type_error(format_args!("{method} needs a regular expression with the g flag")));
    }
    Ok(())
}

/// <https://tc39.es/ecma262/#sec-string.prototype.match>
pub(super) fn match_pattern(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    delegate_to_reg_exp(agent, arguments, WellKnown::Match, Value::UNDEFINED)
}

/// <https://tc39.es/ecma262/#sec-string.prototype.matchall>
pub(super) fn match_all(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_global_flag(agent, arguments)?;
    delegate_to_reg_exp(agent, arguments, WellKnown::MatchAll, &name!("g").into())
}

/// <https://tc39.es/ecma262/#sec-string.prototype.search>
pub(super) fn search(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    delegate_to_reg_exp(agent, arguments, WellKnown::Search, Value::UNDEFINED)
}

/// <https://tc39.es/ecma262/#sec-string.prototype.replace>
pub(super) fn replace(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    replace_up_to(agent, arguments, 1)
}

/// <https://tc39.es/ecma262/#sec-string.prototype.replaceall>
pub(super) fn replace_all(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_global_flag(agent, arguments)?;
    replace_up_to(agent, arguments, usize::MAX)
}

fn replace_up_to(agent: &mut Agent, arguments: &Arguments<'_>, limit: usize) -> Completion<Value> {
    if let Some(result) = delegate(agent, arguments, WellKnown::Replace)? {
        return Ok(result);
    }
    let string = to_string(agent, arguments.this)?;
    let search = to_string(agent, &arguments[0])?;
    let replacer = Replacer::new(agent, &arguments[1])?;
    let mut splice = Splice::new(&string);
    let mut from = 0;
    for _ in 0..limit {
        let Some(position) = string_index_of(agent, string.units(), search.units(), from)? else { break };
        if let Replacer::Verbatim(replacement) = &replacer {
            splice.put(agent, position..position + search.len(), replacement.units())?;
        } else {
            let (captures, named_captures) = Default::default();
            splice.replace(
                agent,
                Occurrence { matched: search.clone(), position, captures, named_captures },
                &replacer,
            )?;
        }
        from = position + search.len().max(1);
    }
    if from == 0 { Ok(string.into()) } else { splice.finish(agent) }
}

/// <https://tc39.es/ecma262/#sec-string.prototype.split>
pub(super) fn split(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    if let Some(result) = delegate(agent, arguments, WellKnown::Split)? {
        return Ok(result);
    }
    let string = to_string(agent, arguments.this)?;
    let limit = if arguments[1].is_undefined() { u32::MAX } else { to_uint32(agent, &arguments[1])? } as usize;
    let separator = to_string(agent, &arguments[0])?;
    if arguments[0].is_undefined() {
        return Ok(array_of(agent, (limit > 0).then_some(string.into())).into());
    }
    let mut substrings = Vec::new();
    let mut start = 0;
    while substrings.len() < limit && start + usize::from(separator.is_empty()) <= string.len() {
        agent.burn(1)?;
        let end = if separator.is_empty() {
            start + 1
        } else {
            string_index_of(agent, string.units(), separator.units(), start)?.unwrap_or(string.len())
        };
        append(agent, &mut substrings, cut(agent, &string, start..end)?)?;
        start = end + separator.len();
    }
    Ok(array_of(agent, substrings).into())
}
