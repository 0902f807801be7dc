//! Answers the client's requests: before the run, at each pause, and after it.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::mpsc::Receiver;

use ref262::debug::{Breakpoints, Handler, Notice, Occasion, Pause, Resume};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::breakpoints::Groups;
use super::inspection::{self, Inspection, RUNNING};
use super::sources::Sources;
use super::wire::{Outcome, Request, Wire};

pub struct Adapter {
    pub wire: Rc<Wire>,
    pub sources: Sources,
    requests: Receiver<Request>,
    groups: Groups,
    pub has_disconnected: bool,
}

/// How far the program has got.
pub enum Phase<'a, 'b> {
    Idle(&'a mut Breakpoints),
    /// It is paused only to take requests, and the client knows nothing of that.
    Running(&'a mut Pause<'b>),
    Stopped(&'a mut Pause<'b>, &'a mut Inspection),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reference {
    #[serde(default)]
    source_reference: usize,
    thread_id: Option<u32>,
}

fn capabilities() -> Json {
    let filter = |filter, label, default| json!({ "filter": filter, "label": label, "default": default, "supportsCondition": true });
    json!({
    "supportsConfigurationDoneRequest": true,
    "supportsConditionalBreakpoints": true,
    "supportsHitConditionalBreakpoints": true,
    "supportsLogPoints": true,
    "supportsFunctionBreakpoints": true,
    "supportsDataBreakpoints": true,
    "exceptionBreakpointFilters": [filter("all", "Every throw", false), filter("uncaught", "Uncaught errors and unhandled rejections", true)],
    "supportsExceptionFilterOptions": true,
    "supportsExceptionInfoRequest": true,
    "supportsStepBack": true,
    "supportsSetVariable": true,
    "supportsEvaluateForHovers": true,
    "supportsClipboardContext": true,
    "supportsDelayedStackTraceLoading": true,
    "supportsTerminateRequest": true,
    })
}

fn move_of(request: &Request) -> Option<Resume> {
    let thread = request.arguments::<Reference>().ok().and_then(|it| it.thread_id).filter(|thread| *thread > RUNNING);
    Some(match (&*request.command, thread) {
        ("next" | "stepIn", Some(thread)) => Resume::In(thread - RUNNING),
        ("continue", _) => Resume::Continue,
        ("next", _) => Resume::Over,
        ("stepIn", _) => Resume::Into,
        ("stepOut", _) => Resume::Out,
        ("stepBack", _) => Resume::Back,
        ("reverseContinue", _) => Resume::Reverse,
        _ => return None,
    })
}

impl Adapter {
    pub fn new(requests: Receiver<Request>) -> Adapter {
        let (wire, sources, groups) = Default::default();
        Adapter { wire, sources, requests, groups, has_disconnected: false }
    }

    /// Gives nothing once the client has gone, or if none has come and it is not to wait.
    pub fn next_request(&mut self, waits: bool) -> Option<Request> {
        if self.has_disconnected {
            return None;
        }
        loop {
            let request = if waits { self.requests.recv().ok() } else { self.requests.try_recv().ok() }?;
            match &request.fault {
                Some(fault) => self.wire.respond(&request, Err(fault.clone())),
                None => return Some(request),
            }
        }
    }

    /// For every request that does not start or move the run.
    pub fn answer(&mut self, request: &Request, phase: Phase<'_, '_>) {
        let outcome = self.outcome(request, phase);
        let is_initialized = request.command == "initialize" && outcome.is_ok();
        self.wire.respond(request, outcome);
        if is_initialized {
            self.wire.event("initialized", Json::Null);
        }
    }

    fn outcome(&mut self, request: &Request, phase: Phase<'_, '_>) -> Outcome {
        match (&*request.command, phase) {
            ("initialize", _) => request.arguments().map(|it| self.sources.conventions = it).map(|()| capabilities()),
            ("disconnect" | "terminate", _) => {
                self.has_disconnected = request.command == "disconnect";
                Ok(Json::Null)
            }
            ("configurationDone", _) | ("pause", Phase::Stopped(..)) => Ok(Json::Null),
            ("threads", Phase::Stopped(pause, _)) => Ok(inspection::threads(Some(pause))),
            ("threads", _) => Ok(inspection::threads(None)),
            ("source", _) => {
                let text = self
                    .sources
                    .text(request.arguments::<Reference>()?.source_reference)
                    .ok_or("there is no such source")?;
                Ok(json!({ "content": text, "mimeType": "text/javascript" }))
            }
            ("setBreakpoints" | "setFunctionBreakpoints" | "setDataBreakpoints" | "setExceptionBreakpoints", phase) => {
                self.set_breakpoints(request, phase)
            }
            (
                "stackTrace" | "scopes" | "variables" | "setVariable" | "evaluate" | "dataBreakpointInfo"
                | "exceptionInfo",
                phase,
            ) => match phase {
                Phase::Stopped(pause, inspection) => inspection.answer(request, pause, &mut self.sources),
                _ => Err("notStopped".to_owned()),
            },
            ("launch", _) => Err("a program has already been launched".to_owned()),
            ("pause", _) => Err("no program is running".to_owned()),
            _ if move_of(request).is_some() => Err("notStopped".to_owned()),
            (command, _) => Err(format!("ref262 does not take the request {command:?}")),
        }
    }

    fn set_breakpoints(&mut self, request: &Request, phase: Phase<'_, '_>) -> Outcome {
        let pause = match phase {
            Phase::Idle(all) => {
                let outcomes = self.groups.set(request, all, &mut self.sources)?;
                return self.groups.response(outcomes, all, &mut self.sources);
            }
            Phase::Running(pause) | Phase::Stopped(pause, _) => pause,
        };
        let outcomes = self.groups.set(request, pause.breakpoints(), &mut self.sources)?;
        for notice in pause.place_breakpoints() {
            if let Notice::Placed(id, position) = notice {
                self.groups.placed.insert(id, position);
            }
        }
        self.groups.response(outcomes, pause.breakpoints(), &mut self.sources)
    }

    fn announce_stop(&self, pause: &Pause<'_>) {
        let reason = pause.reason();
        let (word, description) = match reason.occasion {
            Occasion::Entry => ("entry", "At the first statement"),
            Occasion::Asked => ("pause", "Paused"),
            Occasion::Debugger => ("breakpoint", "At a debugger statement"),
            Occasion::Place => ("breakpoint", "At a breakpoint"),
            Occasion::Call => ("function breakpoint", "At a call"),
            Occasion::Operation => ("function breakpoint", "At an operation"),
            Occasion::Write => ("data breakpoint", "After a write"),
            Occasion::Throw => ("exception", "At a throw"),
            Occasion::Uncaught => ("exception", "At a throw that nothing catches"),
            _ => ("step", "After a step"),
        };
        // A client shows this text only for an exception.
        if let Some(text) = reason.text.as_ref().filter(|_| word != "exception") {
            self.wire.print("console", text);
        }
        let description = if pause.is_past() { format!("{description}, in the past") } else { description.to_owned() };
        let ids = Vec::from_iter(reason.breakpoints.iter().map(|id| self.groups.known_as(*id)));
        let body = json!({ "reason": word, "description": description, "text": reason.text, "threadId": RUNNING, "allThreadsStopped": true, "hitBreakpointIds": ids });
        self.wire.event("stopped", body);
    }

    /// Takes the requests that came while the program ran, and gives how it goes on unless one asks it to pause.
    fn catch_up(&mut self, pause: &mut Pause<'_>) -> Option<Resume> {
        while let Some(request) = self.next_request(false) {
            if request.command == "pause" {
                self.wire.respond(&request, Ok(Json::Null));
                return None;
            }
            self.answer(&request, Phase::Running(pause));
            if request.ends_the_run() {
                return Some(Resume::Stop);
            }
        }
        Some(Resume::AsBefore)
    }
}

/// The debugger's share of the adapter.
pub struct Shared(pub Rc<RefCell<Adapter>>);

impl Handler for Shared {
    fn paused(&mut self, pause: &mut Pause<'_>) -> Resume {
        let (adapter, mut inspection) = (&mut *self.0.borrow_mut(), Inspection::default());
        if pause.reason().occasion == Occasion::Asked
            && let Some(resume) = adapter.catch_up(pause)
        {
            return resume;
        }
        adapter.announce_stop(pause);
        while let Some(request) = adapter.next_request(true) {
            if let Some(resume) = move_of(&request) {
                adapter.wire.respond(
                    &request,
                    Ok(json!((resume == Resume::Continue).then(|| json!({ "allThreadsContinued": true })))),
                );
                return resume;
            }
            adapter.answer(&request, Phase::Stopped(pause, &mut inspection));
            if request.ends_the_run() {
                break;
            }
        }
        Resume::Stop
    }

    fn notice(&mut self, notice: Notice) {
        let Adapter { wire, sources, groups, .. } = &mut *self.0.borrow_mut();
        match notice {
            Notice::Logged(text, position) => {
                let mut body = json!({ "category": "console", "output": text + "\n" });
                position.iter().for_each(|position| sources.place(&mut body, position, None));
                wire.event("output", body);
            }
            Notice::Placed(id, position) => {
                groups.placed.insert(id, position);
                let breakpoint = groups.describe(id, &Breakpoints::default(), sources);
                wire.event("breakpoint", json!({ "reason": "changed", "breakpoint": breakpoint }));
            }
            _ => {}
        }
    }
}
