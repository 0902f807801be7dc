//! Finds the step at which a program's entry file gets going, once it has loaded what it needs.

use crate::model::execution::{Agent, ContextKind, ExecutionContext};
use crate::tools::observe::{Detail, Event, Op};

/// Loading can go on for ever, so the search ends at this step.
const FURTHEST_STEP: u64 = 20_000_000;
/// Loading is worth leaving out once it takes more than one in this many of a recording's steps.
const NEGLIGIBLE_SHARE: u64 = 10;

/// A step is *loading* while the top-level code of a file other than the entry is on the stack.
pub(super) struct Scout {
    entry: String,
    max_steps: u64,
    /// The depth of the lowest context that is loading.
    loading_depth: Option<usize>,
    /// The entry's first step after the last loading that is worth leaving out, and how the steps since were spent.
    candidate: u64,
    loading_steps: u64,
    own_steps: u64,
    /// The last candidate after which the entry did anything. One that only launches another file has none.
    start: u64,
}

impl Scout {
    pub(super) fn new(entry: &str, max_steps: u64) -> Scout {
        let entry = entry.to_owned();
        Scout { entry, max_steps, loading_depth: None, candidate: 1, loading_steps: 0, own_steps: 0, start: 1 }
    }

    pub(super) fn start(&self) -> u64 {
        self.start
    }

    /// Answers whether more of the run could give a later start.
    pub(super) fn follow(&mut self, event: &Event<'_>, agent: &Agent) -> bool {
        let depth = agent.stack().len();
        self.loading_depth.take_if(|lowest| depth < *lowest);
        if matches!(event.detail, Detail::Entered(context) if self.is_other_file(context)) {
            self.loading_depth.get_or_insert(depth);
        }
        if self.loading_depth.is_some() {
            self.loading_steps += 1;
        } else {
            self.follow_own_step(event, agent);
        }
        let is_promising = self.loading_depth.is_some() || self.is_mostly_loading() || self.candidate > 1;
        is_promising && self.own_steps < self.max_steps && event.step < FURTHEST_STEP
    }

    fn is_other_file(&self, context: &ExecutionContext) -> bool {
        let code = context.code.as_ref().filter(|code| code.is_whole_source() && context.kind() != ContextKind::Eval);
        code.is_some_and(|code| code.source.name() != self.entry)
    }

    fn is_mostly_loading(&self) -> bool {
        self.loading_steps > self.own_steps.max(self.max_steps / NEGLIGIBLE_SHARE)
    }

    fn follow_own_step(&mut self, event: &Event<'_>, agent: &Agent) {
        self.own_steps += 1;
        let is_in_entry = || agent.location().is_some_and(|place| place.source.name() == self.entry);
        let is_action = match event.detail {
            Detail::Statement { is_idle, .. } => !is_idle,
            Detail::Entered(context) => {
                event.op == Op::PushContext && matches!(context.kind(), ContextKind::Function | ContextKind::Builtin)
            }
            _ => false,
        };
        if self.is_mostly_loading() && is_in_entry() {
            (self.candidate, self.loading_steps, self.own_steps) = (event.step, 0, 1);
        }
        if is_action && self.start != self.candidate && is_in_entry() {
            self.start = self.candidate;
        }
    }
}
