//! Opening and closing scopes, and the records that stand for them.

use super::Compiler;
use super::analysis::{Scope, ScopeId, ScopeKind};
use super::control::Control;
use crate::ground::syntax::tree::Span;
use crate::model::bytecode::{Instruction, Role};
use crate::model::compiler::vocabulary::Purpose;
use crate::model::door::{ask_optimizer, optimizer_agrees, tell_optimizer};

impl Compiler<'_> {
    /// Starts a scope whose record something else makes.
    pub(super) fn open_scope(&mut self, kind: ScopeKind, span: Span) -> ScopeId {
        let id = ScopeId(self.scopes_opened);
        self.scopes_opened += 1;
        if self.is_first_pass() {
            let outer = (id != ScopeId::ROOT).then_some(self.scope);
            let starts_body = !matches!(kind, ScopeKind::Declarative(_) | ScopeKind::With);
            let body = if starts_body { id } else { self.analysis[self.scope].body };
            self.analysis.scopes.push(Scope::new(kind, span, outer, body));
        }
        self.scope = id;
        id
    }

    pub(super) fn close_scope(&mut self) {
        self.scope = self.analysis[self.scope].outer.unwrap_or(ScopeId::ROOT);
    }

    /// Starts the scope of the record that PrepareForOrdinaryCall makes.
    pub(super) fn open_function_scope(&mut self) {
        let role = self.body.code.role;
        let id = self.open_scope(ScopeKind::Function(role), self.body.code.span);
        self.body.variable_scope = id;
        let scope = &mut self.analysis[id];
        // `this` has a dead zone in a derived constructor, which only the record can hold.
        scope.shares_this |= role == Role::DerivedConstructor;
        self.body.code.entry.binds_this = role != Role::Arrow;
        tell_optimizer!(compiling::plan_entry(self));
    }

    /// Makes a record, whose bindings can then be created before it is entered.
    pub(super) fn new_declarative_environment(&mut self, purpose: Purpose, span: Span) -> ScopeId {
        let id = self.open_scope(ScopeKind::Declarative(purpose), span);
        let for_catch = purpose == Purpose::Catch;
        if !optimizer_agrees!(compiling::enter_record(self, for_catch)) {
            self.emit(Instruction::NewDeclarativeEnvironment { for_catch });
        }
        id
    }

    pub(super) fn has_record(&self, scope: ScopeId) -> bool {
        ask_optimizer!(compiling::has_record(self, scope)).unwrap_or(true)
    }

    /// Makes the newest record the LexicalEnvironment.
    pub(super) fn enter_environment(&mut self) {
        self.emit_for_observers(Instruction::EnterEnvironment);
        self.note_entered();
    }

    pub(super) fn note_entered(&mut self) {
        if self.has_record(self.scope) {
            self.body.scope_depth += 1;
            self.body.controls.push(Control::Undo(Instruction::LeaveEnvironment));
        }
    }

    pub(super) fn leave_environment(&mut self) {
        if self.has_record(self.scope) {
            self.body.scope_depth -= 1;
            self.body.controls.pop();
            self.emit(Instruction::LeaveEnvironment);
        }
        self.close_scope();
    }

    /// Makes the outer record the LexicalEnvironment, but keeps this scope open, to enter it again or to forget it.
    pub(super) fn step_out_of_environment(&mut self) {
        self.emit_for_observers(Instruction::StepOutOfEnvironment);
        if self.has_record(self.scope) {
            self.body.scope_depth -= 1;
            self.body.controls.pop();
        }
    }

    /// Ends the scope of a record that was never entered.
    pub(super) fn forget_environment(&mut self) {
        if self.has_record(self.scope) {
            self.emit(
                ask_optimizer!(compiling::end_of_unentered_record(self)).unwrap_or(Instruction::ForgetEnvironment),
            );
        }
        self.close_scope();
    }
}
