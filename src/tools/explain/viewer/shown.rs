//! The state at one step of a recording, and the cells that say so.

use std::collections::BTreeMap;

use serde::Serialize;

use super::calls::Calls;
use super::cards::{LATEST_ROWS, MOST_ROWS};
use super::cells::{Cell, Cells, Key};
use super::contexts::{ContextCard, Pictures, RecordCard};
use super::event_loop::{JobCard, PromiseCard};
use crate::hosts::Queue;
use crate::tools::explain::kinds::Heap;
use crate::tools::observe::{
    ContextState, EventRecord, HeapObject, JobCauseState, JobState, Op, RecordState, SlotContents, SlotState, Update,
    ValueState,
};

#[derive(Default)]
pub(super) struct Shown {
    pub(super) stack: Vec<ContextState>,
    queues: [Vec<JobState>; Queue::ALL.len()],
    pub(super) suspended: BTreeMap<u32, ContextState>,
    pub(super) records: BTreeMap<u32, RecordState>,
    pub(super) objects: BTreeMap<u32, HeapObject>,
    pictures: BTreeMap<u32, Pictures>,
    /// The contexts whose pictures may have changed.
    unpictured: Vec<u32>,
    promises: BTreeMap<u32, PromiseCard>,
    /// The promises that a waiting job or the running one is the answer to, each with its state.
    answered: BTreeMap<u32, &'static str>,
    running_for: Option<JobCauseState>,
    /// For each object with many properties, the keys of those that were written last.
    pub(super) latest_writes: BTreeMap<u32, Vec<String>>,
    /// The objects that have changed, and may be promises.
    changed_objects: Vec<u32>,
    /// Whether anything has changed that the drawing of the heap depends on.
    pub(super) has_new_references: bool,
    /// Which queues have held a job, and whether there has been a promise.
    pub(super) used_queues: [bool; Queue::ALL.len()],
    pub(super) has_had_promise: bool,
}

impl Heap for Shown {
    fn find(&self, id: u32) -> Option<&HeapObject> {
        self.objects.get(&id)
    }
}

/// The objects that a record refers to.
fn references(record: &RecordState) -> impl Iterator<Item = u32> {
    let values = record.bindings.iter().map(|it| &it.value).chain([&record.this_value, &record.binding_object]);
    values.filter_map(|value| value.as_ref()?.id)
}

impl Shown {
    pub(super) fn apply(&mut self, update: Update, cells: &mut Cells, calls: &Calls) {
        match update {
            Update::Stack(from, contexts) => {
                let list = cells.child(0, Key::Field("stack"));
                // Only a context's line is shown, and most steps change no more than its column.
                let contexts: Vec<_> = contexts.into_iter().map(|it| ContextState { column: None, ..it }).collect();
                if self.stack[from..] != contexts {
                    self.unpictured.extend(self.stack[from..].iter().chain(&contexts).map(|context| context.id));
                    set_tail(cells, list, &mut self.stack, (from, contexts), |it| ContextCard::of(it, calls));
                }
            }
            Update::Queue(queue, from, jobs) => {
                self.used_queues[queue] |= !jobs.is_empty();
                let list = cells.child(0, Key::Field(Queue::ALL[queue].as_str()));
                set_tail(cells, list, &mut self.queues[queue], (from, jobs), |it| JobCard::of(it, calls));
            }
            Update::Suspended(id, new) => {
                self.unpictured.push(id);
                set_entry(cells, "suspended", &mut self.suspended, (id, new), |cells, cell, old, new| {
                    cells.set_as(cell, old, new, |it| ContextCard::of(it, calls));
                });
            }
            Update::Record(id, new) => {
                let old = self.records.get(&id);
                self.has_new_references |= !old.into_iter().flat_map(references).eq(new.iter().flat_map(references));
                if old.map(|it| it.bindings.is_empty()) != new.as_ref().map(|it| it.bindings.is_empty()) {
                    self.unpictured.extend(self.stack.last().map(|context| context.id));
                }
                set_entry(cells, "environments", &mut self.records, (id, new), set_record);
            }
            Update::Object(id, new) if self.objects.get(&id) != new.as_ref() => {
                self.changed_objects.push(id);
                self.note_writes(id, new.as_ref());
                self.has_new_references = true;
                set_entry(cells, "heap", &mut self.objects, (id, new), set_object);
            }
            Update::Object(..) => {}
        }
    }

    fn note_writes(&mut self, id: u32, new: Option<&HeapObject>) {
        let Some((old, new)) = self.objects.get(&id).zip(new).filter(|(_, new)| new.properties.len() > MOST_ROWS)
        else {
            return drop(self.latest_writes.remove(&id));
        };
        let latest = self.latest_writes.entry(id).or_default();
        for (_, written) in new.properties.iter().enumerate().filter(|(at, it)| old.properties.get(*at) != Some(it)) {
            latest.retain(|key| *key != written.key);
            latest.extend((written.key != "length").then(|| written.key.clone()));
            latest.drain(..latest.len().saturating_sub(LATEST_ROWS));
        }
    }

    /// A record, and then each outer one.
    pub(super) fn chain(&self, innermost: Option<u32>) -> impl Iterator<Item = &RecordState> {
        std::iter::successors(innermost.and_then(|id| self.records.get(&id)), |it| self.records.get(&it.outer?))
    }

    /// The global record's declarative record and object record.
    pub(super) fn parts(&self, record: &RecordState) -> impl Iterator<Item = &RecordState> {
        [record.declarative_record, record.object_record].into_iter().filter_map(|id| self.records.get(&id?))
    }

    /// Call it once all of a step's updates are applied.
    pub(super) fn finish_step(&mut self, event: &EventRecord, cells: &mut Cells, calls: &Calls, is_first: bool) {
        self.arrange_pictures(cells);
        if matches!(event.op, Op::EnqueueJob | Op::RunJob) || self.stack.is_empty() || is_first {
            self.note_answered(event);
        }
        for id in std::mem::take(&mut self.changed_objects) {
            let old = self.promises.get(&id);
            let origin =
                || old.map_or_else(|| PromiseCard::origin(&self.stack).filter(|_| !is_first), |it| it.origin.clone());
            let promise = self.objects.get(&id).filter(|it| it.slot("PromiseState").is_some());
            let spent = || {
                Some(PromiseCard::of_spent(id, self.answered.get(&id)?, old.and_then(|it| it.origin.clone()), calls))
            };
            let new = promise.map_or_else(spent, |it| PromiseCard::of(it, origin(), calls));
            if old != new.as_ref() {
                // One that no code has made is only that of a module's evaluation.
                self.has_had_promise |=
                    new.as_ref().is_some_and(|it| is_first || it.origin.is_some() || !it.reactions.is_empty());
                set_entry(cells, "promises", &mut self.promises, (id, new), Cells::set);
            }
        }
    }

    fn note_answered(&mut self, event: &EventRecord) {
        if event.op != Op::EnqueueJob {
            self.running_for = event.details.job.as_ref().filter(|_| event.op == Op::RunJob).and_then(|job| job.cause);
        }
        let causes = self.queues[Queue::Microtask as usize].iter().filter_map(|job| job.cause).chain(self.running_for);
        let answered = causes.filter_map(|cause| match cause {
            JobCauseState::Fulfilled(id) => Some((id, "fulfilled")),
            JobCauseState::Rejected(id) => Some((id, "rejected")),
            JobCauseState::Resolved(_) => None,
        });
        let earlier = std::mem::replace(&mut self.answered, answered.collect());
        let come = self.answered.keys().filter(|id| !earlier.contains_key(id));
        self.changed_objects.extend(come.chain(earlier.keys().filter(|id| !self.answered.contains_key(id))));
    }

    fn arrange_pictures(&mut self, cells: &mut Cells) {
        // The viewer draws no context that lies deeper.
        const MOST_PICTURES: usize = 12;
        self.unpictured.sort_unstable();
        self.unpictured.dedup();
        for id in std::mem::take(&mut self.unpictured) {
            let on_stack = self.stack.iter().rev().take(MOST_PICTURES).find(|context| context.id == id);
            let new = on_stack.or(self.suspended.get(&id)).and_then(|context| Pictures::of(context, self));
            if self.pictures.get(&id) != new.as_ref() {
                set_entry(cells, "pictures", &mut self.pictures, (id, new), Cells::set);
            }
        }
    }
}

fn set_tail<T: PartialEq, Card: Serialize>(
    cells: &mut Cells,
    list: Cell,
    shown: &mut Vec<T>,
    (from, new): (usize, Vec<T>),
    card: impl Fn(&T) -> Card,
) {
    cells.set_items((list, from), (&shown[from..], &new), |cells, cell, old, new| cells.set_as(cell, old, new, &card));
    shown.splice(from.., new);
}

fn set_entry<T: PartialEq>(
    cells: &mut Cells,
    list: &'static str,
    shown: &mut BTreeMap<u32, T>,
    (id, new): (u32, Option<T>),
    set: impl FnOnce(&mut Cells, Cell, Option<&T>, Option<&T>),
) {
    let (cell, old) = (cells.entry(list, id), shown.remove(&id));
    set(cells, cell, old.as_ref(), new.as_ref());
    shown.extend(new.map(|new| (id, new)));
}

/// The same list of an old and a new owner, either of which may be missing.
fn both<'a, T, U>(old: Option<&'a T>, new: Option<&'a T>, list: impl Fn(&'a T) -> &'a [U]) -> (&'a [U], &'a [U]) {
    (old.map(&list).unwrap_or_default(), new.map(&list).unwrap_or_default())
}

fn set_record(cells: &mut Cells, cell: Cell, old: Option<&RecordState>, new: Option<&RecordState>) {
    let outline = |record: &RecordState| RecordState { bindings: Vec::new(), ..record.clone() };
    cells.set_as(cell, old.map(outline).as_ref(), new.map(outline).as_ref(), RecordCard::of);
    cells.set_field(cell, "bindings", both(old, new, |record| &record.bindings));
}

fn set_object(cells: &mut Cells, cell: Cell, old: Option<&HeapObject>, new: Option<&HeapObject>) {
    let outline = |object: &HeapObject| HeapObject {
        text: object.text.clone(),
        prototype: object.prototype.clone(),
        properties: Vec::new(),
        slots: Vec::new(),
        defined_at: object.defined_at.clone(),
        ..*object
    };
    cells.set(cell, old.map(outline).as_ref(), new.map(outline).as_ref());
    cells.set_field(cell, "properties", both(old, new, |object| &object.properties));
    let slots = cells.child(cell, Key::Field("slots"));
    cells.set_items((slots, 0), both(old, new, |object| &object.slots), set_slot);
}

fn set_slot(cells: &mut Cells, cell: Cell, old: Option<&SlotState>, new: Option<&SlotState>) {
    fn list(slot: &SlotState) -> &[ValueState] {
        if let SlotContents::List(items) = &slot.contents { items } else { &[] }
    }
    fn entries(slot: &SlotState) -> &[(ValueState, ValueState)] {
        if let SlotContents::Entries(items) = &slot.contents { items } else { &[] }
    }
    let outline = |slot: &SlotState| SlotState {
        name: slot.name.clone(),
        contents: match &slot.contents {
            SlotContents::List(_) => SlotContents::List(Vec::new()),
            SlotContents::Entries(_) => SlotContents::Entries(Vec::new()),
            other => other.clone(),
        },
    };
    cells.set(cell, old.map(outline).as_ref(), new.map(outline).as_ref());
    cells.set_field(cell, "list", both(old, new, list));
    cells.set_field(cell, "entries", both(old, new, entries));
}

#[cfg(test)]
mod tests {
    use super::{Calls, Cells, ContextState, Shown};
    use crate::ground::syntax::Source;
    use crate::hosts::Parsed;

    /// Each way in which one node's change shows in another.
    const INDIRECT: &str = "
        function F() {} var list = [], holder = { list, made: new F() }; list.push(1);
        Object.defineProperty(F, 'name', { value: 'G' }); F.prototype.constructor = null;
        (function (a) { a = list; list.pop(); a = 2; })(1);
        with (holder) { list = 3; }
        class A {} class B extends A {} var b = [new B()]; Object.setPrototypeOf(B.prototype, F.prototype);
        delete B.prototype.constructor; Object.defineProperty(F, 'name', { value: 'H' }); F.prototype.constructor = F;
        var ring = { next: {} }; ring.next.next = ring; ring = ring.next; ring = [{}, {}].map((it) => ({ it }));
        var member = [], set = new WeakSet([member]); member.push(1); member = 0;
        let key = {}, weak = new WeakMap([[key, {}]]), ref = new WeakRef(key);
        setTimeout(() => { key = null; setTimeout(() => key); });";

    fn by_id<T: Clone>(entries: &std::collections::BTreeMap<u32, T>) -> Vec<T> {
        entries.values().cloned().collect()
    }

    #[test]
    fn replaying_gives_the_state_of_every_step() {
        let folders = ["examples", "rules"].map(|name| std::fs::read_dir(format!("tests/cases/{name}")).unwrap());
        let paths = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
        let scripts = paths.filter(|path| path.extension().is_some_and(|it| it == "js"));
        let whole = scripts.map(|path| (std::fs::read_to_string(path).unwrap(), 1));
        for (text, first) in whole.chain([1, 90, 200].map(|first| (INDIRECT.to_owned(), first))) {
            let recorder = crate::tools::observe::Recorder::window(first, 1500);
            let program = Parsed::script_or_module(Source::new("a.js", &text)).unwrap();
            crate::tools::observe::run_quietly(
                &program,
                crate::model::execution::Agent::builder().observer(recorder.clone()),
            )
            .1
            .ok();
            let timeline = recorder.finish();
            let (mut shown, mut cells, mut replay) = (Shown::default(), Cells::default(), timeline.replay());
            assert!(!timeline.is_empty());
            for step in timeline.steps() {
                assert!(replay.advance(&mut |update| shown.apply(update, &mut cells, &Calls::default())));
                let state = timeline.state(step).unwrap();
                assert_eq!(shown.queues, state.queues.each().map(|(_, jobs)| jobs.to_vec()), "step {step} of {text}");
                assert_eq!(
                    (shown.stack.clone(), by_id(&shown.suspended), by_id(&shown.records), by_id(&shown.objects)),
                    (
                        state.stack.into_iter().map(|it| ContextState { column: None, ..it }).collect(),
                        state.suspended,
                        state.environments,
                        state.heap
                    ),
                    "step {step} of {text}"
                );
            }
        }
    }
}
