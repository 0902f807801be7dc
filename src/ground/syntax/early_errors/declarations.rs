//! Variable declarations, and the bodies and blocks that hold them (14.2, 14.3, 14.7.5 and 16.1).

use super::Checker;
use super::scopes::try_each_name;
use crate::ground::syntax::error::{Result, fail};
use crate::ground::syntax::semantics::{Declaration, lexical_declaration};
use crate::ground::syntax::tree::{IterationKind, Pattern, Statement, StatementKind, VariableKind, Variables};

impl Checker<'_> {
    /// <https://tc39.es/ecma262/#sec-scripts-static-semantics-early-errors>
    pub(super) fn script(&mut self, body: &[Statement]) -> Result<()> {
        reject_using(body, "at the top level of a script")?;
        self.in_var_scope(|checker| checker.top_level(body))
    }

    /// The statements of a script, a function or a static block, in a scope that the caller has opened.
    ///
    /// <https://tc39.es/ecma262/#sec-static-semantics-toplevellexicallydeclarednames>
    /// <https://tc39.es/ecma262/#sec-static-semantics-toplevelvardeclarednames>
    pub(super) fn top_level(&mut self, body: &[Statement]) -> Result<()> {
        let declarations = || body.iter().filter_map(lexical_declaration);
        declarations().filter(|it| !matches!(it, Declaration::Function(_))).try_for_each(|it| self.declare(it))?;
        for declaration in declarations() {
            if let Declaration::Function(function) = declaration {
                function.name.iter().try_for_each(|name| self.hoist(name))?;
            }
        }
        self.statements(body)
    }

    /// <https://tc39.es/ecma262/#sec-static-semantics-lexicallydeclarednames>
    pub(super) fn declare_all(&mut self, statements: &[Statement]) -> Result<()> {
        statements.iter().filter_map(lexical_declaration).try_for_each(|declaration| self.declare(declaration))
    }

    /// <https://tc39.es/ecma262/#sec-block-static-semantics-early-errors>
    pub(super) fn block(&mut self, statements: &[Statement]) -> Result<()> {
        self.in_scope(|checker| {
            checker.declare_all(statements)?;
            checker.statements(statements)
        })
    }

    /// A declaration that is a statement or starts a three-part `for`.
    ///
    /// <https://tc39.es/ecma262/#sec-let-and-const-declarations-static-semantics-early-errors>
    pub(super) fn variables(&mut self, variables: &Variables) -> Result<()> {
        for declarator in variables.declarators.iter().filter(|declarator| declarator.initializer.is_none()) {
            if !matches!(declarator.target, Pattern::Identifier(_)) {
                return fail(declarator.span, "a destructuring declaration needs `=` and a value");
            }
            if Declaration::Variables(variables).is_constant() {
                return fail(
                    declarator.span,
                    format!("a `{}` declaration needs `=` and a value", variables.kind.as_str()),
                );
            }
        }
        self.declarators(variables)
    }

    /// <https://tc39.es/ecma262/#sec-for-in-and-for-of-statements-static-semantics-early-errors>
    pub(super) fn for_declaration(&mut self, variables: &Variables, kind: IterationKind) -> Result<()> {
        let is_for_in = kind == IterationKind::Enumerate;
        if is_for_in && is_using(variables) {
            return fail(variables.span, "`using` is not allowed in a `for`-`in` loop");
        }
        // B.3.5
        let may_initialize = is_for_in && variables.kind == VariableKind::Var && !self.context.strict;
        match &variables.declarators[..] {
            [_, second, ..] => {
                fail(second.span, "a `for`-`in` or `for`-`of` loop declares only one variable or pattern")
            }
            [only]
                if only.initializer.is_some() && !(may_initialize && matches!(only.target, Pattern::Identifier(_))) =>
            {
                fail(only.span, "the variable of a `for`-`in` or `for`-`of` loop cannot have an initial value")
            }
            _ => self.declarators(variables),
        }
    }

    fn declarators(&mut self, variables: &Variables) -> Result<()> {
        if variables.kind == VariableKind::AwaitUsing {
            self.await_keyword("await using", variables.span)?;
        }
        for declarator in &variables.declarators {
            if is_using(variables) && !matches!(declarator.target, Pattern::Identifier(_)) {
                return fail(declarator.target.span(), "a `using` declaration cannot destructure");
            }
            try_each_name(&declarator.target, |name| match variables.kind {
                VariableKind::Var => self.hoist(name),
                kind if name.name == "let" => {
                    fail(name.span, format!("`{}` cannot declare the name `let`", kind.as_str()))
                }
                _ => Ok(()),
            })?;
            self.binding_element(declarator)?;
        }
        Ok(())
    }
}

/// <https://tc39.es/ecma262/#sec-static-semantics-containsusing>
#[doc(alias = "ContainsUsing")]
pub(super) fn reject_using(statements: &[Statement], place: &str) -> Result<()> {
    statements.iter().try_for_each(|statement| match &statement.kind {
        StatementKind::Variables(variables) if is_using(variables) => {
            fail(statement.span, format!("`{}` is not allowed {place}: put it in a block", variables.kind.as_str()))
        }
        _ => Ok(()),
    })
}

/// <https://tc39.es/ecma262/#sec-static-semantics-isusingdeclaration>
fn is_using(variables: &Variables) -> bool {
    matches!(variables.kind, VariableKind::Using | VariableKind::AwaitUsing)
}
