//! Objects: a heading, and then what they hold between braces.

use super::layout::{Alignment, Shell};
use super::naming::Names;
use super::{BUDGET, Entry, Inspector, Kind};
use crate::hosts::event_loop::outcome;
use crate::model::objects::Object;
use crate::model::types::{PropertyKey, Value};

/// How many proxies of proxies are named before the innermost target.
const MAX_PROXIES: usize = 16;

impl Inspector<'_> {
    pub(super) fn object(&mut self, object: &Object) -> String {
        if self.spent >= BUDGET {
            return Names::of(object, &Kind::Ordinary).placeholder();
        }
        let (mut target, mut proxies) = (object.clone(), 0);
        let text = loop {
            match Kind::of(&target) {
                Kind::Proxy(Some(inner)) => (target, proxies) = (inner, proxies + 1),
                Kind::Proxy(None) => break "<Revoked Proxy>".to_owned(),
                _ if self.open.contains(&target) => {
                    let text = format!("[Circular *{}]", self.refer_to(&target));
                    break self.styled(text, "special");
                }
                kind => break self.contents(&target, &kind),
            }
        };
        (0..proxies.min(MAX_PROXIES)).fold(text, |text, _| format!("Proxy({text})"))
    }

    fn refer_to(&mut self, object: &Object) -> usize {
        self.reference(object).unwrap_or_else(|| {
            self.circular.push(object.clone());
            self.circular.len()
        })
    }

    fn reference(&self, object: &Object) -> Option<usize> {
        self.circular.iter().position(|it| it == object).map(|index| index + 1)
    }

    fn contents(&mut self, object: &Object, kind: &Kind) -> String {
        let names = Names::of(object, kind);
        let mut entries = self.keyed_entries(object, kind);
        if let Some(text) = self.buffer(object, &names, &entries) {
            return text;
        }
        // Looking at what is left out takes time too.
        self.spent += entries.len() + item_count(object, kind);
        let mut shell = self.shell(object, kind, &names, &mut entries);
        if entries.is_empty() && !has_items(kind) {
            return if shell.heading.is_empty() {
                format!("{}{}", shell.opening, shell.closing)
            } else {
                shell.heading
            };
        }
        if self.open.len() >= self.options.levels {
            return self.styled(names.placeholder(), "special");
        }
        self.last_opened_depth = self.open.len();
        self.open.push(object.clone());
        let mut items = self.items(object, kind);
        let in_order = if matches!(kind, Kind::Map(_) | Kind::Set(_)) { 0 } else { items.len() };
        items.extend(entries.iter().map(|entry| self.keyed(entry)));
        if self.options.is_sorted {
            items[in_order..].sort();
        }
        self.open.pop();
        if let Some(number) = self.reference(object) {
            shell.heading = format!("<ref *{number}> {}", shell.heading).trim_end().to_owned();
        }
        let is_number = |index| {
            matches!(
                object.peek(&PropertyKey::Index(index)),
                Some(Value::Integer(_) | Value::Float(_) | Value::BigInt(_))
            )
        };
        let columns = match kind {
            Kind::Array(_) if (0..items.len() as u32).all(is_number) => Some(Alignment::Right),
            Kind::TypedArray(length) if items.len() <= *length => Some(Alignment::Right),
            Kind::Array(_) | Kind::TypedArray(_) => Some(Alignment::Left),
            _ => None,
        };
        self.lay_out(&shell, items, columns)
    }

    fn shell(&self, object: &Object, kind: &Kind, names: &Names, entries: &mut Vec<Entry>) -> Shell {
        let headed = |heading| Shell { heading, opening: "{".to_owned(), closing: '}' };
        let braces = |opening| Shell { heading: String::new(), opening, closing: '}' };
        let brackets = |opening| Shell { heading: String::new(), opening, closing: ']' };
        let titled = |size| braces(format!("{} {{", names.title(size)));
        match kind {
            Kind::Ordinary if names.is_plain() => braces("{".to_owned()),
            Kind::Array(_) if names.is_plain() => brackets("[".to_owned()),
            Kind::Array(length) => brackets(format!("{} [", names.title(Some(*length as usize)))),
            Kind::TypedArray(length) => brackets(format!("{} [", names.title(Some(*length)))),
            Kind::Arguments => braces("[Arguments] {".to_owned()),
            Kind::Function => headed(self.styled(names.function(object), "special")),
            Kind::Error => headed(self.error(object, names, entries)),
            Kind::Wrapper(primitive) => headed(self.styled(names.wrapper(primitive), &primitive.type_of().to_string())),
            Kind::Literal(text) => headed(match names.constructor.as_deref() {
                Some(class @ ("Date" | "RegExp")) => self.styled(text.clone(), &class.to_lowercase()),
                _ => format!("{} {text}", names.title(None)),
            }),
            Kind::Map(members) => titled(Some(members.len())),
            Kind::Set(members) => titled(Some(members.len())),
            Kind::Iterator(_) => braces(format!("{} {{", names.tag_suffix().trim_start())),
            Kind::EntryIterator(_) => {
                braces(format!("{} {{", names.tag_suffix().trim_start().replace("Iterator", "Entries")))
            }
            _ => titled(None),
        }
    }

    /// What comes before the keyed properties.
    fn items(&mut self, object: &Object, kind: &Kind) -> Vec<String> {
        match kind {
            Kind::Array(length) => self.elements(object, *length),
            Kind::TypedArray(length) => self.typed_elements(object, *length),
            Kind::Binary => self.binary_parts(object),
            Kind::Map(members) | Kind::SearchParams(members) => {
                self.members(members, |it, (key, value)| format!("{} => {}", it.value(key), it.value(value)))
            }
            Kind::Set(members) | Kind::Iterator(members) => self.members(members, Inspector::value),
            Kind::EntryIterator(members) => self.members(members, |it, (key, value)| it.pair(key, value)),
            Kind::WeakRef(target) => vec![self.value(target)],
            Kind::WeakCollection => vec!["<items unknown>".to_owned()],
            Kind::Promise => vec![match outcome(object) {
                None => "<pending>".to_owned(),
                Some(Ok(value)) => self.value(&value),
                Some(Err(reason)) => format!("<rejected> {}", self.value(&reason)),
            }],
            _ => Vec::new(),
        }
    }
}

/// How many items there are to look at. A sparse array counts only those that it has.
fn item_count(object: &Object, kind: &Kind) -> usize {
    match kind {
        Kind::Array(_) => object.element_count(),
        Kind::Map(members) | Kind::SearchParams(members) | Kind::EntryIterator(members) => members.len(),
        Kind::Set(members) | Kind::Iterator(members) => members.len(),
        _ => 0,
    }
}

fn has_items(kind: &Kind) -> bool {
    match kind {
        Kind::Array(length) => *length > 0,
        Kind::TypedArray(length) => *length > 0,
        Kind::Binary => true,
        Kind::Map(members) | Kind::SearchParams(members) => !members.is_empty(),
        Kind::Set(members) => !members.is_empty(),
        Kind::Iterator(_) | Kind::EntryIterator(_) | Kind::WeakCollection | Kind::WeakRef(_) | Kind::Promise => true,
        _ => false,
    }
}
