//! Tests and loops that take fewer jumps.

use std::ops::Range;

use super::operators::jump_on_equality;
use crate::ground::native_stack::with_room;
use crate::ground::syntax::tree::{BinaryOperator, Expression, ExpressionKind as Kind, LogicalOperator, UnaryOperator};
use crate::model::bytecode::{Instruction, Label, Register};
use crate::model::compiler::{Compiler, left_chain};

/// Jumps on a test of constants, `!`, `&&` or `||` without ever making its value.
pub(crate) fn jump_without_value(
    compiler: &mut Compiler<'_>,
    test: &Expression,
    is: bool,
    target: Label,
) -> Option<()> {
    match &test.without_parentheses().kind {
        Kind::Boolean(value) if *value == is => compiler.at(test.span.start).jump(target),
        Kind::Boolean(_) => {}
        Kind::Binary { operator, left, right } => {
            return jump_on_equality(compiler, *operator, [left, right], is, target);
        }
        Kind::Unary { operator: UnaryOperator::Not, operand } => with_room(|| compiler.jump_if(operand, !is, target)),
        Kind::Logical { operator: operator @ (LogicalOperator::And | LogicalOperator::Or), left, right } => {
            let (decisive, end) = (*operator == LogicalOperator::Or, compiler.new_label());
            let (first, others) = left_chain(left, |link| match &link.kind {
                Kind::Logical { operator: inner, left, right } if inner == operator => Some((&**left, &**right)),
                _ => None,
            });
            for operand in [first].into_iter().chain(others) {
                with_room(|| compiler.jump_if(operand, decisive, if decisive == is { target } else { end }));
            }
            with_room(|| compiler.jump_if(right, is, target));
            if decisive != is {
                compiler.place(end);
            }
        }
        _ => return None,
    }
    Some(())
}

/// Ends a loop's turn with a copy of its test, turned round, in place of a jump back to that test.
/// The instructions in `test` end in the jump out of the loop.
pub(crate) fn repeat_test(compiler: &mut Compiler<'_>, test: &Range<u32>, body: Label) -> Option<()> {
    const LONGEST: usize = 12;
    let code = &compiler.body.code;
    let quoted = code.quotes.iter().rev().take_while(|(at, _)| *at >= test.start).any(|(at, _)| test.contains(at));
    (test.len() <= LONGEST && !quoted).then_some(())?;
    let mut copy: Vec<_> = test.clone().map(|at| (code.instruction(at as usize), code.offsets[at as usize])).collect();
    let (last, others) = copy.split_last_mut()?;
    let (is, target) = condition_of(&mut last.0)?;
    let end = std::mem::replace(target, body);
    *is = !*is;
    let leaves_or_goes_on = |(instruction, _): &mut (Instruction, u32)| {
        !instruction.has_label() || condition_of(instruction).is_some_and(|(_, target)| *target == end)
    };
    others.iter_mut().all(leaves_or_goes_on).then_some(())?;
    copy.into_iter().for_each(|(instruction, offset)| compiler.at(offset).emit(instruction));
    Some(())
}

fn condition_of(instruction: &mut Instruction) -> Option<(&mut bool, &mut Label)> {
    use Instruction::*;
    match instruction {
        JumpIf { is, target, .. }
        | JumpIfCompare { is, target, .. }
        | JumpIfCompareInteger { is, target, .. }
        | JumpIfNull { is, target, .. }
        | JumpIfUndefined { is, target, .. }
        | JumpIfText { is, target, .. }
        | JumpIfTypeof { is, target, .. }
        | JumpIfEqualsNull { is, target, .. } => Some((is, target)),
        _ => None,
    }
}

/// CaseClauseIsSelected and the jump that depends on it, as one instruction.
pub(crate) fn jump_if_selected(
    compiler: &mut Compiler<'_>,
    input: Register,
    selector: &Expression,
    target: Label,
) -> Option<()> {
    compiler.jump_on_comparison(BinaryOperator::StrictlyEqual, input, selector, true, target, selector.span.start);
    Some(())
}

/// The inner loop has a quick case for IteratorStepValue, which does what `for`-`of` spells out.
pub(crate) fn next_value(_: &Compiler<'_>, to: Register, record: Register, on_done: Label) -> Option<Instruction> {
    Some(Instruction::IteratorStepValue { to, record, on_done })
}
