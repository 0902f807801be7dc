//! The instructions that consume more than one character. Each gives the position beyond what it took.

use super::backtrack::Frame;
use super::input::Unit;
use super::{Machine, Thread};
use crate::ground::regexp::Flags;
use crate::ground::regexp::program::{Address, Run, UNSET};
use crate::ground::regexp::syntax::tree::Direction;
use crate::ground::regexp::unicode::canonicalize;

impl<U: Unit> Machine<'_, U> {
    #[inline(always)]
    pub(super) fn literal(&mut self, expected: &[u16], position: usize) -> Option<usize> {
        let found = self.input.units.get(position..position + expected.len())?;
        let equal = found.iter().zip(expected).take_while(|&(&found, &expected)| found.into() == u32::from(expected));
        let length = equal.count();
        self.steps += length;
        (length == expected.len()).then_some(position + length)
    }

    #[inline(always)]
    pub(super) fn run(&mut self, run: &Run, sequel: Address, start: usize) -> Option<usize> {
        let (min, max) = (run.quantifier.min, run.quantifier.max);
        let (end, count) = self.input.take_many(&run.set, start, run.direction, if run.possessive { max } else { min });
        self.steps += count as usize;
        if count < min || run.possessive {
            return (count >= min).then_some(end);
        }
        if !run.quantifier.greedy {
            return self.end_lazy_run(run, sequel, end, max - min);
        }
        let (longest, count) = self.input.take_many(&run.set, end, run.direction, max - min);
        self.steps += count as usize;
        self.end_greedy_run(sequel, longest, end)
    }

    /// Shrinks a run until `sequel` may match.
    #[inline(always)]
    pub(super) fn end_greedy_run(&mut self, sequel: Address, mut end: usize, shortest: usize) -> Option<usize> {
        while !self.may_match(sequel, end) {
            end = self.shorten(end, shortest)?;
        }
        if end != shortest {
            self.push(Frame::GiveBack { sequel, position: end as u32, shortest: shortest as u32 });
        }
        Some(end)
    }

    /// Grows a run until `sequel` may match.
    #[inline(always)]
    pub(super) fn end_lazy_run(
        &mut self,
        run: &Run,
        sequel: Address,
        mut end: usize,
        mut remaining: u32,
    ) -> Option<usize> {
        while !self.may_match(sequel, end) {
            self.steps += 1;
            remaining = remaining.checked_sub(1)?;
            end = self.input.take(&run.set, end, run.direction)?;
        }
        if remaining > 0 {
            self.push(Frame::TakeMore { sequel, position: end as u32, remaining });
        }
        Some(end)
    }

    /// Leaves a choice for each string that comes next, with the longest on top.
    pub(super) fn offer_strings(&mut self, mut strings: &[Vec<u32>], flags: Flags, direction: Direction, from: Thread) {
        let (sequel, mut position) = from;
        let mut index = 0;
        while let Some((character, beyond)) = self.input.read(position, direction) {
            let character = Some(&canonicalize(flags, character));
            strings = &strings[strings.partition_point(|string| string.get(index) < character)..];
            strings = &strings[..strings.partition_point(|string| string.get(index) == character)];
            let Some(shortest) = strings.first() else { return };
            (position, index) = (beyond, index + 1);
            self.steps += 1;
            if shortest.len() == index {
                self.offer((sequel, position));
            }
        }
    }

    /// <https://tc39.es/ecma262/#sec-backreference-matcher>
    #[doc(alias = "BackreferenceMatcher")]
    pub(super) fn backreference_matcher(
        &mut self,
        groups: &[u32],
        flags: Flags,
        direction: Direction,
        mut position: usize,
    ) -> Option<usize> {
        self.steps += groups.len();
        let mut captures = groups.iter().map(|&group| &self.registers[2 * group as usize..][..2]);
        let Some(&[start, end]) = captures.find(|ends| !ends.contains(&UNSET)) else { return Some(position) };
        let (from, to) = if direction == Direction::Forward { (start, end) } else { (end, start) };
        let mut cursor = from as usize;
        while cursor != to as usize {
            self.steps += 1;
            let (expected, found);
            (expected, cursor) = self.input.read(cursor, direction)?;
            (found, position) = self.input.read(position, direction)?;
            if expected != found && canonicalize(flags, expected) != canonicalize(flags, found) {
                return None;
            }
        }
        Some(position)
    }
}
