//! A run as it happens, in text or as JSON lines.

mod filter;
mod narrator;
mod operations;
mod page;
mod scopes;

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

pub use filter::{Filter, Level};

use self::narrator::Narrator;
use super::View;
use crate::model::execution::Agent;
use crate::tools::observe::{Control, Event, EventRecord, Observer};

/// How a trace is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TraceFormat {
    /// Nested by context, with source lines
    #[default]
    Text,
    /// A JSON object on a line for each event
    Jsonl,
}

const EVENTS_PER_FLUSH: u64 = 1 << 14;

/// What a trace shows, and how.
#[derive(Clone, Debug, Default)]
pub struct TraceOptions {
    /// Text or JSON lines.
    pub format: TraceFormat,
    /// By default, text has [`Level::Bindings`], and JSON lines and a filter by operation have [`Level::All`].
    pub level: Option<Level>,
    /// How text draws a context at the end of its creation phase.
    pub view: View,
    /// Which events to keep.
    pub filter: Filter,
    /// Whether text has a terminal's colours.
    pub colour: bool,
}

/// An observer that writes a trace as the run goes, in memory that does not grow with it.
///
/// Give the agent a clone, and keep the other to [finish](Trace::finish). An error in writing stops the run.
///
/// ```
/// use ref262::Agent;
/// use ref262::explain::{Trace, TraceOptions};
///
/// let trace = Trace::new(Vec::new(), TraceOptions::default());
/// Agent::builder().observer(trace.clone()).build().evaluate_script("a.js", "let answer = 42;")?;
/// assert!(String::from_utf8(trace.finish()?)?.contains("initialize answer = 42"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Trace<W>(Rc<RefCell<Option<Writer<W>>>>);

struct Writer<W> {
    out: W,
    error: Option<io::Error>,
    format: TraceFormat,
    narrator: Narrator,
    line: Vec<u8>,
}

impl<W> Clone for Trace<W> {
    fn clone(&self) -> Self {
        Trace(self.0.clone())
    }
}

impl<W: Write> Trace<W> {
    /// A trace that writes to `out`, which should be buffered.
    pub fn new(out: W, options: TraceOptions) -> Self {
        let wants_all = options.format == TraceFormat::Jsonl || !options.filter.operations.is_empty();
        let level = options.level.unwrap_or(if wants_all { Level::All } else { Level::Bindings });
        let (format, narrator) = (options.format, Narrator::new(options, level));
        Trace(Rc::new(RefCell::new(Some(Writer { out, error: None, format, narrator, line: Vec::new() }))))
    }

    /// Flushes the trace, and gives back what it wrote to, or the error that stopped it.
    pub fn finish(self) -> io::Result<W> {
        let mut writer = self.0.take().ok_or_else(|| io::Error::other("the trace has already been finished"))?;
        writer.error.map_or(Ok(()), Err)?;
        writer.out.write_all(writer.narrator.finish().as_bytes())?;
        writer.out.flush().map(|()| writer.out)
    }
}

impl<W: Write> Writer<W> {
    fn write(&mut self, event: &Event<'_>, agent: &Agent) -> io::Result<()> {
        if self.format == TraceFormat::Text {
            return self.out.write_all(self.narrator.tell(event, agent).as_bytes());
        }
        if !self.narrator.level.includes(event.op) {
            return Ok(());
        }
        let record = EventRecord::new(event, agent);
        if !self.narrator.filter.accepts(&record) {
            return Ok(());
        }
        self.line.clear();
        serde_json::to_writer(&mut self.line, &record)?;
        self.line.push(b'\n');
        self.out.write_all(&self.line)
    }
}

impl<W: Write> Observer for Trace<W> {
    fn observe(&mut self, event: &Event<'_>, agent: &Agent) -> Control {
        let Some(writer) = &mut *self.0.borrow_mut() else { return Control::Continue };
        writer.error = writer.error.take().or_else(|| writer.write(event, agent).err());
        // A loop that adds nothing to the trace must not hold back what came before it.
        if writer.error.is_none() && event.step.is_multiple_of(EVENTS_PER_FLUSH) {
            writer.error = writer.out.flush().err();
        }
        if writer.error.is_some() { Control::Stop } else { Control::Continue }
    }
}
