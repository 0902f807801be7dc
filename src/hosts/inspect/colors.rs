//! A terminal's colours, which take up no room on a line.

use std::borrow::Cow;

use super::Inspector;

const ESCAPE: char = '\x1b';
/// One character for `ESC [`.
const INTRODUCER: char = '\u{9b}';

/// `style` is a key of Node's `util.inspect.styles`.
pub(in crate::hosts) fn colored(text: String, style: &str) -> String {
    let (start, end) = match style {
        "special" => (36, 39),
        "number" | "bigint" | "boolean" => (33, 39),
        "undefined" => (90, 39),
        "null" => (1, 22),
        "string" | "symbol" => (32, 39),
        "date" => (35, 39),
        "regexp" => (31, 39),
        "module" => (4, 24),
        _ => return text,
    };
    format!("{ESCAPE}[{start}m{text}{ESCAPE}[{end}m")
}

impl Inspector<'_> {
    pub(super) fn styled(&self, text: String, style: &str) -> String {
        if self.options.has_colors { colored(text, style) } else { text }
    }
}

/// Drops the control sequences and commands of ECMA-48.
pub(in crate::hosts) fn without_escapes(text: &str) -> Cow<'_, str> {
    if !text.contains([ESCAPE, INTRODUCER]) {
        return text.into();
    }
    let (mut kept, mut rest) = (String::new(), text.chars().peekable());
    while let Some(character) = rest.next() {
        let is_escape = character == ESCAPE;
        if is_escape && rest.next_if_eq(&']').is_some() {
            if rest.find(|&it| matches!(it, '\x07' | '\u{9c}' | ESCAPE)) == Some(ESCAPE) {
                rest.next_if_eq(&'\\');
            }
        } else if is_escape || character == INTRODUCER {
            let is_sequence = !is_escape || rest.next_if_eq(&'[').is_some();
            while rest.next_if(|it| (' '..=if is_sequence { '?' } else { '/' }).contains(it)).is_some() {}
            rest.next_if(|it| ('0'..='~').contains(it));
        } else {
            kept.push(character);
        }
    }
    kept.into()
}
