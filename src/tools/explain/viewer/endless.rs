//! Says what a run was doing when it was given up, from what it did in its latter half.

use rustc_hash::FxHashMap;

use super::fault::{Fault, FaultKind, Place};
use crate::ground::syntax::tree::Span;
use crate::hosts::Queue;
use crate::model::events::HaltedContext;
use crate::model::execution::{Agent, Job, Location};
use crate::tools::explain::words::grouped;

const UNFINISHED: &str = "The program has not finished";
/// A shorter chain of tail calls is not worth a mention.
const MANY_TAIL_CALLS: usize = 100;

#[derive(Default)]
pub(super) struct Activity {
    /// By the depth of the stack and the loop's span: the context that began it last, and the fuel burned by then.
    loops: FxHashMap<(usize, Span), (u32, u64)>,
    pub(super) jobs: u64,
    /// By kind and place, how many jobs have run, and of those the last.
    job_counts: FxHashMap<(&'static str, Option<u32>), u64>,
    last_job: Option<LastJob>,
}

struct LastJob {
    queue: &'static str,
    kind: &'static str,
    place: Option<Location>,
    /// How many such jobs have run, and the fuel burned when it began.
    count: u64,
    began: u64,
}

impl Activity {
    pub(super) fn note_loop(&mut self, span: Span, agent: &Agent) {
        let context = agent.running_context().map_or(0, |context| context.id());
        self.loops.insert((agent.stack().len(), span), (context, agent.fuel_burned()));
    }

    pub(super) fn note_job(&mut self, queue: &'static str, job: &Job, agent: &Agent) {
        let (kind, place) = (job.kind(), job.place().cloned());
        let count = self.job_counts.entry((kind, place.as_ref().map(|it| it.offset))).or_default();
        *count += 1;
        self.jobs += 1;
        self.last_job = Some(LastJob { queue, kind, place, count: *count, began: agent.fuel_burned() });
    }

    /// The innermost loop around that context's place that has been going since before `halfway`.
    fn long_loop(&self, halted: &HaltedContext, halfway: u64) -> Option<Location> {
        let is_it = |(depth, span): (usize, Span), (context, began): (u32, u64)| {
            (depth, context) == (halted.depth, halted.id)
                && began <= halfway
                && (span.start..span.end).contains(&halted.location.offset)
        };
        let offset =
            self.loops.iter().filter(|(key, last)| is_it(**key, **last)).map(|((_, span), _)| span.start).max()?;
        Some(Location { offset, ..halted.location.clone() })
    }

    pub(super) fn verdict(&self, agent: &Agent) -> Fault {
        let (halted, halfway) = (agent.observation.remarks.halted.borrow(), agent.fuel_burned() / 2);
        let work = format!("{} calls and turns of loops", grouped(agent.fuel_burned()));
        let line = |place: &Location| place.position().line;
        let fault = |title, message, place: Option<&Location>| {
            Fault::new(FaultKind::Unfinished, title, message, place.map(|place| Place::of(place, 0)))
        };
        if let Some(job) = self.last_job.as_ref().filter(|job| job.began > halfway && job.count > 1) {
            let (on, times) =
                (job.place.as_ref().map(|it| format!(" on line {}", line(it))).unwrap_or_default(), grouped(job.count));
            let seconds = grouped(agent.elapsed().as_secs());
            let (title, message) = match job.kind {
                "setInterval" => (
                    "An interval is still running",
                    format!(
                        "The `setInterval`{on} has fired {times} times in {seconds} s of the virtual clock, and nothing has cleared it. A program does not end while it has an interval."
                    ),
                ),
                kind if [Queue::Microtask, Queue::NextTick].iter().any(|it| it.as_str() == job.queue) => (
                    "Microtasks keep coming",
                    format!(
                        "The `{kind}`{on} has run {times} jobs, and there are more. No timer gets a turn while a microtask is waiting."
                    ),
                ),
                kind => (
                    "Tasks keep coming",
                    format!(
                        "The `{kind}`{on} has run {times} jobs in {seconds} s of the virtual clock, and there are more."
                    ),
                ),
            };
            return fault(title, message, job.place.as_ref());
        }
        // The search of each context reads every loop, and an endless loop is seldom far from the top or the bottom.
        let nearest = halted.iter().take(50).chain(halted.iter().skip(halted.len().saturating_sub(50)));
        if let Some(place) = nearest.into_iter().find_map(|context| self.long_loop(context, halfway)) {
            let keyword =
                place.source.text()[place.offset as usize..].split(|it: char| !it.is_ascii_lowercase()).next();
            let message = format!(
                "After {work}, the `{}` loop on line {} had not ended.",
                keyword.unwrap_or_default(),
                line(&place)
            );
            return fault("This looks like an endless loop", message, Some(&place));
        }
        let place = halted.first().map(|context| &context.location);
        let inside = halted.first().map(|context| {
            let function =
                if context.name.is_empty() { String::new() } else { format!(" in `{}`", context.name.abridged()) };
            format!("{function} on line {}", line(&context.location))
        });
        fault(UNFINISHED, format!("After {work}, it was still running{}.", inside.unwrap_or_default()), place)
    }
}

/// For a run that had made `count` tail calls, one inside another, when it was last followed.
pub(super) fn after_tail_calls(fault: Fault, count: usize) -> Fault {
    if fault.title != UNFINISHED || count < MANY_TAIL_CALLS {
        return fault;
    }
    let hint = format!(
        "It made {} tail calls in a row. In strict code each takes the place of its caller, so the stack does not fill. Node, Chrome and Firefox keep the callers, and throw once their stack is full.",
        grouped(count as u64)
    );
    Fault { title: "This looks like runaway recursion", hint: Some(hint), ..fault }
}
