//! A quick test of whether a part of a program can match at a position.

use super::character_set::CharacterSet;

/// The code units that may come next. It is exact below 256; above, it knows only a unit's low six bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Filter {
    bits: [u64; 5],
    end_of_input: bool,
}

const WIDE: usize = 4;

impl Filter {
    pub(super) const NOTHING: Filter = Filter { bits: [0; 5], end_of_input: false };
    pub(super) const END_OF_INPUT: Filter = Filter { bits: [0; 5], end_of_input: true };
    pub(super) const ANYTHING: Filter = Filter { bits: [u64::MAX; 5], end_of_input: true };

    /// Admits the first code unit of `character`.
    pub(super) fn of_character(character: u32) -> Filter {
        let unit = if character > 0xFFFF { 0xD800 + ((character - 0x10000) >> 10) } else { character };
        let mut filter = Filter::NOTHING;
        filter.bits[(unit as usize / 64).min(WIDE)] = 1 << (unit % 64);
        filter
    }

    /// Admits the first code unit of each member of `set`.
    pub(super) fn of_set(set: &CharacterSet) -> Filter {
        let mut filter = Filter::NOTHING;
        filter.bits[..WIDE].copy_from_slice(&set.latin1());
        for (first, last) in set.ranges() {
            if last.saturating_sub(first.max(256)) >= 64 {
                filter.bits[WIDE] = u64::MAX;
                break;
            }
            filter = (first.max(256)..=last).map(Filter::of_character).fold(filter, Filter::or);
        }
        filter
    }

    pub(super) fn or(self, other: Filter) -> Filter {
        let bits = std::array::from_fn(|index| self.bits[index] | other.bits[index]);
        Filter { bits, end_of_input: self.end_of_input || other.end_of_input }
    }

    pub(super) fn and(self, other: Filter) -> Filter {
        let bits = std::array::from_fn(|index| self.bits[index] & other.bits[index]);
        Filter { bits, end_of_input: self.end_of_input && other.end_of_input }
    }

    /// What this admits, if that is one to three Latin-1 code units. Fewer than three are padded by repetition.
    pub(super) fn few_units(&self) -> Option<[u8; 3]> {
        let count: u32 = self.bits.iter().map(|word| word.count_ones()).sum();
        if count > 3 || self.bits[WIDE] != 0 || self.end_of_input {
            return None;
        }
        let mut units = (0..=u8::MAX).filter(|&unit| self.admits(Some(unit.into()))).take(count as usize);
        let first = units.next()?;
        Some([first, units.next().unwrap_or(first), units.next().unwrap_or(first)])
    }

    /// Whether a code unit, or with `None` the end of the input, may come next.
    #[inline(always)]
    pub(super) fn admits(&self, next: Option<u32>) -> bool {
        next.map_or(self.end_of_input, |unit| self.bits[(unit as usize / 64).min(WIDE)] >> (unit % 64) & 1 != 0)
    }
}
