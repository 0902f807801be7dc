//! Where an object keeps its own properties. Nothing here checks an attribute or runs JavaScript.

use super::shape::Shape;
use super::table::Table;
use super::{Elements, Object, function};
use crate::ground::heap::{Trace, Tracer, traced};
use crate::ground::rare_paths::out_of_line;
use crate::model::execution::LazyMember;
use crate::model::types::{Accessor, Attributes, Property, PropertyKey, PropertyValue, Value, key};

pub(super) struct Storage {
    pub(super) properties: Table<Slot>,
    pub(super) elements: Elements,
    pub(super) prototype: Option<Object>,
}
traced!(Storage { properties, elements, prototype });

impl Storage {
    pub(super) fn clear(&mut self) {
        self.properties.clear();
        self.elements = Elements::default();
        self.prototype = None;
    }
}

pub(crate) enum Slot {
    Data(Value),
    Accessor(Box<Accessor>),
    /// A built-in that nothing has asked for yet.
    Lazy(Box<LazyMember>),
    /// A function's `prototype` object that nothing has asked for yet.
    LazyPrototype,
}

impl Default for Slot {
    fn default() -> Self {
        Slot::Data(Value::Undefined)
    }
}

impl From<PropertyValue> for Slot {
    #[inline]
    fn from(value: PropertyValue) -> Self {
        match value {
            PropertyValue::Data(value) => Slot::Data(value),
            PropertyValue::Accessor(accessor) => Slot::Accessor(Box::new(accessor)),
        }
    }
}

impl Trace for Slot {
    #[inline]
    fn trace(&self, tracer: &mut Tracer) {
        match self {
            Slot::Data(value) => value.trace(tracer),
            Slot::Accessor(accessor) => accessor.trace(tracer),
            Slot::Lazy(member) => member.trace(tracer),
            Slot::LazyPrototype => {}
        }
    }
}

impl Object {
    /// The \[\[Prototype]] slot. A proxy has none.
    #[inline]
    pub(crate) fn prototype(&self) -> Option<Object> {
        self.0.storage.borrow().prototype.clone()
    }

    pub(crate) fn store_prototype(&self, prototype: Option<Object>) {
        self.touch_slots();
        self.note_layout_change();
        let root = self.kind().empty_shape(prototype.as_ref());
        let mut storage = self.0.storage.borrow_mut();
        storage.properties.rebuild_from(root);
        storage.prototype = prototype;
    }

    /// Stops sharing shapes, for an object that will be like no other.
    pub(crate) fn become_dictionary(&self) {
        self.0.storage.borrow_mut().properties.rebuild_from(Shape::dictionary(std::iter::empty()));
    }

    /// An own property as it is stored, whatever an exotic object would answer.
    #[inline(never)]
    pub(crate) fn stored_property(&self, key: &PropertyKey) -> Option<Property> {
        self.read_property(key)
    }

    /// The same, for the few callers in which copying the property would cost more than finding it.
    #[inline(always)]
    pub(crate) fn read_property(&self, key: &PropertyKey) -> Option<Property> {
        let storage = self.0.storage.borrow();
        if let PropertyKey::Index(index) = key {
            return storage.elements.get(*index);
        }
        let Some((slot, bits)) = storage.properties.shape().find(key) else {
            return self.as_array().filter(|_| key == key!("length"))?.property();
        };
        let value = match &storage.properties.slots()[slot] {
            Slot::Data(value) => PropertyValue::Data(value.clone()),
            Slot::Accessor(accessor) => PropertyValue::Accessor((**accessor).clone()),
            Slot::Lazy(_) | Slot::LazyPrototype => {
                drop(storage);
                self.touch_property(key);
                out_of_line(|| self.fill_lazy_slot(slot))
            }
        };
        Some(Property { value, attributes: Attributes::from_byte(bits) })
    }

    fn fill_lazy_slot(&self, slot: usize) -> PropertyValue {
        let lazy = std::mem::take(&mut self.0.storage.borrow_mut().properties.slots_mut()[slot]);
        let value = match lazy {
            Slot::Lazy(member) => member.create(),
            _ => PropertyValue::Data(function::create_prototype_object(0, self).into()),
        };
        self.0.storage.borrow_mut().properties.slots_mut()[slot] = value.clone().into();
        value
    }

    /// Creates or replaces an own property.
    #[inline(never)]
    pub(crate) fn store_property(&self, key: &PropertyKey, property: Property) {
        self.write_property(key, property);
    }

    /// The same, where copying would cost. An array's elements and its length do not follow each other here.
    #[inline(always)]
    pub(super) fn write_property(&self, key: &PropertyKey, property: Property) {
        if let PropertyKey::Index(index) = key {
            self.touch_property(key);
            return self.0.storage.borrow_mut().elements.insert(*index, property);
        }
        if let Some(length) = self.as_array()
            && key == key!("length")
        {
            let old = length.get();
            length.store(&property);
            return self.touch_elements(length.get().into()..old.into());
        }
        self.store_slot(key, property.attributes, property.value.into());
    }

    /// Creates or replaces an own data property.
    #[inline]
    pub(crate) fn store_value(&self, key: &PropertyKey, value: impl Into<Value>, attributes: Attributes) {
        self.store_property(key, Property::data(value, attributes));
    }

    pub(crate) fn store_slot(&self, key: &PropertyKey, attributes: Attributes, contents: Slot) {
        self.touch_property(key);
        let properties = &mut self.0.storage.borrow_mut().properties;
        match properties.shape().find(key) {
            Some((slot, bits)) => {
                properties.slots_mut()[slot] = contents;
                if bits == attributes.byte() {
                    return;
                }
                properties.set_bits(slot, attributes.byte());
            }
            None => properties.add(key, attributes.byte(), contents),
        }
        self.note_layout_change();
    }

    pub(crate) fn remove_property(&self, key: &PropertyKey) {
        self.touch_property(key);
        self.note_layout_change();
        let mut storage = self.0.storage.borrow_mut();
        if let PropertyKey::Index(index) = key {
            storage.elements.remove(*index);
        } else if let Some((slot, _)) = storage.properties.shape().find(key) {
            storage.properties.remove(slot);
        }
    }

    /// The keys of the stored properties: indices ascending, then strings, then symbols, each oldest first.
    pub(crate) fn stored_keys(&self) -> Vec<PropertyKey> {
        let storage = self.0.storage.borrow();
        let mut keys = Vec::with_capacity(storage.properties.shape().slot_count());
        storage.elements.indices().for_each(|index| keys.push(PropertyKey::Index(index)));
        keys.extend(self.as_array().map(|_| key!("length").clone()));
        let mut symbols = Vec::new();
        for (_, (key, _)) in storage.properties.shape().entries().filter(|(_, (key, _))| !key.is_private_name()) {
            if key.is_symbol() { &mut symbols } else { &mut keys }.push(key);
        }
        keys.append(&mut symbols);
        keys
    }
}
