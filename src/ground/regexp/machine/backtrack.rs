//! The choices that a match has not tried yet, and the way back to them.

use super::input::Unit;
use super::{Machine, SPARE_STACK, Thread};
use crate::ground::regexp::program::{Address, Instruction, Register};
use crate::ground::regexp::syntax::tree::Direction;

#[derive(Clone, Copy)]
pub(super) enum Frame {
    Resume {
        address: Address,
        position: u32,
    },
    /// The greedy run before `sequel` now ends at `position`, and may shrink as far as `shortest`.
    GiveBack {
        sequel: Address,
        position: u32,
        shortest: u32,
    },
    /// The lazy run before `sequel` now ends at `position`, and may take `remaining` more characters.
    TakeMore {
        sequel: Address,
        position: u32,
        remaining: u32,
    },
    /// Undoes a write. This stands in for the specification's copies of the captures.
    Restore {
        register: Register,
        value: u32,
    },
}

impl<U: Unit> Machine<'_, U> {
    /// False only if matching from `address` is bound to fail at `position`.
    #[inline(always)]
    pub(super) fn may_match(&self, address: Address, position: usize) -> bool {
        self.program.filters[address as usize].admits(self.input.unit(position))
    }

    #[inline(always)]
    pub(super) fn push(&mut self, frame: Frame) {
        if self.stack.capacity() == 0 {
            self.stack = SPARE_STACK.take();
        }
        self.stack.push(frame);
    }

    /// Leaves a choice to try if all that comes first fails.
    #[inline(always)]
    pub(super) fn offer(&mut self, (address, position): Thread) {
        self.push(Frame::Resume { address, position: position as u32 });
    }

    #[inline(always)]
    pub(super) fn fork(&mut self, first: Address, second: Address, position: usize) -> Address {
        if !self.may_match(first, position) {
            return second;
        }
        if self.may_match(second, position) {
            self.offer((second, position));
        }
        first
    }

    #[inline(always)]
    pub(super) fn set(&mut self, register: Register, value: u32) {
        let old = std::mem::replace(&mut self.registers[register as usize], value);
        // With no choice to go back to, nothing will need the old value.
        if old != value && !self.stack.is_empty() {
            self.push(Frame::Restore { register, value: old });
        }
    }

    /// Nothing backtracks into a lookaround, but its captures are undone if the match backtracks past it.
    pub(super) fn drop_choices_above(&mut self, height: usize) {
        self.steps += self.stack.len() - height;
        self.stack.extract_if(height.., |frame| !matches!(frame, Frame::Restore { .. })).for_each(drop);
    }

    /// Goes back to the latest choice.
    #[inline(always)]
    pub(super) fn backtrack(&mut self) -> Option<Thread> {
        loop {
            match self.stack.pop()? {
                Frame::Resume { address, position } => return Some((address, position as usize)),
                Frame::Restore { register, value } => self.registers[register as usize] = value,
                Frame::GiveBack { sequel, position, shortest } => {
                    if let Some(shorter) = self.shorten(position as usize, shortest as usize)
                        && let Some(end) = self.end_greedy_run(sequel, shorter, shortest as usize)
                    {
                        return Some((sequel, end));
                    }
                }
                Frame::TakeMore { sequel, position, remaining } => {
                    if let Instruction::Run(run) = &self.program.instructions[sequel as usize - 1]
                        && let Some(longer) = self.input.take(&run.set, position as usize, run.direction)
                        && let Some(end) = self.end_lazy_run(run, sequel, longer, remaining - 1)
                    {
                        return Some((sequel, end));
                    }
                }
            }
        }
    }

    /// The position one character nearer to `shortest`.
    #[inline(always)]
    pub(super) fn shorten(&self, position: usize, shortest: usize) -> Option<usize> {
        let direction = if position > shortest { Direction::Backward } else { Direction::Forward };
        self.input.read(position, direction).filter(|_| position != shortest).map(|(_, nearer)| nearer)
    }
}
