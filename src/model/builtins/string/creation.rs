//! Making strings out of other values.

use super::{PROTOTYPE, USE_OF_THIS};
use crate::model::builtins::growth::Text;
use crate::model::builtins::symbol::symbol_descriptive_string;
use crate::model::events::{builtin, spec};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::objects::ordinary::get_prototype_from_constructor;
use crate::model::objects::wrapper::string_create;
use crate::model::operations::{
    get, get_element, length_of_array_like, require_object_coercible, to_number, to_object, to_string, to_uint16,
};
use crate::model::types::{Completion, JsString, StringBuilder, Value, key};

#[spec(builtin, "String", "sec-string-constructor-string-value")]
pub(super) fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let string = match arguments.values.first() {
        None => JsString::default(),
        Some(Value::Symbol(symbol)) if arguments.new_target.is_none() => {
            return symbol_descriptive_string(agent, symbol).map(Value::String);
        }
        Some(value) => to_string(agent, value)?,
    };
    let Some(new_target) = arguments.new_target else { return Ok(string.into()) };
    let prototype = get_prototype_from_constructor(agent, new_target, &PROTOTYPE)?;
    Ok(string_create(agent, string, prototype)?.into())
}

#[spec(builtin, "String.fromCharCode", "sec-string.fromcharcode")]
pub(super) fn from_char_code(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    agent.burn(arguments.values.len() as u64)?;
    let mut result = StringBuilder::default();
    for next in arguments.values {
        result.push(to_uint16(agent, next)?);
    }
    Ok(result.finish().into())
}

#[spec(builtin, "String.fromCodePoint", "sec-string.fromcodepoint")]
pub(super) fn from_code_point(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    agent.burn(arguments.values.len() as u64)?;
    let mut result = StringBuilder::default();
    for next in arguments.values {
        let number = to_number(agent, next)?;
        let code_point = number as u32;
        if f64::from(code_point) != number || code_point > char::MAX.into() {
            return Err(agent.range_error(format_args!("{next} is not a valid code point")));
        }
        result.push_code_point(code_point);
    }
    Ok(result.finish().into())
}

#[spec(builtin, "String.raw", "sec-string.raw")]
pub(super) fn raw(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let cooked = to_object(agent, &arguments[0])?;
    let literals = get(agent, &cooked, key!("raw"))?;
    let literals = to_object(agent, &literals)?;
    let literal_count = length_of_array_like(agent, &literals)?;
    let mut result = Text::default();
    for index in 0..literal_count {
        let literal = get_element(agent, &literals, index)?;
        let literal = to_string(agent, &literal)?;
        result.push_units(agent, literal.units())?;
        if index + 1 < literal_count
            && let Some(substitution) = arguments.rest(1).get(index as usize)
        {
            let substitution = to_string(agent, substitution)?;
            result.push_units(agent, substitution.units())?;
        }
    }
    Ok(result.finish().into())
}

#[spec(builtin, "String.prototype.concat", "sec-string.prototype.concat")]
pub(super) fn concat(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let mut result = to_string(agent, arguments.this)?;
    for next in arguments.values {
        agent.burn(1)?;
        let next = to_string(agent, next)?;
        result = agent.concatenate(&[&result, &next])?;
    }
    Ok(result.into())
}
