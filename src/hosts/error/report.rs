//! Errors as a person reads them.

use unicode_width::UnicodeWidthStr;

use super::{Error, ErrorLocation, Exception};
use crate::hosts::Parsed;
use crate::model::compiler;
use crate::model::environment::BindingFault;
use crate::model::execution::Location;

/// How many characters of a long line are shown on each side of the caret.
const CONTEXT: usize = 60;

impl Error {
    /// The place, an excerpt with a caret, the message and the stack. Control characters in it are made visible.
    pub fn report(&self) -> String {
        let length = if let Error::Syntax { error, .. } = self { error.span.range().len() } else { 1 };
        let mut report = self.location().map(|place| excerpt(place, length) + "\n").unwrap_or_default();
        let Some(exception) = self.exception() else { return report + &printable(&self.to_string()) };
        report += self.heading();
        report += &printable(&exception.in_full());
        if let Some(declaration) = declaration_at_fault(exception) {
            report += "\nnote: it is declared at ";
            report += &declaration;
        }
        if let Some(hint) = hint(exception) {
            report += "\nnote: ";
            report += hint;
        }
        report
    }
}

/// For a dead-zone error or an assignment to a constant, an excerpt of the declaration, found from the source alone.
fn declaration_at_fault(exception: &Exception) -> Option<String> {
    let (BindingFault::Uninitialized | BindingFault::AssignmentToConstant, name) = exception.binding_fault()? else {
        return None;
    };
    let place = exception.location()?.to_location();
    let program = Parsed::script_or_module(place.source.clone()).ok()?;
    let analysis = compiler::analyse(&place.source, program.tree()).ok()?;
    let used = analysis.uses.iter().find(|used| used.span.is_some_and(|span| span.start == place.offset));
    let used = used.filter(|used| *used.name == *name)?;
    let scope = &analysis[analysis.look_up(used.scope, &used.name).scope];
    let span = scope.bindings.get(&used.name)?.span;
    Some(excerpt(&ErrorLocation::of(&Location { offset: span.start, ..place }), span.range().len()))
}

/// What to say about a name that other hosts define. It is no part of the error, which a program may inspect.
fn hint(exception: &Exception) -> Option<&'static str> {
    let (BindingFault::NotDefined, name) = exception.binding_fault()? else { return None };
    match name {
        "require" => Some("`require` is CommonJS, which belongs to Node and not to ECMAScript; use `import`"),
        "module" | "exports" => {
            Some("`module.exports` is CommonJS, which belongs to Node and not to ECMAScript; use `export`")
        }
        "__dirname" | "__filename" => Some("this name belongs to Node's CommonJS; a module has `import.meta.url`"),
        "document" | "alert" | "fetch" | "localStorage" => {
            Some("this name belongs to browsers and not to ECMAScript; there is no page and no network here")
        }
        _ => None,
    }
}

/// The place, its line of source, and carets under the `length` bytes that start there.
fn excerpt(place: &ErrorLocation, length: usize) -> String {
    let is_in_line = |character: &char| !matches!(character, '\n' | '\r' | '\u{2028}' | '\u{2029}');
    let text = &place.text;
    let (before, after) = text.split_at(text.floor_char_boundary(place.offset as usize));
    let clip = |characters: &mut dyn Iterator<Item = char>| {
        let mut kept: Vec<char> = characters.take_while(is_in_line).take(CONTEXT + 1).collect();
        if let Some(beyond) = kept.get_mut(CONTEXT) {
            *beyond = '…';
        }
        kept
    };
    let before: String = clip(&mut before.chars().rev()).into_iter().rev().collect();
    let after: String = clip(&mut after.chars()).into_iter().collect();
    let show = |text: &str| printable(text).replace('\t', "    ");
    let carets = "^".repeat(show(&after[..after.floor_char_boundary(length)]).width().max(1));
    let (before, after) = (show(&before), show(&after));
    let number = place.position().line.to_string();
    let (margin, indent) = (" ".repeat(number.len()), " ".repeat(before.width()));
    format!("{}\n {number} | {before}{after}\n {margin} | {indent}{carets}", printable(&place.to_string()))
}

/// `text`, with an escape in place of each character that a terminal would obey, apart from line feeds and tabs.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let reorders_text = matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        if reorders_text || character.is_control() && !matches!(character, '\n' | '\t') {
            shown.extend(character.escape_unicode());
        } else {
            shown.push(character);
        }
    }
    shown
}
