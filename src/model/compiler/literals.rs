//! Array, object, template and regular expression literals (13.2).

use super::Compiler;
use super::functions::Naming;
use crate::ground::syntax::tree::{Argument, Expression, ExpressionKind, PropertyDefinition, PropertyName, Template};
use crate::model::bytecode::{Count, Gathering, Instruction, Register};
use crate::model::door::shortcut;
use crate::model::types::{JsString, Name, PropertyKey, number};

/// How many of an array's first elements are gathered in registers before it is made.
const MAX_GATHERED: usize = 32;

impl Compiler<'_> {
    /// Also makes the list of a call that spreads its arguments.
    ///
    /// <https://tc39.es/ecma262/#sec-array-initializer-runtime-semantics-evaluation>
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-arrayaccumulation>
    #[doc(alias = "ArrayAccumulation")]
    pub(super) fn array_literal<'a>(
        &mut self,
        elements: impl Iterator<Item = Option<&'a Argument>>,
        kind: Gathering,
        array: Register,
    ) {
        let mut elements = elements.peekable();
        self.with_temporaries(|this| {
            let (first, mut count) = (this.mark().register, 0);
            while let Some(Some(element)) =
                elements.next_if(|it| count < MAX_GATHERED && it.is_some_and(|it| it.spread.is_none()))
            {
                this.value(&element.value);
                count += 1;
            }
            this.emit(Instruction::NewArray { to: array, first, count: Count(count as u16), kind });
        });
        for element in elements {
            self.with_temporaries(|this| {
                let value = element.map(|it| this.operand(&it.value, 0));
                if let (Some(iterable), Some(Argument { spread: Some(offset), value })) = (value, element) {
                    this.quote_next(value.span);
                    return this.at(*offset).emit(Instruction::AppendAll { array, iterable, kind });
                }
                this.emit(Instruction::AppendElement { array, value, kind });
            });
        }
    }

    /// <https://tc39.es/ecma262/#sec-object-initializer-runtime-semantics-evaluation>
    pub(super) fn object_literal(&mut self, properties: &[PropertyDefinition], object: Register) {
        shortcut!(compiling::whole_object(self, properties, object));
        self.emit(Instruction::NewObject { to: object, capacity: Count(properties.len().min(u16::MAX.into()) as u16) });
        for property in properties {
            self.with_temporaries(|this| this.property_definition(property, object));
        }
    }

    /// <https://tc39.es/ecma262/#sec-runtime-semantics-propertydefinitionevaluation>
    #[doc(alias = "PropertyDefinitionEvaluation")]
    fn property_definition(&mut self, definition: &PropertyDefinition, object: Register) {
        match definition {
            PropertyDefinition::Shorthand(identifier) => {
                let expression =
                    Expression { span: identifier.span, kind: ExpressionKind::Identifier(identifier.clone()) };
                let (value, property) = (self.operand(&expression, 0), self.property_site(&identifier.name));
                self.emit(Instruction::DefineProperty { object, property, value });
            }
            PropertyDefinition::Value { key, value, .. } => match Compiler::plain_name(key) {
                Some(name) if name == "__proto__" => {
                    let prototype = self.operand(value, 0);
                    self.emit(Instruction::SetPrototype { object, prototype });
                }
                Some(name) => {
                    let value = self.named_operand(value, Naming::Known(name.clone()));
                    let property = self.property_site(&name);
                    self.emit(Instruction::DefineProperty { object, property, value });
                }
                None => {
                    let key_value = self.temporary();
                    self.property_key(key, key_value);
                    let value = self.named_operand(value, Naming::Computed(key_value));
                    self.emit(Instruction::DefineElement { object, key: key_value, value });
                }
            },
            PropertyDefinition::Method(method) => {
                let (key, function) = self.method_parts(method);
                self.emit(Instruction::DefineMethod { object, key, function, kind: method.kind, enumerable: true });
            }
            PropertyDefinition::Spread { value, .. } => {
                let source = self.operand(value, 0);
                self.emit(Instruction::CopyDataProperties { object, source, excluded: None });
            }
        }
    }

    fn named_operand(&mut self, value: &Expression, naming: Naming) -> Register {
        if !value.is_anonymous_function_definition() {
            return self.operand(value, 0);
        }
        let to = self.temporary();
        self.named_evaluation(value, naming, to);
        to
    }

    /// The text of a key that is not computed.
    pub(super) fn written_name(key: &PropertyName) -> Option<Name> {
        match key {
            PropertyName::Identifier(identifier) | PropertyName::Private(identifier) => Some(identifier.name.clone()),
            PropertyName::Literal(literal) => match &literal.kind {
                ExpressionKind::String(string) => Some(string.into()),
                ExpressionKind::Number(value) => Some((&number::to_string(*value)).into()),
                _ => None,
            },
            PropertyName::Computed(_) => None,
        }
    }

    /// The text of a key that is neither computed nor an array index.
    pub(crate) fn plain_name(key: &PropertyName) -> Option<Name> {
        Compiler::written_name(key).filter(|name| matches!(PropertyKey::from(name), PropertyKey::Name(_)))
    }

    /// Evaluates a key into a register, so that converting it again has no effect.
    pub(super) fn property_key(&mut self, key: &PropertyName, to: Register) {
        match key {
            PropertyName::Identifier(identifier) => self.load(to, identifier.name.clone()),
            PropertyName::Private(identifier) => {
                let name = self.name_index(&identifier.name);
                self.emit(Instruction::ResolvePrivateIdentifier { to, name });
            }
            PropertyName::Literal(literal) => self.expression(literal, to),
            PropertyName::Computed(expression) => {
                self.expression(expression, to);
                self.at(expression.span.start).emit(Instruction::ToPropertyKey { to, key: to, base: None });
            }
        }
    }

    /// <https://tc39.es/ecma262/#sec-template-literals-runtime-semantics-evaluation>
    pub(super) fn template_literal(&mut self, template: &Template, to: Register) {
        let mut strings = template.strings.iter().map(|string| string.cooked.clone().unwrap_or_default());
        self.load(to, Name::from(&strings.next().unwrap_or_default()));
        let spare = self.temporary();
        for (substitution, string) in template.substitutions.iter().zip(strings) {
            let right = self.operand_using(substitution, 0, Some(spare));
            self.at(substitution.span.start).emit(Instruction::Concatenate { to, left: to, right });
            if !string.is_empty() {
                let text = self.constant(string.into());
                self.emit(Instruction::AppendText { to, text });
            }
        }
    }

    /// <https://tc39.es/ecma262/#sec-regular-expression-literals-runtime-semantics-evaluation>
    pub(super) fn regular_expression_literal(&mut self, pattern: &JsString, flags: &JsString, to: Register) {
        let flags_value = self.temporary();
        self.load(to, Name::from(pattern));
        self.load(flags_value, Name::from(flags));
        self.emit(Instruction::RegExpCreate { to, pattern: to, flags: flags_value });
    }
}
