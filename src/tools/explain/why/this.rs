//! Explains `this`.

use super::{Asked, Diagnosis, Explanation, Milestone, without_bindings};
use crate::model::environment::BindingFault;
use crate::model::execution::ContextKind;
use crate::tools::explain::words;
use crate::tools::observe::{
    ContextState, EventRecord, Op, Position, RecordKind, RecordState, State, Timeline, ValueType,
};

pub(super) fn explain(timeline: &Timeline, used: &EventRecord) -> Option<Explanation> {
    // A derived constructor's `this` is read for its caller after its context has gone.
    let has_returned =
        timeline.event(used.step - 1).is_some_and(|it| it.op == Op::PopContext && used.op == Op::BindingFault);
    let state = timeline.scope_chain(if has_returned { used.step - 2 } else { used.step })?;
    let mut explanation = Explanation::of(timeline, used, &state)?;
    let chain: Vec<_> = state.chain(state.running_context()?.lexical_environment).collect();
    let found = chain.iter().position(|record| words::this_value(record).is_some())?;
    let ask =
        |(index, record): (usize, &&RecordState)| Asked { record: without_bindings(record), answer: index == found };
    explanation.asked = chain[..=found].iter().enumerate().map(ask).collect();

    let holder = chain[found];
    let is_in_its_life = |it: &EventRecord| matches!(it.op, Op::NewFunctionEnvironment | Op::BindThisValue);
    for event in timeline.events_where(is_in_its_life).into_iter().filter(|it| it.environment == Some(holder.id)) {
        let field = match event.op {
            Op::NewFunctionEnvironment => &mut explanation.created,
            _ if event.step <= used.step => &mut explanation.initialized,
            _ => &mut explanation.next_change,
        };
        *field = Some(Milestone { event, during: None });
    }
    let (diagnosis, mut summary, clause) = diagnose(timeline, &explanation, holder, chain.last()?);
    if chain[..found].iter().any(|record| record.kind == RecordKind::Function) {
        summary = format!("An arrow function has no `this` of its own, so this is the one around it. {summary}");
    }
    explanation.cite(clause);
    Some(Explanation { diagnosis, summary, ..explanation })
}

fn diagnose(
    timeline: &Timeline,
    of: &Explanation,
    holder: &RecordState,
    global: &RecordState,
) -> (Option<Diagnosis>, String, Option<&'static str>) {
    const SUPER_CALL: Option<&str> = Some("sec-super-keyword-runtime-semantics-evaluation");
    const BIND_THIS: Option<&str> = Some("sec-ordinarycallbindthis");
    let line = |milestone: &Option<Milestone>| of.line_of(milestone.as_ref().and_then(|it| it.event.position()));
    let (Some(function), this) = (&holder.function_object, words::this_value(holder).unwrap_or_default()) else {
        let top = if holder.kind == RecordKind::Module {
            "a module, `this` is undefined"
        } else {
            "a script, `this` is the global object"
        };
        return (None, format!("At the top level of {top}."), None);
    };
    let name = words::function_name(function);
    let is_construct = holder.new_target.as_ref().is_some_and(|target| target.kind != ValueType::Undefined);
    match of.fault {
        Some(BindingFault::SuperCalledTwice) => {
            let summary = format!(
                "`this` was already bound by the super() on {}, and can be bound only once.",
                line(&of.initialized)
            );
            return (Some(Diagnosis::SuperCalledTwice), summary, SUPER_CALL);
        }
        Some(_) => {
            let later =
                if of.next_change.is_some() { format!(", on {}", line(&of.next_change)) } else { String::new() };
            let summary = format!(
                "{name} is a derived class, so its constructor does not make the object: the parent's does. `this` is \
                 uninitialized until super() returns{later}. Using it earlier, or returning without it, throws a ReferenceError."
            );
            return (Some(Diagnosis::ThisBeforeSuper), summary, SUPER_CALL);
        }
        None if is_construct && of.initialized.is_none() => {
            return (
                None,
                format!("`this` has no value yet in the constructor of {name}: super() gives it one."),
                SUPER_CALL,
            );
        }
        None if is_construct => {
            return (
                None,
                format!(
                    "`this` is {this}, the object that is being constructed by the `new` or super() on {}.",
                    line(&of.created)
                ),
                BIND_THIS,
            );
        }
        None => {}
    }
    let at_call = of.created.as_ref().and_then(|created| timeline.scope_chain(created.event.step));
    let call = describe_call(of, at_call.as_ref().and_then(|state| state.stack.last()));
    let is_global = holder.this_value.is_some() && holder.this_value == global.this_value;
    let is_default = is_global || holder.this_value.as_ref().is_some_and(|it| it.kind == ValueType::Undefined);
    let method = at_call.filter(|_| is_default).and_then(|call| as_method(&timeline.state(call.step)?, function.id?));
    let sloppy = if is_global { " (in sloppy code, the global object stands in for a missing one)" } else { "" };
    let rule = "A function gets its `this` from how it is called, not from where it was written.";
    match method {
        Some(method) => {
            let summary = format!(
                "`this` is {this} because {call} {name} without its object{sloppy}. {rule} Taking {method} off its object \
                 keeps only the function: call it as object.method(), bind it, or wrap the call in an arrow function."
            );
            (Some(Diagnosis::LostThis), summary, BIND_THIS)
        }
        None if is_default => (
            None,
            format!("`this` is {this} because {call} {name} with no object of its own{sloppy}. {rule}"),
            BIND_THIS,
        ),
        None => (None, format!("`this` is {this} because {call} {name} on it. {rule}"), BIND_THIS),
    }
}

/// `line 4 calls`, `the built-in map calls`.
fn describe_call(of: &Explanation, caller: Option<&ContextState>) -> String {
    let Some(caller) = caller else { return "the host calls".to_owned() };
    match (caller.kind, caller.file.clone(), caller.line) {
        (ContextKind::Builtin, ..) => format!("the built-in {} calls", caller.name),
        (_, Some(file), Some(line)) => format!("{} calls", of.line_of(Some(Position { file, line, column: 1 }))),
        _ => "a job from a queue calls".to_owned(),
    }
}

/// How the function is known as a method of some object, if it is.
fn as_method(state: &State, function: u32) -> Option<String> {
    // A mapped arguments object holds the function as its `callee`.
    let mut properties =
        state.heap.iter().filter(|object| object.slot("ParameterMap").is_none()).flat_map(|object| &object.properties);
    let is_named = |key: &str| key != "constructor" && key.parse::<u32>().is_err();
    let property = properties.find(|property| property.value.id == Some(function) && is_named(&property.key));
    let has_home = || state.object(function)?.slot("HomeObject").map(|_| "a method".to_owned());
    property.map(|property| format!("the method `{}`", property.key)).or_else(has_home)
}
