//! The instruction set. An instruction that is one of the specification's operations has its name.

use super::Code;
use super::operand::*;
use crate::ground::syntax::tree::{BinaryOperator, MethodKind};
use crate::model::door::{Heat, with_optimized_instructions};
use crate::model::environment::Strictness;
use crate::model::events::Op;
use crate::model::operations::{DisposeKind, IteratorKind};

macro_rules! instructions {
    ($($(#[$doc:meta])* $name:ident $({ $($field:ident: $type:ty),* })?,)*) => {
        /// `to` is the register that gets the result.
        #[derive(Clone, Copy, Debug)]
        pub(crate) enum Instruction {
            $($(#[$doc])* $name $({ $($field: $type),* })?,)*
        }

        impl Instruction {
            /// The name, and each operand's name and text.
            pub(crate) fn describe(self, code: &Code) -> (&'static str, Vec<(&'static str, String)>) {
                match self {
                    $(Self::$name $({ $($field),* })? => {
                        (stringify!($name), vec![$($((stringify!($field), $field.show(code))),*)?])
                    })*
                }
            }

            pub(crate) fn resolve_labels(&mut self, positions: &[u32]) {
                match self {
                    $(Self::$name $({ $($field),* })? => { $($($field.resolve(positions);)*)? })*
                }
            }
        }
    };
}

with_optimized_instructions! { instructions! {
    // Values.
    Move { to: Register, from: Register },
    LoadUndefined { to: Register, count: Count },
    LoadNull { to: Register },
    LoadBoolean { to: Register, value: bool },
    LoadInteger { to: Register, value: i32 },
    LoadConstant { to: Register, constant: Constant },

        // Operators. `heat` is room for the optimizer's count.
    Binary { operator: BinaryOperator, to: Register, left: Register, right: Register, heat: Heat },
    Not { to: Register, value: Register },
    Negate { to: Register, value: Register },
    BitwiseNot { to: Register, value: Register },
    Typeof { to: Register, value: Register },
    ToNumber { to: Register, value: Register },
    ToNumeric { to: Register, value: Register },
    /// The new value of `++` or `--`.
    Increment { to: Register, value: Register, by: i8 },
    /// Appends ToString of `right` to the string in `left`.
    Concatenate { to: Register, left: Register, right: Register },

    // Control.
    Jump { target: Label },
    JumpIf { value: Register, is: bool, target: Label },
    JumpIfUndefined { value: Register, is: bool, target: Label },
    JumpIfNullish { value: Register, is: bool, target: Label },
    JumpIfCompare { operator: BinaryOperator, left: Register, right: Register, is: bool, target: Label, heat: Heat },

    /// Jumps on the kind of a waiting completion, which a register holds as a small number.
    JumpIfKind { value: Register, kind: i16, is: bool, target: Label },
    Return { value: Register },
    Throw { value: Register },
    /// Lets a throw go on, after a `finally` or the like has had its turn.
    Rethrow { value: Register },
    ThrowError { error: CertainError },

    // Only in literal code, for observers. A statement also empties the registers from `free` on.
    Statement { statement: StatementIndex, free: Register },
    Announce { op: Op },
    Caught { value: Register },

    // Records. A new record is `fresh` until it is entered, and `hops` counts outwards from the innermost.
    NewDeclarativeEnvironment { for_catch: bool },
    EnterEnvironment,
    /// Lets go of the fresh record without entering it.
    ForgetEnvironment,
    LeaveEnvironment,
    /// Makes the innermost record the VariableEnvironment.
    SetVariableEnvironment,
    /// Makes the record of a `with` statement, and enters it.
    NewObjectEnvironment { object: Register },
    CreatePerIterationEnvironment,
    CreateMutableBinding { name: NameIndex },
    CreateImmutableBinding { name: NameIndex, strict: Strictness },
    InitializeBinding { hops: Count, name: NameIndex, value: Register },
    SetMutableBinding { hops: Count, name: NameIndex, value: Register },
    GetBindingValue { to: Register, hops: Count, name: NameIndex },
    /// Copies a block's function to the VariableEnvironment, if the script or eval made a `var` for it.
    SetHoistedFunction { index: Number, value: Register },
    AddDisposableResource { value: Register, kind: DisposeKind },
    /// Goes on until `to` must be awaited, and jumps when nothing is left.
    DisposeResources { to: Register, on_done: Label },
    /// Tells DisposeResources of a throw.
    NoteDisposalError { error: Register },

    // Names, resolved along the chain.
    ResolveBinding { reference: ReferenceSlot, name: NameIndex, strict: Strictness },
    GetValue { to: Register, reference: ReferenceSlot },
    PutValue { reference: ReferenceSlot, value: Register },
    InitializeReferencedBinding { reference: ReferenceSlot, value: Register },
    /// ResolveBinding and then GetValue.
    GetName { to: Register, name: NameIndex, strict: Strictness },
    /// Also puts the `this` of a call in the register after `to`.
    GetNameAndThis { to: Register, name: NameIndex, strict: Strictness },
    /// Gives undefined for an unresolvable name, as `typeof` needs.
    GetNameOrUndefined { to: Register, name: NameIndex, strict: Strictness },
    DeleteName { to: Register, name: NameIndex },
    ResolveThisBinding { to: Register },
    GetNewTarget { to: Register },



    // Properties.
    GetProperty { to: Register, object: Register, property: PropertyIndex },
    SetProperty { object: Register, property: PropertyIndex, value: Register, strict: Strictness },
    GetElement { to: Register, object: Register, key: Register },
    SetElement { object: Register, key: Register, value: Register, strict: Strictness },
    DeleteElement { to: Register, object: Register, key: Register, strict: Strictness },
    /// Converts a key that will be used twice. With a nullish `base`, it leaves the error to the first use.
    ToPropertyKey { to: Register, key: Register, base: Option<Register> },
    GetPrivate { to: Register, object: Register, private: PrivateIndex },
    SetPrivate { object: Register, private: PrivateIndex, value: Register },
    HasPrivate { to: Register, object: Register, name: NameIndex },
    GetSuperBase { to: Register },
    /// `parts` starts three registers: `this`, the key and the base.
    GetSuper { to: Register, parts: Register },
    SetSuper { parts: Register, value: Register, strict: Strictness },
    GetMethod { to: Register, object: Register, name: NameIndex },
    RequireObjectCoercible { value: Register },

    // Literals.
    NewObject { to: Register, capacity: Count },
    NewArray { to: Register, first: Register, count: Count },
    /// With no value, appends a hole.
    AppendElement { array: Register, value: Option<Register> },
    AppendAll { array: Register, iterable: Register },
    DefineProperty { object: Register, property: PropertyIndex, value: Register },
    DefineElement { object: Register, key: Register, value: Register },
    SetPrototype { object: Register, prototype: Register },
    /// `excluded` is an array of keys.
    CopyDataProperties { object: Register, source: Register, excluded: Option<Register> },
    RegExpCreate { to: Register, pattern: Register, flags: Register },
    GetTemplateObject { to: Register, template: TemplateIndex },

    // Functions and classes.
    OrdinaryFunctionCreate { to: Register, function: FunctionIndex },
    SetFunctionName { function: Register, key: Register, kind: MethodKind },
    DefineMethod { object: Register, key: Register, function: Register, kind: MethodKind, enumerable: bool },
    CreateArgumentsObject { to: Register },
    CreateRestArray { to: Register, start: Count },
    /// Makes the class's record of private names, which waits for CreateClass.
    NewPrivateEnvironment { class: ClassIndex },
    LeavePrivateEnvironment,
    ResolvePrivateIdentifier { to: Register, name: NameIndex },
    /// Enters the private record on the way.
    /// `to` starts two registers: the constructor, where the superclass is beforehand, and the prototype.
    CreateClass { to: Register, class: ClassIndex },
    /// `parts` starts two registers: the Private Name and the function.
    DefinePrivateMethod { class: Register, placement: Placement, parts: Register, kind: MethodKind },
    /// `parts` starts two registers: the name, which a static block lacks, and the initializer, if any.
    DefineField { class: Register, placement: Placement, parts: Register },
    InitializeStaticElements { class: Register },

    // Calls. `callee` starts the registers that become the new context's: function, `this` or NewTarget, arguments.
    Call { to: Register, callee: Register, count: Count, flags: CallFlags },
    Construct { to: Register, callee: Register, count: Count, flags: CallFlags },
    GetSuperConstructor { to: Register },
    /// What follows the Construct of `super(...)`.
    BindThisValue { value: Register },
    EvaluateImportCall { to: Register, specifier: Register, options: Register },
    GetImportMeta { to: Register },

    // Iteration. `record` starts three registers: [[Iterator]], [[NextMethod]] and [[Done]].
    GetIterator { record: Register, value: Register, kind: IteratorKind },
    /// Once the iterator is done, gives undefined and jumps.
    IteratorStepValue { to: Register, record: Register, on_done: Label },
    IteratorStep { record: Register },
    IteratorToArray { to: Register, record: Register },
    /// Does nothing if the iterator is done.
    IteratorClose { record: Register, after_throw: bool },
    RequireIteratorResult { value: Register },
    EnumerateObjectProperties { to: Register, value: Register },
    NextPropertyKey { to: Register, iterator: Register, on_done: Label },

    // Suspension. `received` starts two registers: the value and the kind of the completion that resumes.
    GeneratorStart,
    AsyncFunctionStart,
    /// Ends an async function whose parameters threw.
    ReturnRejectedPromise { reason: Register },
    /// Ends InitializeEnvironment. The module's context waits for ExecuteModule.
    SuspendModule,
    /// With `is_result`, the value is already an iterator result.
    GeneratorYield { received: Register, value: Register, is_result: bool },
    AsyncGeneratorYield { received: Register, value: Register },
    Await { to: Register, value: Register },
}}

const _: () = assert!(size_of::<Instruction>() <= 12);
