//! Map Iterator and Set Iterator objects (24.1.5 and 24.2.6).

use std::cell::{Cell, RefCell};
use std::marker::PhantomData;

use super::map::Map;
use super::set::Set;
use super::table::Cursor;
use super::{Brand, Collection};
use crate::ground::heap::{Trace, Tracer};
use crate::model::events::{builtin, closure, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind, SlotView};
use crate::model::operations::{EntryKind, create_iterator_result_object};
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

    fn create(agent: &Agent, collection: &Value, kind: EntryKind) -> Value {
        let collection = RefCell::new(collection.as_object().cloned());
        let slots = CollectionIterator::<B> { collection, cursor: Cell::default(), kind, brand: PhantomData };
        Object::inheriting(agent, B::iterator_prototype(), ObjectKind::slots(slots)).into()
    }

    /// Stands for GeneratorResume. `closure` runs as far as its next yield, and gives `None` if it ends first.
    fn resume(agent: &mut Agent, this: &Value, closure: fn(&mut Agent, &Self) -> Option<Value>) -> Completion<Value> {
        let Some(iterator) = this.as_object().and_then(Object::slots::<Self>) else {
            return Err(agent.type_error(format_args!("{this} is not {} Iterator", B::NAME)));
        };
        let is_completed = iterator.collection.borrow().is_none();
        let yielded = if is_completed { None } else { closure(agent, iterator) };
        Ok(yielded.unwrap_or_else(|| create_iterator_result_object(agent, Value::Undefined, true)))
    }
}

#[spec(operation, "CreateMapIterator", "sec-createmapiterator")]
pub(super) fn create_map_iterator(agent: &Agent, map: &Value, kind: EntryKind) -> Completion<Value> {
    Collection::<Map>::require(agent, map)?;
    Ok(CollectionIterator::<Map>::create(agent, map, kind))
}

#[spec(closure, "CreateMapIterator"(), "sec-createmapiterator", "closure", gives = |result| or_word(result, "unused"))]
fn map_closure(agent: &mut Agent, iterator: &CollectionIterator<Map>) -> Option<Value> {
    let result = iterator.step(agent)?;
    Some(create_iterator_result_object(agent, result, false))
}

#[spec(builtin, "%MapIteratorPrototype%.next", "sec-%mapiteratorprototype%.next")]
pub(super) fn map_iterator_next(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    CollectionIterator::resume(agent, arguments.this, map_closure)
}

#[spec(operation, "CreateSetIterator", "sec-createsetiterator")]
pub(super) fn create_set_iterator(agent: &Agent, set: &Value, kind: EntryKind) -> Completion<Value> {
    Collection::<Set>::require(agent, set)?;
    Ok(CollectionIterator::<Set>::create(agent, set, kind))
}

#[spec(closure, "CreateSetIterator"(), "sec-createsetiterator", "closure", gives = |result| or_word(result, "unused"))]
fn set_closure(agent: &mut Agent, iterator: &CollectionIterator<Set>) -> Option<Value> {
    let result = iterator.step(agent)?;
    Some(create_iterator_result_object(agent, result, false))
}

#[spec(builtin, "%SetIteratorPrototype%.next", "sec-%setiteratorprototype%.next")]
pub(super) fn set_iterator_next(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    CollectionIterator::resume(agent, arguments.this, set_closure)
}
