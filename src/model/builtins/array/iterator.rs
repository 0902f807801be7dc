//! Array Iterator objects (23.1.5).

use std::cell::{Cell, RefCell};

use crate::ground::heap::traced;
use crate::model::builtins::array_buffer::values::Order;
use crate::model::builtins::iterator;
use crate::model::door::shortcut;
use crate::model::events::{builtin, operation, spec};
use crate::model::execution::intrinsic::{link, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::array::create_array_from_list;
use crate::model::objects::ordinary::ordinary_object_inheriting;
use crate::model::objects::typed_array::TypedArrayRef;
use crate::model::objects::typed_array::{
    make_typed_array_with_buffer_witness_record, require_in_bounds, typed_array_length,
};
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind, SlotView};
use crate::model::operations::{
    EntryKind, create_iterator_result_object, get, index_to_string, length_of_array_like, to_object,
};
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

#[spec(operation, "CreateArrayIterator", "sec-createarrayiterator")]
pub(crate) fn create_array_iterator(agent: &Agent, array: Object, kind: EntryKind) -> Value {
    let slots = ArrayIterator { array: RefCell::new(Some(array)), next_index: Cell::new(0), kind };
    ordinary_object_inheriting(agent, &PROTOTYPE, ObjectKind::slots(slots)).into()
}

#[spec(builtin, "Array.prototype.entries", "sec-array.prototype.entries")]
pub(super) fn entries(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    Ok(create_array_iterator(agent, object, EntryKind::KeyAndValue))
}

#[spec(builtin, "Array.prototype.keys", "sec-array.prototype.keys")]
pub(super) fn keys(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    Ok(create_array_iterator(agent, object, EntryKind::Key))
}

#[spec(builtin, "Array.prototype.values", "sec-array.prototype.values")]
pub(super) fn values(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    Ok(create_array_iterator(agent, object, EntryKind::Value))
}

#[spec(builtin, "%ArrayIteratorPrototype%.next", "sec-%arrayiteratorprototype%.next")]
fn next(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let Some(slots) = arguments.this.as_object().and_then(Object::slots::<ArrayIterator>) else {
        return Err(agent.type_error(format_args!("{} is not an Array Iterator", arguments.this)));
    };
    Ok(match slots.step(agent)? {
        Some(result) => create_iterator_result_object(agent, result, false),
        None => create_iterator_result_object(agent, Value::Undefined, true),
    })
}

impl ArrayIterator {
    /// Steps 4 to 14 of `next`. `None` means that it is done.
    #[inline]
    pub(crate) fn step(&self, agent: &mut Agent) -> Completion<Option<Value>> {
        let Some(array) = self.array.borrow().clone() else { return Ok(None) };
        let index = self.next_index.get();
        let length = match array.as_exotic().and_then(|_| TypedArrayRef::new(&array)) {
            Some(typed_array) => current_length(agent, typed_array)?,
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
        let value = get(agent, &array, &index_to_string(agent, index))?;
        if self.kind == EntryKind::Value {
            return Ok(Some(value));
        }
        Ok(Some(create_array_from_list(agent, [index.into(), value]).into()))
    }
}

/// Step 8 of `next`.
fn current_length(agent: &Agent, array: TypedArrayRef<'_>) -> Completion<u64> {
    shortcut!(typed_arrays::length_in_bounds(agent, &array));
    let witness = make_typed_array_with_buffer_witness_record(agent, array, Order::SeqCst);
    require_in_bounds(agent, witness)?;
    Ok(typed_array_length(agent, witness))
}
