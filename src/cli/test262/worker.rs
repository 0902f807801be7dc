//! The process that runs tests. It reads a path per line and answers each with a line of JSON.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;
use std::time::Duration;

use clap::Args;
use ref262::explain::{Coverage, CoverageReport};
use ref262::host::{FileLoader, Stream, read_source, source_name};
use ref262::syntax::tree::Goal;
use ref262::{Agent, Error, Limits, Parsed, Source};
use serde::{Deserialize, Serialize};

use super::metadata::{Metadata, Negative, Variant};
use crate::cli::failure::{Failure, PROGRAM_FAILED};
use crate::cli::run::ModeOption;
use crate::cli::runner::LimitOptions;

pub const WORKER_COMMAND: &str = "test262-worker";
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
const DEFAULT_TIMEOUT_WITH_COVERAGE: Duration = Duration::from_secs(600);

#[derive(Args)]
pub struct Worker {
    /// A checkout of test262. The limits apply to each run of a test, and the timeout is 60 seconds unless given
    #[arg(value_name = "DIR", index = 1)]
    pub checkout: PathBuf,
    #[command(flatten)]
    mode: ModeOption,
    /// Write the clauses that the tests enter to FILE, as JSON. The run is literal, and the timeout 600 seconds unless given
    #[arg(long, value_name = "FILE")]
    pub coverage: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitOptions,
}

#[derive(Serialize, Deserialize)]
pub enum Verdict {
    Pass,
    Fail(String),
    /// A failure after which the worker is gone.
    Crash(String),
}

/// How a test went, and the clauses that it entered, if they are counted.
#[derive(Serialize, Deserialize)]
pub struct Answer(pub Verdict, pub CoverageReport);

impl Answer {
    pub fn crash(reason: String) -> Answer {
        Answer(Verdict::Crash(reason), CoverageReport::default())
    }
}

/// The harness files, each parsed once. Every test still compiles its own copy, so no cache outlives a realm.
type Harness = HashMap<String, Parsed>;

impl Worker {
    pub fn timeout(&self) -> Duration {
        self.limits.timeout.unwrap_or(if self.coverage.is_some() {
            DEFAULT_TIMEOUT_WITH_COVERAGE
        } else {
            DEFAULT_TIMEOUT
        })
    }

    /// The command that starts a worker with these options.
    pub fn command(&self) -> io::Result<Command> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args([WORKER_COMMAND, &format!("--timeout={}", self.timeout().as_secs_f64())]);
        command.args(self.mode.literal.then_some("--literal"));
        // A worker only answers with what each test entered, and writes no file.
        command.args(self.coverage.as_ref().map(|_| "--coverage=-"));
        command.args(self.limits.max_steps.map(|steps| format!("--max-steps={steps}")));
        command.args(self.limits.memory.max_memory.map(|mib| format!("--max-memory={mib}")));
        command.arg("--").arg(&self.checkout);
        Ok(command)
    }

    pub fn execute(self) -> Result<(), Failure> {
        std::panic::set_hook(Box::new(|panic| {
            let _ = answer(&Answer::crash(panic.to_string()));
            std::process::exit(PROGRAM_FAILED.into());
        }));
        let mut harness = Harness::new();
        for test in io::stdin().lines() {
            let coverage = Coverage::new();
            let result = self.run_test(&self.checkout.join("test").join(test?), &mut harness, &coverage);
            answer(&Answer(result.map_or_else(Verdict::Fail, |()| Verdict::Pass), coverage.report()))?;
        }
        Ok(())
    }

    fn run_test(&self, path: &Path, harness: &mut Harness, coverage: &Coverage) -> Result<(), String> {
        let source = read(path)?;
        let metadata = Metadata::of(source.text())?;
        for name in metadata.harness() {
            if !harness.contains_key(name) {
                let parsed = Parsed::new(read(&self.checkout.join("harness").join(name))?, Goal::Script);
                harness.insert(name.to_owned(), parsed.map_err(|error| describe(&error))?);
            }
        }
        metadata.variants().iter().try_for_each(|&variant| {
            let label = if variant == Variant::Strict { "in strict mode: " } else { "" };
            self.run_variant(&source, &metadata, variant, harness, coverage)
                .map_err(|reason| format!("{label}{reason}"))
        })
    }

    fn run_variant(
        &self,
        source: &Source,
        metadata: &Metadata,
        variant: Variant,
        harness: &Harness,
        coverage: &Coverage,
    ) -> Result<(), String> {
        let prologue = if variant == Variant::Strict { "\"use strict\";\n" } else { "" };
        let goal = if variant == Variant::Module { Goal::Module } else { Goal::Script };
        let test = match Parsed::new(Source::new(source.name(), [prologue, source.text()].concat()), goal) {
            Ok(test) => test,
            Err(error) => return judge(metadata, Err(error)),
        };
        let printed = Rc::new(RefCell::new(Vec::new()));
        let mut agent = self.new_agent(metadata, printed.clone(), coverage);
        for name in metadata.harness() {
            agent.evaluate(&harness[name]).map_err(|error| format!("in {name}: {}", describe(&error)))?;
        }
        judge(metadata, agent.evaluate(&test).and_then(|_| agent.run_event_loop()))?;
        if metadata.has_flag("async") && metadata.negative.is_none() {
            let printed = printed.take();
            if let Some(failure) = printed.iter().find_map(|line| line.strip_prefix("Test262:AsyncTestFailure:")) {
                return Err(failure.to_owned());
            }
            if !printed.iter().any(|line| line == "Test262:AsyncTestComplete") {
                return Err("the test never called $DONE".to_owned());
            }
        }
        Ok(())
    }

    fn new_agent(&self, metadata: &Metadata, printed: Rc<RefCell<Vec<String>>>, coverage: &Coverage) -> Agent {
        let output = move |_: Stream, text: &str| {
            if text.starts_with("Test262:") {
                printed.borrow_mut().push(text.to_owned());
            }
            Ok(())
        };
        let limits = Limits { timeout: Some(self.timeout()), ..self.limits.limits() };
        let mut builder = Agent::builder().mode(self.mode.mode()).limits(limits).test262(true);
        if self.coverage.is_some() {
            // Tests with several agents need the real clock.
            builder = builder.observer(coverage.clone()).deterministic(false);
        }
        builder.can_block(!metadata.has_flag("CanBlockIsFalse")).module_loader(FileLoader).output(output).build()
    }
}

fn answer(answer: &Answer) -> io::Result<()> {
    io::stdout().write_all((serde_json::to_string(answer)? + "\n").as_bytes())
}

fn read(path: &Path) -> Result<Source, String> {
    let source = File::open(path).and_then(|file| read_source(source_name(path), file));
    source.map_err(|error| format!("cannot read {}: {error}", path.display()))
}

/// Compares how a test ended with how it should have.
fn judge(metadata: &Metadata, result: Result<(), Error>) -> Result<(), String> {
    let Some(expected) = &metadata.negative else { return result.map_err(|error| describe(&error)) };
    let found = match result {
        Err(error) if as_negative(&error).as_ref() == Some(expected) => return Ok(()),
        Err(error) => describe(&error),
        Ok(()) => "no error".to_owned(),
    };
    Err(format!("expected {} in the {} phase, got {found}", expected.constructor, expected.phase))
}

fn as_negative(error: &Error) -> Option<Negative> {
    let constructor = || Some(error.thrown()?.value.as_object()?.constructor_name()?.to_string());
    let (phase, constructor) = match error {
        Error::Syntax { .. } => ("parse", "SyntaxError".to_owned()),
        Error::Import(_) => ("resolution", constructor()?),
        Error::Uncaught(_) => ("runtime", constructor()?),
        _ => return None,
    };
    Some(Negative { phase: phase.to_owned(), constructor })
}

fn describe(error: &Error) -> String {
    let Some(location) = error.location() else { return error.to_string() };
    let file = Path::new(location.file()).file_name().unwrap_or_default();
    format!("{error} ({}:{})", file.display(), location.position().line)
}
