//! Picks the positions at which to try a match.

use super::Machine;
use super::input::Unit;
use crate::ground::regexp::error::MatchError;
use crate::ground::regexp::matcher::Anchoring;
use crate::ground::regexp::program::{Instruction, Opening, UNSET};
use crate::ground::regexp::syntax::tree::UNBOUNDED;

/// Passing over this many code units counts as one step.
const UNITS_PER_STEP: usize = 8;

impl<U: Unit> Machine<'_, U> {
    /// The loop of <https://tc39.es/ecma262/#sec-regexpbuiltinexec>, less the attempts that are bound to fail.
    pub(super) fn search(&mut self, mut start: usize, anchoring: Anchoring) -> Result<bool, MatchError> {
        let length = self.input.units.len();
        let anchored = anchoring == Anchoring::Sticky || matches!(self.program.opening, Opening::InputStart);
        if self.input.pair_around(start).is_some() {
            start -= 1;
        }
        while start <= length {
            if !anchored {
                let candidate = self.candidate(start);
                self.steps += (candidate.unwrap_or(length) - start) / UNITS_PER_STEP;
                let Some(candidate) = candidate else { break };
                start = candidate;
            }
            if self.input.pair_around(start).is_none()
                && let Some(end) = self.match_at(start)?
            {
                self.registers[..2].copy_from_slice(&[start as u32, end as u32]);
                return Ok(true);
            }
            if anchored {
                break;
            }
            if self.registers.len() > 2 {
                self.steps += self.registers.len() / UNITS_PER_STEP;
                self.registers.fill(UNSET);
            }
            start = self.last_start_ruled_out(start) + 1;
        }
        Ok(false)
    }

    /// The first position from `start` on at which a match may begin.
    #[inline(always)]
    fn candidate(&self, start: usize) -> Option<usize> {
        let rest = &self.input.units[start..];
        let offset = match (&self.program.opening, self.program.first_units, U::as_latin1(rest)) {
            (Opening::Literal(..256, finder), _, Some(bytes)) => finder.find(bytes),
            (Opening::Literal(..), _, Some(_)) => None,
            (&Opening::Literal(first, _), _, None) => find_any(rest, [first]),
            (_, Some([one, two, three]), Some(bytes)) => memchr::memchr3(one, two, three, bytes),
            (_, Some(units), None) => find_any(rest, units.map(u16::from)),
            _ => {
                let filter = &self.program.filters[0];
                let admitted = rest.iter().position(|&unit| filter.admits(Some(unit.into())));
                admitted.or(filter.admits(None).then_some(rest.len()))
            }
        };
        offset.map(|offset| start + offset)
    }

    /// Given that no match starts at `start`, the last position up to which none can.
    #[inline(always)]
    fn last_start_ruled_out(&self, start: usize) -> usize {
        if let Opening::Run(address) = self.program.opening
            && let Instruction::Run(run) = &self.program.instructions[address as usize]
            && self.input.pair_around(start).is_none()
        {
            return self.input.take_many(&run.set, start, run.direction, UNBOUNDED).0;
        }
        start
    }
}

/// Tests whole blocks first, which compiles to vector instructions.
fn find_any<U: Unit, const N: usize>(units: &[U], wanted: [u16; N]) -> Option<usize> {
    const BLOCK: usize = 16;
    let is_wanted = |&unit: &U| wanted.iter().fold(false, |found, &wanted| found | (unit.into() as u16 == wanted));
    let lacks_it = |block: &&[U; BLOCK]| !block.iter().fold(false, |found, unit| found | is_wanted(unit));
    let skipped = BLOCK * units.as_chunks().0.iter().take_while(lacks_it).count();
    units[skipped..].iter().position(is_wanted).map(|offset| skipped + offset)
}
