//! A copy of the machine's stack, heap and queues that holds no handle to them, and remembers its past.
//!
//! A live [`State`](super::State) is read from a copy that was made at that moment. A timeline keeps one copy up to
//! date, and reads it at any step. Both find what is reachable by walking the copy, so neither depends on the collector.

mod copier;
mod copy_contexts;
mod copy_objects;
mod copy_records;
mod links;
mod reachability;
mod read_objects;
mod read_records;
mod read_unlisted;
mod reader;
mod replay;
mod updater;
mod versioned_list;

use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use self::copier::Copier;
use self::versioned_list::VersionedList;
use super::state::value::{Form, Identity};
use super::{Event, Extent, PrivateRecordState, RecordKind, TooLarge};
use crate::ground::syntax::Source;
use crate::hosts::Queue;
use crate::model::environment::ThisBindingStatus;
use crate::model::execution::{Agent, ContextKind, Location, Phase};
use crate::model::types::{Attributes, Name, PropertyKey, Value, key};
use crate::tools::observe::JobCauseState;

pub(crate) use self::replay::{Replay, Update};
pub(super) use self::updater::Updater;

/// An index into [`MachineCopy::nodes`].
type NodeId = u32;

#[derive(Default)]
pub(super) struct MachineCopy {
    nodes: Vec<Node>,
    /// Each with the step from which it is a root, which it then stays.
    roots: Vec<(u64, NodeId)>,
    modules: Vec<ModuleCopy>,
    /// By id. They never change.
    private_records: FxHashMap<u32, PrivateRecordState>,
    /// By step, what an event was about that only Rust code may have held at the time.
    event_subjects: Vec<(u64, NodeId)>,
    stack: VersionedList<ContextCopy>,
    /// In the order of `Queue::ALL`.
    queues: [VersionedList<Rc<JobCopy>>; Queue::ALL.len()],
    /// At most one.
    loop_phase: VersionedList<&'static str>,
}

/// One value of the heap. Each part changes on its own, so that a small change to a large value stays small.
#[derive(Default)]
struct Node {
    /// The step at which it was first seen.
    first_step: u64,
    /// At most one, and none for a value that states do not show.
    fields: VersionedList<Fields>,
    slots: VersionedList<SlotPart>,
    /// What it keeps alive, other than through its elements and members.
    edges: VersionedList<NodeId>,
    /// The dense elements, with `None` for a hole.
    elements: VersionedList<Option<ValueCopy>>,
    /// Bindings, properties and entries in order of creation, with `None` where one was removed.
    members: VersionedList<Option<Member>>,
}

#[derive(Clone, PartialEq)]
enum Fields {
    Object(ObjectFields),
    Record(RecordFields),
    /// A coroutine, while its context is in it.
    Suspended(ContextCopy),
    Symbol(String),
}

#[derive(Clone, PartialEq)]
struct ObjectFields {
    identity: Identity,
    prototype: Option<NodeId>,
    constructor: Option<NodeId>,
    is_extensible: bool,
    has_writable_length: bool,
    /// The record that a function closes over, or that a mapped arguments object aliases.
    environment: Option<NodeId>,
    home_object: Option<NodeId>,
    defined_at: Option<Location>,
    collection: Option<Collection>,
    own_keys: OwnKeys,
    is_html_dda: bool,
}

/// What kind of keyed collection an object is.
#[derive(Clone, Copy, PartialEq)]
struct Collection {
    /// The slot that its entries are in.
    slot: &'static str,
    is_weak: bool,
    has_values: bool,
}

/// Whether an object's members are all of its named properties.
#[derive(Clone, Copy, PartialEq)]
enum OwnKeys {
    Stored,
    /// A typed array answers for each key that is a number.
    StoredUnlessNumeric,
    /// A proxy or a module namespace.
    Computed,
}

#[derive(Clone, Default, PartialEq)]
struct RecordFields {
    id: u32,
    kind: RecordKind,
    outer: Option<NodeId>,
    this_binding_status: Option<ThisBindingStatus>,
    this_value: Option<ValueCopy>,
    function: Option<NodeId>,
    new_target: Option<NodeId>,
    binding_object: Option<NodeId>,
    is_with_environment: bool,
    /// The global record's object record and declarative record.
    parts: Option<(NodeId, NodeId)>,
}

#[derive(Clone, PartialEq)]
struct ContextCopy {
    id: u32,
    kind: ContextKind,
    is_default_constructor: bool,
    phase: Phase,
    function: Option<NodeId>,
    lexical_environment: Option<NodeId>,
    variable_environment: Option<NodeId>,
    location: Option<Location>,
    private_environment: Option<u32>,
    edges: Rc<[NodeId]>,
}

#[derive(Clone, PartialEq)]
struct JobCopy {
    id: u32,
    kind: &'static str,
    resumes: Option<u32>,
    callback: Option<NodeId>,
    enqueued_by: Option<u32>,
    enqueued_at: Option<Location>,
    place: Option<Location>,
    cause: Option<JobCauseState>,
    due: Option<Duration>,
    edges: Vec<NodeId>,
}

struct ModuleCopy {
    since: u64,
    source: Rc<Source>,
    environment: NodeId,
}

/// The slots of an object, laid end to end: each list is its start, followed by its items.
#[derive(Clone, PartialEq)]
enum SlotPart {
    Value(&'static str, ValueCopy),
    Text(&'static str, Rc<str>),
    Context(&'static str, u32),
    List(&'static str),
    Entries(&'static str),
    Reactions(&'static str),
    Item(ValueCopy),
    /// It keeps nothing alive that the promise's edges do not.
    Reaction(Rc<ReactionCopy>),
    Entry(ValueCopy, ValueCopy),
}

#[derive(PartialEq)]
struct ReactionCopy {
    objects: [Option<NodeId>; 3],
    context: Option<u32>,
    method: Option<String>,
    place: Option<Location>,
}

/// A value. Objects and symbols, which have an identity, are nodes.
#[derive(Clone)]
enum ValueCopy {
    Primitive(Value),
    Node(NodeId),
}

#[derive(Clone, PartialEq)]
struct Member {
    key: Key,
    contents: Contents,
    /// A property's attributes, or a binding's flags.
    bits: u8,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Property(PropertyKey),
    Entry(ValueCopy),
}

#[derive(Clone, PartialEq)]
enum Contents {
    Value(ValueCopy),
    Uninitialized,
    Accessor(Option<NodeId>, Option<NodeId>),
    /// The start of the module's source, and the binding in it.
    Import(Rc<(Location, Name)>),
    /// A built-in that nothing has asked for yet.
    Unmade,
}

impl MachineCopy {
    pub(super) fn sources_on_stack(&self, step: u64) -> Vec<(u32, Rc<Source>)> {
        self.stack.at(step).iter().filter_map(|it| Some((it.id, it.location.as_ref()?.source.clone()))).collect()
    }

    pub(super) fn snapshot(event: Option<&Event<'_>>, agent: &Agent, extent: Extent) -> Result<MachineCopy, TooLarge> {
        let mut copier = Copier::new(extent);
        copier.step = agent.step();
        event.inspect(|event| copier.copy_subject(event, agent));
        copier.copy_roots(agent);
        copier.copy_stack(agent, 0);
        copier.copy_queues(agent);
        copier.copy_loop_phase(agent);
        copier.copy_new_nodes(agent);
        if copier.is_full() { Err(TooLarge) } else { Ok(copier.machine) }
    }
}

impl PartialEq for ValueCopy {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            // Keys are flat, and elsewhere a change that is none does no harm.
            (ValueCopy::Primitive(Value::String(left)), ValueCopy::Primitive(Value::String(right))) => {
                left.is_plainly_equal(right)
            }
            (ValueCopy::Primitive(left), ValueCopy::Primitive(right)) => left.is_same(right),
            (ValueCopy::Node(left), ValueCopy::Node(right)) => left == right,
            _ => false,
        }
    }
}

impl Eq for ValueCopy {}

impl Hash for ValueCopy {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            ValueCopy::Node(node) => node.hash(state),
            ValueCopy::Primitive(Value::String(string)) => string.hash(state),
            ValueCopy::Primitive(Value::BigInt(bigint)) => bigint.hash(state),
            ValueCopy::Primitive(other) => {
                other.as_number().filter(|number| !number.is_nan()).map(|it| it.to_bits().swap_bytes()).hash(state);
            }
        }
    }
}

impl ObjectFields {
    /// An array's `length`, which is not among its members.
    fn array_length(&self) -> Option<Member> {
        let Form::Array(length) = self.identity.form else { return None };
        let attributes = if self.has_writable_length { Attributes::WRITABLE } else { Attributes::empty() };
        let contents = Contents::Value(ValueCopy::Primitive(length.into()));
        Some(Member { key: Key::Property(key!("length").clone()), contents, bits: attributes.byte() })
    }
}

impl SlotPart {
    fn values(&self) -> impl Iterator<Item = &ValueCopy> {
        let values = match self {
            SlotPart::Value(_, value) | SlotPart::Item(value) => [Some(value), None],
            SlotPart::Entry(key, value) => [Some(key), Some(value)],
            _ => [None, None],
        };
        values.into_iter().flatten()
    }
}

impl ValueCopy {
    fn node(&self) -> Option<NodeId> {
        if let ValueCopy::Node(node) = self { Some(*node) } else { None }
    }
}
