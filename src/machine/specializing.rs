//! Rewriting an operator that has become hot, or whose guess about its operands has failed.

use crate::bytecode::{Guess, Heat, Instruction, Register};
use crate::execution::Agent;
use crate::profile::Rewrite;
use crate::types::Value;

/// Gives the next instruction the most special form that fits its operands now. It then runs as usual.
///
/// A guess only ever widens, from integers to numbers to anything, so an instruction is rewritten at most thrice.
#[cold]
pub(super) fn respecialize(agent: &mut Agent) {
    let context = agent.context();
    let Some(code) = context.code.clone() else { return };
    let index = context.pc as usize;
    let (before, generic) = (code.instructions[index].get(), code.instructions[index].get().generic(Heat::NEVER));
    let value = |register: Register| agent.registers[context.base as usize + usize::from(register)].clone();
    let operands = match generic {
        Instruction::Binary { left, right, .. } | Instruction::JumpIfCompare { left, right, .. } => {
            [value(left), value(right)]
        }
        Instruction::BinaryInteger { left, right, .. } => [value(left), right.into()],
        Instruction::JumpIfCompareInteger { left, right, .. } => [value(left), i32::from(right).into()],
        _ => return,
    };
    let guess = match &operands {
        [Value::Integer(_), Value::Integer(_)] => Some(Guess::Integers),
        [left, right] => left.as_number().and(right.as_number()).map(|_| Guess::Numbers),
    };
    let after = guess.and_then(|guess| generic.specialized(guess)).unwrap_or(generic);
    code.instructions[index].set(after);
    if let Some(profiler) = &mut agent.profiler {
        profiler.note_rewrite(Rewrite { code, index, before, after, operands });
    }
}
