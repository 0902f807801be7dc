//! `ref262 dap`.

mod adapter;
mod breakpoints;
mod inspection;
mod sources;
mod wire;

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use clap::Args;
use ref262::debug::{Breakpoints, Debugger, Interrupter};
use ref262::host::{HostKind, Stream};
use ref262::{Agent, AgentBuilder, Error, Halt};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use self::adapter::{Adapter, Phase, Shared};
use self::wire::{Request, Wire};
use super::failure::Failure;
use super::input::Text;
use super::programs::Programs;
use super::runner::{LimitOptions, Runner};

#[derive(Args)]
pub struct Dap {
    #[command(flatten)]
    limits: LimitOptions,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Launch {
    program: String,
    #[serde(default)]
    stop_on_entry: bool,
    host: Option<HostKind>,
    #[serde(default)]
    features: Vec<String>,
    #[serde(default)]
    no_debug: bool,
}

impl Dap {
    pub fn execute(self) -> Result<(), Failure> {
        let (interrupter, mut breakpoints) = (Interrupter::default(), Breakpoints::default());
        let mut adapter = Adapter::new(wire::listen(interrupter.clone()));
        let launched = self.configure(&mut adapter, &mut breakpoints);
        let (wire, adapter) = (adapter.wire.clone(), Rc::new(RefCell::new(adapter)));
        if let Some((launch, programs)) = launched {
            let debugger = Debugger::new(breakpoints, Shared(adapter.clone())).interrupted_by(interrupter);
            let debugger = if launch.stop_on_entry { debugger.pausing_at_entry() } else { debugger };
            let run = self.runner(programs, wire.clone());
            // Helix steps only in a thread that has been announced.
            wire.event("thread", json!({ "reason": "started", "threadId": inspection::RUNNING }));
            let (agent, result) = if launch.no_debug { run(Agent::builder()) } else { debugger.run(run) };
            let status = match result {
                Ok(()) => agent.exit_code(),
                Err(error) => {
                    let is_asked_for = matches!(error, Error::Halted(Halt::Stopped));
                    let (message, status) = Failure::Program(error).describe();
                    message.filter(|_| !is_asked_for).iter().for_each(|message| wire.print("stderr", message));
                    status.into()
                }
            };
            wire.event("exited", json!({ "exitCode": status }));
        }
        wire.event("terminated", Json::Null);
        let adapter = &mut *adapter.borrow_mut();
        while let Some(request) = adapter.next_request(true) {
            adapter.answer(&request, Phase::Idle(&mut Breakpoints::default()));
        }
        Ok(())
    }

    /// Takes requests until it has both a program and all the breakpoints, in either order.
    fn configure(&self, adapter: &mut Adapter, breakpoints: &mut Breakpoints) -> Option<(Launch, Programs)> {
        let (mut launched, mut is_configured) = (None, false);
        while launched.is_none() || !is_configured {
            let request = adapter.next_request(true)?;
            is_configured |= request.command == "configurationDone";
            if request.command == "launch" && launched.is_none() {
                let outcome = self.launch(&request, adapter).map(|it| launched = Some(it));
                adapter.wire.respond(&request, outcome.map(|()| Json::Null));
            } else {
                adapter.answer(&request, Phase::Idle(breakpoints));
            }
            if request.ends_the_run() {
                return None;
            }
        }
        launched
    }

    fn launch(&self, request: &Request, adapter: &mut Adapter) -> Result<(Launch, Programs), String> {
        let launch: Launch = request.arguments()?;
        if let Some(feature) = launch.features.first() {
            return Err(format!("there is no feature {feature:?}"));
        }
        let path = PathBuf::from(adapter.sources.name_of(&launch.program)?);
        let text = Text::read(&path, self.limits.memory).map_err(|failure| failure.describe().0.unwrap_or_default())?;
        let programs = Programs::of(&[text], launch.host, self.limits.memory);
        Ok((launch, programs))
    }

    fn runner(
        &self,
        programs: Programs,
        wire: Rc<Wire>,
    ) -> impl Fn(AgentBuilder) -> (Agent, Result<(), Error>) + use<> {
        let limits = self.limits;
        move |builder| {
            let wire = wire.clone();
            let output = move |stream: Stream, text: &str| {
                wire.print(if stream == Stream::Error { "stderr" } else { "stdout" }, text);
                Ok(())
            };
            let mut runner = Runner::new(builder.host(programs.host), limits, output);
            let result = runner.run_as_process(&programs);
            (runner.agent, result)
        }
    }
}
