//! Imports and exports (16.2.2 and 16.2.3).

use super::{Class, Expression, Function, Identifier, Span, Statement};
use crate::ground::text::{JsString, Name};

/// A module specifier with its `with { ... }` clause.
#[derive(Debug)]
pub struct ModuleSpecifier {
    /// Of the string literal alone.
    pub span: Span,
    pub specifier: JsString,
    pub attributes: Vec<ImportAttribute>,
}

#[derive(Debug)]
pub struct ImportAttribute {
    pub key: ModuleName,
    pub value: JsString,
    pub value_span: Span,
}

/// A name that may be written as an identifier or as a string.
#[derive(Clone, Debug)]
pub struct ModuleName {
    pub span: Span,
    pub name: Name,
    pub quoted: bool,
}

#[derive(Debug)]
#[non_exhaustive]
pub struct Import {
    pub specifiers: Vec<ImportSpecifier>,
    pub from: ModuleSpecifier,
}

#[derive(Debug)]
pub struct ImportSpecifier {
    pub span: Span,
    pub imported: Imported,
    pub local: Identifier,
}

#[derive(Debug)]
pub enum Imported {
    Default,
    Namespace,
    Named(ModuleName),
}

#[derive(Debug)]
#[non_exhaustive]
pub enum Export {
    /// `export var`, `let`, `const`, `function` or `class`.
    Declaration(Statement),
    Named {
        specifiers: Vec<ExportSpecifier>,
        from: Option<ModuleSpecifier>,
    },
    All {
        exported: Option<ModuleName>,
        from: ModuleSpecifier,
    },
    DefaultFunction(Box<Function>),
    DefaultClass(Box<Class>),
    DefaultExpression(Expression),
}

#[derive(Debug)]
pub struct ExportSpecifier {
    pub span: Span,
    pub local: ModuleName,
    pub exported: ModuleName,
}
