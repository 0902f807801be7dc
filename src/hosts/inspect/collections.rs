//! What arrays, buffers, maps and sets hold.

use super::layout::Shell;
use super::naming::{Names, prototypes};
use super::properties::own_entry;
use super::{Entry, Inspector, count};
use crate::ground::heap::traced;
use crate::model::builtins::array_buffer::ArrayBuffer;
use crate::model::builtins::data_view::DataView;
use crate::model::objects::InternalSlots;
use crate::model::objects::Object;
use crate::model::objects::typed_array::TypedArray;
use crate::model::types::{PropertyKey, Value};

pub(in crate::hosts) const BUFFER_BYTES_SHOWN: usize = 50;

/// Marks `Buffer.prototype`, whose heirs show as bytes.
pub(in crate::hosts) struct BufferPrototype;
traced!(BufferPrototype {});

impl InternalSlots for BufferPrototype {}

fn more(items: usize) -> Option<String> {
    (items > 0).then(|| format!("... {}", count(items, "more item")))
}

impl Inspector<'_> {
    /// The first elements, with a run of holes as one item.
    pub(super) fn elements(&mut self, array: &Object, length: u32) -> Vec<String> {
        let limit = self.options.max_items;
        let indices = array.element_indices(limit);
        let mut present = indices.into_iter().peekable();
        let (mut items, mut next) = (Vec::new(), 0);
        while next < length && items.len() < limit {
            if let Some(entry) = present.next_if_eq(&next).and_then(|index| own_entry(array, PropertyKey::Index(index)))
            {
                items.push(self.entry_value(&entry));
                next += 1;
            } else {
                let end = present.peek().map_or(length, |&index| index.min(length));
                items.push(format!("<{}>", count((end - next) as usize, "empty item")));
                next = end;
            }
        }
        items.extend(more((length - next) as usize));
        items
    }

    pub(super) fn typed_elements(&mut self, array: &Object, length: usize) -> Vec<String> {
        let elements = (0..self.options.max_items).map_while(|index| array.slots::<TypedArray>()?.read_element(index));
        let mut items: Vec<_> = elements.map(|element| self.value(&element)).collect();
        items.extend(more(length.saturating_sub(items.len())));
        items
    }

    pub(super) fn buffer(&mut self, object: &Object, names: &Names, entries: &[Entry]) -> Option<String> {
        let array = object.slots::<TypedArray>()?;
        prototypes(object).find(|prototype| prototype.slots::<BufferPrototype>().is_some())?;
        let mut parts: Vec<_> =
            array.with_bytes(|all| all.iter().take(BUFFER_BYTES_SHOWN).map(|it| format!("{it:02x}")).collect());
        let left_out = array.byte_length().saturating_sub(parts.len());
        parts.extend((left_out > 0).then(|| format!("... {}", count(left_out, "more byte"))));
        let mut parts: Vec<_> = Some(parts.join(" ")).filter(|bytes| !bytes.is_empty()).into_iter().collect();
        if self.open.len() < self.options.levels {
            self.open.push(object.clone());
            parts.extend(entries.iter().map(|entry| self.keyed(entry)));
            self.open.pop();
        }
        Some(format!("<{} {}>", names.constructor.as_deref()?, parts.join(", ")))
    }

    /// What a buffer or a DataView is made of.
    pub(super) fn binary_parts(&mut self, object: &Object) -> Vec<String> {
        match (object.slots::<ArrayBuffer>(), object.slots::<DataView>()) {
            (Some(buffer), _) if buffer.0.is_detached() => vec!["(detached)".to_owned(), "[byteLength]: 0".to_owned()],
            (Some(buffer), _) => vec![
                format!("[Uint8Contents]: {}", buffer.preview(self.options.max_items)),
                format!("[byteLength]: {}", buffer.0.byte_length()),
            ],
            (_, Some(DataView(view))) => vec![
                format!("[byteLength]: {}", view.range().map_or(0, |range| range.len())),
                format!("[byteOffset]: {}", view.byte_offset),
                format!("[buffer]: {}", self.value(&(&view.buffer).into())),
            ],
            _ => Vec::new(),
        }
    }

    /// An entry of an iterator, as the array that it will be.
    pub(super) fn pair(&mut self, key: &Value, value: &Value) -> String {
        let shell = Shell { heading: String::new(), opening: "[".to_owned(), closing: ']' };
        let items = vec![self.value(key), self.value(value)];
        self.lay_out(&shell, items, None)
    }

    pub(super) fn members<T>(&mut self, members: &[T], show: impl Fn(&mut Self, &T) -> String) -> Vec<String> {
        let mut items: Vec<_> = members.iter().take(self.options.max_items).map(|it| show(self, it)).collect();
        items.extend(more(members.len() - items.len()));
        items
    }
}
