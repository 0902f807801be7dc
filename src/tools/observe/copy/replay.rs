//! Reads every state of a copy of the machine in order, at a cost for each step that depends on what changes in it.

use std::borrow::Cow;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::reachability::{Link, ROOT, Reachability};
use super::reader::StateReader;
use super::versioned_list::ItemChange;
use super::{ContextCopy, Fields, JobCopy, MachineCopy, Member, NodeId, SlotPart, ValueCopy};
use crate::hosts::Queue;
use crate::tools::observe::state::value::Form;
use crate::tools::observe::{ContextState, Extent, HeapObject, JobState, RecordKind, RecordState};

// Each is one more than the viewer ever draws, so that it can tell a list that was cut.
const MOST_ITEMS: usize = 121;
const MOST_BINDINGS: usize = 301;
const MOST_JOBS: usize = 61;
/// A state with more nodes than this is not read.
const MAX_LIVE_NODES: usize = 200_000;

/// A part of the state that may have changed. `None` is one that has gone.
pub(crate) enum Update {
    /// The stack from this index up.
    Stack(usize, Vec<ContextState>),
    /// The jobs of a queue, by its place in `Queue::ALL`, from an index on.
    Queue(usize, usize, Vec<JobState>),
    Suspended(u32, Option<ContextState>),
    Record(u32, Option<RecordState>),
    Object(u32, Option<HeapObject>),
}

pub(crate) struct Replay<'a> {
    reader: StateReader<'a>,
    graph: Reachability,
    /// Each step at which a node changed, latest first.
    schedule: Vec<(u64, NodeId)>,
    /// The lasting roots that are still to come.
    roots: &'a [(u64, NodeId)],
    stack: Cow<'a, [ContextCopy]>,
    queues: [Cow<'a, [Rc<JobCopy>]>; Queue::ALL.len()],
    /// For a node, those that show something of it without keeping it alive, or that show its members.
    dependents: FxHashMap<NodeId, FxHashSet<NodeId>>,
    /// An import shows a binding of another module.
    module_records: FxHashSet<NodeId>,
    /// The nodes to read again at this step.
    stale: Vec<NodeId>,
    items_read: u64,
}

fn apply(graph: &mut Reachability, holder: NodeId, (target, key): (NodeId, Option<NodeId>), change: ItemChange) {
    let link = Link { holder, key, target };
    if change == ItemChange::Added { graph.add(link) } else { graph.remove(link) }
}

impl<'a> Replay<'a> {
    pub(in crate::tools::observe) fn new(machine: &'a MachineCopy, first_step: u64) -> Self {
        let mut schedule = Vec::new();
        for (node, id) in machine.nodes.iter().zip(0..) {
            let steps = node.fields.steps().chain(node.slots.steps()).chain(node.edges.steps());
            schedule.extend(steps.chain(node.elements.steps()).chain(node.members.steps()).map(|step| (step, id)));
        }
        schedule.sort_unstable_by(|one, other| other.cmp(one));
        schedule.dedup();
        let mut reader = StateReader::new(machine, first_step - 1, Extent::Program);
        (reader.is_brief, reader.cuts_names, reader.most_items, reader.most_bindings) =
            (true, true, MOST_ITEMS, MOST_BINDINGS);
        let (graph, roots) = (Reachability::new(machine.nodes.len()), &machine.roots);
        let (stack, queues, dependents, module_records, stale, items_read) = Default::default();
        Replay { reader, graph, schedule, roots, stack, queues, dependents, module_records, stale, items_read }
    }

    /// A measure of the time spent so far.
    pub(crate) fn work(&self) -> u64 {
        self.graph.work + self.items_read
    }

    /// Goes to the next step, unless its state is too large.
    pub(crate) fn advance(&mut self, update: &mut impl FnMut(Update)) -> bool {
        self.reader.step += 1;
        let (mut renamed, mut resized) = (Vec::new(), Vec::new());
        while let Some((_, id)) = self.schedule.pop_if(|(at, _)| *at <= self.reader.step) {
            if !self.graph.is_live(id) {
                continue;
            }
            match (self.advance_node(id), self.reader.fields(id)) {
                (Some(Fields::Object(old)), Some(Fields::Object(new))) => {
                    // An array's length is in its own name alone. Anything else can rename what inherits from it.
                    if (old.prototype, old.constructor) != (new.prototype, new.constructor) {
                        renamed.push(id);
                    } else if old.identity != new.identity {
                        if matches!(new.identity.form, Form::Array(_)) { &mut resized } else { &mut renamed }.push(id);
                    }
                }
                (Some(Fields::Suspended(old)), _) => update(Update::Suspended(old.id, None)),
                _ => {}
            }
        }
        let (stack_from, queues_from) = self.advance_roots();
        while let Some(id) = self.graph.take_newly_live() {
            self.load(id);
            if self.reader.reached.len() > MAX_LIVE_NODES {
                return false;
            }
        }
        self.graph.take_newly_dead().into_iter().for_each(|id| self.unload(id, update));

        let everything = self.mark_renamed_stale(renamed, resized).then_some(0);
        self.read_stale(update);
        if let Some(from) = everything.or(stack_from) {
            self.items_read += (self.stack.len() - from) as u64;
            update(Update::Stack(from, self.stack[from..].iter().map(|it| self.reader.context(it)).collect()));
        }
        for (queue, from) in queues_from.into_iter().enumerate() {
            let Some(from) = everything.or(from).filter(|&from| from < MOST_JOBS) else { continue };
            let jobs = self.queues[queue].iter().take(MOST_JOBS).skip(from);
            update(Update::Queue(queue, from, jobs.map(|job| self.reader.job(job)).collect()));
        }
        true
    }

    /// Gives the first index of the stack, and of each queue, that may have changed.
    fn advance_roots(&mut self) -> (Option<usize>, [Option<usize>; Queue::ALL.len()]) {
        let (machine, step) = (self.reader.machine, self.reader.step);
        let mut root = |target: NodeId, change: ItemChange| apply(&mut self.graph, ROOT, (target, None), change);
        let (lasting, later) = self.roots.split_at(self.roots.partition_point(|(since, _)| *since <= step));
        self.roots = later;
        lasting
            .iter()
            .map(|(_, node)| *node)
            .chain(machine.event_subjects_at(step))
            .for_each(|node| root(node, ItemChange::Added));
        machine.event_subjects_at(step - 1).for_each(|node| root(node, ItemChange::Removed));

        // Most steps change only a position, and then the context that comes has the very edges of the one that goes.
        let mut moved: Vec<(Rc<[NodeId]>, ItemChange)> = Vec::new();
        let stack_from = machine.stack.advance(&mut self.stack, step, |context, change| {
            if moved.pop_if(|(edges, other)| *other != change && Rc::ptr_eq(edges, &context.edges)).is_none() {
                moved.push((context.edges.clone(), change));
            }
        });
        moved.iter().for_each(|(edges, change)| edges.iter().for_each(|&node| root(node, *change)));
        let queues_from = std::array::from_fn(|queue| {
            let note = |job: &Rc<JobCopy>, change| job.targets().for_each(|node| root(node, change));
            machine.queues[queue].advance(&mut self.queues[queue], step, note)
        });
        (stack_from, queues_from)
    }

    /// Applies this step's changes to a live node, and gives the fields that it had.
    fn advance_node(&mut self, id: NodeId) -> Option<Fields> {
        let (node, step) = (&self.reader.machine.nodes[id as usize], self.reader.step);
        let reached = self.reader.reached.get_mut(&id)?;
        let (old, is_weak) = (reached.fields.first().cloned(), reached.fields.iter().any(Fields::is_weak));
        let mut link = |target, change| apply(&mut self.graph, id, target, change);
        node.fields
            .advance(&mut reached.fields, step, |fields, to| fields.targets().for_each(|it| link((it, None), to)));
        if node.edges.changes_at(step) {
            node.edges.advance(&mut node.edges.at(step - 1), step, |&target, to| link((target, None), to));
        }
        node.elements.advance(&mut reached.elements, step, |element, to| {
            element.iter().filter_map(ValueCopy::node).for_each(|target| link((target, None), to));
        });
        let mut weak_keys = Vec::new();
        node.members.advance(&mut reached.members, step, |member, to| {
            member.iter().flat_map(|member| member.targets(is_weak)).for_each(|target| link(target, to));
            weak_keys.extend(member.iter().filter(|_| is_weak && to == ItemChange::Added).filter_map(Member::key_node));
        });
        self.mark_stale(id, weak_keys);
        old
    }

    fn load(&mut self, id: NodeId) {
        let reached = self.reader.read(id, |target, key| apply(&mut self.graph, id, (target, key), ItemChange::Added));
        let is_weak = reached.fields.iter().any(Fields::is_weak);
        let mut depended_on: Vec<_> = reached.members().filter(|_| is_weak).filter_map(Member::key_node).collect();
        match reached.fields.first() {
            Some(Fields::Record(fields)) if fields.kind == RecordKind::Module => _ = self.module_records.insert(id),
            Some(Fields::Record(fields)) => depended_on.extend(fields.binding_object),
            Some(Fields::Object(fields)) if fields.identity.form == Form::Arguments => {
                depended_on.extend(fields.environment)
            }
            _ => {}
        }
        self.reader.reached.insert(id, reached);
        self.mark_stale(id, depended_on);
    }

    /// Makes a node stale, and makes it depend on `others` and whatever its slots hold weakly.
    fn mark_stale(&mut self, id: NodeId, others: Vec<NodeId>) {
        let slots = self.reader.machine.nodes[id as usize].slots.at(self.reader.step);
        let shown = slots.iter().flat_map(SlotPart::values).filter_map(ValueCopy::node);
        for target in shown.filter(|&target| !self.graph.has(Link { holder: id, key: None, target })).chain(others) {
            self.dependents.entry(target).or_default().insert(id);
        }
        self.items_read += slots.len() as u64;
        self.stale.push(id);
    }

    fn unload(&mut self, id: NodeId, update: &mut impl FnMut(Update)) {
        match self.reader.fields(id) {
            Some(Fields::Object(fields)) => {
                fields.identity.id.into_iter().for_each(|id| update(Update::Object(id, None)))
            }
            Some(Fields::Record(fields)) => update(Update::Record(fields.id, None)),
            Some(Fields::Suspended(context)) => update(Update::Suspended(context.id, None)),
            Some(Fields::Symbol(_)) | None => {}
        }
        self.reader.reached.remove(&id);
        self.stale.push(id);
    }

    /// Makes stale whatever shows a name that has changed. Answers whether a context or a job may.
    fn mark_renamed_stale(&mut self, mut renamed: Vec<NodeId>, resized: Vec<NodeId>) -> bool {
        let (mut named_anew, mut is_any_function) = (FxHashSet::default(), false);
        while let Some(id) = renamed.pop() {
            let Some(Fields::Object(fields)) = self.reader.fields(id).filter(|_| named_anew.insert(id)) else {
                continue;
            };
            is_any_function |= matches!(fields.identity.form, Form::Function(_) | Form::Class(_));
            let inherits = |holder: &NodeId| match self.reader.fields(*holder) {
                Some(Fields::Object(fields)) => [fields.prototype, fields.constructor].contains(&Some(id)),
                _ => false,
            };
            renamed.extend(self.graph.incoming(id).map(|link| link.holder).filter(inherits));
        }
        for id in named_anew.into_iter().chain(resized) {
            self.stale.extend(self.graph.incoming(id).map(|link| link.holder).chain([id]));
        }
        is_any_function
    }

    fn read_stale(&mut self, update: &mut impl FnMut(Update)) {
        let mut stale = std::mem::take(&mut self.stale);
        for index in 0..stale.len() {
            if let Some(dependents) = self.dependents.get_mut(&stale[index]) {
                dependents.retain(|&dependent| self.graph.is_live(dependent));
                stale.extend(dependents.iter());
            }
        }
        if stale.iter().any(|id| self.module_records.contains(id)) {
            stale.extend(&self.module_records);
        }
        stale.sort_unstable();
        stale.dedup();
        for id in stale {
            let Some(reached) = self.reader.reached.get(&id) else { continue };
            self.items_read += 1 + (reached.elements.len() + reached.members.len()).min(MOST_BINDINGS) as u64;
            match reached.fields.first() {
                Some(Fields::Object(fields)) => {
                    self.reader.object(id, fields).into_iter().for_each(|it| update(Update::Object(it.id, Some(it))));
                }
                Some(Fields::Record(fields)) => update(Update::Record(fields.id, Some(self.reader.record(id, fields)))),
                Some(Fields::Suspended(it)) => update(Update::Suspended(it.id, Some(self.reader.context(it)))),
                Some(Fields::Symbol(_)) | None => {}
            }
        }
    }
}
