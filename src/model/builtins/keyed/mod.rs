//! Maps and Sets (24.1 and 24.2), and the data that both hold.

pub(crate) mod iterator;
pub(crate) mod map;
pub(crate) mod set;
mod set_algebra;
mod table;

use std::cell::RefCell;
use std::marker::PhantomData;

use self::table::{Cursor, OrderedTable};
use crate::ground::heap::{Trace, Tracer};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::require_internal_slot;
use crate::model::objects::{InternalSlots, KeyedCollection, Object, ObjectKind, SlotView};
use crate::model::operations::{get, if_callable};
use crate::model::types::{Completion, PropertyKey, Value};

/// What tells a Map from a Set.
pub(crate) trait Brand: Default + 'static {
    /// As a message says it.
    const NAME: &'static str;
    /// A Set has none, and gives each key as its own value.
    const HAS_VALUES: bool;

    fn iterator_prototype() -> &'static Intrinsic;
}

/// \[\[MapData]] or \[\[SetData]].
#[derive(Default)]
pub(crate) struct Collection<B> {
    table: RefCell<OrderedTable>,
    brand: PhantomData<B>,
}

impl<B> Trace for Collection<B> {
    fn trace(&self, tracer: &mut Tracer) {
        self.table.trace(tracer);
    }
}

impl<B: Brand> KeyedCollection for Collection<B> {
    fn slot(&self) -> &'static str {
        if B::HAS_VALUES { "MapData" } else { "SetData" }
    }

    fn is_weak(&self) -> bool {
        false
    }

    fn has_values(&self) -> bool {
        B::HAS_VALUES
    }

    fn size(&self) -> usize {
        self.table.borrow().len()
    }

    fn value_of(&self, key: &Value) -> Option<Value> {
        self.table.borrow().get(key).map(|value| if B::HAS_VALUES { value.clone() } else { Value::Undefined })
    }
}

impl<B: Brand> InternalSlots for Collection<B> {
    fn as_collection(&self) -> Option<&dyn KeyedCollection> {
        Some(self)
    }

    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        let mut cursor = Cursor::default();
        let entries = std::iter::from_fn(|| self.next_entry(&mut cursor));
        vec![if B::HAS_VALUES {
            ("MapData", SlotView::Entries(entries.collect()))
        } else {
            ("SetData", SlotView::List(entries.map(|(key, _)| key).collect()))
        }]
    }
}

impl<B: Brand> Collection<B> {
    /// RequireInternalSlot.
    #[inline]
    fn require<'a>(agent: &Agent, this: &'a Value) -> Completion<&'a Self> {
        require_internal_slot(agent, this, B::NAME).map(|(_, collection)| collection)
    }

    fn kind(table: OrderedTable) -> ObjectKind {
        ObjectKind::slots(Collection::<B> { table: RefCell::new(table), brand: PhantomData })
    }

    #[inline]
    fn next_entry(&self, cursor: &mut Cursor) -> Option<(Value, Value)> {
        let table = self.table.borrow();
        table.advance(cursor).map(|(key, value)| (key.clone(), if B::HAS_VALUES { value } else { key }.clone()))
    }
}

/// A Map or a Set for a host to fill.
pub(crate) fn create_empty<B: Brand>(agent: &Agent, prototype: &'static Intrinsic) -> Object {
    Object::inheriting(agent, prototype, Collection::<B>::kind(OrderedTable::default()))
}

pub(crate) fn add_entry<B: Brand>(agent: &Agent, collection: &Object, key: &Value, value: Value) -> Completion<()> {
    collection.slots::<Collection<B>>().map_or(Ok(()), |data| data.table.borrow_mut().insert(agent, key, value))
}

/// The function that a constructor adds with: Get, and a TypeError if IsCallable says no.
pub(super) fn get_adder(agent: &mut Agent, collection: &Object, name: &PropertyKey) -> Completion<Object> {
    let adder = get(agent, collection, name)?;
    if_callable(agent, &adder)
        .cloned()
        .ok_or_else(|| agent.not_a_function(format_args!("The '{name}' property of {collection}")))
}
