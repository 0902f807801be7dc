//! The methods that make a string of the elements.

use super::array_like::{ArrayLike, Direction, Family, holes_ahead};
use crate::model::builtins::growth::Text;
use crate::model::builtins::object;
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::operations::{get, get_element, invoke, to_object, to_string};
use crate::model::types::{Completion, JsString, Value, key, name};

/// <https://tc39.es/ecma262/#sec-array.prototype.join>
pub(crate) fn join<F: Family>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let array = F::open(agent, arguments.this)?;
    let separator = if arguments[0].is_undefined() { name!(",").into() } else { to_string(agent, &arguments[0])? };
    join_with(agent, &array, &separator, to_string)
}

/// <https://tc39.es/ecma262/#sec-array.prototype.tolocalestring>
pub(crate) fn to_locale_string<F: Family>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let array = F::open(agent, arguments.this)?;
    join_with(agent, &array, &name!(",").into(), |agent, element| {
        let localized = invoke(agent, element, key!("toLocaleString"), &[])?;
        to_string(agent, &localized)
    })
}

/// The text has no check for an array that holds itself. A host may add the one that engines have.
fn join_with(
    agent: &mut Agent,
    array: &ArrayLike,
    separator: &JsString,
    convert: impl Fn(&mut Agent, &Value) -> Completion<JsString>,
) -> Completion<Value> {
    if !agent.hooks().begin_join(&array.object) {
        return Ok(JsString::default().into());
    }
    let joined = join_elements(agent, array, separator, convert);
    agent.hooks().end_join(&array.object);
    joined
}

fn join_elements(
    agent: &mut Agent,
    array: &ArrayLike,
    separator: &JsString,
    convert: impl Fn(&mut Agent, &Value) -> Completion<JsString>,
) -> Completion<Value> {
    let mut result = Text::default();
    let mut index = 0;
    while index < array.length {
        if index > 0 {
            result.push_units(agent, separator.units())?;
        }
        let element = get_element(agent, &array.object, index)?;
        index += 1;
        if element.is_nullish() {
            let holes = holes_ahead(agent, &array.object, &(index..array.length), Direction::Ascending);
            result.push_repeated(agent, separator.units(), holes)?;
            index += holes;
        } else {
            let string = convert(agent, &element)?;
            result.push_units(agent, string.units())?;
        }
    }
    Ok(result.finish().into())
}

/// <https://tc39.es/ecma262/#sec-array.prototype.tostring>
pub(super) fn join_by_method(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let array = to_object(agent, arguments.this)?;
    let join = get(agent, &array, key!("join"))?.as_callable().cloned();
    join.unwrap_or_else(|| agent.intrinsic(&object::TO_STRING)).call(agent, &array.into(), &[])
}
