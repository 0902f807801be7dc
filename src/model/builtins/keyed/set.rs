//! Set objects (24.2).

use super::iterator::create_set_iterator;
use super::set_algebra::set_data_size;
use super::table::{Cursor, canonicalize_keyed_collection_key};
use super::{Brand, Collection, get_adder, iterator, set_algebra};
use crate::model::builtins;
use crate::model::events::{builtin, spec};
use crate::model::execution::intrinsic::{getter, link, method, prototype, species, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::ordinary_create_from_constructor;
use crate::model::objects::{Arguments, Object, ObjectKind};
use crate::model::operations::{EntryKind, IteratorKind, call, for_each_value, get_iterator, require_callable};
use crate::model::types::{Completion, Value, WellKnown, key};

#[derive(Default)]
pub(crate) struct Set;

impl Brand for Set {
    const NAME: &'static str = "a Set";
    const HAS_VALUES: bool = false;

    fn iterator_prototype() -> &'static Intrinsic {
        &ITERATOR_PROTOTYPE
    }
}

pub(super) type SetData = Collection<Set>;

/// <https://tc39.es/ecma262/#sec-properties-of-the-set-constructor>
pub(crate) static CONSTRUCTOR: Intrinsic =
    Intrinsic::constructor("Set", 0, construct, &[prototype(&PROTOTYPE), species(species_getter)]);

/// <https://tc39.es/ecma262/#sec-properties-of-the-set-prototype-object>
pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "Set.prototype",
    &[
        link("constructor", &CONSTRUCTOR),
        method("add", 1, add),
        method("clear", 0, clear),
        method("delete", 1, delete),
        method("difference", 1, set_algebra::difference),
        method("entries", 0, entries),
        method("forEach", 1, for_each),
        method("has", 1, has),
        method("intersection", 1, set_algebra::intersection),
        method("isDisjointFrom", 1, set_algebra::is_disjoint_from),
        method("isSubsetOf", 1, set_algebra::is_subset_of),
        method("isSupersetOf", 1, set_algebra::is_superset_of),
        link("keys", &VALUES),
        getter("size", size),
        method("symmetricDifference", 1, set_algebra::symmetric_difference),
        method("union", 1, set_algebra::union),
        link("values", &VALUES),
        link("", &VALUES).keyed_by(WellKnown::Iterator),
        to_string_tag("Set"),
    ],
);

static VALUES: Intrinsic = Intrinsic::function("Set.prototype.values", 0, values, &[]);

/// <https://tc39.es/ecma262/#sec-%setiteratorprototype%-object>
static ITERATOR_PROTOTYPE: Intrinsic =
    Intrinsic::object("SetIteratorPrototype", &[link("next", &NEXT), to_string_tag("Set Iterator")])
        .inheriting(&builtins::iterator::PROTOTYPE);

pub(crate) static NEXT: Intrinsic =
    Intrinsic::function("SetIteratorPrototype.next", 0, iterator::set_iterator_next, &[]);

#[spec(builtin, "get Set [ %Symbol.species% ]", "sec-get-set-%symbol.species%")]
pub(crate) fn species_getter(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(arguments.this.clone())
}

#[spec(builtin, "Set", "sec-set-iterable")]
fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let new_target = arguments.require_new(agent)?;
    let set = ordinary_create_from_constructor(agent, new_target, &PROTOTYPE, ObjectKind::slots(SetData::default()))?;
    if arguments[0].is_nullish() {
        return Ok(set.into());
    }
    add_values_from_iterable(agent, set, &arguments[0])
}

/// The steps that Set and WeakSet end with.
pub(crate) fn add_values_from_iterable(agent: &mut Agent, set: Object, iterable: &Value) -> Completion<Value> {
    let adder = get_adder(agent, &set, key!("add"))?;
    let (set, iterator) = (Value::Object(set), get_iterator(agent, iterable, IteratorKind::Sync)?);
    for_each_value(agent, iterator, |agent, next| call(agent, &adder, &set, &[next]).map(drop))?;
    Ok(set)
}

#[spec(builtin, "Set.prototype.add", "sec-set.prototype.add")]
fn add(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let set = SetData::require(agent, arguments.this)?;
    let value = canonicalize_keyed_collection_key(agent, &arguments[0]);
    set.table.borrow_mut().insert(agent, value, Value::Undefined)?;
    Ok(arguments.this.clone())
}

#[spec(builtin, "Set.prototype.clear", "sec-set.prototype.clear")]
fn clear(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let set = SetData::require(agent, arguments.this)?;
    set.table.borrow_mut().clear();
    Ok(Value::Undefined)
}

#[spec(builtin, "Set.prototype.delete", "sec-set.prototype.delete")]
fn delete(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let set = SetData::require(agent, arguments.this)?;
    let value = canonicalize_keyed_collection_key(agent, &arguments[0]);
    Ok(set.table.borrow_mut().remove(value).into())
}

#[spec(builtin, "Set.prototype.forEach", "sec-set.prototype.foreach")]
fn for_each(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let set = SetData::require(agent, arguments.this)?;
    let callback = require_callable(agent, &arguments[0])?;
    let mut cursor = Cursor::default();
    while let Some((key, value)) = set.next_entry(&mut cursor) {
        call(agent, callback, &arguments[1], &[value, key, arguments.this.clone()])?;
    }
    Ok(Value::Undefined)
}

#[spec(builtin, "Set.prototype.has", "sec-set.prototype.has")]
fn has(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let set = SetData::require(agent, arguments.this)?;
    let value = canonicalize_keyed_collection_key(agent, &arguments[0]);
    Ok(set.table.borrow().contains(value).into())
}

#[spec(builtin, "Set.prototype.entries", "sec-set.prototype.entries")]
fn entries(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_set_iterator(agent, arguments.this, EntryKind::KeyAndValue)
}

#[spec(builtin, "Set.prototype.values", "sec-set.prototype.values")]
fn values(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_set_iterator(agent, arguments.this, EntryKind::Value)
}

#[spec(builtin, "get Set.prototype.size", "sec-get-set.prototype.size")]
fn size(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let set = SetData::require(agent, arguments.this)?;
    Ok(set_data_size(agent, set).into())
}
