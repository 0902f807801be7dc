//! The requests that look into a paused run, or run code there.

use std::collections::HashMap;

use ref262::debug::{Frame, Holder, Occasion, Pause, Refusal, Variable};
use ref262::host::inspect;
use ref262::{Parsed, Source};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::sources::Sources;
use super::wire::{Outcome, Request};

/// A suspended context's thread is its id and 1.
pub const RUNNING: u32 = 1;
/// The youngest are listed.
const MOST_THREADS: usize = 200;
/// For a client that does not ask for pages.
const MOST_ELEMENTS: usize = 10_000;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Arguments {
    thread_id: Option<u32>,
    frame_id: Option<u32>,
    start_frame: usize,
    levels: usize,
    variables_reference: Option<u32>,
    filter: Option<String>,
    start: usize,
    count: usize,
    name: String,
    value: String,
    expression: String,
    context: String,
}

/// What the client has been shown during one pause.
#[derive(Default)]
pub struct Inspection {
    /// By holder: the context that it was reached from, in which a new value is evaluated, and how many elements it has.
    holders: HashMap<u32, (Option<u32>, usize)>,
}

fn page<T>(items: Vec<T>, start: usize, count: usize) -> impl Iterator<Item = T> {
    items.into_iter().skip(start).take(if count == 0 { usize::MAX } else { count })
}

pub fn threads(pause: Option<&Pause<'_>>) -> Json {
    let suspended = pause.map(Pause::suspended).unwrap_or_default();
    let left_out = suspended.len().saturating_sub(MOST_THREADS);
    let name = match (pause.filter(|it| it.is_past()), left_out) {
        (Some(pause), _) => format!("The past, at step {} (read-only)", pause.step()),
        (None, 0) => "Stack".to_owned(),
        (None, _) => format!("Stack ({left_out} older suspended contexts are not listed)"),
    };
    let thread = |frame: &Frame| json!({ "id": frame.id + RUNNING, "name": format!("Suspended: {} (C{})", frame.name, frame.id) });
    let all = [json!({ "id": RUNNING, "name": name })].into_iter().chain(suspended[left_out..].iter().map(thread));
    json!({ "threads": Vec::from_iter(all) })
}

fn stack_trace(arguments: &Arguments, pause: &Pause<'_>, sources: &mut Sources) -> Result<Json, Refusal> {
    let frames = match arguments.thread_id.ok_or("stackTrace needs a threadId")? {
        RUNNING => pause.stack(),
        thread => vec![
            pause.suspended().into_iter().find(|it| it.id + RUNNING == thread).ok_or("there is no such thread now")?,
        ],
    };
    let total = frames.len();
    let describe = |frame: Frame| {
        let mut description = json!({ "id": frame.id, "name": frame.name, "line": 0, "column": 0 });
        match &frame.position {
            Some(position) => sources.place(&mut description, position, frame.source.as_ref()),
            None => description["presentationHint"] = "subtle".into(),
        }
        description
    };
    let frames = Vec::from_iter(page(frames, arguments.start_frame, arguments.levels).map(describe));
    Ok(json!({ "stackFrames": frames, "totalFrames": total }))
}

impl Inspection {
    pub fn answer(&mut self, request: &Request, pause: &mut Pause<'_>, sources: &mut Sources) -> Outcome {
        let arguments: &Arguments = &request.arguments()?;
        let outcome = match &*request.command {
            "stackTrace" => stack_trace(arguments, pause, sources),
            "scopes" => self.scopes(arguments, pause),
            "variables" => self.variables(arguments, pause),
            "setVariable" => self.set_variable(arguments, pause),
            "evaluate" => self.evaluate(arguments, pause),
            "dataBreakpointInfo" => Ok(data_breakpoint_info(arguments, pause)),
            _ => exception_info(pause),
        };
        outcome.map_err(|refusal| refusal.to_string())
    }

    /// `field` is what this kind of message calls the value.
    fn describe(&mut self, variable: &Variable, field: &str, context: Option<u32>) -> Json {
        let reference = variable.holder.map_or(0, |Holder(number)| number);
        self.holders.insert(reference, (context, variable.elements));
        let elements = Some(variable.elements).filter(|count| *count > 0);
        json!({ field: variable.text, "type": variable.kind, "variablesReference": reference, "indexedVariables": elements })
    }

    fn holder(&self, arguments: &Arguments) -> Result<(Holder, Option<u32>, usize), Refusal> {
        let reference = arguments.variables_reference.ok_or("that needs a variablesReference")?;
        let (context, elements) = self.holders.get(&reference).ok_or("that variablesReference is not of this stop")?;
        Ok((Holder(reference), *context, *elements))
    }

    fn scopes(&mut self, arguments: &Arguments, pause: &mut Pause<'_>) -> Result<Json, Refusal> {
        let context = Some(arguments.frame_id.ok_or("scopes needs a frameId")?);
        let describe = |scope: &Variable| json!({ "name": scope.name, "variablesReference": self.describe(scope, "value", context)["variablesReference"], "expensive": false });
        Ok(json!({ "scopes": Vec::from_iter(pause.scopes(context)?.iter().map(describe)) }))
    }

    fn variables(&mut self, arguments: &Arguments, pause: &mut Pause<'_>) -> Result<Json, Refusal> {
        let (&Arguments { start, count, .. }, (holder, context, elements)) = (arguments, self.holder(arguments)?);
        let filter = arguments.filter.as_deref();
        let elements = if filter == Some("named") { 0 } else { elements };
        let end = if count == 0 { usize::MAX } else { start.saturating_add(count) };
        let range = start.min(elements)..end.min(elements).min(start.saturating_add(MOST_ELEMENTS.max(count)));
        let mut variables = pause.elements(holder, range)?;
        if filter != Some("indexed") && end > elements {
            variables
                .extend(pause.members(holder)?.into_iter().take(end - elements).skip(start.saturating_sub(elements)));
        }
        let describe = |variable: &Variable| {
            let mut description = self.describe(variable, "value", context);
            description["name"] = variable.name.as_str().into();
            if !variable.is_writable || pause.is_past() {
                description["presentationHint"] = json!({ "attributes": ["readOnly"] });
            }
            description
        };
        Ok(json!({ "variables": Vec::from_iter(variables.iter().map(describe)) }))
    }

    fn set_variable(&mut self, arguments: &Arguments, pause: &mut Pause<'_>) -> Result<Json, Refusal> {
        let (holder, context, _) = self.holder(arguments)?;
        let value = pause.assign(holder, &arguments.name, context, &as_expression(&arguments.value))?;
        Ok(self.describe(&pause.describe(value), "value", context))
    }

    fn evaluate(&mut self, arguments: &Arguments, pause: &mut Pause<'_>) -> Result<Json, Refusal> {
        let (code, context) = (arguments.expression.trim(), arguments.frame_id);
        if let Some(subject) = question_in(code, pause, context).filter(|_| ["repl", ""].contains(&&*arguments.context))
        {
            return Ok(json!({ "result": pause.why(subject)?.to_string(), "variablesReference": 0 }));
        }
        // Pointing at a name must not call a getter, and shows a binding in its dead zone.
        if pause.is_past() || arguments.context == "hover" {
            let missing =
                if pause.is_past() { Refusal::Past } else { "no binding or stored property has that name".into() };
            let variable = pause.look_up(context, code)?.ok_or(missing)?;
            return Ok(self.describe(&variable, "result", context));
        }
        let value = pause.evaluate(context, &as_expression(code))?;
        let whole = match (&*arguments.context, value.as_string()) {
            ("clipboard", Some(string)) => Some(string.to_string()),
            ("clipboard", None) => Some(inspect(&value)),
            ("repl", None) if value.as_callable().is_none() => Some(inspect(&value)),
            _ => None,
        };
        let mut variable = pause.describe(value);
        variable.text = whole.unwrap_or(variable.text);
        Ok(self.describe(&variable, "result", context))
    }
}

/// Whoever types `{ a: 1 }` means an object, and not a block.
fn as_expression(code: &str) -> String {
    let wrapped = format!("({code})");
    let is_object =
        code.trim_start().starts_with('{') && Parsed::script_or_module(Source::new("eval", &*wrapped)).is_ok();
    if is_object { wrapped } else { code.to_owned() }
}

/// What follows `why`, unless the program has a binding of that name and this could be about it.
fn question_in<'a>(code: &'a str, pause: &mut Pause<'_>, context: Option<u32>) -> Option<&'a str> {
    let subject = code.strip_prefix("why").filter(|rest| rest.is_empty() || rest.starts_with(' '))?.trim();
    let is_bound = pause.look_up(context, "why").is_ok_and(|found| found.is_some());
    (!is_bound || subject.starts_with(char::is_alphanumeric)).then_some(subject)
}

fn data_breakpoint_info(arguments: &Arguments, pause: &mut Pause<'_>) -> Json {
    let Arguments { name, frame_id, variables_reference, .. } = arguments;
    let mut find = || {
        let mut holders = Vec::from_iter(variables_reference.map(Holder));
        if holders.is_empty() {
            holders.extend(pause.scopes(*frame_id)?.iter().filter_map(|scope| scope.holder));
            holders.retain(|holder| pause.members(*holder).is_ok_and(|all| all.iter().any(|it| it.name == *name)));
        }
        pause.target(*holders.first().ok_or("there is nothing of that name")?, name)
    };
    match find() {
        Ok(target) => json!({ "dataId": json!(target).to_string(), "description": name, "accessTypes": ["write"] }),
        Err(refusal) => json!({ "dataId": null, "description": refusal.to_string() }),
    }
}

fn exception_info(pause: &Pause<'_>) -> Result<Json, Refusal> {
    let (id, mode) = match pause.reason().occasion {
        Occasion::Throw => ("Thrown", "always"),
        Occasion::Uncaught => ("Uncaught", "unhandled"),
        _ => return Err("the run has not stopped for a throw".into()),
    };
    Ok(json!({ "exceptionId": id, "description": pause.reason().text, "breakMode": mode }))
}
