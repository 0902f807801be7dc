//! Setting up an agent.

use std::cell::RefCell;
use std::rc::Rc;

use super::clock::Clock;
use super::kind::create_realm;
use super::loader::ModuleMap;
use super::{Host, HostKind, ModuleLoader, Output, StandardStreams, Stream};
use crate::model::events::{Observation, Observer, Pauser, Witness};
use crate::model::execution::{Agent, Limits, Mode};

/// The choices that are fixed for an agent's life.
#[derive(Default)]
#[must_use]
pub struct AgentBuilder {
    host: HostKind,
    mode: Mode,
    limits: Limits,
    observer: Option<Box<dyn Observer>>,
    witness: Option<Rc<RefCell<dyn Witness>>>,
    debugger: Option<Rc<RefCell<dyn Pauser>>>,
    output: Option<Box<dyn Output>>,
    is_silent: bool,
    loader: Option<Box<dyn ModuleLoader>>,
    deterministic: Option<bool>,
    test262: bool,
    never_blocks: bool,
    max_nesting: Option<u32>,
    most_fuel: Option<u64>,
}

impl AgentBuilder {
    /// [`HostKind::Mixed`] by default. [`HostKind::for_program`] chooses as the command line does.
    pub fn host(self, host: HostKind) -> Self {
        Self { host, ..self }
    }

    /// Optimized by default. An observed agent is always literal.
    pub fn mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// By default only memory is limited.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Sends every event to `observer`, which makes the agent literal and, by default, deterministic.
    pub fn observer(self, observer: impl Observer + 'static) -> Self {
        Self { observer: Some(Box::new(observer)), ..self }
    }

    /// As with an observer, the agent is deterministic by default.
    pub(crate) fn witness(self, witness: Rc<RefCell<dyn Witness>>) -> Self {
        Self { witness: Some(witness), ..self }
    }

    pub(crate) fn pauser(self, debugger: Rc<RefCell<dyn Pauser>>) -> Self {
        Self { debugger: Some(debugger), ..self }
    }

    /// Prints nothing, whatever [`AgentBuilder::output`] is given.
    pub(crate) fn silent(self) -> Self {
        Self { is_silent: true, ..self }
    }

    /// Lowers the limit on fuel to this, whatever [`AgentBuilder::limits`] is given.
    pub(crate) fn with_fuel_up_to(self, units: u64) -> Self {
        Self { most_fuel: Some(units), ..self }
    }

    /// Where `console` prints. The default is [`StandardStreams`].
    pub fn output(self, output: impl Output + 'static) -> Self {
        Self { output: Some(Box::new(output)), ..self }
    }

    /// Where imports come from. Without a loader, every import fails.
    pub fn module_loader(self, loader: impl ModuleLoader + 'static) -> Self {
        Self { loader: Some(Box::new(loader)), ..self }
    }

    /// Makes runs repeat exactly: `Math.random` is seeded, and a virtual clock jumps to each timer.
    pub fn deterministic(self, deterministic: bool) -> Self {
        Self { deterministic: Some(deterministic), ..self }
    }

    /// Adds the globals `print` and `$262`, and ignores unhandled rejections, as test262 expects.
    pub fn test262(self, test262: bool) -> Self {
        Self { test262, ..self }
    }

    /// Whether `Atomics.wait` may block the thread, as it may by default. If not, it throws a TypeError.
    pub fn can_block(self, can_block: bool) -> Self {
        Self { never_blocks: !can_block, ..self }
    }

    /// Lowers how deeply calls may nest through built-ins, getters, proxies and generators, for a host whose stack is
    /// small and cannot grow. Past that, a call throws a RangeError.
    pub fn max_nesting(self, levels: u32) -> Self {
        Self { max_nesting: Some(levels), ..self }
    }

    /// Makes the agent and its realm.
    pub fn build(self) -> Agent {
        let observation = Observation::new(self.observer, self.witness, self.debugger);
        let output: Box<dyn Output> = match self.output {
            _ if self.is_silent => Box::new(|_: Stream, _: &str| Ok(())),
            output => output.unwrap_or_else(|| Box::new(StandardStreams)),
        };
        let host = Host {
            kind: self.host,
            clock: if self.deterministic.unwrap_or(observation.is_observed()) {
                Clock::repeatable()
            } else {
                Clock::real()
            },
            queues: RefCell::default(),
            event_loop: Default::default(),
            handles: RefCell::default(),
            rejections: RefCell::default(),
            reports: Default::default(),
            lifetime: Default::default(),
            delivering_port: RefCell::default(),
            unfinished_modules: Default::default(),
            modules: ModuleMap::new(self.loader),
            commonjs: Default::default(),
            output: super::output::Printer::new(output),
            console: Default::default(),
            engine: Default::default(),
            last_frame: Default::default(),
            membership: Default::default(),
            has_test262_globals: self.test262,
            can_block: !self.never_blocks,
        };
        let max_steps = self.limits.max_steps.into_iter().chain(self.most_fuel).min();
        let mut agent = Agent::with_host(Rc::new(host), self.mode, Limits { max_steps, ..self.limits }, observation);
        agent.within_limits(create_realm);
        agent.meter.lower_nesting_to(self.max_nesting.unwrap_or(u32::MAX));
        agent
    }
}

impl Agent {
    /// An agent that prints to the standard streams, uses the real clock and can import nothing.
    pub fn new() -> Agent {
        Agent::builder().build()
    }

    /// Starts from the defaults of [`Agent::new`].
    pub fn builder() -> AgentBuilder {
        AgentBuilder::default()
    }
}

impl Default for Agent {
    fn default() -> Self {
        Agent::new()
    }
}
