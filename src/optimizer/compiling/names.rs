//! Reaching a binding, or `this`, with no search for it.

use super::plan::Home;
use crate::ground::syntax::tree::Identifier;
use crate::model::bytecode::{Count, Instruction, Number, Register, Role, THIS};
use crate::model::compiler::analysis::{Binding, ScopeId, ScopeKind};
use crate::model::compiler::vocabulary::Access;
use crate::model::compiler::{Compiler, Reference, append};
use crate::model::environment::BindingFlags;
use crate::model::types::{Name, name};
use crate::optimizer::GlobalIndex;
use crate::optimizer::caches::GlobalSite;

/// How the code at one point reaches a binding.
#[derive(Clone, Copy)]
pub(super) enum Place {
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

/// What stands in for a Reference Record. `offset` is where a failure is reported.
pub(crate) struct PlacedName {
    pub(super) place: Place,
    pub(super) name: Name,
    offset: u32,
}

/// Where the binding is that `scope` has for `name`.
fn place_in(compiler: &Compiler<'_>, scope: ScopeId, name: &Name) -> Option<Place> {
    (scope != ScopeId::ROOT).then_some(())?;
    let own = compiler.analysis[scope].bindings.get_full(name);
    let direct = own.filter(|(_, _, binding)| !binding.flags.contains(BindingFlags::INDIRECT));
    Some(match direct.map(|(index, ..)| compiler.notes[scope].homes[index]) {
        Some(Home::Register(register)) => Place::Register(register),
        Some(Home::Slot(slot)) => Place::Slot { hops: compiler.hops_to(scope), slot: Number(slot) },
        None => Place::Record { hops: compiler.hops_to(scope) },
    })
}

/// Where ResolveBinding would find `name`, if that is certain.
pub(super) fn place_of(compiler: &Compiler<'_>, name: &Name, kind: Access) -> Option<Place> {
    let resolution = compiler.analysis.look_up(compiler.scope, name);
    let binding = compiler.analysis[resolution.scope].bindings.get(name);
    let is_read = kind == Access::Read;
    if resolution.is_dynamic || !(is_read || binding?.flags.contains(BindingFlags::MUTABLE)) {
        return None;
    }
    // An assignment resolves its target before its right side runs, and SetGlobal afterwards.
    place_in(compiler, resolution.scope, name)
        .or_else(|| (is_read || stays_global(compiler, name, binding?)).then_some(Place::Global))
}

/// Whether nothing can delete or hide a binding that the script declares. A `var` is not permanent if it finds a
/// configurable property of its name, and no JavaScript runs between compiling a script and declaring its names.
fn stays_global(compiler: &Compiler<'_>, name: &Name, binding: &Binding) -> bool {
    let existing = || compiler.budget.agent?.realm().global_object().stored_property(&name.into());
    binding.is_lexical() || existing().is_none_or(|property| !property.is_configurable())
}

pub(super) fn global_site(compiler: &mut Compiler<'_>, name: &Name) -> GlobalIndex {
    GlobalIndex(append(&mut compiler.body.code.notes.globals, GlobalSite::new(name.clone())))
}

pub(super) fn read_from(compiler: &mut Compiler<'_>, place: Place, name: &Name, to: Register) -> Option<()> {
    match place {
        Place::Register(register) => compiler.copy(to, register),
        Place::Slot { hops, slot } => compiler.emit(Instruction::GetSlot { to, hops, slot }),
        Place::Record { hops } => {
            let name = compiler.name_index(name);
            compiler.emit(Instruction::GetBindingValue { to, hops, name });
        }
        // That property is permanent and read-only, so no declaration can shadow it.
        Place::Global if *name == name!("undefined") => compiler.load_undefined(to),
        Place::Global => {
            let (global, strict) = (global_site(compiler, name), compiler.body.strict);
            compiler.emit(Instruction::GetGlobal { to, global, strict, or_undefined: false });
        }
    }
    Some(())
}

fn write_to(compiler: &mut Compiler<'_>, place: Place, name: &Name, value: Register) -> Option<()> {
    match place {
        Place::Register(register) => compiler.copy(register, value),
        Place::Slot { hops, slot } => compiler.emit(Instruction::SetSlot { hops, slot, value }),
        Place::Record { .. } => return None,
        Place::Global => {
            let (global, strict) = (global_site(compiler, name), compiler.body.strict);
            compiler.emit(Instruction::SetGlobal { global, value, strict });
        }
    }
    Some(())
}

pub(crate) fn read(compiler: &mut Compiler<'_>, name: &Name, to: Register) -> Option<()> {
    read_from(compiler, place_of(compiler, name, Access::Read)?, name, to)
}

pub(crate) fn get_binding_value(compiler: &mut Compiler<'_>, scope: ScopeId, name: &Name, to: Register) -> Option<()> {
    read_from(compiler, place_in(compiler, scope, name)?, name, to)
}

pub(crate) fn set_mutable_binding(
    compiler: &mut Compiler<'_>,
    scope: ScopeId,
    name: &Name,
    value: Register,
) -> Option<()> {
    write_to(compiler, place_in(compiler, scope, name)?, name, value)
}

pub(crate) fn initialize_binding(compiler: &mut Compiler<'_>, name: &Name, value: Register) -> Option<()> {
    match place_in(compiler, compiler.scope, name)? {
        Place::Register(register) => compiler.copy(register, value),
        Place::Slot { hops, slot } => compiler.emit(Instruction::InitializeSlot { hops, slot, value }),
        Place::Record { .. } | Place::Global => return None,
    }
    Some(())
}

/// The register that is the innermost scope's binding of `name`.
pub(crate) fn register_of_declared(compiler: &Compiler<'_>, name: &Name) -> Option<Register> {
    if let Place::Register(register) = place_in(compiler, compiler.scope, name)? { Some(register) } else { None }
}

fn placed(identifier: &Identifier, place: Place) -> Reference {
    Reference::Placed(PlacedName { place, name: identifier.name.clone(), offset: identifier.span.start })
}

pub(crate) fn reference(compiler: &Compiler<'_>, identifier: &Identifier, kind: Access) -> Option<Reference> {
    Some(placed(identifier, place_of(compiler, &identifier.name, kind)?))
}

/// For initializing a binding of the innermost scope.
pub(crate) fn declared_reference(compiler: &Compiler<'_>, identifier: &Identifier) -> Option<Reference> {
    Some(placed(identifier, place_in(compiler, compiler.scope, &identifier.name)?))
}

pub(crate) fn register_of(_: &Compiler<'_>, reference: &Reference) -> Option<Register> {
    if let Reference::Placed(PlacedName { place: Place::Register(register), .. }) = reference {
        Some(*register)
    } else {
        None
    }
}

pub(crate) fn get_value(compiler: &mut Compiler<'_>, placed: &PlacedName, to: Register) -> Option<()> {
    read_from(compiler.at(placed.offset), placed.place, &placed.name, to)
}

pub(crate) fn put_value(compiler: &mut Compiler<'_>, placed: &PlacedName, value: Register) -> Option<()> {
    write_to(compiler.at(placed.offset), placed.place, &placed.name, value)
}

/// The register that holds `this`, where nothing needs to ask a record. `new.target` is then at hand too.
pub(super) fn own_this(compiler: &Compiler<'_>) -> Option<Register> {
    let id = compiler.this_scope();
    let is_plain = matches!(compiler.analysis[id].kind, ScopeKind::Function(role) if role != Role::DerivedConstructor);
    (is_plain && id == compiler.analysis[compiler.scope].body).then_some(THIS)
}

pub(crate) fn this(compiler: &mut Compiler<'_>, to: Register) -> Option<()> {
    match own_this(compiler) {
        Some(this) => compiler.copy(to, this),
        None => compiler.emit(Instruction::LoadSharedThis { to }),
    }
    Some(())
}

pub(crate) fn new_target(compiler: &mut Compiler<'_>, to: Register) -> Option<()> {
    own_this(compiler).map(|_| compiler.emit(Instruction::LoadNewTarget { to }))
}
