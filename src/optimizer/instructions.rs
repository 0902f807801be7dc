//! The instructions that only optimized code has.

use crate::model::bytecode::{Code, Operand, table_indices};

table_indices! {
    GlobalIndex |index, code| code.notes.globals[index].name.to_string();
    LayoutIndex |index, code| {
        let names: Vec<String> = code.notes.layouts[index].entries().map(|(_, (key, _))| key.to_string()).collect();
        format!("{{{}}}", names.join(", "))
    };
    LiteralIndex |index, code| {
        let names: Vec<String> = code.notes.literals[index].keys.iter().map(ToString::to_string).collect();
        format!("{{{}}}", names.join(", "))
    };
}

/// Adds them to the model's list, so that one flat `match` can tell all instructions apart.
macro_rules! with_optimized_instructions {
    ($define:ident! { $($literal:tt)* }) => { $define! {
        $($literal)*

        // For an operand that is a literal.
        BinaryInteger { operator: BinaryOperator, to: Register, left: Register, right: i32, heat: Heat },
        /// Jumps on `value == null`, which differs from nullish only for `document.all`.
        JumpIfEqualsNull { value: Register, is: bool, target: Label },
        JumpIfNull { value: Register, is: bool, target: Label },
        JumpIfText { value: Register, text: Constant, is: bool, target: Label },
        JumpIfTypeof { value: Register, answer: $crate::optimizer::machine::Typeof, is: bool, target: Label },
        JumpIfCompareInteger { operator: BinaryOperator, left: Register, right: i16, is: bool, target: Label, heat: Heat },
        /// Skips `value - lowest` of the `count` jumps that follow or, for any other value, all of them.
        JumpInto { value: Register, lowest: i32, count: Count },

        /// GetProperty, which also puts the object in the register after `to`, as the `this` of a call.
        GetCallee { to: Register, object: Register, property: PropertyIndex },

        /// Makes an object with all its properties, whose values are in the registers from `first` on.
        NewObjectWith { to: Register, first: Register, keys: $crate::optimizer::LiteralIndex },

        // Where the compiler has worked out what ResolveBinding would find.
        /// Makes a record that already has its bindings, and enters it.
        EnterRecord { layout: $crate::optimizer::LayoutIndex, for_catch: bool },
        CopyRecord,
        GetSlot { to: Register, hops: Count, slot: Number },
        SetSlot { hops: Count, slot: Number, value: Register },
        InitializeSlot { hops: Count, slot: Number, value: Register },
        GetGlobal { to: Register, global: $crate::optimizer::GlobalIndex, strict: Strictness, or_undefined: bool },
        SetGlobal { global: $crate::optimizer::GlobalIndex, value: Register, strict: Strictness },
        /// ResolveThisBinding, which the inner loop may do since nobody observes it.
        LoadSharedThis { to: Register },
        /// The running context's own `new.target`.
        LoadNewTarget { to: Register },

        // Never compiled: a hot operator becomes one of these, and turns back if its operands change type.
        AddIntegers { operator: BinaryOperator, to: Register, left: Register, right: Register },
        SubtractIntegers { operator: BinaryOperator, to: Register, left: Register, right: Register },
        MultiplyIntegers { operator: BinaryOperator, to: Register, left: Register, right: Register },
        RemainderIntegers { operator: BinaryOperator, to: Register, left: Register, right: Register },
        AndIntegers { operator: BinaryOperator, to: Register, left: Register, right: Register },
        OrIntegers { operator: BinaryOperator, to: Register, left: Register, right: Register },
        XorIntegers { operator: BinaryOperator, to: Register, left: Register, right: Register },
        LeftShiftIntegers { operator: BinaryOperator, to: Register, left: Register, right: Register },
        SignedRightShiftIntegers { operator: BinaryOperator, to: Register, left: Register, right: Register },
        UnsignedRightShiftIntegers { operator: BinaryOperator, to: Register, left: Register, right: Register },
        AddNumbers { operator: BinaryOperator, to: Register, left: Register, right: Register },
        SubtractNumbers { operator: BinaryOperator, to: Register, left: Register, right: Register },
        MultiplyNumbers { operator: BinaryOperator, to: Register, left: Register, right: Register },
        DivideNumbers { operator: BinaryOperator, to: Register, left: Register, right: Register },
        IsSame { operator: BinaryOperator, to: Register, left: Register, right: Register },
        IsOther { operator: BinaryOperator, to: Register, left: Register, right: Register },
        AddConstant { operator: BinaryOperator, to: Register, left: Register, right: i32 },
        SubtractConstant { operator: BinaryOperator, to: Register, left: Register, right: i32 },
        MultiplyConstant { operator: BinaryOperator, to: Register, left: Register, right: i32 },
        RemainderConstant { operator: BinaryOperator, to: Register, left: Register, right: i32 },
        AndConstant { operator: BinaryOperator, to: Register, left: Register, right: i32 },
        OrConstant { operator: BinaryOperator, to: Register, left: Register, right: i32 },
        XorConstant { operator: BinaryOperator, to: Register, left: Register, right: i32 },
        LeftShiftConstant { operator: BinaryOperator, to: Register, left: Register, right: i32 },
        SignedRightShiftConstant { operator: BinaryOperator, to: Register, left: Register, right: i32 },
        UnsignedRightShiftConstant { operator: BinaryOperator, to: Register, left: Register, right: i32 },
        AddNumberConstant { operator: BinaryOperator, to: Register, left: Register, right: i32 },
        SubtractNumberConstant { operator: BinaryOperator, to: Register, left: Register, right: i32 },
        MultiplyNumberConstant { operator: BinaryOperator, to: Register, left: Register, right: i32 },
        DivideNumberConstant { operator: BinaryOperator, to: Register, left: Register, right: i32 },
        JumpIfLess { operator: BinaryOperator, left: Register, right: Register, is: bool, target: Label },
        JumpIfLessOrEqual { operator: BinaryOperator, left: Register, right: Register, is: bool, target: Label },
        JumpIfGreater { operator: BinaryOperator, left: Register, right: Register, is: bool, target: Label },
        JumpIfGreaterOrEqual { operator: BinaryOperator, left: Register, right: Register, is: bool, target: Label },
        JumpIfEqual { operator: BinaryOperator, left: Register, right: Register, is: bool, target: Label },
        JumpIfUnequal { operator: BinaryOperator, left: Register, right: Register, is: bool, target: Label },
        JumpIfLessNumber { operator: BinaryOperator, left: Register, right: Register, is: bool, target: Label },
        JumpIfLessOrEqualNumber { operator: BinaryOperator, left: Register, right: Register, is: bool, target: Label },
        JumpIfGreaterNumber { operator: BinaryOperator, left: Register, right: Register, is: bool, target: Label },
        JumpIfGreaterOrEqualNumber { operator: BinaryOperator, left: Register, right: Register, is: bool, target: Label },
        JumpIfSame { operator: BinaryOperator, left: Register, right: Register, is: bool, target: Label },
        JumpIfOther { operator: BinaryOperator, left: Register, right: Register, is: bool, target: Label },
        JumpIfLessConstant { operator: BinaryOperator, left: Register, right: i16, is: bool, target: Label },
        JumpIfLessOrEqualConstant { operator: BinaryOperator, left: Register, right: i16, is: bool, target: Label },
        JumpIfGreaterConstant { operator: BinaryOperator, left: Register, right: i16, is: bool, target: Label },
        JumpIfGreaterOrEqualConstant { operator: BinaryOperator, left: Register, right: i16, is: bool, target: Label },
        JumpIfEqualConstant { operator: BinaryOperator, left: Register, right: i16, is: bool, target: Label },
        JumpIfUnequalConstant { operator: BinaryOperator, left: Register, right: i16, is: bool, target: Label },
    }};
}
pub(crate) use with_optimized_instructions;
