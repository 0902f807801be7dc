//! A tally of the work done on long values, which no agent has been billed for yet.
//!
//! Comparing, hashing or flattening a string takes no agent and cannot fail, so it is only noted here. The agent
//! that is running turns the tally into fuel.

use std::cell::Cell;

/// How many bytes can be copied or compared for one unit.
pub(crate) const BYTES_PER_UNIT: usize = 256;

thread_local! {
    static UNBILLED: Cell<u64> = const { Cell::new(0) };
}

/// Notes one pass over this many bytes.
#[inline]
pub(crate) fn note_pass(bytes: usize) {
    UNBILLED.set(UNBILLED.get() + (bytes / BYTES_PER_UNIT) as u64);
}

/// The units that have been noted since the last [`replace`].
#[inline(always)]
pub(crate) fn unbilled() -> u64 {
    UNBILLED.get()
}

/// Sets the tally, and gives what it was.
pub(crate) fn replace(units: u64) -> u64 {
    UNBILLED.replace(units)
}
