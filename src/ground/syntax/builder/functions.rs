//! Functions, arrow functions and methods (15.1 to 15.6, 15.8 and 15.9).

use super::Builder;
use crate::ground::syntax::error::{Result, fail};
use crate::ground::syntax::grammar::Rule;
use crate::ground::syntax::nodes::{Node, Nodes};
use crate::ground::syntax::tree::{
    Block, Element, Function, FunctionBody, FunctionKind, Method, MethodKind, Parameters, Pattern,
};

impl Builder<'_> {
    pub(super) fn function(&mut self, Node { span, children: mut parts, .. }: Node) -> Result<Box<Function>> {
        let kind = function_kind(&mut parts);
        let name = parts.eat(Rule::Identifier).map(|name| self.identifier(name)).transpose()?;
        let function = self.parameters_and_body(kind, parts.advance(), parts)?;
        Ok(Box::new(Function { span, name, ..function }))
    }

    pub(super) fn arrow_function(&mut self, nodes: &mut Nodes) -> Result<Box<Function>> {
        let start = nodes.peek().span;
        let kind = function_kind(nodes);
        let function = self.parameters_and_body(kind, nodes.advance(), nodes.advance().children)?;
        Ok(Box::new(Function { span: start.to(function.span), is_arrow: true, ..function }))
    }

    /// Whether the parts of a property or a class element are those of a method.
    pub(super) fn is_method(parts: Nodes) -> bool {
        matches!(parts.rule(), Rule::Accessor | Rule::Async | Rule::Star)
            || parts.rest().rule() == Rule::FormalParameters
    }

    pub(super) fn method(&mut self, mut parts: Nodes) -> Result<Method> {
        let start = parts.peek().span;
        let kind = match parts.eat(Rule::Accessor).map(|word| self.text(word.span)) {
            Some("get") => MethodKind::Getter,
            Some(_) => MethodKind::Setter,
            None => MethodKind::Method,
        };
        let function_kind = function_kind(&mut parts);
        let key = self.property_name(parts.advance())?;
        let list = parts.advance();
        let function = Box::new(self.parameters_and_body(function_kind, list, parts)?);
        if kind == MethodKind::Setter {
            self.reject_trailing_comma(list, &function.parameters)?;
        }
        Ok(Method { span: start.to(function.span), kind, key, function })
    }

    /// PropertySetParameterList, unlike other parameter lists, cannot end with a comma.
    fn reject_trailing_comma(&self, list: Node, parameters: &Parameters) -> Result<()> {
        match (list.children.iter().last(), &parameters.elements[..]) {
            (Some(comma), [_]) if comma.rule == Rule::Comma => {
                fail(comma.span, "a setter's parameter cannot have a comma after it")
            }
            _ => Ok(()),
        }
    }

    /// <https://tc39.es/ecma262/#sec-isstrict>
    fn parameters_and_body(&mut self, kind: FunctionKind, head: Node, mut body: Nodes) -> Result<Function> {
        // The body comes first, since its "use strict" also governs the functions in the parameters.
        let outer_strict = self.strict;
        let (last, body) = match body.eat(Rule::Block) {
            Some(Node { span, children, .. }) => {
                (span, FunctionBody::Block(Block { span, body: self.statements_with_prologue(children)? }))
            }
            None => self.assignment(&mut body).map(|value| (value.span, FunctionBody::Expression(value)))?,
        };
        let parameters = self.parameters(head)?;
        let strict = std::mem::replace(&mut self.strict, outer_strict);
        Ok(Function { span: head.span.to(last), name: None, kind, is_arrow: false, strict, parameters, body })
    }

    /// Takes a parameter list, either of the covers of one, or a lone name.
    fn parameters(&mut self, head: Node) -> Result<Parameters> {
        let mut elements = Vec::new();
        if head.rule == Rule::Identifier {
            let target = Pattern::Identifier(self.identifier(head)?);
            elements.push(Element { span: head.span, target, initializer: None });
        }
        let mut nodes = head.children;
        while !matches!(nodes.rule(), Rule::EOI | Rule::Spread | Rule::RestParameter) {
            elements.push(self.element(&mut nodes)?);
            nodes.eat(Rule::Comma);
        }
        Ok(Parameters { elements, rest: self.rest(&mut nodes)? })
    }
}

fn function_kind(parts: &mut Nodes) -> FunctionKind {
    match (parts.eat(Rule::Async), parts.eat(Rule::Star)) {
        (None, None) => FunctionKind::Normal,
        (None, Some(_)) => FunctionKind::Generator,
        (Some(_), None) => FunctionKind::Async,
        (Some(_), Some(_)) => FunctionKind::AsyncGenerator,
    }
}
