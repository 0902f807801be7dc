//! `ref262 state`.

use std::cell::Cell;
use std::io;
use std::io::Write;
use std::rc::Rc;

use clap::{Args, ValueEnum};
use ref262::explain::{GraphFormat, Rendering};
use ref262::observe::{Control, Detail, Event, Extent, MomentError, Op, TooLarge};
use ref262::{Agent, Error, Moment};

use super::choices::View;
use super::clauses;
use super::failure::Failure;
use super::input::Input;
use super::programs::{HostOption, Programs};
use super::runner::{LimitOptions, Runner};

#[derive(Args)]
pub struct State {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    host: HostOption,
    /// Before the first statement that starts at [FILE:]LINE[:COL]; at the uncaught `error`; or at the `end` [default: end]
    #[arg(long, value_name = "PLACE", value_parser = moment, group = "moment")]
    at: Option<Moment>,
    /// When this operation of the specification is entered, such as ToPrimitive
    #[arg(long, value_name = "OPERATION", value_parser = clauses::operation, group = "moment")]
    on: Option<String>,
    /// The Nth time that the statement of --at or the operation of --on is reached
    #[arg(long, value_name = "N", conflicts_with_all = ["step", "every_statement"], value_parser = clap::value_parser!(u64).range(1..))]
    hit: Option<u64>,
    /// After the event that has this number in `trace --format jsonl`
    #[arg(long, value_name = "N", group = "moment", value_parser = clap::value_parser!(u64).range(1..))]
    step: Option<u64>,
    /// Before each statement
    #[arg(long, group = "moment")]
    every_statement: bool,
    #[command(flatten)]
    layout: Layout,
    #[command(flatten)]
    limits: LimitOptions,
}

#[derive(Args, Clone, Copy)]
struct Layout {
    /// How a state is written
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// How text draws a context
    #[arg(long, value_enum, default_value_t)]
    view: View,
    /// List the built-in globals too, and cut nothing short
    #[arg(long)]
    all: bool,
    /// For snapshots: number ids by first appearance, and leave out steps, lines and columns
    #[arg(long)]
    stable: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Dot,
    Mermaid,
}

fn moment(text: &str) -> Result<Moment, String> {
    match text {
        "error" => Ok(Moment::Error),
        "end" => Ok(Moment::End),
        _ => text
            .parse()
            .map(|place| Moment::Statement { place, hit: 1 })
            .map_err(|error| format!("{error}; or give error or end")),
    }
}

impl Layout {
    fn extent(self) -> Extent {
        if self.all { Extent::All } else { Extent::Program }
    }

    fn write(self, state: &ref262::State, out: &mut impl Write) -> io::Result<()> {
        let stable = self.stable.then(|| state.stable());
        let state = stable.as_ref().unwrap_or(state);
        let rendering = Rendering { view: self.view.into(), in_full: self.all, with_step: true };
        let text = match self.format {
            Format::Text => rendering.text(state),
            Format::Json => serde_json::to_string(state)? + "\n",
            Format::Dot => rendering.graph(state, GraphFormat::Dot),
            Format::Mermaid => rendering.graph(state, GraphFormat::Mermaid),
        };
        out.write_all(text.as_bytes())
    }
}

impl From<MomentError> for Failure {
    fn from(error: MomentError) -> Self {
        match error {
            MomentError::Program(error) => Failure::Program(error),
            MomentError::TooLarge => TooLarge.into(),
            other => Failure::Usage(other.to_string()),
        }
    }
}

impl State {
    pub fn execute(self) -> Result<(), Failure> {
        let programs = Programs::read(&self.input, self.host, self.limits.memory)?;
        if self.every_statement {
            return self.stream(&programs);
        }
        let moment = match (self.at.clone().or(self.on.clone().map(Moment::operation)), self.hit) {
            (Some(at @ (Moment::Statement { .. } | Moment::Operation { .. })), Some(hit)) => at.hit(hit),
            (_, Some(_)) => return Err(Failure::Usage("--hit needs --on, or --at with a line".to_owned())),
            (at, None) => at.or(self.step.map(Moment::Step)).unwrap_or(Moment::End),
        };
        let mut ending: Option<Error> = None;
        let state = moment.find(self.layout.extent(), |builder| {
            let mut runner = Runner::quiet(builder, &programs, self.limits);
            let result = runner.evaluate(&programs);
            ending = ending.take().or(result.clone().err());
            (runner.agent, result)
        });
        if matches!(state, Err(MomentError::Program(Error::Uncaught(_) | Error::UnhandledRejection(_)))) {
            writeln!(
                io::stderr(),
                "ref262: an error ends the run before that moment; --at error shows the state there"
            )?;
        }
        let state = state?;
        self.layout.write(&state, &mut io::stdout())?;
        // A run that went to its end has its own status.
        ending.filter(|_| matches!(moment, Moment::End | Moment::Error)).map_or(Ok(()), |error| Err(error.into()))
    }

    fn stream(&self, programs: &Programs) -> Result<(), Failure> {
        let failure = Rc::new(Cell::new(None));
        let noted = failure.clone();
        let mut stream =
            Stream { layout: self.layout, output: Vec::new(), room: ref262::State::MAX_BYTES, has_begun: false };
        let observer = move |event: &Event<'_>, agent: &Agent| match stream.follow(event, agent) {
            Ok(()) => Control::Continue,
            Err(failure) => {
                noted.set(Some(failure));
                Control::Stop
            }
        };
        let result = Runner::quiet(Agent::builder().observer(observer), programs, self.limits).run(programs);
        failure.take().map_or(result, Err)
    }
}

/// Writes the state before each statement.
struct Stream {
    layout: Layout,
    /// What has been printed since the last state.
    output: Vec<String>,
    /// How many bytes of the next state are left for it.
    room: usize,
    has_begun: bool,
}

impl Stream {
    fn follow(&mut self, event: &Event<'_>, agent: &Agent) -> Result<(), Failure> {
        if let Detail::Output(text) = event.detail {
            // Built-ins can print for ever with no statement in between.
            self.room = self.room.checked_sub(size_of::<String>() + 4 * text.len()).ok_or(TooLarge)?;
            self.output.push(text.to_owned());
        } else if event.op == Op::Statement {
            let mut state = ref262::State::capture_at(event, agent, self.layout.extent())?;
            state.output = std::mem::take(&mut self.output);
            self.room = ref262::State::MAX_BYTES;
            if std::mem::replace(&mut self.has_begun, true) && self.layout.format != Format::Json {
                writeln!(io::stdout())?;
            }
            self.layout.write(&state, &mut io::stdout())?;
        }
        Ok(())
    }
}
