//! The cache of a named property.

use std::cell::{Cell, RefCell};

use super::entry::{self, Entry, Remembered};
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::types::{Completion, PropertyKey, Value, key};

/// How many shapes one site remembers.
const MAX_ENTRIES: usize = 4;

/// One place in the code that reads, assigns to or defines a named property.
#[derive(Default)]
pub(crate) struct PropertySite {
    pub(crate) is_length: bool,
    entries: RefCell<Vec<Entry>>,
    /// Counts misses once the site is full, so that a site with many shapes seldom pays for a refill.
    overflows: Cell<u32>,
}

impl PropertySite {
    pub(crate) fn new(key: &PropertyKey) -> Self {
        PropertySite { is_length: key == key!("length"), ..PropertySite::default() }
    }

    /// The value of the data property, on a hit.
    #[inline(always)]
    pub(crate) fn read(&self, object: &Object) -> Option<Value> {
        let shape = object.shape_address();
        self.entries.borrow().iter().find(|entry| entry.is_for(shape))?.read(object)
    }

    /// Stores the value, on a hit.
    #[inline(always)]
    pub(crate) fn write(&self, object: &Object, value: &Value) -> Option<()> {
        let shape = object.shape_address();
        self.entries.borrow().iter().find(|entry| entry.is_for(shape))?.write(object, value)
    }

    /// Get, for when [`Self::read`] has missed.
    pub(super) fn get(
        &self,
        agent: &mut Agent,
        object: &Object,
        key: &PropertyKey,
        receiver: &Value,
    ) -> Completion<Value> {
        let shape = object.shape_address();
        let getter = self.entries.borrow().iter().find(|entry| entry.is_for(shape)).and_then(|it| it.getter(object));
        if let Some(getter) = getter {
            return getter.call(agent, receiver, &[]);
        }
        self.learn(object, || entry::for_read(agent, object, key));
        object.get(agent, key, receiver)
    }

    /// Replaces what it remembers for objects like this one.
    pub(super) fn learn(&self, object: &Object, find: impl FnOnce() -> Option<Entry>) -> Option<()> {
        let mut entries = self.entries.borrow_mut();
        if entries.len() == MAX_ENTRIES {
            self.overflows.set(self.overflows.get().saturating_add(1));
            if self.overflows.get() > MAX_ENTRIES as u32 && !self.overflows.get().is_multiple_of(64) {
                return None;
            }
        }
        entries.retain(|entry| !entry.is_for(object.shape_address()));
        if entries.len() == MAX_ENTRIES {
            entries.remove(0);
        }
        let entry = find()?;
        entries.reserve_exact(1);
        entries.push(entry);
        Some(())
    }

    /// What each entry remembers, in words, and how often there was no room for another.
    pub(crate) fn describe(&self) -> (Vec<Remembered>, u32) {
        (self.entries.borrow().iter().map(Entry::describe).collect(), self.overflows.get())
    }
}
