//! Reads array and object literals as the patterns that they cover (13.15.5 and 14.3.3).
//!
//! Any other expression is kept as a target here, and the early errors judge it.

use super::Builder;
use super::operators::continues_operand;
use crate::ground::native_stack::with_room;
use crate::ground::syntax::error::{Result, fail};
use crate::ground::syntax::grammar::Rule;
use crate::ground::syntax::nodes::{Node, Nodes};
use crate::ground::syntax::tree::{
    ArrayPattern, Element, Expression, ExpressionKind, ObjectPattern, Pattern, PatternProperty, PropertyName, Rest,
};

impl From<Expression> for Pattern {
    fn from(expression: Expression) -> Pattern {
        match &expression.kind {
            ExpressionKind::Identifier(identifier) => Pattern::Identifier(identifier.clone()),
            _ => Pattern::Expression(Box::new(expression)),
        }
    }
}

impl Builder<'_> {
    /// What stands before `=`, or is a whole element.
    pub(super) fn target(&mut self, nodes: &mut Nodes) -> Result<Pattern> {
        let stands_alone = !continues_operand(nodes.rest().rule()) || self.is_equals(nodes.rest());
        match nodes.rule() {
            Rule::Identifier if stands_alone => self.identifier(nodes.advance()).map(Pattern::Identifier),
            Rule::ArrayLiteral if stands_alone => with_room(|| self.array_pattern(nodes.advance())),
            Rule::ObjectLiteral if stands_alone => with_room(|| self.object_pattern(nodes.advance())),
            _ if Self::is_yield_or_arrow(*nodes) => self.assignment(nodes).map(Pattern::from),
            _ => self.conditional(nodes).map(Pattern::from),
        }
    }

    /// A target that no operator may follow.
    pub(super) fn lone_target(&mut self, nodes: &mut Nodes, complaint: &str) -> Result<Pattern> {
        let target = self.target(nodes)?;
        if nodes.is_empty() { Ok(target) } else { fail(nodes.peek().span, complaint) }
    }

    /// A target and its initializer.
    pub(super) fn element(&mut self, nodes: &mut Nodes) -> Result<Element> {
        let target = self.target(nodes)?;
        self.with_initializer(target, nodes)
    }

    fn with_initializer(&mut self, target: Pattern, nodes: &mut Nodes) -> Result<Element> {
        let initializer = match nodes.rule() {
            Rule::Initializer | Rule::InitializerNoIn => Some(self.assignment(&mut nodes.advance().children)?),
            Rule::Operator if self.is_equals(*nodes) => {
                nodes.advance();
                Some(self.assignment(nodes)?)
            }
            rule if continues_operand(rule) => {
                return fail(nodes.peek().span, "only `=` and a default value may follow a target or a parameter");
            }
            _ => None,
        };
        let span = initializer.as_ref().map_or(target.span(), |value| target.span().to(value.span));
        Ok(Element { span, target, initializer })
    }

    /// Takes a `...target` if one is next. Nothing may follow it in its list.
    pub(super) fn rest(&mut self, nodes: &mut Nodes) -> Result<Option<Rest>> {
        let Some(mut node) = nodes.eat(Rule::Spread).or_else(|| nodes.eat(Rule::RestParameter)) else {
            return Ok(None);
        };
        let target = self.lone_target(&mut node.children, "a rest element cannot have a default value")?;
        let span = node.span.to(target.span());
        if self.source.text()[node.span.end as usize..].starts_with(',') {
            return fail(span, "a rest element must come last, with no comma after it");
        }
        Ok(Some(Rest { span, target }))
    }

    fn array_pattern(&mut self, Node { span, mut children, .. }: Node) -> Result<Pattern> {
        let mut elements = Vec::new();
        while !matches!(children.rule(), Rule::EOI | Rule::Spread) {
            let is_elision = children.eat(Rule::Elision).is_some();
            elements.push(if is_elision { None } else { Some(self.element(&mut children)?) });
        }
        Ok(Pattern::Array(Box::new(ArrayPattern { span, elements, rest: self.rest(&mut children)? })))
    }

    fn object_pattern(&mut self, Node { span, mut children, .. }: Node) -> Result<Pattern> {
        let mut properties = Vec::new();
        while let Some(property) = children.eat(Rule::PropertyDefinition) {
            properties.push(self.pattern_property(property)?);
        }
        let rest = self.rest(&mut children)?;
        if let Some(Rest { span, target: Pattern::Array(_) | Pattern::Object(_) }) = rest {
            return fail(span, "the rest of an object cannot be destructured further");
        }
        Ok(Pattern::Object(Box::new(ObjectPattern { span, properties, rest })))
    }

    fn pattern_property(&mut self, Node { span, children: mut parts, .. }: Node) -> Result<PatternProperty> {
        if Self::is_method(parts) {
            return fail(parts.peek().span, "a destructuring pattern cannot have methods");
        }
        let key = parts.advance();
        let shorthand = matches!(parts.rule(), Rule::EOI | Rule::Initializer);
        let (key, element) = if shorthand {
            let name = self.shorthand(key)?;
            (PropertyName::Identifier(name.clone()), self.with_initializer(Pattern::Identifier(name), &mut parts)?)
        } else {
            (self.property_name(key)?, self.element(&mut parts)?)
        };
        Ok(PatternProperty { span: span.to(element.span), key, shorthand, element })
    }
}
