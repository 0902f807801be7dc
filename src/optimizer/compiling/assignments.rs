//! Computing with a binding's own register, with no copy out of it or into it.

use super::names::{Place, PlacedName, own_this, place_of};
use crate::ground::syntax::tree::{
    AssignmentOperator, Expression, ExpressionKind as Kind, MemberProperty, Pattern, PropertyName,
};
use crate::model::bytecode::Register;
use crate::model::compiler::vocabulary::Access;
use crate::model::compiler::{Compiler, Naming, Reference};
use crate::model::types::Name;

/// A register that already holds the value of `expression`, and will until the source up to `needed_until` has run.
pub(crate) fn register_holding(
    compiler: &Compiler<'_>,
    expression: &Expression,
    needed_until: u32,
) -> Option<Register> {
    match &expression.without_parentheses().kind {
        Kind::This => own_this(compiler),
        Kind::Identifier(identifier) => {
            let Place::Register(register) = place_of(compiler, &identifier.name, Access::Read)? else { return None };
            let end = identifier.span.end;
            (needed_until <= end || !is_assigned_between(compiler, &identifier.name, end, needed_until))
                .then_some(register)
        }
        _ => None,
    }
}

/// An assignment to a binding that lives in a register. `to` gets the value of the whole, if that is wanted.
pub(crate) fn assign_in_place(
    compiler: &mut Compiler<'_>,
    reference: &Reference,
    operator: AssignmentOperator,
    target: &Pattern,
    value: &Expression,
    to: Option<Register>,
) -> Option<()> {
    let Reference::Placed(PlacedName { place: Place::Register(binding), name, .. }) = reference else { return None };
    match operator {
        AssignmentOperator::Assign if Naming::after(target, value).is_none() => {
            expression_into_binding(compiler, value, *binding)
        }
        AssignmentOperator::Binary(operator)
            if !is_assigned_between(compiler, name, value.span.start, value.span.end) =>
        {
            compiler.apply_operator(operator, *binding, value, target.span().start, *binding);
        }
        _ => return None,
    }
    to.inspect(|&to| compiler.copy(to, *binding));
    Some(())
}

/// Whether the source assigns to the binding of `name` between two offsets.
fn is_assigned_between(compiler: &Compiler<'_>, name: &Name, start: u32, end: u32) -> bool {
    let binding = compiler.analysis[compiler.analysis.look_up(compiler.scope, name).scope].bindings.get(name);
    let writes = binding.map_or(&[][..], |binding| &binding.writes);
    writes.get(writes.partition_point(|&at| at < start)).is_some_and(|&at| at < end)
}

/// Evaluates `expression` into a binding's register, which keeps its old value until the last moment.
fn expression_into_binding(compiler: &mut Compiler<'_>, expression: &Expression, binding: Register) {
    compiler.with_temporaries(|compiler| {
        let inner = expression.without_parentheses();
        match &inner.kind {
            Kind::Binary { .. } => {
                let spare = compiler.temporary();
                compiler.binary(inner, spare, binding);
            }
            Kind::Member { property: MemberProperty::Named(_) | MemberProperty::Computed(_), .. } => {
                let reference = compiler.reference(inner, Access::Read, inner.span.end);
                compiler.get_value(&reference, binding);
            }
            Kind::Identifier(_) | Kind::Null | Kind::Boolean(_) | Kind::Number(_) | Kind::String(_) => {
                compiler.expression(inner, binding)
            }
            _ => {
                let value = compiler.value(inner);
                compiler.copy(binding, value);
            }
        }
    });
}

/// GetV in a pattern reads as `object.name` does, which has a cache.
pub(crate) fn cached_property(
    _: &Compiler<'_>,
    object: Register,
    key: &PropertyName,
    offset: u32,
) -> Option<Reference> {
    Some(Reference::Named { object, name: Compiler::plain_name(key)?, offset })
}
