//! What the optimizer keeps in an agent, a built-in, a module and a piece of code. The model only carries these.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use super::caches::{GlobalSite, LiteralSite, PrivateSite, PropertySite, SharedCache};
use super::profiling::Profiler;
use super::shortcuts::bare_calls::Guard;
use super::shortcuts::leaves::Leaf;
use super::shortcuts::modules::StarIndex;
use crate::model::objects::shape::Shape;

#[derive(Default)]
pub(crate) struct AgentNotes {
    pub(super) shared_cache: SharedCache,
    pub(crate) profiler: Option<Box<Profiler>>,
}

#[derive(Default)]
pub(crate) struct BuiltinNotes {
    /// Both are looked up when it is first called.
    pub(super) leaf: OnceCell<Option<Leaf>>,
    pub(super) guard: OnceCell<Option<Guard>>,
}

#[derive(Default)]
pub(crate) struct ModuleNotes {
    pub(super) star_index: OnceCell<StarIndex>,
}

/// What each call reads comes first.
#[derive(Default)]
#[repr(C)]
pub(crate) struct CodeNotes {
    /// Whether it is the optimized code of a function that may be called without `new`.
    pub(super) is_callable_in_loop: bool,
    /// How many properties the objects that it constructs have come to have.
    pub(super) instance_size: Cell<u8>,
    /// How many times it has been called.
    pub(crate) calls: Cell<u64>,
    pub(super) entry_record: EntryRecord,
    /// One for each of the code's own `properties`, from its first run on. Most of a large program never runs.
    pub(crate) properties: OnceCell<Box<[PropertySite]>>,
    /// One for each of the code's own `privates`.
    pub(crate) privates: Box<[PrivateSite]>,
    pub(crate) globals: Vec<GlobalSite>,
    pub(super) layouts: Vec<Rc<Shape>>,
    pub(crate) literals: Vec<LiteralSite>,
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
