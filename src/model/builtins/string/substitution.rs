//! Building the result of `replace`, for a string or a regular expression.

use std::ops::Range;

use super::searching::string_index_of;
use crate::model::builtins::growth::Text;
use crate::model::door::shortcut;
use crate::model::events::{operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::operations::{get, if_callable, string_to_number, to_string};
use crate::model::types::{Completion, JsString, Units, Value, name};

/// What the second argument of `replace` comes to.
pub(crate) enum Replacer {
    Function(Object),
    Template(JsString),
}

impl Replacer {
    /// IsCallable and, if it is not, ToString.
    pub(crate) fn new(agent: &mut Agent, value: &Value) -> Completion<Replacer> {
        match if_callable(agent, value) {
            Some(function) => Ok(Replacer::Function(function.clone())),
            None => to_string(agent, value).map(Replacer::Template),
        }
    }
}

/// A copy of a string, made from left to right with parts replaced.
pub(crate) struct Splice<'a> {
    string: &'a JsString,
    result: Text,
    next_source_position: usize,
}

impl<'a> Splice<'a> {
    pub(crate) fn new(string: &'a JsString) -> Self {
        Splice { string, result: Text::default(), next_source_position: 0 }
    }

    /// Puts `replacement` in the place of `range`, unless that overlaps what was replaced before.
    pub(crate) fn put(&mut self, agent: &Agent, range: Range<usize>, replacement: Units<'_>) -> Completion<()> {
        if range.start >= self.next_source_position {
            self.result.push_units(agent, self.string.units().slice(self.next_source_position..range.start))?;
            self.result.push_units(agent, replacement)?;
            self.next_source_position = range.end;
        }
        agent.burn(1)
    }

    pub(crate) fn finish(mut self, agent: &Agent) -> Completion<Value> {
        if self.next_source_position == 0 && self.result.is_empty() {
            return Ok(self.string.clone().into());
        }
        let length = self.string.len();
        self.result.push_units(agent, self.string.units().slice(self.next_source_position.min(length)..length))?;
        Ok(self.result.finish().into())
    }
}

/// Each of `captures` is a String or `undefined`.
#[spec(operation, "GetSubstitution", "sec-getsubstitution")]
pub(crate) fn get_substitution(
    agent: &mut Agent,
    matched: &JsString,
    string: &JsString,
    position: usize,
    captures: &[Value],
    named_captures: Option<&Object>,
    template: &JsString,
) -> Completion<JsString> {
    shortcut!(strings::without_references(agent, template));
    let (source, units) = (string.units(), template.units());
    let character = |index: usize| units.get(index).and_then(|unit| char::from_u32(unit.into()));
    let is_digit = |index: usize| character(index).is_some_and(|it| it.is_ascii_digit());
    // To search for a `>` only where it can matter keeps the time linear.
    let mut may_name_groups = named_captures.is_some();
    let mut result = Text::default();
    let mut at = 0;
    while at < units.len() {
        agent.burn(1)?;
        let named_capture;
        let (reference_length, replacement) = match (character(at), character(at + 1)) {
            (Some('$'), Some('$')) => (2, Units::Latin1(b"$")),
            (Some('$'), Some('`')) => (2, source.slice(0..position)),
            (Some('$'), Some('&')) => (2, matched.units()),
            (Some('$'), Some('\'')) => (2, source.slice(source.len().min(position + matched.len())..source.len())),
            (Some('$'), Some('0'..='9')) => {
                let mut digit_count = if is_digit(at + 2) { 2 } else { 1 };
                let mut index = capture_index(agent, units.slice(at + 1..at + 1 + digit_count));
                if index > captures.len() && digit_count == 2 {
                    digit_count = 1;
                    index = capture_index(agent, units.slice(at + 1..at + 2));
                }
                let replacement = match index.checked_sub(1).and_then(|index| captures.get(index)) {
                    Some(capture) => capture.as_string().map_or(Units::Latin1(b""), JsString::units),
                    None => units.slice(at..at + 1 + digit_count),
                };
                (1 + digit_count, replacement)
            }
            (Some('$'), Some('<')) if may_name_groups => {
                match (string_index_of(agent, template, &name!(">").into(), at)?, named_captures) {
                    (Some(end), Some(named_captures)) => {
                        let group_name = JsString::from(units.slice(at + 2..end));
                        let capture = get(agent, named_captures, &(&group_name).into())?;
                        named_capture =
                            if capture.is_undefined() { JsString::default() } else { to_string(agent, &capture)? };
                        (end + 1 - at, named_capture.units())
                    }
                    _ => {
                        may_name_groups = false;
                        (2, Units::Latin1(b"$<"))
                    }
                }
            }
            _ => {
                let plain =
                    1 + units.slice(at + 1..units.len()).iter().take_while(|&unit| unit != u16::from(b'$')).count();
                (plain, units.slice(at..at + plain))
            }
        };
        at += reference_length;
        result.push_units(agent, replacement)?;
    }
    Ok(result.finish())
}

/// StringToNumber of one or two digits.
#[inline]
fn capture_index(agent: &Agent, digits: Units<'_>) -> usize {
    shortcut!(strings::value_of_digits(agent, digits));
    string_to_number(agent, &digits.into()) as usize
}
