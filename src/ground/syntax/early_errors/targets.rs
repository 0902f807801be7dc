//! What may be assigned to (13.15.1 and 13.15.5.1), and what may be bound (14.3.3).

use super::Checker;
use crate::ground::native_stack::with_room;
use crate::ground::syntax::error::{Result, fail};
use crate::ground::syntax::tree::{Element, Expression, ExpressionKind, Pattern};

/// Whether sloppy code may assign to a call, and fail only when it runs (B.3.9).
#[derive(Clone, Copy, PartialEq)]
pub(super) enum CallTarget {
    Tolerated,
    Invalid,
}

#[derive(Clone, Copy)]
enum Purpose {
    Binding,
    Assignment,
}

impl Checker<'_> {
    pub(super) fn binding_pattern(&mut self, pattern: &Pattern) -> Result<()> {
        self.pattern(pattern, Purpose::Binding)
    }

    pub(super) fn binding_element(&mut self, element: &Element) -> Result<()> {
        self.element(element, Purpose::Binding)
    }

    pub(super) fn assignment_target(&mut self, target: &Pattern, call: CallTarget) -> Result<()> {
        match target {
            Pattern::Expression(expression) => self.simple_target(expression, call),
            _ => self.pattern(target, Purpose::Assignment),
        }
    }

    /// <https://tc39.es/ecma262/#sec-static-semantics-assignmenttargettype>
    #[doc(alias = "AssignmentTargetType")]
    pub(super) fn simple_target(&mut self, target: &Expression, call: CallTarget) -> Result<()> {
        let complaint = match &target.without_parentheses().kind {
            ExpressionKind::Identifier(identifier) => return self.written_name(identifier),
            ExpressionKind::Member { .. } | ExpressionKind::SuperMember(_) => return self.expression(target),
            ExpressionKind::Call { .. } if call == CallTarget::Tolerated && !self.context.strict => {
                return self.expression(target);
            }
            ExpressionKind::Call { .. } => "the result of a call cannot be assigned to",
            ExpressionKind::OptionalChain(_) => "an optional chain cannot be assigned to",
            ExpressionKind::Array(_) | ExpressionKind::Object(_) => {
                "a destructuring pattern works only with `=`, and without parentheses of its own"
            }
            _ => "only a variable or a property can be assigned to",
        };
        fail(target.span, complaint)
    }

    fn element(&mut self, element: &Element, purpose: Purpose) -> Result<()> {
        self.pattern(&element.target, purpose)?;
        self.expressions(&element.initializer)
    }

    fn pattern(&mut self, pattern: &Pattern, purpose: Purpose) -> Result<()> {
        match (pattern, purpose) {
            (Pattern::Identifier(identifier), _) => self.written_name(identifier),
            (Pattern::Expression(target), Purpose::Assignment) => self.simple_target(target, CallTarget::Invalid),
            (Pattern::Expression(target), Purpose::Binding) => {
                fail(target.span, "only a name or a destructuring pattern can be declared here")
            }
            (Pattern::Array(array), _) => with_room(|| {
                array.elements.iter().flatten().try_for_each(|element| self.element(element, purpose))?;
                array.rest.iter().try_for_each(|rest| self.pattern(&rest.target, purpose))
            }),
            (Pattern::Object(object), _) => with_room(|| {
                for property in &object.properties {
                    self.public_key(&property.key)?;
                    self.element(&property.element, purpose)?;
                }
                object.rest.iter().try_for_each(|rest| self.pattern(&rest.target, purpose))
            }),
        }
    }
}
