//! Listing an object's properties (7.3.23).

use super::{IteratorRecord, get};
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
