//! The methods of `Iterator.prototype` that give a new iterator.

use super::from::{PrimitiveHandling, get_iterator_flattenable};
use super::helper::{HelperSteps, Resumed, Step, create_iterator_from_closure};
use super::{Visitor, open};
use crate::ground::heap::traced;
use crate::model::events::{builtin, closure, spec};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::operations::{IteratorRecord, to_boolean, to_integer_or_infinity, to_number};
use crate::model::types::number::MAX_SAFE_INTEGER;
use crate::model::types::{Completion, Value};

#[spec(builtin, "Iterator.prototype.map", "sec-iterator.prototype.map")]
pub(super) fn map(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Visitor::new(agent, arguments).map(|visitor| create_iterator_from_closure(agent, Map(visitor)))
}

struct Map(Visitor);
traced!(Map { 0 });

impl HelperSteps for Map {
    #[spec(closure, "Iterator.prototype.map"(completion), "sec-iterator.prototype.map", "closure")]
    fn resume(&mut self, agent: &mut Agent, completion: Resumed) -> Completion<Step> {
        if completion == Resumed::Return {
            return self.0.iterated.close(agent, Ok(Step::Return));
        }
        let Some(value) = self.0.iterated.step_value(agent)? else { return Ok(Step::Return) };
        self.0.visit(agent, &value).map(Step::Yield)
    }

    fn open_iterators(&self) -> Vec<&IteratorRecord> {
        vec![&self.0.iterated]
    }
}

#[spec(builtin, "Iterator.prototype.filter", "sec-iterator.prototype.filter")]
pub(super) fn filter(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Visitor::new(agent, arguments).map(|visitor| create_iterator_from_closure(agent, Filter(visitor)))
}

struct Filter(Visitor);
traced!(Filter { 0 });

impl HelperSteps for Filter {
    #[spec(closure, "Iterator.prototype.filter"(completion), "sec-iterator.prototype.filter", "closure")]
    fn resume(&mut self, agent: &mut Agent, completion: Resumed) -> Completion<Step> {
        if completion == Resumed::Return {
            return self.0.iterated.close(agent, Ok(Step::Return));
        }
        while let Some(value) = self.0.iterated.step_value(agent)? {
            let selected = self.0.visit(agent, &value)?;
            if to_boolean(agent, &selected) {
                return Ok(Step::Yield(value));
            }
        }
        Ok(Step::Return)
    }

    fn open_iterators(&self) -> Vec<&IteratorRecord> {
        vec![&self.0.iterated]
    }
}

#[spec(builtin, "Iterator.prototype.flatMap", "sec-iterator.prototype.flatmap")]
pub(super) fn flat_map(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Visitor::new(agent, arguments).map(|outer| create_iterator_from_closure(agent, FlatMap { outer, inner: None }))
}

struct FlatMap {
    outer: Visitor,
    inner: Option<IteratorRecord>,
}
traced!(FlatMap { outer, inner });

impl HelperSteps for FlatMap {
    #[spec(closure, "Iterator.prototype.flatMap"(completion), "sec-iterator.prototype.flatmap", "closure")]
    fn resume(&mut self, agent: &mut Agent, completion: Resumed) -> Completion<Step> {
        if let (Resumed::Return, Some(inner)) = (completion, &self.inner) {
            let backup_completion = inner.close(agent, Ok(Step::Return));
            return self.outer.iterated.close(agent, backup_completion);
        }
        loop {
            if let Some(inner) = &mut self.inner {
                let inner_value = inner.step_value(agent);
                if let Some(value) = inner_value.map_err(|abrupt| self.outer.iterated.close_abruptly(agent, abrupt))? {
                    return Ok(Step::Yield(value));
                }
            }
            let Some(value) = self.outer.iterated.step_value(agent)? else { return Ok(Step::Return) };
            let mapped = self.outer.visit(agent, &value)?;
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
    let number = to_number(agent, value)?;
    let limit = if number.is_nan() { number } else { to_integer_or_infinity(agent, &number.into())? };
    if !(0.0..=MAX_SAFE_INTEGER as f64).contains(&limit) && limit != f64::INFINITY {
        return Err(agent.range_error(format_args!("The limit must be from 0 to 2**53 - 1, or Infinity, not {value}")));
    }
    Ok(limit)
}

#[spec(builtin, "Iterator.prototype.drop", "sec-iterator.prototype.drop")]
pub(super) fn drop(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (iterated, remaining) = open(agent, arguments.this, |agent| to_limit(agent, &arguments[0]))?;
    Ok(create_iterator_from_closure(agent, Skip { iterated, remaining }))
}

struct Skip {
    iterated: IteratorRecord,
    remaining: f64,
}
traced!(Skip { iterated });

impl HelperSteps for Skip {
    #[spec(closure, "Iterator.prototype.drop"(completion), "sec-iterator.prototype.drop", "closure")]
    fn resume(&mut self, agent: &mut Agent, completion: Resumed) -> Completion<Step> {
        if completion == Resumed::Return {
            return self.iterated.close(agent, Ok(Step::Return));
        }
        while self.remaining > 0.0 {
            self.remaining -= 1.0;
            if self.iterated.step(agent)?.is_none() {
                return Ok(Step::Return);
            }
        }
        Ok(self.iterated.step_value(agent)?.map_or(Step::Return, Step::Yield))
    }

    fn open_iterators(&self) -> Vec<&IteratorRecord> {
        vec![&self.iterated]
    }
}

#[spec(builtin, "Iterator.prototype.take", "sec-iterator.prototype.take")]
pub(super) fn take(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (iterated, remaining) = open(agent, arguments.this, |agent| to_limit(agent, &arguments[0]))?;
    Ok(create_iterator_from_closure(agent, Take { iterated, remaining }))
}

struct Take {
    iterated: IteratorRecord,
    remaining: f64,
}
traced!(Take { iterated });

impl HelperSteps for Take {
    #[spec(closure, "Iterator.prototype.take"(completion), "sec-iterator.prototype.take", "closure")]
    fn resume(&mut self, agent: &mut Agent, completion: Resumed) -> Completion<Step> {
        if completion == Resumed::Return || self.remaining == 0.0 {
            return self.iterated.close(agent, Ok(Step::Return));
        }
        self.remaining -= 1.0;
        Ok(self.iterated.step_value(agent)?.map_or(Step::Return, Step::Yield))
    }

    fn open_iterators(&self) -> Vec<&IteratorRecord> {
        vec![&self.iterated]
    }
}
