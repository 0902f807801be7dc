//! Keeps a copy of the machine up to date, at a cost for each event that does not depend on the size of the heap.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::copier::{Copier, MAX_BYTES};
use super::{JobCopy, Key, MachineCopy, NodeId};
use crate::ground::heap::Trace;
use crate::hosts::Queue;
use crate::model::environment::{DeclarativeRecord, Environment, EnvironmentData};
use crate::model::events::journal::{Journal, Reports, Touch};
use crate::model::execution::{Agent, ContextKind, ExecutionContext, Exit, ReturnTo};
use crate::model::objects::{Object, ObjectData};
use crate::model::types::{PropertyKey, Value};
use crate::tools::observe::{Detail, Event, Extent, Op};

pub(in crate::tools::observe) struct Updater {
    copier: Copier,
    /// Opened at the first update, since it gathers reports until the next.
    journal: Option<Journal>,
    /// By the depth of the stack, the nodes whose slots the Rust code at that depth may hold.
    ///
    /// Such code can change them with no further report, but only while nothing above it is running.
    borrowed: Vec<Vec<NodeId>>,
    /// The depths, ascending, at which Rust code has been running since before the first update.
    ///
    /// What it holds was never reported, so it may be any of `suspects`.
    unreported: Vec<usize>,
    suspects: Vec<NodeId>,
    /// Whether code has run since the last update that sent no events.
    pub(in crate::tools::observe) has_missed_events: bool,
}

impl Updater {
    pub(in crate::tools::observe) fn new() -> Updater {
        let mut copier = Copier::new(Extent::All);
        copier.is_kept_up_to_date = true;
        Updater {
            copier,
            journal: None,
            borrowed: vec![Vec::new()],
            unreported: Vec::new(),
            suspects: Vec::new(),
            has_missed_events: false,
        }
    }

    pub(in crate::tools::observe) fn into_machine(self) -> MachineCopy {
        self.copier.machine
    }

    /// Counts what the owner has stored beside the copy, and answers whether the two still fit. If they do not, the
    /// step that was last copied is incomplete.
    pub(in crate::tools::observe) fn has_room_with(&mut self, bytes: usize) -> bool {
        self.copier.bytes += bytes;
        !self.copier.is_full()
    }

    /// Leaves the copy only what the agent's heap and `others` bytes do not take of its memory limit.
    pub(in crate::tools::observe) fn share_memory_with(&mut self, agent: &Agent, others: usize) {
        self.copier.max_bytes =
            agent.meter.limits().max_memory.saturating_sub(agent.heap_bytes() + others).min(MAX_BYTES);
    }

    /// Whether a higher memory limit would give it room.
    pub(in crate::tools::observe) fn is_bound_by_memory_limit(&self) -> bool {
        self.copier.bytes <= MAX_BYTES
    }

    /// Copies what has changed up to and including `event`.
    pub(in crate::tools::observe) fn update(&mut self, event: &Event<'_>, agent: &Agent) {
        let is_first = self.copier.step == 0;
        self.copier.step = event.step;
        let (before, depth) = (self.copier.machine.stack.now().len(), agent.stack().len());
        self.borrowed.resize_with(before.max(depth) + 1, Vec::new);
        let Reports { touches, entries } = self.journal.get_or_insert_with(Journal::open).take();
        self.copy_touched(touches, before, agent);
        self.copier.copy_subject(event, agent);
        self.copy_event(event, agent);
        if std::mem::take(&mut self.has_missed_events) {
            self.copy_all_bindings();
        }

        self.refresh_resources(agent);
        // A context that calls or is returned to changes too.
        let changing = if before == depth { 1 } else { 2 };
        self.copier.copy_stack(agent, if is_first { 0 } else { before.min(depth).saturating_sub(changing) });
        self.copier.copy_roots(agent);
        self.copier.copy_loop_phase(agent);
        for level in before.min(depth)..=before.max(depth) {
            for index in 0..self.borrowed[level].len() {
                self.refresh(self.borrowed[level][index], &entries, agent);
            }
        }
        self.refresh_suspects(before.min(depth), &entries, agent);
        self.refresh_resources(agent);
        if self.copier.machine.queues.iter().map(|queue| queue.now().len()).sum::<usize>() != agent.waiting_job_count()
        {
            self.copier.copy_queues(agent);
        }
        self.copier.copy_new_nodes(agent);

        if is_first && event.step > 1 {
            self.find_suspects(agent);
        }
        self.borrowed.truncate(depth + 1);
        self.unreported.pop_if(|level| *level > depth);
        // No instruction is under way at these points, so nothing holds a slot.
        if matches!(event.op, Op::Statement | Op::ResolveBinding) {
            self.borrowed[depth].clear();
        }
        if matches!(event.op, Op::Statement | Op::ResolveBinding | Op::RunJob) {
            self.unreported.pop_if(|level| *level == depth);
        }
    }

    /// Only events tell of changes to bindings.
    fn copy_all_bindings(&mut self) {
        for node in Vec::from_iter(self.copier.records.values().copied()) {
            let Some(record) =
                self.copier.value_of(node).and_then(|it| it.downcast::<EnvironmentData>()).map(Environment)
            else {
                continue;
            };
            for binding in record.declarative().map(DeclarativeRecord::bindings).unwrap_or_default() {
                let member = self.copier.binding(&record, &binding.name);
                if !self.copier.machine.nodes[node as usize].members.now().contains(&member) {
                    self.copier.set_member(node, Key::Property(PropertyKey::Name(binding.name)), member);
                }
            }
        }
    }

    /// For a copy that starts in the middle of a run.
    fn find_suspects(&mut self, agent: &Agent) {
        let stack = agent.stack();
        let is_in_rust = |level: &usize| stack.get(*level).is_none_or(|callee| callee.return_to == ReturnTo::Native);
        self.unreported = (0..=stack.len()).filter(is_in_rust).collect();
        self.borrowed.resize_with(stack.len() + 1, Vec::new);
        stack.iter().zip(1..).for_each(|(context, level)| self.note_borrowed_by(context, level));
        let has_slots = |node: &NodeId| {
            let object = self.copier.value_of(*node).and_then(|value| value.downcast::<ObjectData>()).map(Object);
            self.copier.tracks[*node as usize].is_part || object.is_some_and(|it| it.kind().internal_slots().is_some())
        };
        self.suspects = (0..self.copier.tracks.len() as NodeId).filter(has_slots).collect();
    }

    /// Copies their slots if any unreported code, at `level` or above, may have run since the last event.
    fn refresh_suspects(&mut self, level: usize, entries: &[Value], agent: &Agent) {
        if self.unreported.last().is_some_and(|&highest| highest >= level) {
            for index in 0..self.suspects.len() {
                self.refresh(self.suspects[index], entries, agent);
            }
        }
    }

    fn note_borrowed(&mut self, level: usize, node: NodeId) {
        // Built-ins that work through many objects, such as JSON.stringify, are done with the older ones.
        const MOST_BORROWED: usize = 16;
        let borrowed = &mut self.borrowed[level];
        borrowed.retain(|&known| known != node);
        if borrowed.len() >= MOST_BORROWED {
            borrowed.remove(MOST_BORROWED / 2);
        }
        borrowed.push(node);
    }

    fn copy_touched(&mut self, touches: Vec<(u32, Touch)>, level: usize, agent: &Agent) {
        let mut elements = FxHashMap::<NodeId, (u64, usize)>::default();
        let mut touched = Vec::new();
        for (index, touch) in touches {
            let Some((node, value)) = self.copier.find(index) else { continue };
            let object = value.downcast::<ObjectData>().map(Object);
            match (touch, object) {
                (Touch::Property(key), Some(object)) => {
                    if self.copier.tracks[node as usize].is_sparse || !matches!(key, PropertyKey::Index(_)) {
                        let property = self.copier.property(&object, &key);
                        self.copier.set_member(node, Key::Property(key), property);
                    }
                }
                (Touch::Elements { start, kept }, _) => {
                    let range = elements.entry(node).or_insert((start, kept));
                    *range = (range.0.min(start), range.1.min(kept));
                }
                _ => {
                    self.copier.tracks[node as usize].has_settled_edges = false;
                    self.note_borrowed(level, node);
                }
            }
            touched.push((node, value));
        }
        touched.sort_by_key(|(node, _)| *node);
        touched.dedup_by_key(|(node, _)| *node);
        for (node, value) in touched {
            if let Some(object) = value.downcast::<ObjectData>().map(Object) {
                let (was_sparse, range) = (self.copier.tracks[node as usize].is_sparse, elements.get(&node));
                if was_sparse != object.has_sparse_elements() || was_sparse && range.is_some() {
                    self.copier.copy_contents(node, &object, agent);
                } else if let Some(&(start, kept)) = range {
                    self.copier.copy_elements(node, &object, start, kept);
                }
            }
            if !self.borrowed[level].contains(&node) {
                self.refresh(node, &[], agent);
            }
        }
    }

    fn copy_event(&mut self, event: &Event<'_>, agent: &Agent) {
        let depth = agent.stack().len();
        match event.detail {
            Detail::Entered(context) => self.note_borrowed_by(context, depth),
            Detail::Left(context, exit) => {
                if let Exit::Await(_) = exit {
                    self.name_awaiting_function(context);
                }
                self.note_borrowed_by(context, depth);
                // A context that is suspended has given up its home, which it held at the last event.
                let edges = self.copier.machine.stack.now().last().map(|copy| copy.edges.clone()).unwrap_or_default();
                self.note_borrowed_parts(&edges, depth);
            }
            Detail::Job { queue, job, due, .. } => {
                let Some(queue) = Queue::ALL.into_iter().find(|it| it.as_str() == queue) else { return };
                let added = (event.op == Op::EnqueueJob).then(|| self.copier.job(job, due));
                let jobs = &mut self.copier.machine.queues[queue as usize];
                if let Some(added) = added {
                    let at = jobs.now().partition_point(|waiting| waiting.due <= due);
                    jobs.splice(Some(event.step), at..at, vec![added]);
                } else if let Some(at) = jobs.now().iter().position(|waiting| waiting.id == job.id()) {
                    jobs.splice(Some(event.step), at..at + 1, Vec::new());
                }
                if event.op == Op::RunJob {
                    self.borrowed[depth].clear();
                    let edges = self.copier.edges(|tracer| job.trace(tracer));
                    self.note_borrowed_parts(&edges, depth);
                }
            }
            _ => {}
        }
        let record = event.environment.and_then(|id| self.copier.records.get(&id).copied());
        let changes_binding = matches!(
            event.op,
            Op::CreateMutableBinding
                | Op::CreateImmutableBinding
                | Op::CreateImportBinding
                | Op::InitializeBinding
                | Op::SetMutableBinding
                | Op::DeleteBinding
        );
        match (record, event.name) {
            (Some(node), None) if event.op == Op::BindThisValue => self.refresh(node, &[], agent),
            (Some(node), Some(name)) if changes_binding => {
                let record = self.copier.value_of(node).and_then(|value| value.downcast::<EnvironmentData>());
                let binding = record.and_then(|record| self.copier.binding(&Environment(record), name));
                self.copier.set_member(node, Key::Property(PropertyKey::Name(name.clone())), binding);
            }
            _ => {}
        }
    }

    /// The job of an `await` is enqueued first, and has a function to resume only once that is suspended.
    fn name_awaiting_function(&mut self, context: &ExecutionContext) {
        let callback = context.function().map(|function| self.copier.node(&function.0));
        let jobs = &mut self.copier.machine.queues[Queue::Microtask as usize];
        let is_its = |job: &&Rc<JobCopy>| job.resumes == Some(context.id());
        if let Some(job) = jobs.now().last().filter(is_its).map(|job| JobCopy { callback, ..(**job).clone() }) {
            let count = jobs.now().len();
            jobs.splice(Some(self.copier.step), count - 1..count, vec![Rc::new(job)]);
        }
    }

    /// A built-in changes what it has captured, and a coroutine changes with its context.
    fn note_borrowed_by(&mut self, context: &ExecutionContext, level: usize) {
        if let Some(function) =
            context.function().filter(|it| context.kind() == ContextKind::Builtin && it.id().is_some())
        {
            let function = self.copier.node(&function.0);
            self.note_borrowed(level, function);
        }
        if let Some(home) = context.extras.as_ref().and_then(|extras| extras.coroutine.as_ref()) {
            let home = self.copier.node(&home.0);
            self.note_borrowed(level, home);
        }
    }

    fn note_borrowed_parts(&mut self, edges: &[NodeId], level: usize) {
        for &edge in edges {
            if self.copier.tracks[edge as usize].is_part {
                self.note_borrowed(level, edge);
            }
        }
    }

    /// The resources of the topmost context's record change with no event, until it has left the record.
    fn refresh_resources(&mut self, agent: &Agent) {
        let Some(node) = self.copier.machine.stack.now().last().and_then(|top| top.lexical_environment) else { return };
        let record = self.copier.value_of(node).and_then(|value| value.downcast::<EnvironmentData>()).map(Environment);
        let record = record.as_ref().and_then(Environment::declarative);
        let has_resources = record.is_some_and(|record| record.resources.borrow().is_some());
        if has_resources || !self.copier.machine.nodes[node as usize].edges.now().is_empty() {
            self.refresh(node, &[], agent);
        }
    }

    /// Copies the slots of a node, of its parts, and of whatever shows their state.
    fn refresh(&mut self, first: NodeId, entries: &[Value], agent: &Agent) {
        let (mut next, mut unvisited) = (Some(first), Vec::new());
        while let Some(node) = next.take().or_else(|| unvisited.pop()) {
            let Some(value) = self.copier.value_of(node) else { continue };
            let (step, is_new) = (self.copier.step, self.copier.when(node).is_none());
            if is_new || std::mem::replace(&mut self.copier.tracks[node as usize].refreshed, step) == step {
                continue;
            }
            self.copier.refresh(node, &value, agent);
            if let Some(object) = value.downcast::<ObjectData>() {
                self.copier.copy_entries(node, &Object(object), entries, agent);
            }
            let mut shown_by = std::mem::take(&mut self.copier.tracks[node as usize].shown_by);
            shown_by.retain(|&other| self.copier.value_of(other).is_some());
            unvisited.extend(&shown_by);
            self.copier.tracks[node as usize].shown_by = shown_by;
            if self.copier.tracks[node as usize].has_settled_edges {
                continue;
            }
            let (tracks, edges) = (&self.copier.tracks, self.copier.machine.nodes[node as usize].edges.now());
            let shows_its_targets = tracks[node as usize].shows_its_targets;
            unvisited.extend(edges.iter().filter(|&&edge| shows_its_targets || tracks[edge as usize].is_part));
        }
    }
}
