//! Where each binding will live, decided from what the literal pass found out.

use std::rc::Rc;

use crate::model::bytecode::Register;
use crate::model::compiler::Compiler;
use crate::model::compiler::analysis::{Scope, ScopeId, ScopeKind};
use crate::model::execution::Mode;
use crate::model::objects::shape::Shape;
use crate::model::types::{PropertyKey, name};

/// A scope with more bindings than this keeps the rest in its record, so that registers do not run out.
const MAX_REGISTER_BINDINGS: usize = 4096;

/// A plan for each scope of the analysis.
#[derive(Default)]
pub(crate) struct CompilerNotes(Vec<ScopePlan>);

pub(crate) struct ScopePlan {
    /// One for each of the scope's bindings.
    pub(super) homes: Vec<Home>,
    /// The bindings that stay in the record, if the record is made at all.
    pub(super) layout: Option<Rc<Shape>>,
}

#[derive(Clone, Copy)]
pub(super) enum Home {
    /// The register is chosen when the binding is created.
    Register(Register),
    Slot(u32),
}

/// Declines only if a limit has been reached.
pub(crate) fn plan(_: Mode, compiler: &mut Compiler<'_>) -> Option<()> {
    compiler.analysis.resolve(&compiler.budget).then_some(())?;
    compiler.notes = CompilerNotes(compiler.analysis.scopes.iter().map(ScopePlan::of).collect());
    Some(())
}

/// Whether code that the compiler has not seen can reach each of the scope's bindings.
pub(super) fn is_exposed(scope: &Scope) -> bool {
    scope.is_seen_by_eval || scope.is_extensible || scope.kind == ScopeKind::Module
}

impl ScopePlan {
    fn of(scope: &Scope) -> ScopePlan {
        if scope.outer.is_none() {
            return ScopePlan { homes: Vec::new(), layout: None };
        }
        let arguments = scope.bindings.get_full(&name!("arguments")).filter(|_| scope.has_mapped_arguments);
        let aliased = arguments.filter(|(_, _, binding)| binding.is_used).map_or(0, |(index, ..)| index);
        let (mut homes, mut entries) = (Vec::with_capacity(scope.bindings.len()), Vec::new());
        for (index, (name, binding)) in scope.bindings.iter().enumerate() {
            // A register can neither be uninitialized nor refuse a write, and has no name to be found by.
            let needs_record = binding.is_captured || binding.may_fail || binding.is_sought_by_name;
            if needs_record || is_exposed(scope) || index < aliased || index >= MAX_REGISTER_BINDINGS {
                homes.push(Home::Slot(entries.len() as u32));
                entries.push((PropertyKey::Name(name.clone()), binding.flags.bits()));
            } else {
                homes.push(Home::Register(0));
            }
        }
        let has_record = !entries.is_empty() || scope.needs_record || scope.shares_this || scope.is_extensible;
        ScopePlan { homes, layout: has_record.then(|| Shape::root(entries.into_iter())) }
    }
}

impl std::ops::Index<ScopeId> for CompilerNotes {
    type Output = ScopePlan;

    fn index(&self, id: ScopeId) -> &ScopePlan {
        &self.0[id.0 as usize]
    }
}

impl std::ops::IndexMut<ScopeId> for CompilerNotes {
    fn index_mut(&mut self, id: ScopeId) -> &mut ScopePlan {
        &mut self.0[id.0 as usize]
    }
}
