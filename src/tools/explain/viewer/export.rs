//! A timeline as plain data: its steps in columns, and its states as changes to a tree of cells.

use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::Serialize;

use super::camera::Notes;
use super::cells::Cells;
use super::drawing::{Drawing, Unused};
use super::event_loop::{EventLoop, Turn};
use super::layout::{Chapters, Layouts};
use super::sentences::Setting;
use super::shown::Shown;
use crate::tools::observe::{Cut, EventRecord, LONGEST_IN_EVENT, Op, Timeline, cut};

/// A run with a large state is cut once exporting it has taken this much work, which is a few seconds' worth.
/// WebAssembly is slower, and somebody is waiting at its page.
const MAX_WORK: u64 = if cfg!(target_family = "wasm") { 15_000_000 } else { 60_000_000 };
/// Or once its states are this long as JSON.
const MAX_BYTES: usize = 48 << 20;
/// Making and writing that JSON takes about this many times its length in memory.
const MEMORY_PER_BYTE: usize = 10;
const STATEMENTS_CLAUSE: &str = "sec-ecmascript-language-statements-and-declarations";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Export {
    /// The number of the first step.
    first: u64,
    #[serde(flatten)]
    columns: Columns,
    #[serde(flatten)]
    cells: Cells,
    #[serde(flatten)]
    layouts: Layouts,
    event_loop: Option<EventLoop>,
    unused: Unused,
    /// Why it has fewer steps than its timeline.
    #[serde(skip)]
    pub(super) cut: Option<Cut>,
}

/// Each but `events` has an item for each step.
#[derive(Default, Serialize)]
struct Columns {
    events: IndexSet<ToldEvent, FxBuildHasher>,
    event: Vec<usize>,
    depth: Vec<u32>,
    environment: Vec<u32>,
    /// How many cells each step changes.
    changed: Vec<usize>,
}

#[derive(PartialEq, Eq, Hash, Serialize)]
struct ToldEvent {
    op: Op,
    sentence: String,
    clause: Option<String>,
    /// The binding that it is about.
    name: Option<String>,
}

impl ToldEvent {
    fn of(event: &EventRecord, setting: &Setting<'_>) -> ToldEvent {
        let clause = event.clause.as_deref().or((event.op == Op::Statement).then_some(STATEMENTS_CLAUSE));
        let name = event.name.clone().filter(|_| event.details.kind.is_none()).map(|name| cut(name, LONGEST_IN_EVENT));
        ToldEvent { op: event.op, sentence: setting.sentence(event), clause: clause.map(str::to_owned), name }
    }
}

impl Export {
    pub(super) fn of(timeline: &Timeline, notes: &mut Notes) -> Export {
        let (calls, unused) = (&notes.calls, Unused::of(timeline, &notes.calls));
        let (mut columns, mut cells, mut shown): (Columns, Cells, Shown) = Default::default();
        let (mut drawing, mut chapters, mut turns): (Drawing, Chapters, Vec<Turn>) = Default::default();
        let (mut replay, mut told, mut cut) = (timeline.replay(), vec![None; timeline.templates().len()], None);
        for (index, step) in timeline.steps().enumerate() {
            let (Some((entry, event)), before) = (timeline.entry(step), cells.changes.len()) else { break };
            if cells.bytes() > notes.max_memory / MEMORY_PER_BYTE {
                cut = Some(Cut::MemoryLimit);
                break;
            }
            let has_room = replay.work() + chapters.work <= MAX_WORK && cells.bytes() <= MAX_BYTES;
            if !(has_room && replay.advance(&mut |update| shown.apply(update, &mut cells, calls))) {
                cut = Some(Cut::Size);
                break;
            }
            shown.finish_step(event, &mut cells, calls, index == 0);
            if std::mem::take(&mut shown.has_new_references) {
                chapters.draw(step, drawing.redraw(&shown, &unused, &mut cells));
            }
            let known = &mut told[entry.template as usize];
            let tell = || {
                let (has_record, is_turn) =
                    (entry.environment.is_some(), notes.spots.at(index).is_some_and(|it| it.is_turn));
                let setting = Setting { stack: &shown.stack, calls, context: entry.context, has_record, is_turn };
                columns.events.insert_full(ToldEvent::of(event, &setting)).0
            };
            *known = Some(known.filter(|_| Setting::is_constant(event.op)).unwrap_or_else(tell));
            columns.event.extend(*known);
            columns.changed.push((cells.changes.len() - before) / 2);
            columns.depth.push(entry.depth);
            columns.environment.push(entry.environment.unwrap_or_default());
            turns.extend(Turn::of(step, event, calls));
        }
        let event_loop = EventLoop::of(notes.host, &shown, turns, std::mem::take(&mut notes.clock));
        Export { first: *timeline.steps().start(), columns, cells, layouts: chapters.finish(), event_loop, unused, cut }
    }

    /// The numbers of the steps that it has.
    pub(super) fn steps(&self) -> Range<u64> {
        self.first..self.first + self.columns.event.len() as u64
    }
}
