//! A shape with its slots: the named properties of an object, or the bindings of a record.

use std::rc::Rc;

use super::shape::{Entry, Shape};
use crate::ground::heap::{Trace, Tracer, bytes, work};
use crate::model::types::PropertyKey;

pub(crate) struct Table<S> {
    shape: Rc<Shape>,
    /// One for each key of the shape, and then spare ones, which hold the default.
    slots: Box<[S]>,
}

impl<S: Default> Table<S> {
    /// There must be a slot for each key of the shape.
    #[inline]
    pub(crate) fn new(shape: Rc<Shape>, slots: Box<[S]>) -> Self {
        bytes::charge(size_of_val(&*slots));
        Table { shape, slots }
    }

    /// With this many slots, which all hold the default.
    #[inline]
    pub(crate) fn with_room(shape: Rc<Shape>, room: usize) -> Self {
        Table::new(shape, (0..room).map(|_| S::default()).collect())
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
    pub(crate) fn add(&mut self, key: &PropertyKey, bits: u8, contents: S) {
        let slot = self.shape.slot_count();
        self.grow_into(self.shape.adding(key, bits), slot, contents);
    }

    /// Fills the next slot, when the shape that this leads to is already known.
    #[inline(always)]
    pub(crate) fn grow_into(&mut self, shape: Rc<Shape>, slot: usize, contents: S) {
        self.shape = shape;
        if slot == self.slots.len() {
            self.make_room();
        }
        // A spare slot holds nothing to drop.
        std::mem::forget(std::mem::replace(&mut self.slots[slot], contents));
    }

    #[inline(never)]
    fn make_room(&mut self) {
        let mut slots = std::mem::take(&mut self.slots).into_vec();
        let more = (1 + self.shape.keys_likely_to_follow()).max(slots.len() / 2);
        slots.reserve_exact(more);
        slots.resize_with(slots.len() + more, S::default);
        bytes::charge(more * size_of::<S>());
        self.slots = slots.into();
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
        let mut old = std::mem::replace(self, Table::with_room(root, 0));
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
        bytes::refund(size_of_val(&*self.slots));
    }
}

impl<S: Trace> Trace for Table<S> {
    fn trace(&self, tracer: &mut Tracer) {
        self.slots.trace(tracer);
    }
}
