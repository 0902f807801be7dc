//! Copies objects from the running machine.

use std::any::Any;
use std::rc::Rc;

use super::copier::Copier;
use super::{
    Collection, Contents, Fields, Key, Member, NodeId, ObjectFields, OwnKeys, ReactionCopy, SlotPart, ValueCopy,
};
use crate::ground::heap::Trace;
use crate::model::builtins::data_view::DataView;
use crate::model::execution::{Agent, Location};
use crate::model::objects::arguments::MappedArguments;
use crate::model::objects::typed_array::TypedArray;
use crate::model::objects::{InternalSlots, KeyedCollection, Object, ObjectKind, ReactionView, SlotView};
use crate::model::types::{PropertyKey, PropertyValue, Value, WellKnown};
use crate::tools::observe::Extent;
use crate::tools::observe::state::value::{Identity, has_slots, own_constructor, start_of};

pub(super) fn as_collection(object: &Object) -> Option<&dyn KeyedCollection> {
    object.kind().internal_slots()?.as_collection()
}

impl Collection {
    fn of(collection: &dyn KeyedCollection) -> Collection {
        Collection { slot: collection.slot(), is_weak: collection.is_weak(), has_values: collection.has_values() }
    }
}

impl OwnKeys {
    fn of(object: &Object) -> OwnKeys {
        // `as_exotic` would report the object as changed, and so have it copied again at every step.
        match object.kind() {
            ObjectKind::Exotic(exotic) if !exotic.is_ordinary_for(&WellKnown::Unscopables.key()) => OwnKeys::Computed,
            ObjectKind::TypedArray(_) => OwnKeys::StoredUnlessNumeric,
            _ => OwnKeys::Stored,
        }
    }
}

impl Copier {
    pub(super) fn object_fields(&mut self, object: &Object, agent: &Agent) -> Fields {
        let (function, collection) = (object.as_function(), as_collection(object));
        let arguments =
            object.kind().internal_slots().and_then(|slots| (slots as &dyn Any).downcast_ref::<MappedArguments>());
        let environment = function.map(|it| &it.environment).or(arguments.map(|it| &it.environment));
        let class_start = object.class_data().map(|class| (&class.source, class.span.start));
        let start = class_start.or(function.map(|it| (&it.code.source, it.code.span.start)));
        Fields::Object(ObjectFields {
            identity: Identity::of(object, agent),
            prototype: object.prototype().map(|prototype| self.node(&prototype.0)),
            constructor: own_constructor(object).map(|constructor| self.node(&constructor.0)),
            is_extensible: object.allows_new_properties(),
            has_writable_length: object.as_array().is_some_and(|length| length.is_writable()),
            environment: environment.map(|record| self.node(&record.0)),
            home_object: function.and_then(|it| it.home_object.get()).map(|home| self.node(&home.0)),
            defined_at: start.map(|(source, offset)| Location { source: source.clone(), offset }),
            collection: collection.map(Collection::of),
            own_keys: OwnKeys::of(object),
            is_html_dda: object.is_html_dda(),
        })
    }

    /// Copies the slots that a state shows, and gives the edges.
    pub(super) fn object_slots(&mut self, node: NodeId, object: &Object) -> Vec<NodeId> {
        let slots = object.kind().internal_slots().filter(|slots| slots.as_collection().is_none());
        self.tracks[node as usize].has_settled_edges = object.class_data().is_some();
        let edges = self.edges(|tracer| match object.kind() {
            ObjectKind::Function(function) => function.trace(tracer),
            ObjectKind::Builtin(function) => function.trace(tracer),
            _ => slots.into_iter().for_each(|slots| slots.trace(tracer)),
        });
        if let Some(slots) = slots {
            self.copy_slots(node, object, slots, &edges);
        }
        edges
    }

    fn copy_slots(&mut self, node: NodeId, object: &Object, slots: &dyn InternalSlots, edges: &[NodeId]) {
        let (described, mut parts) = (slots.describe_own(), Vec::new());
        // These show the state of the one value that they hold, which others can change.
        // An async generator still takes requests once it has no context.
        let is_generator =
            described.iter().any(|(name, view)| matches!(view, SlotView::Context(_)) || *name == "AsyncGeneratorState");
        let shows_its_targets = is_generator || has_slots::<TypedArray>(object) || has_slots::<DataView>(object);
        if shows_its_targets && !std::mem::replace(&mut self.tracks[node as usize].shows_its_targets, true) {
            edges.iter().for_each(|&viewed| self.tracks[viewed as usize].shown_by.push(node));
        }
        for (name, view) in described {
            match view {
                SlotView::Value(value) => parts.push(SlotPart::Value(name, self.value(&value))),
                SlotView::Text(text) => parts.push(SlotPart::Text(name, text.into())),
                SlotView::Context(id) => parts.push(SlotPart::Context(name, id)),
                SlotView::Reactions(reactions) => {
                    parts.push(SlotPart::Reactions(name));
                    for ReactionView { objects, context, method, place } in reactions {
                        let objects = objects.map(|object| object.map(|object| self.node(&object.0)));
                        let method = method.as_ref().map(start_of);
                        parts.push(SlotPart::Reaction(Rc::new(ReactionCopy { objects, context, method, place })));
                    }
                }
                SlotView::List(values) => {
                    parts.push(SlotPart::List(name));
                    parts.extend(values.iter().map(|value| SlotPart::Item(self.value(value))));
                }
                SlotView::Entries(entries) => {
                    parts.push(SlotPart::Entries(name));
                    parts
                        .extend(entries.iter().map(|(key, value)| SlotPart::Entry(self.value(key), self.value(value))));
                }
            }
        }
        let when = self.when(node);
        self.bytes += self.machine.nodes[node as usize].slots.replace(when, parts);
    }

    /// Copies every element, property and entry.
    pub(super) fn copy_contents(&mut self, node: NodeId, object: &Object, agent: &Agent) {
        if object.id().is_none() {
            // A built-in's list is made on first use, and a state needs it to resolve a name under `with`.
            object.stored_property(&WellKnown::Unscopables.key());
        }
        if self.extent == Extent::All && agent.first_realm().is_some_and(|realm| realm.global_object() == object) {
            object.stored_keys().iter().for_each(|key| drop(object.stored_property(key)));
        }
        let is_sparse = object.has_sparse_elements();
        let sparse_indices = object.element_indices(if is_sparse { usize::MAX } else { 0 });
        let mut keys: Vec<_> = sparse_indices.into_iter().map(PropertyKey::Index).collect();
        keys.extend(object.shape().entries().map(|(_, (key, _))| key));
        let entries = as_collection(object).map_or(0, KeyedCollection::size);
        if !self.has_room_for::<Option<Member>>(keys.len() + entries) {
            return;
        }
        let mut members: Vec<_> = keys.iter().map(|key| self.property(object, key)).collect();
        if let Some(slots) = object.kind().internal_slots().filter(|slots| slots.as_collection().is_some()) {
            self.tracks[node as usize].size = slots.as_collection().map_or(0, KeyedCollection::size);
            for (_, view) in slots.describe() {
                match view {
                    SlotView::Entries(all) => members.extend(all.iter().map(|(key, it)| Some(self.entry(key, it)))),
                    SlotView::List(all) => members.extend(all.iter().map(|it| Some(self.entry(it, Value::UNDEFINED)))),
                    _ => {}
                }
            }
        }
        self.tracks[node as usize].is_sparse = is_sparse;
        self.set_members(node, members);
        self.copy_elements(node, object, 0, 0);
    }

    /// Copies the dense elements, apart from the first `start` and the last `kept`.
    pub(super) fn copy_elements(&mut self, node: NodeId, object: &Object, start: u64, kept: usize) {
        let (old, new) = (self.machine.nodes[node as usize].elements.now().len(), object.dense_len());
        let start = start.min(old.min(new) as u64) as usize;
        let kept = kept.min(old.min(new) - start);
        if !self.has_room_for::<Option<ValueCopy>>(new - kept - start) {
            return;
        }
        let copies = (start..new - kept).map(|index| object.dense_element(index).map(|it| self.value(&it))).collect();
        let when = self.when(node);
        self.bytes += self.machine.nodes[node as usize].elements.splice(when, start..old - kept, copies);
    }

    /// Looks at a property without making it, if it is a lazy built-in.
    pub(super) fn property(&mut self, object: &Object, key: &PropertyKey) -> Option<Member> {
        let (contents, bits) = match object.find_slot(key).filter(|&(slot, _)| object.is_unmade(slot)) {
            Some((_, attributes)) => (Contents::Unmade, attributes.byte()),
            None => {
                let property = object.stored_property(key)?;
                let contents = match &property.value {
                    PropertyValue::Data(value) => Contents::Value(self.value(value)),
                    PropertyValue::Accessor(accessor) => {
                        let [get, set] =
                            [&accessor.get, &accessor.set].map(|it| it.as_ref().map(|it| self.node(&it.0)));
                        Contents::Accessor(get, set)
                    }
                };
                (contents, property.attributes.byte())
            }
        };
        Some(Member { key: Key::Property(key.clone()), contents, bits })
    }

    fn entry(&mut self, key: &Value, value: &Value) -> Member {
        Member { key: Key::Entry(self.value(key)), contents: Contents::Value(self.value(value)), bits: 0 }
    }

    /// Copies the entries that have these keys. Any other change, such as `clear`, shows in the size.
    pub(super) fn copy_entries(&mut self, node: NodeId, object: &Object, keys: &[Value], agent: &Agent) {
        let Some(collection) = as_collection(object) else { return };
        for key in keys {
            let entry = collection.value_of(key).map(|value| self.entry(key, &value));
            let (is_present, key): (_, ValueCopy) = (entry.is_some(), self.value(key));
            let was_present = self.set_member(node, Key::Entry(key), entry);
            let size = &mut self.tracks[node as usize].size;
            *size = (*size + usize::from(is_present)).saturating_sub(was_present.into());
        }
        if self.tracks[node as usize].size != collection.size() {
            self.copy_contents(node, object, agent);
        }
    }
}
