//! One context's real records, arranged as tutorials and ES3 draw them.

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
    /// The lines for a record's bindings.
    pub(super) bindings: &'a dyn Fn(&RecordState) -> Vec<String>,
}

impl<'a> Picture<'a> {
    /// The context's own records: those inside its VariableEnvironment, and the rest.
    fn own_records(&self) -> (Vec<&'a RecordState>, Vec<&'a RecordState>) {
        let is_outermost = |it: &&RecordState| !matches!(it.kind, RecordKind::Declarative | RecordKind::Object);
        let own = &self.chain[..self.chain.iter().position(is_outermost).map_or(self.chain.len(), |last| last + 1)];
        let split = own.iter().position(|record| Some(record.id) == self.variable_environment).unwrap_or(own.len());
        let (mut lexical, mut variable) = (own[..split].to_vec(), own[split..].to_vec());
        if variable.first().is_some_and(|record| record.kind == RecordKind::Global) {
            let part = |kind| self.global_parts.iter().copied().filter(move |part| part.kind == kind);
            lexical.extend(part(RecordKind::Declarative));
            variable = part(RecordKind::Object).collect();
        }
        (lexical, variable)
    }

    fn this(&self) -> String {
        self.chain.iter().find_map(|record| words::this_value(record)).unwrap_or_else(|| "undefined".to_owned())
    }

    fn indented_bindings(&self, record: &RecordState, indent: &str) -> Vec<String> {
        (self.bindings)(record).into_iter().map(|line| format!("{indent}{line}")).collect()
    }

    pub(super) fn lines(&self, view: View) -> Vec<String> {
        if view == View::Es3 { self.es3() } else { self.tutorial() }
    }

    fn tutorial(&self) -> Vec<String> {
        let (lexical, variable) = self.own_records();
        let mut lines = Vec::new();
        for (title, records) in [("LexicalEnvironment", lexical), ("VariableEnvironment", variable)] {
            lines.push(format!("┌ {title}"));
            for record in &records {
                lines.push(format!("│ {}", words::record(record)));
                lines.extend(self.indented_bindings(record, "│   "));
            }
            lines.push(match records.last().map(|last| self.chain.iter().find(|it| Some(it.id) == last.outer)) {
                None => "└ the same record as the VariableEnvironment".to_owned(),
                Some(None) => "└ outer: null".to_owned(),
                Some(Some(outer)) => format!("└ outer: {}", words::record(outer)),
            });
        }
        lines.push(format!("ThisBinding: {}", self.this()));
        lines
    }

    fn es3(&self) -> Vec<String> {
        let (lexical, variable) = self.own_records();
        let is_call = variable.last().is_some_and(|record| record.kind == RecordKind::Function);
        let mut lines = vec![if is_call { "activation object" } else { "variable object" }.to_owned()];
        lines.extend(variable.iter().rev().flat_map(|record| self.indented_bindings(record, "  ")));
        for record in lexical.iter().rev().filter(|it| it.kind == RecordKind::Declarative && !it.bindings.is_empty()) {
            lines.push(format!("lexical scope E{} (not in ES3)", record.id));
            lines.extend(self.indented_bindings(record, "  "));
        }
        let scopes: Vec<_> = self.chain.iter().filter_map(|record| es3_scope(record)).collect();
        lines.push(format!("scope chain: {}", scopes.join(" → ")));
        lines.push(format!("this: {}", self.this()));
        lines
    }
}

fn es3_scope(record: &RecordState) -> Option<String> {
    Some(match (record.kind, &record.function_object, &record.binding_object) {
        (_, Some(function), _) => format!("activation of {} (E{})", words::function_name(function), record.id),
        (.., Some(object)) => format!("with object {object}"),
        (RecordKind::Global, ..) => "global object".to_owned(),
        (RecordKind::Module, ..) => format!("module scope E{}", record.id),
        _ if record.bindings.is_empty() => return None,
        _ => format!("lexical scope E{}", record.id),
    })
}
