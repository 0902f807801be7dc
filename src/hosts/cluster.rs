//! `$262.agent`: more agents, each on a thread of its own, which share memory with the one that starts them.

use std::cell::{OnceCell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::thread::{JoinHandle, Thread};
use std::time::{Duration, Instant};

use num_bigint::BigInt;

use super::clock::milliseconds;
use super::{Parsed, Stream};
use crate::ground::syntax::Source;
use crate::ground::syntax::tree::Goal;
use crate::model::builtins::array_buffer::create_buffer;
use crate::model::builtins::array_buffer::shared::require_shared_array_buffer;
use crate::model::execution::intrinsic::method;
use crate::model::execution::{Agent, Intrinsic, Limits, Mode};
use crate::model::objects::Arguments;
use crate::model::operations::{require_callable, to_int32, to_number, to_string};
use crate::model::types::data_block::{DataBlock, SharedDataBlock};
use crate::model::types::{Completion, JsString, Units, Value};

const MAX_WORKERS: usize = 64;

pub(super) static AGENT: Intrinsic = Intrinsic::object(
    "$262.agent",
    &[
        method("broadcast", 2, broadcast),
        method("getReport", 0, get_report),
        // A worker's thread ends by itself once it has nothing left to run.
        method("leaving", 0, |_, _| Ok(Value::Undefined)),
        method("monotonicNow", 0, monotonic_now),
        method("receiveBroadcast", 1, receive_broadcast),
        method("report", 1, report),
        method("sleep", 1, sleep),
        method("start", 1, start),
    ],
);

/// What the main agent and its workers all see.
///
/// <https://tc39.es/ecma262/#sec-agent-clusters>
struct Cluster {
    main: Thread,
    origin: Instant,
    /// The code units of each report, or the error that ended a worker.
    reports: Mutex<VecDeque<Result<Vec<u16>, String>>>,
    is_ending: Arc<AtomicBool>,
}

/// What the main agent and one worker see.
#[derive(Default)]
struct Link {
    inbox: Mutex<Option<Broadcast>>,
    has_started: AtomicBool,
    has_finished: AtomicBool,
}

#[derive(Clone)]
struct Broadcast {
    block: SharedDataBlock,
    max_byte_length: Option<usize>,
    number: Number,
}

#[derive(Clone)]
enum Number {
    Int32(i32),
    BigInt(BigInt),
}

/// One agent's place in its cluster.
#[derive(Default)]
pub(super) struct Membership {
    cluster: OnceCell<Arc<Cluster>>,
    /// Only a worker has one.
    link: OnceCell<Arc<Link>>,
    workers: RefCell<Vec<(Arc<Link>, JoinHandle<()>)>>,
}

impl Membership {
    /// Whether some other agent is running that could notify this one.
    pub(super) fn has_company(&self) -> bool {
        self.link.get().is_some() || self.workers.borrow().iter().any(|(link, _)| link.is_running())
    }

    fn cluster(&self) -> &Arc<Cluster> {
        self.cluster.get_or_init(|| {
            let (reports, is_ending) = Default::default();
            Arc::new(Cluster { main: thread::current(), origin: Instant::now(), reports, is_ending })
        })
    }
}

/// No worker outlives the main agent.
impl Drop for Membership {
    fn drop(&mut self) {
        for (_, thread) in self.workers.take() {
            self.cluster().is_ending.store(true, Ordering::SeqCst);
            thread.thread().unpark();
            let _ = thread.join();
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Link {
    fn is_running(&self) -> bool {
        !self.has_finished.load(Ordering::SeqCst)
    }
}

fn start(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let script: Vec<u16> = to_string(agent, &arguments[0])?.units().iter().collect();
    let membership = &agent.host().membership;
    if membership.link.get().is_some() {
        return Err(agent.type_error("Only the main agent can start another"));
    }
    membership.workers.borrow_mut().retain(|(link, _)| link.is_running());
    if membership.workers.borrow().len() == MAX_WORKERS {
        return Err(agent.range_error(format_args!("Too many agents: the limit is {MAX_WORKERS}")));
    }
    let (cluster, link, mode) = (membership.cluster().clone(), Arc::new(Link::default()), agent.mode());
    let max_memory = agent.meter.limits().max_memory / MAX_WORKERS;
    let limits = Limits { max_memory, interrupt: Some(cluster.is_ending.clone()), ..agent.meter.limits().clone() };
    let its_link = link.clone();
    let thread = thread::Builder::new().spawn(move || run_worker(&cluster, &its_link, mode, limits, &script));
    let thread = thread.map_err(|error| agent.range_error(format_args!("Cannot start an agent: {error}")))?;
    membership.workers.borrow_mut().push((link.clone(), thread));
    agent.hooks().suspend(agent, None, &|| link.has_started.load(Ordering::SeqCst))?;
    Ok(Value::Undefined)
}

fn run_worker(cluster: &Arc<Cluster>, link: &Arc<Link>, mode: Mode, limits: Limits, script: &[u16]) {
    let mut agent =
        Agent::builder().mode(mode).limits(limits).test262(true).output(|_: Stream, _: &str| Ok(())).build();
    let membership = &agent.host().membership;
    membership.cluster.get_or_init(|| cluster.clone());
    membership.link.get_or_init(|| link.clone());
    link.has_started.store(true, Ordering::SeqCst);
    cluster.main.unpark();
    let script = Parsed::new(Source::from_js_string("agent", &Units::Utf16(script).into()), Goal::Script);
    if let Err(error) = script.and_then(|script| agent.evaluate(&script)).and_then(|_| agent.run_event_loop()) {
        lock(&cluster.reports).push_back(Err(error.to_string()));
    }
    link.has_finished.store(true, Ordering::SeqCst);
    cluster.main.unpark();
}

fn broadcast(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let buffer = require_shared_array_buffer(agent, &arguments[0])?.block;
    let number = match &arguments[1] {
        Value::BigInt(bigint) => Number::BigInt((**bigint).clone()),
        other => Number::Int32(to_int32(agent, other)?),
    };
    let message =
        buffer.shared.clone().map(|block| Broadcast { block, max_byte_length: buffer.max_byte_length, number });
    let membership = &agent.host().membership;
    let workers = membership.workers.borrow();
    for (link, thread) in workers.iter() {
        lock(&link.inbox).clone_from(&message);
        thread.thread().unpark();
    }
    let all_have_it = || workers.iter().all(|(link, _)| !link.is_running() || lock(&link.inbox).is_none());
    agent.hooks().suspend(agent, None, &all_have_it).map(|()| Value::Undefined)
}

fn receive_broadcast(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let callback = require_callable(agent, &arguments[0])?;
    let membership = &agent.host().membership;
    let link = membership.link.get().ok_or_else(|| agent.type_error("The main agent receives no broadcasts"))?;
    agent.hooks().suspend(agent, None, &|| lock(&link.inbox).is_some())?;
    let Some(message) = lock(&link.inbox).take() else { return Ok(Value::Undefined) };
    membership.cluster().main.unpark();
    let buffer = create_buffer(agent, Rc::new(DataBlock::from_shared(message.block, message.max_byte_length)));
    let number = match message.number {
        Number::Int32(number) => number.into(),
        Number::BigInt(bigint) => bigint.into(),
    };
    callback.call(agent, Value::UNDEFINED, &[buffer.into(), number]).map(|_| Value::Undefined)
}

fn report(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    const MAX_REPORTS: usize = 1 << 16;
    const MAX_REPORT_LENGTH: usize = 1 << 12;
    let message = to_string(agent, &arguments[0])?;
    let membership = &agent.host().membership;
    let reports = &membership.cluster().reports;
    if message.len() > MAX_REPORT_LENGTH || lock(reports).len() >= MAX_REPORTS {
        return Err(
            agent.range_error(format_args!("At most {MAX_REPORTS} reports of {MAX_REPORT_LENGTH} code units can wait"))
        );
    }
    lock(reports).push_back(Ok(message.units().iter().collect()));
    Ok(Value::Undefined)
}

fn get_report(agent: &mut Agent, _: &Arguments<'_>) -> Completion<Value> {
    let report = lock(&agent.host().membership.cluster().reports).pop_front();
    match report {
        None => Ok(Value::Null),
        Some(Ok(units)) => Ok(JsString::from(Units::Utf16(&units)).into()),
        Some(Err(error)) => Err(agent.type_error(format_args!("Another agent failed: {error}"))),
    }
}

fn sleep(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let duration = Duration::from_millis(to_number(agent, &arguments[0])? as u64);
    agent.hooks().suspend(agent, Some(duration), &|| false).map(|()| Value::Undefined)
}

fn monotonic_now(agent: &mut Agent, _: &Arguments<'_>) -> Completion<Value> {
    Ok(milliseconds(agent.host().membership.cluster().origin.elapsed()).into())
}
