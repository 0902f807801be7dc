//! Primary and left-hand-side expressions (13.2 and 13.3).

use super::Builder;
use crate::ground::native_stack::with_room;
use crate::ground::syntax::diagnosis;
use crate::ground::syntax::error::{Result, fail};
use crate::ground::syntax::grammar::Rule;
use crate::ground::syntax::nodes::{Node, Nodes};
use crate::ground::syntax::tree::{Argument, Expression, ExpressionKind, MemberProperty, Span};

impl Builder<'_> {
    /// LeftHandSideExpression
    pub(super) fn left_hand_side(&mut self, nodes: &mut Nodes) -> Result<Expression> {
        let mut chain = self.chain_start(nodes)?;
        let mut has_optional_link = false;
        loop {
            let optional = nodes.eat(Rule::OptionalLink).is_some();
            has_optional_link |= optional;
            chain = match nodes.rule() {
                Rule::Arguments => {
                    let list = nodes.advance();
                    let (span, arguments) = (chain.span.to(list.span), self.arguments(list)?);
                    Expression { span, kind: ExpressionKind::Call { callee: Box::new(chain), arguments, optional } }
                }
                Rule::TaggedTemplate if has_optional_link => {
                    return fail(nodes.peek().span, "a tagged template cannot be part of an optional chain");
                }
                rule if is_member_suffix(rule) => self.member(chain, nodes.advance(), optional)?,
                _ if has_optional_link => {
                    return Ok(Expression { span: chain.span, kind: ExpressionKind::OptionalChain(Box::new(chain)) });
                }
                _ => return Ok(chain),
            };
        }
    }

    fn chain_start(&mut self, nodes: &mut Nodes) -> Result<Expression> {
        let node = nodes.advance();
        match node.rule {
            Rule::Super => self.super_expression(node, nodes.advance()),
            Rule::Async if nodes.rule() == Rule::Identifier => {
                fail(node.span, "an arrow function needs parentheses around it to be an operand")
            }
            Rule::NewExpression => with_room(|| self.new_expression(node, *nodes)),
            _ => self.primary(node),
        }
    }

    /// PrimaryExpression
    pub(super) fn primary(&mut self, node: Node) -> Result<Expression> {
        let Node { rule, span, mut children } = node;
        let kind = match rule {
            Rule::Identifier | Rule::Async => ExpressionKind::Identifier(self.identifier(node)?),
            Rule::This => ExpressionKind::This,
            Rule::NullLiteral => ExpressionKind::Null,
            Rule::BooleanLiteral => ExpressionKind::Boolean(self.text(span) == "true"),
            Rule::NumericLiteral => self.number(node)?,
            Rule::StringLiteral => ExpressionKind::String(self.string(node)?),
            Rule::RegularExpressionLiteral => self.regular_expression(node),
            Rule::TemplateLiteral => ExpressionKind::Template(self.template(node)?),
            Rule::ArrayLiteral => ExpressionKind::Array(self.list(children, Self::array_element)?),
            Rule::ObjectLiteral => ExpressionKind::Object(self.list(children, Self::property_definition)?),
            Rule::Function => ExpressionKind::Function(self.function(node)?),
            Rule::Class => ExpressionKind::Class(with_room(|| self.class(node))?),
            Rule::Parenthesized if children.is_empty() => {
                return Err(diagnosis::explain_empty_parentheses(self.source.text(), span));
            }
            Rule::Parenthesized => ExpressionKind::Parenthesized(Box::new(self.expression(&mut children)?)),
            Rule::NewTarget => ExpressionKind::NewTarget,
            Rule::ImportMeta => ExpressionKind::ImportMeta,
            Rule::ImportCall => self.import_call(children.advance())?,
            Rule::PrivateIdentifier => {
                let name = self.text(span);
                return fail(span, format!("`{name}` cannot stand alone: write `this.{name}` or `{name} in object`"));
            }
            Rule::Spread => return fail(Span { end: span.start + 3, ..span }, "`...` is not allowed here"),
            _ => {
                let keyword = Span { end: span.start + "yield".len() as u32, ..span };
                return fail(keyword, "`yield` needs parentheses around it to be an operand");
            }
        };
        Ok(Expression { span, kind })
    }

    fn member(&mut self, object: Expression, suffix: Node, optional: bool) -> Result<Expression> {
        let (span, object) = (object.span.to(suffix.span), Box::new(object));
        let kind = match suffix.rule {
            Rule::TaggedTemplate => ExpressionKind::TaggedTemplate { tag: object, template: self.template(suffix)? },
            _ => ExpressionKind::Member { object, property: self.member_property(suffix)?, optional },
        };
        Ok(Expression { span, kind })
    }

    fn member_property(&mut self, mut suffix: Node) -> Result<MemberProperty> {
        Ok(match suffix.rule {
            Rule::Index => MemberProperty::Computed(Box::new(self.expression(&mut suffix.children)?)),
            Rule::PrivateMemberName => MemberProperty::Private(self.identifier(suffix)?),
            _ => MemberProperty::Named(self.identifier(suffix)?),
        })
    }

    fn super_expression(&mut self, keyword: Node, suffix: Node) -> Result<Expression> {
        let kind = match suffix.rule {
            Rule::Arguments => ExpressionKind::SuperCall(self.arguments(suffix)?),
            Rule::MemberName | Rule::Index => ExpressionKind::SuperMember(self.member_property(suffix)?),
            Rule::PrivateMemberName => return fail(suffix.span, "`super` has no private members"),
            _ => return fail(keyword.span, "`super` must be followed by `(`, `.` or `[`"),
        };
        Ok(Expression { span: keyword.span.to(suffix.span), kind })
    }

    fn new_expression(&mut self, node: Node, after: Nodes) -> Result<Expression> {
        let mut parts = node.children;
        let mut callee = self.chain_start(&mut parts)?;
        if matches!(callee.kind, ExpressionKind::ImportCall { .. } | ExpressionKind::SuperCall(_)) {
            return fail(callee.span, "`new` cannot be used with `import()` or `super()`");
        }
        while is_member_suffix(parts.rule()) {
            callee = self.member(callee, parts.advance(), false)?;
        }
        let (last, arguments) = match parts.eat(Rule::Arguments) {
            Some(list) => (list.span, self.arguments(list)?),
            None if after.rule() == Rule::OptionalLink => {
                return fail(after.peek().span, "`new` cannot be used with an optional chain");
            }
            None => (callee.span, Box::default()),
        };
        Ok(Expression { span: node.span.to(last), kind: ExpressionKind::New { callee: Box::new(callee), arguments } })
    }

    fn import_call(&mut self, list: Node) -> Result<ExpressionKind> {
        let mut arguments = self.list(list.children, Self::assignment)?.into_iter().map(Box::new);
        match (arguments.next(), arguments.next(), arguments.next()) {
            (Some(specifier), options, None) => Ok(ExpressionKind::ImportCall { specifier, options }),
            _ => fail(list.span, "`import()` takes one or two arguments"),
        }
    }

    fn arguments(&mut self, list: Node) -> Result<Box<[Argument]>> {
        self.list(list.children, Self::argument).map(Vec::into_boxed_slice)
    }

    pub(super) fn argument(&mut self, nodes: &mut Nodes) -> Result<Argument> {
        Ok(match nodes.eat(Rule::Spread) {
            Some(mut dots) => Argument { spread: Some(dots.span.start), value: self.assignment(&mut dots.children)? },
            None => Argument { spread: None, value: self.assignment(nodes)? },
        })
    }
}

fn is_member_suffix(rule: Rule) -> bool {
    matches!(rule, Rule::MemberName | Rule::PrivateMemberName | Rule::Index | Rule::TaggedTemplate)
}
