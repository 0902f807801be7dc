//! The methods of a RegExp that nobody has modified: no call of `exec` or of a getter, and no array for each match.

use std::ops::Range;
use std::rc::Rc;

use super::strings::verbatim;
use super::unmodified::{has_getter, has_method};
use crate::ground::regexp::{Anchoring, Flags};
use crate::model::builtins::growth::append;
use crate::model::builtins::regexp::creation::{Pattern, known_pattern};
use crate::model::builtins::regexp::execution::{
    Found, advance_last_index, advance_string_index, find_match, reg_exp_builtin_exec, run_matcher,
};
use crate::model::builtins::regexp::replacing::{Occurrence, replacement_for};
use crate::model::builtins::regexp::{CONSTRUCTOR, PROTOTYPE, RegExp, accessors, execution};
use crate::model::builtins::string::cut;
use crate::model::builtins::string::substitution::{Replacer, Splice};
use crate::model::execution::Agent;
use crate::model::objects::array::array_of;
use crate::model::objects::{Object, ObjectKind};
use crate::model::types::number::wrap_to_i32;
use crate::model::types::{Attributes, Completion, JsString, Value, key};

/// A RegExp gets `lastIndex` first, and cannot lose it.
const LAST_INDEX_SLOT: usize = 0;

/// The slots and prototype of a RegExp that has only `lastIndex` and inherits from this realm's `RegExp.prototype`.
#[inline]
fn as_plain<'a>(agent: &Agent, object: &'a Object) -> Option<(&'a RegExp, Object)> {
    let slots = object.slots::<RegExp>().filter(|_| object.slot_count() == 1)?;
    Some((slots, object.prototype().filter(|prototype| agent.realm().is_intrinsic(prototype, &PROTOTYPE))?))
}

#[inline]
fn with_builtin_exec<'a>(agent: &Agent, regexp: &'a Object) -> Option<&'a RegExp> {
    let (slots, prototype) = as_plain(agent, regexp)?;
    has_method(agent, &prototype, key!("exec"), execution::exec).then_some(slots)
}

/// RegExpAlloc for %RegExp% itself, whose `prototype` cannot change.
pub(crate) fn allocate(agent: &Agent, new_target: &Object) -> Option<Completion<Object>> {
    agent.realm().is_intrinsic(new_target, &CONSTRUCTOR).then(|| Ok(plain_reg_exp(agent, None)))
}

/// RegExpCreate, for a pattern that has been compiled before.
pub(crate) fn create_again(agent: &Agent, source: &Value, flags: &Value) -> Option<Completion<Object>> {
    let pattern = known_pattern(agent, source.as_string()?, flags.as_string()?)?;
    Some(Ok(plain_reg_exp(agent, Some(pattern))))
}

fn plain_reg_exp(agent: &Agent, pattern: Option<Rc<Pattern>>) -> Object {
    let object = Object::inheriting(agent, &PROTOTYPE, RegExp::kind(agent, None, pattern));
    object.store_value(key!("lastIndex"), 0, Attributes::WRITABLE);
    object
}

pub(crate) fn hex_escape(_: &Agent, unit: u16) -> Option<Completion<Option<JsString>>> {
    Some(Ok(Some(format!("\\x{unit:02x}").into())))
}

pub(crate) fn flags(agent: &Agent, regexp: &Object) -> Option<Completion<Flags>> {
    let (slots, prototype) = as_plain(agent, regexp)?;
    let is_unmodified = has_getter(agent, &prototype, key!("flags"), accessors::flags)
        && accessors::FLAG_PROPERTIES
            .with(|all| all.iter().all(|(_, key, getter)| has_getter(agent, &prototype, key, *getter)));
    is_unmodified.then(|| Ok(slots.pattern().matcher.flags()))
}

pub(crate) fn flags_text(agent: &Agent, regexp: &Object) -> Option<Completion<JsString>> {
    Some(flags(agent, regexp)?.map(|flags| flags.to_string().into()))
}

pub(crate) fn is_plainly_global(agent: &Agent, regexp: &Object) -> Option<Completion<()>> {
    flags(agent, regexp)?.ok()?.global().then_some(Ok(()))
}

#[inline]
pub(crate) fn last_index(_: &Agent, regexp: &Object) -> Option<Completion<u64>> {
    regexp.slots::<RegExp>()?;
    if let Value::Integer(index @ 0..) = regexp.value_in_slot(LAST_INDEX_SLOT)? {
        Some(Ok(index.cast_unsigned()))
    } else {
        None
    }
}

#[inline]
pub(crate) fn set_last_index(_: &Agent, regexp: &Object, index: &Value) -> Option<Completion<()>> {
    regexp.slots::<RegExp>()?;
    regexp.find_slot(key!("lastIndex")).filter(|(_, attributes)| *attributes == Attributes::WRITABLE)?;
    regexp.overwrite_slot(LAST_INDEX_SLOT, index).map(Ok)
}

pub(crate) fn exec(agent: &mut Agent, regexp: &Object, string: &JsString) -> Option<Completion<Option<Object>>> {
    Some(reg_exp_builtin_exec(agent, regexp, with_builtin_exec(agent, regexp)?, string))
}

/// The array of a match, with its elements in place from the start.
pub(crate) fn match_array(agent: &Agent, found: &Found, string: &JsString) -> Option<Completion<Object>> {
    Some(strings(agent, found, string, 0).map(|strings| {
        let array = array_of(agent, strings);
        array.store_value(key!("index"), found.captures.range().start, Attributes::all());
        array.store_value(key!("input"), string.clone(), Attributes::all());
        array.store_value(
            key!("groups"),
            groups(agent, found, |group| text_of(string, found.captures.get(group))),
            Attributes::all(),
        );
        if found.pattern.matcher.flags().has_indices() {
            array.store_value(key!("indices"), index_pairs(agent, found), Attributes::all());
        }
        array
    }))
}

fn index_pairs(agent: &Agent, found: &Found) -> Object {
    let pair = |range: Range<usize>| array_of(agent, [range.start.into(), range.end.into()]).into();
    let pairs: Vec<_> = found.captures.iter().map(|range| range.map_or(Value::Undefined, pair)).collect();
    let groups = groups(agent, found, |group| pairs[group].clone());
    let array = array_of(agent, pairs);
    array.store_value(key!("groups"), groups, Attributes::all());
    array
}

fn text_of(string: &JsString, range: Option<Range<usize>>) -> Value {
    range.map_or(Value::Undefined, |range| string.substring(range).into())
}

/// The text of the whole match and of each group, from the one numbered `first` on.
fn strings(agent: &Agent, found: &Found, string: &JsString, first: usize) -> Completion<impl Iterator<Item = Value>> {
    found.pay_for_strings(agent, first)?;
    Ok(found.captures.iter().skip(first).map(|range| text_of(string, range)))
}

/// The `groups` object, in which `describe` gives the value for each capture.
fn groups(agent: &Agent, found: &Found, describe: impl Fn(usize) -> Value) -> Value {
    if !found.pattern.matcher.has_named_groups() {
        return Value::Undefined;
    }
    let groups = Object::new(agent, None, ObjectKind::Ordinary);
    for (group, name) in (1..).zip(found.pattern.matcher.group_names()) {
        let Some(key) = name.as_ref().map(Into::into) else { continue };
        // Of the groups that share a name, at most one took part.
        if found.captures.get(group).is_some() || groups.stored_property(&key).is_none() {
            groups.store_value(&key, describe(group), Attributes::all());
        }
    }
    groups.into()
}

#[inline]
pub(crate) fn matched_text(_: &Agent, result: &Object) -> Option<Completion<JsString>> {
    result.as_array()?;
    if let Value::String(matched) = result.dense_element(0)? { Some(Ok(matched)) } else { None }
}

#[inline]
pub(crate) fn test(agent: &mut Agent, regexp: &Object, string: &JsString) -> Option<Completion<Value>> {
    let found = find_match(agent, regexp, with_builtin_exec(agent, regexp)?, string);
    Some(found.map(|found| found.is_some().into()))
}

/// Visits the first match or, if `flags` is global, each. `visit` must run no JavaScript, which could replace `exec`.
fn each_match(
    agent: &mut Agent,
    regexp: &Object,
    string: &JsString,
    flags: Flags,
    mut visit: impl FnMut(&mut Agent, Found) -> Completion<()>,
) -> Option<Completion<()>> {
    let slots = with_builtin_exec(agent, regexp)?;
    let mut visit_all = || {
        while let Some(found) = find_match(agent, regexp, slots, string)? {
            if flags.global() && found.captures.range().is_empty() {
                advance_last_index(agent, regexp, string, flags)?;
            }
            visit(agent, found)?;
            if !flags.global() {
                break;
            }
        }
        Ok(())
    };
    Some(visit_all())
}

pub(crate) fn match_each(
    agent: &mut Agent,
    regexp: &Object,
    string: &JsString,
    flags: Flags,
) -> Option<Completion<Value>> {
    let mut matches = Vec::new();
    let searched = each_match(agent, regexp, string, flags, |agent, found| {
        append(agent, &mut matches, string.substring(found.captures.range()).into())
    })?;
    Some(searched.map(|()| if matches.is_empty() { Value::Null } else { array_of(agent, matches).into() }))
}

pub(crate) fn replace(
    agent: &mut Agent,
    regexp: &Object,
    string: &JsString,
    flags: Flags,
    replacer: &Replacer,
) -> Option<Completion<Value>> {
    let (mut splice, mut waiting, verbatim) = (Splice::new(string), Vec::new(), verbatim(agent, replacer));
    let searched = each_match(agent, regexp, string, flags, |agent, found| match (&verbatim, replacer) {
        // No JavaScript runs for these two, so they need not wait until every match is known.
        (Some(text), _) => splice.put(agent, found.captures.range(), text.units()),
        (_, Replacer::Template(_)) => replace_one(agent, &mut splice, &found, string, replacer),
        _ => append(agent, &mut waiting, found),
    })?;
    Some(searched.and_then(|()| {
        waiting.iter().try_for_each(|found| replace_one(agent, &mut splice, found, string, replacer))?;
        splice.finish(agent)
    }))
}

fn replace_one(
    agent: &mut Agent,
    splice: &mut Splice<'_>,
    found: &Found,
    string: &JsString,
    replacer: &Replacer,
) -> Completion<()> {
    let occurrence = Occurrence {
        matched: string.substring(found.captures.range()),
        position: found.captures.range().start,
        captures: strings(agent, found, string, 1)?.collect(),
        named_captures: groups(agent, found, |group| text_of(string, found.captures.get(group))),
    };
    let replacement = replacement_for(agent, occurrence, string, replacer)?;
    splice.put(agent, found.captures.range(), replacement.units())
}

/// If no program can see the splitter, one search does the work of a try at each index.
pub(crate) fn split(
    agent: &Agent,
    constructor: &Object,
    splitter: &Object,
    string: &JsString,
    flags: Flags,
    limit: &Value,
) -> Option<Completion<Value>> {
    let slots = with_builtin_exec(agent, splitter).filter(|_| !string.is_empty())?;
    let limit = if limit.is_undefined() { u32::MAX } else { wrap_to_i32(limit.as_number()?).cast_unsigned() } as usize;
    agent.realm().is_intrinsic(constructor, &CONSTRUCTOR).then(|| {
        let (mut parts, mut last_match_end, mut index) = (Vec::new(), 0, 0);
        while parts.len() < limit
            && let Some(captures) = run_matcher(agent, &slots.pattern(), string, index, Anchoring::Search)?
            && let found = Found::new(slots.pattern(), captures)
            && let range = found.captures.range()
            && range.start < string.len()
        {
            slots.update_legacy_statics(agent, string, &found.captures);
            if range.end == last_match_end {
                index =
                    advance_string_index(agent, string, range.start as u64, flags.has_either_unicode_flag()) as usize;
                continue;
            }
            append(agent, &mut parts, cut(agent, string, last_match_end..range.start)?.into())?;
            strings(agent, &found, string, 1)?
                .take(limit - parts.len())
                .try_for_each(|capture| append(agent, &mut parts, capture))?;
            (last_match_end, index) = (range.end, range.end);
        }
        if parts.len() < limit {
            parts.push(cut(agent, string, last_match_end..string.len())?.into());
        }
        Ok(array_of(agent, parts).into())
    })
}
