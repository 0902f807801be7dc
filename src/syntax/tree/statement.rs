//! Statements and declarations (clause 14).

use super::{Class, Element, Export, Expression, Function, Identifier, Import, Pattern, Span};

#[derive(Debug)]
pub struct Statement {
    pub span: Span,
    pub kind: StatementKind,
}

#[derive(Debug)]
pub enum StatementKind {
    Block(Block),
    Variables(Variables),
    Function(Box<Function>),
    Class(Box<Class>),
    Empty,
    /// A directive is one of these too.
    Expression(Expression),
    /// In sloppy code either branch may be a bare function declaration (B.3.3).
    If {
        test: Box<Expression>,
        consequent: Box<Statement>,
        alternate: Option<Box<Statement>>,
    },
    DoWhile {
        body: Box<Statement>,
        test: Box<Expression>,
    },
    While {
        test: Box<Expression>,
        body: Box<Statement>,
    },
    For(Box<For>),
    ForInOf(Box<ForInOf>),
    Continue(Option<Identifier>),
    Break(Option<Identifier>),
    Return(Option<Expression>),
    With {
        object: Box<Expression>,
        body: Box<Statement>,
    },
    Switch(Box<Switch>),
    Labelled {
        label: Identifier,
        body: Box<Statement>,
    },
    Throw(Expression),
    Try(Box<Try>),
    Debugger,
    Import(Box<Import>),
    Export(Box<Export>),
}

#[derive(Debug)]
pub struct Block {
    pub span: Span,
    pub body: Vec<Statement>,
}

/// A `var` statement or a lexical declaration.
#[derive(Debug)]
pub struct Variables {
    pub span: Span,
    pub kind: VariableKind,
    pub declarators: Vec<Element>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableKind {
    Var,
    Let,
    Const,
    Using,
    AwaitUsing,
}

#[derive(Debug)]
pub struct For {
    pub initializer: Option<ForInitializer>,
    pub test: Option<Expression>,
    pub update: Option<Expression>,
    pub body: Statement,
}

#[derive(Debug)]
pub enum ForInitializer {
    Variables(Variables),
    Expression(Expression),
}

#[derive(Debug)]
pub struct ForInOf {
    pub kind: IterationKind,
    pub head: ForHead,
    pub subject: Expression,
    pub body: Statement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IterationKind {
    Enumerate,
    Iterate,
    AsyncIterate,
}

#[derive(Debug)]
pub enum ForHead {
    /// One declarator, which has an initializer only in a sloppy `for (var x = 0 in o)` (B.3.5).
    Variables(Variables),
    Target(Pattern),
}

#[derive(Debug)]
pub struct Switch {
    pub discriminant: Expression,
    /// From the opening brace to the closing one.
    pub block_span: Span,
    pub cases: Vec<Case>,
}

#[derive(Debug)]
pub struct Case {
    pub span: Span,
    /// `None` for `default`.
    pub test: Option<Expression>,
    pub body: Vec<Statement>,
}

#[derive(Debug)]
pub struct Try {
    pub block: Block,
    pub handler: Option<Catch>,
    pub finalizer: Option<Block>,
}

#[derive(Debug)]
pub struct Catch {
    pub span: Span,
    pub parameter: Option<Pattern>,
    pub body: Block,
}
