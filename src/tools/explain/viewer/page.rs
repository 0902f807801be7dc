//! All that a page needs which cannot run the program.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Operations, Patience, Recording, Run, Survey};
use crate::hosts::{AgentBuilder, Error};
use crate::model::execution::Agent;
use crate::tools::explain::Reply;

/// A survey follows this many times as many steps as a page records.
const SURVEYED_PER_STEP: u64 = 100;
/// The window around an error that comes late has this many steps at most.
const STEPS_AT_ERROR: u64 = 5_000;
/// So do the operations of each window.
const STEPS_WITH_OPERATIONS: u64 = 3_000;
/// An explanation takes time that grows with the run, so their number times its length is bounded.
const EXPLAINED_STEPS: u64 = 30_000_000;
/// No one place has more than this part of them, and the output no more than that.
const PLACES_TO_SHARE: usize = 30;
const OUTPUT_SHARE: usize = 5;

/// What `ref262 view` writes.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    entry: String,
    survey: Survey,
    windows: Vec<Window>,
    why_uncaught: Option<Reply>,
    /// The step to open at.
    step: Option<u64>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Window {
    recording: Recording,
    operations: Operations,
    /// By site and hit, and by line of output.
    why_site: BTreeMap<usize, BTreeMap<usize, Reply>>,
    why_output: BTreeMap<u64, Reply>,
}

impl Page {
    /// The page of the run that `run` makes with the builder that it is given, which must be the same each time.
    ///
    /// It has `max_steps` around the step `around`, or else as [`Recording::of_run`] chooses them. If the run ends with
    /// an error that those do not reach, it has the steps around that too.
    pub fn of_run(
        entry: &str,
        max_steps: u64,
        around: Option<u64>,
        mut run: impl FnMut(AgentBuilder) -> (Agent, Result<(), Error>),
    ) -> Result<Page, Error> {
        let centred = |step: u64, steps, run: Run<'_>| {
            Recording::of_window(step.saturating_sub(steps / 2), steps, |it| run(it).1)
        };
        let chosen = around.map(|step| centred(step, max_steps, &mut run)).filter(|it| !it.export.steps().is_empty());
        let recording = chosen.map_or_else(|| Recording::of_run(entry, max_steps, |it| run(it).1), Ok)?;
        let steps = recording.export.steps().end.saturating_add(max_steps.saturating_mul(SURVEYED_PER_STEP));
        let mut survey =
            Survey::of(Patience { steps, fuel: steps, jobs: steps / SURVEYED_PER_STEP, lines: steps }, &mut run);
        // A time limit or an interrupt can have ended the survey sooner.
        if survey.console.calls < recording.console.calls {
            survey.console = recording.console.clone();
        }
        survey.steps = survey.steps.max(recording.export.steps().end - 1);

        let step = around.filter(|step| recording.export.steps().contains(step));
        let late_error =
            survey.fault.as_ref().and_then(|it| it.step).filter(|it| !recording.export.steps().contains(it));
        let mut windows = vec![Window::of(recording, step, &mut run)];
        let at_error = late_error.map(|step| centred(step, max_steps.min(STEPS_AT_ERROR), &mut run));
        windows
            .extend(at_error.filter(|it| !it.export.steps().is_empty()).map(|it| Window::of(it, late_error, &mut run)));
        let why_uncaught = survey.has_uncaught.then(|| Reply::for_error(&mut run)).flatten();
        Ok(Page { entry: entry.to_owned(), survey, windows, why_uncaught, step })
    }

    /// The recording that it opens with.
    pub fn recording(&self) -> &Recording {
        &self.windows[0].recording
    }
}

impl Window {
    fn of(recording: Recording, focus: Option<u64>, run: Run<'_>) -> Window {
        let steps = recording.export.steps();
        let first = focus.map_or(0, |step| step.saturating_sub(STEPS_WITH_OPERATIONS / 2)).max(steps.start);
        let operations = Operations::of(first..=(first + STEPS_WITH_OPERATIONS).min(steps.end - 1), |it| run(it).1);

        // Each place's first hit, then its second, and so on.
        let most = (EXPLAINED_STEPS / (steps.end - steps.start).max(10_000)) as usize;
        let sites = recording.askable.iter().enumerate();
        let mut hits: Vec<_> = sites
            .flat_map(|(site, it)| (0..it.steps().len().min(most / PLACES_TO_SHARE + 1)).map(move |hit| (hit, site)))
            .collect();
        hits.sort_unstable();
        let mut why_site = BTreeMap::<_, BTreeMap<_, _>>::new();
        for (hit, site) in hits.into_iter().take(most) {
            why_site.entry(site).or_default().extend(recording.explain_site(site, hit).map(|reply| (hit, reply)));
        }
        let lines = recording.console.lines.iter().filter(|line| line.step.is_some_and(|step| steps.contains(&step)));
        let why_output = lines
            .take(most / OUTPUT_SHARE)
            .filter_map(|it| Some((it.number, recording.explain_output(it.number)?)))
            .collect();
        Window { recording, operations, why_site, why_output }
    }
}
