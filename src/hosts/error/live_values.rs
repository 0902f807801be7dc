//! Thrown values, which stay on their thread while the errors that stand for them travel.

use std::cell::RefCell;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, ThreadId};

use crate::ground::heap;
use crate::model::types::Thrown;

thread_local! {
    static TABLE: Table = Table::new();
}

struct Table {
    thread: ThreadId,
    slots: RefCell<Slots>,
    /// The slots whose tickets were dropped on other threads.
    released: Receiver<usize>,
    releases: Sender<usize>,
}

#[derive(Default)]
struct Slots {
    values: Vec<Option<Thrown>>,
    vacant: Vec<usize>,
}

impl Table {
    fn new() -> Self {
        let (releases, released) = channel();
        Table { thread: thread::current().id(), slots: RefCell::default(), released, releases }
    }

    fn free(&self, slot: usize) {
        let mut slots = self.slots.borrow_mut();
        let value = slots.values[slot].take();
        slots.vacant.push(slot);
        // The value may be a native function that holds another error.
        drop(slots);
        drop(value);
    }
}

/// An error object is in a cycle with its realm, and no agent is left to collect that when the thread ends.
impl Drop for Table {
    fn drop(&mut self) {
        if !self.slots.take().values.is_empty() {
            heap::collect_cycles();
        }
    }
}

/// Frees the values whose errors have been dropped on other threads.
pub(in crate::hosts) fn free_released() {
    let _ = TABLE.try_with(|table| table.released.try_iter().for_each(|slot| table.free(slot)));
}

/// Keeps a value alive, and gets it back on the thread that it belongs to.
pub(super) struct Ticket {
    thread: ThreadId,
    slot: usize,
    releases: Sender<usize>,
}

impl Ticket {
    /// There is none while the thread is ending.
    pub(super) fn keep(thrown: Thrown) -> Option<Ticket> {
        free_released();
        let keep = |table: &Table| {
            let Slots { values, vacant } = &mut *table.slots.borrow_mut();
            let slot = vacant.pop().unwrap_or_else(|| {
                values.push(None);
                values.len() - 1
            });
            values[slot] = Some(thrown);
            Ticket { thread: table.thread, slot, releases: table.releases.clone() }
        };
        TABLE.try_with(keep).ok()
    }

    pub(super) fn redeem(&self) -> Option<Thrown> {
        self.at_home(|table| table.slots.borrow().values[self.slot].clone())?
    }

    fn at_home<T>(&self, work: impl FnOnce(&Table) -> T) -> Option<T> {
        TABLE.try_with(|table| (table.thread == self.thread).then(|| work(table))).ok()?
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        if self.at_home(|table| table.free(self.slot)).is_none() {
            // If nothing listens, the thread has ended and freed the value itself.
            let _ = self.releases.send(self.slot);
        }
    }
}
