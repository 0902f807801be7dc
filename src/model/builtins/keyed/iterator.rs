//! Map Iterator and Set Iterator objects (24.1.5 and 24.2.6).

use std::cell::{Cell, RefCell};
use std::marker::PhantomData;

use super::table::Cursor;
use super::{Brand, Collection};
use crate::ground::heap::{Trace, Tracer};
use crate::model::builtins::iterator::result_of_step;
use crate::model::execution::Agent;
use crate::model::objects::ordinary::require_internal_slot;
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind, SlotView};
use crate::model::operations::EntryKind;
use crate::model::types::{Completion, Value};

/// The specification makes this a generator. It runs no JavaScript, so its position is all the state that it has.
pub(crate) struct CollectionIterator<B> {
    collection: RefCell<Option<Object>>,
    cursor: Cell<Cursor>,
    kind: EntryKind,
    brand: PhantomData<B>,
}

impl<B> Trace for CollectionIterator<B> {
    fn trace(&self, tracer: &mut Tracer) {
        self.collection.trace(tracer);
    }
}

impl<B: Brand> InternalSlots for CollectionIterator<B> {
    fn describe_own(&self) -> Vec<(&'static str, SlotView)> {
        let collection = self.collection.borrow().as_ref().map_or(Value::Undefined, Value::from);
        vec![("IteratedCollection", SlotView::Value(collection)), ("IterationKind", self.kind.describe())]
    }

    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        let collection = self.collection.borrow().as_ref().map_or(Value::Undefined, Value::from);
        let mut cursor = self.cursor.get();
        let entries = std::iter::from_fn(|| collection.as_object()?.slots::<Collection<B>>()?.next_entry(&mut cursor));
        let remaining = match self.kind {
            EntryKind::Key => SlotView::List(entries.map(|(key, _)| key).collect()),
            EntryKind::Value => SlotView::List(entries.map(|(_, value)| value).collect()),
            EntryKind::KeyAndValue => SlotView::Entries(entries.collect()),
        };
        vec![("RemainingEntries", remaining)]
    }
}

impl<B: Brand> CollectionIterator<B> {
    /// What `next` does, without the result object.
    #[inline]
    pub(crate) fn step(&self, agent: &mut Agent) -> Option<Value> {
        let mut cursor = self.cursor.get();
        let entry = self.collection.borrow().as_ref()?.slots::<Collection<B>>()?.next_entry(&mut cursor);
        self.cursor.set(cursor);
        if entry.is_none() {
            self.collection.take();
        }
        entry.map(|(key, value)| self.kind.select(agent, key, value))
    }
}

/// <https://tc39.es/ecma262/#sec-createmapiterator>
/// <https://tc39.es/ecma262/#sec-createsetiterator>
#[doc(alias = "CreateMapIterator", alias = "CreateSetIterator")]
fn create_iterator<B: Brand>(agent: &Agent, this: &Value, kind: EntryKind) -> Completion<Value> {
    Collection::<B>::require(agent, this)?;
    let collection = RefCell::new(this.as_object().cloned());
    let slots = CollectionIterator::<B> { collection, cursor: Cell::default(), kind, brand: PhantomData };
    Ok(Object::inheriting(agent, B::iterator_prototype(), ObjectKind::slots(slots)).into())
}

/// <https://tc39.es/ecma262/#sec-map.prototype.entries>
/// <https://tc39.es/ecma262/#sec-set.prototype.entries>
pub(super) fn entries<B: Brand>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_iterator::<B>(agent, arguments.this, EntryKind::KeyAndValue)
}

/// <https://tc39.es/ecma262/#sec-map.prototype.keys>
pub(super) fn keys<B: Brand>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_iterator::<B>(agent, arguments.this, EntryKind::Key)
}

/// <https://tc39.es/ecma262/#sec-map.prototype.values>
/// <https://tc39.es/ecma262/#sec-set.prototype.values>
pub(super) fn values<B: Brand>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_iterator::<B>(agent, arguments.this, EntryKind::Value)
}

/// <https://tc39.es/ecma262/#sec-%mapiteratorprototype%.next>
/// <https://tc39.es/ecma262/#sec-%setiteratorprototype%.next>
pub(super) fn next<B: Brand>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let expected = if B::HAS_VALUES { "a Map Iterator" } else { "a Set Iterator" };
    let (_, slots) = require_internal_slot::<CollectionIterator<B>>(agent, arguments.this, expected)?;
    let value = slots.step(agent);
    Ok(result_of_step(agent, value))
}
