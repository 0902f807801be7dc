//! The phrases that states, traces and explanations share.
//!
//! `C4` is an execution context, `E5` an Environment Record and `#6` an object.

use crate::model::execution::{ContextKind, Phase};
use crate::tools::observe::{
    BindingState, JobCauseState, JobState, OperationDetails, Position, ReactionState, RecordKind, RecordState,
    ValueState,
};

pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `1,234,567`.
pub(super) fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

pub(super) fn value_or_uninitialized(value: Option<&ValueState>) -> String {
    value.map_or_else(|| "<uninitialized>".to_owned(), ValueState::to_string)
}

/// `x = 1 (immutable)`.
pub(super) fn binding(binding: &BindingState) -> String {
    let note = match &binding.import {
        Some(import) => format!(" (import of {} from {})", import.name, import.module),
        None if !binding.mutable => " (immutable)".to_owned(),
        None if binding.deletable => " (deletable)".to_owned(),
        None => String::new(),
    };
    format!("{} = {}{note}", binding.name, value_or_uninitialized(binding.value.as_ref()))
}

/// A function's name, from the text of a value that refers to it.
pub(super) fn function_name(function: &ValueState) -> &str {
    function.text.split_once(' ').map_or(&function.text, |(_, name)| name)
}

/// `E4 function pull`, `E5 declarative`, `E6 with Object #3`.
pub(crate) fn record(record: &RecordState) -> String {
    let owner = match (&record.function_object, &record.binding_object, &record.module) {
        (Some(function), ..) => format!(" {}", function_name(function)),
        (_, Some(object), _) if record.is_with_environment == Some(true) => format!(" with {object}"),
        (.., Some(module)) => format!(" {module}"),
        _ => String::new(),
    };
    format!("E{} {}{owner}", record.id, record.kind.as_str())
}

/// As [`record`], but `E2 global declarative` for a part of the global record that stands on its own.
pub(super) fn record_or_global_part(part: &RecordState) -> String {
    let is_part = part.outer.is_none() && part.kind != RecordKind::Global;
    if is_part { format!("E{} global {}", part.id, part.kind.as_str()) } else { record(part) }
}

/// What `this` is in a record, unless the search for it passes the record by.
pub(super) fn this_value(record: &RecordState) -> Option<String> {
    use crate::model::environment::ThisBindingStatus::Lexical;
    match record.kind {
        RecordKind::Module => Some("undefined".to_owned()),
        RecordKind::Function | RecordKind::Global if record.this_binding_status != Some(Lexical) => {
            Some(value_or_uninitialized(record.this_value.as_ref()))
        }
        _ => None,
    }
}

/// `C4 function pull`, `C1 script a.js`.
pub(crate) fn context(id: u32, kind: ContextKind, name: &str, file: Option<&str>) -> String {
    let name = if name.is_empty() { "(anonymous)" } else { name };
    match kind {
        ContextKind::Realm => format!("C{id} realm"),
        ContextKind::Script => format!("C{id} script {}", file.unwrap_or_default()),
        ContextKind::Module => format!("C{id} module {}", file.unwrap_or_default()),
        ContextKind::Eval => format!("C{id} eval"),
        ContextKind::Function => format!("C{id} function {name}"),
        ContextKind::Builtin => format!("C{id} built-in {name}"),
        ContextKind::Job => format!("C{id} job"),
    }
}

/// `C2 default constructor of class Dog`.
pub(super) fn default_constructor(id: u32, class: &str) -> String {
    let class = if class.is_empty() { "an anonymous class".to_owned() } else { format!("class {class}") };
    format!("C{id} default constructor of {class}")
}

/// `ToPrimitive`, or `Await's fulfilledClosure`.
pub(super) fn operation(name: &str, closure: Option<&str>) -> String {
    closure.map_or_else(|| name.to_owned(), |closure| format!("{name}'s {closure}"))
}

/// What an operation is a method of, and then its arguments.
pub(crate) fn operands(entered: &OperationDetails) -> String {
    let given = entered.this.iter().chain(entered.arguments.iter().flatten());
    given.map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

pub(super) fn phase(phase: Phase) -> &'static str {
    match phase {
        Phase::Creation => "creation phase",
        Phase::Execution => "execution phase",
    }
}

/// `4:3`, with the file in front unless it is `here`.
pub(super) fn position(position: &Position, here: Option<&str>) -> String {
    if here == Some(&*position.file) { format!("{}:{}", position.line, position.column) } else { position.to_string() }
}

/// `job 2 (setTimeout: function tick #4), due at 40 ms`.
pub(super) fn job(job: &JobState) -> String {
    let callback =
        job.callback.as_ref().map(|callback| format!(": {callback}").replace(" (anonymous)", "")).unwrap_or_default();
    let due = job.due.map(|due| format!(", due at {due} ms")).unwrap_or_default();
    format!("job {} ({}{callback}){due}", job.id, job.kind)
}

/// `enqueued by C1 at 4:3`.
pub(super) fn origin(job: &JobState, here: Option<&str>) -> String {
    let by = job.enqueued_by.map_or_else(|| "the host".to_owned(), |context| format!("C{context}"));
    let at = job.enqueued_at.as_ref().map(|at| format!(" at {}", position(at, here))).unwrap_or_default();
    format!("enqueued by {by}{at}{}", cause(job, here))
}

/// ` since #5 is fulfilled, registered at 2:3`. The place is left out if the job was enqueued right there.
pub(super) fn cause(job: &JobState, here: Option<&str>) -> String {
    let place =
        job.place.as_ref().filter(|place| Some(*place) != job.enqueued_at.as_ref()).map(|it| position(it, here));
    let (since, before_place) = match job.cause {
        Some(JobCauseState::Fulfilled(promise)) => (format!(" since #{promise} is fulfilled"), "registered"),
        Some(JobCauseState::Rejected(promise)) => (format!(" since #{promise} is rejected"), "registered"),
        Some(JobCauseState::Resolved(promise)) => (format!(" since #{promise} is resolved with a thenable"), "given"),
        None => (String::new(), "first asked for"),
    };
    since + &place.map(|place| format!(", {before_place} at {place}")).unwrap_or_default()
}

/// A reaction that no call in the program asked for, such as the one that ends an asynchronous module.
pub(super) const OWN_STEPS: &str = "steps of the specification's own";

/// `then(function f #3) → #5 on line 2`, `await in C4 on line 6`.
pub(super) fn reaction(reaction: &ReactionState) -> String {
    let handler = |it: &Option<ValueState>| it.as_ref().map(|it| it.to_string().replace(" (anonymous)", ""));
    let promise = reaction.promise.as_ref().and_then(|it| it.id).map(|id| format!(" → #{id}")).unwrap_or_default();
    let start = match (reaction.context, handler(&reaction.on_fulfilled), handler(&reaction.on_rejected)) {
        (Some(context), ..) => format!("await in C{context}"),
        // Only a watched run knows the place, and then also any method.
        _ if reaction.method.is_none() && reaction.place.is_some() => return OWN_STEPS.to_owned() + &promise,
        // The handlers of any other method are its own.
        _ if let Some(method) = reaction.method.as_deref().filter(|it| !matches!(*it, "then" | "catch")) => {
            format!("{method}(…)")
        }
        (_, Some(fulfilled), Some(rejected)) => format!("then({fulfilled}, {rejected})"),
        (_, None, Some(rejected)) => format!("catch({rejected})"),
        (_, fulfilled, None) => format!("then({})", fulfilled.unwrap_or_default()),
    };

    start + &promise + &reaction.place.as_ref().map(|at| format!(" on line {}", at.line)).unwrap_or_default()
}

/// Text from a program, on one line and with nothing in it that a terminal would obey.
pub(super) fn one_line(text: &str) -> String {
    crate::hosts::printable(text).replace('\n', "\\n").replace('\t', " ")
}
