//! Explains why a line of output came when it did.

use std::rc::Rc;
use std::time::Duration;

use super::calls::{Caller, callee_of};
use super::wording::{self, count, list, quote};
use super::{Analyses, Explanation, Subject, Telling};
use crate::model::events::{Form, JobCause, Op, Reaction, Turn};
use crate::model::execution::Location;
use crate::model::types::JsString;
use crate::tools::causes::{Fact, JobFacts, Log, Printed, Runs, What};

/// Node takes a delay of 0 for this, and such a timer has often fallen due before the microtasks run.
const SHORTEST_DELAY: Duration = Duration::from_millis(1);

pub(super) fn explain(log: &Log, analyses: &Analyses, line: u64) -> Option<Explanation> {
    let (output, printed) = log.facts().find_map(|fact| match &fact.node().what {
        What::Output(it) if (it.lines_before + 1..=it.lines_before + it.lines).contains(&line) => Some((fact, &**it)),
        _ => None,
    })?;
    let text = printed.text.split('\n').nth((line - printed.lines_before - 1) as usize)?;
    let mut telling = Telling::about(output, analyses);
    let it = &mut telling.explanation;
    (it.subject, it.op, it.name) = (Some(Subject::Output), Some(Op::Output), text.to_owned());
    telling.explain_output(output, printed, &quoted(text));
    let mut explanation = telling.finish();
    explanation.causes.sort_by_key(|cause| std::cmp::Reverse(cause.step));
    Some(explanation)
}

fn quoted(line: &str) -> String {
    crate::tools::observe::ValueState::brief_primitive(&JsString::from(line).into()).to_string()
}

pub(super) fn reaction_of(job: &JobFacts) -> Option<&Reaction> {
    if let Some(JobCause::Reaction(reaction)) = &job.cause { Some(reaction) } else { None }
}

/// `` the `await` ``, unless the source has none at that place.
pub(super) fn await_at(place: Option<&Location>) -> &'static str {
    match place.and_then(|at| at.source.text().get(at.offset as usize..)) {
        Some(text) if text.starts_with("await") => "the `await`",
        Some(text) if text.starts_with("yield") => "the implicit await of the `yield`",
        _ => "the implicit await",
    }
}

fn sort_of(job: &JobFacts) -> &'static str {
    match job.queue {
        "microtask" => "a microtask",
        "nextTick" => "a `nextTick` callback",
        _ => "a task",
    }
}

pub(super) fn enqueuer_of(job: &Rc<JobFacts>) -> String {
    match job.lineage().nth(1) {
        Some(parent) if parent.generation + 1 == job.generation => format!("job {}", parent.id),
        Some(_) => "an earlier job".to_owned(),
        None if job.is_by_script => "the script".to_owned(),
        None => "the host".to_owned(),
    }
}

/// Why `first` was taken while `second` was waiting. It gives nothing if `second` was not.
fn rule_between(first: &JobFacts, second: &JobFacts) -> Option<String> {
    let run = first.run.get().filter(|run| second.enqueued.0 < run.step)?;
    let (one, other, turn) = (first.id, second.id, run.turn?);
    let due = first.due.zip(second.due).map(|(first, second)| (first.as_millis(), second.as_millis()));
    Some(match (first.queue, second.queue, due) {
        ("nextTick", "nextTick", _) | ("microtask", "microtask", _) => {
            "a queue runs its jobs in the order in which they joined it".to_owned()
        }
        ("nextTick", "microtask", _) => "the `nextTick` queue is emptied before the microtask queue".to_owned(),
        ("microtask", "nextTick", _) if second.is_by_script => {
            "a module runs as a microtask, and those go on until none is left".to_owned()
        }
        ("microtask", "nextTick", _) => "once microtasks are running, they go on until none is left".to_owned(),
        ("nextTick" | "microtask", ..)
            if let Some(due) = second.due.filter(|due| *due > run.clock + SHORTEST_DELAY) =>
        {
            format!(
                "job {other} was not due until {} ms, and the clock was at {} ms",
                due.as_millis(),
                run.clock.as_millis()
            )
        }
        ("nextTick", ..) => "no task starts while a `nextTick` callback is waiting".to_owned(),
        ("microtask", ..) => "no task starts while a microtask is waiting".to_owned(),
        (.., Some((its, own))) if its < own => format!("job {one} was due at {its} ms, and job {other} at {own} ms"),
        ("task", "task", Some((its, own))) if its == own && one < other => {
            format!("both were due at {its} ms, and job {one} was set first")
        }
        _ if let Some(phase) = turn.phase.filter(|phase| first.queue != second.queue && *phase != "task") => {
            format!("the loop came to its {phase} phase before it came to job {other}")
        }
        (_, "animationFrame", _) if first.queue != second.queue => {
            format!("job {other} has to wait for the host's next frame")
        }
        _ => format!("job {one} was next as {}", turn_of(turn)),
    })
}

/// `the oldest immediate, in the check phase`.
pub(super) fn turn_of(turn: Turn) -> String {
    turn.phase.map_or_else(|| turn.why.to_owned(), |phase| format!("{}, in the {phase} phase", turn.why))
}

/// For a call that is an argument of another.
fn as_an_argument(call: Fact<'_>) -> Option<String> {
    let outer = callee_of(call.parent()?).filter(|callee| callee.id != call.id)?;
    Some(format!(", which is an argument of {} and so is called first, for its result", quote(outer)))
}

/// `2 microtasks and 1 task`.
fn runs_between(before: Runs, after: Runs) -> Vec<String> {
    let counts = [
        (after.ticks - before.ticks, "`nextTick` callback"),
        (after.microtasks - before.microtasks, "microtask"),
        (after.tasks - before.tasks, "task"),
    ];
    counts.into_iter().filter(|(number, _)| *number > 0).map(|(number, noun)| count(number, noun)).collect()
}

impl<'a> Telling<'a> {
    /// `` job 2 (from the `setTimeout` on line 3) ``.
    pub(super) fn name_of_job(&self, job: &JobFacts) -> String {
        let on = self.on_line(job.place.as_ref());
        let what = match (job.kind, reaction_of(job)) {
            ("await", _) => format!("the rest after {}{on}", await_at(job.place.as_ref())),
            (_, Some(reaction)) if reaction.registered.job.as_ref().is_some_and(|it| it.is_thenable) => {
                format!("which passes on the result of the promise that was adopted{on}")
            }
            (_, Some(Reaction { method: Some(method), .. })) => format!("the reaction of the `{method}`{on}"),
            (_, Some(_)) => format!("a step of the language's own, for the code{on}"),
            ("thenable", _) => format!("which calls the `then` of the promise or thenable that was adopted{on}"),
            (kind, _) if kind.contains(' ') => format!("{kind}{on}"),
            (kind, _) => format!("from the `{kind}`{on}"),
        };
        format!("job {} ({what})", job.id)
    }

    fn explain_output(&mut self, output: Fact<'a>, printed: &'a Printed, text: &str) {
        self.because(output, format!("{text} is printed"));
        self.cite("sec-jobs");
        let inside = self.calls_around(output, printed);
        match &printed.job {
            None if !printed.is_in_script => self.say(format!(
                "{text} was printed outside the script and every job, by the host or a function that it called"
            )),
            None => {
                self.say(format!("{text} was printed synchronously, while the script was still running{inside}"));
                self.tell_of_suspension(output, printed);
            }
            Some(job) => {
                let before =
                    job.run.get().map(|run| runs_between(job.runs_before, run.runs_before)).unwrap_or_default();
                let due = job.due.map(|due| format!(" that was due at {} ms", due.as_millis())).unwrap_or_default();
                let others = if before.is_empty() { String::new() } else { format!(" and {} had run", list(&before)) };
                let parent = if job.generation == 0 && !job.is_by_script {
                    "the running code".to_owned()
                } else {
                    enqueuer_of(job)
                };
                self.say(format!(
                    "{text} was printed by {}, {}{due}, which could start only once {parent} had ended{others}",
                    self.name_of_job(job),
                    sort_of(job)
                ));
                let said = self.said();
                self.tell_ticks(job);
                let later = self.said();
                // A job that has overtaken this one is the greater surprise.
                self.tell_of_latecomer(job, printed);
                self.tell_of_previous_line(job, printed);
                self.tell_of_overtaken(job, printed);
                // An `await` that did not wait is a greater one still.
                let is_await = job.kind == "await" && later > said;
                self.bring_forward(later, if is_await { later } else { said });
                self.tell_of_suspension(output, printed);
                self.tell_lineage(job);
            }
        }
        let (waiting, all) = &printed.waiting;
        // What is said of a job that was overtaken is the reason why it waits.
        let is_plain =
            printed.job.as_ref().is_none_or(|job| waiting.iter().all(|other| other.enqueued.0 > job.enqueued.0));
        let mut names: Vec<_> = waiting.iter().map(|job| self.name_of_job(job)).collect();
        names.extend((*all > names.len()).then(|| format!("{} more", all - names.len())));
        if is_plain && !names.is_empty() {
            self.say(format!("no job can interrupt running code, so {} had to wait for now", list(&names)));
        }
    }

    /// `, inside the call …`, for the calls that led straight to the output.
    fn calls_around(&mut self, output: Fact<'a>, printed: &'a Printed) -> String {
        let calls =
            printed.calls.iter().map(|&id| self.log.fact(id)).filter(|it| {
                it.is_call() && it.this().is_some_and(|it| it.code().is_some_and(|code| !code.wraps_file))
            });
        let mut phrases = Vec::new();
        for call in calls.collect::<Vec<_>>() {
            let (caller, name) = (Caller::of(call), call.this().map(wording::function).unwrap_or_default());
            self.because(call, format!("{} calls {name}", self.name_of_caller(call, caller)));
            phrases.push(match caller {
                Caller::Builtin(outer, _) => {
                    format!(", inside {name}, which {} calls at once, before it returns", self.at(outer))
                }
                Caller::Expression(expression) => {
                    let argument = as_an_argument(expression);
                    let is_async = call
                        .this()
                        .and_then(|it| it.code())
                        .is_some_and(|it| it.kind == crate::ground::syntax::tree::FunctionKind::Async);
                    let start =
                        is_async.then(|| ", since an async function runs at once up to its first `await`".to_owned());
                    format!(", inside the call {}{}", self.at(expression), argument.or(start).unwrap_or_default())
                }
                _ => String::new(),
            });
        }
        let own = || {
            let expression = output.ancestors().find(|it| it.is_expression())?;
            Some(format!(", by {}{}", quote(expression), as_an_argument(expression)?))
        };
        phrases.into_iter().next().or_else(own).unwrap_or_default()
    }

    /// Says so if an `await` has let the code that printed go ahead.
    fn tell_of_suspension(&mut self, output: Fact<'a>, printed: &Printed) {
        let Some((step, at)) = &printed.last_await else { return };
        let piece = output.before().find(|it| it.form() == Some(Form::Await) && it.at.as_ref() == Some(at));
        let call = piece.and_then(|piece| piece.ancestors().find(|it| it.is_call()));
        let is_of_module = piece.and_then(Fact::frame).is_some_and(|frame| frame.function.is_none());
        let effect = match call.map(|call| (call, Caller::of(call))) {
            _ if is_of_module => "its own module, and the modules that do not import it went on".to_owned(),
            Some((call, caller @ Caller::Builtin(..))) => {
                format!(
                    "its own function, and {}, which called it and does not wait for its promise, went on",
                    self.name_of_caller(call, caller)
                )
            }
            _ => "its own function, and the code that called it went on".to_owned(),
        };
        let clause = format!("{}{} suspended only {effect}", await_at(Some(at)), self.on_line(Some(at)));
        self.add_cause(Op::SuspendContext, *step, Some(at), &clause);
        self.say(clause);
    }

    /// Says why the job that printed the line before came first, if this one was waiting by then.
    fn tell_of_previous_line(&mut self, job: &JobFacts, printed: &Printed) {
        let Some((line, Some(other))) = &printed.previous else { return };
        if let Some(rule) = rule_between(other, job) {
            let although = if other.enqueued.0 > job.enqueued.0 { ", although its job was enqueued later" } else { "" };
            self.say(format!(
                "{} came first{although}, from {}, {}: {rule}",
                quoted(line),
                self.name_of_job(other),
                sort_of(other)
            ));
        }
    }

    /// Says why the follower of a job that has already run is still behind this one.
    fn tell_of_latecomer(&mut self, job: &JobFacts, printed: &Printed) {
        let Some((_, Some(previous))) = &printed.previous else { return };
        let follows = |other: &&Rc<JobFacts>| {
            let parent = other.lineage().nth(1).filter(|it| it.generation + 1 == other.generation);
            parent.is_some_and(|it| it.id == previous.id && it.id != job.id) && other.enqueued.0 > job.enqueued.0
        };
        if let Some(other) =
            printed.waiting.0.iter().filter(follows).find(|it| (it.queue, job.queue) == ("microtask", "microtask"))
        {
            self.say(format!(
                "{} joined the queue only during {}, and so behind job {}",
                self.name_of_job(other),
                self.name_of_job(previous),
                job.id
            ));
        }
    }

    /// Says why the job went ahead of an older one that is still waiting.
    fn tell_of_overtaken(&mut self, job: &JobFacts, printed: &Printed) {
        let older = printed.waiting.0.iter().find(|other| other.enqueued.0 < job.enqueued.0);
        if let Some((other, rule)) = older.and_then(|other| Some((other, rule_between(job, other)?))) {
            self.say(format!(
                "it went ahead of {}, {} that was enqueued earlier: {rule}",
                self.name_of_job(other),
                sort_of(other)
            ));
        }
    }
}
