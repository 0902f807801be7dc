//! `ref262 trace`.

use std::io;
use std::io::{BufWriter, IsTerminal};
use std::mem::ManuallyDrop;
use std::ops::RangeInclusive;

use clap::Args;
use ref262::explain::{Filter, TraceOptions};
use ref262::observe::Op;
use ref262::{Agent, explain};

use super::choices::{Level, TraceFormat, View};
use super::clauses;
use super::failure::Failure;
use super::input::Input;
use super::programs::{HostOption, Programs};
use super::runner::{LimitOptions, Runner};

#[derive(Args)]
pub struct Trace {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    host: HostOption,
    /// How the trace is written
    #[arg(long, value_enum, default_value_t)]
    format: TraceFormat,
    /// How much is shown [default: bindings, but all for jsonl, and whatever the filters need]
    #[arg(long, value_enum)]
    detail: Option<Level>,
    /// How text draws a context at the end of its creation phase
    #[arg(long, value_enum, default_value_t)]
    view: View,
    /// Only events about these bindings, `this`, or functions
    #[arg(long = "name", value_name = "NAME", value_delimiter = ',', help_heading = "Filters")]
    names: Vec<String>,
    /// Only events on these lines, such as 4 or 10-20
    #[arg(long, value_name = "LINES", value_delimiter = ',', value_parser = line_range, help_heading = "Filters")]
    lines: Vec<RangeInclusive<u32>>,
    /// Only events in these files, which the last parts of their paths can name
    #[arg(long = "file", id = "only_files", value_name = "FILE", help_heading = "Filters")]
    files: Vec<String>,
    /// Only these operations or kinds of event, such as ToPrimitive or PushContext
    #[arg(long = "op", value_name = "OPERATION", value_delimiter = ',', value_parser = operation, help_heading = "Filters")]
    operations: Vec<Operation>,
    /// Only these operations and all that happens inside them
    #[arg(long, value_name = "OPERATION", value_delimiter = ',', value_parser = clauses::operation, help_heading = "Filters")]
    within: Vec<String>,
    /// Only N levels of operations, counted from each statement, or from the operation of --within
    #[arg(long, value_name = "N", help_heading = "Filters")]
    depth: Option<u32>,
    #[command(flatten)]
    limits: LimitOptions,
}

#[derive(Clone)]
enum Operation {
    Kind(Op),
    Clause(String),
}

fn line_range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let range = first.parse().ok().zip(last.parse().ok()).map(|(first, last)| first..=last);
    range.filter(|range| !range.is_empty()).ok_or("expected a line or a range of lines, such as 4 or 10-20")
}

fn operation(text: &str) -> Result<Operation, String> {
    if let Some(op) = Op::ALL.iter().find(|op| op.as_str().eq_ignore_ascii_case(text)) {
        return Ok(Operation::Kind(*op));
    }
    let kinds: Vec<_> = Op::ALL.iter().map(|op| op.as_str()).collect();
    clauses::operation_or(text, &kinds).map(Operation::Clause)
}

/// Whether standard output is a terminal that wants colours, as NO_COLOR and CLICOLOR_FORCE also have a say in.
pub fn wants_colour() -> bool {
    anstream::AutoStream::auto(io::stdout()).current_choice() == anstream::ColorChoice::AlwaysAnsi
}

impl Trace {
    pub fn execute(self) -> Result<(), Failure> {
        let programs = Programs::read(&self.input, self.host, self.limits.memory)?;
        let Trace { names, lines, files, within, depth, .. } = self;
        let mut filter = Filter { names, lines, files, within, depth, ..Filter::default() };
        for operation in self.operations {
            match operation {
                Operation::Kind(op) => filter.operations.push(op),
                Operation::Clause(name) => filter.clauses.push(name),
            }
        }
        if filter.needs_operations() && !matches!(self.detail, None | Some(Level::Spec)) {
            return Err(Failure::Usage(
                "these filters choose among operations, which only --detail spec has".to_owned(),
            ));
        }
        let options = TraceOptions {
            format: self.format.into(),
            level: self.detail.map(Into::into),
            view: self.view.into(),
            filter,
            colour: wants_colour(),
        };
        // A person must see how far a program got before it fell into a silent loop.
        let buffer = if io::stdout().is_terminal() { 0 } else { 1 << 16 };
        let trace = explain::Trace::new(BufWriter::with_capacity(buffer, io::stdout()), options);
        let result = ManuallyDrop::new(Runner::quiet(Agent::builder().observer(trace.clone()), &programs, self.limits))
            .run(&programs);
        trace.finish()?;
        result
    }
}
