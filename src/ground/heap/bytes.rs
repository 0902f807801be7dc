//! The count of bytes that this thread's agents hold.
//!
//! A destructor cannot be handed an agent, so the count is per thread. An agent books as its own
//! the change from each call into it until that call returns.

use std::cell::Cell;

thread_local! {
    static IN_USE: Cell<usize> = const { Cell::new(0) };
}

#[inline]
pub(crate) fn charge(bytes: usize) {
    IN_USE.set(IN_USE.get().wrapping_add(bytes));
}

#[inline]
pub(crate) fn refund(bytes: usize) {
    IN_USE.set(IN_USE.get().wrapping_sub(bytes));
}

pub(crate) fn in_use() -> usize {
    IN_USE.get()
}

/// Accounts for a buffer that lives beside it, and gives the bytes back when dropped.
#[derive(Debug, Default)]
pub(crate) struct Charge(Cell<usize>);

impl Charge {
    #[inline]
    pub(crate) fn new(bytes: usize) -> Self {
        charge(bytes);
        Self(Cell::new(bytes))
    }

    pub(crate) fn add(&self, bytes: usize) {
        self.set(self.0.get() + bytes);
    }

    /// Records the buffer's new size.
    #[inline]
    pub(crate) fn set(&self, bytes: usize) {
        charge(bytes.wrapping_sub(self.0.replace(bytes)));
    }
}

impl Drop for Charge {
    #[inline]
    fn drop(&mut self) {
        refund(self.0.get());
    }
}
