//! Errors as a person reads them.

use unicode_width::UnicodeWidthStr;

use super::{Error, ErrorLocation, Exception};
use crate::ground::syntax::tree::COMMONJS_PARAMETERS;
use crate::hosts::{HostKind, Parsed};
use crate::model::compiler;
use crate::model::environment::BindingFault;
use crate::model::execution::Location;
use crate::model::types::PropertyKey;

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
        if let Some(hint) = self.hint() {
            report += "\nnote: ";
            report += &hint;
        }
        report
    }

    /// For a name that is not defined, what other hosts have to do with it.
    pub(crate) fn hint(&self) -> Option<String> {
        hint(self.exception()?)
    }
}

/// For a dead-zone error or an assignment to a constant, an excerpt of the declaration, found from the source alone.
fn declaration_at_fault(exception: &Exception) -> Option<String> {
    let (BindingFault::Uninitialized | BindingFault::AssignmentToConstant, name) = exception.binding_fault()? else {
        return None;
    };
    let place = exception.location()?.to_location();
    let host = HostKind::ALL.iter().find(|host| Some(host.name()) == exception.host())?;
    let program = Parsed::for_host(place.source.clone(), *host).ok()?;
    let analysis = compiler::analyse(&place.source, program.tree()).ok()?;
    let used = analysis.uses.iter().find(|used| used.span.is_some_and(|span| span.start == place.offset));
    let used = used.filter(|used| *used.name == *name)?;
    let scope = &analysis[analysis.look_up(used.scope, &used.name).scope];
    let span = scope.bindings.get(&used.name)?.span;
    Some(excerpt(&ErrorLocation::of(&Location { offset: span.start, ..place }), span.range().len()))
}

/// What to say about a name that other hosts define. It is no part of the error, which a program may inspect.
fn hint(exception: &Exception) -> Option<String> {
    let (BindingFault::NotDefined, name) = exception.binding_fault()? else { return None };
    let (own, key) = (exception.host()?, PropertyKey::from(name));
    let has_it = |host: &HostKind| host.globals().iter().copied().flatten().any(|global| global.key() == key);
    let hosts: Vec<_> = HostKind::ALL.iter().filter(|host| has_it(host)).map(|host| host.name()).collect();
    match hosts[..] {
        _ if hosts.contains(&own) => None,
        [first, ..] => Some(format!("`{name}` is no global of the host `{own}`; `{first}` has it (--host {first})")),
        [] if COMMONJS_PARAMETERS.contains(&name) => Some(commonjs_hint(name, own)),
        [] if ["confirm", "prompt", "document", "fetch", "localStorage", "sessionStorage", "XMLHttpRequest"]
            .contains(&name) =>
        {
            Some(format!("`{name}` is in none of ref262's hosts, which have no page, no storage and no network"))
        }
        [] if ["MutationObserver", "Worker", "WebSocket", "requestIdleCallback", "scheduler"].contains(&name) => {
            Some(format!("`{name}` is in none of ref262's hosts; spec/host.md lists what can queue a job"))
        }
        [] => None,
    }
}

fn commonjs_hint(name: &str, host: &str) -> String {
    if host != HostKind::Node.name() {
        return format!("`{name}` is CommonJS, which only the host `node` has (--host node)");
    }
    let instead = match name {
        "require" => "import",
        "__filename" => "import.meta.filename",
        "__dirname" => "import.meta.dirname",
        _ => "export",
    };
    format!("`{name}` is no global, but a parameter of each CommonJS file; a Module has `{instead}`")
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
