//! `ref262 repl`.

mod debugging;
mod entry;
mod pending;
mod terminal;
mod tracing;

use std::cell::Cell;
use std::io;
use std::io::{IsTerminal, Write};
use std::rc::Rc;
use std::sync::atomic::Ordering;

use clap::{Args, ValueEnum};
use ref262::debug::{Breakpoints, Debugger};
use ref262::host::{Output, StandardStreams, Stream, inspect};
use ref262::observe::Extent;
use ref262::{Error, Halt, Source, State, Value};

use self::debugging::Debugging;
use self::entry::Entry;
use self::pending::Pending;
use self::terminal::{Line, Terminal};
use self::tracing::Tracing;
use super::choices::Level;
use super::failure::Failure;
use super::input::Text;
use super::programs::Programs;
use super::run::HostOptions;
use super::runner::{INTERRUPT, LimitOptions, MemoryOption, Runner};

const HELP: &str = "\
.break      Drop the lines of an unfinished entry, as Ctrl-C does
.exit       Leave, as Ctrl-D does
.help       Show this list
.load FILE  Run a file in this realm
.state      Show the records, objects and queues
.trace      Turn the trace of each entry on or off; .trace LEVEL shows contexts, bindings, all or spec
A debugger statement pauses, and gives a prompt in its context.";

#[derive(Args, Default)]
pub struct Repl {
    #[command(flatten)]
    host: HostOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

struct Session {
    runner: Runner,
    memory: MemoryOption,
    tracing: Tracing,
    pending: Pending,
    entries: usize,
    has_new_entry: Rc<Cell<bool>>,
    has_ended: bool,
}

impl Repl {
    pub fn execute(self) -> Result<(), Failure> {
        if io::stdin().is_terminal() && io::stdout().is_terminal() {
            let (terminal, output) = Terminal::open()?;
            writeln!(io::stdout(), "ref262 {}. Type .help for the commands.", env!("CARGO_PKG_VERSION"))?;
            let terminal = Rc::new(terminal);
            self.start(output, Some(terminal.clone())).converse(&terminal)
        } else {
            self.start(StandardStreams, None).read_to_end()
        }
    }

    fn start(self, mut output: impl Output + 'static, terminal: Option<Rc<Terminal>>) -> Session {
        let tracing = Tracing::default();
        let seen = tracing.clone();
        // A trace has the output in it.
        let output = move |stream: Stream, text: &str| if seen.is_on() { Ok(()) } else { output.print(stream, text) };
        let has_new_entry = Rc::<Cell<bool>>::default();
        let debugger =
            Debugger::new(Breakpoints::default(), Debugging { terminal, has_new_entry: has_new_entry.clone() });
        let runner = Runner::new(debugger.attach(self.host.builder().observer(tracing.clone())), self.limits, output);
        Session {
            runner,
            memory: self.limits.memory,
            tracing,
            pending: Pending::default(),
            entries: 0,
            has_new_entry,
            has_ended: false,
        }
    }
}

impl Session {
    /// Timers fire while the prompt waits.
    fn converse(&mut self, terminal: &Terminal) -> Result<(), Failure> {
        while !self.has_ended {
            let line = loop {
                terminal.prompt(if self.pending.is_empty() { "> " } else { "... " });
                if let Some(line) = terminal.wait(self.runner.agent.time_to_next_task()) {
                    break line;
                }
                let result = self.runner.agent.run_next_task();
                if let Err(failure) = self.survive(result.map(drop)) {
                    // The editor gives the terminal its settings back only when it has a line.
                    let status = failure.report();
                    writeln!(io::stderr(), "Press Enter to leave.")?;
                    terminal.wait(None);
                    return Err(Failure::Reported(status));
                }
            };
            self.runner.agent.catch_up_with_clock();
            match line {
                // The way to end a long entry whose strings have unpaired brackets.
                Line::Text(line) if line.is_empty() && !self.pending.is_empty() => {
                    self.pending.add("");
                    self.evaluate_if_complete()?;
                }
                Line::Text(line) => self.take_line(&line)?,
                Line::Interrupted => {
                    INTERRUPT.store(false, Ordering::Relaxed);
                    self.pending.clear();
                }
                Line::End => break,
            }
        }
        Ok(())
    }

    /// Timers wait for a top-level `await` or the end of the input, so that the order does not depend on its speed.
    fn read_to_end(&mut self) -> Result<(), Failure> {
        // A pause reads the same input, so no lock on it is kept.
        while let Some(line) = (!self.has_ended).then(|| io::stdin().lines().next()).flatten() {
            self.take_line(&line.map_err(|error| Failure::Usage(format!("cannot read [stdin]: {error}")))?)?;
        }
        if self.has_ended {
            return Ok(());
        }
        if !self.pending.is_empty() {
            self.evaluate_if_complete()?;
        }
        Entry::parse("[repl]", &self.pending.text)?;
        self.runner.run(&Programs { parsed: Vec::new(), host: self.runner.agent.host_kind() })
    }

    fn switch_trace(&self, level: &str) -> io::Result<()> {
        let Ok(level) = (!level.is_empty()).then(|| Level::from_str(level, true)).transpose() else {
            return writeln!(io::stderr(), "ref262: .trace takes contexts, bindings, all or spec");
        };
        writeln!(
            io::stdout(),
            "The trace is {}.",
            if self.tracing.switch(level.map(Into::into)) { "on" } else { "off" }
        )
    }

    fn take_line(&mut self, line: &str) -> Result<(), Failure> {
        match line.trim().split_once(' ').unwrap_or((line.trim(), "")) {
            (".break", "") => self.pending.clear(),
            (".exit", "") => self.has_ended = true,
            (".help", "") => writeln!(io::stdout(), "{HELP}")?,
            (".load", path) if self.pending.is_empty() && path.trim() != "-" => self.load(path.trim())?,
            (".state", "") => match State::capture(&self.runner.agent, Extent::Program) {
                Ok(state) => write!(io::stdout(), "{state}")?,
                Err(error) => writeln!(io::stderr(), "ref262: {error}")?,
            },
            (".trace", level) if level.is_empty() || self.pending.is_empty() => self.switch_trace(level.trim())?,
            ("", _) if self.pending.is_empty() => {}
            _ if self.pending.add(line) => self.evaluate_if_complete()?,
            _ => {}
        }
        Ok(())
    }

    fn load(&mut self, path: &str) -> Result<(), Failure> {
        match Text::read(path.as_ref(), self.memory) {
            Ok(text) => {
                self.has_new_entry.set(true);
                let result = text.parse().and_then(|it| self.runner.agent.evaluate_globally(&it));
                self.show(result)
            }
            Err(failure) => {
                failure.report();
                Ok(())
            }
        }
    }

    fn evaluate_if_complete(&mut self) -> Result<(), Failure> {
        let name = format!("[repl {}]", self.entries + 1);
        self.memory.admit(&Source::new(&name, &self.pending.text))?;
        let entry = Entry::parse(&name, &self.pending.text);
        if entry.as_ref().is_err_and(entry::is_unfinished) {
            return Ok(());
        }
        self.pending.clear();
        self.entries += 1;
        self.has_new_entry.set(true);
        let result = entry.and_then(|entry| entry.evaluate(&mut self.runner.agent));
        self.show(result)
    }

    fn show(&mut self, result: Result<Value, Error>) -> Result<(), Failure> {
        match result {
            Ok(value) => Ok(writeln!(io::stdout(), "{}", inspect(&value))?),
            Err(error) => self.survive(Err(error)),
        }
    }

    /// Reports an error and goes on. Only a limit or a closed output ends the session.
    fn survive(&mut self, result: Result<(), Error>) -> Result<(), Failure> {
        match result.map_err(|error| self.runner.explain(error)) {
            Err(Failure::Program(Error::Halted(Halt::Exited))) => {
                return Err(Failure::Reported(self.runner.agent.exit_code() as u8));
            }
            Err(failure @ Failure::Program(Error::Halted(Halt::Stopped))) => {
                // Endless microtasks, or an interval that never returns, would otherwise start again.
                self.runner.agent.discard_jobs();
                failure.report();
            }
            Err(failure @ (Failure::Program(Error::Halted(_)) | Failure::Output(_))) => return Err(failure),
            Err(failure) => drop(failure.report()),
            Ok(()) => {}
        }
        INTERRUPT.store(false, Ordering::Relaxed);
        Ok(())
    }
}
