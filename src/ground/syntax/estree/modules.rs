//! Imports and exports.

use super::expressions::literal;
use super::functions::{class, function};
use super::{Item, items, node};
use crate::ground::syntax::tree::{Export, ExportSpecifier, Import, Imported, ModuleName, ModuleSpecifier, Span};

pub(super) fn import(span: Span, import: &Import) -> Item<'_> {
    let specifiers = import.specifiers.iter().map(|specifier| {
        let head = match &specifier.imported {
            Imported::Default => node!("ImportDefaultSpecifier", specifier.span),
            Imported::Namespace => node!("ImportNamespaceSpecifier", specifier.span),
            Imported::Named(name) => node!("ImportSpecifier", specifier.span, imported: name),
        };
        head.with("local", &specifier.local)
    });
    with_source(node!("ImportDeclaration", span, specifiers: Item::list(specifiers)), Some(&import.from))
}

pub(super) fn export(span: Span, export: &Export) -> Item<'_> {
    let default = match export {
        Export::Declaration(statement) => {
            let head =
                node!("ExportNamedDeclaration", span, declaration: statement, specifiers: Item::List(Vec::new()));
            return with_source(head, None);
        }
        Export::Named { specifiers, from } => {
            let head =
                node!("ExportNamedDeclaration", span, declaration: Item::Null, specifiers: Item::list(specifiers));
            return with_source(head, from.as_ref());
        }
        Export::All { exported, from } => {
            return with_source(node!("ExportAllDeclaration", span, exported: exported.as_ref()), Some(from));
        }
        Export::DefaultFunction(definition) => function("FunctionDeclaration", definition),
        Export::DefaultClass(definition) => class("ClassDeclaration", definition),
        Export::DefaultExpression(value) => value.into(),
    };
    node!("ExportDefaultDeclaration", span, declaration: default)
}

fn with_source<'a>(declaration: Item<'a>, from: Option<&'a ModuleSpecifier>) -> Item<'a> {
    let attributes = from.iter().flat_map(|from| &from.attributes).map(|attribute| {
        let value = literal(attribute.value_span, &attribute.value);
        node!("ImportAttribute", attribute.key.span.to(attribute.value_span), key: &attribute.key, value: value)
    });
    declaration
        .with("source", from.map(|from| literal(from.span, &from.specifier)))
        .with("attributes", Item::list(attributes))
}

items! {
    &'a ExportSpecifier => |ExportSpecifier { span, local, exported }| {
        node!("ExportSpecifier", *span, local: local, exported: exported)
    },
    &'a ModuleName => |ModuleName { span, name, quoted }| {
        if *quoted { literal(*span, &**name) } else { node!("Identifier", *span, name: &**name) }
    },
}
