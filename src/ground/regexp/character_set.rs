//! Sets of single characters.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

/// Sorted ranges that neither overlap nor touch, and a bitmap of the members below 256.
#[derive(Clone, Debug, Default)]
pub(super) struct CharacterSet {
    latin1: [u64; 4],
    ranges: SmallVec<[(u32, u32); 4]>,
}

impl CharacterSet {
    /// The union of inclusive ranges, given in any order.
    pub(super) fn new(ranges: impl IntoIterator<Item = (u32, u32)>) -> CharacterSet {
        let mut ranges: SmallVec<[(u32, u32); 4]> = ranges.into_iter().collect();
        ranges.sort();
        ranges.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1 + 1;
            if touches {
                kept.1 = kept.1.max(next.1);
            }
            touches
        });
        let mut latin1 = [0; 4];
        for &(first, last) in ranges.iter().take_while(|range| range.0 < 256) {
            for word in first / 64..=last.min(255) / 64 {
                let (low, high) = (first.saturating_sub(word * 64), (last - word * 64).min(63));
                latin1[word as usize] |= (u64::MAX << low) & (u64::MAX >> (63 - high));
            }
        }
        CharacterSet { latin1, ranges }
    }

    pub(super) fn of(characters: impl IntoIterator<Item = u32>) -> CharacterSet {
        CharacterSet::new(characters.into_iter().map(|character| (character, character)))
    }

    pub(super) fn from_ranges(ranges: impl IntoIterator<Item = RangeInclusive<u32>>) -> CharacterSet {
        CharacterSet::new(ranges.into_iter().map(RangeInclusive::into_inner))
    }

    pub(super) fn ranges(&self) -> impl ExactSizeIterator<Item = (u32, u32)> {
        self.ranges.iter().copied()
    }

    pub(super) fn latin1(&self) -> [u64; 4] {
        self.latin1
    }

    #[inline(always)]
    pub(super) fn contains(&self, character: u32) -> bool {
        match self.latin1.get(character as usize / 64) {
            Some(word) => word >> (character % 64) & 1 != 0,
            None => self.search(character),
        }
    }

    fn search(&self, character: u32) -> bool {
        let index = self.ranges.partition_point(|range| range.1 < character);
        self.ranges.get(index).is_some_and(|range| range.0 <= character)
    }

    /// The member, if there is exactly one.
    pub(super) fn only(&self) -> Option<u32> {
        match self.ranges[..] {
            [(first, last)] if first == last => Some(first),
            _ => None,
        }
    }

    pub(super) fn difference(&self, other: &CharacterSet) -> CharacterSet {
        let mut kept = Vec::new();
        for (mut first, last) in self.ranges() {
            let holes = &other.ranges[other.ranges.partition_point(|hole| hole.1 < first)..];
            for hole in holes.iter().take_while(|hole| hole.0 <= last) {
                if first < hole.0 {
                    kept.push((first, hole.0 - 1));
                }
                first = hole.1 + 1;
            }
            if first <= last {
                kept.push((first, last));
            }
        }
        CharacterSet::new(kept)
    }

    /// The bytes that this takes when boxed.
    pub(super) fn size(&self) -> usize {
        size_of::<CharacterSet>() + self.ranges.capacity() * size_of::<(u32, u32)>()
    }
}
