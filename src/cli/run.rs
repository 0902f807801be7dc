//! `ref262 run`.

use std::io;
use std::io::Write;
use std::mem::ManuallyDrop;

use clap::Args;
use ref262::host::StandardStreams;
use ref262::{Agent, AgentBuilder, Mode};

use super::failure::Failure;
use super::input::Input;
use super::programs::{HostOption, Programs};
use super::runner::{LimitOptions, Runner};

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    host: HostOptions,
    #[command(flatten)]
    limits: LimitOptions,
    /// Afterwards, report hot functions, shape transitions, caches and specializations on standard error
    #[arg(long, conflicts_with = "literal")]
    profile: bool,
}

#[derive(Args, Default)]
pub struct HostOptions {
    #[command(flatten)]
    host: HostOption,
    #[command(flatten)]
    mode: ModeOption,
    /// Repeat exactly: seed Math.random, and use a virtual clock that jumps to each timer
    #[arg(long)]
    deterministic: bool,
    /// Add print and $262, and ignore unhandled rejections
    #[arg(long)]
    test262: bool,
}

#[derive(Args, Clone, Copy, Default)]
pub struct ModeOption {
    /// Make every record and context that the specification makes, and cache nothing
    #[arg(long)]
    pub literal: bool,
}

impl ModeOption {
    pub fn mode(self) -> Mode {
        if self.literal { Mode::Literal } else { Mode::Optimized }
    }
}

impl HostOptions {
    pub fn builder(&self) -> AgentBuilder {
        Agent::builder()
            .host(self.host.chosen().unwrap_or_default())
            .mode(self.mode.mode())
            .deterministic(self.deterministic)
            .test262(self.test262)
    }
}

impl Run {
    pub fn execute(self) -> Result<(), Failure> {
        let programs = Programs::read(&self.input, self.host.host, self.limits.memory)?;
        // The process is about to end, which frees the heap faster than the collector could.
        let mut runner =
            ManuallyDrop::new(Runner::new(self.host.builder().host(programs.host), self.limits, StandardStreams));
        if !self.profile {
            return runner.run_once(programs);
        }
        runner.agent.start_profiling();
        let result = runner.run_once(programs);
        write!(io::stderr().lock(), "{}", runner.agent.profile()).map_err(Failure::Output).and(result)
    }
}
