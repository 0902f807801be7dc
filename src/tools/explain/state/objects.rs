//! What text and graphs say about an object.

use super::selection::Selection;
use crate::tools::explain::kinds::{is_built_in_function, is_routine, says_nothing};
use crate::tools::explain::words;
use crate::tools::observe::{HeapObject, PropertyState, SlotContents, SlotState, ValueState, ValueType};

/// A property or a slot.
pub(super) struct Item {
    pub(super) key: String,
    pub(super) text: String,
    /// The ids of the objects that the text refers to.
    pub(super) objects: Vec<u32>,
}

impl Item {
    fn new<'a>(key: impl Into<String>, text: String, values: impl IntoIterator<Item = &'a ValueState>) -> Item {
        Item { key: key.into(), text, objects: values.into_iter().filter_map(|value| value.id).collect() }
    }
}

impl std::fmt::Display for Item {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.key.is_empty() { out.write_str(&self.text) } else { write!(out, "{}: {}", self.key, self.text) }
    }
}

fn property_item(property: &PropertyState) -> Item {
    let parts = [("get", &property.get), ("set", &property.set)];
    let parts: Vec<_> =
        parts.iter().filter_map(|(word, function)| Some(format!("{word} #{}", function.as_ref()?.id?))).collect();
    let text = if parts.is_empty() { property.value.to_string() } else { format!("({})", parts.join(", ")) };
    Item::new(&property.key, text, property.get.iter().chain(&property.set).chain([&property.value]))
}

fn slot_item(slot: &SlotState, selection: &Selection<'_>) -> Item {
    let key = format!("[[{}]]", slot.name);
    let list = |texts: Vec<String>, omitted| {
        format!("[{}]", [texts, selection.more(omitted, "item").into_iter().collect()].concat().join(", "))
    };
    match &slot.contents {
        SlotContents::Value(value) => Item::new(key, value.to_string(), [value]),
        SlotContents::Text(text) => Item::new(key, text.clone(), []),
        SlotContents::Context(id) => Item::new(key, format!("C{id}"), []),
        SlotContents::Environment(id) => Item::new(key, format!("E{id}"), []),
        SlotContents::List(values) => {
            let (shown, omitted) = selection.few(values);
            Item::new(key, list(shown.iter().map(ValueState::to_string).collect(), omitted), shown)
        }
        SlotContents::Reactions(reactions) => {
            let (shown, omitted) = selection.few(reactions);
            let values = shown.iter().flat_map(|it| [&it.on_fulfilled, &it.on_rejected, &it.promise]).flatten();
            Item::new("reactions", list(shown.iter().map(words::reaction).collect(), omitted), values)
        }
        SlotContents::Entries(entries) => {
            let (shown, omitted) = selection.few(entries);
            let texts = shown.iter().map(|(key, value)| format!("{key} => {value}")).collect();
            Item::new(key, list(texts, omitted), shown.iter().flat_map(|(key, value)| [key, value]))
        }
    }
}

pub(super) fn items(object: &HeapObject, selection: &Selection<'_>) -> Vec<Item> {
    let in_full = selection.is_in_full();
    let properties: Vec<_> =
        object.properties.iter().filter(|it| in_full || !is_routine(it, object, selection.state)).collect();
    let (shown, omitted) = selection.few(&properties);
    let mut items: Vec<_> = shown.iter().map(|property| property_item(property)).collect();
    items.extend(selection.more(omitted, "key").map(|text| Item::new("", text, [])));
    items.extend(is_built_in_function(object).then(|| Item::new("", "built in".to_owned(), [])));
    items.extend(
        object.slots.iter().filter(|slot| in_full || !says_nothing(slot)).map(|slot| slot_item(slot, selection)),
    );
    let is_telling = |prototype: &&ValueState| match prototype.id {
        Some(id) => !selection.unused_prototypes.contains(&id),
        None => prototype.kind == ValueType::Null,
    };
    let prototype = object.prototype.as_ref().filter(|prototype| in_full || is_telling(prototype));
    items.extend(prototype.map(|prototype| Item::new("[[Prototype]]", prototype.to_string(), [prototype])));
    items.extend((!object.extensible).then(|| Item::new("[[Extensible]]", "false".to_owned(), [])));
    items
}
