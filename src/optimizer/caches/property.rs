//! The cache of a named property.

use std::cell::{Cell, RefCell};

use super::entry::{self, Entry, Remembered};
use crate::model::bytecode::{Code, PropertyIndex};
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::objects::shape::Shape;
use crate::model::types::{PropertyKey, Value, key};
use crate::optimizer::shortcuts::properties;

/// How many shapes one site remembers.
const MAX_ENTRIES: usize = 4;

/// One place in the code that reads, assigns to or defines a named property.
#[derive(Default)]
pub(crate) struct PropertySite {
    pub(crate) is_length: bool,
    /// A copy of the first entry for an own property, which is then found without following a pointer.
    own_shape: Cell<*const Shape>,
    own_slot: Cell<u32>,
    entries: RefCell<Vec<Entry>>,
    /// Counts misses once the site is full, so that a site with many shapes seldom pays for a refill.
    overflows: Cell<u32>,
}

impl PropertySite {
    pub(crate) fn of(code: &Code, property: PropertyIndex) -> &PropertySite {
        &PropertySite::all_of(code)[property.0 as usize]
    }

    #[inline(always)]
    pub(crate) fn all_of(code: &Code) -> &[PropertySite] {
        #[cold]
        fn make_all(code: &Code) -> &[PropertySite] {
            code.charge.add(code.properties.len() * size_of::<PropertySite>());
            let site = |key| PropertySite { is_length: key == key!("length"), ..PropertySite::default() };
            code.notes.properties.get_or_init(|| code.properties.iter().map(site).collect())
        }
        match code.notes.properties.get() {
            Some(sites) => sites,
            None => make_all(code),
        }
    }

    /// The value, if the object is like the first that had the property as its own.
    #[inline(always)]
    pub(crate) fn read_own(&self, object: &Object) -> Option<Value> {
        object.value_in_slot_of(self.own_shape.get(), self.own_slot.get() as usize)
    }

    #[inline(always)]
    pub(crate) fn write_own(&self, object: &Object, value: &Value) -> Option<()> {
        (object.shape_address() == self.own_shape.get()).then_some(())?;
        object.overwrite_slot(self.own_slot.get() as usize, value)
    }

    #[inline(always)]
    fn with_entry<T>(&self, object: &Object, work: impl FnOnce(&Entry) -> Option<T>) -> Option<T> {
        let (shape, entries) = (object.shape_address(), self.entries.borrow());
        work(entries.iter().find(|entry| entry.is_for(shape))?)
    }

    /// The value of the data property, on a hit.
    #[inline(always)]
    pub(crate) fn read(&self, object: &Object) -> Option<Value> {
        self.with_entry(
            object,
            #[inline(always)]
            |entry| entry.read(object),
        )
    }

    /// Stores the value, on a hit.
    #[inline(always)]
    pub(crate) fn write(&self, object: &Object, value: &Value) -> Option<()> {
        self.with_entry(
            object,
            #[inline(always)]
            |entry| entry.write(object, value),
        )
    }

    /// The getter of the accessor property, on a hit.
    pub(crate) fn getter(&self, object: &Object) -> Option<Object> {
        self.with_entry(object, |entry| entry.accessor(object, |it| it.get.clone()))
    }

    /// The setter of the inherited accessor property, on a hit.
    pub(crate) fn setter(&self, object: &Object) -> Option<Object> {
        self.with_entry(object, |entry| entry.accessor(object, |it| it.set.clone()))
    }

    /// The value of the data property, for when [`Self::read`] has missed.
    #[inline]
    pub(crate) fn read_anew(&self, agent: &Agent, object: &Object, key: &PropertyKey) -> Option<Value> {
        if self.knows(object) {
            return None;
        }
        match self.learn(object, || entry::for_read(object, key)) {
            Some(()) => self.read(object),
            None => agent.optimizer.shared_cache.read(object, key),
        }
    }

    /// Assigns, for when [`Self::write`] has missed.
    pub(crate) fn write_anew(&self, object: &Object, key: &PropertyKey, value: &Value) -> Option<()> {
        if self.knows(object) {
            return None;
        }
        self.learn(object, || entry::for_assignment(object, key));
        properties::assign(object, key, value)
    }

    #[inline]
    fn knows(&self, object: &Object) -> bool {
        self.with_entry(object, |entry| Some(entry.is_current())) == Some(true)
    }

    /// Replaces what it remembers for objects like this one.
    #[inline]
    pub(super) fn learn(&self, object: &Object, find: impl FnOnce() -> Option<Entry>) -> Option<()> {
        const MISSES_PER_REFILL: u32 = 256;
        if self.entries.borrow().len() == MAX_ENTRIES {
            self.overflows.set(self.overflows.get().wrapping_add(1));
            if self.overflows.get() > MAX_ENTRIES as u32 && !self.overflows.get().is_multiple_of(MISSES_PER_REFILL) {
                return None;
            }
        }
        find().map(|entry| self.remember(object, entry))
    }

    #[inline(never)]
    fn remember(&self, object: &Object, entry: Entry) {
        let mut entries = self.entries.borrow_mut();
        entries.retain(|entry| !entry.is_for(object.shape_address()));
        if entries.len() == MAX_ENTRIES {
            entries.remove(0);
        }
        entries.reserve_exact(1);
        entries.push(entry);
        let (shape, slot) = entries.iter().find_map(Entry::as_own).unwrap_or_default();
        self.own_shape.set(shape);
        self.own_slot.set(slot);
    }

    /// What each entry remembers, in words, and how often there was no room for another.
    pub(crate) fn describe(&self) -> (Vec<Remembered>, u32) {
        (self.entries.borrow().iter().map(Entry::describe).collect(), self.overflows.get())
    }
}
