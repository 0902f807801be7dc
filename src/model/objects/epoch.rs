//! How whoever remembers a lookup learns that a prototype on its way has changed.

use std::cell::Cell;
use std::rc::Rc;

/// A stretch of time in which no prototype that is relied on gains, loses or reconfigures a key, or inherits from
/// something else. An agent starts the next one when it needs it.
#[derive(Clone, Default)]
pub(crate) struct Epoch {
    has_ended: Rc<Cell<bool>>,
}

impl Epoch {
    #[inline(always)]
    pub(crate) fn lasts(&self) -> bool {
        !self.has_ended.get()
    }

    pub(super) fn end(&self) {
        self.has_ended.set(true);
    }

    pub(super) fn is(&self, other: &Epoch) -> bool {
        Rc::ptr_eq(&self.has_ended, &other.has_ended)
    }
}
