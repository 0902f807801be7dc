//! Imports and exports (16.2.1.1, 16.2.2.1 and 16.2.3.1).

use rustc_hash::FxHashSet;

use super::Checker;
use super::functions::Role;
use crate::ground::syntax::error::{Result, fail};
use crate::ground::syntax::semantics::{Declaration, lexical_declaration, var_scoped_declarations};
use crate::ground::syntax::tree::{
    Export, Identifier, Import, Imported, ModuleName, ModuleSpecifier, Span, Statement, StatementKind,
};
use crate::ground::text::{Name, name};

#[derive(Default)]
struct ModuleNames {
    declared: FxHashSet<Name>,
    exported: FxHashSet<Name>,
}

impl ModuleNames {
    fn export(&mut self, span: Span, name: &Name) -> Result<()> {
        if self.exported.insert(name.clone()) { Ok(()) } else { fail(span, format!("`{name}` is exported twice")) }
    }
}

impl Checker<'_> {
    /// <https://tc39.es/ecma262/#sec-module-semantics-static-semantics-early-errors>
    pub(super) fn module(&mut self, items: &[Statement]) -> Result<()> {
        let imports = items.iter().flat_map(|item| match &item.kind {
            StatementKind::Import(import) => &import.specifiers[..],
            _ => &[],
        });
        let declarations = items.iter().filter_map(lexical_declaration).chain(var_scoped_declarations(items));
        let mut names = ModuleNames::default();
        names.declared.extend(declarations.flat_map(Declaration::bound_names).map(|identifier| identifier.name));
        names.declared.extend(imports.clone().map(|specifier| specifier.local.name.clone()));
        self.in_var_scope(|checker| {
            imports.into_iter().try_for_each(|specifier| checker.declare_name(&specifier.local))?;
            checker.declare_all(items)?;
            items.iter().try_for_each(|item| match &item.kind {
                StatementKind::Import(import) => checker.import(import),
                StatementKind::Export(export) => checker.export(item.span, export, &mut names),
                _ => checker.list_item(item),
            })
        })
    }

    /// <https://tc39.es/ecma262/#sec-imports-static-semantics-early-errors>
    fn import(&self, import: &Import) -> Result<()> {
        for specifier in &import.specifiers {
            if let Imported::Named(name) = &specifier.imported {
                self.module_export_name(name)?;
            }
            self.written_name(&specifier.local)?;
        }
        self.module_specifier(&import.from)
    }

    /// <https://tc39.es/ecma262/#sec-exports-static-semantics-early-errors>
    /// <https://tc39.es/ecma262/#sec-static-semantics-exportednames>
    fn export(&mut self, span: Span, export: &Export, names: &mut ModuleNames) -> Result<()> {
        match export {
            Export::Declaration(statement) => {
                self.list_item(statement)?;
                let declaration = match &statement.kind {
                    StatementKind::Variables(variables) => Some(Declaration::Variables(variables)),
                    _ => lexical_declaration(statement),
                };
                let mut bound = declaration.into_iter().flat_map(Declaration::bound_names);
                return bound.try_for_each(|identifier| names.export(identifier.span, &identifier.name));
            }
            Export::Named { specifiers, from } => {
                for specifier in specifiers {
                    self.module_export_name(&specifier.local)?;
                    self.module_export_name(&specifier.exported)?;
                    if from.is_none() {
                        self.exported_binding(&specifier.local, names)?;
                    }
                    names.export(specifier.exported.span, &specifier.exported.name)?;
                }
                return from.iter().try_for_each(|from| self.module_specifier(from));
            }
            Export::All { exported, from } => {
                if let Some(exported) = exported {
                    self.module_export_name(exported)?;
                    names.export(exported.span, &exported.name)?;
                }
                return self.module_specifier(from);
            }
            Export::DefaultFunction(function) => self.function(function, Role::Declaration)?,
            Export::DefaultClass(class) => self.class(class)?,
            Export::DefaultExpression(value) => self.expression(value)?,
        }
        names.export(span, &name!("default"))
    }

    /// <https://tc39.es/ecma262/#sec-static-semantics-exportedbindings>
    /// <https://tc39.es/ecma262/#sec-static-semantics-referencedbindings>
    fn exported_binding(&self, &ModuleName { span, ref name, quoted }: &ModuleName, names: &ModuleNames) -> Result<()> {
        if quoted {
            return fail(span, "a string can name an export only of another module, with `from`");
        }
        self.identifier(&Identifier { span, name: name.clone() })?;
        if names.declared.contains(name) {
            Ok(())
        } else {
            fail(span, format!("`{name}` is exported but never declared"))
        }
    }

    fn module_export_name(&self, name: &ModuleName) -> Result<()> {
        if char::decode_utf16(name.name.units().iter()).any(|decoded| decoded.is_err()) {
            return fail(name.span, "the name of an import or export cannot hold a lone surrogate");
        }
        self.string(name.span)
    }

    fn module_specifier(&self, from: &ModuleSpecifier) -> Result<()> {
        self.string(from.span)?;
        let mut keys = FxHashSet::default();
        from.attributes.iter().try_for_each(|attribute| {
            let ModuleName { span, name, .. } = &attribute.key;
            if !keys.insert(name) {
                return fail(*span, format!("the import attribute `{name}` is given twice"));
            }
            self.string(*span)?;
            self.string(attribute.value_span)
        })
    }
}
