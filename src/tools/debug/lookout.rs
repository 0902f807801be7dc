//! Watches a run for whatever is to pause it.

use super::aside::{Aside, Evaluation};
use super::entered::Entered;
use super::placing::Placing;
use super::stepping::Goal;
use super::{Breakpoint, Breakpoints, Interrupter, Notice, Occasion, Reason, Refusal, Target, Trigger};
use crate::ground::syntax::tree::FunctionKind;
use crate::hosts::inspect;
use crate::model::bytecode::Instruction;
use crate::model::events::{Change, Interest, Note, Vigilance};
use crate::model::execution::{Agent, ContextKind, ExecutionContext, Location};
use crate::model::objects::Object;
use crate::model::types::{Property, PropertyKey, Thrown, Value};
use crate::tools::explain::words;
use crate::tools::observe::{Detail, Event, Op, OperationDetails, Position, key_text, preview, stop_of};

#[derive(Default)]
pub(super) struct Lookout {
    pub(super) breakpoints: Breakpoints,
    pub(super) goal: Goal,
    pub(super) interrupter: Interrupter,
    pub(super) aside: Aside,
    pub(super) notices: Vec<Notice>,
    placing: Placing,
    /// The breakpoints that have been set off since the last instruction, each with what did that.
    set_off: Vec<(u32, Occasion, Option<String>)>,
    /// What pauses the run whatever those come to.
    plain: Option<Occasion>,
    entered: Entered,
    is_in_promise_job: bool,
}

impl Lookout {
    pub(super) fn new(breakpoints: Breakpoints) -> Lookout {
        Lookout { breakpoints, ..Lookout::default() }
    }

    pub(super) fn vigilance(&self) -> Vigilance {
        let mut events = Interest::of(&[Op::Statement, Op::BeginExecution, Op::PushContext, Op::RunJob, Op::Throw]);
        if self.goal != Goal::None {
            events = events.and(Interest::of(&[Op::PopContext, Op::SuspendContext]));
        }
        let has = |is_it: fn(&Trigger) -> bool| self.breakpoints.iter().any(|(_, it)| is_it(&it.trigger));
        if has(|it| matches!(it, Trigger::Write(Target::Binding(..)))) {
            events = events.and(Interest::of(&[Op::InitializeBinding, Op::SetMutableBinding, Op::DeleteBinding]));
        }
        Vigilance {
            events: events.and(Interest::of(&[Op::Enter])),
            writes: has(|it| matches!(it, Trigger::Write(Target::Property(..) | Target::Global(_)))),
            operations: has(|it| matches!(it, Trigger::Operation(_))),
        }
    }

    /// Takes note of any change to the breakpoints.
    pub(super) fn refresh(&mut self, step: u64) {
        if std::mem::take(&mut self.breakpoints.have_changed) {
            self.breakpoints.by_id.values_mut().for_each(|counted| _ = counted.since.get_or_insert(step));
            self.placing.place_anew(&self.breakpoints, &mut self.notices);
        }
    }

    fn set_off(&mut self, occasion: Occasion, is_its: impl Fn(&Trigger) -> bool, text: impl Fn() -> Option<String>) {
        for (id, _) in self.breakpoints.iter().filter(|(_, it)| is_its(&it.trigger)) {
            // A built-in can enter an operation millions of times in one instruction.
            if self.set_off.iter().all(|(earlier, ..)| *earlier != id) {
                self.set_off.push((id, occasion, text()));
            }
        }
    }

    pub(super) fn observe(&mut self, event: &Event<'_>, agent: &Agent) {
        if let Some(stop) = stop_of(event, agent) {
            self.reach(&stop, event, agent);
        }
        // A loop of jobs may run no statement at all.
        if matches!(event.op, Op::Statement | Op::BeginExecution | Op::RunJob) && self.interrupter.take_request() {
            self.plain.get_or_insert(Occasion::Asked);
        }
        let shown = || event.value.map(|value| preview(value, agent));
        match (event.op, event.detail) {
            (Op::BeginExecution, _) => {
                let is_called =
                    |name: &str| agent.running_context().is_some_and(|it| it.function().is_some() && it.name() == name);
                self.set_off(Occasion::Call, |it| matches!(it, Trigger::Call(name) if is_called(name)), || None);
            }
            (_, Detail::Entered(context)) => {
                let is_file = matches!(context.kind(), ContextKind::Script | ContextKind::Module);
                if let Some(code) = context.code.as_ref().filter(|code| is_file || code.wraps_file) {
                    self.placing.load(code, &self.breakpoints, &mut self.notices);
                }
            }
            (Op::RunJob, Detail::Job { job, .. }) => self.is_in_promise_job = job.cause().is_some(),
            (Op::Throw, _) => {
                let text = || event.value.map(described);
                self.set_off(Occasion::Throw, |it| *it == Trigger::Throw, text);
                self.set_off(Occasion::Uncaught, |it| *it == Trigger::Uncaught, text);
            }
            (Op::InitializeBinding | Op::SetMutableBinding | Op::DeleteBinding, _) => {
                let Some(written) = event.name else { return };
                let is_its = |it: &Trigger| matches!(it, Trigger::Write(Target::Binding(record, name)) if record.is_none_or(|id| event.environment == Some(id)) && written.to_string() == *name);
                self.set_off(Occasion::Write, is_its, || Some(written_text(&written.to_string(), shown())));
            }
            (_, Detail::Enter(activation, operands)) if activation.operation.closure.is_none() => {
                let operation = activation.operation;
                let is_its = |it: &Trigger| matches!(it, Trigger::Operation(name) if name == operation.name || name == operation.clause);
                let given = || words::operands(&OperationDetails::entered(activation, operands, agent));
                if self.breakpoints.iter().any(|(_, it)| is_its(&it.trigger)) {
                    self.entered.add(format!("{}({})", operation.name, given()));
                    self.set_off(Occasion::Operation, is_its, || None);
                }
            }
            _ => {}
        }
        if self.goal != Goal::None {
            self.goal.follow(event, agent);
        }
        if self.plain.is_some() || !self.set_off.is_empty() || self.goal.is_back_in_caller(agent) {
            agent.ask_to_pause();
        }
    }

    fn reach(&mut self, stop: &Location, event: &Event<'_>, agent: &Agent) {
        self.set_off.extend(self.placing.at(stop).iter().map(|&id| (id, Occasion::Place, None)));
        let is_debugger = matches!(event.detail, Detail::Statement { production: "DebuggerStatement", .. });

        self.plain = is_debugger.then_some(Occasion::Debugger).or_else(|| self.goal.is_met_by_stop(agent));
    }

    pub(super) fn note(&mut self, note: Note<'_>, agent: &Agent) {
        match note {
            Note::Suspended(home) => self.aside.note_home(home),
            Note::Changed(object, Some(key), Change::Contents | Change::Removal) => self.note_write(object, key, agent),
            _ => {}
        }
    }

    fn note_write(&mut self, object: &Object, key: &PropertyKey, agent: &Agent) {
        let is_its = |trigger: &Trigger| match trigger {
            Trigger::Write(Target::Property(id, name)) => {
                id.is_none_or(|id| object.id() == Some(id)) && key_text(key) == *name
            }
            Trigger::Write(Target::Global(name)) => object == agent.realm().global_object() && key_text(key) == *name,
            _ => false,
        };
        let shown = |property: Property| {
            property.data_value().map_or_else(|| "an accessor".to_owned(), |it| preview(it, agent))
        };
        let value = || object.stored_property(key).map(shown);
        self.set_off(Occasion::Write, is_its, || Some(written_text(&key_text(key), value())));
        if !self.set_off.is_empty() {
            agent.ask_to_pause();
        }
    }

    /// Tests the conditions of what has been set off, and logs what is to be logged.
    pub(super) fn reason_to_pause(&mut self, agent: &mut Agent, throwing: Option<&Thrown>) -> Option<Reason> {
        let is_back = throwing.is_none() && self.goal.is_back_in_caller(agent);
        let mut reason = self.plain.take().or(is_back.then_some(Occasion::Step)).map(Reason::from);
        let entered = std::mem::take(&mut self.entered);
        for (id, occasion, mut text) in std::mem::take(&mut self.set_off) {
            if occasion == Occasion::Operation {
                text = Some(entered.to_string());
            }
            if occasion == Occasion::Uncaught
                && !(throwing.is_some() && nothing_can_catch(agent, self.is_in_promise_job))
            {
                continue;
            }
            match self.is_hit(id, agent) {
                Ok(false) => continue,
                Ok(true) => {}
                Err(refusal) => text = Some(format!("the condition failed: {refusal}")),
            }
            let reason = reason.get_or_insert(occasion.into());
            (reason.occasion, reason.text) = (occasion, text.or(reason.text.take()));
            reason.breakpoints.push(id);
        }
        reason
    }

    fn is_hit(&mut self, id: u32, agent: &mut Agent) -> Result<bool, Refusal> {
        let Some(counted) = self.breakpoints.by_id.get_mut(&id) else { return Ok(false) };
        let Breakpoint { condition, log, .. } = counted.breakpoint.clone();
        let mut evaluate = |code: &str, agent: &mut Agent| {
            self.aside.evaluate(&Evaluation { context: None, code: code.to_owned(), store: None }, agent)
        };
        let holds = condition.map_or(Ok(true), |code| evaluate(&code, agent).map(|value| value.is_truthy()))?;
        if !holds || !counted.count(agent.step()) {
            return Ok(false);
        }
        let Some(message) = log else { return Ok(true) };
        let text = interpolated(&message, |code| match evaluate(code, agent) {
            Ok(Value::String(string)) => string.to_string(),
            Ok(value) => inspect(&value),
            Err(refusal) => format!("<{refusal}>"),
        });
        self.notices.push(Notice::Logged(text, agent.location().as_ref().map(Position::from)));
        Ok(false)
    }
}

/// An error without its stack.
pub(super) fn described(thrown: &Value) -> String {
    inspect(thrown).lines().take_while(|line| !line.starts_with("    at ")).collect::<Vec<_>>().join("\n")
}

fn written_text(name: &str, value: Option<String>) -> String {
    value.map_or_else(|| format!("{name} is deleted"), |value| format!("{name} is now {value}"))
}

/// Replaces each part between balanced braces.
fn interpolated(message: &str, mut show: impl FnMut(&str) -> String) -> String {
    let (mut text, mut depth, mut start) = (String::new(), 0, 0);
    for (at, character) in message.char_indices() {
        match (character, depth) {
            ('{', 0) => (start, depth) = (at, 1),
            ('{', _) => depth += 1,
            ('}', 1) => (text, depth) = (text + &show(&message[start + 1..at]), 0),
            ('}', 2..) => depth -= 1,
            (_, 0) => text.push(character),
            _ => {}
        }
    }
    if depth > 0 { text + &message[start..] } else { text }
}

/// Where that is not certain, only the end of the run will tell.
fn nothing_can_catch(agent: &Agent, is_in_promise_job: bool) -> bool {
    let lets_it_pass = |context: &ExecutionContext| match &context.code {
        Some(code) => {
            let mut around = code.handlers.iter().filter(|it| (it.start + 1..=it.end).contains(&context.pc));
            let has_catch =
                around.any(|it| matches!(code.instruction(it.target.0 as usize), Instruction::Caught { .. }));
            let is_async = matches!(code.kind, FunctionKind::Async | FunctionKind::AsyncGenerator);
            // Only a job runs a module that `import()` has asked for.
            !(has_catch || is_async || context.kind() == ContextKind::Module && agent.running_job().is_some())
        }
        // A built-in or a promise's job may make a rejection of it.
        None => context.kind() == ContextKind::Job && !is_in_promise_job,
    };
    agent.stack().iter().all(lets_it_pass)
}
