//! Reads every state of a mirror in order, projecting only what may have changed since the step before.

use std::rc::Rc;

use super::list::Reader;
use super::projection::Projection;
use super::{ContextCopy, Head, Held, JobCopy, Mirror, NodeId, SlotPart};
use crate::observe::state::value::Form;
use crate::observe::{ContextState, Extent, HeapObject, JobState, RecordKind, RecordState};

/// Projecting a property or a binding costs about as much as following this many links.
const COST_OF_PROJECTING: u64 = 40;

/// A part of the state that may have changed. `None` is one that has gone.
pub(in crate::observe) enum Update {
    /// The stack from this index up.
    Stack(usize, Vec<ContextState>),
    /// The jobs of a queue, by its place in `Queue::ALL`, from an index on.
    Queue(usize, usize, Vec<JobState>),
    Suspended(u32, Option<ContextState>),
    Record(u32, Option<RecordState>),
    Object(u32, Option<HeapObject>),
}

pub(in crate::observe) struct Replay<'a> {
    view: Projection<'a>,
    /// Each step at which a node changed, latest first.
    schedule: Vec<(u64, NodeId)>,
    nodes: Vec<Tracked>,
    live: Vec<NodeId>,
    roots: Vec<NodeId>,
    stack: Reader<ContextCopy>,
    queues: [Reader<Rc<JobCopy>>; 4],
    /// A measure of the time spent so far, in links followed.
    pub(in crate::observe) work: u64,
}

#[derive(Default)]
struct Tracked {
    /// What it keeps alive, each with the key of its entry if that is weak.
    links: Vec<(NodeId, Option<NodeId>)>,
    reads: Reads,
    is_live: bool,
    /// The last steps at which it was reached, changed, and came to be called something else.
    reached: u64,
    changed: u64,
    renamed: u64,
}

/// What a node's projection shows, apart from the node itself.
#[derive(Clone, Copy, Default, PartialEq)]
enum Reads {
    /// What its values are called.
    #[default]
    Names,
    /// The members of this node too: a binding object, or the record of mapped arguments.
    Members(NodeId),
    /// Imports, or whether something is still alive.
    Anything,
}

impl<'a> Replay<'a> {
    pub(in crate::observe) fn new(mirror: &'a Mirror) -> Self {
        let mut schedule = Vec::new();
        for (node, id) in mirror.nodes.iter().zip(0..) {
            let steps = node.head.steps().chain(node.slots.steps()).chain(node.edges.steps());
            schedule.extend(steps.chain(node.elements.steps()).chain(node.members.steps()).map(|step| (step, id)));
        }
        schedule.sort_unstable_by(|one, other| other.cmp(one));
        schedule.dedup();
        let nodes = mirror.nodes.iter().map(|_| Tracked::default()).collect();
        let (live, roots, stack, queues, work) = Default::default();
        Replay { view: Projection::new(mirror, 0, Extent::Program), schedule, nodes, live, roots, stack, queues, work }
    }

    /// Goes to the next step.
    pub(in crate::observe) fn advance(&mut self, update: &mut impl FnMut(Update)) {
        self.view.step += 1;
        let (mirror, step) = (self.view.mirror, self.view.step);
        let (mut has_changed, mut must_walk, mut is_all_stale) = (false, false, false);
        while let Some((_, id)) = self.schedule.pop_if(|(at, _)| *at <= step) {
            if self.nodes[id as usize].is_live {
                let (head, links) = (self.view.head(id).cloned(), std::mem::take(&mut self.nodes[id as usize].links));
                self.load(id);
                (has_changed, must_walk) = (true, must_walk || links != self.nodes[id as usize].links);
                match (&head, self.view.head(id)) {
                    (Some(Head::Object(old)), Some(Head::Object(new))) => {
                        // An array's length is in its own name alone. Anything else can rename what inherits from it.
                        let is_renamed = old.identity != new.identity;
                        self.nodes[id as usize].renamed = if is_renamed { step } else { 0 };
                        is_all_stale |= (old.prototype, old.constructor) != (new.prototype, new.constructor)
                            || is_renamed && !matches!(new.identity.form, Form::Array(_));
                    }
                    (Some(Head::Suspended(old)), _) => update(Update::Suspended(old.id, None)),
                    _ => {}
                }
            }
        }
        let stack_from = mirror.stack.advance(&mut self.stack, step);
        let queues_from: [_; 4] = std::array::from_fn(|at| mirror.queues[at].advance(&mut self.queues[at], step));
        if self.find_roots() || must_walk {
            self.walk(update);
            has_changed = true;
        }
        if has_changed {
            self.project_stale(is_all_stale, update);
        }
        let everything = is_all_stale.then_some(0);
        if let Some(from) = everything.or(stack_from) {
            self.work += COST_OF_PROJECTING * (self.stack.items.len() - from) as u64;
            update(Update::Stack(from, self.stack.items[from..].iter().map(|it| self.view.context(it)).collect()));
        }
        for (queue, from) in queues_from.into_iter().enumerate() {
            let Some(from) = everything.or(from) else { continue };
            let jobs = &self.queues[queue].items[from..];
            self.work += COST_OF_PROJECTING * jobs.len() as u64;
            update(Update::Queue(queue, from, jobs.iter().map(|job| self.view.job(job)).collect()));
        }
    }

    fn load(&mut self, id: NodeId) {
        let mut links = Vec::new();
        let reached = self.view.read(id, |target, key| links.push((target, key)));
        let is_weak =
            |part: &SlotPart| matches!(part, SlotPart::Value(_, Held::Node(node)) if !links.contains(&(*node, None)));
        let reads = match reached.head.first() {
            Some(Head::Record(head)) if head.kind == RecordKind::Module => Reads::Anything,
            Some(Head::Record(head)) => head.binding_object.map_or(Reads::Names, Reads::Members),
            Some(Head::Object(head)) if head.identity.form == Form::Arguments => {
                head.environment.map_or(Reads::Names, Reads::Members)
            }
            Some(Head::Object(head)) if head.is_weak() => Reads::Anything,
            _ if self.view.mirror.nodes[id as usize].slots.at(self.view.step).iter().any(is_weak) => Reads::Anything,
            _ => Reads::Names,
        };
        self.view.reached.insert(id, reached);
        let node = &mut self.nodes[id as usize];
        (node.links, node.reads, node.is_live, node.changed) = (links, reads, true, self.view.step);
    }

    /// Answers whether they have changed.
    fn find_roots(&mut self) -> bool {
        let mut roots = self.view.mirror.roots_at(self.view.step);
        self.stack.items.iter().for_each(|context| roots.extend_from_slice(&context.edges));
        let jobs = self.queues.iter().flat_map(|queue| &queue.items);
        roots.extend(jobs.flat_map(|job| job.edges.iter().chain(&job.callback)));
        self.work += roots.len() as u64 / 2;
        std::mem::replace(&mut self.roots, roots) != self.roots
    }

    /// Loads the nodes that have become reachable, and drops those that no longer are.
    fn walk(&mut self, update: &mut impl FnMut(Update)) {
        let (step, mut unvisited, mut weak) = (self.view.step, self.roots.clone(), Vec::new());
        let was_live = std::mem::take(&mut self.live);
        while !unvisited.is_empty() {
            while let Some(id) = unvisited.pop() {
                if std::mem::replace(&mut self.nodes[id as usize].reached, step) == step {
                    continue;
                }
                if !self.nodes[id as usize].is_live {
                    self.load(id);
                }
                self.live.push(id);
                self.work += 1 + self.nodes[id as usize].links.len() as u64;
                for &(target, key) in &self.nodes[id as usize].links {
                    match key {
                        Some(key) => weak.push((target, key)),
                        None => unvisited.push(target),
                    }
                }
            }
            self.work += weak.len() as u64;
            let freed = weak.extract_if(.., |(_, key)| self.nodes[*key as usize].reached == step);
            unvisited.extend(freed.map(|(target, _)| target));
        }
        for id in was_live {
            if self.nodes[id as usize].reached == step {
                continue;
            }
            match self.view.head(id) {
                Some(Head::Object(head)) => {
                    head.identity.id.into_iter().for_each(|id| update(Update::Object(id, None)))
                }
                Some(Head::Record(head)) => update(Update::Record(head.id, None)),
                Some(Head::Suspended(context)) => update(Update::Suspended(context.id, None)),
                Some(Head::Symbol(_)) | None => {}
            }
            self.nodes[id as usize] = Tracked::default();
            self.view.reached.remove(&id);
        }
    }

    fn project_stale(&mut self, is_all_stale: bool, update: &mut impl FnMut(Update)) {
        let (step, nodes) = (self.view.step, &self.nodes);
        let is_any_renamed = self.live.iter().any(|&id| nodes[id as usize].renamed == step);
        let has_new_names = |node: &Tracked| {
            node.changed == step
                || is_any_renamed && node.links.iter().any(|(to, _)| nodes[*to as usize].renamed == step)
        };
        self.work += self.live.len() as u64;
        for &id in &self.live {
            let node = &nodes[id as usize];
            let is_stale = match node.reads {
                Reads::Names => has_new_names(node),
                Reads::Members(other) => has_new_names(node) || has_new_names(&nodes[other as usize]),
                Reads::Anything => true,
            };
            if !is_stale && !is_all_stale {
                continue;
            }
            let reached = &self.view.reached[&id];
            self.work += COST_OF_PROJECTING * (1 + reached.elements.len() + reached.members().count()) as u64;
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
