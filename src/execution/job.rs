//! Jobs (9.5).

use super::{Agent, ContextKind, ExecutionContext, Exit, Location, Owner, Realm};
use crate::heap::{Trace, traced};
use crate::objects::Object;
use crate::observe::{Detail, Event, Op};
use crate::types::Completion;

/// Work that waits in a queue until the stack is empty.
///
/// <https://tc39.es/ecma262/#sec-jobs>
pub struct Job {
    steps: Box<dyn JobSteps>,
    realm: Realm,
    enqueued_at: Option<Location>,
}
traced!(Job { steps, realm });

pub(crate) trait JobSteps: Trace {
    /// What kind of job this is, in a word or two.
    fn kind(&self) -> &'static str;
    /// The function that it will call or resume.
    fn callback(&self) -> Option<Object>;
    /// Whether running it would do nothing, so that the host need not wait until it is due.
    fn is_obsolete(&self) -> bool {
        false
    }
    fn run(self: Box<Self>, agent: &mut Agent) -> Completion<()>;
}

impl Job {
    pub(crate) fn new(agent: &Agent, realm: Option<Realm>, steps: impl JobSteps + 'static) -> Self {
        Job {
            steps: Box::new(steps),
            realm: realm.unwrap_or_else(|| agent.realm().clone()),
            enqueued_at: agent.location(),
        }
    }

    /// What kind of job this is, in a word or two.
    pub fn kind(&self) -> &'static str {
        self.steps.kind()
    }

    /// The function that it will call or resume.
    pub fn callback(&self) -> Option<Object> {
        self.steps.callback()
    }

    /// Where the topmost source code was when the job was made.
    pub fn enqueued_at(&self) -> Option<&Location> {
        self.enqueued_at.as_ref()
    }

    pub(crate) fn is_obsolete(&self) -> bool {
        self.steps.is_obsolete()
    }

    /// Runs the job, which the host has taken from the queue of that name, in a context of its own.
    pub(crate) fn run(self, agent: &mut Agent, queue: &'static str) -> Completion<()> {
        const CLAUSE: &str = "sec-jobs";
        agent.emit(|| Event::new(Op::RunJob, CLAUSE).detail(Detail::Job(queue, &self)));
        agent.push_context(ExecutionContext::new(agent, ContextKind::Job, Owner::Realm(self.realm)), CLAUSE)?;
        let result = self.steps.run(agent);
        let exit = match &result {
            Ok(()) => Exit::Done,
            Err(abrupt) => abrupt.into(),
        };
        agent.pop_context(CLAUSE, exit);
        result
    }
}
