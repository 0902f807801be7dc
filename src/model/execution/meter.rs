//! The part of an agent that keeps its limits: it counts fuel, bytes and nesting, and ends the run.

use std::cell::Cell;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::Limits;
use crate::ground::heap::{self, bytes, work};
use crate::model::types::{Abrupt, Completion, Halt};

/// How much fuel burns between looks at the clock and the heap.
const FUEL_PER_CHECK: u64 = 2048;

/// How deeply Rust functions may nest on behalf of a program, as they do for a getter or a `map` callback.
/// WebAssembly runs on its host's stack, which cannot grow.
const MAX_NATIVE_DEPTH: u32 = if cfg!(target_family = "wasm") { 400 } else { 12_000 };

pub(crate) struct Meter {
    limits: Limits,
    deadline: Option<Instant>,
    /// What may burn before the next check. It is negative once that check is due.
    fuel: Cell<i64>,
    /// The fuel that has burned, and what is left.
    granted: Cell<u64>,
    halted: Cell<Option<Halt>>,
    /// Zero unless the embedder is inside a call to this agent.
    native_depth: u32,
    max_native_depth: u32,

    /// The size of the heap when the embedder's last call returned.
    own_bytes: usize,
    /// What the thread's counts held for others when the embedder's call began.
    others_bytes: usize,
    others_work: u64,
}

/// What a paused run has used, and may still use.
pub(crate) struct Budget {
    max_steps: Option<u64>,
    time_left: Option<Duration>,
    fuel: i64,
    granted: u64,
    unbilled: u64,
}

impl Meter {
    pub(super) fn new(limits: Limits) -> Self {
        let deadline = limits.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let (fuel, granted, halted) = Default::default();
        Meter {
            limits,
            deadline,
            fuel,
            granted,
            halted,
            native_depth: 0,
            max_native_depth: MAX_NATIVE_DEPTH,
            own_bytes: 0,
            others_bytes: 0,
            others_work: 0,
        }
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Pays for `units` of work, and for the work on long values since the last check.
    #[inline]
    pub(crate) fn burn(&self, units: u64) -> Completion<()> {
        self.spend(units.try_into().unwrap_or(u32::MAX));
        if self.fuel.get() < work::unbilled().cast_signed() { self.check() } else { Ok(()) }
    }

    /// Takes `units` where nothing can fail, and answers whether a check is due. The next burn makes it.
    #[inline(always)]
    pub(crate) fn spend(&self, units: u32) -> bool {
        self.fuel.set(self.fuel.get() - i64::from(units));
        self.fuel.get() < 0
    }

    /// Takes one unit, unless a check would then be due.
    #[inline(always)]
    pub(crate) fn try_spend(&self) -> Option<()> {
        (self.fuel.get() > work::unbilled().cast_signed()).then(|| self.fuel.set(self.fuel.get() - 1))
    }

    /// Pays for following link number `index` of a chain. A short chain is free.
    #[inline]
    pub(crate) fn spend_on_link(&self, index: usize) {
        const LINKS_PER_UNIT: usize = 16;
        if index % LINKS_PER_UNIT == LINKS_PER_UNIT - 1 {
            self.spend(1);
        }
    }

    pub(crate) fn burned(&self) -> u64 {
        let unbilled = if self.native_depth == 0 { 0 } else { work::unbilled() };
        self.granted.get().saturating_add_signed(self.fuel.get().saturating_neg()) + unbilled
    }

    /// Replaces the fuel that is left.
    fn grant(&self, units: u64) {
        self.granted.set(self.burned() + units);
        self.fuel.set(units.cast_signed());
        if self.native_depth > 0 {
            work::replace(0);
        }
    }

    /// Halts if a limit has been passed. This is also the point at which cycles are collected.
    #[cold]
    pub(crate) fn check(&self) -> Completion<()> {
        let (burned, max_steps) = (self.burned(), self.limits.max_steps);
        if let Some(halt) = self.halted().or_else(|| self.overdue()) {
            return Err(self.halt(halt));
        }
        if max_steps.is_some_and(|max| burned > max) {
            return Err(self.halt(Halt::StepLimit));
        }
        if heap::collection_is_due() {
            heap::collect_cycles();
        }
        self.reserve(0)?;
        self.grant(max_steps.map_or(FUEL_PER_CHECK, |max| FUEL_PER_CHECK.min(max - burned)));
        Ok(())
    }

    /// The halt that an interrupt or the clock calls for.
    fn overdue(&self) -> Option<Halt> {
        if self.limits.interrupt.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Some(Halt::Stopped);
        }
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline).then_some(Halt::TimeLimit)
    }

    /// Runs work that is not the program's, and so burns nothing.
    pub(crate) fn exempt<T>(&self, exempted: impl FnOnce() -> T) -> T {
        let (fuel, granted, unbilled) = (self.fuel.get(), self.granted.get(), work::unbilled());
        let result = exempted();
        self.fuel.set(fuel);
        self.granted.set(granted);
        work::replace(unbilled);
        if self.halted().is_some() {
            self.make_check_due();
        }
        result
    }

    /// Stops the clock and the count of fuel, for a pause.
    pub(crate) fn set_budget_aside(&mut self) -> Budget {
        let time_left = self.deadline.take().map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let (fuel, granted, unbilled) = (self.fuel.get(), self.granted.get(), work::unbilled());
        Budget { max_steps: self.limits.max_steps.take(), time_left, fuel, granted, unbilled }
    }

    pub(crate) fn take_budget_up(&mut self, budget: Budget) {
        self.limits.max_steps = budget.max_steps;
        self.deadline = budget.time_left.and_then(|left| Instant::now().checked_add(left));
        self.fuel.set(budget.fuel);
        self.granted.set(budget.granted);
        work::replace(budget.unbilled);
        if self.halted().is_some() {
            self.make_check_due();
        }
    }

    /// While the budget is aside, starts a new count. Of the halts, only the program's own exit outlasts that.
    pub(crate) fn start_afresh(&mut self, max_steps: Option<u64>) {
        self.limits.max_steps = max_steps;
        self.halted.set(self.halted().filter(|halt| *halt == Halt::Exited));
        self.grant(0);
        self.granted.set(0);
    }

    /// For after exempt work, which can take any time.
    pub(crate) fn notice_delay(&self) {
        if self.overdue().is_some() {
            self.make_check_due();
        }
    }

    fn make_check_due(&self) {
        self.grant(0);
        self.spend(1);
    }

    pub(crate) fn halted(&self) -> Option<Halt> {
        self.halted.get()
    }

    /// Makes every later burn fail, until the embedder's call returns.
    pub(crate) fn halt(&self, halt: Halt) -> Abrupt {
        let first = self.halted().unwrap_or(halt);
        self.halted.set(Some(first).filter(|_| self.native_depth > 0));
        self.grant(0);
        first.into()
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        if self.native_depth == 0 { self.own_bytes } else { bytes::in_use().saturating_sub(self.others_bytes) }
    }

    /// Halts unless the heap has room for `bytes` more.
    pub(crate) fn reserve(&self, bytes: usize) -> Completion<()> {
        let fits = || self.heap_bytes().saturating_add(bytes) <= self.limits.max_memory;
        if !fits() {
            heap::collect_cycles();
            if !fits() {
                return Err(self.halt(Halt::MemoryLimit));
            }
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn may_go_deeper(&self) -> bool {
        self.native_depth < self.max_native_depth
    }

    pub(crate) fn lower_nesting_to(&mut self, levels: u32) {
        self.max_native_depth = self.max_native_depth.min(levels);
    }

    /// Counts one more level of Rust. From the first level on, what the thread allocates is this agent's.
    #[inline]
    pub(super) fn go_deeper(&mut self) {
        if self.native_depth == 0 {
            self.open_books();
        }
        self.native_depth += 1;
    }

    #[inline]
    pub(super) fn come_back(&mut self) {
        if self.native_depth == 1 {
            self.close_books();
        }
        self.native_depth -= 1;
    }

    #[cold]
    fn open_books(&mut self) {
        self.others_bytes = bytes::in_use().saturating_sub(self.own_bytes);
        self.others_work = work::replace(0);
    }

    #[cold]
    fn close_books(&mut self) {
        self.grant(0);
        work::replace(self.others_work);
        self.own_bytes = self.heap_bytes();
        self.halted.set(None);
    }
}
