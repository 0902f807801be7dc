//! Operators, calls and the expressions that only some functions allow (13.3 to 13.16).

use smallvec::SmallVec;

use super::Checker;
use super::functions::Role;
use super::targets::CallTarget;
use crate::ground::native_stack::with_room;
use crate::ground::syntax::error::{Result, fail};
use crate::ground::syntax::tree::{
    Argument, AssignmentOperator, BinaryOperator, Expression, ExpressionKind, Goal, LogicalOperator, MemberProperty,
    Span, UnaryOperator,
};

impl Checker<'_> {
    pub(super) fn expression(&mut self, expression: &Expression) -> Result<()> {
        if let ExpressionKind::Identifier(identifier) = &expression.kind {
            return self.reference(identifier);
        }
        let outer = self.depth;
        self.depth = outer.deeper(expression.span.start)?;
        with_room(|| self.compound_expression(expression))?;
        self.depth = outer;
        Ok(())
    }

    pub(super) fn expressions<'e>(&mut self, expressions: impl IntoIterator<Item = &'e Expression>) -> Result<()> {
        expressions.into_iter().try_for_each(|expression| self.expression(expression))
    }

    fn compound_expression(&mut self, expression: &Expression) -> Result<()> {
        use ExpressionKind::*;
        let Expression { span, kind } = expression;
        let require = |allowed: bool, message: &str| if allowed { Ok(()) } else { fail(*span, message) };
        match kind {
            This | Null | Boolean(_) | BigInt(_) => Ok(()),
            Identifier(identifier) => self.reference(identifier),
            Number(_) => self.number(*span),
            String(_) => self.string(*span),
            RegExp { pattern, flags } => Self::regular_expression(*span, pattern, flags),
            Template(template) => self.expressions(&template.substitutions),
            TaggedTemplate { tag, template } => self.expressions([&**tag].into_iter().chain(&template.substitutions)),
            Array(elements) => self.expressions(elements.iter().flatten().map(|element| &element.value)),
            Object(properties) => self.object_literal(properties),
            Function(function) => {
                self.function(function, if function.is_arrow { Role::Arrow } else { Role::Expression })
            }
            Class(class) => self.class(class),
            Parenthesized(inner) | OptionalChain(inner) => self.expression(inner),
            Member { object, property, .. } => {
                self.expression(object)?;
                self.member_property(property)
            }
            SuperMember(property) => {
                require(self.context.allows_super_property, "`super` is only allowed in methods")?;
                self.member_property(property)
            }
            Call { callee, arguments, .. } | New { callee, arguments } => {
                self.expression(callee)?;
                self.arguments(arguments)
            }
            SuperCall(arguments) => {
                let message = "`super()` is only allowed in the constructor of a class that has `extends`";
                require(self.context.allows_super_call, message)?;
                self.arguments(arguments)
            }
            NewTarget => require(self.context.allows_new_target, "`new.target` is only allowed in functions"),
            ImportMeta => require(self.goal == Goal::Module, "`import.meta` is only allowed in a module"),
            ImportCall { specifier, options } => self.expressions([&**specifier].into_iter().chain(options.as_deref())),
            Update { target, .. } => self.simple_target(target, CallTarget::Tolerated),
            Unary { operator: UnaryOperator::Delete, operand } => self.delete(operand),
            Unary { operand, .. } => self.expression(operand),
            Binary { .. } | Logical { .. } => self.operators(expression),
            PrivateIn { name, object } => {
                self.private_reference(name)?;
                self.expression(object)
            }
            Conditional { test, consequent, alternate } => self.expressions([&**test, consequent, alternate]),
            Assignment { operator, target, value } => {
                let is_logical = matches!(operator, AssignmentOperator::Logical(_));
                self.assignment_target(target, if is_logical { CallTarget::Invalid } else { CallTarget::Tolerated })?;
                self.expression(value)
            }
            Sequence(operands) => self.expressions(operands),
            Yield(None) => self.suspension("yield", *span),
            Yield(Some(operand)) | YieldStar(operand) => {
                self.suspension("yield", *span)?;
                self.expression(operand)
            }
            Await(operand) => {
                self.await_keyword("await", *span)?;
                self.expression(operand)
            }
        }
    }

    /// A run such as `a + b + c`, which can be of any length.
    fn operators(&mut self, mut operand: &Expression) -> Result<()> {
        use ExpressionKind::{Await, Binary, Logical, Unary};
        let mut right_operands = SmallVec::<[&Expression; 4]>::new();
        loop {
            match &operand.kind {
                Binary { operator: BinaryOperator::Exponentiate, left, .. }
                    if matches!(left.kind, Unary { .. } | Await(_)) =>
                {
                    return fail(
                        left.span,
                        "a unary operator before `**` needs parentheses to show which applies first",
                    );
                }
                Logical { operator, left, right }
                    if mixes_coalesce(*operator, left) || mixes_coalesce(*operator, right) =>
                {
                    return fail(operand.span, "`??` cannot be mixed with `||` or `&&` without parentheses");
                }
                Binary { left, right, .. } | Logical { left, right, .. } => {
                    right_operands.push(right);
                    operand = left;
                }
                _ => return self.expressions([operand].into_iter().chain(right_operands.into_iter().rev())),
            }
        }
    }

    fn arguments(&mut self, arguments: &[Argument]) -> Result<()> {
        self.expressions(arguments.iter().map(|argument| &argument.value))
    }

    fn member_property(&mut self, property: &MemberProperty) -> Result<()> {
        match property {
            MemberProperty::Named(_) => Ok(()),
            MemberProperty::Private(name) => self.private_reference(name),
            MemberProperty::Computed(key) => self.expression(key),
        }
    }

    /// <https://tc39.es/ecma262/#sec-delete-operator-static-semantics-early-errors>
    fn delete(&mut self, operand: &Expression) -> Result<()> {
        let target = match &operand.without_parentheses().kind {
            ExpressionKind::OptionalChain(chain) => &chain.kind,
            kind => kind,
        };
        match target {
            ExpressionKind::Identifier(_) if self.context.strict => {
                fail(operand.span, "a variable cannot be deleted in strict mode code")
            }
            ExpressionKind::Member { property: MemberProperty::Private(name), .. } => {
                fail(name.span, "a private member cannot be deleted")
            }
            _ => self.expression(operand),
        }
    }

    /// `await`, `for await` or `await using`.
    pub(super) fn await_keyword(&mut self, form: &str, span: Span) -> Result<()> {
        if !self.context.has_await {
            return fail(span, format!("`{form}` is only allowed in async functions and at the top level of a module"));
        }
        self.findings.has_top_level_await |= !self.context.has_return;
        self.suspension(form, span)
    }

    fn suspension(&self, form: &str, span: Span) -> Result<()> {
        self.context.unsuspendable.map_or(Ok(()), |place| fail(span, format!("`{form}` is not allowed in {place}")))
    }
}

fn mixes_coalesce(outer: LogicalOperator, operand: &Expression) -> bool {
    let is_coalesce = |operator| operator == LogicalOperator::Coalesce;
    matches!(operand.kind, ExpressionKind::Logical { operator, .. } if is_coalesce(operator) != is_coalesce(outer))
}
