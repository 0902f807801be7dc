//! What the grammar calls each kind of expression.

use super::{BinaryOperator, Expression, ExpressionKind as Kind, FunctionKind, LogicalOperator};

impl Expression {
    /// The name of its production, such as `AdditiveExpression`.
    pub fn production_name(&self) -> &'static str {
        match &self.kind {
            Kind::This => "PrimaryExpression",
            Kind::Identifier(_) => "IdentifierReference",
            Kind::Null | Kind::Boolean(_) | Kind::Number(_) | Kind::BigInt(_) | Kind::String(_) => "Literal",
            Kind::RegExp { .. } => "RegularExpressionLiteral",
            Kind::Template(_) => "TemplateLiteral",
            Kind::Array(_) => "ArrayLiteral",
            Kind::Object(_) => "ObjectLiteral",
            Kind::Function(function) => match (function.kind, function.is_arrow) {
                (FunctionKind::Async, true) => "AsyncArrowFunction",
                (_, true) => "ArrowFunction",
                (FunctionKind::Normal, _) => "FunctionExpression",
                (FunctionKind::Generator, _) => "GeneratorExpression",
                (FunctionKind::Async, _) => "AsyncFunctionExpression",
                (FunctionKind::AsyncGenerator, _) => "AsyncGeneratorExpression",
            },
            Kind::Class(_) => "ClassExpression",
            Kind::Parenthesized(_) => "ParenthesizedExpression",
            Kind::Member { .. } | Kind::TaggedTemplate { .. } | Kind::Call { .. } => self.chain_production(),
            Kind::SuperMember(_) => "SuperProperty",
            Kind::SuperCall(_) => "SuperCall",
            Kind::New { .. } => "NewExpression",
            Kind::OptionalChain(_) => "OptionalExpression",
            Kind::NewTarget => "NewTarget",
            Kind::ImportMeta => "ImportMeta",
            Kind::ImportCall { .. } => "ImportCall",
            Kind::Update { .. } => "UpdateExpression",
            Kind::Unary { .. } => "UnaryExpression",
            Kind::Binary { operator, .. } => binary_production(*operator),
            Kind::Logical { operator: LogicalOperator::And, .. } => "LogicalANDExpression",
            Kind::Logical { operator: LogicalOperator::Or, .. } => "LogicalORExpression",
            Kind::Logical { operator: LogicalOperator::Coalesce, .. } => "CoalesceExpression",
            Kind::PrivateIn { .. } => "RelationalExpression",
            Kind::Conditional { .. } => "ConditionalExpression",
            Kind::Assignment { .. } => "AssignmentExpression",
            Kind::Sequence(_) => "Expression",
            Kind::Yield(_) | Kind::YieldStar(_) => "YieldExpression",
            Kind::Await(_) => "AwaitExpression",
        }
    }

    /// A property access belongs to the production of the call or the `?.` that comes before it.
    fn chain_production(&self) -> &'static str {
        let (mut link, mut production) = (self, "MemberExpression");
        loop {
            link = match &link.kind {
                Kind::Member { optional: true, .. } | Kind::Call { optional: true, .. } => return "OptionalExpression",
                Kind::SuperCall(_) | Kind::ImportCall { .. } => return "CallExpression",
                Kind::Member { object: first, .. } | Kind::TaggedTemplate { tag: first, .. } => first,
                Kind::Call { callee, .. } => {
                    production = "CallExpression";
                    callee
                }
                _ => return production,
            };
        }
    }
}

fn binary_production(operator: BinaryOperator) -> &'static str {
    use BinaryOperator::*;
    match operator {
        Exponentiate => "ExponentiationExpression",
        Multiply | Divide | Remainder => "MultiplicativeExpression",
        Add | Subtract => "AdditiveExpression",
        LeftShift | SignedRightShift | UnsignedRightShift => "ShiftExpression",
        Less | LessOrEqual | Greater | GreaterOrEqual | Instanceof | In => "RelationalExpression",
        LooselyEqual | LooselyUnequal | StrictlyEqual | StrictlyUnequal => "EqualityExpression",
        BitwiseAnd => "BitwiseANDExpression",
        BitwiseXor => "BitwiseXORExpression",
        BitwiseOr => "BitwiseORExpression",
    }
}
