//! Runs a program. All that it may come back to lies on one stack of frames, so it never recurses.

mod backtrack;
mod consume;
mod input;
mod search;

use std::cell::Cell;

use self::backtrack::Frame;
use self::input::{Input, Unit};
use super::error::MatchError;
use super::matcher::Anchoring;
use super::program::{Address, Instruction, Program, UNSET};
use super::unicode::LINE_TERMINATORS;

pub(super) const MAX_BACKTRACK_BYTES: usize = 256 << 20;
const STEPS_BETWEEN_CHECKS: usize = 4096;
const MAX_SPARE_FRAMES: usize = 4096;

thread_local! {
    /// The last match's stack, kept so that the next need not allocate.
    static SPARE_STACK: Cell<Vec<Frame>> = const { Cell::new(Vec::new()) };
}

/// An instruction and a position in the input, from which matching goes on.
type Thread = (Address, usize);

/// With a position, this is the specification's MatchState.
struct Machine<'a, U> {
    program: &'a Program,
    input: Input<'a, U>,
    registers: &'a mut [u32],
    stack: Vec<Frame>,
    /// The work done since the last call of `fuel`.
    steps: usize,
    fuel: &'a mut dyn FnMut(u64) -> bool,
}

/// Says whether `program` matches, and leaves the captures in `registers` if so.
#[inline]
pub(super) fn run<U: Unit>(
    program: &Program,
    units: &[U],
    start: usize,
    anchoring: Anchoring,
    registers: &mut [u32],
    fuel: &mut dyn FnMut(u64) -> bool,
) -> Result<bool, MatchError> {
    if units.len() >= UNSET as usize {
        return Err(MatchError::InputTooLong);
    }
    let input = Input { units, full_unicode: program.flags.has_either_unicode_flag() };
    let mut machine = Machine { program, input, registers, stack: Vec::new(), steps: 0, fuel };
    let result = machine.search(start, anchoring).and_then(|found| machine.check_limits().map(|()| found));
    if (1..=MAX_SPARE_FRAMES).contains(&machine.stack.capacity()) {
        machine.stack.clear();
        SPARE_STACK.set(machine.stack);
    }
    result
}

impl<U: Unit> Machine<'_, U> {
    #[inline(always)]
    fn count_step(&mut self) -> Result<(), MatchError> {
        self.steps += 1;
        if self.steps < STEPS_BETWEEN_CHECKS { Ok(()) } else { self.check_limits() }
    }

    #[inline(never)]
    fn check_limits(&mut self) -> Result<(), MatchError> {
        if !(self.fuel)(std::mem::take(&mut self.steps) as u64) {
            return Err(MatchError::OutOfFuel);
        }
        // Stopping a little short keeps the stack from doubling once more.
        if self.stack.len() + 2 * STEPS_BETWEEN_CHECKS > MAX_BACKTRACK_BYTES / size_of::<Frame>() {
            return Err(MatchError::BacktrackLimit);
        }
        Ok(())
    }

    /// Where the match that starts at `start` ends, if there is one.
    #[inline(always)]
    fn match_at(&mut self, start: usize) -> Result<Option<usize>, MatchError> {
        let instructions = self.program.instructions.as_slice();
        let (mut address, mut position) = (0, start);
        loop {
            self.count_step()?;
            let instruction = &instructions[address as usize];
            (address, position) = match self.execute(instruction, address + 1, position) {
                Some(thread) => thread,
                None if matches!(instruction, Instruction::Accept) => return Ok(Some(position)),
                None => match self.backtrack() {
                    Some(thread) => thread,
                    None => return Ok(None),
                },
            };
        }
    }

    /// Where to go on after `instruction`, if anywhere.
    #[inline(always)]
    fn execute(&mut self, instruction: &Instruction, next: Address, position: usize) -> Option<Thread> {
        let input = self.input;
        let only_if = |condition: bool| condition.then_some((next, position));
        let ends_line = |unit: Option<u32>| unit.is_none_or(|unit| LINE_TERMINATORS.contains(&unit));
        match *instruction {
            Instruction::Literal(ref units) => return Some((next, self.literal(units, position)?)),
            Instruction::Set(ref set, direction) => return Some((next, input.take(set, position, direction)?)),
            Instruction::Run(ref run) => return Some((next, self.run(run, next, position)?)),
            Instruction::Strings { ref strings, flags, direction } => {
                self.offer_strings(strings, flags, direction, (next, position));
                return None;
            }
            Instruction::Backreference { ref groups, flags, direction } => {
                return Some((next, self.backreference_matcher(groups, flags, direction, position)?));
            }

            Instruction::InputStart => return only_if(position == 0),
            Instruction::InputEnd => return only_if(position == input.units.len()),
            Instruction::LineStart => return only_if(ends_line(input.unit_before(position))),
            Instruction::LineEnd => return only_if(ends_line(input.unit(position))),
            Instruction::WordBoundary { ref word_characters, negated } => {
                // <https://tc39.es/ecma262/#sec-runtime-semantics-iswordchar-abstract-operation>
                let is_word_char = |unit: Option<u32>| unit.is_some_and(|unit| word_characters.contains(unit));
                let at_boundary = is_word_char(input.unit_before(position)) != is_word_char(input.unit(position));
                return only_if(at_boundary != negated);
            }
            Instruction::Lookaround { saved, negated, exit } => {
                self.registers[saved as usize] = self.stack.len() as u32;
                self.registers[saved as usize + 1] = position as u32;
                if negated {
                    self.offer((exit, position));
                }
            }
            Instruction::LookaroundMatched { saved, negated } => {
                self.drop_choices_above(self.registers[saved as usize] as usize);
                return (!negated).then_some((next, self.registers[saved as usize + 1] as usize));
            }

            Instruction::Fork { first, second } => return Some((self.fork(first, second, position), position)),
            Instruction::Jump(target) => return Some((target, position)),
            Instruction::SavePosition(register) => self.set(register, position as u32),
            Instruction::ClearCaptures(ref registers) => {
                self.steps += registers.len();
                registers.clone().for_each(|register| self.set(register, UNSET));
            }
            Instruction::RequireProgress(start) => return only_if(self.registers[start as usize] as usize != position),
            Instruction::ResetCount(count) => self.set(count, 0),
            Instruction::Repeat { count, quantifier, exit } => {
                let target = match self.registers[count as usize] {
                    count if count < quantifier.min => next,
                    count if count >= quantifier.max => exit,
                    _ if quantifier.greedy => self.fork(next, exit, position),
                    _ => self.fork(exit, next, position),
                };
                return Some((target, position));
            }
            Instruction::Iterated { count, min, start, repeat } => {
                let done = self.registers[count as usize];
                if done >= min && start.is_some_and(|start| self.registers[start as usize] as usize == position) {
                    return None;
                }
                self.set(count, done + 1);
                return Some((repeat, position));
            }
            Instruction::Accept => return None,
        }
        Some((next, position))
    }
}
