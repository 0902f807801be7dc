//! A trace as a JSON object on a line for each event.

use super::selection::Selection;
use super::{Filter, Level};
use crate::model::execution::Agent;
use crate::tools::observe::{Event, EventRecord, OperationDetails, ValueState};

pub(super) struct JsonLines {
    level: Level,
    /// Left out if it would keep everything.
    selection: Option<Selection>,
    line: Vec<u8>,
}

impl JsonLines {
    pub(super) fn new(level: Level, filter: Filter) -> Self {
        JsonLines { level, selection: (!filter.is_empty()).then(|| Selection::new(filter)), line: Vec::new() }
    }

    /// The line for `event`, or nothing.
    pub(super) fn tell(&mut self, event: &Event<'_>, agent: &Agent) -> serde_json::Result<&[u8]> {
        self.line.clear();
        if let Some(record) = self.record_if_kept(event, agent) {
            match &record.details.operation {
                Some(operation) if record.details.reason.is_none() => {
                    write_operation(&mut self.line, &record, operation)?
                }
                _ => serde_json::to_writer(&mut self.line, &record)?,
            }
            self.line.push(b'\n');
        }
        Ok(&self.line)
    }

    fn record_if_kept(&mut self, event: &Event<'_>, agent: &Agent) -> Option<EventRecord> {
        if !self.level.includes(event.op) {
            return None;
        }
        let record = || EventRecord::new(event, agent);
        let Some(selection) = &mut self.selection else { return Some(record()) };
        if self.level == Level::Spec {
            selection.catch_up(event, agent);
        }
        match selection.follow_operation(event, agent) {
            Some(open) => selection.keeps_operation(&open, event.op).then(record),
            None => Some(record()).filter(|record| selection.keeps(record)),
        }
    }
}

/// Writes what serde would, as a test checks. These are most of a trace, and serde spends half its time on their keys
/// and on the titles and ids of clauses, none of which needs an escape.
fn write_operation(out: &mut Vec<u8>, event: &EventRecord, details: &OperationDetails) -> serde_json::Result<()> {
    write_number(out, r#"{"step":"#, Some(event.step));
    write_plain(out, r#","op":""#, Some(event.op.as_str()));
    write_plain(out, r#","clause":""#, event.clause.as_deref());
    if let Some(file) = &event.file {
        out.extend(br#","file":"#);
        serde_json::to_writer(&mut *out, file)?;
    }
    write_number(out, r#","line":"#, event.line);
    write_number(out, r#","column":"#, event.column);
    write_number(out, r#","context":"#, event.context);
    write_number(out, r#","depth":"#, Some(event.depth));
    write_value(out, r#","value":"#, event.value.as_ref())?;
    write_plain(out, r#","operation":""#, Some(&details.operation));
    write_plain(out, r#","closure":""#, details.closure.as_deref());
    write_number(out, r#","level":"#, Some(details.level));
    write_value(out, r#","this":"#, details.this.as_ref())?;
    write_value(out, r#","newTarget":"#, details.new_target.as_ref())?;
    if let Some(arguments) = &details.arguments {
        out.extend(br#","arguments":["#);
        for (index, argument) in arguments.iter().enumerate() {
            write_value(out, if index == 0 { "" } else { "," }, Some(argument))?;
        }
        out.push(b']');
    }
    write_value(out, r#","thrown":"#, details.thrown.as_ref())?;
    out.push(b'}');
    Ok(())
}

#[inline(always)]
fn write_number(out: &mut Vec<u8>, before: &str, number: Option<impl itoa::Integer>) {
    if let Some(number) = number {
        out.extend_from_slice(before.as_bytes());
        out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }
}

#[inline(always)]
fn write_plain(out: &mut Vec<u8>, before: &str, text: Option<&str>) {
    if let Some(text) = text {
        out.extend_from_slice(before.as_bytes());
        out.extend_from_slice(text.as_bytes());
        out.push(b'"');
    }
}

#[inline(always)]
fn write_value(out: &mut Vec<u8>, before: &str, value: Option<&ValueState>) -> serde_json::Result<()> {
    let Some(value) = value else { return Ok(()) };
    out.extend_from_slice(before.as_bytes());
    out.extend_from_slice(br#"{"type":"#);
    serde_json::to_writer(&mut *out, &value.kind)?;
    out.extend_from_slice(br#","text":"#);
    serde_json::to_writer(&mut *out, &value.text)?;
    write_number(out, r#","id":"#, value.id);
    write_number(out, r#","length":"#, value.length);
    out.push(b'}');
    Ok(())
}
