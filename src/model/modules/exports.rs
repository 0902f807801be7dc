//! Which names a module exports, and the binding behind each.

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::Module;
use super::cyclic::get_imported_module;
use super::entries::{ImportEntry, ImportName};
use super::record::ModuleKind;
use crate::ground::native_stack::with_room;
use crate::model::events::{method, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::types::{Name, Value};

/// <https://tc39.es/ecma262/#sec-abstract-module-records>
#[derive(Clone, PartialEq, Eq)]
pub(super) struct ResolvedBinding {
    pub(super) module: Module,
    pub(super) binding_name: ImportName,
}

pub(super) enum Resolution {
    Binding(ResolvedBinding),
    Null,
    Ambiguous,
}

/// The exports that are being resolved, by which a circle of imports is found.
pub(super) type ResolveSet = FxHashSet<(Module, Name)>;

shown_as! {
    Resolution => |resolution| match resolution {
        Resolution::Binding(ResolvedBinding { module, binding_name }) => {
            let name = if let ImportName::Name(name) = binding_name { show(name) } else { word("namespace") };
            record("ResolvedBinding", &[("Module", module), ("BindingName", &name)])
        }
        Resolution::Null => show(Value::Null),
        Resolution::Ambiguous => word("ambiguous"),
    };
}

impl Resolution {
    pub(super) fn of(module: &Module, name: &Name) -> Self {
        Resolution::Binding(ResolvedBinding { module: module.clone(), binding_name: ImportName::Name(name.clone()) })
    }

    pub(super) fn binding(self) -> Option<ResolvedBinding> {
        if let Resolution::Binding(binding) = self { Some(binding) } else { None }
    }
}

impl Module {
    pub(super) fn get_exported_names(&self, agent: &Agent, export_star_set: &mut FxHashSet<Module>) -> IndexSet<Name> {
        match &self.0.kind {
            ModuleKind::Cyclic(_) => self.get_exported_names_of_source(agent, export_star_set),
            ModuleKind::Synthetic(synthetic) => synthetic.get_exported_names(agent, self),
        }
    }

    pub(super) fn resolve_export(&self, agent: &Agent, export_name: &Name, resolve_set: &mut ResolveSet) -> Resolution {
        match &self.0.kind {
            ModuleKind::Cyclic(_) => self.resolve_export_of_source(agent, export_name, resolve_set),
            ModuleKind::Synthetic(synthetic) => synthetic.resolve_export(agent, self, export_name),
        }
    }

    #[spec(method, "GetExportedNames"(self), "sec-getexportednames", gives = |names| list(names))]
    fn get_exported_names_of_source(&self, agent: &Agent, export_star_set: &mut FxHashSet<Module>) -> IndexSet<Name> {
        if !export_star_set.insert(self.clone()) {
            return IndexSet::new();
        }
        let entries = &self.cyclic().source_text.entries;
        let mut exported_names: IndexSet<Name> = entries.local_exports.keys().cloned().collect();
        exported_names.extend(entries.indirect_exports.keys().cloned());
        for request in &entries.star_exports {
            let requested_module = get_imported_module(agent, self, request);
            let star_names = with_room(|| requested_module.get_exported_names(agent, export_star_set));
            exported_names.extend(star_names.into_iter().filter(|name| *name != "default"));
        }
        exported_names
    }

    #[spec(method, "ResolveExport"(self, export_name), "sec-resolveexport")]
    fn resolve_export_of_source(&self, agent: &Agent, export_name: &Name, resolve_set: &mut ResolveSet) -> Resolution {
        if !resolve_set.insert((self.clone(), export_name.clone())) {
            return Resolution::Null;
        }
        let entries = &self.cyclic().source_text.entries;
        if let Some(local_name) = entries.local_exports.get(export_name) {
            return Resolution::of(self, local_name);
        }
        if let Some(entry) = entries.indirect_exports.get(export_name) {
            return self.resolve_import(agent, entry, resolve_set);
        }
        if *export_name == "default" {
            return Resolution::Null;
        }
        let mut star_resolution = None;
        for request in &entries.star_exports {
            let imported_module = get_imported_module(agent, self, request);
            match with_room(|| imported_module.resolve_export(agent, export_name, resolve_set)) {
                Resolution::Null => {}
                Resolution::Binding(found) if star_resolution.as_ref().is_none_or(|first| *first == found) => {
                    star_resolution = Some(found);
                }
                Resolution::Binding(_) | Resolution::Ambiguous => return Resolution::Ambiguous,
            }
        }
        star_resolution.map_or(Resolution::Null, Resolution::Binding)
    }

    /// Follows an import or an indirect export of this module into the module that it names.
    pub(super) fn resolve_import(
        &self,
        agent: &Agent,
        entry: &ImportEntry,
        resolve_set: &mut ResolveSet,
    ) -> Resolution {
        let module = get_imported_module(agent, self, &entry.module_request);
        match &entry.import_name {
            ImportName::Namespace => {
                Resolution::Binding(ResolvedBinding { module, binding_name: ImportName::Namespace })
            }
            ImportName::Name(name) => with_room(|| module.resolve_export(agent, name, resolve_set)),
        }
    }
}
