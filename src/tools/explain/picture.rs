//! One context's real records, arranged as tutorials and ES3 draw them.

use serde::Serialize;

use super::words;
use crate::tools::observe::{RecordKind, RecordState};

/// How a context is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// The specification's contexts and records
    #[default]
    Spec,
    /// A LexicalEnvironment box, a VariableEnvironment box and ThisBinding for each context
    Tutorial,
    /// An activation or variable object, a scope chain and `this` for each context
    Es3,
}

impl View {
    /// Where the picture departs from the specification.
    pub(super) fn departure(self) -> Option<&'static str> {
        match self {
            View::Spec => None,
            View::Tutorial => Some(
                "In the specification, `this` lives in a record, and a script's two environments are one global record.",
            ),
            View::Es3 => Some("Since ES5 these objects are Environment Records, and ES3 had no let, const or class."),
        }
    }
}

/// The records of one context.
pub(super) struct Picture<'a> {
    /// From the LexicalEnvironment outwards.
    pub(super) chain: Vec<&'a RecordState>,
    pub(super) variable_environment: Option<u32>,
    /// The global record's declarative record and object record.
    pub(super) global_parts: Vec<&'a RecordState>,
}

/// A picture's parts. Each record goes by its index in the chain, or past that in the global record's parts.
#[derive(Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Arrangement {
    boxes: Vec<PictureBox>,
    /// In ES3's picture, the records that names are looked up in.
    scope_chain: Option<Vec<usize>>,
    this_label: &'static str,
    /// The record that has the context's `this`.
    this: Option<usize>,
}

#[derive(Clone, PartialEq, Serialize)]
struct PictureBox {
    title: &'static str,
    records: Vec<usize>,
    /// In the tutorials' picture, what comes after its records.
    outer: Option<Outer>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(untagged)]
enum Outer {
    Record(usize),
    Words(&'static str),
}

const NOT_IN_ES3: &str = "lexical scope (not in ES3)";

impl<'a> Picture<'a> {
    fn record(&self, index: usize) -> &'a RecordState {
        self.chain.get(index).unwrap_or_else(|| &self.global_parts[index - self.chain.len()])
    }

    /// The context's own records: those inside its VariableEnvironment, and the rest.
    fn own_records(&self) -> (Vec<usize>, Vec<usize>) {
        let is_outermost = |it: &&RecordState| !matches!(it.kind, RecordKind::Declarative | RecordKind::Object);
        let own = self.chain.iter().position(is_outermost).map_or(self.chain.len(), |last| last + 1);
        let split = (0..own).find(|&index| Some(self.chain[index].id) == self.variable_environment).unwrap_or(own);
        let (mut lexical, mut variable) = (Vec::from_iter(0..split), Vec::from_iter(split..own));
        if variable.first().is_some_and(|&index| self.chain[index].kind == RecordKind::Global) {
            let parts = self.chain.len()..self.chain.len() + self.global_parts.len();
            let part = |kind| parts.clone().filter(move |&index| self.record(index).kind == kind);
            lexical.extend(part(RecordKind::Declarative));
            variable = part(RecordKind::Object).collect();
        }
        (lexical, variable)
    }

    pub(super) fn arrange(&self, view: View) -> Arrangement {
        let (lexical, mut variable) = self.own_records();
        let this = self.chain.iter().position(|record| words::this_value(record).is_some());
        if view != View::Es3 {
            let boxed = |title, records: Vec<usize>| {
                let outer_of = |&last: &usize| self.chain.iter().position(|it| Some(it.id) == self.record(last).outer);
                let outer = match records.last().map(outer_of) {
                    None => Outer::Words("the same record as the VariableEnvironment"),
                    Some(outer) => outer.map_or(Outer::Words("outer: null"), Outer::Record),
                };
                PictureBox { title, records, outer: Some(outer) }
            };
            let boxes = vec![boxed("LexicalEnvironment", lexical), boxed("VariableEnvironment", variable)];
            return Arrangement { boxes, scope_chain: None, this_label: "ThisBinding", this };
        }
        let is_scope = |&index: &usize| {
            self.record(index).kind != RecordKind::Declarative || !self.record(index).bindings.is_empty()
        };
        variable.reverse();
        let is_call = variable.first().is_some_and(|&index| self.record(index).kind == RecordKind::Function);
        let title = if is_call { "activation object" } else { "variable object" };
        let blocks =
            lexical.into_iter().rev().filter(is_scope).filter(|&it| self.record(it).kind == RecordKind::Declarative);
        let blocks = blocks.map(|index| PictureBox { title: NOT_IN_ES3, records: vec![index], outer: None });
        let boxes = std::iter::once(PictureBox { title, records: variable, outer: None }).chain(blocks).collect();
        Arrangement {
            boxes,
            scope_chain: Some((0..self.chain.len()).filter(is_scope).collect()),
            this_label: "this",
            this,
        }
    }

    /// `bindings` gives the lines for a record's bindings.
    pub(super) fn lines(&self, view: View, bindings: &dyn Fn(&RecordState) -> Vec<String>) -> Vec<String> {
        let Arrangement { boxes, scope_chain, this_label, this } = self.arrange(view);
        let indented = |index, indent: &'static str| {
            bindings(self.record(index)).into_iter().map(move |it| format!("{indent}{it}"))
        };
        let mut lines = Vec::new();
        for PictureBox { title, records, outer } in boxes {
            let Some(outer) = outer else {
                let own_title = || format!("lexical scope E{} (not in ES3)", self.record(records[0]).id);
                lines.push(if title == NOT_IN_ES3 { own_title() } else { title.to_owned() });
                lines.extend(records.iter().flat_map(|&index| indented(index, "  ")));
                continue;
            };
            lines.push(format!("┌ {title}"));
            for index in records {
                lines.push(format!("│ {}", words::record(self.record(index))));
                lines.extend(indented(index, "│   "));
            }
            lines.push(match outer {
                Outer::Record(index) => format!("└ outer: {}", words::record(self.record(index))),
                Outer::Words(words) => format!("└ {words}"),
            });
        }
        let scopes = scope_chain.map(|chain| Vec::from_iter(chain.into_iter().map(|it| es3_scope(self.record(it)))));
        lines.extend(scopes.map(|scopes| format!("scope chain: {}", scopes.join(" → "))));
        let this = this.and_then(|index| words::this_value(self.record(index)));
        lines.push(format!("{this_label}: {}", this.as_deref().unwrap_or("undefined")));
        lines
    }
}

/// What ES3 would call a record in a scope chain.
pub(super) fn es3_scope(record: &RecordState) -> String {
    match (record.kind, &record.function_object, &record.binding_object) {
        (_, Some(function), _) => format!("activation of {} (E{})", words::function_name(function), record.id),
        (.., Some(object)) => format!("with object {object}"),
        (RecordKind::Global, ..) => "global object".to_owned(),
        (RecordKind::Module, ..) => format!("module scope E{}", record.id),
        _ => format!("lexical scope E{}", record.id),
    }
}
