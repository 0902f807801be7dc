//! Follows a live run to where a move ends. Unlike a course, it remembers nothing of the way there.

use super::{Occasion, Resume};
use crate::model::execution::{Agent, ExecutionContext, Exit};
use crate::tools::observe::{ASYNC_FUNCTION_START, Detail, Event};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Goal {
    #[default]
    None,
    Entry,
    AnyStop,
    /// The next stop of the context that has this id.
    StopIn(u32),
    /// Source code runs again with fewer contexts than this on the stack. A callback's next call may end it sooner.
    Below {
        depth: usize,
        takes_any_stop: bool,
    },
}

fn runs_code(context: &ExecutionContext) -> bool {
    context.code.is_some() && !context.starts_async_function()
}

impl Goal {
    /// For a move forwards from the present.
    pub(super) fn of(resume: Resume, agent: &Agent) -> Goal {
        let running = agent.stack().iter().rposition(runs_code);
        match (resume, running) {
            (Resume::Over, Some(index)) => Goal::StopIn(agent.stack()[index].id()),
            (Resume::Out, Some(index)) => Goal::Below { depth: index + 1, takes_any_stop: false },
            (Resume::In(context), _) => Goal::StopIn(context),
            (Resume::Into | Resume::Over | Resume::Out, _) => Goal::AnyStop,
            _ => Goal::None,
        }
    }

    pub(super) fn is_met_by_stop(self, agent: &Agent) -> Option<Occasion> {
        let is_met = match self {
            Goal::None => false,
            Goal::Entry => return Some(Occasion::Entry),
            Goal::AnyStop => true,
            Goal::StopIn(id) => agent.running_context().is_some_and(|context| context.id() == id),
            Goal::Below { depth, takes_any_stop } => takes_any_stop || agent.stack().len() < depth,
        };
        is_met.then_some(Occasion::Step)
    }

    pub(super) fn is_back_in_caller(self, agent: &Agent) -> bool {
        matches!(self, Goal::Below { depth, .. } if agent.stack().len() < depth)
            && agent.running_context().is_some_and(runs_code)
    }

    /// Takes note of a context that comes or goes.
    pub(super) fn follow(&mut self, event: &Event<'_>, agent: &Agent) {
        let height = agent.stack().len();
        match (*self, event.detail) {
            (Goal::StopIn(id), Detail::Entered(copy))
                if event.clause == Some(ASYNC_FUNCTION_START)
                    && agent.stack().iter().nth_back(1).is_some_and(|original| original.id() == id) =>
            {
                *self = Goal::StopIn(copy.id());
            }
            (_, Detail::Left(_, Exit::Yield(_) | Exit::Await(_) | Exit::Start(_))) => {}
            (Goal::StopIn(id), Detail::Left(context, exit)) if context.id() == id => {
                *self = Goal::Below { depth: height + 1, takes_any_stop: !matches!(exit, Exit::TailCall) };
            }
            _ => {}
        }
        if let (Goal::Below { depth, .. }, Detail::Left(_, exit)) = (*self, event.detail) {
            // A throw does not come back to the place of the call, and a job has no caller.
            let has_no_caller = || !matches!(exit, Exit::TailCall) && !agent.stack().iter().rev().any(runs_code);
            if height < depth && (matches!(exit, Exit::Throw(_)) || has_no_caller()) {
                *self = Goal::AnyStop;
            }
        }
    }
}
