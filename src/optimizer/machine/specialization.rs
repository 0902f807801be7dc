//! Which instruction a hot operator becomes for the types that it has seen, and the way back.

use crate::ground::syntax::tree::BinaryOperator::*;
use crate::model::bytecode::Instruction;

/// How many times a generic instruction has run, up to the point where it is specialized.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Heat(pub(crate) u8);

impl Heat {
    pub(crate) const HOT: Heat = Heat(8);
    /// It stays generic, since its operands have been of other types.
    pub(crate) const NEVER: Heat = Heat(u8::MAX);
}

/// What a specialized instruction takes its operands to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Guess {
    Integers,
    Numbers,
}

macro_rules! specializations {
    ($($generic:ident { $($field:ident),* } $rows:tt)*) => {
        impl Instruction {
            /// This generic instruction, for operands as guessed, if there is such a form.
            pub(crate) fn specialized(self, guess: Guess) -> Option<Instruction> {
                $(specializations!(@specialize self, guess, $generic { operator, $($field),* } $rows operator);)*
                None
            }

            /// `None` unless this is a generic operator.
            pub(crate) fn heat(self) -> Option<Heat> {
                if let $(Instruction::$generic { heat, .. })|* = self { Some(heat) } else { None }
            }

            /// The generic form of this instruction, with the given heat.
            pub(crate) fn generic(self, heat: Heat) -> Instruction {
                $(specializations!(@generalize self, heat, $generic { operator, $($field),* } { operator, $($field,)* heat } $rows);)*
                self
            }
        }
    };
    (@specialize $self:ident, $guess:ident, $generic:ident $fields:tt [$($operators:pat, $kind:ident => $special:ident;)*] $operator:ident) => {
        specializations!(@open $self, $generic $fields => match ($operator, $guess) {
            $(($operators, Guess::$kind) => return Some(Instruction::$special $fields),)*
            _ => {}
        });
    };
    (@generalize $self:ident, $heat:ident, $generic:ident $fields:tt $with_heat:tt [$($operators:pat, $kind:ident => $special:ident;)*]) => {
        specializations!(@open $self, $generic $fields => return Instruction::$generic $with_heat);
        if let $(Instruction::$special $fields)|* = $self {
            return Instruction::$generic $with_heat;
        }
    };
    (@open $self:ident, $generic:ident { $($field:ident),* } => $body:expr) => {
        if let Instruction::$generic { $($field,)* .. } = $self {
            $body
        }
    };
}

specializations! {
    Binary { to, left, right } [
        Add, Integers => AddIntegers;
        Subtract, Integers => SubtractIntegers;
        Multiply, Integers => MultiplyIntegers;
        BitwiseAnd, Integers => AndIntegers;
        BitwiseOr, Integers => OrIntegers;
        BitwiseXor, Integers => XorIntegers;
        Add, Numbers => AddNumbers;
        Subtract, Numbers => SubtractNumbers;
        Multiply, Numbers => MultiplyNumbers;
        Divide, Numbers => DivideNumbers;
    ]
    BinaryInteger { to, left, right } [
        Add, Integers => AddConstant;
        Subtract, Integers => SubtractConstant;
        Multiply, Integers => MultiplyConstant;
        BitwiseAnd, Integers => AndConstant;
        BitwiseOr, Integers => OrConstant;
        LeftShift, Integers => LeftShiftConstant;
        SignedRightShift, Integers => SignedRightShiftConstant;
        UnsignedRightShift, Integers => UnsignedRightShiftConstant;
    ]
    JumpIfCompare { left, right, is, target } [
        Less, Integers => JumpIfLess;
        LessOrEqual, Integers => JumpIfLessOrEqual;
        Greater, Integers => JumpIfGreater;
        GreaterOrEqual, Integers => JumpIfGreaterOrEqual;
        StrictlyEqual | LooselyEqual, Integers => JumpIfEqual;
        StrictlyUnequal | LooselyUnequal, Integers => JumpIfUnequal;
    ]
    JumpIfCompareInteger { left, right, is, target } [
        Less, Integers => JumpIfLessConstant;
        LessOrEqual, Integers => JumpIfLessOrEqualConstant;
        Greater, Integers => JumpIfGreaterConstant;
        GreaterOrEqual, Integers => JumpIfGreaterOrEqualConstant;
        StrictlyEqual | LooselyEqual, Integers => JumpIfEqualConstant;
        StrictlyUnequal | LooselyUnequal, Integers => JumpIfUnequalConstant;
    ]
}
