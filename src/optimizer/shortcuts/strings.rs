//! String methods whose arguments need no conversion, and small numerals that need no string.

use crate::model::builtins::growth::Text;
use crate::model::builtins::string::burn_units;
use crate::model::builtins::string::searching::string_index_of;
use crate::model::builtins::string::substitution::{Replacer, Splice};
use crate::model::execution::Agent;
use crate::model::types::{Completion, JsString, Units, Value};

/// GetSubstitution, for a template that has no `$`.
#[inline]
pub(crate) fn without_references(agent: &Agent, template: &JsString) -> Option<Completion<JsString>> {
    let has_dollar = match template.units() {
        Units::Latin1(bytes) => bytes.contains(&b'$'),
        Units::Utf16(units) => units.contains(&b'$'.into()),
    };
    (!has_dollar).then(|| burn_units(agent, template.len()).map(|()| template.clone()))
}

/// The text that takes the place of every match, if that is the same each time.
pub(super) fn verbatim(agent: &Agent, replacer: &Replacer) -> Option<JsString> {
    let Replacer::Template(template) = replacer else { return None };
    without_references(agent, template)?.ok()
}

/// It needs no list of the positions, since nothing runs between the matches.
pub(crate) fn replace_all_verbatim(
    agent: &Agent,
    string: &JsString,
    search: &JsString,
    replacer: &Replacer,
) -> Option<Completion<Value>> {
    verbatim(agent, replacer).map(|replacement| {
        let (mut result, mut from) = (Splice::new(string), 0);
        while let Some(position) = string_index_of(agent, string, search, from)? {
            result.put(agent, position..position + search.len(), replacement.units())?;
            from = position + search.len().max(1);
        }
        result.finish(agent)
    })
}

#[inline]
pub(crate) fn value_of_digits(_: &Agent, digits: Units<'_>) -> Option<usize> {
    Some(digits.iter().fold(0, |value, digit| value * 10 + usize::from(digit - u16::from(b'0'))))
}

pub(crate) fn zero_padded(_: &Agent, n: i64, min_length: usize) -> Option<Completion<String>> {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(n);
    Some(Ok(["0000".get(..min_length.saturating_sub(digits.len()))?, digits].concat()))
}

#[inline]
pub(crate) fn push_hex(agent: &Agent, result: &mut Text, value: u16, length: u64) -> Option<Completion<()>> {
    let mut nibbles = (0..length).rev().map(|place| usize::from(value >> (4 * place) & 15));
    Some(nibbles.try_for_each(|nibble| result.push(agent, b"0123456789ABCDEF"[nibble])))
}
