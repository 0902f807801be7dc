//! Expressions (clause 13).

use num_bigint::BigInt;

use super::{Class, Function, Identifier, Pattern, Span};
use crate::ground::text::JsString;

#[derive(Debug)]
pub struct Expression {
    pub span: Span,
    pub kind: ExpressionKind,
}

#[derive(Debug)]
#[non_exhaustive]
pub enum ExpressionKind {
    This,
    Identifier(Identifier),
    Null,
    Boolean(bool),
    Number(f64),
    BigInt(Box<BigInt>),
    String(JsString),
    RegExp {
        pattern: JsString,
        flags: JsString,
    },
    Template(Box<Template>),
    TaggedTemplate {
        tag: Box<Expression>,
        template: Box<Template>,
    },
    /// `None` is an elision.
    Array(Vec<Option<Argument>>),
    Object(Vec<PropertyDefinition>),
    /// A function expression or an arrow function.
    Function(Box<Function>),
    Class(Box<Class>),
    Parenthesized(Box<Expression>),
    /// `optional` marks the link that is written with `?.`.
    Member {
        object: Box<Expression>,
        property: MemberProperty,
        optional: bool,
    },
    /// The property is never private.
    SuperMember(MemberProperty),
    Call {
        callee: Box<Expression>,
        arguments: Box<[Argument]>,
        optional: bool,
    },
    SuperCall(Box<[Argument]>),
    New {
        callee: Box<Expression>,
        arguments: Box<[Argument]>,
    },
    /// The whole of a chain with a `?.` in it: what a nullish link skips.
    OptionalChain(Box<Expression>),
    NewTarget,
    ImportMeta,
    ImportCall {
        specifier: Box<Expression>,
        options: Option<Box<Expression>>,
    },
    Update {
        operator: UpdateOperator,
        prefix: bool,
        target: Box<Expression>,
    },
    Unary {
        operator: UnaryOperator,
        operand: Box<Expression>,
    },
    Binary {
        operator: BinaryOperator,
        left: Box<Expression>,
        right: Box<Expression>,
    },
    Logical {
        operator: LogicalOperator,
        left: Box<Expression>,
        right: Box<Expression>,
    },
    PrivateIn {
        name: Identifier,
        object: Box<Expression>,
    },
    Conditional {
        test: Box<Expression>,
        consequent: Box<Expression>,
        alternate: Box<Expression>,
    },
    /// Only `=` has an array or object pattern as its target.
    Assignment {
        operator: AssignmentOperator,
        target: Box<Pattern>,
        value: Box<Expression>,
    },
    Sequence(Vec<Expression>),
    Yield(Option<Box<Expression>>),
    YieldStar(Box<Expression>),
    Await(Box<Expression>),
}

#[derive(Debug)]
pub enum MemberProperty {
    Named(Identifier),
    Private(Identifier),
    Computed(Box<Expression>),
}

/// An argument of a call or an element of an array literal.
#[derive(Debug)]
pub struct Argument {
    /// Where the `...` starts, if there is one.
    pub spread: Option<u32>,
    pub value: Expression,
}

/// There is always one more string than there are substitutions.
#[derive(Debug)]
pub struct Template {
    pub span: Span,
    pub strings: Vec<TemplateString>,
    pub substitutions: Vec<Expression>,
}

#[derive(Debug)]
pub struct TemplateString {
    pub span: Span,
    /// `None` for an invalid escape, which only a tagged template may hold.
    pub cooked: Option<JsString>,
    pub raw: JsString,
}

#[derive(Debug)]
pub enum PropertyDefinition {
    Shorthand(Identifier),
    Value { span: Span, key: PropertyName, value: Expression },
    Method(Method),
    Spread { span: Span, value: Expression },
}

#[derive(Debug)]
pub enum PropertyName {
    Identifier(Identifier),
    /// A string, number or BigInt literal.
    Literal(Box<Expression>),
    Computed(Box<Expression>),
    /// Only in a class body.
    Private(Identifier),
}

#[derive(Debug)]
pub struct Method {
    /// Without `static`, so that it is the function's \[\[SourceText]].
    pub span: Span,
    pub kind: MethodKind,
    pub key: PropertyName,
    pub function: Box<Function>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MethodKind {
    Method,
    Getter,
    Setter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UpdateOperator {
    Increment,
    Decrement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UnaryOperator {
    Delete,
    Void,
    Typeof,
    Plus,
    Minus,
    BitwiseNot,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BinaryOperator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Exponentiate,
    LeftShift,
    SignedRightShift,
    UnsignedRightShift,
    BitwiseAnd,
    BitwiseOr,
    BitwiseXor,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    LooselyEqual,
    LooselyUnequal,
    StrictlyEqual,
    StrictlyUnequal,
    In,
    Instanceof,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogicalOperator {
    And,
    Or,
    Coalesce,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AssignmentOperator {
    Assign,
    Binary(BinaryOperator),
    Logical(LogicalOperator),
}
