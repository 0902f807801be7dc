//! Running a program from its start to its end, as its host would.

use std::borrow::Borrow;

use super::event_loop::uncaught::{self, Origin};
use super::event_loop::{Queue, drain, perform_checkpoint};
use super::node::lifetime;
use super::{Error, HostKind, Parsed, embedding, node, output};
use crate::model::execution::Agent;
use crate::model::types::Halt;

impl Agent {
    /// Which host it has.
    pub fn host_kind(&self) -> HostKind {
        self.host().kind
    }

    /// [Evaluates](Agent::evaluate) a program as its host's main one: what it throws goes to the program's listeners
    /// first, a browser reports it and goes on, and `process.exit` is no error.
    ///
    /// Given the program itself and no reference, it frees the syntax tree before the run.
    pub fn start_program(&mut self, program: impl Borrow<Parsed>) -> Result<(), Error> {
        let origin = if program.borrow().is_module() { Origin::Promise } else { Origin::Throw };
        node::library::process::note_program(self, program.borrow().source().name());
        as_process(self, |agent| {
            if let Err(error) = embedding::start(agent, program) {
                uncaught::offer(agent, error, origin)?;
            }
            perform_checkpoint(agent)
        })
        .inspect_err(|_| output::finish(self))
    }

    /// [Runs the event loop](Agent::run_event_loop), and then emits `beforeExit` and `exit` on `process`.
    pub fn run_until_exit(&mut self) -> Result<(), Error> {
        let result = as_process(self, |agent| {
            loop {
                while agent.run_next_task()? {}
                if !(lifetime::emit_before_exit(agent)? && agent.run_next_task()?) {
                    break;
                }
            }
            agent.run_event_loop()?;
            // The microtasks of its listeners still run, and nothing else does.
            if lifetime::emit_exit(agent)? {
                drain(agent, Queue::Microtask)?;
            }
            Ok(())
        });
        output::finish(self);
        result
    }

    /// The status that a process would end with: `process.exitCode`, or 1 if a browser has reported an error.
    pub fn exit_code(&self) -> i32 {
        self.host().lifetime.exit_code.get().unwrap_or(self.reported_error().is_some().into())
    }

    /// The first error that the host `browser` printed before it went on.
    pub fn reported_error(&self) -> Option<&Error> {
        self.host().reports.first.get()
    }
}

fn as_process(agent: &mut Agent, work: impl FnOnce(&mut Agent) -> Result<(), Error>) -> Result<(), Error> {
    if agent.host().lifetime.has_exited.get() {
        return Ok(());
    }
    agent.within_limits(|agent| match work(agent) {
        Err(Error::Halted(Halt::Exited)) => Ok(()),
        Err(error @ (Error::Uncaught(_) | Error::UnhandledRejection(_))) => {
            agent.host().lifetime.exit_code.set(Some(1));
            // Whatever a listener does, the first error is the one to report.
            let _ = lifetime::emit_exit(agent);
            Err(error)
        }
        result => result,
    })
}
