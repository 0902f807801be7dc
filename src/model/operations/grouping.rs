//! Sorting an iterable's values into groups (7.3.34 and 7.3.35).

use std::hash::Hash;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{IteratorKind, get_iterator, require_object_coercible, to_property_key};
use crate::ground::heap::bytes::Charge;
use crate::model::builtins::growth::append;
use crate::model::events::shown::words::{list, record};
use crate::model::events::{Shown, SpecValue, operation, spec};
use crate::model::execution::Agent;
use crate::model::operations::{call, require_callable};
use crate::model::types::{Completion, PropertyKey, Value};

/// A group's key, as one of GroupBy's two coercions leaves it. Two are equal if SameValue would say so.
pub(crate) trait GroupKey: Hash + Eq + Shown + Sized {
    /// The clause's word for the coercion.
    const COERCION: &'static str;

    fn coerce(agent: &mut Agent, key: &Value) -> Completion<Self>;
}

impl GroupKey for PropertyKey {
    const COERCION: &'static str = "property";

    fn coerce(agent: &mut Agent, key: &Value) -> Completion<Self> {
        to_property_key(agent, key)
    }
}

/// The elements of each group, by its key, in the order in which the keys first came.
pub(crate) struct Groups<K> {
    pub(crate) by_key: IndexMap<K, Vec<Value>, FxBuildHasher>,
    element_room: usize,
    charge: Charge,
}

impl<K: GroupKey> Shown for Groups<K> {
    fn shown(&self) -> SpecValue {
        list(self.by_key.iter().map(|(key, elements)| record("Record", &[("Key", key), ("Elements", elements)])))
    }
}

#[spec(operation, "AddValueToKeyedGroup", "sec-add-value-to-keyed-group")]
fn add_value_to_keyed_group<K: GroupKey>(
    agent: &Agent,
    groups: &mut Groups<K>,
    key: K,
    value: Value,
) -> Completion<()> {
    let elements = groups.by_key.entry(key).or_default();
    let old_room = elements.capacity();
    append(agent, elements, value)?;
    groups.element_room += elements.capacity() - old_room;
    let table_bytes = groups.by_key.capacity() * size_of::<(K, Vec<Value>, [usize; 2])>();
    groups.charge.set(table_bytes + groups.element_room * size_of::<Value>());
    Ok(())
}

#[spec(operation, "GroupBy"(items, callback, word(K::COERCION)), "sec-groupby")]
pub(crate) fn group_by<K: GroupKey>(agent: &mut Agent, items: &Value, callback: &Value) -> Completion<Groups<K>> {
    require_object_coercible(agent, items, "group")?;
    let callback = require_callable(agent, callback)?;
    let mut groups = Groups { by_key: IndexMap::default(), element_room: 0, charge: Charge::default() };
    let mut iterator = get_iterator(agent, items, IteratorKind::Sync)?;
    // The memory runs out long before this reaches 2^53 - 1.
    let mut k = 0_u64;
    while let Some(value) = iterator.step_value(agent)? {
        let key = call(agent, callback, Value::UNDEFINED, &[value.clone(), k.into()])
            .map_err(|abrupt| iterator.close_abruptly(agent, abrupt))?;
        let key = K::coerce(agent, &key).map_err(|abrupt| iterator.close_abruptly(agent, abrupt))?;
        add_value_to_keyed_group(agent, &mut groups, key, value)?;
        k += 1;
    }
    Ok(groups)
}
