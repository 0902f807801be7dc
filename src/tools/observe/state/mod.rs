//! The state of a run at one moment, as plain data. `docs/formats.md` describes its JSON.

mod heap;
mod lookup;
mod records;
mod spec_value;
mod stable;
pub(super) mod value;

use std::sync::Arc;

pub use heap::{HeapObject, PropertyState, ReactionState, SlotContents, SlotState};
pub use lookup::{BuiltInGlobals, Lookup, UnlistedBindings};
pub use records::{BindingState, Import, PrivateRecordState, RecordKind, RecordState};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub(crate) use spec_value::write_spec_value;
pub(crate) use value::key_text;
pub use value::{ValueState, ValueType};

use super::copy::MachineCopy;
use super::{Detail, Event, OperationDetails};
use crate::model::events::{Activation, JobCause};
use crate::model::execution::{Agent, ContextKind, Job, Location, Phase};

/// The contexts, records, objects and jobs of a run at one moment.
///
/// It holds what the program can still reach, whenever the collector last ran. Ids are the same in every run.
/// Its stable form has ids that an unrelated line of the program does not shift either.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct State {
    /// The version of this format.
    pub version: u32,
    /// The number of the last event, or 0 in a stable state.
    pub step: u64,
    /// The source that the topmost code is in, unless no code is running.
    pub file: Option<Arc<str>>,
    /// Counted from 1.
    pub line: Option<u32>,
    /// Counted from 1, in UTF-16 code units.
    pub column: Option<u32>,
    /// The production of the statement that is about to run, if one is.
    pub statement: Option<String>,
    /// The text of the line, or of a part of it if it is long.
    pub excerpt: Option<String>,
    /// The execution context stack, bottom first.
    pub stack: Vec<ContextState>,
    /// The contexts that are alive and off the stack.
    pub suspended: Vec<ContextState>,
    /// The operations that have been entered and not yet left, outermost first, if the observer watches them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub operations: Vec<OperationState>,
    /// The Environment Records, by id.
    pub environments: Vec<RecordState>,
    /// The PrivateEnvironment Records of those contexts, by id.
    pub private_environments: Vec<PrivateRecordState>,
    /// The objects that are not built in, by id.
    pub heap: Vec<HeapObject>,
    /// The jobs that wait.
    pub queues: Queues,
    /// The phase of the host's loop, while a task or one of the microtasks after it is running.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub loop_phase: Option<String>,
    /// What the program has printed: since the previous state of a stream, or else since it started.
    pub output: Vec<String>,
    /// For each `with` record around the running code, and for a global object with more than built-ins to inherit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unlisted: Vec<UnlistedBindings>,
    /// The names of the built-in globals, which a state that was read from JSON does not know.
    #[serde(skip)]
    pub built_in_globals: BuiltInGlobals,
}

/// How much of the global object a state lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extent {
    /// What the program has added or changed.
    #[default]
    Program,
    /// The built-in globals too.
    All,
}

/// A place in a source.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Position {
    /// The name of the source.
    pub file: Arc<str>,
    /// Counted from 1.
    pub line: u32,
    /// Counted from 1, in UTF-16 code units.
    pub column: u32,
}

/// An execution context.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ContextState {
    /// It stays the same when the context is suspended and resumed.
    pub id: u32,
    /// What it was made for.
    pub kind: ContextKind,
    /// Whether it is a class's default constructor, whose kind is `builtin`.
    #[serde(rename = "defaultConstructor", default, skip_serializing_if = "std::ops::Not::not")]
    pub is_default_constructor: bool,
    /// Its function's name, or the empty string.
    pub name: String,
    /// Whether its declarations are still being instantiated.
    pub phase: Phase,
    /// The id of the record where names are looked up first, unless it runs no source code.
    pub lexical_environment: Option<u32>,
    /// The id of the record where `var` declarations go, unless it runs no source code.
    pub variable_environment: Option<u32>,
    /// The id of the nearest class's PrivateEnvironment Record.
    pub private_environment: Option<u32>,
    /// The source that it runs.
    pub file: Option<Arc<str>>,
    /// The line that it has reached.
    pub line: Option<u32>,
    /// The column that it has reached.
    pub column: Option<u32>,
}

/// An operation that has been entered and not yet left.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct OperationState {
    /// The id of its clause.
    pub clause: String,
    /// The id of the context that was running when it was entered.
    pub context: Option<u32>,
    /// Only one that is being entered at this moment has its arguments.
    #[serde(flatten)]
    pub details: OperationDetails,
}

/// The host's queues. Each lists its jobs by when they are due, and then by age.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Queues {
    /// Callbacks of `process.nextTick`.
    pub next_tick: Vec<JobState>,
    /// Promise jobs, and callbacks of `queueMicrotask`.
    pub microtask: Vec<JobState>,
    /// Callbacks of `requestAnimationFrame`.
    pub animation_frame: Vec<JobState>,
    /// Timers, and the tasks that tell a window of rejections.
    pub task: Vec<JobState>,
    /// Callbacks of `fs.readFile`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub poll: Vec<JobState>,
    /// What was posted to a `MessagePort`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub message: Vec<JobState>,
    /// Callbacks of `setImmediate`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub immediate: Vec<JobState>,
}

/// A job.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct JobState {
    /// Jobs are numbered in the order in which they are made.
    pub id: u32,
    /// What kind of job it is, such as `setTimeout`, `await` or `promise reaction`.
    pub kind: String,
    /// The function that it will call or resume.
    pub callback: Option<ValueState>,
    /// The id of the context that was running source code when it was enqueued, or else of the running one.
    pub enqueued_by: Option<u32>,
    /// Where that context was.
    pub enqueued_at: Option<Position>,
    /// For a timer or an animation frame, when it is due, in milliseconds from the start of the run.
    pub due: Option<u64>,
    /// Where the program asked for it, by a `then`, an `await` or a timer's call.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<Position>,
    /// For a promise's job, what became of which promise.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<JobCauseState>,
    /// For the job of an `await`, the id of the context that it will resume.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub context: Option<u32>,
}

/// What a promise's job is the answer to. Each holds the promise's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum JobCauseState {
    /// The promise that its reaction waited for is fulfilled.
    Fulfilled(u32),
    /// That promise is rejected.
    Rejected(u32),
    /// The promise was resolved with a thenable, whose `then` the job will call.
    Resolved(u32),
}

impl JobCauseState {
    pub(crate) fn of(job: &Job) -> Option<JobCauseState> {
        Some(match job.cause()? {
            JobCause::Reaction(reaction) if reaction.is_rejected => JobCauseState::Rejected(reaction.promise),
            JobCause::Reaction(reaction) => JobCauseState::Fulfilled(reaction.promise),
            JobCause::Thenable { promise, .. } => JobCauseState::Resolved(promise),
        })
    }
}

/// A state would take more than [`State::MAX_BYTES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge;

impl std::fmt::Display for TooLarge {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "the state is too large to show: the limit is {} MiB", State::MAX_BYTES >> 20)
    }
}

impl std::error::Error for TooLarge {}

impl State {
    /// The version of the format that this release writes.
    pub const VERSION: u32 = 1;

    /// About how much memory a state may take, with its JSON. A million array elements take a third of that.
    pub const MAX_BYTES: usize = if cfg!(target_family = "wasm") { 512 << 20 } else { 1 << 30 };

    /// The state of `agent` now, with no output. Looking calls no getter, proxy trap or `toString`.
    ///
    /// Only a literal agent has every record. Time and memory grow with what the program can reach.
    pub fn capture(agent: &Agent, extent: Extent) -> Result<State, TooLarge> {
        let operations = OperationState::all(agent);
        Ok(State { operations, ..MachineCopy::snapshot(None, agent, extent)?.state(agent.step(), extent)? })
    }

    /// [`State::capture`] for an observer. It also has the statement, record or object that `event` is about.
    pub fn capture_at(event: &Event<'_>, agent: &Agent, extent: Extent) -> Result<State, TooLarge> {
        let statement =
            if let Detail::Statement { production, .. } = event.detail { Some(production.into()) } else { None };
        let mut operations = OperationState::all(agent);
        if let (Detail::Enter(activation, operands), Some(entered)) = (event.detail, operations.last_mut()) {
            entered.details = OperationDetails::entered(activation, operands, agent);
        }
        Ok(State {
            statement,
            operations,
            ..MachineCopy::snapshot(Some(event), agent, extent)?.state(agent.step(), extent)?
        })
    }

    /// The topmost context that runs source code.
    pub fn running_context(&self) -> Option<&ContextState> {
        self.stack.iter().rfind(|context| context.lexical_environment.is_some())
    }

    /// The record that has this id.
    pub fn environment(&self, id: u32) -> Option<&RecordState> {
        find_by_id(&self.environments, id, |record| record.id)
    }

    /// The object that has this id.
    pub fn object(&self, id: u32) -> Option<&HeapObject> {
        find_by_id(&self.heap, id, |object| object.id)
    }

    /// The record that has this id, and then each outer one.
    pub fn chain(&self, innermost: Option<u32>) -> impl Iterator<Item = &RecordState> {
        // A state that was read from JSON could have a cycle.
        std::iter::successors(innermost.and_then(|id| self.environment(id)), |record| self.environment(record.outer?))
            .take(self.environments.len())
    }

    /// The records whose bindings `record` has: the global record's two parts, or else itself.
    pub fn parts<'a>(&'a self, record: &'a RecordState) -> impl Iterator<Item = &'a RecordState> {
        let parts = [record.declarative_record, record.object_record].into_iter().flatten();
        parts.filter_map(|id| self.environment(id)).chain((record.kind != RecordKind::Global).then_some(record))
    }

    /// An object and then each prototype, as far as the first that is built in or null.
    pub(crate) fn prototype_chain<'a>(&'a self, start: Option<&'a ValueState>) -> impl Iterator<Item = &'a ValueState> {
        std::iter::successors(start, |value| self.object(value.id?)?.prototype.as_ref()).take(self.heap.len() + 1)
    }
}

/// The item that has this id, in a list that is sorted by id.
fn find_by_id<T>(items: &[T], id: u32, id_of: impl FnMut(&T) -> u32) -> Option<&T> {
    items.binary_search_by_key(&id, id_of).ok().map(|index| &items[index])
}

impl Queues {
    /// Each queue, with the name that JSON gives it.
    pub fn each(&self) -> [(&'static str, &[JobState]); 7] {
        [
            ("nextTick", &self.next_tick),
            ("microtask", &self.microtask),
            ("animationFrame", &self.animation_frame),
            ("task", &self.task),
            ("poll", &self.poll),
            ("message", &self.message),
            ("immediate", &self.immediate),
        ]
    }

    pub(super) fn from_each(
        [next_tick, microtask, animation_frame, task, poll, message, immediate]: [Vec<JobState>; 7],
    ) -> Queues {
        Queues { next_tick, microtask, animation_frame, task, poll, message, immediate }
    }
}

impl From<&Location> for Position {
    fn from(location: &Location) -> Self {
        let position = location.position();
        Position { file: location.source.shared_name(), line: position.line, column: position.column }
    }
}

/// As `file:line:column`.
impl std::fmt::Display for Position {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}:{}:{}", self.file, self.line, self.column)
    }
}

impl OperationState {
    fn all(agent: &Agent) -> Vec<OperationState> {
        let state = |it: &Activation| OperationState {
            clause: it.operation.clause.to_owned(),
            context: it.context,
            details: OperationDetails::of(it),
        };
        agent.operations().iter().map(state).collect()
    }
}

impl JobState {
    pub(crate) fn of(job: &Job, due: Option<std::time::Duration>, agent: &Agent) -> JobState {
        JobState {
            id: job.id(),
            kind: job.kind().to_owned(),
            callback: job.callback().map(|callback| ValueState::brief(&callback.into(), agent)),
            enqueued_by: job.enqueued_by(),
            enqueued_at: job.enqueued_at().map(Position::from),
            place: job.place().map(Position::from),
            cause: JobCauseState::of(job),
            context: job.resumed_context(),
            due: due.map(|due| due.as_millis() as u64),
        }
    }
}

/// The line that `location` is on, without its indentation. Of a long line, only what starts there.
pub(crate) fn line_excerpt(location: &Location) -> String {
    const LONGEST: usize = 100;
    let line = location.source.line_text(location.position().line);
    if line.len() <= 4 * LONGEST && line.trim().chars().count() <= LONGEST {
        return line.trim().to_owned();
    }
    let text = location.source.text();
    let start = text.floor_char_boundary(location.offset as usize);
    let (before, after) = line.split_at((start - (line.as_ptr().addr() - text.as_ptr().addr())).min(line.len()));
    let mut excerpt = if before.chars().rev().all(char::is_whitespace) { String::new() } else { "… ".to_owned() };
    excerpt.extend(after.chars().take(LONGEST));
    if after.chars().nth(LONGEST).is_some() {
        excerpt += " …";
    }
    excerpt
}
