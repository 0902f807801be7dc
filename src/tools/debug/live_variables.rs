//! Reads the records and objects of the live run, without running any JavaScript.

use std::ops::Range;

use super::variables::{Item, Row, slot};
use crate::model::environment::{Binding, Environment, Record};
use crate::model::execution::Agent;
use crate::model::objects::arguments::MappedArguments;
use crate::model::objects::proxy::Proxy;
use crate::model::objects::typed_array::TypedArray;
use crate::model::objects::{Object, SlotView};
use crate::model::types::{Attributes, Name, Property, PropertyKey, PropertyValue, Value, key};
use crate::tools::observe::{key_text, preview};

fn property_row(key: &PropertyKey, Property { value, attributes }: Property) -> Row {
    let function = |it: &Option<Object>| it.as_ref().map(|it| Item::Value(it.into()));
    let item = match value {
        PropertyValue::Data(value) => Item::Value(value),
        PropertyValue::Accessor(accessor) => Item::accessor(function(&accessor.get), function(&accessor.set)),
    };
    (key_text(key), attributes.contains(Attributes::WRITABLE), item)
}

fn own_row(object: &Object, key: &PropertyKey) -> Option<Row> {
    Some(property_row(key, object.stored_property(key)?))
}

fn named_keys(object: &Object) -> Vec<PropertyKey> {
    let length = object.as_array().map(|_| key!("length").clone());
    length.into_iter().chain(object.shape().entries().map(|(_, (key, _))| key)).collect()
}

/// An import shows the value of its target.
fn value_of(record: &Environment, name: &Name) -> Option<Value> {
    match record.as_module().and_then(|it| it.import_target(name)) {
        Some((module, name)) => value_of(&module.environment()?, &name),
        None => record.declarative()?.binding(name)?.value,
    }
}

pub(super) fn bindings(record: &Environment) -> Vec<Row> {
    let row = |Binding { name, mutable, .. }| {
        (name.to_string(), mutable, value_of(record, &name).map_or_else(Item::uninitialized, Item::Value))
    };
    let this = |value: Option<Value>| ("this".to_owned(), false, value.map_or_else(Item::uninitialized, Item::Value));
    let mut rows: Vec<_> = record.declarative().into_iter().flat_map(|it| it.bindings()).map(row).collect();
    match record.record() {
        Record::Function(function) if function.has_this_binding() => rows.push(this(function.this_value())),
        Record::Object(it) => {
            rows.extend(named_keys(&it.binding_object).iter().filter_map(|key| own_row(&it.binding_object, key)));
            rows.push(slot("BindingObject", Item::Value((&it.binding_object).into())));
        }
        Record::Global(global) => {
            let object = &global.object_record().binding_object;
            let is_made = |key: &PropertyKey| object.find_slot(key).is_some_and(|(slot, _)| !object.is_unmade(slot));
            // The built-in globals are under `this`.
            let is_of_program = |(_, is_writable, item): &Row| match item {
                Item::Value(Value::Object(object)) => object.id().is_some(),
                _ => *is_writable,
            };
            rows = bindings(global.parts().1);
            let keys = named_keys(object).into_iter().filter(is_made);
            rows.extend(keys.filter_map(|key| own_row(object, &key)).filter(is_of_program));
            rows.push(this(Some((&global.global_this_value).into())));
        }
        _ => {}
    }
    rows
}

pub(super) fn element_count(object: &Object) -> usize {
    match object.slots::<TypedArray>() {
        Some(array) => array.length(),
        None if object.has_sparse_elements() => object.element_indices(usize::MAX).len(),
        None => object.dense_len(),
    }
}

pub(super) fn elements(object: &Object, range: Range<usize>) -> Vec<Row> {
    if let Some(array) = object.slots::<TypedArray>() {
        return range
            .map_while(|index| Some((index.to_string(), true, Item::Value(array.read_element(index)?))))
            .collect();
    }
    let indices = match object.has_sparse_elements() {
        true => object.element_indices(range.end).into_iter().skip(range.start).collect(),
        false => Vec::from_iter((range.start..range.end.min(object.dense_len())).map(|index| index as u32)),
    };
    let row = |index: u32| {
        let (name, is_writable, stored) = own_row(object, &PropertyKey::Index(index))?;
        let aliased = object.slots::<MappedArguments>().and_then(|it| it.peek(&PropertyKey::Index(index)));
        Some((name, is_writable, aliased.map_or(stored, Item::Value)))
    };
    indices.into_iter().filter_map(row).collect()
}

fn slot_item(view: SlotView, agent: &Agent) -> Item {
    let entry = |(key, value): (Value, Value)| {
        Item::entry(
            format!("{} => {}", preview(&key, agent), preview(&value, agent)),
            Item::Value(key),
            Item::Value(value),
        )
    };
    match view {
        SlotView::Value(value) => Item::Value(value),
        SlotView::List(values) => Item::list(values.into_iter().map(Item::Value)),
        SlotView::Entries(entries) => Item::list(entries.into_iter().map(entry)),
        SlotView::Text(text) => Item::Words(text),
        SlotView::Context(id) => Item::Words(format!("C{id}")),
        SlotView::Reactions(reactions) => Item::Words(format!("{} waiting", reactions.len())),
    }
}

/// All but its elements.
pub(super) fn members(object: &Object, agent: &Agent) -> Vec<Row> {
    let mut rows: Vec<_> = named_keys(object).iter().filter_map(|key| own_row(object, key)).collect();
    let described = object.kind().internal_slots().map(|slots| slots.describe()).unwrap_or_default();
    rows.extend(described.into_iter().map(|(name, view)| slot(name, slot_item(view, agent))));
    rows.extend(object.as_function().map(|function| slot("Environment", Item::Record(function.environment.clone()))));
    let prototype = || slot("Prototype", Item::Value(object.prototype().map_or(Value::Null, Value::from)));
    rows.extend(object.slots::<Proxy>().is_none().then(prototype));
    rows
}
