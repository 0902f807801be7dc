//! Where each statement and declaration may stand (clause 14, B.3.1 and B.3.3).

use super::Checker;
use super::declarations::reject_using;
use super::functions::Role;
use super::targets::CallTarget;
use crate::ground::native_stack::with_room;
use crate::ground::syntax::error::{Result, fail};
use crate::ground::syntax::semantics::Declaration;
use crate::ground::syntax::tree::{
    Catch, For, ForHead, ForInOf, ForInitializer, FunctionKind, Goal, IterationKind, Pattern, Span, Statement,
    StatementKind, Switch, VariableKind, Variables,
};

impl Checker<'_> {
    pub(super) fn statements(&mut self, statements: &[Statement]) -> Result<()> {
        statements.iter().try_for_each(|statement| self.list_item(statement))
    }

    /// StatementListItem
    pub(super) fn list_item(&mut self, statement: &Statement) -> Result<()> {
        let span = statement.span;
        let head = |words: &str| Span { end: span.start + words.len() as u32, ..span };
        with_room(|| match &statement.kind {
            StatementKind::Empty | StatementKind::Debugger => Ok(()),
            StatementKind::Block(block) => self.block(&block.body),
            StatementKind::Variables(variables) => self.variables(variables),
            StatementKind::Function(function) if function.name.is_none() => {
                let keyword = if self.text[span.range()].starts_with("async") { "async" } else { "function" };
                fail(head(keyword), "a function declaration needs a name; to use it as a value, put it in parentheses")
            }
            StatementKind::Function(function) => self.function(function, Role::Declaration),
            StatementKind::Class(class) if class.name.is_none() => {
                fail(head("class"), "a class declaration needs a name")
            }
            StatementKind::Class(class) => self.class(class),
            StatementKind::Expression(value) | StatementKind::Throw(value) => self.expression(value),
            StatementKind::If { .. } => statement.arms().try_for_each(|arm| match &arm.kind {
                StatementKind::If { test, consequent, .. } => {
                    self.expression(test)?;
                    self.statement_or_legacy_function(consequent)
                }
                _ => self.statement_or_legacy_function(arm),
            }),
            StatementKind::DoWhile { body, test } | StatementKind::While { test, body } => {
                self.expression(test)?;
                self.loop_body(body)
            }
            StatementKind::For(node) => self.in_scope(|checker| checker.three_part_for(node)),
            StatementKind::ForInOf(node) => self.in_scope(|checker| checker.for_in_of(head("for"), node)),
            StatementKind::Continue(label) => self.continue_statement(span, label.as_ref()),
            StatementKind::Break(label) => self.break_statement(span, label.as_ref()),
            StatementKind::Return(value) if self.context.has_return => self.expressions(value),
            StatementKind::Return(_) => fail(head("return"), "`return` is only allowed in a function"),
            StatementKind::With { .. } if self.context.strict => {
                fail(head("with"), "`with` is not allowed in strict mode code")
            }
            StatementKind::With { object, body } => {
                self.expression(object)?;
                self.substatement(body)
            }
            StatementKind::Switch(switch) => self.switch(switch),
            StatementKind::Labelled { .. } => self.labelled(statement),
            StatementKind::Try(node) => {
                self.block(&node.block.body)?;
                node.handler.iter().try_for_each(|handler| self.catch(handler))?;
                node.finalizer.iter().try_for_each(|finalizer| self.block(&finalizer.body))
            }
            StatementKind::Import(_) => self.misplaced("import", head("import")),
            StatementKind::Export(_) => self.misplaced("export", head("export")),
        })
    }

    fn misplaced(&self, keyword: &str, span: Span) -> Result<()> {
        let place = match self.goal {
            Goal::Script => "in a module, and this code is a script",
            Goal::Module => "at the top level of a module",
        };
        fail(span, format!("an `{keyword}` declaration is only allowed {place}"))
    }

    /// Statement, which is no declaration, with or without labels.
    ///
    /// <https://tc39.es/ecma262/#sec-islabelledfunction>
    #[doc(alias = "IsLabelledFunction")]
    fn substatement(&mut self, statement: &Statement) -> Result<()> {
        let item = statement.without_labels();
        let keyword = match &item.kind {
            StatementKind::Function(_) => "function",
            StatementKind::Class(_) => "class",
            StatementKind::Variables(variables) if variables.kind != VariableKind::Var => variables.kind.as_str(),
            _ => return self.list_item(statement),
        };
        fail(item.span, format!("a `{keyword}` declaration needs braces around it here"))
    }

    /// Sloppy code may also have a plain function after a label or as a branch of `if`.
    pub(super) fn statement_or_legacy_function(&mut self, statement: &Statement) -> Result<()> {
        match &statement.kind {
            StatementKind::Function(function) if function.kind == FunctionKind::Normal && !self.context.strict => {
                self.list_item(statement)
            }
            _ => self.substatement(statement),
        }
    }

    fn loop_body(&mut self, body: &Statement) -> Result<()> {
        self.jumps.loops += 1;
        self.substatement(body)?;
        self.jumps.loops -= 1;
        Ok(())
    }

    fn declare_loop_variables(&mut self, variables: &Variables) -> Result<()> {
        if variables.kind == VariableKind::Var { Ok(()) } else { self.declare(Declaration::Variables(variables)) }
    }

    /// <https://tc39.es/ecma262/#sec-for-statement-static-semantics-early-errors>
    fn three_part_for(&mut self, node: &For) -> Result<()> {
        match &node.initializer {
            Some(ForInitializer::Variables(variables)) => {
                self.declare_loop_variables(variables)?;
                self.variables(variables)?;
            }
            Some(ForInitializer::Expression(expression)) => self.expression(expression)?,
            None => {}
        }
        self.expressions(node.test.iter().chain(&node.update))?;
        self.loop_body(&node.body)
    }

    /// <https://tc39.es/ecma262/#sec-for-in-and-for-of-statements-static-semantics-early-errors>
    fn for_in_of(&mut self, keyword: Span, node: &ForInOf) -> Result<()> {
        if node.kind == IterationKind::AsyncIterate {
            self.await_keyword("for await", keyword)?;
        }
        match &node.head {
            ForHead::Variables(variables) => {
                self.declare_loop_variables(variables)?;
                self.for_declaration(variables, node.kind)?;
            }
            ForHead::Target(target) => self.assignment_target(target, CallTarget::Tolerated)?,
        }
        self.expression(&node.subject)?;
        self.loop_body(&node.body)
    }

    /// <https://tc39.es/ecma262/#sec-switch-statement-static-semantics-early-errors>
    fn switch(&mut self, switch: &Switch) -> Result<()> {
        self.expression(&switch.discriminant)?;
        if let Some(Span { start, .. }) =
            switch.cases.iter().filter(|case| case.test.is_none()).map(|it| it.span).nth(1)
        {
            return fail(Span { start, end: start + "default".len() as u32 }, "a `switch` can have only one `default`");
        }
        self.jumps.switches += 1;
        self.in_scope(|checker| {
            switch.cases.iter().try_for_each(|case| checker.declare_all(&case.body))?;
            switch.cases.iter().try_for_each(|case| {
                reject_using(&case.body, "directly in a `case`")?;
                checker.expressions(&case.test)?;
                checker.statements(&case.body)
            })
        })?;
        self.jumps.switches -= 1;
        Ok(())
    }

    /// <https://tc39.es/ecma262/#sec-try-statement-static-semantics-early-errors>
    fn catch(&mut self, Catch { parameter, body, .. }: &Catch) -> Result<()> {
        let Some(parameter) = parameter else {
            return self.block(&body.body);
        };
        self.binding_pattern(parameter)?;
        self.in_scope(|checker| {
            checker.declare_all(&body.body)?;
            match parameter {
                // A `var` may repeat a bare name (B.3.4), so it stays out of the scope.
                Pattern::Identifier(name) => checker.reject_in_this_scope(name)?,
                _ => checker.declare_pattern(parameter)?,
            }
            checker.statements(&body.body)
        })
    }
}
