//! WeakMap and WeakSet objects (24.3 and 24.4).

use std::cell::RefCell;
use std::marker::PhantomData;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Identity, WeakValue, can_be_held_weakly, identity};
use crate::ground::heap::bytes::Charge;
use crate::ground::heap::{Trace, Tracer};
use crate::model::builtins::keyed::map::{Map, add_entries_from_iterable};
use crate::model::builtins::keyed::set::{Set, add_values_from_iterable};
use crate::model::builtins::keyed::{Brand, get_adder};
use crate::model::events::{builtin, journal, spec};
use crate::model::execution::intrinsic::{link, method, prototype, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::{ordinary_create_from_constructor, require_internal_slot};
use crate::model::objects::{Arguments, InternalSlots, KeyedCollection, ObjectData, ObjectKind, SlotView};
use crate::model::operations::{call, require_callable};
use crate::model::types::{Completion, Value, key};

/// <https://tc39.es/ecma262/#sec-properties-of-the-weakmap-constructor>
pub(crate) static WEAK_MAP: Intrinsic =
    Intrinsic::constructor("WeakMap", 0, construct_map, &[prototype(&WEAK_MAP_PROTOTYPE)]);

/// <https://tc39.es/ecma262/#sec-properties-of-the-weakmap-prototype-object>
pub(crate) static WEAK_MAP_PROTOTYPE: Intrinsic = Intrinsic::object(
    "WeakMap.prototype",
    &[
        link("constructor", &WEAK_MAP),
        method("delete", 1, map_delete),
        method("get", 1, get),
        method("getOrInsert", 2, get_or_insert),
        method("getOrInsertComputed", 2, get_or_insert_computed),
        method("has", 1, map_has),
        method("set", 2, set),
        to_string_tag("WeakMap"),
    ],
);

/// <https://tc39.es/ecma262/#sec-properties-of-the-weakset-constructor>
pub(crate) static WEAK_SET: Intrinsic =
    Intrinsic::constructor("WeakSet", 0, construct_set, &[prototype(&WEAK_SET_PROTOTYPE)]);

/// <https://tc39.es/ecma262/#sec-properties-of-the-weakset-prototype-object>
pub(crate) static WEAK_SET_PROTOTYPE: Intrinsic = Intrinsic::object(
    "WeakSet.prototype",
    &[
        link("constructor", &WEAK_SET),
        method("add", 1, add),
        method("delete", 1, set_delete),
        method("has", 1, set_has),
        to_string_tag("WeakSet"),
    ],
);

/// \[\[WeakMapData]] or \[\[WeakSetData]].
#[derive(Default)]
struct WeakCollection<B> {
    /// Ordered, so that what a state shows does not depend on addresses.
    entries: RefCell<Ephemerons>,
    charge: Charge,
    brand: PhantomData<B>,
}

#[derive(Default)]
struct Ephemerons(IndexMap<Identity, (WeakValue, Value), FxBuildHasher>);

impl Trace for Ephemerons {
    fn trace(&self, tracer: &mut Tracer) {
        self.0.values().for_each(|(key, value)| key.trace_dependent(value, tracer));
    }
}

impl<B: Brand> Trace for WeakCollection<B> {
    fn trace(&self, tracer: &mut Tracer) {
        if !tracer.is_pruning() {
            return self.entries.trace(tracer);
        }
        if let Ok(mut entries) = self.entries.try_borrow_mut() {
            entries.0.retain(|_, (key, _)| !key.is_empty());
            let room = entries.0.len() * 2;
            entries.0.shrink_to(room);
            self.recharge(&entries);
        }
    }
}

impl<B: Brand> KeyedCollection for WeakCollection<B> {
    fn slot(&self) -> &'static str {
        if B::HAS_VALUES { "WeakMapData" } else { "WeakSetData" }
    }

    fn is_weak(&self) -> bool {
        true
    }

    fn has_values(&self) -> bool {
        B::HAS_VALUES
    }

    fn size(&self) -> usize {
        self.entries.borrow().0.len()
    }

    fn value_of(&self, key: &Value) -> Option<Value> {
        self.get(key)
    }
}

impl<B: Brand> InternalSlots for WeakCollection<B> {
    fn as_collection(&self) -> Option<&dyn KeyedCollection> {
        Some(self)
    }

    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        let entries = self.entries.borrow();
        let live = entries.0.values().filter_map(|(key, value)| Some((key.get()?, value.clone())));
        vec![if B::HAS_VALUES {
            ("WeakMapData", SlotView::Entries(live.collect()))
        } else {
            ("WeakSetData", SlotView::List(live.map(|(key, _)| key).collect()))
        }]
    }
}

impl<B: Brand> WeakCollection<B> {
    /// RequireInternalSlot.
    fn require<'a>(agent: &Agent, this: &'a Value) -> Completion<&'a Self> {
        let expected = if B::HAS_VALUES { "a WeakMap" } else { "a WeakSet" };
        require_internal_slot(agent, this, expected).map(|(_, collection)| collection)
    }

    fn get(&self, key: &Value) -> Option<Value> {
        self.entries.borrow().0.get(&identity(key)?).map(|(_, value)| value.clone())
    }

    fn insert(&self, (identity, key): (Identity, WeakValue), value: Value) {
        journal::touch_entry(|| key.get().unwrap_or_default());
        let mut entries = self.entries.borrow_mut();
        entries.0.insert(identity, (key, value));
        self.recharge(&entries);
    }

    fn remove(&self, key: &Value) -> bool {
        journal::touch_entry(|| key.clone());
        identity(key).and_then(|key| self.entries.borrow_mut().0.swap_remove(&key)).is_some()
    }

    fn recharge(&self, entries: &Ephemerons) {
        // A weak handle holds on to the memory of its dead object until the entry is pruned.
        let dead_keys = entries.0.len() * size_of::<ObjectData>();
        self.charge.set(entries.0.capacity() * size_of::<(Identity, WeakValue, Value, [usize; 2])>() + dead_keys);
    }
}

#[spec(builtin, "WeakMap", "sec-weakmap-iterable")]
fn construct_map(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let new_target = arguments.require_new(agent)?;
    let map = ordinary_create_from_constructor(
        agent,
        new_target,
        &WEAK_MAP_PROTOTYPE,
        ObjectKind::slots(WeakCollection::<Map>::default()),
    )?;
    if arguments[0].is_nullish() {
        return Ok(map.into());
    }
    let adder = get_adder(agent, &map, key!("set"))?;
    add_entries_from_iterable(agent, &map, &arguments[0], &adder).map(Value::Object)
}

#[spec(builtin, "WeakSet", "sec-weakset-iterable")]
fn construct_set(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let new_target = arguments.require_new(agent)?;
    let set = ordinary_create_from_constructor(
        agent,
        new_target,
        &WEAK_SET_PROTOTYPE,
        ObjectKind::slots(WeakCollection::<Set>::default()),
    )?;
    if arguments[0].is_nullish() {
        return Ok(set.into());
    }
    add_values_from_iterable(agent, set, &arguments[0])
}

#[spec(builtin, "WeakMap.prototype.delete", "sec-weakmap.prototype.delete")]
fn map_delete(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let map = WeakCollection::<Map>::require(agent, arguments.this)?;
    Ok((can_be_held_weakly(agent, &arguments[0]) && map.remove(&arguments[0])).into())
}

#[spec(builtin, "WeakMap.prototype.has", "sec-weakmap.prototype.has")]
fn map_has(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let map = WeakCollection::<Map>::require(agent, arguments.this)?;
    Ok((can_be_held_weakly(agent, &arguments[0]) && map.get(&arguments[0]).is_some()).into())
}

#[spec(builtin, "WeakSet.prototype.delete", "sec-weakset.prototype.delete")]
fn set_delete(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let set = WeakCollection::<Set>::require(agent, arguments.this)?;
    Ok((can_be_held_weakly(agent, &arguments[0]) && set.remove(&arguments[0])).into())
}

#[spec(builtin, "WeakSet.prototype.has", "sec-weakset.prototype.has")]
fn set_has(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let set = WeakCollection::<Set>::require(agent, arguments.this)?;
    Ok((can_be_held_weakly(agent, &arguments[0]) && set.get(&arguments[0]).is_some()).into())
}

#[spec(builtin, "WeakMap.prototype.get", "sec-weakmap.prototype.get")]
fn get(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let map = WeakCollection::<Map>::require(agent, arguments.this)?;
    if !can_be_held_weakly(agent, &arguments[0]) {
        return Ok(Value::Undefined);
    }
    Ok(map.get(&arguments[0]).unwrap_or_default())
}

#[spec(builtin, "WeakMap.prototype.getOrInsert", "sec-weakmap.prototype.getorinsert")]
fn get_or_insert(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let map = WeakCollection::<Map>::require(agent, arguments.this)?;
    let key = WeakValue::require(agent, &arguments[0])?;
    if let Some(value) = map.get(&arguments[0]) {
        return Ok(value);
    }
    map.insert(key, arguments[1].clone());
    Ok(arguments[1].clone())
}

#[spec(builtin, "WeakMap.prototype.getOrInsertComputed", "sec-weakmap.prototype.getorinsertcomputed")]
fn get_or_insert_computed(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let map = WeakCollection::<Map>::require(agent, arguments.this)?;
    let key = WeakValue::require(agent, &arguments[0])?;
    let callback = require_callable(agent, &arguments[1])?;
    if let Some(value) = map.get(&arguments[0]) {
        return Ok(value);
    }
    let value = call(agent, callback, Value::UNDEFINED, &[arguments[0].clone()])?;
    map.insert(key, value.clone());
    Ok(value)
}

#[spec(builtin, "WeakMap.prototype.set", "sec-weakmap.prototype.set")]
fn set(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let map = WeakCollection::<Map>::require(agent, arguments.this)?;
    let key = WeakValue::require(agent, &arguments[0])?;
    map.insert(key, arguments[1].clone());
    Ok(arguments.this.clone())
}

#[spec(builtin, "WeakSet.prototype.add", "sec-weakset.prototype.add")]
fn add(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let set = WeakCollection::<Set>::require(agent, arguments.this)?;
    let value = WeakValue::require(agent, &arguments[0])?;
    set.insert(value, Value::Undefined);
    Ok(arguments.this.clone())
}
