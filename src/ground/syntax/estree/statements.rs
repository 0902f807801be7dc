//! Statements and declarations.

use super::functions::{class, function};
use super::{Item, items, modules, node};
use crate::ground::syntax::semantics::directive;
use crate::ground::syntax::tree::{
    Block, Case, Catch, ForHead, ForInitializer, IterationKind, Span, Statement, StatementKind, Variables,
};

pub(super) fn body<'a>(body: &'a [Statement], text: &'a str) -> Item<'a> {
    let as_directive = |item: &'a Statement| {
        // The text starts after the opening quote.
        let start = item.span.start + 1;
        let span = Span { start, end: start + directive(item, text)?.len() as u32 };
        Some(statement(item).with("directive", Item::Raw(span)))
    };
    let mut items: Vec<Item> = body.iter().map_while(as_directive).collect();
    items.extend(body[items.len()..].iter().map(Item::Statement));
    Item::List(items)
}

pub(super) fn statement(statement: &Statement) -> Item<'_> {
    use StatementKind::*;
    let span = statement.span;
    match &statement.kind {
        Block(block) => block.into(),
        Variables(variables) => variables.into(),
        Function(definition) => function("FunctionDeclaration", definition),
        Class(definition) => class("ClassDeclaration", definition),
        Empty => node!("EmptyStatement", span),
        Expression(value) => node!("ExpressionStatement", span, expression: value),
        If { test, consequent, alternate } => {
            node!("IfStatement", span, test: &**test, consequent: &**consequent, alternate: alternate.as_deref())
        }
        DoWhile { body, test } => node!("DoWhileStatement", span, body: &**body, test: &**test),
        While { test, body } => node!("WhileStatement", span, test: &**test, body: &**body),
        For(parts) => node!("ForStatement", span,
            init: parts.initializer.as_ref(), test: parts.test.as_ref(),
            update: parts.update.as_ref(), body: &parts.body),
        ForInOf(parts) => {
            let head = match parts.kind {
                IterationKind::Enumerate => node!("ForInStatement", span),
                kind => node!("ForOfStatement", span, await: kind == IterationKind::AsyncIterate),
            };
            head.with("left", &parts.head).with("right", &parts.subject).with("body", &parts.body)
        }
        Continue(label) => node!("ContinueStatement", span, label: label.as_ref()),
        Break(label) => node!("BreakStatement", span, label: label.as_ref()),
        Return(value) => node!("ReturnStatement", span, argument: value.as_ref()),
        With { object, body } => node!("WithStatement", span, object: &**object, body: &**body),
        Switch(switch) => {
            node!("SwitchStatement", span, discriminant: &switch.discriminant, cases: Item::list(&switch.cases))
        }
        Labelled { label, body } => node!("LabeledStatement", span, body: &**body, label: label),
        Throw(value) => node!("ThrowStatement", span, argument: value),
        Try(parts) => node!("TryStatement", span,
            block: &parts.block, handler: parts.handler.as_ref(), finalizer: parts.finalizer.as_ref()),
        Debugger => node!("DebuggerStatement", span),
        Import(import) => modules::import(span, import),
        Export(export) => modules::export(span, export),
    }
}

fn variables(variables: &Variables) -> Item<'_> {
    let declarators = variables.declarators.iter().map(|declarator| {
        node!("VariableDeclarator", declarator.span, id: &declarator.target, init: declarator.initializer.as_ref())
    });
    node!("VariableDeclaration", variables.span, declarations: Item::list(declarators), kind: variables.kind.as_str())
}

items! {
    &'a Variables => variables,
    &'a Block => |block| node!("BlockStatement", block.span, body: Item::list(&block.body)),
    &'a Case => |case| node!("SwitchCase", case.span, consequent: Item::list(&case.body), test: case.test.as_ref()),
    &'a Catch => |catch| node!("CatchClause", catch.span, param: catch.parameter.as_ref(), body: &catch.body),
    &'a ForInitializer => |initializer| match initializer {
        ForInitializer::Variables(variables) => variables.into(),
        ForInitializer::Expression(value) => value.into(),
    },
    &'a ForHead => |head| match head {
        ForHead::Variables(variables) => variables.into(),
        ForHead::Target(target) => target.into(),
    },
}
