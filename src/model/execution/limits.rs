//! Fuel, and the limits that are checked as it burns.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::Agent;
use crate::ground::heap::{self, bytes, fuel};
use crate::ground::native_stack;
use crate::ground::syntax::parsing_bytes;
use crate::model::types::{Abrupt, Completion, Halt, JsString};

/// How much fuel burns between looks at the clock and the heap.
const FUEL_PER_CHECK: u64 = 2048;
/// How deeply Rust functions may nest on behalf of a program, as they do for a getter or a `map` callback.
/// WebAssembly runs on its host's stack, which cannot grow.
const MAX_NATIVE_DEPTH: u32 = if cfg!(target_family = "wasm") { 400 } else { 12_000 };

/// What an agent may use. JavaScript cannot catch the halt that passing a limit causes.
#[derive(Clone, Debug)]
pub struct Limits {
    /// Units of fuel. One burns on each call, backward jump and turn of a built-in's loop, and for each 256
    /// bytes of a string that are copied or compared.
    pub max_steps: Option<u64>,
    /// Time since the agent was made.
    pub timeout: Option<Duration>,
    /// Bytes of heap. The default is 1 GiB.
    pub max_memory: usize,
    /// Setting this, from any thread, stops the run.
    pub interrupt: Option<Arc<AtomicBool>>,
}

impl Default for Limits {
    fn default() -> Self {
        Limits { max_steps: None, timeout: None, max_memory: 1 << 30, interrupt: None }
    }
}

pub(crate) struct Meter {
    /// All the fuel granted so far. What is left of it is in [`fuel`] during a turn, and nothing between turns.
    granted: Cell<u64>,
    halted: Cell<Option<Halt>>,
    limits: Limits,
    deadline: Option<Instant>,
    /// The bytes of this thread that are not this agent's, while it has its turn.
    others_bytes: Option<usize>,
    own_bytes: usize,
    native_depth: u32,
}

impl Meter {
    pub(super) fn new(limits: Limits) -> Self {
        let deadline = limits.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let (granted, halted) = Default::default();
        Meter { granted, halted, limits, deadline, others_bytes: None, own_bytes: 0, native_depth: 0 }
    }

    pub(crate) fn halted(&self) -> Option<Halt> {
        self.halted.get()
    }

    /// Makes every later burn fail, until the turn ends.
    pub(crate) fn halt(&self, halt: Halt) -> Abrupt {
        self.halted.set(self.halted.get().or(Some(halt)));
        self.grant(0);
        self.halted.get().unwrap_or(halt).into()
    }

    /// The halt that an interrupt or the clock calls for.
    fn overdue(&self) -> Option<Halt> {
        if self.limits.interrupt.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Some(Halt::Stopped);
        }
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline).then_some(Halt::TimeLimit)
    }

    /// After work that burns no fuel and can take any time, has the next instruction notice a halt that is due.
    pub(super) fn catch_up(&self) {
        if self.overdue().is_some() {
            self.grant(0);
            fuel::spend(1);
        }
    }

    fn burned(&self) -> u64 {
        self.granted.get().saturating_add_signed(fuel::left().saturating_neg())
    }

    /// Replaces the fuel that is left.
    fn grant(&self, units: u64) {
        self.granted.set(self.burned() + units);
        fuel::set(units as i64);
    }
}

impl Agent {
    /// Pays for `units` of work.
    #[inline]
    pub fn burn(&self, units: u64) -> Completion<()> {
        if fuel::spend(units.try_into().unwrap_or(u32::MAX)) { self.check_limits() } else { Ok(()) }
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.meter.limits
    }

    /// The fuel burned so far, which repeats exactly from run to run within a mode.
    pub fn fuel_burned(&self) -> u64 {
        if self.meter.others_bytes.is_some() { self.meter.burned() } else { self.meter.granted.get() }
    }

    /// Also the point at which cycles are collected.
    #[cold]
    pub(crate) fn check_limits(&self) -> Completion<()> {
        let meter = &self.meter;
        let burned = meter.burned();
        if let Some(halt) = meter.halted().or_else(|| meter.overdue()) {
            return Err(meter.halt(halt));
        }
        if meter.limits.max_steps.is_some_and(|max| burned > max) {
            return Err(meter.halt(Halt::StepLimit));
        }
        if heap::collection_is_due() {
            heap::collect_cycles();
        }
        self.reserve(0)?;
        meter.grant(meter.limits.max_steps.map_or(FUEL_PER_CHECK, |max| FUEL_PER_CHECK.min(max - burned)));
        Ok(())
    }

    /// Halts unless the heap has room for `bytes` more. Call it before an allocation whose size the program chose.
    pub(crate) fn reserve(&self, bytes: usize) -> Completion<()> {
        let fits = || self.heap_bytes().saturating_add(bytes) <= self.meter.limits.max_memory;
        if !fits() {
            heap::collect_cycles();
            if !fits() {
                return Err(self.meter.halt(Halt::MemoryLimit));
            }
        }
        Ok(())
    }

    /// Pays for parsing source text that the program has made.
    pub(crate) fn pay_for_parsing(&self, text: &JsString) -> Completion<()> {
        self.burn(text.len() as u64)?;
        self.reserve(parsing_bytes(text.units()))
    }

    /// The strings one after another, or a RangeError if that is too long.
    pub(crate) fn concatenate(&self, parts: &[&JsString]) -> Completion<JsString> {
        let Some((&first, others)) = parts.split_first() else { return Ok(JsString::default()) };
        others.iter().try_fold(first.clone(), |whole, part| {
            let joined = whole.concat(part).ok_or_else(|| self.string_too_long())?;
            // Reading it will take the memory, and reading cannot fail.
            if whole.is_outgrown_with(part) {
                self.reserve(joined.len())?;
            }
            Ok(joined)
        })
    }

    /// The size of this agent's heap.
    pub fn heap_bytes(&self) -> usize {
        self.meter.others_bytes.map_or(self.meter.own_bytes, |others| bytes::in_use().saturating_sub(others))
    }

    /// Frees the cycles that nothing reaches, which otherwise happens as the heap grows.
    pub fn collect_garbage(&mut self) {
        self.within_limits(|_| heap::collect_cycles());
    }

    /// Wraps each way in from the embedder, so that what is allocated meanwhile is booked to this agent.
    pub(crate) fn within_limits<T>(&mut self, work: impl FnOnce(&mut Agent) -> T) -> T {
        if self.meter.others_bytes.is_some() {
            return work(self);
        }
        self.meter.others_bytes = Some(bytes::in_use().saturating_sub(self.meter.own_bytes));
        let others_fuel = fuel::left();
        fuel::set(0);
        let result = work(self);
        self.meter.grant(0);
        fuel::set(others_fuel);
        self.meter.own_bytes = self.heap_bytes();
        self.meter.others_bytes = None;
        self.meter.halted.set(None);
        result
    }

    /// Runs `work` one level deeper in Rust, or throws a RangeError if that is too deep.
    #[inline]
    pub(crate) fn recurse<T>(&mut self, work: impl FnOnce(&mut Agent) -> Completion<T>) -> Completion<T> {
        if self.meter.native_depth >= MAX_NATIVE_DEPTH {
            return Err(self.stack_overflow());
        }
        self.meter.native_depth += 1;
        let result = native_stack::with_room(|| work(self));
        self.meter.native_depth -= 1;
        result
    }

    pub(crate) fn stack_overflow(&self) -> Abrupt {
        self.range_error("Maximum call stack size exceeded")
    }
}
