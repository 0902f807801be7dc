//! The report as an outline: each scope with its bindings, and then what is inside it, in source order.

use std::fmt::{self, Display, Formatter};

use super::{Access, BindingKind, DeadZone, Range, Reference, Resolution, Scope, Scopes};

/// Deeper scopes are not indented further, so that the text stays linear in the size of the program.
const MAX_DEPTH: usize = 32;

#[derive(Clone, Copy)]
enum Item<'a> {
    Scope(&'a Scope),
    Reference(&'a Reference),
}

impl Display for Range {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.pad(&format!("{}:{}", self.line, self.column))
    }
}

impl Display for Scopes {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let mut contents = vec![Vec::new(); self.scopes.len()];
        let references = self.references.iter().filter(|it| it.access != Access::Initialize);
        let references = references.map(|it| (it.scope, it.range.start, Item::Reference(it)));
        let scopes = self.scopes.iter().filter_map(|it| Some((it.outer?, it.range.start, Item::Scope(it))));
        for (scope, start, item) in references.chain(scopes) {
            contents.get_mut(scope).into_iter().for_each(|items| items.push((start, item)));
        }
        let mut unwritten: Vec<_> = self.scopes.iter().take(1).map(|global| (0, Item::Scope(global))).collect();
        while let Some((depth, item)) = unwritten.pop() {
            let margin = "  ".repeat(depth.min(MAX_DEPTH));
            match item {
                Item::Reference(reference) => self.write_reference(out, &margin, reference)?,
                Item::Scope(scope) => {
                    let mut items = contents.get_mut(scope.id).map(std::mem::take).unwrap_or_default();
                    items.sort_by_key(|&(start, _)| start);
                    unwritten.extend(items.into_iter().rev().map(|(_, item)| (depth + 1, item)));
                    write_scope(out, &margin, scope)?;
                }
            }
        }
        Ok(())
    }
}

fn write_scope(out: &mut Formatter<'_>, margin: &str, scope: &Scope) -> fmt::Result {
    let Scope { id, record, purpose, range, .. } = scope;
    let eval = if scope.extensible { ", to which eval can add vars" } else { "" };
    writeln!(out, "{margin}scope {id} at {range}: {record} record for {purpose}{eval}")?;
    for binding in &scope.bindings {
        write!(out, "{margin}| {}: {}", binding.name, binding.kind)?;
        if binding.kind != BindingKind::Arguments {
            write!(out, " at {}", binding.range)?;
        }
        writeln!(out, "{}", if binding.captured { ", captured" } else { "" })?;
    }
    Ok(())
}

impl Scopes {
    fn write_reference(&self, out: &mut Formatter<'_>, margin: &str, reference: &Reference) -> fmt::Result {
        let Reference { range, access, name, .. } = reference;
        let dynamic = if reference.resolution == Resolution::Dynamic { "dynamic, or else " } else { "" };
        write!(out, "{margin}{range} {access} {name} -> {dynamic}")?;
        match reference.binding_scope.zip(self.binding_of(reference)) {
            Some((scope, binding)) => write!(out, "{} in scope {scope}", binding.kind)?,
            None => out.write_str("global")?,
        }
        match reference.dead_zone {
            DeadZone::Never => writeln!(out),
            certainty => writeln!(out, ", {certainty} hit the dead zone"),
        }
    }
}
