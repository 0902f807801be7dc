//! References, and the operators that assign through them (13.4 and 13.15).

use super::Compiler;
use super::bindings::Place;
use super::functions::Naming;
use super::patterns::Binder;
use crate::ground::syntax::tree::{
    AssignmentOperator, Expression, ExpressionKind as Kind, Identifier, MemberProperty, Pattern, UpdateOperator,
};
use crate::model::bytecode::{CertainError, Instruction, ReferenceSlot, Register};
use crate::model::compiler::vocabulary::Access;
use crate::model::types::Name;

/// Where the parts of a Reference Record are, once its expression has been evaluated.
///
/// `offset` is where a failure is reported.
pub(super) enum Reference {
    /// A real Reference Record, which ResolveBinding has made.
    Resolved {
        slot: ReferenceSlot,
        offset: u32,
    },
    /// A binding whose place the compiler knows.
    Binding {
        place: Place,
        name: Name,
        offset: u32,
    },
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

impl Reference {
    /// The register that is the binding itself.
    pub(super) fn register(&self) -> Option<Register> {
        if let Reference::Binding { place: Place::Register(register), .. } = self { Some(*register) } else { None }
    }
}

impl Compiler<'_> {
    /// Evaluates `target` up to GetValue or PutValue, which may come as late as `needed_until`.
    pub(super) fn reference(&mut self, target: &Expression, kind: Access, needed_until: u32) -> Reference {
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
            Kind::Identifier(identifier) => {
                let place = self.resolve(identifier, kind);
                self.binding_reference(identifier, place)
            }
            Kind::Member { object, property, optional } => {
                let object = self.operand_using(object, needed_until, spare);
                if *optional {
                    self.end_chain_if_nullish(object);
                }
                match property {
                    MemberProperty::Named(it) => {
                        Reference::Named { object, name: it.name.clone(), offset: it.span.start }
                    }
                    MemberProperty::Private(it) => {
                        Reference::Private { object, name: it.name.clone(), offset: it.span.start }
                    }
                    MemberProperty::Computed(expression) => {
                        let mut key = self.operand(expression, needed_until);
                        if kind == Access::ReadWrite {
                            let to = self.temporary();
                            self.emit(Instruction::ToPropertyKey { to, key, base: Some(object) });
                            key = to;
                        }
                        Reference::Keyed { object, key, offset: expression.span.start }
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

    /// <https://tc39.es/ecma262/#sec-identifiers-runtime-semantics-evaluation>
    pub(super) fn binding_reference(&mut self, identifier: &Identifier, place: Place) -> Reference {
        let offset = identifier.span.start;
        if let Place::Chain = place {
            let (slot, name, strict) = (self.reference_slot(), self.name_index(&identifier.name), self.body.strict);
            self.at(offset).emit(Instruction::ResolveBinding { reference: slot, name, strict });
            return Reference::Resolved { slot, offset };
        }
        Reference::Binding { place, name: identifier.name.clone(), offset }
    }

    /// <https://tc39.es/ecma262/#sec-super-keyword-runtime-semantics-evaluation>
    /// <https://tc39.es/ecma262/#sec-makesuperpropertyreference>
    #[doc(alias = "MakeSuperPropertyReference")]
    fn super_reference(&mut self, property: &MemberProperty, kind: Access, offset: u32) -> Reference {
        self.require_this_environment();
        let parts = self.temporaries(3);
        let (key, base) = (parts + 1, parts + 2);
        self.at(offset).this_keyword(parts);
        match property {
            MemberProperty::Named(name) | MemberProperty::Private(name) => self.load(key, name.name.clone()),
            MemberProperty::Computed(expression) => self.expression(expression, key),
        }
        self.at(offset).emit(Instruction::GetSuperBase { to: base });
        if kind == Access::ReadWrite {
            self.emit(Instruction::ToPropertyKey { to: key, key, base: Some(base) });
        }
        Reference::Super { parts, offset }
    }

    pub(super) fn get_value(&mut self, reference: &Reference, to: Register) {
        let (instruction, offset) = match *reference {
            Reference::Resolved { slot, offset } => (Instruction::GetValue { to, reference: slot }, offset),
            Reference::Binding { place, ref name, offset } => return self.at(offset).read(place, name, to),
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
            Reference::Binding { place: Place::Register(register), .. } => return self.copy(register, value),
            Reference::Binding { place: Place::Slot { hops, slot }, offset, .. } => {
                (Instruction::SetSlot { hops, slot, value }, offset)
            }
            Reference::Binding { ref name, offset, .. } => {
                (Instruction::SetGlobal { global: self.global_site(name), value, strict }, offset)
            }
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
            return self.destructure(target, Binder::Assign, result);
        };
        let naming = Naming::after(target, value);
        let result = match (operator, reference.register()) {
            (AssignmentOperator::Assign, Some(binding)) if naming.is_none() => {
                self.expression_into_binding(value, binding);
                binding
            }
            (AssignmentOperator::Assign, _) if naming.is_none() => self.operand_using(value, 0, to),
            (AssignmentOperator::Assign, _) => {
                let result = to.unwrap_or_else(|| self.temporary());
                self.initializer(value, naming, result);
                result
            }
            (AssignmentOperator::Binary(operator), binding) => {
                let spare = to.unwrap_or_else(|| self.temporary());
                let left = binding.filter(|_| !self.is_reassigned_in(&reference, value)).unwrap_or(spare);
                self.get_value(&reference, left);
                let result = binding.unwrap_or(spare);
                self.apply_operator(operator, left, value, target.span().start, result);
                result
            }
            (AssignmentOperator::Logical(operator), _) => {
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

    fn is_reassigned_in(&self, reference: &Reference, expression: &Expression) -> bool {
        matches!(reference, Reference::Binding { name, .. } if self.is_assigned_between(name, expression.span.start, expression.span.end))
    }

    /// <https://tc39.es/ecma262/#sec-postfix-increment-operator-runtime-semantics-evaluation>
    /// <https://tc39.es/ecma262/#sec-postfix-decrement-operator-runtime-semantics-evaluation>
    /// <https://tc39.es/ecma262/#sec-prefix-increment-operator-runtime-semantics-evaluation>
    /// <https://tc39.es/ecma262/#sec-prefix-decrement-operator-runtime-semantics-evaluation>
    pub(super) fn update(&mut self, operator: UpdateOperator, prefix: bool, target: &Expression, to: Option<Register>) {
        let by = if operator == UpdateOperator::Increment { 1 } else { -1 };
        let reference = self.reference(target, Access::ReadWrite, target.span.end);
        let current = reference.register().unwrap_or_else(|| self.temporary());
        self.get_value(&reference, current);
        let mut old = current;
        if let Some(to) = to.filter(|_| !prefix) {
            self.emit(Instruction::ToNumeric { to, value: current });
            old = to;
        }
        self.emit(Instruction::Increment { to: current, value: old, by });
        self.put_value(&reference, current);
        if let Some(to) = to.filter(|_| prefix) {
            self.copy(to, current);
        }
    }
}
