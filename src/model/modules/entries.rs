//! What a module's text imports and exports (16.2.2 and 16.2.3).

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};

use super::ModuleRequest;
use crate::ground::syntax::Source;
use crate::ground::syntax::semantics::{lexically_scoped_declarations, var_scoped_declarations};
use crate::ground::syntax::tree::{Export, Import, Imported, ModuleSpecifier, Program, Span, Statement, StatementKind};
use crate::model::execution::Location;
use crate::model::types::{Name, name};

/// What an ImportEntry Record, or the ExportEntry Record of an indirect export, takes from another module.
#[derive(Clone)]
pub(super) struct ImportEntry {
    pub(super) module_request: ModuleRequest,
    pub(super) import_name: ImportName,
    pub(super) span: Span,
}

/// An \[\[ImportName]], or the \[\[BindingName]] that it resolves to.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum ImportName {
    Name(Name),
    Namespace,
}

#[derive(Default)]
pub(super) struct Entries {
    /// By local name, in source order.
    pub(super) imports: IndexMap<Name, ImportEntry>,
    /// From export name to local name.
    pub(super) local_exports: IndexMap<Name, Name>,
    /// By export name.
    pub(super) indirect_exports: IndexMap<Name, ImportEntry>,
    pub(super) star_exports: Vec<ModuleRequest>,
}

/// <https://tc39.es/ecma262/#sec-withclausetoattributes>
#[doc(alias = "WithClauseToAttributes")]
fn module_request(source: &Rc<Source>, from: &ModuleSpecifier) -> ModuleRequest {
    let attributes = from.attributes.iter().map(|it| (it.key.name.clone().into(), it.value.clone())).collect();
    let location = Location { source: source.clone(), offset: from.span.start };
    ModuleRequest::new(from.specifier.clone(), attributes, Some(location))
}

/// <https://tc39.es/ecma262/#sec-static-semantics-modulerequests>
#[doc(alias = "ModuleRequests")]
pub(super) fn module_requests(source: &Rc<Source>, body: &Program) -> Vec<ModuleRequest> {
    let specifiers = body.body.iter().filter_map(|item| match &item.kind {
        StatementKind::Import(import) => Some(&import.from),
        StatementKind::Export(export) => match &**export {
            Export::Named { from, .. } => from.as_ref(),
            Export::All { from, .. } => Some(from),
            _ => None,
        },
        _ => None,
    });
    specifiers.map(|from| module_request(source, from)).collect::<IndexSet<_>>().into_iter().collect()
}

impl Entries {
    /// Steps 4 to 10 of ParseModule.
    pub(super) fn of(source: &Rc<Source>, body: &Program) -> Self {
        let mut entries = Entries::default();
        for item in &body.body {
            if let StatementKind::Import(import) = &item.kind {
                entries.add_import_entries(source, import);
            }
        }
        for item in &body.body {
            if let StatementKind::Export(export) = &item.kind {
                entries.add_export_entries(source, item, export);
            }
        }
        entries
    }

    /// <https://tc39.es/ecma262/#sec-static-semantics-importentries>
    /// <https://tc39.es/ecma262/#sec-static-semantics-importentriesformodule>
    /// <https://tc39.es/ecma262/#sec-importedlocalnames>
    #[doc(alias = "ImportEntries", alias = "ImportEntriesForModule", alias = "ImportedLocalNames")]
    fn add_import_entries(&mut self, source: &Rc<Source>, import: &Import) {
        let module_request = module_request(source, &import.from);
        for specifier in &import.specifiers {
            let import_name = match &specifier.imported {
                Imported::Default => ImportName::Name(name!("default")),
                Imported::Namespace => ImportName::Namespace,
                Imported::Named(imported) => ImportName::Name(imported.name.clone()),
            };
            let entry = ImportEntry { module_request: module_request.clone(), import_name, span: specifier.span };
            self.imports.insert(specifier.local.name.clone(), entry);
        }
    }

    /// <https://tc39.es/ecma262/#sec-static-semantics-exportentries>
    /// <https://tc39.es/ecma262/#sec-static-semantics-exportentriesformodule>
    #[doc(alias = "ExportEntries", alias = "ExportEntriesForModule")]
    fn add_export_entries(&mut self, source: &Rc<Source>, item: &Statement, export: &Export) {
        let entry =
            |from, import_name, span| ImportEntry { module_request: module_request(source, from), import_name, span };
        match export {
            Export::All { exported: None, from } => self.star_exports.push(module_request(source, from)),
            Export::All { exported: Some(exported), from } => {
                self.indirect_exports.insert(exported.name.clone(), entry(from, ImportName::Namespace, exported.span));
            }
            Export::Named { specifiers, from } => {
                for specifier in specifiers {
                    let (local, exported) = (specifier.local.name.clone(), specifier.exported.name.clone());
                    let indirect = match from {
                        Some(from) => Some(entry(from, ImportName::Name(local.clone()), specifier.span)),
                        None => self.imports.get(&local).cloned(),
                    };
                    match indirect {
                        Some(indirect) => drop(self.indirect_exports.insert(exported, indirect)),
                        None => drop(self.local_exports.insert(exported, local)),
                    }
                }
            }
            Export::Declaration(_) => self.local_exports.extend(declared_names(item).map(|name| (name.clone(), name))),
            Export::DefaultFunction(_) | Export::DefaultClass(_) | Export::DefaultExpression(_) => {
                self.local_exports.extend(declared_names(item).map(|name| (name!("default"), name)));
            }
        }
    }
}

fn declared_names(item: &Statement) -> impl Iterator<Item = Name> {
    let items = std::slice::from_ref(item);
    let declarations = var_scoped_declarations(items).into_iter().chain(lexically_scoped_declarations(items));
    declarations.flat_map(|declaration| declaration.bound_names()).map(|identifier| identifier.name)
}
