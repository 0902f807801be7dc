//! Functions and classes.

use super::expressions::{is_computed, method_kind};
use super::patterns::with_rest;
use super::{Item, node};
use crate::ground::syntax::tree::{Class, ClassElement, ClassElementKind, Function, FunctionBody, FunctionKind};

pub(super) fn function<'a>(kind: &'static str, function: &'a Function) -> Item<'a> {
    let body = match &function.body {
        FunctionBody::Block(block) => node!("BlockStatement", block.span, body: Item::Body(&block.body)),
        FunctionBody::Expression(value) => value.into(),
    };
    node!(kind, function.span,
        id: function.name.as_ref(),
        expression: matches!(function.body, FunctionBody::Expression(_)),
        generator: matches!(function.kind, FunctionKind::Generator | FunctionKind::AsyncGenerator),
        async: matches!(function.kind, FunctionKind::Async | FunctionKind::AsyncGenerator),
        params: with_rest(&function.parameters.elements, &function.parameters.rest),
        body: body)
}

pub(super) fn class<'a>(kind: &'static str, class: &'a Class) -> Item<'a> {
    let body = node!("ClassBody", class.body_span, body: Item::list(class.elements.iter().map(class_element)));
    node!(kind, class.span, id: class.name.as_ref(), superClass: class.heritage.as_ref(), body: body)
}

fn class_element(element: &ClassElement) -> Item<'_> {
    let member = |kind, key| node!(kind, element.span, static: element.is_static, computed: is_computed(key), key: key);
    let (method, kind) = match &element.kind {
        ClassElementKind::Constructor(method) => (method, "constructor"),
        ClassElementKind::Method(method) => (method, method_kind(method.kind, "method")),
        ClassElementKind::Field { key, initializer } => {
            return member("PropertyDefinition", key).with("value", initializer.as_ref());
        }
        ClassElementKind::StaticBlock(body) => return node!("StaticBlock", element.span, body: Item::list(body)),
    };
    member("MethodDefinition", &method.key)
        .with("kind", kind)
        .with("value", function("FunctionExpression", &method.function))
}
