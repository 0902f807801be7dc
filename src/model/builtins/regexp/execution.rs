//! Running a RegExp once (22.2.7).

use std::ops::Range;
use std::rc::Rc;

use super::{Pattern, RegExp};
use crate::ground::heap::bytes::Charge;
use crate::ground::regexp::{Anchoring, Captures, Flags};
use crate::model::builtins::string::burn_units;
use crate::model::door::shortcut;
use crate::model::execution::Agent;
use crate::model::objects::array::array_of;
use crate::model::objects::ordinary::require_internal_slot;
use crate::model::objects::{Arguments, Object, ObjectKind};
use crate::model::operations::{OnFailure, get, get_element, set, to_length, to_string};
use crate::model::types::{Attributes, Completion, JsString, Value, key};

/// <https://tc39.es/ecma262/#sec-match-records>
/// A match, before it is made into an array.
pub(crate) struct Found {
    pattern: Rc<Pattern>,
    pub(crate) captures: Captures,
    _charge: Charge,
}

impl Found {
    /// Runs the matcher, with no regard to `lastIndex`.
    pub(crate) fn find(
        agent: &Agent,
        pattern: Rc<Pattern>,
        string: &JsString,
        start: usize,
        anchoring: Anchoring,
    ) -> Completion<Option<Found>> {
        const STEPS_PER_FUEL: u64 = 4;
        let group_count = pattern.matcher.capture_count();
        let mut halt = None;
        let mut fuel = |steps: u64| {
            halt = agent.burn(1 + (steps + group_count as u64) / STEPS_PER_FUEL).err();
            halt.is_none()
        };
        let captures = pattern.matcher.find(string.units(), start, anchoring, &mut fuel);
        halt.map_or(Ok(()), Err)?;
        Ok(captures.map_err(|error| agent.range_error(error))?.map(|captures| Found {
            pattern,
            captures,
            _charge: Charge::new(group_count * size_of::<[u32; 2]>()),
        }))
    }

    /// The text of the whole match and of each group, from the one numbered `first` on.
    ///
    /// <https://tc39.es/ecma262/#sec-getmatchstring>
    #[doc(alias = "GetMatchString")]
    pub(crate) fn strings(
        &self,
        agent: &Agent,
        string: &JsString,
        first: usize,
    ) -> Completion<impl Iterator<Item = Value>> {
        let units =
            self.captures.iter().skip(first).flatten().fold(0, |sum: usize, range| sum.saturating_add(range.len()));
        agent.reserve(units)?;
        burn_units(agent, units)?;
        Ok(self.captures.iter().skip(first).map(|range| get_match_string(string, range)))
    }

    /// The `groups` object, in which `describe` gives the value for each capture.
    fn groups_by(&self, agent: &Agent, describe: impl Fn(usize) -> Value) -> Value {
        if !self.pattern.matcher.has_named_groups() {
            return Value::Undefined;
        }
        let groups = Object::new(agent, None, ObjectKind::Ordinary);
        for (group, name) in (1..).zip(self.pattern.matcher.group_names()) {
            let Some(key) = name.as_ref().map(Into::into) else { continue };
            // Of the groups that share a name, at most one took part.
            if self.captures.get(group).is_some() || groups.stored_property(&key).is_none() {
                groups.store_value(&key, describe(group), Attributes::all());
            }
        }
        groups.into()
    }

    pub(crate) fn groups(&self, agent: &Agent, string: &JsString) -> Value {
        self.groups_by(agent, |group| get_match_string(string, self.captures.get(group)))
    }

    /// The second half of RegExpBuiltinExec.
    pub(crate) fn to_array(&self, agent: &Agent, string: &JsString) -> Completion<Object> {
        let array = array_of(agent, self.strings(agent, string, 0)?);
        array.store_value(key!("index"), self.captures.range().start, Attributes::all());
        array.store_value(key!("input"), string.clone(), Attributes::all());
        array.store_value(key!("groups"), self.groups(agent, string), Attributes::all());
        if self.pattern.matcher.flags().has_indices() {
            array.store_value(key!("indices"), self.make_match_indices_index_pair_array(agent), Attributes::all());
        }
        Ok(array)
    }

    /// <https://tc39.es/ecma262/#sec-makematchindicesindexpairarray>
    #[doc(alias = "MakeMatchIndicesIndexPairArray")]
    fn make_match_indices_index_pair_array(&self, agent: &Agent) -> Object {
        let pairs: Vec<Value> = self.captures.iter().map(|range| get_match_index_pair(agent, range)).collect();
        let groups = self.groups_by(agent, |group| pairs[group].clone());
        let array = array_of(agent, pairs);
        array.store_value(key!("groups"), groups, Attributes::all());
        array
    }
}

fn get_match_string(string: &JsString, range: Option<Range<usize>>) -> Value {
    range.map_or(Value::Undefined, |range| string.substring(range).into())
}

/// <https://tc39.es/ecma262/#sec-getmatchindexpair>
#[doc(alias = "GetMatchIndexPair")]
fn get_match_index_pair(agent: &Agent, range: Option<Range<usize>>) -> Value {
    range.map_or(Value::Undefined, |range| array_of(agent, [range.start.into(), range.end.into()]).into())
}

/// The `lastIndex` property, as a length.
pub(crate) fn get_last_index(agent: &mut Agent, regexp: &Object) -> Completion<u64> {
    shortcut!(regexps::last_index(agent, regexp));
    let index = get(agent, regexp, key!("lastIndex"))?;
    to_length(agent, &index)
}

pub(crate) fn set_last_index(agent: &mut Agent, regexp: &Object, index: Value) -> Completion<()> {
    shortcut!(regexps::set_last_index(agent, regexp, &index));
    set(agent, regexp, key!("lastIndex"), index, OnFailure::Throw)
}

/// <https://tc39.es/ecma262/#sec-regexp.prototype.exec>
pub(crate) fn exec(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (regexp, slots) = require_internal_slot::<RegExp>(agent, arguments.this, "a RegExp")?;
    let string = to_string(agent, &arguments[0])?;
    reg_exp_builtin_exec(agent, regexp, slots, &string)?
        .map_or(Ok(Value::Null), |found| found.to_array(agent, &string).map(Value::Object))
}

/// <https://tc39.es/ecma262/#sec-regexpexec>
#[doc(alias = "RegExpExec")]
pub(crate) fn reg_exp_exec(agent: &mut Agent, regexp: &Object, string: &JsString) -> Completion<Option<Object>> {
    shortcut!(regexps::exec(agent, regexp, string));
    let this = regexp.into();
    if let Some(exec) = get(agent, regexp, key!("exec"))?.as_callable() {
        return match exec.call(agent, &this, &[string.clone().into()])? {
            Value::Object(result) => Ok(Some(result)),
            Value::Null => Ok(None),
            other => Err(agent.type_error(format_args!("exec must return an object or null, not {other}"))),
        };
    }
    let (_, slots) = require_internal_slot::<RegExp>(agent, &this, "a RegExp")?;
    reg_exp_builtin_exec(agent, regexp, slots, string)?.map(|found| found.to_array(agent, string)).transpose()
}

/// Element 0 of what RegExpExec gave, as a string.
pub(super) fn matched_text(agent: &mut Agent, result: &Object) -> Completion<JsString> {
    let matched = get_element(agent, result, 0)?;
    to_string(agent, &matched)
}

/// The matcher counts in code units under every flag, which leaves GetStringIndex nothing to do.
///
/// <https://tc39.es/ecma262/#sec-regexpbuiltinexec>
/// <https://tc39.es/ecma262/#sec-getstringindex>
#[doc(alias = "RegExpBuiltinExec")]
pub(crate) fn reg_exp_builtin_exec(
    agent: &mut Agent,
    regexp: &Object,
    slots: &RegExp,
    string: &JsString,
) -> Completion<Option<Found>> {
    let last_index = get_last_index(agent, regexp)?;
    let pattern = slots.pattern();
    let flags = pattern.matcher.flags();
    let uses_last_index = flags.global() || flags.sticky();
    let start = if uses_last_index { last_index.min(string.len() as u64 + 1) as usize } else { 0 };
    let anchoring = if flags.sticky() { Anchoring::Sticky } else { Anchoring::Search };
    let found = Found::find(agent, pattern, string, start, anchoring)?;
    if uses_last_index {
        set_last_index(agent, regexp, found.as_ref().map_or(0, |found| found.captures.range().end).into())?;
    }
    if let Some(found) = &found {
        slots.update_legacy_statics(agent, string, &found.captures);
    }
    Ok(found)
}

/// <https://tc39.es/ecma262/#sec-advancestringindex>
#[doc(alias = "AdvanceStringIndex")]
pub(crate) fn advance_string_index(string: &JsString, index: u64, flags: Flags) -> u64 {
    let is_inside = flags.has_either_unicode_flag() && index < string.len() as u64;
    let code_point = is_inside.then(|| string.units().code_point_at(index as usize)).flatten();
    index + code_point.map_or(1, |(_, unit_count)| unit_count as u64)
}

/// Moves `lastIndex` on after an empty match, which would otherwise be found again.
pub(crate) fn advance_last_index(
    agent: &mut Agent,
    regexp: &Object,
    string: &JsString,
    flags: Flags,
) -> Completion<()> {
    let index = get_last_index(agent, regexp)?;
    set_last_index(agent, regexp, advance_string_index(string, index, flags).into())
}
