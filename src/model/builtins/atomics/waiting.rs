//! Waiting on an element of shared memory, and waking those who wait.
//!
//! Only its own agent can touch a promise, so a waiter is woken by a note in that agent's mailbox.

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::Access;
use crate::ground::heap::bytes::Charge;
use crate::ground::heap::traced;
use crate::model::builtins::promise::PromiseCapability;
use crate::model::builtins::typed_array::{Validated, validate_typed_array};
use crate::model::execution::{Agent, Job, JobSteps};
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{to_integer_or_infinity, to_number};
use crate::model::types::data_block::{SharedDataBlock, SharedMemory};
use crate::model::types::element_type::{ElementType, read_bits};
use crate::model::types::{Attributes, Completion, Value, key};

/// Its address is the agent's signifier.
///
/// <https://tc39.es/ecma262/#sec-agentsignifier>
struct Mailbox {
    thread: Thread,
    /// The waiters that other agents have notified, oldest first.
    notified: Mutex<Vec<u64>>,
}

impl Default for Mailbox {
    fn default() -> Self {
        Mailbox { thread: thread::current(), notified: Mutex::default() }
    }
}

impl Mailbox {
    fn notified(&self) -> MutexGuard<'_, Vec<u64>> {
        self.notified.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// <https://tc39.es/ecma262/#sec-waiter-record>
#[derive(Clone)]
pub(crate) struct Waiter {
    mailbox: Arc<Mailbox>,
    /// Counts up within its agent.
    id: u64,
    /// Set once it has left its list.
    is_removed: Arc<AtomicBool>,
}

/// An agent's own part of its waiters.
#[derive(Default)]
struct Waits {
    mailbox: Arc<Mailbox>,
    last_id: Cell<u64>,
    /// The capability of each asynchronous waiter.
    promises: RefCell<FxHashMap<u64, PromiseCapability>>,
    charge: Charge,
}
traced!(Waits { promises });

impl Waiter {
    fn is_removed(&self) -> bool {
        self.is_removed.load(Ordering::SeqCst)
    }

    /// Resolves the promise if this agent owns it, and otherwise wakes the agent that waits.
    ///
    /// <https://tc39.es/ecma262/#sec-notifywaiter>
    #[doc(alias = "NotifyWaiter")]
    fn notify(&self, agent: &mut Agent, result: &str) -> Completion<()> {
        let waits = agent.record::<Waits>();
        if !Arc::ptr_eq(&self.mailbox, &waits.mailbox) {
            self.mailbox.notified().push(self.id);
            self.mailbox.thread.unpark();
            return Ok(());
        }
        let capability = waits.promises.borrow_mut().remove(&self.id);
        capability.map_or(Ok(()), |capability| capability.resolve(agent, result.into()))
    }
}

impl SharedMemory {
    /// <https://tc39.es/ecma262/#sec-addwaiter>
    /// <https://tc39.es/ecma262/#sec-getwaiterlist>
    #[doc(alias = "AddWaiter", alias = "GetWaiterList")]
    fn add_waiter(&mut self, byte_index: usize, waiter: Waiter) {
        self.waiter_lists.entry(byte_index).or_default().push_back(waiter);
    }

    /// Answers whether it was still waiting.
    ///
    /// <https://tc39.es/ecma262/#sec-removewaiter>
    #[doc(alias = "RemoveWaiter")]
    fn remove_waiter(&mut self, byte_index: usize, waiter: &Waiter) -> bool {
        let was_waiting = !waiter.is_removed.swap(true, Ordering::SeqCst);
        if was_waiting && let Some(list) = self.waiter_lists.get_mut(&byte_index) {
            list.iter().position(Waiter::is_removed).and_then(|position| list.remove(position));
        }
        was_waiting
    }

    /// <https://tc39.es/ecma262/#sec-removewaiters>
    #[doc(alias = "RemoveWaiters")]
    fn remove_waiters(&mut self, byte_index: usize, count: usize) -> Vec<Waiter> {
        let Some(list) = self.waiter_lists.get_mut(&byte_index) else { return Vec::new() };
        list.drain(..count.min(list.len())).inspect(|waiter| waiter.is_removed.store(true, Ordering::SeqCst)).collect()
    }
}

fn validate_waitable<'a>(agent: &Agent, value: &'a Value) -> Completion<Validated<'a>> {
    let valid = validate_typed_array(agent, value)?;
    if !matches!(valid.array.element_type, ElementType::Int32 | ElementType::BigInt64) {
        return Err(agent.type_error(format_args!("Waiting needs an Int32Array or a BigInt64Array, not {value}")));
    }
    Ok(valid)
}

/// <https://tc39.es/ecma262/#sec-atomics.notify>
pub(super) fn notify(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let valid = validate_waitable(agent, &arguments[0])?;
    let access = Access::at(agent, &valid, &arguments[1])?;
    let count =
        if arguments[2].is_undefined() { usize::MAX } else { to_integer_or_infinity(agent, &arguments[2])? as usize };
    let Some(block) = &valid.array.view.block.shared else { return Ok(0.into()) };
    let waiters = block.lock().remove_waiters(access.byte_index, count);
    waiters.iter().try_for_each(|waiter| waiter.notify(agent, "ok"))?;
    Ok(waiters.len().into())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum WaitMode {
    Sync,
    Async,
}

/// <https://tc39.es/ecma262/#sec-atomics.wait>
pub(super) fn wait(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    do_wait(agent, arguments, WaitMode::Sync)
}

/// <https://tc39.es/ecma262/#sec-atomics.waitasync>
pub(super) fn wait_async(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let value = do_wait(agent, arguments, WaitMode::Async)?;
    let result = Object::plain(agent);
    result.store_value(key!("async"), value.as_object().is_some(), Attributes::all());
    result.store_value(key!("value"), value, Attributes::all());
    Ok(result.into())
}

/// Gives the outcome, or a promise of it.
///
/// <https://tc39.es/ecma262/#sec-dowait>
#[doc(alias = "DoWait")]
fn do_wait(agent: &mut Agent, arguments: &Arguments<'_>, mode: WaitMode) -> Completion<Value> {
    let valid = validate_waitable(agent, &arguments[0])?;
    let Some(block) = &valid.array.view.block.shared else {
        return Err(agent.type_error("Waiting needs a typed array over a SharedArrayBuffer"));
    };
    let access = Access::at(agent, &valid, &arguments[1])?;
    let expected = access.to_bits(agent, &arguments[2])?;
    let milliseconds = to_number(agent, &arguments[3])?;
    let timeout = Duration::try_from_secs_f64(milliseconds.clamp(0.0, f64::INFINITY) / 1e3).ok();
    if mode == WaitMode::Sync && !agent.hooks().can_block() {
        return Err(agent.type_error("Atomics.wait cannot block this agent: use Atomics.waitAsync"));
    }
    let capability = (mode == WaitMode::Async).then(|| PromiseCapability::intrinsic(agent)).transpose()?;
    let waits = agent.record::<Waits>();
    waits.last_id.set(waits.last_id.get() + 1);
    let waiter = Waiter { mailbox: waits.mailbox.clone(), id: waits.last_id.get(), is_removed: Arc::default() };
    {
        let mut memory = block.lock();
        if access.bytes_in(&mut memory.bytes).map(|element| read_bits(element)) != Some(expected) {
            return Ok("not-equal".into());
        }
        if timeout == Some(Duration::ZERO) {
            return Ok("timed-out".into());
        }
        memory.add_waiter(access.byte_index, waiter.clone());
    }
    let wait = Wait { block: block.clone(), byte_index: access.byte_index, waiter };
    let Some(capability) = capability else { return wait.suspend_this_agent(agent, timeout) };
    let promise = capability.promise.clone();
    waits.promises.borrow_mut().insert(wait.waiter.id, capability);
    waits.charge.set(waits.promises.borrow().capacity() * 2 * size_of::<(Waiter, PromiseCapability)>());
    if let Some(timeout) = timeout {
        agent.hooks().enqueue_timeout_job(agent, Job::new(agent, None, wait), timeout);
    }
    Ok(promise.into())
}

/// A waiter and where it waits. As a job, it is the waiter's timeout.
struct Wait {
    block: SharedDataBlock,
    byte_index: usize,
    waiter: Waiter,
}
traced!(Wait {});

impl Wait {
    /// Answers whether that came before any notification.
    fn give_up(&self) -> bool {
        self.block.lock().remove_waiter(self.byte_index, &self.waiter)
    }

    /// <https://tc39.es/ecma262/#sec-suspendthisagent>
    #[doc(alias = "SuspendThisAgent")]
    fn suspend_this_agent(&self, agent: &Agent, timeout: Option<Duration>) -> Completion<Value> {
        let suspension = agent.hooks().suspend(agent, timeout, &|| self.waiter.is_removed());
        let result = if self.give_up() { "timed-out" } else { "ok" };
        // The note that woke this agent has no promise to settle.
        self.waiter.mailbox.notified().retain(|id| agent.record::<Waits>().promises.borrow().contains_key(id));
        suspension.map(|()| result.into())
    }
}

/// <https://tc39.es/ecma262/#sec-enqueueatomicswaitasynctimeoutjob>
impl JobSteps for Wait {
    fn kind(&self) -> &'static str {
        "waitAsync timeout"
    }

    fn callback(&self) -> Option<Object> {
        None
    }

    fn is_obsolete(&self) -> bool {
        self.waiter.is_removed()
    }

    fn run(self: Box<Self>, agent: &mut Agent) -> Completion<()> {
        if self.give_up() { self.waiter.notify(agent, "timed-out") } else { Ok(()) }
    }
}

struct Resolve(PromiseCapability);
traced!(Resolve { 0 });

impl JobSteps for Resolve {
    fn kind(&self) -> &'static str {
        "waitAsync"
    }

    fn callback(&self) -> Option<Object> {
        None
    }

    fn run(self: Box<Self>, agent: &mut Agent) -> Completion<()> {
        self.0.resolve(agent, "ok".into())
    }
}

/// Enqueues a job for each promise whose waiter another agent has notified. Answers whether any still waits.
///
/// <https://tc39.es/ecma262/#sec-enqueueresolveinagentjob>
#[doc(alias = "EnqueueResolveInAgentJob")]
pub(crate) fn collect_notifications(agent: &Agent) -> bool {
    let waits = agent.record::<Waits>();
    let notified = std::mem::take(&mut *waits.mailbox.notified());
    for id in notified {
        let Some(capability) = waits.promises.borrow_mut().remove(&id) else { continue };
        agent.hooks().enqueue_timeout_job(agent, Job::new(agent, None, Resolve(capability)), Duration::ZERO);
    }
    !waits.promises.borrow().is_empty()
}
