//! Functions and classes (clause 15).

use super::{Element, Expression, Identifier, Method, PropertyName, Rest, Span, Statement};

#[derive(Debug)]
#[non_exhaustive]
pub struct Function {
    /// For a method, from the parameters to the closing brace.
    pub span: Span,
    pub name: Option<Identifier>,
    pub kind: FunctionKind,
    pub is_arrow: bool,
    /// Whether this is strict mode code, for any reason.
    pub strict: bool,
    pub parameters: Parameters,
    pub body: FunctionBody,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionKind {
    Normal,
    Generator,
    Async,
    AsyncGenerator,
}

#[derive(Debug, Default)]
pub struct Parameters {
    pub elements: Vec<Element>,
    pub rest: Option<Rest>,
}

#[derive(Debug)]
pub enum FunctionBody {
    Block(super::Block),
    /// The concise body of an arrow function.
    Expression(Expression),
}

#[derive(Debug)]
#[non_exhaustive]
pub struct Class {
    pub span: Span,
    pub name: Option<Identifier>,
    pub heritage: Option<Expression>,
    pub body_span: Span,
    pub elements: Vec<ClassElement>,
}

#[derive(Debug)]
pub struct ClassElement {
    pub span: Span,
    pub is_static: bool,
    pub kind: ClassElementKind,
}

#[derive(Debug)]
#[non_exhaustive]
pub enum ClassElementKind {
    Constructor(Method),
    Method(Method),
    Field { key: PropertyName, initializer: Option<Expression> },
    StaticBlock(Vec<Statement>),
}
