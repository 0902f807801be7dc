//! Expressions and literals.

use super::functions::{class, function};
use super::{Item, items, node, private_identifier};
use crate::ground::syntax::tree::{
    Argument, Expression, ExpressionKind, MemberProperty, MethodKind, PropertyDefinition, PropertyName, Span, Template,
};

pub(super) fn expression(expression: &Expression) -> Item<'_> {
    use ExpressionKind::*;
    let span = expression.span;
    let part = |start: u32, text: &str| Span { start, end: start + text.len() as u32 };
    let super_keyword = || node!("Super", part(span.start, "super"));
    let meta_property = |meta: &'static str, property: &'static str| {
        node!("MetaProperty", span,
            meta: node!("Identifier", part(span.start, meta), name: meta),
            property: node!("Identifier", part(span.end - property.len() as u32, property), name: property))
    };
    match &expression.kind {
        This => node!("ThisExpression", span),
        Identifier(identifier) => identifier.into(),
        Null => literal(span, Item::Null),
        Boolean(value) => literal(span, *value),
        Number(value) => literal(span, Item::Number(*value)),
        BigInt(value) => literal(span, Item::Null).with("bigint", Item::Text(value.to_string().into())),
        String(value) => literal(span, value),
        RegExp { pattern, flags } => literal(span, Item::Null)
            .with("regex", Item::Record(vec![("pattern", pattern.into()), ("flags", flags.into())])),
        Template(quasi) => template(quasi),
        TaggedTemplate { tag, template: quasi } => {
            node!("TaggedTemplateExpression", span, tag: &**tag, quasi: template(quasi))
        }
        Array(elements) => node!("ArrayExpression", span, elements: Item::list(elements.iter().map(Option::as_ref))),
        Object(properties) => node!("ObjectExpression", span, properties: Item::list(properties)),
        Function(arrow) if arrow.is_arrow => function("ArrowFunctionExpression", arrow),
        Function(definition) => function("FunctionExpression", definition),
        Class(definition) => class("ClassExpression", definition),
        Parenthesized(inner) => Item::Expression(inner),
        Member { object, property, optional } => member(span, Item::Expression(object), property, *optional),
        SuperMember(property) => member(span, super_keyword(), property, false),
        Call { callee, arguments, optional } => {
            node!("CallExpression", span, callee: &**callee, arguments: Item::list(arguments), optional: *optional)
        }
        SuperCall(arguments) => {
            node!("CallExpression", span, callee: super_keyword(), arguments: Item::list(arguments), optional: false)
        }
        New { callee, arguments } => node!("NewExpression", span, callee: &**callee, arguments: Item::list(arguments)),
        OptionalChain(chain) => node!("ChainExpression", span, expression: &**chain),
        NewTarget => meta_property("new", "target"),
        ImportMeta => meta_property("import", "meta"),
        ImportCall { specifier, options } => {
            node!("ImportExpression", span, source: &**specifier, options: options.as_deref())
        }
        Update { operator, prefix, target } => {
            node!("UpdateExpression", span, operator: operator.as_str(), prefix: *prefix, argument: &**target)
        }
        Unary { operator, operand } => {
            node!("UnaryExpression", span, operator: operator.as_str(), prefix: true, argument: &**operand)
        }
        Binary { operator, left, right } => {
            node!("BinaryExpression", span, left: &**left, operator: operator.as_str(), right: &**right)
        }
        Logical { operator, left, right } => {
            node!("LogicalExpression", span, left: &**left, operator: operator.as_str(), right: &**right)
        }
        PrivateIn { name, object } => {
            node!("BinaryExpression", span, left: private_identifier(name), operator: "in", right: &**object)
        }
        Conditional { test, consequent, alternate } => {
            node!("ConditionalExpression", span, test: &**test, consequent: &**consequent, alternate: &**alternate)
        }
        Assignment { operator, target, value } => {
            node!("AssignmentExpression", span, operator: operator.as_str(), left: &**target, right: &**value)
        }
        Sequence(operands) => node!("SequenceExpression", span, expressions: Item::list(operands)),
        Yield(operand) => node!("YieldExpression", span, delegate: false, argument: operand.as_deref()),
        YieldStar(operand) => node!("YieldExpression", span, delegate: true, argument: &**operand),
        Await(operand) => node!("AwaitExpression", span, argument: &**operand),
    }
}

pub(super) fn literal<'a>(span: Span, value: impl Into<Item<'a>>) -> Item<'a> {
    node!("Literal", span, value: value.into(), raw: Item::Raw(span))
}

/// A `Property` of an object literal or pattern.
pub(super) fn property<'a>(span: Span, is_method: bool, shorthand: bool, key: &'a PropertyName) -> Item<'a> {
    node!("Property", span, method: is_method, shorthand: shorthand, computed: is_computed(key), key: key)
}

pub(super) fn is_computed(key: &PropertyName) -> bool {
    matches!(key, PropertyName::Computed(_))
}

fn member<'a>(span: Span, object: Item<'a>, property: &'a MemberProperty, optional: bool) -> Item<'a> {
    let (property, computed) = match property {
        MemberProperty::Named(name) => (name.into(), false),
        MemberProperty::Private(name) => (private_identifier(name), false),
        MemberProperty::Computed(key) => (Item::Expression(key), true),
    };
    node!("MemberExpression", span, object: object, property: property, computed: computed, optional: optional)
}

fn template(template: &Template) -> Item<'_> {
    let quasis = template.strings.iter().enumerate().map(|(index, string)| {
        let value = Item::Record(vec![("raw", (&string.raw).into()), ("cooked", string.cooked.as_ref().into())]);
        node!("TemplateElement", string.span, value: value, tail: index == template.substitutions.len())
    });
    node!("TemplateLiteral", template.span,
        expressions: Item::list(&template.substitutions), quasis: Item::list(quasis))
}

fn property_definition(definition: &PropertyDefinition) -> Item<'_> {
    match definition {
        PropertyDefinition::Shorthand(name) => {
            node!("Property", name.span,
                method: false, shorthand: true, computed: false, key: name, value: name, kind: "init")
        }
        PropertyDefinition::Value { span, key, value } => {
            property(*span, false, false, key).with("value", value).with("kind", "init")
        }
        PropertyDefinition::Method(method) => {
            property(method.span, method.kind == MethodKind::Method, false, &method.key)
                .with("value", function("FunctionExpression", &method.function))
                .with("kind", method_kind(method.kind, "init"))
        }
        PropertyDefinition::Spread { span, value } => node!("SpreadElement", *span, argument: value),
    }
}

pub(super) fn method_kind(kind: MethodKind, ordinary: &'static str) -> &'static str {
    match kind {
        MethodKind::Method => ordinary,
        MethodKind::Getter => "get",
        MethodKind::Setter => "set",
    }
}

items! {
    &'a PropertyDefinition => property_definition,
    &'a PropertyName => |key| match key {
        PropertyName::Identifier(name) => name.into(),
        PropertyName::Private(name) => private_identifier(name),
        PropertyName::Literal(expression) | PropertyName::Computed(expression) => Item::Expression(expression),
    },
    &'a Argument => |Argument { spread, value }| match *spread {
        Some(start) => node!("SpreadElement", Span { start, ..value.span }, argument: value),
        None => value.into(),
    },
}
