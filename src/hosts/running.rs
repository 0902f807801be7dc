//! Running a program from its start to its end, as its host would.

use super::{Error, HostKind, Parsed};
use crate::model::execution::Agent;

impl Agent {
    /// Which host it has.
    pub fn host_kind(&self) -> HostKind {
        self.host().kind
    }

    /// [Evaluates](Agent::evaluate) a program as its host's main one.
    pub fn start_program(&mut self, program: &Parsed) -> Result<(), Error> {
        super::node::library::process::note_program(self, program.source().name());
        self.evaluate(program).map(drop).inspect_err(|_| super::output::finish(self))
    }

    /// [Runs the event loop](Agent::run_event_loop), and then whatever the host does at the end.
    pub fn run_until_exit(&mut self) -> Result<(), Error> {
        let result = self.run_event_loop();
        super::output::finish(self);
        result
    }

    /// The status that a process would end with.
    pub fn exit_code(&self) -> i32 {
        0
    }
}
