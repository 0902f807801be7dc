//! Map objects (24.1).

use super::table::{Key, OrderedTable, canonicalize};
use super::{Adder, Brand, Collection, clear, construct_collection, delete, for_each, has, iterator, size};
use crate::model::builtins;
use crate::model::events::{builtin, spec};
use crate::model::execution::intrinsic::{getter, link, method, prototype, species, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::{Arguments, Object, ObjectKind};
use crate::model::operations::{group_by, require_callable};
use crate::model::types::{Completion, Value, WellKnown};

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
        method("clear", 0, clear::<Map>),
        method("delete", 1, delete::<Map>),
        link("entries", &ENTRIES),
        method("forEach", 1, for_each::<Map>),
        method("get", 1, get),
        method("getOrInsert", 2, get_or_insert),
        method("getOrInsertComputed", 2, get_or_insert_computed),
        method("has", 1, has::<Map>),
        method("keys", 0, iterator::keys::<Map>),
        method("set", 2, set),
        getter("size", size::<Map>),
        method("values", 0, iterator::values::<Map>),
        link("", &ENTRIES).keyed_by(WellKnown::Iterator),
        to_string_tag("Map"),
    ],
);

static ENTRIES: Intrinsic = Intrinsic::function("Map.prototype.entries", 0, iterator::entries::<Map>, &[]);

/// <https://tc39.es/ecma262/#sec-%mapiteratorprototype%-object>
static ITERATOR_PROTOTYPE: Intrinsic =
    Intrinsic::object("MapIteratorPrototype", &[link("next", &NEXT), to_string_tag("Map Iterator")])
        .inheriting(&builtins::iterator::PROTOTYPE);

pub(crate) static NEXT: Intrinsic = Intrinsic::function("MapIteratorPrototype.next", 0, iterator::next::<Map>, &[]);

/// <https://tc39.es/ecma262/#sec-map-iterable>
fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    construct_collection(agent, arguments, &PROTOTYPE, ObjectKind::slots(MapData::default()), Adder::Set)
}

/// <https://tc39.es/ecma262/#sec-map.groupby>
fn group(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let mut table = OrderedTable::default();
    for (Key(key), elements) in group_by(agent, &arguments[0], &arguments[1], |_, key| Ok(Key(key.clone())))? {
        table.insert(agent, &key, elements.into())?;
    }
    Ok(Object::inheriting(agent, &PROTOTYPE, MapData::kind(table)).into())
}

/// <https://tc39.es/ecma262/#sec-map.prototype.get>
fn get(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(MapData::require(agent, arguments.this)?.table.borrow().get(&arguments[0]).cloned().unwrap_or_default())
}

/// <https://tc39.es/ecma262/#sec-map.prototype.set>
fn set(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    MapData::require(agent, arguments.this)?.table.borrow_mut().insert(agent, &arguments[0], arguments[1].clone())?;
    Ok(arguments.this.clone())
}

/// <https://tc39.es/ecma262/#sec-map.prototype.getorinsert>
fn get_or_insert(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let map = MapData::require(agent, arguments.this)?;
    get_or_insert_with(agent, map, &arguments[0], |_| Ok(arguments[1].clone()))
}

/// <https://tc39.es/ecma262/#sec-map.prototype.getorinsertcomputed>
fn get_or_insert_computed(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (map, key) = (MapData::require(agent, arguments.this)?, &arguments[0]);
    let callback = require_callable(agent, &arguments[1])?;
    get_or_insert_with(agent, map, key, |agent| callback.call(agent, Value::UNDEFINED, &[canonicalize(key)]))
}

fn get_or_insert_with(
    agent: &mut Agent,
    map: &MapData,
    key: &Value,
    compute: impl FnOnce(&mut Agent) -> Completion<Value>,
) -> Completion<Value> {
    if let Some(value) = map.table.borrow().get(key) {
        return Ok(value.clone());
    }
    let value = compute(agent)?;
    map.table.borrow_mut().insert(agent, key, value.clone())?;
    Ok(value)
}

#[spec(builtin, "get Map [ %Symbol.species% ]", "sec-get-map-%symbol.species%")]
pub(crate) fn species_getter(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(arguments.this.clone())
}
