//! Statements and declarations (clause 14).

use super::Builder;
use crate::ground::native_stack::with_room;
use crate::ground::syntax::error::{Result, fail};
use crate::ground::syntax::grammar::Rule;
use crate::ground::syntax::nodes::{Node, Nodes};
use crate::ground::syntax::semantics::directive;
use crate::ground::syntax::tree::{
    Block, Case, Catch, Expression, For, ForHead, ForInOf, ForInitializer, IterationKind, Span, Statement,
    StatementKind, Switch, Try, VariableKind, Variables,
};

impl Builder<'_> {
    pub(super) fn statements(&mut self, nodes: Nodes) -> Result<Vec<Statement>> {
        self.statement_list(nodes, false)
    }

    /// The body of a program or a function, which may switch to strict mode.
    pub(super) fn statements_with_prologue(&mut self, nodes: Nodes) -> Result<Vec<Statement>> {
        self.statement_list(nodes, true)
    }

    fn statement_list(&mut self, nodes: Nodes, mut in_prologue: bool) -> Result<Vec<Statement>> {
        let mut statements = Vec::with_capacity(nodes.iter().count());
        for node in nodes.iter() {
            let statement = self.statement(node)?;
            if in_prologue {
                let directive = directive(&statement, self.source.text());
                self.strict |= directive == Some("use strict");
                in_prologue = directive.is_some();
            }
            statements.push(statement);
        }
        Ok(statements)
    }

    pub(super) fn statement(&mut self, node: Node) -> Result<Statement> {
        with_room(|| self.statement_kind(node)).map(|(span, kind)| Statement { span, kind })
    }

    fn statement_kind(&mut self, node: Node) -> Result<(Span, StatementKind)> {
        let Node { rule, span, children: mut parts } = node;
        let keyword = |word: &str| Span { end: span.start + word.len() as u32, ..span };
        Ok(match rule {
            Rule::ExpressionStatement | Rule::ThrowStatement => {
                let value = self.expression(&mut parts)?;
                let kind = if rule == Rule::ThrowStatement { StatementKind::Throw } else { StatementKind::Expression };
                (self.terminated(node, value.span), kind(value))
            }
            Rule::VariableStatement => {
                let variables = self.variables(parts)?;
                let span = self.terminated(node, variables.span);
                (span, StatementKind::Variables(Variables { span, ..variables }))
            }
            Rule::ReturnStatement => {
                let value = (!parts.is_empty()).then(|| self.expression(&mut parts)).transpose()?;
                let last = value.as_ref().map_or(keyword("return"), |value| value.span);
                (self.terminated(node, last), StatementKind::Return(value))
            }
            Rule::BreakStatement | Rule::ContinueStatement => {
                let label = parts.eat(Rule::Identifier).map(|label| self.identifier(label)).transpose()?;
                let (word, kind): (_, fn(_) -> _) = match rule {
                    Rule::BreakStatement => ("break", StatementKind::Break),
                    _ => ("continue", StatementKind::Continue),
                };
                (self.terminated(node, label.as_ref().map_or(keyword(word), |label| label.span)), kind(label))
            }
            Rule::Block => (span, StatementKind::Block(self.block(node)?)),
            Rule::Function => (span, StatementKind::Function(self.function(node)?)),
            Rule::Class => (span, StatementKind::Class(self.class(node)?)),
            Rule::IfStatement => self.if_statement(span, parts)?,
            Rule::ForStatement => self.for_statement(node)?,
            Rule::WhileStatement => {
                let (test, body) = self.head_and_body(&mut parts)?;
                (span.to(body.span), StatementKind::While { test, body })
            }
            Rule::WithStatement => {
                let (object, body) = self.head_and_body(&mut parts)?;
                (span.to(body.span), StatementKind::With { object, body })
            }
            Rule::DoWhileStatement => {
                let body = Box::new(self.statement(parts.advance())?);
                (span, StatementKind::DoWhile { body, test: Box::new(self.expression(&mut parts)?) })
            }
            Rule::LabelledStatement => {
                let (label, body) = (self.identifier(parts.advance())?, Box::new(self.statement(parts.advance())?));
                (span.to(body.span), StatementKind::Labelled { label, body })
            }
            Rule::SwitchStatement => (span, StatementKind::Switch(self.switch(parts)?)),
            Rule::TryStatement => (span, StatementKind::Try(self.try_statement(parts)?)),
            Rule::DebuggerStatement => (self.terminated(node, keyword("debugger")), StatementKind::Debugger),
            Rule::ImportDeclaration => self.import(node)?,
            Rule::ExportDeclaration => self.export(node)?,
            _ => (span, StatementKind::Empty),
        })
    }

    fn block(&mut self, node: Node) -> Result<Block> {
        Ok(Block { span: node.span, body: self.statements(node.children)? })
    }

    fn head_and_body(&mut self, parts: &mut Nodes) -> Result<(Box<Expression>, Box<Statement>)> {
        Ok((Box::new(self.expression(parts)?), Box::new(self.statement(parts.advance())?)))
    }

    fn variables(&mut self, mut parts: Nodes) -> Result<Variables> {
        let keyword = parts.advance().span;
        let kind = VariableKind::from_text(self.text(keyword)).unwrap_or(VariableKind::AwaitUsing);
        let declarators = self.list(parts, Self::element)?;
        let span = declarators.last().map_or(keyword, |last| keyword.to(last.span));
        Ok(Variables { span, kind, declarators })
    }

    /// The grammar lists the arms of `else if`, and the tree nests them.
    fn if_statement(&mut self, span: Span, mut parts: Nodes) -> Result<(Span, StatementKind)> {
        let first = self.head_and_body(&mut parts)?;
        let mut arms = Vec::new();
        while let Some(mut arm) = parts.eat(Rule::ElseIf) {
            arms.push((arm.span, self.head_and_body(&mut arm.children)?));
        }
        let last = (!parts.is_empty()).then(|| self.statement(parts.advance())).transpose()?;
        let join = |span: Span, (test, consequent): (_, Box<Statement>), alternate: Option<Statement>| {
            let span = span.to(alternate.as_ref().unwrap_or(&consequent).span);
            (span, StatementKind::If { test, consequent, alternate: alternate.map(Box::new) })
        };
        let alternate = arms.into_iter().rfold(last, |alternate, (span, arm)| {
            let (span, kind) = join(span, arm, alternate);
            Some(Statement { span, kind })
        });
        Ok(join(span, first, alternate))
    }

    fn for_statement(&mut self, Node { span, children: mut parts, .. }: Node) -> Result<(Span, StatementKind)> {
        let await_keyword = parts.eat(Rule::ForAwait);
        let head = parts.eat(Rule::ForDeclaration).or_else(|| parts.eat(Rule::ForExpression));
        let kind = match (parts.rule(), await_keyword) {
            (Rule::ForOf, Some(_)) => IterationKind::AsyncIterate,
            (_, Some(keyword)) => return fail(keyword.span, "`for await` needs `of`"),
            (Rule::ForOf, None) => IterationKind::Iterate,
            (Rule::ForIn, None) => IterationKind::Enumerate,
            (_, None) => return self.three_part_for(span, head, parts),
        };
        let mut subject = parts.advance();
        let head = match head {
            Some(head) if head.rule == Rule::ForDeclaration => ForHead::Variables(self.variables(head.children)?),
            Some(mut head) => {
                self.check_for_of_lookahead(head.children, kind)?;
                ForHead::Target(self.lone_target(&mut head.children, "a loop assigns to one variable or pattern")?)
            }
            None => {
                return fail(Span { end: subject.span.start + 2, ..subject.span }, "expected a variable before this");
            }
        };
        let subject = self.expression(&mut subject.children)?;
        let body = self.statement(parts.advance())?;
        Ok((span.to(body.span), StatementKind::ForInOf(Box::new(ForInOf { kind, head, subject, body }))))
    }

    /// [lookahead ∉ { `let`, `async of` }]
    fn check_for_of_lookahead(&self, head: Nodes, kind: IterationKind) -> Result<()> {
        let first = head.peek().span;
        match (self.text(first), kind) {
            ("let", IterationKind::Iterate | IterationKind::AsyncIterate) => {
                fail(first, "the target of `for`-`of` cannot start with `let`")
            }
            ("async", IterationKind::Iterate) if head.rest().is_empty() => {
                fail(first, "the target of `for`-`of` cannot be `async` without parentheses")
            }
            _ => Ok(()),
        }
    }

    fn three_part_for(&mut self, span: Span, head: Option<Node>, mut parts: Nodes) -> Result<(Span, StatementKind)> {
        let initializer = head.map(|mut head| match head.rule {
            Rule::ForDeclaration => self.variables(head.children).map(ForInitializer::Variables),
            _ => self.expression(&mut head.children).map(ForInitializer::Expression),
        });
        let initializer = initializer.transpose()?;
        let mut part = |rule| parts.eat(rule).map(|mut part| self.expression(&mut part.children)).transpose();
        let (test, update) = (part(Rule::ForTest)?, part(Rule::ForUpdate)?);
        let body = self.statement(parts.advance())?;
        Ok((span.to(body.span), StatementKind::For(Box::new(For { initializer, test, update, body }))))
    }

    fn switch(&mut self, mut parts: Nodes) -> Result<Box<Switch>> {
        let discriminant = self.expression(&mut parts)?;
        let block = parts.advance();
        Ok(Box::new(Switch { discriminant, block_span: block.span, cases: self.list(block.children, Self::case)? }))
    }

    fn case(&mut self, nodes: &mut Nodes) -> Result<Case> {
        let Node { rule, span, children: mut parts } = nodes.advance();
        let test = (rule == Rule::CaseClause).then(|| self.expression(&mut parts)).transpose()?;
        let colon = parts.advance().span;
        let body = self.statements(parts)?;
        Ok(Case { span: span.to(body.last().map_or(colon, |last| last.span)), test, body })
    }

    fn try_statement(&mut self, mut parts: Nodes) -> Result<Box<Try>> {
        let block = self.block(parts.advance())?;
        let handler = parts.eat(Rule::Catch).map(|catch| self.catch(catch)).transpose()?;
        let finalizer = parts.eat(Rule::Block).map(|block| self.block(block)).transpose()?;
        Ok(Box::new(Try { block, handler, finalizer }))
    }

    fn catch(&mut self, Node { span, children: mut parts, .. }: Node) -> Result<Catch> {
        let parameter = (parts.rule() != Rule::Block).then(|| self.target(&mut parts)).transpose()?;
        Ok(Catch { span, parameter, body: self.block(parts.advance())? })
    }
}
