//! What a request can ask for. `web/package/index.js` documents each command.

use std::cell::RefCell;
use std::rc::Rc;

use ref262::explain::{Answer, Camera, Coverage, CoverageReport, Level, Question};
use ref262::host::{Output, Stream};
use ref262::observe::{Control, Event, EventRecord, Extent, MomentError, WithOperations};
use ref262::scopes::Scopes;
use ref262::{Agent, Error, Halt, Moment};
use serde::{Deserialize, Serialize};

use crate::program::Program;
use crate::{debugging, viewer};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Request {
    command: Command,
    #[serde(flatten)]
    program: Program,
    at: Option<String>,
    on: Option<String>,
    hit: Option<u64>,
    step: Option<u64>,
    output: Option<u64>,
    detail: Option<Detail>,
    max_events: Option<u64>,
    #[serde(default)]
    all: bool,
    #[serde(default)]
    tree: bool,
    /// What the playground asks.
    query: Option<viewer::Query>,
    #[serde(default)]
    breakpoints: Vec<debugging::Wanted>,
    #[serde(default)]
    stop_on_entry: bool,
    /// What a debugger's callback asks.
    pause: Option<debugging::Query>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Command {
    Run,
    Trace,
    Coverage,
    State,
    Why,
    Scopes,
    Debug,
    View,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Detail {
    Contexts,
    Bindings,
    All,
    Spec,
}

/// What went wrong with a program or a request.
#[derive(Serialize)]
pub struct Fault {
    kind: &'static str,
    message: String,
    report: String,
    /// A syntax error's offsets, in UTF-16 code units.
    range: Option<(u32, u32)>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Response<T> {
    Value(T),
    Fault(Fault),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Fault {
        let (kind, range) = match &error {
            Error::Syntax { error, location, .. } => {
                let source = location.to_location().source;
                ("syntax", Some((source.utf16_offset(error.span.start), source.utf16_offset(error.span.end))))
            }
            Error::Import(_) => ("import", None),
            Error::Halted(_) => ("limit", None),
            _ => ("uncaught", None),
        };
        Fault { kind, message: error.to_string(), report: error.report(), range }
    }
}

impl From<MomentError> for Fault {
    fn from(error: MomentError) -> Fault {
        match error {
            MomentError::Program(error) => error.into(),

            MomentError::TooLarge => Fault { kind: "limit", ..usage(error) },
            other => usage(other),
        }
    }
}

pub fn usage(message: impl ToString) -> Fault {
    Fault { kind: "usage", message: message.to_string(), report: message.to_string(), range: None }
}

/// A response that is no fault.
pub fn value(value: impl Serialize) -> String {
    json(Ok(value))
}

pub fn json<T: Serialize>(result: Result<T, Fault>) -> String {
    serde_json::to_string(&result.map_or_else(Response::Fault, Response::Value)).unwrap_or_default()
}

pub fn respond(request: &[u8]) -> String {
    let request: Request = match serde_json::from_slice(request) {
        Ok(request) => request,
        Err(error) => return json::<()>(Err(usage(error))),
    };
    if let Some(path) = request.program.ambiguous_path() {
        return json::<()>(Err(usage(format!("two of the files have the path {path}"))));
    }
    match request.command {
        Command::Run => json(Ok(request.run())),
        Command::Trace => json(Ok(request.trace())),
        Command::Coverage => json(Ok(request.coverage())),
        Command::State => json(request.state()),
        Command::Why => json(request.why()),
        Command::Scopes => json(request.program.parse().and_then(|program| Scopes::of(&program)).map_err(Fault::from)),
        Command::Debug if let Some(query) = request.pause => query.answer(),
        Command::Debug => json(request.debug()),
        Command::View => {
            request.query.map_or_else(|| json::<()>(Err(usage("there is no query"))), |it| it.answer(&request.program))
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run {
    output: Vec<String>,
    error: Option<Fault>,
    exit_code: i32,
}

#[derive(Serialize)]
struct Debugged {
    #[serde(flatten)]
    run: Run,
    log: Vec<String>,
}

#[derive(Serialize)]
struct Trace {
    events: Vec<EventRecord>,
    cut: bool,
    error: Option<Fault>,
}

#[derive(Serialize)]
struct Covered {
    #[serde(flatten)]
    report: CoverageReport,
    error: Option<Fault>,
}

/// The output is returned whole, and so must fit in one string of the host.
const MAX_OUTPUT_BYTES: usize = 64 << 20;

fn is_stop(error: &Error) -> bool {
    matches!(error, Error::Halted(Halt::Stopped))
}

#[derive(Default)]
struct Printed {
    lines: Vec<String>,
    is_full: bool,
}

type Lines = Rc<RefCell<Printed>>;

fn collector(printed: Lines) -> impl Output {
    let mut room = MAX_OUTPUT_BYTES;
    move |_: Stream, text: &str| {
        let (printed, left) = (&mut *printed.borrow_mut(), room.checked_sub(size_of::<String>() + text.len()));
        printed.is_full = left.is_none();
        room = left.ok_or(std::io::ErrorKind::OutOfMemory)?;
        printed.lines.push(text.strip_suffix('\n').unwrap_or(text).to_owned());
        Ok(())
    }
}

impl Run {
    fn of((agent, result): (Agent, Result<(), Error>), output: &Lines) -> Run {
        let Printed { lines, is_full } = output.take();
        // If it is not the output that has stopped the run, the debugger's callback has.
        let error = result.err().and_then(|error| {
            if is_stop(&error) { is_full.then_some(Error::Halted(Halt::MemoryLimit)) } else { Some(error) }
        });
        // A program that did not parse, or that a limit ended, never came to its host's exit.
        let exit_code = if error.is_some() && agent.exit_code() == 0 { 1 } else { agent.exit_code() };
        Run { output: lines, error: error.map(Fault::from), exit_code }
    }
}

impl Request {
    fn max_events(&self) -> u64 {
        self.max_events.unwrap_or(Camera::DEFAULT_MAX_STEPS)
    }

    fn run(&self) -> Run {
        let output = Lines::default();
        Run::of(self.program.run(Agent::builder(), collector(output.clone())), &output)
    }

    fn debug(self) -> Result<Debugged, Fault> {
        let (output, log) = (Lines::default(), Rc::<RefCell<Vec<String>>>::default());
        let (debugger, lines) = (debugging::debugger(&self.breakpoints, log.clone())?, output.clone());
        let debugger = if self.stop_on_entry { debugger.pausing_at_entry() } else { debugger };
        // A replay runs on top of the paused run, so each may have half of the stack.
        let ended = debugger.run(move |builder| self.program.run(builder.max_nesting(120), collector(lines.clone())));
        Ok(Debugged { run: Run::of(ended, &output), log: log.take() })
    }

    fn trace(&self) -> Trace {
        let level = match self.detail.unwrap_or(Detail::All) {
            Detail::Contexts => Level::Contexts,
            Detail::Bindings => Level::Bindings,
            Detail::All => Level::All,
            Detail::Spec => Level::Spec,
        };
        let (trace, most) = (Rc::new(RefCell::new((Vec::new(), false))), self.max_events());
        let shared = trace.clone();
        let observer = move |event: &Event<'_>, agent: &Agent| {
            let (events, cut) = &mut *shared.borrow_mut();
            if level.includes(event.op) {
                *cut = events.len() as u64 >= most;
                events.extend((!*cut).then(|| EventRecord::new(event, agent)));
            }
            if *cut { Control::Stop } else { Control::Continue }
        };
        let (_, result) = self.program.run_quietly(match level {
            Level::Spec => Agent::builder().observer(WithOperations(observer)),
            _ => Agent::builder().observer(observer),
        });
        let (events, cut) = trace.take();
        Trace { events, cut, error: result.err().filter(|error| !is_stop(error)).map(Fault::from) }
    }

    fn coverage(&self) -> Covered {
        let coverage = Coverage::new();
        let (_, result) = self.program.run_quietly(Agent::builder().observer(coverage.clone()));
        Covered { report: coverage.report(), error: result.err().map(Fault::from) }
    }

    fn state(&self) -> Result<ref262::State, Fault> {
        let moment = match (self.at.as_deref(), self.step, &self.on) {
            (None, Some(step), None) => Moment::Step(step),
            (None, None, Some(operation)) => Moment::operation(operation).hit(self.hit.unwrap_or(1)),
            (None | Some("end"), None, None) => Moment::End,
            (Some("error"), None, None) => Moment::Error,
            (Some(place), None, None) => {
                Moment::Statement { place: place.parse().map_err(usage)?, hit: self.hit.unwrap_or(1) }
            }
            _ => return Err(usage("give only one of at, on and step")),
        };
        let extent = if self.all { Extent::All } else { Extent::Program };
        Ok(moment.find(extent, |builder| self.program.run_quietly(builder))?)
    }

    fn why(&self) -> Result<Answer, Fault> {
        let question = match (&self.at, self.output) {
            (Some(place), None) => place.parse::<Question>().map_err(usage)?.hit(self.hit.unwrap_or(1)),
            (None, _) if self.tree => return Err(usage("tree needs a place, given by at")),
            (None, line) => line.map_or_else(Question::error, Question::output),
            (Some(_), Some(_)) => return Err(usage("give only one of at and output")),
        };
        let question = if self.tree { question.with_tree() } else { question };
        Ok(question.answer(|builder| self.program.run_quietly(builder))?)
    }
}
