//! What the methods of arrays and typed arrays work on, and how they walk over its elements.

use std::ops::Range;

use crate::model::door::{ask_optimizer, shortcut, tell_optimizer};
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::operations::{create_element, get_element, get_element_if_present, length_of_array_like, to_object};
use crate::model::types::number::MAX_SAFE_INTEGER;
use crate::model::types::{Completion, Value};

/// What sets the methods of `Array.prototype` apart from the like methods of %TypedArray.prototype%.
pub(crate) trait Family {
    /// Whether a callback is spared the indices that have no element.
    const HOLES: Holes;

    /// The object that the `this` value stands for.
    fn validate(agent: &mut Agent, this: &Value) -> Completion<Object>;

    /// The length of an object that has just been validated.
    fn length(agent: &mut Agent, object: &Object) -> Completion<u64>;

    #[inline]
    fn open(agent: &mut Agent, this: &Value) -> Completion<ArrayLike> {
        let object = Self::validate(agent, this)?;
        Ok(ArrayLike { length: Self::length(agent, &object)?, object })
    }
}

pub(crate) struct Arrays;

impl Family for Arrays {
    const HOLES: Holes = Holes::Skip;

    #[inline]
    fn validate(agent: &mut Agent, this: &Value) -> Completion<Object> {
        to_object(agent, this)
    }

    #[inline]
    fn length(agent: &mut Agent, object: &Object) -> Completion<u64> {
        length_of_array_like(agent, object)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holes {
    Skip,
    ReadThrough,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Ascending,
    Descending,
}

impl Direction {
    /// Takes the next index from `indices`.
    #[inline]
    pub(crate) fn take(self, indices: &mut Range<u64>) -> Option<u64> {
        if self == Direction::Ascending { indices.next() } else { indices.next_back() }
    }
}

/// An object, with the length that it had when the method began.
pub(crate) struct ArrayLike {
    pub(crate) object: Object,
    pub(crate) length: u64,
}

impl ArrayLike {
    pub(crate) fn new(agent: &mut Agent, object: Object) -> Completion<Self> {
        Ok(ArrayLike { length: length_of_array_like(agent, &object)?, object })
    }

    #[inline]
    pub(crate) fn walk(&self, indices: Range<u64>, direction: Direction, holes: Holes) -> Walk<'_> {
        Walk { object: &self.object, indices, direction, holes }
    }

    /// A walk over every index, upwards.
    #[inline]
    pub(crate) fn elements(&self, holes: Holes) -> Walk<'_> {
        self.walk(0..self.length, Direction::Ascending, holes)
    }

    /// Calls a callback with an element, its index and the object.
    #[inline]
    pub(crate) fn visit(
        &self,
        agent: &mut Agent,
        callback: &Object,
        this: &Value,
        (index, value): (u64, Value),
    ) -> Completion<Value> {
        callback.call(agent, this, &[value, index.into(), (&self.object).into()])
    }
}

/// Reads elements one at a time, so that it sees what a callback changes on the way.
pub(crate) struct Walk<'a> {
    pub(crate) object: &'a Object,
    pub(crate) indices: Range<u64>,
    pub(crate) direction: Direction,
    pub(crate) holes: Holes,
}

impl Walk<'_> {
    /// The next index, with its element.
    #[inline]
    pub(crate) fn next(&mut self, agent: &mut Agent) -> Completion<Option<(u64, Value)>> {
        while let Some(index) = self.direction.take(&mut self.indices) {
            if self.holes == Holes::ReadThrough {
                return Ok(Some((index, get_element(agent, self.object, index)?)));
            }
            if let Some(value) = get_element_if_present(agent, self.object, index)? {
                return Ok(Some((index, value)));
            }
            tell_optimizer!(arrays::skip_holes(agent, self.object, &mut self.indices, self.direction));
        }
        Ok(None)
    }

    /// The index of the next element that `matches`, which runs no JavaScript.
    #[inline]
    pub(super) fn position(mut self, agent: &mut Agent, matches: impl Fn(&Value) -> bool) -> Completion<Option<u64>> {
        shortcut!(arrays::position(agent, &mut self, &matches));
        while let Some((index, value)) = self.next(agent)? {
            if matches(&value) {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Defines each element on `target`, as far above `start` as it is above the walk's first index.
    pub(super) fn copy_to(mut self, agent: &mut Agent, target: &Object, start: u64) -> Completion<()> {
        let first = self.indices.start;
        let copied: Option<Completion<u64>> =
            ask_optimizer!(arrays::append_run(agent, self.object, &self.indices, target, start));
        self.indices.start += copied.transpose()?.unwrap_or(0);
        while let Some((index, value)) = self.next(agent)? {
            create_element(agent, target, start + (index - first), value)?;
        }
        Ok(())
    }
}

/// Throws unless an array-like object can be this long.
pub(super) fn require_safe_length(agent: &Agent, length: u64) -> Completion<u64> {
    if length > MAX_SAFE_INTEGER.cast_unsigned() {
        return Err(agent.type_error("An array-like object cannot have more than 2**53 - 1 elements"));
    }
    Ok(length)
}
