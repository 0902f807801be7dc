//! How the methods of arrays and typed arrays count through their indices.

use std::ops::Range;

use crate::model::events::shown_as;
use crate::model::execution::Agent;
use crate::model::types::Completion;
use crate::model::types::number::MAX_SAFE_INTEGER;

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

shown_as! {
    Holes => |holes| word(if *holes == Holes::Skip { "skip-holes" } else { "read-through-holes" });
    Direction => |direction| variant_word(direction);
}

/// The values that a loop's counter has yet to take. A program chooses how many there are, so each costs fuel.
#[derive(Clone)]
pub(crate) struct Indices {
    pub(crate) range: Range<u64>,
    pub(crate) direction: Direction,
}

impl Indices {
    #[inline]
    pub(crate) fn ascending(range: Range<u64>) -> Self {
        Indices { range, direction: Direction::Ascending }
    }

    #[inline]
    pub(crate) fn descending(range: Range<u64>) -> Self {
        Indices { range, direction: Direction::Descending }
    }

    #[inline(always)]
    pub(crate) fn next(&mut self, agent: &Agent) -> Completion<Option<u64>> {
        self.take().map(|index| agent.burn(1).map(|()| index)).transpose()
    }

    /// The next index, for a caller that pays by itself.
    #[inline(always)]
    pub(crate) fn take(&mut self) -> Option<u64> {
        if self.direction == Direction::Ascending { self.range.next() } else { self.range.next_back() }
    }
}

/// Throws unless an array-like object can be this long.
pub(super) fn require_safe_length(agent: &Agent, length: u64) -> Completion<u64> {
    if length > MAX_SAFE_INTEGER.cast_unsigned() {
        return Err(agent.type_error("An array-like object cannot have more than 2**53 - 1 elements"));
    }
    Ok(length)
}
