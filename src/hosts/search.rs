//! Visiting the parts of a syntax tree whose text has one of a few words. The rest costs only a search of the text.

use memchr::memmem;

use super::Parsed;
use crate::ground::syntax::tree::{
    Argument, Catch, Class, ClassElementKind, Element, Export, Expression, ExpressionKind, ForHead, ForInitializer,
    Function, FunctionBody, Identifier, MemberProperty, Method, Pattern, PropertyDefinition, PropertyName, Span,
    Statement, StatementKind,
};

#[derive(Clone, Copy)]
pub(super) enum Node<'a> {
    Statement(&'a Statement),
    /// The statements of a block, of a part of a `try` or of a static block.
    Block(Span, &'a [Statement]),
    Catch(&'a Catch),
    Expression(&'a Expression),
    Pattern(&'a Pattern),
    Function(&'a Function),
    Class(&'a Class),
    /// A name that is used or bound, and so not that of a property or a label.
    Name(&'a Identifier),
}

/// Visits in source order. What `visit` gives for a node, it gets with each of that node's children.
pub(super) fn search<'a, S: Copy>(
    program: &'a Parsed,
    words: &[&str],
    outermost: impl FnOnce() -> S,
    mut visit: impl FnMut(Node<'a>, S) -> S,
) {
    let text = program.source().text().as_bytes();
    let mut offsets: Vec<_> = words.iter().flat_map(|word| memmem::find_iter(text, word)).collect();
    if offsets.is_empty() {
        return;
    }
    offsets.sort_unstable();
    let has_word = |node: &Node<'_>| {
        let range = node.span().range();
        offsets.get(offsets.partition_point(|&offset| offset < range.start)).is_some_and(|&offset| offset < range.end)
    };
    let (mut children, mut unvisited, mut inherited) = (Children::default(), Vec::new(), outermost());
    children.statements(&program.tree().body);
    loop {
        unvisited.extend(children.0.drain(..).rev().filter(has_word).map(|child| (child, inherited)));
        let Some((node, from_parent)) = unvisited.pop() else { return };
        inherited = visit(node, from_parent);
        children.of(node);
    }
}

impl Node<'_> {
    fn span(self) -> Span {
        match self {
            Node::Statement(Statement { span, .. })
            | Node::Catch(Catch { span, .. })
            | Node::Expression(Expression { span, .. })
            | Node::Function(Function { span, .. })
            | Node::Class(Class { span, .. })
            | Node::Name(Identifier { span, .. }) => *span,
            Node::Block(span, _) => span,
            Node::Pattern(pattern) => pattern.span(),
        }
    }
}

#[derive(Default)]
struct Children<'a>(Vec<Node<'a>>);

impl<'a> Children<'a> {
    fn of(&mut self, node: Node<'a>) {
        match node {
            Node::Statement(statement) => self.of_statement(statement),
            Node::Block(_, body) => self.statements(body),
            Node::Catch(catch) => {
                self.0.extend(catch.parameter.iter().map(Node::Pattern));
                self.0.push(Node::Block(catch.body.span, &catch.body.body));
            }
            Node::Expression(expression) => self.of_expression(expression),
            Node::Pattern(pattern) => self.of_pattern(pattern),
            Node::Function(Function { parameters, body, .. }) => {
                self.elements(&parameters.elements);
                self.0.extend(parameters.rest.iter().map(|rest| Node::Pattern(&rest.target)));
                match body {
                    FunctionBody::Block(block) => self.0.push(Node::Block(block.span, &block.body)),
                    FunctionBody::Expression(value) => self.expressions([value]),
                }
            }
            Node::Class(class) => self.of_class(class),
            Node::Name(_) => {}
        }
    }

    fn statements(&mut self, statements: impl IntoIterator<Item = &'a Statement>) {
        self.0.extend(statements.into_iter().map(Node::Statement));
    }

    fn expressions(&mut self, expressions: impl IntoIterator<Item = &'a Expression>) {
        self.0.extend(expressions.into_iter().map(Node::Expression));
    }

    fn arguments(&mut self, arguments: impl IntoIterator<Item = &'a Argument>) {
        self.expressions(arguments.into_iter().map(|argument| &argument.value));
    }

    fn elements(&mut self, elements: impl IntoIterator<Item = &'a Element>) {
        for element in elements {
            self.0.push(Node::Pattern(&element.target));
            self.expressions(&element.initializer);
        }
    }

    fn key(&mut self, key: &'a PropertyName) {
        if let PropertyName::Computed(key) = key {
            self.expressions([&**key]);
        }
    }

    fn member(&mut self, property: &'a MemberProperty) {
        if let MemberProperty::Computed(key) = property {
            self.expressions([&**key]);
        }
    }

    fn method(&mut self, method: &'a Method) {
        self.key(&method.key);
        self.0.push(Node::Function(&method.function));
    }

    fn of_statement(&mut self, statement: &'a Statement) {
        use StatementKind as Kind;
        match &statement.kind {
            Kind::Block(block) => self.0.push(Node::Block(block.span, &block.body)),
            Kind::Variables(variables) => self.elements(&variables.declarators),
            Kind::Function(function) => self.0.push(Node::Function(function)),
            Kind::Class(class) => self.0.push(Node::Class(class)),
            Kind::Expression(value) | Kind::Throw(value) | Kind::Return(Some(value)) => self.expressions([value]),
            Kind::If { test, consequent, alternate } => {
                self.expressions([&**test]);
                self.statements([&**consequent].into_iter().chain(alternate.as_deref()));
            }
            Kind::DoWhile { body, test } => self.0.extend([Node::Statement(body), Node::Expression(test)]),
            Kind::While { test: head, body } | Kind::With { object: head, body } => {
                self.0.extend([Node::Expression(head), Node::Statement(body)]);
            }
            Kind::For(node) => {
                match &node.initializer {
                    Some(ForInitializer::Variables(variables)) => self.elements(&variables.declarators),
                    Some(ForInitializer::Expression(value)) => self.expressions([value]),
                    None => {}
                }
                self.expressions(node.test.iter().chain(&node.update));
                self.statements([&node.body]);
            }
            Kind::ForInOf(node) => {
                match &node.head {
                    ForHead::Variables(variables) => self.elements(&variables.declarators),
                    ForHead::Target(target) => self.0.push(Node::Pattern(target)),
                }
                self.0.extend([Node::Expression(&node.subject), Node::Statement(&node.body)]);
            }
            Kind::Switch(switch) => {
                self.expressions([&switch.discriminant]);
                for case in &switch.cases {
                    self.expressions(&case.test);
                    self.statements(&case.body);
                }
            }
            Kind::Labelled { body, .. } => self.statements([&**body]),
            Kind::Try(node) => {
                self.0.push(Node::Block(node.block.span, &node.block.body));
                self.0.extend(node.handler.iter().map(Node::Catch));
                self.0.extend(node.finalizer.iter().map(|block| Node::Block(block.span, &block.body)));
            }
            Kind::Export(export) => match &**export {
                Export::Declaration(declaration) => self.statements([declaration]),
                Export::DefaultFunction(function) => self.0.push(Node::Function(function)),
                Export::DefaultClass(class) => self.0.push(Node::Class(class)),
                Export::DefaultExpression(value) => self.expressions([value]),
                Export::Named { .. } | Export::All { .. } => {}
            },
            Kind::Empty | Kind::Continue(_) | Kind::Break(_) | Kind::Return(None) | Kind::Debugger => {}
            Kind::Import(_) => {}
        }
    }

    fn of_expression(&mut self, expression: &'a Expression) {
        use ExpressionKind as Kind;
        match &expression.kind {
            Kind::Identifier(name) => self.0.push(Node::Name(name)),
            Kind::Template(template) => self.expressions(&template.substitutions),
            Kind::TaggedTemplate { tag, template } => {
                self.expressions([&**tag].into_iter().chain(&template.substitutions));
            }
            Kind::Array(elements) => self.arguments(elements.iter().flatten()),
            Kind::Object(properties) => properties.iter().for_each(|property| self.property(property)),
            Kind::Function(function) => self.0.push(Node::Function(function)),
            Kind::Class(class) => self.0.push(Node::Class(class)),
            Kind::Parenthesized(only)
            | Kind::OptionalChain(only)
            | Kind::Update { target: only, .. }
            | Kind::Unary { operand: only, .. }
            | Kind::PrivateIn { object: only, .. }
            | Kind::Yield(Some(only))
            | Kind::YieldStar(only)
            | Kind::Await(only) => self.expressions([&**only]),
            Kind::Member { object, property, .. } => {
                self.expressions([&**object]);
                self.member(property);
            }
            Kind::SuperMember(property) => self.member(property),
            Kind::Call { callee, arguments, .. } | Kind::New { callee, arguments } => {
                self.expressions([&**callee]);
                self.arguments(arguments);
            }
            Kind::SuperCall(arguments) => self.arguments(arguments),
            Kind::ImportCall { specifier, options } => {
                self.expressions([&**specifier].into_iter().chain(options.as_deref()));
            }
            Kind::Binary { left, right, .. } | Kind::Logical { left, right, .. } => {
                self.expressions([&**left, &**right]);
            }
            Kind::Conditional { test, consequent, alternate } => {
                self.expressions([&**test, &**consequent, &**alternate]);
            }
            Kind::Assignment { target, value, .. } => self.0.extend([Node::Pattern(target), Node::Expression(value)]),
            Kind::Sequence(values) => self.expressions(values),
            Kind::This | Kind::NewTarget | Kind::ImportMeta | Kind::Yield(None) => {}
            Kind::Null | Kind::Boolean(_) | Kind::Number(_) | Kind::BigInt(_) | Kind::String(_) => {}
            Kind::RegExp { .. } => {}
        }
    }

    fn property(&mut self, property: &'a PropertyDefinition) {
        match property {
            PropertyDefinition::Shorthand(name) => self.0.push(Node::Name(name)),
            PropertyDefinition::Value { key, value, .. } => {
                self.key(key);
                self.expressions([value]);
            }
            PropertyDefinition::Method(method) => self.method(method),
            PropertyDefinition::Spread { value, .. } => self.expressions([value]),
        }
    }

    fn of_pattern(&mut self, pattern: &'a Pattern) {
        let rest = match pattern {
            Pattern::Identifier(name) => return self.0.push(Node::Name(name)),
            Pattern::Expression(target) => return self.expressions([&**target]),
            Pattern::Array(array) => {
                self.elements(array.elements.iter().flatten());
                &array.rest
            }
            Pattern::Object(object) => {
                for property in &object.properties {
                    self.key(&property.key);
                    self.elements([&property.element]);
                }
                &object.rest
            }
        };
        self.0.extend(rest.iter().map(|rest| Node::Pattern(&rest.target)));
    }

    fn of_class(&mut self, class: &'a Class) {
        self.expressions(&class.heritage);
        for element in &class.elements {
            match &element.kind {
                ClassElementKind::Constructor(method) | ClassElementKind::Method(method) => self.method(method),
                ClassElementKind::Field { key, initializer } => {
                    self.key(key);
                    self.expressions(initializer);
                }
                ClassElementKind::StaticBlock(body) => self.0.push(Node::Block(element.span, body)),
            }
        }
    }
}
