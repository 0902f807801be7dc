//! Records that start with their bindings, or are not made at all.

use super::plan::{Home, is_exposed};
use crate::model::bytecode::{Instruction, Register};
use crate::model::compiler::analysis::{ScopeId, ScopeKind};
use crate::model::compiler::{Compiler, append};
use crate::model::types::{Name, name};
use crate::optimizer::{EntryRecord, LayoutIndex};

pub(crate) fn has_record(compiler: &Compiler<'_>, scope: ScopeId) -> Option<bool> {
    Some(compiler.notes[scope].layout.is_some())
}

/// Says what a call must set up for the function whose scope has just been opened.
pub(crate) fn plan_entry(compiler: &mut Compiler<'_>) -> Option<()> {
    let (scope, code) = (&compiler.analysis[compiler.scope], &mut compiler.body.code);
    code.entry.binds_this &= scope.uses_this || scope.shares_this;
    code.notes.entry_record =
        compiler.notes[compiler.scope].layout.clone().map_or(EntryRecord::Omitted, EntryRecord::Prepared);
    Some(())
}

/// Makes the record of the scope that has just been opened, and enters it at once.
pub(crate) fn enter_record(compiler: &mut Compiler<'_>, for_catch: bool) -> Option<()> {
    if let Some(layout) = compiler.notes[compiler.scope].layout.clone() {
        let layout = LayoutIndex(append(&mut compiler.body.code.notes.layouts, layout));
        compiler.emit(Instruction::EnterRecord { layout, for_catch });
    }
    Some(())
}

/// [`enter_record`] has entered it after all.
pub(crate) fn end_of_unentered_record(_: &Compiler<'_>) -> Option<Instruction> {
    Some(Instruction::LeaveEnvironment)
}

pub(crate) fn per_iteration_copy(_: &Compiler<'_>) -> Option<Instruction> {
    Some(Instruction::CopyRecord)
}

/// A binding in a slot is there already. A module's record is made before its code runs, and so starts empty.
pub(crate) fn create_binding(compiler: &mut Compiler<'_>, name: &Name, arrives_in: Option<Register>) -> Option<()> {
    let scope = compiler.scope;
    (compiler.analysis[scope].kind != ScopeKind::Module).then_some(())?;
    let index = compiler.analysis[scope].bindings.get_index_of(name)?;
    if let Home::Register(_) = compiler.notes[scope].homes[index] {
        compiler.notes[scope].homes[index] = Home::Register(arrives_in.unwrap_or_else(|| compiler.temporary()));
    }
    Some(())
}

pub(crate) fn omit_unused_arguments(compiler: &Compiler<'_>) -> Option<()> {
    let scope = &compiler.analysis[compiler.scope];
    (!is_exposed(scope) && !scope.bindings.get(&name!("arguments"))?.is_used).then_some(())
}
