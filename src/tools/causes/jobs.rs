//! Recording which job led to which, and what stood around each line of output. This goes on through the whole run.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use super::{Id, Notebook, What};
use crate::ground::heap::bytes::Charge;
use crate::model::bytecode::{Code, Role};
use crate::model::events::{Detail, Event, JobCause, Op, Turn};
use crate::model::execution::{Agent, ContextKind, ExecutionContext, Exit, Job, Location};

/// A job keeps between this many of its ancestors and twice as many, and then only the first.
const NEAR_ANCESTORS: u64 = 32;
const LONGEST_OUTPUT: usize = 200;
const LISTED_JOBS: usize = 3;
const LISTED_CALLS: usize = 32;

pub(crate) struct JobFacts {
    pub(crate) id: u32,
    pub(crate) kind: &'static str,
    pub(crate) queue: &'static str,
    pub(crate) place: Option<Location>,
    pub(crate) cause: Option<JobCause>,
    pub(crate) due: Option<Duration>,
    /// Its EnqueueJob.
    pub(crate) enqueued: (u64, Option<Location>),
    /// What was under way then, if that is recorded.
    pub(crate) enqueuer: Option<Id>,
    /// Whether a script or a module was running then, outside any job.
    pub(crate) is_by_script: bool,
    /// How many jobs had run by then.
    pub(crate) runs_before: Runs,
    /// How many ancestors it has.
    pub(crate) generation: u64,
    /// The job that was running when it was enqueued or, far back in a long line, the first ancestor.
    parent: RefCell<Option<Rc<JobFacts>>>,
    pub(crate) run: OnceCell<Run>,
    _charge: Charge,
}

pub(crate) struct Run {
    pub(crate) step: u64,
    pub(crate) clock: Duration,
    pub(crate) turn: Option<Turn>,
    pub(crate) runs_before: Runs,
}

/// How many jobs have run.
#[derive(Clone, Copy, Default)]
pub(crate) struct Runs {
    pub(crate) ticks: u64,
    pub(crate) microtasks: u64,
    pub(crate) tasks: u64,
}

/// One call's output.
pub(crate) struct Printed {
    pub(crate) text: String,
    /// How many lines came before it.
    pub(crate) lines_before: u64,
    pub(crate) lines: u64,
    pub(crate) job: Option<Rc<JobFacts>>,
    /// Whether the code of a script or a module is on the stack.
    pub(crate) is_in_script: bool,
    /// The last line that another job or the script printed, and that job.
    pub(crate) previous: Option<(String, Option<Rc<JobFacts>>)>,
    /// The calls that were under way, innermost first.
    pub(crate) calls: Vec<Id>,
    /// The oldest jobs that were waiting, and how many there were in all.
    pub(crate) waiting: (Vec<Rc<JobFacts>>, usize),
    /// The step and the place of the last `await` that this job or the script had met.
    pub(crate) last_await: Option<(u64, Location)>,
}

#[derive(Default)]
pub(super) struct Jobs {
    pub(super) running: Option<Rc<JobFacts>>,
    waiting: BTreeMap<u32, Rc<JobFacts>>,
    runs: Runs,
    lines: u64,
    /// The last line of output, and the last that came from elsewhere.
    last_lines: [Option<(String, Option<Rc<JobFacts>>)>; 2],
    last_await: Option<(u64, Location)>,
}

fn is_in_script(agent: &Agent) -> bool {
    let is_of_file = |code: &Rc<Code>| code.wraps_file || matches!(code.role, Role::Script | Role::Module);
    agent.stack().iter().find_map(|context| context.code.as_ref()).is_some_and(is_of_file)
}

impl JobFacts {
    /// The job itself, and then the one that enqueued each.
    pub(crate) fn lineage(self: &Rc<Self>) -> impl Iterator<Item = Rc<JobFacts>> + use<> {
        std::iter::successors(Some(self.clone()), |job| job.parent.borrow().clone())
    }

    /// Lets go of the middle of a long line of jobs.
    fn shorten_lineage(self: &Rc<Self>) {
        if self.generation > NEAR_ANCESTORS && self.generation.is_multiple_of(NEAR_ANCESTORS) {
            let mut far = self.lineage().skip(NEAR_ANCESTORS as usize);
            if let Some((last_near, first)) = far.next().zip(far.last()) {
                last_near.parent.replace(Some(first));
            }
        }
    }
}

impl Jobs {
    fn facts_of(
        &self,
        job: &Job,
        queue: &'static str,
        due: Option<Duration>,
        enqueuer: Option<Id>,
        agent: &Agent,
    ) -> JobFacts {
        JobFacts {
            id: job.id(),
            kind: job.kind(),
            queue,
            place: job.place().cloned(),
            cause: job.cause(),
            due,
            enqueued: (agent.step(), agent.location()),
            enqueuer,
            is_by_script: self.running.is_none() && is_in_script(agent),
            runs_before: self.runs,
            generation: self.running.as_ref().map_or(0, |parent| parent.generation + 1),
            parent: RefCell::new(self.running.clone()),
            run: OnceCell::new(),
            _charge: Charge::new(size_of::<JobFacts>()),
        }
    }

    fn start(&mut self, job: &Job, turn: Option<Turn>, step: u64, clock: Duration) {
        (self.running, self.last_await) = (self.waiting.remove(&job.id()), None);
        let Some(facts) = &self.running else { return };
        facts.run.get_or_init(|| Run { step, clock, turn, runs_before: self.runs });
        facts.shorten_lineage();
        match facts.queue {
            "nextTick" => self.runs.ticks += 1,
            "microtask" => self.runs.microtasks += 1,
            _ => self.runs.tasks += 1,
        }
    }

    #[inline]
    pub(super) fn note_exit(&mut self, context: &ExecutionContext, exit: Exit<'_>, agent: &Agent) {
        if context.kind() == ContextKind::Job {
            self.running = None;
        } else if let Exit::Await(_) = exit {
            self.last_await = context.location().map(|at| (agent.step(), at));
        }
    }
}

impl Notebook {
    pub(super) fn record_job(&mut self, event: &Event<'_>, agent: &Agent) {
        let Detail::Job { queue, job, due, turn } = event.detail else { return };
        match event.op {
            Op::EnqueueJob => {
                let enqueuer = self.is_recording.then(|| self.running(agent).innermost()).flatten();
                let facts = self.jobs.facts_of(job, queue, due, enqueuer, agent);
                self.jobs.waiting.insert(job.id(), Rc::new(facts));
            }
            Op::RunJob => {
                self.jobs.start(job, turn, event.step, agent.elapsed());
                let nodes = self.log.len();
                let is_recorded = self.attention.is_full(agent, nodes)
                    || job.place().is_some_and(|at| self.attention.is_new(&at.source, !at.offset, nodes));
                self.log.has_gaps |= !is_recorded;
                self.set_recorded(is_recorded, agent);
            }
            _ => drop(self.jobs.waiting.remove(&job.id())),
        }
    }

    pub(super) fn record_output(&mut self, text: &str, agent: &Agent) {
        let (jobs, lines) = (&mut self.jobs, text.split('\n').count() as u64);
        let line = |line: Option<&str>| line.unwrap_or_default().chars().take(LONGEST_OUTPUT).collect::<String>();
        let id_of = |job: &Option<Rc<JobFacts>>| job.as_ref().map(|job| job.id);
        let last = jobs.last_lines[0].replace((line(text.rsplit('\n').next()), jobs.running.clone()));
        if last.as_ref().is_some_and(|(_, job)| id_of(job) != id_of(&jobs.running)) {
            jobs.last_lines[1] = last;
        }
        jobs.lines += lines;
        if !self.is_recording {
            return;
        }
        let printed = Printed {
            text: text.split('\n').map(|it| line(Some(it))).collect::<Vec<_>>().join("\n"),
            lines_before: jobs.lines - lines,
            lines,
            job: jobs.running.clone(),
            is_in_script: is_in_script(agent),
            previous: jobs.last_lines[1].clone(),
            calls: self
                .stack
                .iter()
                .rev()
                .filter_map(|running| running.open.last().copied())
                .take(LISTED_CALLS)
                .collect(),
            waiting: (jobs.waiting.values().take(LISTED_JOBS).cloned().collect(), jobs.waiting.len()),
            last_await: jobs.last_await.clone(),
        };
        self.snapshots.bytes += printed.text.len();
        self.add(What::Output(Box::new(printed)), Some(Op::Output), agent);
    }
}
