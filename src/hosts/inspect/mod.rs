//! Values as text, laid out as Node's `util.inspect` does. Looking runs no JavaScript.

mod collections;
mod colors;
mod errors;
mod glance;
mod kind;
mod layout;
mod naming;
mod objects;
mod primitives;
mod properties;

pub(super) use collections::{BUFFER_BYTES_SHOWN, BufferPrototype};
pub(super) use colors::{colored, without_escapes};
pub(super) use errors::stack_lines;
pub(super) use glance::is_bare_error;
pub(crate) use glance::{Glance, glance};
pub(super) use kind::Kind;
pub(super) use properties::{Entry, own_entries};

use crate::ground::heap::work::BYTES_PER_UNIT;
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::types::{Completion, Value};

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
    pub(super) longest_string: usize,
    /// Only this many of the innermost levels may share a line.
    pub(super) levels_per_line: usize,
    pub(super) is_sorted: bool,
    pub(super) has_colors: bool,
    /// For a caller that can run JavaScript: whether objects may choose how they are shown.
    pub(super) calls_custom: bool,
}

impl Default for Options {
    fn default() -> Self {
        Options {
            levels: 3,
            show_hidden: false,
            max_items: 100,
            line_width: 80,
            longest_string: 10_000,
            levels_per_line: 3,
            is_sorted: false,
            has_colors: false,
            calls_custom: false,
        }
    }
}

/// A value as Node's REPL shows it. This calls no getter, proxy trap or `toString`.
pub fn inspect(value: &Value) -> String {
    inspect_with(value, Options::default())
}

pub(super) fn inspect_with(value: &Value, options: Options) -> String {
    Inspector::new(options).value(value)
}

/// Given an object, its depth and the bytes spent so far, answers what to show in its place. A string is shown as it is.
type Replacer<'a> = &'a mut dyn FnMut(&Object, usize, usize) -> Option<Value>;

/// `replace` is given an object, its depth, and the fuel that the layout has come to owe since the last one.
pub(super) fn inspect_replacing(
    value: &Value,
    options: Options,
    mut replace: impl FnMut(&Object, usize, u64) -> Completion<Option<Value>>,
) -> Completion<String> {
    let (mut failure, mut paid) = (None, 0);
    let mut replacer = |object: &Object, depth, spent: usize| {
        if failure.is_some() {
            return Some(Value::Undefined);
        }
        let owed = spent / BYTES_PER_UNIT - paid;
        paid += owed;
        replace(object, depth, owed as u64).unwrap_or_else(|abrupt| {
            failure = Some(abrupt);
            Some(Value::Undefined)
        })
    };
    let text = Inspector { replacer: Some(&mut replacer), ..Inspector::new(options) }.value(value);
    failure.map_or(Ok(text), Err)
}

pub(super) fn inspect_within_limits(agent: &Agent, value: &Value, options: Options) -> Completion<String> {
    inspect_replacing(value, options, |_, _, units| agent.burn(units).map(|()| None))
}

struct Inspector<'a> {
    options: Options,
    /// The objects that are being shown, outermost first.
    open: Vec<Object>,
    /// The objects that were met inside themselves. Each is referred to by its place here.
    circular: Vec<Object>,
    last_opened_depth: usize,
    spent: usize,
    /// Only a glance has one.
    allowance: Option<glance::Allowance>,
    replacer: Option<Replacer<'a>>,
    /// How many replacements are being shown, one inside another.
    replacements: usize,
}

impl Inspector<'_> {
    fn new(options: Options) -> Self {
        let options = Options {
            levels: options.levels.min(MAX_DEPTH),
            max_items: options.max_items.min(BUDGET / BYTES_PER_ITEM),
            longest_string: options.longest_string.min(BUDGET),
            ..options
        };
        Inspector {
            options,
            open: Vec::new(),
            circular: Vec::new(),
            last_opened_depth: 0,
            spent: 0,
            allowance: None,
            replacer: None,
            replacements: 0,
        }
    }

    fn value(&mut self, value: &Value) -> String {
        if let Some(substitute) = self.allowance.as_mut().and_then(|allowance| allowance.substitute(value)) {
            return substitute;
        }
        let text = match value {
            Value::Object(object) => {
                crate::ground::native_stack::with_room(|| self.replaced(object).unwrap_or_else(|| self.object(object)))
            }
            Value::String(string) => self.string(string),
            // These can be long, and a BigInt is slow to write.
            Value::BigInt(_) if self.spent >= BUDGET => value.to_string(),
            Value::Symbol(_) if self.spent >= BUDGET => "Symbol(...)".to_owned(),
            Value::Null => self.styled(value.to_string(), "null"),
            _ if self.options.has_colors => colored(primitives::primitive(value), &value.type_of().to_string()),
            _ => primitives::primitive(value),
        };
        let weight = if matches!(value, Value::BigInt(_)) { 1 + text.len().isqrt() / 32 } else { 1 };
        self.spent = self.spent.saturating_add(BYTES_PER_ITEM + weight * text.len());
        text
    }

    fn replaced(&mut self, object: &Object) -> Option<String> {
        let replacer = self.replacer.as_mut().filter(|_| self.spent < BUDGET && self.replacements < MAX_DEPTH)?;
        Some(match replacer(object, self.open.len(), self.spent)? {
            Value::String(text) => text.to_string().replace('\n', &format!("\n{}", " ".repeat(self.indentation()))),
            other => {
                self.replacements += 1;
                let text = self.value(&other);
                self.replacements -= 1;
                text
            }
        })
    }

    fn indentation(&self) -> usize {
        2 * self.open.len()
    }
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
