//! A shape with its slots: the named properties of an object, or the bindings of a record.

use std::rc::Rc;

use super::shape::{Entry, Shape};
use crate::ground::heap::{Trace, Tracer, bytes, work};
use crate::model::types::PropertyKey;

pub(crate) struct Table<S> {
    shape: Rc<Shape>,
    slots: Vec<S>,
}

impl<S: Default> Table<S> {
    /// There must be one slot for each key of the shape.
    #[inline]
    pub(crate) fn new(shape: Rc<Shape>, slots: Vec<S>) -> Self {
        bytes::charge(slots.capacity() * size_of::<S>());
        Table { shape, slots }
    }

    #[inline]
    pub(crate) fn shape(&self) -> &Rc<Shape> {
        &self.shape
    }

    #[inline]
    pub(crate) fn slots(&self) -> &[S] {
        &self.slots
    }

    #[inline]
    pub(crate) fn slots_mut(&mut self) -> &mut [S] {
        &mut self.slots
    }

    /// Adds a key that is not there yet.
    #[inline]
    pub(crate) fn add(&mut self, key: &PropertyKey, bits: u8, slot: S) {
        self.grow_into(self.shape.adding(key, bits), slot);
    }

    /// Adds a slot, when the shape that this leads to is already known.
    #[inline]
    pub(crate) fn grow_into(&mut self, shape: Rc<Shape>, slot: S) {
        self.shape = shape;
        let capacity = self.slots.capacity();
        self.slots.push(slot);
        if self.slots.capacity() != capacity {
            bytes::charge((self.slots.capacity() - capacity) * size_of::<S>());
        }
    }

    pub(crate) fn set_bits(&mut self, slot: usize, bits: u8) {
        self.shape = self.shape.changing(slot, Some(bits));
    }

    pub(crate) fn remove(&mut self, slot: usize) {
        self.shape = self.shape.changing(slot, None);
        self.slots[slot] = S::default();
        if self.shape.is_mostly_deleted() {
            self.rebuild_from(Shape::dictionary(std::iter::empty()));
        }
    }

    /// Adds every key again, starting from the empty shape `root`.
    pub(crate) fn rebuild_from(&mut self, root: Rc<Shape>) {
        let mut old = std::mem::replace(self, Table::new(root, Vec::new()));
        work::note_pass(old.slots.len() * size_of::<Entry>());
        for (slot, (key, bits)) in old.shape.entries() {
            self.add(&key, bits, std::mem::take(&mut old.slots[slot]));
        }
    }

    /// Lets go of every value, for an owner that is garbage.
    pub(crate) fn clear(&mut self) {
        self.slots.fill_with(S::default);
    }
}

impl<S> Drop for Table<S> {
    #[inline]
    fn drop(&mut self) {
        bytes::refund(self.slots.capacity() * size_of::<S>());
    }
}

impl<S: Trace> Trace for Table<S> {
    fn trace(&self, tracer: &mut Tracer) {
        self.slots.trace(tracer);
    }
}
