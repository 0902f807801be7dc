//! `Iterator.from`, and the wrapper that it gives an iterator that lacks the helpers.

use super::{CONSTRUCTOR, result_of_step};
use crate::ground::heap::traced;
use crate::model::events::{builtin, operation, shown_as, spec};
use crate::model::execution::intrinsic::method;
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::{ordinary_object_inheriting, require_internal_slot};
use crate::model::objects::{Arguments, InternalSlots, ObjectKind, SlotView};
use crate::model::operations::{
    IteratorRecord, call, call_return, get_iterator_direct, get_method, ordinary_has_instance, require_iterator,
    require_object,
};
use crate::model::types::{Completion, Value, WellKnown};

/// <https://tc39.es/ecma262/#sec-%wrapforvaliditeratorprototype%-object>
static WRAPPER_PROTOTYPE: Intrinsic =
    Intrinsic::object("WrapForValidIteratorPrototype", &[method("next", 0, next), method("return", 0, finish)])
        .inheriting(&super::PROTOTYPE);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PrimitiveHandling {
    IterateStringPrimitives,
    RejectPrimitives,
}

shown_as! {
    PrimitiveHandling => |handling| variant_word(handling);
}

#[spec(operation, "GetIteratorFlattenable", "sec-getiteratorflattenable")]
pub(super) fn get_iterator_flattenable(
    agent: &mut Agent,
    value: &Value,
    primitive_handling: PrimitiveHandling,
) -> Completion<IteratorRecord> {
    if value.as_string().is_none() || primitive_handling == PrimitiveHandling::RejectPrimitives {
        require_object(agent, value)?;
    }
    let iterator = match get_method(agent, value, &WellKnown::Iterator.key())? {
        None => value.clone(),
        Some(method) => call(agent, &method, value, &[])?,
    };
    get_iterator_direct(agent, require_iterator(agent, iterator)?)
}

struct Iterated(IteratorRecord);
traced!(Iterated { 0 });

impl InternalSlots for Iterated {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        vec![("Iterated", SlotView::Value((&self.0.iterator).into()))]
    }
}

#[spec(builtin, "Iterator.from", "sec-iterator.from")]
pub(super) fn from(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let record = get_iterator_flattenable(agent, &arguments[0], PrimitiveHandling::IterateStringPrimitives)?;
    if ordinary_has_instance(agent, &agent.intrinsic(&CONSTRUCTOR).into(), &(&record.iterator).into())? {
        return Ok(record.iterator.into());
    }
    Ok(ordinary_object_inheriting(agent, &WRAPPER_PROTOTYPE, ObjectKind::slots(Iterated(record))).into())
}

fn require_wrapper<'a>(agent: &Agent, this: &'a Value) -> Completion<&'a IteratorRecord> {
    require_internal_slot(agent, this, "a result of Iterator.from").map(|(_, Iterated(record))| record)
}

#[spec(builtin, "%WrapForValidIteratorPrototype%.next", "sec-%wrapforvaliditeratorprototype%.next")]
fn next(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let record = require_wrapper(agent, arguments.this)?;
    call(agent, &record.next_method, &(&record.iterator).into(), &[])
}

#[spec(builtin, "%WrapForValidIteratorPrototype%.return", "sec-%wrapforvaliditeratorprototype%.return")]
fn finish(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let iterator = (&require_wrapper(agent, arguments.this)?.iterator).into();
    Ok(call_return(agent, &iterator)?.unwrap_or_else(|| result_of_step(agent, None)))
}
