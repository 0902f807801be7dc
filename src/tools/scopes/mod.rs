//! A program's scopes, and what each name in it will resolve to, from the analysis that the compiler acts on.

mod build;
mod text;

pub use crate::model::compiler::vocabulary::{Access, BindingKind, DeadZone, Purpose, RecordKind, Resolution};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Every scope and every reference of a Script or Module. Code inside `eval` strings is not part of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Scopes {
    /// The version of this format, which is 1.
    pub version: u32,
    /// The name of the source.
    pub file: String,
    /// Each scope comes after the one around it, and the global scope is first.
    pub scopes: Vec<Scope>,
    /// In source order.
    pub references: Vec<Reference>,
}

/// A piece of source that gets an Environment Record each time it is evaluated.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Scope {
    /// Its index among the scopes.
    pub id: usize,
    /// The scope of the record's outer record.
    pub outer: Option<usize>,
    /// The kind of record.
    pub record: RecordKind,
    /// What the record is made for.
    pub purpose: Purpose,
    /// The source that it is made for.
    pub range: Range,
    /// Whether a direct eval inside it can reach its bindings by name.
    pub seen_by_eval: bool,
    /// Whether a run can add a `var` to it that is not listed, as a sloppy direct eval does.
    pub extensible: bool,
    /// In order of creation.
    pub bindings: Vec<Binding>,
}

/// A name that a scope binds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Binding {
    /// The name.
    pub name: String,
    /// What declares it.
    pub kind: BindingKind,
    /// Whether an assignment can change it.
    pub mutable: bool,
    /// Whether a function inside its scope refers to it.
    pub captured: bool,
    /// The name in its first declaration. For `arguments` it is empty, at the start of the function.
    pub range: Range,
}

/// A name in the source that is looked up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Reference {
    /// The name.
    pub name: String,
    /// Where it stands.
    pub range: Range,
    /// The scope where the search starts.
    pub scope: usize,
    /// What is done with it.
    pub access: Access,
    /// What the search finds.
    pub resolution: Resolution,
    /// The nearest scope that declares the name. A dynamic reference gets there unless something nearer has the name.
    pub binding_scope: Option<usize>,
    /// The index of the binding in that scope.
    pub binding: Option<usize>,
    /// Whether that binding is still uninitialized.
    pub dead_zone: DeadZone,
}

/// A stretch of source, counted in UTF-16 code units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Range {
    /// The offset of its start, from 0, as in ESTree.
    pub start: u32,
    /// The offset just past its end.
    pub end: u32,
    /// The line of its start, from 1.
    pub line: u32,
    /// The column of its start, from 1.
    pub column: u32,
}

impl Scopes {
    /// The binding that `reference` resolves to, or falls back on if it is dynamic.
    pub fn binding_of(&self, reference: &Reference) -> Option<&Binding> {
        self.scopes.get(reference.binding_scope?)?.bindings.get(reference.binding?)
    }
}
