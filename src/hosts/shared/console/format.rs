//! A console call's arguments as one text, with the specifiers in the first filled in.

use crate::hosts::HostKind;
use crate::hosts::inspect::{Options, inspect};
use crate::hosts::node::library::util::inspection;
use crate::hosts::output::{reserve_output, reserve_output_of};
use crate::model::builtins;
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::objects::error::{Cause, ErrorData};
use crate::model::operations::{invoke, to_number, to_string};
use crate::model::types::{Completion, Value, WellKnown, key};

pub(super) fn format(agent: &mut Agent, values: &[Value]) -> Completion<String> {
    let is_node = agent.host().kind == HostKind::Node;
    let options = if is_node { inspection::default_options(agent)? } else { Options::default() };
    format_with(agent, options, values)
}

pub(in crate::hosts) fn format_with(agent: &mut Agent, options: Options, values: &[Value]) -> Completion<String> {
    // Strings are written whole, so the text is at least this long.
    reserve_output_of(agent, values.iter().filter_map(Value::as_string))?;
    let mut text = String::new();
    let mut rest = values.iter();
    match rest.next() {
        Some(Value::String(template)) if values.len() > 1 => {
            let template = template.to_string();
            let mut characters = template.chars().peekable();
            while let Some(character) = characters.next() {
                if character == '%'
                    && characters.next_if_eq(&'%').is_none()
                    && let Some(specifier) = characters.next_if(|it| "sdifjoOc".contains(*it) && rest.len() > 0)
                    && let Some(value) = rest.next()
                {
                    let piece = substitute(agent, options, specifier, value)?;
                    append(agent, &mut text, &piece)?;
                } else {
                    text.push(character);
                }
            }
        }
        Some(first) => text = show_with(agent, options, first)?,
        None => {}
    }
    for value in rest {
        text.push(' ');
        let piece = show_with(agent, options, value)?;
        append(agent, &mut text, &piece)?;
    }
    Ok(text)
}

fn append(agent: &Agent, text: &mut String, piece: &str) -> Completion<()> {
    agent.burn(1)?;
    reserve_output(agent, text.len() + piece.len())?;
    text.push_str(piece);
    Ok(())
}

fn show(value: &Value) -> String {
    value.as_string().map_or_else(|| inspect(value), ToString::to_string)
}

fn show_with(agent: &mut Agent, options: Options, value: &Value) -> Completion<String> {
    value.as_string().map_or_else(|| inspection::show(agent, value, options), |text| Ok(text.to_string()))
}

fn substitute(agent: &mut Agent, options: Options, specifier: char, value: &Value) -> Completion<String> {
    let parse =
        |agent: &mut Agent, parser| agent.intrinsic(parser).call(agent, Value::UNDEFINED, std::slice::from_ref(value));
    Ok(match (specifier, value) {
        ('c', _) => String::new(),
        ('s', Value::Object(object)) if object.is_callable() || converts_itself(object) => {
            to_string(agent, value)?.to_string()
        }
        ('s', Value::Object(_)) => inspection::show(agent, value, Options { levels: 1, has_colors: false, ..options })?,
        ('s', _) | ('d' | 'i', Value::BigInt(_)) => show(value),
        ('d' | 'i' | 'f', Value::Symbol(_)) => "NaN".to_owned(),
        ('d', _) => show(&to_number(agent, value)?.into()),
        ('i', _) => show(&parse(agent, &builtins::global::PARSE_INT)?),
        ('f', _) => show(&parse(agent, &builtins::global::PARSE_FLOAT)?),
        ('j', _) => {
            let json = agent.intrinsic(&builtins::json::JSON).into();
            match invoke(agent, &json, key!("stringify"), std::slice::from_ref(value)) {
                Err(abrupt) if matches!(abrupt.error_data().and_then(ErrorData::cause), Some(Cause::Cycle)) => {
                    "[Circular]".to_owned()
                }
                result => show(&result?),
            }
        }
        ('o', _) => inspection::show(agent, value, Options { levels: 5, show_hidden: true, ..options })?,
        _ => inspection::show(agent, value, options)?,
    })
}

/// Whether the program has given it a way to become a string.
fn converts_itself(object: &Object) -> bool {
    let methods = [object.peek(key!("toString")), object.peek(&WellKnown::ToPrimitive.key())];
    methods.iter().flatten().filter_map(Value::as_callable).any(|method| method.id().is_some())
}
