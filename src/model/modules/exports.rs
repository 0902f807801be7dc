//! Which names a module exports, and the binding behind each.

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::Module;
use super::entries::{ImportEntry, ImportName};
use super::record::ModuleKind;
use crate::ground::native_stack::with_room;
use crate::model::types::Name;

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

type ResolveSet = FxHashSet<(Module, Name)>;

impl Module {
    /// <https://tc39.es/ecma262/#sec-getexportednames>
    /// <https://tc39.es/ecma262/#sec-smr-getexportednames>
    #[doc(alias = "GetExportedNames")]
    pub(super) fn get_exported_names(&self) -> IndexSet<Name> {
        let mut exported_names = IndexSet::new();
        self.add_exported_names(&mut exported_names, &mut FxHashSet::default());
        exported_names
    }

    /// All levels add to one list, so that a long chain of `export *` does not copy it at each.
    fn add_exported_names(&self, exported_names: &mut IndexSet<Name>, export_star_set: &mut FxHashSet<Module>) {
        let is_behind_star = !export_star_set.is_empty();
        if !export_star_set.insert(self.clone()) {
            return;
        }
        let is_passed_on = |name: &&Name| !is_behind_star || **name != "default";
        let cyclic = match &self.0.kind {
            ModuleKind::Synthetic(it) => {
                return exported_names.extend(it.export_names.iter().filter(is_passed_on).cloned());
            }
            ModuleKind::Cyclic(cyclic) => cyclic,
        };
        let entries = &cyclic.source_text.entries;
        let own_names = entries.local_exports.keys().chain(entries.indirect_exports.keys());
        exported_names.extend(own_names.filter(is_passed_on).cloned());
        for request in &entries.star_exports {
            with_room(|| cyclic.get_imported_module(request).add_exported_names(exported_names, export_star_set));
        }
    }

    /// <https://tc39.es/ecma262/#sec-resolveexport>
    /// <https://tc39.es/ecma262/#sec-smr-resolveexport>
    #[doc(alias = "ResolveExport")]
    pub(super) fn resolve_export(&self, export_name: &Name) -> Resolution {
        self.resolve_export_with(export_name, &mut ResolveSet::default())
    }

    fn resolve_export_with(&self, export_name: &Name, resolve_set: &mut ResolveSet) -> Resolution {
        let own = |name: &Name| {
            Resolution::Binding(ResolvedBinding { module: self.clone(), binding_name: ImportName::Name(name.clone()) })
        };
        let cyclic = match &self.0.kind {
            ModuleKind::Synthetic(synthetic) if synthetic.export_names.contains(export_name) => {
                return own(export_name);
            }
            ModuleKind::Synthetic(_) => return Resolution::Null,
            ModuleKind::Cyclic(cyclic) => cyclic,
        };
        if !resolve_set.insert((self.clone(), export_name.clone())) {
            return Resolution::Null;
        }
        let entries = &cyclic.source_text.entries;
        if let Some(local_name) = entries.local_exports.get(export_name) {
            return own(local_name);
        }
        if let Some(entry) = entries.indirect_exports.get(export_name) {
            return self.resolve_import(entry, resolve_set);
        }
        if *export_name == "default" {
            return Resolution::Null;
        }
        let mut star_resolution = None;
        for request in &entries.star_exports {
            match with_room(|| cyclic.get_imported_module(request).resolve_export_with(export_name, resolve_set)) {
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
    pub(super) fn resolve_import(&self, entry: &ImportEntry, resolve_set: &mut ResolveSet) -> Resolution {
        let module = self.cyclic().get_imported_module(&entry.module_request);
        match &entry.import_name {
            ImportName::Namespace => {
                Resolution::Binding(ResolvedBinding { module, binding_name: ImportName::Namespace })
            }
            ImportName::Name(name) => with_room(|| module.resolve_export_with(name, resolve_set)),
        }
    }
}
