//! The `console` object.

pub(in crate::hosts) mod format;
mod table;

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use self::format::format;
use crate::ground::heap::bytes::Charge;
use crate::hosts::inspect::{Options, inspect_within_limits, stack_lines};
use crate::hosts::{CallSite, Stream, output};
use crate::model::execution::intrinsic::{Member, method, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::Arguments;
use crate::model::objects::builtin_function::Steps;
use crate::model::operations::{get, to_number, to_string};
use crate::model::types::{Attributes, Completion, JsString, Value, key};

/// Groups deeper than this are not indented further.
const MAX_GROUP_DEPTH: usize = 500;

pub(in crate::hosts) static CONSOLE: Intrinsic = Intrinsic::object(
    "console",
    &[
        operation("log", log),
        operation("info", log),
        operation("debug", log),
        operation("dirxml", log),
        operation("warn", warn),
        operation("error", warn),
        operation("dir", dir),
        operation("table", table::table),
        operation("assert", assert),
        operation("trace", trace),
        operation("count", count),
        operation("countReset", count_reset),
        operation("group", group),
        operation("groupCollapsed", group),
        operation("groupEnd", group_end),
        operation("time", time),
        operation("timeLog", |agent, arguments| print_time(agent, &arguments[0], arguments.rest(1))),
        operation("timeEnd", time_end),
        // What has been printed stays: it is the record of the run.
        operation("clear", |_, _| Ok(Value::Undefined)),
        to_string_tag("console"),
    ],
);

const fn operation(name: &'static str, steps: Steps) -> Member {
    method(name, 0, steps).with(Attributes::all())
}

#[derive(Default)]
pub(in crate::hosts) struct State {
    group_depth: Cell<usize>,
    counts: RefCell<FxHashMap<JsString, u64>>,
    /// When each timer was started, in milliseconds.
    timers: RefCell<FxHashMap<JsString, f64>>,
    charge: Charge,
}

impl State {
    fn account(&self) {
        let labels = self.counts.borrow().capacity() + self.timers.borrow().capacity();
        self.charge.set(labels * 2 * size_of::<(JsString, u64)>());
    }
}

fn print(agent: &Agent, stream: Stream, text: &str) -> Completion<Value> {
    match agent.host().console.group_depth.get().min(MAX_GROUP_DEPTH) {
        0 => output::print(agent, stream, text)?,
        depth => {
            let indent = "  ".repeat(depth);
            output::reserve_output(
                agent,
                text.split('\n').count().saturating_mul(indent.len()).saturating_add(text.len()),
            )?;
            output::print(agent, stream, &format!("{indent}{}", text.replace('\n', &format!("\n{indent}"))))?;
        }
    }
    Ok(Value::Undefined)
}

fn log(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let text = format(agent, arguments.values)?;
    print(agent, Stream::Out, &text)
}

fn warn(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let text = format(agent, arguments.values)?;
    print(agent, Stream::Error, &text)
}

fn dir(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let mut options = Options::default();
    if let Value::Object(given) = &arguments[1] {
        let mut limit = |name: &str| match get(agent, given, &name.into())? {
            Value::Undefined => Completion::Ok(None),
            Value::Null => Ok(Some(f64::INFINITY)),
            value => to_number(agent, &value).map(Some),
        };
        options.levels = limit("depth")?.map_or(options.levels, |depth| (depth + 1.0) as usize);
        options.max_items = limit("maxArrayLength")?.map_or(options.max_items, |items| items as usize);
        options.line_width = limit("breakLength")?.map_or(options.line_width, |width| width as usize);
        options.show_hidden = get(agent, given, key!("showHidden"))?.is_truthy();
    }
    let text = inspect_within_limits(agent, &arguments[0], options)?;
    print(agent, Stream::Out, &text)
}

/// `title`, and then the formatted `values` if there are any.
fn titled(agent: &mut Agent, title: &str, values: &[Value]) -> Completion<String> {
    Ok(if values.is_empty() { title.to_owned() } else { format!("{title}: {}", format(agent, values)?) })
}

fn assert(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    if arguments[0].is_truthy() {
        return Ok(Value::Undefined);
    }
    // Only a string is taken for a message, and gets a colon.
    let text = match arguments.rest(1) {
        values @ [Value::String(_), ..] => titled(agent, "Assertion failed", values)?,
        values => format(agent, &[&["Assertion failed".into()], values].concat())?,
    };
    print(agent, Stream::Error, &text)
}

fn trace(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let callers = agent.frames_below(agent.stack().len().saturating_sub(1));
    let text = titled(agent, "Trace", arguments.values)? + &stack_lines(&CallSite::all_of(&callers));
    print(agent, Stream::Error, &text)
}

fn group(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    if !arguments.values.is_empty() {
        log(agent, arguments)?;
    }
    agent.host().console.group_depth.update(|depth| depth + 1);
    Ok(Value::Undefined)
}

fn group_end(agent: &mut Agent, _: &Arguments<'_>) -> Completion<Value> {
    agent.host().console.group_depth.update(|depth| depth.saturating_sub(1));
    Ok(Value::Undefined)
}

fn to_label(agent: &mut Agent, value: &Value) -> Completion<JsString> {
    if value.is_undefined() { Ok("default".into()) } else { to_string(agent, value) }
}

fn count(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let label = to_label(agent, &arguments[0])?;
    let count = *agent.host().console.counts.borrow_mut().entry(label.clone()).and_modify(|it| *it += 1).or_insert(1);
    agent.host().console.account();
    print(agent, Stream::Out, &format!("{label}: {count}"))
}

fn count_reset(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let label = to_label(agent, &arguments[0])?;
    if agent.host().console.counts.borrow_mut().remove(&label).is_none() {
        return print(agent, Stream::Error, &format!("Warning: Count for '{label}' does not exist"));
    }
    Ok(Value::Undefined)
}

fn time(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (label, state) = (to_label(agent, &arguments[0])?, &agent.host().console);
    if state.timers.borrow().contains_key(&label) {
        return print(agent, Stream::Error, &format!("Warning: Timer '{label}' already exists"));
    }
    state.timers.borrow_mut().insert(label, agent.host().clock.read());
    state.account();
    Ok(Value::Undefined)
}

fn time_end(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let label = to_label(agent, &arguments[0])?;
    print_time(agent, &label.clone().into(), &[])?;
    agent.host().console.timers.borrow_mut().remove(&label);
    Ok(Value::Undefined)
}

fn print_time(agent: &mut Agent, label: &Value, more: &[Value]) -> Completion<Value> {
    let label = to_label(agent, label)?;
    let Some(started) = agent.host().console.timers.borrow().get(&label).copied() else {
        return print(agent, Stream::Error, &format!("Warning: Timer '{label}' does not exist"));
    };
    let head = ["%s: %s".into(), label.into(), duration(agent.host().clock.read() - started).into()];
    let text = format(agent, &[&head[..], more].concat())?;
    print(agent, Stream::Out, &text)
}

fn duration(milliseconds: f64) -> String {
    let (minutes, seconds) = ((milliseconds / 60_000.0) as u64, milliseconds / 1000.0 % 60.0);
    match minutes {
        0 if milliseconds < 1000.0 => format!("{}ms", (milliseconds * 1000.0).round() / 1000.0),
        0 => format!("{seconds:.3}s"),
        1..60 => format!("{minutes}:{seconds:06.3} (m:ss.mmm)"),
        _ => format!("{}:{:02}:{seconds:06.3} (h:mm:ss.mmm)", minutes / 60, minutes % 60),
    }
}
