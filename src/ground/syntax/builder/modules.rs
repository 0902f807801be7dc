//! Imports and exports (16.2.2 and 16.2.3).

use super::Builder;
use crate::ground::syntax::error::Result;
use crate::ground::syntax::grammar::Rule;
use crate::ground::syntax::nodes::{Node, Nodes};
use crate::ground::syntax::tree::{
    Export, ExportSpecifier, Import, ImportAttribute, ImportSpecifier, Imported, ModuleName, ModuleSpecifier, Span,
    StatementKind,
};

impl Builder<'_> {
    pub(super) fn import(&mut self, node: Node) -> Result<(Span, StatementKind)> {
        let mut parts = node.children;
        let mut specifiers = Vec::new();
        while !matches!(parts.rule(), Rule::StringLiteral | Rule::EOI) {
            let specifier = parts.advance();
            let imported = match specifier.rule {
                Rule::Identifier => Imported::Default,
                Rule::NameSpaceImport => Imported::Namespace,
                _ => Imported::Named(self.module_name(specifier.children.peek())?),
            };
            let local = self.identifier(specifier.children.iter().last().unwrap_or(specifier))?;
            specifiers.push(ImportSpecifier { span: specifier.span, imported, local });
        }
        let import = Import { specifiers, from: self.module_specifier(parts)? };
        Ok((self.declaration_span(node), StatementKind::Import(Box::new(import))))
    }

    pub(super) fn export(&mut self, node: Node) -> Result<(Span, StatementKind)> {
        let mut parts = node.children;
        let mut span = self.declaration_span(node);
        let first = parts.advance();
        let export = match first.rule {
            Rule::Star => {
                let name = parts.eat(Rule::ExportedNamespace).map(|name| self.module_name(name.children.peek()));
                Export::All { exported: name.transpose()?, from: self.module_specifier(parts)? }
            }
            Rule::NamedExports => Export::Named {
                specifiers: self.list(first.children, Self::export_specifier)?,
                from: (!parts.is_empty()).then(|| self.module_specifier(parts)).transpose()?,
            },
            Rule::Default => match parts.rule() {
                Rule::Function => Export::DefaultFunction(self.function(parts.advance())?),
                Rule::Class => Export::DefaultClass(self.class(parts.advance())?),
                _ => {
                    let value = self.assignment(&mut parts.advance().children)?;
                    span = self.terminated(node, value.span);
                    Export::DefaultExpression(value)
                }
            },
            _ => {
                let declaration = self.statement(first)?;
                span = span.to(declaration.span);
                Export::Declaration(declaration)
            }
        };
        Ok((span, StatementKind::Export(Box::new(export))))
    }

    fn declaration_span(&self, node: Node) -> Span {
        self.terminated(node, node.children.iter().last().unwrap_or(node).span)
    }

    fn export_specifier(&mut self, nodes: &mut Nodes) -> Result<ExportSpecifier> {
        let Node { span, children: mut names, .. } = nodes.advance();
        let local = self.module_name(names.advance())?;
        let exported = if names.is_empty() { local.clone() } else { self.module_name(names.advance())? };
        Ok(ExportSpecifier { span, local, exported })
    }

    fn module_specifier(&mut self, mut parts: Nodes) -> Result<ModuleSpecifier> {
        let literal = parts.advance();
        let attributes = self.list(parts.advance().children, |builder, entries| {
            let (key, value) = (builder.module_name(entries.advance())?, entries.advance());
            Ok(ImportAttribute { key, value: builder.string(value)?, value_span: value.span })
        })?;
        Ok(ModuleSpecifier { span: literal.span, specifier: self.string(literal)?, attributes })
    }

    fn module_name(&self, node: Node) -> Result<ModuleName> {
        let quoted = node.rule == Rule::StringLiteral;
        let name = if quoted { (&self.string(node)?).into() } else { self.identifier(node)?.name };
        Ok(ModuleName { span: node.span, name, quoted })
    }
}
