//! The list of every node alive on this thread, and the queue that keeps drops shallow.

use std::cell::{Cell, RefCell};
use std::rc::Weak;

use super::handle::{AnyGc, Managed};

/// How deeply drops may nest before children are queued instead.
const MAX_DROP_DEPTH: u32 = 48;
const NO_VACANCY: u32 = u32::MAX;

pub(super) enum Entry {
    Live(Weak<dyn Managed>),
    Vacant { next: u32 },
}

pub(super) struct Registry {
    pub(super) entries: Vec<Entry>,
    first_vacant: u32,
}

thread_local! {
    pub(super) static REGISTRY: RefCell<Registry> =
        const { RefCell::new(Registry { entries: Vec::new(), first_vacant: NO_VACANCY }) };
    static DEFERRED: RefCell<Vec<AnyGc>> = const { RefCell::new(Vec::new()) };
    static HAS_DEFERRED: Cell<bool> = const { Cell::new(false) };
    static DROP_DEPTH: Cell<u32> = const { Cell::new(0) };
}

#[inline]
pub(super) fn register(node: Weak<dyn Managed>) -> u32 {
    REGISTRY.with_borrow_mut(|registry| {
        let index = registry.first_vacant;
        if let Some(entry) = registry.entries.get_mut(index as usize)
            && let Entry::Vacant { next } = *entry
        {
            *entry = Entry::Live(node);
            registry.first_vacant = next;
            return index;
        }
        registry.entries.push(Entry::Live(node));
        registry.entries.len() as u32 - 1
    })
}

#[inline]
pub(super) fn unregister(index: u32) {
    // The registry is gone only while the thread is ending.
    let _ = REGISTRY.try_with(|registry| {
        let registry = &mut *registry.borrow_mut();
        registry.entries[index as usize] = Entry::Vacant { next: registry.first_vacant };
        registry.first_vacant = index;
    });
}

/// Notes that a node's drop begins, and answers whether its children must be deferred.
#[inline]
pub(super) fn enter_drop() -> bool {
    DROP_DEPTH.replace(DROP_DEPTH.get() + 1) >= MAX_DROP_DEPTH
}

pub(super) fn defer(child: AnyGc) {
    HAS_DEFERRED.set(true);
    let _ = DEFERRED.try_with(|queue| queue.borrow_mut().push(child));
}

/// The last field of a node, so that its drop marks the end of the node's.
pub(super) struct LeaveDrop;

impl Drop for LeaveDrop {
    #[inline]
    fn drop(&mut self) {
        if HAS_DEFERRED.get() && DROP_DEPTH.get() == 1 {
            drop_deferred();
        }
        DROP_DEPTH.set(DROP_DEPTH.get() - 1);
    }
}

#[cold]
fn drop_deferred() {
    while let Ok(Some(node)) = DEFERRED.try_with(|queue| queue.borrow_mut().pop()) {
        drop(node);
    }
    HAS_DEFERRED.set(false);
}
