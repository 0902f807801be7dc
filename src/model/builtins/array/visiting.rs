//! The methods that call a function for each element.

use super::array_like::{Arrays, Direction, Family, Holes};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::objects::array::array_species_create;
use crate::model::operations::{create_element, require_callable};
use crate::model::types::{Completion, Value};

/// Calls the callback until `stops` accepts its result, and answers whether that happened.
fn visit_until<F: Family>(
    agent: &mut Agent,
    arguments: &Arguments<'_>,
    stops: impl Fn(&Value) -> bool,
) -> Completion<bool> {
    let array = F::open(agent, arguments.this)?;
    let callback = require_callable(agent, &arguments[0])?;
    let mut elements = array.elements(F::HOLES);
    while let Some(element) = elements.next(agent)? {
        if stops(&array.visit(agent, callback, &arguments[1], element)?) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// <https://tc39.es/ecma262/#sec-array.prototype.every>
pub(crate) fn every<F: Family>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok((!visit_until::<F>(agent, arguments, |result| !result.is_truthy())?).into())
}

/// <https://tc39.es/ecma262/#sec-array.prototype.some>
pub(crate) fn some<F: Family>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    visit_until::<F>(agent, arguments, Value::is_truthy).map(Value::from)
}

/// <https://tc39.es/ecma262/#sec-array.prototype.foreach>
pub(crate) fn for_each<F: Family>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    visit_until::<F>(agent, arguments, |_| false).map(|_| Value::Undefined)
}

/// <https://tc39.es/ecma262/#sec-array.prototype.map>
pub(super) fn map(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let source = Arrays::open(agent, arguments.this)?;
    let callback = require_callable(agent, &arguments[0])?;
    let array = array_species_create(agent, &source.object, source.length)?;
    let mut elements = source.elements(Holes::Skip);
    while let Some((index, value)) = elements.next(agent)? {
        let mapped = source.visit(agent, callback, &arguments[1], (index, value))?;
        create_element(agent, &array, index, mapped)?;
    }
    Ok(array.into())
}

/// <https://tc39.es/ecma262/#sec-array.prototype.filter>
pub(super) fn filter(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let source = Arrays::open(agent, arguments.this)?;
    let callback = require_callable(agent, &arguments[0])?;
    let array = array_species_create(agent, &source.object, 0)?;
    let (mut elements, mut to) = (source.elements(Holes::Skip), 0);
    while let Some((index, value)) = elements.next(agent)? {
        if source.visit(agent, callback, &arguments[1], (index, value.clone()))?.is_truthy() {
            create_element(agent, &array, to, value)?;
            to += 1;
        }
    }
    Ok(array.into())
}

/// <https://tc39.es/ecma262/#sec-array.prototype.reduce>
pub(crate) fn reduce<F: Family>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    fold::<F>(agent, arguments, Direction::Ascending)
}

/// <https://tc39.es/ecma262/#sec-array.prototype.reduceright>
pub(crate) fn reduce_right<F: Family>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    fold::<F>(agent, arguments, Direction::Descending)
}

fn fold<F: Family>(agent: &mut Agent, arguments: &Arguments<'_>, direction: Direction) -> Completion<Value> {
    let array = F::open(agent, arguments.this)?;
    let callback = require_callable(agent, &arguments[0])?;
    let mut elements = array.walk(0..array.length, direction, F::HOLES);
    let mut accumulator = match arguments.values.get(1) {
        Some(initial_value) => initial_value.clone(),
        None => elements.next(agent)?.ok_or_else(|| agent.type_error("Reduce of empty array with no initial value"))?.1,
    };
    while let Some((index, value)) = elements.next(agent)? {
        accumulator =
            callback.call(agent, Value::UNDEFINED, &[accumulator, value, index.into(), (&array.object).into()])?;
    }
    Ok(accumulator)
}
