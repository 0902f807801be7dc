//! String Iterator objects (22.1.5).

use std::cell::Cell;

use super::USE_OF_THIS;
use crate::ground::heap::traced;
use crate::model::builtins::iterator;
use crate::model::events::{builtin, spec};
use crate::model::execution::intrinsic::{link, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::require_internal_slot;
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind, SlotView};
use crate::model::operations::{create_iterator_result_object, require_object_coercible, to_string};
use crate::model::types::{Completion, JsString, Value};

/// <https://tc39.es/ecma262/#sec-%stringiteratorprototype%-object>
static PROTOTYPE: Intrinsic =
    Intrinsic::object("StringIteratorPrototype", &[link("next", &NEXT), to_string_tag("String Iterator")])
        .inheriting(&iterator::PROTOTYPE);

pub(crate) static NEXT: Intrinsic = Intrinsic::function("StringIteratorPrototype.next", 0, next, &[]);

/// The state of the specification's closure, which runs no JavaScript and so needs no context to suspend.
pub(crate) struct StringIterator {
    string: JsString,
    position: Cell<usize>,
}
traced!(StringIterator {});

impl InternalSlots for StringIterator {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        vec![
            ("IteratedString", SlotView::Value(self.string.clone().into())),
            ("StringNextIndex", SlotView::Value(self.position.get().into())),
        ]
    }
}

impl StringIterator {
    /// What `next` does, without the result object.
    #[inline]
    pub(crate) fn step(&self) -> Option<Value> {
        let start = self.position.get();
        let (_, unit_count) = self.string.units().code_point_at(start)?;
        self.position.set(start + unit_count);
        Some(self.string.substring(start..start + unit_count).into())
    }
}

#[spec(builtin, "String.prototype [ %Symbol.iterator% ]", "sec-string.prototype-%symbol.iterator%")]
pub(super) fn iterate(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let string = to_string(agent, arguments.this)?;
    let slots = StringIterator { string, position: Cell::new(0) };
    Ok(Object::inheriting(agent, &PROTOTYPE, ObjectKind::slots(slots)).into())
}

#[spec(builtin, "%StringIteratorPrototype%.next", "sec-%stringiteratorprototype%.next")]
fn next(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (_, slots) = require_internal_slot::<StringIterator>(agent, arguments.this, "a String Iterator")?;
    let next = slots.step();
    let done = next.is_none();
    Ok(create_iterator_result_object(agent, next.unwrap_or_default(), done))
}
