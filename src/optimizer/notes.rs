//! What the optimizer keeps in an agent and in a piece of code. The model only carries these.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::caches::{GlobalSite, PrivateSite, PropertySite, SharedCache};
use super::profiling::Profiler;
use crate::model::objects::Epoch;
use crate::model::objects::shape::Shape;

#[derive(Default)]
pub(crate) struct AgentNotes {
    epoch: RefCell<Epoch>,
    pub(super) shared_cache: SharedCache,
    pub(crate) profiler: Option<Box<Profiler>>,
}

impl AgentNotes {
    /// The epoch that lasts now.
    pub(super) fn epoch(&self) -> Epoch {
        if !self.epoch.borrow().lasts() {
            self.epoch.take();
        }
        self.epoch.borrow().clone()
    }
}

#[derive(Default)]
pub(crate) struct CodeNotes {
    /// One for each of the code's own `properties`.
    pub(crate) properties: Box<[PropertySite]>,
    /// One for each of the code's own `privates`.
    pub(crate) privates: Box<[PrivateSite]>,
    pub(crate) globals: Vec<GlobalSite>,
    pub(super) layouts: Vec<Rc<Shape>>,
    pub(super) entry_record: EntryRecord,
    /// How many properties the objects that it constructs have come to have.
    pub(super) instance_size: Cell<u8>,
    /// How many times it has been called.
    pub(crate) calls: Cell<u64>,
}

/// Which Function Environment Record a call makes.
#[derive(Default)]
pub(crate) enum EntryRecord {
    /// None, since nothing could tell.
    #[default]
    Omitted,
    /// One that already has these bindings.
    Prepared(Rc<Shape>),
}
