//! Statements and declarations (clause 14).

use super::{Class, Element, Export, Expression, Function, FunctionKind, Identifier, Import, Pattern, Span};

#[derive(Debug)]
pub struct Statement {
    pub span: Span,
    pub kind: StatementKind,
}

#[derive(Debug)]
#[non_exhaustive]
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
#[non_exhaustive]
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

impl Statement {
    /// The name of the grammar's production for this statement or declaration.
    pub fn production_name(&self) -> &'static str {
        match &self.kind {
            StatementKind::Block(_) => "BlockStatement",
            StatementKind::Variables(Variables { kind: VariableKind::Var, .. }) => "VariableStatement",
            StatementKind::Variables(_) => "LexicalDeclaration",
            StatementKind::Function(function) => match function.kind {
                FunctionKind::Normal => "FunctionDeclaration",
                FunctionKind::Generator => "GeneratorDeclaration",
                FunctionKind::Async => "AsyncFunctionDeclaration",
                FunctionKind::AsyncGenerator => "AsyncGeneratorDeclaration",
            },
            StatementKind::Class(_) => "ClassDeclaration",
            StatementKind::Empty => "EmptyStatement",
            StatementKind::Expression(_) => "ExpressionStatement",
            StatementKind::If { .. } => "IfStatement",
            StatementKind::DoWhile { .. } => "DoWhileStatement",
            StatementKind::While { .. } => "WhileStatement",
            StatementKind::For(_) => "ForStatement",
            StatementKind::ForInOf(_) => "ForInOfStatement",
            StatementKind::Continue(_) => "ContinueStatement",
            StatementKind::Break(_) => "BreakStatement",
            StatementKind::Return(_) => "ReturnStatement",
            StatementKind::With { .. } => "WithStatement",
            StatementKind::Switch(_) => "SwitchStatement",
            StatementKind::Labelled { .. } => "LabelledStatement",
            StatementKind::Throw(_) => "ThrowStatement",
            StatementKind::Try(_) => "TryStatement",
            StatementKind::Debugger => "DebuggerStatement",
            StatementKind::Import(_) => "ImportDeclaration",
            StatementKind::Export(_) => "ExportDeclaration",
        }
    }

    /// What stands after any number of labels.
    pub(crate) fn without_labels(&self) -> &Statement {
        let mut statement = self;
        while let StatementKind::Labelled { body, .. } = &statement.kind {
            statement = body;
        }
        statement
    }

    /// An `if` statement, each `else if` after it, and then the statement after the last `else`.
    pub fn arms(&self) -> impl Iterator<Item = &Statement> {
        std::iter::successors(Some(self), |arm| match &arm.kind {
            StatementKind::If { alternate, .. } => alternate.as_deref(),
            _ => None,
        })
    }

    /// Calls `visit` with each statement directly inside this one, in source order. Functions are not entered.
    /// A chain of `else if` counts as one statement.
    pub(crate) fn each_substatement<'a>(&'a self, mut visit: impl FnMut(&'a Statement)) {
        match &self.kind {
            StatementKind::Block(block) => block.body.iter().for_each(visit),
            StatementKind::If { .. } => self.arms().for_each(|arm| match &arm.kind {
                StatementKind::If { consequent, .. } => visit(consequent),
                _ => visit(arm),
            }),
            StatementKind::DoWhile { body, .. }
            | StatementKind::While { body, .. }
            | StatementKind::With { body, .. }
            | StatementKind::Labelled { body, .. } => visit(body),
            StatementKind::For(node) => visit(&node.body),
            StatementKind::ForInOf(node) => visit(&node.body),
            StatementKind::Switch(switch) => switch.cases.iter().flat_map(|case| &case.body).for_each(visit),
            StatementKind::Try(node) => {
                let blocks = [Some(&node.block), node.handler.as_ref().map(|it| &it.body), node.finalizer.as_ref()];
                blocks.into_iter().flatten().flat_map(|block| &block.body).for_each(visit);
            }
            StatementKind::Export(export) => {
                if let Export::Declaration(declaration) = &**export {
                    visit(declaration);
                }
            }
            _ => {}
        }
    }
}
