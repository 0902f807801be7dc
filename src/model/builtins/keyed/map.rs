//! Map objects (24.1).

use super::iterator::create_map_iterator;
use super::table::{Cursor, Key, canonicalize_keyed_collection_key};
use super::{Brand, Collection, add_entry, get_adder, iterator};
use crate::model::events::{builtin, operation, spec};
use crate::model::execution::intrinsic::{getter, link, method, prototype, species, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::array::create_array_from_list;
use crate::model::objects::ordinary::ordinary_create_from_constructor;
use crate::model::objects::{Arguments, Object, ObjectKind};
use crate::model::operations::{EntryKind, IteratorKind, call, get_iterator, group_by, require_callable};
use crate::model::types::{Completion, PropertyKey, Value, WellKnown, key};
use crate::model::{builtins, operations};

#[derive(Default)]
pub(crate) struct Map;

impl Brand for Map {
    const NAME: &'static str = "a Map";
    const HAS_VALUES: bool = true;

    fn iterator_prototype() -> &'static Intrinsic {
        &ITERATOR_PROTOTYPE
    }
}

type MapData = Collection<Map>;

/// <https://tc39.es/ecma262/#sec-properties-of-the-map-constructor>
pub(crate) static CONSTRUCTOR: Intrinsic = Intrinsic::constructor(
    "Map",
    0,
    construct,
    &[prototype(&PROTOTYPE), method("groupBy", 2, group), species(species_getter)],
);

/// <https://tc39.es/ecma262/#sec-properties-of-the-map-prototype-object>
pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "Map.prototype",
    &[
        link("constructor", &CONSTRUCTOR),
        method("clear", 0, clear),
        method("delete", 1, delete),
        link("entries", &ENTRIES),
        method("forEach", 1, for_each),
        method("get", 1, get),
        method("getOrInsert", 2, get_or_insert),
        method("getOrInsertComputed", 2, get_or_insert_computed),
        method("has", 1, has),
        method("keys", 0, keys),
        method("set", 2, set),
        getter("size", size),
        method("values", 0, values),
        link("", &ENTRIES).keyed_by(WellKnown::Iterator),
        to_string_tag("Map"),
    ],
);

static ENTRIES: Intrinsic = Intrinsic::function("Map.prototype.entries", 0, entries, &[]);

/// <https://tc39.es/ecma262/#sec-%mapiteratorprototype%-object>
static ITERATOR_PROTOTYPE: Intrinsic =
    Intrinsic::object("MapIteratorPrototype", &[link("next", &NEXT), to_string_tag("Map Iterator")])
        .inheriting(&builtins::iterator::PROTOTYPE);

pub(crate) static NEXT: Intrinsic =
    Intrinsic::function("MapIteratorPrototype.next", 0, iterator::map_iterator_next, &[]);

#[spec(builtin, "get Map [ %Symbol.species% ]", "sec-get-map-%symbol.species%")]
pub(crate) fn species_getter(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(arguments.this.clone())
}

#[spec(builtin, "Map", "sec-map-iterable")]
fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let new_target = arguments.require_new(agent)?;
    let map = ordinary_create_from_constructor(agent, new_target, &PROTOTYPE, ObjectKind::slots(MapData::default()))?;
    if arguments[0].is_nullish() {
        return Ok(map.into());
    }
    let adder = get_adder(agent, &map, key!("set"))?;
    add_entries_from_iterable(agent, &map, &arguments[0], &adder).map(Value::Object)
}

#[spec(operation, "AddEntriesFromIterable", "sec-add-entries-from-iterable")]
pub(crate) fn add_entries_from_iterable(
    agent: &mut Agent,
    target: &Object,
    iterable: &Value,
    adder: &Object,
) -> Completion<Object> {
    let mut iterator = get_iterator(agent, iterable, IteratorKind::Sync)?;
    while let Some(next) = iterator.step_value(agent)? {
        let Value::Object(next) = next else {
            let error = agent.type_error(format_args!("An entry must be a [key, value] pair, not {next}"));
            return iterator.close(agent, Err(error));
        };
        let key = operations::get(agent, &next, &PropertyKey::Index(0))
            .map_err(|abrupt| iterator.close_abruptly(agent, abrupt))?;
        let value = operations::get(agent, &next, &PropertyKey::Index(1))
            .map_err(|abrupt| iterator.close_abruptly(agent, abrupt))?;
        let status = call(agent, adder, &target.into(), &[key, value]);
        status.map_err(|abrupt| iterator.close_abruptly(agent, abrupt))?;
    }
    Ok(target.clone())
}

#[spec(builtin, "Map.groupBy", "sec-map.groupby")]
fn group(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let groups = group_by::<Key>(agent, &arguments[0], &arguments[1])?;
    let map = operations::construct(agent, &agent.intrinsic(&CONSTRUCTOR), &[], None)?;
    for (Key(key), elements) in groups.by_key {
        let elements = create_array_from_list(agent, elements);
        add_entry::<Map>(agent, &map, &key, elements.into())?;
    }
    Ok(map.into())
}

#[spec(builtin, "Map.prototype.clear", "sec-map.prototype.clear")]
fn clear(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let map = MapData::require(agent, arguments.this)?;
    map.table.borrow_mut().clear();
    Ok(Value::Undefined)
}

#[spec(builtin, "Map.prototype.delete", "sec-map.prototype.delete")]
fn delete(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let map = MapData::require(agent, arguments.this)?;
    let key = canonicalize_keyed_collection_key(agent, &arguments[0]);
    Ok(map.table.borrow_mut().remove(key).into())
}

#[spec(builtin, "Map.prototype.forEach", "sec-map.prototype.foreach")]
fn for_each(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let map = MapData::require(agent, arguments.this)?;
    let callback = require_callable(agent, &arguments[0])?;
    let mut cursor = Cursor::default();
    while let Some((key, value)) = map.next_entry(&mut cursor) {
        call(agent, callback, &arguments[1], &[value, key, arguments.this.clone()])?;
    }
    Ok(Value::Undefined)
}

#[spec(builtin, "Map.prototype.has", "sec-map.prototype.has")]
fn has(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let map = MapData::require(agent, arguments.this)?;
    let key = canonicalize_keyed_collection_key(agent, &arguments[0]);
    Ok(map.table.borrow().contains(key).into())
}

#[spec(builtin, "Map.prototype.entries", "sec-map.prototype.entries")]
fn entries(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_map_iterator(agent, arguments.this, EntryKind::KeyAndValue)
}

#[spec(builtin, "Map.prototype.keys", "sec-map.prototype.keys")]
fn keys(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_map_iterator(agent, arguments.this, EntryKind::Key)
}

#[spec(builtin, "Map.prototype.values", "sec-map.prototype.values")]
fn values(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_map_iterator(agent, arguments.this, EntryKind::Value)
}

#[spec(builtin, "Map.prototype.get", "sec-map.prototype.get")]
fn get(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let map = MapData::require(agent, arguments.this)?;
    let key = canonicalize_keyed_collection_key(agent, &arguments[0]);
    Ok(map.table.borrow().get(key).cloned().unwrap_or_default())
}

#[spec(builtin, "Map.prototype.getOrInsert", "sec-map.prototype.getorinsert")]
fn get_or_insert(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let map = MapData::require(agent, arguments.this)?;
    let key = canonicalize_keyed_collection_key(agent, &arguments[0]);
    if let Some(value) = map.table.borrow().get(key) {
        return Ok(value.clone());
    }
    map.table.borrow_mut().insert(agent, key, arguments[1].clone())?;
    Ok(arguments[1].clone())
}

#[spec(builtin, "Map.prototype.getOrInsertComputed", "sec-map.prototype.getorinsertcomputed")]
fn get_or_insert_computed(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let map = MapData::require(agent, arguments.this)?;
    let callback = require_callable(agent, &arguments[1])?;
    let key = canonicalize_keyed_collection_key(agent, &arguments[0]);
    if let Some(value) = map.table.borrow().get(key) {
        return Ok(value.clone());
    }
    let value = call(agent, callback, Value::UNDEFINED, std::slice::from_ref(key))?;
    map.table.borrow_mut().insert(agent, key, value.clone())?;
    Ok(value)
}

#[spec(builtin, "Map.prototype.set", "sec-map.prototype.set")]
fn set(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let map = MapData::require(agent, arguments.this)?;
    let key = canonicalize_keyed_collection_key(agent, &arguments[0]);
    map.table.borrow_mut().insert(agent, key, arguments[1].clone())?;
    Ok(arguments.this.clone())
}

#[spec(builtin, "get Map.prototype.size", "sec-get-map.prototype.size")]
fn size(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let map = MapData::require(agent, arguments.this)?;
    Ok(map.table.borrow().len().into())
}
