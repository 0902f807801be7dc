//! Functions of every kind, and their parameters (15.1 to 15.6, 15.8 and 15.9).

use super::scopes::try_each_name;
use super::{Checker, Context};
use crate::ground::syntax::error::{Result, SyntaxError, fail};
use crate::ground::syntax::semantics::use_strict_directive;
use crate::ground::syntax::tree::{Function, FunctionBody, FunctionKind, Method, MethodKind, Parameters};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Declaration,
    Expression,
    Arrow,
    Method,
    DerivedConstructor,
}

impl Checker<'_> {
    /// <https://tc39.es/ecma262/#sec-function-definitions-static-semantics-early-errors>
    pub(super) fn function(&mut self, function: &Function, role: Role) -> Result<()> {
        let (outer, inner) = (self.context, self.context_inside(function, role));
        if let Some(name) = &function.name {
            let context = if role == Role::Declaration { Context { strict: inner.strict, ..outer } } else { inner };
            self.with_context(context, |checker| checker.written_name(name))?;
        }

        let mut head = Context { unsuspendable: Some("a parameter list"), ..inner };
        if role == Role::Arrow {
            head.has_yield |= outer.has_yield;
            head.has_await |= outer.has_await;
        }
        self.with_context(head, |checker| checker.parameters(function, role))?;

        self.in_body(inner, |checker| match &function.body {
            FunctionBody::Expression(value) => checker.expression(value),
            FunctionBody::Block(block) => {
                if !function.parameters.is_simple()
                    && let Some(directive) = use_strict_directive(&block.body, checker.text)
                {
                    let message =
                        "\"use strict\" is not allowed in a function with default, rest or destructuring parameters";
                    return fail(directive, message);
                }
                checker.top_level(&block.body)?;
                function.parameters.targets().try_for_each(|target| try_each_name(target, |name| checker.hoist(name)))
            }
        })
    }

    /// <https://tc39.es/ecma262/#sec-method-definitions-static-semantics-early-errors>
    pub(super) fn method(&mut self, method: &Method, role: Role) -> Result<()> {
        let Parameters { elements, rest } = &method.function.parameters;
        match (method.kind, elements.len(), rest) {
            (MethodKind::Method, ..) | (MethodKind::Getter, 0, None) | (MethodKind::Setter, 1, None) => {
                self.function(&method.function, role)
            }
            (MethodKind::Getter, ..) => fail(method.key.span(), "a getter takes no parameters"),
            (MethodKind::Setter, ..) => fail(method.key.span(), "a setter takes exactly one parameter, without `...`"),
        }
    }

    /// Enters code that neither jumps nor `var` declarations leave.
    pub(super) fn in_body(&mut self, context: Context, check: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let outer_jumps = std::mem::take(&mut self.jumps);
        self.with_context(context, |checker| checker.in_var_scope(check))?;
        self.jumps = outer_jumps;
        Ok(())
    }

    fn context_inside(&self, function: &Function, role: Role) -> Context {
        let own = Context {
            allows_new_target: true,
            allows_super_property: matches!(role, Role::Method | Role::DerivedConstructor),
            allows_super_call: role == Role::DerivedConstructor,
            ..Context::default()
        };
        Context {
            strict: function.strict,
            has_yield: matches!(function.kind, FunctionKind::Generator | FunctionKind::AsyncGenerator),
            has_await: matches!(function.kind, FunctionKind::Async | FunctionKind::AsyncGenerator),
            has_return: true,
            unsuspendable: None,
            ..if role == Role::Arrow { self.context } else { own }
        }
    }

    /// <https://tc39.es/ecma262/#sec-parameter-lists-static-semantics-early-errors>
    fn parameters(&mut self, Function { parameters, strict, .. }: &Function, role: Role) -> Result<()> {
        parameters.elements.iter().try_for_each(|element| self.binding_element(element))?;
        parameters.rest.iter().try_for_each(|rest| self.binding_pattern(&rest.target))?;
        let may_repeat = matches!(role, Role::Declaration | Role::Expression) && !strict;
        if parameters.is_simple() && (may_repeat || parameters.elements.len() < 2) {
            return Ok(());
        }
        self.in_scope(|checker| parameters.targets().try_for_each(|target| checker.declare_pattern(target)))
            .map_err(|error| SyntaxError { message: format!("{} as a parameter", error.message), ..error })
    }
}
