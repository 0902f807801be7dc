//! Primitive values and property keys.

use super::{BUDGET, Inspector, count};
use crate::model::types::{JsString, PropertyKey, Units, Value};

/// A string this short stays on one line, however deep it is.
const SHORT_STRING: usize = 16;

pub(super) fn primitive(value: &Value) -> String {
    match value {
        Value::String(string) => quote(string.abridged().units()),
        Value::BigInt(bigint) => format!("{}n", **bigint),
        Value::Float(float) if float.get() == 0.0 && float.get().is_sign_negative() => "-0".to_owned(),
        _ => value.to_string(),
    }
}

impl Inspector<'_> {
    /// A string that is too wide is broken after each of its line feeds.
    pub(super) fn string(&self, string: &JsString) -> String {
        let longest = if self.spent < BUDGET { self.options.longest_string } else { SHORT_STRING };
        let shown = string.units().slice(0..string.len().min(longest));
        let is_wide = shown.len() > SHORT_STRING && shown.len() + self.indentation() + 4 > self.options.line_width;
        let mut text = if is_wide {
            let units: Vec<u16> = shown.iter().collect();
            let lines: Vec<_> = units
                .split_inclusive(|&unit| unit == 0x0A)
                .map(|it| self.styled(quote(Units::Utf16(it)), "string"))
                .collect();
            lines.join(&format!(" +\n{}", " ".repeat(self.indentation() + 2)))
        } else {
            self.styled(quote(shown), "string")
        };
        if string.len() > shown.len() {
            text += &format!("... {}", count(string.len() - shown.len(), "more character"));
        }
        text
    }
}

/// Uses the first kind of quote that needs no escape.
fn quote(units: Units<'_>) -> String {
    let has = |character: char| units.iter().any(|unit| u32::from(unit) == u32::from(character));
    let has_substitution = || units.iter().zip(units.iter().skip(1)).any(|pair| pair == (b'$'.into(), b'{'.into()));
    let mark =
        ['\'', '"', '`'].into_iter().find(|&mark| !(has(mark) || mark == '`' && has_substitution())).unwrap_or('\'');
    format!("{mark}{}{mark}", escape(units, mark))
}

fn escape(units: Units<'_>, mark: char) -> String {
    units.escaped(mark, |character| character.is_control().then(|| format!("\\x{:02X}", u32::from(character))))
}

pub(super) fn key(key: &PropertyKey, is_enumerable: bool) -> String {
    let text = key.to_string();
    let escaped = || escape(JsString::from(text.as_str()).units(), '\'');
    let is_word = |character: char| character.is_ascii_alphanumeric() || character == '_';
    match key {
        _ if !is_enumerable => format!("[{}]", escaped()),
        PropertyKey::Symbol(_) => escaped(),
        _ if text == "__proto__" => "['__proto__']".to_owned(),
        _ if text.starts_with(|first: char| !first.is_ascii_digit()) && text.chars().all(is_word) => text,
        _ => primitive(&key.into()),
    }
}
