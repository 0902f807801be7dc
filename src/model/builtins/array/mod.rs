//! Array objects (23.1).

pub(crate) mod array_like;
mod copying;
pub(crate) mod creation;
mod flattening;
mod from_async;
pub(crate) mod iterator;
pub(crate) mod joining;
mod mutation;
pub(crate) mod searching;
pub(crate) mod sorting;
pub(crate) mod visiting;

use crate::model::execution::intrinsic::{computed, link, method, prototype, species};
use crate::model::execution::{Intrinsic, Realm};
use crate::model::objects::array::ArrayLength;
use crate::model::objects::{Object, ObjectKind};
use crate::model::types::{Attributes, Value, WellKnown};

/// <https://tc39.es/ecma262/#sec-properties-of-the-array-constructor>
pub(crate) static CONSTRUCTOR: Intrinsic = Intrinsic::constructor(
    "Array",
    1,
    creation::construct_array,
    &[
        prototype(&PROTOTYPE),
        method("from", 1, creation::from),
        method("fromAsync", 1, from_async::from_async),
        method("isArray", 1, creation::test_array),
        method("of", 0, creation::of),
        species(creation::species_getter),
    ],
);

/// <https://tc39.es/ecma262/#sec-properties-of-the-array-prototype-object>
pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "Array.prototype",
    &[
        link("constructor", &CONSTRUCTOR),
        method("at", 1, searching::at),
        method("concat", 1, flattening::concat),
        method("copyWithin", 2, mutation::copy_within),
        method("entries", 0, iterator::entries),
        method("every", 1, visiting::every),
        method("fill", 1, mutation::fill),
        method("filter", 1, visiting::filter),
        method("find", 1, searching::find),
        method("findIndex", 1, searching::find_index),
        method("findLast", 1, searching::find_last),
        method("findLastIndex", 1, searching::find_last_index),
        method("flat", 0, flattening::flat),
        method("flatMap", 1, flattening::flat_map),
        method("forEach", 1, visiting::for_each),
        method("includes", 1, searching::includes),
        method("indexOf", 1, searching::index_of),
        method("join", 1, joining::join),
        method("keys", 0, iterator::keys),
        method("lastIndexOf", 1, searching::last_index_of),
        method("map", 1, visiting::map),
        method("pop", 0, mutation::pop),
        method("push", 1, mutation::push),
        method("reduce", 1, visiting::reduce),
        method("reduceRight", 1, visiting::reduce_right),
        method("reverse", 0, mutation::reverse),
        method("shift", 0, mutation::shift),
        method("slice", 2, copying::slice),
        method("some", 1, visiting::some),
        method("sort", 1, sorting::sort),
        method("splice", 2, mutation::splice),
        method("toLocaleString", 0, joining::to_locale_string),
        method("toReversed", 0, copying::to_reversed),
        method("toSorted", 1, sorting::to_sorted),
        method("toSpliced", 2, copying::to_spliced),
        link("toString", &TO_STRING),
        method("unshift", 1, mutation::unshift),
        link("values", &VALUES),
        method("with", 2, copying::with),
        link("", &VALUES).keyed_by(WellKnown::Iterator),
        computed("", unscopables).keyed_by(WellKnown::Unscopables).with(Attributes::CONFIGURABLE),
    ],
)
.of_kind(|| ObjectKind::Array(ArrayLength::new(0)));

pub(crate) static VALUES: Intrinsic = Intrinsic::function("Array.prototype.values", 0, iterator::values, &[]);
pub(crate) static TO_STRING: Intrinsic =
    Intrinsic::function("Array.prototype.toString", 0, joining::join_by_method, &[]);

/// <https://tc39.es/ecma262/#sec-array.prototype-%symbol.unscopables%>
fn unscopables(_: &Realm) -> Value {
    const NAMES: &str = "at copyWithin entries fill find findIndex findLast findLastIndex flat flatMap includes keys \
        toReversed toSorted toSpliced values";
    let list = Object::with_id(0, None, ObjectKind::Ordinary);
    NAMES.split(' ').for_each(|name| list.store_value(&name.into(), true, Attributes::all()));
    list.into()
}
