//! Literals: numbers, strings, regular expressions, templates, arrays and objects (13.2).

use std::borrow::Cow;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::Builder;
use super::escapes::{Quoting, cook, normalize_line_ends};
use crate::ground::numbers::{JsBigInt, parse_digits};
use crate::ground::syntax::error::{Result, SyntaxError, fail};
use crate::ground::syntax::grammar::Rule;
use crate::ground::syntax::nodes::{Node, Nodes};
use crate::ground::syntax::tree::{
    Argument, Expression, ExpressionKind, Identifier, PropertyDefinition, PropertyName, Span, Template, TemplateString,
};
use crate::ground::text::JsString;

impl Builder<'_> {
    /// <https://tc39.es/ecma262/#sec-numericvalue>
    #[doc(alias = "NumericValue")]
    pub(super) fn number(&self, node: Node) -> Result<ExpressionKind> {
        let text = self.text(node.span);
        let text = if text.contains('_') { Cow::Owned(text.replace('_', "")) } else { Cow::Borrowed(text) };
        let (radix, digits) = match text.as_bytes() {
            [b'0', b'x' | b'X', digits @ ..] => (16, digits),
            [b'0', b'o' | b'O', digits @ ..] => (8, digits),
            [b'0', b'b' | b'B', digits @ ..] => (2, digits),
            [b'0', digits @ ..] if !digits.is_empty() && digits.iter().all(|it| matches!(it, b'0'..=b'7')) => {
                (8, digits)
            }
            digits => (10, digits),
        };
        let integer = |digits| BigInt::from(parse_digits(digits, radix).unwrap_or_default());
        Ok(match digits {
            [digits @ .., b'n'] => match integer(digits) {
                bigint if bigint.bits() <= JsBigInt::MAX_BITS => ExpressionKind::BigInt(Box::new(bigint)),
                _ => {
                    return fail(
                        node.span,
                        format!("the BigInt is too large: the limit is {} bits", JsBigInt::MAX_BITS),
                    );
                }
            },
            _ if radix == 10 => ExpressionKind::Number(text.parse().unwrap_or(f64::NAN)),
            _ => ExpressionKind::Number(integer(digits).to_f64().unwrap_or(f64::INFINITY)),
        })
    }

    pub(super) fn string(&self, node: Node) -> Result<JsString> {
        let inside = Span { start: node.span.start + 1, end: node.span.end - 1 };
        let raw = self.source.slice(inside);
        if !self.text(inside).contains('\\') {
            return Ok(raw);
        }
        cook(raw.units(), Quoting::String).map_err(|message| SyntaxError::new(node.span, message))
    }

    /// <https://tc39.es/ecma262/#sec-static-semantics-bodytext>
    /// <https://tc39.es/ecma262/#sec-static-semantics-flagtext>
    pub(super) fn regular_expression(&self, Node { span, .. }: Node) -> ExpressionKind {
        let slash = span.start + self.text(span).rfind('/').unwrap_or_default() as u32;
        ExpressionKind::RegExp {
            pattern: self.source.slice(Span { start: span.start + 1, end: slash }),
            flags: self.source.slice(Span { start: slash + 1, end: span.end }),
        }
    }

    /// Takes a `TemplateLiteral`, or the `TaggedTemplate` around one.
    ///
    /// <https://tc39.es/ecma262/#sec-static-semantics-templatestrings>
    /// <https://tc39.es/ecma262/#sec-templatestring>
    pub(super) fn template(&mut self, node: Node) -> Result<Box<Template>> {
        let is_tagged = node.rule == Rule::TaggedTemplate;
        let mut parts = if is_tagged { node.children.peek().children } else { node.children };
        let mut template = Template { span: node.span, strings: Vec::new(), substitutions: Vec::new() };
        loop {
            let span = parts.advance().span;
            let raw = normalize_line_ends(self.source.slice(span));
            let cooked = match cook(raw.units(), Quoting::Template) {
                Err(message) if !is_tagged => return fail(span, message),
                cooked => cooked.ok(),
            };
            template.strings.push(TemplateString { span, cooked, raw });
            if parts.is_empty() {
                return Ok(Box::new(template));
            }
            template.substitutions.push(self.expression(&mut parts)?);
        }
    }

    pub(super) fn array_element(&mut self, nodes: &mut Nodes) -> Result<Option<Argument>> {
        if nodes.eat(Rule::Elision).is_some() { Ok(None) } else { self.argument(nodes).map(Some) }
    }

    /// <https://tc39.es/ecma262/#sec-static-semantics-propertydefinitionnodes>
    pub(super) fn property_definition(&mut self, nodes: &mut Nodes) -> Result<PropertyDefinition> {
        let Node { rule, span, children: mut parts } = nodes.advance();
        if rule == Rule::Spread {
            let value = self.assignment(&mut parts)?;
            return Ok(PropertyDefinition::Spread { span: span.to(value.span), value });
        }
        if Self::is_method(parts) {
            return self.method(parts).map(PropertyDefinition::Method);
        }
        let key = parts.advance();
        match parts.rule() {
            Rule::EOI => self.shorthand(key).map(PropertyDefinition::Shorthand),
            Rule::Initializer => {
                let start = parts.peek().span.start;
                fail(Span { start, end: start + 1 }, "an object literal needs `:` here: `=` is for destructuring")
            }
            _ => {
                let (key, value) = (self.property_name(key)?, self.assignment(&mut parts)?);
                Ok(PropertyDefinition::Value { span: span.to(value.span), key, value })
            }
        }
    }

    pub(super) fn shorthand(&self, key: Node) -> Result<Identifier> {
        if key.rule == Rule::IdentifierName {
            self.identifier(key)
        } else {
            fail(key.span, "this property needs `:` and a value")
        }
    }

    pub(super) fn property_name(&mut self, mut node: Node) -> Result<PropertyName> {
        let literal = |kind| PropertyName::Literal(Box::new(Expression { span: node.span, kind }));
        Ok(match node.rule {
            Rule::StringLiteral => literal(ExpressionKind::String(self.string(node)?)),
            Rule::NumericLiteral => literal(self.number(node)?),
            Rule::ComputedPropertyName => PropertyName::Computed(Box::new(self.assignment(&mut node.children)?)),
            Rule::PrivateIdentifier => PropertyName::Private(self.identifier(node)?),
            _ => PropertyName::Identifier(self.identifier(node)?),
        })
    }
}
