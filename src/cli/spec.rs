//! `ref262 spec`.

use std::io::{self, Write};

use clap::Args;

use super::clauses::{self, Clause, folded};
use super::failure::Failure;

const MAX_SUGGESTIONS: usize = 12;

#[derive(Args)]
pub struct Spec {
    /// A clause's name, number, id or address, such as ResolveBinding, resolve_binding or 9.4.2
    name: String,
}

impl Spec {
    pub fn execute(self) -> Result<(), Failure> {
        let wanted = folded(self.name.rsplit('#').next().unwrap_or_default());
        let is_wanted = |it: &Clause| [it.number, it.id, it.title].into_iter().any(|name| folded(name) == wanted);
        let found: Vec<_> = clauses::all().filter(is_wanted).collect();
        if found.is_empty() {
            let similar = clauses::all().filter(|it| folded(it.title).contains(&wanted)).take(MAX_SUGGESTIONS);
            let lines: Vec<_> = similar.map(|it| format!("\n  {} {}", it.number, it.title)).collect();
            let hint = if lines.is_empty() { "" } else { ", but these titles contain it:" };
            return Err(Failure::Usage(format!("no clause is called {:?}{hint}{}", self.name, lines.concat())));
        }
        let mut out = io::stdout().lock();
        for Clause { number, id, title, code, reason, .. } in found {
            writeln!(out, "{number} {title}\n  https://tc39.es/ecma262/#{id}")?;
            code.split_terminator("; ").try_for_each(|item| writeln!(out, "  {item}"))?;
            if !reason.is_empty() {
                writeln!(out, "  {}: {reason}", if code.is_empty() { "no code" } else { "note" })?;
            }
        }
        Ok(())
    }
}
