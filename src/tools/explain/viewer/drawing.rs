//! Which objects are drawn at a step: the program's own, nearest to the running code first.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rustc_hash::FxHashSet;

use super::calls::Calls;
use super::cards::{Arrow, Card, Link};
use super::cells::{Cells, Key};
use super::layout::{Graph, RECORDS};
use super::shown::Shown;
use crate::ground::syntax::tree::COMMONJS_PARAMETERS;
use crate::tools::explain::kinds::{Heap, is_arguments, is_built_in_function, is_routine};
use crate::tools::observe::{BindingState, HeapObject, Op, RecordKind, RecordState, SlotContents, Timeline, ValueType};

const MOST_OBJECTS: usize = 24;
/// Objects are looked for from this many records, and among this many of the youngest.
const MOST_RECORDS: usize = 30;
const YOUNGEST: usize = 12;

/// The bindings that the language or the host makes unasked, and that the recorded code never uses.
#[derive(serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Unused {
    this: bool,
    arguments: bool,
    /// The parameters that CommonJS gives a file, and the records that have them.
    of_files: Vec<&'static str>,
    files: BTreeSet<u32>,
}

impl Unused {
    pub(super) fn of(timeline: &Timeline, calls: &Calls) -> Unused {
        let read = timeline.templates().filter(|it| it.op == Op::GetBindingValue).filter_map(|it| it.name.as_deref());
        let read: FxHashSet<_> = read.collect();
        Unused {
            this: timeline.templates().all(|it| it.op != Op::GetThisEnvironment),
            arguments: !read.contains("arguments"),
            of_files: COMMONJS_PARAMETERS.into_iter().filter(|name| !read.contains(name)).collect(),
            files: calls.file_records.iter().copied().collect(),
        }
    }

    fn has(&self, record: &RecordState, name: &str) -> bool {
        let is_of_call = record.kind == RecordKind::Function;
        self.arguments && name == "arguments"
            || is_of_call && self.files.contains(&record.id) && self.of_files.contains(&name)
    }
}

#[derive(Default)]
pub(super) struct Drawing {
    cards: BTreeMap<u32, Card>,
    is_crowded: bool,
    class_scopes: BTreeSet<u32>,
}

struct Choice<'a> {
    shown: &'a Shown,
    unused: &'a Unused,
    chosen: BTreeSet<u32>,
    /// Those that a drawn object inherits from.
    prototypes: BTreeSet<u32>,
    /// Those that were not found by way of another.
    roots: BTreeSet<u32>,
    is_crowded: bool,
    /// The records in which a class has its own name.
    class_scopes: BTreeSet<u32>,
}

impl Drawing {
    /// Brings the cells of the cards up to date, and gives what is to be laid out.
    pub(super) fn redraw(&mut self, shown: &Shown, unused: &Unused, cells: &mut Cells) -> Graph {
        let (chosen, prototypes, roots, is_crowded, class_scopes) = Default::default();
        let mut choice = Choice { shown, unused, chosen, prototypes, roots, is_crowded, class_scopes };
        choice.choose();
        let cards: BTreeMap<_, _> = choice.chosen.iter().filter_map(|&id| Some((id, choice.card(id)?))).collect();
        for id in self.cards.keys().chain(cards.keys()).copied().collect::<BTreeSet<_>>() {
            let cell = cells.entry("cards", id);
            cells.set(cell, self.cards.get(&id), cards.get(&id));
        }
        let crowded = cells.child(0, Key::Field("isCrowded"));
        cells.set(crowded, self.is_crowded.then_some(&true), choice.is_crowded.then_some(&true));
        for &id in self.class_scopes.symmetric_difference(&choice.class_scopes) {
            let cell = cells.entry("classScopes", id);
            cells.set(cell, self.class_scopes.get(&id), choice.class_scopes.get(&id));
        }
        (self.cards, self.is_crowded, self.class_scopes) = (cards, choice.is_crowded, choice.class_scopes);

        let mut graph = Graph::default();
        graph.edges.extend(choice.roots.iter().map(|&id| (RECORDS, id)));
        for (&id, card) in &self.cards {
            graph.sizes.insert(id, card.size(id));
            graph.edges.extend(card.rows.iter().filter(|row| row.arrow.is_some()).filter_map(|row| match row.link? {
                // A class may stand in the same column as the one that it extends, as their instances do.
                Link::Object(_) if row.arrow == Some(Arrow::Prototype) && row.kind == ValueType::Function => None,
                Link::Object(target) => (target != id).then_some((id, target)),
                _ => Some((id, RECORDS)),
            }));
        }
        graph
    }
}

fn is_anonymous(function: &HeapObject) -> bool {
    function.text == "function (anonymous)"
}

/// Whether it is the record in which a class has its own name.
fn is_class_scope(record: &RecordState) -> bool {
    let is_its_class = |binding: &BindingState| {
        !binding.mutable
            && binding.value.as_ref().is_some_and(|it| it.text.strip_prefix("class ") == Some(&binding.name))
    };
    record.kind == RecordKind::Declarative
        && record.outer.is_some()
        && matches!(&record.bindings[..], [only] if is_its_class(only))
}

impl Choice<'_> {
    fn choose(&mut self) {
        let shown = self.shown;
        let of_stack =
            shown.stack.iter().rev().take(MOST_RECORDS / 3).flat_map(|it| shown.chain(it.lexical_environment));
        let mut seen = FxHashSet::default();
        let records = of_stack.chain(shown.records.values().take(MOST_RECORDS / 3)).chain(shown.records.values().rev());
        let records = records.filter(|record| seen.insert(record.id)).take(MOST_RECORDS);
        let mut named = Vec::new();
        let records: Vec<_> = records.collect();
        self.class_scopes.extend(records.iter().filter(|it| is_class_scope(it)).map(|it| it.id));
        for record in records.into_iter().flat_map(|record| std::iter::once(record).chain(shown.parts(record))) {
            let bound = record.bindings.iter().filter(|it| !self.unused.has(record, &it.name)).map(|it| &it.value);
            let this = (!self.unused.this).then_some(&record.this_value);
            named.extend(bound.chain(this).chain([&record.binding_object]).filter_map(|it| it.as_ref()?.id));
        }
        self.draw_from(&named);
        // These are held by nothing that is drawn, as a value is in the middle of an expression.
        let youngest = shown.objects.values().rev().take(YOUNGEST).filter(|it| self.is_worth_drawing_alone(it));
        for id in youngest.map(|it| it.id).collect::<Vec<_>>().into_iter().rev() {
            if !self.chosen.contains(&id) {
                self.draw_from(&[id]);
            }
        }
        // A constructor is drawn once something inherits from its prototype.
        self.draw_from(&named);
    }

    fn draw_from(&mut self, roots: &[u32]) {
        let mut waiting: VecDeque<_> = roots.iter().map(|&id| (id, true)).collect();
        while let Some((id, is_root)) = waiting.pop_front() {
            if !self.chosen.contains(&id) {
                let Some(object) = self.shown.find(id).filter(|it| self.needs_card(it)) else { continue };
                if self.chosen.len() == MOST_OBJECTS {
                    self.is_crowded = true;
                    continue;
                }
                self.chosen.insert(id);
                for row in Card::of(object, self.shown, &|id| self.prototypes.contains(&id)).rows {
                    let (Some(Link::Object(target)), Some(arrow)) = (row.link, row.arrow) else { continue };
                    self.prototypes.extend((arrow == Arrow::Prototype).then_some(target));
                    waiting.push_back((target, false));
                }
            }
            self.roots.extend(is_root.then_some(id));
        }
    }

    fn card(&self, id: u32) -> Option<Card> {
        let mut card = Card::of(self.shown.find(id)?, self.shown, &|id| self.prototypes.contains(&id));
        let is_nameless = self.shown.find(id).is_some_and(is_anonymous);
        card.rows
            .retain(|row| is_nameless || !matches!(row.link, Some(Link::Record(record)) if !self.is_captured(record)));
        card.connect(|link| !matches!(link, Link::Object(id) if !self.chosen.contains(&id)));
        Some(card)
    }

    /// A promise is drawn with the event loop, and a function that has a name and holds nothing is only named where it is used.
    fn needs_card(&self, object: &HeapObject) -> bool {
        let is_used = |id| self.prototypes.contains(&id);
        let has_contents = || {
            object.properties.iter().any(|it| !is_routine(it, object, self.shown) || it.value.id.is_some_and(is_used))
        };
        match object.slot("Environment") {
            _ if is_used(object.id) => true,
            Some(SlotContents::Environment(record)) => {
                is_anonymous(object) || self.is_captured(*record) || has_contents()
            }
            _ if is_built_in_function(object) => has_contents(),
            _ => object.slot("PromiseState").is_none(),
        }
    }

    /// Whether a function that closes over that record keeps more than the top level, and its class's name.
    fn is_captured(&self, innermost: u32) -> bool {
        self.shown.chain(Some(innermost)).filter(|it| !self.unused.files.contains(&it.id)).any(|record| {
            match record.kind {
                RecordKind::Global | RecordKind::Module => false,
                RecordKind::Declarative => !record.bindings.is_empty() && !is_class_scope(record),
                RecordKind::Function | RecordKind::Object => true,
            }
        })
    }

    fn is_worth_drawing_alone(&self, object: &HeapObject) -> bool {
        let is_prototype =
            object.text.ends_with(".prototype") || object.text.ends_with("Generator") && object.slots.is_empty();
        let is_plain = object
            .slots
            .iter()
            .all(|it| it.name == "Environment" || it.name.ends_with("Data") || it.name.contains("Generator"));

        let is_idle_callback =
            matches!(object.slot("Environment"), Some(SlotContents::Environment(it)) if !self.is_captured(*it));
        // What CommonJS makes for a file is no part of the program until it is used.
        self.unused.files.is_empty() && !is_idle_callback && is_plain && !is_prototype && !is_arguments(object)
    }
}
