//! The methods of `Iterator.prototype` that use an iterator up.

use super::{Visitor, open};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::objects::array::array_of;
use crate::model::operations::for_each_value;
use crate::model::types::{Completion, Value};

/// The first value for which the predicate gives `wanted`, after which the iterator is closed.
fn search(agent: &mut Agent, arguments: &Arguments<'_>, wanted: bool) -> Completion<Option<Value>> {
    let mut visitor = Visitor::new(agent, arguments)?;
    visitor.next_where(agent, wanted)?.map(|value| visitor.iterated.close(agent, Ok(value))).transpose()
}

/// <https://tc39.es/ecma262/#sec-iterator.prototype.every>
pub(super) fn every(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(search(agent, arguments, false)?.is_none().into())
}

/// <https://tc39.es/ecma262/#sec-iterator.prototype.some>
pub(super) fn some(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(search(agent, arguments, true)?.is_some().into())
}

/// <https://tc39.es/ecma262/#sec-iterator.prototype.find>
pub(super) fn find(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(search(agent, arguments, true)?.unwrap_or_default())
}

/// <https://tc39.es/ecma262/#sec-iterator.prototype.foreach>
pub(super) fn for_each(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let mut visitor = Visitor::new(agent, arguments)?;
    while visitor.next(agent)?.is_some() {}
    Ok(Value::Undefined)
}

/// <https://tc39.es/ecma262/#sec-iterator.prototype.reduce>
pub(super) fn reduce(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let Visitor { mut iterated, callback, mut counter } = Visitor::new(agent, arguments)?;
    let mut accumulator = arguments[1].clone();
    if arguments.values.len() < 2 {
        let first = iterated.step_value(agent)?;
        accumulator = first.ok_or_else(|| agent.type_error("Reduce of empty iterator with no initial value"))?;
        counter = 1;
    }
    for_each_value(agent, iterated, |agent, value| {
        accumulator =
            callback.call(agent, Value::UNDEFINED, &[std::mem::take(&mut accumulator), value, counter.into()])?;
        counter += 1;
        Ok(())
    })?;
    Ok(accumulator)
}

/// <https://tc39.es/ecma262/#sec-iterator.prototype.toarray>
pub(super) fn to_array(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let items = open(agent, arguments.this, |_| Ok(()))?.0.into_list(agent)?;
    Ok(array_of(agent, items).into())
}
