//! How operators and keywords are written.

use super::{AssignmentOperator, BinaryOperator, LogicalOperator, UnaryOperator, UpdateOperator, VariableKind};

/// Defines both directions of a table between variants and their text.
macro_rules! spellings {
    ($type:ident { $($variant:ident $text:literal),* $(,)? }) => {
        impl $type {
            /// As written in source text.
            pub fn as_str(self) -> &'static str {
                match self {
                    $($type::$variant => $text,)*
                }
            }

            /// The variant that is written as `text`.
            pub fn from_text(text: &str) -> Option<$type> {
                match text {
                    $($text => Some($type::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

spellings!(UpdateOperator { Increment "++", Decrement "--" });
spellings!(LogicalOperator { And "&&", Or "||", Coalesce "??" });
spellings!(VariableKind { Var "var", Let "let", Const "const", Using "using", AwaitUsing "await using" });
spellings!(UnaryOperator {
    Delete "delete", Void "void", Typeof "typeof", Plus "+", Minus "-", BitwiseNot "~", Not "!",
});
spellings!(BinaryOperator {
    Add "+", Subtract "-", Multiply "*", Divide "/", Remainder "%", Exponentiate "**",
    LeftShift "<<", SignedRightShift ">>", UnsignedRightShift ">>>", BitwiseAnd "&", BitwiseOr "|", BitwiseXor "^",
    Less "<", LessOrEqual "<=", Greater ">", GreaterOrEqual ">=", In "in", Instanceof "instanceof",
    LooselyEqual "==", LooselyUnequal "!=", StrictlyEqual "===", StrictlyUnequal "!==",
});

const ASSIGNMENTS: [&str; 16] =
    ["=", "+=", "-=", "*=", "/=", "%=", "**=", "<<=", ">>=", ">>>=", "&=", "|=", "^=", "&&=", "||=", "??="];

impl AssignmentOperator {
    /// As written in source text. Comparisons have no assignment form, and give `""`.
    pub fn as_str(self) -> &'static str {
        ASSIGNMENTS.into_iter().find(|text| Self::from_text(text) == Some(self)).unwrap_or_default()
    }

    /// The operator that is written as `text`.
    pub fn from_text(text: &str) -> Option<AssignmentOperator> {
        match text.strip_suffix('=').filter(|_| ASSIGNMENTS.contains(&text))? {
            "" => Some(Self::Assign),
            operator => BinaryOperator::from_text(operator)
                .map(Self::Binary)
                .or_else(|| LogicalOperator::from_text(operator).map(Self::Logical)),
        }
    }
}
