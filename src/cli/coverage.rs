//! `ref262 coverage`.

use std::io::{self, BufWriter, Write};
use std::mem::ManuallyDrop;

use clap::Args;
use ref262::explain::CoverageReport;
use ref262::{Agent, explain};

use super::failure::Failure;
use super::input::Input;
use super::programs::{HostOption, Programs};
use super::runner::{LimitOptions, Runner};
use super::{Format, clauses};

#[derive(Args)]
pub struct Coverage {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    host: HostOption,
    /// How to print the clauses
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Coverage {
    pub fn execute(self) -> Result<(), Failure> {
        let programs = Programs::read(&self.input, self.host, self.limits.memory)?;
        let coverage = explain::Coverage::new();
        let builder = Agent::builder().observer(coverage.clone());
        let result = ManuallyDrop::new(Runner::quiet(builder, &programs, self.limits)).run(&programs);
        let write = if self.format == Format::Json { write_json } else { write_text };
        write(&coverage.report(), &mut BufWriter::new(io::stdout().lock()))?;
        result
    }
}

pub fn write_json(report: &CoverageReport, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, report)?;
    writeln!(out).and_then(|()| out.flush())
}

/// In the order of the specification.
fn write_text(report: &CoverageReport, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{:>10}  {:<14}operation", "entered", "clause")?;
    for clause in clauses::all() {
        if let Some(covered) = report.clause(clause.id) {
            writeln!(out, "{:>10}  {:<14}{}", covered.count, clause.number, covered.operation)?;
        }
    }
    out.flush()
}
