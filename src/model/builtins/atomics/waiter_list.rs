//! The lists of those who wait on an element of shared memory, and how they are woken (25.4.1 to 25.4.3.15).
//!
//! Only its own agent can touch a promise, so another agent leaves a note in that agent's mailbox.

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::thread::Thread;
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::ground::heap::bytes::Charge;
use crate::ground::heap::traced;
use crate::model::builtins::promise::PromiseCapability;
use crate::model::events::{closure, operation, shown_as, spec};
use crate::model::execution::{Agent, Job, JobSteps};
use crate::model::objects::Object;
use crate::model::types::Completion;
use crate::model::types::data_block::SharedDataBlock;

pub(crate) struct Mailbox {
    thread: Thread,
    /// The asynchronous waiters that other agents have notified, oldest first.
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

#[derive(Clone, Default)]
pub(crate) struct AgentSignifier(Arc<Mailbox>);

impl PartialEq for AgentSignifier {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// An agent's own part of its waiters.
#[derive(Default)]
struct Waits {
    signifier: AgentSignifier,
    last_id: Cell<u64>,
    /// The capability of each asynchronous waiter.
    promises: RefCell<FxHashMap<u64, PromiseCapability>>,
    charge: Charge,
}
traced!(Waits { promises });

/// <https://tc39.es/ecma262/#sec-waiter-record>
#[derive(Clone)]
pub(crate) struct Waiter {
    signifier: AgentSignifier,
    /// Where its agent keeps its \[\[PromiseCapability]]. `None` is ~blocking~.
    promise_id: Option<u64>,
    /// Set once it has left its list.
    is_removed: Arc<AtomicBool>,
}

impl Waiter {
    pub(super) fn new(agent: &Agent, signifier: AgentSignifier, capability: Option<PromiseCapability>) -> Waiter {
        let promise_id = capability.map(|capability| {
            let waits = agent.record::<Waits>();
            waits.last_id.set(waits.last_id.get() + 1);
            waits.promises.borrow_mut().insert(waits.last_id.get(), capability);
            waits.charge.set(waits.promises.borrow().capacity() * 2 * size_of::<(Waiter, PromiseCapability)>());
            waits.last_id.get()
        });
        Waiter { signifier, promise_id, is_removed: Arc::default() }
    }

    fn is_removed(&self) -> bool {
        self.is_removed.load(Ordering::SeqCst)
    }
}

fn take_capability(agent: &Agent, id: u64) -> Option<PromiseCapability> {
    agent.record::<Waits>().promises.borrow_mut().remove(&id)
}

/// Names a list, which itself lives in the block.
#[derive(Clone)]
pub(super) struct WaiterList {
    block: SharedDataBlock,
    byte_index: usize,
}

shown_as! {
    AgentSignifier => |_| text("an agent signifier");
    Waiter => |_| text("a Waiter Record");
    WaiterList => |_| text("a WaiterList Record");
}

impl WaiterList {
    fn remove(&self, waiter: &Waiter) {
        waiter.is_removed.store(true, Ordering::SeqCst);
        if let Some(waiters) = self.block.lock().waiter_lists.get_mut(&self.byte_index) {
            waiters.iter().position(Waiter::is_removed).and_then(|position| waiters.remove(position));
        }
    }
}

#[spec(operation, "AgentSignifier", "sec-agentsignifier")]
pub(super) fn agent_signifier(agent: &Agent) -> AgentSignifier {
    agent.record::<Waits>().signifier.clone()
}

#[spec(operation, "AgentCanSuspend", "sec-agentcansuspend")]
pub(super) fn agent_can_suspend(agent: &Agent) -> bool {
    agent.hooks().can_block()
}

#[spec(operation, "GetWaiterList"(text("a Shared Data Block"), byte_index), "sec-getwaiterlist")]
pub(super) fn get_waiter_list(agent: &Agent, block: &SharedDataBlock, byte_index: usize) -> WaiterList {
    WaiterList { block: block.clone(), byte_index }
}

/// The section is a mark in the block and not its lock, so an observer can still look at the bytes.
#[spec(operation, "EnterCriticalSection", "sec-entercriticalsection")]
pub(super) fn enter_critical_section(agent: &Agent, waiter_list: &WaiterList) {
    let this_agent = agent_signifier(agent);
    while *waiter_list.block.lock().in_critical_section.get_or_insert_with(|| this_agent.clone()) != this_agent {
        thread::yield_now();
    }
}

#[spec(operation, "LeaveCriticalSection", "sec-leavecriticalsection")]
pub(super) fn leave_critical_section(agent: &Agent, waiter_list: &WaiterList) {
    let this_agent = agent_signifier(agent);
    waiter_list.block.lock().in_critical_section.take_if(|holder| *holder == this_agent);
}

#[spec(operation, "AddWaiter", "sec-addwaiter")]
pub(super) fn add_waiter(agent: &Agent, waiter_list: &WaiterList, waiter: &Waiter) {
    waiter_list.block.lock().waiter_lists.entry(waiter_list.byte_index).or_default().push_back(waiter.clone());
}

#[spec(operation, "RemoveWaiter", "sec-removewaiter")]
fn remove_waiter(agent: &Agent, waiter_list: &WaiterList, waiter: &Waiter) {
    waiter_list.remove(waiter);
}

#[spec(operation, "RemoveWaiters", "sec-removewaiters")]
pub(super) fn remove_waiters(agent: &Agent, waiter_list: &WaiterList, count: f64) -> Vec<Waiter> {
    let mut memory = waiter_list.block.lock();
    let Some(waiters) = memory.waiter_lists.get_mut(&waiter_list.byte_index) else { return Vec::new() };
    let count = waiters.len().min(count as usize);
    waiters.drain(..count).inspect(|waiter| waiter.is_removed.store(true, Ordering::SeqCst)).collect()
}

/// Gives the waiter's \[\[Result]].
#[spec(operation, "SuspendThisAgent"(waiter_list, waiter), "sec-suspendthisagent", gives = unused)]
pub(super) fn suspend_this_agent(
    agent: &Agent,
    waiter_list: &WaiterList,
    waiter: &Waiter,
    timeout: Option<Duration>,
) -> Completion<&'static str> {
    leave_critical_section(agent, waiter_list);
    let suspension = agent.hooks().suspend(agent, timeout, &|| waiter.is_removed());
    enter_critical_section(agent, waiter_list);
    if waiter.is_removed() {
        return suspension.map(|()| "ok");
    }
    waiter_list.remove(waiter);
    suspension.map(|()| "timed-out")
}

/// `result` is the waiter's \[\[Result]].
#[spec(operation, "NotifyWaiter"(waiter_list, waiter), "sec-notifywaiter")]
pub(super) fn notify_waiter(
    agent: &mut Agent,
    waiter_list: &WaiterList,
    waiter: &Waiter,
    result: &str,
) -> Completion<()> {
    match waiter.promise_id {
        None => waiter.signifier.0.thread.unpark(),
        Some(id) if agent_signifier(agent) == waiter.signifier => {
            if let Some(capability) = take_capability(agent, id) {
                capability.resolve(agent, result.into())?;
            }
        }
        Some(id) => enqueue_resolve_in_agent_job(agent, &waiter.signifier, id),
    }
    Ok(())
}

/// The other agent makes the job, in [`collect_notifications`]. Only `notify` reaches it, so the result is "ok".
#[spec(operation, "EnqueueResolveInAgentJob"(signifier, text("a PromiseCapability Record"), "ok"), "sec-enqueueresolveinagentjob")]
fn enqueue_resolve_in_agent_job(agent: &Agent, signifier: &AgentSignifier, promise_id: u64) {
    signifier.0.notified().push(promise_id);
    signifier.0.thread.unpark();
}

/// Enqueues a job for each promise whose waiter another agent has notified. Answers whether any still waits.
pub(crate) fn collect_notifications(agent: &Agent) -> bool {
    let waits = agent.record::<Waits>();
    let notified = std::mem::take(&mut *waits.signifier.0.notified());
    for capability in notified.into_iter().filter_map(|id| take_capability(agent, id)) {
        agent.hooks().enqueue_timeout_job(agent, Job::new(agent, None, ResolveJob(capability)), Duration::ZERO);
    }
    !waits.promises.borrow().is_empty()
}

struct ResolveJob(PromiseCapability);
traced!(ResolveJob { 0 });

impl JobSteps for ResolveJob {
    fn kind(&self) -> &'static str {
        "waitAsync"
    }

    fn callback(&self) -> Option<Object> {
        None
    }

    #[spec(closure, "EnqueueResolveInAgentJob"(), "sec-enqueueresolveinagentjob", "resolveJob")]
    fn run(self: Box<Self>, agent: &mut Agent) -> Completion<()> {
        resolve_job(agent, &self.0)
    }
}

#[spec(closure, "EnqueueResolveInAgentJob"(), "sec-enqueueresolveinagentjob", "resolveJob")]
fn resolve_job(agent: &mut Agent, capability: &PromiseCapability) -> Completion<()> {
    capability.resolve(agent, "ok".into())
}

#[spec(operation, "EnqueueAtomicsWaitAsyncTimeoutJob"(waiter_list, waiter), "sec-enqueueatomicswaitasynctimeoutjob")]
pub(super) fn enqueue_atomics_wait_async_timeout_job(
    agent: &Agent,
    waiter_list: &WaiterList,
    waiter: Waiter,
    timeout: Duration,
) {
    let job = TimeoutJob { waiter_list: waiter_list.clone(), waiter };
    agent.hooks().enqueue_timeout_job(agent, Job::new(agent, None, job), timeout);
}

struct TimeoutJob {
    waiter_list: WaiterList,
    waiter: Waiter,
}
traced!(TimeoutJob {});

impl JobSteps for TimeoutJob {
    fn kind(&self) -> &'static str {
        "waitAsync timeout"
    }

    fn callback(&self) -> Option<Object> {
        None
    }

    fn is_obsolete(&self) -> bool {
        self.waiter.is_removed()
    }

    #[spec(closure, "EnqueueAtomicsWaitAsyncTimeoutJob"(), "sec-enqueueatomicswaitasynctimeoutjob", "timeoutJob")]
    fn run(self: Box<Self>, agent: &mut Agent) -> Completion<()> {
        let (waiter_list, waiter, mut notified) = (&self.waiter_list, &self.waiter, Ok(()));
        enter_critical_section(agent, waiter_list);
        if !waiter.is_removed() {
            remove_waiter(agent, waiter_list, waiter);
            notified = notify_waiter(agent, waiter_list, waiter, "timed-out");
        }
        leave_critical_section(agent, waiter_list);
        notified
    }
}
