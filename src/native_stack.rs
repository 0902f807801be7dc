//! Keeps recursion in Rust from overflowing the thread's stack.

const RED_ZONE: usize = 192 * 1024;
const SEGMENT: usize = 2 * 1024 * 1024;

/// Runs `work`, on a fresh stack segment if this one is nearly full. The caller bounds the depth.
#[inline]
pub(crate) fn with_room<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(RED_ZONE, SEGMENT, work)
}
