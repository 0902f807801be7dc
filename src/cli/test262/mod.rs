//! `ref262 test262`.

mod metadata;
mod pool;
mod selection;
mod summary;
mod worker;

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;
use ref262::explain::CoverageReport;
use ref262::host::source_name;
use selection::Shard;
use summary::Summary;
pub use worker::{WORKER_COMMAND, Worker};

use super::failure::{Failure, PROGRAM_FAILED};
use super::{Format, coverage, input};

#[derive(Args)]
pub struct Test262 {
    /// Run the tests whose path under test/ contains any FILTER. intl402 runs only if a filter names it
    #[arg(value_name = "FILTER", index = 2)]
    filters: Vec<String>,
    /// Run every Nth test, starting from the Kth
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Expect just the tests listed in FILE to fail: one path per line, with # before a comment
    #[arg(long, value_name = "FILE")]
    known_failures: Option<PathBuf>,
    /// How many tests run at a time [default: one per core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    worker: Worker,
}

impl Test262 {
    pub fn execute(self) -> Result<(), Failure> {
        let started = Instant::now();
        let known_failures = self.known_failures.as_deref().map(read_list).transpose()?.unwrap_or_default();
        let tests = selection::select(&self.worker.checkout, &self.filters, self.shard)?;
        let jobs = self.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        // A path that cannot be written should not cost a whole run.
        let coverage_file = self.worker.coverage.as_deref().map(create).transpose()?;
        let mut entered = CoverageReport::default();
        let verdicts = pool::run_all(&self.worker, &tests, jobs, &mut entered)?;
        if let Some(file) = coverage_file {
            coverage::write_json(&entered, &mut BufWriter::new(file))?;
        }
        let summary = Summary::new(&tests, &verdicts, &known_failures, started.elapsed());
        let mut out = BufWriter::new(io::stdout().lock());
        match self.format {
            Format::Text => write!(out, "{summary}")?,
            Format::Json => writeln!(out, "{}", serde_json::to_string(&summary).map_err(io::Error::from)?)?,
        }
        out.flush()?;
        if summary.is_as_expected() { Ok(()) } else { Err(Failure::Reported(PROGRAM_FAILED)) }
    }
}

fn create(path: &Path) -> Result<File, Failure> {
    File::create(path).map_err(|error| Failure::Usage(format!("cannot write {}: {error}", path.display())))
}

fn read_list(path: &Path) -> Result<BTreeSet<String>, Failure> {
    let list = input::read(path)?;
    let entries = list.text().lines().filter_map(|line| line.split('#').next()).map(str::trim);
    let paths = entries.filter(|entry| !entry.is_empty()).map(|entry| source_name(Path::new(entry)));
    Ok(paths.map(|entry| entry.trim_start_matches("test/").to_owned()).collect())
}
