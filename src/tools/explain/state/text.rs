//! A state as text.

use super::selection::Selection;
use super::{Rendering, objects};
use crate::model::environment::ThisBindingStatus;
use crate::model::execution::Phase;
use crate::tools::explain::picture::Picture;
use crate::tools::explain::{View, words};
use crate::tools::observe::{
    ContextState, HeapObject, OperationState, Position, RecordKind, RecordState, State, ValueType,
};

/// An object whose line would be longer than this gets a line for each property.
const WIDTH: usize = 100;

fn indent(lines: impl IntoIterator<Item = String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("  {line}"))
}

pub(super) fn render(selection: &Selection<'_>, rendering: Rendering) -> String {
    let (state, view) = (selection.state, rendering.view);
    let mut lines = heading(state, rendering.with_step);
    let mut section = |title: &str, body: Vec<String>| {
        if !body.is_empty() {
            lines.extend([String::new(), title.to_owned()].into_iter().chain(indent(body)));
        }
    };
    let mut innermost_first: Vec<_> = state.operations.iter().rev().collect();
    let outer = innermost_first.split_off(selection.few(&innermost_first).0.len()).len();
    section(
        "Operations, innermost first",
        innermost_first.into_iter().map(operation).chain(selection.more(outer, "operation")).collect(),
    );
    let ((stack, below), (suspended, others)) = (selection.stack(), selection.suspended());
    let draw = |context| self::context(context, selection, view);
    section(
        "Stack, running context first",
        stack.iter().copied().flat_map(draw).chain(selection.more(below, "context")).collect(),
    );
    section("Suspended", suspended.iter().flat_map(draw).chain(selection.more(others, "context")).collect());

    let contexts = stack.iter().copied().chain(suspended).filter(|_| view != View::Spec);
    let drawn: Vec<u32> = contexts.flat_map(|context| own_record_ids(context, state)).collect();
    let records = selection.records.iter().filter(|record| !drawn.contains(&record.id));
    let records =
        records.flat_map(|it| record(it, selection)).chain(selection.more(selection.omitted_records, "record"));
    section(if view == View::Spec { "Environment Records" } else { "Other Environment Records" }, records.collect());
    let private = selection.few(&state.private_environments);
    let private_lines = private.0.iter().map(|record| {
        let outer = record.outer.map(|outer| format!(" → P{outer}")).unwrap_or_default();
        let names = if record.names.is_empty() {
            ", no names".to_owned()
        } else {
            format!(" {{ {} }}", record.names.join(", "))
        };
        format!("P{}{outer}{names}", record.id)
    });
    section("PrivateEnvironment Records", private_lines.chain(selection.more(private.1, "record")).collect());

    let heap = selection.objects.iter().flat_map(|it| object(it, selection));
    section("Heap", heap.chain(selection.more(selection.omitted_objects, "object")).collect());
    section("Event loop", state.loop_phase.iter().map(|phase| format!("in its {phase} phase")).collect());
    section("Queues", queues(selection));
    let mut printed: Vec<&str> = state.output.iter().flat_map(|text| text.split('\n')).collect();
    let shown = selection.few(&printed).0.len();
    let earlier = printed.drain(..printed.len() - shown).count();
    section(
        "Output",
        selection.more(earlier, "line").into_iter().chain(printed.into_iter().map(str::to_owned)).collect(),
    );

    if selection.has_left_out() {
        lines
            .extend([String::new(), "Each … stands for what is left out. --all or the JSON format has it.".to_owned()]);
    }
    lines.extend(view.departure().into_iter().flat_map(|note| [String::new(), note.to_owned()]));
    lines.iter().map(|line| words::one_line(line) + "\n").collect()
}

fn heading(state: &State, with_step: bool) -> Vec<String> {
    let step = if with_step && state.step > 0 { format!(" (step {})", state.step) } else { String::new() };
    let Some(file) = &state.file else {
        return vec![format!(
            "{}{step}",
            if state.stack.is_empty() { "The stack is empty" } else { "No source code is running" }
        )];
    };
    let excerpt = state.excerpt.as_deref().unwrap_or_default();
    let is_before = state.statement.is_some();
    let Some((line, column)) = state.line.zip(state.column) else {
        let place = if is_before { "Before a statement in" } else { "In" };
        return vec![format!("{place} {file}{step}"), format!("  | {excerpt}")];
    };
    let place = if is_before { "Before the statement at" } else { "At" };
    vec![format!("{place} {file}:{line}:{column}{step}"), format!("  {line} | {excerpt}")]
}

/// `ToPrimitive(Array(0) #3, ~default~), in C1`.
fn operation(OperationState { context, details, .. }: &OperationState) -> String {
    let this = details.this.iter().map(|this| format!("this: {this}"));
    let new_target = details.new_target.iter().map(|target| format!("NewTarget: {target}"));
    let arguments = details.arguments.as_ref().map(|arguments| {
        let all: Vec<_> = this.chain(new_target).chain(arguments.iter().map(ToString::to_string)).collect();
        format!("({})", all.join(", "))
    });
    let context = context.map(|id| format!(", in C{id}")).unwrap_or_default();
    format!(
        "{}{}{context}",
        words::operation(&details.operation, details.closure.as_deref()),
        arguments.unwrap_or_default()
    )
}

/// For a function with no name, such as one that was assigned to a prototype, the key that holds it.
fn stored_as<'a>(context: &ContextState, state: &'a State) -> Option<&'a str> {
    let mut chain = state.chain(context.lexical_environment.filter(|_| context.name.is_empty()));
    let function = chain.find_map(|record| record.function_object.as_ref())?.id;
    let mut properties = state.heap.iter().flat_map(|object| &object.properties).filter(|it| it.enumerable);
    properties.find(|it| it.value.id == function && it.key.parse::<u32>().is_err()).map(|property| &*property.key)
}

pub(super) fn context_title(context: &ContextState, state: &State) -> String {
    if context.is_default_constructor {
        return words::default_constructor(context.id, &context.name);
    }
    let stored_as = stored_as(context, state).map(|key| format!("(anonymous, stored as {key})"));
    let title =
        words::context(context.id, context.kind, stored_as.as_ref().unwrap_or(&context.name), context.file.as_deref());
    let (Some(file), Some(line), Some(column)) = (context.file.clone(), context.line, context.column) else {
        return title;
    };
    let here = if title.ends_with(&*file) { Some(&*file) } else { state.file.as_deref() };
    format!("{title}, at {}", words::position(&Position { file: file.clone(), line, column }, here))
}

fn context(context: &ContextState, selection: &Selection<'_>, view: View) -> Vec<String> {
    let (state, title) = (selection.state, context_title(context, selection.state));
    let (Some(lexical), Some(variable)) = (context.lexical_environment, context.variable_environment) else {
        return vec![title];
    };
    if view == View::Spec {
        let phase = if context.phase == Phase::Creation { ", creation phase" } else { "" };
        let private = context.private_environment.map(|id| format!(", PrivateEnvironment P{id}")).unwrap_or_default();
        return vec![format!(
            "{title}{phase}: LexicalEnvironment E{lexical}, VariableEnvironment E{variable}{private}"
        )];
    }
    let chain: Vec<_> = state.chain(Some(lexical)).collect();
    let global_parts = chain.last().map(|global| state.parts(global).collect()).unwrap_or_default();
    let bindings = |record: &RecordState| selection.binding_lines(record);
    let picture = Picture { chain, variable_environment: Some(variable), global_parts };
    [format!("{title}, {}", words::phase(context.phase))]
        .into_iter()
        .chain(indent(picture.lines(view, &bindings)))
        .collect()
}

/// The records that a picture of the context has in it.
fn own_record_ids(context: &ContextState, state: &State) -> Vec<u32> {
    let mut ids = Vec::new();
    for record in state.chain(context.lexical_environment) {
        ids.push(record.id);
        if !matches!(record.kind, RecordKind::Declarative | RecordKind::Object) {
            break;
        }
    }
    ids
}

/// A record's `this`, `new.target` and bindings.
pub(super) fn record_body(record: &RecordState, selection: &Selection<'_>) -> Vec<String> {
    let this = match (words::this_value(record), record.this_binding_status) {
        (_, Some(ThisBindingStatus::Lexical)) => Some("this is lexical".to_owned()),
        (this, _) => this.map(|this| format!("this = {this}")),
    };
    let new_target = record.new_target.iter().filter(|target| target.kind != ValueType::Undefined);
    let new_target = new_target.map(|target| format!("new.target = {target}"));
    this.into_iter().chain(new_target).chain(selection.binding_lines(record)).collect()
}

fn record(record: &RecordState, selection: &Selection<'_>) -> Vec<String> {
    let outer = record.outer.map(|outer| format!(" → E{outer}")).unwrap_or_default();
    let mut body = record_body(record, selection);
    if record.kind == RecordKind::Global {
        body.extend(selection.state.parts(record).flat_map(|part| self::record(part, selection)));
    }
    let empty = if body.is_empty() { ", no bindings" } else { "" };
    [format!("{}{outer}{empty}", words::record(record))].into_iter().chain(indent(body)).collect()
}

fn object(object: &HeapObject, selection: &Selection<'_>) -> Vec<String> {
    let title = format!("#{} {}", object.id, object.text);
    let items: Vec<String> = objects::items(object, selection).iter().map(ToString::to_string).collect();
    let line = if items.is_empty() { title.clone() } else { format!("{title} {{ {} }}", items.join(", ")) };
    if line.chars().count() <= WIDTH { vec![line] } else { [title].into_iter().chain(indent(items)).collect() }
}

fn queues(selection: &Selection<'_>) -> Vec<String> {
    let (state, mut lines) = (selection.state, Vec::new());
    for (name, jobs) in state.queues.each().into_iter().filter(|(_, jobs)| !jobs.is_empty()) {
        let (shown, omitted) = selection.jobs(jobs);
        let jobs =
            shown.iter().map(|job| format!("{}, {}", words::job(job), words::origin(job, state.file.as_deref())));
        lines.push(name.to_owned());
        lines.extend(indent(jobs.chain(selection.more(omitted, "job"))));
    }
    lines
}
