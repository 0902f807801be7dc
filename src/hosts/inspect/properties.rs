//! An object's own properties.

use super::{Inspector, Kind, primitives};
use crate::hosts::shared::events::event::EventData;
use crate::hosts::shared::web;
use crate::model::modules::Namespace;
use crate::model::objects::Object;
use crate::model::objects::arguments::MappedArguments;
use crate::model::types::{Accessor, PropertyKey, PropertyValue, Value};

pub(in crate::hosts) struct Entry {
    pub(in crate::hosts) key: PropertyKey,
    /// `None` for an export in its dead zone.
    pub(in crate::hosts) value: Option<PropertyValue>,
    pub(in crate::hosts) is_enumerable: bool,
}

pub(super) fn own_entry(object: &Object, key: PropertyKey) -> Option<Entry> {
    let property = object.stored_property(&key)?;
    let is_enumerable = property.is_enumerable();
    let aliased = object.slots::<MappedArguments>().and_then(|arguments| arguments.peek(&key));
    Some(Entry { key, value: Some(aliased.map_or(property.value, PropertyValue::Data)), is_enumerable })
}

/// The properties whose keys pass `is_wanted`, in their order.
pub(in crate::hosts) fn own_entries(object: &Object, is_wanted: impl Fn(&PropertyKey) -> bool) -> Vec<Entry> {
    let exports = object.slots::<Namespace>().into_iter().flat_map(Namespace::peek);
    let exports = exports.map(|(key, value)| Entry {
        key: key.clone(),
        value: value.map(PropertyValue::Data),
        is_enumerable: true,
    });
    let stored = object.stored_keys().into_iter().filter(&is_wanted).filter_map(|key| own_entry(object, key));
    exports.filter(|entry| is_wanted(&entry.key)).chain(stored).collect()
}

impl Inspector<'_> {
    /// The properties that are shown with their keys.
    pub(super) fn keyed_entries(&self, object: &Object, kind: &Kind) -> Vec<Entry> {
        let is_list = matches!(kind, Kind::Array(_));
        let mut entries = own_entries(object, |key| !(is_list && matches!(key, PropertyKey::Index(_))));
        entries.retain(|entry| entry.is_enumerable || self.options.show_hidden);
        let summary = object.slots::<EventData>().into_iter().flat_map(EventData::summary);
        entries.extend(summary.chain(web::summary(object)).map(|(name, value)| Entry {
            key: name.into(),
            value: Some(PropertyValue::Data(value)),
            is_enumerable: true,
        }));
        entries
    }

    pub(super) fn keyed(&mut self, entry: &Entry) -> String {
        let key = primitives::key(&entry.key, entry.is_enumerable);
        self.spent += key.len();
        format!("{key}: {}", self.entry_value(entry))
    }

    pub(super) fn entry_value(&mut self, entry: &Entry) -> String {
        match &entry.value {
            Some(PropertyValue::Data(value)) => self.value(value),
            Some(PropertyValue::Accessor(Accessor { get, set })) => match (get, set) {
                (Some(_), Some(_)) => "[Getter/Setter]".to_owned(),
                (Some(_), None) => "[Getter]".to_owned(),
                (None, Some(_)) => "[Setter]".to_owned(),
                (None, None) => self.value(&Value::Undefined),
            },
            None => "<uninitialized>".to_owned(),
        }
    }
}
