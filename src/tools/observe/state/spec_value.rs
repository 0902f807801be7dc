//! The values of the specification's own types, in its notation.

use std::fmt::{self, Write};

use super::value::{LONGEST_IN_EVENT, ValueState, ValueType};
use crate::model::events::SpecValue;
use crate::model::execution::Agent;
use crate::model::types::Value;

/// Writes a language value.
pub(crate) type Language<'a> = &'a dyn Fn(&Value, &mut String) -> fmt::Result;

impl ValueState {
    /// An argument or a result of an operation, as an event shows it. This runs no JavaScript.
    pub fn of_spec(value: &SpecValue, agent: &Agent) -> ValueState {
        if let SpecValue::Language(value) = value {
            return ValueState::brief(value, agent);
        }
        let mut text = String::with_capacity(128);
        let _ = write_spec_value(value, &|value, out| ValueState::brief(value, agent).write_short(out), &mut text);
        ValueState::new(ValueType::Spec, text)
    }
}

/// `~string~`, `« 1, 2 »`, `{ [[Value]]: 1, [[Writable]]: true }`.
pub(crate) fn write_spec_value(value: &SpecValue, language: Language<'_>, out: &mut String) -> fmt::Result {
    let separator = |index| if index == 0 { " " } else { ", " };
    match value {
        SpecValue::Language(value) => language(value, out)?,
        SpecValue::Word(word) => out.extend(["~", word, "~"]),
        SpecValue::List(items) => {
            out.push('«');
            for (index, item) in items.iter().enumerate() {
                out.push_str(separator(index));
                write_spec_value(item, language, out)?;
            }
            out.push_str(" »");
        }
        SpecValue::Record(_, fields) => {
            out.push('{');
            for (index, (name, value)) in fields.iter().enumerate() {
                out.extend([separator(index), "[[", name, "]]: "]);
                write_spec_value(value, language, out)?;
            }
            out.push_str(" }");
        }
        SpecValue::Environment(id) => out.extend(["E", itoa::Buffer::new().format(*id)]),
        SpecValue::Context(id) => out.extend(["C", itoa::Buffer::new().format(*id)]),
        SpecValue::Text(text) => match text.char_indices().nth(LONGEST_IN_EVENT) {
            Some((end, _)) => out.extend([&text[..end], "…"]),
            None => out.push_str(text),
        },
        SpecValue::More(count) => write!(out, "… {count} more")?,
    }
    Ok(())
}
