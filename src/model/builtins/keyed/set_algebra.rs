//! The methods that combine or compare a Set with a set-like object, and the operations that they use (24.2.1).

use super::set::{PROTOTYPE, SetData};
use super::table::{Cursor, canonicalize_keyed_collection_key};
use crate::model::door::optimizer_agrees;
use crate::model::events::{builtin, operation, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::objects::ordinary::ordinary_object_inheriting;
use crate::model::objects::{Arguments, Object, ObjectKind};
use crate::model::operations::{
    call, get, get_iterator_from_method, if_callable, require_object, to_boolean, to_integer_or_infinity, to_number,
};
use crate::model::types::{Completion, Value, key};

/// <https://tc39.es/ecma262/#sec-set-records>
struct SetRecord<'a> {
    object: &'a Value,
    size: f64,
    has: Object,
    keys: Object,
}

shown_as! {
    SetRecord<'_> => |it| record("SetRecord", &[("SetObject", it.object), ("Size", &it.size), ("Has", &it.has), ("Keys", &it.keys)]);
    // The table forgets where the List's ~empty~ elements were.
    SetData => |data| text(format_args!("a List whose values number {}", data.table.borrow().len()));
}

#[spec(operation, "GetSetRecord", "sec-getsetrecord")]
fn get_set_record<'a>(agent: &mut Agent, value: &'a Value) -> Completion<SetRecord<'a>> {
    let object = require_object(agent, value)?;
    let raw_size = get(agent, object, key!("size"))?;
    let number_size = to_number(agent, &raw_size)?;
    if number_size.is_nan() {
        return Err(agent.type_error(format_args!("{object} is not set-like: its size is {raw_size}")));
    }
    let size = to_integer_or_infinity(agent, &number_size.into())?;
    if size < 0.0 {
        return Err(agent.range_error(format_args!("A set cannot have a size of {size}")));
    }
    let lacks =
        |agent: &Agent, name| agent.type_error(format_args!("{object} is not set-like: it has no '{name}' method"));
    let has = get(agent, object, key!("has"))?;
    let has = if_callable(agent, &has).ok_or_else(|| lacks(agent, "has"))?.clone();
    let keys = get(agent, object, key!("keys"))?;
    let keys = if_callable(agent, &keys).ok_or_else(|| lacks(agent, "keys"))?.clone();
    Ok(SetRecord { object: value, size, has, keys })
}

#[spec(operation, "SetDataHas", "sec-setdatahas")]
#[inline]
fn set_data_has(agent: &Agent, data: &SetData, value: &Value) -> bool {
    set_data_index(agent, data, value).is_some()
}

#[spec(operation, "SetDataIndex", "sec-setdataindex", gives = |index| or_word(index, "not-found"))]
#[inline]
fn set_data_index(agent: &Agent, data: &SetData, value: &Value) -> Option<u64> {
    let value = canonicalize_keyed_collection_key(agent, value);
    data.table.borrow().serial_of(value)
}

#[spec(operation, "SetDataSize", "sec-setdatasize")]
#[inline]
pub(super) fn set_data_size(agent: &Agent, data: &SetData) -> usize {
    data.table.borrow().len()
}

impl SetData {
    fn copy(&self, agent: &Agent) -> Completion<SetData> {
        Ok(SetData { table: self.table.borrow().copy(agent)?.into(), ..SetData::default() })
    }

    fn append(&self, agent: &Agent, value: &Value) -> Completion<()> {
        self.table.borrow_mut().insert(agent, value, Value::Undefined)
    }

    /// Puts ~empty~ in the value's place.
    fn remove(&self, value: &Value) {
        self.table.borrow_mut().remove(value);
    }
}

/// ToBoolean of a Call of the other set's `has`.
fn is_in_other(agent: &mut Agent, other: &SetRecord<'_>, entry: &Value) -> Completion<bool> {
    let answer = call(agent, &other.has, other.object, std::slice::from_ref(entry))?;
    Ok(to_boolean(agent, &answer))
}

#[spec(builtin, "Set.prototype.difference", "sec-set.prototype.difference")]
pub(super) fn difference(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let set = SetData::require(agent, arguments.this)?;
    let other = get_set_record(agent, &arguments[0])?;
    let result = set.copy(agent)?;
    if set_data_size(agent, set) as f64 <= other.size {
        let mut cursor = Cursor::default();
        while let Some((entry, _)) = result.next_entry(&mut cursor) {
            if is_in_other(agent, &other, &entry)? {
                result.remove(&entry);
            }
        }
    } else {
        let mut keys = get_iterator_from_method(agent, other.object, &other.keys)?;
        while let Some(next) = keys.step_value(agent)? {
            let next = canonicalize_keyed_collection_key(agent, &next);
            if optimizer_agrees!(objects::table_searches_anyway(agent))
                || set_data_index(agent, &result, next).is_some()
            {
                result.remove(next);
            }
        }
    }
    Ok(ordinary_object_inheriting(agent, &PROTOTYPE, ObjectKind::slots(result)).into())
}

#[spec(builtin, "Set.prototype.intersection", "sec-set.prototype.intersection")]
pub(super) fn intersection(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let set = SetData::require(agent, arguments.this)?;
    let other = get_set_record(agent, &arguments[0])?;
    let result = SetData::default();
    if set_data_size(agent, set) as f64 <= other.size {
        let mut cursor = Cursor::default();
        while let Some((entry, _)) = set.next_entry(&mut cursor) {
            if is_in_other(agent, &other, &entry)?
                && (optimizer_agrees!(objects::table_searches_anyway(agent)) || !set_data_has(agent, &result, &entry))
            {
                result.append(agent, &entry)?;
            }
        }
    } else {
        let mut keys = get_iterator_from_method(agent, other.object, &other.keys)?;
        while let Some(next) = keys.step_value(agent)? {
            let next = canonicalize_keyed_collection_key(agent, &next);
            if set_data_has(agent, set, next)
                && (optimizer_agrees!(objects::table_searches_anyway(agent)) || !set_data_has(agent, &result, next))
            {
                result.append(agent, next)?;
            }
        }
    }
    Ok(ordinary_object_inheriting(agent, &PROTOTYPE, ObjectKind::slots(result)).into())
}

#[spec(builtin, "Set.prototype.symmetricDifference", "sec-set.prototype.symmetricdifference")]
pub(super) fn symmetric_difference(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let set = SetData::require(agent, arguments.this)?;
    let other = get_set_record(agent, &arguments[0])?;
    let mut keys = get_iterator_from_method(agent, other.object, &other.keys)?;
    let result = set.copy(agent)?;
    while let Some(next) = keys.step_value(agent)? {
        let next = canonicalize_keyed_collection_key(agent, &next);
        let already_in_result = set_data_index(agent, &result, next).is_some();
        match (set_data_has(agent, set, next), already_in_result) {
            (true, true) => result.remove(next),
            (false, false) => result.append(agent, next)?,
            _ => {}
        }
    }
    Ok(ordinary_object_inheriting(agent, &PROTOTYPE, ObjectKind::slots(result)).into())
}

#[spec(builtin, "Set.prototype.union", "sec-set.prototype.union")]
pub(super) fn union(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let set = SetData::require(agent, arguments.this)?;
    let other = get_set_record(agent, &arguments[0])?;
    let mut keys = get_iterator_from_method(agent, other.object, &other.keys)?;
    let result = set.copy(agent)?;
    while let Some(next) = keys.step_value(agent)? {
        let next = canonicalize_keyed_collection_key(agent, &next);
        if optimizer_agrees!(objects::table_searches_anyway(agent)) || !set_data_has(agent, &result, next) {
            result.append(agent, next)?;
        }
    }
    Ok(ordinary_object_inheriting(agent, &PROTOTYPE, ObjectKind::slots(result)).into())
}

#[spec(builtin, "Set.prototype.isDisjointFrom", "sec-set.prototype.isdisjointfrom")]
pub(super) fn is_disjoint_from(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let set = SetData::require(agent, arguments.this)?;
    let other = get_set_record(agent, &arguments[0])?;
    if set_data_size(agent, set) as f64 <= other.size {
        let mut cursor = Cursor::default();
        while let Some((entry, _)) = set.next_entry(&mut cursor) {
            if is_in_other(agent, &other, &entry)? {
                return Ok(false.into());
            }
        }
    } else {
        let mut keys = get_iterator_from_method(agent, other.object, &other.keys)?;
        while let Some(next) = keys.step_value(agent)? {
            if set_data_has(agent, set, &next) {
                keys.close(agent, Ok(()))?;
                return Ok(false.into());
            }
        }
    }
    Ok(true.into())
}

#[spec(builtin, "Set.prototype.isSubsetOf", "sec-set.prototype.issubsetof")]
pub(super) fn is_subset_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let set = SetData::require(agent, arguments.this)?;
    let other = get_set_record(agent, &arguments[0])?;
    if set_data_size(agent, set) as f64 > other.size {
        return Ok(false.into());
    }
    let mut cursor = Cursor::default();
    while let Some((entry, _)) = set.next_entry(&mut cursor) {
        if !is_in_other(agent, &other, &entry)? {
            return Ok(false.into());
        }
    }
    Ok(true.into())
}

#[spec(builtin, "Set.prototype.isSupersetOf", "sec-set.prototype.issupersetof")]
pub(super) fn is_superset_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let set = SetData::require(agent, arguments.this)?;
    let other = get_set_record(agent, &arguments[0])?;
    if (set_data_size(agent, set) as f64) < other.size {
        return Ok(false.into());
    }
    let mut keys = get_iterator_from_method(agent, other.object, &other.keys)?;
    while let Some(next) = keys.step_value(agent)? {
        if !set_data_has(agent, set, &next) {
            keys.close(agent, Ok(()))?;
            return Ok(false.into());
        }
    }
    Ok(true.into())
}
