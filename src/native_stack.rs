//! Keeps recursion in Rust from overflowing the thread's stack.

const RED_ZONE: usize = 192 * 1024;
const SEGMENT: usize = 2 * 1024 * 1024;

/// Runs `work`, on a fresh stack segment if this one is nearly full. The caller bounds the depth.
#[inline]
pub(crate) fn with_room<T>(work: impl FnOnce() -> T) -> T {
    // In WebAssembly a segment has no guard page, and the host's own stack fills first anyway.
    if cfg!(target_family = "wasm") { work() } else { stacker::maybe_grow(RED_ZONE, SEGMENT, work) }
}
