//! Operators whose operands are known in part.

use super::names::{Place, global_site, place_of, read_from};
use crate::ground::syntax::tree::{BinaryOperator, Expression, ExpressionKind as Kind, Identifier, UnaryOperator};
use crate::model::bytecode::{Count, Instruction, Label, Register};
use crate::model::compiler::vocabulary::Access;
use crate::model::compiler::{Compiler, Reference};
use crate::model::types::name;
use crate::optimizer::Heat;
use crate::optimizer::machine::Typeof;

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
    let value = name_under_typeof(compiler, identifier, to)?;
    compiler.emit(Instruction::Typeof { to, value });
    Some(())
}

/// The register with the value of a name that need not be defined. It is `spare`, unless the binding has its own.
fn name_under_typeof(compiler: &mut Compiler<'_>, identifier: &Identifier, spare: Register) -> Option<Register> {
    let (name, to) = (&identifier.name, spare);
    match place_of(compiler, name, Access::Read)? {
        Place::Register(register) => return Some(register),
        Place::Global => {
            let (global, strict) = (global_site(compiler, name), compiler.body.strict);
            compiler.at(identifier.span.start).emit(Instruction::GetGlobal { to, global, strict, or_undefined: true });
        }
        place => read_from(compiler.at(identifier.span.start), place, name, to)?,
    }
    Some(spare)
}

/// Jumps on an equality that has `typeof` on one side, or a literal on the left.
pub(super) fn jump_on_equality(
    compiler: &mut Compiler<'_>,
    operator: BinaryOperator,
    [left, right]: [&Expression; 2],
    is: bool,
    target: Label,
) -> Option<()> {
    let (offset, is_equal) = (left.span.start, is == tests_equality(operator)?);
    let is_turned = small_integer(left).is_some()
        || is_undefined(compiler, left)
        || matches!(left.kind, Kind::Null | Kind::String(_));
    let (subject, literal) = if is_turned { (right, left) } else { (left, right) };
    compiler.with_temporaries(|compiler| match (&subject.without_parentheses().kind, &literal.kind) {
        (Kind::Unary { operator: UnaryOperator::Typeof, operand }, Kind::String(name)) => {
            let answer = Typeof::named(name)?;
            let value = match &operand.without_parentheses().kind {
                Kind::Identifier(identifier) => {
                    let spare = compiler.temporary();
                    name_under_typeof(compiler, identifier, spare)?
                }
                _ => compiler.operand(operand, 0),
            };
            compiler.at(offset).emit(Instruction::JumpIfTypeof { value, answer, is: is_equal, target });
            Some(())
        }
        _ => is_turned.then(|| {
            let value = compiler.operand(subject, 0);
            compiler.jump_on_comparison(operator, value, literal, is, target, offset);
        }),
    })
}

/// True for `==` and `===`, and false for their opposites.
fn tests_equality(operator: BinaryOperator) -> Option<bool> {
    match operator {
        BinaryOperator::LooselyEqual | BinaryOperator::StrictlyEqual => Some(true),
        BinaryOperator::LooselyUnequal | BinaryOperator::StrictlyUnequal => Some(false),
        _ => None,
    }
}

fn is_undefined(compiler: &Compiler<'_>, expression: &Expression) -> bool {
    match &expression.kind {
        Kind::Unary { operator: UnaryOperator::Void, operand } => matches!(operand.kind, Kind::Number(_)),
        Kind::Identifier(Identifier { name, .. }) => {
            *name == name!("undefined") && matches!(place_of(compiler, name, Access::Read), Some(Place::Global))
        }
        _ => false,
    }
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
    compiler: &mut Compiler<'_>,
    operator: BinaryOperator,
    left: Register,
    right: &Expression,
    is: bool,
    target: Label,
) -> Option<Instruction> {
    if let Some(tests_equality) = tests_equality(operator) {
        let (value, is) = (left, is == tests_equality);
        let is_strict = matches!(operator, BinaryOperator::StrictlyEqual | BinaryOperator::StrictlyUnequal);
        match (&right.kind, is_undefined(compiler, right), is_strict) {
            (Kind::Null, _, false) | (_, true, false) => {
                return Some(Instruction::JumpIfEqualsNull { value, is, target });
            }
            (Kind::Null, _, true) => return Some(Instruction::JumpIfNull { value, is, target }),
            (_, true, true) => return Some(Instruction::JumpIfUndefined { value, is, target }),
            (Kind::String(text), _, true) if !text.is_long() => {
                return Some(Instruction::JumpIfText {
                    value,
                    text: compiler.constant(text.clone().into()),
                    is,
                    target,
                });
            }
            _ => {}
        }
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

/// GetValue of `object.name` that is about to be called, with the object put in place as `this`.
pub(crate) fn get_callee(compiler: &mut Compiler<'_>, reference: &Reference, to: Register) -> Option<()> {
    let Reference::Named { object, name, offset } = reference else { return None };
    let property = compiler.property_site(name);
    compiler.at(*offset).emit(Instruction::GetCallee { to, object: *object, property });
    Some(())
}
