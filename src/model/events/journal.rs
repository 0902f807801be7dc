//! Tells a timeline which parts of the heap may have changed since the last event.
//!
//! Only a value that some timeline has copied is reported, so a run that nobody records pays for one test of a flag.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::{Rc, Weak};

use crate::ground::heap::{Gc, Trace};
use crate::model::objects::Object;
use crate::model::types::{PropertyKey, Value};

/// What is about to change.
#[derive(Clone)]
pub(crate) enum Touch {
    /// Internal slots, now or for as long as the running context holds them.
    Slots,
    /// A property that is not an element.
    Property(PropertyKey),
    /// The elements from `start`, apart from the last `kept`.
    Elements { start: u64, kept: usize },
}

/// The reports that one timeline has not read yet.
#[derive(Default)]
pub(crate) struct Reports {
    /// Each with the heap index of the value.
    pub(crate) touches: Vec<(u32, Touch)>,
    /// The keys that were added to or removed from any keyed collection.
    pub(crate) entries: Vec<Value>,
}

impl Reports {
    /// A built-in can change millions of elements between two events, so a touch joins a recent one if it can.
    fn add(&mut self, value: u32, touch: Touch) {
        const RECENT: usize = 4;
        for (_, earlier) in self.touches.iter_mut().rev().take(RECENT).filter(|(it, _)| *it == value) {
            match (earlier, &touch) {
                (Touch::Slots, Touch::Slots) => return,
                (Touch::Property(earlier), Touch::Property(key)) if earlier == key => return,
                // The order of properties follows the order of their touches.
                (Touch::Property(_), Touch::Property(_)) => break,
                (Touch::Elements { start, kept }, Touch::Elements { start: its_start, kept: its_kept }) => {
                    (*start, *kept) = ((*start).min(*its_start), (*kept).min(*its_kept));
                    return;
                }
                _ => {}
            }
        }
        self.touches.push((value, touch));
    }
}

thread_local! {
    static JOURNALS: RefCell<Vec<Weak<RefCell<Reports>>>> = const { RefCell::new(Vec::new()) };
    static IS_ANY_OPEN: Cell<bool> = const { Cell::new(false) };
}

/// Gathers reports for as long as it lives.
pub(crate) struct Journal(Rc<RefCell<Reports>>);

impl Journal {
    pub(crate) fn open() -> Journal {
        let reports = Rc::default();
        JOURNALS.with_borrow_mut(|journals| journals.push(Rc::downgrade(&reports)));
        IS_ANY_OPEN.set(true);
        Journal(reports)
    }

    pub(crate) fn take(&self) -> Reports {
        self.0.take()
    }
}

#[cold]
#[inline(never)]
fn report(add: impl Fn(&mut Reports)) {
    JOURNALS.with_borrow_mut(|journals| {
        journals.retain(|journal| journal.upgrade().inspect(|reports| add(&mut reports.borrow_mut())).is_some());
        IS_ANY_OPEN.set(!journals.is_empty());
    });
}

#[inline(always)]
pub(crate) fn touch<T: Trace>(value: &Gc<T>, touch: impl Fn() -> Touch) {
    if value.is_recorded() {
        report(|reports| reports.add(value.index(), touch()));
    }
}

#[inline(always)]
pub(crate) fn touch_entry(key: impl Fn() -> Value) {
    if IS_ANY_OPEN.get() {
        report(|reports| reports.entries.push(key()));
    }
}

/// Each of these is called before the change.
impl Object {
    #[inline(always)]
    pub(crate) fn touch_slots(&self) {
        touch(&self.0, || Touch::Slots);
    }

    #[inline(always)]
    pub(crate) fn touch_property(&self, key: &PropertyKey) {
        touch(&self.0, || match key {
            PropertyKey::Index(index) if !self.has_sparse_elements() => {
                self.replacing(u64::from(*index)..u64::from(*index) + 1)
            }
            _ => Touch::Property(key.clone()),
        });
    }

    /// The elements after `replaced` may move, but keep their order.
    #[inline(always)]
    pub(crate) fn touch_elements(&self, replaced: Range<u64>) {
        touch(&self.0, || self.replacing(replaced.clone()));
    }

    fn replacing(&self, replaced: Range<u64>) -> Touch {
        let stored = self.dense_len() as u64;
        Touch::Elements {
            start: replaced.start,
            kept: stored.saturating_sub(replaced.end.max(replaced.start)) as usize,
        }
    }
}
