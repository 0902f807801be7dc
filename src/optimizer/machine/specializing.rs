//! Rewriting an operator that has become hot, or whose guess about its operands has failed.

use super::specialization::{Guess, Heat};
use crate::model::bytecode::{Instruction, Register};
use crate::model::execution::Agent;
use crate::model::machine::{Flow, execute_in};
use crate::model::types::{Completion, Value};
use crate::optimizer::profiling::{Rewrite, operand_type};

/// Counts the last instruction's run or gives it the form that fits its operands, and then does it generically.
///
/// A guess only ever widens, from integers to numbers to anything, so this cannot go on for ever.
#[cold]
pub(super) fn reconsider(agent: &mut Agent) -> Completion<Flow> {
    let context = agent.stack.running();
    let Some(code) = context.code.clone() else { return Ok(Flow::Continue) };
    let index = context.pc as usize - 1;
    let before = code.instruction(index);
    let generic = before.generic(Heat::NEVER);
    let after = match before.heat() {
        Some(Heat(runs)) if runs < Heat::HOT.0 => before.generic(Heat(runs + 1)),
        _ => {
            let operands = operands(agent, generic);
            let guess = match &operands {
                [Value::Integer(_), Value::Integer(_)] => Guess::Integers,
                [left, right] => left.as_number().and(right.as_number()).map_or(Guess::Anything, |_| Guess::Numbers),
            };
            let after = generic.specialized(guess).unwrap_or(generic);
            if let Some(profiler) = &mut agent.optimizer.profiler {
                let operand_types = operands.map(operand_type);
                profiler.rewrites.push(Rewrite { code: code.clone(), index, before, after, operand_types });
            }
            after
        }
    };
    code.instructions.borrow_mut()[index] = after;
    execute_in(agent, &code, &generic)
}

fn operands(agent: &Agent, generic: Instruction) -> [Value; 2] {
    let value =
        |register: Register| agent.stack.registers[agent.stack.running().base as usize + usize::from(register)].clone();
    match generic {
        Instruction::Binary { left, right, .. } | Instruction::JumpIfCompare { left, right, .. } => {
            [value(left), value(right)]
        }
        Instruction::BinaryInteger { left, right, .. } => [value(left), right.into()],
        Instruction::JumpIfCompareInteger { left, right, .. } => [value(left), i32::from(right).into()],
        _ => Default::default(),
    }
}
