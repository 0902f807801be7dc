//! Iterator objects (27.1).

use crate::execution::intrinsic::symbol_method;
use crate::execution::{Agent, Intrinsic};
use crate::operations::create_iterator_result_object;
use crate::types::{Value, WellKnown};

/// <https://tc39.es/ecma262/#sec-%iterator.prototype%-object>
pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "Iterator.prototype",
    &[symbol_method(WellKnown::Iterator, 0, |_, arguments| Ok(arguments.this.clone()))],
);

/// <https://tc39.es/ecma262/#sec-asynciteratorprototype>
pub(crate) static ASYNC_PROTOTYPE: Intrinsic = Intrinsic::object(
    "AsyncIteratorPrototype",
    &[symbol_method(WellKnown::AsyncIterator, 0, |_, arguments| Ok(arguments.this.clone()))],
);

/// The result object for a value or, with `None`, for the end.
pub(crate) fn result_of_step(agent: &Agent, value: Option<Value>) -> Value {
    let done = value.is_none();
    create_iterator_result_object(agent, value.unwrap_or_default(), done)
}
