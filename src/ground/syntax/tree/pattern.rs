//! Binding patterns (14.3.3) and assignment targets (13.15.5), which have one shape.

use super::{Expression, Identifier, PropertyName, Span};

#[derive(Debug)]
pub enum Pattern {
    /// A name with no parentheses around it.
    Identifier(Identifier),
    /// Only in an assignment: a property, a target in parentheses or, in sloppy code, a call.
    Expression(Box<Expression>),
    Array(Box<ArrayPattern>),
    Object(Box<ObjectPattern>),
}

impl Pattern {
    pub fn span(&self) -> Span {
        match self {
            Pattern::Identifier(identifier) => identifier.span,
            Pattern::Expression(expression) => expression.span,
            Pattern::Array(array) => array.span,
            Pattern::Object(object) => object.span,
        }
    }
}

/// A target with its default value. Also a formal parameter, and one declarator of a declaration.
#[derive(Debug)]
pub struct Element {
    pub span: Span,
    pub target: Pattern,
    pub initializer: Option<Expression>,
}

#[derive(Debug)]
pub struct Rest {
    pub span: Span,
    pub target: Pattern,
}

#[derive(Debug)]
pub struct ArrayPattern {
    pub span: Span,
    /// `None` is an elision.
    pub elements: Vec<Option<Element>>,
    pub rest: Option<Rest>,
}

#[derive(Debug)]
pub struct ObjectPattern {
    pub span: Span,
    pub properties: Vec<PatternProperty>,
    pub rest: Option<Rest>,
}

#[derive(Debug)]
pub struct PatternProperty {
    pub span: Span,
    pub key: PropertyName,
    pub shorthand: bool,
    pub element: Element,
}
