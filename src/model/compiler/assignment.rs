//! References, and the operators that assign through them (13.4 and 13.15).

use super::Compiler;
use super::announcing::operation;
use super::functions::Naming;
use super::patterns::Binder;
use crate::ground::syntax::tree::{
    AssignmentOperator, Expression, ExpressionKind as Kind, Identifier, MemberProperty, Pattern, UpdateOperator,
};
use crate::model::bytecode::{CertainError, Instruction, Part, ReferenceSlot, Register};
use crate::model::compiler::vocabulary::Access;
use crate::model::door::{PlacedName, ask_optimizer, optimizer_agrees, shortcut, tell_optimizer};
use crate::model::types::Name;

/// Where the parts of a Reference Record are, once its expression has been evaluated.
///
/// `offset` is where a failure is reported.
pub(crate) enum Reference {
    /// A real Reference Record, which ResolveBinding has made.
    Resolved {
        slot: ReferenceSlot,
        offset: u32,
    },
    /// A binding whose place the optimizer knows.
    Placed(PlacedName),
    Named {
        object: Register,
        name: Name,
        offset: u32,
    },
    Keyed {
        object: Register,
        key: Register,
        offset: u32,
    },
    Private {
        object: Register,
        name: Name,
        offset: u32,
    },
    Super {
        parts: Register,
        offset: u32,
    },
    /// A call, after which an error has been thrown (B.3.9).
    Unreachable,
}

impl Compiler<'_> {
    /// Evaluates `target` up to GetValue or PutValue, which may come as late as `needed_until`.
    pub(crate) fn reference(&mut self, target: &Expression, kind: Access, needed_until: u32) -> Reference {
        self.reference_using(target, kind, needed_until, None)
    }

    /// <https://tc39.es/ecma262/#sec-property-accessors-runtime-semantics-evaluation>
    pub(super) fn reference_using(
        &mut self,
        target: &Expression,
        kind: Access,
        needed_until: u32,
        spare: Option<Register>,
    ) -> Reference {
        match &target.without_parentheses().kind {
            Kind::Identifier(identifier) => self.resolve(identifier, kind),
            Kind::Member { object, property, optional } => {
                let object = self.operand_using(object, needed_until, spare);
                if *optional {
                    self.end_chain_if_nullish(object);
                }
                match property {
                    MemberProperty::Named(name) => self.evaluate_property_access_with_identifier_key(object, name),
                    MemberProperty::Private(it) => {
                        Reference::Private { object, name: it.name.clone(), offset: it.span.start }
                    }
                    MemberProperty::Computed(key) => {
                        let reference = self.evaluate_property_access_with_expression_key(object, key, needed_until);
                        if kind == Access::ReadWrite { self.with_converted_key(reference) } else { reference }
                    }
                }
            }
            Kind::SuperMember(property) => self.super_reference(property, kind, target.span.start),
            _ => {
                self.effect(target);
                self.at(target.span.start).emit(Instruction::ThrowError { error: CertainError::AssignmentToCall });
                Reference::Unreachable
            }
        }
    }

    fn evaluate_property_access_with_expression_key(
        &mut self,
        object: Register,
        expression: &Expression,
        needed_until: u32,
    ) -> Reference {
        self.enter_operation(
            operation("EvaluatePropertyAccessWithExpressionKey", "sec-evaluate-property-access-with-expression-key"),
            |this| vec![Part::Value(object), Part::Source(expression.span), Part::of(this.body.strict)],
        );
        let key = self.operand(expression, needed_until);
        self.leave_with(Reference::Keyed { object, key, offset: expression.span.start })
    }

    fn evaluate_property_access_with_identifier_key(&mut self, object: Register, name: &Identifier) -> Reference {
        self.enter_operation(
            operation("EvaluatePropertyAccessWithIdentifierKey", "sec-evaluate-property-access-with-identifier-key"),
            |this| vec![Part::Value(object), Part::Source(name.span), Part::of(this.body.strict)],
        );
        self.leave_with(Reference::Named { object, name: name.name.clone(), offset: name.span.start })
    }

    /// GetValue leaves the converted key in its Reference Record, for PutValue. Here that is a register.
    fn with_converted_key(&mut self, reference: Reference) -> Reference {
        let Reference::Keyed { object, key, offset } = reference else { return reference };
        let to = self.temporary();
        self.emit(Instruction::ToPropertyKey { to, key, base: Some(object) });
        Reference::Keyed { object, key: to, offset }
    }

    pub(super) fn resolve(&mut self, identifier: &Identifier, kind: Access) -> Reference {
        self.note_name(identifier, kind);
        shortcut!(compiling::reference(self, identifier, kind));
        self.resolve_binding(identifier)
    }

    pub(super) fn resolve_binding(&mut self, identifier: &Identifier) -> Reference {
        let (slot, name, strict) = (self.reference_slot(), self.name_index(&identifier.name), self.body.strict);
        self.at(identifier.span.start).emit(Instruction::ResolveBinding { reference: slot, name, strict });
        Reference::Resolved { slot, offset: identifier.span.start }
    }

    /// The register that is the binding itself, which only the optimizer arranges.
    pub(super) fn register_of(&self, reference: &Reference) -> Option<Register> {
        ask_optimizer!(compiling::register_of(self, reference))
    }

    /// <https://tc39.es/ecma262/#sec-super-keyword-runtime-semantics-evaluation>
    fn super_reference(&mut self, property: &MemberProperty, kind: Access, offset: u32) -> Reference {
        self.require_this_environment();
        let parts = self.temporaries(3);
        let (key, base) = (parts + 1, parts + 2);
        self.at(offset).note_this();
        if !optimizer_agrees!(compiling::this(self, parts)) {
            self.emit(Instruction::GetThisBinding { to: parts });
        }
        match property {
            MemberProperty::Named(name) | MemberProperty::Private(name) => self.load(key, name.name.clone()),
            MemberProperty::Computed(expression) => self.expression(expression, key),
        }
        let reference = self.make_super_property_reference(parts, offset);
        if kind == Access::ReadWrite {
            self.emit(Instruction::ToPropertyKey { to: key, key, base: Some(base) });
        }
        reference
    }

    fn make_super_property_reference(&mut self, parts: Register, offset: u32) -> Reference {
        self.at(offset)
            .enter_operation(operation("MakeSuperPropertyReference", "sec-makesuperpropertyreference"), |this| {
                vec![Part::Value(parts), Part::Value(parts + 1), Part::of(this.body.strict)]
            });
        self.emit(Instruction::GetSuperBase { to: parts + 2 });
        self.leave_with(Reference::Super { parts, offset })
    }

    pub(crate) fn get_value(&mut self, reference: &Reference, to: Register) {
        let (instruction, offset) = match *reference {
            Reference::Resolved { slot, offset } => (Instruction::GetValue { to, reference: slot }, offset),
            Reference::Placed(ref placed) => return tell_optimizer!(compiling::get_value(self, placed, to)),
            Reference::Named { object, ref name, offset } => {
                (Instruction::GetProperty { to, object, property: self.property_site(name) }, offset)
            }
            Reference::Keyed { object, key, offset } => (Instruction::GetElement { to, object, key }, offset),
            Reference::Private { object, ref name, offset } => {
                (Instruction::GetPrivate { to, object, private: self.private_site(name) }, offset)
            }
            Reference::Super { parts, offset } => (Instruction::GetSuper { to, parts }, offset),
            Reference::Unreachable => return,
        };
        self.at(offset).emit(instruction);
    }

    pub(super) fn put_value(&mut self, reference: &Reference, value: Register) {
        let strict = self.body.strict;
        let (instruction, offset) = match *reference {
            Reference::Resolved { slot, offset } => (Instruction::PutValue { reference: slot, value }, offset),
            Reference::Placed(ref placed) => return tell_optimizer!(compiling::put_value(self, placed, value)),
            Reference::Named { object, ref name, offset } => {
                (Instruction::SetProperty { object, property: self.property_site(name), value, strict }, offset)
            }
            Reference::Keyed { object, key, offset } => {
                (Instruction::SetElement { object, key, value, strict }, offset)
            }
            Reference::Private { object, ref name, offset } => {
                (Instruction::SetPrivate { object, private: self.private_site(name), value }, offset)
            }
            Reference::Super { parts, offset } => (Instruction::SetSuper { parts, value, strict }, offset),
            Reference::Unreachable => return,
        };
        self.at(offset).emit(instruction);
    }

    /// `to` gets the value of the whole expression, if that is wanted.
    ///
    /// <https://tc39.es/ecma262/#sec-assignment-operators-runtime-semantics-evaluation>
    pub(super) fn assignment(
        &mut self,
        operator: AssignmentOperator,
        target: &Pattern,
        value: &Expression,
        to: Option<Register>,
    ) {
        let kind = if operator == AssignmentOperator::Assign { Access::Write } else { Access::ReadWrite };
        let Some(reference) = self.simple_target(target, Binder::Assign, kind, value.span.end) else {
            let result = to.unwrap_or_else(|| self.temporary());
            self.expression(value, result);
            return self.destructure_from(Some(value), target, Binder::Assign, result);
        };
        let naming = Naming::after(target, value);
        shortcut!(compiling::assign_in_place(self, &reference, operator, target, value, to));
        let result = match operator {
            AssignmentOperator::Assign if naming.is_none() => self.operand_using(value, 0, to),
            AssignmentOperator::Assign => {
                let result = to.unwrap_or_else(|| self.temporary());
                self.initializer(value, naming, result);
                result
            }
            AssignmentOperator::Binary(operator) => {
                let result = to.unwrap_or_else(|| self.temporary());
                self.get_value(&reference, result);
                self.apply_operator(operator, result, value, target.span().start, result);
                result
            }
            AssignmentOperator::Logical(operator) => {
                let (result, end) = (to.unwrap_or_else(|| self.temporary()), self.new_label());
                self.get_value(&reference, result);
                self.short_circuit(operator, result, end);
                self.initializer(value, naming, result);
                self.put_value(&reference, result);
                return self.place(end);
            }
        };
        self.put_value(&reference, result);
        if let Some(to) = to {
            self.copy(to, result);
        }
    }

    /// <https://tc39.es/ecma262/#sec-postfix-increment-operator-runtime-semantics-evaluation>
    /// <https://tc39.es/ecma262/#sec-postfix-decrement-operator-runtime-semantics-evaluation>
    /// <https://tc39.es/ecma262/#sec-prefix-increment-operator-runtime-semantics-evaluation>
    /// <https://tc39.es/ecma262/#sec-prefix-decrement-operator-runtime-semantics-evaluation>
    pub(super) fn update(&mut self, operator: UpdateOperator, prefix: bool, target: &Expression, to: Option<Register>) {
        let by = if operator == UpdateOperator::Increment { 1 } else { -1 };
        let reference = self.reference(target, Access::ReadWrite, target.span.end);
        let current = self.register_of(&reference).unwrap_or_else(|| self.temporary());
        self.get_value(&reference, current);
        let mut old = current;
        if let Some(to) = to.filter(|_| !prefix) {
            self.emit(Instruction::ToNumeric { to, value: current });
            old = to;
        } else {
            // An optimized Increment converts its operand itself.
            self.emit_for_observers(Instruction::ToNumeric { to: current, value: current });
        }
        self.emit(Instruction::Increment { to: current, value: old, by });
        self.put_value(&reference, current);
        if let Some(to) = to.filter(|_| prefix) {
            self.copy(to, current);
        }
    }
}
