//! TypedArray objects (23.2).

mod constructors;
mod copying;
mod creation;
mod decoding;
mod encoding;
mod initialization;
mod mutation;
mod searching;
mod sorting;
pub(crate) mod transfer;
mod visiting;

pub(crate) use self::constructors::{GLOBALS, constructor_for, prototype_for};
use super::array;
use crate::model::builtins::array_buffer::values::Order;
use crate::model::door::shortcut;
use crate::model::events::{builtin, operation, spec};
use crate::model::execution::intrinsic::{getter, link, method, prototype, species};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::require_internal_slot;
use crate::model::objects::typed_array::{TypedArray, TypedArrayRef};
use crate::model::objects::typed_array::{
    Witness, is_typed_array_out_of_bounds, make_typed_array_with_buffer_witness_record, require_in_bounds,
    typed_array_byte_length, typed_array_length,
};
use crate::model::objects::{Arguments, Object};
use crate::model::types::{Completion, Value, WellKnown};

/// <https://tc39.es/ecma262/#sec-properties-of-the-%typedarray%-intrinsic-object>
static CONSTRUCTOR: Intrinsic = Intrinsic::constructor(
    "TypedArray",
    0,
    construct_abstract,
    &[prototype(&PROTOTYPE), method("from", 1, creation::from), method("of", 0, creation::of), species(species_getter)],
);

/// <https://tc39.es/ecma262/#sec-properties-of-the-%typedarrayprototype%-object>
pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "TypedArray.prototype",
    &[
        link("constructor", &CONSTRUCTOR),
        getter("buffer", buffer),
        getter("byteLength", byte_length),
        getter("byteOffset", byte_offset),
        getter("length", length),
        method("at", 1, searching::at),
        method("copyWithin", 2, mutation::copy_within),
        method("entries", 0, visiting::entries),
        method("every", 1, visiting::every),
        method("fill", 1, mutation::fill),
        method("filter", 1, copying::filter),
        method("find", 1, searching::find),
        method("findIndex", 1, searching::find_index),
        method("findLast", 1, searching::find_last),
        method("findLastIndex", 1, searching::find_last_index),
        method("forEach", 1, visiting::for_each),
        method("includes", 1, searching::includes),
        method("indexOf", 1, searching::index_of),
        method("join", 1, visiting::join),
        method("keys", 0, visiting::keys),
        method("lastIndexOf", 1, searching::last_index_of),
        method("map", 1, copying::map),
        method("reduce", 1, visiting::reduce),
        method("reduceRight", 1, visiting::reduce_right),
        method("reverse", 0, mutation::reverse),
        method("set", 1, mutation::set_from),
        method("slice", 2, copying::slice),
        method("some", 1, visiting::some),
        method("sort", 1, sorting::sort),
        method("subarray", 2, copying::subarray),
        method("toLocaleString", 0, visiting::to_locale_string),
        method("toReversed", 0, copying::to_reversed),
        method("toSorted", 1, sorting::to_sorted),
        method("with", 2, copying::with),
        link("toString", &array::TO_STRING),
        link("values", &VALUES),
        link("", &VALUES).keyed_by(WellKnown::Iterator),
        getter("", to_string_tag).keyed_by(WellKnown::ToStringTag),
    ],
);

static VALUES: Intrinsic = Intrinsic::function("TypedArray.prototype.values", 0, visiting::values, &[]);

#[spec(builtin, "get %TypedArray% [ %Symbol.species% ]", "sec-get-%typedarray%-%symbol.species%")]
pub(crate) fn species_getter(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(arguments.this.clone())
}

/// RequireInternalSlot for \[\[TypedArrayName]].
#[inline]
fn require_typed_array<'a>(agent: &Agent, value: &'a Value) -> Completion<TypedArrayRef<'a>> {
    require_internal_slot(agent, value, "a typed array").map(|(object, slots)| TypedArrayRef { object, slots })
}

#[spec(operation, "ValidateTypedArray", "sec-validatetypedarray")]
#[inline]
pub(crate) fn validate_typed_array<'a>(agent: &Agent, value: &'a Value, order: Order) -> Completion<Witness<'a>> {
    let array = require_typed_array(agent, value)?;
    let witness = make_typed_array_with_buffer_witness_record(agent, array, order);
    require_in_bounds(agent, witness)?;
    Ok(witness)
}

#[spec(builtin, "%TypedArray%", "sec-%typedarray%")]
fn construct_abstract(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Err(agent.type_error("TypedArray is abstract: use a constructor such as Uint8Array"))
}

#[spec(builtin, "get %TypedArray%.prototype.buffer", "sec-get-%typedarray%.prototype.buffer")]
fn buffer(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(require_typed_array(agent, arguments.this)?.buffer().object.into())
}

#[spec(builtin, "get %TypedArray%.prototype.byteLength", "sec-get-%typedarray%.prototype.bytelength")]
fn byte_length(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let array = require_typed_array(agent, arguments.this)?;
    let witness = make_typed_array_with_buffer_witness_record(agent, array, Order::SeqCst);
    if is_typed_array_out_of_bounds(agent, witness) {
        return Ok(0.into());
    }
    Ok(typed_array_byte_length(agent, witness).into())
}

#[spec(builtin, "get %TypedArray%.prototype.byteOffset", "sec-get-%typedarray%.prototype.byteoffset")]
fn byte_offset(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let array = require_typed_array(agent, arguments.this)?;
    let witness = make_typed_array_with_buffer_witness_record(agent, array, Order::SeqCst);
    if is_typed_array_out_of_bounds(agent, witness) {
        return Ok(0.into());
    }
    Ok(array.byte_offset().into())
}

#[spec(builtin, "get %TypedArray%.prototype.length", "sec-get-%typedarray%.prototype.length")]
fn length(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let array = require_typed_array(agent, arguments.this)?;
    shortcut!(typed_arrays::length(agent, &array));
    let witness = make_typed_array_with_buffer_witness_record(agent, array, Order::SeqCst);
    if is_typed_array_out_of_bounds(agent, witness) {
        return Ok(0.into());
    }
    Ok(typed_array_length(agent, witness).into())
}

#[spec(
    builtin,
    "get %TypedArray%.prototype [ %Symbol.toStringTag% ]",
    "sec-get-%typedarray%.prototype-%symbol.tostringtag%"
)]
fn to_string_tag(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let array = arguments.this.as_object().and_then(Object::slots::<TypedArray>);
    Ok(array.map_or(Value::Undefined, |array| array.name().into()))
}
