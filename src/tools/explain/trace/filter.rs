//! Which events a trace shows.

use std::ops::RangeInclusive;

use crate::tools::observe::{EventRecord, Op};

/// How much a trace shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    /// Contexts, jobs, exceptions and output
    Contexts,
    /// Also statements, new records, and each change to a binding
    Bindings,
    /// Every event, lookups too, under the specification's names
    All,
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
            _ => Level::Bindings,
        }
    }
}

/// Keeps the events that match each list that is not empty. Text also shows the contexts that they are in.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// Names of bindings, or of functions whose contexts move.
    pub names: Vec<String>,
    /// Lines of any source.
    pub lines: Vec<RangeInclusive<u32>>,
    /// Kinds of event.
    pub operations: Vec<Op>,
}

impl Filter {
    pub(super) fn is_empty(&self) -> bool {
        self.names.is_empty() && self.lines.is_empty() && self.operations.is_empty()
    }

    /// Whether the event is kept.
    pub(crate) fn accepts(&self, event: &EventRecord) -> bool {
        let is_about_this = matches!(event.op, Op::BindThisValue | Op::GetThisBinding | Op::GetThisEnvironment);
        let name = if is_about_this { Some("this") } else { event.name.as_deref() };
        (self.names.is_empty() || self.names.iter().any(|wanted| Some(wanted.as_str()) == name))
            && (self.lines.is_empty() || event.line.is_some_and(|line| self.lines.iter().any(|it| it.contains(&line))))
            && (self.operations.is_empty() || self.operations.contains(&event.op))
    }
}
