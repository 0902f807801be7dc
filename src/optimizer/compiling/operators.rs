//! Operators whose operands are known in part.

use super::names::{Place, global_site, place_of, read_from};
use crate::ground::syntax::tree::{BinaryOperator, Expression, ExpressionKind as Kind, Identifier, UnaryOperator};
use crate::model::bytecode::{Count, Instruction, Label, Register};
use crate::model::compiler::Compiler;
use crate::model::compiler::vocabulary::Access;
use crate::optimizer::Heat;

/// The value of a literal that is a small whole number.
fn small_integer(expression: &Expression) -> Option<i32> {
    let number = match &expression.without_parentheses().kind {
        Kind::Number(number) => *number,
        Kind::Unary { operator: UnaryOperator::Minus, operand } => match operand.kind {
            Kind::Number(number) => -number,
            _ => return None,
        },
        _ => return None,
    };
    (f64::from(number as i32).to_bits() == number.to_bits()).then_some(number as i32)
}

pub(crate) fn unary(
    compiler: &mut Compiler<'_>,
    operator: UnaryOperator,
    operand: &Expression,
    to: Register,
) -> Option<()> {
    match (operator, &operand.without_parentheses().kind) {
        (UnaryOperator::Minus, Kind::Number(number)) => compiler.load(to, -number),
        (UnaryOperator::Void, Kind::Number(_)) => compiler.load_undefined(to),
        (UnaryOperator::Typeof, Kind::Identifier(identifier)) => return type_of(compiler, identifier, to),
        _ => return None,
    }
    Some(())
}

fn type_of(compiler: &mut Compiler<'_>, identifier: &Identifier, to: Register) -> Option<()> {
    let (name, mut value) = (&identifier.name, to);
    match place_of(compiler, name, Access::Read)? {
        Place::Register(register) => value = register,
        Place::Global => {
            let (global, strict) = (global_site(compiler, name), compiler.body.strict);
            compiler.at(identifier.span.start).emit(Instruction::GetGlobal { to, global, strict, or_undefined: true });
        }
        place => read_from(compiler.at(identifier.span.start), place, name, to)?,
    }
    compiler.emit(Instruction::Typeof { to, value });
    Some(())
}

pub(crate) fn operator_with_constant(
    compiler: &mut Compiler<'_>,
    operator: BinaryOperator,
    left: Register,
    right: &Expression,
    offset: u32,
    to: Register,
) -> Option<()> {
    let right = small_integer(right)?;
    compiler.at(offset).emit(Instruction::BinaryInteger { operator, to, left, right, heat: Heat::default() });
    Some(())
}

pub(crate) fn jump_on_constant(
    _: &Compiler<'_>,
    operator: BinaryOperator,
    left: Register,
    right: &Expression,
    is: bool,
    target: Label,
) -> Option<Instruction> {
    use BinaryOperator::{LooselyEqual, LooselyUnequal};
    if let (LooselyEqual | LooselyUnequal, Kind::Null) = (operator, &right.kind) {
        return Some(Instruction::JumpIfEqualsNull { value: left, is: is == (operator == LooselyEqual), target });
    }
    let right = small_integer(right)?.try_into().ok()?;
    Some(Instruction::JumpIfCompareInteger { operator, left, right, is, target, heat: Heat::default() })
}

/// Selects a clause in one step, if there are several and their tests are whole numbers that lie close together.
pub(crate) fn jump_by_table(
    compiler: &mut Compiler<'_>,
    value: Register,
    clauses: &[(&Expression, Label)],
    default: Label,
) -> Option<()> {
    const MIN_CLAUSES: usize = 5;
    const MAX_JUMPS_PER_CLAUSE: usize = 16;
    let numbers: Vec<i32> = clauses.iter().map(|(test, _)| small_integer(test)).collect::<Option<_>>()?;
    let lowest = *numbers.iter().min()?;
    let count = u16::try_from(numbers.iter().max()?.abs_diff(lowest)).ok()?.checked_add(1)?;
    (clauses.len() >= MIN_CLAUSES && usize::from(count) <= clauses.len() * MAX_JUMPS_PER_CLAUSE).then_some(())?;
    let mut targets = vec![default; count.into()];
    // Of two equal tests, the first wins.
    for (number, (_, label)) in numbers.iter().zip(clauses).rev() {
        targets[number.abs_diff(lowest) as usize] = *label;
    }
    compiler.emit(Instruction::JumpInto { value, lowest, count: Count(count) });
    targets.into_iter().for_each(|target| compiler.jump(target));
    Some(())
}
