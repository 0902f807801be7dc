//! The fuel that the running agent may burn before it looks at its limits again.
//!
//! It is per thread so that a long string can charge for the work on it with no agent at hand. An agent puts its
//! own fuel here for each of its turns.

use std::cell::Cell;

/// How many bytes can be copied or compared for one unit.
const BYTES_PER_UNIT: usize = 256;

thread_local! {
    static LEFT: Cell<i64> = const { Cell::new(0) };
}

/// Takes `units`, and answers whether that has overdrawn the fuel.
#[inline(always)]
pub(crate) fn spend(units: u32) -> bool {
    LEFT.set(LEFT.get() - i64::from(units));
    LEFT.get() < 0
}

/// Pays for one pass over this many bytes. The next burn notices if that has overdrawn the fuel.
#[inline]
pub(crate) fn spend_on_bytes(bytes: usize) {
    spend((bytes / BYTES_PER_UNIT) as u32);
}

/// Pays for following link number `index` of a chain. A short chain is free.
#[inline]
pub(crate) fn spend_on_link(index: usize) {
    const LINKS_PER_UNIT: usize = 16;
    if index % LINKS_PER_UNIT == LINKS_PER_UNIT - 1 {
        spend(1);
    }
}

pub(crate) fn left() -> i64 {
    LEFT.get()
}

pub(crate) fn set(units: i64) {
    LEFT.set(units);
}
