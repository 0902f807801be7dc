//! The agent: one thread of ECMAScript evaluation.

use std::any::{Any, TypeId};
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::limits::Meter;
use super::{ExecutionContext, HostHooks, Intrinsic, Limits, Realm};
use crate::ground::heap;
use crate::model::events::{Control, Event, Observer};
use crate::model::objects::Object;
use crate::model::objects::shape::{RootShapes, Shape, forget_orphan_shapes};
use crate::model::types::{Halt, Value};
use crate::tools::profile::Profiler;

/// Runs ECMAScript code. It owns the execution context stack, and at least one realm.
///
/// <https://tc39.es/ecma262/#sec-agents>
pub struct Agent {
    pub(crate) stack: Vec<ExecutionContext>,
    /// The registers of the contexts on the stack, each a window from its `base`.
    pub(crate) registers: Vec<Value>,
    pub(crate) meter: Meter,
    pub(crate) host: Rc<dyn HostHooks>,
    pub(crate) profiler: Option<Box<Profiler>>,
    mode: Mode,
    observer: Option<RefCell<Box<dyn Observer>>>,
    steps: Cell<u64>,
    next_ids: Ids,
    /// The current realm while the stack is empty.
    first_realm: OnceCell<Realm>,
    layouts: RootShapes,
    records: RefCell<FxHashMap<TypeId, Rc<dyn Any>>>,
    /// Last, so that it runs once everything above is gone.
    _collect_on_drop: CollectOnDrop,
}

/// How closely a run follows the specification's steps. No program can tell the two apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Every record and context exists, and every name is found by HasBinding along the chain.
    Literal,
    /// Bindings live in registers where they can, and lookups are cached.
    #[default]
    Optimized,
}

#[derive(Default)]
struct Ids {
    object: Cell<u32>,
    environment: Cell<u32>,
    private_environment: Cell<u32>,
    context: Cell<u32>,
    job: Cell<u32>,
}

#[inline]
fn next(counter: &Cell<u32>) -> u32 {
    counter.set(counter.get().wrapping_add(1));
    counter.get()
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
        host: Rc<dyn HostHooks>,
        mode: Mode,
        limits: Limits,
        observer: Option<Box<dyn Observer>>,
    ) -> Agent {
        Agent {
            stack: Vec::new(),
            registers: Vec::new(),
            meter: Meter::new(limits),
            host,
            profiler: None,
            mode: if observer.is_some() { Mode::Literal } else { mode },
            observer: observer.map(RefCell::new),
            steps: Cell::new(0),
            next_ids: Ids::default(),
            first_realm: OnceCell::new(),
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
        match self.stack.last() {
            Some(context) => context.realm(),
            None => self.first_realm.get().expect("an agent is handed out only once it has a realm"),
        }
    }

    pub(super) fn note_realm(&self, realm: &Realm) {
        self.first_realm.get_or_init(|| realm.clone());
    }

    #[inline]
    pub(crate) fn intrinsic(&self, intrinsic: &'static Intrinsic) -> Object {
        self.realm().intrinsic(intrinsic)
    }

    /// A part of the Agent Record that one feature keeps to itself, such as the registry of symbols.
    pub(crate) fn record<T: Any + Default>(&self) -> Rc<T> {
        let mut records = self.records.borrow_mut();
        let record: Rc<dyn Any> = records.entry(TypeId::of::<T>()).or_insert_with(|| Rc::new(T::default())).clone();
        record.downcast().unwrap_or_default()
    }

    #[inline(always)]
    pub(crate) fn is_observed(&self) -> bool {
        self.observer.is_some()
    }

    /// Tells the observer, if there is one. Otherwise the event is never built.
    #[inline(always)]
    pub(crate) fn emit<'a>(&self, event: impl FnOnce() -> Event<'a>) {
        if self.is_observed() {
            self.deliver(event);
        }
    }

    #[cold]
    #[inline(never)]
    fn deliver<'a>(&self, event: impl FnOnce() -> Event<'a>) {
        // An observer that calls a record method would otherwise be entered twice.
        let Some(Ok(mut observer)) = self.observer.as_ref().map(RefCell::try_borrow_mut) else { return };
        if self.meter.halted().is_none() {
            self.steps.set(self.steps.get() + 1);
            let fuel = heap::fuel::left();
            let control = observer.observe(&Event { step: self.steps.get(), ..event() }, self);
            // Looking at a long string must not cost the program anything.
            heap::fuel::set(fuel);
            self.meter.catch_up();
            if control == Control::Stop {
                self.meter.halt(Halt::Stopped);
            }
        }
    }

    /// Runs `work` with the observer set aside.
    pub(super) fn silently<T>(&mut self, work: impl FnOnce(&mut Agent) -> T) -> T {
        let observer = self.observer.take();
        let result = work(self);
        self.observer = observer;
        result
    }

    /// How many events there have been.
    pub fn step(&self) -> u64 {
        self.steps.get()
    }

    #[inline]
    pub(crate) fn next_object_id(&self) -> u32 {
        next(&self.next_ids.object)
    }

    #[inline]
    pub(crate) fn next_environment_id(&self) -> u32 {
        next(&self.next_ids.environment)
    }

    pub(crate) fn next_private_environment_id(&self) -> u32 {
        next(&self.next_ids.private_environment)
    }

    #[inline]
    pub(crate) fn next_job_id(&self) -> u32 {
        next(&self.next_ids.job)
    }

    /// Contexts count from 0, which the first realm's takes.
    #[inline]
    pub(crate) fn next_context_id(&self) -> u32 {
        next(&self.next_ids.context).wrapping_sub(1)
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
