//! The methods that make a string of the elements.

use super::array_like::Indices;
use crate::model::builtins;
use crate::model::builtins::growth::Text;
use crate::model::door::shortcut;
use crate::model::events::{builtin, spec};
use crate::model::execution::Agent;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{
    call, get, index_to_string, invoke, is_callable, length_of_array_like, to_object, to_string,
};
use crate::model::types::{Completion, JsString, Value, key, name};

#[spec(builtin, "Array.prototype.join", "sec-array.prototype.join")]
pub(super) fn join(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    join_of(agent, &object, length, &arguments[0])
}

/// The rest of `join`, which is the same for a typed array.
pub(crate) fn join_of(agent: &mut Agent, object: &Object, length: u64, separator: &Value) -> Completion<Value> {
    let separator = if separator.is_undefined() { name!(",").into() } else { to_string(agent, separator)? };
    unless_joining(agent, object, |agent| join_elements(agent, object, length, &separator, to_string))
}

#[spec(builtin, "Array.prototype.toLocaleString", "sec-array.prototype.tolocalestring")]
pub(super) fn to_locale_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let object = to_object(agent, arguments.this)?;
    let length = length_of_array_like(agent, &object)?;
    locale_string_of(agent, &object, length)
}

/// The rest of `toLocaleString`, which is the same for a typed array.
pub(crate) fn locale_string_of(agent: &mut Agent, object: &Object, length: u64) -> Completion<Value> {
    let convert = |agent: &mut Agent, element: &Value| {
        let localized = invoke(agent, element, key!("toLocaleString"), &[])?;
        to_string(agent, &localized)
    };
    unless_joining(agent, object, |agent| join_elements(agent, object, length, &name!(",").into(), convert))
}

/// The loop of `join` and `toLocaleString`.
fn join_elements(
    agent: &mut Agent,
    object: &Object,
    length: u64,
    separator: &JsString,
    convert: impl Fn(&mut Agent, &Value) -> Completion<JsString>,
) -> Completion<Value> {
    shortcut!(arrays::join_sparse(agent, object, length, separator, &convert));
    let mut result = Text::default();
    let mut indices = Indices::ascending(0..length);
    while let Some(k) = indices.next(agent)? {
        if k > 0 {
            result.push_units(agent, separator.units())?;
        }
        let element = get(agent, object, &index_to_string(agent, k))?;
        if !element.is_nullish() {
            let string = convert(agent, &element)?;
            result.push_units(agent, string.units())?;
        }
    }
    Ok(result.finish().into())
}

/// The text has no check for an array that holds itself. A host may add the one that engines have.
fn unless_joining(
    agent: &mut Agent,
    object: &Object,
    join: impl FnOnce(&mut Agent) -> Completion<Value>,
) -> Completion<Value> {
    if !agent.hooks().begin_join(object) {
        return Ok(JsString::default().into());
    }
    let joined = join(agent);
    agent.hooks().end_join(object);
    joined
}

#[spec(builtin, "Array.prototype.toString", "sec-array.prototype.tostring")]
pub(super) fn join_by_method(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let array = to_object(agent, arguments.this)?;
    let mut function = get(agent, &array, key!("join"))?;
    if !is_callable(agent, &function) {
        function = agent.intrinsic(&builtins::object::TO_STRING).into();
    }
    call(agent, &function, &array.into(), &[])
}
