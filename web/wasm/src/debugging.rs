//! The debugger of the npm package. `web/package/debugging.js` is the other side.

use std::cell::RefCell;
use std::rc::Rc;

use ref262::debug::{
    Breakpoint, Breakpoints, Debugger, Handler, Holder, Notice, Pause, Refusal, Resume, Target, Trigger,
};
use scoped_tls_hkt::scoped_thread_local;
use serde::Deserialize;
use serde_json::json;

use crate::commands::{Fault, json, usage, value};

scoped_thread_local!(static mut PAUSE: for<'a> &'a mut dyn FnMut(Query) -> String);

/// Exactly one of the first six is given.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Wanted {
    at: Option<String>,
    call: Option<String>,
    operation: Option<String>,
    binding: Option<String>,
    property: Option<String>,
    throws: Option<Throws>,
    condition: Option<String>,
    hits: Option<String>,
    log: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Throws {
    All,
    Uncaught,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Query {
    Summary,
    State,
    Scopes(Option<u32>),
    Members(u32),
    Elements(u32, usize, usize),
    Evaluate(Option<u32>, String),
    LookUp(Option<u32>, String),
    Assign(u32, String, Option<u32>, String),
    Why(String),
    Add(Wanted),
    Remove(u32),
    Resume(Resume),
}

impl Wanted {
    fn breakpoint(&self) -> Result<Breakpoint, &'static str> {
        let triggers = [
            self.at.as_deref().map(str::parse).transpose()?.map(Trigger::Place),
            self.call.clone().map(Trigger::Call),
            self.operation.clone().map(Trigger::Operation),
            self.binding.clone().map(|name| Trigger::Write(Target::Binding(None, name))),
            self.property.clone().map(|name| Trigger::Write(Target::Property(None, name))),
            self.throws.map(|it| if let Throws::All = it { Trigger::Throw } else { Trigger::Uncaught }),
        ];
        let Ok([trigger]) = <[_; 1]>::try_from(Vec::from_iter(triggers.into_iter().flatten())) else {
            return Err("a breakpoint has one of at, call, operation, binding, property and throws");
        };
        let mut breakpoint = Breakpoint::at(trigger);
        (breakpoint.condition, breakpoint.log) = (self.condition.clone(), self.log.clone());
        breakpoint.hits = self.hits.as_deref().map(str::parse).transpose()?;
        Ok(breakpoint)
    }
}

fn fault(refusal: Refusal) -> Fault {
    if let Refusal::Failed(error) = refusal { error.into() } else { usage(refusal) }
}

impl Query {
    pub fn answer(self) -> String {
        if PAUSE.is_set() { PAUSE.with(|answer| answer(self)) } else { json::<()>(Err(usage("that pause is over"))) }
    }

    fn answer_at(self, pause: &mut Pause<'_>, resume: &mut Resume) -> Result<String, Refusal> {
        Ok(match self {
            Query::Summary => value(json!({
            "reason": pause.reason(), "step": pause.step(), "isPast": pause.is_past(), "stack": pause.stack(), "suspended": pause.suspended(),
            })),
            Query::State => value(pause.state()?),
            Query::Scopes(context) => value(pause.scopes(context)?),
            Query::Members(holder) => value(pause.members(Holder(holder))?),
            Query::Elements(holder, start, end) => value(pause.elements(Holder(holder), start..end)?),
            Query::Evaluate(context, code) => value(pause.evaluate(context, &code).map(|it| pause.describe(it))?),
            Query::LookUp(context, path) => value(pause.look_up(context, &path)?),
            Query::Assign(holder, name, context, code) => {
                value(pause.assign(Holder(holder), &name, context, &code).map(|it| pause.describe(it))?)
            }
            Query::Why(subject) => value(pause.why(&subject)?),
            Query::Add(wanted) => value(pause.breakpoints().add(wanted.breakpoint()?)),
            Query::Remove(id) => value(pause.breakpoints().remove(id).is_some()),
            Query::Resume(how) => {
                *resume = how;
                value(())
            }
        })
    }
}

/// It keeps what breakpoints log.
struct Host(Rc<RefCell<Vec<String>>>);

impl Handler for Host {
    fn paused(&mut self, pause: &mut Pause<'_>) -> Resume {
        // A callback that throws gives no move.
        let mut resume = Resume::Stop;
        let mut answer =
            |query: Query| query.answer_at(pause, &mut resume).unwrap_or_else(|it| json::<()>(Err(fault(it))));
        PAUSE.set(&mut answer, || crate::paused());
        resume
    }

    fn notice(&mut self, notice: Notice) {
        const MOST_LOGGED: usize = 100_000;
        if let Notice::Logged(text, _) = notice
            && self.0.borrow().len() < MOST_LOGGED
        {
            self.0.borrow_mut().push(text);
        }
    }
}

pub fn debugger(wanted: &[Wanted], log: Rc<RefCell<Vec<String>>>) -> Result<Debugger, Fault> {
    let mut breakpoints = Breakpoints::default();
    for it in wanted {
        breakpoints.add(it.breakpoint().map_err(usage)?);
    }
    Ok(Debugger::new(breakpoints, Host(log)))
}
