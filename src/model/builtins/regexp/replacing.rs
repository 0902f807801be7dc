//! `RegExp.prototype[Symbol.replace]` (22.2.6.11).

use smallvec::SmallVec;

use super::accessors::get_flags;
use super::execution::{advance_last_index, matched_text, reg_exp_exec, set_last_index};
use crate::model::builtins::growth::append;
use crate::model::builtins::string::clamp;
use crate::model::builtins::string::substitution::{Replacer, Splice, get_substitution};
use crate::model::door::shortcut;
use crate::model::events::{builtin, spec};
use crate::model::execution::Agent;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{
    MAX_ARGUMENTS, call, get, get_element, length_of_array_like, require_object, to_integer_or_infinity, to_object,
    to_string,
};
use crate::model::types::{Completion, JsString, Value, key};

/// One match, as a replacer sees it.
pub(crate) struct Occurrence {
    pub(crate) matched: JsString,
    pub(crate) position: usize,
    /// Each is a String or `undefined`.
    pub(crate) captures: SmallVec<[Value; 4]>,
    pub(crate) named_captures: Value,
}

#[spec(builtin, "RegExp.prototype [ %Symbol.replace% ]", "sec-regexp.prototype-%symbol.replace%")]
pub(super) fn replace(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let regexp = require_object(agent, arguments.this)?;
    let string = to_string(agent, &arguments[0])?;
    let replace_value = Replacer::new(agent, &arguments[1])?;
    let flags = get_flags(agent, regexp)?;
    if flags.global() {
        set_last_index(agent, regexp, 0.into())?;
    }
    shortcut!(regexps::replace(agent, regexp, &string, flags, &replace_value));
    let mut results = Vec::new();
    while let Some(result) = reg_exp_exec(agent, regexp, &string)? {
        append(agent, &mut results, result.clone())?;
        if !flags.global() {
            break;
        }
        if matched_text(agent, &result)?.is_empty() {
            advance_last_index(agent, regexp, &string, flags)?;
        }
    }
    let mut accumulated = Splice::new(&string);
    for result in results {
        let occurrence = read_occurrence(agent, &result, &string)?;
        let range = occurrence.position..occurrence.position + occurrence.matched.len();
        let replacement = replacement_for(agent, occurrence, &string, &replace_value)?;
        accumulated.put(agent, range, replacement.units())?;
    }
    accumulated.finish(agent)
}

/// Steps 15.a to 15.j.
fn read_occurrence(agent: &mut Agent, result: &Object, string: &JsString) -> Completion<Occurrence> {
    let result_length = length_of_array_like(agent, result)?;
    let matched = matched_text(agent, result)?;
    let index = get(agent, result, key!("index"))?;
    let position = clamp(to_integer_or_infinity(agent, &index)?, string.len());
    let mut captures = SmallVec::new();
    for capture_number in 1..result_length {
        if capture_number > MAX_ARGUMENTS {
            return Err(agent.range_error(format_args!("Too many captures: the limit is {MAX_ARGUMENTS}")));
        }
        let capture = get_element(agent, result, capture_number)?;
        captures.push(if capture.is_undefined() { capture } else { to_string(agent, &capture)?.into() });
    }
    Ok(Occurrence { matched, position, captures, named_captures: get(agent, result, key!("groups"))? })
}

/// Steps 15.k and 15.l.
pub(crate) fn replacement_for(
    agent: &mut Agent,
    occurrence: Occurrence,
    string: &JsString,
    replace_value: &Replacer,
) -> Completion<JsString> {
    let Occurrence { matched, position, captures, named_captures } = occurrence;
    match replace_value {
        Replacer::Function(function) => {
            let mut arguments: SmallVec<[Value; 8]> = smallvec::smallvec![matched.into()];
            arguments.extend(captures);
            arguments.extend([position.into(), string.clone().into()]);
            if !named_captures.is_undefined() {
                arguments.push(named_captures);
            }
            let replacement = call(agent, function, Value::UNDEFINED, &arguments)?;
            to_string(agent, &replacement)
        }
        Replacer::Template(template) => {
            let named_captures = match named_captures {
                Value::Undefined => None,
                // ToObject would throw as well, but could not say what was wanted.
                Value::Null => return Err(agent.type_error("Cannot read the named groups from null")),
                groups => Some(to_object(agent, &groups)?),
            };
            get_substitution(agent, &matched, string, position, &captures, named_captures.as_ref(), template)
        }
    }
}
