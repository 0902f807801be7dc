//! What the methods of arrays and typed arrays work on, and how they walk over its elements.

use std::collections::VecDeque;
use std::ops::Range;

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
    /// Takes the next index from `indices`, after passing over `skipped` of them.
    #[inline]
    pub(super) fn take(self, indices: &mut Range<u64>, skipped: u64) -> Option<u64> {
        if indices.end.saturating_sub(indices.start) <= skipped {
            indices.start = indices.end;
        } else if self == Direction::Ascending {
            indices.start += skipped;
        } else {
            indices.end -= skipped;
        }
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

    /// Lets `edit` rearrange the elements directly, and sets the length, if no program could tell.
    ///
    /// `edit` replaces the elements in `replaced`, in which `None` is a hole. Later holes may not be stored at all.
    #[inline]
    pub(super) fn edit<T>(
        &self,
        replaced: Range<u64>,
        new_length: u64,
        edit: impl FnOnce(&mut VecDeque<Option<Value>>) -> T,
    ) -> Option<T> {
        let length = self.object.as_growable_array().filter(|length| u64::from(length.get()) == self.length)?;
        let new_length = u32::try_from(new_length).ok().filter(|_| has_only_stored_elements(&self.object))?;
        self.object.note_layout_change();
        let reach = replaced.end;
        self.object.touch_elements(replaced);
        let edit_if_stored = |elements: &mut VecDeque<_>| (elements.len() as u64 >= reach).then(|| edit(elements));
        self.object.0.storage.borrow_mut().elements.edit_dense(edit_if_stored)?.inspect(|_| length.set(new_length))
    }
}

/// Whether an index that the object does not store is no property of it at all.
#[inline]
pub(crate) fn has_only_stored_elements(object: &Object) -> bool {
    /// Beyond this, the check would cost more than it saves.
    const MAX_ANCESTORS: usize = 8;
    fn inherits_none(object: &Object, ancestors: usize) -> bool {
        object.as_exotic().is_none()
            && object.0.storage.borrow().prototype.as_ref().is_none_or(|parent| {
                ancestors > 0 && parent.0.storage.borrow().elements.is_empty() && inherits_none(parent, ancestors - 1)
            })
    }
    inherits_none(object, MAX_ANCESTORS)
}

/// How many of `indices`, taken in this direction, are sure to be holes. A sparse array thus costs what it holds.
pub(super) fn holes_ahead(object: &Object, indices: &Range<u64>, direction: Direction) -> u64 {
    let (Ok(start), Ok(end)) = (u32::try_from(indices.start), u32::try_from(indices.end)) else { return 0 };
    if start >= end || !has_only_stored_elements(object) {
        return 0;
    }
    u64::from(match (object.0.storage.borrow().elements.occupied_part(start..end), direction) {
        (None, _) => end - start,
        (Some(occupied), Direction::Ascending) => occupied.start - start,
        (Some(occupied), Direction::Descending) => end - occupied.end,
    })
}

/// Reads elements one at a time, so that it sees what a callback changes on the way.
pub(crate) struct Walk<'a> {
    object: &'a Object,
    indices: Range<u64>,
    direction: Direction,
    holes: Holes,
}

impl Walk<'_> {
    /// The next index, with its element.
    #[inline]
    pub(crate) fn next(&mut self, agent: &mut Agent) -> Completion<Option<(u64, Value)>> {
        let mut skipped = 0;
        while let Some(index) = self.direction.take(&mut self.indices, skipped) {
            if self.holes == Holes::ReadThrough {
                return Ok(Some((index, get_element(agent, self.object, index)?)));
            }
            if let Some(value) = get_element_if_present(agent, self.object, index)? {
                return Ok(Some((index, value)));
            }
            skipped = holes_ahead(self.object, &self.indices, self.direction);
        }
        Ok(None)
    }

    /// The index of the next element that `matches`, which runs no JavaScript.
    #[inline]
    pub(super) fn position(mut self, agent: &mut Agent, matches: impl Fn(&Value) -> bool) -> Completion<Option<u64>> {
        if self.object.as_exotic().is_none() {
            let storage = self.object.0.storage.borrow();
            let mut rest = self.indices.clone();
            let is_mismatch = |index: u64| {
                usize::try_from(index)
                    .ok()
                    .and_then(|index| storage.elements.dense_value(index))
                    .is_some_and(|value| !matches(value))
            };
            let mut scanned = 0;
            while self.direction.take(&mut rest, 0).is_some_and(is_mismatch) {
                self.indices = rest.clone();
                scanned += 1;
            }
            drop(storage);
            agent.burn(scanned)?;
        }
        while let Some((index, value)) = self.next(agent)? {
            if matches(&value) {
                return Ok(Some(index));
            }
            if self.holes == Holes::ReadThrough && !matches(Value::UNDEFINED) {
                let holes = holes_ahead(self.object, &self.indices, self.direction);
                holes.checked_sub(1).and_then(|skipped| self.direction.take(&mut self.indices, skipped));
            }
        }
        Ok(None)
    }

    /// Defines each element on `target`, as far above `start` as it is above the walk's first index.
    pub(super) fn copy_to(mut self, agent: &mut Agent, target: &Object, start: u64) -> Completion<()> {
        let first = self.indices.start;
        self.indices.start += append_dense_run(agent, self.object, &self.indices, target, start)?;
        while let Some((index, value)) = self.next(agent)? {
            create_element(agent, target, start + (index - first), value)?;
        }
        Ok(())
    }
}

/// Copies in one go the plain elements that `indices` begins with, if `target` ends at `start`. Gives their number.
fn append_dense_run(
    agent: &Agent,
    source: &Object,
    indices: &Range<u64>,
    target: &Object,
    start: u64,
) -> Completion<u64> {
    let Some(length) = target.as_growable_array().filter(|_| source != target && source.as_exotic().is_none()) else {
        return Ok(0);
    };
    let stored = source.0.storage.borrow().elements.dense_len() as u64;
    let count = indices.end.min(stored).saturating_sub(indices.start).min(u64::from(u32::MAX).saturating_sub(start));
    agent.burn(count)?;
    agent.reserve(count as usize * size_of::<Value>())?;
    target.note_layout_change();
    target.touch_elements(start..start);
    let source = &source.0.storage.borrow().elements;
    let copied = target.0.storage.borrow_mut().elements.edit_dense(|elements| {
        if elements.len() as u64 != start {
            return 0;
        }
        elements.reserve(count as usize);
        let run = (indices.start..indices.start + count).map_while(|index| source.dense_value(index as usize));
        elements.extend(run.cloned().map(Some));
        length.set(length.get().max(elements.len() as u32));
        elements.len() as u64 - start
    });
    Ok(copied.unwrap_or(0))
}

/// Throws unless an array-like object can be this long.
pub(super) fn require_safe_length(agent: &Agent, length: u64) -> Completion<u64> {
    if length > MAX_SAFE_INTEGER.cast_unsigned() {
        return Err(agent.type_error("An array-like object cannot have more than 2**53 - 1 elements"));
    }
    Ok(length)
}
