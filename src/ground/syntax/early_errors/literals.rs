//! Legacy octal forms, regular expressions and object literals (12.9 and 13.2).

use super::Checker;
use super::functions::Role;
use crate::ground::syntax::error::{Result, SyntaxError, fail};
use crate::ground::syntax::tree::{PropertyDefinition, PropertyName, Span};
use crate::ground::text::JsString;

impl Checker<'_> {
    /// <https://tc39.es/ecma262/#sec-numeric-literals-early-errors>
    pub(super) fn number(&self, span: Span) -> Result<()> {
        if self.context.strict && matches!(self.text.as_bytes()[span.range()], [b'0', b'0'..=b'9', ..]) {
            return fail(span, "a number cannot start with `0` in strict mode code; for octal, write `0o`");
        }
        Ok(())
    }

    /// <https://tc39.es/ecma262/#sec-string-literals-early-errors>
    pub(super) fn string(&self, span: Span) -> Result<()> {
        let mut rest = &self.text.as_bytes()[span.range()];
        while self.context.strict
            && let Some(backslash) = rest.iter().position(|&byte| byte == b'\\')
        {
            if let [b'1'..=b'9', ..] | [b'0', b'0'..=b'9', ..] = rest[backslash + 1..] {
                let start = span.end - (rest.len() - backslash) as u32;
                let message = "octal escapes, `\\8` and `\\9` are not allowed in strict mode code";
                return fail(Span { start, end: start + 2 }, message);
            }
            rest = &rest[backslash + 2..];
        }
        Ok(())
    }

    /// <https://tc39.es/ecma262/#sec-isvalidregularexpressionliteral>
    #[doc(alias = "IsValidRegularExpressionLiteral")]
    pub(super) fn regular_expression(span: Span, pattern: &JsString, flags: &JsString) -> Result<()> {
        crate::ground::regexp::validate(pattern.units(), flags.units())
            .map_err(|error| SyntaxError::new(span, error.to_string()))
    }

    /// <https://tc39.es/ecma262/#sec-object-initializer-static-semantics-early-errors>
    /// <https://tc39.es/ecma262/#sec-static-semantics-propertynamelist>
    pub(super) fn object_literal(&mut self, properties: &[PropertyDefinition]) -> Result<()> {
        let mut has_prototype = false;
        properties.iter().try_for_each(|property| match property {
            PropertyDefinition::Shorthand(identifier) => self.reference(identifier),
            PropertyDefinition::Spread { value, .. } => self.expression(value),
            PropertyDefinition::Value { key, value, .. } => {
                if key.is("__proto__") && std::mem::replace(&mut has_prototype, true) {
                    return fail(key.span(), "an object literal can set `__proto__` only once");
                }
                self.public_key(key)?;
                self.expression(value)
            }
            PropertyDefinition::Method(method) => {
                self.public_key(&method.key)?;
                self.method(method, Role::Method)
            }
        })
    }

    pub(super) fn public_key(&mut self, key: &PropertyName) -> Result<()> {
        match key {
            PropertyName::Identifier(_) => Ok(()),
            PropertyName::Literal(expression) | PropertyName::Computed(expression) => self.expression(expression),
            PropertyName::Private(name) => fail(name.span, "a private name can be a key only in a class body"),
        }
    }
}
