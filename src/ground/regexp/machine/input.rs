//! The input as characters, read in either direction.

use crate::ground::regexp::character_set::CharacterSet;
use crate::ground::regexp::syntax::tree::Direction;
use crate::ground::regexp::unicode::surrogate_pair_to_code_point;

/// How a code unit is stored. The machine is compiled once for each way.
pub(crate) trait Unit: Copy + Into<u32> {
    /// The units as bytes, if that is what they are.
    fn as_latin1(units: &[Self]) -> Option<&[u8]>;
}

impl Unit for u8 {
    #[inline(always)]
    fn as_latin1(units: &[u8]) -> Option<&[u8]> {
        Some(units)
    }
}

impl Unit for u16 {
    #[inline(always)]
    fn as_latin1(_: &[u16]) -> Option<&[u8]> {
        None
    }
}

/// Positions count code units. In a Unicode pattern they never split a surrogate pair.
#[derive(Clone, Copy)]
pub(super) struct Input<'a, U> {
    pub units: &'a [U],
    pub full_unicode: bool,
}

impl<U: Unit> Input<'_, U> {
    #[inline(always)]
    pub(super) fn unit(self, position: usize) -> Option<u32> {
        self.units.get(position).map(|&unit| unit.into())
    }

    #[inline(always)]
    pub(super) fn unit_before(self, position: usize) -> Option<u32> {
        self.unit(position.wrapping_sub(1))
    }

    #[inline(always)]
    fn may_have_pairs(self) -> bool {
        size_of::<U>() > 1 && self.full_unicode
    }

    /// The character whose two halves lie on either side of `position`.
    #[inline(always)]
    pub(super) fn pair_around(self, position: usize) -> Option<u32> {
        if self.may_have_pairs()
            && let Some(lead @ 0xD800..0xDC00) = self.unit_before(position)
            && let Some(trail @ 0xDC00..0xE000) = self.unit(position)
        {
            return Some(surrogate_pair_to_code_point(lead, trail));
        }
        None
    }

    /// The next character in `direction`, and the position beyond it.
    #[inline(always)]
    pub(super) fn read(self, position: usize, direction: Direction) -> Option<(u32, usize)> {
        Some(match direction {
            Direction::Forward => {
                let unit = self.unit(position)?;
                self.pair_around(position + 1).map_or((unit, position + 1), |pair| (pair, position + 2))
            }
            Direction::Backward => {
                let unit = self.unit_before(position)?;
                self.pair_around(position - 1).map_or((unit, position - 1), |pair| (pair, position - 2))
            }
        })
    }

    /// The position beyond the next character, if that is in `set`.
    #[inline(always)]
    pub(super) fn take(self, set: &CharacterSet, position: usize, direction: Direction) -> Option<usize> {
        self.read(position, direction).and_then(|(character, beyond)| set.contains(character).then_some(beyond))
    }

    /// Takes as many members of `set` as there are, up to `limit`. Gives the position beyond them, and their number.
    #[inline(always)]
    pub(super) fn take_many(
        self,
        set: &CharacterSet,
        mut position: usize,
        direction: Direction,
        limit: u32,
    ) -> (usize, u32) {
        if direction == Direction::Forward && !self.may_have_pairs() {
            let rest = &self.units[position..];
            let count = rest.iter().take(limit as usize).take_while(|&&unit| set.contains(unit.into())).count();
            return (position + count, count as u32);
        }
        let mut count = 0;
        while count < limit
            && let Some(beyond) = self.take(set, position, direction)
        {
            (position, count) = (beyond, count + 1);
        }
        (position, count)
    }
}
