//! Which names a module exports, and the binding behind each.

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::cyclic::get_imported_module;
use super::entries::{ImportEntry, ImportName};
use super::record::ModuleKind;
use super::{Module, ModuleRequest};
use crate::ground::native_stack::with_room;
use crate::model::door::{ModuleNotes, shortcut};
use crate::model::events::{method, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::types::{Completion, Name, Value};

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
    pub(crate) fn get_exported_names(
        &self,
        agent: &Agent,
        export_star_set: &mut FxHashSet<Module>,
    ) -> Completion<IndexSet<Name>> {
        match &self.0.kind {
            ModuleKind::Cyclic(_) => self.get_exported_names_of_source(agent, export_star_set),
            ModuleKind::Synthetic(synthetic) => Ok(synthetic.get_exported_names(agent, self)),
        }
    }

    pub(super) fn resolve_export(
        &self,
        agent: &Agent,
        export_name: &Name,
        resolve_set: &mut ResolveSet,
    ) -> Completion<Resolution> {
        agent.burn(1)?;
        match &self.0.kind {
            ModuleKind::Cyclic(_) => self.resolve_export_of_source(agent, export_name, resolve_set),
            ModuleKind::Synthetic(synthetic) => Ok(synthetic.resolve_export(agent, self, export_name)),
        }
    }

    #[spec(method, "GetExportedNames"(self), "sec-getexportednames", gives = |names| list(names))]
    fn get_exported_names_of_source(
        &self,
        agent: &Agent,
        export_star_set: &mut FxHashSet<Module>,
    ) -> Completion<IndexSet<Name>> {
        if !export_star_set.insert(self.clone()) {
            return Ok(IndexSet::new());
        }
        let entries = &self.cyclic().source_text.entries;
        let mut exported_names: IndexSet<Name> = entries.local_exports.keys().cloned().collect();
        exported_names.extend(entries.indirect_exports.keys().cloned());
        for request in &entries.star_exports {
            let requested_module = get_imported_module(agent, self, request);
            let star_names = with_room(|| requested_module.get_exported_names(agent, export_star_set))?;
            agent.burn(1 + star_names.len() as u64)?;
            exported_names.extend(star_names.into_iter().filter(|name| *name != "default"));
        }
        Ok(exported_names)
    }

    #[spec(method, "ResolveExport"(self, export_name), "sec-resolveexport")]
    fn resolve_export_of_source(
        &self,
        agent: &Agent,
        export_name: &Name,
        resolve_set: &mut ResolveSet,
    ) -> Completion<Resolution> {
        if !resolve_set.insert((self.clone(), export_name.clone())) {
            return Ok(Resolution::Null);
        }
        let entries = &self.cyclic().source_text.entries;
        if let Some(local_name) = entries.local_exports.get(export_name) {
            return Ok(Resolution::of(self, local_name));
        }
        if let Some(entry) = entries.indirect_exports.get(export_name) {
            return self.resolve_import(agent, entry, resolve_set);
        }
        if *export_name == "default" {
            return Ok(Resolution::Null);
        }
        let mut star_resolution = None;
        for request in self.star_exports_for(agent, export_name) {
            let imported_module = get_imported_module(agent, self, request);
            match with_room(|| imported_module.resolve_export(agent, export_name, resolve_set))? {
                Resolution::Null => {}
                Resolution::Binding(found) if star_resolution.as_ref().is_none_or(|first| *first == found) => {
                    star_resolution = Some(found);
                }
                Resolution::Binding(_) | Resolution::Ambiguous => return Ok(Resolution::Ambiguous),
            }
        }
        Ok(star_resolution.map_or(Resolution::Null, Resolution::Binding))
    }

    /// \[\[StarExportEntries]], in order. The optimizer leaves out those that cannot have the name.
    fn star_exports_for(&self, agent: &Agent, export_name: &Name) -> Vec<&ModuleRequest> {
        shortcut!(modules::star_exports_with(agent, self, export_name));
        self.star_exports().iter().collect()
    }

    pub(crate) fn notes(&self) -> &ModuleNotes {
        &self.cyclic().source_text.notes
    }

    pub(crate) fn star_exports(&self) -> &[ModuleRequest] {
        self.as_cyclic().map_or(&[], |cyclic| &cyclic.source_text.entries.star_exports)
    }

    /// Follows an import or an indirect export of this module into the module that it names.
    pub(super) fn resolve_import(
        &self,
        agent: &Agent,
        entry: &ImportEntry,
        resolve_set: &mut ResolveSet,
    ) -> Completion<Resolution> {
        let module = get_imported_module(agent, self, &entry.module_request);
        match &entry.import_name {
            ImportName::Namespace => {
                Ok(Resolution::Binding(ResolvedBinding { module, binding_name: ImportName::Namespace }))
            }
            ImportName::Name(name) => with_room(|| module.resolve_export(agent, name, resolve_set)),
        }
    }
}
