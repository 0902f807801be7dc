//! Finds garbage cycles by trial deletion.
//!
//! Take from each node's count the handles that other nodes hold. What is left is held from Rust, so those
//! nodes are the roots, and whatever they do not reach is garbage.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use super::registry::{self, Entry, REGISTRY};
use super::{AnyGc, Gc, Trace, bytes};

/// The heap may grow by this much, or double, between collections.
const MIN_GROWTH: usize = 1 << 20;

thread_local! {
    static NEXT_COLLECTION: Cell<usize> = const { Cell::new(MIN_GROWTH) };
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    /// Notes each handle, so that marking need not visit the heap again.
    Survey,
    /// Marks what a weak table holds, which depends on what else is marked.
    Mark,
    /// Empties the cells of a garbage node.
    Unlink,
    /// Lets a weak table drop the entries whose keys are gone.
    Prune,
    /// Queues the children of a node that is being dropped.
    Defer,
    /// Gathers the handles, for a state.
    List,
}

/// One pass over the handles that values own.
pub(crate) struct Tracer {
    pass: Pass,
    /// By registry index: first the handles held from outside the heap, then nonzero for what is marked.
    counts: Vec<u32>,
    /// The target of each handle, in the order of the nodes that hold them.
    edges: Vec<u32>,
    unvisited: Vec<u32>,
    /// The nodes that become reachable if a weak key does.
    waiting_on_key: FxHashMap<u32, Vec<u32>>,
    current_key: Option<u32>,
    saw_weak_table: bool,
    listed: Vec<AnyGc>,
}

impl Tracer {
    fn new(pass: Pass, counts: Vec<u32>) -> Self {
        let (edges, unvisited, waiting_on_key, listed) = Default::default();
        Self { pass, counts, edges, unvisited, waiting_on_key, current_key: None, saw_weak_table: false, listed }
    }

    pub(super) fn deferring() -> Self {
        Self::new(Pass::Defer, Vec::new())
    }

    #[inline(always)]
    pub(super) fn visit<T: Trace>(&mut self, handle: &Gc<T>) {
        if self.pass == Pass::Survey { self.edges.push(handle.index()) } else { self.visit_otherwise(handle) }
    }

    #[inline(never)]
    fn visit_otherwise<T: Trace>(&mut self, handle: &Gc<T>) {
        match (self.pass, self.current_key) {
            (Pass::Mark, None) => self.mark(handle.index()),
            (Pass::Mark, Some(key)) => self.waiting_on_key.entry(key).or_default().push(handle.index()),
            (Pass::Defer, _) => registry::defer(handle.erase()),
            (Pass::List, _) => self.listed.push(handle.erase()),
            (Pass::Survey | Pass::Unlink | Pass::Prune, _) => {}
        }
    }

    /// Traces a cell, or has `empty` take the handles out of it when its owner is garbage.
    ///
    /// A cell that is being written is skipped. Its handles then count as roots, which is right, since Rust
    /// code is using them.
    #[inline]
    pub(crate) fn visit_cell<T: Trace, Taken>(&mut self, cell: &RefCell<T>, empty: impl FnOnce(&mut T) -> Taken) {
        if self.pass == Pass::Unlink {
            let taken = cell.try_borrow_mut().map(|mut contents| empty(&mut contents));
            drop(taken);
        } else if let Ok(contents) = cell.try_borrow() {
            contents.trace(self);
        }
    }

    /// Traces a value that is reachable only while `key` is.
    pub(crate) fn visit_ephemeron<K: Trace>(&mut self, key: Option<&Gc<K>>, value: &impl Trace) {
        self.saw_weak_table = true;
        if self.pass != Pass::Mark {
            value.trace(self);
        } else if let Some(key) = key {
            self.current_key = (self.counts[key.index() as usize] == 0).then_some(key.index());
            value.trace(self);
            self.current_key = None;
        }
    }

    /// Whether a weak table should now remove the entries whose keys no longer upgrade.
    pub(crate) fn is_pruning(&self) -> bool {
        self.pass == Pass::Prune
    }

    #[inline]
    fn mark(&mut self, index: u32) {
        if self.counts[index as usize] == 0 {
            self.counts[index as usize] = 1;
            self.unvisited.push(index);
        }
    }

    /// The edges of the node at `index` are those from `starts[index]` up to the next start.
    fn mark_transitively(&mut self, starts: &[u32], weak_tables: &FxHashMap<u32, AnyGc>) {
        while let Some(index) = self.unvisited.pop() {
            match weak_tables.get(&index) {
                Some(table) => table.0.trace_value(self),
                None => (starts[index as usize]..starts[index as usize + 1])
                    .for_each(|edge| self.mark(self.edges[edge as usize])),
            }
            if !self.waiting_on_key.is_empty() {
                self.waiting_on_key.remove(&index).into_iter().flatten().for_each(|value| self.mark(value));
            }
        }
    }
}

fn upgrade(entry: &Entry) -> Option<AnyGc> {
    match entry {
        Entry::Live(node) => node.upgrade().map(AnyGc),
        Entry::Vacant { .. } => None,
    }
}

pub(crate) fn collection_is_due() -> bool {
    bytes::in_use() >= NEXT_COLLECTION.get()
}

/// Frees every cycle on this thread that nothing reaches.
pub(crate) fn collect_cycles() {
    let Ok((garbage, weak_tables)) = REGISTRY.try_with(|registry| find_garbage(&registry.borrow().entries)) else {
        return;
    };
    garbage.iter().for_each(|node| node.0.header().condemned.set(true));
    let mut unlink = Tracer::new(Pass::Unlink, Vec::new());
    garbage.into_iter().for_each(|node| node.0.trace_value(&mut unlink));
    let mut prune = Tracer::new(Pass::Prune, Vec::new());
    weak_tables.into_iter().for_each(|node| node.0.trace_value(&mut prune));
    NEXT_COLLECTION.set(bytes::in_use().saturating_add(bytes::in_use().max(MIN_GROWTH)));
}

/// The unreachable nodes, and the nodes that hold weak tables.
fn find_garbage(entries: &[Entry]) -> (Vec<AnyGc>, Vec<AnyGc>) {
    let mut tracer = Tracer::new(Pass::Survey, Vec::with_capacity(entries.len()));
    let (mut starts, mut weak_tables) = (Vec::with_capacity(entries.len() + 1), FxHashMap::default());
    starts.push(0);
    for entry in entries {
        tracer.counts.push(if let Entry::Live(node) = entry { node.strong_count() as u32 } else { 0 });
        if let Some(node) = upgrade(entry) {
            node.0.trace_value(&mut tracer);
            if std::mem::take(&mut tracer.saw_weak_table) {
                weak_tables.insert(node.index(), node);
            }
        }
        starts.push(tracer.edges.len() as u32);
    }
    tracer.edges.iter().for_each(|&target| tracer.counts[target as usize] -= 1);
    tracer.pass = Pass::Mark;
    tracer.unvisited = (0..entries.len() as u32).filter(|&index| tracer.counts[index as usize] > 0).collect();
    tracer.mark_transitively(&starts, &weak_tables);
    let unmarked = entries.iter().zip(&tracer.counts).filter(|(_, count)| **count == 0);
    (unmarked.filter_map(|(entry, _)| upgrade(entry)).collect(), weak_tables.into_values().collect())
}

/// The handles that `trace` reports, in order.
pub(crate) fn handles_in(trace: impl FnOnce(&mut Tracer)) -> Vec<AnyGc> {
    let mut tracer = Tracer::new(Pass::List, Vec::new());
    trace(&mut tracer);
    tracer.listed
}
