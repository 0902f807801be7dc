//! The agent: one thread of ECMAScript evaluation.

use std::any::{Any, TypeId};
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::meter::Meter;
use super::{HostHooks, Hosted, Intrinsic, Limits, Realm, Stack};
use crate::ground::heap;
use crate::model::door::AgentNotes;
use crate::model::events::{Event, Ids, Observation};
use crate::model::objects::Object;
use crate::model::objects::shape::{RootShapes, Shape, forget_orphan_shapes};

/// Runs ECMAScript code. It owns the execution context stack, and at least one realm.
///
/// <https://tc39.es/ecma262/#sec-agents>
pub struct Agent {
    pub(crate) stack: Stack,
    pub(crate) meter: Meter,
    pub(crate) observation: Observation,
    pub(crate) ids: Ids,
    /// How many prototypes are in the middle of a method that an heir has passed on to them.
    pub(crate) prototypes_asked: u32,
    /// What the optimizer keeps here. It stays empty in a literal run.
    pub(crate) optimizer: AgentNotes,
    pub(crate) host: Rc<<Agent as Hosted>::Host>,
    mode: Mode,
    /// The current realm while the stack is empty.
    first_realm: OnceCell<Realm>,
    has_other_realms: Cell<bool>,
    layouts: RootShapes,
    records: RefCell<FxHashMap<TypeId, Rc<dyn Any>>>,
    /// Last, so that it runs once everything above is gone.
    _collect_on_drop: CollectOnDrop,
}

/// How closely a run follows the specification's steps. Only the text of `error.stack` can tell the two apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Every record and context exists, and every name is found by HasBinding along the chain.
    Literal,
    /// Bindings live in registers where they can, and lookups are cached.
    #[default]
    Optimized,
}

struct CollectOnDrop;

impl Drop for CollectOnDrop {
    fn drop(&mut self) {
        heap::collect_cycles();
        forget_orphan_shapes();
    }
}

impl Agent {
    /// An agent with no realm yet. Create one before anything else.
    pub(crate) fn with_host(
        host: Rc<<Agent as Hosted>::Host>,
        mode: Mode,
        limits: Limits,
        observation: Observation,
    ) -> Agent {
        Agent {
            stack: Stack::default(),
            meter: Meter::new(limits),
            ids: Ids::default(),
            prototypes_asked: 0,
            optimizer: AgentNotes::default(),
            host,
            mode: if observation.needs_literal_run() { Mode::Literal } else { mode },
            observation,
            first_realm: OnceCell::new(),
            has_other_realms: Cell::new(false),
            layouts: RootShapes::default(),
            records: RefCell::default(),
            _collect_on_drop: CollectOnDrop,
        }
    }

    /// Whether this agent's runs are literal.
    #[inline]
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The current realm: the running context's or, between runs, the agent's first.
    #[inline]
    pub fn realm(&self) -> &Realm {
        match self.running_context().filter(|_| self.has_other_realms.get()) {
            Some(context) => context.realm(),
            None => self.first_realm.get().expect("an agent is handed out only once it has a realm"),
        }
    }

    pub(super) fn note_realm(&self, realm: &Realm) {
        self.has_other_realms.set(self.first_realm.set(realm.clone()).is_err());
    }

    #[inline]
    pub(crate) fn intrinsic(&self, intrinsic: &'static Intrinsic) -> Object {
        self.realm().intrinsic(intrinsic)
    }

    pub(crate) fn hooks(&self) -> &dyn HostHooks {
        &*self.host
    }

    /// The hooks, for one that needs the agent itself.
    pub(crate) fn shared_hooks(&self) -> Rc<dyn HostHooks> {
        self.host.clone()
    }

    /// A part of the Agent Record that one feature keeps to itself, such as the registry of symbols.
    pub(crate) fn record<T: Any + Default>(&self) -> Rc<T> {
        let mut records = self.records.borrow_mut();
        let record: Rc<dyn Any> = records.entry(TypeId::of::<T>()).or_insert_with(|| Rc::new(T::default())).clone();
        record.downcast().unwrap_or_default()
    }

    /// Tells the observer, if there is one. Otherwise the event is never built.
    #[inline(always)]
    pub(crate) fn emit<'a>(&self, event: impl FnOnce() -> Event<'a>) {
        if self.observation.is_observed() {
            std::hint::cold_path();
            // Building it here keeps what it captures out of memory on the other path.
            self.observation.deliver(self, event());
        }
    }

    /// How many events there have been.
    pub fn step(&self) -> u64 {
        self.observation.steps()
    }

    /// The layout of a record that has no bindings yet.
    pub(crate) fn empty_layout(&self) -> Rc<Shape> {
        self.layouts.for_class(TypeId::of::<()>())
    }

    /// The realm that the agent was made with.
    pub(crate) fn first_realm(&self) -> Option<&Realm> {
        self.first_realm.get()
    }
}
