//! Reads the records and objects of a state of the past.

use super::variables::{Item, Row, slot};
use crate::model::environment::ThisBindingStatus;
use crate::tools::observe::{
    BindingState, HeapObject, PropertyState, RecordKind, RecordState, SlotContents, State, ValueState,
};

pub(super) fn bindings(record: &RecordState, state: &State) -> Vec<Row> {
    let item = |value: &Option<ValueState>| value.clone().map_or_else(Item::uninitialized, Item::Copy);
    let row = |binding: &BindingState| (binding.name.clone(), binding.mutable, item(&binding.value));
    let parts: Vec<_> = state.parts(record).collect();
    let mut rows: Vec<_> = parts.iter().flat_map(|part| &part.bindings).map(row).collect();
    let has_this = record.kind == RecordKind::Global
        || record.this_binding_status.is_some_and(|it| it != ThisBindingStatus::Lexical);
    rows.extend(has_this.then(|| ("this".to_owned(), false, item(&record.this_value))));
    rows.extend(record.binding_object.clone().map(|object| slot("BindingObject", Item::Copy(object))));
    rows
}

/// Its elements, and its other properties.
pub(super) fn split(object: &HeapObject) -> (&[PropertyState], &[PropertyState]) {
    object.properties.split_at(object.properties.partition_point(|it| it.key.parse::<u32>().is_ok()))
}

pub(super) fn property_row(property: &PropertyState) -> Row {
    let item = match (&property.get, &property.set) {
        (None, None) => Item::Copy(property.value.clone()),
        (get, set) => Item::accessor(get.clone().map(Item::Copy), set.clone().map(Item::Copy)),
    };
    (property.key.clone(), property.writable, item)
}

fn slot_item(contents: &SlotContents) -> Item {
    let entry = |(key, value): &(ValueState, ValueState)| {
        Item::entry(format!("{key} => {value}"), Item::Copy(key.clone()), Item::Copy(value.clone()))
    };
    match contents {
        SlotContents::Value(value) => Item::Copy(value.clone()),
        SlotContents::List(values) => Item::list(values.iter().cloned().map(Item::Copy)),
        SlotContents::Entries(entries) => Item::list(entries.iter().map(entry)),
        SlotContents::Text(text) => Item::Words(text.clone()),
        SlotContents::Context(id) => Item::Words(format!("C{id}")),
        SlotContents::Environment(id) => Item::CopiedRecord(*id),
        SlotContents::Reactions(reactions) => Item::Words(format!("{} waiting", reactions.len())),
    }
}

/// All but its elements.
pub(super) fn members(object: &HeapObject) -> Vec<Row> {
    let slots = object.slots.iter().map(|it| slot(&it.name, slot_item(&it.contents)));
    let prototype = object.prototype.clone().map(|it| slot("Prototype", Item::Copy(it)));
    split(object).1.iter().map(property_row).chain(slots).chain(prototype).collect()
}
