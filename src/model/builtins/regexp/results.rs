//! The array that describes a match (22.2.7.2, and 22.2.7.6 to 22.2.7.8).

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::execution::Found;
use crate::model::door::shortcut;
use crate::model::events::{operation, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::objects::array::{array_create, create_array_from_list};
use crate::model::objects::ordinary::ordinary_object_create;
use crate::model::objects::{Object, ObjectKind};
use crate::model::operations::{create_data_property_or_throw, index_to_string};
use crate::model::types::{Certain, Completion, JsString, Name, PropertyKey, Value, key};

/// <https://tc39.es/ecma262/#sec-match-records>
struct MatchRecord(Range<usize>);

shown_as! {
    MatchRecord => |it| record("MatchRecord", &[("StartIndex", &it.0.start), ("EndIndex", &it.0.end)]);
}

/// RegExpBuiltinExec from step 17.
pub(super) fn match_array(agent: &mut Agent, found: &Found, string: &JsString) -> Completion<Object> {
    shortcut!(regexps::match_array(agent, found, string));
    found.pay_for_strings(agent, 0)?;
    let (matcher, whole) = (&found.pattern.matcher, MatchRecord(found.captures.range()));
    let array = array_create(agent, matcher.capture_count() as u64 + 1, None).certainly();
    create_data_property_or_throw(agent, &array, key!("index"), whole.0.start.into()).certainly();
    create_data_property_or_throw(agent, &array, key!("input"), string.clone().into()).certainly();
    let matched = get_match_string(agent, string, &whole);
    create_data_property_or_throw(agent, &array, &PropertyKey::Index(0), matched.into()).certainly();
    let groups = matcher.has_named_groups().then(|| ordinary_object_create(agent, None, ObjectKind::Ordinary));
    create_data_property_or_throw(agent, &array, key!("groups"), or_undefined(&groups)).certainly();

    let mut indices = vec![Some(whole)];
    let mut group_names = Vec::new();
    let mut matched_group_names = FxHashSet::default();
    for (i, name) in (1..).zip(matcher.group_names()) {
        let capture = found.captures.get(i).map(MatchRecord);
        let captured = capture.as_ref().map_or(Value::Undefined, |it| get_match_string(agent, string, it).into());
        indices.push(capture);
        create_data_property_or_throw(agent, &array, &index_to_string(agent, i as u64), captured.clone()).certainly();
        let name = name.as_ref().filter(|name| !matched_group_names.contains(name));
        if let (Some(name), Some(groups)) = (name, &groups) {
            if !captured.is_undefined() {
                matched_group_names.insert(name);
            }
            create_data_property_or_throw(agent, groups, &name.into(), captured).certainly();
        }
        group_names.push(name);
    }
    if matcher.flags().has_indices() {
        let pairs = make_match_indices_index_pair_array(agent, string, &indices, &group_names, groups.is_some());
        create_data_property_or_throw(agent, &array, key!("indices"), pairs.into()).certainly();
    }
    Ok(array)
}

fn or_undefined(groups: &Option<Object>) -> Value {
    groups.as_ref().map_or(Value::Undefined, Value::from)
}

#[spec(operation, "GetMatchString", "sec-getmatchstring")]
fn get_match_string(agent: &Agent, string: &JsString, span: &MatchRecord) -> JsString {
    string.substring(span.0.clone())
}

#[spec(operation, "GetMatchIndexPair", "sec-getmatchindexpair")]
fn get_match_index_pair(agent: &mut Agent, _string: &JsString, span: &MatchRecord) -> Object {
    create_array_from_list(agent, [span.0.start.into(), span.0.end.into()])
}

#[spec(operation, "MakeMatchIndicesIndexPairArray", "sec-makematchindicesindexpairarray")]
fn make_match_indices_index_pair_array(
    agent: &mut Agent,
    string: &JsString,
    indices: &[Option<MatchRecord>],
    group_names: &[Option<&Name>],
    has_groups: bool,
) -> Object {
    let array = array_create(agent, indices.len() as u64, None).certainly();
    let groups = has_groups.then(|| ordinary_object_create(agent, None, ObjectKind::Ordinary));
    create_data_property_or_throw(agent, &array, key!("groups"), or_undefined(&groups)).certainly();
    for (i, span) in indices.iter().enumerate() {
        let pair = span.as_ref().map_or(Value::Undefined, |it| get_match_index_pair(agent, string, it).into());
        create_data_property_or_throw(agent, &array, &index_to_string(agent, i as u64), pair.clone()).certainly();
        if i > 0
            && let (Some(name), Some(groups)) = (group_names[i - 1], &groups)
        {
            create_data_property_or_throw(agent, groups, &name.into(), pair).certainly();
        }
    }
    array
}
