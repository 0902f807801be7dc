//! Listing an object's properties, and sorting an iterable's values into groups (7.3.23, 7.3.34 and 7.3.35).

use std::hash::Hash;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{
    IteratorKind, IteratorRecord, create_element, get, get_iterator, length_of_array_like, require_callable,
    require_object_coercible,
};
use crate::model::door::shortcut;
use crate::model::events::{operation, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::objects::array::create_array_from_list;
use crate::model::objects::{Object, SlotView};
use crate::model::types::{Completion, PropertyKey, Value};

/// Which part of each entry is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EntryKind {
    Key,
    Value,
    KeyAndValue,
}

shown_as! {
 EntryKind => |kind| word(kind.as_str());
}

impl EntryKind {
    #[inline]
    pub(crate) fn select(self, agent: &mut Agent, key: Value, value: Value) -> Value {
        match self {
            EntryKind::Key => key,
            EntryKind::Value => value,
            EntryKind::KeyAndValue => create_array_from_list(agent, [key, value]).into(),
        }
    }

    fn as_str(self) -> &'static str {
        match self {
            EntryKind::Key => "key",
            EntryKind::Value => "value",
            EntryKind::KeyAndValue => "key+value",
        }
    }

    pub(crate) fn describe(self) -> SlotView {
        SlotView::Text(self.as_str().to_owned())
    }
}

/// Whether `key` names an own property that is enumerable.
pub(crate) fn has_enumerable_own_property(agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<bool> {
    Ok(object.get_own_property(agent, key)?.is_some_and(|property| property.is_enumerable()))
}

/// For ~key~, with the keys left as they are held.
#[spec(operation, "EnumerableOwnProperties"(object, EntryKind::Key), "sec-enumerableownproperties")]
pub(crate) fn enumerable_own_keys(agent: &mut Agent, object: &Object) -> Completion<Vec<PropertyKey>> {
    shortcut!(objects::enumerable_keys(agent, object));
    let mut keys = Vec::new();
    for key in object.own_property_keys(agent)? {
        if !key.is_symbol() && has_enumerable_own_property(agent, object, &key)? {
            keys.push(key);
        }
    }
    Ok(keys)
}

#[spec(operation, "EnumerableOwnProperties", "sec-enumerableownproperties")]
pub(crate) fn enumerable_own_properties(agent: &mut Agent, object: &Object, kind: EntryKind) -> Completion<Vec<Value>> {
    shortcut!(objects::enumerable_values(agent, object, kind));
    let mut results = Vec::new();
    for key in object.own_property_keys(agent)? {
        agent.burn(1)?;
        if !key.is_symbol() && has_enumerable_own_property(agent, object, &key)? {
            results.push(match kind {
                EntryKind::Key => (&key).into(),
                EntryKind::Value => get(agent, object, &key)?,
                EntryKind::KeyAndValue => {
                    let value = get(agent, object, &key)?;
                    create_array_from_list(agent, [(&key).into(), value]).into()
                }
            });
        }
    }
    Ok(results)
}

/// Runs `visit` on each remaining value, and closes the iterator if that throws.
pub(crate) fn for_each_value(
    agent: &mut Agent,
    mut iterator: IteratorRecord,
    mut visit: impl FnMut(&mut Agent, Value) -> Completion<()>,
) -> Completion<()> {
    while let Some(value) = iterator.step_value(agent)? {
        visit(agent, value).map_err(|abrupt| iterator.close_abruptly(agent, abrupt))?;
    }
    Ok(())
}

/// Calls `adder` with the key and the value of each entry.
///
/// <https://tc39.es/ecma262/#sec-add-entries-from-iterable>
#[doc(alias = "AddEntriesFromIterable")]
pub(crate) fn add_entries_from_iterable(
    agent: &mut Agent,
    iterable: &Value,
    mut adder: impl FnMut(&mut Agent, [Value; 2]) -> Completion<()>,
) -> Completion<()> {
    let iterator = get_iterator(agent, iterable, IteratorKind::Sync)?;
    for_each_value(agent, iterator, |agent, entry| {
        let Value::Object(entry) = entry else {
            return Err(agent.type_error(format_args!("An entry must be a [key, value] pair, not {entry}")));
        };
        let pair = [get(agent, &entry, &PropertyKey::Index(0))?, get(agent, &entry, &PropertyKey::Index(1))?];
        adder(agent, pair)
    })
}

/// Each key, as `coerce_key` leaves it, with the array of its values.
///
/// <https://tc39.es/ecma262/#sec-groupby>
/// <https://tc39.es/ecma262/#sec-add-value-to-keyed-group>
#[doc(alias = "GroupBy", alias = "AddValueToKeyedGroup")]
pub(crate) fn group_by<K: Hash + Eq>(
    agent: &mut Agent,
    items: &Value,
    callback: &Value,
    coerce_key: impl Fn(&mut Agent, &Value) -> Completion<K>,
) -> Completion<IndexMap<K, Object, FxBuildHasher>> {
    require_object_coercible(agent, items, "group")?;
    let callback = require_callable(agent, callback)?;
    let mut groups = IndexMap::<K, Object, FxBuildHasher>::default();
    let iterator = get_iterator(agent, items, IteratorKind::Sync)?;
    let mut index = 0_u64;
    for_each_value(agent, iterator, |agent, value| {
        let key = callback.call(agent, Value::UNDEFINED, &[value.clone(), index.into()])?;
        let group = groups.entry(coerce_key(agent, &key)?).or_insert_with(|| create_array_from_list(agent, []));
        index += 1;
        let end = length_of_array_like(agent, group)?;
        create_element(agent, group, end, value)
    })?;
    Ok(groups)
}
