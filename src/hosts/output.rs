//! Where a program's printed lines go.

use std::cell::{Cell, RefCell};
use std::io::{self, Write};

use crate::ground::heap::bytes::Charge;
use crate::model::events::{Detail, Event, Op};
use crate::model::execution::{Agent, Mode};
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

    /// Is offered text that does not end its line, as from `process.stdout.write`, and answers whether it took it.
    ///
    /// What it leaves, as it does by default, comes at the start of the stream's next `print`, or when the run ends.
    fn print_part(&mut self, _stream: Stream, _text: &str) -> io::Result<bool> {
        Ok(false)
    }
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
        self.print_part(stream, &[text, "\n"].concat()).map(drop)
    }

    fn print_part(&mut self, stream: Stream, text: &str) -> io::Result<bool> {
        match stream {
            Stream::Out => io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush())?,
            Stream::Error => io::stderr().write_all(text.as_bytes())?,
        }
        Ok(true)
    }
}

/// An [`Output`], and the line that each stream has begun.
pub(super) struct Printer {
    output: RefCell<Box<dyn Output>>,
    lines: [RefCell<Line>; 2],
    last_stream: Cell<Stream>,
}

#[derive(Default)]
struct Line {
    text: String,
    /// How much of it the output has taken.
    taken: usize,
    charge: Charge,
}

impl Printer {
    pub(super) fn new(output: Box<dyn Output>) -> Self {
        Printer { output: RefCell::new(output), lines: Default::default(), last_stream: Cell::new(Stream::Out) }
    }

    /// Hands over what the output has yet to see of the lines that were never ended, and answers those lines.
    fn finish(&self) -> io::Result<Vec<String>> {
        let mut finished = Vec::new();
        for stream in [Stream::Out, Stream::Error] {
            let line = self.lines[stream as usize].take();
            if line.taken < line.text.len() {
                self.output.borrow_mut().print(stream, &line.text[line.taken..])?;
            }
            finished.extend(Some(line.text).filter(|text| !text.is_empty()));
        }
        Ok(finished)
    }
}

/// A run that ended early loses nothing. There is nobody left to tell of an error.
impl Drop for Printer {
    fn drop(&mut self) {
        _ = self.finish();
    }
}

/// Halts unless there is room to print this much: as it is put together, and as it is written.
pub(super) fn reserve_output(agent: &Agent, bytes: usize) -> Completion<()> {
    agent.reserve(bytes.saturating_mul(4))
}

pub(super) fn reserve_output_of<'a>(agent: &Agent, strings: impl Iterator<Item = &'a JsString>) -> Completion<()> {
    reserve_output(agent, strings.map(JsString::len).fold(0, usize::saturating_add))
}

const BYTES_PER_UNIT_OF_FUEL: usize = 64;

pub(super) fn print(agent: &Agent, stream: Stream, text: &str) -> Completion<()> {
    agent.burn((text.len() / BYTES_PER_UNIT_OF_FUEL) as u64)?;
    let printer = &agent.host().output;
    let begun = printer.lines[stream as usize].take();
    let text = if begun.text.is_empty() { text } else { &(begun.text + text) };
    let written = printer.output.borrow_mut().print(stream, &text[begun.taken..]);
    written.map_err(|_| agent.meter.halt(Halt::Stopped))?;
    printer.last_stream.set(stream);
    agent.emit(|| Event::uncited(Op::Output).detail(Detail::Output(text)));
    // Laying out a large value takes far longer than its fuel says.
    agent.meter.check()
}

/// Prints `text` with no line break after it. Observers see a line once it is whole.
pub(super) fn write(agent: &Agent, stream: Stream, text: &str) -> Completion<()> {
    let rest = match text.rsplit_once('\n') {
        Some((lines, rest)) => print(agent, stream, lines).map(|()| rest)?,
        None => text,
    };
    if rest.is_empty() {
        return Ok(());
    }
    agent.burn((rest.len() / BYTES_PER_UNIT_OF_FUEL) as u64)?;
    let printer = &agent.host().output;
    let mut line = printer.lines[stream as usize].borrow_mut();
    line.text += rest;
    let is_taken = printer.output.borrow_mut().print_part(stream, &line.text[line.taken..]);
    if is_taken.map_err(|_| agent.meter.halt(Halt::Stopped))? {
        if agent.mode() != Mode::Literal {
            // No observer will want it.
            line.text.clear();
        }
        line.taken = line.text.len();
    }
    line.charge.set(line.text.capacity());
    Ok(())
}

/// Ends the lines that `write` has left open, when the program is over.
pub(super) fn finish(agent: &Agent) {
    for text in agent.host().output.finish().unwrap_or_default() {
        agent.emit(|| Event::uncited(Op::Output).detail(Detail::Output(&text)));
    }
}

impl Agent {
    /// At an `Output` event, the stream that its text went to.
    pub(crate) fn last_stream(&self) -> Stream {
        self.host().output.last_stream.get()
    }
}
