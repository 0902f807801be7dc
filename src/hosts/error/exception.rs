//! What an error knows of a thrown value.

use std::fmt;
use std::sync::Arc;

use super::live_values::Ticket;
use super::{CallSite, ErrorLocation};
use crate::hosts::inspect::{Glance, glance, inspect, is_bare_error, stack_lines};
use crate::model::environment::BindingFault;
use crate::model::objects::error::{Cause, ErrorData};
use crate::model::types::{PropertyKey, Thrown, Value, key};

/// A thrown value as it was when it reached Rust, read without running any JavaScript. It displays as one line.
///
/// The value itself lives until the last clone of this is dropped.
#[derive(Clone)]
pub struct Exception(Arc<Facts>);

struct Facts {
    name: Option<String>,
    message: Option<String>,
    summary: String,
    /// `None` where the summary and the stack say it all.
    glance: Option<Glance>,
    thrown_at: Option<ErrorLocation>,
    stack: Vec<CallSite>,
    binding_fault: Option<(BindingFault, String, &'static str)>,
    ticket: Option<Ticket>,
}

impl Exception {
    pub(in crate::hosts) fn new(thrown: Thrown) -> Self {
        let value = &thrown.value;
        let data = value.as_object().and_then(|object| object.slots::<ErrorData>());
        let text = |value: &Value| Some(value.as_string()?.abridged().to_string());
        let property = |key: &PropertyKey| text(&value.as_object()?.peek(key)?);
        Exception(Arc::new(Facts {
            name: property(key!("name")),
            message: property(key!("message")).or_else(|| text(value)),
            summary: summary(value),
            glance: (!value.as_object().is_some_and(is_bare_error)).then(|| glance(value)),
            thrown_at: thrown.location.as_ref().map(ErrorLocation::of),
            stack: data.map(|data| CallSite::all_of(&data.stack)).unwrap_or_default(),
            binding_fault: match data.and_then(ErrorData::cause) {
                Some(Cause::Binding { fault, name, host }) => Some((*fault, name.to_string(), *host)),
                _ => None,
            },
            ticket: Ticket::keep(thrown),
        }))
    }

    /// For a value that a promise carried, and so has no place where it was thrown.
    pub(in crate::hosts) fn of_reason(value: Value) -> Self {
        Exception::new(Thrown { value, location: None })
    }

    /// The `name`, such as `TypeError`, if the value has a string for one.
    pub fn name(&self) -> Option<&str> {
        self.0.name.as_deref()
    }

    /// The `message`, if the value has a string for one. A thrown string is its own message.
    pub fn message(&self) -> Option<&str> {
        self.0.message.as_deref()
    }

    pub(super) fn stack(&self) -> &[CallSite] {
        &self.0.stack
    }

    pub(super) fn location(&self) -> Option<&ErrorLocation> {
        self.0.thrown_at.as_ref().or_else(|| self.stack().iter().find_map(|site| site.location.as_ref()))
    }

    pub(super) fn thrown(&self) -> Option<Thrown> {
        self.0.ticket.as_ref()?.redeem()
    }

    /// What went wrong with which name, if a binding caused this error.
    pub(super) fn binding_fault(&self) -> Option<(BindingFault, &str)> {
        self.0.binding_fault.as_ref().map(|(fault, name, _)| (*fault, name.as_str()))
    }

    /// The name of the host in which a binding caused this error.
    pub(super) fn host(&self) -> Option<&'static str> {
        self.0.binding_fault.as_ref().map(|(.., host)| *host)
    }

    /// The value as the console shows it. Of a large one, another thread has only the outline.
    pub(super) fn in_full(&self) -> String {
        match (&self.0.glance, self.thrown()) {
            (Some(Glance::Part(_) | Glance::Nothing), Some(thrown)) => inspect(&thrown.value),
            (Some(Glance::Whole(text) | Glance::Part(text)), _) => text.clone(),
            (Some(Glance::Nothing) | None, _) => format!("{self}{}", stack_lines(self.stack())),
        }
    }
}

/// A thrown value in a line. test262's errors, for one, are plain objects that have a message.
fn summary(value: &Value) -> String {
    let Some(object) = value.as_object().filter(|object| object.slots::<ErrorData>().is_none()) else {
        return value.to_string();
    };
    match (object.constructor_name(), object.peek(key!("message"))) {
        (Some(class), Some(Value::String(message))) => format!("{}: {}", class.abridged(), message.abridged()),
        _ => value.to_string(),
    }
}

impl fmt::Display for Exception {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.summary)
    }
}

impl fmt::Debug for Exception {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.in_full())
    }
}
