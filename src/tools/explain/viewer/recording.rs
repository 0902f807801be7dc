//! Every step of a run, or of a window in it.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;

use super::camera::Notes;
use super::console::Console;
use super::export::Export;
use super::sources::Sources;
use crate::hosts::Error;
use crate::tools::explain::why::Site;
use crate::tools::explain::{Reply, View};
use crate::tools::observe::{Course, Cut, Direction, Move, Timeline};

/// A run with its sources. It serializes to the JSON that the viewer reads.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Recording {
    #[serde(flatten)]
    sources: Sources,
    #[serde(flatten)]
    pub(super) export: Export,
    moves: Vec<Targets>,
    /// The steps at which a debugger would stop.
    stops: Vec<u64>,
    /// What can be asked about, best first. Each has its source, its offsets in UTF-16 and the step of each hit.
    sites: Vec<(usize, u32, u32, Vec<u64>)>,
    departures: BTreeMap<&'static str, Option<&'static str>>,
    /// Why the recording starts after the run does.
    pub(super) late: Option<String>,
    /// Why the recording ends before the run does.
    pub(super) cut: Option<String>,
    #[serde(skip)]
    pub(super) console: Console,
    #[serde(skip)]
    pub(super) timeline: Timeline,
    #[serde(skip)]
    pub(super) askable: Vec<Site>,
}

/// Where one move leads from each step.
#[derive(Serialize)]
struct Targets {
    #[serde(rename = "move")]
    how: Move,
    direction: Direction,
    /// Each step from which it leads somewhere else, and where. 0 is nowhere that the recording has.
    from: Vec<u64>,
    to: Vec<u64>,
}

impl Targets {
    fn of(course: &Course, how: Move, direction: Direction, steps: Range<u64>) -> Targets {
        let mut targets = Targets { how, direction, from: Vec::new(), to: Vec::new() };
        for step in steps.clone() {
            let target =
                course.target(how, direction, step).filter(|target| steps.contains(target)).unwrap_or_default();
            if targets.to.last() != Some(&target) {
                targets.from.push(step);
                targets.to.push(target);
            }
        }
        targets
    }
}

impl Recording {
    pub(super) fn new(mut timeline: Timeline, mut notes: Notes, error: Option<&Error>) -> Recording {
        let export = Export::of(&timeline, &mut notes);
        let reason = match (export.cut, timeline.cut(), error) {
            (Some(Cut::MemoryLimit), ..) | (None, Some(Cut::MemoryLimit), _) => {
                Some("recording more would pass the memory limit".to_owned())
            }
            (Some(_), ..) => Some("its states are too large to keep more of them".to_owned()),
            (_, Some(Cut::Size), _) => Some("it holds too much to record".to_owned()),
            (_, Some(Cut::Steps), _) => Some("that is the limit".to_owned()),
            (.., Some(Error::Halted(halt))) => Some(halt.to_string()),
            _ => None,
        };
        if let Some(Error::Halted(_)) = error {
            timeline.mark_as_unfinished();
        }
        let (steps, course) = (export.steps(), timeline.course());
        let both_ways =
            |how| [Direction::Forward, Direction::Backward].map(|it| Targets::of(course, how, it, steps.clone()));
        let mut askable = Site::all(&timeline, steps.start..=steps.end - 1);
        askable.retain(|site| notes.spots.index_of(&site.source).is_some());
        let placed = |site: &Site| {
            let [start, end] = [site.span.start, site.span.end].map(|offset| site.source.utf16_offset(offset));
            Some((notes.spots.index_of(&site.source)?, start, end, site.steps().collect()))
        };
        Recording {
            sources: Sources::of(&notes.spots, steps.clone().count()),
            moves: Move::ALL.into_iter().flat_map(both_ways).collect(),
            stops: course.stops().map(|(step, ..)| step).filter(|step| steps.contains(step)).collect(),
            sites: askable.iter().filter_map(placed).collect(),
            departures: [("tutorial", View::Tutorial.departure()), ("es3", View::Es3.departure())].into(),
            late: (steps.start > 1).then(|| format!("This recording starts at step {}, as was asked.", steps.start)),
            cut: reason.map(|reason| format!("The run is cut after {} steps: {reason}.", steps.end - 1)),
            console: notes.console,
            export,
            timeline,
            askable,
        }
    }

    /// A sentence that says where and why the recording starts, if that is after the run does.
    pub fn late(&self) -> Option<&str> {
        self.late.as_deref()
    }

    /// A sentence that says where and why the recording ends, if the run went on.
    pub fn cut(&self) -> Option<&str> {
        self.cut.as_deref()
    }

    /// Explains one of the sites that its JSON lists, at one of that site's hits. Both count from 0.
    pub fn explain_site(&self, site: usize, hit: usize) -> Option<Reply> {
        self.askable.get(site)?.explain(hit, &self.timeline)
    }

    /// Why that line of output, counted from 1, came when it did.
    pub fn explain_output(&self, line: u64) -> Option<Reply> {
        Reply::for_output(&self.timeline, line)
    }
}
