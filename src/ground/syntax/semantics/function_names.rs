//! Function name inference (8.4).

use crate::ground::syntax::tree::{Expression, ExpressionKind};

impl Expression {
    /// Whether this is a function or class that takes its name from where it stands.
    ///
    /// <https://tc39.es/ecma262/#sec-isanonymousfunctiondefinition>
    /// <https://tc39.es/ecma262/#sec-static-semantics-hasname>
    /// <https://tc39.es/ecma262/#sec-static-semantics-isfunctiondefinition>
    #[doc(alias = "IsAnonymousFunctionDefinition")]
    pub fn is_anonymous_function_definition(&self) -> bool {
        match &self.without_parentheses().kind {
            ExpressionKind::Function(function) => function.name.is_none(),
            ExpressionKind::Class(class) => class.name.is_none(),
            _ => false,
        }
    }

    /// What stands inside any number of parentheses.
    pub fn without_parentheses(&self) -> &Expression {
        let mut expression = self;
        while let ExpressionKind::Parenthesized(inner) = &expression.kind {
            expression = inner;
        }
        expression
    }
}
