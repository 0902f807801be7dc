//! Which events a trace shows.

use std::ops::RangeInclusive;

use crate::model::execution::Agent;
use crate::tools::observe::{EventRecord, Op, is_file};

/// How much a trace shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    /// Contexts, jobs, exceptions and output
    Contexts,
    /// Also statements, new records, and each change to a binding
    Bindings,
    /// Every numbered event, lookups too, under the specification's names
    All,
    /// Also each operation of the specification, and the value of each expression
    Spec,
}

impl Level {
    /// Whether events of this kind are shown.
    pub fn includes(self, op: Op) -> bool {
        self >= match op {
            Op::PushContext
            | Op::PopContext
            | Op::SuspendContext
            | Op::ResumeContext
            | Op::EnqueueJob
            | Op::CancelJob
            | Op::RunJob
            | Op::Throw
            | Op::Catch
            | Op::Output => Level::Contexts,
            Op::HasBinding | Op::GetBindingValue | Op::GetThisBinding | Op::GetThisEnvironment | Op::ResolveBinding => {
                Level::All
            }
            Op::Enter | Op::Leave | Op::Evaluate => Level::Spec,
            _ => Level::Bindings,
        }
    }
}

/// Keeps the events that match each list that is not empty. Text also shows the contexts that they are in.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// Names of bindings, or of functions whose contexts move. An operation matches if one of its arguments is the name.
    pub names: Vec<String>,
    /// Lines of any source.
    pub lines: Vec<RangeInclusive<u32>>,
    /// Names of sources, or the last parts of their paths.
    pub files: Vec<String>,
    /// Kinds of event, and the operations that have their names. This and `clauses` count as one list.
    pub operations: Vec<Op>,
    /// Operations, by the titles or ids of their clauses.
    pub clauses: Vec<String>,
    /// Operations, named in the same way, to keep with all that happens inside them.
    pub within: Vec<String>,
    /// The deepest [level](crate::observe::Activation::level) of operations to keep. One of `within` has level 1.
    pub depth: Option<u32>,
}

impl Filter {
    pub(super) fn is_empty(&self) -> bool {
        let Filter { names, lines, files, operations, clauses, within, depth } = self;
        [names, files, clauses, within].iter().all(|list| list.is_empty())
            && lines.is_empty()
            && operations.is_empty()
            && depth.is_none()
    }

    /// Whether it asks for something that only [`Level::Spec`] has.
    pub fn needs_operations(&self) -> bool {
        let has_their_kinds = self.operations.iter().any(|op| !Level::All.includes(*op));
        has_their_kinds || !self.clauses.is_empty() || !self.within.is_empty() || self.depth.is_some()
    }

    /// Whether the event is kept.
    pub(crate) fn accepts(&self, event: &EventRecord) -> bool {
        let is_about_this = matches!(event.op, Op::BindThisValue | Op::GetThisBinding | Op::GetThisEnvironment);
        let name = if is_about_this { Some("this") } else { event.name.as_deref() };
        (self.names.is_empty() || self.names.iter().any(|wanted| Some(wanted.as_str()) == name))
            && self.accepts_place(event.file.as_deref().zip(event.line))
            && (self.operations.is_empty() && self.clauses.is_empty() || self.operations.contains(&event.op))
    }

    /// Whether events are kept where the topmost code is now.
    pub(super) fn accepts_place_of(&self, agent: &Agent) -> bool {
        self.accepts_place(None)
            || agent.location().is_some_and(|it| self.accepts_place(Some((it.source.name(), it.position().line))))
    }

    fn accepts_place(&self, place: Option<(&str, u32)>) -> bool {
        (self.lines.is_empty() || place.is_some_and(|(_, line)| self.lines.iter().any(|it| it.contains(&line))))
            && (self.files.is_empty() || place.is_some_and(|(file, _)| self.files.iter().any(|it| is_file(it, file))))
    }
}
