//! Which instruction a hot operator becomes for the types that it has seen, and the way back.

use crate::ground::syntax::tree::BinaryOperator::*;
use crate::model::bytecode::Instruction;
use Guess::*;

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
    Anything,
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
    (@specialize $self:ident, $guess:ident, $generic:ident $fields:tt [$($operators:pat, $kind:pat => $special:ident;)*] $operator:ident) => {
        specializations!(@open $self, $generic $fields => match ($operator, $guess) {
            $(($operators, $kind) => return Some(Instruction::$special $fields),)*
            _ => {}
        });
    };
    (@generalize $self:ident, $heat:ident, $generic:ident $fields:tt $with_heat:tt [$($operators:pat, $kind:pat => $special:ident;)*]) => {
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
        Remainder, Integers => RemainderIntegers;
        BitwiseAnd, Integers | Numbers => AndIntegers;
        BitwiseOr, Integers | Numbers => OrIntegers;
        BitwiseXor, Integers | Numbers => XorIntegers;
        LeftShift, Integers | Numbers => LeftShiftIntegers;
        SignedRightShift, Integers | Numbers => SignedRightShiftIntegers;
        UnsignedRightShift, Integers | Numbers => UnsignedRightShiftIntegers;
        Add, Numbers => AddNumbers;
        Subtract, Numbers => SubtractNumbers;
        Multiply, Numbers => MultiplyNumbers;
        Divide, Integers | Numbers => DivideNumbers;
        StrictlyEqual, _ => IsSame;
        StrictlyUnequal, _ => IsOther;
    ]
    BinaryInteger { to, left, right } [
        Add, Integers => AddConstant;
        Subtract, Integers => SubtractConstant;
        Multiply, Integers => MultiplyConstant;
        Remainder, Integers => RemainderConstant;
        BitwiseAnd, Integers | Numbers => AndConstant;
        BitwiseOr, Integers | Numbers => OrConstant;
        BitwiseXor, Integers | Numbers => XorConstant;
        LeftShift, Integers | Numbers => LeftShiftConstant;
        SignedRightShift, Integers | Numbers => SignedRightShiftConstant;
        UnsignedRightShift, Integers | Numbers => UnsignedRightShiftConstant;
        Add, Numbers => AddNumberConstant;
        Subtract, Numbers => SubtractNumberConstant;
        Multiply, Numbers => MultiplyNumberConstant;
        Divide, Integers | Numbers => DivideNumberConstant;
    ]
    JumpIfCompare { left, right, is, target } [
        Less, Integers => JumpIfLess;
        LessOrEqual, Integers => JumpIfLessOrEqual;
        Greater, Integers => JumpIfGreater;
        GreaterOrEqual, Integers => JumpIfGreaterOrEqual;
        StrictlyEqual | LooselyEqual, Integers => JumpIfEqual;
        StrictlyUnequal | LooselyUnequal, Integers => JumpIfUnequal;
        Less, Numbers => JumpIfLessNumber;
        LessOrEqual, Numbers => JumpIfLessOrEqualNumber;
        Greater, Numbers => JumpIfGreaterNumber;
        GreaterOrEqual, Numbers => JumpIfGreaterOrEqualNumber;
        StrictlyEqual, _ => JumpIfSame;
        StrictlyUnequal, _ => JumpIfOther;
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
