//! The methods of a RegExp that nobody has modified: no call of `exec` or of a getter, and no array for each match.

use super::unmodified::{has_getter, has_method};
use crate::ground::regexp::{Anchoring, Flags};
use crate::model::builtins::growth::append;
use crate::model::builtins::regexp::execution::{
    self, Found, advance_last_index, advance_string_index, reg_exp_builtin_exec,
};
use crate::model::builtins::regexp::{CONSTRUCTOR, PROTOTYPE, RegExp, accessors};
use crate::model::builtins::string::cut;
use crate::model::builtins::string::substitution::{Occurrence, Replacer, Splice};
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::objects::array::array_of;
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
    regexp.shape().entry(LAST_INDEX_SLOT).filter(|(_, bits)| *bits == Attributes::WRITABLE.bits())?;
    regexp.overwrite_slot(LAST_INDEX_SLOT, index).map(Ok)
}

pub(crate) fn exec(agent: &mut Agent, regexp: &Object, string: &JsString) -> Option<Completion<Option<Object>>> {
    let found = reg_exp_builtin_exec(agent, regexp, with_builtin_exec(agent, regexp)?, string);
    Some(found.and_then(|found| found.map(|found| found.to_array(agent, string)).transpose()))
}

#[inline]
pub(crate) fn test(agent: &mut Agent, regexp: &Object, string: &JsString) -> Option<Completion<Value>> {
    let found = reg_exp_builtin_exec(agent, regexp, with_builtin_exec(agent, regexp)?, string);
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
        while let Some(found) = reg_exp_builtin_exec(agent, regexp, slots, string)? {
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
    let (mut splice, mut waiting, mut has_matched) = (Splice::new(string), Vec::new(), false);
    let searched = each_match(agent, regexp, string, flags, |agent, found| {
        has_matched = true;
        match replacer {
            // No JavaScript runs for these two, so they need not wait until every match is known.
            Replacer::Verbatim(text) => splice.put(agent, found.captures.range(), text.units()),
            Replacer::Template(_) => splice.replace(agent, occurrence(agent, &found, string)?, replacer),
            _ => append(agent, &mut waiting, found),
        }
    })?;
    Some(searched.and_then(|()| {
        waiting.iter().try_for_each(|found| splice.replace(agent, occurrence(agent, found, string)?, replacer))?;
        if has_matched { splice.finish(agent) } else { Ok(string.clone().into()) }
    }))
}

fn occurrence(agent: &Agent, found: &Found, string: &JsString) -> Completion<Occurrence> {
    Ok(Occurrence {
        matched: string.substring(found.captures.range()),
        position: found.captures.range().start,
        captures: found.strings(agent, string, 1)?.collect(),
        named_captures: found.groups(agent, string),
    })
}

/// If no program can see the splitter, one search does the work of a try at each index.
pub(crate) fn split(
    agent: &Agent,
    constructor: &Object,
    splitter: &Object,
    string: &JsString,
    flags: Flags,
    limit: usize,
) -> Option<Completion<Value>> {
    let slots = with_builtin_exec(agent, splitter)?;
    agent.realm().is_intrinsic(constructor, &CONSTRUCTOR).then(|| {
        let (mut parts, mut last_match_end, mut index) = (Vec::new(), 0, 0);
        while parts.len() < limit
            && let Some(found) = Found::find(agent, slots.pattern(), string, index, Anchoring::Search)?
            && let range = found.captures.range()
            && range.start < string.len()
        {
            slots.update_legacy_statics(agent, string, &found.captures);
            if range.end == last_match_end {
                index = advance_string_index(string, range.start as u64, flags) as usize;
                continue;
            }
            append(agent, &mut parts, cut(agent, string, last_match_end..range.start)?)?;
            found
                .strings(agent, string, 1)?
                .take(limit - parts.len())
                .try_for_each(|capture| append(agent, &mut parts, capture))?;
            (last_match_end, index) = (range.end, range.end);
        }
        if parts.len() < limit {
            parts.push(cut(agent, string, last_match_end..string.len())?);
        }
        Ok(array_of(agent, parts).into())
    })
}
