//! The source and flags of a RegExp, as its prototype reports them.

use super::escaping::escape_reg_exp_pattern;
use super::{PROTOTYPE, RegExp};
use crate::ground::regexp::Flags;
use crate::model::builtins::string::burn_units;
use crate::model::door::shortcut;
use crate::model::events::{builtin, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::builtin_function::Steps;
use crate::model::objects::{Arguments, Object};
use crate::model::operations;
use crate::model::operations::{get, require_object, same_value, to_boolean};
use crate::model::types::{Completion, JsString, PropertyKey, Value, key};

thread_local! {
    /// Each flag's letter, property and getter, in the order in which `flags` reads them.
    pub(crate) static FLAG_PROPERTIES: [(char, PropertyKey, Steps); 8] = [
        ('d', "hasIndices".into(), has_indices),
        ('g', "global".into(), global),
        ('i', "ignoreCase".into(), ignore_case),
        ('m', "multiline".into(), multiline),
        ('s', "dotAll".into(), dot_all),
        ('u', "unicode".into(), unicode),
        ('v', "unicodeSets".into(), unicode_sets),
        ('y', "sticky".into(), sticky),
    ];
}

/// ToString of Get of `flags`.
pub(super) fn get_flags_text(agent: &mut Agent, regexp: &Object) -> Completion<JsString> {
    shortcut!(regexps::flags_text(agent, regexp));
    let flags = get(agent, regexp, key!("flags"))?;
    operations::to_string(agent, &flags)
}

/// The flags whose letters the `flags` property contains.
pub(crate) fn get_flags(agent: &mut Agent, regexp: &Object) -> Completion<Flags> {
    shortcut!(regexps::flags(agent, regexp));
    Ok(Flags::among(get_flags_text(agent, regexp)?.units()))
}

#[spec(builtin, "get RegExp.prototype.flags", "sec-get-regexp.prototype.flags")]
pub(crate) fn flags(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let regexp = require_object(agent, arguments.this)?;
    let mut letters = String::new();
    for (letter, key, _) in FLAG_PROPERTIES.with(Clone::clone) {
        let flag = get(agent, regexp, &key)?;
        if to_boolean(agent, &flag) {
            letters.push(letter);
        }
    }
    Ok(letters.into())
}

/// The checks with which `source` and RegExpHasFlag begin. `None` is `RegExp.prototype`, on which they do not throw.
fn slots_unless_prototype<'a>(agent: &Agent, this: &'a Value) -> Completion<Option<&'a RegExp>> {
    if let Value::Object(regexp) = this {
        if let Some(slots) = regexp.slots() {
            return Ok(Some(slots));
        }
        if same_value(agent, this, &agent.intrinsic(&PROTOTYPE).into()) {
            return Ok(None);
        }
    }
    Err(agent.type_error(format_args!("{this} is not a RegExp")))
}

#[spec(builtin, "get RegExp.prototype.source", "sec-get-regexp.prototype.source")]
pub(super) fn source(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let Some(slots) = slots_unless_prototype(agent, arguments.this)? else { return Ok("(?:)".into()) };
    let pattern = slots.pattern();
    burn_units(agent, pattern.source.len())?;
    Ok(escape_reg_exp_pattern(agent, &pattern.source, &pattern.flags).into())
}

#[spec(builtin, "RegExp.prototype.toString", "sec-regexp.prototype.tostring")]
pub(super) fn to_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let regexp = require_object(agent, arguments.this)?;
    let source = get(agent, regexp, key!("source"))?;
    let source = operations::to_string(agent, &source)?;
    let flags = get_flags_text(agent, regexp)?;
    agent.concatenate(&[&"/".into(), &source, &"/".into(), &flags]).map(Value::String)
}

#[spec(operation, "RegExpHasFlag"(this, letter.to_string()), "sec-regexphasflag")]
fn reg_exp_has_flag(agent: &Agent, this: &Value, letter: char) -> Completion<Value> {
    let slots = slots_unless_prototype(agent, this)?;
    Ok(slots.map_or(Value::Undefined, |slots| slots.pattern().matcher.flags().contains(letter).into()))
}

#[spec(builtin, "get RegExp.prototype.dotAll", "sec-get-regexp.prototype.dotAll")]
pub(super) fn dot_all(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    reg_exp_has_flag(agent, arguments.this, 's')
}

#[spec(builtin, "get RegExp.prototype.global", "sec-get-regexp.prototype.global")]
pub(super) fn global(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    reg_exp_has_flag(agent, arguments.this, 'g')
}

#[spec(builtin, "get RegExp.prototype.hasIndices", "sec-get-regexp.prototype.hasIndices")]
pub(super) fn has_indices(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    reg_exp_has_flag(agent, arguments.this, 'd')
}

#[spec(builtin, "get RegExp.prototype.ignoreCase", "sec-get-regexp.prototype.ignorecase")]
pub(super) fn ignore_case(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    reg_exp_has_flag(agent, arguments.this, 'i')
}

#[spec(builtin, "get RegExp.prototype.multiline", "sec-get-regexp.prototype.multiline")]
pub(super) fn multiline(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    reg_exp_has_flag(agent, arguments.this, 'm')
}

#[spec(builtin, "get RegExp.prototype.sticky", "sec-get-regexp.prototype.sticky")]
pub(super) fn sticky(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    reg_exp_has_flag(agent, arguments.this, 'y')
}

#[spec(builtin, "get RegExp.prototype.unicode", "sec-get-regexp.prototype.unicode")]
pub(super) fn unicode(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    reg_exp_has_flag(agent, arguments.this, 'u')
}

#[spec(builtin, "get RegExp.prototype.unicodeSets", "sec-get-regexp.prototype.unicodesets")]
pub(super) fn unicode_sets(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    reg_exp_has_flag(agent, arguments.this, 'v')
}
