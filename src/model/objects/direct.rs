//! Direct access to an object's slots and elements, for the optimizer and for those who display an object.
//!
//! Nothing here asks an exotic object or a prototype, so the caller must know that neither has a say.

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use super::shape::Shape;
use super::{Object, Slot};
use crate::model::types::{Accessor, Attributes, PropertyKey, Value};

/// The named properties.
impl Object {
    pub(crate) fn shape(&self) -> Rc<Shape> {
        self.0.storage.borrow().properties.shape().clone()
    }

    #[inline]
    pub(crate) fn is_dictionary(&self) -> bool {
        self.0.storage.borrow().properties.shape().is_dictionary()
    }

    /// Tells its shape from every other one that is alive.
    #[inline(always)]
    pub(crate) fn shape_address(&self) -> *const Shape {
        Rc::as_ptr(self.0.storage.borrow().properties.shape())
    }

    #[inline]
    pub(crate) fn slot_count(&self) -> usize {
        self.0.storage.borrow().properties.shape().slot_count()
    }

    #[inline]
    pub(crate) fn find_slot(&self, key: &PropertyKey) -> Option<(usize, Attributes)> {
        let (slot, bits) = self.0.storage.borrow().properties.shape().find(key)?;
        Some((slot, Attributes::from_byte(bits)))
    }

    /// The value in a slot, if that holds a data property that has been made.
    #[inline(always)]
    pub(crate) fn value_in_slot(&self, slot: usize) -> Option<Value> {
        match self.0.storage.borrow().properties.slots().get(slot)? {
            Slot::Data(value) => Some(value.clone()),
            _ => None,
        }
    }

    /// [`Self::value_in_slot`], if it has the shape at this address.
    #[inline(always)]
    pub(crate) fn value_in_slot_of(&self, shape: *const Shape, slot: usize) -> Option<Value> {
        if self.shape_address() == shape { self.value_in_slot(slot) } else { None }
    }

    /// One function of the accessor property in a slot, if that has been made.
    pub(crate) fn accessor_in_slot(&self, slot: usize, pick: fn(&Accessor) -> Option<Object>) -> Option<Object> {
        match self.0.storage.borrow().properties.slots().get(slot)? {
            Slot::Accessor(accessor) => pick(accessor),
            _ => None,
        }
    }

    /// Whether a slot stands for a built-in or a function's `prototype` that nothing has asked for yet.
    pub(crate) fn is_unmade(&self, slot: usize) -> bool {
        matches!(self.0.storage.borrow().properties.slots().get(slot), Some(Slot::Lazy(_) | Slot::LazyPrototype))
    }

    /// The value of a named data property, if it has been made.
    #[inline]
    pub(crate) fn own_data_value(&self, key: &PropertyKey) -> Option<Value> {
        self.value_in_slot(self.find_slot(key)?.0)
    }

    /// Replaces the value in a slot, if [`Self::value_in_slot`] would give one.
    #[inline(always)]
    pub(crate) fn overwrite_slot(&self, slot: usize, value: &Value) -> Option<()> {
        match self.0.storage.borrow_mut().properties.slots_mut().get_mut(slot)? {
            Slot::Data(stored) => stored.set(value.clone()),
            _ => return None,
        }
        Some(())
    }

    /// Adds a data property, when the shape that this leads to is already known.
    #[inline(always)]
    pub(crate) fn grow_into(&self, shape: &Rc<Shape>, slot: usize, value: &Value) {
        self.note_layout_change();
        self.0.storage.borrow_mut().properties.grow_into(shape.clone(), slot, Slot::Data(value.clone()));
    }

    /// Adds a data property that it lacks, as an assignment does.
    #[inline]
    pub(crate) fn add_slot(&self, key: &PropertyKey, value: &Value) {
        self.note_layout_change();
        self.0.storage.borrow_mut().properties.add(key, Attributes::all().byte(), Slot::Data(value.clone()));
    }

    /// Gives it a shape that nobody has seen, if it has `key`.
    pub(crate) fn renew_shape_for(&self, key: &PropertyKey) {
        if let Some((slot, attributes)) = self.find_slot(key) {
            self.0.storage.borrow_mut().properties.set_bits(slot, attributes.byte());
        }
    }

    /// Lends the prototype, which costs less than a handle to it.
    #[inline]
    pub(crate) fn with_prototype<T>(&self, look: impl FnOnce(Option<&Object>) -> T) -> T {
        look(self.0.storage.borrow().prototype.as_ref())
    }
}

/// The elements.
impl Object {
    #[inline]
    pub(crate) fn has_no_elements(&self) -> bool {
        self.0.storage.borrow().elements.is_empty()
    }

    pub(crate) fn has_sparse_elements(&self) -> bool {
        self.0.storage.borrow().elements.is_sparse()
    }

    pub(crate) fn element_count(&self) -> usize {
        self.0.storage.borrow().elements.indices().count()
    }

    /// The lowest indices in use, up to `most` of them.
    pub(crate) fn element_indices(&self, most: usize) -> Vec<u32> {
        self.0.storage.borrow().elements.indices().take(most).collect()
    }

    /// The part of `indices`, which must not be empty, outside which they have no element.
    pub(crate) fn occupied_part(&self, indices: Range<u32>) -> Option<Range<u32>> {
        self.0.storage.borrow().elements.occupied_part(indices)
    }

    /// Deletes from the end down to `length`, as far as the elements are configurable, and gives back their room.
    pub(crate) fn truncate_elements(&self, length: u32) {
        self.0.storage.borrow_mut().elements.truncate(length);
    }

    /// How many elements and holes are stored densely.
    pub(crate) fn dense_len(&self) -> usize {
        self.0.storage.borrow().elements.dense_len()
    }

    /// The element at `index`, if it is a plain value that is stored densely.
    #[inline(always)]
    pub(crate) fn dense_element(&self, index: usize) -> Option<Value> {
        Some(self.0.storage.borrow().elements.dense_value(index)?.clone())
    }

    /// Replaces an element, if [`Self::dense_element`] would give one.
    #[inline(always)]
    pub(crate) fn overwrite_dense_element(&self, index: usize, value: &Value) -> Option<()> {
        self.0.storage.borrow_mut().elements.dense_value_mut(index).map(|element| element.set(value.clone()))
    }

    /// Lends the dense elements, with `None` for a hole, if there are any.
    #[inline]
    pub(crate) fn read_dense<T>(&self, read: impl FnOnce(&VecDeque<Option<Value>>) -> T) -> Option<T> {
        self.0.storage.borrow().elements.dense().map(read)
    }

    /// Lets `edit` rearrange the elements, with `None` for a hole, unless they are sparse. It leaves the length alone.
    #[inline]
    pub(crate) fn edit_dense<T>(&self, edit: impl FnOnce(&mut VecDeque<Option<Value>>) -> T) -> Option<T> {
        self.0.storage.borrow_mut().elements.edit_dense(edit)
    }
}
