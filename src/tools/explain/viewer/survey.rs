//! What a whole run comes to, however long it is: its output, how it ends, and where a debugger would stop in it.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Run;
use super::console::Console;
use super::endless::{Activity, after_tail_calls};
use super::fault::{Fault, FaultKind, Place};
use crate::hosts::{AgentBuilder, Error, HostKind};
use crate::model::builtins::promise::PromiseData;
use crate::model::events::{Failure, Interest, Note, Stamp, Witness};
use crate::model::execution::{Agent, MAX_CONTEXTS, Mode};
use crate::model::types::Halt;
use crate::tools::causes::Identity;
use crate::tools::explain::words::grouped;
use crate::tools::observe::{Course, Detail, Direction, Event, Move, Op};

/// A run is followed step by step only while its course takes no more than this.
const MAX_COURSE_BYTES: usize = 160 << 20;
/// The first throws of this many objects are remembered.
const RECENT_THROWS: usize = 50_000;

/// How long a [`Survey`] waits for a program to end.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Patience {
    /// How many steps it follows one by one. Only those can be gone to.
    pub steps: u64,
    /// How much fuel the program may burn.
    pub fuel: u64,
    /// How many jobs it may run.
    pub jobs: u64,
    /// How many times it may print.
    pub lines: u64,
}

/// The output and the end of a run.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Survey {
    host: HostKind,
    pub(super) console: Console,
    pub(super) fault: Option<Fault>,
    /// Whether anything was uncaught, which a browser reports and outlives.
    pub(super) has_uncaught: bool,
    /// How many steps were followed, and whether those are all.
    pub(super) steps: u64,
    is_whole: bool,
    /// What a reader should know about this output.
    remarks: Vec<String>,
    #[serde(skip)]
    course: Course,
    /// Whether more patience would have shown more.
    #[serde(skip)]
    has_given_up: bool,
}

struct Surveyor {
    patience: Patience,
    /// Only a literal run has one.
    course: Option<Course>,
    has_given_up: bool,
    console: Console,
    activity: Activity,
    first_throws: FxHashMap<Identity, u64>,
    last_throw: Option<u64>,
    /// The depth of the stack when it overflowed, and once that is thrown the error too.
    overflow: Option<(usize, Option<Identity>)>,
    rejection: Option<Stamp>,
}

impl Survey {
    /// Surveys the run that `run` makes with the builder that it is given. If that has more steps than are followed,
    /// `run` is called again, for an optimized run.
    pub fn of(patience: Patience, mut run: impl FnMut(AgentBuilder) -> (Agent, Result<(), Error>)) -> Survey {
        let literal = Survey::in_mode(Mode::Literal, patience, &mut run);
        if !literal.has_given_up {
            return literal;
        }
        let mut optimized = Survey::in_mode(Mode::default(), patience, &mut run);
        if optimized.console.calls < literal.console.calls {
            return literal;
        }
        optimized.console.take_steps_from(&literal.console);
        let tail_calls = literal.course.tail_calls_under_way();
        optimized.fault = optimized.fault.map(|fault| Fault { step: None, ..after_tail_calls(fault, tail_calls) });
        Survey { steps: literal.steps, is_whole: false, course: literal.course, ..optimized }
    }

    fn in_mode(mode: Mode, patience: Patience, run: Run<'_>) -> Survey {
        let (has_given_up, console, activity, first_throws, last_throw, overflow, rejection) = Default::default();
        let course = (mode == Mode::Literal).then(Course::default);
        let surveyor = Surveyor {
            patience,
            course,
            has_given_up,
            console,
            activity,
            first_throws,
            last_throw,
            overflow,
            rejection,
        };
        let surveyor = Rc::new(RefCell::new(surveyor));
        let (agent, result) = run(Agent::builder().mode(mode).witness(surveyor.clone()).with_fuel_up_to(patience.fuel));
        surveyor.borrow_mut().finish(&agent, result.err())
    }

    /// Where a move leads from that step, if that is among the steps that were followed.
    pub fn target(&self, how: Move, direction: Direction, from: u64) -> Option<u64> {
        self.course.target(how, direction, from)
    }

    /// The first stop on that line after the step `from`.
    pub fn next_visit(&self, file: &str, line: u32, from: u64) -> Option<u64> {
        let mut later = self.course.stops().skip_while(|(step, ..)| *step <= from);
        later.find(|(_, source, offset)| source.name() == file && source.position(*offset).line == line).map(|it| it.0)
    }
}

impl Surveyor {
    fn finish(&mut self, agent: &Agent, error: Option<Error>) -> Survey {
        let is_whole = !matches!(error, Some(Error::Halted(_)));
        let is_out_of_fuel =
            matches!(error, Some(Error::Halted(Halt::StepLimit))) && agent.fuel_burned() >= self.patience.fuel;
        let has_given_up = !is_whole && (self.has_given_up || is_out_of_fuel);
        let fault = error.map(|error| if has_given_up { self.activity.verdict(agent) } else { self.fault(&error) });
        let mut course = self.course.take().unwrap_or_default();
        course.is_complete = is_whole;
        Survey {
            host: agent.host_kind(),
            console: std::mem::take(&mut self.console),
            has_uncaught: agent.reported_error().is_some()
                || fault.as_ref().is_some_and(|it| it.kind == FaultKind::Thrown),
            remarks: remarks(agent, fault.as_ref()),
            fault,
            steps: agent.step(),
            is_whole,
            course,
            has_given_up,
        }
    }

    fn fault(&self, error: &Error) -> Fault {
        let thrown = error.thrown().and_then(|thrown| thrown.value.as_object().map(Identity::of));
        let first_throw = thrown.and_then(|thrown| self.first_throws.get(&thrown).copied());
        let step = match error {
            Error::Uncaught(_) => first_throw.or(self.last_throw),
            Error::UnhandledRejection(_) => first_throw.or(self.rejection.as_ref().map(|stamp| stamp.step)),
            _ => None,
        };
        let mut fault = Fault::of(error, step);
        fault.place = fault.place.or_else(|| Some(Place::of(self.rejection.as_ref()?.location.as_ref()?, 0)));
        if let Some((depth, _)) = self.overflow.filter(|(_, overflow)| overflow.is_some() && *overflow == thrown) {
            let (contexts, is_full) = (grouped(depth as u64), depth >= MAX_CONTEXTS);
            let is_cramped = !is_full && cfg!(target_family = "wasm");
            fault.title = if is_cramped { "Runaway recursion, or too deep a one" } else { "Runaway recursion" };
            fault.hint = Some(match is_cramped {
                true => format!(
                    "There were {contexts} contexts on the stack. In a browser, ref262 has less room than an engine has for calls through built-ins, accessors and generators."
                ),
                false => format!("There were {contexts} contexts on the stack, and no room for another."),
            });
        }
        fault
    }

    fn give_up(&mut self, agent: &Agent) {
        self.has_given_up = true;
        agent.meter.halt(Halt::Stopped);
    }

    fn note_throw(&mut self, event: &Event<'_>) {
        self.last_throw = Some(event.step);
        let Some(thrown) = event.value.and_then(|value| value.as_object()).map(Identity::of) else { return };
        if self.first_throws.len() >= RECENT_THROWS {
            self.first_throws.clear();
        }
        self.first_throws.entry(thrown).or_insert(event.step);
        if let Some((_, error @ None)) = &mut self.overflow {
            *error = Some(thrown);
        }
    }
}

fn remarks(agent: &Agent, fault: Option<&Fault>) -> Vec<String> {
    const CLOCK: &str = "The clock is virtual, so that the run repeats exactly. It starts on 1 January 2026 (UTC), jumps to each timer, and gains 1 ms whenever the program reads it.";
    const CHANCE: &str = "`Math.random` is seeded, so every run draws the same numbers.";
    const WAITING: &str =
        "The error ended the run while tasks were still waiting. With the host `browser`, they would run.";
    let has_crashed = fault.is_some_and(|it| it.kind == FaultKind::Thrown);
    let is_cut_short = has_crashed && agent.host_kind() == HostKind::Mixed && agent.time_to_next_task().is_some();
    let fixed =
        [(agent.has_read_the_clock(), CLOCK), (agent.has_drawn_random_numbers(), CHANCE), (is_cut_short, WAITING)];
    let has_status = fault.is_none() && agent.reported_error().is_none() && agent.exit_code() != 0;
    let status = has_status.then(|| format!("The program exits with status {}.", agent.exit_code()));
    fixed.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.to_owned()).chain(status).collect()
}

impl Witness for Surveyor {
    fn observe(&mut self, event: &Event<'_>, agent: &Agent) {
        match (event.op, event.detail) {
            (Op::RunJob, _) if self.activity.jobs == self.patience.jobs => self.give_up(agent),
            (Op::RunJob, Detail::Job { queue, job, .. }) => self.activity.note_job(queue, job, agent),
            (Op::Throw, _) => self.note_throw(event),
            (Op::Output, _) if self.console.calls + 1 >= self.patience.lines => self.give_up(agent),
            _ => {}
        }
        self.console.follow(event, agent);
        let has_followed_enough = self.course.as_mut().is_some_and(|course| {
            course.follow(event, agent);
            event.step >= self.patience.steps
                || course.bytes() > MAX_COURSE_BYTES.min(agent.meter.limits().max_memory / 4)
        });
        if has_followed_enough {
            self.give_up(agent);
        }
    }

    fn interest(&self) -> Interest {
        let always = Interest::of(&[Op::Output, Op::Throw, Op::RunJob]);
        if self.course.is_some() { always.and(Interest::of(&Course::OPS)) } else { always }
    }

    fn note(&mut self, note: Note<'_>, agent: &Agent) {
        match note {
            Note::Loop(span) => self.activity.note_loop(span, agent),
            Note::Failing(Failure::StackOverflow) => self.overflow = Some((agent.stack().len(), None)),
            Note::Unhandled(promise) => {
                self.rejection = promise.slots::<PromiseData>().and_then(|it| Some(Stamp::clone(it.settled.get()?)));
            }
            _ => {}
        }
    }
}
