//! When and where something was done to a promise, kept until a job has to say why it runs. Only an observed run has these.

use std::cell::RefCell;

use super::Op;

use crate::model::execution::{Agent, ExecutionContext, Job, Location};
use crate::model::objects::Object;
use crate::model::types::JsString;

/// An event, by its step and its place.
#[derive(Clone)]
pub(crate) struct Stamp {
    pub(crate) step: u64,
    pub(crate) progress: u64,
    /// `Enter` if source code was running. Else the last context to leave, or the start of the job.
    pub(crate) op: Op,
    pub(crate) location: Option<Location>,
    /// The job that was running.
    pub(crate) job: Option<JobMark>,
}

#[derive(Clone)]
pub(crate) struct JobMark {
    pub(crate) id: u32,
    pub(crate) is_thenable: bool,
    pub(crate) place: Option<Location>,
}

/// What a promise's job is for.
#[derive(Clone)]
pub(crate) enum JobCause {
    Reaction(Reaction),
    /// The promise that has this id was resolved with a thenable.
    Thenable {
        promise: u32,
        resolved: Stamp,
    },
}

/// What is known of one PerformPromiseThen. Promises go by their ids.
#[derive(Clone)]
pub(crate) struct Reaction {
    pub(crate) promise: u32,
    pub(crate) registered: Stamp,
    /// The built-in that the source called for it, such as `then` or `all`.
    pub(crate) method: Option<JsString>,
    /// Whether the promise was settled by then.
    pub(crate) was_settled: bool,
    /// The rest is known once it is a job.
    pub(crate) settled: Option<Stamp>,
    pub(crate) is_rejected: bool,
    pub(crate) has_handler: bool,
}

impl JobCause {
    /// Where the program asked for the job.
    pub(crate) fn place(&self) -> Option<&Location> {
        match self {
            JobCause::Reaction(Reaction { registered: stamp, .. }) | JobCause::Thenable { resolved: stamp, .. } => {
                stamp.location.as_ref()
            }
        }
    }
}

/// What stands for the present moment while no source code is running.
#[derive(Default)]
pub(crate) struct LastSeen(RefCell<Option<Stamp>>);

impl Agent {
    #[inline(always)]
    pub(crate) fn stamp(&self) -> Option<Stamp> {
        self.observation.is_observed().then(|| self.present_moment())
    }

    #[cold]
    fn present_moment(&self) -> Stamp {
        let last = self.observation.last_seen.0.borrow();
        // The context that has started an async function stands at its head, and the copy has just returned.
        let is_running = |context: &&ExecutionContext| !context.starts_async_function();
        let topmost = self.stack().iter().rfind(|context| context.code.is_some());
        match (topmost.filter(is_running), &*last) {
            (None, Some(last)) => last.clone(),
            _ => Stamp {
                step: self.step(),
                progress: self.observation.progress(),
                op: Op::Enter,
                location: self.location(),
                job: self.running_job(),
            },
        }
    }

    /// The name of the built-in that the topmost source code has called, if one is running.
    pub(crate) fn called_builtin(&self) -> Option<JsString> {
        let above = self.stack().iter().rev().take_while(|context| context.code.is_none());
        above.filter_map(ExecutionContext::function).last().map(Object::function_name).filter(|name| !name.is_empty())
    }

    pub(crate) fn running_job(&self) -> Option<JobMark> {
        self.observation.last_seen.0.borrow().as_ref()?.job.clone()
    }

    /// Call it with `None` when the job ends.
    #[cold]
    pub(crate) fn note_job(&self, job: Option<&Job>) {
        self.observation.last_seen.0.replace(job.map(|job| {
            let (is_thenable, place) = (matches!(job.cause(), Some(JobCause::Thenable { .. })), job.place().cloned());
            let mark = JobMark { id: job.id(), is_thenable, place: place.clone() };
            Stamp {
                step: self.step(),
                progress: self.observation.progress(),
                op: Op::RunJob,
                location: place,
                job: Some(mark),
            }
        }));
    }

    /// For a context that has just left the stack, and handed its result to Rust.
    pub(crate) fn note_exit(&self, context: &ExecutionContext, op: Op) {
        if let Some(location) = context.location() {
            let last = &mut *self.observation.last_seen.0.borrow_mut();
            *last = Some(Stamp {
                step: self.step(),
                progress: self.observation.progress(),
                op,
                location: Some(location),
                job: last.take().and_then(|it| it.job),
            });
        }
    }
}
