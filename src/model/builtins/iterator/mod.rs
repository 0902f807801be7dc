//! Iterator objects (27.1).

mod concat;
mod consumers;
mod from;
mod helper;
mod prototypes;
mod transformers;
mod zip;

pub(crate) use self::prototypes::{ASYNC_PROTOTYPE, PROTOTYPE};

use crate::ground::heap::traced;
use crate::model::events::{builtin, spec};
use crate::model::execution::intrinsic::{method, prototype};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::ordinary_create_from_constructor;
use crate::model::objects::{Arguments, Object, ObjectKind};
use crate::model::operations::{
    IteratorRecord, call, create_iterator_result_object, get_iterator_direct, require_callable, require_object,
};
use crate::model::types::{Completion, Value};

/// <https://tc39.es/ecma262/#sec-properties-of-the-iterator-constructor>
pub(crate) static CONSTRUCTOR: Intrinsic = Intrinsic::constructor(
    "Iterator",
    0,
    construct,
    &[
        prototype(&PROTOTYPE),
        method("concat", 0, concat::concat),
        method("from", 1, from::from),
        method("zip", 1, zip::zip),
        method("zipKeyed", 1, zip::zip_keyed),
    ],
);

#[spec(builtin, "Iterator", "sec-iterator")]
fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let new_target = arguments.new_target.filter(|&new_target| new_target != arguments.function);
    let new_target = new_target.ok_or_else(|| agent.type_error("Iterator is an abstract class: extend it instead"))?;
    ordinary_create_from_constructor(agent, new_target, &PROTOTYPE, ObjectKind::Ordinary).map(Value::Object)
}

/// The result object for a value or, with `None`, for the end.
pub(crate) fn result_of_step(agent: &mut Agent, value: Option<Value>) -> Value {
    let done = value.is_none();
    create_iterator_result_object(agent, value.unwrap_or_default(), done)
}

/// The steps that most methods of `Iterator.prototype` begin with. If `validate` throws, the iterator is closed.
fn open<T>(
    agent: &mut Agent,
    this: &Value,
    validate: impl FnOnce(&mut Agent) -> Completion<T>,
) -> Completion<(IteratorRecord, T)> {
    let unopened =
        IteratorRecord { iterator: require_object(agent, this)?.clone(), next_method: Value::Undefined, done: false };
    let argument = validate(agent).map_err(|abrupt| unopened.close_abruptly(agent, abrupt))?;
    Ok((get_iterator_direct(agent, unopened.iterator)?, argument))
}

/// An iterator, with a function to call on its values.
struct Visitor {
    iterated: IteratorRecord,
    callback: Object,
    counter: u64,
}
traced!(Visitor { iterated, callback });

impl Visitor {
    /// Steps 1 to 5 of each method that takes a callback.
    fn new(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Self> {
        let (iterated, callback) =
            open(agent, arguments.this, |agent| require_callable(agent, &arguments[0]).cloned())?;
        Ok(Visitor { iterated, callback, counter: 0 })
    }

    /// Calls the callback with `value` and the counter, and counts. If it throws, the iterator is closed.
    fn visit(&mut self, agent: &mut Agent, value: &Value) -> Completion<Value> {
        let result = call(agent, &self.callback, Value::UNDEFINED, &[value.clone(), self.counter.into()]);
        self.counter += 1;
        result.map_err(|abrupt| self.iterated.close_abruptly(agent, abrupt))
    }
}
