//! Groups a flat run of operands and operators by precedence (13.4 to 13.16).

use super::Builder;
use crate::ground::syntax::error::{Result, fail};
use crate::ground::syntax::grammar::Rule;
use crate::ground::syntax::nodes::{Node, Nodes};
use crate::ground::syntax::tree::{
    AssignmentOperator, BinaryOperator, Expression, ExpressionKind, LogicalOperator, Pattern, UnaryOperator,
    UpdateOperator,
};

/// From the loosest to the tightest. `??` may not mix with `||` or `&&`, so its place among them does not matter.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Lowest,
    Or,
    And,
    BitwiseOr,
    BitwiseXor,
    BitwiseAnd,
    Equality,
    Relational,
    Shift,
    Additive,
    Multiplicative,
    Exponentiation,
}

#[derive(Clone, Copy)]
enum Infix {
    Binary(BinaryOperator),
    Logical(LogicalOperator),
}

impl Infix {
    fn from_text(text: &str) -> Option<Infix> {
        BinaryOperator::from_text(text)
            .map(Infix::Binary)
            .or_else(|| LogicalOperator::from_text(text).map(Infix::Logical))
    }

    fn precedence(self) -> Precedence {
        use BinaryOperator::*;
        match self {
            Infix::Logical(LogicalOperator::Or | LogicalOperator::Coalesce) => Precedence::Or,
            Infix::Logical(LogicalOperator::And) => Precedence::And,
            Infix::Binary(operator) => match operator {
                BitwiseOr => Precedence::BitwiseOr,
                BitwiseXor => Precedence::BitwiseXor,
                BitwiseAnd => Precedence::BitwiseAnd,
                LooselyEqual | LooselyUnequal | StrictlyEqual | StrictlyUnequal => Precedence::Equality,
                Less | LessOrEqual | Greater | GreaterOrEqual | In | Instanceof => Precedence::Relational,
                LeftShift | SignedRightShift | UnsignedRightShift => Precedence::Shift,
                Add | Subtract => Precedence::Additive,
                Multiply | Divide | Remainder => Precedence::Multiplicative,
                Exponentiate => Precedence::Exponentiation,
            },
        }
    }
}

/// Whether a node extends the operand before it.
pub(super) fn continues_operand(rule: Rule) -> bool {
    use Rule::*;
    matches!(rule, MemberName | PrivateMemberName | Index | Arguments | TaggedTemplate | OptionalLink)
        || matches!(rule, PostfixOperator | Operator | Consequent | ArrowBody | ArrowBodyNoIn)
}

impl Builder<'_> {
    /// Expression
    pub(super) fn expression(&mut self, nodes: &mut Nodes) -> Result<Expression> {
        let first = self.assignment(nodes)?;
        if nodes.rule() != Rule::Comma {
            return Ok(first);
        }
        let mut span = first.span;
        let mut operands = vec![first];
        while let Some(comma) = nodes.eat(Rule::Comma) {
            if nodes.is_empty() {
                return fail(comma.span, "an expression in parentheses cannot end with a comma");
            }
            let operand = self.assignment(nodes)?;
            span = span.to(operand.span);
            operands.push(operand);
        }
        Ok(Expression { span, kind: ExpressionKind::Sequence(operands) })
    }

    /// AssignmentExpression
    pub(super) fn assignment(&mut self, nodes: &mut Nodes) -> Result<Expression> {
        self.nested(nodes, |this, nodes| {
            if Self::is_leaf(nodes.rule()) && !continues_operand(nodes.rest().rule()) {
                return this.primary(nodes.advance());
            }
            if Self::is_yield_or_arrow(*nodes) {
                return this.yield_or_arrow(nodes);
            }
            if matches!(nodes.rule(), Rule::ArrayLiteral | Rule::ObjectLiteral) && this.is_equals(nodes.rest()) {
                let target = this.target(nodes)?;
                return this.assign_to(target, nodes);
            }
            let left = this.conditional(nodes)?;
            match nodes.rule() {
                Rule::Operator => this.assign_to(left.into(), nodes),
                Rule::ArrowBody | Rule::ArrowBodyNoIn => fail(
                    left.span,
                    "this is not a parameter list; an arrow function needs parentheses around it to be an operand",
                ),
                _ => Ok(left),
            }
        })
    }

    /// The commonest expressions, which are worth a short cut.
    fn is_leaf(rule: Rule) -> bool {
        matches!(rule, Rule::Identifier | Rule::NumericLiteral | Rule::StringLiteral)
    }

    pub(super) fn is_equals(&self, nodes: Nodes) -> bool {
        nodes.rule() == Rule::Operator && self.text(nodes.peek().span) == "="
    }

    fn assign_to(&mut self, target: Pattern, nodes: &mut Nodes) -> Result<Expression> {
        let operator = AssignmentOperator::from_text(self.text(nodes.advance().span));
        let value = Box::new(self.assignment(nodes)?);
        let span = target.span().to(value.span);
        let operator = operator.unwrap_or(AssignmentOperator::Assign);
        Ok(Expression { span, kind: ExpressionKind::Assignment { operator, target: Box::new(target), value } })
    }

    pub(super) fn is_yield_or_arrow(nodes: Nodes) -> bool {
        let is_arrow = |head: Nodes| matches!(head.rest().rule(), Rule::ArrowBody | Rule::ArrowBodyNoIn);
        match nodes.rule() {
            Rule::BareYield | Rule::YieldOperator => true,
            Rule::Identifier | Rule::Parenthesized => is_arrow(nodes),
            Rule::Async => is_arrow(nodes.rest()),
            _ => false,
        }
    }

    fn yield_or_arrow(&mut self, nodes: &mut Nodes) -> Result<Expression> {
        let expression = if let Some(keyword) = nodes.eat(Rule::BareYield) {
            Expression { span: keyword.span, kind: ExpressionKind::Yield(None) }
        } else if let Some(keyword) = nodes.eat(Rule::YieldOperator) {
            let operand = Box::new(self.assignment(nodes)?);
            let span = keyword.span.to(operand.span);
            let is_star = keyword.children.rule() == Rule::Star;
            let kind = if is_star { ExpressionKind::YieldStar(operand) } else { ExpressionKind::Yield(Some(operand)) };
            Expression { span, kind }
        } else {
            let function = self.arrow_function(nodes)?;
            Expression { span: function.span, kind: ExpressionKind::Function(function) }
        };
        if continues_operand(nodes.rule()) {
            return fail(expression.span, "an arrow function or `yield` needs parentheses around it to be an operand");
        }
        Ok(expression)
    }

    /// ConditionalExpression
    pub(super) fn conditional(&mut self, nodes: &mut Nodes) -> Result<Expression> {
        let test = self.binary(nodes, Precedence::Lowest)?;
        let Some(mut branch) = nodes.eat(Rule::Consequent) else {
            return Ok(test);
        };
        let consequent = Box::new(self.assignment(&mut branch.children)?);
        let alternate = Box::new(self.assignment(nodes)?);
        let span = test.span.to(alternate.span);
        Ok(Expression { span, kind: ExpressionKind::Conditional { test: Box::new(test), consequent, alternate } })
    }

    /// An operand and every operator after it that binds more tightly than `floor`.
    fn binary(&mut self, nodes: &mut Nodes, floor: Precedence) -> Result<Expression> {
        let mut left = match nodes.rule() {
            Rule::PrivateIdentifier if floor < Precedence::Relational => self.private_in(nodes)?,
            _ => self.unary(nodes)?,
        };
        while nodes.rule() == Rule::Operator
            && let Some(infix) = Infix::from_text(self.text(nodes.peek().span))
            && infix.precedence() > floor
        {
            nodes.advance();
            let right = Box::new(match infix.precedence() {
                Precedence::Exponentiation => {
                    self.nested(nodes, |this, nodes| this.binary(nodes, Precedence::Multiplicative))?
                }
                precedence => self.binary(nodes, precedence)?,
            });
            let span = left.span.to(right.span);
            let kind = match infix {
                Infix::Binary(operator) => ExpressionKind::Binary { operator, left: Box::new(left), right },
                Infix::Logical(operator) => ExpressionKind::Logical { operator, left: Box::new(left), right },
            };
            left = Expression { span, kind };
        }
        Ok(left)
    }

    fn private_in(&mut self, nodes: &mut Nodes) -> Result<Expression> {
        let name = nodes.advance();
        if nodes.eat(Rule::Operator).is_none_or(|operator| self.text(operator.span) != "in") {
            return self.primary(name);
        }
        let object = Box::new(self.binary(nodes, Precedence::Relational)?);
        let span = name.span.to(object.span);
        Ok(Expression { span, kind: ExpressionKind::PrivateIn { name: self.identifier(name)?, object } })
    }

    /// UnaryExpression
    fn unary(&mut self, nodes: &mut Nodes) -> Result<Expression> {
        if let Some(prefix) = nodes.eat(Rule::PrefixOperator) {
            let operand = self.nested(nodes, Self::unary)?;
            return Ok(Expression { span: prefix.span.to(operand.span), kind: self.apply(prefix, operand) });
        }
        let operand = self.left_hand_side(nodes)?;
        Ok(match nodes.eat(Rule::PostfixOperator) {
            Some(postfix) => Expression { span: operand.span.to(postfix.span), kind: self.apply(postfix, operand) },
            None => operand,
        })
    }

    fn apply(&self, operator: Node, operand: Expression) -> ExpressionKind {
        let (text, operand) = (self.text(operator.span), Box::new(operand));
        let prefix = operator.rule == Rule::PrefixOperator;
        match (UnaryOperator::from_text(text), UpdateOperator::from_text(text)) {
            (Some(operator), _) => ExpressionKind::Unary { operator, operand },
            (_, Some(operator)) => ExpressionKind::Update { operator, prefix, target: operand },
            (None, None) => ExpressionKind::Await(operand),
        }
    }
}
