//! Maps and Sets (24.1 and 24.2), and the methods that they share.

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
use crate::model::objects::ordinary::{ordinary_create_from_constructor, require_internal_slot};
use crate::model::objects::{Arguments, InternalSlots, KeyedCollection, Object, ObjectKind, SlotView};
use crate::model::operations::{
    IteratorKind, add_entries_from_iterable, for_each_value, get_iterator, get_v, require_callable,
};
use crate::model::types::{Completion, Value, key};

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
    Collection::<B>::require(agent, &collection.into())?.table.borrow_mut().insert(agent, key, value)
}

/// How the constructor of a collection hands items to it.
#[derive(Clone, Copy)]
pub(super) enum Adder {
    /// `set`, with a key and a value.
    Set,
    /// `add`, with a value.
    Add,
}

/// The steps of all four keyed collections' constructors.
pub(super) fn construct_collection(
    agent: &mut Agent,
    arguments: &Arguments<'_>,
    prototype: &'static Intrinsic,
    kind: ObjectKind,
    adder: Adder,
) -> Completion<Value> {
    let new_target = arguments.require_new(agent)?;
    let collection = ordinary_create_from_constructor(agent, new_target, prototype, kind)?.into();
    if arguments[0].is_nullish() {
        return Ok(collection);
    }
    let name = match adder {
        Adder::Set => key!("set").clone(),
        Adder::Add => key!("add").clone(),
    };
    let function = get_v(agent, &collection, &name)?;
    let function = function
        .as_callable()
        .ok_or_else(|| agent.not_a_function(format_args!("The '{name}' property of {collection}")))?;
    let add = |agent: &mut Agent, items: &[Value]| function.call(agent, &collection, items).map(drop);
    match adder {
        Adder::Set => add_entries_from_iterable(agent, &arguments[0], |agent, entry| add(agent, &entry))?,
        Adder::Add => {
            let iterator = get_iterator(agent, &arguments[0], IteratorKind::Sync)?;
            for_each_value(agent, iterator, |agent, value| add(agent, &[value]))?;
        }
    }
    Ok(collection)
}

/// <https://tc39.es/ecma262/#sec-map.prototype.clear>
/// <https://tc39.es/ecma262/#sec-set.prototype.clear>
fn clear<B: Brand>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Collection::<B>::require(agent, arguments.this)?.table.borrow_mut().clear();
    Ok(Value::Undefined)
}

/// <https://tc39.es/ecma262/#sec-map.prototype.delete>
/// <https://tc39.es/ecma262/#sec-set.prototype.delete>
fn delete<B: Brand>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(Collection::<B>::require(agent, arguments.this)?.table.borrow_mut().remove(&arguments[0]).into())
}

/// <https://tc39.es/ecma262/#sec-map.prototype.has>
/// <https://tc39.es/ecma262/#sec-set.prototype.has>
fn has<B: Brand>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(Collection::<B>::require(agent, arguments.this)?.table.borrow().contains(&arguments[0]).into())
}

/// <https://tc39.es/ecma262/#sec-get-map.prototype.size>
/// <https://tc39.es/ecma262/#sec-get-set.prototype.size>
fn size<B: Brand>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(Collection::<B>::require(agent, arguments.this)?.table.borrow().len().into())
}

/// <https://tc39.es/ecma262/#sec-map.prototype.foreach>
/// <https://tc39.es/ecma262/#sec-set.prototype.foreach>
fn for_each<B: Brand>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let collection = Collection::<B>::require(agent, arguments.this)?;
    let callback = require_callable(agent, &arguments[0])?;
    let mut cursor = Cursor::default();
    while let Some((key, value)) = collection.next_entry(&mut cursor) {
        callback.call(agent, &arguments[1], &[value, key, arguments.this.clone()])?;
    }
    Ok(Value::Undefined)
}
