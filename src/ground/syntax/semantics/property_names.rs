//! The keys of properties and class elements (8.6.5).

use crate::ground::syntax::tree::{ExpressionKind, PropertyName, Span};

impl PropertyName {
    /// Whether the key is written out as `name`, with or without quotes.
    ///
    /// <https://tc39.es/ecma262/#sec-static-semantics-propname>
    /// <https://tc39.es/ecma262/#sec-static-semantics-iscomputedpropertykey>
    #[doc(alias = "PropName")]
    pub fn is(&self, name: &str) -> bool {
        match self {
            PropertyName::Identifier(identifier) => identifier.name == name,
            PropertyName::Literal(literal) => {
                matches!(&literal.kind, ExpressionKind::String(string) if *string == name)
            }
            PropertyName::Computed(_) | PropertyName::Private(_) => false,
        }
    }

    /// For a computed key, without its brackets.
    pub fn span(&self) -> Span {
        match self {
            PropertyName::Identifier(identifier) | PropertyName::Private(identifier) => identifier.span,
            PropertyName::Literal(expression) | PropertyName::Computed(expression) => expression.span,
        }
    }
}
