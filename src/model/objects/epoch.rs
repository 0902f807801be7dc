//! How whoever remembers a lookup learns that a prototype on its way has changed.

use std::cell::Cell;
use std::rc::{Rc, Weak};

/// A stretch of time in which no object in one chain of prototypes gains, loses or reconfigures a key, or inherits
/// from something else.
#[derive(Clone, Default)]
pub(crate) struct Epoch {
    has_ended: Rc<Cell<bool>>,
}

impl Epoch {
    /// It watches no more of a chain than this. One can be made any length, and a cache has no fuel to pay with.
    pub(crate) const MAX_ANCESTORS: usize = 64;

    #[inline(always)]
    pub(crate) fn lasts(&self) -> bool {
        !self.has_ended.get()
    }
}

/// The epochs of the chains that one prototype is part of.
#[derive(Default)]
pub(super) struct Epochs(Vec<Weak<Cell<bool>>>);

impl Epochs {
    pub(super) fn add(&mut self, epoch: &Epoch) {
        if self.0.len() == self.0.capacity() {
            self.0.retain(|has_ended| has_ended.upgrade().is_some_and(|it| !it.get()));
            self.0.reserve(self.0.len());
        }
        self.0.push(Rc::downgrade(&epoch.has_ended));
    }

    pub(super) fn end(self) {
        self.0.iter().filter_map(Weak::upgrade).for_each(|has_ended| has_ended.set(true));
    }
}
