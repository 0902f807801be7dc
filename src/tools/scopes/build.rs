//! From the compiler's analysis to the report.

use super::{Access, Binding, BindingKind, DeadZone, Purpose, Range, RecordKind, Reference, Resolution, Scope, Scopes};
use crate::ground::syntax::tree::Span;
use crate::ground::syntax::{Position, Source};
use crate::hosts::{Error, Parsed};
use crate::model::bytecode::Role;
use crate::model::compiler::analysis::{self, Analysis, ScopeId, ScopeKind, Use};
use crate::model::environment::BindingFlags;

impl Scopes {
    /// Analyses `program`. That fails only if a function in it is too large to compile.
    pub fn of(program: &Parsed) -> Result<Scopes, Error> {
        let source = program.source();
        let analysis = crate::model::compiler::analyse(source, program.tree());
        let analysis = analysis.map_err(|error| Error::syntax(error, source))?;
        let scopes = analysis.scopes.iter().enumerate().map(|(id, it)| scope(source, id, it)).collect();
        let mut references: Vec<_> =
            (0..).zip(&analysis.uses).filter_map(|(order, used)| reference(source, &analysis, used, order)).collect();
        references.sort_by_key(|reference| reference.range.start);
        // `for (var x = 0 in o)` assigns to its one name twice.
        references.dedup_by_key(|reference| reference.range.start);
        Ok(Scopes { version: 1, file: source.name().to_owned(), scopes, references })
    }
}

fn range(source: &Source, span: Span) -> Range {
    let Position { line, column } = source.position(span.start);
    Range { start: source.file_offset(span.start), end: source.file_offset(span.end), line, column }
}

fn scope(source: &Source, id: usize, scope: &analysis::Scope) -> Scope {
    let (record, purpose) = match scope.kind {
        ScopeKind::Global | ScopeKind::Eval => (RecordKind::Global, Purpose::Global),
        ScopeKind::Module => (RecordKind::Module, Purpose::Module),
        ScopeKind::Function(Role::Arrow) => (RecordKind::Function, Purpose::Arrow),
        ScopeKind::Function(Role::FieldInitializer | Role::StaticBlock) => {
            (RecordKind::Function, Purpose::ClassElement)
        }
        ScopeKind::Function(_) => (RecordKind::Function, Purpose::Function),
        ScopeKind::Declarative(purpose) => (RecordKind::Declarative, purpose),
        ScopeKind::With => (RecordKind::Object, Purpose::With),
    };
    let bindings = scope.bindings.iter().map(|(name, binding)| Binding {
        name: name.to_string(),
        kind: binding.kind,
        mutable: binding.flags.contains(BindingFlags::MUTABLE),
        captured: binding.is_captured,
        range: range(source, binding.span),
    });
    Scope {
        id,
        outer: scope.outer.map(|outer| outer.0 as usize),
        record,
        purpose,
        range: range(source, scope.span),
        seen_by_eval: scope.is_seen_by_eval,
        extensible: scope.is_extensible,
        bindings: bindings.collect(),
    }
}

fn reference(source: &Source, analysis: &Analysis, used: &Use, order: u32) -> Option<Reference> {
    let span = used.span.filter(|span| used.name != "*default*" && span.start < span.end)?;
    let found = analysis.look_up(used.scope, &used.name);
    let binding = analysis[found.scope].bindings.get_full(&used.name);
    let dead_zone = binding.map_or(DeadZone::Never, |(.., it)| dead_zone(analysis, used, order, found.scope, it));
    Some(Reference {
        name: used.name.to_string(),
        range: range(source, span),
        scope: used.scope.0 as usize,
        access: used.kind,
        resolution: match binding {
            _ if found.is_dynamic => Resolution::Dynamic,
            Some(_) => Resolution::Binding,
            None => Resolution::Global,
        },
        binding_scope: binding.map(|_| found.scope.0 as usize),
        binding: binding.map(|(index, ..)| index),
        dead_zone: if found.is_dynamic && dead_zone == DeadZone::Must { DeadZone::May } else { dead_zone },
    })
}

/// A use inside a function has its place in the `order` of evaluation where that function is created.
fn dead_zone(analysis: &Analysis, used: &Use, order: u32, home: ScopeId, binding: &analysis::Binding) -> DeadZone {
    use BindingKind::{Arguments, BlockFunctionVar, ClassName, Function, FunctionName, NamespaceImport, Var};
    if matches!(used.kind, Access::Initialize | Access::Delete | Access::Export) {
        return DeadZone::Never;
    }
    let passed = analysis.chain(used.scope).take_while(|&scope| scope != home);
    let closure = passed.map(|id| &analysis[id]).filter(|scope| matches!(scope.kind, ScopeKind::Function(_))).last();
    // Nothing can call a part of a class before the class has its name.
    let is_in_class_element = closure.is_some_and(|scope| match scope.kind {
        ScopeKind::Function(Role::Function | Role::Arrow) => false,
        ScopeKind::Function(Role::Method) if !analysis.class_methods.contains(&scope.span.start) => false,
        _ => scope.outer == Some(home),
    });
    // A `case` can skip a scope's first statements, and another module can call an export before they run.
    let is_set_before_any_call = binding.span.end <= analysis[home].quiet_until
        && binding.initialized_for.end == u32::MAX
        && analysis[home].kind != ScopeKind::Module;
    match binding.kind {
        Var | Function | BlockFunctionVar | Arguments | FunctionName | NamespaceImport => DeadZone::Never,
        ClassName if is_in_class_element => DeadZone::Never,
        BindingKind::Placeholder => DeadZone::Must,
        // An assignment to an import fails with a TypeError, whatever it refers to.
        BindingKind::Import if used.kind == Access::Write => DeadZone::Never,
        _ if binding.initialized_for.contains(&order) => DeadZone::Never,
        _ if closure.is_none() && order < binding.initialized_for.start => DeadZone::Must,
        _ if is_set_before_any_call => DeadZone::Never,
        _ => DeadZone::May,
    }
}
