//! Classes (15.7).

use super::Builder;
use crate::ground::syntax::error::Result;
use crate::ground::syntax::grammar::Rule;
use crate::ground::syntax::nodes::{Node, Nodes};
use crate::ground::syntax::tree::{Class, ClassElement, ClassElementKind};

impl Builder<'_> {
    pub(super) fn class(&mut self, Node { span, children: mut parts, .. }: Node) -> Result<Box<Class>> {
        let outer_strict = std::mem::replace(&mut self.strict, true);
        let name = parts.eat(Rule::Identifier).map(|name| self.identifier(name)).transpose()?;
        let heritage =
            parts.eat(Rule::ClassHeritage).map(|mut it| self.left_hand_side(&mut it.children)).transpose()?;
        let body = parts.advance();
        let elements = self.list(body.children, Self::class_element)?;
        self.strict = outer_strict;
        Ok(Box::new(Class { span, name, heritage, body_span: body.span, elements }))
    }

    /// <https://tc39.es/ecma262/#sec-static-semantics-classelementkind>
    /// <https://tc39.es/ecma262/#sec-static-semantics-isstatic>
    fn class_element(&mut self, nodes: &mut Nodes) -> Result<ClassElement> {
        let node = nodes.advance();
        let mut parts = node.children;
        let is_static = parts.eat(Rule::Static).is_some();
        let (span, kind) = if let Some(block) = parts.eat(Rule::Block) {
            (node.span, ClassElementKind::StaticBlock(self.statements(block.children)?))
        } else if Self::is_method(parts) {
            match self.method(parts)? {
                method if !is_static && method.key.is("constructor") => {
                    (node.span, ClassElementKind::Constructor(method))
                }
                method => (node.span, ClassElementKind::Method(method)),
            }
        } else {
            let name = parts.advance();
            let key = self.property_name(name)?;
            let initializer =
                parts.eat(Rule::Initializer).map(|mut it| self.assignment(&mut it.children)).transpose()?;
            let last = initializer.as_ref().map_or(name.span, |value| value.span);
            (self.terminated(node, last), ClassElementKind::Field { key, initializer })
        };
        Ok(ClassElement { span, is_static, kind })
    }
}
