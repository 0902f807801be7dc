//! Building the result of `replace`, for a string or a regular expression.

use std::ops::Range;

use smallvec::SmallVec;

use super::searching::string_index_of;
use crate::model::builtins::growth::Text;
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::operations::{get_v, require_object_coercible, to_string};
use crate::model::types::{Completion, JsString, Units, Value};

/// What the second argument of `replace` comes to.
pub(crate) enum Replacer {
    Function(Object),
    /// A string with a `$` in it.
    Template(JsString),
    Verbatim(JsString),
}

impl Replacer {
    pub(crate) fn new(agent: &mut Agent, value: &Value) -> Completion<Replacer> {
        if let Some(function) = value.as_callable() {
            return Ok(Replacer::Function(function.clone()));
        }
        let string = to_string(agent, value)?;
        Ok(match string_index_of(agent, string.units(), Units::Latin1(b"$"), 0)? {
            Some(_) => Replacer::Template(string),
            None => Replacer::Verbatim(string),
        })
    }
}

/// One match, as a replacer sees it.
pub(crate) struct Occurrence {
    pub(crate) matched: JsString,
    pub(crate) position: usize,
    /// Each is a String or `undefined`.
    pub(crate) captures: SmallVec<[Value; 4]>,
    pub(crate) named_captures: Value,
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

    pub(crate) fn replace(&mut self, agent: &mut Agent, found: Occurrence, replacer: &Replacer) -> Completion<()> {
        let range = found.position..found.position + found.matched.len();
        let replacement = match replacer {
            Replacer::Function(function) => {
                let mut arguments: SmallVec<[Value; 8]> = smallvec::smallvec![found.matched.into()];
                arguments.extend(found.captures);
                arguments.extend([found.position.into(), self.string.clone().into()]);
                arguments.extend(Some(found.named_captures).filter(|groups| !groups.is_undefined()));
                let result = function.call(agent, Value::UNDEFINED, &arguments)?;
                to_string(agent, &result)?
            }
            Replacer::Template(template) | Replacer::Verbatim(template) => {
                if !found.named_captures.is_undefined() {
                    require_object_coercible(agent, &found.named_captures, "read the named groups from")?;
                }
                get_substitution(agent, &found, self.string.units(), template.units())?
            }
        };
        self.put(agent, range, replacement.units())
    }

    pub(crate) fn finish(mut self, agent: &Agent) -> Completion<Value> {
        let length = self.string.len();
        self.result.push_units(agent, self.string.units().slice(self.next_source_position.min(length)..length))?;
        Ok(self.result.finish().into())
    }
}

/// <https://tc39.es/ecma262/#sec-getsubstitution>
#[doc(alias = "GetSubstitution")]
fn get_substitution(
    agent: &mut Agent,
    found: &Occurrence,
    string: Units<'_>,
    template: Units<'_>,
) -> Completion<JsString> {
    let character = |index: usize| template.get(index).and_then(|unit| char::from_u32(unit.into()));
    let digit = |index: usize| Some(character(index)?.to_digit(10)? as usize);
    let mut result = Text::default();
    let mut has_named_references = !found.named_captures.is_undefined();
    let mut done = 0;
    while let Some(dollar) = string_index_of(agent, template, Units::Latin1(b"$"), done)? {
        agent.burn(1)?;
        result.push_units(agent, template.slice(done..dollar))?;
        done = dollar + 2;
        let named_capture;
        let replacement = match (character(dollar + 1), digit(dollar + 1)) {
            (Some('$'), _) => Units::Latin1(b"$"),
            (Some('`'), _) => string.slice(0..found.position),
            (Some('&'), _) => found.matched.units(),
            (Some('\''), _) => string.slice(string.len().min(found.position + found.matched.len())..string.len()),
            (_, Some(first)) => {
                let both = digit(done).map(|second| first * 10 + second).filter(|&index| index <= found.captures.len());
                done += usize::from(both.is_some());
                match both.unwrap_or(first).checked_sub(1).and_then(|index| found.captures.get(index)) {
                    Some(capture) => capture.as_string().map_or(Units::Latin1(b""), JsString::units),
                    None => template.slice(dollar..done),
                }
            }
            (Some('<'), _) if has_named_references => {
                if let Some(end) = string_index_of(agent, template, Units::Latin1(b">"), done)? {
                    let name = JsString::from(template.slice(done..end));
                    let capture = get_v(agent, &found.named_captures, &(&name).into())?;
                    named_capture =
                        if capture.is_undefined() { JsString::default() } else { to_string(agent, &capture)? };
                    done = end + 1;
                    named_capture.units()
                } else {
                    has_named_references = false;
                    Units::Latin1(b"$<")
                }
            }
            _ => {
                done = dollar + 1;
                Units::Latin1(b"$")
            }
        };
        result.push_units(agent, replacement)?;
    }
    result.push_units(agent, template.slice(done..template.len()))?;
    Ok(result.finish())
}
