//! Array Iterator objects (23.1.5).

use std::cell::{Cell, RefCell};

use super::array_like::Family;
use crate::ground::heap::traced;
use crate::model::builtins::iterator;
use crate::model::execution::intrinsic::{link, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::require_internal_slot;
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind, SlotView};
use crate::model::operations::{EntryKind, get_element, length_of_array_like};
use crate::model::types::{Completion, Value};

/// <https://tc39.es/ecma262/#sec-%arrayiteratorprototype%-object>
pub(crate) static PROTOTYPE: Intrinsic =
    Intrinsic::object("ArrayIteratorPrototype", &[link("next", &NEXT), to_string_tag("Array Iterator")])
        .inheriting(&iterator::PROTOTYPE);

pub(crate) static NEXT: Intrinsic = Intrinsic::function("ArrayIteratorPrototype.next", 0, next, &[]);

/// <https://tc39.es/ecma262/#sec-properties-of-array-iterator-instances>
pub(crate) struct ArrayIterator {
    pub(crate) array: RefCell<Option<Object>>,
    pub(crate) next_index: Cell<u64>,
    pub(crate) kind: EntryKind,
}
traced!(ArrayIterator { array });

impl InternalSlots for ArrayIterator {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        vec![
            ("IteratedArrayLike", SlotView::Value(self.array.borrow().as_ref().map_or(Value::Undefined, Value::from))),
            ("ArrayLikeNextIndex", SlotView::Value(self.next_index.get().into())),
            ("ArrayLikeIterationKind", self.kind.describe()),
        ]
    }
}

impl ArrayIterator {
    /// What `next` does, without the result object.
    #[inline]
    pub(crate) fn step(&self, agent: &mut Agent) -> Completion<Option<Value>> {
        let Some(array) = self.array.borrow().clone() else { return Ok(None) };
        let index = self.next_index.get();
        let length = match array.as_exotic().and_then(|exotic| exotic.typed_array_length(agent)) {
            Some(length) => length?,
            None => length_of_array_like(agent, &array)?,
        };
        if index >= length {
            self.array.take();
            return Ok(None);
        }
        self.next_index.set(index + 1);
        if self.kind == EntryKind::Key {
            return Ok(Some(index.into()));
        }
        let value = get_element(agent, &array, index)?;
        Ok(Some(self.kind.select(agent, index.into(), value)))
    }
}

/// <https://tc39.es/ecma262/#sec-createarrayiterator>
#[doc(alias = "CreateArrayIterator")]
fn create_array_iterator(agent: &Agent, array: Object, kind: EntryKind) -> Value {
    let slots = ArrayIterator { array: RefCell::new(Some(array)), next_index: Cell::new(0), kind };
    Object::inheriting(agent, &PROTOTYPE, ObjectKind::slots(slots)).into()
}

/// <https://tc39.es/ecma262/#sec-array.prototype.entries>
pub(crate) fn entries<F: Family>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    F::validate(agent, arguments.this).map(|array| create_array_iterator(agent, array, EntryKind::KeyAndValue))
}

/// <https://tc39.es/ecma262/#sec-array.prototype.keys>
pub(crate) fn keys<F: Family>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    F::validate(agent, arguments.this).map(|array| create_array_iterator(agent, array, EntryKind::Key))
}

/// <https://tc39.es/ecma262/#sec-array.prototype.values>
pub(crate) fn values<F: Family>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    F::validate(agent, arguments.this).map(|array| create_array_iterator(agent, array, EntryKind::Value))
}

/// <https://tc39.es/ecma262/#sec-%arrayiteratorprototype%.next>
fn next(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (_, slots) = require_internal_slot::<ArrayIterator>(agent, arguments.this, "an Array Iterator")?;
    slots.step(agent).map(|value| iterator::result_of_step(agent, value))
}
