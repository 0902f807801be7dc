//! Bindings. The rest of the compiler calls record methods, and this picks the instructions.

use super::Compiler;
use super::analysis::{Binding, Home, ScopeId, ScopeKind, Use};
use crate::ground::syntax::semantics::Declaration;
use crate::ground::syntax::tree::{Identifier, Span};
use crate::model::bytecode::{Count, Instruction, Number, Register, Role, THIS};
use crate::model::compiler::vocabulary::{Access, BindingKind};
use crate::model::environment::{BindingFlags, Strictness};
use crate::model::types::{Name, name};

/// How the code at one point reaches a name.
#[derive(Clone, Copy)]
pub(super) enum Place {
    /// By ResolveBinding, as literal code always does.
    Chain,
    Register(Register),
    Slot {
        hops: Count,
        slot: Number,
    },
    /// By its name, in a known record.
    Record {
        hops: Count,
    },
    Global,
}

impl Compiler<'_> {
    /// Notes a binding of the innermost scope. It emits nothing.
    pub(super) fn declare(&mut self, declared: &Identifier, kind: BindingKind, flags: BindingFlags) {
        if self.is_literal() {
            self.analysis[self.scope].bindings.entry(declared.name.clone()).or_insert(Binding {
                kind,
                flags,
                span: declared.span,
                initialized_for: 0..0,
                is_used: false,
                is_captured: false,
                writes: Vec::new(),
                home: Home::Register(0),
            });
        }
    }

    /// `arrives_in` is a register that may become the binding's home, as an argument's does.
    fn create_binding(
        &mut self,
        declared: &Identifier,
        kind: BindingKind,
        flags: BindingFlags,
        arrives_in: Option<Register>,
    ) {
        self.declare(declared, kind, flags);
        if self.is_literal() || self.analysis[self.scope].kind == ScopeKind::Module {
            let name = self.name_index(&declared.name);
            self.at(declared.span.start).emit(if flags.contains(BindingFlags::MUTABLE) {
                Instruction::CreateMutableBinding { name }
            } else {
                Instruction::CreateImmutableBinding { name, strict: flags.contains(BindingFlags::STRICT).into() }
            });
        } else if let Home::Register(_) = self.analysis[self.scope].bindings[&declared.name].home {
            let register = arrives_in.unwrap_or_else(|| self.temporary());
            self.analysis[self.scope].bindings[&declared.name].home = Home::Register(register);
        }
    }

    pub(super) fn create_mutable_binding(&mut self, declared: &Identifier, kind: BindingKind) {
        self.create_binding(declared, kind, BindingFlags::MUTABLE, None);
    }

    pub(super) fn create_parameter_binding(&mut self, declared: &Identifier, argument: Option<Register>) {
        self.create_binding(declared, BindingKind::Parameter, BindingFlags::MUTABLE, argument);
    }

    pub(super) fn create_immutable_binding(&mut self, declared: &Identifier, kind: BindingKind, strict: Strictness) {
        let flags = if strict == Strictness::Strict { BindingFlags::STRICT } else { BindingFlags::empty() };
        self.create_binding(declared, kind, flags, None);
    }

    /// Creates the binding of a `let` or `class`, or of a `const` or `using`.
    pub(super) fn create_lexical_binding(&mut self, declared: &Identifier, declaration: Declaration<'_>) {
        if declaration.is_constant() {
            self.create_immutable_binding(declared, BindingKind::of(declaration), Strictness::Strict)
        } else {
            self.create_mutable_binding(declared, BindingKind::of(declaration))
        }
    }

    fn hops_to(&self, scope: ScopeId) -> Count {
        Count(self.analysis.chain(self.scope).take_while(|&id| id != scope).filter(|&id| self.has_record(id)).count()
            as u16)
    }

    /// How to reach the binding that `scope` has for `name`.
    fn place_in(&self, scope: ScopeId, name: &Name) -> Place {
        match self.analysis[scope].bindings.get(name).filter(|_| !self.is_literal()) {
            _ if scope == ScopeId::ROOT => Place::Chain,
            Some(Binding { home: Home::Register(register), .. }) => Place::Register(*register),
            Some(Binding { home: Home::Slot(slot), flags, .. }) if !flags.contains(BindingFlags::INDIRECT) => {
                Place::Slot { hops: self.hops_to(scope), slot: Number(*slot) }
            }
            _ => Place::Record { hops: self.hops_to(scope) },
        }
    }

    fn note_use(&mut self, scope: ScopeId, name: &Name, span: Option<Span>, kind: Access) {
        if self.is_literal() {
            self.analysis.uses.push(Use { scope, name: name.clone(), span, kind });
        }
    }

    /// Notes a name in the source that tells the compiler nothing.
    pub(super) fn report_use(&mut self, name: &Name, span: Span, kind: Access) {
        if self.analysis.is_for_report {
            self.note_use(self.scope, name, Some(span), kind);
        }
    }

    /// How to reach what `identifier` means here.
    pub(super) fn resolve(&mut self, identifier: &Identifier, kind: Access) -> Place {
        self.note_use(self.scope, &identifier.name, Some(identifier.span), kind);
        if self.is_literal() {
            return Place::Chain;
        }
        let resolution = self.analysis.look_up(self.scope, &identifier.name);
        let binding = self.analysis[resolution.scope].bindings.get(&identifier.name);
        // An assignment to an undeclared name depends on whether it resolves before the right side runs.
        let may_be_refused = kind != Access::Read && binding.is_none_or(|it| !it.flags.contains(BindingFlags::MUTABLE));
        match resolution.scope {
            _ if resolution.is_dynamic || may_be_refused || kind == Access::Delete => Place::Chain,
            ScopeId::ROOT => Place::Global,
            scope => self.place_in(scope, &identifier.name),
        }
    }

    /// How to reach a binding of the innermost scope in order to initialize it.
    pub(super) fn resolve_declared(&self, name: &Name) -> Place {
        if self.is_literal() { Place::Chain } else { self.place_in(self.scope, name) }
    }

    /// Whether the source assigns to the binding of `name` between two offsets.
    pub(super) fn is_assigned_between(&self, name: &Name, start: u32, end: u32) -> bool {
        let binding = self.analysis[self.analysis.look_up(self.scope, name).scope].bindings.get(name);
        let writes = binding.map_or(&[][..], |binding| &binding.writes);
        writes.get(writes.partition_point(|&at| at < start)).is_some_and(|&at| at < end)
    }

    /// Records that the uses from here on come after the initialization of `name` in the innermost scope.
    pub(super) fn note_initialized(&mut self, name: &Name) {
        let now = self.analysis.uses.len() as u32;
        if self.is_literal()
            && let Some(binding) = self.analysis[self.scope].bindings.get_mut(name)
        {
            binding.initialized_for = now..u32::MAX;
        }
    }

    /// Records that a jump may arrive here past the declarations of `names`, as one to a `case` does.
    pub(super) fn note_declarations_skipped(&mut self, names: &[Identifier]) {
        let now = self.analysis.uses.len() as u32;
        if self.is_literal() {
            for declared in names {
                self.analysis[self.scope].bindings[&declared.name].initialized_for.end = now;
            }
        }
    }

    /// InitializeBinding, on the innermost scope's record.
    pub(super) fn initialize_binding(&mut self, name: &Name, value: Register) {
        self.note_initialized(name);
        match self.place_in(self.scope, name) {
            Place::Register(register) => self.copy(register, value),
            Place::Slot { hops, slot } => self.emit(Instruction::InitializeSlot { hops, slot, value }),
            _ => {
                let name = self.name_index(name);
                self.emit(Instruction::InitializeBinding { hops: Count(0), name, value });
            }
        }
    }

    /// Computes a value for [`Self::initialize_binding`], straight into the binding's register if it has one.
    pub(super) fn initialize_binding_with(&mut self, name: &Name, compute: impl FnOnce(&mut Self, Register)) {
        self.with_temporaries(|this| {
            let value =
                if let Place::Register(register) = this.resolve_declared(name) { register } else { this.temporary() };
            compute(this, value);
            this.initialize_binding(name, value);
        });
    }

    /// SetMutableBinding, on the record of `scope`.
    pub(super) fn set_mutable_binding(&mut self, scope: ScopeId, name: &Name, value: Register) {
        if self.analysis[scope].bindings.contains_key(name) {
            self.note_use(scope, name, None, Access::Write);
        } else {
            // The record will create it, as happens when a block's function is called `arguments`.
            self.analysis[scope].is_extensible = true;
        }
        match self.place_in(scope, name) {
            Place::Register(register) => self.copy(register, value),
            Place::Slot { hops, slot } => self.emit(Instruction::SetSlot { hops, slot, value }),
            _ => {
                let (hops, name) = (self.hops_to(scope), self.name_index(name));
                self.emit(Instruction::SetMutableBinding { hops, name, value });
            }
        }
    }

    /// GetBindingValue, on the record of `scope`.
    pub(super) fn get_binding_value(&mut self, scope: ScopeId, name: &Name, to: Register) {
        self.note_use(scope, name, None, Access::Read);
        self.read(self.place_in(scope, name), name, to);
    }

    pub(super) fn read(&mut self, place: Place, name: &Name, to: Register) {
        let strict = self.body.strict;
        let instruction = match place {
            Place::Register(register) => return self.copy(to, register),
            Place::Slot { hops, slot } => Instruction::GetSlot { to, hops, slot },
            Place::Record { hops } => Instruction::GetBindingValue { to, hops, name: self.name_index(name) },
            // That property is permanent and read-only, so no declaration can shadow it.
            Place::Global if *name == name!("undefined") => return self.load_undefined(to),
            Place::Global => Instruction::GetGlobal { to, global: self.global_site(name), strict, or_undefined: false },
            Place::Chain => Instruction::GetName { to, name: self.name_index(name), strict },
        };
        self.emit(instruction);
    }

    fn this_scope(&self) -> ScopeId {
        self.analysis.chain(self.scope).find(|&id| self.analysis[id].has_this_binding()).unwrap_or(ScopeId::ROOT)
    }

    /// Notes that GetThisEnvironment will run here, and must find the real record.
    pub(super) fn require_this_environment(&mut self) {
        let scope = self.this_scope();
        self.analysis[scope].shares_this = true;
    }

    /// The register that holds `this`, where nothing needs to ask a record. `new.target` is then at hand too.
    pub(super) fn own_this(&mut self) -> Option<Register> {
        let id = self.this_scope();
        let is_own = id == self.analysis[self.scope].body;
        let scope = &mut self.analysis[id];
        scope.uses_this = true;
        scope.shares_this |= !is_own;
        let is_plain = matches!(scope.kind, ScopeKind::Function(role) if role != Role::DerivedConstructor);
        (is_own && is_plain && !self.is_literal()).then_some(THIS)
    }

    /// Notes a call that may be a direct eval, which can reach and extend the records around it.
    pub(super) fn note_direct_eval(&mut self) {
        self.require_this_environment();
        let mut unmarked = Some(self.scope);
        while let Some(scope) = unmarked.map(|id| &mut self.analysis[id]).filter(|scope| !scope.is_seen_by_eval) {
            scope.is_seen_by_eval = true;
            unmarked = scope.outer;
        }
        if self.body.strict == Strictness::Sloppy {
            self.analysis[self.body.variable_scope].is_extensible = true;
        }
    }
}
