//! Jobs (9.5).

use std::time::Duration;

use super::coroutine::Coroutine;
use super::{Agent, ContextKind, ExecutionContext, Exit, Extras, Location, Owner, Realm};
use crate::ground::heap::{Trace, traced};
use crate::model::events::{Detail, Event, JobCause, Op, Turn, operation, shown_as, spec};
use crate::model::objects::Object;
use crate::model::operations::call;
use crate::model::types::{Completion, Value};

/// Work that waits in a queue until the stack is empty.
///
/// <https://tc39.es/ecma262/#sec-jobs>
pub struct Job {
    id: u32,
    steps: Box<dyn JobSteps>,
    realm: Realm,
    enqueued_by: Option<u32>,
    enqueued_at: Option<Location>,
    place: Option<Box<Location>>,
}
traced!(Job { steps, realm });

/// What only Rust code holds while a job runs, and an observer must still find.
#[derive(Clone, Default)]
pub(crate) struct JobStake {
    pub(crate) callback: Option<Object>,
    pub(crate) argument: Option<Value>,
    /// The promise that it will settle, or the context that it will resume.
    pub(crate) promise: Option<Object>,
    pub(crate) context: Option<Coroutine>,
}
traced!(JobStake { callback, argument, promise, context });

pub(crate) trait JobSteps: Trace {
    /// What kind of job this is, in a word or two.
    fn kind(&self) -> &'static str;
    /// The function that it will call or resume.
    fn callback(&self) -> Option<Object>;
    /// The id of the context that it resumes, if one waits for it at an `await`.
    fn resumed_context(&self) -> Option<u32> {
        None
    }

    fn stake(&self) -> JobStake {
        JobStake::default()
    }

    /// What an observed run knows of the promise that it is for.
    fn cause(&self) -> Option<JobCause> {
        None
    }

    /// Whether running it would do nothing, so that the host need not wait until it is due.
    fn is_obsolete(&self) -> bool {
        false
    }
    fn run(self: Box<Self>, agent: &mut Agent) -> Completion<()>;
}

impl Job {
    pub(crate) fn new(agent: &Agent, realm: Option<Realm>, steps: impl JobSteps + 'static) -> Self {
        let enqueuer = agent.stack().iter().rfind(|context| context.code.is_some()).or(agent.running_context());
        let enqueued_at = enqueuer.and_then(ExecutionContext::location);
        let place = agent.observation.is_observed().then(|| match steps.cause() {
            Some(cause) => cause.place().cloned(),
            // A job that enqueues its own sequel, as an interval's does, passes its place on.
            None => enqueued_at.clone().or_else(|| agent.running_job()?.place),
        });
        Job {
            place: place.flatten().map(Box::new),
            id: agent.ids.next_job(),
            steps: Box::new(steps),
            realm: realm.unwrap_or_else(|| agent.realm().clone()),
            enqueued_by: enqueuer.map(ExecutionContext::id),
            enqueued_at,
        }
    }

    /// The number that states and traces know this job by.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// What kind of job this is, in a word or two.
    pub fn kind(&self) -> &'static str {
        self.steps.kind()
    }

    /// The function that it will call or resume.
    pub fn callback(&self) -> Option<Object> {
        self.steps.callback()
    }

    /// The id of the topmost context that ran source code when the job was made, or else of the running one.
    pub fn enqueued_by(&self) -> Option<u32> {
        self.enqueued_by
    }

    /// Where the topmost source code was when the job was made.
    pub fn enqueued_at(&self) -> Option<&Location> {
        self.enqueued_at.as_ref()
    }

    /// Where the program asked for it, by a `then`, an `await` or a timer's call. Only an observed run knows.
    pub fn place(&self) -> Option<&Location> {
        self.place.as_deref()
    }

    pub(crate) fn cause(&self) -> Option<JobCause> {
        self.steps.cause()
    }

    pub(crate) fn resumed_context(&self) -> Option<u32> {
        self.steps.resumed_context()
    }

    pub(crate) fn stake(&self) -> JobStake {
        JobStake { callback: self.callback(), ..self.steps.stake() }
    }

    pub(crate) fn is_obsolete(&self) -> bool {
        self.steps.is_obsolete()
    }

    /// Runs the job, which the host has taken from the queue of that name, in a context of its own.
    pub(crate) fn run(
        self,
        agent: &mut Agent,
        queue: &'static str,
        due: Option<Duration>,
        turn: Turn,
    ) -> Completion<()> {
        const CLAUSE: &str = "sec-jobs";
        agent.emit(|| Event::new(Op::RunJob, CLAUSE).detail(Detail::Job { queue, job: &self, due, turn: Some(turn) }));
        let held = agent.observation.is_observed().then(|| {
            agent.note_job(Some(&self));
            Box::new(Extras { job_stake: self.stake(), ..Extras::default() })
        });
        let context = ExecutionContext::new(agent, ContextKind::Job, Owner::Realm(self.realm));
        agent.push_context(ExecutionContext { extras: held, ..context }, CLAUSE)?;
        let result = agent.pause_if_asked(None).and_then(|()| self.steps.run(agent));
        let exit = match &result {
            Ok(()) => Exit::Done,
            Err(abrupt) => abrupt.into(),
        };
        agent.pop_context(CLAUSE, exit);
        if agent.observation.is_observed() {
            agent.note_job(None);
        }
        result
    }
}

/// A function that a job will call. No host here adds anything to it.
///
/// <https://tc39.es/ecma262/#sec-jobcallback-records>
#[derive(Clone)]
pub(crate) struct JobCallback {
    pub(crate) callback: Object,
}
traced!(JobCallback { callback });

shown_as! {
    Job => |job| text(format_args!("the job J{}", job.id));
    JobCallback => |it| record("JobCallback", &[("Callback", &it.callback)]);
}

#[spec(operation, "HostMakeJobCallback", "sec-hostmakejobcallback")]
#[inline]
pub(crate) fn host_make_job_callback(agent: &Agent, callback: Object) -> JobCallback {
    JobCallback { callback }
}

#[spec(operation, "HostCallJobCallback", "sec-hostcalljobcallback")]
#[inline]
pub(crate) fn host_call_job_callback(
    agent: &mut Agent,
    job_callback: &JobCallback,
    this: &Value,
    arguments: &[Value],
) -> Completion<Value> {
    call(agent, &job_callback.callback, this, arguments)
}

/// The job holds its own realm.
#[spec(operation, "HostEnqueuePromiseJob", "sec-hostenqueuepromisejob")]
#[inline]
pub(crate) fn host_enqueue_promise_job(agent: &Agent, job: Job) {
    agent.hooks().enqueue_promise_job(agent, job);
}
