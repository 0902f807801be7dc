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

            pub(crate) fn has_label(self) -> bool {
                match self {
                    $(Self::$name $({ $($field),* })? => false $($(|| $field.is_label())*)?,)*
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
    AppendText { to: Register, text: Constant },

    // Control.
    Jump { target: Label },
    JumpIf { value: Register, is: bool, target: Label },
    /// For a Boolean, which needs no ToBoolean.
    JumpIfTrue { value: Register, target: Label },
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

    /// Only in optimized code that has a witness, where literal code has a Statement or announces BeginExecution.
    Progress,
    /// The same, for a statement that is a loop.
    BeginLoop { statement: StatementIndex },

    // Only in code whose operations are watched.
    EnterOperation { site: SiteIndex },
    LeaveOperation { site: SiteIndex },
    /// Leaves the Call or Construct, and the internal methods, that have just given this value.
    LeaveCall { value: Register },
    /// Leaves all that is open in the context, which is about to return this value.
    LeaveBody { value: Register },
    Evaluated { site: SiteIndex, value: Register },
    /// Tells a witness that a piece of source begins or ends, unless it has stopped listening to those.
    Note { site: SiteIndex },
    /// Step 1 of EvaluateCall.
    ThisOfCall { to: Register, site: SiteIndex },

    // Records. A new record is `fresh` until it is entered, and `hops` counts outwards from the innermost.
    NewDeclarativeEnvironment { for_catch: bool },
    EnterEnvironment,
    /// Lets go of the fresh record without entering it.
    ForgetEnvironment,
    LeaveEnvironment,
    /// Leaves the LexicalEnvironment, which is then fresh again.
    StepOutOfEnvironment,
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
    /// GetThisEnvironment and then GetThisBinding, as `super.name` does them.
    GetThisBinding { to: Register },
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
    GetV { to: Register, object: Register, key: Register },
    GetMethod { to: Register, object: Register, name: NameIndex },
    RequireObjectCoercible { value: Register },

    // Literals.
    NewObject { to: Register, capacity: Count },
    NewArray { to: Register, first: Register, count: Count, kind: Gathering },
    /// With no value, appends a hole.
    AppendElement { array: Register, value: Option<Register>, kind: Gathering },
    AppendAll { array: Register, iterable: Register, kind: Gathering },
    DefineProperty { object: Register, property: PropertyIndex, value: Register },
    DefineElement { object: Register, key: Register, value: Register },
    SetPrototype { object: Register, prototype: Register },
    /// `excluded` is an array of keys.
    CopyDataProperties { object: Register, source: Register, excluded: Option<Register> },
    RegExpCreate { to: Register, pattern: Register, flags: Register },
    GetTemplateObject { to: Register, template: TemplateIndex },

    // Functions and classes.
    /// Makes the function, names it, after `key` if there is one, and gives it a `prototype` if its kind has one.
    InstantiateFunction { to: Register, function: FunctionIndex, key: Option<Register> },
    DefineMethod { object: Register, key: Register, function: FunctionIndex, kind: MethodKind, enumerable: bool },
    CreateArgumentsObject { to: Register },
    CreateRestArray { to: Register, start: Count },
    /// Makes the class's record of private names, which waits to be entered.
    NewPrivateEnvironment { class: ClassIndex },
    EnterPrivateEnvironment { class: ClassIndex },
    LeavePrivateEnvironment,
    ResolvePrivateIdentifier { to: Register, name: NameIndex },
    /// `to` starts two registers: the superclass, if any, which becomes the constructor's parent, and the prototype.
    CreateClassPrototype { to: Register, class: ClassIndex },
    /// Puts the constructor in the place of its parent.
    CreateClassConstructor { to: Register, class: ClassIndex },
    DefinePrivateMethod { class: Register, placement: Placement, key: Register, function: FunctionIndex, kind: MethodKind },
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
    /// The same, by the calls that `for`-`of` makes itself.
    NextValue { to: Register, record: Register, on_done: Label },
    IteratorStep { record: Register },
    IteratorComplete { to: Register, result: Register },
    IteratorValue { to: Register, result: Register },
    IteratorToArray { to: Register, record: Register },
    /// Does nothing if the iterator is done. `pending` starts two registers: a completion's kind and its value.
    IteratorClose { record: Register, pending: Option<Register> },
    RequireIteratorResult { value: Register },
    EnumerateObjectProperties { to: Register, value: Register },
    NextPropertyKey { to: Register, iterator: Register, on_done: Label },

    // Suspension. `received` starts two registers: the value and the kind of the completion that resumes.
    GeneratorStart,
    /// `capability` starts three registers: [[Promise]], [[Resolve]] and [[Reject]].
    NewPromiseCapability { capability: Register },
    AsyncFunctionStart { capability: Register },
    /// Ends an async function whose parameters threw.
    ReturnRejectedPromise { capability: Register, reason: Register },
    /// Ends InitializeEnvironment. The module's context waits for ExecuteModule.
    SuspendModule,
    /// With `is_result`, the value is already an iterator result.
    GeneratorYield { received: Register, value: Register, is_result: bool },
    AsyncGeneratorYield { received: Register, value: Register },
    Await { to: Register, value: Register },
}}

const _: () = assert!(size_of::<Instruction>() <= 12);
