//! Names that are declared twice (14.2.1, 14.7, 14.12.1, 14.15.1, 15.2.1, 16.1.1 and 16.2.1.1).
//!
//! A scope's lexical names are entered when it opens, so each `var` is checked against all its scopes in one look-up.

use rustc_hash::FxHashMap;

use super::Checker;
use crate::ground::syntax::error::{Result, fail};
use crate::ground::syntax::semantics::Declaration;
use crate::ground::syntax::tree::{FunctionKind, Identifier, Pattern, Span};
use crate::ground::text::Name;

#[derive(Default)]
pub(super) struct Scopes {
    /// The innermost lexical declaration of each name.
    visible: FxHashMap<Name, Lexical>,
    /// What each declaration in an open scope replaced.
    shadowed: Vec<(Name, Option<Lexical>)>,
    depth: u32,
    /// The depth of the scope that a `var` is hoisted to.
    var_depth: u32,
}

#[derive(Clone, Copy)]
struct Lexical {
    depth: u32,
    span: Span,
    /// A plain function in a sloppy block, which may repeat another (B.3.2).
    is_repeatable: bool,
}

impl Checker<'_> {
    pub(super) fn in_scope(&mut self, check: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let mark = self.scopes.shadowed.len();
        self.scopes.depth += 1;
        check(self)?;
        self.scopes.depth -= 1;
        for (name, outer) in self.scopes.shadowed.drain(mark..).rev() {
            match outer {
                Some(outer) => self.scopes.visible.insert(name, outer),
                None => self.scopes.visible.remove(&name),
            };
        }
        Ok(())
    }

    /// Opens a scope that `var` declarations do not leave.
    pub(super) fn in_var_scope(&mut self, check: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let outer = std::mem::replace(&mut self.scopes.var_depth, self.scopes.depth + 1);
        self.in_scope(check)?;
        self.scopes.var_depth = outer;
        Ok(())
    }

    pub(super) fn declare(&mut self, declaration: Declaration) -> Result<()> {
        match declaration {
            Declaration::Variables(variables) => {
                variables.declarators.iter().try_for_each(|declarator| self.declare_pattern(&declarator.target))
            }
            Declaration::Function(function) => {
                let is_repeatable = function.kind == FunctionKind::Normal && !self.context.strict;
                function.name.iter().try_for_each(|name| self.scopes.declare(name, is_repeatable))
            }
            Declaration::Class(class) => class.name.iter().try_for_each(|name| self.declare_name(name)),
            Declaration::DefaultExpression(_) => Ok(()),
        }
    }

    pub(super) fn declare_pattern(&mut self, pattern: &Pattern) -> Result<()> {
        try_each_name(pattern, |name| self.declare_name(name))
    }

    pub(super) fn declare_name(&mut self, name: &Identifier) -> Result<()> {
        self.scopes.declare(name, false)
    }

    /// Checks a `var`, a top-level function or a parameter against the lexical names of its function.
    ///
    /// <https://tc39.es/ecma262/#sec-static-semantics-vardeclarednames>
    pub(super) fn hoist(&self, name: &Identifier) -> Result<()> {
        self.scopes.reject_from(self.scopes.var_depth, name)
    }

    /// Checks a name against the innermost scope alone.
    pub(super) fn reject_in_this_scope(&self, name: &Identifier) -> Result<()> {
        self.scopes.reject_from(self.scopes.depth, name)
    }
}

impl Scopes {
    fn declare(&mut self, identifier: &Identifier, is_repeatable: bool) -> Result<()> {
        let lexical = Lexical { depth: self.depth, span: identifier.span, is_repeatable };
        match self.visible.insert(identifier.name.clone(), lexical) {
            Some(other) if other.depth == self.depth && !(other.is_repeatable && is_repeatable) => {
                already_declared(identifier, other)
            }
            outer => {
                self.shadowed.push((identifier.name.clone(), outer));
                Ok(())
            }
        }
    }

    fn reject_from(&self, depth: u32, identifier: &Identifier) -> Result<()> {
        match self.visible.get(&identifier.name) {
            Some(&other) if other.depth >= depth => already_declared(identifier, other),
            _ => Ok(()),
        }
    }
}

fn already_declared(identifier: &Identifier, other: Lexical) -> Result<()> {
    let later = std::cmp::max_by_key(identifier.span, other.span, |span| span.start);
    fail(later, format!("`{}` has already been declared", identifier.name))
}

pub(super) fn try_each_name(pattern: &Pattern, mut check: impl FnMut(&Identifier) -> Result<()>) -> Result<()> {
    let mut outcome = Ok(());
    pattern.each_bound_name(&mut |name| {
        if outcome.is_ok() {
            outcome = check(name);
        }
    });
    outcome
}
