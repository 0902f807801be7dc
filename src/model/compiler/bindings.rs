//! Bindings. The rest of the compiler calls record methods, and this notes each use and emits its instruction.

use super::Compiler;
use super::analysis::{Binding, ScopeId, Use};
use crate::ground::syntax::semantics::Declaration;
use crate::ground::syntax::tree::{Identifier, Span};
use crate::model::bytecode::{Count, Instruction, Register};
use crate::model::compiler::vocabulary::{Access, BindingKind};
use crate::model::door::{ask_optimizer, shortcut};
use crate::model::environment::{BindingFlags, Strictness};
use crate::model::types::{Name, name};

impl Compiler<'_> {
    /// Notes a binding of the innermost scope. It emits nothing.
    pub(super) fn declare(&mut self, declared: &Identifier, kind: BindingKind, flags: BindingFlags) {
        if self.is_first_pass() {
            self.analysis[self.scope].bindings.entry(declared.name.clone()).or_insert(Binding {
                kind,
                flags,
                span: declared.span,
                initialized_for: 0..0,
                is_used: false,
                is_captured: false,
                writes: Vec::new(),
                may_fail: false,
                is_sought_by_name: false,
            });
        }
    }

    /// `arrives_in` is the register that already has its value, as for an argument.
    fn create_binding(
        &mut self,
        declared: &Identifier,
        kind: BindingKind,
        flags: BindingFlags,
        arrives_in: Option<Register>,
    ) {
        self.declare(declared, kind, flags);
        shortcut!(compiling::create_binding(self, &declared.name, arrives_in));
        let name = self.name_index(&declared.name);
        self.at(declared.span.start).emit(if flags.contains(BindingFlags::MUTABLE) {
            Instruction::CreateMutableBinding { name }
        } else {
            Instruction::CreateImmutableBinding { name, strict: flags.contains(BindingFlags::STRICT).into() }
        });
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

    /// How many records lie between here and that of `scope`.
    pub(crate) fn hops_to(&self, scope: ScopeId) -> Count {
        Count(self.analysis.chain(self.scope).take_while(|&id| id != scope).filter(|&id| self.has_record(id)).count()
            as u16)
    }

    fn note_use(&mut self, scope: ScopeId, name: &Name, span: Option<Span>, kind: Access) {
        if self.is_first_pass() {
            self.analysis.uses.push(Use { scope, name: name.clone(), span, kind });
        }
    }

    /// Notes a name in the source that tells the compiler nothing.
    pub(super) fn report_use(&mut self, name: &Name, span: Span, kind: Access) {
        if self.analysis.is_for_report {
            self.note_use(self.scope, name, Some(span), kind);
        }
    }

    /// Notes a name in the source that will be resolved from here.
    pub(super) fn note_name(&mut self, identifier: &Identifier, kind: Access) {
        self.note_use(self.scope, &identifier.name, Some(identifier.span), kind);
        if identifier.name == name!("arguments") {
            let function = self.this_scope();
            self.analysis[function].names_arguments = true;
        }
    }

    /// Records that the uses from here on come after the initialization of `name` in the innermost scope.
    pub(super) fn note_initialized(&mut self, name: &Name) {
        let now = self.analysis.uses.len() as u32;
        if self.is_first_pass()
            && let Some(binding) = self.analysis[self.scope].bindings.get_mut(name)
        {
            binding.initialized_for = now..u32::MAX;
        }
    }

    /// Records that a jump may arrive here past the declarations of `names`, as one to a `case` does.
    pub(super) fn note_declarations_skipped(&mut self, names: &[Identifier]) {
        let now = self.analysis.uses.len() as u32;
        if self.is_first_pass() {
            for declared in names {
                self.analysis[self.scope].bindings[&declared.name].initialized_for.end = now;
            }
        }
    }

    /// InitializeBinding, on the innermost scope's record.
    pub(super) fn initialize_binding(&mut self, name: &Name, value: Register) {
        self.note_initialized(name);
        shortcut!(compiling::initialize_binding(self, name, value));
        let name = self.name_index(name);
        self.emit(Instruction::InitializeBinding { hops: Count(0), name, value });
    }

    /// Computes a value for [`Self::initialize_binding`].
    pub(super) fn initialize_binding_with(&mut self, name: &Name, compute: impl FnOnce(&mut Self, Register)) {
        self.with_temporaries(|this| {
            let value = ask_optimizer!(compiling::register_of_declared(this, name)).unwrap_or_else(|| this.temporary());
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
        shortcut!(compiling::set_mutable_binding(self, scope, name, value));
        let (hops, name) = (self.hops_to(scope), self.name_index(name));
        self.emit(Instruction::SetMutableBinding { hops, name, value });
    }

    /// GetBindingValue, on the record of `scope`.
    pub(super) fn get_binding_value(&mut self, scope: ScopeId, name: &Name, to: Register) {
        self.note_use(scope, name, None, Access::Read);
        shortcut!(compiling::get_binding_value(self, scope, name, to));
        let (hops, name) = (self.hops_to(scope), self.name_index(name));
        self.emit(Instruction::GetBindingValue { to, hops, name });
    }

    /// ResolveBinding and then GetValue.
    ///
    /// <https://tc39.es/ecma262/#sec-identifiers-runtime-semantics-evaluation>
    pub(super) fn identifier_reference(&mut self, identifier: &Identifier, to: Register) {
        self.note_name(identifier, Access::Read);
        shortcut!(compiling::read(self, &identifier.name, to));
        let (name, strict) = (self.name_index(&identifier.name), self.body.strict);
        self.emit(Instruction::GetName { to, name, strict });
    }

    pub(crate) fn this_scope(&self) -> ScopeId {
        self.analysis.chain(self.scope).find(|&id| self.analysis[id].has_this_binding()).unwrap_or(ScopeId::ROOT)
    }

    /// Notes that GetThisEnvironment will run here, and must find the real record.
    pub(super) fn require_this_environment(&mut self) {
        let scope = self.this_scope();
        self.analysis[scope].shares_this = true;
    }

    /// Notes a `this` or a `new.target`.
    pub(super) fn note_this(&mut self) {
        let id = self.this_scope();
        let is_own = id == self.analysis[self.scope].body;
        let scope = &mut self.analysis[id];
        scope.uses_this = true;
        scope.shares_this |= !is_own;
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
