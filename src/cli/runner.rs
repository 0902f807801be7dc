//! Running programs, for every command that does.

use std::borrow::Borrow;
use std::cell::Cell;
use std::io;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use clap::Args;
use ref262::host::{FileLoader, HostKind, Output, Stream};
use ref262::{Agent, AgentBuilder, Error, Halt, Limits, Parsed, Source};

use super::failure::{Failure, INTERRUPTED};
use super::programs::Programs;

/// Set by Ctrl-C, which stops the run at its next look at the limits. A second Ctrl-C ends the process.
pub static INTERRUPT: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    // Without the handler, Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(|| {
        if INTERRUPT.swap(true, Ordering::Relaxed) {
            std::process::exit(INTERRUPTED.into());
        }
    });
    Arc::default()
});

#[derive(Args, Clone, Copy, Default)]
#[command(next_help_heading = "Limits")]
pub struct LimitOptions {
    /// Stop after N units of fuel: one burns on each call, backward jump and turn of a built-in's loop
    #[arg(long, value_name = "N")]
    pub max_steps: Option<u64>,
    /// Stop after this much time, whether running or waiting for a timer
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    #[command(flatten)]
    pub memory: MemoryOption,
}

#[derive(Args, Clone, Copy, Default)]
pub struct MemoryOption {
    /// Stop when the heap, or the parsing of a program, needs more than this [default: 1024]
    #[arg(long, value_name = "MIB")]
    pub max_memory: Option<usize>,
}

impl MemoryOption {
    pub fn bytes(self) -> usize {
        self.max_memory.map_or(Limits::default().max_memory, |mib| mib.saturating_mul(1 << 20))
    }

    pub fn admit(self, source: &Source) -> Result<(), Failure> {
        let (name, needed) = (source.name(), source.parsing_bytes());
        if needed <= self.bytes() {
            return Ok(());
        }
        let mebibytes = needed.div_ceil(1 << 20);
        Err(Failure::Limit(format!(
            "{name} is too large to parse within the memory limit; it needs --max-memory {mebibytes}"
        )))
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds, such as 2 or 0.5")
}

impl LimitOptions {
    pub fn limits(self) -> Limits {
        Limits { max_steps: self.max_steps, timeout: self.timeout, max_memory: self.memory.bytes(), interrupt: None }
    }
}

/// An agent as the command line sets it up: it imports files, and obeys the limits and Ctrl-C.
pub struct Runner {
    pub agent: Agent,
    output_error: Rc<Cell<Option<io::Error>>>,
}

/// Keeps the error of an output, which the agent only takes as a reason to stop.
struct Noting<O> {
    output: O,
    error: Rc<Cell<Option<io::Error>>>,
}

impl<O> Noting<O> {
    fn note(&self, error: io::Error) -> io::Error {
        let kind = error.kind();
        self.error.set(Some(error));
        kind.into()
    }
}

impl<O: Output> Output for Noting<O> {
    fn print(&mut self, stream: Stream, text: &str) -> io::Result<()> {
        self.output.print(stream, text).map_err(|error| self.note(error))
    }

    fn print_part(&mut self, stream: Stream, text: &str) -> io::Result<bool> {
        self.output.print_part(stream, text).map_err(|error| self.note(error))
    }
}

impl Runner {
    /// `builder` brings what is particular to the command, such as its observer.
    pub fn new(builder: AgentBuilder, limits: LimitOptions, output: impl Output + 'static) -> Self {
        let output_error = Rc::new(Cell::new(None));
        let output = Noting { output, error: output_error.clone() };
        let limits = Limits { interrupt: Some(INTERRUPT.clone()), ..limits.limits() };
        Runner { agent: builder.limits(limits).module_loader(FileLoader).output(output).build(), output_error }
    }

    /// For a command that shows the program's output inside its own.
    pub fn quiet(builder: AgentBuilder, programs: &Programs, limits: LimitOptions) -> Self {
        Runner::new(builder.host(programs.host), limits, |_: Stream, _: &str| Ok(()))
    }

    /// Runs the programs in order, and then the event loop. An error that a browser reported counts as the run's.
    pub fn evaluate(&mut self, programs: &Programs) -> Result<(), Error> {
        self.run_as_process(programs)?;
        self.agent.reported_error().cloned().map_or(Ok(()), Err)
    }

    /// The same, but an error that a browser reported is only part of the output.
    pub fn run_as_process(&mut self, programs: &Programs) -> Result<(), Error> {
        self.run_each(programs.parsed.iter().map(|program| program.as_ref().map_err(Error::clone)))
    }

    fn run_each(
        &mut self,
        programs: impl IntoIterator<Item = Result<impl Borrow<Parsed>, Error>>,
    ) -> Result<(), Error> {
        for program in programs {
            self.agent.start_program(program?)?;
        }
        self.agent.run_until_exit()
    }

    /// Runs them for their own output and status. A stop that the observer asked for is a success.
    pub fn run(&mut self, programs: &Programs) -> Result<(), Failure> {
        let result = self.run_as_process(programs);
        self.conclude(result)
    }

    /// The same, and frees each one's syntax tree before it runs.
    pub fn run_once(&mut self, programs: Programs) -> Result<(), Failure> {
        let result = self.run_each(programs.parsed);
        self.conclude(result)
    }

    fn conclude(&mut self, result: Result<(), Error>) -> Result<(), Failure> {
        match result.map_err(|error| self.explain(error)) {
            Err(Failure::Program(Error::Halted(Halt::Stopped))) if !INTERRUPT.load(Ordering::Relaxed) => Ok(()),
            Err(Failure::Program(error @ (Error::Uncaught(_) | Error::UnhandledRejection(_))))
                if self.agent.host_kind() == HostKind::Mixed && self.agent.time_to_next_task().is_some() =>
            {
                Err(Failure::CutShort(error))
            }
            result => result.and_then(|()| self.status()),
        }
    }

    /// The status that the program has asked for, or that its host gives it for an error that it has reported.
    pub fn status(&self) -> Result<(), Failure> {
        match self.agent.exit_code() as u8 {
            0 => Ok(()),
            status => Err(Failure::Reported(status)),
        }
    }

    /// The failure behind an error of this agent, which may be that its output could not be written.
    pub fn explain(&self, error: Error) -> Failure {
        self.output_error.take().map_or(Failure::Program(error), Failure::Output)
    }
}
