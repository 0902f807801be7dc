//! Which parts of a large state are worth showing: those nearest to the running context.

use std::cell::Cell;
use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::objects;
use crate::tools::explain::kinds::unused_prototype;
use crate::tools::explain::words;
use crate::tools::observe::{
    BindingState, ContextState, HeapObject, JobState, RecordKind, RecordState, SlotContents, State,
};

const MOST_CONTEXTS: usize = 12;
const MOST_RECORDS: usize = 32;
const MOST_BINDINGS: usize = 16;
const MOST_OBJECTS: usize = 30;
/// Of an object's properties, a slot's items, a queue's jobs and the output's lines.
const MOST_ITEMS: usize = 12;

pub(super) struct Selection<'a> {
    pub(super) state: &'a State,
    in_full: bool,
    /// Each `prototype` that a function was given, and to which nothing was added.
    pub(super) unused_prototypes: FxHashSet<u32>,
    /// The running context's chain first, and global records last. Their parts are not listed apart.
    pub(super) records: Vec<&'a RecordState>,
    /// By id.
    pub(super) objects: Vec<&'a HeapObject>,
    pub(super) omitted_records: usize,
    pub(super) omitted_objects: usize,
    has_left_out: Cell<bool>,
}

/// Something that a shown part refers to.
enum Reference {
    Record(u32),
    Object(u32),
}

impl<'a> Selection<'a> {
    pub(super) fn new(state: &'a State, in_full: bool) -> Self {
        let unused_prototypes = state.heap.iter().filter_map(|function| unused_prototype(function, state)).collect();
        let (records, objects) = (Vec::new(), Vec::new());
        let mut selection = Selection {
            state,
            in_full,
            unused_prototypes,
            records,
            objects,
            omitted_records: 0,
            omitted_objects: 0,
            has_left_out: Cell::new(false),
        };
        let parts = state.environments.iter().flat_map(|record| [record.object_record, record.declarative_record]);
        let mut seen_records: FxHashSet<u32> = parts.flatten().collect();
        let mut seen_objects = if in_full { FxHashSet::default() } else { selection.unused_prototypes.clone() };
        let totals = (state.environments.len() - seen_records.len(), state.heap.len() - seen_objects.len());

        let (mut pending, contexts) = (VecDeque::new(), selection.stack().0.into_iter().chain(selection.suspended().0));
        for context in contexts {
            pending.extend(state.chain(context.lexical_environment).map(|record| Reference::Record(record.id)));
        }
        let globals = state.environments.iter().filter(|it| matches!(it.kind, RecordKind::Global | RecordKind::Module));
        pending.extend(globals.map(|record| Reference::Record(record.id)));
        let jobs = state.queues.each().into_iter().flat_map(|(_, jobs)| selection.jobs(jobs).0);
        pending.extend(jobs.filter_map(|job| job.callback.as_ref()?.id).map(Reference::Object));
        let rest = state.heap.iter().map(|it| Reference::Object(it.id));
        let mut rest = rest.chain(state.environments.iter().map(|it| Reference::Record(it.id)));
        while let Some(next) = pending.pop_front().or_else(|| rest.next()) {
            match next {
                Reference::Record(id)
                    if selection.records.len() < selection.most(MOST_RECORDS) && seen_records.insert(id) =>
                {
                    state.environment(id).into_iter().for_each(|record| selection.add_record(record, &mut pending));
                }
                Reference::Object(id)
                    if selection.objects.len() < selection.most(MOST_OBJECTS) && seen_objects.insert(id) =>
                {
                    state.object(id).into_iter().for_each(|object| selection.add_object(object, &mut pending));
                }
                _ => {}
            }
            // In a large heap, what nothing shown leads to would be a random sample.
            if pending.is_empty() && totals.1 > selection.most(MOST_OBJECTS) {
                break;
            }
        }
        selection.records.sort_by_key(|record| record.kind == RecordKind::Global);
        selection.objects.sort_by_key(|object| object.id);
        selection.omitted_records = totals.0.saturating_sub(selection.records.len());
        selection.omitted_objects = totals.1.saturating_sub(selection.objects.len());
        selection
    }

    fn add_record(&mut self, record: &'a RecordState, pending: &mut VecDeque<Reference>) {
        self.records.push(record);
        let bindings = self.state.parts(record).flat_map(|part| self.bindings(part).0);
        let fields = [&record.this_value, &record.binding_object];
        let values = fields.into_iter().chain(bindings.map(|binding| &binding.value)).flatten();
        pending.extend(values.filter_map(|value| value.id).map(Reference::Object));
        record.outer.into_iter().for_each(|outer| pending.push_front(Reference::Record(outer)));
    }

    fn add_object(&mut self, object: &'a HeapObject, pending: &mut VecDeque<Reference>) {
        self.objects.push(object);
        pending.extend(objects::items(object, self).into_iter().flat_map(|item| item.objects).map(Reference::Object));
        if let Some(SlotContents::Environment(record)) = object.slot("Environment") {
            pending.push_back(Reference::Record(*record));
        }
    }

    pub(super) fn is_in_full(&self) -> bool {
        self.in_full
    }

    fn most(&self, limit: usize) -> usize {
        if self.in_full { usize::MAX } else { limit }
    }

    /// The first few, and how many more there are.
    pub(super) fn few<'b, T>(&self, items: &'b [T]) -> (&'b [T], usize) {
        let (shown, omitted) = items.split_at(items.len().min(self.most(MOST_ITEMS)));
        (shown, omitted.len())
    }

    pub(super) fn jobs(&self, jobs: &'a [JobState]) -> (&'a [JobState], usize) {
        self.few(jobs)
    }

    /// From the running context down.
    pub(super) fn stack(&self) -> (Vec<&'a ContextState>, usize) {
        let shown: Vec<_> = self.state.stack.iter().rev().take(self.most(MOST_CONTEXTS)).collect();
        let omitted = self.state.stack.len() - shown.len();
        (shown, omitted)
    }

    pub(super) fn suspended(&self) -> (&'a [ContextState], usize) {
        self.few(&self.state.suspended)
    }

    /// Of a huge record, those that the current line names, and then the first ones.
    fn bindings(&self, record: &'a RecordState) -> (Vec<&'a BindingState>, usize) {
        let line = self.state.excerpt.as_deref().unwrap_or_default();
        let words: Vec<_> = line.split(|it: char| !it.is_alphanumeric() && it != '_' && it != '$').collect();
        let is_named = |binding: &BindingState| words.contains(&binding.name.as_str());
        let most = if record.bindings.len() > 2 * MOST_BINDINGS { MOST_BINDINGS / 2 } else { 2 * MOST_BINDINGS };
        let shown = record.bindings.iter().enumerate().filter(|(index, it)| *index < self.most(most) || is_named(it));
        let shown: Vec<_> = shown.map(|(_, binding)| binding).collect();
        let omitted = record.bindings.len() - shown.len();
        (shown, omitted)
    }

    pub(super) fn binding_lines(&self, record: &RecordState) -> Vec<String> {
        let (shown, omitted) = self.state.environment(record.id).map(|it| self.bindings(it)).unwrap_or_default();
        shown.into_iter().map(words::binding).chain(self.more(omitted, "binding")).collect()
    }

    /// The ids of the objects that a record's shown bindings hold, with the bindings' names.
    pub(super) fn references(&self, record: &'a RecordState) -> impl Iterator<Item = (&'a str, u32)> {
        let bindings = self.bindings(record).0.into_iter().map(|it| (it.name.as_str(), &it.value));
        let fields = [("this", &record.this_value), ("[[BindingObject]]", &record.binding_object)];
        fields.into_iter().chain(bindings).filter_map(|(name, value)| Some((name, value.as_ref()?.id?)))
    }

    /// The words that stand for what is left out, if anything is.
    pub(super) fn more(&self, omitted: usize, noun: &str) -> Option<String> {
        self.has_left_out.set(self.has_left_out.get() || omitted > 0);
        (omitted > 0).then(|| format!("… {}", words::count(omitted, &format!("more {noun}"))))
    }

    /// Whether [`Selection::more`] has had to say so.
    pub(super) fn has_left_out(&self) -> bool {
        self.has_left_out.get()
    }
}
