//! Set objects (24.2).

use super::{
    Adder, Brand, Collection, clear, construct_collection, delete, for_each, has, iterator, set_algebra, size,
};
use crate::model::builtins;
use crate::model::events::{builtin, spec};
use crate::model::execution::intrinsic::{getter, link, method, prototype, species, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::{Arguments, ObjectKind};
use crate::model::types::{Completion, Value, WellKnown};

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
        method("clear", 0, clear::<Set>),
        method("delete", 1, delete::<Set>),
        method("difference", 1, set_algebra::difference),
        method("entries", 0, iterator::entries::<Set>),
        method("forEach", 1, for_each::<Set>),
        method("has", 1, has::<Set>),
        method("intersection", 1, set_algebra::intersection),
        method("isDisjointFrom", 1, set_algebra::is_disjoint_from),
        method("isSubsetOf", 1, set_algebra::is_subset_of),
        method("isSupersetOf", 1, set_algebra::is_superset_of),
        link("keys", &VALUES),
        getter("size", size::<Set>),
        method("symmetricDifference", 1, set_algebra::symmetric_difference),
        method("union", 1, set_algebra::union),
        link("values", &VALUES),
        link("", &VALUES).keyed_by(WellKnown::Iterator),
        to_string_tag("Set"),
    ],
);

static VALUES: Intrinsic = Intrinsic::function("Set.prototype.values", 0, iterator::values::<Set>, &[]);

/// <https://tc39.es/ecma262/#sec-%setiteratorprototype%-object>
static ITERATOR_PROTOTYPE: Intrinsic =
    Intrinsic::object("SetIteratorPrototype", &[link("next", &NEXT), to_string_tag("Set Iterator")])
        .inheriting(&builtins::iterator::PROTOTYPE);

pub(crate) static NEXT: Intrinsic = Intrinsic::function("SetIteratorPrototype.next", 0, iterator::next::<Set>, &[]);

/// <https://tc39.es/ecma262/#sec-set-iterable>
fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    construct_collection(agent, arguments, &PROTOTYPE, ObjectKind::slots(SetData::default()), Adder::Add)
}

/// <https://tc39.es/ecma262/#sec-set.prototype.add>
fn add(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    SetData::require(agent, arguments.this)?.table.borrow_mut().insert(agent, &arguments[0], Value::Undefined)?;
    Ok(arguments.this.clone())
}

#[spec(builtin, "get Set [ %Symbol.species% ]", "sec-get-set-%symbol.species%")]
pub(crate) fn species_getter(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(arguments.this.clone())
}
