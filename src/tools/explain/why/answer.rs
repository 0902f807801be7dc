//! What an answer holds, which is also its JSON.

use crate::model::environment::BindingFault;
use crate::tools::observe::{EventRecord, Op, Position, RecordState, ValueState};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What [`Answer::at`] and [`Answer::for_error`] find.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Answer {
    /// The version of this format.
    pub version: u32,
    /// The error that was asked about, in a line.
    pub error: Option<String>,
    /// One for each name or `this`. An error that no name is to blame for has none.
    pub explanations: Vec<Explanation>,
}

/// One use of a name or of `this`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Explanation {
    /// The name, or `this`.
    pub name: String,
    /// Where it is used.
    pub position: Option<Position>,
    /// The text of that line.
    pub excerpt: Option<String>,
    /// The step at which it was resolved.
    pub step: u64,
    /// What was done with it, unless that failed or it was only asked about, as by `typeof`.
    pub op: Option<Op>,
    /// The value that was read or written.
    pub value: Option<ValueState>,
    /// What went wrong.
    pub fault: Option<BindingFault>,
    /// Each record that was asked, innermost first.
    pub asked: Vec<Asked>,
    /// Where the binding was created. A built-in, or a property that `with` finds, has no such event.
    pub created: Option<Milestone>,
    /// Where it got its first value, if it had one by then.
    pub initialized: Option<Milestone>,
    /// The last assignment before the use.
    pub last_assigned: Option<Milestone>,
    /// The first initialization or assignment after the use.
    pub next_change: Option<Milestone>,
    /// The bindings of the same name that are further out.
    pub shadows: Vec<Shadowed>,
    /// The well-known surprise that this is, if it is one.
    pub diagnosis: Option<Diagnosis>,
    /// The explanation in plain words.
    pub summary: String,
    /// The ids of the clauses that decide it.
    pub clauses: Vec<String>,
}

/// A record that was asked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Asked {
    /// The record, without its bindings.
    pub record: RecordState,
    /// What HasBinding or HasThisBinding answered.
    pub answer: bool,
}

/// An event in the life of a binding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Milestone {
    /// The event.
    #[serde(flatten)]
    pub event: EventRecord,
    /// The instantiation that it was part of, if it was not a statement's own doing.
    pub during: Option<Op>,
}

/// A binding that a nearer one hides.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Shadowed {
    /// Its record, without the bindings.
    pub record: RecordState,
    /// Null while it is uninitialized.
    pub value: Option<ValueState>,
    /// Where it was declared.
    pub declared: Option<Position>,
}

/// The well-known surprises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Diagnosis {
    /// A `var` was read before anything was assigned to it.
    HoistedUndefined,
    /// A binding was used before it was initialized.
    DeadZone,
    /// Several closures that a loop made share one binding.
    SharedLoopVariable,
    /// An immutable binding was assigned to.
    AssignmentToConstant,
    /// No record has the name.
    NotDefined,
    /// An assignment to an undeclared name made a global property.
    ImplicitGlobal,
    /// A declaration clashes with an earlier one.
    AlreadyDeclared,
    /// A method was called without its object.
    LostThis,
    /// `this` was used before `super()` returned.
    ThisBeforeSuper,
    /// `super()` returned twice.
    SuperCalledTwice,
}
