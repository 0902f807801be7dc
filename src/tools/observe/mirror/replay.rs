//! Reads every state of a mirror in order, at a cost for each step that depends on what changes in it.

use std::borrow::Cow;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::list::Move;
use super::projection::Projection;
use super::reachability::{Link, ROOT, Reachability};
use super::{ContextCopy, Head, Held, JobCopy, Member, Mirror, NodeId, SlotPart};
use crate::tools::observe::state::value::Form;
use crate::tools::observe::{ContextState, Extent, HeapObject, JobState, RecordKind, RecordState};

// Each is one more than the viewer ever draws, so that it can tell a list that was cut.
const MOST_ITEMS: usize = 121;
const MOST_BINDINGS: usize = 301;
const MOST_JOBS: usize = 61;
/// A state with more nodes than this is not projected.
const MAX_LIVE_NODES: usize = 200_000;

/// A part of the state that may have changed. `None` is one that has gone.
pub(in crate::tools::observe) enum Update {
    /// The stack from this index up.
    Stack(usize, Vec<ContextState>),
    /// The jobs of a queue, by its place in `Queue::ALL`, from an index on.
    Queue(usize, usize, Vec<JobState>),
    Suspended(u32, Option<ContextState>),
    Record(u32, Option<RecordState>),
    Object(u32, Option<HeapObject>),
}

pub(in crate::tools::observe) struct Replay<'a> {
    view: Projection<'a>,
    graph: Reachability,
    /// Each step at which a node changed, latest first.
    schedule: Vec<(u64, NodeId)>,
    /// The lasting roots that are still to come.
    roots: &'a [(u64, NodeId)],
    stack: Cow<'a, [ContextCopy]>,
    queues: [Cow<'a, [Rc<JobCopy>]>; 4],
    /// For a node, those that show something of it without keeping it alive, or that show its members.
    watchers: FxHashMap<NodeId, FxHashSet<NodeId>>,
    /// An import shows a binding of another module.
    module_records: FxHashSet<NodeId>,
    /// The nodes to project at this step.
    stale: Vec<NodeId>,
    projections: u64,
}

fn apply(graph: &mut Reachability, holder: NodeId, (target, key): (NodeId, Option<NodeId>), direction: Move) {
    let link = Link { holder, key, target };
    if direction == Move::In { graph.add(link) } else { graph.remove(link) }
}

impl<'a> Replay<'a> {
    pub(in crate::tools::observe) fn new(mirror: &'a Mirror) -> Self {
        let mut schedule = Vec::new();
        for (node, id) in mirror.nodes.iter().zip(0..) {
            let steps = node.head.steps().chain(node.slots.steps()).chain(node.edges.steps());
            schedule.extend(steps.chain(node.elements.steps()).chain(node.members.steps()).map(|step| (step, id)));
        }
        schedule.sort_unstable_by(|one, other| other.cmp(one));
        schedule.dedup();
        let mut view = Projection::new(mirror, 0, Extent::Program);
        (view.is_brief, view.cuts_names, view.most_items, view.most_bindings) = (true, true, MOST_ITEMS, MOST_BINDINGS);
        let (graph, roots) = (Reachability::new(mirror.nodes.len()), &mirror.roots);
        let (stack, queues, watchers, module_records, stale, projections) = Default::default();
        Replay { view, graph, schedule, roots, stack, queues, watchers, module_records, stale, projections }
    }

    /// A measure of the time spent so far.
    pub(in crate::tools::observe) fn work(&self) -> u64 {
        self.graph.work + self.projections
    }

    /// Goes to the next step, unless its state is too large.
    pub(in crate::tools::observe) fn advance(&mut self, update: &mut impl FnMut(Update)) -> bool {
        self.view.step += 1;
        let (mut renamed, mut resized) = (Vec::new(), Vec::new());
        while let Some((_, id)) = self.schedule.pop_if(|(at, _)| *at <= self.view.step) {
            if !self.graph.is_live(id) {
                continue;
            }
            match (self.follow_node(id), self.view.head(id)) {
                (Some(Head::Object(old)), Some(Head::Object(new))) => {
                    // An array's length is in its own name alone. Anything else can rename what inherits from it.
                    if (old.prototype, old.constructor) != (new.prototype, new.constructor) {
                        renamed.push(id);
                    } else if old.identity != new.identity {
                        if matches!(new.identity.form, Form::Array(_)) { &mut resized } else { &mut renamed }.push(id);
                    }
                }
                (Some(Head::Suspended(old)), _) => update(Update::Suspended(old.id, None)),
                _ => {}
            }
        }
        let (stack_from, queues_from) = self.follow_roots();
        while let Some(id) = self.graph.take_born() {
            self.load(id);
            if self.view.reached.len() > MAX_LIVE_NODES {
                return false;
            }
        }
        self.graph.take_dead().into_iter().for_each(|id| self.unload(id, update));

        let everything = self.spread_names(renamed, resized).then_some(0);
        self.project_stale(update);
        if let Some(from) = everything.or(stack_from) {
            self.projections += (self.stack.len() - from) as u64;
            update(Update::Stack(from, self.stack[from..].iter().map(|it| self.view.context(it)).collect()));
        }
        for (queue, from) in queues_from.into_iter().enumerate() {
            let Some(from) = everything.or(from).filter(|&from| from < MOST_JOBS) else { continue };
            let jobs = self.queues[queue].iter().take(MOST_JOBS).skip(from);
            update(Update::Queue(queue, from, jobs.map(|job| self.view.job(job)).collect()));
        }
        true
    }

    /// Gives the first index of the stack, and of each queue, that may have changed.
    fn follow_roots(&mut self) -> (Option<usize>, [Option<usize>; 4]) {
        let (mirror, step) = (self.view.mirror, self.view.step);
        let mut root = |target: NodeId, direction: Move| apply(&mut self.graph, ROOT, (target, None), direction);
        let (lasting, later) = self.roots.split_at(self.roots.partition_point(|(since, _)| *since <= step));
        self.roots = later;
        lasting.iter().map(|(_, node)| *node).chain(mirror.in_hand_at(step)).for_each(|node| root(node, Move::In));
        mirror.in_hand_at(step - 1).into_iter().for_each(|node| root(node, Move::Out));

        // Most steps change only a position, and then the context that comes has the very edges of the one that goes.
        let mut moved: Vec<(Rc<[NodeId]>, Move)> = Vec::new();
        let stack_from = mirror.stack.advance(&mut self.stack, step, |context, direction| {
            if moved.pop_if(|(edges, other)| *other != direction && Rc::ptr_eq(edges, &context.edges)).is_none() {
                moved.push((context.edges.clone(), direction));
            }
        });
        moved.iter().for_each(|(edges, direction)| edges.iter().for_each(|&node| root(node, *direction)));
        let queues_from = std::array::from_fn(|queue| {
            let note = |job: &Rc<JobCopy>, direction| job.targets().for_each(|node| root(node, direction));
            mirror.queues[queue].advance(&mut self.queues[queue], step, note)
        });
        (stack_from, queues_from)
    }

    /// Applies this step's changes to a live node, and gives the head that it had.
    fn follow_node(&mut self, id: NodeId) -> Option<Head> {
        let (node, step) = (&self.view.mirror.nodes[id as usize], self.view.step);
        let reached = self.view.reached.get_mut(&id)?;
        let (old, is_weak) = (reached.head.first().cloned(), reached.head.iter().any(Head::is_weak));
        let mut link = |target, direction| apply(&mut self.graph, id, target, direction);
        node.head.advance(&mut reached.head, step, |head, to| head.targets().for_each(|it| link((it, None), to)));
        if node.edges.changes_at(step) {
            node.edges.advance(&mut node.edges.at(step - 1), step, |&target, to| link((target, None), to));
        }
        node.elements.advance(&mut reached.elements, step, |element, to| {
            element.iter().filter_map(Held::node).for_each(|target| link((target, None), to));
        });
        let mut weak_keys = Vec::new();
        node.members.advance(&mut reached.members, step, |member, to| {
            member.iter().flat_map(|member| member.targets(is_weak)).for_each(|target| link(target, to));
            weak_keys.extend(member.iter().filter(|_| is_weak && to == Move::In).filter_map(Member::key_node));
        });
        self.watch(id, weak_keys);
        old
    }

    fn load(&mut self, id: NodeId) {
        let reached = self.view.read(id, |target, key| apply(&mut self.graph, id, (target, key), Move::In));
        let is_weak = reached.head.iter().any(Head::is_weak);
        let mut watched: Vec<_> = reached.members().filter(|_| is_weak).filter_map(Member::key_node).collect();
        match reached.head.first() {
            Some(Head::Record(head)) if head.kind == RecordKind::Module => _ = self.module_records.insert(id),
            Some(Head::Record(head)) => watched.extend(head.binding_object),
            Some(Head::Object(head)) if head.identity.form == Form::Arguments => watched.extend(head.environment),
            _ => {}
        }
        self.view.reached.insert(id, reached);
        self.watch(id, watched);
    }

    /// Makes a node stale, and has it watch `others` and whatever its slots hold weakly.
    fn watch(&mut self, id: NodeId, others: Vec<NodeId>) {
        let slots = self.view.mirror.nodes[id as usize].slots.at(self.view.step);
        let shown = slots.iter().flat_map(SlotPart::values).filter_map(Held::node);
        for target in shown.filter(|&target| !self.graph.has(Link { holder: id, key: None, target })).chain(others) {
            self.watchers.entry(target).or_default().insert(id);
        }
        self.projections += slots.len() as u64;
        self.stale.push(id);
    }

    fn unload(&mut self, id: NodeId, update: &mut impl FnMut(Update)) {
        match self.view.head(id) {
            Some(Head::Object(head)) => head.identity.id.into_iter().for_each(|id| update(Update::Object(id, None))),
            Some(Head::Record(head)) => update(Update::Record(head.id, None)),
            Some(Head::Suspended(context)) => update(Update::Suspended(context.id, None)),
            Some(Head::Symbol(_)) | None => {}
        }
        self.view.reached.remove(&id);
        self.stale.push(id);
    }

    /// Makes stale whatever shows a name that has changed. Answers whether a context or a job may.
    fn spread_names(&mut self, mut renamed: Vec<NodeId>, resized: Vec<NodeId>) -> bool {
        let (mut named_anew, mut is_any_function) = (FxHashSet::default(), false);
        while let Some(id) = renamed.pop() {
            let Some(Head::Object(head)) = self.view.head(id).filter(|_| named_anew.insert(id)) else { continue };
            is_any_function |= matches!(head.identity.form, Form::Function(_) | Form::Class(_));
            let is_heir = |holder: &NodeId| match self.view.head(*holder) {
                Some(Head::Object(head)) => [head.prototype, head.constructor].contains(&Some(id)),
                _ => false,
            };
            renamed.extend(self.graph.incoming(id).map(|link| link.holder).filter(is_heir));
        }
        for id in named_anew.into_iter().chain(resized) {
            self.stale.extend(self.graph.incoming(id).map(|link| link.holder).chain([id]));
        }
        is_any_function
    }

    fn project_stale(&mut self, update: &mut impl FnMut(Update)) {
        let mut stale = std::mem::take(&mut self.stale);
        for index in 0..stale.len() {
            if let Some(watchers) = self.watchers.get_mut(&stale[index]) {
                watchers.retain(|&watcher| self.graph.is_live(watcher));
                stale.extend(watchers.iter());
            }
        }
        if stale.iter().any(|id| self.module_records.contains(id)) {
            stale.extend(&self.module_records);
        }
        stale.sort_unstable();
        stale.dedup();
        for id in stale {
            let Some(reached) = self.view.reached.get(&id) else { continue };
            self.projections += 1 + (reached.elements.len() + reached.members.len()).min(MOST_BINDINGS) as u64;
            match reached.head.first() {
                Some(Head::Object(head)) => {
                    self.view.object(id, head).into_iter().for_each(|it| update(Update::Object(it.id, Some(it))));
                }
                Some(Head::Record(head)) => update(Update::Record(head.id, Some(self.view.record(id, head)))),
                Some(Head::Suspended(it)) => update(Update::Suspended(it.id, Some(self.view.context(it)))),
                Some(Head::Symbol(_)) | None => {}
            }
        }
    }
}
