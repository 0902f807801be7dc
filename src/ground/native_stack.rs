//! Keeps recursion in Rust from overflowing the thread's stack.

use std::any::Any;
use std::cell::{Cell, RefCell};

const RED_ZONE: usize = 192 * 1024;
const SEGMENT: usize = 2 * 1024 * 1024;

/// Runs `work`, on a fresh stack segment if this one is nearly full. The caller bounds the depth.
#[inline]
pub(crate) fn with_room<T>(work: impl FnOnce() -> T) -> T {
    // In WebAssembly a segment has no guard page, and the host's own stack fills first anyway.
    if cfg!(target_family = "wasm") { work() } else { stacker::maybe_grow(RED_ZONE, SEGMENT, work) }
}

/// Drops one part of a tree. Parts that lie too deep wait for the outermost drop to return.
#[inline]
pub(crate) fn drop_shallowly(part: impl Any) {
    const MAX_DEPTH: u32 = 64;
    thread_local! {
        static DEPTH: Cell<u32> = const { Cell::new(0) };
        static WAITING: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
    }
    let depth = DEPTH.get();
    if depth >= MAX_DEPTH {
        // The list is gone only while the thread is ending.
        let _ = WAITING.try_with(|waiting| waiting.borrow_mut().push(Box::new(part)));
        return;
    }
    DEPTH.set(depth + 1);
    drop(part);
    while depth == 0 && WAITING.try_with(|waiting| waiting.borrow_mut().pop()).is_ok_and(|part| part.is_some()) {}
    DEPTH.set(depth);
}
