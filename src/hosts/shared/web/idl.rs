//! What Web IDL gives every interface: the shape of its members, and the conversion of their arguments.
//!
//! <https://webidl.spec.whatwg.org/#javascript-binding>

use crate::model::builtins::string::burn_units;
use crate::model::execution::intrinsic::{Member, accessor, getter, method};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::builtin_function::Steps;
use crate::model::objects::ordinary::ordinary_create_from_constructor;
use crate::model::objects::{Arguments, InternalSlots, ObjectKind};
use crate::model::operations::{IteratorKind, get, get_iterator, require_object, to_string};
use crate::model::types::{Abrupt, Attributes, Completion, JsString, PropertyKey, Value, key};

const ATTRIBUTE: Attributes = Attributes::ENUMERABLE.union(Attributes::CONFIGURABLE);
/// The most that one code unit takes in UTF-8.
const UTF8_BYTES_PER_UNIT: usize = 3;

pub(in crate::hosts) const fn operation(name: &'static str, length: u32, steps: Steps) -> Member {
    method(name, length, steps).with(Attributes::all())
}

pub(in crate::hosts) const fn read_only(name: &'static str, get: Steps) -> Member {
    getter(name, get).with(ATTRIBUTE)
}

pub(in crate::hosts) const fn attribute(name: &'static str, get: Steps, set: Steps) -> Member {
    accessor(name, get, set).with(ATTRIBUTE)
}

/// The steps of an interface that has no constructor.
pub(in crate::hosts) fn illegal_constructor(agent: &mut Agent, _: &Arguments<'_>) -> Completion<Value> {
    Err(agent.type_error("Illegal constructor"))
}

pub(in crate::hosts) fn instantiate(
    agent: &mut Agent,
    arguments: &Arguments<'_>,
    prototype: &'static Intrinsic,
    slots: impl InternalSlots,
) -> Completion<Value> {
    let new_target = arguments.require_new(agent)?;
    ordinary_create_from_constructor(agent, new_target, prototype, ObjectKind::slots(slots)).map(Value::Object)
}

pub(in crate::hosts) fn require_arguments(agent: &Agent, arguments: &Arguments<'_>, count: usize) -> Completion<()> {
    let given = arguments.values.len();
    if given < count {
        let (name, plural) = (arguments.function.function_name(), if count == 1 { "" } else { "s" });
        return Err(agent.type_error(format_args!("{name} needs {count} argument{plural}, and got {given}")));
    }
    Ok(())
}

/// A USVString, in which each lone surrogate has become U+FFFD.
pub(super) fn usv_string(agent: &mut Agent, value: &Value) -> Completion<String> {
    let string = to_string(agent, value)?;
    burn_units(agent, string.len())?;
    agent.reserve(string.len().saturating_mul(UTF8_BYTES_PER_UNIT))?;
    Ok(string.to_string())
}

pub(super) fn optional_usv_string(agent: &mut Agent, value: &Value) -> Completion<Option<String>> {
    (!value.is_undefined()).then(|| usv_string(agent, value)).transpose()
}

/// Pays for making a string of up to `length` code units.
pub(super) fn make_room(agent: &Agent, length: usize) -> Completion<()> {
    if length > JsString::MAX_LENGTH {
        return Err(agent.string_too_long());
    }
    burn_units(agent, length)?;
    agent.reserve(length.saturating_mul(2))
}

pub(super) fn string_value(agent: &Agent, text: &str) -> Completion<Value> {
    make_room(agent, text.len()).map(|()| text.into())
}

pub(in crate::hosts) fn dictionary_member(
    agent: &mut Agent,
    dictionary: &Value,
    key: &PropertyKey,
) -> Completion<Value> {
    if dictionary.is_nullish() {
        return Ok(Value::Undefined);
    }
    let dictionary = require_object(agent, dictionary)?;
    get(agent, dictionary, key)
}

pub(in crate::hosts) fn sequence(agent: &mut Agent, value: &Value) -> Completion<Vec<Value>> {
    require_object(agent, value)?;
    get_iterator(agent, value, IteratorKind::Sync)?.into_list(agent)
}

/// Gives a new error the `code` that it has in Node, where programs tell errors apart by that.
pub(super) fn with_code(error: Abrupt, code: &str) -> Abrupt {
    if let Some(object) = error.thrown().and_then(|thrown| thrown.value.as_object()) {
        object.store_value(key!("code"), code, Attributes::all());
    }
    error
}
