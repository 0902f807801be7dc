//! The names that an `import` can take from CommonJS. Node finds them in the text before it runs, by a few fixed
//! patterns and with no regard for scopes or branches.

use rustc_hash::FxHashMap;

use crate::ground::syntax::tree::{
    Argument, AssignmentOperator, BinaryOperator, Expression, ExpressionKind, Function, FunctionBody, MemberProperty,
    MethodKind, Pattern, PropertyDefinition, PropertyName, Span, Statement, StatementKind,
};
use crate::hosts::Parsed;
use crate::hosts::search::{Node, search};
use crate::model::types::{JsString, Name};

#[derive(Default)]
pub(super) struct Exports {
    pub(super) names: Vec<Name>,
    /// The specifiers of the modules whose names it has too.
    pub(super) passed_on: Vec<JsString>,
}

struct Finding<'a> {
    text: &'a str,
    exports: Exports,
    /// The top-level variables that start as the result of a `require`.
    required: FxHashMap<&'a Name, &'a JsString>,
}

impl Exports {
    pub(super) fn of(program: &Parsed) -> Exports {
        let required = program.tree().body.iter().filter_map(required_variable).collect();
        let mut finding = Finding { text: program.source().text(), exports: Exports::default(), required };
        let visit = |node, ()| {
            if let Node::Expression(expression) = node {
                finding.note(expression);
            }
        };
        search(program, &["export"], || (), visit);
        finding.exports
    }
}

impl Finding<'_> {
    fn note(&mut self, expression: &Expression) {
        use BinaryOperator::{LooselyEqual, StrictlyEqual};
        match &expression.kind {
            ExpressionKind::Assignment { operator: AssignmentOperator::Assign, target, value } => match &**target {
                Pattern::Expression(target) if is_member(target, "module", "exports") => self.note_whole(value),
                Pattern::Expression(target) => self.note_property(target),
                _ => {}
            },
            // Node looks no further than the first `=`.
            ExpressionKind::Binary { operator: LooselyEqual | StrictlyEqual, left, .. } => self.note_property(left),
            ExpressionKind::Call { callee, arguments, .. } => self.note_call(callee, arguments),
            _ => {}
        }
    }

    /// `exports.name` or `module.exports["name"]`
    fn note_property(&mut self, target: &Expression) {
        let own = member(target).filter(|(object, _)| is_exports(object));
        self.exports.names.extend(own.map(|(_, name)| name));
    }

    /// `module.exports = value`
    fn note_whole(&mut self, value: &Expression) {
        self.exports.passed_on.clear();
        let start = std::iter::successors(Some(value), |value| match &value.kind {
            ExpressionKind::Member { object: first, .. } | ExpressionKind::Call { callee: first, .. } => Some(first),
            _ => None,
        });
        self.exports.passed_on.extend(start.filter_map(required).next().cloned());
        if let ExpressionKind::Object(properties) = &value.kind {
            properties.iter().all(|property| self.note_in_literal(property));
        }
    }

    /// Answers whether Node reads on, which it does only after a lone word or a `...require()`.
    fn note_in_literal(&mut self, property: &PropertyDefinition) -> bool {
        let text = self.text;
        let first_word = |span: Span| {
            let text = &text[span.range()];
            let word = text.split(|it: char| !it.is_alphanumeric() && !matches!(it, '_' | '$')).next()?;
            word.starts_with(|it: char| !it.is_ascii_digit()).then_some((word, word.len() == text.len()))
        };
        match property {
            PropertyDefinition::Shorthand(identifier) => self.exports.names.push(identifier.name.clone()),
            PropertyDefinition::Value { key, value, .. } => {
                let Some((name, (_, is_alone))) = key_name(key).zip(first_word(value.span)) else { return false };
                self.exports.names.push(name);
                return is_alone;
            }
            PropertyDefinition::Method(method) => {
                let word = first_word(method.span).filter(|_| method.kind != MethodKind::Getter);
                self.exports.names.extend(word.map(|(word, _)| Name::from(word)));
                return false;
            }
            PropertyDefinition::Spread { value, .. } => match required(value) {
                Some(specifier) => self.exports.passed_on.push(specifier.clone()),
                None => return first_word(value.span).is_some_and(|(_, is_alone)| is_alone),
            },
        }
        true
    }

    fn note_call(&mut self, callee: &Expression, arguments: &[Argument]) {
        let Some(first) = arguments.first().map(|argument| &argument.value) else { return };
        let (object, function) = match (&callee.kind, member(callee)) {
            (ExpressionKind::Identifier(function), _) => (None, function.name.clone()),
            (_, Some((object, function))) => (Some(object), function),
            _ => return,
        };
        if function == "__export" || function == "__exportStar" {
            // TypeScript's `export *`.
            self.exports.passed_on.extend(required(first).cloned());
        } else if function == "forEach" && self.text[first.span.range()].contains("exports") {
            // Babel's, which is `Object.keys(_required).forEach(function (key) { ... exports[key] ... })`.
            if let Some(ExpressionKind::Call { callee, arguments, .. }) = object.map(|object| &object.kind)
                && let [Argument { value: Expression { kind: ExpressionKind::Identifier(it), .. }, .. }] = &**arguments
                && is_member(callee, "Object", "keys")
            {
                self.exports.passed_on.extend(self.required.get(&it.name).copied().cloned());
            }
        } else if let [_, name, descriptor] = arguments
            && let ExpressionKind::String(name) = &name.value.kind
            && is_member(callee, "Object", "defineProperty")
            && is_exports(first)
            && is_plain_descriptor(&descriptor.value)
        {
            self.exports.names.push(name.into());
        }
    }
}

/// `var name = require("specifier")`, perhaps through Babel's `_interopRequireWildcard`.
fn required_variable(statement: &Statement) -> Option<(&Name, &JsString)> {
    let StatementKind::Variables(variables) = &statement.kind else { return None };
    let declarator = variables.declarators.first()?;
    let (Pattern::Identifier(variable), Some(value)) = (&declarator.target, &declarator.initializer) else {
        return None;
    };
    Some((&variable.name, required(only_argument(value, "_interopRequireWildcard").unwrap_or(value))?))
}

fn required(expression: &Expression) -> Option<&JsString> {
    if let ExpressionKind::String(specifier) = &only_argument(expression, "require")?.kind {
        Some(specifier)
    } else {
        None
    }
}

fn only_argument<'a>(call: &'a Expression, function: &str) -> Option<&'a Expression> {
    match &call.kind {
        ExpressionKind::Call { callee, arguments, .. } if arguments.len() == 1 && is_name(callee, function) => {
            Some(&arguments[0].value)
        }
        _ => None,
    }
}

/// After any `enumerable: true`, a `value`, or a lone getter that only returns a name or a property of one.
fn is_plain_descriptor(descriptor: &Expression) -> bool {
    let ExpressionKind::Object(properties) = &descriptor.kind else { return false };
    let is = |key: &PropertyName, word: &str| matches!(key, PropertyName::Identifier(key) if key.name == word);
    let rest = match &properties[..] {
        [PropertyDefinition::Value { key, value, .. }, rest @ ..]
            if is(key, "enumerable") && matches!(value.kind, ExpressionKind::Boolean(true)) =>
        {
            rest
        }
        all => all,
    };
    match rest {
        [PropertyDefinition::Value { key, .. }, ..] if is(key, "value") => true,
        [PropertyDefinition::Value { key, value, .. }] if is(key, "get") => {
            matches!(&value.kind, ExpressionKind::Function(getter) if is_plain_getter(getter))
        }
        [PropertyDefinition::Method(method)] => is(&method.key, "get") && is_plain_getter(&method.function),
        _ => false,
    }
}

fn is_plain_getter(getter: &Function) -> bool {
    let FunctionBody::Block(block) = &getter.body else { return false };
    let [Statement { kind: StatementKind::Return(Some(value)), .. }] = &block.body[..] else { return false };
    let start = member(value).map_or(value, |(object, _)| object);
    !getter.is_arrow && matches!(start.kind, ExpressionKind::Identifier(_) | ExpressionKind::This)
}

fn key_name(key: &PropertyName) -> Option<Name> {
    match key {
        PropertyName::Identifier(key) => Some(key.name.clone()),
        PropertyName::Literal(key) if let ExpressionKind::String(key) = &key.kind => Some(key.into()),
        _ => None,
    }
}

/// The two parts of `object.name` or `object["name"]`.
fn member(expression: &Expression) -> Option<(&Expression, Name)> {
    let ExpressionKind::Member { object, property, optional: false } = &expression.kind else { return None };
    match property {
        MemberProperty::Named(property) => Some((object, property.name.clone())),
        MemberProperty::Computed(key) if let ExpressionKind::String(key) = &key.kind => Some((object, key.into())),
        _ => None,
    }
}

fn is_name(expression: &Expression, name: &str) -> bool {
    matches!(&expression.kind, ExpressionKind::Identifier(identifier) if identifier.name == name)
}

fn is_member(expression: &Expression, object: &str, property: &str) -> bool {
    member(expression).is_some_and(|(its_object, its_property)| is_name(its_object, object) && its_property == property)
}

fn is_exports(expression: &Expression) -> bool {
    is_name(expression, "exports") || is_member(expression, "module", "exports")
}
