//! Values as text, laid out as Node's `util.inspect` does. Looking runs no JavaScript.

mod collections;
mod errors;
mod glance;
mod kind;
mod layout;
mod naming;
mod objects;
mod primitives;
mod properties;

pub(super) use errors::stack_lines;
pub(super) use glance::{Glance, glance, is_bare_error};
pub(super) use kind::Kind;
pub(super) use properties::{Entry, own_entries};

use crate::model::objects::Object;
use crate::model::types::Value;

/// Past this much text, objects are only named. Shared references could otherwise make the text grow exponentially.
const BUDGET: usize = 1 << 26;
/// Each level indents all that is inside it, so the depth is bounded even where the program asks for all of it.
const MAX_DEPTH: usize = 200;
/// What an item costs beyond its text, while it is laid out.
const BYTES_PER_ITEM: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Options {
    /// How many levels of objects are opened.
    pub(super) levels: usize,
    /// Whether properties that are not enumerable are shown.
    pub(super) show_hidden: bool,
    pub(super) max_items: usize,
    pub(super) line_width: usize,
}

impl Default for Options {
    fn default() -> Self {
        Options { levels: 3, show_hidden: false, max_items: 100, line_width: 80 }
    }
}

/// A value as Node's REPL shows it. This calls no getter, proxy trap or `toString`.
pub fn inspect(value: &Value) -> String {
    inspect_with(value, Options::default())
}

pub(super) fn inspect_with(value: &Value, options: Options) -> String {
    let options = Options {
        levels: options.levels.min(MAX_DEPTH),
        max_items: options.max_items.min(BUDGET / BYTES_PER_ITEM),
        ..options
    };
    Inspector::new(options).value(value)
}

struct Inspector {
    options: Options,
    /// The objects that are being shown, outermost first.
    open: Vec<Object>,
    /// The objects that were met inside themselves. Each is referred to by its place here.
    circular: Vec<Object>,
    last_opened_depth: usize,
    spent: usize,
    /// Only a glance has one.
    allowance: Option<glance::Allowance>,
}

impl Inspector {
    fn new(options: Options) -> Self {
        Inspector { options, open: Vec::new(), circular: Vec::new(), last_opened_depth: 0, spent: 0, allowance: None }
    }

    fn value(&mut self, value: &Value) -> String {
        if let Some(substitute) = self.allowance.as_mut().and_then(|allowance| allowance.substitute(value)) {
            return substitute;
        }
        let text = match value {
            Value::Object(object) => crate::ground::native_stack::with_room(|| self.object(object)),
            Value::String(string) => self.string(string),
            // These can be long, and a BigInt is slow to write.
            Value::BigInt(_) if self.spent >= BUDGET => value.to_string(),
            Value::Symbol(_) if self.spent >= BUDGET => "Symbol(...)".to_owned(),
            _ => primitives::primitive(value),
        };
        let weight = if matches!(value, Value::BigInt(_)) { 1 + text.len().isqrt() / 32 } else { 1 };
        self.spent = self.spent.saturating_add(BYTES_PER_ITEM + weight * text.len());
        text
    }

    fn indentation(&self) -> usize {
        2 * self.open.len()
    }
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
