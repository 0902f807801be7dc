//! The methods of `Iterator.prototype` that use an iterator up.

use super::Visitor;
use crate::model::events::{builtin, spec};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::objects::array::create_array_from_list;
use crate::model::operations::{call, get_iterator_direct, require_object, to_boolean};
use crate::model::types::{Completion, Value};

#[spec(builtin, "Iterator.prototype.every", "sec-iterator.prototype.every")]
pub(super) fn every(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let mut visitor = Visitor::new(agent, arguments)?;
    while let Some(value) = visitor.iterated.step_value(agent)? {
        let result = visitor.visit(agent, &value)?;
        if !to_boolean(agent, &result) {
            return visitor.iterated.close(agent, Ok(Value::False));
        }
    }
    Ok(Value::True)
}

#[spec(builtin, "Iterator.prototype.find", "sec-iterator.prototype.find")]
pub(super) fn find(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let mut visitor = Visitor::new(agent, arguments)?;
    while let Some(value) = visitor.iterated.step_value(agent)? {
        let result = visitor.visit(agent, &value)?;
        if to_boolean(agent, &result) {
            return visitor.iterated.close(agent, Ok(value));
        }
    }
    Ok(Value::Undefined)
}

#[spec(builtin, "Iterator.prototype.some", "sec-iterator.prototype.some")]
pub(super) fn some(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let mut visitor = Visitor::new(agent, arguments)?;
    while let Some(value) = visitor.iterated.step_value(agent)? {
        let result = visitor.visit(agent, &value)?;
        if to_boolean(agent, &result) {
            return visitor.iterated.close(agent, Ok(Value::True));
        }
    }
    Ok(Value::False)
}

#[spec(builtin, "Iterator.prototype.forEach", "sec-iterator.prototype.foreach")]
pub(super) fn for_each(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let mut visitor = Visitor::new(agent, arguments)?;
    while let Some(value) = visitor.iterated.step_value(agent)? {
        visitor.visit(agent, &value)?;
    }
    Ok(Value::Undefined)
}

#[spec(builtin, "Iterator.prototype.reduce", "sec-iterator.prototype.reduce")]
pub(super) fn reduce(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let Visitor { mut iterated, callback, mut counter } = Visitor::new(agent, arguments)?;
    let mut accumulator = arguments[1].clone();
    if arguments.values.len() < 2 {
        let first = iterated.step_value(agent)?;
        accumulator = first.ok_or_else(|| agent.type_error("Reduce of empty iterator with no initial value"))?;
        counter = 1;
    }
    while let Some(value) = iterated.step_value(agent)? {
        let result = call(agent, &callback, Value::UNDEFINED, &[accumulator, value, counter.into()]);
        accumulator = result.map_err(|abrupt| iterated.close_abruptly(agent, abrupt))?;
        counter += 1;
    }
    Ok(accumulator)
}

#[spec(builtin, "Iterator.prototype.toArray", "sec-iterator.prototype.toarray")]
pub(super) fn to_array(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let mut iterated = get_iterator_direct(agent, require_object(agent, arguments.this)?.clone())?;
    let items = iterated.remaining_values(agent)?;
    Ok(create_array_from_list(agent, items).into())
}
