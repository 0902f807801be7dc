//! Where a program's printed lines go.

use std::io::{self, Write};

use crate::model::events::{Detail, Event, Op};
use crate::model::execution::Agent;
use crate::model::types::{Completion, Halt, JsString};

/// Which of the two streams a line is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// `console.log` and most others.
    Out,
    /// `console.error`, `warn`, `assert` and `trace`.
    Error,
}

/// Takes what a program prints. A closure of the same shape as [`Output::print`] is one.
pub trait Output {
    /// Takes the text of one call, without its final line break. An error stops the run.
    fn print(&mut self, stream: Stream, text: &str) -> io::Result<()>;
}

impl<F: FnMut(Stream, &str) -> io::Result<()>> Output for F {
    fn print(&mut self, stream: Stream, text: &str) -> io::Result<()> {
        self(stream, text)
    }
}

/// The process's standard output and standard error. Each line is written at once.
#[derive(Clone, Copy, Debug, Default)]
pub struct StandardStreams;

impl Output for StandardStreams {
    fn print(&mut self, stream: Stream, text: &str) -> io::Result<()> {
        let line = [text, "\n"].concat();
        match stream {
            Stream::Out => io::stdout().write_all(line.as_bytes()),
            Stream::Error => io::stderr().write_all(line.as_bytes()),
        }
    }
}

/// Halts unless there is room to print this much: as it is put together, and as it is written.
pub(super) fn reserve_output(agent: &Agent, bytes: usize) -> Completion<()> {
    agent.reserve(bytes.saturating_mul(4))
}

pub(super) fn reserve_output_of<'a>(agent: &Agent, strings: impl Iterator<Item = &'a JsString>) -> Completion<()> {
    reserve_output(agent, strings.map(JsString::len).fold(0, usize::saturating_add))
}

pub(super) fn print(agent: &Agent, stream: Stream, text: &str) -> Completion<()> {
    const BYTES_PER_UNIT_OF_FUEL: usize = 64;
    agent.burn((text.len() / BYTES_PER_UNIT_OF_FUEL) as u64)?;
    let written = agent.host().output.borrow_mut().print(stream, text);
    written.map_err(|_| agent.meter.halt(Halt::Stopped))?;
    agent.emit(|| Event::uncited(Op::Output).detail(Detail::Output(text)));
    // Laying out a large value takes far longer than its fuel says.
    agent.meter.check()
}
