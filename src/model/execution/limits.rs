//! What an agent may use, and how the rest of the code pays for what it does.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::Agent;
use crate::ground::syntax::parsing_bytes;
use crate::ground::{heap, native_stack};
use crate::model::events::{Failure, Note};
use crate::model::types::{Abrupt, Completion, JsString};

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

impl Agent {
    /// Pays for `units` of work.
    #[inline]
    pub fn burn(&self, units: u64) -> Completion<()> {
        self.meter.burn(units)
    }

    /// The fuel burned so far, which repeats exactly from run to run within a mode.
    pub fn fuel_burned(&self) -> u64 {
        self.meter.burned()
    }

    /// Halts unless the heap has room for `bytes` more. Call it before an allocation whose size the program chose.
    #[inline]
    pub(crate) fn reserve(&self, bytes: usize) -> Completion<()> {
        self.meter.reserve(bytes)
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
        self.meter.heap_bytes()
    }

    /// Frees the cycles that nothing reaches, which otherwise happens as the heap grows.
    pub fn collect_garbage(&mut self) {
        self.within_limits(|_| heap::collect_cycles());
    }

    /// Wraps a way in from the embedder, so that what is allocated meanwhile is booked to this agent.
    /// Running JavaScript is such a way in by itself, since it goes through [`Self::recurse`].
    #[inline]
    pub(crate) fn within_limits<T>(&mut self, work: impl FnOnce(&mut Agent) -> T) -> T {
        self.meter.go_deeper();
        let result = work(self);
        self.meter.come_back();
        result
    }

    /// Runs `work` one level deeper in Rust, or throws a RangeError if that is too deep.
    #[inline]
    pub(crate) fn recurse<T>(&mut self, work: impl FnOnce(&mut Agent) -> Completion<T>) -> Completion<T> {
        if !self.meter.may_go_deeper() {
            return Err(self.stack_overflow());
        }
        self.within_limits(|agent| native_stack::with_room(|| work(agent)))
    }

    pub(crate) fn stack_overflow(&self) -> Abrupt {
        self.observation.deliver_note(self, Note::Failing(Failure::StackOverflow));
        self.range_error("Maximum call stack size exceeded")
    }
}
