//! The methods of `Iterator.prototype` that give a new iterator.

use super::from::{PrimitiveHandling, get_iterator_flattenable};
use super::helper::{HelperSteps, create_helper};
use super::{Visitor, open};
use crate::ground::heap::traced;
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::operations::{IteratorRecord, to_number};
use crate::model::types::number::MAX_SAFE_INTEGER;
use crate::model::types::{Completion, Value};

/// <https://tc39.es/ecma262/#sec-iterator.prototype.map>
pub(super) fn map(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Visitor::new(agent, arguments).map(|visitor| create_helper(agent, Map(visitor)))
}

struct Map(Visitor);
traced!(Map { 0 });

impl HelperSteps for Map {
    fn next(&mut self, agent: &mut Agent) -> Completion<Option<Value>> {
        Ok(self.0.next(agent)?.map(|(_, mapped)| mapped))
    }

    fn open_iterators(&self) -> Vec<&IteratorRecord> {
        vec![&self.0.iterated]
    }
}

/// <https://tc39.es/ecma262/#sec-iterator.prototype.filter>
pub(super) fn filter(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Visitor::new(agent, arguments).map(|visitor| create_helper(agent, Filter(visitor)))
}

struct Filter(Visitor);
traced!(Filter { 0 });

impl HelperSteps for Filter {
    fn next(&mut self, agent: &mut Agent) -> Completion<Option<Value>> {
        self.0.next_where(agent, true)
    }

    fn open_iterators(&self) -> Vec<&IteratorRecord> {
        vec![&self.0.iterated]
    }
}

/// <https://tc39.es/ecma262/#sec-iterator.prototype.flatmap>
pub(super) fn flat_map(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Visitor::new(agent, arguments).map(|outer| create_helper(agent, FlatMap { outer, inner: None }))
}

struct FlatMap {
    outer: Visitor,
    inner: Option<IteratorRecord>,
}
traced!(FlatMap { outer, inner });

impl HelperSteps for FlatMap {
    fn next(&mut self, agent: &mut Agent) -> Completion<Option<Value>> {
        loop {
            if let Some(inner) = &mut self.inner
                && let Some(value) =
                    inner.step_value(agent).map_err(|abrupt| self.outer.iterated.close_abruptly(agent, abrupt))?
            {
                return Ok(Some(value));
            }
            let Some((_, mapped)) = self.outer.next(agent)? else { return Ok(None) };
            let inner = get_iterator_flattenable(agent, &mapped, PrimitiveHandling::RejectPrimitives);
            self.inner = Some(inner.map_err(|abrupt| self.outer.iterated.close_abruptly(agent, abrupt))?);
        }
    }

    fn open_iterators(&self) -> Vec<&IteratorRecord> {
        [&self.outer.iterated].into_iter().chain(&self.inner).collect()
    }
}

/// A safe integer that is not negative, or infinity.
///
/// The pinned edition has no upper bound. test262 requires one, beyond which a count could not be exact.
fn to_limit(agent: &mut Agent, value: &Value) -> Completion<f64> {
    let limit = to_number(agent, value)?.trunc();
    if !(0.0..=MAX_SAFE_INTEGER as f64).contains(&limit) && limit != f64::INFINITY {
        return Err(agent.range_error(format_args!("The limit must be from 0 to 2**53 - 1, or Infinity, not {value}")));
    }
    Ok(limit)
}

/// <https://tc39.es/ecma262/#sec-iterator.prototype.drop>
pub(super) fn drop(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (iterated, remaining) = open(agent, arguments.this, |agent| to_limit(agent, &arguments[0]))?;
    Ok(create_helper(agent, Skip { iterated, remaining }))
}

struct Skip {
    iterated: IteratorRecord,
    remaining: f64,
}
traced!(Skip { iterated });

impl HelperSteps for Skip {
    fn next(&mut self, agent: &mut Agent) -> Completion<Option<Value>> {
        while self.remaining > 0.0 {
            self.remaining -= 1.0;
            if self.iterated.step(agent)?.is_none() {
                return Ok(None);
            }
        }
        self.iterated.step_value(agent)
    }

    fn open_iterators(&self) -> Vec<&IteratorRecord> {
        vec![&self.iterated]
    }
}

/// <https://tc39.es/ecma262/#sec-iterator.prototype.take>
pub(super) fn take(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (iterated, remaining) = open(agent, arguments.this, |agent| to_limit(agent, &arguments[0]))?;
    Ok(create_helper(agent, Take { iterated, remaining }))
}

struct Take {
    iterated: IteratorRecord,
    remaining: f64,
}
traced!(Take { iterated });

impl HelperSteps for Take {
    fn next(&mut self, agent: &mut Agent) -> Completion<Option<Value>> {
        if self.remaining == 0.0 {
            return self.iterated.close(agent, Ok(None));
        }
        self.remaining -= 1.0;
        self.iterated.step_value(agent)
    }

    fn open_iterators(&self) -> Vec<&IteratorRecord> {
        vec![&self.iterated]
    }
}
