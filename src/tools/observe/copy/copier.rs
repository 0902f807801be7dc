//! Gives each value its node in a copy of the machine. A value that is met for the first time is copied whole.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::versioned_list::When;
use super::{Fields, Key, MachineCopy, Member, ModuleCopy, Node, NodeId, ValueCopy};
use crate::ground::heap::{AnyGc, Gc, Trace, Tracer, WeakAnyGc, handles_in};
use crate::model::environment::{Environment, EnvironmentData};
use crate::model::events::SpecValue;
use crate::model::events::roots::ModuleRoots;
use crate::model::execution::coroutine::{Coroutine, CoroutineData};
use crate::model::execution::{Agent, OriginData, RealmRecord};
use crate::model::modules::ModuleFields;
use crate::model::objects::{Object, ObjectData};
use crate::model::types::{Symbol, SymbolData, Value};
use crate::tools::observe::state::value::symbol_text;
use crate::tools::observe::{Detail, Event, Extent, Op};

/// A node with no more members than this is searched from end to end.
const FEW_MEMBERS: usize = 8;
/// A node's entries in the tables that find it, and the overhead of its lists.
pub(super) const BYTES_PER_LOOKUP: usize = 96;
/// The most that a copy of the machine may take. Its lists double, so the memory behind it can be twice as much.
pub(super) const MAX_BYTES: usize = if cfg!(target_family = "wasm") { 256 << 20 } else { 640 << 20 };

#[derive(Default)]
pub(super) struct Copier {
    pub(super) machine: MachineCopy,
    pub(super) step: u64,
    pub(super) extent: Extent,
    /// Whether the copy will be kept up to date, so that its values must report their changes.
    pub(super) is_kept_up_to_date: bool,
    /// By heap index, which is given out again when its value has gone.
    known: Vec<Option<(WeakAnyGc, NodeId)>>,
    pub(super) tracks: Vec<Tracking>,
    uncopied: Vec<(NodeId, AnyGc)>,
    /// The nodes of the records, by the records' ids.
    pub(super) records: FxHashMap<u32, NodeId>,
    module_roots: Option<Rc<ModuleRoots>>,
    /// About how much it has stored.
    pub(super) bytes: usize,
    pub(super) max_bytes: usize,
}

/// What is known of a node only in order to keep it up to date.
#[derive(Default)]
pub(super) struct Tracking {
    index: u32,
    /// Whether it changes on behalf of whoever holds it, as a coroutine or a built-in's captured state does.
    pub(super) is_part: bool,
    /// Whether its slots show the state of what it holds.
    pub(super) shows_its_targets: bool,
    /// Whether it is a class whose edges, of which each element has one, have been copied since its slots were touched.
    pub(super) has_settled_edges: bool,
    pub(super) is_sparse: bool,
    /// How many entries a keyed collection has.
    pub(super) size: usize,
    positions: Option<Box<FxHashMap<Key, usize>>>,
    /// The objects whose slots show this node's state.
    pub(super) shown_by: Vec<NodeId>,
    /// The step at which its slots were last copied.
    pub(super) refreshed: u64,
}

enum HeapValue {
    Object(Object),
    Record(Environment),
    Coroutine(Coroutine),
    Symbol(Symbol),
    /// A script or module, whose records and context are roots already.
    ScriptOrModule,
    Realm,
    Other,
}

impl HeapValue {
    fn of(value: &AnyGc) -> HeapValue {
        let is_script_or_module =
            || value.downcast::<OriginData>().is_some() || value.downcast::<ModuleFields>().is_some();
        (value.downcast::<ObjectData>().map(|it| HeapValue::Object(Object(it))))
            .or_else(|| value.downcast::<EnvironmentData>().map(|it| HeapValue::Record(Environment(it))))
            .or_else(|| value.downcast::<CoroutineData>().map(|it| HeapValue::Coroutine(Coroutine(it))))
            .or_else(|| value.downcast::<SymbolData>().map(|it| HeapValue::Symbol(Symbol(it))))
            .or_else(|| value.downcast::<RealmRecord>().map(|_| HeapValue::Realm))
            .unwrap_or_else(|| if is_script_or_module() { HeapValue::ScriptOrModule } else { HeapValue::Other })
    }
}

impl Copier {
    pub(super) fn new(extent: Extent) -> Copier {
        Copier { extent, max_bytes: MAX_BYTES, ..Copier::default() }
    }

    /// Whether it has stopped copying, so that its present step is incomplete.
    pub(super) fn is_full(&self) -> bool {
        self.bytes > self.max_bytes
    }

    /// If the answer is no, it is full from now on.
    pub(super) fn has_room_for<T>(&mut self, count: usize) -> bool {
        // A list that changes keeps its items twice: as they are now, and as a change.
        let needed = self.bytes + 2 * count * size_of::<T>();
        if needed > self.max_bytes {
            self.bytes = needed;
        }
        !self.is_full()
    }

    /// The node of the value that has this heap index now.
    pub(super) fn find(&self, index: u32) -> Option<(NodeId, AnyGc)> {
        let (value, node) = self.known.get(index as usize)?.as_ref()?;
        Some((*node, value.upgrade()?))
    }

    /// The value of a node, while it is alive.
    pub(super) fn value_of(&self, node: NodeId) -> Option<AnyGc> {
        self.find(self.tracks[node as usize].index).filter(|(found, _)| *found == node).map(|(_, value)| value)
    }

    pub(super) fn node_of(&mut self, value: AnyGc) -> NodeId {
        let index = value.index();
        if let Some((node, _)) = self.find(index) {
            return node;
        }
        if self.is_full() && !self.machine.nodes.is_empty() {
            return 0;
        }
        self.bytes += size_of::<(Node, Tracking)>() + BYTES_PER_LOOKUP;
        let node = self.machine.nodes.len() as NodeId;
        self.machine.nodes.push(Node { first_step: self.step, ..Node::default() });
        self.tracks.push(Tracking { index, ..Tracking::default() });
        self.known.resize_with(self.known.len().max(index as usize + 1), || None);
        if let Some((_, dead)) = self.known[index as usize].replace((value.downgrade(), node)) {
            self.tracks[dead as usize] = Tracking::default();
        }
        if self.is_kept_up_to_date {
            value.mark_as_recorded();
        }
        self.uncopied.push((node, value));
        node
    }

    pub(super) fn node<T: Trace>(&mut self, value: &Gc<T>) -> NodeId {
        self.node_of(value.erase())
    }

    pub(super) fn value(&mut self, value: &Value) -> ValueCopy {
        match value {
            Value::Object(object) => ValueCopy::Node(self.node(&object.0)),
            Value::Symbol(symbol) => ValueCopy::Node(self.node(&symbol.0)),
            primitive => ValueCopy::Primitive(primitive.clone()),
        }
    }

    pub(super) fn edges(&mut self, trace: impl FnOnce(&mut Tracer)) -> Vec<NodeId> {
        handles_in(trace).into_iter().map(|value| self.node_of(value)).collect()
    }

    pub(super) fn when(&self, node: NodeId) -> When {
        (self.machine.nodes[node as usize].first_step != self.step).then_some(self.step)
    }

    pub(super) fn now(&self) -> When {
        self.is_kept_up_to_date.then_some(self.step)
    }

    pub(super) fn copy_new_nodes(&mut self, agent: &Agent) {
        while let Some((node, value)) = self.uncopied.pop().filter(|_| !self.is_full()) {
            self.copy_whole(node, &value, agent);
        }
    }

    pub(super) fn copy_whole(&mut self, node: NodeId, value: &AnyGc, agent: &Agent) {
        match self.copy_outline(node, value, agent) {
            HeapValue::Object(object) => self.copy_contents(node, &object, agent),
            HeapValue::Record(record) => {
                self.records.insert(record.id(), node);
                let bindings = record.declarative().map(|it| it.bindings()).unwrap_or_default();
                let members = bindings.iter().map(|binding| self.binding(&record, &binding.name)).collect();
                self.set_members(node, members);
            }
            HeapValue::Coroutine(_) | HeapValue::Other => self.tracks[node as usize].is_part = true,
            HeapValue::Symbol(_) | HeapValue::ScriptOrModule | HeapValue::Realm => {}
        }
    }

    /// Copies all but the elements and members.
    pub(super) fn refresh(&mut self, node: NodeId, value: &AnyGc, agent: &Agent) {
        self.copy_outline(node, value, agent);
    }

    fn copy_outline(&mut self, node: NodeId, value: &AnyGc, agent: &Agent) -> HeapValue {
        let (kind, has_settled_edges) = (HeapValue::of(value), self.tracks[node as usize].has_settled_edges);
        let (fields, edges) = match &kind {
            HeapValue::Object(object) if has_settled_edges => (Some(self.object_fields(object, agent)), Vec::new()),
            HeapValue::Object(object) => (Some(self.object_fields(object, agent)), self.object_slots(node, object)),
            HeapValue::Record(record) => self.record_outline(record),
            HeapValue::Coroutine(home) => {
                let context = home.suspended_context().map(|context| self.context(&context, &[]));
                (context.map(Fields::Suspended), self.edges(|tracer| value.trace_contents(tracer)))
            }
            HeapValue::Symbol(symbol) => (Some(Fields::Symbol(symbol_text(symbol))), Vec::new()),
            HeapValue::ScriptOrModule => (None, Vec::new()),
            HeapValue::Realm | HeapValue::Other => (None, self.edges(|tracer| value.trace_contents(tracer))),
        };
        let when = self.when(node);
        let copy = &mut self.machine.nodes[node as usize];
        self.bytes += copy.fields.replace(when, fields.into_iter().collect());
        if !has_settled_edges {
            self.bytes += copy.edges.replace(when, edges);
        }
        kind
    }

    pub(super) fn set_members(&mut self, node: NodeId, members: Vec<Option<Member>>) {
        let when = self.when(node);
        self.bytes += self.machine.nodes[node as usize].members.replace(when, members);
        self.tracks[node as usize].positions = None;
    }

    /// Changes, adds or removes one member. Answers whether there was one of that key.
    pub(super) fn set_member(&mut self, node: NodeId, key: Key, member: Option<Member>) -> bool {
        let when = self.when(node);
        let (members, track) = (&mut self.machine.nodes[node as usize].members, &mut self.tracks[node as usize]);
        let mut present = members.now().iter().enumerate().filter_map(|(at, it)| Some((&it.as_ref()?.key, at)));
        let count = members.now().len();
        let found = if count <= FEW_MEMBERS {
            present.find(|(known, _)| **known == key).map(|(_, at)| at)
        } else {
            let index = || Box::new(present.map(|(key, at)| (key.clone(), at)).collect());
            let positions = track.positions.get_or_insert_with(index);
            match member {
                Some(_) => Some(*positions.entry(key).or_insert(count)).filter(|&at| at < count),
                None => positions.remove(&key),
            }
        };
        self.bytes += match found {
            Some(at) => members.splice(when, at..at + 1, vec![member]),
            None if member.is_some() => members.splice(when, count..count, vec![member]),
            None => 0,
        };
        found.is_some()
    }

    /// Makes what `event` is about a root for this one step: a new record, a thrown value, a job's callback.
    pub(super) fn copy_subject(&mut self, event: &Event<'_>, agent: &Agent) {
        if let Detail::Enter(_, operands) = event.detail {
            return operands.receiver().iter().chain(&operands.arguments()).for_each(|it| self.copy_operand(it));
        }
        let subject = match event.detail {
            Detail::Record(record) => Some(self.node(&record.0)),
            Detail::Job { job, .. } => {
                let triggered = agent.observation.remarks.triggered.borrow();
                let held = self.edges(|tracer| {
                    if event.op == Op::RunJob { job.stake().trace(tracer) } else { triggered.trace(tracer) }
                });
                self.machine.event_subjects.extend(held.into_iter().map(|held| (self.step, held)));
                job.callback().map(|callback| self.node(&callback.0))
            }
            _ => event.any_value().and_then(Value::as_object).map(|object| self.node(&object.0)),
        };
        self.machine.event_subjects.extend(subject.map(|subject| (self.step, subject)));
    }

    fn copy_operand(&mut self, operand: &SpecValue) {
        match operand {
            SpecValue::Language(Value::Object(object)) => {
                let subject = self.node(&object.0);
                self.machine.event_subjects.push((self.step, subject));
            }
            SpecValue::List(items) => items.iter().for_each(|item| self.copy_operand(item)),
            SpecValue::Record(_, fields) => fields.iter().for_each(|(_, value)| self.copy_operand(value)),
            _ => {}
        }
    }

    /// Adds the roots that are new since the last call.
    pub(super) fn copy_roots(&mut self, agent: &Agent) {
        if let Some(realm) = agent.first_realm().filter(|_| self.machine.roots.is_empty()) {
            let realm = self.node(&realm.0);
            self.machine.roots.push((self.step, realm));
        }
        let modules = self.module_roots.get_or_insert_with(|| agent.record()).clone();
        for (root, source) in modules.0.borrow().iter().skip(self.machine.roots.len().saturating_sub(1)) {
            let (since, node) = (self.step, self.node_of(root.clone()));
            self.machine.roots.push((since, node));
            self.machine.modules.extend(source.clone().map(|source| ModuleCopy { since, source, environment: node }));
        }
    }
}
