//! What every text trace says about contexts, jobs, exceptions and source text.

use super::page::Tone;
use crate::ground::syntax::tree::Span;
use crate::hosts::Queue;
use crate::model::execution::{Agent, ContextKind, ExecutionContext, Location};
use crate::model::types::{Halt, Value, key};
use crate::tools::explain::words;
use crate::tools::observe::{ASYNC_FUNCTION_START, Detail, Event, EventRecord, Op, Reason, ValueType, line_excerpt};

/// Of a statement that shares its line with others, no more than this many characters are quoted.
const LONGEST_STATEMENT: usize = 100;

/// What the context of the job that is about to run does, and why now.
pub(super) fn job_to_run(record: &EventRecord, main_file: Option<&str>) -> Option<String> {
    let (queue, job) = (record.details.queue.as_deref().unwrap_or_default(), record.details.job.as_deref());
    let origin = |job| words::origin(job, main_file);
    let why = record.details.why.as_deref().unwrap_or_default();
    // Ticks and microtasks belong to no phase of their own, and a browser's plain one says nothing.
    let is_task = ![Queue::NextTick, Queue::Microtask].iter().any(|it| it.as_str() == queue);
    let phase = record.details.loop_phase.as_deref().filter(|phase| is_task && *phase != "task");
    let phase = phase.map(|phase| format!("in the {phase} phase ")).unwrap_or_default();

    job.map(|job| format!("runs {queue} {}, {}; next {phase}as {why}", words::job(job), origin(job)))
}

/// The kind that a trace treats a context as. A default constructor is as much the program's as one that is written out.
pub(super) fn shown_kind(context: &ExecutionContext) -> ContextKind {
    if context.is_default_constructor() { ContextKind::Function } else { context.kind() }
}

/// The title of a context that is pushed or resumed. That of a job's context ends with `job`.
pub(super) fn entry(context: &ExecutionContext, event: &EventRecord, job: Option<String>) -> (Tone, String) {
    let (is_resumed, name) = (event.op == Op::ResumeContext, event.name.as_deref().unwrap_or_default());
    if context.is_default_constructor() {
        return (Tone::Context, words::default_constructor(context.id(), name));
    }
    let mut title = words::context(context.id(), context.kind(), name, event.file.as_deref());
    if is_resumed {
        let is_at_start =
            context.code.as_ref().zip(context.location()).is_some_and(|(code, at)| code.span.start == at.offset);
        title += &if is_at_start {
            " resumes at its start".to_owned()
        } else {
            format!(" resumes at line {}", event.line.unwrap_or_default())
        };
    } else if context.kind() == ContextKind::Job {
        title = job.map_or(title, |job| format!("C{} {job}", context.id()));
    } else if event.clause.as_deref() == Some(ASYNC_FUNCTION_START) {
        title += ", a copy of the context that await can suspend";
    } else if context.new_target.is_some() {
        title += ", called with new";
    } else if let Some(code) = context.code.as_ref().filter(|code| code.wraps_file) {
        title = format!("C{} function that CommonJS makes of {}", context.id(), code.source.name());
    } else if context.kind() == ContextKind::Function && event.name.as_deref() == Some("") {
        title += &format!(" from line {}", event.line.unwrap_or_default());
    }
    let tone = match context.kind() {
        _ if is_resumed => Tone::Suspension,
        ContextKind::Job => Tone::Job,
        _ => Tone::Context,
    };
    (tone, title)
}

/// What a context does as it leaves the stack. `value` is the text of the event's value.
pub(super) fn exit(context: &ExecutionContext, event: &EventRecord, value: &str, agent: &Agent) -> (Tone, String) {
    let kind = context.kind();
    let is_undefined = event.value.as_ref().is_some_and(|it| it.kind == ValueType::Undefined);
    match event.details.reason {
        Some(Reason::Return) if matches!(kind, ContextKind::Script | ContextKind::Module) => {
            (Tone::Context, "ends".to_owned())
        }
        Some(Reason::Return) if is_undefined && context.new_target.is_some() => {
            (Tone::Context, "returns its this".to_owned())
        }
        Some(Reason::Return) => (Tone::Context, format!("returns {value}")),
        Some(Reason::Throw) => (Tone::Error, format!("throws {value}")),
        Some(Reason::TailCall) => (Tone::Context, "makes way for a tail call".to_owned()),
        Some(Reason::Halt) if agent.meter.halted() == Some(Halt::Exited) => {
            (Tone::Context, format!("ends, since the program exits with status {}", agent.exit_code()))
        }
        Some(Reason::Halt) => (Tone::Error, "is halted".to_owned()),
        Some(Reason::Start) if kind == ContextKind::Module => (Tone::Suspension, "leaves the stack, linked".to_owned()),
        Some(Reason::Start) => (Tone::Suspension, format!("leaves the stack alive, and waits inside {value}")),
        Some(Reason::Yield) => (Tone::Suspension, format!("yields {value} and leaves the stack alive")),
        Some(Reason::Await) => (Tone::Suspension, format!("awaits {value} and leaves the stack alive")),
        Some(Reason::Done) | None => {
            (if kind == ContextKind::Job { Tone::Job } else { Tone::Context }, "ends".to_owned())
        }
    }
}

/// The lines for a change to a queue, for output and for an exception.
pub(super) fn effect(event: &Event<'_>, record: &EventRecord, value: &str) -> Option<(Tone, Vec<String>)> {
    Some(match (event.op, event.detail) {
        (Op::EnqueueJob | Op::CancelJob, Detail::Job { queue, .. }) => {
            let verb = if event.op == Op::EnqueueJob { "enqueue" } else { "cancel" };
            let here = record.details.job.as_ref().and_then(|job| Some(&*job.place.as_ref()?.file));
            let here = here.filter(|here| record.file.as_deref().is_none_or(|file| file == *here));
            let cause = |job| if event.op == Op::EnqueueJob { words::cause(job, here) } else { String::new() };
            let job = record.details.job.as_deref().map(|job| words::job(job) + &cause(job)).unwrap_or_default();
            (Tone::Job, vec![format!("{verb} {queue} {job}")])
        }
        (_, Detail::Output(text)) => (Tone::Output, text.split('\n').map(|line| format!("» {line}")).collect()),
        (Op::Throw, _) => (Tone::Error, vec![format!("throw {value}{}", message(event.value))]),
        (Op::Catch, _) => (Tone::Error, vec![format!("catch {value}")]),
        _ => return None,
    })
}

/// What follows the name of a thrown error.
fn message(thrown: Option<&Value>) -> String {
    const LONGEST: usize = 200;
    let message = thrown.and_then(|thrown| thrown.as_object()?.peek(key!("message"))?.as_string().cloned());
    let message = message.filter(|message| !message.is_empty());
    message.map(|message| format!(": {}", String::from_utf16_lossy(&message.peek_start(LONGEST)))).unwrap_or_default()
}

/// The text of `span`, as far as it is on its first line.
pub(super) fn source_text(location: &Location, span: Span) -> String {
    let text = location.source.text().get(span.range()).unwrap_or_default();
    let mut characters = text.chars().take_while(|it| !matches!(it, '\n' | '\r' | '\u{2028}' | '\u{2029}'));
    let start: String = characters.by_ref().take(LONGEST_STATEMENT).collect();
    match start.len() == text.len() {
        _ if start.is_empty() => line_excerpt(location),
        true => start,
        false => format!("{} …", start.trim_end()),
    }
}
